//! Fusing a `linalg.generic` into the one that takes its result.

use super::{on_tensors, sole_producer};
use crate::dialects::affine;
use crate::dialects::linalg::{self, GENERIC, LoopKind, Structured, bounds_all_loops, loop_sizes, sizes_of};
use crate::ir::{AffineExpr, AffineMap, Ir, Op, OpSpec, Value, msg};
use crate::rewrite::{Attempt, Cursor, Declined, Rewriter, require};

/// An operand of the fused op, with its indexing map and the argument of an old body that stands for its element.
#[derive(Clone)]
struct Operand {
    value: Value,
    map: AffineMap,
    argument: Value,
}

struct Fusion {
    producer: Structured,
    /// Which of the consumer's inputs the producer gives.
    position: usize,
    /// Each loop of the producer, in terms of the consumer's.
    indices: Vec<AffineExpr>,
    inputs: Vec<Operand>,
    outputs: Vec<Operand>,
    /// The outputs of the producer that stay, because its body reads them or a loop takes its size from them.
    kept: Vec<usize>,
}

pub(super) fn fuse(rw: &mut Rewriter, op: Op) -> Attempt {
    let consumer = on_tensors(rw, op)?;
    let mut reason = Declined::from("no input is from a `linalg.generic`");
    for position in (0..consumer.input_count).filter(|&it| rw.defined_by(consumer.operands[it], GENERIC).is_some()) {
        match plan(rw, &consumer, position) {
            Ok(fusion) => {
                carry_out(rw, &consumer, fusion);
                return Ok(());
            }
            Err(declined) => reason = declined,
        }
    }
    Err(reason)
}

fn operands(ir: &Ir, it: &Structured, map: impl Fn(&AffineMap) -> AffineMap) -> Vec<Operand> {
    let all = it.operands.iter().zip(&it.maps).zip(ir.args(it.body));
    all.map(|((&value, own), &argument)| Operand { value, map: map(own), argument }).collect()
}

fn plan(ir: &Ir, consumer: &Structured, position: usize) -> Attempt<Fusion> {
    let (between, reading) = (consumer.operands[position], &consumer.maps[position]);
    let producer = on_tensors(ir, sole_producer(ir, between).ok_or("the producer has another user")?)?;
    require!(producer.loops.iter().all(|&kind| kind == LoopKind::Parallel), "{} is reduced, not elementwise", between);
    require!(ir.is_effect_free(producer.op), "the body that computes {} has side effects", between);
    let writing = producer.maps[producer.input_count + ir.value_position(between)].as_projection(ir);
    let writing = writing.filter(|loops| loops.len() == producer.loops.len());
    let mut indices = reading.results.clone();
    for (dim, &index) in
        writing.ok_or("the producer's loops are not the dimensions of its result")?.into_iter().zip(&reading.results)
    {
        indices[dim as usize] = index;
    }
    let composed = |map: &AffineMap| AffineMap { results: map.substitute(ir, &indices, &[]), ..*reading };
    let (mut theirs, mut own) = (operands(ir, &producer, composed), operands(ir, consumer, AffineMap::clone));
    let (their_outputs, own_outputs) = (theirs.split_off(producer.input_count), own.split_off(consumer.input_count));
    let are_small = theirs.iter().flat_map(|it| &it.map.results).all(|&index| ir.affine_is_within_limits(index));
    require!(are_small, "the indexing maps would grow past the limit");

    let visits_once = reading.as_projection(ir).is_some_and(|loops| loops.len() == consumer.loops.len());
    let mut kept: Vec<usize> = (0..their_outputs.len()).collect();
    for (output, Operand { argument, .. }) in their_outputs.iter().enumerate() {
        if ir.is_used(*argument) {
            require!(visits_once, "the producer reads its destination, and would update an element more than once");
            continue;
        }
        let others = kept.iter().filter(|&&other| other != output).map(|&other| producer.input_count + other);
        let their_maps = (0..producer.input_count).chain(others).map(|at| &producer.maps[at]);
        let own_maps = consumer.maps.iter().enumerate().filter(|it| it.0 != position).map(|it| it.1);
        // MLIR counts the loops of both ops as one list here, and the fused op is tested below.
        if bounds_all_loops(ir, producer.loops.len(), their_maps.chain(own_maps)) {
            kept.retain(|&other| other != output);
        }
    }
    own.splice(position..=position, theirs);
    let outputs: Vec<Operand> = kept.iter().map(|&output| their_outputs[output].clone()).chain(own_outputs).collect();
    let (loops, all) = (consumer.loops.len(), || own.iter().chain(&outputs));
    let is_reduction = consumer.loops.contains(&LoopKind::Reduction);
    let sizing = own.iter().chain(&outputs[if is_reduction { kept.len() } else { 0 }..]);
    require!(bounds_all_loops(ir, loops, sizing.map(|it| &it.map)), "no operand would give the size of some loop");
    let (maps, shapes): (Vec<_>, Vec<_>) = all().map(|it| (it.map.clone(), sizes_of(ir, it.value))).unzip();
    require!(loop_sizes(ir, loops, &maps, &shapes).is_some(), "the sizes of the two ops contradict each other");
    Ok(Fusion { producer, position, indices, inputs: own, outputs, kept })
}

