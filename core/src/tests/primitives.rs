//! The faster ways to evaluate a primitive give what the general one does.

use std::cmp::Ordering;

use crate::exec::scalar::Operator::*;
use crate::exec::scalar::Sign::{Signed, Unsigned};
use crate::exec::scalar::{Class, FloatOperator, Format, Function, Nans, Orders, Primitive};
use crate::ir::{FloatKind, Int};

/// Every primitive whose operands are integers of `width` bits.
pub fn integer_primitives(width: u32) -> Vec<Primitive> {
    let format = Format::bits(width);
    let mut all = vec![Primitive::new(Select, [Format::BIT, format, format], format)];
    let mut add = |operator, width| all.push(Primitive::new(operator, [format; 3], Format::bits(width)));
    for operator in [Add, Sub, Mul, Power, And, Or, Xor, ShiftLeft, LeadingZeros, TrailingZeros, CountOnes] {
        add(operator, width);
    }
    add(Equal, 1);
    for sign in [Signed, Unsigned] {
        [MulHigh, Div, Rem, ShiftRight].into_iter().for_each(|operator| add(operator(sign), width));
        [Less, AddOverflows, SubOverflows, MulOverflows].into_iter().for_each(|operator| add(operator(sign), 1));
        [1, width.div_ceil(2), 64].into_iter().for_each(|width| add(Resize(sign), width));
    }
    all
}

/// The float primitives that the prover knows bit by bit, on operands or results of `kind`.
pub fn float_primitives(kind: FloatKind) -> Vec<Primitive> {
    use FloatOperator::*;
    let format = Format::of_float(kind);
    let of = |operator: FloatOperator, input, output| Primitive::new(Float(operator), [input; 3], output);
    let extremes = [Ordering::Less, Ordering::Greater]
        .into_iter()
        .flat_map(|order| [Nans::Win, Nans::Lose].map(|nans| Extreme(order, nans)));
    let uniform = [Add, Sub, Mul, Div, Negate, Abs, CopySign].into_iter().chain(extremes);
    let classes = [Class::Nan, Class::Infinite, Class::NotFinite, Class::Normal].map(Is);
    let tests = classes.into_iter().chain(Orders::ALL.map(|order| Compare(Orders::those(|it| it == order))));
    let mut all: Vec<Primitive> = uniform.map(|it| of(it, format, format)).collect();
    all.extend(tests.map(|it| of(it, format, Format::BIT)));
    all.extend(
        [FloatKind::F8E5M2, FloatKind::F16, FloatKind::F64].map(|other| of(Convert, format, Format::of_float(other))),
    );
    for (sign, width) in [(Signed, 1), (Signed, 8), (Unsigned, 8), (Signed, 64), (Unsigned, 32)] {
        let integer = Format::bits(width);
        all.extend([of(FromInt(sign), integer, format), of(ToInt(sign), format, integer)]);
        all.push(of(IsOutside(sign, width), format, Format::BIT));
    }
    all
}

/// All numbers of up to four bits. Of wider ones, the edges and a few at random.
pub fn samples(format: Format) -> Vec<Int> {
    let width = format.width;
    let mut random = fastrand::Rng::with_seed(width.into());
    let least = i64::MIN >> (64 - width.min(64));
    let numbers: Vec<i64> = match format.float {
        _ if width <= 4 => (0..1 << width).collect(),
        None => {
            vec![0, 1, 2, -1, -2, least, least + 1, !least, i64::from(width), i64::from(width) - 1, 1 << (width / 2)]
        }
        Some(kind) => {
            let edges = [0.0, -0.0, 1.0, -1.0, 0.5, 2.5, -3.0, 127.5, 0.1, f64::INFINITY, f64::NEG_INFINITY, f64::NAN];
            let largest = kind.encode(f64::INFINITY) as i64 - 1;
            edges.iter().map(|&it| kind.encode(it) as i64).chain([1, least + 3, largest]).collect()
        }
    };
    let more = (0..if width <= 4 { 0 } else { 5 }).map(|_| random.i64(..));
    numbers.into_iter().chain(more).map(|number| Int::Small(number).wrap(width)).collect()
}

/// Each pair of samples as the first two operands. The third is the complement of the second.
pub fn operand_samples(primitive: &Primitive) -> Vec<[Int; 3]> {
    let [firsts, seconds, _] = primitive.inputs.map(samples);
    let complement = |number: &Int| Int::Small(!number.to_i64().unwrap());
    firsts.iter().flat_map(|a| seconds.iter().map(|b| [a.clone(), b.clone(), complement(b)])).collect()
}

#[test]
fn native_integers_agree() {
    for primitive in [1, 2, 3, 4, 8, 31, 32, 33, 63, 64].into_iter().flat_map(integer_primitives) {
        for operands in operand_samples(&primitive) {
            let [a, b, c] = operands.each_ref().map(|operand| operand.to_i64().unwrap());
            let native = primitive.apply_native(a, b, c).map(Int::Small);
            assert_eq!(native, primitive.apply(operands.each_ref()), "{primitive:?} of {operands:?}");
        }
    }
}

#[test]
fn shortcuts_agree() {
    let kinds = [FloatKind::F16, FloatKind::BF16, FloatKind::F32, FloatKind::F64];
    let root = |kind| {
        let format = Format::of_float(kind);
        Primitive::new(Float(FloatOperator::Function(Function::Sqrt)), [format; 3], format)
    };
    let all = kinds
        .into_iter()
        .flat_map(float_primitives)
        .chain(kinds.map(root))
        .chain([32, 64].into_iter().flat_map(integer_primitives));
    let with_shortcuts: Vec<_> = all.filter_map(|primitive| Some((primitive, primitive.shortcut()?))).collect();
    assert!(with_shortcuts.len() > 100, "{}", with_shortcuts.len());
    for (primitive, shortcut) in with_shortcuts {
        let mut taken = 0;
        for operands in operand_samples(&primitive) {
            let [a, b, _] = &operands;
            if let Some(number) = shortcut(&primitive, a.to_i64().unwrap(), b.to_i64().unwrap()).map(Int::Small) {
                let is_finite = |number, format: Format| format.float.is_none() || format.decode(number).is_finite();
                assert!(
                    is_finite(a, primitive.inputs[0]) && is_finite(&number, primitive.output),
                    "{primitive:?} of {a}, {b}"
                );
                assert_eq!(Some(number), primitive.apply([a, b, b]), "{primitive:?} of {a}, {b}");
                taken += 1;
            }
        }
        assert!(taken > 0, "{primitive:?}");
    }
}
