//! Casts and views. Each makes a new descriptor for the same memory.

use super::allocations::check_layout;
use crate::dialects::arith::IntPredicate;
use crate::dialects::index_list;
use crate::dialects::llvm::GepIndex::{Dynamic, Static};
use crate::dialects::llvm::{Field, POINTER_SIZE, struct_type};
use crate::ir::{AffineKind, DYNAMIC, Op, Type, Value};
use crate::passes::scf_to_cf::check_room;
use crate::passes::to_llvm::cf::{br, cond_br};
use crate::passes::to_llvm::descriptors::MemRef;
use crate::passes::to_llvm::{Lowering, Row};
use crate::rewrite::{Attempt, Cursor, require};

pub(super) const ROWS: &[Row] = &[
    Row {
        ops: &["memref.cast"],
        title: "Lower a cast",
        explanation: "Memrefs of one rank have the same descriptor, whatever their types tell. An unranked one is the \
                      rank and a pointer to such a descriptor, which is kept on the stack.",
        convert: cast,
    },
    Row {
        ops: &["memref.memory_space_cast"],
        title: "Lower a cast of the memory space",
        explanation: "The two pointers move to the other address space, and the numbers stay.",
        convert: memory_space_cast,
    },
    Row {
        ops: &["memref.reinterpret_cast"],
        title: "Lower a reinterpretation",
        explanation: "The new descriptor has the old pointers, and the offset, sizes and strides that the op gives.",
        convert: reinterpret_cast,
    },
    Row {
        ops: &["memref.transpose"],
        title: "Lower a transposition",
        explanation: "No element moves: the new descriptor has the sizes and strides in another order.",
        convert: transpose,
    },
    Row {
        ops: &["memref.view"],
        title: "Lower a view of bytes",
        explanation: "The aligned pointer moves by the bytes given, and the strides follow from the new sizes.",
        convert: view,
    },
    Row {
        ops: &["memref.reshape"],
        title: "Lower a reshape",
        explanation: "The sizes are loaded from the shape, and each stride is the product of the sizes after it.",
        convert: |this, op| match this.rank(this.result_type(op)) {
            Some(_) => reshape(this, op),
            None => reshape_to_any_rank(this, op),
        },
    },
    Row {
        ops: &["memref.subview", "memref.expand_shape", "memref.collapse_shape"],
        title: "Lower a view",
        explanation: "`expand-strided-metadata` computes its offset and strides first.",
        convert: |_, _| Err("`expand-strided-metadata` must first turn it into a `memref.reinterpret_cast`".into()),
    },
];

const POINTERS: [Field; 2] = [Field::Allocated, Field::Aligned];

fn cast(this: &mut Lowering, op: Op) -> Attempt {
    let (MemRef { ty, descriptor }, result) = (this.memref(this.operand(op, 0)), this.result_type(op));
    let new = match (this.rank(ty), this.rank(result)) {
        (Some(rank), None) => {
            let (ranked, rank) = (this.spill(descriptor), this.index_constant(rank as i64));
            this.unranked_descriptor(rank, ranked)
        }
        (None, Some(_)) => {
            let ranked = this.field(descriptor, Field::Ranked);
            this.load(this.llvm_type(result), ranked)
        }
        _ => descriptor,
    };
    this.finish(op, new)
}

/// An unranked memref of type `ty`, with a ranked descriptor on the stack that is yet to be filled in. It gives the
/// memref, the address of that descriptor, and its size.
fn new_unranked(this: &mut Lowering, ty: Type, rank: Value) -> [Value; 3] {
    let unranked = this.pack(this.llvm_type(ty), &[rank]);
    let bytes = this.ranked_descriptor_size(unranked);
    let ranked = this.alloca(bytes, Type::I8);
    [this.with_field(unranked, Field::Ranked, ranked), ranked, bytes]
}

/// Stores the first fields of the descriptor at `ranked`.
fn store_fields(this: &mut Lowering, ranked: Value, values: &[Value]) {
    for (field, &value) in Field::all(Some(0)).into_iter().zip(values) {
        let address = this.field_address(ranked, field, this.type_of(values[0]));
        this.store(value, address);
    }
}

