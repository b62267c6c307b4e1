//! The last steps in a function: rebuild its returns, drop results if asked, and sweep.

use super::back_view::{ALLOC, COLLAPSE, Chain, EXPAND, RESHAPE};
use super::connect::erase_replaced;
use super::signature::{ConvertedFunction, kept};
use crate::dialects::func;
use crate::dialects::function_like::RESULT_ATTRS;
use crate::ir::{Attr, FunctionType, Name, Op, Value, counted, msg};
use crate::passes::out_params::Fate;
use crate::rewrite::{Rewriter, SignatureChange};

pub(super) fn finish(rw: &mut Rewriter, conversion: &ConvertedFunction, mirrored: &[Value], drops_results: bool) {
    let ConvertedFunction { function, ref fates, ref outs, is_new } = *conversion;
    let returns = rw.returns(function);
    if fates.contains(&Fate::Converted) {
        returns.iter().for_each(|&op| rebuild_return(rw, op, outs));
    }
    for &view in mirrored {
        // The sweep takes the other kinds of view.
        if let Some(reshape) = rw.defined_by(view, RESHAPE).filter(|&op| !rw.is_erased(op)) {
            erase_replaced(rw, &Chain { views: vec![reshape], root: view });
        }
    }
    rw.focus(function);
    let has_buffer_result = fates.iter().any(|&fate| fate != Fate::Kept);
    if drops_results && has_buffer_result {
        drop_results(rw, function, fates);
    }
    // One sweep can make work for another, which a second run must not take up.
    if is_new && has_buffer_result && !returns.is_empty() {
        let kinds = [EXPAND, COLLAPSE, ALLOC].map(|kind| rw.name(kind));
        let candidates = rw.find_all_that(function, |op| kinds.contains(&rw.op_kind(op)));
        kinds.into_iter().for_each(|kind| sweep(rw, &candidates, kind));
    }
}

fn rebuild_return(rw: &mut Rewriter, old: Op, outs: &[Option<Value>]) {
    let operands: Vec<Value> = rw.operands(old).iter().zip(outs).map(|(&value, out)| out.unwrap_or(value)).collect();
    rw.focus(old);
    let new = rw.replace_with(old, func::return_op(&operands));
    rw.label(new, "rebuilt return");
    rw.step("Rebuild the return", |_| {
        let outs: Vec<Value> = outs.iter().flatten().copied().collect();
        msg!("A new `return` hands back {}: a converted result is its out-parameter.", outs)
    });
}

fn drop_results(rw: &mut Rewriter, function: Op, fates: &[Fate]) {
    for op in rw.returns(function) {
        rw.set_operands(op, &kept(rw.operands(op), fates));
    }
    let FunctionType { inputs, results } = rw.signature(function).clone();
    let left = kept(&results, fates);
    let dropped = counted(results.len() - left.len(), "result");
    let leaving = fates.iter().enumerate().filter_map(|(position, fate)| match *fate {
        Fate::Kept => None,
        Fate::HandedBack(argument) => Some((position, Some(argument))),
        _ => Some((position, None)),
    });
    rw.declare_signature(function, |ir| SignatureChange::of(ir.signature(function)).without_results(leaving));
    rw.set_prop(function, RESULT_ATTRS, kept_result_attrs(rw, function, fates));
    rw.set_prop(function, "function_type", rw.type_attr(rw.function_type(inputs, left)));
    rw.step("Drop results", |_| msg!("The function loses {}: the caller holds that memory already.", dropped));
}

/// The `res_attrs` of a function or a call, for the results that stay.
pub(super) fn kept_result_attrs(rw: &Rewriter, op: Op, fates: &[Fate]) -> Option<Attr> {
    let all: Vec<Attr> = (0..fates.len()).map(|position| rw.signature_attrs(op, RESULT_ATTRS, position)).collect();
    rw.signature_attrs_prop(kept(&all, fates))
}

fn sweep(rw: &mut Rewriter, candidates: &[Op], kind: Name) {
    let is_unused = |&op: &Op| rw.op_kind(op) == kind && !rw.has_used_result(op);
    let unused: Vec<Op> = candidates.iter().copied().filter(is_unused).collect();
    if !unused.is_empty() {
        unused.iter().for_each(|&op| rw.erase_op(op));
        rw.step("Sweep", |ir| {
            let values: Vec<Value> = unused.iter().map(|&op| ir.result(op)).collect();
            msg!("Every unused `{}` is erased: {}.", ir.text(kind), values)
        });
    }
}
