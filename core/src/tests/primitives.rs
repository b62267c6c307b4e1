//! The faster ways to evaluate a primitive give what the general one does.

use std::cell::RefCell;

use crate::exec::scalar::Operator::*;
use crate::exec::scalar::Sign::{Signed, Unsigned};
use crate::exec::scalar::{Builder, Expression, FloatOperator, Format, Primitive};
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

fn expression_of(primitive: Primitive) -> Expression {
    let builder = RefCell::new(Expression::default());
    let result = builder.apply(primitive, [0, 1, 2]);
    let mut expression = builder.into_inner();
    expression.result = result;
    expression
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
    let floats = [FloatOperator::Add, FloatOperator::Sub, FloatOperator::Mul, FloatOperator::Div].map(Float);
    let of_floats = [FloatKind::F32, FloatKind::F64].map(|kind| (&floats[..], Format::of_float(kind)));
    let of_integers = [32, 64].map(|width| (&[Add, Sub, Mul][..], Format::bits(width)));
    for (operators, format) in of_floats.into_iter().chain(of_integers) {
        for primitive in operators.iter().map(|&operator| Primitive::new(operator, [format; 3], format)) {
            let (shortcut, mut taken) = (expression_of(primitive).shortcut().unwrap(), 0);
            for operands in operand_samples(&primitive) {
                if let Some(number) = shortcut(operands[0].to_i64().unwrap(), operands[1].to_i64().unwrap()) {
                    assert_eq!(Some(Int::Small(number)), primitive.apply(operands.each_ref()), "{primitive:?}");
                    taken += 1;
                }
            }
            assert!(taken > 50, "{primitive:?}");
        }
    }
}
