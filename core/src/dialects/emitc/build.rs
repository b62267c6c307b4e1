//! Builders, for the passes that lower to this dialect.

use super::{CType, Predicate, held_type, opaque_attr};
use crate::ir::{Attr, Ir, OpSpec, Region, Type, Value};

pub const FUNC: &str = "emitc.func";
pub const YIELD: &str = "emitc.yield";
/// A discardable attribute of a variable or a global, which is printed as `alignas`. The dialect has no property for that.
pub const ALIGNMENT: &str = "alignment";

pub fn constant(value: Attr, ty: Type) -> OpSpec<'static> {
    OpSpec::new("emitc.constant").prop("value", value).result(ty)
}

/// A variable without a value. `place` is an array or an lvalue.
pub fn variable(ir: &Ir, place: Type) -> OpSpec<'static> {
    OpSpec::new("emitc.variable").prop("value", opaque_attr(ir, "")).result(place)
}

/// Gives a variable or a global the attribute [`ALIGNMENT`], if there is one to give.
pub fn aligned(ir: &Ir, spec: OpSpec<'static>, alignment: Option<Attr>) -> OpSpec<'static> {
    spec.attrs(ir.with_entry(Attr::EMPTY_DICT, ALIGNMENT, alignment))
}

/// Any op that is given by its operands and the type of its result alone, such as `emitc.add` or `emitc.cast`.
pub fn operator(name: &'static str, operands: &[Value], ty: Type) -> OpSpec<'static> {
    OpSpec::new(name).operands(operands).result(ty)
}

pub fn cmp(ir: &Ir, predicate: Predicate, lhs: Value, rhs: Value) -> OpSpec<'static> {
    operator("emitc.cmp", &[lhs, rhs], Type::I1).prop("predicate", ir.int_attr(Type::I64, predicate as i64))
}

pub fn load(ir: &Ir, place: Value) -> OpSpec<'static> {
    operator("emitc.load", &[place], held_type(ir, ir.type_of(place)).expect("only an lvalue is loaded"))
}

pub fn assign(place: Value, value: Value) -> OpSpec<'static> {
    OpSpec::new("emitc.assign").operand(place).operand(value)
}

/// `base` is an array or a pointer.
pub fn subscript(ir: &Ir, base: Value, indices: &[Value]) -> OpSpec<'static> {
    let Some(CType::Array(_, element) | CType::Pointer(element)) = CType::of(ir, ir.type_of(base)) else {
        panic!("only an array or a pointer has a known element type")
    };
    OpSpec::new("emitc.subscript").operand(base).operands(indices).result(CType::LValue(element).make(ir))
}

pub fn call_opaque(ir: &Ir, callee: &str, operands: &[Value], results: &[Type]) -> OpSpec<'static> {
    OpSpec::new("emitc.call_opaque").prop("callee", ir.string_attr(callee)).operands(operands).results(results)
}

/// `operands` are what the block of `body` takes.
pub fn expression(operands: &[Value], ty: Type, body: Region) -> OpSpec<'static> {
    operator(super::EXPRESSION, operands, ty).region(body)
}

pub fn yield_op(value: Option<Value>) -> OpSpec<'static> {
    OpSpec::new(YIELD).operands(value.as_slice())
}
