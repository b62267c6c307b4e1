//! The casts that make an expression compute what its ops say.
//!
//! In the IR, each operator gives a value of its result type. In C, narrow integers are computed as `int`, narrow
//! floats as `float`, and a literal is an `int` whatever it stands for. A variable would convert them back; inside an
//! expression nothing does.

use rustc_hash::FxHashMap;

use crate::dialects::emitc::{CType, Operator, Precedence, captured_value, is_fundamental, is_pointer_wide, pointee};
use crate::ir::{Ir, Op, Signedness, Type, TypeKind, Value};

/// How the type that C gives to the text of a value differs from the value's own.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Drift {
    /// It is computed in another type, and may be out of range for its own.
    Unconverted,
    /// It is made of literals alone, though its type is wider than `int` or unsigned. Its value, if that is known.
    Literal(Option<i64>),
}

/// An operand, as far as literals go.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Term {
    /// It has its own type in C, or there is no such operand.
    Typed,
    /// Literals that, as an `int`, are the number that they stand for.
    Fitting(i64),
    /// Literals that may not be.
    Unfit,
}

#[derive(Default)]
pub(super) struct Conversions {
    drifts: FxHashMap<Value, Drift>,
    casts: FxHashMap<(Op, usize), Type>,
}

impl Conversions {
    /// The type that an operand of an op given to [`add`](Self::add) must be cast to.
    pub(super) fn cast(&self, op: Op, position: usize) -> Option<Type> {
        self.casts.get(&(op, position)).copied()
    }

    /// Whether the text of `value` must be converted before anything but an assignment sees it.
    pub(super) fn is_unconverted(&self, value: Value) -> bool {
        self.drifts.get(&value) == Some(&Drift::Unconverted)
    }

    /// Looks at an operator, after those that it uses. `is_inlined` says that no variable takes its result.
    pub(super) fn add(&mut self, ir: &Ir, op: Op, is_inlined: bool) {
        for (position, &operand) in ir.operands(op).iter().enumerate() {
            self.drifts.extend(written_number(ir, operand).map(|drift| (operand, drift)));
            if self.is_unconverted(operand) && !converts_alike(ir, op, ir.type_of(operand)) {
                self.casts.insert((op, position), ir.type_of(operand));
            }
        }
        // As `int`s, two such numbers can overflow.
        if ir.is(op, "emitc.mul")
            && ir.operands(op).iter().all(|&it| is_int(ir, ir.type_of(it), 16, Signedness::Unsigned))
        {
            self.casts.insert((op, 0), ir.make_type(TypeKind::Int(32, Signedness::Unsigned)));
        }
        let &[result] = ir.results(op) else { return };
        let drift = self.literal_drift(ir, op).or_else(|| leaves_its_type(ir, op).then_some(Drift::Unconverted));
        self.drifts.extend(drift.filter(|_| is_inlined).map(|drift| (result, drift)));
    }

    /// Casts a literal operand where `op` would otherwise be computed in the wrong type, with another outcome.
    fn literal_drift(&mut self, ir: &Ir, op: Op) -> Option<Drift> {
        use Term::{Fitting, Typed, Unfit};
        let (ty, Operator { symbol, precedence }) = (ir.result_type(op), Operator::of(ir, op)?);
        let is_shift = precedence == Precedence::Shift;
        let [first, second, third] = [0, 1, 2].map(|position| self.term(ir, op, position));
        let (position, outcome) = match (ir.op_name(op), first, second) {
            ("emitc.constant", ..) => return number_drift(ir, ir.int_prop(op, "value")?, ty),
            ("emitc.conditional", ..) => return (second != Typed && third != Typed).then_some(Drift::Literal(None)),
            ("emitc.cast", Unfit, _) if ir.is_float(ty) && is_unsigned(ir, ir.get_type(op, "source")) => (0, None),
            _ if matches!(symbol, "" | "!" | "&&" | "||") => return None,
            ("emitc.cmp", Fitting(_), Fitting(_)) | (_, Typed, Typed) => return None,
            (_, Fitting(left), Fitting(right)) => (0, compute(symbol, left, right)),
            ("emitc.bitwise_not", Fitting(only), _) => (0, Some(!only)),
            (_, Fitting(only), _) if precedence == Precedence::Prefix => (0, compute(symbol, 0, only)),
            // The type of a shift is that of its left side. Elsewhere, one side that has the type converts the other.
            (_, Typed, _) if is_shift || !has_mixed_numbers(ir, op) => return None,
            (_, _, Typed) if !is_shift && precedence != Precedence::Prefix && !has_mixed_numbers(ir, op) => {
                return None;
            }
            _ => (usize::from(first == Typed), None),
        };
        let has_one_type = ir.operands(op).iter().all(|&operand| is_same_in_c(ir, ir.type_of(operand), ty));
        if let Some(value) = outcome.filter(|&value| fits_int(ir, value, ty) && has_one_type) {
            return Some(Drift::Literal(Some(value)));
        }
        self.casts.insert((op, position), ir.type_of(ir.operand(op, position)));
        None
    }

