//! `symbol-dce`: removes the symbols that nothing public leads to.

use rustc_hash::FxHashSet;

use super::{Options, Pass};
use crate::ir::{Ir, Message, Op, Result, Symbols, Trait, error, msg};
use crate::rewrite::Rewriter;

pub static PASS: Pass = Pass {
    name: "symbol-dce",
    summary: "Removes private functions and globals that nothing refers to.",
    anchor: None,
    options: &[],
    run,
};

fn run(rewriter: &mut Rewriter, scope: Op, _: &Options) -> Result {
    if !rewriter.has_trait(scope, Trait::SymbolTable) {
        return Err(error!("`symbol-dce` runs on an op that holds symbols, not on {}", scope).at(rewriter.loc(scope)));
    }
    let live = live_ops(rewriter, scope);
    // One step for a whole table, and outer ones first, since dead symbols may refer to each other.
    for table in rewriter.walk(scope) {
        if !rewriter.has_trait(table, Trait::SymbolTable) || rewriter.is_erased(table) {
            continue;
        }
        let dead: Vec<Op> = rewriter.children(table).filter(|op| !live.contains(op)).collect();
        if !dead.is_empty() {
            rewriter.focus(table);
            dead.iter().for_each(|&symbol| rewriter.erase_op(symbol));
            rewriter.valid_step("Remove unused symbols", |ir| {
                let name = |&symbol: &Op| msg!("`@{}`", ir.symbol_name(symbol).unwrap_or_default());
                msg!(
                    "Nothing that can be seen from outside leads to {}.",
                    dead.iter().map(name).collect::<Vec<Message>>()
                )
            })?;
        }
    }
    Ok(())
}

/// The ops directly in a symbol table that have to stay.
fn live_ops(ir: &Ir, scope: Op) -> FxHashSet<Op> {
    let (symbols, mut live, mut pending) = (Symbols::default(), FxHashSet::default(), roots(ir, scope, scope));
    while let Some(op) = pending.pop() {
        if live.insert(op) {
            pending.extend(ir.mentioned_symbols(op, &symbols));
            pending.extend(outermost_tables(ir, op).into_iter().flat_map(|table| roots(ir, table, scope)));
        }
    }
    live
}

/// The ops of `table` that stay even if nothing in `scope` refers to them.
fn roots(ir: &Ir, table: Op, scope: Op) -> Vec<Op> {
    let is_closed = |op| ir.parent_op(op).is_none() || ir.symbol_name(op).is_none() || ir.visibility(op) == "private";
    let is_hidden = ir.ancestors(table).take_while(|&op| op != scope).chain([scope]).any(is_closed);
    let is_discardable = |op| match ir.visibility(op) {
        _ if !ir.has_trait(op, Trait::Symbol) || ir.symbol_name(op).is_none() => false,
        "private" => true,
        "nested" => is_hidden,
        _ => false,
    };
    ir.children(table).filter(|&op| !is_discardable(op)).collect()
}

/// `op` if it is a symbol table, and else those in it that lie in no other.
fn outermost_tables(ir: &Ir, op: Op) -> Vec<Op> {
    let (mut tables, mut pending) = (Vec::new(), vec![op]);
    while let Some(op) = pending.pop() {
        if ir.has_trait(op, Trait::SymbolTable) { tables.push(op) } else { pending.extend(ir.children(op)) }
    }
    tables
}
