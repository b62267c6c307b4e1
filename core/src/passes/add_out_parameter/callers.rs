//! Brings calls up to date: the caller makes the buffers, and passes them.

use super::calls::{CallGraph, Function, arguments, refusal};
use super::connect::StandIns;
use super::finish::kept_result_attrs;
use super::placement::Plan;
use super::signature::{Fate, kept, out_types, pad_argument_attrs};
use crate::dialects::function_like::RESULT_ATTRS;
use crate::dialects::index_list::OpFoldResult;
use crate::dialects::memref;
use crate::dialects::views::Slice;
use crate::ir::{DYNAMIC, FunctionType, Ir, Op, OpSpec, Result, Strided, Type, Value, msg};
use crate::rewrite::Rewriter;

/// Ops that see past a buffer's elements, to how it lies in its allocation.
const LAYOUT_OPS: [&str; 2] = ["memref.reinterpret_cast", "memref.extract_strided_metadata"];

/// Refuses if `caller` cannot make a buffer that it will have to pass.
pub(super) fn check(ir: &Ir, graph: &CallGraph, caller: &Function, plan: &Plan) -> Result {
    for &call in &caller.calls {
        let Some((_, callee)) = graph.target(call) else { continue };
        let converted = ir.results(call).iter().filter(|&&result| graph.is_converted_result(ir, result));
        for &result in converted.filter(|result| !plan.homes.contains_key(result)) {
            let ty = ir.type_of(result);
            let cause = match layout_reader(ir, result) {
                _ if !ir.has_static_shape(ty) => msg!("this caller cannot know the size of {}, a {}", result, ty),
                _ if ir.has_identity_layout(ty) => continue,
                Some(op) => msg!("this caller cannot make the layout of {}, which {} depends on", result, op),
                None if concrete_layout(ir, ty).is_some() => continue,
                None => msg!("this caller cannot make the layout of {}, a {}", result, ty),
            };
            return Err(refusal(ir, callee.op, call, cause));
        }
    }
    Ok(())
}

fn layout_reader(ir: &Ir, buffer: Value) -> Option<Op> {
    let mut pending = vec![buffer];
    while let Some(buffer) = pending.pop().filter(|_| pending.len() < ir.value_count()) {
        for user in ir.users(buffer) {
            if LAYOUT_OPS.contains(&ir.op_name(user)) {
                return Some(user);
            }
            pending.extend(ir.results(user).iter().filter(|&&view| ir.view_source(view) == Some(buffer)));
        }
    }
    None
}

/// Strides and an offset that fit a type with a static shape, and how many elements they span.
fn concrete_layout(ir: &Ir, ty: Type) -> Option<(Strided, i64)> {
    let (shape, Strided { mut strides, offset }) = (ir.shape(ty)?, ir.strided(ty)?);
    let reach = |stride: i64, size: i64| stride.checked_mul((size - 1).max(0));
    let (mut lowest, mut highest) = (0i64, 0i64);
    for (&stride, &size) in strides.iter().zip(shape).filter(|(stride, _)| **stride != DYNAMIC) {
        let end = if stride < 0 { &mut lowest } else { &mut highest };
        *end = end.checked_add(reach(stride, size)?)?;
    }
    for (stride, &size) in strides.iter_mut().zip(shape).rev().filter(|(stride, _)| **stride == DYNAMIC) {
        *stride = highest.checked_sub(lowest)?.checked_add(1)?;
        highest = highest.checked_add(reach(*stride, size)?)?;
    }
    let offset = if offset == DYNAMIC { lowest.checked_neg()? } else { offset };
    (offset.checked_add(lowest)? >= 0)
        .then_some((Strided { strides, offset }, offset.checked_add(highest)?.checked_add(1)?))
}

pub(super) fn update(rw: &mut Rewriter, graph: &CallGraph, caller: &Function, stand_ins: &StandIns) {
    let changed =
        |&op: &Op| graph.target(op).filter(|(_, callee)| graph.changes_type(callee)).map(|(_, callee)| (op, callee));
    for (constant, callee) in caller.constants.iter().filter_map(changed) {
        rw.focus(constant);
        let value = rw.result(constant);
        rw.set_type(value, converted_type(rw, rw.type_of(value), &callee.fates, graph.drops_results));
        rw.step("Update a function value", |ir| {
            msg!("{} stands for `@{}`, so it gets its new type.", value, ir.symbol_name(callee.op).unwrap_or_default())
        });
    }
    for (call, callee) in caller.calls.iter().filter_map(changed) {
        update_call(rw, call, callee, stand_ins, graph.drops_results);
    }
}

