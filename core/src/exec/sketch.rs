//! The shape of each view in a function, without running it.
//!
//! Every op is carried out once, in the order of the text, whatever loops and branches stand around it. Large buffers
//! get no memory. Where that leaves a value open, a made-up one stands in.

use rustc_hash::FxHashMap;

use super::{Compiler, Datum, Dims, Instruction, Machine, Meter, Sort, Symbolic, Trial, View};
use crate::ir::{Ir, Op, Trait, Value, limits};

/// Enough for a store into a list of sizes, and too little for a copy that would take long.
const FUEL_FOR_EFFECTS: u64 = 64;

/// `sizes` may say how large an argument is, given its position. A view that does not fit its source is left out.
pub fn sketch(ir: &Ir, function: Op, trial: Trial, sizes: &dyn Fn(usize) -> Option<Dims>) -> FxHashMap<Value, View> {
    let mut symbolic = Symbolic::of_globals(ir);
    let mut compiler = Compiler::new(ir, &mut symbolic, function);
    let mut plan = Vec::new();
    for op in ir.walk(function) {
        let first = compiler.code.instructions.len();
        let is_straight = !ir.has_regions(op) && !ir.has_trait(op, Trait::Terminator);
        if is_straight {
            compiler.compile(op);
        }
        let values = ir.values_of(op);
        let slots = compiler.slots(&values);
        plan.push((is_straight.then_some(first..compiler.code.instructions.len()), values, slots));
    }

    let (code, mut machine) = (compiler.code, Machine::new(trial, 0));
    (machine.slots, machine.meter) = (code.frame, Meter::for_sketch());
    let mut views = FxHashMap::default();
    for (instructions, values, slots) in plan {
        machine.fuel = if values.is_empty() { FUEL_FOR_EFFECTS } else { limits::FUEL };
        let carry_out = |(instruction, _): &(Instruction, Op)| matches!(instruction, Instruction::Do(action) | Instruction::Loose { exact: action, .. } if action(&mut machine).is_ok());
        let is_done = instructions.is_some_and(|range| code.instructions[range].iter().all(carry_out));
        for (value, slot) in values.into_iter().zip(slots) {
            // A memref that is put together from made-up numbers, as from a descriptor's fields, may belie its type.
            let misfits = |view: &View| {
                let ty = ir.type_of(value);
                ir.is_memref(ty) && Sort::of(ir, ty).shape().is_some_and(|shape| !shape.admits_sizes(&view.sizes))
            };
            if !is_done || machine.get(slot).as_view().is_some_and(misfits) {
                let argument = ir.argument_position(function, value);
                let stand_in = machine.stand_in(&Sort::of(ir, ir.type_of(value)), argument, argument.and_then(sizes));
                machine.set(slot, stand_in.unwrap_or(Datum::int(0)));
            }
            views.extend(machine.get(slot).as_view().map(|view| (value, view.clone())));
        }
    }
    views
}

impl Machine {
    /// `None` for a scalar that is no argument, such as a loop's counter.
    fn stand_in(&mut self, sort: &Sort, argument: Option<usize>, sizes: Option<Dims>) -> Option<Datum> {
        self.fuel = limits::FUEL;
        let Some(shape) = sort.shape() else { return self.draw(sort, argument? as u64).ok() };
        let stream = argument.unwrap_or(0) as u64;
        let view = self.provide(shape, sizes.unwrap_or_else(|| self.trial.sizes(shape, stream)), stream).ok()?;
        // This fails for a buffer without memory, whose contents nothing needs.
        _ = self.draw_into(&view, &shape.element, stream);
        Some(view.into())
    }
}

impl Ir {
    /// The results of `op`, and the arguments of the blocks directly in it.
    pub fn values_of(&self, op: Op) -> Vec<Value> {
        let blocks = self.regions(op).iter().flat_map(|&region| self.blocks(region));
        self.results(op).iter().chain(blocks.flat_map(|block| self.args(block))).copied().collect()
    }
}
