//! The rules that come with a region branch: what goes into, round and out of the regions has the results' types.

use crate::ir::{Ir, Message, Op, Result, Value, ensure, error};

pub(super) fn verify_carried_types(ir: &Ir, op: Op) -> Result {
    verify_like_results(ir, op, "its initial values", ir.region_successor_operands(op))?;
    ir.regions(op).iter().filter_map(|&body| ir.entry_block(body)).try_for_each(|entry| {
        let first = ir.args(entry).len().saturating_sub(ir.results(op).len());
        verify_like_results(ir, op, "the last arguments of its body", &ir.args(entry)[first..])
    })
}

pub(super) fn verify_exit_types(ir: &Ir, op: Op) -> Result {
    let exits = ir.regions(op).iter().flat_map(|&region| ir.region_exits(region));
    exits.filter(|&exit| ir.is_region_branch_terminator(exit)).try_for_each(|exit| {
        verify_like_results(ir, op, "the values that its region passes on", ir.region_successor_operands(exit))
    })
}

fn verify_like_results(ir: &Ir, op: Op, part: &'static str, values: &[Value]) -> Result {
    let (wanted, found) = (ir.types_of(ir.results(op)), ir.types_of(values));
    let part = Message::from(part);
    ensure!(wanted.len() == found.len(), "has {} results, but the number of {} is {}", wanted.len(), part, found.len());
    match wanted.into_iter().zip(found).find(|(wanted, found)| wanted != found) {
        Some((wanted, found)) => Err(error!("has a result of type {}, but {} have {} there", wanted, part, found)),
        None => Ok(()),
    }
}
