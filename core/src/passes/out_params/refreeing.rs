//! Out-parameters for a program that `buffer-deallocation-pipeline` has been over.
//!
//! Its frees may hang on flags and addresses that stop being true once a result is a copy. Where the plan cannot keep
//! them, they are erased, and the pipeline places them anew after the conversion.

use crate::ir::{Ir, Op, Result, counted, msg};
use crate::passes::deallocation;
use crate::rewrite::Rewriter;

/// `plan` is told whether it has to free the originals of copies itself. A refusal leaves the module as it was.
pub fn plan_and_convert<P>(
    rw: &mut Rewriter,
    module: Op,
    plan: impl Fn(&Ir, bool) -> Result<P>,
    convert: impl FnOnce(&mut Rewriter, P),
) -> Result {
    let refusal = match plan(rw, true) {
        Ok(plan) => {
            convert(rw, plan);
            return Ok(());
        }
        Err(refusal) => refusal,
    };
    let Some(frees) = deallocation::frees_of_pipeline(rw, module) else { return Err(refusal) };
    rw.allow_undoing();
    let second_plan = rw.all_or_nothing(|rw| {
        frees.iter().for_each(|&free| rw.erase_op(free));
        plan(rw, false)
    })?;
    rw.step("Set the frees aside", |_| {
        msg!("Who owns what is about to change, so {} will be placed again afterwards.", counted(frees.len(), "free"))
    });
    convert(rw, second_plan);
    deallocation::deallocate(rw, module, false)
}
