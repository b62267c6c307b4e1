//! What the ops of `memref` do that allocate, read and write.

use super::dma::Transfer;
use crate::dialects::arith::atomic_op_name;
use crate::dialects::index_list;
use crate::exec::{
    Action, Compiler, Constant, Datum, Dims, Global, Semantics, Shape, Slot, Sort, Sorts, Start, Stop, Storage,
    does_nothing, listed, require, runs_region, yields,
};
use crate::ir::{Attr, Dialect, Ir, Op, Strided, Type, msg};

/// What `malloc` gives on 64-bit platforms.
const MALLOC_ALIGNMENT: u64 = 16;

pub(super) fn define(d: &mut Dialect) {
    d.add(Sorts(sort));
    d.extend("memref.alloc").semantics(|c, op| allocate(c, op, Storage::Heap));
    d.extend("memref.alloca").semantics(|c, op| allocate(c, op, Storage::Stack));
    d.extend("memref.realloc").semantics(realloc);
    d.extend("memref.dealloc").semantics(|c, _| {
        let memref = c.operand(0);
        c.emit(move |machine| machine.view(memref)?.allocation.deallocate());
        c.describe(|| Action::Free(memref));
    });
    d.extend("memref.alloca_scope").semantics(alloca_scope);
    d.extend("memref.global").with(Semantics::Global(global));
    d.extend("memref.get_global").semantics(|c, op| c.get_global(c.ir.prop(op, "name")));
    d.extend("memref.load").semantics(|c, _| {
        let (result, memref, indices) = (c.result(), c.get("memref"), c.group("indices"));
        c.load(result, memref, indices);
    });
    d.extend("memref.store").semantics(|c, _| {
        let (value, memref, indices) = (c.operand(0), c.get("memref"), c.group("indices"));
        c.store(value, memref, indices);
    });
    d.extend("memref.copy").semantics(copy);
    d.extend("memref.atomic_rmw").semantics(|c, op| {
        update(c, |c, old, new| match atomic_op_name(c.ir.int_prop(op, "kind").unwrap_or_default() as u32) {
            Some(name) => {
                let operands = [old, c.get("value")];
                c.compute_as(name, c.sort(c.ir.result(op)).format(), new, &operands);
            }
            None => {
                let value = c.get("value");
                c.assign(&[new], &[value]);
            }
        });
    });
    d.extend("memref.generic_atomic_rmw")
        .semantics(|c, op| update(c, |c, old, new| c.apply(c.ir.regions(op)[0], &[old], &[new])));
    d.extend("memref.dma_start").semantics(|c, op| {
        let Ok(Transfer { source, target, count, stride, .. }) = Transfer::of(c.ir, op) else { return c.unsupported() };
        let [source, target] = [source, target].map(|(memref, indices)| (c.slot(memref), c.slots(indices)));
        let count = c.slot(count);
        transfer(c, source, target, count, !stride.is_empty());
    });
    for name in ["memref.alloca_scope.return", "memref.atomic_yield"] {
        d.extend(name).semantics(yields);
    }
    for name in ["memref.prefetch", "memref.dma_wait"] {
        d.extend(name).semantics(does_nothing);
    }
}

/// A memref whose layout has no strides is left opaque.
fn sort(ir: &Ir, ty: Type) -> Option<Sort> {
    let mut shape = Shape::dense(ir.shape(ty), Sort::of(ir, ir.element_type(ty).filter(|_| ir.is_memref(ty))?), true);
    if ir.as_memref(ty).is_some_and(|memref| memref.layout.is_some()) {
        let Strided { strides, offset } = ir.strided(ty)?;
        shape.layout = Some((Dims::from_vec(strides), offset));
    }
    Some(shape.into())
}

fn allocate(c: &mut Compiler, op: Op, storage: Storage) {
    let Sort::Shaped(shape) = c.sort(c.ir.result(op)) else { return c.unsupported() };
    let sizes = index_list::join(shape.sizes.as_deref().unwrap_or_default(), c.ir.group(op, "dynamicSizes"));
    let (sizes, result) = (index_list::slots(c, &sizes), c.result());
    if !c.ir.group(op, "symbolOperands").is_empty() {
        return c.stop(Stop::unsupported(msg!("has no semantics in the interpreter when its layout takes symbols")));
    }
    let least = if storage == Storage::Heap { MALLOC_ALIGNMENT } else { 1 };
    let alignment = c.ir.int_prop(op, "alignment").map_or(least, |stated| least.max(stated.unsigned_abs()));
    let described = c.action(|| Action::Allocate(result, shape.clone(), sizes.clone(), storage));
    c.define(result, move |machine| {
        let view = machine.allocate(&shape, machine.ints(&sizes)?, storage)?;
        machine.align(&view, alignment);
        Ok(view.into())
    });
    c.describe(|| described);
}

