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

use super::{OptionKind, Options, Pass, PassOption};
use crate::dialects::{builtin, func};
use crate::ir::{Op, Result};
use crate::rewrite::{Cursor, Rewriter};
use back_view::{ALLOC, Chain, Sizes};
use callers::StandIns;
use calls::CallGraph;
use finish::Mirrored;
use placement::{Placement, Plan, Site};
use signature::{Conversion, Tags};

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
    let (functions, drops_results) = (rw.find_all(module, func::FUNC), options.flag("drop-results"));
    if options.flag("compat") {
        return functions.into_iter().try_for_each(|function| compat::convert(rw, function, drops_results));
    }

    let graph = CallGraph::new(rw, &functions, drops_results)?;
    let plan = |(function, buffers)| {
        let plan = placement::plan(rw, &graph, function, &buffers);
        callers::check(rw, &graph, function, &plan).map(|()| plan)
    };
    let plans: Vec<Plan> =
        graph.functions.iter().zip(summary::analyse(rw, &graph)?).map(plan).collect::<Result<_>>()?;

    for (function, plan) in graph.functions.iter().zip(plans) {
        let conversion = signature::convert(rw, function.op, &function.fates, Tags::KeepOutputs);
        let (stand_ins, mirrored) = carry_out(rw, &conversion, plan);
        callers::update(rw, &graph, function, &stand_ins);
        finish::finish(rw, &conversion, mirrored, drops_results);
    }
    Ok(())
}

fn carry_out(rw: &mut Rewriter, conversion: &Conversion, plan: Plan) -> (StandIns, Mirrored) {
    let (mut stand_ins, mut mirrored) = (StandIns::default(), Mirrored::new());
    for (Site { return_op, position }, placement) in plan.placements {
        let Some(out) = conversion.outs[position] else { continue };
        rw.focus(return_op);
        let returned = rw.operand(return_op, position);
        match placement {
            Placement::Copy(why) => connect::copy(rw, return_op, position, out, why),
            Placement::InPlace(root) if stand_ins.contains_key(&root) => {
                connect::already_in_place(rw, returned, out, stand_ins[&root])
            }
            Placement::InPlace(root) => {
                let returned = connect::simplify_unit_reshape(rw, returned);
                let chain = Chain::of(rw, returned);
                let how = (chain.inverse(rw).expect("only a chain that has an inverse is placed"), Sizes::Exact);
                // A call needs its buffer before it runs.
                let call = rw.defining_op(root).filter(|&op| !rw.is(op, ALLOC));
                let place = call.map_or_else(|| Cursor::after_definition(rw, root), Cursor::Before);
                stand_ins.insert(root, connect::in_place(rw, &chain, out, place, how));
            }
            Placement::Mirror(stores) => {
                let returned = connect::simplify_unit_reshape(rw, returned);
                let view = rw.defining_op(returned).expect("only a view is mirrored");
                connect::mirror(rw, conversion.function, view, out, &stores);
                mirrored.push(returned);
            }
        }
    }
    (stand_ins, mirrored)
}
