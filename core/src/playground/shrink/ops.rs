//! Moves that take away functions, ops and attributes.

use rustc_hash::FxHashSet;

use super::Site;
use super::signatures::add_argument;
use crate::analysis::EffectKind;
use crate::ir::{Ir, Op, Symbols, Trait, Value};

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

/// Last to first, so that an op's users have had their turn.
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

/// Gives the uses of each of `values` to something that is there before `op`. Returns whether all found one.
pub fn give_away_uses(ir: &mut Ir, op: Op, values: &[Value]) -> bool {
    values.iter().all(|&value| {
        if !ir.is_used(value) {
            return true;
        }
        let heir = nearest_like(ir, op, value)
            .or_else(|| if is_allocated(ir, value) { None } else { add_argument(ir, op, value) });
        heir.map(|heir| ir.replace_all_uses(value, heir)).is_some()
    })
}

/// Passes treat the caller's memory quite unlike a function's own. Trading one for the other would find another bug.
fn is_allocated(ir: &Ir, value: Value) -> bool {
    let effects = ir.defining_op(ir.view_root(value)).and_then(|op| ir.own_effects(op));
    effects.into_iter().flatten().any(|effect| effect.kind == EffectKind::Allocate)
}

/// Something that `op` could use instead of `value`, its own operands first.
fn nearest_like(ir: &Ir, op: Op, value: Value) -> Option<Value> {
    let outer = ir.ancestors(op).take_while(|&outer| outer == op || !ir.has_trait(outer, Trait::IsolatedFromAbove));
    let visible = outer.flat_map(|outer| {
        let earlier = std::iter::successors(ir.prev_op(outer), |&earlier| ir.prev_op(earlier));
        let blocks = [ir.parent_block(outer), ir.parent_region(outer).and_then(|region| ir.entry_block(region))];
        earlier
            .flat_map(|earlier| ir.results(earlier))
            .chain(blocks.into_iter().flatten().flat_map(|block| ir.args(block)))
    });
    let traits = |value| (ir.type_of(value), is_allocated(ir, value));
    ir.operands(op).iter().chain(visible).copied().find(|&other| other != value && traits(other) == traits(value))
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
