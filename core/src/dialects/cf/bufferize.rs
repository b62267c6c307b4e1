//! How branches are bufferized: together with the arguments of the blocks that they go to.

use crate::interfaces::{BufferRelation, Bufferizable, BufferizationState, TensorAccess};
use crate::ir::{Dialect, Ir, Op, Region, Result, Type, Value, error};
use crate::rewrite::{Cursor, Rewriter};

pub(super) fn define(d: &mut Dialect) {
    for name in ["cf.br", "cf.cond_br", "cf.switch"] {
        d.extend(name).bufferizable(Bufferizable { access, ..Bufferizable::WITH_PARENT });
    }
}

fn access(ir: &Ir, _: &BufferizationState, op: Op, position: usize) -> TensorAccess {
    let receiver = ir.successors(op).iter().enumerate().find_map(|(successor, &block)| {
        let range = ir.successor_operand_range(op, successor).filter(|range| range.contains(&position))?;
        Some(ir.args(block)[position - range.start])
    });
    receiver.map_or_else(TensorAccess::read, |argument| TensorAccess::alias(argument, BufferRelation::OneOf))
}

/// The buffer type of an argument of a block that branches go to.
pub fn block_argument_type(ir: &Ir, state: &BufferizationState, argument: Value) -> Type {
    let edges = ir.defining_block(argument).into_iter().flat_map(|block| ir.edges_into(block));
    state.common_type(ir, argument, edges.filter_map(|edge| Some(ir.edge_operands(edge)?[ir.value_position(argument)])))
}

/// Refuses a region of `op` in which an unknown terminator goes to a block that takes tensors.
pub fn check_branches(ir: &Ir, op: Op) -> Result {
    let blocks = ir.regions(op).iter().flat_map(|&region| ir.blocks(region));
    let taking = blocks.filter(|&block| ir.args(block).iter().any(|&argument| ir.is_tensor_value(argument)));
    match taking.flat_map(|block| ir.edges_into(block)).find(|&edge| ir.edge_operands(edge).is_none()) {
        Some(edge) => {
            let branch = ir.edge_source(edge);
            Err(error!("{} cannot be bufferized: it does not say which tensors it passes on", branch)
                .at(ir.loc(branch)))
        }
        None => Ok(()),
    }
}

/// Makes buffers of the tensors that the branches of `region` pass between its blocks.
pub fn bufferize_branches(rw: &mut Rewriter, state: &BufferizationState, region: Region) {
    for block in rw.blocks(region).skip(1).collect::<Vec<_>>() {
        let edges: Vec<_> = rw.edges_into(block).collect();
        let tensors: Vec<Value> = rw.args(block).iter().copied().filter(|&it| rw.is_tensor_value(it)).collect();
        tensors.iter().for_each(|&argument| state.retype(rw, argument, state.buffer_type(rw, argument)));
        for edge in edges {
            let branch = rw.edge_source(edge);
            let Some(range) = rw.successor_operand_range(branch, rw.edge_position(edge)) else { continue };
            for &argument in &tensors {
                let slot = rw.operand_use(branch, range.start + rw.value_position(argument));
                let buffer = state.buffer(rw, rw.used_value(slot));
                let place = Cursor::Before(branch);
                let buffer = rw.at(place, |rw| state.cast_or_copy(rw, buffer, rw.type_of(argument)));
                state.pass(rw, slot, buffer);
            }
        }
    }
}
