//! How loops and conditionals are bufferized: they pass buffers along where they passed tensors.

use super::{For, end_of, forall_args, forall_bounds};
use crate::dialects::{cf, tensor};
use crate::interfaces::{BufferRelation, Bufferizable, BufferizationState, Lane, TensorAccess};
use crate::ir::{Block, Dialect, Ir, Op, Type, Use, Value};
use crate::rewrite::{Cursor, Rewriter};

pub(super) fn define(d: &mut Dialect) {
    let passing = |title, explanation| Bufferizable {
        buffer_type: received_type,
        check: cf::check_branches,
        ..Bufferizable::new(title, explanation, pass_buffers)
    };
    let conditional = passing("Yield buffers", "Each result is the buffer that the region which runs yields.");
    for name in ["scf.if", "scf.index_switch", "scf.execute_region"] {
        d.extend(name).bufferizable(conditional);
    }
    let carrying = passing("Carry buffers round a loop", "Each round gets the buffer that the one before it yields.");
    d.extend("scf.for").bufferizable(Bufferizable { access: for_access, lanes, ..carrying });
    d.extend("scf.while").bufferizable(Bufferizable { access: while_access, lanes, ..carrying });
    for name in ["scf.yield", "scf.condition"] {
        d.extend(name).bufferizable(Bufferizable { access: terminator_access, ..Bufferizable::WITH_PARENT });
    }
    let explanation = "The threads write into the buffer of each shared output, so the loop needs no results.";
    d.extend("scf.forall").bufferizable(Bufferizable {
        access: |ir, _, op, position| {
            let output = position - ir.dps_init_range(op).start;
            let (carried, update) = (forall_args(ir, op).1[output], TensorAccess::update(ir.results(op)[output], true));
            TensorAccess { carried: Some(carried), is_exclusive: true, ..update }
        },
        buffer_type: |ir, state, value| {
            let op = ir.owner_of(value);
            let skipped = if ir.defining_op(value).is_some() { 0 } else { forall_args(ir, op).0.len() };
            state.strided_type(ir, ir.group(op, "outputs")[ir.value_position(value) - skipped])
        },
        repeats: has_several_threads,
        ..Bufferizable::new("Share buffers between threads", explanation, share_buffers)
    });
}

fn terminator_access(ir: &Ir, _: &BufferizationState, op: Op, position: usize) -> TensorAccess {
    let conditional = ir.parent_op(op).filter(|&parent| ir.runs_one_region_once(parent));
    let passed = conditional.map(|parent| TensorAccess::alias(ir.results(parent)[position], BufferRelation::OneOf));
    TensorAccess { reads: true, must_be_in_place: true, ..passed.unwrap_or_default() }
}

fn carry(argument: Value, result: Option<Value>, reads: bool) -> TensorAccess {
    let aliases = result.map(|result| (result, BufferRelation::Carried)).into_iter().collect();
    TensorAccess { reads, writes: true, aliases, carried: Some(argument), is_exclusive: true, must_be_in_place: false }
}

/// A loop that has no round gives its initial values as they are.
fn for_access(ir: &Ir, _: &BufferizationState, op: Op, position: usize) -> TensorAccess {
    let (For { lower, upper, is_unsigned, carried, .. }, lane) = (For::of(ir, op), position - 3);
    let bounds = ir.constant_int(lower).zip(ir.constant_int(upper));
    let runs = bounds.is_some_and(|(lower, upper)| lower < upper && (!is_unsigned || lower >= 0));
    carry(carried[lane], Some(ir.results(op)[lane]), !runs)
}

fn while_access(ir: &Ir, _: &BufferizationState, op: Op, position: usize) -> TensorAccess {
    let result = ir.results(op).get(position).copied().filter(|&result| ir.is_tensor_value(result));
    carry(ir.args(super::While::of(ir, op).before)[position], result, true)
}

fn lanes(ir: &Ir, op: Op) -> Vec<Lane> {
    let of_block = |block: Block| {
        let end = end_of(ir, block);
        let (range, args) = (ir.region_successor_range(end), &ir.args(block)[usize::from(ir.is(op, "scf.for"))..]);
        let tensors = range.enumerate().filter(move |&(_, at)| ir.is_tensor_value(ir.operand(end, at)));
        tensors.map(move |(position, at)| Lane {
            position,
            yielded: ir.operand_use(end, at),
            argument: args.get(position).copied().filter(|&argument| ir.is_tensor_value(argument)),
        })
    };
    ir.regions(op).iter().filter_map(|&region| ir.entry_block(region)).flat_map(of_block).collect()
}

