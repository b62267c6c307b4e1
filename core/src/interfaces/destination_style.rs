//! `DestinationStyleOpInterface`: ops that are handed the place for what they compute.

use std::ops::Range;

use crate::ir::{Ir, Op, OpDef};

struct DestinationStyle(String);

impl OpDef {
    /// The operands `inits` are the op's destinations. It writes one that is a buffer, and gives the new value of one
    /// that is a tensor as a result. Its other operands are inputs.
    pub fn destination_style(&mut self, inits: &str) -> &mut Self {
        self.with(DestinationStyle(inits.into()))
    }
}

impl Ir {
    /// The positions of the operands that are destinations; none unless `op` is in destination style.
    pub fn dps_init_range(&self, op: Op) -> Range<usize> {
        self.record::<DestinationStyle>(op).map_or(0..0, |inits| self.group_range(op, &inits.0))
    }
}
