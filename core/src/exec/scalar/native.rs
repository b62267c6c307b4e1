//! Primitives on numbers of 1 to 64 bits, done by the machine's own instructions. A test holds them to the general ones.

use super::Sign::{Signed, Unsigned};
use super::{FloatOperator, Floats, Operator, Primitive};
use crate::ir::Int;

impl Primitive {
    /// Whether [`apply_native`](Self::apply_native) can hold its operands and its result.
    pub fn is_native(&self) -> bool {
        self.inputs.iter().chain([&self.output]).all(|format| (1..=64).contains(&format.width))
    }

    /// [`apply`](Self::apply), for a primitive that [is native](Self::is_native).
    #[inline(always)]
    pub fn apply_native(&self, a: i64, b: i64, c: i64) -> Option<i64> {
        let width = self.inputs[0].width;
        let unsigned = |bits: i64| bits as u64 & u64::MAX >> (64 - width);
        let wrapped = |bits: i64| bits << (64 - self.output.width) >> (64 - self.output.width);
        let is_not_signed = |exact: Option<i64>| exact.is_none_or(|it| it << (64 - width) >> (64 - width) != it);
        let is_not_unsigned = |exact: Option<u64>| exact.is_none_or(|it| unsigned(it as i64) != it);
        let truth = |holds: bool| -i64::from(holds);
        let distance = || unsigned(b).min(64) as u32;
        Some(match self.operator {
            Operator::Add => wrapped(a.wrapping_add(b)),
            Operator::Sub => wrapped(a.wrapping_sub(b)),
            Operator::Mul => wrapped(a.wrapping_mul(b)),
            Operator::MulHigh(Signed) => ((i128::from(a) * i128::from(b)) >> width) as i64,
            Operator::MulHigh(Unsigned) => {
                wrapped(((u128::from(unsigned(a)) * u128::from(unsigned(b))) >> width) as i64)
            }
            Operator::Div(_) if b == 0 => 0,
            Operator::Rem(_) if b == 0 => a,
            Operator::Div(Signed) => wrapped(a.wrapping_div(b)),
            Operator::Div(Unsigned) => wrapped(unsigned(a).checked_div(unsigned(b))? as i64),
            Operator::Rem(Signed) => a.wrapping_rem(b),
            Operator::Rem(Unsigned) => wrapped(unsigned(a).checked_rem(unsigned(b))? as i64),
            Operator::And => a & b,
            Operator::Or => a | b,
            Operator::Xor => a ^ b,
            Operator::ShiftLeft => wrapped(a.unbounded_shl(distance())),
            Operator::ShiftRight(Signed) => a.unbounded_shr(distance()),
            Operator::ShiftRight(Unsigned) => wrapped(unsigned(a).unbounded_shr(distance()) as i64),
            Operator::Equal => truth(a == b),
            Operator::Less(Signed) => truth(a < b),
            // Extending the sign keeps the unsigned order.
            Operator::Less(Unsigned) => truth((a as u64) < b as u64),
            Operator::AddOverflows(Signed) => truth(is_not_signed(a.checked_add(b))),
            Operator::SubOverflows(Signed) => truth(is_not_signed(a.checked_sub(b))),
            Operator::MulOverflows(Signed) => truth(is_not_signed(a.checked_mul(b))),
            Operator::AddOverflows(Unsigned) => truth(is_not_unsigned(unsigned(a).checked_add(unsigned(b)))),
            Operator::SubOverflows(Unsigned) => truth((a as u64) < b as u64),
            Operator::MulOverflows(Unsigned) => truth(is_not_unsigned(unsigned(a).checked_mul(unsigned(b)))),
            Operator::Select => [c, b][usize::from(a != 0)],
            Operator::Resize(Signed) => wrapped(a),
            Operator::Resize(Unsigned) => wrapped(unsigned(a) as i64),
            Operator::LeadingZeros => wrapped((unsigned(a).leading_zeros() - (64 - width)).into()),
            Operator::TrailingZeros => wrapped(a.trailing_zeros().min(width).into()),
            Operator::CountOnes => wrapped(unsigned(a).count_ones().into()),
            Operator::Power => return self.apply_generally(a, b, c),
            Operator::Float(operator) => return self.apply_to_floats(operator, a, b, c),
        })
    }

    #[inline(never)]
    fn apply_generally(&self, a: i64, b: i64, c: i64) -> Option<i64> {
        self.apply([&Int::Small(a), &Int::Small(b), &Int::Small(c)])?.to_i64()
    }

    #[inline(never)]
    fn apply_to_floats(&self, operator: FloatOperator, a: i64, b: i64, c: i64) -> Option<i64> {
        Floats { of: self, values: [&Int::Small(a), &Int::Small(b), &Int::Small(c)] }.apply(operator)?.to_i64()
    }
}
