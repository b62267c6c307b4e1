//! The `compat` mode: the choices of AKG's pass before its commit 6ec75bdf7, faults included. Where that crashes, this gives an error.

use rustc_hash::FxHashSet;

use super::back_view::{ALLOC, COLLAPSE, EXPAND, Mode, RESHAPE, source, split_sizes, stores_into};
use super::connect::{Connector, Placement, Site, simplify_unit_reshape};
use super::finish::finish;
use super::signature::{self, Results, unconverted_fate};
use super::tags::Tagger;
use crate::dialects::memref;
use crate::dialects::views::reassociation;
use crate::ir::{Diagnostic, Ir, Op, Result, Value, error, msg};
use crate::passes::out_params::Fate;
use crate::rewrite::Rewriter;

pub(super) fn convert(rw: &mut Rewriter, function: Op, tagger: &mut Tagger, results: Results) -> Result {
    let returns = rw.returns(function);
    let fates = choose_fates(rw, function, returns.first().copied(), results);
    let conversion = signature::convert(rw, function, &fates, tagger);
    // What counts as returned: the values of the first `return`, and the out-parameters connected so far.
    let mut returned: FxHashSet<Value> =
        returns.iter().take(1).flat_map(|&first| rw.operands(first)).copied().collect();
    let mut connector = Connector::new(function, Mode::Compat);
    for return_op in returns {
        for (position, &out) in conversion.outs.iter().enumerate() {
            if unconverted_fate(rw, function, &[return_op], position, results).is_some() && out.is_none() {
                continue;
            }
            rw.focus(return_op);
            let placement = place(rw, rw.operand(return_op, position), out, &returned);
            if let Some((placement, out)) = placement.map_err(|error| error.at(rw.loc(return_op)))?.zip(out) {
                connector.connect(rw, Site { return_op, position }, out, placement);
                returned.insert(out);
            }
        }
    }
    finish(
        rw,
        &signature::ConvertedFunction { is_new: true, ..conversion },
        &connector.mirrored,
        results != Results::Keep,
    );
    Ok(())
}

/// Only the first `return` is looked at, and types not at all.
fn choose_fates(ir: &Ir, function: Op, first_return: Option<Op>, results: Results) -> Vec<Fate> {
    let fate = |position| match first_return {
        Some(op) => unconverted_fate(ir, function, &[op], position, results).unwrap_or(Fate::Converted),
        None if ir.body(function).is_some() => Fate::Kept,
        None => Fate::Converted,
    };
    (0..ir.signature(function).results.len()).map(fate).collect()
}

/// How `value` gets into `out`. `None` if AKG's pass leaves it out.
fn place(
    rw: &mut Rewriter,
    value: Value,
    out: Option<Value>,
    returned: &FxHashSet<Value>,
) -> Result<Option<Placement>> {
    let Some(definition) = rw.defining_op(value) else {
        if let Some(out) = out.filter(|&out| out != value) {
            leave_unconnected(rw, value, out, "a block argument");
        }
        return Ok(None);
    };
    let Some(out) = out else {
        let mixed = error!("{} has no out-parameter, because the first `return` gives an argument in its place", value);
        return Err(suggest_default_mode(mixed));
    };
    match rw.op_name(definition) {
        ALLOC => Ok(Some(Placement::InPlace(value))),
        COLLAPSE | EXPAND | RESHAPE => {
            let value = simplify_unit_reshape(rw, value);
            place_view(rw, rw.defining_op(value).unwrap_or(definition), out, returned)
        }
        _ => {
            let unsupported = error!(
                "unsupported pattern: {} comes from {}, so its out-parameter is never written",
                value, definition
            );
            rw.report(suggest_default_mode(unsupported));
            leave_unconnected(rw, value, out, "neither an allocation nor a reshaped view");
            Ok(None)
        }
    }
}

fn place_view(rw: &mut Rewriter, view: Op, out: Value, returned: &FxHashSet<Value>) -> Result<Option<Placement>> {
    let (value, source) = (rw.result(view), source(rw, view));
    if [value, source].iter().any(|&buffer| rw.as_memref(rw.type_of(buffer)).is_none()) {
        leave_unconnected(rw, value, out, "a reshape from or to an unranked buffer");
        return Ok(None);
    }
    check_one_dynamic_size_a_group(rw, view)?;
    if !returned.contains(&source) {
        return Ok(Some(Placement::InPlace(source)));
    }
    if rw.is(view, RESHAPE) && rw.only_use(value).is_none() {
        let crash = error!("{} has another use, and AKG's pass crashes when it erases such a `memref.reshape`", value);
        return Err(suggest_default_mode(crash).at(rw.loc(view)));
    }
    Ok(Some(Placement::Mirror(stores_into(rw, source))))
}

fn check_one_dynamic_size_a_group(ir: &Ir, view: Op) -> Result {
    let shape = memref::shape_of(ir, ir.type_of(source(ir, view)));
    if ir.is(view, COLLAPSE) && reassociation::of(ir, view).into_iter().any(|group| split_sizes(&shape[group]).0 > 1) {
        let crash =
            error!("{} joins two dynamic sizes, and AKG's pass crashes when it tries to part them", ir.result(view));
        return Err(suggest_default_mode(crash).at(ir.loc(view)));
    }
    Ok(())
}

fn leave_unconnected(rw: &mut Rewriter, value: Value, out: Value, what: &'static str) {
    rw.step("Leave a result unconnected", |_| {
        msg!("{} is {}, which AKG's pass does nothing about: its contents never reach {}.", value, what, out)
    });
}

fn suggest_default_mode(error: Diagnostic) -> Diagnostic {
    error.help(msg!("without `compat`, the pass handles this"))
}
