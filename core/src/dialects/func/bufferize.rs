//! How functions are bufferized: the signature, the returns and all calls change in one step.

use super::{CALL, FUNC, RETURN};
use crate::dialects::function_like::ARG_ATTRS;
use crate::dialects::{cf, memref};
use crate::interfaces::{
    BufferRelation, Bufferizable, BufferizationState, FunctionSummary, LayoutMap, TensorAccess, TensorContents,
    TensorOrigin,
};
use crate::ir::{Attr, AttrKind, Dialect, Ir, Op, Result, Type, Use, Value, ensure, msg};
use crate::rewrite::{Cursor, Rewriter};

const WRITABLE: &str = "bufferization.writable";
const LAYOUT: &str = "bufferization.buffer_layout";
/// What a function does with an argument. The callers of a declaration take it on trust.
pub const ACCESS: &str = "bufferization.access";

pub(super) fn define(d: &mut Dialect) {
    let explanation = "The function takes and returns buffers in place of tensors, and its calls follow.";
    d.extend(FUNC).bufferizable(Bufferizable {
        origin: |ir, _, argument| {
            let function = ir.owner_of(argument);
            let writable =
                ir.argument_position(function, argument).and_then(|at| argument_attr(ir, function, at, WRITABLE));
            let read_only = (writable == Some(Attr::FALSE)).then_some("it has `bufferization.writable = false`");
            TensorOrigin { read_only, ..Default::default() }
        },
        buffer_type: |ir, state, argument| match ir.argument_position(ir.owner_of(argument), argument) {
            Some(position) => argument_type(ir, state, ir.owner_of(argument), position),
            None => cf::block_argument_type(ir, state, argument),
        },
        check,
        repeats: |_, _| false,
        ..Bufferizable::new("Bufferize a signature", explanation, rewrite)
    });
    d.extend(RETURN).bufferizable(Bufferizable::WITH_PARENT);
    d.extend(CALL).bufferizable(Bufferizable {
        access: call_access,
        origin: call_origin,
        buffer_type: |ir, state, result| state.function_layout.buffer_type(ir, ir.type_of(result)),
        // The callee rewrites its calls.
        ..Bufferizable::new("", "", |_, _, _| {})
    });
}

fn argument_attr(ir: &Ir, function: Op, position: usize, name: &str) -> Option<Attr> {
    ir.lookup(ir.signature_attrs(function, ARG_ATTRS, position), name)
}

fn argument_type(ir: &Ir, state: &BufferizationState, function: Op, position: usize) -> Type {
    let ty = ir.signature(function).inputs[position];
    match argument_attr(ir, function, position, LAYOUT) {
        _ if !ir.is_tensor(ty) => ty,
        Some(layout) => ir.buffer_type_with(ty, Some(layout), None),
        None => state.function_layout.buffer_type(ir, ty),
    }
}

fn check(ir: &Ir, function: Op) -> Result {
    for (position, &ty) in ir.signature(function).inputs.iter().enumerate().filter(|(_, ty)| ir.is_tensor(**ty)) {
        let Some(layout) = argument_attr(ir, function, position, LAYOUT) else { continue };
        let rank = match ir.attr_kind(layout) {
            AttrKind::AffineMap(map) => Some(map.dims as usize),
            AttrKind::Strided { strides, .. } => Some(strides.len()),
            _ => None,
        };
        ensure!(rank.is_some() && rank == ir.rank(ty), "the `{}` {} is no layout for {}", LAYOUT, layout, ty);
    }
    cf::check_branches(ir, function)
}

fn summary<'a>(ir: &Ir, state: &'a BufferizationState, call: Op) -> Option<&'a FunctionSummary> {
    state.functions.get(&ir.resolve_callable(call, &state.symbols)?)?.summary.as_ref()
}

fn call_access(ir: &Ir, state: &BufferizationState, call: Op, position: usize) -> TensorAccess {
    let results = ir.results(call);
    let mut access = match summary(ir, state, call) {
        Some(summary) => {
            let argument = &summary.arguments[position];
            let relation = |&result: &usize| match summary.results[result].equivalent {
                Some(equivalent) if equivalent == position && argument.results.len() == 1 => BufferRelation::Equivalent,
                _ => BufferRelation::Unknown,
            };
            let aliases = argument.results.iter().map(|result| (results[*result], relation(result))).collect();
            TensorAccess { reads: argument.reads, writes: argument.writes, aliases, ..Default::default() }
        }
        None => {
            let tensors = results.iter().filter(|&&result| ir.is_tensor_value(result));
            let aliases = tensors.map(|&result| (result, BufferRelation::Unknown)).collect();
            TensorAccess { reads: true, writes: true, aliases, ..Default::default() }
        }
    };
    let declaration = ir.resolve_callable(call, &state.symbols).filter(|&callee| ir.body(callee).is_none());
    if let Some(declared) = declaration.and_then(|callee| ir.as_str(argument_attr(ir, callee, position, ACCESS)?)) {
        (access.reads, access.writes) = (declared.contains("read"), declared.contains("write"));
    }
    TensorAccess { is_exclusive: access.writes, ..access }
}

