//! Which calls are inlined, and what "Why not?" says of the others.

use super::call_graph::CallGraph;
use super::{legality, stack};
use crate::ir::{Ir, Op};
use crate::rewrite::{Attempt, Driver, TriedRewrite, require};

pub(super) const INLINE: &str = "Inline a call";

#[derive(Clone, Copy)]
pub(super) struct Call {
    pub op: Op,
    pub caller: Op,
    pub callee: Op,
    /// The place in the list of the call whose inlining brought this one.
    pub cause: Option<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Policy {
    /// The op that the pass runs on.
    pub scope: Op,
    pub threshold: Option<u64>,
}

impl Policy {
    /// Gives the op to whose start the callee's stack buffers have to move, if they do.
    pub fn check(
        &self,
        ir: &Ir,
        graph: &CallGraph,
        Call { op, caller, callee, cause }: Call,
        calls: &[Call],
    ) -> Attempt<Option<Op>> {
        require!(callee != caller && !graph.calls(callee, callee), "it calls itself");
        require!(!graph.calls(callee, caller), "it calls its caller");
        let mut causes = std::iter::successors(cause, |&earlier| calls[earlier].cause);
        require!(causes.all(|earlier| calls[earlier].callee != callee), "this call came from inlining it before");
        if let Some(threshold) = self.threshold {
            let [inner, outer] = [callee, caller].map(|function| ir.walk(function).len() as u64 - 1);
            require!(threshold > 0 && inner * 100 / outer <= threshold, "its size is over `inlining-threshold`");
        }
        legality::check(ir, op, callee)?;
        stack::plan(ir, op, callee)
    }

    /// Checks `op` as the pass would if it began now.
    fn check_afresh(&self, ir: &Ir, op: Op) -> Attempt<Option<Op>> {
        require!(ir.callee(op).is_some(), "it is not a call");
        let graph = CallGraph::new(ir, self.scope);
        let &(_, callee) =
            graph.calls_in(ir, op).first().ok_or("it does not name a function whose body can be inlined")?;
        let caller = ir.ancestors(op).find(|&around| graph.has_function(around));
        let caller = caller.ok_or("it is not in a function that the pass inlines into")?;
        self.check(ir, &graph, Call { op, caller, callee, cause: None }, &[])
    }
}

impl Driver for Policy {
    fn trials(&self, ir: &mut Ir, op: Op) -> Vec<TriedRewrite> {
        vec![TriedRewrite::of(INLINE, self.check_afresh(ir, op))]
    }
}
