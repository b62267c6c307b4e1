//! The vocabulary of formulas: an op's operands as terms, and the faults that several ops share.

use std::cell::RefCell;

use super::{Cause, Class, Computation, Fault, FloatOperator, Format, Function, Operator, Primitive, Sign, Term};

/// What a formula is given. It holds one element of each operand, and collects the op's faults.
pub struct Operands<'b> {
    of: &'b Computation,
    terms: [Term<'b>; 3],
    faults: RefCell<Vec<(u32, Fault)>>,
}

impl<'b> Operands<'b> {
    pub(super) fn new(of: &'b Computation, terms: [Term<'b>; 3]) -> Operands<'b> {
        Operands { of, terms, faults: RefCell::default() }
    }

    /// The faults that the formula stated, and those of the fast-math flags.
    pub(super) fn into_faults(self, result: Term<'b>) -> Vec<(u32, Fault)> {
        let operands = self.terms.into_iter().take(self.terms[2].id as usize + 1);
        operands.chain([result.read_as(self.output())]).for_each(|term| self.keep_float_promises(term));
        self.faults.into_inner()
    }

    pub fn get(&self, position: usize) -> Term<'b> {
        self.terms[position]
    }

    /// The first two operands.
    pub fn pair(&self) -> (Term<'b>, Term<'b>) {
        (self.get(0), self.get(1))
    }

    /// The format of the result.
    pub fn output(&self) -> Format {
        self.of.output
    }

    pub fn predicate(&self) -> u32 {
        self.of.mode.predicate
    }

    /// States that the op gives no number where `condition` holds, unless an earlier fault does.
    pub fn fail_if(&self, condition: Term<'b>, fault: Fault) {
        self.faults.borrow_mut().push((condition.id, fault));
    }

    pub fn poison_if(&self, condition: Term<'b>, cause: Cause) {
        self.fail_if(condition, Fault::Poison(cause));
    }

    /// `operator` on all the operands, with the op's result format and rounding.
    pub fn apply(&self, operator: Operator) -> Term<'b> {
        self.rounded(operator, self.terms)
    }

    /// A sum, a difference or a product, whose flags may rule out that it `overflows`.
    pub fn wrapping(&self, operator: Operator, overflows: fn(Sign) -> Operator) -> Term<'b> {
        self.keep_wrap_promises(&|sign| self.get(0).test(overflows(sign), self.get(1)));
        self.apply(operator)
    }

    pub fn remainder(&self, sign: Sign) -> Term<'b> {
        let (dividend, divisor) = self.division_operands();
        dividend.with(Operator::Rem(sign), divisor)
    }

    /// A quotient, which must also fit, and may be promised to be exact. `quotient` says how it is rounded.
    pub fn divide(&self, sign: Sign, quotient: fn(Term<'b>, Sign, Term<'b>) -> Term<'b>) -> Term<'b> {
        let (dividend, divisor) = self.division_operands();
        if self.of.mode.flags.is_exact {
            self.poison_if(!dividend.with(Operator::Rem(sign), divisor).is(0), Cause::Inexact);
        }
        if sign == Sign::Signed {
            self.fail_if(dividend.equals(dividend.least()) & divisor.is(-1), Fault::DivisionOverflow);
        }
        quotient(dividend, sign, divisor)
    }

    pub fn shift_left(&self) -> Term<'b> {
        let (value, distance) = self.shift_operands();
        let shifted = value << distance;
        self.keep_wrap_promises(&|sign| !shifted.shift_right(sign, distance).equals(value));
        shifted
    }

    pub fn shift_right(&self, sign: Sign) -> Term<'b> {
        let (value, distance) = self.shift_operands();
        let shifted = value.shift_right(sign, distance);
        if self.of.mode.flags.is_exact {
            self.poison_if(!(shifted << distance).equals(value), Cause::Inexact);
        }
        shifted
    }

    /// The operand, extended or cut to the result's width.
    pub fn resize(&self, sign: Sign) -> Term<'b> {
        let (value, resized) = (self.get(0), self.apply(Operator::Resize(sign)));
        if resized.width() < value.width() {
            self.keep_wrap_promises(&|sign| !resized.resize(sign, value.width()).equals(value));
        }
        resized
    }

    /// A float operator on all the operands.
    pub fn float(&self, operator: FloatOperator) -> Term<'b> {
        self.apply(Operator::Float(operator))
    }

    /// A function of the math library.
    pub fn function(&self, function: Function) -> Term<'b> {
        self.float(FloatOperator::Function(function))
    }

    /// Rounds toward zero. A float that does not fit gives poison.
    pub fn float_to_int(&self, sign: Sign) -> Term<'b> {
        let is_outside = Operator::Float(FloatOperator::IsOutside(sign, self.output().width));
        self.poison_if(self.get(0).apply(is_outside, &[], Format::BIT), Cause::OutOfRange);
        self.float(FloatOperator::ToInt(sign))
    }

    /// `value` in the result's format, with the op's rounding.
    pub fn convert(&self, value: Term<'b>) -> Term<'b> {
        self.rounded(Operator::Float(FloatOperator::Convert), [value; 3])
    }

    /// Gives poison if `value` is a float that the op's fast-math flags rule out.
    pub fn keep_float_promises(&self, value: Term<'b>) {
        let class = match (self.of.mode.flags.no_nans, self.of.mode.flags.no_infinities) {
            (true, true) => Class::NotFinite,
            (true, false) => Class::Nan,
            (false, true) => Class::Infinite,
            (false, false) => return,
        };
        if value.format.float.is_some() {
            self.poison_if(value.is_in(class), Cause::NotFinite);
        }
    }

    fn rounded(&self, operator: Operator, operands: [Term<'b>; 3]) -> Term<'b> {
        let primitive = Primitive::new(operator, operands.map(|operand| operand.format), self.output());
        Term::of(Primitive { rounding: self.of.mode.rounding, ..primitive }, operands)
    }

    fn division_operands(&self) -> (Term<'b>, Term<'b>) {
        self.fail_if(self.get(1).is(0), Fault::DivisionByZero);
        self.pair()
    }

    fn shift_operands(&self) -> (Term<'b>, Term<'b>) {
        let (value, distance) = self.pair();
        let farthest = distance.like(i64::from(value.width()) - 1);
        self.poison_if(farthest.less(Sign::Unsigned, distance), Cause::ShiftTooFar);
        (value, distance)
    }

    fn keep_wrap_promises(&self, overflows: &dyn Fn(Sign) -> Term<'b>) {
        let flags = self.of.mode.flags;
        for (is_promised, sign) in [(flags.no_signed_wrap, Sign::Signed), (flags.no_unsigned_wrap, Sign::Unsigned)] {
            if is_promised {
                self.poison_if(overflows(sign), Cause::Overflow);
            }
        }
    }
}
