//! The primitives that terms are made of, and what each gives for numbers.

use std::hash::{Hash, Hasher};

use num_bigint::BigInt;

use super::{Exact, FloatOperator, Floats, Format, Round};
use crate::ir::{Int, limits};

/// How an op reads the bits of a signless integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sign {
    Signed,
    Unsigned,
}

impl Sign {
    #[inline]
    pub fn read(self, bits: &Int, width: u32) -> Exact {
        match self {
            Sign::Signed => Exact::signed(bits),
            Sign::Unsigned => Exact::unsigned(bits, width),
        }
    }

    /// Whether `width` bits, read this way, can hold `value`.
    pub fn holds(self, value: &Exact, width: u32) -> bool {
        self.read(&value.wrap(width), width) == *value
    }
}

/// Every operator has a result for all operands. A formula says where its op gives poison or is undefined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Add,
    Sub,
    Mul,
    /// The upper half of the double-width product.
    MulHigh(Sign),
    /// Rounds toward zero. A division by zero gives zero.
    Div(Sign),
    /// Has the dividend's sign. The remainder by zero is the dividend.
    Rem(Sign),
    /// The exponent is unsigned.
    Power,
    And,
    Or,
    Xor,
    /// In both shifts the distance is unsigned, and may move every bit out.
    ShiftLeft,
    ShiftRight(Sign),
    Equal,
    Less(Sign),
    AddOverflows(Sign),
    SubOverflows(Sign),
    MulOverflows(Sign),
    Select,
    Resize(Sign),
    LeadingZeros,
    TrailingZeros,
    CountOnes,
    Float(FloatOperator),
}

/// An operator at given formats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Primitive {
    pub operator: Operator,
    pub inputs: [Format; 3],
    pub output: Format,
    /// How a float result is rounded: to nearest, ties to even, unless given.
    pub rounding: Option<Round>,
}

impl Hash for Primitive {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.operator, self.output.width).hash(hasher);
    }
}

impl Primitive {
    /// Keeps only as much of the formats as the operator depends on, so that primitives that do the same are equal.
    pub fn new(operator: Operator, inputs: [Format; 3], output: Format) -> Primitive {
        let reads_floats = matches!(operator, Operator::Float(_));
        let plain =
            |format: Format| Format { float: format.float.filter(|_| reads_floats), signedness: None, ..format };
        Primitive { operator, inputs: inputs.map(plain), output: plain(output), rounding: None }
    }

    /// `None` if the result is not computed here for these formats.
    pub fn apply(&self, values: [&Int; 3]) -> Option<Int> {
        let width = self.inputs[0].width;
        let pair = |sign: Sign| (sign.read(values[0], width), sign.read(values[1], width));
        let exactly = |sign: Sign, operation: fn(Exact, Exact) -> Exact| {
            let (a, b) = pair(sign);
            operation(a, b)
        };
        let truth = |holds: bool| Exact::Small(-i128::from(holds));
        let overflows = |sign: Sign, operation| truth(!sign.holds(&exactly(sign, operation), width));
        let unsigned = || Exact::unsigned(values[0], width);
        let distance = || values[1].unsigned(width).to_i64().map_or(width, |far| far.min(width.into()) as u32);
        let result = match self.operator {
            Operator::Add => exactly(Sign::Signed, |a, b| a + b),
            Operator::Sub => exactly(Sign::Signed, |a, b| a - b),
            Operator::Mul => exactly(Sign::Signed, |a, b| a * b),
            Operator::MulHigh(sign) => exactly(sign, |a, b| a * b) >> width,
            Operator::Div(sign) => exactly(sign, |a, b| if b == Exact::ZERO { b } else { a / b }),
            Operator::Rem(sign) => exactly(sign, |a, b| if b == Exact::ZERO { a } else { a % b }),
            Operator::Power if width > limits::POWER_WIDTH => return None,
            Operator::Power => {
                let (base, exponent) = pair(Sign::Unsigned);
                base.to_big().modpow(&exponent.to_big(), &(BigInt::from(1) << width)).into()
            }
            Operator::And => exactly(Sign::Signed, |a, b| a & b),
            Operator::Or => exactly(Sign::Signed, |a, b| a | b),
            Operator::Xor => exactly(Sign::Signed, |a, b| a ^ b),
            Operator::ShiftLeft => Exact::signed(values[0]) << distance(),
            Operator::ShiftRight(sign) => sign.read(values[0], width) >> distance(),
            Operator::Equal => truth(values[0] == values[1]),
            Operator::Less(sign) => truth(exactly(sign, |a, b| a - b).is_negative()),
            Operator::AddOverflows(sign) => overflows(sign, |a, b| a + b),
            Operator::SubOverflows(sign) => overflows(sign, |a, b| a - b),
            Operator::MulOverflows(sign) => overflows(sign, |a, b| a * b),
            Operator::Select => return Some(values[if *values[0] == Int::Small(0) { 2 } else { 1 }].clone()),
            Operator::Resize(sign) => sign.read(values[0], width),
            Operator::LeadingZeros => (width - unsigned().bit_length()).into(),
            Operator::TrailingZeros => unsigned().trailing_zeros().unwrap_or(width).into(),
            Operator::CountOnes => unsigned().count_ones().into(),
            Operator::Float(operator) => return Floats { of: self, values }.apply(operator),
        };
        Some(result.wrap(self.output.width))
    }
}
