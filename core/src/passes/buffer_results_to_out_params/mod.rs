//! `buffer-results-to-out-params`: MLIR's own way to turn returned buffers into arguments.
//!
//! The whole module is planned before anything changes, so a refusal leaves it as it was.

mod hoisting;
mod lost_aliases;
mod plan;

use super::{OptionKind, Options, Pass, PassOption};
use crate::dialects::function_like::{ARG_ATTRS, RESULT_ATTRS};
use crate::dialects::{builtin, func, memref};
use crate::ir::{Attr, FunctionType, Op, Result, Value, counted, msg};
use crate::rewrite::Rewriter;
use plan::{Call, Conversion};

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
    let (conversions, calls) = plan::plan(rw, module, options)?;
    for mut conversion in conversions {
        rw.focus(conversion.function);
        conversion.warnings.drain(..).for_each(|warning| rw.report(warning));
        let outs = change_signature(rw, &conversion, options.flag("add-result-attr"));
        for return_op in func::returns(rw, conversion.function) {
            change_return(rw, &conversion, return_op, &outs);
        }
    }
    calls.into_iter().for_each(|call| change_call(rw, call));
    Ok(())
}

/// Gives the new arguments, one for each of `conversion.positions`.
fn change_signature(rw: &mut Rewriter, conversion: &Conversion, marks: bool) -> Vec<Value> {
    let Conversion { function, ref positions, .. } = *conversion;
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
    rw.set_prop(function, "function_type", rw.type_attr(rw.function_type(rw.types_of(rw.args(entry)), kept)));
    rw.set_prop(function, ARG_ATTRS, rw.signature_attrs_prop(arg_attrs));
    rw.set_prop(function, RESULT_ATTRS, rw.signature_attrs_prop(result_attrs));
    rw.step("Turn results into arguments", |ir| {
        let name = ir.symbol_name(function).unwrap_or_default();
        msg!("`@{}` takes {} in place of returning {}.", name, &outs[..], counted(outs.len(), "buffer"))
    });
    outs
}

fn change_return(rw: &mut Rewriter, conversion: &Conversion, return_op: Op, outs: &[Value]) {
    rw.focus(return_op);
    for (&position, &out) in conversion.positions.iter().zip(outs) {
        let buffer = rw.operand(return_op, position);
        if let Some(alloc) = rw.defining_op(buffer).filter(|_| conversion.homes.get(&buffer) == Some(&position)) {
            rw.replace_op(alloc, &[out]);
            rw.step("Hoist an allocation", |_| msg!("The caller makes {}, which stands in for {}.", out, buffer));
        } else {
            rw.insert(memref::copy(buffer, out));
            rw.step("Copy into an out-parameter", |_| match conversion.not_hoisted.get(&(return_op, position)) {
                Some(why) => msg!("{} gets the elements of {}, which is not hoisted: {}.", out, buffer, why.clone()),
                None => msg!("{} gets the elements of {}.", out, buffer),
            });
        }
    }
    if !outs.is_empty() || rw.attrs(return_op) != Attr::EMPTY_DICT {
        let kept = others(rw, rw.operands(return_op));
        rw.replace_with(return_op, func::return_op(&kept));
        rw.step("Rebuild a return", |_| msg!("It now gives {}, and has no attributes.", kept));
    }
}

/// The values that stay results.
fn others(rw: &Rewriter, values: &[Value]) -> Vec<Value> {
    values.iter().copied().filter(|&value| rw.as_memref(rw.type_of(value)).is_none()).collect()
}

fn change_call(rw: &mut Rewriter, Call { op, callee, outs }: Call) {
    if outs.is_empty() && rw.all_attrs(op).len() == 1 {
        return;
    }
    rw.focus(op);
    let mut buffers = Vec::new();
    for (result, size_arguments) in outs {
        let (ty, sizes): (_, Vec<Value>) =
            (rw.type_of(result), size_arguments.iter().map(|&at| rw.operand(op, at)).collect());
        let plain = rw.memref_like(ty, rw.shape(ty).unwrap_or_default().to_vec(), None);
        let buffer = rw.insert_value(memref::alloc(plain, &sizes));
        let out = if plain == ty { buffer } else { rw.insert_value(memref::cast(buffer, ty)) };
        rw.replace_all_uses(result, out);
        buffers.push(out);
    }
    let kept = others(rw, rw.results(op));
    let call = rw.insert(func::call(callee, &[rw.operands(op), &buffers].concat(), &rw.types_of(&kept)));
    for (position, old) in kept.into_iter().enumerate() {
        rw.replace_all_uses(old, rw.results(call)[position]);
    }
    rw.note_successor(op, call);
    rw.erase_op(op);
    rw.step("Update a call", |_| msg!("The caller makes and passes {} for {} to fill.", buffers, callee));
}
