//! Moves that change a function's signature, and its returns and calls with it.

use super::site::{Site, without};
use super::substitutes::{give_away_uses, set_signature};
use crate::dialects::func::{CALL, FUNC, call};
use crate::dialects::function_like::{ARG_ATTRS, RESULT_ATTRS};
use crate::ir::{FunctionType, Ir, Op, Symbols, Value};

fn sites(ir: &Ir, count: impl Fn(&FunctionType) -> usize) -> Vec<Site> {
    let positions = |function| (0..count(ir.signature(function))).rev().map(move |position| (function, position));
    ir.find_all(ir.root(), FUNC).into_iter().flat_map(positions).collect()
}

pub fn results(ir: &Ir) -> Vec<Site> {
    sites(ir, |signature| signature.results.len())
}

pub fn remove_result(ir: &mut Ir, (function, position): Site) {
    let mut signature = ir.signature(function).clone();
    signature.results.remove(position);
    set_signature(ir, function, signature, RESULT_ATTRS, |attrs| _ = attrs.remove(position));
    for terminator in ir.returns(function) {
        ir.set_operands(terminator, &without(ir.operands(terminator), position));
    }
    for old in calls(ir, function) {
        let (results, callee) = (ir.results(old).to_vec(), ir.prop(old, "callee"));
        let (Some(block), Some(callee), Some(&lost)) = (ir.parent_block(old), callee, results.get(position)) else {
            continue;
        };
        if give_away_uses(ir, old, &[lost]) {
            let kept = without(&results, position);
            let new = ir.create_op(&call(callee, ir.operands(old), &ir.types_of(&kept)), ir.loc(old));
            ir.place_op(new, block, Some(old));
            kept.into_iter().zip(ir.results(new).to_vec()).for_each(|(old, new)| succeed(ir, old, new));
            ir.erase_op(old);
        }
    }
}

pub fn unused_arguments(ir: &Ir) -> Vec<Site> {
    let mut all = sites(ir, |signature| signature.inputs.len());
    all.retain(|&(function, position)| ir.body(function).is_none_or(|entry| !ir.is_used(ir.args(entry)[position])));
    all
}

pub fn remove_argument(ir: &mut Ir, (function, position): Site) {
    let mut signature = ir.signature(function).clone();
    signature.inputs.remove(position);
    set_signature(ir, function, signature, ARG_ATTRS, |attrs| _ = attrs.remove(position));
    if let Some(entry) = ir.body(function) {
        ir.set_args(entry, &without(ir.args(entry), position));
    }
    for call in calls(ir, function) {
        ir.set_operands(call, &without(ir.operands(call), position));
    }
}

fn succeed(ir: &mut Ir, old: Value, new: Value) {
    ir.replace_all_uses(old, new);
    ir.value_name(old).into_iter().for_each(|name| ir.set_value_name(new, name));
}

fn calls(ir: &Ir, function: Op) -> Vec<Op> {
    let (mut all, symbols) = (ir.find_all(ir.root(), CALL), Symbols::default());
    all.retain(|&call| ir.prop(call, "callee").and_then(|callee| symbols.resolve(ir, call, callee)) == Some(function));
    all
}
