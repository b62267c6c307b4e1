//! `ownership-based-buffer-deallocation`: the plan for a whole module, and the signatures that it changes.

use rustc_hash::FxHashSet;

use super::frees::Frees;
use super::summaries::Summaries;
use super::{blocks, preconditions, sharing};
use crate::dialects::function_like::RESULT_ATTRS;
use crate::ir::{Attr, Ir, Op, Result, Symbols, Trait, Type, Value, counted, msg};
use crate::passes::add_out_parameter::is_output;
use crate::rewrite::{Rewriter, SignatureChange};

/// What the blocks of every function go by.
#[derive(Default)]
pub struct Plan {
    /// The functions that return a flag with each buffer. Any other hands over all the buffers that it returns.
    pub dynamic: FxHashSet<Op>,
    /// The allocations that are not this pass's to free.
    pub manual: FxHashSet<Value>,
    pub symbols: Symbols,
}

pub fn run(rw: &mut Rewriter, scope: Op, all_private_are_dynamic: bool) -> Result {
    let functions = functions_with_buffers(rw, scope);
    functions.iter().try_for_each(|&function| preconditions::check(rw, function))?;

    let summaries = Summaries::of(rw, &functions);
    let (mut frees, mut observant_calls) = (Frees::default(), Vec::new());
    for &function in &functions {
        let buffers = summaries.buffers(function);
        frees.survey(rw, buffers);
        // A pass that is nested under one function may not touch another.
        observant_calls.extend((scope != function).then(|| sharing::observant_calls(rw, &summaries, function)));
    }
    let mut plan = Plan { manual: frees.take_over(rw), ..Plan::default() };
    if all_private_are_dynamic {
        plan.dynamic = changeable_functions(rw);
    }
    sharing::keep_shared(rw, &summaries, observant_calls.concat(), &mut plan);

    for function in functions_with_buffers(rw, scope) {
        blocks::deallocate(rw, function, &plan);
        if plan.dynamic.contains(&function) {
            return_flags(rw, function);
        }
    }
    Ok(())
}

pub fn functions_with_buffers(ir: &Ir, scope: Op) -> Vec<Op> {
    let defines_buffer = |op| ir.values_defined_by(op).any(|value| ir.is_buffer(value));
    let has_buffers = |op| defines_buffer(op) || ir.descendants(op).any(defines_buffer);
    ir.find_all_that(scope, |op| ir.is_callable(op) && ir.body(op).is_some() && has_buffers(op))
}

/// The functions whose signatures may change: they are private, and are only ever called by name.
pub fn changeable_functions(ir: &Ir) -> FxHashSet<Op> {
    let (symbols, mut private, mut mentioned) = (Symbols::default(), FxHashSet::default(), Vec::new());
    for op in ir.walk(ir.root()) {
        if ir.is_callable(op) && ir.body(op).is_some() && ir.visibility(op) == "private" {
            private.insert(op);
        } else if ir.callee(op).is_none() && !ir.has_regions(op) && !ir.has_trait(op, Trait::Symbol) {
            mentioned.extend(ir.mentioned_symbols(op, &symbols));
        }
    }
    mentioned.iter().for_each(|function| _ = private.remove(function));
    private
}

/// Whether `value` is the memory of an argument that `add-out-parameter` has made an output.
pub fn is_out_parameter(ir: &Ir, function: Op, value: Value) -> bool {
    ir.argument_position(function, ir.view_root(value)).is_some_and(|argument| is_output(ir, function, argument))
}

/// Whether the result at `position` is always an out-parameter. It stays the caller's, and needs no copy.
pub fn returns_out_parameter(ir: &Ir, function: Op, position: usize) -> bool {
    let returns = ir.returns(function);
    !returns.is_empty() && returns.iter().all(|&op| is_out_parameter(ir, function, ir.operand(op, position)))
}

/// Gives the results that `op`, a function or a call, has gained their empty dictionaries.
pub fn pad_result_attrs(rw: &mut Rewriter, op: Op, count: usize) {
    if let Some(dictionaries) = rw.prop(op, RESULT_ATTRS).and_then(|all| rw.as_array(all)) {
        let padded = rw.array_attr([dictionaries, &vec![Attr::EMPTY_DICT; count]].concat());
        rw.set_prop(op, RESULT_ATTRS, padded);
    }
}

fn return_flags(rw: &mut Rewriter, function: Op) {
    let old = rw.signature(function).clone();
    let flags = vec![Type::I1; old.results.iter().filter(|&&ty| rw.is_memref(ty)).count()];
    if flags.is_empty() {
        return;
    }
    rw.focus(function);
    rw.declare_signature(function, |_| SignatureChange::of(&old).with_added_results(flags.len()));
    let new = rw.function_type(old.inputs, [&old.results[..], &flags].concat());
    rw.set_prop(function, "function_type", rw.type_attr(new));
    pad_result_attrs(rw, function, flags.len());
    rw.step("Return ownership flags", |_| {
        msg!(
            "The function gains {}. A caller owns a buffer that it gets only if its flag holds.",
            counted(flags.len(), "result")
        )
    });
}
