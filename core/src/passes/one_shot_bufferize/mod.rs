//! `one-shot-bufferize`: gives every tensor a buffer, and copies only where sharing one would change a result.
//!
//! The pass first decides, for each tensor operand, whether its op may use the operand's buffer in place. All errors
//! come from that analysis, before any edit. It then writes the copies into the program as `alloc_tensor` ops, and
//! last lets each op turn itself into ops on buffers.

mod advice;
mod alias_sets;
mod analysis;
mod annotations;
mod conflicts;
mod copies;
pub(super) mod empty_tensors;
mod intervals;
mod lowering;
mod moves;
mod reasons;
mod sharing;
mod survey;
mod types;
mod units;

use super::{OptionKind, Options, Pass, PassOption};
use crate::interfaces::{Bufferizable, BufferizationState, LayoutMap};
use crate::ir::{Ir, Op, Result, Trait, dialect_of, ensure};
use crate::rewrite::Rewriter;

pub static PASS: Pass = Pass {
    name: "one-shot-bufferize",
    summary: "Turns tensors into buffers, in place wherever that changes no result, and explains each copy.",
    anchor: None,
    options: &[
        flag(
            "bufferize-function-boundaries",
            "Bufferize signatures, calls and returns too. A function may then write its arguments.",
        ),
        PassOption {
            name: "function-boundary-type-conversion",
            summary: "The layouts in signatures. `infer-layout-map` gives an argument any layout, and a result its own.",
            kind: OptionKind::Choice(&["infer-layout-map", "identity-layout-map", "fully-dynamic-layout-map"]),
        },
        PassOption {
            name: "unknown-type-conversion",
            summary: "The layout of the buffer of a tensor that comes from an op which is not bufferized.",
            kind: OptionKind::Choice(&["fully-dynamic-layout-map", "identity-layout-map"]),
        },
        flag("allow-return-allocs-from-loops", "Let a round of a loop yield another buffer than the one that it got."),
        flag("allow-unknown-ops", "Leave an op that cannot be bufferized on tensors, instead of failing."),
        flag("copy-before-write", "Give every op that writes a copy, whether it needs one or not."),
        PassOption {
            name: "analysis-heuristic",
            summary: "The order of the decisions. Of two ops that want one buffer, the first to be decided gets it.",
            kind: OptionKind::Choice(&["bottom-up", "top-down", "bottom-up-from-terminators"]),
        },
        PassOption {
            name: "dialect-filter",
            summary: "The only dialects to bufferize, with commas between them.",
            kind: OptionKind::Text(""),
        },
        PassOption {
            name: "buffer-alignment",
            summary: "The alignment of new buffers, in bytes; 0 sets none.",
            kind: OptionKind::Int(64),
        },
        flag("test-analysis-only", "Only write the decisions onto the ops, as attributes."),
        flag("print-conflicts", "With `test-analysis-only`, mark the ops of each conflict too."),
    ],
    run,
};

const fn flag(name: &'static str, summary: &'static str) -> PassOption {
    PassOption { name, summary, kind: OptionKind::Flag(false) }
}

/// The options that bear on the analysis.
#[derive(Clone, Default)]
struct Settings<'a> {
    crosses_functions: bool,
    allows_new_buffers_in_loops: bool,
    allows_unknown_ops: bool,
    copies_before_write: bool,
    heuristic: Heuristic,
    /// Empty for all.
    dialects: Vec<&'a str>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Heuristic {
    #[default]
    BottomUp,
    TopDown,
    FromTerminators,
}

