//! `drop-equivalent-buffer-results`: a private function stops returning what its caller has passed in.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Options, Pass};
use crate::dialects::function_like::RESULT_ATTRS;
use crate::dialects::{func, memref};
use crate::ir::{Ir, Op, Result, Symbols, Value, msg};
use crate::rewrite::{Cursor, Rewriter, SignatureChange};

pub static PASS: Pass = Pass {
    name: "drop-equivalent-buffer-results",
    summary: "Removes each result of a private function that is always one of its arguments.",
    anchor: Some("builtin.module"),
    options: &[],
    run,
};

fn run(rw: &mut Rewriter, module: Op, _: &Options) -> Result {
    let (symbols, mut calls, mut named_otherwise) =
        (Symbols::default(), FxHashMap::<Op, Vec<Op>>::default(), FxHashSet::default());
    let mut earlier_calls = FxHashSet::default();
    for op in rw.walk(module) {
        match rw.resolve_callable(op, &symbols).filter(|_| rw.is(op, func::CALL)) {
            Some(callee) => {
                if may_take_its_own_result(rw, op, &earlier_calls) {
                    named_otherwise.insert(callee);
                }
                earlier_calls.insert(op);
                calls.entry(callee).or_default().push(op);
            }
            None if rw.has_regions(op) || rw.has_only_defaults(op) => {}
            None => named_otherwise.extend(rw.mentioned_symbols(op, &symbols)),
        }
    }
    for function in rw.children(module).filter(|&op| rw.is(op, func::FUNC)).collect::<Vec<_>>() {
        let returns = rw.returns(function);
        let handed_back = |result| argument_behind(rw, function, &returns, result);
        let arguments: Vec<Option<usize>> = (0..rw.signature(function).results.len()).map(handed_back).collect();
        let dropped: Vec<usize> = (0..arguments.len()).filter(|&result| arguments[result].is_some()).collect();
        if dropped.is_empty() {
            continue;
        }
        rw.focus(function);
        if rw.visibility(function) == "public" || named_otherwise.contains(&function) {
            rw.step("Keep a signature", |_| {
                msg!("This function only hands back an argument as result {}, but not all of its callers can be updated.", dropped)
            });
            continue;
        }
        let kept: Vec<bool> = arguments.iter().map(Option::is_none).collect();
        returns.iter().for_each(|&op| {
            let operands = only(rw.operands(op), &kept);
            rw.set_operands(op, &operands);
        });
        let old = rw.signature(function).clone();
        let change =
            SignatureChange::of(&old).without_results(dropped.iter().map(|&result| (result, arguments[result])));
        rw.declare_signature(function, |_| change);
        rw.set_prop(function, "function_type", rw.type_attr(rw.function_type(old.inputs, only(&old.results, &kept))));
        drop_result_attrs(rw, function, &kept);
        calls.remove(&function).into_iter().flatten().for_each(|call| update_call(rw, call, &arguments, &kept));
        rw.valid_step("Drop a result that is an argument", |ir| {
            let args = ir.body(function).map_or(&[][..], |entry| ir.args(entry));
            let pairs: Vec<_> =
                dropped.iter().filter_map(|&it| Some(msg!("result {} is {}", it, args[arguments[it]?]))).collect();
            msg!("At every return, {}. A caller has that already, and uses what it has passed.", pairs)
        })?;
    }
    Ok(())
}

/// In a graph region or an unreachable block, calls can hand a value round in a circle, and nothing else would then define it.
fn may_take_its_own_result(ir: &Ir, call: Op, earlier_calls: &FxHashSet<Op>) -> bool {
    let mut makers = ir.operands(call).iter().filter_map(|&operand| ir.defined_by(operand, func::CALL));
    makers.any(|maker| !earlier_calls.contains(&maker))
}

/// The argument that every return gives at this position, with or without casts.
fn argument_behind(ir: &Ir, function: Op, returns: &[Op], result: usize) -> Option<usize> {
    let mut arguments = returns.iter().map(|&op| {
        let source = |&value: &Value| ir.defined_by(value, "memref.cast").map(|cast| ir.operand(cast, 0));
        let origin = std::iter::successors(Some(ir.operand(op, result)), source).take(ir.value_count()).last()?;
        // One cast cannot undo every chain of them.
        let (from, to) = (ir.type_of(origin), ir.type_of(ir.operand(op, result)));
        ir.argument_position(function, origin).filter(|_| from == to || memref::can_cast(ir, from, to))
    });
    let first = arguments.next()??;
    arguments.all(|other| other == Some(first)).then_some(first)
}

fn update_call(rw: &mut Rewriter, call: Op, arguments: &[Option<usize>], kept: &[bool]) {
    for (position, argument) in arguments.iter().enumerate() {
        let Some(passed) = argument.map(|argument| rw.operand(call, argument)) else { continue };
        let (result, after) = (rw.results(call)[position], Cursor::after(rw, call));
        let ty = rw.type_of(result);
        let value = if rw.type_of(passed) == ty {
            passed
        } else {
            rw.at(after, |rw| rw.insert_value(memref::cast(passed, ty)))
        };
        rw.replace_all_uses(result, value);
    }
    drop_result_attrs(rw, call, kept);
    rw.retain_results(call, kept);
}

fn drop_result_attrs(rw: &mut Rewriter, op: Op, kept: &[bool]) {
    if let Some(all) = rw.prop(op, RESULT_ATTRS).and_then(|all| rw.as_array(all)) {
        rw.set_prop(op, RESULT_ATTRS, rw.signature_attrs_prop(only(all, kept)));
    }
}

fn only<T: Copy>(items: &[T], kept: &[bool]) -> Vec<T> {
    items.iter().zip(kept).filter(|(_, is_kept)| **is_kept).map(|(&item, _)| item).collect()
}