fn memory_space_cast(this: &mut Lowering, op: Op) -> Attempt {
    let (source, ty) = (this.memref(this.operand(op, 0)), this.result_type(op));
    let [from, to] = [source.ty, ty].map(|memref| this.pointer_into(memref));
    if this.rank(ty).is_some() {
        let mut fields = this.unpack(source);
        fields[..2].iter_mut().for_each(|pointer| *pointer = this.build("llvm.addrspacecast", &[*pointer], to));
        let descriptor = this.pack_descriptor(ty, &fields);
        return this.finish(op, descriptor);
    }
    let [rank, old] = [Field::Rank, Field::Ranked].map(|field| this.field(source.descriptor, field));
    let [unranked, new, bytes] = new_unranked(this, ty, rank);
    let pointers = POINTERS.map(|field| this.load_pointer(old, field, from));
    let pointers = pointers.map(|pointer| this.build("llvm.addrspacecast", &[pointer], to));
    store_fields(this, new, &pointers);
    let [old, new] =
        [(old, from), (new, to)].map(|(ranked, pointer)| this.field_address(ranked, Field::Offset, pointer));
    let of_pointers = this.index_constant(2 * POINTER_SIZE as i64);
    let of_numbers = this.binary("llvm.sub", bytes, of_pointers);
    this.memcpy(new, old, of_numbers);
    this.finish(op, unranked)
}

/// A descriptor for the result of `op`, which so far has only the pointers of its first operand.
fn with_same_pointers(this: &mut Lowering, op: Op) -> Value {
    let source = this.memref(this.operand(op, 0));
    let empty = this.poison(this.llvm_type(this.result_type(op)));
    let pointers = this.pointers(source, &POINTERS);
    POINTERS.into_iter().zip(pointers).fold(empty, |so_far, (field, pointer)| this.with_field(so_far, field, pointer))
}

fn reinterpret_cast(this: &mut Lowering, op: Op) -> Attempt {
    let operands = this.lowered_operands(op);
    let [offsets, sizes, strides] = ["offsets", "sizes", "strides"].map(|group| {
        index_list::join(this.ints_prop(op, &format!("static_{group}")), &operands[this.group_range(op, group)])
    });
    let dims = sizes.into_iter().zip(strides).enumerate();
    let numbers = dims.flat_map(|(dim, (size, stride))| [(Field::Size(dim), size), (Field::Stride(dim), stride)]);
    let mut descriptor = with_same_pointers(this, op);
    for (field, number) in [(Field::Offset, offsets[0])].into_iter().chain(numbers) {
        let number = this.index_value(number);
        descriptor = this.with_field(descriptor, field, number);
    }
    this.finish(op, descriptor)
}

fn transpose(this: &mut Lowering, op: Op) -> Attempt {
    let map =
        this.prop(op, "permutation").and_then(|it| this.as_affine_map(it)).ok_or("it has no permutation")?.clone();
    let source = this.lowered(this.operand(op, 0));
    if map.is_identity(this) {
        return this.finish(op, source);
    }
    let mut moves: Vec<(Field, Field)> = Field::all(Some(0)).into_iter().map(|field| (field, field)).collect();
    for (new, &expr) in map.results.iter().enumerate() {
        if let AffineKind::Dim(old) = this.affine_kind(expr) {
            moves.extend([Field::Size, Field::Stride].map(|field| (field(old as usize), field(new))));
        }
    }
    let mut descriptor = this.poison(this.llvm_type(this.result_type(op)));
    for (old, new) in moves {
        let value = this.field(source, old);
        descriptor = this.with_field(descriptor, new, value);
    }
    this.finish(op, descriptor)
}

fn view(this: &mut Lowering, op: Op) -> Attempt {
    let (operands, ty) = (this.lowered_operands(op), this.result_type(op));
    let descriptor = this.poison(this.llvm_type(ty));
    let allocated = this.field(operands[0], Field::Allocated);
    let descriptor = this.with_field(descriptor, Field::Allocated, allocated);
    let aligned = this.field(operands[0], Field::Aligned);
    let aligned = this.gep(aligned, Type::I8, &[Dynamic(operands[1])]);
    let descriptor = this.with_field(descriptor, Field::Aligned, aligned);
    let mut descriptor = this.with_constant_field(descriptor, Field::Offset, 0);
    let (sizes, mut inner) = (index_list::join(this.shape(ty).unwrap_or_default(), &operands[2..]), None);
    for (dim, (size, known)) in sizes.into_iter().zip(this.layout_of(ty).strides).enumerate().rev() {
        let size = this.index_value(size);
        descriptor = this.with_field(descriptor, Field::Size(dim), size);
        let stride = match inner.filter(|_| known == DYNAMIC) {
            Some((stride, size)) => this.binary("llvm.mul", stride, size),
            None => this.index_constant(known),
        };
        descriptor = this.with_field(descriptor, Field::Stride(dim), stride);
        inner = Some((stride, size));
    }
    this.finish(op, descriptor)
}

