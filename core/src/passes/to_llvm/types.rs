//! What each type becomes in the llvm dialect.

use super::Lowering;
use crate::dialects::llvm::{self, array_type, pointer_type, struct_type};
use crate::ir::{DYNAMIC, Ir, Type, TypeKind, Value, VectorType};
use crate::rewrite::{Attempt, decline, require};

/// `index` is the integer type that `index` becomes.
pub(super) fn convert(ir: &Ir, index: Type, ty: Type) -> Attempt<Type> {
    Ok(match ir.type_kind(ty) {
        TypeKind::Index => index,
        TypeKind::Int(width, _) => ir.int_type(*width),
        // LLVM has no type for the small float formats, so their bits are held as integers.
        TypeKind::Float(kind) if kind.width() <= 8 => ir.int_type(kind.width()),
        TypeKind::Complex(part) => struct_type(ir, &[convert(ir, index, *part)?; 2]),
        TypeKind::Function(_) => pointer_type(ir, 0),
        TypeKind::Vector(vector) => convert_vector(ir, convert(ir, index, vector.element)?, vector)?,
        TypeKind::MemRef(memref) => {
            require!(ir.strided(ty).is_some(), "the layout of {} has no strides", ty);
            convert(ir, index, memref.element)?;
            let pointer = pointer_type(ir, address_space(ir, ty)?);
            let numbers = array_type(ir, memref.shape.len() as i64, index);
            let fields = [pointer, pointer, index, numbers, numbers];
            struct_type(ir, &fields[..if memref.shape.is_empty() { 3 } else { 5 }])
        }
        TypeKind::UnrankedMemRef { element, .. } => {
            convert(ir, index, *element).and(address_space(ir, ty))?;
            struct_type(ir, &[index, pointer_type(ir, 0)])
        }
        TypeKind::Opaque(opaque) if ir.text(opaque.dialect) == "llvm" => ty,
        TypeKind::Float(_) | TypeKind::Dialect { .. } if llvm::VALUE.holds(ir, ty) => ty,
        TypeKind::Tensor(_) | TypeKind::UnrankedTensor(_) => {
            decline!("LLVM has no tensors, so `one-shot-bufferize` must first turn {} into a memref", ty)
        }
        _ => decline!("LLVM has no type for {}", ty),
    })
}

/// LLVM's vectors have one dimension. The outer ones become arrays.
fn convert_vector(ir: &Ir, element: Type, vector: &VectorType) -> Attempt<Type> {
    let outer = vector.shape.len().saturating_sub(1);
    require!(!vector.scalable[..outer].contains(&true), "only the last dimension of a vector may be scalable in LLVM");
    let shape = vec![vector.shape.last().copied().unwrap_or(1)];
    let row = VectorType { shape, scalable: vec![vector.scalable.last() == Some(&true)], element };
    let row = ir.make_type(TypeKind::Vector(row));
    require!(llvm::VECTOR.holds(ir, row), "LLVM has no type for {}", row);
    Ok(vector.shape[..outer].iter().rev().fold(row, |inner, &length| array_type(ir, length, inner)))
}

fn address_space(ir: &Ir, memref: Type) -> Attempt<i64> {
    let Some(space) = ir.memory_space(memref) else { return Ok(0) };
    match ir.as_int(space).filter(|space| (0..=u32::MAX.into()).contains(space)) {
        Some(space) => Ok(space),
        None => decline!("the memory space {} is not a number, as an address space of LLVM is", space),
    }
}

/// Whether the type says all that a descriptor would, so that a pointer is enough.
pub(super) fn fits_bare_pointer(ir: &Ir, memref: Type) -> bool {
    ir.shape(memref).is_some_and(|shape| !shape.contains(&DYNAMIC))
        && ir.strided(memref).is_some_and(|it| it.is_static())
}

impl Lowering<'_, '_> {
    /// The integer type that `index` becomes.
    pub(super) fn index_type(&self) -> Type {
        self.shared.index
    }

    /// What `ty` becomes. The driver has checked that the types of an op's operands and results become something.
    pub(super) fn llvm_type(&self, ty: Type) -> Type {
        self.convert_type(ty).map_or(ty, |types| types[0])
    }

    pub(super) fn llvm_type_of(&self, value: Value) -> Type {
        self.llvm_type(self.type_of(value))
    }

    /// The type of a pointer into the memory space of `memref`.
    pub(super) fn pointer_into(&self, memref: Type) -> Type {
        pointer_type(self, address_space(self, memref).unwrap_or(0))
    }
}
