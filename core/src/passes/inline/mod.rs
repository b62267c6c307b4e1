//! `inline`: goes up the call graph, simplifying each function and then putting its callees' bodies in place of the calls.

mod call_graph;
mod legality;
mod policy;
mod splice;
mod stack;

use rustc_hash::FxHashSet;

use super::{OptionKind, Options, PASSES, Pass, PassOption};
use crate::dialects::func::FUNC;
use crate::ir::{Ir, Message, Op, Result, Trait, error, limits, msg, suggest};
use crate::rewrite::Rewriter;
use call_graph::CallGraph;
use policy::{Call, INLINE, Policy};

pub static PASS: Pass = Pass {
    name: "inline",
    summary: "Puts the bodies of functions in place of their calls, and simplifies the result.",
    anchor: None,
    options: &[
        PassOption {
            name: "default-pipeline",
            summary: "The passes that simplify each function, with commas between their names; none if empty.",
            kind: OptionKind::Text("canonicalize"),
        },
        PassOption {
            name: "op-pipelines",
            summary: "Other passes for the functions of some kinds: `func.func(cse,canonicalize),llvm.func()`.",
            kind: OptionKind::Text(""),
        },
        PassOption {
            name: "max-iterations",
            summary: "How often to simplify and inline within functions that call each other.",
            kind: OptionKind::Int(4),
        },
        PassOption {
            name: "inlining-threshold",
            summary: "The most ops that a callee may have, in percent of its caller's; -1 sets no limit.",
            kind: OptionKind::Int(-1),
        },
    ],
    run,
};

fn run(rewriter: &mut Rewriter, scope: Op, options: &Options) -> Result {
    if !rewriter.has_trait(scope, Trait::SymbolTable) {
        return Err(error!("`inline` runs on an op that holds functions, not on {}", scope).at(rewriter.loc(scope)));
    }
    let default = simplifiers("default-pipeline", options.text("default-pipeline"))?;
    let by_op = op_pipelines(options.text("op-pipelines"))?;
    let policy = Policy { scope, threshold: u64::try_from(options.int("inlining-threshold")).ok() };
    rewriter.record_driver(&policy);
    let mut inliner = Inliner {
        graph: CallGraph::new(rewriter, scope),
        policy,
        explained: FxHashSet::default(),
        most_ops: rewriter.op_count() + limits::INLINED_OPS,
    };
    for mut functions in inliner.graph.components() {
        for _ in 0..options.int("max-iterations").max(1) {
            functions.retain(|&function| !rewriter.is_erased(function));
            for &function in &functions {
                let own = by_op.iter().rfind(|pipeline| rewriter.is(function, pipeline.0));
                own.map_or(&default, |pipeline| &pipeline.1)
                    .iter()
                    .try_for_each(|pass| (pass.run)(rewriter, function, &Options::defaults(pass.options)))?;
                inliner.graph.recount(rewriter, function);
            }
            rewriter.record_driver(&policy);
            if !inliner.inline_calls(rewriter, &functions)? {
                break;
            }
        }
    }
    Ok(())
}

/// Each op that `text` names, with the passes in the parentheses after it.
fn op_pipelines(text: &str) -> Result<Vec<(&str, Vec<&'static Pass>)>> {
    let items =
        text.split_inclusive(')').map(|item| item.trim_start_matches([',', ' '])).filter(|item| !item.is_empty());
    let read = |item| {
        let parts = str::strip_suffix(item, ')').and_then(|item| item.split_once('('));
        let (op, names) = parts
            .ok_or_else(|| error!("`op-pipelines` takes items such as `func.func(cse)`, and `{}` is none", item))?;
        Ok((op.trim(), simplifiers("op-pipelines", names)?))
    };
    items.map(read).collect()
}

fn simplifiers(option: &str, names: &str) -> Result<Vec<&'static Pass>> {
    let known = || PASSES.iter().copied().filter(|pass| pass.anchor.is_none_or(|anchor| anchor == FUNC));
    let find = |name| {
        let unknown = || error!("`{}` takes the names of passes on functions, and `{}` is none", option, name);
        known()
            .find(|pass| pass.name == name)
            .ok_or_else(|| unknown().help(suggest(name, known().map(|pass| pass.name))))
    };
    names.split(',').map(str::trim).filter(|name| !name.is_empty()).map(find).collect()
}

struct Inliner {
    graph: CallGraph,
    policy: Policy,
    /// The calls of which a step has said why they stay.
    explained: FxHashSet<Op>,
    most_ops: usize,
}

impl Inliner {
    /// Tells whether any call was inlined.
    fn inline_calls(&mut self, rewriter: &mut Rewriter, functions: &[Op]) -> Result<bool> {
        let mut calls = Vec::new();
        for &caller in functions {
            if self.graph.mentions(caller) == Some(0) {
                rewriter.focus(caller);
                rewriter.erase_op(caller);
                rewriter
                    .valid_step("Remove an unused function", |ir| msg!("Nothing refers to {}.", name(ir, caller)))?;
            }
            calls.extend(self.calls_in(rewriter, caller, caller, None));
        }
        let (mut changed, mut next) = (false, 0);
        while let Some(&call) = calls.get(next) {
            if !rewriter.is_erased(call.caller) && rewriter.contains(call.caller, call.op) {
                rewriter.focus(call.op);
                match self.policy.check(rewriter, &self.graph, call, &calls) {
                    Ok(scope) => {
                        let ops = self.inline(rewriter, call)?;
                        if let Some(scope) = scope {
                            stack::hoist(rewriter, &ops, scope)?;
                        }
                        calls.extend(
                            ops.into_iter().flat_map(|op| self.calls_in(rewriter, op, call.caller, Some(next))),
                        );
                        changed = true;
                    }
                    Err(declined) if self.explained.insert(call.op) => rewriter.step("Keep a call", |ir| {
                        msg!("{} is not inlined: {}.", name(ir, call.callee), declined.reason())
                    }),
                    Err(_) => {}
                }
            }
            next += 1;
        }
        Ok(changed)
    }

    fn calls_in(&self, ir: &Ir, op: Op, caller: Op, cause: Option<usize>) -> Vec<Call> {
        self.graph.calls_in(ir, op).into_iter().map(|(op, callee)| Call { op, caller, callee, cause }).collect()
    }

    fn inline(&mut self, rewriter: &mut Rewriter, Call { op, caller, callee, .. }: Call) -> Result<Vec<Op>> {
        if rewriter.op_count() > self.most_ops {
            let help = msg!("mark functions `no_inline`, or set `inlining-threshold`");
            let growth = error!("inlining has made more than {} ops, which is the limit", limits::INLINED_OPS);
            return Err(growth.at(rewriter.loc(op)).help(help));
        }
        let is_last_use = self.graph.mentions(callee) == Some(1);
        self.graph.count(rewriter, caller, op, -1);
        let ops = splice::splice(rewriter, op, callee, is_last_use);
        ops.iter().for_each(|&new| self.graph.count(rewriter, caller, new, 1));
        if is_last_use {
            self.graph.forget(callee);
        }
        rewriter.valid_step(INLINE, |ir| match is_last_use {
            true => msg!("This is the only use of {}, so its body moves here and the function goes.", name(ir, callee)),
            false => msg!("A copy of the body of {} takes the place of the call.", name(ir, callee)),
        })?;
        Ok(ops)
    }
}

fn name(ir: &Ir, function: Op) -> Message {
    msg!("`@{}`", ir.symbol_name(function).unwrap_or_default())
}
