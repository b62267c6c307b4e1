//! Building and reading the descriptors of memrefs, and the addresses of their elements.

use super::Lowering;
use crate::dialects::arith::{NO_SIGNED_WRAP, NO_UNSIGNED_WRAP};
use crate::dialects::llvm::GepIndex::{Dynamic, Static};
use crate::dialects::llvm::{self, Field, POINTER_SIZE, pointer_type};
use crate::ir::{DYNAMIC, OpSpec, Strided, Type, Value};

/// A memref's type, and the descriptor that stands for it.
#[derive(Clone, Copy)]
pub(super) struct MemRef {
    pub ty: Type,
    pub descriptor: Value,
}

impl Lowering<'_, '_> {
    /// `memref` with its descriptor. Like [`lowered`](Self::lowered), this may make a cast.
    pub(super) fn memref(&mut self, memref: Value) -> MemRef {
        MemRef { ty: self.type_of(memref), descriptor: self.lowered(memref) }
    }

    /// The llvm type of the elements of `memref`.
    pub(super) fn element_of(&self, memref: Type) -> Type {
        self.llvm_type(self.element_or_self(memref))
    }

    /// The strides of a ranked memref that has an llvm type.
    pub(super) fn layout_of(&self, memref: Type) -> Strided {
        self.strided(memref).expect("a ranked memref has an llvm type only if it has strides")
    }

    pub(super) fn field(&mut self, descriptor: Value, field: Field) -> Value {
        let value = self.extract_value(descriptor, &field.position());
        self.name_value(value, |_| field.name());
        value
    }

    pub(super) fn with_field(&mut self, descriptor: Value, field: Field, value: Value) -> Value {
        self.with_member(descriptor, &field.position(), value)
    }

    /// `descriptor` with a new constant as one of its numbers.
    pub(super) fn with_constant_field(&mut self, descriptor: Value, field: Field, number: i64) -> Value {
        let constant = self.index_constant(number);
        self.with_field(descriptor, field, constant)
    }

    /// `number` as a constant or, if the type does not tell it, as the descriptor has it.
    pub(super) fn known_or_field(&mut self, number: i64, descriptor: Value, field: Field) -> Value {
        if number == DYNAMIC { self.field(descriptor, field) } else { self.index_constant(number) }
    }

    /// All fields of a descriptor, in the order in which a call passes them.
    pub(super) fn unpack(&mut self, memref: MemRef) -> Vec<Value> {
        Field::all(self.rank(memref.ty)).into_iter().map(|field| self.field(memref.descriptor, field)).collect()
    }

    /// The descriptor of a memref of type `ty`, from all its fields in that order.
    pub(super) fn pack_descriptor(&mut self, ty: Type, values: &[Value]) -> Value {
        let mut fields: Vec<_> = Field::all(self.rank(ty)).into_iter().zip(values).collect();
        // MLIR sets the size and the stride of one dimension before those of the next.
        fields.sort_by_key(
            |(field, _)| if let Field::Size(dim) | Field::Stride(dim) = field { Some(*dim) } else { None },
        );
        let empty = self.poison(self.llvm_type(ty));
        fields.into_iter().fold(empty, |so_far, (field, &value)| self.with_field(so_far, field, value))
    }

    /// A descriptor for `ty` that has only its two pointers so far.
    pub(super) fn descriptor_with_pointers(&mut self, ty: Type, allocated: Value, aligned: Value) -> Value {
        self.pack(self.llvm_type(ty), &[allocated, aligned])
    }

    /// The descriptor of a memref whose type tells its offset, its sizes and its strides.
    pub(super) fn static_descriptor(&mut self, ty: Type, allocated: Value, aligned: Value) -> Value {
        let (layout, shape) = (self.layout_of(ty), self.shape(ty).unwrap_or_default().to_vec());
        let descriptor = self.descriptor_with_pointers(ty, allocated, aligned);
        let mut descriptor = self.with_constant_field(descriptor, Field::Offset, layout.offset);
        for (dim, (size, stride)) in shape.into_iter().zip(layout.strides).enumerate() {
            descriptor = self.with_constant_field(descriptor, Field::Size(dim), size);
            descriptor = self.with_constant_field(descriptor, Field::Stride(dim), stride);
        }
        descriptor
    }

