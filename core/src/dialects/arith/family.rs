//! What the elementwise ops of `arith` and `math` have in common.

use super::flags::{FAST_MATH, OVERFLOW, read_mode};
use crate::dialects::constraints::{ANY_TENSOR, I1, SIGNLESS_INTEGER_OR_INDEX};
use crate::exec::scalar::Formula;
use crate::ir::{
    AttrConstraint, Dialect, Ir, Op, OpDef, Presence, Trait, Type, TypeConstraint, Value, list, type_constraint,
};

/// A member of a family: its name, its summary and what it computes.
pub type Member = (&'static str, &'static str, Formula);

const VECTOR_OR_TENSOR: TypeConstraint = type_constraint!("a vector or a tensor", AnyOf(list![Vector, ANY_TENSOR]));

pub const INT_LIKE: TypeConstraint = type_constraint!(
    "a signless integer or `index`, or a vector or tensor of them",
    AnyOf(list![SIGNLESS_INTEGER_OR_INDEX, AllOf(list![VECTOR_OR_TENSOR, Element(list![SIGNLESS_INTEGER_OR_INDEX])])])
);
pub const FIXED_INT_LIKE: TypeConstraint = type_constraint!(
    "a signless integer, or a vector or tensor of them",
    AnyOf(list![AnySignlessInteger, AllOf(list![VECTOR_OR_TENSOR, Element(list![AnySignlessInteger])])])
);
pub const FLOAT_LIKE: TypeConstraint = type_constraint!(
    "a float, or a vector or tensor of floats",
    AnyOf(list![AnyFloat, AllOf(list![VECTOR_OR_TENSOR, Element(list![AnyFloat])])])
);
pub const BOOL_LIKE: TypeConstraint = type_constraint!(
    "`i1`, or a vector or tensor of `i1`",
    AnyOf(list![I1, AllOf(list![VECTOR_OR_TENSOR, Element(list![I1])])])
);

/// The type of a truth value for each element of `ty`.
pub fn bool_like(ir: &Ir, ty: Type) -> Type {
    if ir.is_memref(ty) { Type::I1 } else { ir.with_element(ty, Type::I1) }
}

/// The start of every elementwise op. The formula is that of its first result.
pub fn elementwise(d: &mut Dialect, (name, summary, formula): Member) -> &mut OpDef {
    d.op(name, summary).traits(&[Trait::Elementwise]).pure().computes(formula).mode(read_mode)
}

/// An op whose operands and result have one type. `names` ends with the result's.
pub fn uniform<'d>(d: &'d mut Dialect, member: Member, names: &[&str], constraint: TypeConstraint) -> &'d mut OpDef {
    let def = elementwise(d, member).result("result", constraint.clone()).same_type(names);
    names.iter().filter(|&&name| name != "result").fold(def, |def, name| def.operand(name, constraint.clone()))
}

pub fn int_unary(d: &mut Dialect, member: Member) -> &mut OpDef {
    uniform(d, member, &["operand", "result"], INT_LIKE).format("$operand attr-dict `:` type($result)")
}

pub fn int_binary(d: &mut Dialect, member: Member) -> &mut OpDef {
    uniform(d, member, &["lhs", "rhs", "result"], INT_LIKE).format("$lhs `,` $rhs attr-dict `:` type($result)")
}

pub fn float_unary(d: &mut Dialect, member: Member) -> &mut OpDef {
    uniform(d, member, &["operand", "result"], FLOAT_LIKE)
        .fast_math()
        .format("$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($result)")
}

pub fn float_binary(d: &mut Dialect, member: Member) -> &mut OpDef {
    uniform(d, member, &["lhs", "rhs", "result"], FLOAT_LIKE)
        .fast_math()
        .format("$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)")
}

/// Calls each result what the definition does.
pub fn name_of_group(ir: &Ir, op: Op, value: Value) -> Option<String> {
    Some(ir.def(op).results.get(ir.value_position(value))?.name.to_owned())
}

impl OpDef {
    pub(in crate::dialects) fn fast_math(&mut self) -> &mut Self {
        self.prop_with(
            "fastmath",
            AttrConstraint::of_enum(&FAST_MATH),
            Presence::with_default(|ir| ir.enum_attr(&FAST_MATH, 0)),
        )
    }

    pub(super) fn overflow_flags(&mut self) -> &mut Self {
        self.prop_with(
            "overflowFlags",
            AttrConstraint::of_enum(&OVERFLOW),
            Presence::with_default(|ir| ir.enum_attr(&OVERFLOW, 0)),
        )
    }

    /// Makes `result` a truth value for each element of the operand `source`.
    pub(in crate::dialects) fn tests_each_of(&mut self, source: &'static str) -> &mut Self {
        self.result("result", BOOL_LIKE)
            .derive_type("result", "`i1` in the shape", source, |ir, ty| Some(bool_like(ir, ty)))
    }
}
