//! The arguments of one call, and all that can be seen after it.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use super::{Constant, Datum, Links, Machine, Program, Ran, Shape, Signature, Trial, View};
use crate::ir::{Int, limits};

/// What making and copying a cell of an argument counts as, if it holds more than a number: a vector, say.
const FUEL_PER_OBJECT: u64 = 128;

/// For each argument, the user's value or none. Those past the end have none.
pub type Given = [Option<Constant>];

pub struct Input {
    pub trial: Trial,
    /// No run changes these: each gets its own copy.
    pub arguments: Vec<Datum>,
}

/// A call that has ended.
pub struct Observation {
    pub machine: Machine,
    /// As the call left them.
    pub arguments: Vec<Datum>,
    pub ending: Ran<Vec<Datum>>,
    /// How much fuel it took.
    pub work: u64,
}

impl Input {
    pub fn new(program: &Program, function: usize, number: u32, given: &Given) -> Ran<Input> {
        let signature = &program.outline.functions[function];
        let trial = Trial::new(number, signature);
        let trial = if program.is_affine(function) { trial.with_modest_indices() } else { trial };
        let (mut machine, mut conditions) = (Machine::new(trial, limits::FUEL), 0..);
        let mut arguments = Vec::new();
        for (position, (_, sort)) in signature.inputs.iter().enumerate() {
            let (stream, int) = (position as u64, sort.format().filter(|format| format.float.is_none()));
            arguments.push(match (given.get(position), int.zip(trial.landmark(program.landmarks(function), stream))) {
                (Some(Some(constant)), _) => machine.materialize(sort, constant)?,
                _ if sort.is_condition() => {
                    Datum::int(-i64::from(conditions.next().is_some_and(|it| trial.condition(it))))
                }
                (_, Some((format, landmark))) => Datum::Number(Int::Small(landmark).wrap(format.width)),
                _ => machine.draw(sort, stream)?,
            });
        }
        Ok(Input { trial, arguments })
    }

    /// Calls a function. If it has gained out-parameters, `model` may give the result that each stands for,
    /// given its position.
    pub fn run(
        &self,
        program: &Program,
        links: &Links,
        function: usize,
        fuel: u64,
        model: &dyn Fn(usize) -> Option<View>,
    ) -> Observation {
        let (mut machine, mut arguments) = (Machine::new(self.trial, fuel), Vec::new());
        let ending = self.pass(&mut machine, &program.outline.functions[function], model).and_then(|passed| {
            arguments = passed;
            let results = program.run(&mut machine, links, function, &arguments)?;
            // Whoever looks at these goes through every cell, and a view may have far more cells than memory.
            let cells = results.iter().chain(&arguments).filter_map(Datum::as_view).map(|view| view.count());
            machine.burn(cells.fold(0, u64::saturating_add)).map(|()| results)
        });
        Observation { work: fuel - machine.fuel, machine, arguments, ending }
    }

    fn pass(
        &self,
        machine: &mut Machine,
        callee: &Signature,
        model: &dyn Fn(usize) -> Option<View>,
    ) -> Ran<Vec<Datum>> {
        let mut passed = Vec::new();
        for (position, (_, sort)) in callee.inputs.iter().enumerate() {
            passed.push(match (self.arguments.get(position), sort.shape()) {
                (Some(argument), _) => {
                    let objects = argument.as_view().map_or(0, |view| view.allocation.object_count());
                    machine.burn(FUEL_PER_OBJECT * objects as u64)?;
                    argument.duplicate(&machine.meter)?
                }
                (None, Some(shape)) => match model(position) {
                    // A pointer does not say how its cells lie, but the code that takes it goes by the result's strides.
                    Some(result) if shape.sizes.is_none() && !result.is_contiguous() => {
                        let layout = Some((result.strides, result.offset));
                        machine.provide(&Shape { layout, ..Shape::clone(shape) }, result.sizes)?
                    }
                    Some(result) => machine.provide(shape, result.sizes)?,
                    None => machine.provide(shape, self.trial.sizes(shape, position as u64))?,
                }
                .into(),
                (None, None) => Datum::UNWRITTEN,
            });
        }
        Ok(passed)
    }

    /// Equal for equal inputs, so that none is counted twice.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = FxHasher::default();
        for argument in &self.arguments {
            match argument {
                Datum::Number(number) => number.hash(&mut hasher),
                Datum::View(view) => {
                    view.sizes.hash(&mut hasher);
                    view.allocation.hash_bits(&mut hasher).unwrap_or_else(|| self.trial.number.hash(&mut hasher));
                }
                Datum::Poison(_) | Datum::Function(_) => {}
            }
        }
        hasher.finish()
    }
}
