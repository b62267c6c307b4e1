//! Views of buffers. A view is a pointer, with those of its sizes and strides that are not in its type.

use std::iter::zip;

use super::memory::position;
use super::{Lowering, Row};
use crate::analysis::IntRange;
use crate::dialects::emitc::Predicate;
use crate::dialects::index_list::OpFoldResult;
use crate::dialects::memref;
use crate::dialects::views::{self, Slice, reassociation};
use crate::exec::scalar::Sign;
use crate::ir::{DYNAMIC, Ir, Op, Value};
use crate::rewrite::{Attempt, require};

pub(super) const PATTERNS: &[Row] = &[
    Row {
        ops: &[
            "memref.assume_alignment",
            "memref.cast",
            "memref.collapse_shape",
            "memref.expand_shape",
            "memref.memory_space_cast",
            "memref.reshape",
            "memref.transpose",
        ],
        title: "View through the same pointer",
        explanation: "The view starts at its source's first element. Its own strides go into each access.",
        convert: same_start,
    },
    Row {
        ops: &["memref.subview"],
        title: "Point into a buffer",
        explanation: "The view is a pointer to the element at its offsets. Its own strides go into each access.",
        convert: subview,
    },
    Row {
        ops: &["memref.reinterpret_cast"],
        title: "Point into an allocation",
        explanation: "The view is its source's pointer, moved by the difference of their offsets.",
        convert: reinterpretation,
    },
];

fn same_start(this: &mut Lowering, op: Op) -> Attempt {
    this.go_beyond_mlir()?;
    let loads_sizes = this.is(op, "memref.reshape") && !this.has_static_shape(this.result_type(op));
    require!(!loads_sizes, "it has a shape that is known only at run time; `memref-expand` loads that");
    let pointer = this.converted(this.operand(op, 0));
    this.replace_with_buffer(op, pointer, sizes, strides);
    Ok(())
}

/// The sizes of the view that `op` gives.
fn sizes(this: &mut Lowering, op: Op) -> Vec<OpFoldResult> {
    let source = this.operand(op, 0);
    match this.op_name(op) {
        "memref.expand_shape" => this.converted_list(&memref::output_shape(this, op)),
        "memref.reinterpret_cast" | "memref.subview" => this.converted_list(&kept(this, op, Slice::of(this, op).sizes)),
        "memref.collapse_shape" => {
            let sizes = this.sizes_of(source);
            reassociation::of(this, op).into_iter().map(|group| this.product(&sizes[group])).collect()
        }
        _ => {
            let sizes = this.sizes_of(source);
            permuted(this, op, sizes)
        }
    }
}

/// The strides of the view that `op` gives.
fn strides(this: &mut Lowering, op: Op) -> Vec<OpFoldResult> {
    if this.is(op, "memref.reinterpret_cast") {
        return this.converted_list(&Slice::of(this, op).strides);
    }
    let source = this.operand(op, 0);
    let old = this.strides_of(source);
    match this.op_name(op) {
        "memref.subview" => {
            let pairs = kept(this, op, zip(Slice::of(this, op).strides, old).collect());
            let scale = |(step, stride)| {
                let step = this.converted_list(&[step])[0];
                this.product(&[step, stride])
            };
            pairs.into_iter().map(scale).collect()
        }
        "memref.expand_shape" => {
            let (sizes, groups) = (sizes(this, op), reassociation::of(this, op));
            let strides = zip(groups, old)
                .flat_map(|(group, stride)| this.packed_strides(&sizes[group], stride))
                .collect::<Vec<_>>();
            if strides.is_empty() { vec![OpFoldResult::Static(1); sizes.len()] } else { strides }
        }
        "memref.collapse_shape" => {
            let (sizes, groups) = (this.sizes_of(source), reassociation::of(this, op));
            groups.into_iter().map(|group| joined_stride(this, &sizes[group.clone()], &old[group])).collect()
        }
        _ => permuted(this, op, old),
    }
}

