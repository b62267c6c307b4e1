//! Running an op's formula, on scalars or on each element.

use super::scalar::{Computation, Exact, Expression, Fault, Format, padded};
use super::{Action, Compiler, Datum, Machine, Ran, Shape, Slot, Sort, Stop, Storage, View, listed, require};
use crate::ir::{Int, Ir, Message, Op, limits, msg};

/// The semantics of an op that has no other.
pub(super) fn compile(c: &mut Compiler, op: Op) {
    let (operands, results) = (c.operands(), c.results());
    let computations: Option<Vec<_>> = (0..results.len()).map(|result| Computation::of(c.ir, op, result)).collect();
    let Some(computations) = computations.filter(|computations| !computations.is_empty()) else {
        return c.stop(Stop::unsupported(why_no_formula(c.ir, op)));
    };
    let ty = c.ir.result_type(op);
    for (computation, result) in computations.into_iter().zip(results) {
        match c.ir.element_type(ty) {
            None => c.compute(computation, result, &operands),
            Some(_) if c.ir.is_memref(ty) => c.unsupported(),
            Some(_) => c.compute_each(computation, result, &operands),
        }
    }
}

fn why_no_formula(ir: &Ir, op: Op) -> Message {
    let values = ir.operands(op).iter().chain(ir.results(op));
    let widest = values.filter_map(|&value| ir.int_width(ir.element_or_self(ir.type_of(value)))).max();
    match widest > Some(limits::COMPUTED_WIDTH) {
        true => msg!("works on more than {} bits, which is the limit", limits::COMPUTED_WIDTH),
        false => msg!("has no semantics in the interpreter"),
    }
}

impl Compiler<'_> {
    /// Applies a formula to one, two or three scalars.
    pub fn compute(&mut self, computation: Computation, result: Slot, operands: &[Slot]) {
        let (Some([&a, &b, &c]), op) = (padded(operands), self.op) else { return self.unsupported() };
        if let fuel @ 1.. = surcharge(&computation) {
            self.emit(move |machine| machine.burn(fuel));
            self.describe(|| Action::Nothing);
        }
        self.note_computation(&computation, result, operands);
        let expression = computation.expression(operands.len());
        match expression.shortcut().filter(|_| operands.len() <= 2) {
            Some((shortcut, primitive)) => self.emit(move |machine| {
                match [machine.get(a), machine.get(b)] {
                    [&Datum::Number(Int::Small(a)), &Datum::Number(Int::Small(b))]
                        if let Some(number) = shortcut(&primitive, a, b) =>
                    {
                        machine.set_small(result, number)
                    }
                    [a, b] => machine.set(result, apply(&expression, op, [a, b, machine.get(c)])?),
                }
                Ok(())
            }),
            None => self.emit(move |machine| {
                match [machine.get(a), machine.get(b), machine.get(c)] {
                    [&Datum::Number(Int::Small(a)), &Datum::Number(Int::Small(b)), &Datum::Number(Int::Small(c))]
                        if let Some(number) = expression.apply_native(a, b, c) =>
                    {
                        machine.set_small(result, number)
                    }
                    operands => machine.set(result, apply(&expression, op, operands)?),
                }
                Ok(())
            }),
        }
        self.describe_computation(computation, result, operands);
        self.loosen(&computation, result, operands);
    }

    /// Computes `result` as the op called `name` does, on numbers of one format.
    pub fn compute_as(&mut self, name: &str, format: Option<Format>, result: Slot, operands: &[Slot]) {
        match format.and_then(|format| Computation::named(self.ir, name, format)) {
            Some(computation) => self.compute(computation, result, operands),
            None => self.unsupported(),
        }
    }

    /// Applies a formula to each element of vectors or tensors.
    pub fn compute_each(&mut self, computation: Computation, result: Slot, operands: &[Slot]) {
        let (Some([&a, &b, &c]), op) = (padded(operands), self.op) else { return self.unsupported() };
        self.note_elementwise(result);
        let cells = self.ir.element_count(self.ir.result_type(op)).unwrap_or(0);
        self.code.forecast.add_fuel(self.rounds.saturating_mul(cells as u64));
        let expression = computation.expression(operands.len());
        self.define(result, move |machine| {
            let operands = [a, b, c].map(|slot| machine.get(slot).clone());
            let count = operands.iter().filter_map(Datum::as_view).map(View::count).max();
            machine.burn(surcharge(&computation).saturating_mul(count.unwrap_or(1)))?;
            apply_each(machine, computation.output, &operands, |cells| apply(&expression, op, cells))
        });
        self.describe_computation(computation, result, operands);
        self.loosen(&computation, result, operands);
    }

    fn describe_computation(&mut self, mut computation: Computation, result: Slot, operands: &[Slot]) {
        computation.mode.flags.latitude = computation.mode.flags.latitude.max(self.least_latitude);
        self.describe(|| Action::Compute(Box::new(computation), result, operands.to_vec()));
    }

    /// One of two values of any type. Poison in the one that is not chosen does not matter.
    pub fn select(&mut self, result: Slot, condition: Slot, if_true: Slot, if_false: Slot) {
        let format = Format::of(self.ir, self.ir.element_or_self(self.ir.result_type(self.op)));
        self.note_copy(result, if_true);
        self.define(result, move |machine| {
            let operands = [condition, if_true, if_false].map(|slot| machine.get(slot).clone());
            match (&operands[0], format) {
                (Datum::View(_), Some(format)) => apply_each(machine, format, &operands, choose),
                _ => choose(operands.each_ref()),
            }
        });
        self.describe(|| Action::Select(result, [condition, if_true, if_false]));
    }
}

