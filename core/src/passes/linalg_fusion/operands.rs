//! Operands that a `linalg.generic` can do without.

use rustc_hash::FxHashMap;

use super::{on_tensors, sole_producer};
use crate::dialects::linalg::{Structured, bounds_all_loops, maps_attr, sizes_of};
use crate::dialects::{arith, tensor};
use crate::ir::{AttrKind, Ir, Op, Value};
use crate::rewrite::{Attempt, Rewriter, require};

pub(super) fn use_fill(rw: &mut Rewriter, op: Op) -> Attempt {
    let it = on_tensors(rw, op)?;
    let inputs =
        it.operands[..it.input_count].iter().zip(rw.args(it.body)).filter(|(_, argument)| rw.is_used(**argument));
    let filled =
        |(&input, &argument): (&Value, &Value)| Some((argument, rw.operand(rw.defined_by(input, "linalg.fill")?, 0)));
    let filled: Vec<(Value, Value)> = inputs.filter_map(filled).collect();
    require!(!filled.is_empty(), "its body uses no input that is from a `linalg.fill`");
    filled.into_iter().for_each(|(argument, value)| rw.replace_all_uses(argument, value));
    Ok(())
}

pub(super) fn use_constant(rw: &mut Rewriter, op: Op) -> Attempt {
    let it = on_tensors(rw, op)?;
    let scalar = |position: usize| {
        let number = rw.splat_or_self(rw.constant(it.operands[position])?);
        let is_number = matches!(rw.attr_kind(number), AttrKind::Int(..) | AttrKind::Float(..));
        let constant = arith::materialize(rw, number, rw.type_of(rw.args(it.body)[position])).filter(|_| is_number)?;
        Some((position, constant))
    };
    let (position, constant) = (0..it.input_count)
        .filter_map(scalar)
        .find(|&(position, _)| can_spare(rw, &it, &[position]))
        .ok_or("no input is a constant with one value in every element, which no loop needs for its size")?;
    let value = rw.insert_value(constant);
    rw.replace_all_uses(rw.args(it.body)[position], value);
    drop_operands(rw, &it, &[position]);
    Ok(())
}

pub(super) fn detach_outputs(rw: &mut Rewriter, op: Op) -> Attempt {
    let it = on_tensors(rw, op)?;
    let is_overwritten = |&position: &usize| {
        let output = it.operands[position];
        !rw.is_used(rw.args(it.body)[position])
            && rw.defined_by(output, "tensor.empty").is_none()
            && rw.as_tensor(rw.type_of(output)).is_some_and(|tensor| tensor.encoding.is_none())
            && it.writes_every_element(rw, position)
    };
    let overwritten: Vec<usize> = (it.input_count..it.operands.len()).filter(is_overwritten).collect();
    require!(!overwritten.is_empty(), "each destination is read, may keep some elements, or is empty already");
    for position in overwritten {
        let (output, sizes) = (it.operands[position], tensor::all_sizes(rw, it.operands[position]));
        let empty = rw.insert_value(tensor::empty_like(rw, rw.type_of(output), &sizes));
        rw.set_operand(op, position, empty);
    }
    Ok(())
}

/// Whether each loop has a size without the operands at `positions`.
fn can_spare(ir: &Ir, it: &Structured, positions: &[usize]) -> bool {
    let others = it.maps.iter().enumerate().filter(|(position, _)| !positions.contains(position));
    bounds_all_loops(ir, it.loops.len(), others.map(|other| other.1))
}

pub(super) fn drop_idle(rw: &mut Rewriter, op: Op) -> Attempt {
    let it = Structured::of(rw, op).ok_or("it is not a structured op")?;
    let (arguments, end) = (rw.args(it.body).to_vec(), rw.last_op(it.body).ok_or("it has no body")?);
    let (mut dropped, mut repeats, mut seen) = (Vec::new(), Vec::new(), FxHashMap::default());
    for (position, &argument) in arguments.iter().enumerate().take(it.input_count + rw.results(op).len()) {
        let output = position.checked_sub(it.input_count);
        let yielded = output.map(|output| rw.operand(end, output));
        let is_only_passed_on = yielded == Some(argument) && rw.only_use(argument).is_some();
        let is_unused =
            (!rw.is_used(argument) || is_only_passed_on) && output.is_none_or(|it| !rw.is_used(rw.results(op)[it]));
        dropped.push(position);
        if is_unused && can_spare(rw, &it, &dropped) {
            continue;
        }
        let first = *seen.entry((it.operands[position], &it.maps[position], yielded)).or_insert(position);
        if first != position && (output.is_none() || !rw.is_used(argument)) {
            repeats.push((position, first));
        } else {
            dropped.pop();
        }
    }
    require!(!dropped.is_empty(), "it needs each of its operands");
    require!(dropped.len() < it.operands.len(), "it would have no operand left");
    for (position, first) in repeats {
        rw.replace_all_uses(arguments[position], arguments[first]);
        if position >= it.input_count {
            let [repeat, original] = [position, first].map(|at| rw.results(op)[at - it.input_count]);
            rw.replace_all_uses(repeat, original);
        }
    }
    drop_operands(rw, &it, &dropped);
    Ok(())
}