fn realloc(c: &mut Compiler, op: Op) {
    let Sort::Shaped(shape) = c.sort(c.ir.result(op)) else { return c.unsupported() };
    let sizes = index_list::join(shape.sizes.as_deref().unwrap_or_default(), c.ir.group(op, "dynamicResultSize"));
    let (source, sizes, result) = (c.get("source"), index_list::slots(c, &sizes), c.result());
    c.define(result, move |machine| {
        let (old, new) =
            (machine.view(source)?.clone(), machine.allocate(&shape, machine.ints(&sizes)?, Storage::Heap)?);
        machine.burn(old.copying_fuel().min(new.copying_fuel()))?;
        old.copy_to(&new)?;
        old.allocation.deallocate().map(|()| new.into())
    });
}

fn alloca_scope(c: &mut Compiler, op: Op) {
    let height = c.temporary();
    c.define(height, |machine| Ok(Datum::int(machine.stack_height() as i64)));
    runs_region(c, op);
    c.emit(move |machine| machine.int(height).map(|height| machine.unwind(height as usize)));
}

fn global(ir: &Ir, op: Op, path: String) -> Option<Global> {
    let start = match ir.prop(op, "initial_value") {
        None if ir.visibility(op) != "public" => Start::Declared,
        None => Start::Generated,
        Some(Attr::UNIT) => Start::Unwritten,
        Some(value) => Start::Given(Constant::of(ir, value)?),
    };
    let shape = Sort::of(ir, ir.type_prop(op, "type")?).shape()?.clone();
    Some(Global { path, shape, start, is_constant: ir.prop(op, "constant").is_some() })
}

/// A copy may go in any order. So an element may be copied onto itself, but no other overlap is defined.
fn copy(c: &mut Compiler, _: Op) {
    let (source, target) = (c.get("source"), c.get("target"));
    c.emit(move |machine| {
        machine.burn(machine.view(source)?.copying_fuel())?;
        let (source, target) = (machine.view(source)?, machine.view(target)?);
        require!(
            source.sizes == target.sizes,
            "copies sizes {} to sizes {}",
            listed(&source.sizes),
            listed(&target.sizes)
        );
        require!(!source.clashes_with(target), "writes an element that it also reads, for another index");
        source.copy_to(target)
    });
    c.describe(|| Action::Copy(source, target));
}

/// Replaces an element with what `change` compiles from the old one, which is also the op's result.
fn update(c: &mut Compiler, change: impl FnOnce(&mut Compiler, Slot, Slot)) {
    let (old, new, memref, indices) = (c.result(), c.temporary(), c.get("memref"), c.group("indices"));
    c.atomically(|c| {
        c.load(old, memref, indices.clone());
        change(c, old, new);
        c.store(new, memref, indices);
    });
}

/// A transfer of neighbouring elements, which is done as soon as it starts. Each side is a memref and its indices.
pub fn transfer(c: &mut Compiler, source: (Slot, Vec<Slot>), target: (Slot, Vec<Slot>), count: Slot, is_strided: bool) {
    if is_strided {
        return c.stop(Stop::unsupported(msg!("has no semantics in the interpreter when it has a stride")));
    }
    c.emit(move |machine| {
        let count = machine.int(count)?;
        let [from, to] = [&source, &target].map(|(memref, indices)| {
            let view = machine.view(*memref)?;
            machine.address(view, indices)?;
            let run =
                view.relaid(view.position(&machine.ints(indices)?), Dims::from_elem(count, 1), Dims::from_elem(1, 1));
            run.ok_or_else(|| Stop::undefined(msg!("is given the negative count {}", count)))
        });
        let (from, to) = (from?, to?);
        machine.burn(from.copying_fuel())?;
        from.copy_to(&to)
    });
}
