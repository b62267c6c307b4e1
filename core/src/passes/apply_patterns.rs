//! `apply-patterns`: the user's own patterns, under the greedy driver.

use super::{Options, Pass};
use crate::ir::{Op, Result, error, limits, msg};
use crate::rewrite::{Greedy, Rewriter};

pub static PASS: Pass = Pass {
    name: "apply-patterns",
    summary: "Applies the patterns of your PDLL files, with folds and the removal of dead code, until none applies.",
    anchor: None,
    options: &[],
    run,
};

fn run(rewriter: &mut Rewriter, scope: Op, _: &Options) -> Result {
    let Some(patterns) = rewriter.user_patterns().cloned() else {
        let help = msg!("add a `.pdll` file beside the program; on the command line, `--patterns=FILE.pdll`");
        return Err(error!("`apply-patterns` has no patterns to apply").help(help));
    };
    let outcome = Greedy { max_sweeps: limits::PATTERN_SWEEPS, ..Greedy::new(patterns) }.run(rewriter, scope);
    let Some((title, origin)) = rewriter.latest_user_pattern() else { return outcome.map(drop) };
    let error = match outcome {
        Ok(true) => return Ok(()),
        Ok(false) => error!("rewriting does not come to rest: \"{}\" applies again and again", title).at(rewriter.loc),
        Err(error) if error.notes.is_empty() => error,
        Err(error) => return Err(error),
    };
    Err(error.note(*origin, msg!("this is `{}`, the last pattern to apply", title)))
}