/// The entry of a shape at `address`, as an index.
fn load_size(this: &mut Lowering, shape: MemRef, address: Value) -> Value {
    let size = this.load(this.element_of(shape.ty), address);
    this.resize(size, this.index_type(), "llvm.sext")
}

fn reshape(this: &mut Lowering, op: Op) -> Attempt {
    let ty = this.result_type(op);
    check_layout(this, ty)?;
    this.lowered_operands(op);
    let (shape, descriptor) = (this.memref(this.operand(op, 1)), with_same_pointers(this, op));
    let mut descriptor = this.with_constant_field(descriptor, Field::Offset, 0);
    let (sizes, mut product) = (this.shape(ty).unwrap_or_default().to_vec(), None);
    for (dim, (size, known)) in sizes.into_iter().zip(this.layout_of(ty).strides).enumerate().rev() {
        let stride = product.filter(|_| known == DYNAMIC).unwrap_or_else(|| this.index_constant(known));
        let size = if size == DYNAMIC {
            let position = this.index_constant(dim as i64);
            let address = this.element_address(shape, &[position], true);
            load_size(this, shape, address)
        } else {
            this.index_constant(size)
        };
        descriptor = this.with_field(descriptor, Field::Size(dim), size);
        descriptor = this.with_field(descriptor, Field::Stride(dim), stride);
        product = Some(this.binary("llvm.mul", stride, size));
    }
    this.finish(op, descriptor)
}

/// The rank is known only when the program runs, so a loop fills in the sizes and strides, from the last to the first.
fn reshape_to_any_rank(this: &mut Lowering, op: Op) -> Attempt {
    check_room(this, op)?;
    require!(this.next_op(op).is_some(), "nothing follows it");
    let [source, shape] = [0, 1].map(|position| this.memref(this.operand(op, position)));
    let (ty, index, pointer) = (this.result_type(op), this.index_type(), this.pointer_into(source.ty));
    let rank = this.field(shape.descriptor, Field::Size(0));
    let [unranked, ranked, _] = new_unranked(this, ty, rank);
    let first: Vec<Value> = if this.rank(source.ty).is_some() {
        Field::all(Some(0)).into_iter().map(|field| this.field(source.descriptor, field)).collect()
    } else {
        let old = this.field(source.descriptor, Field::Ranked);
        let [allocated, aligned] = POINTERS.map(|field| this.load_pointer(old, field, pointer));
        let offset = this.field_address(old, Field::Offset, pointer);
        vec![allocated, aligned, this.load(index, offset)]
    };
    store_fields(this, ranked, &first);
    let sizes = this.gep(ranked, struct_type(this, &[pointer, pointer, index, index]), &[Static(0), Static(3)]);
    let strides = this.gep(sizes, index, &[Dynamic(rank)]);
    let (entries, one) = (this.first_element(shape), this.index_constant(1));
    let last = this.binary("llvm.sub", rank, one);

    let (rest, loc) = (this.split_block(op), this.loc);
    let before = this.defining_block(last).expect("the op was in a block");
    let [head, body] = [(); 2].map(|()| this.new_block());
    [head, body].into_iter().for_each(|block| this.place_block_before(block, rest));
    let [dim, stride] = [(); 2].map(|()| this.add_arg(head, index, loc));
    this.move_cursor(Cursor::EndOf(before)).insert(br(head, &[last, one]));
    this.cursor = Cursor::EndOf(head);
    let zero = this.index_constant(0);
    let goes_on = this.icmp(IntPredicate::Sge, dim, zero);
    this.insert(cond_br(goes_on, (body, &[]), (rest, &[])));
    this.cursor = Cursor::EndOf(body);
    let position = match this.layout_of(shape.ty).strides[0] {
        1 => dim,
        step => {
            let step = this.known_or_field(step, shape.descriptor, Field::Stride(0));
            this.binary("llvm.mul", dim, step)
        }
    };
    let entry = this.gep(entries, this.element_of(shape.ty), &[Dynamic(position)]);
    let size = load_size(this, shape, entry);
    for (array, value) in [(sizes, size), (strides, stride)] {
        let address = this.gep(array, index, &[Dynamic(dim)]);
        this.store(value, address);
    }
    let (outer_stride, outer) = (this.binary("llvm.mul", stride, size), this.binary("llvm.sub", dim, one));
    this.insert(br(head, &[outer, outer_stride]));
    this.cursor = Cursor::Before(op);
    this.finish(op, unranked)
}
