//! Globals and the addresses of symbols.

use std::rc::Rc;

use super::values::{constant, numbers_of};
use crate::dialects::llvm::layout::Extent;
use crate::dialects::llvm::{FUNC, GLOBAL, as_array_type};
use crate::exec::scalar::Format;
use crate::exec::{
    Compiler, Constant, Datum, Global, Semantics, Shape, Sort, Start, Storage, function_address, unusable,
};
use crate::ir::{Dialect, Int, Ir, Op, Type};

const ADDRESS_OF: &str = "llvm.mlir.addressof";

pub(super) fn define(d: &mut Dialect) {
    d.extend(GLOBAL).with(Semantics::Global(describe));
    d.extend(ADDRESS_OF).semantics(address_of);
}

/// The lengths of the arrays that are nested in `ty`, and what the innermost holds.
fn flattened(ir: &Ir, mut ty: Type) -> (Vec<i64>, Sort) {
    let mut lengths = Vec::new();
    while let Some((length, element)) = as_array_type(ir, ty) {
        lengths.push(length);
        ty = element;
    }
    (lengths, Sort::of(ir, ty))
}

/// What a global holds at first, unless code has to compute that.
fn plain_start(ir: &Ir, op: Op) -> Option<Start> {
    let is_scalar = flattened(ir, ir.type_prop(op, "global_type")?).1.format().is_some();
    let Some(body) = ir.body(op) else {
        let is_external = ir.prop(op, "linkage").and_then(|linkage| ir.as_enum(linkage)) == Some(0);
        return match ir.prop(op, "value") {
            Some(value) => numbers_of(ir, value).filter(|_| is_scalar).map(Start::Given),
            None => Some(if is_external { Start::Generated } else { Start::Declared }),
        };
    };
    match ir.op_name(ir.defining_op(*ir.operands(ir.last_op(body)?).first()?)?) {
        "llvm.mlir.undef" | "llvm.mlir.poison" => Some(Start::Unwritten),
        "llvm.mlir.zero" if is_scalar => Some(Start::Given(Constant { sizes: None, numbers: vec![Int::Small(0)] })),
        _ => None,
    }
}

/// Nested arrays of numbers or vectors have the shape that the memref had. Anything else is its bytes.
fn describe(ir: &Ir, op: Op, path: String) -> Option<Global> {
    let ty = ir.type_prop(op, "global_type")?;
    let shape = match flattened(ir, ty) {
        (lengths, element @ (Sort::Number(_) | Sort::Pointer | Sort::Shaped(_))) => {
            Shape::dense(Some(&lengths), element, true)
        }
        _ => Shape::dense(Some(&[Extent::of(ir, ty)?.size as i64]), Sort::Number(Format::bits(8)), true),
    };
    let start = plain_start(ir, op);
    let is_constant = ir.prop(op, "constant").is_some() && start.is_some();
    Some(Global { path, shape: Rc::new(shape), start: start.unwrap_or(Start::Unwritten), is_constant })
}

fn address_of(c: &mut Compiler, op: Op) {
    let (ir, name, result) = (c.ir, c.ir.prop(op, "global_name"), c.result());
    let Some(symbol) = c.resolve(name) else { return c.unsupported() };
    if ir.is(symbol, FUNC) {
        let Some(function) = c.callee(name) else { return c.unsupported() };
        return c.define(result, move |machine| match machine.get(function) {
            &Datum::Function(function) => Ok(Datum::int(function_address(function))),
            other => Err(unusable(other)),
        });
    }
    let Some(global) = c.global(name) else { return c.unsupported() };
    let is_new = c.temporary();
    let is_computed = plain_start(ir, symbol).is_none();
    c.define(result, move |machine| {
        if is_computed {
            machine.set_small(is_new, machine.used_global(&global.path).is_none().into());
        }
        let memory = machine.global(&global)?;
        machine.aligned_address(memory.as_view().ok_or_else(|| unusable(&memory))?).map(Datum::int)
    });
    if !is_computed {
        return;
    }
    // Globals that are computed from each other would be compiled without end.
    if ir.ancestors(op).any(|outer| ir.is(outer, GLOBAL)) {
        return c.unsupported();
    }
    let (done, value) = (c.label(), c.temporary());
    let sort = Sort::of(ir, ir.type_prop(symbol, "global_type").unwrap_or(Type::NONE));
    c.jump_if(done, move |machine| Ok(!machine.is_true(is_new)?));
    match ir.prop(symbol, "value") {
        Some(given) => constant(c, value, given, sort.clone()),
        None if ir.has_several_blocks(ir.regions(symbol)[0]) => c.unsupported(),
        None => c.region(ir.regions(symbol)[0], &[value]),
    }
    let is_constant = ir.prop(symbol, "constant").is_some();
    c.emit(move |machine| {
        let address = machine.int(result)?;
        machine.store_to(address, &sort, &machine.get(value).clone())?;
        machine.locate(address)?.0.storage.set(if is_constant { Storage::ReadOnly } else { Storage::Variable });
        Ok(())
    });
    c.place(done);
}