fn converted_type(ir: &Ir, ty: Type, fates: &[Fate], drops_results: bool) -> Type {
    let Some(FunctionType { inputs, results }) = ir.as_function(ty) else { return ty };
    let inputs = inputs.iter().copied().chain(out_types(results, fates)).collect();
    ir.function_type(inputs, if drops_results { kept(results, fates) } else { results.clone() })
}

fn update_call(rw: &mut Rewriter, call: Op, callee: &Function, stand_ins: &StandIns, drops_results: bool) {
    rw.focus(call);
    let (fates, old_results) = (&callee.fates, rw.results(call).to_vec());
    let converted = old_results.iter().zip(fates).filter(|(_, fate)| **fate == Fate::Converted);
    let buffers: Vec<Value> = converted
        .map(|(result, _)| stand_ins.get(result).copied().unwrap_or_else(|| allocate(rw, rw.type_of(*result))))
        .collect();

    let name = rw.op_name(call).to_owned();
    let mut spec = OpSpec::new(&name).operands(&[rw.operands(call), &buffers].concat()).attrs(rw.attrs(call));
    spec.results.extend(rw.types_of(&if drops_results { kept(&old_results, fates) } else { old_results.clone() }));
    let props = rw.def(call).props.iter().filter_map(|prop| Some((prop.name, rw.prop(call, prop.name)?)));
    spec.props.extend(props);
    let new = rw.insert(spec);
    rw.note_successor(call, new);
    pad_argument_attrs(rw, new, arguments(rw, new).len());
    if drops_results {
        rw.set_prop(new, RESULT_ATTRS, kept_result_attrs(rw, call, fates));
    }

    let (mut buffers_left, mut results_left) = (buffers.iter(), rw.results(new).iter());
    let replacement = |&fate: &Fate| {
        let result = if drops_results && fate != Fate::Kept { None } else { results_left.next() };
        match fate {
            Fate::Converted => buffers_left.next().copied(),
            Fate::HandedBack(position) => Some(*result.unwrap_or(&arguments(rw, call)[position])),
            Fate::Kept => result.copied(),
        }
    };
    let replacements: Vec<Value> = fates.iter().filter_map(replacement).collect();
    rw.replace_op(call, &replacements);
    rw.step("Update a call", |ir| {
        let callee = ir.symbol_name(callee.op).unwrap_or_default();
        let origin = match old_results.iter().any(|result| stand_ins.contains_key(result)) {
            true => msg!("What the caller returns goes straight into its own out-parameter."),
            false => msg!("The caller allocates what the callee used to."),
        };
        match buffers.is_empty() {
            true => msg!("`@{}` no longer hands back its input, so the caller goes on using its own.", callee),
            false => msg!("`@{}` now writes into {}. {}", callee, buffers.clone(), origin),
        }
    });
}

/// A new buffer of a type that [`check`] has let through.
fn allocate(rw: &mut Rewriter, ty: Type) -> Value {
    let shape = memref::shape_of(rw, ty).to_vec();
    let buffer = match concrete_layout(rw, ty).filter(|_| !rw.has_identity_layout(ty)) {
        Some((layout, span)) if layout != Strided::row_major(&shape) => {
            let flat = rw.insert_value(memref::alloc(rw.memref_like(ty, vec![span], None), &[]));
            let statics = |numbers: &[i64]| numbers.iter().copied().map(OpFoldResult::Static).collect();
            let slice =
                Slice { offsets: statics(&[layout.offset]), sizes: statics(&shape), strides: statics(&layout.strides) };
            rw.insert_value(memref::reinterpret_cast(rw, flat, &slice, rw.memref_like(ty, shape, Some(layout))))
        }
        _ => rw.insert_value(memref::alloc(rw.memref_like(ty, shape, None), &[])),
    };
    if rw.type_of(buffer) == ty { buffer } else { rw.insert_value(memref::cast(buffer, ty)) }
}
