//! The arguments of one call, and all that can be seen after it.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet, FxHasher};

use super::{
    AFFINE_EDGE_WIDTH, Allocation, Constant, Datum, Layout, Machine, Program, Ran, Role, Shape, Sharing, Signature,
    SignatureMaps, Sort, Stop, Trial, View, cell_count,
};
use crate::exec::scalar::Format;
use crate::ir::{limits, msg};

/// What making and copying a cell of an argument counts as, if it holds more than a number: a vector, say.
const FUEL_PER_OBJECT: u64 = 128;

/// For each argument, the user's value or none. Those past the end have none.
pub type Given = [Option<Constant>];

pub struct Input {
    pub trial: Trial,
    /// No run changes these: each gets its own copy. Those that share an allocation share its copy.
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
    /// The input of the plain trial `number`.
    pub fn new(program: &Program, function: usize, number: u32, given: &Given) -> Ran<Input> {
        let signature = &program.outline.functions[function];
        let mut trial = Trial { caps: program.caps, ..Trial::new(number, signature) };
        program.fit(function, &mut trial, given);
        Input::of(signature, trial, given, program.caps.raise(limits::FUEL))
    }

    /// The input of any trial, if it can be made with `fuel`.
    pub fn of(signature: &Signature, trial: Trial, given: &Given, fuel: u64) -> Ran<Input> {
        let shared = match trial.sharing {
            Sharing::None => Vec::new(),
            Sharing::All => signature.sharable_pairs(),
            Sharing::Pair(pair) => signature.sharable_pairs().into_iter().cycle().skip(pair).take(1).collect(),
        };
        let originals: FxHashMap<usize, usize> = shared.into_iter().map(|(earlier, later)| (later, earlier)).collect();
        let (mut machine, mut conditions) = (Machine::new(trial, fuel), 0..);
        // Buffers that cannot all be held are refused before the first is filled.
        let bytes = |(position, (_, sort)): (usize, &(_, Sort))| {
            let shape = sort.shape().filter(|_| given.get(position).is_none_or(Option::is_none))?;
            let cells = cell_count(&machine.trial.sizes(shape, position as u64));
            Some(cells.saturating_mul(shape.element.as_element().size as u64))
        };
        machine.meter.charge(signature.inputs.iter().enumerate().filter_map(bytes).fold(0, u64::saturating_add))?;
        let mut arguments: Vec<Datum> = Vec::new();
        for (position, (_, sort)) in signature.inputs.iter().enumerate() {
            arguments.push(match (given.get(position), originals.get(&position)) {
                (_, Some(&original)) => arguments[original].clone(),
                (Some(Some(constant)), _) => machine.materialize(sort, constant)?,
                _ if sort.is_condition() => {
                    Datum::int(-i64::from(conditions.next().is_some_and(|it| machine.trial.condition(it))))
                }
                _ => machine.draw(sort, position as u64)?,
            });
            if let Some(view) = arguments[position].as_view() {
                machine.align(view, signature.promises[position].alignment);
            }
        }
        Ok(Input { trial: machine.trial, arguments })
    }

    /// How many cells its arguments have.
    pub fn cells(&self) -> u64 {
        self.arguments.iter().filter_map(Datum::as_view).map(View::count).fold(0, u64::saturating_add)
    }

    /// The most fuel that a run on it may take. That grows with the input, so that a large kernel can go through it.
    pub fn cap(&self) -> u64 {
        self.trial.caps.raise(limits::FUEL.saturating_add(limits::FUEL_PER_CELL.saturating_mul(self.cells())))
    }

    pub fn machine(&self, fuel: u64) -> Machine {
        Machine::new(self.trial.clone(), fuel)
    }

