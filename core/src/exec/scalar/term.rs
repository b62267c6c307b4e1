//! Terms: how the semantics of a scalar op, and the prover's questions, are written down.

use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Neg, Not, Shl, Sub};

use super::{Class, Exact, FloatOperator, Format, Operator, Primitive, Sign};
use crate::ir::Int;

/// Keeps terms and numbers them. The interpreter's builder lists them; the prover's shares and simplifies them.
pub trait Builder {
    /// `bits` are sign-extended from `width`.
    fn constant(&self, bits: Int, width: u32) -> u32;
    /// A primitive with fewer than three operands repeats its last.
    fn apply(&self, primitive: Primitive, operands: [u32; 3]) -> u32;
}

/// A number of a fixed format. Integer arithmetic wraps, and a condition is a term of one bit.
#[derive(Clone, Copy)]
pub struct Term<'b> {
    builder: &'b dyn Builder,
    pub id: u32,
    pub format: Format,
}

impl<'b> Term<'b> {
    pub fn new(builder: &'b dyn Builder, id: u32, format: Format) -> Term<'b> {
        Term { builder, id, format }
    }

    pub fn constant(builder: &'b dyn Builder, bits: Int, format: Format) -> Term<'b> {
        Term::new(builder, builder.constant(bits.wrap(format.width), format.width), format)
    }

    pub fn width(self) -> u32 {
        self.format.width
    }

    /// The same bits, read as another format of their width.
    pub fn read_as(self, format: Format) -> Term<'b> {
        Term { format, ..self }
    }

    /// The constant with these bits, in this term's format.
    pub fn like(self, bits: impl Into<Int>) -> Term<'b> {
        Term::constant(self.builder, bits.into(), self.format)
    }

    /// The constant of this term's format that has one bit set.
    pub fn power_of_two(self, exponent: u32) -> Term<'b> {
        self.like((Exact::ONE << exponent).wrap(self.width()))
    }

    /// The least signed integer of this term's width.
    pub fn least(self) -> Term<'b> {
        self.power_of_two(self.width().saturating_sub(1))
    }

    /// Applies a primitive to this term and up to two others.
    pub fn apply(self, operator: Operator, others: &[Term<'b>], output: Format) -> Term<'b> {
        let second = others.first().copied().unwrap_or(self);
        let operands = [self, second, others.get(1).copied().unwrap_or(second)];
        Term::of(Primitive::new(operator, operands.map(|operand| operand.format), output), operands).read_as(output)
    }

    pub fn of(primitive: Primitive, operands: [Term<'b>; 3]) -> Term<'b> {
        let builder = operands[0].builder;
        Term::new(builder, builder.apply(primitive, operands.map(|operand| operand.id)), primitive.output)
    }

    /// Applies a primitive whose two operands and result have one format.
    pub fn with(self, operator: Operator, other: Term<'b>) -> Term<'b> {
        self.apply(operator, &[other], self.format)
    }

    /// Applies a primitive that asks something of two operands.
    pub fn test(self, operator: Operator, other: Term<'b>) -> Term<'b> {
        self.apply(operator, &[other], Format::BIT)
    }

    pub fn equals(self, other: Term<'b>) -> Term<'b> {
        self.test(Operator::Equal, other)
    }

    pub fn is(self, number: i64) -> Term<'b> {
        self.equals(self.like(number))
    }

    pub fn less(self, sign: Sign, other: Term<'b>) -> Term<'b> {
        self.test(Operator::Less(sign), other)
    }

    pub fn is_negative(self) -> Term<'b> {
        self.less(Sign::Signed, self.like(0))
    }

    /// `if_true` where this condition holds, and `if_false` elsewhere.
    pub fn select(self, if_true: Term<'b>, if_false: Term<'b>) -> Term<'b> {
        self.apply(Operator::Select, &[if_true, if_false], if_true.format)
    }

    pub fn min(self, sign: Sign, other: Term<'b>) -> Term<'b> {
        self.less(sign, other).select(self, other)
    }

    pub fn max(self, sign: Sign, other: Term<'b>) -> Term<'b> {
        self.less(sign, other).select(other, self)
    }

    pub fn abs(self) -> Term<'b> {
        self.is_negative().select(-self, self)
    }

    /// Extended or cut to `width` bits.
    pub fn resize(self, sign: Sign, width: u32) -> Term<'b> {
        self.apply(Operator::Resize(sign), &[], Format::bits(width))
    }

    pub fn shift_right(self, sign: Sign, distance: Term<'b>) -> Term<'b> {
        self.with(Operator::ShiftRight(sign), distance)
    }

    /// The quotient, rounded toward zero.
    pub fn truncating_div(self, sign: Sign, divisor: Term<'b>) -> Term<'b> {
        self.with(Operator::Div(sign), divisor)
    }

    /// The quotient, rounded down.
    pub fn floor_div(self, sign: Sign, divisor: Term<'b>) -> Term<'b> {
        let truncated = self.truncating_div(sign, divisor);
        if sign == Sign::Unsigned {
            return truncated;
        }
        let was_rounded_up = !self.with(Operator::Rem(sign), divisor).is(0) & (self ^ divisor).is_negative();
        truncated - was_rounded_up.resize(Sign::Unsigned, self.width())
    }

    /// The quotient, rounded up.
    pub fn ceil_div(self, sign: Sign, divisor: Term<'b>) -> Term<'b> {
        let is_inexact = !self.with(Operator::Rem(sign), divisor).is(0);
        let was_rounded_down = match sign {
            Sign::Signed => is_inexact & !(self ^ divisor).is_negative(),
            Sign::Unsigned => is_inexact,
        };
        self.truncating_div(sign, divisor) + was_rounded_down.resize(Sign::Unsigned, self.width())
    }

    /// Whether this float is in `class`.
    pub fn is_in(self, class: Class) -> Term<'b> {
        self.apply(Operator::Float(FloatOperator::Is(class)), &[], Format::BIT)
    }

    /// This float, rounded to the nearest of another format.
    pub fn convert(self, format: Format) -> Term<'b> {
        self.apply(Operator::Float(FloatOperator::Convert), &[], format)
    }
}

macro_rules! operators {
    ($($name:ident $method:ident $operator:ident,)*) => {$(
        impl<'b> $name for Term<'b> {
            type Output = Term<'b>;

            fn $method(self, other: Term<'b>) -> Term<'b> {
                self.with(Operator::$operator, other)
            }
        }
    )*};
}

operators! {
    Add add Add,
    Sub sub Sub,
    Mul mul Mul,
    BitAnd bitand And,
    BitOr bitor Or,
    BitXor bitxor Xor,
    Shl shl ShiftLeft,
}

impl<'b> Not for Term<'b> {
    type Output = Term<'b>;

    fn not(self) -> Term<'b> {
        self ^ self.like(-1)
    }
}

impl<'b> Neg for Term<'b> {
    type Output = Term<'b>;

    fn neg(self) -> Term<'b> {
        self.like(0) - self
    }
}
