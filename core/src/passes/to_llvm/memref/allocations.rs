//! Buffers on the heap and on the stack.

use crate::dialects::index_list::{self, OpFoldResult};
use crate::dialects::llvm::{Extent, Field, GepIndex, pointer_type};
use crate::ir::{DYNAMIC, Op, OpSpec, Type, Value, static_product};
use crate::passes::scf_to_cf::check_room;
use crate::passes::to_llvm::cf::br;
use crate::passes::to_llvm::symbols::RuntimeFunction;
use crate::passes::to_llvm::{Lowering, Row};
use crate::rewrite::{Attempt, Cursor, require};

pub(super) const ROWS: &[Row] = &[
    Row {
        ops: &["memref.alloc"],
        title: "Lower an allocation",
        explanation: "The C library gives the bytes. The descriptor keeps that pointer for `free`, beside the aligned \
                      one, the offset, the sizes and the strides.",
        convert: on_heap,
    },
    Row {
        ops: &["memref.alloca"],
        title: "Lower a stack allocation",
        explanation: "`llvm.alloca` gives memory that is aligned already, so both pointers of the descriptor are the same.",
        convert: on_stack,
    },
    Row {
        ops: &["memref.dealloc"],
        title: "Lower a deallocation",
        explanation: "`free` takes the pointer that was allocated, which may lie before the aligned one.",
        convert: free,
    },
    Row {
        ops: &["memref.alloca_scope"],
        title: "Lower a scope of the stack",
        explanation: "The height of the stack is saved before the body and restored after it.",
        convert: scope,
    },
];

/// The alignment of all that `malloc` gives.
const LEAST_ALIGNMENT: u64 = 16;

/// The sizes and strides of a buffer whose rows follow each other, and how many elements it has.
pub(super) struct Rows {
    sizes: Vec<Value>,
    strides: Vec<Value>,
    pub count: Value,
}

impl Rows {
    /// `dynamic` has an llvm value for each `?` of `ty`.
    pub fn of(this: &mut Lowering, ty: Type, dynamic: &[Value]) -> Rows {
        let shape = index_list::join(this.shape(ty).unwrap_or_default(), dynamic);
        let sizes: Vec<Value> = shape.iter().map(|&size| this.index_value(size)).collect();
        let (mut known, mut count, mut strides) = (1, this.index_constant(1), Vec::new());
        for (size, &value) in shape.iter().zip(&sizes).rev() {
            strides.push(count);
            let is_first = known == 1;
            known = match size.or_dynamic() {
                size if size == DYNAMIC || known == DYNAMIC => DYNAMIC,
                size => static_product(known, size),
            };
            count = match known {
                _ if is_first => value,
                DYNAMIC => this.binary("llvm.mul", count, value),
                known => this.index_constant(known),
            };
        }
        strides.reverse();
        Rows { sizes, strides, count }
    }

    pub fn descriptor(self, this: &mut Lowering, ty: Type, allocated: Value, aligned: Value) -> Value {
        let descriptor = this.descriptor_with_pointers(ty, allocated, aligned);
        let descriptor = this.with_constant_field(descriptor, Field::Offset, 0);
        let fields = Field::all(Some(self.sizes.len())).into_iter().skip(3);
        let values = self.sizes.into_iter().chain(self.strides);
        fields.zip(values).fold(descriptor, |so_far, (field, value)| this.with_field(so_far, field, value))
    }
}

impl Lowering<'_, '_> {
    /// An entry of a list whose values have llvm types.
    pub(super) fn index_value(&mut self, entry: OpFoldResult) -> Value {
        entry.value().unwrap_or_else(|| self.index_constant(entry.or_dynamic()))
    }

    /// `pointer` in the address space of the pointer type `ty`.
    pub(super) fn in_address_space(&mut self, pointer: Value, ty: Type) -> Value {
        if self.type_of(pointer) == ty { pointer } else { self.build("llvm.addrspacecast", &[pointer], ty) }
    }
}

pub(super) fn check_layout(this: &Lowering, ty: Type) -> Attempt {
    require!(
        this.has_identity_layout(ty),
        "only a buffer with the identity layout can be made, and {} has another",
        ty
    );
    Ok(())
}

fn library_function(this: &mut Lowering, op: Op, name: &str, inputs: &[Type], gives: bool) -> Attempt<RuntimeFunction> {
    let generic =
        this.flag("use-generic-functions").then(|| format!("_mlir_memref_to_llvm_{}", name.replace("malloc", "alloc")));
    let result = gives.then(|| pointer_type(this, 0));
    this.runtime_function(op, generic.as_deref().unwrap_or(name), inputs, result)
}

/// The least multiple of `alignment` that is not below `number`.
fn round_up(this: &mut Lowering, number: Value, alignment: Value) -> Value {
    let one = this.index_constant(1);
    let most = this.binary("llvm.sub", alignment, one);
    let raised = this.binary("llvm.add", number, most);
    let excess = this.binary("llvm.urem", raised, alignment);
    this.binary("llvm.sub", raised, excess)
}