/// The further fuel for wide numbers, whose products and quotients cost the square of their words.
fn surcharge(computation: &Computation) -> u64 {
    u64::from(computation.inputs[0].width.max(computation.output.width).div_ceil(64)).pow(2).saturating_sub(1)
}

fn choose([condition, if_true, if_false]: [&Datum; 3]) -> Ran<Datum> {
    match condition {
        Datum::Number(Int::Small(0)) => Ok(if_false.clone()),
        Datum::Number(_) => Ok(if_true.clone()),
        Datum::Poison(_) => Ok(condition.clone()),
        Datum::View(_) | Datum::Function(_) | Datum::Aggregate(_) => Err(Stop::unsupported_types()),
    }
}

#[inline(never)]
pub(super) fn apply(expression: &Expression, op: Op, operands: [&Datum; 3]) -> Ran<Datum> {
    let [Datum::Number(a), Datum::Number(b), Datum::Number(c)] = operands else {
        let poison = operands.into_iter().find(|operand| matches!(operand, Datum::Poison(_)));
        let poison = poison.ok_or_else(Stop::unsupported_types)?;
        // Poison may be any number, so a division that some number in its place would make undefined is that already.
        let fault_with = |stand_in: Int| {
            let numbers = operands.map(|operand| if let Datum::Number(number) = operand { number } else { &stand_in });
            expression.apply(numbers).err()
        };
        // The first step of a division tests an operand, and so has the width of both.
        let width = expression.steps.first().map_or(1, |step| step.primitive.inputs[0].width);
        let least = || (Exact::ONE << width.saturating_sub(1)).wrap(width);
        return match operands[1] {
            _ if fault_with(Int::Small(0)) == Some(Fault::DivisionByZero) => {
                Err(Stop::undefined(msg!("divides by zero, or by poison that may be zero")))
            }
            Datum::Number(Int::Small(-1)) if fault_with(least()) == Some(Fault::DivisionOverflow) => {
                Err(Stop::undefined(msg!("divides poison by -1, which may overflow")))
            }
            _ => Ok(poison.clone()),
        };
    };
    expression.apply([a, b, c]).map(Datum::Number).or_else(|fault| explain(fault, op, a, b))
}

#[cold]
fn explain(fault: Fault, op: Op, left: &Int, right: &Int) -> Ran<Datum> {
    let (left, right) = (left.to_string(), right.to_string());
    Err(match fault {
        Fault::Poison(cause) => return Ok(Datum::poison(op, cause)),
        Fault::DivisionByZero => Stop::undefined(msg!("divides by zero: its operands are {} and {}", left, right)),
        Fault::DivisionOverflow => Stop::undefined(msg!("overflows when it divides {} by {}", left, right)),
        Fault::Unsupported => Stop::unsupported_types(),
    })
}

/// An operand that is not a vector or a tensor, such as poison, stands for each element.
pub(super) fn apply_each(
    machine: &mut Machine,
    output: Format,
    operands: &[Datum; 3],
    compute: impl Fn([&Datum; 3]) -> Ran<Datum>,
) -> Ran<Datum> {
    let views = operands.each_ref().map(Datum::as_view);
    let Some(first) = views.into_iter().flatten().next() else { return compute(operands.each_ref()) };
    for other in views.into_iter().flatten() {
        require!(other.sizes == first.sizes, "is given sizes {} and {}", listed(&first.sizes), listed(&other.sizes));
    }
    let shape = Shape::dense(None, Sort::Number(output), false);
    let result = machine.allocate(&shape, first.sizes.clone(), Storage::Heap)?;
    machine.burn(result.count())?;
    result.fill(|ordinal| {
        let [a, b, c] = [0, 1, 2].map(|position| match views[position] {
            Some(view) => view.load(view.address_of(ordinal as i64)),
            None => Ok(operands[position].clone()),
        });
        compute([&a?, &b?, &c?])
    })?;
    Ok(result.into())
}
