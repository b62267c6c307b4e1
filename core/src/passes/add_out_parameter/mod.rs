//! `add-out-parameter`: each returned buffer becomes an argument that the body writes into.
//!
//! Both modes make the same edits ([`connect`], [`back_view`]) and differ in how they choose them. `compat` decides
//! as it goes, as AKG's pass does. The default mode plans the whole module first, so that a refusal changes nothing.

mod back_view;
mod callers;
mod calls;
mod compat;
mod connect;
mod finish;
mod placement;
mod sharing;
mod signature;
mod summary;
mod tags;

use super::{OptionKind, Options, Pass, PassOption};
use crate::dialects::{builtin, func};
use crate::ir::{Op, Result};
use crate::rewrite::Rewriter;
use calls::CallGraph;
use connect::Connector;
use placement::Plan;
use tags::{Tagger, Tags};

pub static PASS: Pass = Pass {
    name: "add-out-parameter",
    summary: "Turn returned buffers into arguments that the function writes into",
    anchor: Some(builtin::MODULE),
    options: &[
        PassOption {
            name: "compat",
            summary: "Do what AKG's pass does, faults included",
            kind: OptionKind::Flag(false),
        },
        PassOption {
            name: "drop-results",
            summary: "Remove the results that became out-parameters, or only hand back an input",
            kind: OptionKind::Flag(false),
        },
    ],
    run,
};

fn run(rw: &mut Rewriter, module: Op, options: &Options) -> Result {
    let functions = rw.find_all_that(module, |op| rw.has_regions(op) && rw.is(op, func::FUNC));
    let drops_results = options.flag("drop-results");
    if options.flag("compat") {
        let mut tagger = Tagger::new(Tags::Overwrite);
        return functions
            .into_iter()
            .try_for_each(|function| compat::convert(rw, function, &mut tagger, drops_results));
    }

    let graph = CallGraph::new(rw, &functions, drops_results)?;
    let plan = |(function, buffers)| {
        let plan = placement::plan(rw, &graph, function, &buffers);
        callers::check(rw, &graph, function, &plan).map(|()| plan)
    };
    let plans: Vec<Plan> =
        graph.functions.iter().zip(summary::analyse(rw, &graph)?).map(plan).collect::<Result<_>>()?;

    let mut tagger = Tagger::new(Tags::KeepOutputs);
    for (function, plan) in graph.functions.iter().zip(plans) {
        let conversion = signature::convert(rw, function.op, &function.fates, &mut tagger);
        let mut connector = Connector::new(function.op, false);
        for (site, placement) in plan.placements {
            if let Some(out) = conversion.outs[site.position] {
                connector.connect(rw, site, out, placement);
            }
        }
        callers::update(rw, &graph, function, &connector.stand_ins);
        finish::finish(rw, &conversion, &connector.mirrored, drops_results);
    }
    Ok(())
}
