//! The types that buffers get, and which of them a cast can go between.

use crate::dialects::memref;
use crate::interfaces::{BufferizationState, LayoutMap};
use crate::ir::{Attr, AttrKind, DYNAMIC, Ir, Strided, Type, Value};

impl LayoutMap {
    /// The buffer for the tensor type `shaped`, in the default memory space.
    pub fn buffer_type(self, ir: &Ir, shaped: Type) -> Type {
        match self {
            LayoutMap::Identity => ir.identity_buffer_type(shaped, None),
            LayoutMap::Infer | LayoutMap::FullyDynamic => fully_dynamic(ir, shaped, None),
        }
    }
}

impl BufferizationState {
    /// The type that the buffer of `tensor` has or will have.
    pub fn buffer_type(&self, ir: &Ir, tensor: Value) -> Type {
        self.known_type(ir, tensor).unwrap_or_else(|| self.unknown_layout.buffer_type(ir, ir.type_of(tensor)))
    }

    /// The same for an op that takes a view of it, which gets a copy of a buffer that has no strides.
    pub fn strided_type(&self, ir: &Ir, tensor: Value) -> Type {
        with_strides(ir, self.buffer_type(ir, tensor))
    }

    /// The type of a new buffer for `tensor`, in the memory space of `neighbour`.
    pub fn new_type_beside(&self, ir: &Ir, tensor: Value, neighbour: Value) -> Type {
        ir.identity_buffer_type(ir.type_of(tensor), ir.memory_space(self.buffer_type(ir, neighbour)))
    }

    /// A type for `receiver` that the buffer of each of `sent` can be cast to. Those that have no type yet come round a
    /// loop, and count once they have one.
    pub fn common_type(&self, ir: &Ir, receiver: Value, sent: impl Iterator<Item = Value>) -> Type {
        let (shaped, mut types) = (ir.type_of(receiver), sent.filter_map(|tensor| self.known_type(ir, tensor)));
        match types.next() {
            Some(first) if types.all(|other| other == first) => first,
            Some(first) => fully_dynamic(ir, shaped, ir.memory_space(first)),
            None => self.unknown_layout.buffer_type(ir, shaped),
        }
    }

    fn known_type(&self, ir: &Ir, tensor: Value) -> Option<Type> {
        super::buffer_behind(ir, tensor).map(|buffer| ir.type_of(buffer)).or_else(|| self.types.get(&tensor).copied())
    }
}

/// The memref with the shape and the elements of `shaped`, which admits any offset and strides.
pub fn fully_dynamic(ir: &Ir, shaped: Type, space: Option<Attr>) -> Type {
    let layout = ir.rank(shaped).map(|rank| AttrKind::Strided { strides: vec![DYNAMIC; rank], offset: DYNAMIC });
    ir.buffer_type_with(shaped, layout.map(|layout| ir.make_attr(layout)), space)
}

pub(super) fn with_strides(ir: &Ir, ty: Type) -> Type {
    let lacks_strides = ir.as_memref(ty).is_some_and(|memref| memref.layout.is_some()) && ir.strided(ty).is_none();
    if lacks_strides { ir.identity_buffer_type(ty, ir.memory_space(ty)) } else { ty }
}

/// Whether every buffer of the type `from` is one of the type `to`, given that they have one shape.
pub(super) fn always_casts(ir: &Ir, from: Type, to: Type) -> bool {
    let (Some(shape), Some(wanted)) = (ir.shape(from), ir.strided(to)) else { return memref::can_cast(ir, from, to) };
    let Some(given) = ir.strided(from).filter(|_| memref::can_cast(ir, from, to)) else { return false };
    // The dynamic strides of the identity layout are not free: they follow from the sizes.
    if ir.has_identity_layout(to) && !ir.has_identity_layout(from) {
        return given.is_static() && given == Strided::row_major(shape);
    }
    given.numbers().zip(wanted.numbers()).all(|(given, wanted)| given != DYNAMIC || wanted == DYNAMIC)
}