    fn term(&self, ir: &Ir, op: Op, position: usize) -> Term {
        let Some(operand) = ir.operands(op).get(position) else { return Term::Typed };
        match self.drifts.get(operand) {
            Some(&Drift::Literal(Some(value))) if fits_int(ir, value, ir.type_of(*operand)) => Term::Fitting(value),
            Some(Drift::Literal(_)) => Term::Unfit,
            _ => Term::Typed,
        }
    }
}

fn is_int(ir: &Ir, ty: Type, width: u32, signedness: Signedness) -> bool {
    *ir.type_kind(ty) == TypeKind::Int(width, signedness)
}

pub(super) fn is_unsigned(ir: &Ir, ty: Type) -> bool {
    ir.is_unsigned_int(ty) || ty == Type::INDEX || CType::of(ir, ty) == Some(CType::Size)
}

fn width(ir: &Ir, ty: Type) -> Option<u32> {
    if is_pointer_wide(ir, ty) { Some(64) } else { ir.int_width(ty) }
}

/// As `index` and `size_t` are, or `i32` and `si32`.
fn is_same_in_c(ir: &Ir, left: Type, right: Type) -> bool {
    let layout = |ty| width(ir, ty).map(|width| (width, is_unsigned(ir, ty)));
    left == right || layout(left).is_some_and(|it| Some(it) == layout(right))
}

/// Whether an `int` with this value is the same number as one of type `ty`.
fn fits_int(ir: &Ir, value: i64, ty: Type) -> bool {
    i32::try_from(value.unsigned_abs()).is_ok() && (value >= 0 || !is_unsigned(ir, ty))
}

/// The drift of an `emitc.literal` whose text is a number.
fn written_number(ir: &Ir, value: Value) -> Option<Drift> {
    let literal = ir.defined_by(captured_value(ir, value), "emitc.literal")?;
    let number: i32 = ir.str_prop(literal, "value")?.parse().ok()?;
    number_drift(ir, number.into(), ir.type_of(value))
}

fn number_drift(ir: &Ir, value: i64, ty: Type) -> Option<Drift> {
    match (width(ir, ty)?, is_unsigned(ir, ty)) {
        // With its top bit set, it gets a wider type, which would keep the arithmetic around it from wrapping.
        (32 | 64, _) if value < 0 && ir.is_unsigned_int(ty) => Some(Drift::Unconverted),
        (64, false) if !fits_int(ir, value, ty) => None,
        (64, _) | (32, true) => Some(Drift::Literal(Some(value))),
        _ => None,
    }
}

/// What C makes of two `int`s, where that is defined for them.
fn compute(symbol: &str, left: i64, right: i64) -> Option<i64> {
    let amount = u32::try_from(right).ok().filter(|&amount| amount < i32::BITS);
    match symbol {
        "+" => Some(left + right),
        "-" => Some(left - right),
        "*" => Some(left * right),
        "/" => left.checked_div(right),
        "%" => left.checked_rem(right),
        "&" => Some(left & right),
        "|" => Some(left | right),
        "^" => Some(left ^ right),
        "<<" if left >= 0 => Some(left << amount?),
        ">>" => Some(left >> amount?),
        _ => None,
    }
}

fn is_number(ir: &Ir, ty: Type) -> bool {
    is_fundamental(ir, ty) && pointee(ir, ty).is_none()
}

fn has_mixed_numbers(ir: &Ir, op: Op) -> bool {
    let types = ir.types_of(ir.operands(op));
    matches!(types[..], [left, right] if !is_same_in_c(ir, left, right) && is_number(ir, left) && is_number(ir, right))
}

/// Whether C computes the operator in a type that can hold more than its result type, or other values.
fn leaves_its_type(ir: &Ir, op: Op) -> bool {
    let (Some(Operator { symbol, precedence }), ty) = (ir.record::<Operator>(op).copied(), ir.result_type(op)) else {
        return false;
    };
    let typing = if precedence == Precedence::Shift { &ir.operands(op)[..1] } else { ir.operands(op) };
    let types = || typing.iter().map(|&operand| ir.type_of(operand));
    let can_overflow = match symbol {
        "" | "!" | "&&" | "||" => return false,
        "+" | "-" | "*" | "<<" => true,
        "/" => !is_unsigned(ir, ty) && ty != Type::I1,
        "~" => is_unsigned(ir, ty) || ty == Type::I1,
        _ => false,
    };
    let is_narrow_float = ir.is_float(ty) && ir.bit_width(ty) < Some(32) && precedence != Precedence::Prefix;
    let is_narrow = is_narrow_float || width(ir, ty).is_some_and(|width| width < 32);
    is_number(ir, ty)
        && types().all(|it| is_number(ir, it))
        && (is_narrow && can_overflow || types().any(|it| !is_same_in_c(ir, it, ty)))
}

/// Whether `user` gives the same for an unconverted operand of type `ty` as for the converted one.
fn converts_alike(ir: &Ir, user: Op, ty: Type) -> bool {
    match ir.op_name(user) {
        "emitc.call" => true,
        "emitc.logical_and" | "emitc.logical_or" | "emitc.logical_not" => ty == Type::I1,
        "emitc.cast" => {
            let target = ir.result_type(user);
            target == ty || matches!((width(ir, target), width(ir, ty)), (Some(to @ 2..), Some(from)) if to <= from)
        }
        _ => false,
    }
}