fn call_origin(ir: &Ir, state: &BufferizationState, result: Value) -> TensorOrigin {
    let (call, position) = (ir.owner_of(result), ir.value_position(result));
    let results = ir.results(call);
    let (shares_with, is_read_only, is_argument) = match summary(ir, state, call).map(|it| &it.results[position]) {
        Some(it) => {
            (it.shares_with.iter().map(|&other| results[other]).collect(), it.is_read_only, it.equivalent.is_some())
        }
        None => {
            let has_body = ir.resolve_callable(call, &state.symbols).is_some_and(|callee| ir.body(callee).is_some());
            let first = results.iter().copied().find(|&other| has_body && ir.is_tensor_value(other));
            (first.into_iter().collect(), has_body && state.has_read_only_tensors, false)
        }
    };
    TensorOrigin {
        contents: if is_argument { TensorContents::Implied } else { TensorContents::MaybeNew },
        read_only: is_read_only.then_some("the callee may return a constant, or another buffer that is read-only"),
        shares_with,
    }
}

fn rewrite(rw: &mut Rewriter, state: &mut BufferizationState, function: Op) {
    let old = rw.signature(function).clone();
    let inputs: Vec<Type> = (0..old.inputs.len()).map(|at| argument_type(rw, state, function, at)).collect();
    let converted = |&ty: &Type| if rw.is_tensor(ty) { state.function_layout.buffer_type(rw, ty) } else { ty };
    let mut results: Vec<Type> = old.results.iter().map(converted).collect();
    let info = state.functions.remove(&function).unwrap_or_default();
    if let Some(entry) = rw.body(function) {
        for (argument, &ty) in rw.args(entry).to_vec().into_iter().zip(&inputs) {
            if rw.is_tensor_value(argument) {
                state.retype(rw, argument, ty);
            }
        }
        cf::bufferize_branches(rw, state, rw.regions(function)[0]);
        let returns = rw.returns(function);
        returns.iter().for_each(|&op| pass_operands(rw, state, op, &results));
        if state.function_layout == LayoutMap::Infer && !info.keeps_result_types {
            sharpen_results(rw, &returns, &mut results);
        }
        drop_hints(rw, function);
    }
    if inputs == old.inputs && results == old.results {
        return;
    }
    for call in info.calls {
        pass_operands(rw, state, call, &inputs);
        for (result, &ty) in rw.results(call).to_vec().into_iter().zip(&results) {
            receive(rw, state, result, ty);
        }
    }
    rw.set_prop(function, "function_type", rw.type_attr(rw.function_type(inputs, results)));
}

/// Gives a call or a return buffers of these types for its tensors.
fn pass_operands(rw: &mut Rewriter, state: &BufferizationState, op: Op, types: &[Type]) {
    for (position, &ty) in types.iter().enumerate() {
        let (slot, operand) = (rw.operand_use(op, position), rw.operand(op, position));
        if rw.is_tensor_value(operand) {
            let buffer = rw.at(Cursor::Before(op), |rw| state.buffer_as(rw, operand, ty));
            state.pass(rw, slot, buffer);
        }
    }
}

/// Gives the result of a call the type `ty`.
fn receive(rw: &mut Rewriter, state: &BufferizationState, result: Value, ty: Type) {
    let old = rw.type_of(result);
    if rw.is_tensor(old) {
        state.retype(rw, result, ty);
    } else if old != ty {
        let slots: Vec<Use> = rw.uses(result).collect();
        rw.set_type(result, ty);
        let cast = rw.at(Cursor::after_definition(rw, result), |rw| rw.insert_value(memref::cast(result, old)));
        slots.into_iter().for_each(|slot| rw.set_use(slot, cast));
    }
}

/// Returns each buffer without the cast before it, where all returns then agree on its type.
fn sharpen_results(rw: &mut Rewriter, returns: &[Op], results: &mut [Type]) {
    for (position, result) in results.iter_mut().enumerate() {
        let uncast = |&op: &Op| {
            let returned = rw.operand(op, position);
            rw.defined_by(returned, "memref.cast").map_or(returned, |cast| rw.operand(cast, 0))
        };
        let buffers: Vec<Value> = returns.iter().map(uncast).collect();
        let Some(ty) = buffers.first().map(|&first| rw.type_of(first)).filter(|ty| ty != result) else { continue };
        if buffers.iter().all(|&buffer| rw.type_of(buffer) == ty) {
            *result = ty;
            returns.iter().zip(buffers).for_each(|(&op, buffer)| rw.set_operand(op, position, buffer));
            rw.explain(|_| {
                msg!("Result {} gets the type that the body gives it, which leaves a cast unused.", position)
            });
        }
    }
}

/// Removes the attributes that only this pass reads.
fn drop_hints(rw: &mut Rewriter, function: Op) {
    let Some(old) = rw.prop(function, ARG_ATTRS) else { return };
    let without = |&attrs: &Attr| [WRITABLE, LAYOUT].iter().fold(attrs, |attrs, name| rw.with_entry(attrs, name, None));
    let new = rw.signature_attrs_prop(rw.as_array(old).unwrap_or_default().iter().map(without).collect());
    if new != Some(old) {
        rw.set_prop(function, ARG_ATTRS, new);
    }
}