    /// Calls a function on a fresh machine. If it has gained out-parameters, `model` may give the result that each
    /// stands for, given its position.
    pub fn run(
        &self,
        program: &Program,
        signature_maps: &SignatureMaps,
        function: usize,
        mut machine: Machine,
        model: &dyn Fn(usize) -> Option<View>,
    ) -> Observation {
        let (fuel, callee, mut arguments) = (machine.fuel, &program.outline.functions[function], Vec::new());
        let convention = signature_maps.of(callee).and_then(|signature_map| signature_map.convention);
        let seen = convention.as_ref().map_or(callee, |convention| &convention.before);
        let ending = self.pass(&mut machine, seen, model).and_then(|passed| {
            arguments = passed;
            let results = match &convention {
                None => program.run(&mut machine, signature_maps, function, &arguments)?,
                Some(convention) => {
                    let lowered = convention.lower_arguments(&mut machine, callee, &arguments)?;
                    let results = program.run(&mut machine, signature_maps, function, &lowered)?;
                    convention.lift_results(&mut machine, callee, &results)?
                }
            };
            if machine.role != Role::Alone && seen.results.iter().any(|(_, sort)| sort.has_pointer()) {
                return Err(Stop::unsupported(msg!("gives a pointer, and nothing says how much lies behind it")));
            }
            self.keeps_apart(seen, &arguments)?;
            // Whoever looks at these goes through every cell, and a view may have far more cells than memory.
            let cells = results.iter().chain(&arguments).filter_map(Datum::as_view).map(|view| view.count());
            machine.burn(cells.fold(0, u64::saturating_add)).map(|()| results)
        });
        // A run may have stopped inside a parallel loop, and looking at what it left is no race.
        machine.meter.rounds.pause();
        Observation { work: fuel - machine.fuel, machine, arguments, ending }
    }

    fn pass(
        &self,
        machine: &mut Machine,
        callee: &Signature,
        model: &dyn Fn(usize) -> Option<View>,
    ) -> Ran<Vec<Datum>> {
        let (mut passed, originals): (Vec<Datum>, _) = (Vec::new(), self.originals());
        for (position, (_, sort)) in callee.inputs.iter().enumerate() {
            let stream = position as u64;
            passed.push(match (self.arguments.get(position), sort.shape()) {
                (Some(Datum::View(view)), _)
                    if let Some(original) = passed.get(originals[position]).and_then(Datum::as_view) =>
                {
                    View { allocation: original.allocation.clone(), ..View::clone(view) }.into()
                }
                (Some(Datum::View(tensor)), Some(shape)) if shape.is_buffer && !tensor.allocation.is_buffer() => {
                    let buffer = machine.provide(shape, tensor.sizes.clone(), stream)?;
                    machine.copy(tensor, &buffer)?;
                    buffer.into()
                }
                (Some(argument), _) => {
                    let objects = argument.as_view().map_or(0, |view| view.allocation.object_count());
                    machine.burn(FUEL_PER_OBJECT * objects as u64)?;
                    argument.duplicate(&machine.meter)?
                }
                (None, Some(shape)) => match model(position) {
                    // A pointer does not say how its cells lie, but the code that takes it goes by the result's strides.
                    Some(result) if shape.sizes.is_none() && !result.is_contiguous() => {
                        let layout = Some((result.strides, result.offset));
                        machine.provide(&Shape { layout, ..Shape::clone(shape) }, result.sizes, stream)?
                    }
                    Some(result) => machine.provide(shape, result.sizes, stream)?,
                    None => machine.provide(shape, self.trial.sizes(shape, stream), stream)?,
                }
                .into(),
                (None, None) => Datum::UNWRITTEN,
            });
        }
        Ok(passed)
    }

    /// For each argument, the first that is the same buffer: mostly itself.
    fn originals(&self) -> Vec<usize> {
        let mut first: FxHashMap<*const Allocation, usize> = FxHashMap::default();
        let original = |(position, argument): (usize, &Datum)| match argument.as_view() {
            Some(view) => *first.entry(Rc::as_ptr(&view.allocation)).or_insert(position),
            None => position,
        };
        self.arguments.iter().enumerate().map(original).collect()
    }