fn received_type(ir: &Ir, state: &BufferizationState, value: Value) -> Type {
    for junction in ir.junctions(ir.owner_of(value)) {
        if let Some(lane) = junction.lane_of(ir, value) {
            return state.common_type(ir, value, junction.sent(ir, lane));
        }
    }
    cf::block_argument_type(ir, state, value)
}

fn pass_buffers(rw: &mut Rewriter, state: &mut BufferizationState, op: Op) {
    let (mut senders, mut receivers) = (Vec::<(Op, Vec<(Use, Type)>)>::new(), Vec::new());
    for junction in rw.junctions(op) {
        let typed = |lane| {
            let first = junction.received(rw, lane).next().filter(|&value| rw.is_tensor_value(value))?;
            Some((lane, state.buffer_type(rw, first)))
        };
        let lanes: Vec<(usize, Type)> = (0..junction.width).filter_map(typed).collect();
        receivers
            .extend(lanes.iter().flat_map(|&(lane, ty)| junction.received(rw, lane).map(move |value| (value, ty))));
        for &sender in &junction.senders {
            let first = rw.region_successor_range(sender).end - junction.width;
            senders
                .push((sender, lanes.iter().map(|&(lane, ty)| (rw.operand_use(sender, first + lane), ty)).collect()));
        }
    }
    senders.sort_by_key(|&(sender, _)| sender == op);
    for (sender, slots) in senders {
        for (slot, ty) in slots {
            let buffer = state.buffer(rw, rw.used_value(slot));
            let buffer = rw.at(Cursor::Before(sender), |rw| state.cast_or_copy(rw, buffer, ty));
            state.pass(rw, slot, buffer);
        }
    }
    // A region that never ends sends nothing to the results.
    let unsent = rw.results(op).iter().filter(|&&result| rw.is_tensor_value(result));
    receivers.extend(unsent.map(|&result| (result, state.buffer_type(rw, result))));
    for (value, ty) in receivers {
        if rw.is_tensor_value(value) {
            state.retype(rw, value, ty);
        }
    }
    rw.regions(op).to_vec().into_iter().for_each(|region| cf::bufferize_branches(rw, state, region));
}

fn has_several_threads(ir: &Ir, op: Op) -> bool {
    let [lower, upper, step] = forall_bounds(ir, op);
    let has_one_round =
        |dim: usize| Some(lower[dim].constant(ir)?.checked_add(step[dim].constant(ir)?)? >= upper[dim].constant(ir)?);
    !(0..lower.len()).all(|dim| has_one_round(dim) == Some(true))
}

fn share_buffers(rw: &mut Rewriter, state: &mut BufferizationState, op: Op) {
    let Some(body) = rw.body(op) else { return };
    let (variables, shared) = forall_args(rw, op);
    let (variables, shared, outputs) = (variables.to_vec(), shared.to_vec(), rw.group(op, "outputs").to_vec());
    let end = end_of(rw, body);
    let buffers: Vec<Value> = outputs.iter().map(|&output| state.strided_buffer(rw, output)).collect();
    // The insertions become copies, for which the terminator has no room.
    for insertion in rw.children(end).filter(|&it| rw.bufferizable(it).is_some()).collect::<Vec<_>>() {
        let target = buffers[rw.value_position(rw.operand(insertion, 1)) - variables.len()];
        rw.at(Cursor::Before(end), |rw| tensor::copy_into_slice(rw, state, insertion, target));
    }
    for (&argument, &buffer) in shared.iter().zip(&buffers) {
        state.stand_in(rw, argument, buffer, Cursor::start_of(rw, body));
    }
    rw.set_args(body, &variables);
    for (position, &buffer) in buffers.iter().enumerate() {
        state.stand_in(rw, rw.results(op)[position], buffer, Cursor::after(rw, op));
    }
    for (position, &buffer) in rw.dps_init_range(op).zip(&buffers) {
        state.pass(rw, rw.operand_use(op, position), buffer);
    }
    rw.set_group(op, "outputs", &[]);
    rw.retain_results(op, &[]);
}
