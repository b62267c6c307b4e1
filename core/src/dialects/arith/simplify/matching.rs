//! Recognising operands: special constants, and the ops that give them.

use rustc_apfloat::Float;
use rustc_apfloat::ieee::Quad;

use crate::exec::scalar::Exact;
use crate::ir::{Attr, AttrKind, Ir, Op, Type, Value};

/// A number that identities speak of.
#[derive(Clone, Copy)]
pub(super) enum Special {
    /// Among floats, only the positive one.
    Zero,
    One,
    AllOnes,
    SignedMin,
    SignedMax,
    MinusZero,
    Infinity,
    MinusInfinity,
    Nan,
}

impl Special {
    /// Whether `value` is this constant, or has it in every element.
    pub fn is(self, ir: &Ir, value: Value) -> bool {
        let Some(constant) = ir.constant(value) else { return false };
        match *ir.attr_kind(ir.splat_or_self(constant)) {
            AttrKind::Int(ty, ref bits) => self.is_int(&Exact::signed(bits), ir.int_width(ty).unwrap_or(0)),
            AttrKind::Float(ty, bits) => ir.float_kind(ty).is_some_and(|kind| self.is_float(kind.to_quad(bits))),
            _ => false,
        }
    }

    fn is_int(self, number: &Exact, width: u32) -> bool {
        match self {
            Special::Zero => *number == Exact::ZERO,
            Special::One if width > 1 => *number == Exact::ONE,
            Special::One | Special::AllOnes => *number == Exact::Small(-1),
            Special::SignedMin => number.trailing_zeros().is_some_and(|zeros| zeros + 1 == width),
            Special::SignedMax => !number.is_negative() && number.count_ones() + 1 == width,
            _ => false,
        }
    }

    fn is_float(self, number: Quad) -> bool {
        match self {
            Special::Zero => number.is_pos_zero(),
            Special::One => number == Quad::from_u128(1).value,
            Special::MinusZero => number.is_neg_zero(),
            Special::Infinity => number == Quad::INFINITY,
            Special::MinusInfinity => number == -Quad::INFINITY,
            Special::Nan => number.is_nan(),
            _ => false,
        }
    }
}

/// The two operands of a binary op.
pub(super) fn sides(ir: &Ir, op: Op) -> [Value; 2] {
    [ir.operand(op, 0), ir.operand(op, 1)]
}

/// The two operands of a binary op, in both orders.
pub(super) fn either_way(ir: &Ir, op: Op) -> impl Iterator<Item = [Value; 2]> + use<> {
    let [left, right] = sides(ir, op);
    [[left, right], [right, left]].into_iter()
}

/// The operands of the binary op called `name` that gives `value`.
pub(super) fn sides_of(ir: &Ir, value: Value, name: &str) -> Option<[Value; 2]> {
    ir.defined_by(value, name).map(|op| sides(ir, op))
}

/// The operand of the unary op called `name` that gives `value`.
pub(super) fn input_of(ir: &Ir, value: Value, name: &str) -> Option<Value> {
    ir.defined_by(value, name).map(|op| ir.operand(op, 0))
}

/// The one of `pair` that is left when `known` is taken out.
pub(super) fn other_than(pair: [Value; 2], known: Value) -> Option<Value> {
    pair.iter().rposition(|&value| value == known).map(|position| pair[1 - position])
}

/// The `x` of `xori x, -1`.
pub(super) fn complemented(ir: &Ir, value: Value) -> Option<Value> {
    sides_of(ir, value, "arith.xori").filter(|&[_, mask]| Special::AllOnes.is(ir, mask)).map(|[inner, _]| inner)
}

/// The name of the integer extension that gives `value`, and its operand.
pub(super) fn extended(ir: &Ir, value: Value) -> Option<(&'static str, Value)> {
    ["arith.extui", "arith.extsi"].into_iter().find_map(|name| Some((name, input_of(ir, value, name)?)))
}

/// The width of a number, or of the elements of a vector or tensor.
pub(super) fn width(ir: &Ir, value: Value) -> u32 {
    ir.bit_width(ir.element_or_self(ir.type_of(value))).unwrap_or(0)
}

/// `number` in every element of an integer type. A tensor whose shape is not static has no constants.
pub(super) fn filled(ir: &Ir, ty: Type, number: i64) -> Option<Attr> {
    let element = ir.element_or_self(ty);
    (element == ty || ir.has_static_shape(ty)).then(|| ir.splat_attr(ty, ir.int_attr(element, number)))
}
