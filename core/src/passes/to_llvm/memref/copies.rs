//! `memref.copy`.

use crate::dialects::llvm::{Field, GepIndex, pointer_type};
use crate::ir::{Op, OpSpec, Type, msg};
use crate::passes::to_llvm::descriptors::MemRef;
use crate::passes::to_llvm::{Lowering, Row};
use crate::rewrite::Attempt;

pub(super) const ROWS: &[Row] = &[Row {
    ops: &["memref.copy"],
    title: "Lower a copy",
    explanation: "How it copies depends on the layouts.",
    convert: |this, op| {
        if this.operands(op).iter().all(|&memref| is_contiguous(this, this.type_of(memref))) {
            copy_bytes(this, op);
        } else {
            copy_by_strides(this, op)?;
        }
        this.erase_converted(op);
        Ok(())
    },
}];

/// Whether the type says that the elements follow each other without gaps.
fn is_contiguous(this: &Lowering, ty: Type) -> bool {
    let Some(shape) = this.shape(ty) else { return false };
    if this.has_identity_layout(ty) || this.element_count(ty).is_none_or(|count| count == 0) {
        return this.has_identity_layout(ty);
    }
    let (mut count, mut dims) = (1, shape.iter().zip(this.layout_of(ty).strides).rev().peekable());
    while let Some((size, _)) = dims.next_if(|&(_, stride)| stride == count) {
        count *= size;
    }
    dims.all(|(&size, _)| size == 1)
}

fn copy_bytes(this: &mut Lowering, op: Op) {
    let [source, target] = [0, 1].map(|position| this.memref(this.operand(op, position)));
    let (mut count, element) = (this.index_constant(1), this.element_of(source.ty));
    for dim in 0..this.rank(source.ty).unwrap_or(0) {
        let size = this.field(source.descriptor, Field::Size(dim));
        count = this.binary("llvm.mul", count, size);
    }
    let size = this.size_of(element, GepIndex::Static(1));
    let bytes = this.binary("llvm.mul", count, size);
    let [from, to] = [source, target].map(|memref| {
        let [aligned, offset] = [Field::Aligned, Field::Offset].map(|field| this.field(memref.descriptor, field));
        this.gep(aligned, element, &[GepIndex::Dynamic(offset)])
    });
    this.memcpy(to, from, bytes);
    this.explain(|_| msg!("Here the elements follow each other in both memrefs, so one `memcpy` moves them all."));
}

fn copy_by_strides(this: &mut Lowering, op: Op) -> Attempt {
    let pointer = pointer_type(this, 0);
    let function = this.runtime_function(op, "memrefCopy", &[this.index_type(), pointer, pointer], None)?;
    let memrefs = [0, 1].map(|position| this.memref(this.operand(op, position)));
    let height = this.build("llvm.intr.stacksave", &[], pointer);
    let unranked = memrefs.map(|MemRef { ty, descriptor }| {
        let Some(rank) = this.rank(ty) else { return descriptor };
        let rank = this.int_constant(this.index_type(), rank as i64);
        let ranked = this.spill(descriptor);
        this.unranked_descriptor(rank, ranked)
    });
    let one = this.index_constant(1);
    let [source, target] = unranked.map(|descriptor| {
        let slot = this.alloca(one, this.type_of(descriptor));
        this.store(descriptor, slot);
        slot
    });
    let size = this.size_of(this.element_of(memrefs[0].ty), GepIndex::Static(1));
    this.call_runtime(&function, &[size, source, target]);
    this.insert(OpSpec::new("llvm.intr.stackrestore").operand(height));
    this.explain(|_| {
        msg!("Here there may be gaps between the elements, so the runner's `memrefCopy` follows the strides.")
    });
    Ok(())
}
