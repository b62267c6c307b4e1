//! Views of buffers. Sizes and strides are in the types, so all that a view needs at run time is a pointer.

use super::memory::position;
use super::{Lowering, Row};
use crate::analysis::IntRange;
use crate::dialects::emitc::Predicate;
use crate::dialects::index_list::OpFoldResult;
use crate::dialects::views::Slice;
use crate::exec::scalar::Sign;
use crate::ir::{DYNAMIC, Op, Value};
use crate::rewrite::Attempt;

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
    let pointer = this.converted(this.operand(op, 0));
    this.replace_converted(op, &[pointer]);
    Ok(())
}

fn converted_offsets(this: &mut Lowering, op: Op) -> Vec<OpFoldResult> {
    let offsets = Slice::of(this, op).offsets.into_iter();
    offsets.map(|offset| offset.value().map_or(offset, |value| OpFoldResult::Dynamic(this.converted(value)))).collect()
}

fn subview(this: &mut Lowering, op: Op) -> Attempt {
    this.go_beyond_mlir()?;
    let mut offsets = converted_offsets(this, op);
    let shape = this.shape(this.get_type(op, "source")).unwrap_or_default().to_vec();
    let dynamic = offsets.iter_mut().zip(shape).filter_map(|(offset, size)| Some((offset.value()?, offset, size)));
    // A view that is empty, or that nothing uses, may start outside its source. In C, not even a pointer may.
    for ((value, offset, size), position) in dynamic.zip(1..) {
        let is_inside = this.facts.range(this, op, position).is_within(IntRange { min: 0, max: i128::from(size) - 1 });
        if size != DYNAMIC && !is_inside {
            let (size, zero) = (this.size(size), this.size(0));
            let fits = this.compare(Predicate::Lt, value, size);
            *offset = OpFoldResult::Dynamic(this.conditional(fits, value, zero));
        }
    }
    let distance = position(this, this.get_type(op, "source"), &offsets);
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
    this.replace_converted(op, &[pointer]);
}
