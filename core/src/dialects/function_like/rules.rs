//! The rules of functions, calls and returns.

use super::{ARG_ATTRS, RESULT_ATTRS};
use crate::ir::{
    FunctionType, Ir, Message, Op, Result, Symbols, Trait, Type, Value, bail, counted, ensure, error, msg, suggest,
};

pub(in crate::dialects) fn verify(ir: &Ir, op: Op) -> Result {
    let FunctionType { inputs, results } = ir.signature(op);
    for (prop, count, noun) in [(ARG_ATTRS, inputs.len(), "argument"), (RESULT_ATTRS, results.len(), "result")] {
        let Some(all) = ir.prop(op, prop).and_then(|all| ir.as_array(all)) else { continue };
        ensure!(all.len() == count, "has {}, but `{}` has {} entries", counted(count, noun), prop, all.len());
        let mut names = all.iter().flat_map(|&one| ir.entries(one)).map(|entry| ir.text(entry.name));
        if let Some(name) = names.find(|name| !name.contains('.')) {
            bail!("takes only {} attributes that start with a dialect's name, and `{}` does not", noun, name);
        }
    }
    let Some(entry) = ir.body(op) else { return Ok(()) };
    mismatch(ir, ir.args(entry), inputs, "argument")
        .map_or(Ok(()), |(has, wanted)| Err(error!("has an entry block with {}, but its type says {}", has, wanted)))
}

/// How `values` differ from `types`: what is there, and what should be.
fn mismatch(ir: &Ir, values: &[Value], types: &[Type], noun: &str) -> Option<(Message, Message)> {
    if values.len() != types.len() {
        return Some((counted(values.len(), noun), msg!("{}", types.len())));
    }
    let position = (0..types.len()).find(|&position| ir.type_of(values[position]) != types[position])?;
    Some((msg!("{} as {} {}", ir.type_of(values[position]), noun, position), msg!("{}", types[position])))
}

/// The function, defined by an op called `kind`, that the property `prop` of `user` names.
pub fn resolve_function(ir: &Ir, user: Op, prop: &str, kind: &str, symbols: &Symbols) -> Result<Op> {
    let Some(reference) = ir.prop(user, prop) else { bail!("needs the attribute `{}`", prop) };
    match symbols.resolve(ir, user, reference) {
        Some(function) if ir.is(function, kind) => Ok(function),
        Some(other) => Err(error!("refers to {}, which is a {} and not a `{}`", reference, other, kind)
            .note(ir.loc(other), msg!("it is defined here"))),
        None => {
            let siblings = ir.enclosing(user, Trait::SymbolTable).into_iter().flat_map(|table| ir.children(table));
            let names = siblings.filter_map(|op| ir.symbol_name(op));
            let likely = ir.as_flat_symbol(reference).and_then(|name| suggest(name, names));
            Err(error!("refers to {}, which the nearest module does not define", reference).help(likely))
        }
    }
}

/// Holds the arguments and results of `call` against the type of what it calls.
pub fn verify_call_types(ir: &Ir, call: Op, arguments: &[Value], callee: &FunctionType) -> Result {
    if let Some((has, wanted)) = mismatch(ir, arguments, &callee.inputs, "argument") {
        bail!("passes {}, but the callee takes {}", has, wanted);
    }
    mismatch(ir, ir.results(call), &callee.results, "result")
        .map_or(Ok(()), |(has, wanted)| Err(error!("expects {}, but the callee returns {}", has, wanted)))
}

/// Holds `call` against its `callee`, which is defined by an op called `kind`.
pub fn verify_call(ir: &Ir, call: Op, kind: &str, symbols: &Symbols) -> Result {
    let callee = resolve_function(ir, call, "callee", kind, symbols)?;
    verify_call_types(ir, call, ir.operands(call), ir.signature(callee))
        .map_err(|error| error.note(ir.loc(callee), msg!("the callee is defined here")))
}

/// Holds a terminator's operands against the results of the function that it is in.
pub fn verify_return(ir: &Ir, op: Op) -> Result {
    let Some(function) = ir.parent_op(op) else { return Ok(()) };
    let Some((has, wanted)) = mismatch(ir, ir.operands(op), &ir.signature(function).results, "result") else {
        return Ok(());
    };
    let name = ir.symbol_name(function).unwrap_or_default();
    let fault = error!("gives {}, but `@{}` returns {}", has, name, wanted);
    Err(fault.note(ir.loc(function), msg!("the function is declared here")))
}
