//! Moves that take away functions, ops and attributes.

use rustc_hash::FxHashSet;

use super::site::Site;
use super::substitutes::give_away_uses;
use crate::ir::{Ir, Op, Symbols, Trait};

/// Removes the symbols that `function` does not need. It is a good first guess, and saves checking them all again.
pub fn keep_only(ir: &mut Ir, function: &str) {
    let (symbols, mut needed) = (Symbols::default(), FxHashSet::default());
    let mut waiting = Vec::from_iter(symbols.lookup(ir, ir.root(), ir.name(function)));
    while let Some(symbol) = waiting.pop() {
        for user in needed.insert(symbol).then(|| ir.walk(symbol)).into_iter().flatten() {
            waiting.extend(ir.entries(ir.props(user)).iter().filter_map(|prop| symbols.resolve(ir, user, prop.value)));
        }
    }
    let others: Vec<Op> = ir.children(ir.root()).filter(|op| !needed.is_empty() && !needed.contains(op)).collect();
    others.into_iter().for_each(|op| ir.erase_op(op));
}

pub fn symbols(ir: &Ir) -> Vec<Site> {
    let tables = ir.walk(ir.root()).into_iter().filter(|&op| ir.has_trait(op, Trait::SymbolTable));
    tables.flat_map(|table| ir.children(table)).map(|op| (op, 0)).collect()
}

/// The ops that are no terminators, last to first, so that an op's users are tried before it.
pub fn all_but_terminators(ir: &Ir) -> Vec<Site> {
    let ops = ir.walk_post(ir.root()).into_iter().rev().skip(1);
    ops.filter(|&op| !ir.has_trait(op, Trait::Terminator)).map(|op| (op, 0)).collect()
}

pub fn remove(ir: &mut Ir, (op, _): Site) {
    let results = ir.results(op).to_vec();
    if give_away_uses(ir, op, &results) {
        ir.erase_op(op);
    }
}

/// Discardable attributes first, and then properties, of which the verifier lets only the optional ones go.
pub fn attributes(ir: &Ir) -> Vec<Site> {
    let count = |op| ir.entries(ir.attrs(op)).len() + ir.entries(ir.props(op)).len();
    ir.walk(ir.root()).into_iter().flat_map(|op| (0..count(op)).rev().map(move |position| (op, position))).collect()
}

pub fn remove_attribute(ir: &mut Ir, (op, position): Site) {
    let (attrs, props) = (ir.entries(ir.attrs(op)), ir.entries(ir.props(op)));
    let Some(entry) = attrs.iter().chain(props).nth(position) else { return };
    let name = ir.text(entry.name).to_owned();
    if position < attrs.len() { ir.set_attr(op, &name, None) } else { ir.set_prop(op, &name, None) }
}
