//! Questions and promises about a buffer, which its descriptor answers.

use crate::dialects::builtin::UNREALIZED_CAST;
use crate::dialects::llvm::GepIndex::{Dynamic, Static};
use crate::dialects::llvm::{Field, struct_type};
use crate::ir::{Attr, Op, OpSpec, Type, Value};
use crate::passes::to_llvm::descriptors::MemRef;
use crate::passes::to_llvm::{Lowering, Row};
use crate::rewrite::Attempt;

pub(super) const ROWS: &[Row] = &[
    Row {
        ops: &["memref.dim"],
        title: "Lower a size",
        explanation: "A size that the type does not tell is in the descriptor.",
        convert: dim,
    },
    Row {
        ops: &["memref.rank"],
        title: "Lower a rank",
        explanation: "The rank is the first field of an unranked memref. For any other, the type tells it.",
        convert: |this, op| {
            let memref = this.memref(this.operand(op, 0));
            let rank = match this.rank(memref.ty) {
                Some(rank) => this.index_constant(rank as i64),
                None => this.field(memref.descriptor, Field::Rank),
            };
            this.finish(op, rank)
        },
    },
    Row {
        ops: &["memref.extract_aligned_pointer_as_index"],
        title: "Lower an address",
        explanation: "It is the aligned pointer of the descriptor, as an integer.",
        convert: |this, op| {
            let memref = this.memref(this.operand(op, 0));
            let aligned = this.pointers(memref, &[Field::Aligned]);
            this.finish_with(op, OpSpec::new("llvm.ptrtoint").operands(&aligned).result(this.index_type()))
        },
    },
    Row {
        ops: &["memref.extract_strided_metadata"],
        title: "Lower the parts of a memref",
        explanation: "The offset, the sizes and the strides are fields of the descriptor. The base keeps its two pointers.",
        convert: |this, op| {
            let memref = this.memref(this.operand(op, 0));
            let pointers = this.pointers(memref, &[Field::Allocated, Field::Aligned]);
            let mut parts = vec![this.static_descriptor(this.result_type(op), pointers[0], pointers[1])];
            parts.extend(
                Field::all(this.rank(memref.ty)).into_iter().skip(2).map(|it| this.field(memref.descriptor, it)),
            );
            this.replace_converted(op, &parts);
            Ok(())
        },
    },
    Row {
        ops: &["memref.assume_alignment"],
        title: "Lower a promise of alignment",
        explanation: "`llvm.intr.assume` tells LLVM the same of the first element's address.",
        convert: |this, op| {
            let memref = this.memref(this.operand(op, 0));
            let (first, truth) = (this.first_element(memref), this.constant_of(Attr::TRUE, Type::I1));
            let alignment = this.index_constant(this.int_prop(op, "alignment").unwrap_or(1));
            assume(this, truth, "align", [first, alignment]);
            this.finish(op, memref.descriptor)
        },
    },
    Row {
        ops: &["memref.distinct_objects"],
        title: "Lower a promise of distinct buffers",
        explanation: "`llvm.intr.assume` tells LLVM the same of each pair of pointers.",
        convert: distinct_objects,
    },
];

fn assume(this: &mut Lowering, truth: Value, tag: &str, operands: [Value; 2]) {
    let spec = OpSpec::new("llvm.intr.assume")
        .prop("op_bundle_sizes", this.ints_attr(Type::I32, vec![2]))
        .prop("op_bundle_tags", this.array_attr(vec![this.string_attr(tag)]));
    this.insert(spec.operand(truth).operands(&operands));
}

fn distinct_objects(this: &mut Lowering, op: Op) -> Attempt {
    let memrefs: Vec<MemRef> = this.operands(op).to_vec().into_iter().map(|operand| this.memref(operand)).collect();
    if memrefs.len() > 1 {
        let pointers: Vec<Value> = memrefs.iter().map(|&memref| this.first_element(memref)).collect();
        let truth = this.constant_of(Attr::TRUE, Type::I1);
        for (position, &first) in pointers.iter().enumerate() {
            pointers[position + 1..]
                .iter()
                .for_each(|&second| assume(this, truth, "separate_storage", [first, second]));
        }
    }
    this.replace_converted(op, &memrefs.iter().map(|memref| memref.descriptor).collect::<Vec<_>>());
    Ok(())
}

/// The start that the descriptors of all ranks share: the two pointers and the offset.
pub(super) fn scalar_descriptor(this: &Lowering, memref: Type) -> Type {
    struct_type(this, &[this.pointer_into(memref), this.pointer_into(memref), this.index_type()])
}

fn dim(this: &mut Lowering, op: Op) -> Attempt {
    let asked = this.operand(op, 1);
    let earlier = this.defined_by(asked, UNREALIZED_CAST).and_then(|cast| this.operands(cast).first().copied());
    let known = this.constant_int(earlier.unwrap_or(asked)).and_then(|dim| usize::try_from(dim).ok());
    let (MemRef { ty, descriptor }, asked) = (this.memref(this.operand(op, 0)), this.lowered(asked));
    let index = this.index_type();
    let address = match (this.shape(ty), known) {
        (Some(shape), Some(dim)) if dim < shape.len() => {
            let size = this.known_or_field(shape[dim], descriptor, Field::Size(dim));
            return this.finish(op, size);
        }
        // `llvm.extractvalue` takes only constant positions, so the sizes go through memory.
        (Some(_), _) => {
            let (one, sizes) =
                (this.index_constant(1), this.extract_value(descriptor, &Field::Size(0).position()[..1]));
            let slot = this.alloca(one, this.type_of(sizes));
            this.store(sizes, slot);
            this.gep(slot, this.type_of(sizes), &[Static(0), Dynamic(asked)])
        }
        (None, _) => {
            let ranked = this.field(descriptor, Field::Ranked);
            let offset = this.gep(ranked, scalar_descriptor(this, ty), &[Static(0), Static(2)]);
            let one = this.index_constant(1);
            let distance = this.binary("llvm.add", one, asked);
            this.gep(offset, index, &[Dynamic(distance)])
        }
    };
    let size = this.load(index, address);
    this.finish(op, size)
}
