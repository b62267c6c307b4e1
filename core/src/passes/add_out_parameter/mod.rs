//! `add-out-parameter`: each returned buffer becomes an argument that the body writes into.
//!
//! Both modes make the same edits ([`connect`], [`back_view`]) and differ in how they choose them. `compat` decides
//! as it goes, as AKG's pass does. The default mode plans the whole module first, so that a refusal changes nothing.

mod back_view;
mod callers;
mod compat;
mod connect;
mod finish;
mod input_views;
mod placement;
mod signature;
mod tags;

pub(super) use tags::is_output;

use super::out_params::{Allocations, Analysis, CallGraph, Originals, plan_and_convert};
use super::{OptionKind, Options, Pass, PassOption};
use crate::dialects::{builtin, func};
use crate::ir::{Ir, Op, Result};
use crate::rewrite::Rewriter;
use back_view::Mode;
use connect::{Connector, Placement, Site};
use input_views::InputViews;
use signature::Results;
use tags::{Tagger, Tags};

pub static PASS: Pass = Pass {
    name: "add-out-parameter",
    summary: "Turn returned buffers into arguments that the function writes into",
    anchor: Some(builtin::MODULE),
    options: &[
        PassOption {
            name: "compat",
            summary: "Do what an earlier revision of AKG's pass does, faults included",
            kind: OptionKind::Flag(false),
        },
        PassOption {
            name: "drop-results",
            summary: "Remove the results that became out-parameters, or only hand back an input",
            kind: OptionKind::Flag(false),
        },
        PassOption {
            name: "no-results",
            summary: "Remove all results, and give a reshaped input no out-parameter, as AKG's later pass does",
            kind: OptionKind::Flag(false),
        },
    ],
    run,
};

fn run(rw: &mut Rewriter, module: Op, options: &Options) -> Result {
    let results = match (options.flag("no-results"), options.flag("drop-results")) {
        (true, _) => Results::DropAll,
        (false, true) => Results::DropBuffers,
        (false, false) => Results::Keep,
    };
    if options.flag("compat") {
        let (functions, mut tagger) = (rw.find_all(module, func::FUNC), Tagger::new(Tags::Overwrite));
        return functions.into_iter().try_for_each(|function| compat::convert(rw, function, &mut tagger, results));
    }

    plan_and_convert(rw, module, |ir, frees_originals| plan(ir, module, results, frees_originals), convert)
}

struct Plan {
    graph: CallGraph,
    input_views: InputViews,
    /// One for each function of the graph.
    plans: Vec<FunctionPlan>,
}

type FunctionPlan = (Vec<(Site, Placement)>, Allocations, Originals);

fn plan(ir: &Ir, module: Op, results: Results, frees_originals: bool) -> Result<Plan> {
    let graph = CallGraph::new(ir, module, &|op| signature::choose_fates(ir, op, results), results != Results::Keep)?;
    let input_views = InputViews::plan(ir, &graph)?;
    let plans = Analysis::new(ir, &graph)?.plan_each(|cx, is_freed| {
        let plan = placement::plan(cx);
        callers::check_sizes(cx, &plan.homes)?;
        let allocations = Allocations::plan(cx, &plan.homes)?;
        let originals = if frees_originals {
            Originals::plan(cx, &plan.homes, &allocations, is_freed)?
        } else {
            Originals::default()
        };
        Ok((plan.placements, allocations, originals))
    })?;
    Ok(Plan { graph, input_views, plans })
}

fn convert(rw: &mut Rewriter, Plan { graph, input_views, plans }: Plan) {
    let mut tagger = Tagger::new(Tags::KeepRoles);
    for (function, (placements, allocations, originals)) in graph.functions.iter().zip(plans) {
        // Any other op is in the graph only for the calls that it holds.
        let conversion =
            rw.is(function.op, func::FUNC).then(|| signature::convert(rw, function.op, &function.fates, &mut tagger));
        let mut connector = Connector::new(function.op, Mode::Default);
        for (site, placement) in placements {
            if let Some(out) = conversion.as_ref().and_then(|conversion| conversion.outs[site.position]) {
                connector.connect(rw, site, out, placement);
            }
        }
        originals.free(rw, &graph);
        allocations.free_orphans(rw);
        let stand_ins = &connector.stand_ins;
        callers::Updater { graph: &graph, stand_ins, allocations: &allocations, input_views: &input_views }
            .update(rw, function);
        if let Some(conversion) = conversion {
            finish::finish(rw, &conversion, &connector.mirrored, graph.drops_results);
        }
    }
}