impl Settings<'_> {
    /// Whether the options ask for `op` to be bufferized.
    fn wants(&self, ir: &Ir, op: Op) -> bool {
        let dialect = || dialect_of(ir.op_name(op));
        (self.crosses_functions || dialect() != "func")
            && (self.dialects.is_empty() || self.dialects.contains(&dialect()))
    }

    /// The interface of `op`, unless the pass must treat it as an unknown op.
    fn interface<'ir>(&self, ir: &'ir Ir, op: Op) -> Option<&'ir Bufferizable> {
        let interface = ir.bufferizable(op)?;
        let is_wanted = match interface.rewrite {
            Some(_) => self.wants(ir, op),
            None => {
                let holder = ir.ancestors(op).skip(1).find(|&it| !ir.has_trait(it, Trait::Terminator));
                holder.is_some_and(|holder| self.interface(ir, holder).is_some())
                    || !ir.successors(op).is_empty() && self.wants(ir, op)
            }
        };
        is_wanted.then_some(interface)
    }
}

fn run(rw: &mut Rewriter, scope: Op, options: &Options) -> Result {
    let (settings, mut state) = read_options(options)?;
    let units = units::find(rw, scope, &settings, &mut state)?;
    let (only_annotates, mut adviser) = (options.flag("test-analysis-only"), advice::Adviser::default());
    let mut annotator = annotations::Annotator::new(options.flag("print-conflicts"));
    let mut plans = Vec::new();
    for unit in &units {
        let analysis = analysis::analyze(rw, &state, &settings, unit.root, None)?;
        if !only_annotates && !settings.allows_unknown_ops {
            analysis.survey.refuse_unknown_ops(rw, &settings)?;
        }
        let mut plan = copies::Plan::of(rw, &analysis);
        if rw.is_recording() {
            plan.explain(rw, &analysis, &mut |rw, operand| adviser.advise(rw, &state, &settings, &analysis, operand));
        }
        let summary = (settings.crosses_functions && unit.is_summarized).then(|| analysis.summary(rw));
        if only_annotates {
            plan.annotations = annotator.annotations(rw, &analysis, summary.as_ref());
        }
        if let Some(function) = state.functions.get_mut(&unit.root).filter(|_| rw.body(unit.root).is_some()) {
            function.summary = summary;
        }
        plans.push(plan);
    }
    for plan in &mut plans {
        plan.carry_out(rw, &mut state, &settings, only_annotates)?;
    }
    for plan in plans.into_iter().filter(|_| !only_annotates) {
        rw.show_buffers(plan.buffers);
        lowering::lower(rw, &mut state, &settings, plan.root)?;
    }
    Ok(())
}

fn read_options(options: &Options) -> Result<(Settings<'_>, BufferizationState)> {
    let layout = |name| match options.text(name) {
        "identity-layout-map" => LayoutMap::Identity,
        "fully-dynamic-layout-map" => LayoutMap::FullyDynamic,
        _ => LayoutMap::Infer,
    };
    let settings = Settings {
        crosses_functions: options.flag("bufferize-function-boundaries"),
        allows_new_buffers_in_loops: options.flag("allow-return-allocs-from-loops"),
        allows_unknown_ops: options.flag("allow-unknown-ops"),
        copies_before_write: options.flag("copy-before-write"),
        heuristic: match options.text("analysis-heuristic") {
            "top-down" => Heuristic::TopDown,
            "bottom-up-from-terminators" => Heuristic::FromTerminators,
            _ => Heuristic::BottomUp,
        },
        dialects: options.text("dialect-filter").split(',').map(str::trim).filter(|name| !name.is_empty()).collect(),
    };
    let (alignment, only_annotates) = (options.int("buffer-alignment"), options.flag("test-analysis-only"));
    ensure!(
        alignment >= 0 && alignment.count_ones() <= 1,
        "`buffer-alignment` must be 0 or a power of two, not {}",
        alignment
    );
    ensure!(only_annotates || !options.flag("print-conflicts"), "`print-conflicts` needs `test-analysis-only`");
    ensure!(
        !(only_annotates && settings.copies_before_write),
        "`copy-before-write` leaves nothing for `test-analysis-only` to show"
    );
    let state = BufferizationState {
        function_layout: layout("function-boundary-type-conversion"),
        unknown_layout: layout("unknown-type-conversion"),
        alignment,
        ..Default::default()
    };
    Ok((settings, state))
}
