//! `buffer-results-to-out-params`: MLIR's own way to turn returned buffers into arguments.
//!
//! The whole module is planned before anything changes, so a refusal leaves it as it was.

mod hoisting;
mod plan;

use super::out_params::{Allocations, CallGraph, plan_and_convert};
use super::{OptionKind, Options, Pass, PassOption};
use crate::dialects::function_like::{ARG_ATTRS, RESULT_ATTRS};
use crate::dialects::{builtin, func, memref};
use crate::interfaces::Callee;
use crate::ir::{Attr, FunctionType, Ir, Op, Result, Value, counted, msg};
use crate::rewrite::{Rewriter, SignatureChange};
use plan::Plan;

pub static PASS: Pass = Pass {
    name: "buffer-results-to-out-params",
    summary: "Turns returned buffers into arguments that the function copies them into, as MLIR does.",
    anchor: Some(builtin::MODULE),
    options: &[
        flag("add-result-attr", "Mark each new argument with `bufferize.result`."),
        flag(
            "hoist-static-allocs",
            "Let the argument stand in for a returned allocation of static shape, with no copy.",
        ),
        flag("hoist-dynamic-allocs", "Do the same for dynamic shapes; callers need the sizes to be arguments."),
        flag("modify-public-functions", "Convert public functions too."),
    ],
    run,
};

const fn flag(name: &'static str, summary: &'static str) -> PassOption {
    PassOption { name, summary, kind: OptionKind::Flag(false) }
}

fn run(rw: &mut Rewriter, module: Op, options: &Options) -> Result {
    let plan = |ir: &Ir, frees_originals| plan::plan(ir, module, options, frees_originals);
    plan_and_convert(rw, module, plan, |rw, (graph, plans)| convert(rw, &graph, plans, options))
}

fn convert(rw: &mut Rewriter, graph: &CallGraph, mut plans: Vec<Plan>, options: &Options) {
    for (function, plan) in graph.functions.iter().zip(&mut plans).filter(|(_, plan)| plan.is_chosen) {
        rw.focus(function.op);
        plan.warnings.drain(..).for_each(|warning| rw.report(warning));
        let outs = change_signature(rw, function.op, &plan.positions, options.flag("add-result-attr"));
        let returns = rw.returns(function.op);
        returns.iter().for_each(|&return_op| fill_out_parameters(rw, plan, return_op, &outs));
        std::mem::take(&mut plan.originals).free(rw, graph);
        returns.into_iter().for_each(|return_op| rebuild_return(rw, return_op));
    }
    for (caller, plan) in graph.functions.iter().zip(&plans) {
        plan.allocations.free_orphans(rw);
        for &call in &caller.calls {
            if let Some((callee, _)) = graph.target(call).filter(|&(callee, _)| plans[callee].is_chosen) {
                change_call(rw, call, &plans[callee], &plan.allocations);
            }
        }
    }
}

/// Gives the new arguments, one for each of `positions`.
fn change_signature(rw: &mut Rewriter, function: Op, positions: &[usize], marks: bool) -> Vec<Value> {
    let Some(entry) = rw.body(function).filter(|_| !positions.is_empty()) else { return Vec::new() };
    let (FunctionType { inputs, results }, loc) = (rw.signature(function).clone(), rw.loc(function));
    let outs: Vec<Value> = positions.iter().map(|&position| rw.add_arg(entry, results[position], loc)).collect();
    outs.iter().for_each(|&out| rw.name_value(out, |_| "out".into()));

    let attrs = |prop, position| rw.signature_attrs(function, prop, position);
    let mark = |attrs| if marks { rw.with_entry(attrs, "bufferize.result", Some(Attr::UNIT)) } else { attrs };
    let moved = positions.iter().map(|&position| mark(attrs(RESULT_ATTRS, position)));
    let arg_attrs = (0..inputs.len()).map(|position| attrs(ARG_ATTRS, position)).chain(moved).collect();
    let kept = (0..results.len()).filter(|position| positions.binary_search(position).is_err());
    let (kept, result_attrs) = kept.map(|position| (results[position], attrs(RESULT_ATTRS, position))).unzip();
    let change = SignatureChange::of(rw.signature(function)).with_out_parameters(positions.iter().copied());
    rw.declare_signature(function, |_| change.without_results(positions.iter().map(|&position| (position, None))));
    rw.set_prop(function, "function_type", rw.type_attr(rw.function_type(rw.types_of(rw.args(entry)), kept)));
    rw.set_prop(function, ARG_ATTRS, rw.signature_attrs_prop(arg_attrs));
    rw.set_prop(function, RESULT_ATTRS, rw.signature_attrs_prop(result_attrs));
    rw.step("Turn results into arguments", |ir| {
        let name = ir.symbol_name(function).unwrap_or_default();
        msg!("`@{}` takes {} in place of returning {}.", name, &outs[..], counted(outs.len(), "buffer"))
    });
    outs
}

