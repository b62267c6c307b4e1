//! The pieces that the pass takes one at a time: each function, callees first, and then what lies outside functions.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Settings;
use crate::analysis::{Dominance, strongly_connected_components};
use crate::interfaces::{BufferizationState, FunctionInfo};
use crate::ir::{Block, Ir, Op, Region, Result, Trait, Value, ensure, error, msg};

pub(super) struct Unit {
    pub root: Op,
    /// Whether it is a function whose callers may rely on what the analysis finds in it.
    pub is_summarized: bool,
}

pub(super) fn find(ir: &Ir, scope: Op, settings: &Settings, state: &mut BufferizationState) -> Result<Vec<Unit>> {
    let rest = (!ir.is_callable(scope)).then_some(Unit { root: scope, is_summarized: false });
    if !settings.crosses_functions {
        let functions = ir.find_all_that(scope, |op| ir.is_callable(op));
        return Ok(functions.into_iter().map(|root| Unit { root, is_summarized: false }).chain(rest).collect());
    }
    ensure!(
        ir.has_trait(scope, Trait::SymbolTable),
        "`bufferize-function-boundaries` must see the callers too, so it runs on a module, not on a {}",
        scope
    );
    let functions: Vec<Op> = ir.children(scope).filter(|&op| ir.is_callable(op)).collect();
    let changing = functions.iter().filter(|&&function| settings.interface(ir, function).is_some());
    state.functions = changing.map(|&function| (function, FunctionInfo::default())).collect();
    let callees = find_calls(ir, scope, settings, state)?;
    let callees_of = |function| callees.get(&function).map_or(&[][..], Vec::as_slice);

    let (mut units, mut unsummarized) = (Vec::new(), FxHashSet::default());
    for component in strongly_connected_components(&functions, callees_of) {
        let is_recursive = component.len() > 1 || callees_of(component[0]).contains(&component[0]);
        if is_recursive || callees_of(component[0]).iter().any(|callee| unsummarized.contains(callee)) {
            unsummarized.extend(component.iter().copied());
        }
        for root in component {
            let function = state.functions.get_mut(&root).map(|function| function.keeps_result_types |= is_recursive);
            units.push(Unit { root, is_summarized: function.is_some() && !unsummarized.contains(&root) });
        }
    }
    Ok(units.into_iter().chain(rest).collect())
}

/// Notes the calls of each function, and gives for each caller those of its callees that take or give tensors.
fn find_calls(
    ir: &Ir,
    scope: Op,
    settings: &Settings,
    state: &mut BufferizationState,
) -> Result<FxHashMap<Op, Vec<Op>>> {
    let mut callees = FxHashMap::<Op, Vec<Op>>::default();
    for (holder, op) in ir.children(scope).flat_map(|holder| ir.walk(holder).into_iter().map(move |op| (holder, op))) {
        let is_call = ir.callee(op).is_some() && ir.bufferizable(op).is_some();
        if !is_call && !state.has_read_only_tensors {
            state.has_read_only_tensors = gives_read_only_tensor(ir, op, settings, state);
        }
        let named = match ir.results(op) {
            _ if is_call => ir.resolve_callable(op, &state.symbols),
            &[result] if ir.has_trait(op, Trait::ConstantLike) => {
                ir.constant(result).and_then(|constant| state.symbols.resolve(ir, op, constant))
            }
            _ => None,
        };
        let Some((callee, function)) = named.and_then(|it| Some((it, state.functions.get_mut(&it)?))) else { continue };
        let signature = ir.signature(callee);
        let has_tensors = signature.inputs.iter().chain(&signature.results).any(|&ty| ir.is_tensor(ty));
        if is_call {
            function.calls.push(op);
            callees.entry(holder).or_default().extend(has_tensors.then_some(callee));
        } else if has_tensors {
            let help = msg!("leave out `bufferize-function-boundaries`, or let `canonicalize` make the calls direct");
            let error = error!("{} cannot be bufferized: the type of the function that it stands for would change", op);
            return Err(error.at(ir.loc(op)).help(help));
        } else {
            function.keeps_result_types = true;
        }
    }
    callees.values_mut().for_each(Vec::dedup);
    Ok(callees)
}

fn gives_read_only_tensor(ir: &Ir, op: Op, settings: &Settings, state: &BufferizationState) -> bool {
    let is_read_only = |&tensor: &Value| {
        settings.interface(ir, op).is_none_or(|interface| (interface.origin)(ir, state, tensor).read_only.is_some())
    };
    ir.results(op).iter().filter(|&&result| ir.is_tensor_value(result)).any(is_read_only)
}

/// Whether `op`, which lies in a unit, is left out of it.
pub(super) fn lies_apart(ir: &Ir, op: Op, settings: &Settings) -> bool {
    ir.has_regions(op) && (ir.is_callable(op) || settings.crosses_functions && ir.has_trait(op, Trait::SymbolTable))
}

/// The blocks of `region`, each after those that dominate it, and as in the text where that will do.
pub(super) fn blocks_in_order(ir: &Ir, region: Region) -> Vec<Block> {
    let written: Vec<Block> = ir.blocks(region).collect();
    if written.len() < 2 {
        return written;
    }
    let (tree, mut seen) = (Dominance::default().tree(ir, region), FxHashSet::default());
    let (reachable, unreachable): (Vec<Block>, Vec<Block>) = written.iter().partition(|&&block| tree.contains(block));
    let is_in_order = |&block: &Block| seen.insert(block) && !tree.children(block).iter().any(|it| seen.contains(it));
    let reachable = if reachable.iter().all(is_in_order) { reachable } else { ir.reverse_post_order(region) };
    [reachable, unreachable].concat()
}
