//! Patterns that the user has written. Unlike ours they have a place in a file, and may be wrong.

use super::{History, PatternSet, Rewriter};
use crate::ir::{Diagnostic, Ir, Op, Result, Span, limits};

/// What the user's files of patterns hold.
#[derive(Clone, Default)]
pub struct LoadedPatterns {
    pub all: PatternSet,
    /// Those that say what an op of the user's means: they rewrite any such op, whatever its operands are.
    pub definitions: PatternSet,
}

impl LoadedPatterns {
    /// Calls `look` on the program with each of the user's ops rewritten by its first definition, and puts the program
    /// back. It must be recording. Also gives each op that was rewritten, with the title of its definition.
    pub fn with_definitions<T>(&self, ir: &mut Ir, look: &dyn Fn(&Ir) -> T) -> (T, Vec<(String, String)>) {
        let expanded = ir.try_out(|ir| self.expand(ir).map(|used| (look(ir), used)));
        expanded.unwrap_or_else(|| (look(ir), Vec::new()))
    }

    /// `None` if a definition makes invalid IR, or if they lead to each other without an end.
    fn expand(&self, ir: &mut Ir) -> Option<Vec<(String, String)>> {
        let (mut history, mut used) = (History::default(), Vec::new());
        let most_ops = ir.op_count() + ir.walk(ir.root()).len() * limits::PATTERN_NODES;
        let mut rewriter = Rewriter::new(ir, &mut history);
        for _ in 0..limits::PATTERN_SWEEPS {
            let mut has_changed = false;
            for op in rewriter.walk(rewriter.root()) {
                let Some(title) = self.rewrite_by_definition(&mut rewriter, op) else { continue };
                rewriter.take_failure().ok().filter(|()| rewriter.op_count() <= most_ops)?;
                let pair = (rewriter.op_name(op).to_owned(), title);
                used.extend((!used.contains(&pair)).then_some(pair));
                has_changed = true;
            }
            if !has_changed {
                return Some(used);
            }
        }
        None
    }

    fn rewrite_by_definition(&self, rewriter: &mut Rewriter, op: Op) -> Option<String> {
        let candidates = rewriter.is_live(op).then(|| self.definitions.for_op(rewriter, op))?;
        let applied = candidates.into_iter().find(|pattern| {
            rewriter.focus(op);
            pattern.apply(rewriter, op).is_ok()
        });
        applied.map(|pattern| pattern.title.into_owned())
    }
}

/// The user's patterns, and what they have said in a run.
#[derive(Default)]
pub struct UserPatterns {
    /// `None` if there is no file of patterns.
    pub set: Option<PatternSet>,
    /// The title and the place of the one that applied last.
    latest: Option<(String, Span)>,
    /// What is wrong with the rewrite under way.
    failure: Option<Diagnostic>,
    /// The part of a pattern at which the last match failed.
    pub(super) mismatch: Option<Span>,
}

impl Rewriter<'_> {
    pub fn user_patterns(&self) -> Option<&PatternSet> {
        self.history.user_patterns.set.as_ref()
    }

    /// The title and the place of the user's pattern that applied last.
    pub fn latest_user_pattern(&self) -> Option<&(String, Span)> {
        self.history.user_patterns.latest.as_ref()
    }

    /// Says that the pattern at `origin` has made the open step. A `failure` ends the pass once that step is closed.
    pub fn credit(&mut self, title: &str, origin: Span, failure: Option<Diagnostic>) {
        self.open_step.origin = Some(origin);
        self.history.user_patterns.latest = Some((title.to_owned(), origin));
        self.history.user_patterns.failure = failure;
    }

    /// Says which part of a pattern is the reason that it is about to decline with.
    pub fn blame_mismatch(&mut self, part: Span) {
        self.history.user_patterns.mismatch = Some(part);
    }

    pub(super) fn take_failure(&mut self) -> Result {
        self.history.user_patterns.failure.take().map_or(Ok(()), Err)
    }
}