    /// The address of the element whose indices are all zero.
    pub(super) fn first_element(&mut self, memref: MemRef) -> Value {
        let aligned = self.field(memref.descriptor, Field::Aligned);
        match self.layout_of(memref.ty).offset {
            0 => aligned,
            offset => {
                let offset = self.known_or_field(offset, memref.descriptor, Field::Offset);
                self.gep(aligned, self.element_of(memref.ty), &[Dynamic(offset)])
            }
        }
    }

    /// The address of an element: `aligned + offset + i * stride0 + j * stride1`. `indices` have llvm types. An access
    /// that `is_in_bounds` tells LLVM that none of this overflows.
    pub(super) fn element_address(&mut self, memref: MemRef, indices: &[Value], is_in_bounds: bool) -> Value {
        let (first, strides) = (self.first_element(memref), self.layout_of(memref.ty).strides);
        // MLIR also promises `nuw` for a negative stride, which makes the address poison.
        let goes_down = strides.iter().any(|&stride| stride < 0 && stride != DYNAMIC);
        let (overflow, gep_flags) = match (is_in_bounds, goes_down) {
            (false, _) => (0, 0),
            (true, true) => (NO_SIGNED_WRAP, llvm::IN_BOUNDS),
            (true, false) => (NO_SIGNED_WRAP | NO_UNSIGNED_WRAP, llvm::IN_BOUNDS | llvm::NO_UNSIGNED_WRAP),
        };
        let (overflow, ty) = (self.int_attr(Type::I32, i64::from(overflow)), self.index_type());
        let spec =
            |name, left, right| OpSpec::new(name).operands(&[left, right]).result(ty).prop("overflowFlags", overflow);
        let mut sum = None;
        for (dim, (&index, stride)) in indices.iter().zip(strides).enumerate() {
            let term = if stride == 1 {
                index
            } else {
                let stride = self.known_or_field(stride, memref.descriptor, Field::Stride(dim));
                self.insert_value(spec("llvm.mul", index, stride))
            };
            sum = Some(sum.map_or(term, |sum| self.insert_value(spec("llvm.add", sum, term))));
        }
        let Some(sum) = sum else { return first };
        let element = self.element_of(memref.ty);
        let address = self.insert_value(llvm::getelementptr(self, first, element, &[Dynamic(sum)], gep_flags));
        self.name_value(address, |_| "address".into());
        address
    }

    /// Some of the two pointers of any memref. Those of an unranked one are loaded from the descriptor that it points to.
    pub(super) fn pointers(&mut self, memref: MemRef, fields: &[Field]) -> Vec<Value> {
        if self.rank(memref.ty).is_some() {
            return fields.iter().map(|&field| self.field(memref.descriptor, field)).collect();
        }
        let ranked = self.field(memref.descriptor, Field::Ranked);
        fields.iter().map(|&field| self.load_pointer(ranked, field, self.pointer_into(memref.ty))).collect()
    }

    /// The address of a pointer or of the offset in the descriptor at `ranked`, whose rank does not matter for those.
    pub(super) fn field_address(&mut self, ranked: Value, field: Field, pointer: Type) -> Value {
        match field.position()[0] {
            0 => ranked,
            position => self.gep(ranked, pointer, &[Static(position as i32)]),
        }
    }

    pub(super) fn load_pointer(&mut self, ranked: Value, field: Field, pointer: Type) -> Value {
        let address = self.field_address(ranked, field, pointer);
        self.load(pointer, address)
    }

    /// The bytes of the ranked descriptor behind an unranked one: two pointers, the offset, and two numbers a dimension.
    pub(super) fn ranked_descriptor_size(&mut self, unranked: Value) -> Value {
        let index_size = self.int_width(self.index_type()).unwrap_or(64).div_ceil(8);
        let [one, two, index_size, pointer_size] =
            [1, 2, index_size.into(), POINTER_SIZE as i64].map(|number| self.index_constant(number));
        let of_pointers = self.binary("llvm.mul", two, pointer_size);
        let rank = self.field(unranked, Field::Rank);
        let twice = self.binary("llvm.mul", two, rank);
        let count = self.binary("llvm.add", twice, one);
        let of_numbers = self.binary("llvm.mul", count, index_size);
        self.binary("llvm.add", of_pointers, of_numbers)
    }

    /// The descriptor of an unranked memref.
    pub(super) fn unranked_descriptor(&mut self, rank: Value, ranked: Value) -> Value {
        self.pack(llvm::struct_type(self, &[self.index_type(), pointer_type(self, 0)]), &[rank, ranked])
    }
}
