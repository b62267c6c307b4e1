//! `transform.apply_patterns`.

use super::Failure;
use super::handles::Handles;
use super::script::describe;
use crate::dialects::emitc::expression_patterns;
use crate::dialects::transform::{CANONICALIZATION, EXPRESSION_PATTERNS, NAMED_SEQUENCE};
use crate::ir::{Ir, Op, Result, error, msg};
use crate::passes::{Options, cse};
use crate::rewrite::{Greedy, PatternSet, Rewriter};

type Populate = fn(PatternSet) -> PatternSet;

/// The ops that may stand in `apply_patterns`, and the patterns that each adds.
const SETS: [(&str, Populate); 2] =
    [(EXPRESSION_PATTERNS, expression_patterns), (CANONICALIZATION, PatternSet::with_canonicalizations)];

/// Stands in for "no limit", so that patterns that undo each other do not hang the page.
const MOST_SWEEPS: usize = 100;

pub(super) fn apply(rw: &mut Rewriter, op: Op, targets: &[Op], handles: &mut Handles) -> Result<(), Failure> {
    let listed: Vec<Op> = rw.children(op).collect();
    if let Some(&unknown) = listed.iter().find(|&&child| SETS.iter().all(|set| !rw.is(child, set.0))) {
        return Err(error!("the patterns of {} are not known here", unknown).at(rw.loc(unknown)).into());
    }
    if let Some(&target) = targets.iter().find(|&&target| touches_script(rw, target)) {
        let fault = error!("patterns cannot be applied to {}, since that would rewrite the script itself", target);
        return Err(fault.help(msg!("match the `func.func` ops, and apply the patterns to those")).into());
    }
    let sets = SETS.iter().filter(|set| listed.iter().any(|&it| rw.is(it, set.0)));
    let patterns = sets.fold(PatternSet::default(), |patterns, set| set.1(patterns));
    let limit = |prop| rw.int_prop(op, prop).and_then(|limit| usize::try_from(limit).ok());
    let driver = Greedy {
        max_sweeps: limit("max_iterations").unwrap_or(MOST_SWEEPS),
        max_rewrites: limit("max_num_rewrites").unwrap_or(usize::MAX),
        ..Greedy::new(patterns)
    };
    rw.step("Apply patterns", |ir| msg!("{} applies {} inside {}.", op, &listed[..], describe(ir, targets)));

    let with_cse = rw.prop(op, "apply_cse").is_some();
    let (settled, replacements) = rw.tracking(|rw| {
        // An earlier target's patterns may have erased a later one.
        let settle = |&target: &Op| if rw.is_live(target) { settle(rw, &driver, target, with_cse) } else { Ok(true) };
        targets.iter().map(settle).collect::<Result<Vec<bool>>>()
    });
    let has_settled = !settled?.contains(&false);
    handles.follow(rw, &replacements, op)?;
    if has_settled {
        Ok(())
    } else {
        Err(Failure::Silenceable(error!("the patterns have not come to rest within their limits")))
    }
}

fn touches_script(ir: &Ir, target: Op) -> bool {
    ir.ancestors(target).chain(ir.walk(target)).any(|op| ir.is(op, NAMED_SEQUENCE))
}

/// Tells whether the patterns converged. CSE only erases, so it has converged once it erases no op.
fn settle(rw: &mut Rewriter, driver: &Greedy, target: Op, with_cse: bool) -> Result<bool> {
    for _ in 0..MOST_SWEEPS {
        let has_settled = driver.run(rw, target)?;
        if !has_settled || !with_cse {
            return Ok(has_settled);
        }
        let before = rw.walk(target).len();
        (cse::PASS.run)(rw, target, &Options::defaults(cse::PASS.options))?;
        if rw.walk(target).len() == before {
            return Ok(true);
        }
    }
    Ok(false)
}
