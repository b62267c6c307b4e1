//! Lets each op of a unit rewrite itself, once the copies are in the program and every operand can be used in place.

use super::{Settings, types};
use crate::dialects::bufferization::{TO_BUFFER, TO_TENSOR};
use crate::interfaces::{Bufferizable, BufferizationState};
use crate::ir::{Entity, Message, Op, Result, msg};
use crate::rewrite::Rewriter;

pub(super) fn lower(rw: &mut Rewriter, state: &mut BufferizationState, settings: &Settings, root: Op) -> Result {
    let mut ops = types::infer(rw, state, settings, root);
    ops.retain(|&op| op != root);
    // An op may leave tensor ops of its own, which wait their turn at the end.
    let mut next = 0;
    while let Some(&op) = ops.get(next) {
        let first_new = rw.op_count();
        rewrite(rw, state, settings, op)?;
        for new in (first_new..rw.op_count()).map(Op::from_index) {
            if !rw.is_erased(new) && rw.has_tensor_semantics(new) && ![TO_TENSOR, TO_BUFFER].contains(&rw.op_name(new))
            {
                let tensors = rw.results(new).iter().filter(|&&result| rw.is_tensor_value(result));
                tensors.for_each(|&result| _ = types::update(rw, state, settings, result));
                ops.push(new);
            }
        }
        next += 1;
    }
    rewrite(rw, state, settings, root)
}

fn rewrite(rw: &mut Rewriter, state: &mut BufferizationState, settings: &Settings, op: Op) -> Result {
    let interface = Some(op).filter(|&op| !rw.is_erased(op)).and_then(|op| settings.interface(rw, op));
    let Some(&Bufferizable { title, explanation, rewrite: Some(rewrite), .. }) = interface else { return Ok(()) };
    let subject = rw.is_recording().then(|| match rw.results(op).first() {
        Some(&result) => msg!("This is the {} that gives {}.", op, result),
        None => msg!("This is the {}.", op),
    });
    rw.focus(op);
    rewrite(rw, state, op);
    if rw.is_recording() && !rw.has_open_edits() {
        return Ok(());
    }
    let remarks = rw.take_explanations();
    rw.valid_step(title, |_| {
        let sentences = std::iter::once(Message::from(explanation)).chain(remarks);
        sentences.fold(subject.unwrap_or(msg!("")), |so_far, sentence| msg!("{} {}", so_far, sentence))
    })
}
