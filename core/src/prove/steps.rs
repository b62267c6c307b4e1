//! What each action and each test does on a symbolic path.

use std::rc::Rc;

use smallvec::{SmallVec, smallvec};

use super::memory::Initial;
use super::run::{Path, Run};
use super::value::{Scalar, Value, unmodelled};
use crate::exec::scalar::{Cause, Format, Operator, Sign, Term};
use crate::exec::{
    Action, Counted, Datum, DescribedFunction, Dims, Extreme, Phase, Poison, Ran, Slot, Stop, StopKind, Test, View,
};
use crate::ir::{Int, msg};

/// The slots of which `action` must know which buffer or function they hold.
pub fn buffers_of(action: &Action) -> SmallVec<[Slot; 4]> {
    match action {
        Action::Load(_, buffer, _) | Action::Store(_, buffer, _) | Action::Free(buffer) => smallvec![*buffer],
        Action::Copy(source, target) => smallvec![*source, *target],
        Action::Derive(_, operands) | Action::Require(operands) => operands[..].into(),
        Action::Call { callee, .. } => smallvec![*callee],
        _ => SmallVec::new(),
    }
}

impl<'g> Run<'g> {
    /// Does an action that goes on to the next. If the path ends there, its guard becomes false.
    pub(super) fn perform(
        &mut self,
        listing: DescribedFunction,
        position: usize,
        action: &Action,
        path: &mut Path<'g>,
    ) -> Ran {
        let graph = self.graph;
        let (result, value) = match action {
            Action::Compute(computation, result, slots) => {
                let expression = computation.expression(slots.len());
                let operands = [0, 1, 2].map(|position| path.get(slots[position.min(slots.len() - 1)]));
                let value = graph.each(&operands, |ordinal| {
                    let [a, b, c] = [0, 1, 2].map(|at| graph.element(operands[at], ordinal, computation.inputs[at]));
                    self.compute(path.guard, computation, &expression, [a?, b?, c?])
                });
                (result, value?)
            }
            Action::Select(result, slots) => {
                (result, self.select(slots.map(|slot| path.get(slot)), listing.format(result.index()))?)
            }
            Action::Elements(result, constant) => {
                let format = listing.format(result.index()).ok_or_else(|| unmodelled("has elements of this type"))?;
                let sizes = constant.sizes.clone().unwrap_or_default();
                let count = sizes.iter().fold(1, |count: u64, &size| count.saturating_mul(size as u64));
                graph.afford(count.saturating_mul(4))?;
                let elements = (0..count as usize).map(|at| graph.scalar(&Value::Known(constant.at(at)), format));
                (result, Value::Elements(Rc::new((sizes, elements.collect::<Ran<_>>()?))))
            }
            Action::Derive(result, operands) => {
                self.carry_out(listing, position, operands, path)?.map_err(|_| depends_on_input())?;
                match self.machine.get(*result) {
                    // The interpreter's allocations are never written, so this has read a cell.
                    Datum::Poison(Poison { cause: Cause::Unwritten, .. }) | Datum::Function(_) => {
                        return Err(depends_on_input());
                    }
                    datum => (result, Value::Known(datum.clone())),
                }
            }
            Action::Require(operands) => {
                self.has_requirements = true;
                match self.carry_out(listing, position, operands, path)? {
                    Err(stop) if stop.kind == StopKind::Undefined => self.end_undefined(path),
                    other => other?,
                }
                return Ok(());
            }
            Action::Affine(operator, result, [left, right]) => {
                let operands = [self.index(path, *left)?, self.index(path, *right)?];
                (result, Value::Number(self.affine(path.guard, *operator, operands)))
            }
            Action::Extreme(extreme, result, slots) => {
                let better = if *extreme == Extreme::Least { Term::min } else { Term::max };
                let best = self.indices(path, slots)?.into_iter().reduce(|a, b| Scalar {
                    is_poison: a.is_poison | b.is_poison,
                    ..graph.plain(better(a.bits, Sign::Signed, b.bits))
                });
                (result, Value::Number(best.unwrap_or_else(|| graph.poison(Format::INDEX))))
            }
            Action::Allocate(result, shape, slots, storage) => {
                let known = slots.iter().map(|&slot| graph.datum(path.get(slot))?.as_int().ok());
                let sizes = known
                    .collect::<Option<Dims>>()
                    .ok_or_else(|| unmodelled("has a size that depends on the input"))?;
                (result, Value::Known(self.allocate(path.guard, shape, sizes, *storage, Initial::Unwritten)?.into()))
            }
            Action::Global(result, global) => (result, Value::Known(self.global(global)?.into())),
            Action::Load(result, buffer, indices) => {
                let Some(view) = self.view(path, *buffer)? else { return Ok(()) };
                (result, Value::Number(self.load(path.moment(), &view, &self.indices(path, indices)?)?))
            }
            _ => return self.perform_effect(action, path),
        };
        path.set(*result, value);
        Ok(())
    }