fn carry_out(rw: &mut Rewriter, consumer: &Structured, fusion: Fusion) {
    let Fusion { producer, position, indices, inputs, outputs, kept } = fusion;
    let (between, loops) = (consumer.operands[position], consumer.loops.len() as u32);
    rw.explain(|_| msg!("{} is no longer made.", between));
    let (region, body) = (rw.new_region(), rw.new_block());
    rw.place_block(body, region, None);
    let all: Vec<&Operand> = inputs.iter().chain(&outputs).collect();
    for (old, new) in all.iter().zip(rw.add_args_like(body, all.iter().map(|it| it.argument).collect())) {
        rw.replace_all_uses(old.argument, new);
        rw.inherit_name(old.argument, new);
    }
    let [inputs, outputs] = [&inputs, &outputs].map(|list| list.iter().map(|it| it.value).collect::<Vec<_>>());
    let maps = all.iter().map(|it| it.map.clone()).collect();
    let fused = rw.insert(linalg::generic(rw, [&inputs, &outputs], maps, &consumer.loops, region));

    rw.cursor = Cursor::EndOf(body);
    let asking: Vec<Op> = rw.ops(producer.body).filter(|&op| rw.is(op, linalg::INDEX)).collect();
    let count = if asking.is_empty() { 0 } else { loops };
    let own_indices: Vec<Value> = (0..count).map(|dim| rw.insert_value(linalg::index(rw, dim as usize))).collect();
    for op in asking {
        let results = vec![indices[rw.int_prop(op, "dim").unwrap_or_default() as usize]];
        rw.replace_with(op, affine::apply(rw, AffineMap { dims: loops, symbols: 0, results }, &own_indices));
    }
    let produced = move_ops(rw, &producer);
    rw.replace_all_uses(rw.args(consumer.body)[position], produced[rw.value_position(between)]);
    let yielded: Vec<Value> = kept.iter().map(|&output| produced[output]).chain(move_ops(rw, consumer)).collect();
    rw.insert(OpSpec::new("linalg.yield").operands(&yielded));

    let results = rw.results(fused)[kept.len()..].to_vec();
    rw.note_successor(consumer.op, fused);
    rw.replace_op(consumer.op, &results);
    rw.erase_op(producer.op);
}

/// Moves the ops of a body to the cursor, and gives what it yields.
fn move_ops(rw: &mut Rewriter, it: &Structured) -> Vec<Value> {
    let mut ops: Vec<Op> = rw.ops(it.body).collect();
    let yielded = ops.pop().map_or(Vec::new(), |end| rw.operands(end).to_vec());
    ops.into_iter().for_each(|op| rw.move_op(op, rw.cursor));
    yielded
}