fn on_heap(this: &mut Lowering, op: Op) -> Attempt {
    let (ty, index, is_aligned_alloc) = (this.result_type(op), this.index_type(), this.flag("use-aligned-alloc"));
    check_layout(this, ty)?;
    let function = match is_aligned_alloc {
        true => library_function(this, op, "aligned_alloc", &[index, index], true)?,
        false => library_function(this, op, "malloc", &[index], true)?,
    };
    let (operands, element, asked) = (this.lowered_operands(op), this.element_of(ty), this.int_prop(op, "alignment"));
    let rows = Rows::of(this, ty, &operands);
    let bytes = this.size_of(element, GepIndex::Dynamic(rows.count));
    let allocate = |this: &mut Lowering, arguments: &[Value]| {
        let call = this.call_runtime(&function, arguments);
        let allocated = this.result(call);
        this.name_value(allocated, |_| Field::Allocated.name());
        this.in_address_space(allocated, this.pointer_into(ty))
    };
    let (allocated, aligned) = if is_aligned_alloc {
        let size = Extent::of(this, element).map_or(1, |extent| extent.size);
        let number = asked.unwrap_or(size.next_power_of_two().max(LEAST_ALIGNMENT) as i64).max(1);
        let alignment = this.index_constant(number);
        let known = this.shape(ty).unwrap_or_default().iter().filter(|&&size| size != DYNAMIC);
        // `aligned_alloc` takes only multiples of the alignment.
        let is_multiple = known.fold(size as i64, |bytes, &size| bytes.wrapping_mul(size)) % number == 0;
        let bytes = if is_multiple { bytes } else { round_up(this, bytes, alignment) };
        let allocated = allocate(this, &[alignment, bytes]);
        (allocated, allocated)
    } else {
        let scalar = this.element_or_self(ty);
        let is_scalar = this.is_signless_int(scalar) || scalar == Type::INDEX || this.is_float(scalar);
        let alignment = match asked {
            Some(asked) => Some(this.index_constant(asked.max(1))),
            None => (!is_scalar).then(|| this.size_of(element, GepIndex::Static(1))),
        };
        let padded = alignment.map_or(bytes, |alignment| this.binary("llvm.add", bytes, alignment));
        let allocated = allocate(this, &[padded]);
        let aligned = alignment.map_or(allocated, |alignment| {
            let address = this.build("llvm.ptrtoint", &[allocated], index);
            let address = round_up(this, address, alignment);
            let aligned = this.build("llvm.inttoptr", &[address], this.type_of(allocated));
            this.name_value(aligned, |_| Field::Aligned.name());
            aligned
        });
        (allocated, aligned)
    };
    let descriptor = rows.descriptor(this, ty, allocated, aligned);
    this.finish(op, descriptor)
}

fn on_stack(this: &mut Lowering, op: Op) -> Attempt {
    let ty = this.result_type(op);
    check_layout(this, ty)?;
    let operands = this.lowered_operands(op);
    let rows = Rows::of(this, ty, &operands);
    let spec = OpSpec::new("llvm.alloca")
        .operand(rows.count)
        .prop("elem_type", this.type_attr(this.element_of(ty)))
        .prop("alignment", this.prop(op, "alignment"));
    let pointer = this.insert_value(spec.result(this.pointer_into(ty)));
    let descriptor = rows.descriptor(this, ty, pointer, pointer);
    this.finish(op, descriptor)
}

fn free(this: &mut Lowering, op: Op) -> Attempt {
    let pointer = pointer_type(this, 0);
    let function = library_function(this, op, "free", &[pointer], false)?;
    let memref = this.memref(this.operand(op, 0));
    let allocated = this.pointers(memref, &[Field::Allocated])[0];
    let allocated = this.in_address_space(allocated, pointer);
    let call = this.call_runtime(&function, &[allocated]);
    this.note_successor(op, call);
    this.erase_converted(op);
    Ok(())
}

fn scope(this: &mut Lowering, op: Op) -> Attempt {
    check_room(this, op)?;
    let (body, next) = this.body(op).zip(this.next_op(op)).ok_or("nothing follows it")?;
    let end = this.last_op(body).ok_or("its body is empty")?;
    let rest = this.split_block(next);
    this.place_block_before(body, rest);
    let (mut after, loc) = (rest, this.loc);
    if !this.results(op).is_empty() {
        after = this.new_block();
        this.place_block_before(after, rest);
        this.at(Cursor::EndOf(after), |rewriter| rewriter.insert(br(rest, &[])));
    }
    let types: Vec<Type> = this.results(op).iter().map(|&result| this.llvm_type_of(result)).collect();
    let results: Vec<Value> = types.into_iter().map(|ty| this.add_arg(after, ty, loc)).collect();
    let height = this.build("llvm.intr.stacksave", &[], pointer_type(this, 0));
    this.insert(br(body, &[]));
    this.cursor = Cursor::Before(end);
    let yielded = this.lowered_operands(end);
    this.insert(OpSpec::new("llvm.intr.stackrestore").operand(height));
    this.finish_with(end, br(after, &yielded))?;
    this.replace_converted(op, &results);
    Ok(())
}
