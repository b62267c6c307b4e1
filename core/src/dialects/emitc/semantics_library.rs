//! What `emitc.call_opaque` does for the functions of C's library that lowerings call.

use std::rc::Rc;

use super::CType;
use super::semantics::offset;
use super::semantics_operators::{give, read_as};
use crate::dialects::runner;
use crate::exec::{Compiler, Datum, Dims, Library, Shape, Sort, Stop, StopKind, Storage, require};
use crate::ir::{Attr, Dialect, Ir, Op, Type, Value, msg};

pub(super) fn define(d: &mut Dialect) {
    d.add(Library(runner::routine));
    d.extend("emitc.call_opaque").semantics(|c, op| {
        let callee = c.ir.str_prop(op, "callee").unwrap_or_default();
        if call(c, op, callee.trim_start_matches("std::")).is_none() {
            c.stop(Stop::unsupported(msg!(
                "calls `{}`, which the interpreter does not know for these arguments",
                callee
            )));
        }
    });
}

fn call(c: &mut Compiler, op: Op, callee: &str) -> Option<()> {
    let ir = c.ir;
    let written = ir.prop(op, "args").and_then(|args| ir.as_array(args));
    if callee == "sizeof" {
        let (result, ty) = (c.slot(*ir.results(op).first()?), measured_type(ir, op, written)?);
        c.preset(result, Datum::int(size_of(ir, ty)?));
        return Some(());
    }
    let operand = |&arg: &Attr| {
        ir.operands(op).get(ir.as_int(arg).filter(|_| ir.attr_type(arg) == Some(Type::INDEX))? as usize).copied()
    };
    let arguments: Vec<Value> =
        written.map_or(Some(ir.operands(op).to_vec()), |args| args.iter().map(operand).collect())?;
    match (callee, &arguments[..], ir.results(op).len()) {
        ("malloc", &[size], 1) | ("aligned_alloc", &[_, size], 1) => allocate(c, op, size, Storage::Heap)?,
        ("alloca" | "__builtin_alloca", &[size], 1) => allocate(c, op, size, Storage::Stack)?,
        ("free", &[pointer], 0) => {
            let pointer = c.slot(pointer);
            c.emit(move |machine| machine.view(pointer)?.allocation.deallocate());
        }
        ("memcpy" | "memmove", &[target, source, size], 0) => copy(c, [target, source, size], callee == "memmove")?,
        ("memset", &[target, byte, size], 0) => fill(c, target, byte, size)?,
        ("abort", [], 0) => c.stop(Stop::new(StopKind::Aborted, msg!("calls `abort`"))),
        (_, [_, ..], 1) => mathematics(c, op, callee, &arguments)?,
        _ => return None,
    }
    Some(())
}

fn measured_type(ir: &Ir, op: Op, written: Option<&[Attr]>) -> Option<Type> {
    match (written, ir.operands(op)) {
        (Some(&[only]), []) => ir.as_type(only),
        (None, &[only]) => Some(ir.type_of(only)),
        _ => None,
    }
}

fn size_of(ir: &Ir, ty: Type) -> Option<i64> {
    match CType::of(ir, ty) {
        Some(CType::Array(sizes, element)) => {
            sizes.iter().try_fold(size_of(ir, element)?, |all, &size| all.checked_mul(size))
        }
        Some(CType::LValue(held)) => size_of(ir, held),
        _ => Some(Sort::of(ir, ty)).filter(|sort| *sort != Sort::Opaque).map(|sort| sort.as_element().size as i64),
    }
}

fn allocate(c: &mut Compiler, op: Op, size: Value, storage: Storage) -> Option<()> {
    let bytes = Shape::dense(None, Sort::of(c.ir, Type::I8), true);
    let target = c.sort(c.ir.result(op)).shape()?.element.clone();
    let element = if target == Sort::Opaque { bytes.element.as_element() } else { target.as_element() };
    let (size, result) = (offset(c, size)?, c.result());
    c.define(result, move |machine| {
        // The size is unsigned, so what reads as negative is too much.
        let size = Some(machine.int(size)?).filter(|&size| size >= 0).unwrap_or(i64::MAX);
        let mut view = machine.allocate(&bytes, Dims::from_elem(size, 1), storage)?;
        (view.sizes, view.strides, view.element) = (Dims::new(), Dims::new(), element);
        Ok(view.into())
    });
    Some(())
}

fn copy(c: &mut Compiler, [target, source, size]: [Value; 3], may_overlap: bool) -> Option<()> {
    let (target, source, size) = (c.slot(target), c.slot(source), offset(c, size)?);
    c.emit(move |machine| {
        let (size, element) = (machine.int(size)?, machine.view(source)?.element);
        let count = size / element.size as i64;
        require!(size >= 0, "copies more bytes than any object has");
        if count * element.size as i64 != size {
            return Err(Stop::unsupported(msg!("copies part of an element")));
        }
        machine.burn(count as u64)?;
        let (from, to) = (machine.view(source)?, machine.view(target)?);
        let (start, end) = (from.address_of(from.offset), to.address_of(to.offset));
        let overlaps = Rc::ptr_eq(&from.allocation, &to.allocation) && start.abs_diff(end) < size as u64;
        require!(may_overlap || !overlaps, "calls `memcpy` on bytes that overlap");
        (0..count).try_for_each(|number| {
            let byte = if overlaps && end > start { count - 1 - number } else { number } * element.size as i64;
            to.allocation.store(end.saturating_add(byte), element, &from.load(start.saturating_add(byte))?)
        })
    });
    Some(())
}

fn fill(c: &mut Compiler, target: Value, byte: Value, size: Value) -> Option<()> {
    let sort = Sort::of(c.ir, Type::I8);
    let (target, byte, size) = (c.slot(target), read_as(c, byte, sort.format()?)?, offset(c, size)?);
    let element = sort.as_element();
    c.emit(move |machine| {
        let size = machine.int(size)?;
        require!(size >= 0, "fills more bytes than any object has");
        machine.burn(size as u64)?;
        let (to, byte) = (machine.view(target)?, machine.get(byte));
        (0..size).try_for_each(|at| to.allocation.store(to.address_of(to.offset).saturating_add(at), element, byte))
    });
    Some(())
}

fn mathematics(c: &mut Compiler, op: Op, callee: &str, arguments: &[Value]) -> Option<()> {
    let computation = runner::libm_function(c.ir, callee, arguments.len())?;
    let format = computation.inputs[0];
    let operands: Vec<_> = arguments.iter().map(|&argument| read_as(c, argument, format)).collect::<Option<_>>()?;
    give(c, op, computation, &operands)
}