    fn perform_effect(&mut self, action: &Action, path: &mut Path<'g>) -> Ran {
        match action {
            Action::Nothing => {}
            Action::Assign(moves) => {
                let values: SmallVec<[Value; 4]> = moves.iter().map(|step| path.get(step.1).clone()).collect();
                moves.iter().zip(values).for_each(|(step, value)| path.set(step.0, value));
            }
            Action::Stop(stop) if stop.kind == StopKind::Undefined => self.end_undefined(path),
            Action::Stop(stop) => return Err(stop.clone()),
            Action::Assert(condition) => {
                let holds = self.test(&Test::IsTrue(*condition), path)?;
                self.aborts = self.aborts | path.guard & !holds;
                path.guard = path.guard & holds;
            }
            Action::Store(value, buffer, indices) => {
                let Some(view) = self.view(path, *buffer)? else { return Ok(()) };
                self.store(path.moment(), &view, &self.indices(path, indices)?, path.get(*value))?;
            }
            Action::Copy(source, target) => {
                if let (Some(source), Some(target)) = (self.view(path, *source)?, self.view(path, *target)?) {
                    self.copy(path.moment(), &source, &target)?;
                }
            }
            Action::Free(buffer) => {
                let Some(view) = self.view(path, *buffer)? else { return Ok(()) };
                self.free(path.moment(), &view)?;
            }
            Action::Parallel(Phase::Enter) => path.concurrent.push(self.memory.clock + 1..self.memory.clock + 1),
            Action::Parallel(Phase::StartRound) => {
                self.memory.clock += 1;
                path.concurrent.last_mut().into_iter().for_each(|ended| ended.end = self.memory.clock);
            }
            Action::Parallel(Phase::Leave) => _ = path.concurrent.pop(),
            Action::Parallel(Phase::Unordered) if path.concurrent.is_empty() => {}
            Action::Parallel(Phase::Unordered) => return Err(unmodelled("depends on the order of parallel rounds")),
            _ => return Err(Stop::unsupported(msg!("is not modelled by the prover"))),
        }
        Ok(())
    }

