//! Questions about a buffer that its type, or the op that made it, answers.

use super::casts::{SKIP_CASTS, before_cast};
use super::{producer, start_from};
use crate::dialects::arith;
use crate::dialects::index_list::{self, OpFoldResult};
use crate::dialects::memref::metadata::known_dimension;
use crate::dialects::memref::rules::shape_of;
use crate::dialects::memref::{self, dropped_dims};
use crate::dialects::views::{self, Slice};
use crate::ir::{DYNAMIC, Dialect, Ir, Op, Type, Value};
use crate::rewrite::{Attempt, Cursor, Fold, FoldRule, Rewriter, require};

pub(super) fn define(d: &mut Dialect) {
    d.extend("memref.dim")
        .fold(
            "Read a size off the type",
            "The dimension is static.",
            "a constant dimension, whose size is in the type",
            static_size,
        )
        .fold(
            "Reuse a size",
            "The op that made the memref was given that size.",
            "a constant dimension, and a memref from an op that takes its sizes",
            given_size,
        )
        .folds(&[FoldRule { apply: dim_without_cast, ..SKIP_CASTS }])
        .pattern("Load a size from the shape", "A reshape has the sizes that its shape operand held.", size_of_reshape);
    d.extend("memref.rank").fold("Read the rank off the type", "The memref is ranked.", "a ranked memref", |ir, op| {
        ir.rank(ir.get_type(op, "memref")).map(|rank| ir.index_attr(rank as i64).into())
    });
    d.extend("memref.extract_strided_metadata")
        .fold(
            "Read metadata off the type",
            "A static offset, size or stride is a constant.",
            "a used result whose value is in the type",
            static_parts,
        )
        .folds(&[FoldRule { apply: parts_without_cast, ..SKIP_CASTS }]);
    d.extend("memref.assume_alignment").fold(
        "Drop a repeated promise",
        "The same alignment was assumed.",
        "an operand of which the same alignment is assumed already",
        |ir, op| {
            let earlier = producer(ir, op, "memref.assume_alignment")?;
            (ir.prop(earlier, "alignment") == ir.prop(op, "alignment")).then(|| ir.result(earlier).into())
        },
    );
}

fn static_size(ir: &mut Ir, op: Op) -> Option<Fold> {
    let size = shape_of(ir, ir.get_type(op, "source"))[known_dimension(ir, op)?];
    (size != DYNAMIC).then(|| ir.index_attr(size).into())
}

fn given_size(ir: &mut Ir, op: Op) -> Option<Fold> {
    let (dim, maker) = (known_dimension(ir, op)?, ir.defining_op(ir.get(op, "source"))?);
    let shape = shape_of(ir, ir.get_type(op, "source"));
    let sizes = match ir.op_name(maker) {
        "memref.alloc" | "memref.alloca" => index_list::join(shape, ir.group(maker, "dynamicSizes")),
        "memref.view" => index_list::join(shape, ir.group(maker, "sizes")),
        "memref.subview" => views::kept(&Slice::of(ir, maker).sizes, &dropped_dims(ir, maker)?),
        _ => return None,
    };
    sizes[dim].value().map(Fold::from)
}

fn dim_without_cast(ir: &mut Ir, op: Op) -> Option<Fold> {
    known_dimension(ir, op).and_then(|_| memref::skip_casts(ir, op))
}

fn size_of_reshape(rw: &mut Rewriter, op: Op) -> Attempt {
    let reshape = producer(rw, op, "memref.reshape").ok_or("its source is not a `memref.reshape`")?;
    let index = rw.get(op, "index");
    require!(is_defined_before(rw, index, reshape, op), "{} is not known to be there when the reshape runs", index);
    // The shape may be written to later, so it is read where the reshape read it.
    rw.cursor = Cursor::after(rw, reshape);
    let mut size = rw.insert_value(memref::load(rw, rw.get(reshape, "shape"), &[index]));
    if rw.type_of(size) != Type::INDEX {
        size = rw.insert_value(arith::cast("arith.index_cast", size, Type::INDEX));
    }
    rw.replace_op(op, &[size]);
    Ok(())
}

/// Whether `value`, which `user` uses, is plainly there at `op` too.
fn is_defined_before(ir: &Ir, value: Value, op: Op, user: Op) -> bool {
    let home = ir.defining_block(value);
    if home == ir.parent_block(op) {
        return ir.defining_op(value).is_none_or(|definition| ir.is_before(definition, op));
    }
    let region = home.and_then(|block| ir.block_region(block));
    ir.parent_block(op) == ir.parent_block(user) || ir.ancestors(op).skip(1).any(|it| ir.parent_region(it) == region)
}

/// The offset, sizes and strides that an `extract_strided_metadata` gives: numbers where the type has them.
pub fn known_parts(ir: &Ir, op: Op) -> Vec<OpFoldResult> {
    let ty = ir.get_type(op, "source");
    let Some(layout) = ir.strided(ty) else { return Vec::new() };
    let numbers = [&[layout.offset], shape_of(ir, ty), &layout.strides].concat();
    let part = |(number, &result)| {
        if number == DYNAMIC { OpFoldResult::Dynamic(result) } else { OpFoldResult::Static(number) }
    };
    numbers.into_iter().zip(&ir.results(op)[1..]).map(part).collect()
}

/// A fold cannot replace only some results, so this one makes the constants itself. As in MLIR, the driver meets
/// them in its next round, which decides their order.
fn static_parts(ir: &mut Ir, op: Op) -> Option<Fold> {
    let mut fold = None;
    for (position, part) in known_parts(ir, op).into_iter().enumerate() {
        let result = ir.results(op)[position + 1];
        if let (OpFoldResult::Static(number), true) = (part, ir.is_used(result)) {
            let block = ir.parent_block(op)?;
            let constant = ir.create_op(&arith::constant_index(ir, number), ir.loc(op));
            ir.place_op(constant, block, Some(op));
            ir.replace_all_uses(result, ir.result(constant));
            fold = Some(Fold::InPlace);
        }
    }
    fold
}

fn parts_without_cast(ir: &mut Ir, op: Op) -> Option<Fold> {
    start_from(ir, op, before_cast(ir, ir.operand(op, 0))?)
}