    /// Each argument that is the same buffer as an earlier one, after that one.
    fn shared_pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        self.originals().into_iter().zip(0..).filter(|(original, position)| original != position)
    }

    /// `llvm.noalias` promises that a buffer which the call changes is reached through no other argument.
    fn keeps_apart(&self, callee: &Signature, afterwards: &[Datum]) -> Ran {
        let is_unaliased = |position: usize| callee.promises.get(position).is_some_and(|it| it.is_unaliased);
        let is_changed = |position: usize| {
            let views = self.arguments[position].as_view().zip(afterwards.get(position).and_then(Datum::as_view));
            views.is_some_and(|(old, new)| !old.allocation.surely_equals(0, &new.allocation, 0, old.allocation.size()))
        };
        match self.shared_pairs().find(|&(a, b)| (is_unaliased(a) || is_unaliased(b)) && is_changed(a)) {
            Some((a, b)) => Err(Stop::undefined(msg!("breaks `llvm.noalias`: arguments {} and {} overlap", a, b))),
            None => Ok(()),
        }
    }

    /// What is particular about it and does not show in the values of its arguments, as sentences.
    pub fn circumstances(&self, signature: &Signature) -> Vec<String> {
        let shared = self.shared_pairs().map(|(a, b)| format!("arguments {a} and {b} are the same buffer"));
        let layout = |(position, (argument, (_, sort))): (usize, (&Datum, &(_, Sort)))| {
            let View { strides, offset, .. } = argument.as_view()?;
            let is_open = sort.shape()?.has_dynamic_layout();
            is_open.then(|| format!("argument {position} has the strides {strides:?} and the offset {offset}"))
        };
        let layouts = self.arguments.iter().zip(&signature.inputs).enumerate().filter_map(layout);
        let alignment = self.trial.is_misaligned.then(|| "buffers are aligned only as far as is promised".to_owned());
        shared.chain(layouts).chain(alignment).collect()
    }

    /// Whether it has an index at which regrouping affine arithmetic may move an overflow.
    pub fn strains_affine_arithmetic(&self, signature: &Signature) -> bool {
        let is_large = |(argument, (_, sort)): (&Datum, &(_, Sort))| match sort.shape() {
            Some(shape) => shape.element.format() == Some(Format::INDEX) && self.trial.is_extreme(),
            None => {
                let is_index = sort.format() == Some(Format::INDEX);
                is_index && argument.as_int().is_ok_and(|it| it.unsigned_abs() > 1 << (AFFINE_EDGE_WIDTH - 1))
            }
        };
        self.trial.landmarks.is_affine && self.arguments.iter().zip(&signature.inputs).any(is_large)
    }

    /// Equal for equal inputs, so that none is counted twice.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = FxHasher::default();
        // The layout also decides how new out-parameters lie.
        let Trial { is_misaligned, layout, written_globals, .. } = &self.trial;
        (is_misaligned, *layout == Layout::Packed, written_globals.is_some(), self.originals()).hash(&mut hasher);
        for argument in &self.arguments {
            match argument {
                Datum::Number(number) => number.hash(&mut hasher),
                Datum::View(view) => {
                    (&view.sizes, &view.strides, view.offset).hash(&mut hasher);
                    view.allocation.hash_bits(&mut hasher).unwrap_or_else(|| self.trial.number.hash(&mut hasher));
                }
                Datum::Poison(_) | Datum::Function(_) => {}
                Datum::Aggregate(_) => self.trial.number.hash(&mut hasher),
            }
            // Without this, numbers that differ in their highest bits alone would often collide.
            super::numbers::mix(hasher.finish()).hash(&mut hasher);
        }
        hasher.finish()
    }
}

impl Observation {
    /// How many of the buffers that the call allocated on the heap its caller can still reach, and so free.
    pub fn handed_over(&self) -> u64 {
        let globals = self.machine.globals.iter().map(|(_, datum)| datum);
        let roots = self.ending.iter().flatten().chain(&self.arguments).chain(globals);
        let mut pending: Vec<_> = roots.filter_map(|root| Some(root.as_view()?.allocation.clone())).collect();
        let (mut seen, mut count) = (FxHashSet::default(), 0);
        while let Some(allocation) = pending.pop() {
            if seen.insert(Rc::as_ptr(&allocation)) {
                count += u64::from(allocation.is_programs_own.get() && !allocation.is_freed());
                pending.extend(allocation.held());
            }
        }
        count
    }
}
