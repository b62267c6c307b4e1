//! What the ops of `linalg` do that are loop nests, on tensors and on memrefs.

use std::rc::Rc;

use super::{Indexing, Structured};
use crate::dialects::tensor::same_sizes;
use crate::exec::{Compiler, Counted, Datum, Rule, Size, Slot, does_nothing, require, yields};
use crate::ir::{DYNAMIC, Dialect, Op, Value};

pub(super) fn define(d: &mut Dialect) {
    for def in d.ops_mut().filter(|def| def.record::<Indexing>().is_some()) {
        def.semantics(structured);
    }
    d.extend("linalg.yield").semantics(yields);
    // The op around it sets its result.
    d.extend("linalg.index").semantics(does_nothing);
    d.extend("linalg.softmax").semantics(softmax);
}

/// A loop over one dimension of a memref.
fn along(c: &mut Compiler, memref: Value, dim: usize) -> Counted {
    let stated = c.ir.shape(c.ir.type_of(memref)).map(|sizes| sizes[dim]).filter(|&size| size != DYNAMIC);
    let size = stated.map(|size| c.int(size)).unwrap_or_else(|| {
        let (memref, size) = (c.slot(memref), c.temporary());
        c.derive(size, move |machine| Ok(machine.view(memref)?.sizes.get(dim).copied()));
        size
    });
    Counted::of_index(c.temporary(), c.int(0), size, c.int(1))
}

/// The points of the iteration space have no order, so an output may be another operand too only where each point uses
/// one element of it, and its own. The check thus learns that a caller cannot pass one buffer for both.
fn keep_outputs_apart(c: &mut Compiler, view: &Structured) {
    let is_pointwise = |output: usize, other: usize| {
        view.maps[output] == view.maps[other] && view.maps[output].results.len() == view.loops.len()
    };
    let buffers = (view.input_count..view.operands.len()).filter(|&it| c.ir.is_memref(c.ir.type_of(view.operands[it])));
    let pairs = buffers.flat_map(|output| (0..output).map(move |other| (output, other)));
    let pairs: Vec<_> = pairs.filter(|&(output, other)| !is_pointwise(output, other)).collect();
    let pairs: Vec<_> = pairs.into_iter().map(|(a, b)| [a, b].map(|it| c.slot(view.operands[it]))).collect();
    if pairs.is_empty() {
        return;
    }
    c.require(move |machine| {
        let is_shared = |pair: &[Slot; 2]| match pair.map(|slot| machine.get(slot).as_view()) {
            [Some(output), Some(other)] => Rc::ptr_eq(&output.allocation, &other.allocation),
            _ => false,
        };
        let clashes = machine.has_shared_arguments() && pairs.iter().any(is_shared);
        require!(!clashes, "writes a buffer that it also uses as another operand, in no fixed order");
        Ok(())
    });
}

fn structured(c: &mut Compiler, op: Op) {
    let ir = c.ir;
    let Some(view) = Structured::of(ir, op) else { return c.unsupported() };
    let mut wholes: Vec<Slot> = view.operands.iter().map(|&operand| c.tensor(operand)).collect();
    let is_tensor = |position: &usize| ir.is_tensor(ir.type_of(view.operands[*position]));
    let tensors: Vec<Slot> = (0..wholes.len()).filter(is_tensor).map(|position| wholes[position]).collect();
    let bounds = view.loop_bounds(ir).into_iter();
    if tensors.is_empty() {
        let loops: Vec<Counted> = bounds.map(|(operand, dim)| along(c, view.operands[operand], dim)).collect();
        keep_outputs_apart(c, &view);
        return loop_nest(c, &view, &loops, &wholes);
    }
    let sizes: Vec<Vec<Size>> = view.operands.iter().map(|&operand| c.sizes(operand)).collect();
    let trip_counts: Vec<Size> = bounds.map(|(operand, dim)| sizes[operand][dim].clone()).collect();
    let rules = size_rules(c, &view, &sizes, &trip_counts);
    c.if_fits(tensors, rules, |c| {
        let loops = c.loops_over(&trip_counts);
        for ((whole, &output), result) in wholes[view.input_count..].iter_mut().zip(view.outputs()).zip(c.results()) {
            c.own(result, output);
            *whole = result;
        }
        loop_nest(c, &view, &loops, &wholes);
    });
}

