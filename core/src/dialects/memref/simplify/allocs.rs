//! Buffers whose sizes turn out to be constant, or that nothing reads.

use super::casts::before_cast;
use super::{sharpen, source_of_same_type};
use crate::dialects::index_list::{self, OpFoldResult};
use crate::dialects::memref::rules::shape_of;
use crate::ir::{Dialect, Ir, MemRefType, Op, OpSpec, Type, TypeKind, Value};
use crate::rewrite::{Attempt, Fold, Pattern, Rewriter, decline, require};

const STATIC_SIZES: &str = "Make sizes static";
const STATIC_SIZES_WHY: &str = "A constant size can be written in the type; a cast keeps the old type for the users.";

const ERASE_UNREAD: Pattern = Pattern::new(
    "Erase an unread buffer",
    "The buffer is only stored into and freed, so nothing can tell whether it was there.",
    erase_unread,
);

pub(super) fn define(d: &mut Dialect) {
    for name in ["memref.alloc", "memref.alloca"] {
        d.extend(name).pattern(STATIC_SIZES, STATIC_SIZES_WHY, make_alloc_static).patterns(&[ERASE_UNREAD]);
    }
    d.extend("memref.realloc").patterns(&[ERASE_UNREAD]);
    d.extend("memref.view")
        .fold(
            "Drop a view of the same bytes",
            "It starts at byte 0 and has its source's static type.",
            "a shift of 0, and its source's static type",
            same_bytes,
        )
        .pattern(STATIC_SIZES, STATIC_SIZES_WHY, make_view_static)
        .pattern("View the bytes before their cast", "A cast changes the type, not the bytes.", view_without_cast);
}

/// The result's type with the constants of the group `sizes` written in, and the sizes that are left.
fn with_constant_sizes(ir: &Ir, op: Op, sizes: &str) -> Attempt<(Type, Vec<Value>)> {
    let (ty, given) = (ir.result_type(op), ir.group(op, sizes));
    let folded: Vec<OpFoldResult> =
        index_list::join(shape_of(ir, ty), given).into_iter().map(|size| size.folded(ir, 0)).collect();
    let (shape, left) = index_list::split(&folded);
    require!(left.len() < given.len(), "no size operand is a constant of 0 or more");
    let memref = ir.as_memref(ty).ok_or("its result has no rank")?;
    Ok((ir.make_type(TypeKind::MemRef(MemRefType { shape, ..memref.clone() })), left))
}

fn make_alloc_static(rw: &mut Rewriter, op: Op) -> Attempt {
    let (ty, sizes) = with_constant_sizes(rw, op, "dynamicSizes")?;
    let def = rw.shared_def(op);
    let spec = OpSpec::new(&def.name).operands(&sizes).operands(rw.group(op, "symbolOperands"));
    sharpen(rw, op, spec.prop("alignment", rw.prop(op, "alignment")).result(ty))
}

fn erase_unread(rw: &mut Rewriter, op: Op) -> Attempt {
    let buffer = rw.result(op);
    let is_blind =
        |user| rw.is(user, "memref.dealloc") || rw.is(user, "memref.store") && rw.get(user, "value") != buffer;
    if let Some(user) = rw.users(buffer).find(|&user| !is_blind(user)) {
        decline!("a {} uses the buffer", user);
    }
    for user in rw.users(buffer).chain([op]).collect::<Vec<_>>() {
        rw.erase_op(user);
    }
    Ok(())
}

fn same_bytes(ir: &mut Ir, op: Op) -> Option<Fold> {
    let is_whole = ir.has_static_shape(ir.result_type(op)) && ir.constant_int(ir.get(op, "byte_shift")) == Some(0);
    source_of_same_type(ir, op).filter(|_| is_whole)
}

fn view(ir: &Ir, op: Op, source: Value, sizes: &[Value], ty: Type) -> OpSpec<'static> {
    OpSpec::new("memref.view").operand(source).operand(ir.get(op, "byte_shift")).operands(sizes).result(ty)
}

fn make_view_static(rw: &mut Rewriter, op: Op) -> Attempt {
    let (ty, sizes) = with_constant_sizes(rw, op, "sizes")?;
    sharpen(rw, op, view(rw, op, rw.get(op, "source"), &sizes, ty))
}

fn view_without_cast(rw: &mut Rewriter, op: Op) -> Attempt {
    let bytes = before_cast(rw, rw.get(op, "source")).ok_or("its source is not a cast of a ranked memref")?;
    require!(rw.has_identity_layout(rw.type_of(bytes)), "what was cast has a layout");
    rw.replace_with(op, view(rw, op, bytes, rw.group(op, "sizes"), rw.result_type(op)));
    Ok(())
}