/// The entries of `list` for the dimensions that `op`, if it is a subview, does not drop.
fn kept<T: Copy>(ir: &Ir, op: Op, list: Vec<T>) -> Vec<T> {
    let dropped = ir.is(op, "memref.subview").then(|| memref::dropped_dims(ir, op)).flatten();
    dropped.map(|dropped| views::kept(&list, &dropped)).unwrap_or(list)
}

/// `list` in the order of `op`, if that is a transpose.
fn permuted(ir: &Ir, op: Op, list: Vec<OpFoldResult>) -> Vec<OpFoldResult> {
    let order = memref::permutation(ir, op);
    order.map(|order| order.into_iter().map(|dim| list[dim as usize]).collect()).unwrap_or(list)
}

/// The stride of the last dimension that is longer than 1.
fn joined_stride(this: &mut Lowering, sizes: &[OpFoldResult], strides: &[OpFoldResult]) -> OpFoldResult {
    zip(sizes, strides).skip(1).fold(strides[0], |outer, (&size, &inner)| match size {
        OpFoldResult::Static(1) => outer,
        OpFoldResult::Static(_) => inner,
        OpFoldResult::Dynamic(size) => {
            let (one, outer, inner) = (this.size(1), this.as_size(outer), this.as_size(inner));
            let is_unit = this.compare(Predicate::Eq, size, one);
            OpFoldResult::Dynamic(this.conditional(is_unit, outer, inner))
        }
    })
}

fn converted_offsets(this: &mut Lowering, op: Op) -> Vec<OpFoldResult> {
    this.converted_list(&Slice::of(this, op).offsets)
}

fn subview(this: &mut Lowering, op: Op) -> Attempt {
    this.go_beyond_mlir()?;
    let (mut offsets, source, mut operand) = (converted_offsets(this, op), this.get(op, "source"), 0);
    // A view that is empty, or that nothing uses, may start outside its source. In C, not even a pointer may.
    for (offset, size) in offsets.iter_mut().zip(this.sizes_of(source)) {
        let range = match *offset {
            OpFoldResult::Static(number) => IntRange::exactly(number.into()),
            OpFoldResult::Dynamic(_) => {
                operand += 1;
                this.facts.range(this, op, operand)
            }
        };
        let is_known = offset.value().is_none() && size.value().is_none();
        if !is_known && !range.is_within(IntRange { min: 0, max: i128::from(size.or_dynamic().max(1)) - 1 }) {
            let (value, size, zero) = (this.as_size(*offset), this.as_size(size), this.size(0));
            let fits = this.compare(Predicate::Lt, value, size);
            *offset = OpFoldResult::Dynamic(this.conditional(fits, value, zero));
        }
    }
    let distance = position(this, source, &offsets);
    replace_with_moved_source(this, op, distance);
    Ok(())
}

fn reinterpretation(this: &mut Lowering, op: Op) -> Attempt {
    this.go_beyond_mlir()?;
    let known = this.strided(this.get_type(op, "source")).map(|layout| layout.offset).filter(|&it| it != DYNAMIC);
    let start = known.ok_or("its source's offset in the allocation is known only at run time")?;
    let distance = match converted_offsets(this, op)[0] {
        OpFoldResult::Static(offset) => this.size(offset.wrapping_sub(start)),
        OpFoldResult::Dynamic(offset) => {
            let start = this.size(start);
            this.operator("emitc.sub", &[offset, start])
        }
    };
    let distance = if start > 0 { this.cast_to_sign(distance, Sign::Signed) } else { distance };
    replace_with_moved_source(this, op, distance);
    Ok(())
}

fn replace_with_moved_source(this: &mut Lowering, op: Op, distance: Value) {
    let source = this.converted(this.operand(op, 0));
    let first = this.subscript(source, &[distance]);
    let pointer = this.address_of(first);
    this.replace_with_buffer(op, pointer, sizes, strides);
}