/// All dimensions that one loop runs over have one size. Any other index is tested where it is used, and only noted here.
fn size_rules(c: &mut Compiler, view: &Structured, sizes: &[Vec<Size>], trip_counts: &[Size]) -> Vec<Rule> {
    let last: Vec<Size> = trip_counts.iter().map(|count| count.clone() - Size::Known(1)).collect();
    let mut rules = Vec::new();
    for (&index, size) in view.maps.iter().zip(sizes).flat_map(|(map, sizes)| map.results.iter().zip(sizes)) {
        match c.ir.as_affine_dim(index) {
            Some(dim) => rules.push(size.clone().equals(trip_counts[dim as usize].clone(), "the sizes along one loop")),
            None => {
                let [_, is_below] = c.affine_size(index, &last).indexes(size.clone());
                c.note_rules(&[is_below]);
            }
        }
    }
    rules
}

/// `wholes` has where each operand is read and written.
fn loop_nest(c: &mut Compiler, view: &Structured, loops: &[Counted], wholes: &[Slot]) {
    let (ir, op) = (c.ir, view.op);
    let counters: Vec<Slot> = loops.iter().map(|counted| counted.counter).collect();
    c.nest(loops, |c| {
        let mut places = Vec::new();
        for (position, (map, &argument)) in view.maps.iter().zip(ir.args(view.body)).enumerate() {
            let (whole, indices, element) = (wholes[position], c.affine_map(map, &counters), c.slot(argument));
            let ty = ir.type_of(view.operands[position]);
            if ty == ir.type_of(argument) {
                c.assign(&[element], &[whole]);
            } else if ir.is_used(argument) || ir.is_memref(ty) || map.as_projection(ir).is_none() {
                c.load(element, whole, indices.clone());
            }
            places.push((whole, indices));
        }
        for index in ir.ops(view.body).filter(|&inner| ir.is(inner, "linalg.index")) {
            let result = c.slot(ir.result(index));
            c.assign(&[result], counters.get(ir.int_prop(index, "dim").unwrap_or(0) as usize..).unwrap_or_default());
        }
        let yielded: Vec<Slot> = view.outputs().iter().map(|_| c.temporary()).collect();
        c.region(ir.regions(op)[0], &yielded);
        for (value, (output, indices)) in yielded.into_iter().zip(places.into_iter().skip(view.input_count)) {
            c.store(value, output, indices);
        }
    });
}

/// The largest element of each line is subtracted first, so that no exponential overflows.
fn softmax(c: &mut Compiler, op: Op) {
    let (ir, input, output) = (c.ir, c.ir.get(op, "inputs"), c.ir.get(op, "outputs"));
    let rank = ir.rank(ir.type_of(input)).unwrap_or(0);
    let source = c.tensor(input);
    if ir.results(op).is_empty() {
        let (loops, target) = ((0..rank).map(|dim| along(c, input, dim)).collect(), c.slot(output));
        return normalize_lines(c, op, loops, source, target);
    }
    let (sizes, destination) = (c.sizes(input), c.tensor(output));
    let rules = same_sizes(&sizes, &c.sizes(output), "its input and its output");
    c.if_fits(vec![source, destination], rules, |c| {
        let (loops, result) = (c.loops_over(&sizes), c.result());
        c.own(result, output);
        normalize_lines(c, op, loops, source, result);
    });
}

fn normalize_lines(c: &mut Compiler, op: Op, mut loops: Vec<Counted>, input: Slot, output: Slot) {
    let format = c.sort(c.ir.get(op, "inputs")).shape().and_then(|shape| shape.element.format());
    let Some(float) = format.filter(|format| format.float.is_some()) else { return c.unsupported() };
    let indices: Vec<Slot> = loops.iter().map(|counted| counted.counter).collect();
    let line = [loops.remove(c.ir.int_prop(op, "dimension").unwrap_or(0) as usize)];
    let [element, largest, sum] = [(); 3].map(|()| c.temporary());
    let starts = [f64::NEG_INFINITY, 0.0].map(|start| c.holding(Datum::Number(float.encode(start))));
    let exponential = |c: &mut Compiler| {
        c.load(element, input, indices.clone());
        c.compute_as("arith.subf", format, element, &[element, largest]);
        c.compute_as("math.exp", format, element, &[element]);
    };
    c.nest(&loops, |c| {
        c.assign(&[largest, sum], &starts);
        c.nest(&line, |c| {
            c.load(element, input, indices.clone());
            c.compute_as("arith.maxnumf", format, largest, &[largest, element]);
        });
        c.nest(&line, |c| {
            exponential(c);
            c.compute_as("arith.addf", format, sum, &[sum, element]);
        });
        c.nest(&line, |c| {
            exponential(c);
            c.compute_as("arith.divf", format, element, &[element, sum]);
            c.store(element, output, indices.clone());
        });
    });
}
