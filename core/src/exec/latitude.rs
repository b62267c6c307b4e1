//! Running a program as another compiler or machine might, to see which of its values are left open.
//!
//! In such a variant of a run, an op with fast-math flags strays a little from its exact result, and each computed NaN
//! has other bits. What stays the same in every variant does not depend on that freedom.

use std::cell::{Cell, LazyCell};

use super::elementwise::{apply, apply_each};
use super::numbers::mix;
use super::scalar::{Cause, Computation, Expression, Format, Latitude, float_bits, float_number, padded};
use super::{Compiler, Datum, Instruction, Machine, Ran, Slot};
use crate::ir::{Int, Op};

/// How one variant of a run strays.
pub struct Variant {
    /// Variant 1 raises every approximate result and variant 2 lowers it. The others move operands and results at random.
    number: u64,
    /// How many choices it has made.
    choices: Cell<u64>,
}

/// A float op, with the freedom that it has.
struct Loose {
    computation: Computation,
    expression: Expression,
    latitude: Latitude,
    op: Op,
}

impl Variant {
    pub fn new(number: usize) -> Variant {
        Variant { number: number as u64, choices: Cell::new(0) }
    }

    /// Whether the run met any freedom.
    pub fn has_strayed(&self) -> bool {
        self.choices.get() > 0
    }

    /// Random bits. In variant 1 they are all set, so that it surely changes whatever it may.
    fn choose(&self) -> u64 {
        self.choices.update(|count| count + 1);
        if self.number == 1 { u64::MAX } else { mix(mix(self.number).wrapping_add(self.choices.get())) }
    }

    fn compute(&self, loose: &Loose, operands: [&Datum; 3]) -> Ran<Datum> {
        let &Loose { ref computation, ref expression, latitude, op } = loose;
        let (exact, output) = (apply(expression, op, operands)?, computation.output);
        let Datum::Number(number) = &exact else { return Ok(exact) };
        let values = [0, 1, 2].map(|position| real(operands[position], computation.inputs[position]));
        let moved = |change: &dyn Fn(&Int, Format) -> Int| {
            let moved = [0, 1, 2].map(|position| match (operands[position], computation.inputs[position]) {
                (Datum::Number(number), format) if format.float.is_some() => Datum::Number(change(number, format)),
                (other, _) => other.clone(),
            });
            apply(expression, op, moved.each_ref())
        };
        let result = match latitude {
            Latitude::None => exact,
            Latitude::EitherZero if values.iter().any(|&value| value != Some(0.0)) => exact,
            Latitude::EitherZero => Datum::Number(self.either_zero(number, output)),
            Latitude::UnsignedZeros => match moved(&|number, format| self.either_zero(number, format))? {
                Datum::Number(number) if self.number != 1 || Datum::is_number(&exact, &number) => {
                    Datum::Number(self.either_zero(&number, output))
                }
                other => other,
            },
            Latitude::Approximate => {
                let narrowest = std::cmp::min_by_key(output, computation.inputs[0], |format| format.width);
                if !values.into_iter().flatten().chain([output.decode(number)]).all(|it| is_moderate(it, narrowest)) {
                    self.choose();
                    return Ok(Datum::poison(op, Cause::NotFinite));
                }
                let is_directed = matches!(self.number, 1 | 2);
                match if is_directed { exact } else { moved(&|number, format| self.nearby(number, format))? } {
                    Datum::Number(number) => Datum::Number(self.nearby(&number, output)),
                    other => other,
                }
            }
        };
        Ok(match result {
            Datum::Number(number) => Datum::Number(self.any_nan(number, output)),
            other => other,
        })
    }

    fn either_zero(&self, number: &Int, format: Format) -> Int {
        let value = format.decode(number);
        if value == 0.0 && self.choose() & 1 == 1 { format.encode(-value) } else { number.clone() }
    }

    /// A number that agrees with `number` in the upper half of its digits.
    fn nearby(&self, number: &Int, format: Format) -> Int {
        let (value, random) = (format.decode(number), self.choose());
        let digits = format.float.map_or(0, |kind| kind.precision().min(f64::MANTISSA_DIGITS));
        let distance = libm::scalbn(1.0 + (random >> 40) as f64 / f64::from(1 << 24), -(digits as i32 / 2 + 2));
        let goes_up = self.number != 2 && random & 1 == 1;
        format.encode(match value {
            0.0 if goes_up => -value,
            _ if goes_up => value + value.abs() * distance,
            _ => value - value.abs() * distance,
        })
    }

    /// If `number` is a NaN, one with any sign and payload.
    fn any_nan(&self, number: Int, format: Format) -> Int {
        let bits = float_bits(&number, format.width);
        let Some(kind) = format.float.filter(|kind| kind.is_nan(bits)) else { return number };
        let random = self.choose();
        let sign = if random & 1 == 1 { kind.sign_bit() } else { 0 };
        let payload = u128::from(random >> 1) & ((1 << kind.precision().saturating_sub(2)) - 1);
        let other = [bits ^ sign ^ payload, bits ^ sign].into_iter().find(|&bits| kind.is_nan(bits));
        other.map_or(number, |bits| float_number(bits, format.width))
    }
}

impl Datum {
    fn is_number(&self, wanted: &Int) -> bool {
        matches!(self, Datum::Number(number) if number == wanted)
    }
}

fn real(datum: &Datum, format: Format) -> Option<f64> {
    match datum {
        Datum::Number(number) if format.float.is_some() => Some(format.decode(number)),
        _ => None,
    }
}

/// Whether the square of `value` fits `format`. With other values, regrouping may overflow or underflow.
fn is_moderate(value: f64, format: Format) -> bool {
    let square = format.decode(&format.encode(value * value));
    value == 0.0 || square.is_finite() && square != 0.0
}

impl Compiler<'_> {
    /// Gives the last instruction, which computes `result` exactly, the form that it has in a [`Variant`].
    pub(super) fn loosen(&mut self, computation: &Computation, result: Slot, operands: &[Slot]) {
        let is_on_floats = computation.output.float.is_some() && computation.inputs[0].float.is_some();
        let (Some([&a, &b, &c]), count) = (padded(operands).filter(|_| is_on_floats), operands.len()) else { return };
        let (computation, latitude) = (*computation, computation.mode.flags.latitude.max(self.least_latitude));
        let (exact, op) = match self.code.instructions.pop() {
            Some((Instruction::Do(exact), op)) => (exact, op),
            other => return self.code.instructions.extend(other),
        };
        // Most programs never run as a variant, so the expression is made when it is first needed.
        let loose =
            LazyCell::new(move || Loose { computation, expression: computation.expression(count), latitude, op });
        let loose = Box::new(move |machine: &mut Machine| {
            let Some(variant) = machine.variant.clone() else { return Ok(()) };
            let operands = [a, b, c].map(|slot| machine.get(slot).clone());
            let compute = |cells: [&Datum; 3]| variant.compute(&loose, cells);
            apply_each(machine, computation.output, &operands, compute).map(|datum| machine.set(result, datum))
        });
        self.code.instructions.push((Instruction::Loose { exact, loose }, op));
    }

    /// Compiles a reduction whose order is not specified, so that its floats need only be close.
    pub fn in_any_order(&mut self, reduce: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.least_latitude, Latitude::Approximate);
        reduce(self);
        self.least_latitude = outer;
    }
}
