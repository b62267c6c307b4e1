//! Which functions and calls change, and the reasons to refuse.

use super::hoisting::{Hoister, Hoisting};
use crate::dialects::func;
use crate::ir::{Diagnostic, Ir, Op, Result, Severity, Value, msg};
use crate::passes::Options;
use crate::passes::deallocation::SHARES_RESULTS;
use crate::passes::out_params::{
    Allocations, Analysis, CallGraph, Context, Fate, Homes, Originals, is_fully_dynamic, refusal,
};

/// The plan for one function of the call graph.
pub(super) struct Plan {
    /// Whether the options choose the function. Its `return`s and its calls are then rebuilt, even with no buffer.
    pub is_chosen: bool,
    /// The results that become arguments, in order.
    pub positions: Vec<usize>,
    /// For each of those, the arguments that are its dynamic sizes at every `return`, if there are such.
    pub sizes: Vec<Option<Vec<usize>>>,
    pub hoisting: Hoisting,
    pub allocations: Allocations,
    pub originals: Originals,
    pub warnings: Vec<Diagnostic>,
}

pub(super) fn plan(ir: &Ir, module: Op, options: &Options, frees_originals: bool) -> Result<(CallGraph, Vec<Plan>)> {
    let is_chosen = |op: Op| {
        let may_change = ir.visibility(op) != "public" || options.flag("modify-public-functions");
        let may_change = may_change && ir.attr(op, SHARES_RESULTS).is_none();
        ir.is(op, func::FUNC) && ir.parent_op(op) == Some(module) && ir.body(op).is_some() && may_change
    };
    let graph = CallGraph::new(ir, module, &|op| choose_fates(ir, op, is_chosen(op)), false)?;
    for &constant in graph.functions.iter().flat_map(|function| &function.constants) {
        if graph.target(constant).is_some_and(|(_, callee)| graph.changes_type(callee)) {
            let cause = msg!("its address is taken here, and calls through that would keep the old signature");
            return Err(graph.refuse_call(ir, constant, cause));
        }
    }
    let plans = Analysis::new(ir, &graph)?.plan_each(|cx, is_freed| {
        plan_function(cx, is_chosen(cx.function.op), frees_originals.then_some(is_freed), options)
    })?;
    for &call in graph.functions.iter().flat_map(|function| &function.calls) {
        let Some(callee) = graph.target(call).map(|(number, _)| &plans[number]) else { continue };
        if let Some((&position, _)) = callee.positions.iter().zip(&callee.sizes).find(|(_, sizes)| sizes.is_none()) {
            let cause = msg!("this call cannot know the size of {}", ir.results(call)[position]);
            let help = msg!("`hoist-dynamic-allocs` finds sizes that are arguments of the function");
            return Err(graph.refuse_call(ir, call, cause).help(help));
        }
    }
    Ok((graph, plans))
}

fn choose_fates(ir: &Ir, function: Op, is_chosen: bool) -> Result<Vec<Fate>> {
    let fate = |&ty| match ir.as_memref(ty).filter(|_| is_chosen) {
        None => Ok(Fate::Kept),
        Some(_) if ir.has_identity_layout(ty) || is_fully_dynamic(ir, ty) => Ok(Fate::Converted),
        Some(_) => {
            let cause =
                msg!("a caller can make a buffer with the identity layout or a fully dynamic one, but not {}", ty);
            Err(refusal(ir, function, function, cause))
        }
    };
    ir.signature(function).results.iter().map(fate).collect()
}

fn plan_function(
    cx: &Context,
    is_chosen: bool,
    is_freed: Option<&dyn Fn(usize) -> bool>,
    options: &Options,
) -> Result<Plan> {
    let fates = &cx.function.fates;
    let positions: Vec<usize> = (0..fates.len()).filter(|&position| fates[position] == Fate::Converted).collect();
    let hoisting = Hoister::new(cx, options).choose(&positions);
    let allocations = Allocations::plan(cx, &hoisting.homes)?;
    // MLIR frees nothing here, and leaves that to a deallocation that comes later. A function that nothing in the module
    // calls keeps MLIR's text, unless its clones or frees show that deallocation has been.
    let shows_deallocation = |op| cx.ir.is(op, "bufferization.clone") || cx.ir.freed_buffer(op).is_some();
    let must_free = !cx.function.callers.is_empty() || cx.ir.descendants(cx.function.op).any(shows_deallocation);
    let originals = match is_freed.filter(|_| must_free) {
        Some(is_freed) => Originals::plan(cx, &hoisting.homes, &allocations, is_freed)?,
        None => Originals::default(),
    };
    let sizes = positions.iter().map(|&position| size_arguments(cx, &hoisting.homes, position)).collect();
    let warnings = warn_of_lost_aliases(cx, &positions);
    Ok(Plan { is_chosen, warnings, positions, sizes, hoisting, allocations, originals })
}

/// Callers outside the module cannot be checked, so they are told what a copy changes.
fn warn_of_lost_aliases(cx: &Context, positions: &[usize]) -> Vec<Diagnostic> {
    let returns = cx.returns.iter().filter(|_| cx.is_visible_outside());
    let warning = |(op, position): (Op, usize)| {
        let lost = cx.describe_shared(&cx.buffers.origins(cx.ir.operand(op, position)));
        (!lost.is_empty()).then(|| {
            let text = msg!("result {} becomes a copy, and no longer shares memory with {}", position, lost);
            let help = msg!("a caller outside the module must not write one and then use the other");
            Diagnostic::new(Severity::Warning, text).at(cx.ir.loc(op)).help(help)
        })
    };
    returns.flat_map(|&op| positions.iter().map(move |&position| (op, position))).filter_map(warning).collect()
}

fn size_arguments(cx: &Context, homes: &Homes, position: usize) -> Option<Vec<usize>> {
    let (ir, function) = (cx.ir, cx.function.op);
    if ir.has_static_shape(ir.signature(function).results[position]) {
        return Some(Vec::new());
    }
    let argument = |&size: &Value| ir.argument_position(function, size);
    let sizes_at = |return_op| -> Option<Vec<usize>> {
        let buffer = Some(ir.operand(return_op, position)).filter(|buffer| homes.contains_key(buffer))?;
        ir.group(ir.defining_op(buffer)?, "dynamicSizes").iter().map(argument).collect()
    };
    let first = sizes_at(*cx.returns.first()?)?;
    cx.returns.iter().all(|&return_op| sizes_at(return_op).as_ref() == Some(&first)).then_some(first)
}