    /// The condition that `test` holds.
    pub(super) fn test(&mut self, test: &Test, path: &mut Path<'g>) -> Ran<Term<'g>> {
        match test {
            Test::IsTrue(slot) => self.differs(path, *slot, &Int::Small(0)),
            Test::IsFalse(slot) => Ok(!self.differs(path, *slot, &Int::Small(0))?),
            Test::Differs(slot, case) => self.differs(path, *slot, case),
            Test::AreWithin(sides) => sides.iter().try_fold(self.graph.truth(true), |all, &(slot, is_zero)| {
                let side = self.needed(path, slot, Format::INDEX)?;
                Ok(all & if is_zero { side.is(0) } else { !side.is_negative() })
            }),
            Test::Skips(counted) => {
                let [lower, upper, step] = self.bounds(path, counted, counted.lower)?;
                self.undefined_if(path.guard, !step.like(0).less(counted.sign, step));
                path.set(counted.counter, Value::Number(self.graph.plain(lower)));
                Ok(!lower.less(counted.sign, upper))
            }
            Test::Repeats(counted) => {
                let [counter, upper, step] = self.bounds(path, counted, counted.counter)?;
                let (next, overflows) = (counter + step, counter.test(Operator::AddOverflows(counted.sign), step));
                self.undefined_if(path.guard, overflows);
                path.set(counted.counter, Value::Number(self.graph.plain(next)));
                // A loop that has become undefined need not go on.
                Ok(next.less(counted.sign, upper) & !overflows & step.like(0).less(counted.sign, step))
            }
        }
    }

    /// A number that the run depends on, so that poison is undefined.
    fn needed(&mut self, path: &Path<'g>, slot: Slot, format: Format) -> Ran<Term<'g>> {
        let scalar = self.graph.scalar(path.get(slot), format)?;
        self.undefined_if(path.guard, scalar.is_poison);
        Ok(scalar.bits)
    }

    /// `start`, the upper bound and the step.
    fn bounds(&mut self, path: &Path<'g>, counted: &Counted, start: Slot) -> Ran<[Term<'g>; 3]> {
        let [start, upper, step] =
            [start, counted.upper, counted.step].map(|it| self.needed(path, it, Format::bits(counted.width)));
        Ok([start?, upper?, step?])
    }

    fn differs(&mut self, path: &Path<'g>, slot: Slot, case: &Int) -> Ran<Term<'g>> {
        let format = match path.get(slot) {
            Value::Known(Datum::Number(number)) => return Ok(self.graph.truth(number != case)),
            Value::Number(scalar) => scalar.bits.format,
            _ => Format::BIT,
        };
        let number = self.needed(path, slot, format)?;
        Ok(!number.equals(number.like(case.clone())) | self.graph.truth(case.clone().wrap(format.width) != *case))
    }

    fn end_undefined(&mut self, path: &mut Path<'g>) {
        self.undefined_if(path.guard, self.graph.truth(true));
        path.guard = self.graph.truth(false);
    }

    /// `None` for poison, which ends the path.
    fn view(&mut self, path: &mut Path<'g>, slot: Slot) -> Ran<Option<Rc<View>>> {
        match path.get(slot) {
            Value::Known(Datum::View(view)) => return Ok(Some(view.clone())),
            Value::Known(Datum::Poison(_)) => self.end_undefined(path),
            _ => return Err(unmodelled("works on a value of this kind")),
        }
        Ok(None)
    }

    fn index(&self, path: &Path<'g>, slot: Slot) -> Ran<Scalar<'g>> {
        self.graph.scalar(path.get(slot), Format::INDEX)
    }

    fn indices(&self, path: &Path<'g>, slots: &[Slot]) -> Ran<SmallVec<[Scalar<'g>; 2]>> {
        slots.iter().map(|&slot| self.index(path, slot)).collect()
    }

    /// Poison in the value that is not chosen does not matter.
    fn select(&self, [condition, yes, no]: [&Value<'g>; 3], format: Option<Format>) -> Ran<Value<'g>> {
        let graph = self.graph;
        if let (Value::Elements(_), Some(format)) = (condition, format) {
            return graph.each(&[condition, yes, no], |at| {
                let condition = graph.element(condition, at, Format::BIT)?;
                let chosen =
                    Scalar::either(condition.bits, graph.element(yes, at, format)?, graph.element(no, at, format)?);
                Ok(Scalar { is_poison: condition.is_poison | chosen.is_poison, ..chosen })
            });
        }
        let condition = graph.scalar(condition, Format::BIT)?;
        match graph.choose(condition.bits, yes, no, format) {
            Value::Number(chosen) => {
                Ok(Value::Number(Scalar { is_poison: condition.is_poison | chosen.is_poison, ..chosen }))
            }
            chosen => Ok(graph.choose(condition.is_poison, &Value::Known(Value::POISON), &chosen, format)),
        }
    }

    /// Has the interpreter run an instruction whose operands are all known, and gives how that went.
    fn carry_out(
        &mut self,
        listing: DescribedFunction,
        position: usize,
        operands: &[Slot],
        path: &Path<'g>,
    ) -> Ran<Ran> {
        let graph = self.graph;
        if operands.iter().any(|&operand| graph.datum(path.get(operand)).is_none()) {
            return Err(depends_on_input());
        }
        graph.afford(path.slots.len() as u64 / 2)?;
        // No instruction can use a function as a number or a view, so one stands for whatever is not known.
        let slots = path.slots.iter().map(|value| graph.datum(value).unwrap_or(Datum::Function(usize::MAX))).collect();
        Ok(listing.carry_out(&mut self.machine, position, slots))
    }
}

fn depends_on_input() -> Stop {
    unmodelled("has operands that depend on the input")
}
