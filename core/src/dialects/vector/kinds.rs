//! The combining kinds: how a reduction or a product joins two elements.

use crate::dialects::arith::{ATOMIC_KIND, atomic_identity, atomic_op_name};
use crate::ir::{Attr, AttrConstraint, EnumDef, Ir, Op, Result, Type, ensure};

#[rustfmt::skip]
pub(super) static KIND: EnumDef = EnumDef::new("vector.kind", &[
    ("add", 0), ("mul", 1), ("minui", 2), ("minsi", 3), ("minnumf", 4), ("maxui", 5), ("maxsi", 6), ("maxnumf", 7),
    ("and", 8), ("or", 9), ("xor", 10), ("minimumf", 11), ("maximumf", 12),
]);

pub(super) const COMBINING_KIND: AttrConstraint = AttrConstraint::of_enum(&KIND);

/// What [`ATOMIC_KIND`] calls each kind on integers and on floats, in the order of [`KIND`].
#[rustfmt::skip]
const IN_ARITH: [[&str; 2]; 13] = [
    ["addi", "addf"], ["muli", "mulf"], ["minu", ""], ["mins", ""], ["", "minnumf"], ["maxu", ""], ["maxs", ""],
    ["", "maxnumf"], ["andi", ""], ["ori", ""], ["xori", ""], ["", "minimumf"], ["", "maximumf"],
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Kind(u32);

impl Kind {
    pub const ADD: Kind = Kind(0);
    pub const MUL: Kind = Kind(1);

    pub fn of(ir: &Ir, op: Op) -> Kind {
        Kind(ir.prop(op, "kind").and_then(|kind| ir.as_enum(kind)).unwrap_or(0))
    }

    pub fn called(keyword: &str) -> Option<Kind> {
        KIND.value(keyword).map(Kind)
    }

    pub fn attr(self, ir: &Ir) -> Attr {
        ir.enum_attr(&KIND, self.0)
    }

    pub fn keyword(self) -> &'static str {
        KIND.keyword(self.0).unwrap_or_default()
    }

    /// The `arith` op that combines two values of type `ty`, if this kind applies to its elements.
    pub fn arith_op(self, ir: &Ir, ty: Type) -> Option<&'static str> {
        atomic_op_name(self.atomic_kind(ir, ty)?)
    }

    /// The element of `ty` that leaves any other as it is.
    pub fn identity(self, ir: &Ir, ty: Type) -> Option<Attr> {
        atomic_identity(ir, self.atomic_kind(ir, ty)?, ir.element_or_self(ty))
    }

    /// Whether the order in which elements of `ty` are combined changes how they are rounded.
    pub fn rounds(self, ir: &Ir, ty: Type) -> bool {
        matches!(self, Kind::ADD | Kind::MUL) && ir.is_float(ir.element_or_self(ty))
    }

    fn atomic_kind(self, ir: &Ir, ty: Type) -> Option<u32> {
        let element = ir.element_or_self(ty);
        ir.bit_width(element)?;
        ATOMIC_KIND.value(IN_ARITH[self.0 as usize][usize::from(ir.is_float(element))])
    }
}

/// Checks that the op's kind applies to the elements of its result.
pub(super) fn verify_kind(ir: &Ir, op: Op) -> Result {
    let (kind, element) = (Kind::of(ir, op), ir.element_or_self(ir.result_type(op)));
    ensure!(kind.arith_op(ir, element).is_some(), "cannot combine elements of {} with `{}`", element, kind.keyword());
    Ok(())
}