/// The arguments and the results of the operands at `positions` must be unused, but by the `linalg.yield` of each.
fn drop_operands(rw: &mut Rewriter, it: &Structured, positions: &[usize]) {
    let (op, end) = (it.op, rw.last_op(it.body).expect("a valid body has a terminator"));
    let stays: Vec<bool> = (0..it.operands.len()).map(|position| !positions.contains(&position)).collect();
    let (inputs, outputs) = stays.split_at(it.input_count);
    let staying = |values: &[Value], stays: &[bool]| {
        values.iter().zip(stays).filter(|it| *it.1).map(|it| *it.0).collect::<Vec<_>>()
    };
    rw.set_operands(end, &staying(rw.operands(end), outputs));
    rw.set_args(it.body, &staying(rw.args(it.body), &stays));
    rw.set_group(op, "outputs", &staying(it.outputs(), outputs));
    rw.set_group(op, "inputs", &staying(&it.operands, inputs));
    let maps = it.maps.iter().zip(&stays).filter(|it| *it.1).map(|it| it.0.clone()).collect();
    rw.set_prop(op, "indexing_maps", maps_attr(rw, maps));
    rw.retain_results(op, outputs);
}

pub(super) fn break_cycle(rw: &mut Rewriter, op: Op) -> Attempt {
    let it = on_tensors(rw, op)?;
    let end = rw.last_op(it.body).ok_or("it has no body")?;
    let cycle = |(output, &argument): (usize, &Value)| {
        let step = rw.user(rw.only_use(argument).filter(|_| !rw.is_used(rw.results(op)[output]))?);
        let next = rw.operand(end, output);
        (rw.results(step) == [next] && rw.only_use(next).is_some() && rw.is_removable(step)).then_some((step, argument))
    };
    let cycles: Vec<(Op, Value)> = rw.args(it.body)[it.input_count..].iter().enumerate().filter_map(cycle).collect();
    require!(!cycles.is_empty(), "no op of its body only builds up an unused result");
    cycles.into_iter().for_each(|(step, argument)| rw.replace_op(step, &[argument]));
    Ok(())
}

pub(super) fn rearrange_constant(rw: &mut Rewriter, op: Op) -> Attempt {
    let it = on_tensors(rw, op)?;
    let (&[input, output], 1) = (&it.operands[..], it.input_count) else {
        return Err("it has not one input and one output".into());
    };
    let dense = sole_producer(rw, input).and_then(|_| rw.as_dense(rw.constant(input)?));
    let (dense, ty) = (dense.ok_or("its input is not a constant without other users")?, rw.type_of(output));
    let only = rw.first_op(it.body).filter(|&first| rw.next_op(first).is_none());
    require!(
        only.is_some_and(|end| rw.operands(end) == &rw.args(it.body)[..1]),
        "its body does more than yield its input"
    );
    let [from, to] = [0, 1].map(|at| it.maps[at].as_projection(rw).filter(|loops| loops.len() == it.loops.len()));
    let (from, to) = from.zip(to).ok_or("an indexing map is no permutation")?;
    let element = rw.element_or_self(ty);
    let count = rw
        .element_count(ty)
        .filter(|_| rw.is_int(element) || rw.is_float(element))
        .ok_or("its result is not static, or not of numbers")?;
    let count = if dense.is_splat() { 1 } else { count as usize };
    require!(
        count == 0 || rw.reserve_folded(count.saturating_mul(dense.raw(0).len())),
        "the folds have made too many elements"
    );

    let (mut strides, mut stride) = (vec![0; from.len()], 1usize);
    for (&dim, &size) in from.iter().zip(sizes_of(rw, input)).rev() {
        (strides[dim as usize], stride) = (stride, stride.wrapping_mul(size as usize));
    }
    let source = |ordinal: usize| {
        let step = |(rest, at): (usize, usize), (&dim, &size): (&u32, &i64)| {
            let size = size.max(1) as usize;
            (rest / size, at + rest % size * strides[dim as usize])
        };
        dense.element(rw, to.iter().zip(sizes_of(rw, output)).rev().fold((ordinal, 0), step).1)
    };
    let constant = arith::materialize(rw, rw.dense_attr(ty, (0..count).map(source)), ty);
    rw.replace_with(op, constant.ok_or("no constant has its type")?);
    Ok(())
}
