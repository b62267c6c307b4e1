//! Warns where a result shared its memory with something, which the copy in its out-parameter does not.

use rustc_hash::FxHashMap;

use super::plan::Conversion;
use crate::analysis::{AccessKind, Buffers, Origin};
use crate::dialects::func;
use crate::ir::{Diagnostic, Ir, Message, Op, Severity, msg};

pub(super) fn warnings(ir: &Ir, conversion: &Conversion, buffers: &Buffers) -> Vec<Diagnostic> {
    let returns = func::returns(ir, conversion.function).into_iter();
    returns.flat_map(|return_op| at_return(ir, conversion, buffers, return_op)).collect()
}

fn at_return(ir: &Ir, conversion: &Conversion, buffers: &Buffers, return_op: Op) -> Vec<Diagnostic> {
    let results = ir.operands(return_op);
    let mut holders = FxHashMap::<Origin, Vec<usize>>::default();
    for (position, &result) in results.iter().enumerate() {
        buffers.origins(result).iter().for_each(|&origin| holders.entry(origin).or_default().push(position));
    }
    let is_copied = |&position: &usize| conversion.homes.get(&results[position]) != Some(&position);
    let warn = |position: usize| {
        let shared = buffers.origins(results[position]).iter().filter_map(|&origin| match origin {
            _ if origin.is_constant(ir) => None,
            Origin::Made(_) => match holders[&origin].iter().find(|&&other| other != position) {
                Some(&other) => Some(msg!("result {}", other)),
                None => buffers.first_access(origin, AccessKind::Escape).map(|op| msg!("what {} kept of it", op)),
            },
            _ => Some(origin.describe(ir, conversion.function)),
        });
        let shared: Vec<Message> = shared.collect();
        (!shared.is_empty()).then(|| {
            let lost = msg!("result {} becomes a copy, and no longer shares memory with {}", position, shared);
            let help =
                msg!("a write to one is not seen in the other; `add-out-parameter` checks whether a caller can tell");
            Diagnostic::new(Severity::Warning, lost).at(ir.loc(return_op)).help(help)
        })
    };
    conversion.positions.iter().copied().filter(is_copied).filter_map(warn).collect()
}