fn fill_out_parameters(rw: &mut Rewriter, plan: &Plan, return_op: Op, outs: &[Value]) {
    rw.focus(return_op);
    for (&position, &out) in plan.positions.iter().zip(outs) {
        let buffer = rw.operand(return_op, position);
        if let Some(alloc) = rw.defining_op(buffer).filter(|_| plan.hoisting.homes.get(&buffer) == Some(&position)) {
            rw.replace_op(alloc, &[out]);
            rw.step("Hoist an allocation", |_| msg!("The caller makes {}, which stands in for {}.", out, buffer));
        } else {
            rw.insert(memref::copy(buffer, out));
            rw.step("Copy into an out-parameter", |_| match plan.hoisting.not_hoisted.get(&(return_op, position)) {
                Some(why) => msg!("{} gets the elements of {}, which is not hoisted: {}.", out, buffer, why.clone()),
                None => msg!("{} gets the elements of {}.", out, buffer),
            });
        }
    }
}

fn rebuild_return(rw: &mut Rewriter, return_op: Op) {
    let kept = others(rw, rw.operands(return_op));
    if kept.len() < rw.operands(return_op).len() || rw.attrs(return_op) != Attr::EMPTY_DICT {
        rw.focus(return_op);
        rw.replace_with(return_op, func::return_op(&kept));
        rw.step("Rebuild a return", |_| msg!("It now gives {}, and has no attributes.", kept));
    }
}

/// The values that stay results.
fn others(rw: &Rewriter, values: &[Value]) -> Vec<Value> {
    values.iter().copied().filter(|&value| rw.as_memref(rw.type_of(value)).is_none()).collect()
}

fn change_call(rw: &mut Rewriter, op: Op, plan: &Plan, allocations: &Allocations) {
    let Some(Callee::Symbol(callee)) = rw.callee(op) else { return };
    if plan.positions.is_empty() && rw.all_attrs(op).len() == 1 {
        return;
    }
    rw.focus(op);
    let (results, mut buffers) = (rw.results(op).to_vec(), Vec::new());
    for (&position, size_arguments) in plan.positions.iter().zip(&plan.sizes) {
        let sizes: Vec<Value> = size_arguments.iter().flatten().map(|&at| rw.operand(op, at)).collect();
        let buffer = allocations.allocate(rw, results[position], &sizes);
        rw.replace_all_uses(results[position], buffer);
        buffers.push(buffer);
    }
    let kept = others(rw, rw.results(op));
    let call = rw.insert(func::call(callee, &[rw.operands(op), &buffers].concat(), &rw.types_of(&kept)));
    for (position, old) in kept.into_iter().enumerate() {
        rw.replace_all_uses(old, rw.results(call)[position]);
    }
    rw.note_successor(op, call);
    rw.erase_op(op);
    rw.step("Update a call", |_| msg!("The caller makes and passes {} for {} to fill.", &buffers[..], callee));
    plan.positions.iter().zip(buffers).for_each(|(&position, buffer)| allocations.free(rw, results[position], buffer));
}
