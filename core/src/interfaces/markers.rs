//! The interfaces that only say what kind of op something is.

use crate::ir::{Ir, Op, OpDef};

macro_rules! markers {
    ($($(#[$doc:meta])* $record:ident: $declare:ident, $ask:ident;)*) => {$(
        struct $record;

        impl OpDef {
            $(#[$doc])*
            pub fn $declare(&mut self) -> &mut Self {
                self.with($record)
            }
        }

        impl Ir {
            pub fn $ask(&self, op: Op) -> bool {
                self.record::<$record>(op).is_some()
            }
        }
    )*};
}

markers! {
    /// `LoopLikeOpInterface`: the op may run its regions any number of times, and what is the same in every round may
    /// be moved before it. Without a region branch, its rounds may run at the same time.
    LoopLike: loop_like, is_loop_like;
    /// `CastOpInterface`: the results are the operands under other types.
    CastLike: cast_like, is_cast_like;
    /// `TilingInterface`: the op can compute its result a tile at a time.
    Tileable: tileable, is_tileable;
    /// `MaskingOpInterface`: the op in its region works on only some elements, and so differs from a like op outside.
    Masking: masking, is_masking;
    /// `SelectLikeOpInterface`: the first operand chooses whether the result is the second or the third.
    SelectLike: select_like, is_select_like;
    /// The terminator goes to its first successor if its first operand holds, and to its second if not.
    ConditionalBranch: conditional_branch, is_conditional_branch;
}
