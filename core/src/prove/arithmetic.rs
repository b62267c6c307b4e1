//! Scalar ops and affine arithmetic on symbolic values.

use super::choices::Freedom;
use super::floats::is_modelled;
use super::run::Run;
use super::value::{Scalar, unmodelled};
use crate::exec::Ran;
use crate::exec::scalar::Sign::Signed;
use crate::exec::scalar::{Class, Computation, Expression, Fault, FloatOperator, Format, Latitude, Operator, Term};
use crate::ir::AffineOp;

impl<'g> Run<'g> {
    /// What the op of `computation` gives for one element of each operand. `expression` is its term.
    pub(super) fn compute(
        &mut self,
        guard: Term<'g>,
        computation: &Computation,
        expression: &Expression,
        operands: [Scalar<'g>; 3],
    ) -> Ran<Scalar<'g>> {
        let (graph, output) = (self.graph, computation.output);
        let has_poison = graph.any(operands.map(|operand| operand.is_poison));
        // As in the interpreter, a division is undefined if some number in the place of poison makes it so.
        let may_fail = |wanted: Fault| expression.faults.iter().any(|fault| fault.1 == wanted);
        let mut values = operands.to_vec();
        for (position, value) in values.iter_mut().enumerate().filter(|_| may_fail(Fault::DivisionByZero)) {
            let is_dividend = position == 0 && may_fail(Fault::DivisionOverflow);
            let worst = if is_dividend { value.bits.least() } else { value.bits.like(0) };
            value.bits = value.is_poison.select(worst, value.bits);
        }
        values.resize(expression.value_count() as usize, operands[0]);
        self.evaluate(expression, &mut values)?;

        let mut result = values[expression.result as usize];
        if result.bits.format.float != output.float {
            result = self.with_bits_settled(result);
        }
        let mut has_failed = graph.truth(false);
        for &(condition, fault) in &expression.faults {
            let holds = values[condition as usize].bits;
            match fault {
                Fault::Poison(_) => {}
                Fault::DivisionByZero | Fault::DivisionOverflow => self.undefined_if(guard, holds & !has_failed),
                Fault::Unsupported => return Err(unmodelled("works on numbers of this type")),
            }
            has_failed = has_failed | holds;
        }
        // What an op gives where it is undefined does not matter, so only the other faults count.
        let poisons = expression.faults.iter().filter(|fault| matches!(fault.1, Fault::Poison(_)));
        let is_poison = has_poison | graph.any(poisons.map(|fault| values[fault.0 as usize].bits));
        let (mut bits, flags) = (result.bits.read_as(output), computation.mode.flags);
        if output.float.is_some() && flags.latitude != Latitude::None {
            // Commuted operands leave the same freedom. The exact result tells them apart where it matters.
            let mut operands = operands.map(|operand| operand.bits.id);
            operands.sort_unstable();
            let operands = [operands[0], operands[2]];
            let freedom =
                Freedom::Result { exact: bits.id, operands, fast_math: flags.fast_math, latitude: flags.latitude };
            bits = self.chooser.choose(graph, freedom, bits).unwrap_or(bits);
        }
        Ok(Scalar { bits, is_poison, is_computed: result.is_computed })
    }

    /// Fills in the constants and the steps among the `values` of `expression`.
    fn evaluate(&mut self, expression: &Expression, values: &mut [Scalar<'g>]) -> Ran {
        let graph = self.graph;
        for (id, bits, width) in &expression.constants {
            values[*id as usize] = graph.plain(Term::constant(graph, bits.clone(), Format::bits(*width)));
        }
        for step in &expression.steps {
            let (primitive, mut operands) = (step.primitive, step.operands.map(|id| values[id as usize]));
            if !primitive.inputs.into_iter().chain([primitive.output]).all(is_modelled) {
                return Err(unmodelled("works on numbers of this type"));
            }
            let is_computed = match primitive.operator {
                Operator::Float(FloatOperator::Negate | FloatOperator::Abs) => operands[0].is_computed,
                Operator::Float(FloatOperator::CopySign) => {
                    operands[0] = self.with_bits_settled(operands[0]);
                    operands[1] = self.with_bits_settled(operands[1]);
                    graph.truth(false)
                }
                Operator::Float(_) => graph.truth(primitive.output.float.is_some()),
                Operator::Select => operands[0].bits.select(operands[1].is_computed, operands[2].is_computed),
                _ => {
                    operands = operands.map(|operand| self.with_bits_settled(operand));
                    graph.truth(false)
                }
            };
            // A choice between floats is a float, although the primitive sees only bits.
            let format =
                if primitive.operator == Operator::Select { operands[1].bits.format } else { primitive.output };
            let bits = Term::of(primitive, operands.map(|operand| operand.bits)).read_as(format);
            values[step.target as usize] = Scalar { is_computed, ..graph.plain(bits) };
        }
        Ok(())
    }

    /// `scalar` as an op sees it that reads its bits. If it is a computed NaN, those are chosen now.
    fn with_bits_settled(&mut self, scalar: Scalar<'g>) -> Scalar<'g> {
        if scalar.is_computed.is_surely(false) || scalar.bits.format.float.is_none() {
            return scalar;
        }
        let (exact, is_computed) = (scalar.bits, self.graph.truth(false));
        let is_open = scalar.is_computed & exact.is_in(Class::Nan);
        let chosen =
            (!is_open.is_surely(false)).then(|| self.chooser.choose(self.graph, Freedom::Nan(exact.id), exact));
        let bits = chosen.flatten().map_or(exact, |nan| (is_open & nan.is_in(Class::Nan)).select(nan, exact));
        Scalar { bits, is_computed, ..scalar }
    }

    /// Affine arithmetic is exact, so an overflow gives poison. A divisor must be positive.
    pub(super) fn affine(&mut self, guard: Term<'g>, operator: AffineOp, [left, right]: [Scalar<'g>; 2]) -> Scalar<'g> {
        let (graph, a, b) = (self.graph, left.bits, right.bits);
        if !matches!(operator, AffineOp::Add | AffineOp::Mul) {
            self.undefined_if(guard, right.is_poison | !b.like(0).less(Signed, b));
        }
        let (bits, overflows) = match operator {
            AffineOp::Add => (a + b, a.test(Operator::AddOverflows(Signed), b)),
            AffineOp::Mul => (a * b, a.test(Operator::MulOverflows(Signed), b)),
            AffineOp::FloorDiv => (a.floor_div(Signed, b), graph.truth(false)),
            AffineOp::CeilDiv => (a.ceil_div(Signed, b), graph.truth(false)),
            AffineOp::Mod => {
                let remainder = a.with(Operator::Rem(Signed), b);
                (remainder.is_negative().select(remainder + b, remainder), graph.truth(false))
            }
        };
        self.overflows = self.overflows | guard & overflows;
        Scalar { is_poison: left.is_poison | right.is_poison | overflows, ..graph.plain(bits) }
    }
}
