//! The C type of each type, and the signedness that C needs and signless integers lack.

use super::Lowering;
use super::descriptors::open_fields;
use crate::dialects::emitc::{self, CType, is_pointer_wide};
use crate::exec::scalar::Sign;
use crate::ir::{Attr, Ir, Op, Signedness, Type, TypeKind};
use crate::rewrite::{Attempt, Types, decline, require};

/// Which types a pass converts, and how.
#[derive(Clone, Copy)]
pub(super) struct Mode {
    /// Whether the pass goes on where MLIR stops.
    pub is_complete: bool,
    /// Whether `index` becomes `size_t`. EmitC takes either.
    pub converts_index: bool,
    pub converts_buffers: bool,
}

impl Mode {
    /// A buffer is an array as in MLIR or, in a complete conversion, a pointer to its first element.
    pub(super) fn c_type(self, ir: &Ir, ty: Type) -> Attempt<Type> {
        match ir.is_memref(ty) {
            false => self.scalar_type(ir, ty),
            true if !self.converts_buffers => decline!("this pass does not convert {}; `convert-to-emitc` does", ty),
            true if self.is_complete => self.pointer_type(ir, ty),
            true => self.array_type(ir, ty),
        }
    }

    /// The same, and after a buffer's pointer the sizes and strides that its type leaves open.
    pub(super) fn c_types(self, ir: &Ir, ty: Type) -> Attempt<Types> {
        let (own, open) = (self.c_type(ir, ty)?, open_fields(ir, ty));
        Ok(std::iter::once(own).chain(open.iter().map(|_| CType::Size.make(ir))).collect())
    }

    fn scalar_type(self, ir: &Ir, ty: Type) -> Attempt<Type> {
        require!(emitc::is_supported(ir, ty), "C has no type for {}", ty);
        Ok(if ty == Type::INDEX && self.converts_index { CType::Size.make(ir) } else { ty })
    }

    pub(super) fn array_type(self, ir: &Ir, memref: Type) -> Attempt<Type> {
        let (element, shape) = (self.element_type(ir, memref)?, ir.shape(memref).unwrap_or_default());
        let is_array = ir.has_identity_layout(memref) && !shape.is_empty() && !shape.contains(&0);
        require!(is_array, "C has no array for {}; `convert-to-emitc=complete` uses a pointer", memref);
        Ok(CType::Array(shape, element).make(ir))
    }

    /// A buffer of several dimensions as an array of one. C lets a pointer run over all of that, but not from row to row.
    pub(super) fn flat_array_type(self, ir: &Ir, memref: Type) -> Option<Type> {
        let Some(CType::Array([_, _, ..], element)) = CType::of(ir, self.array_type(ir, memref).ok()?) else {
            return None;
        };
        Some(CType::Array(&[ir.element_count(memref)?], element).make(ir))
    }

    fn pointer_type(self, ir: &Ir, memref: Type) -> Attempt<Type> {
        require!(ir.strided(memref).is_some(), "{} has no rank or no strides", memref);
        let element =
            if ir.has_static_shape(memref) { self.element_type(ir, memref) } else { self.scalar_element(ir, memref) }?;
        Ok(CType::Pointer(element).make(ir))
    }

    /// The C type of the elements of a buffer whose size C can know.
    pub(super) fn element_type(self, ir: &Ir, memref: Type) -> Attempt<Type> {
        require!(ir.has_static_shape(memref), "{} has a shape that is known only at run time", memref);
        let bytes = ir.element_count(memref).and_then(|count| count.checked_mul(element_bytes(ir, memref)));
        require!(bytes.is_some(), "{} has more bytes than C can count", memref);
        self.scalar_element(ir, memref)
    }

    pub(super) fn scalar_element(self, ir: &Ir, memref: Type) -> Attempt<Type> {
        let element = ir.element_or_self(memref);
        require!(emitc::is_scalar(ir, element), "C has no array of {}", element);
        self.scalar_type(ir, element)
    }
}

impl Lowering<'_, '_> {
    pub(super) fn c_type(&self, ty: Type) -> Attempt<Type> {
        self.mode.c_type(self, ty)
    }

    /// The C type of a value that the driver, or the conversion at hand, has checked.
    pub(super) fn checked_type(&self, ty: Type) -> Type {
        self.c_type(ty).unwrap_or(ty)
    }

    /// MLIR leaves `index` elements as they are on the heap, though it makes them `size_t` in an array.
    pub(super) fn stored_type(&self, memref: Type) -> Type {
        let element = self.element_or_self(memref);
        if self.mode.is_complete { self.checked_type(element) } else { element }
    }

    /// Declines an array, which C can neither assign nor return.
    pub(super) fn assignable_type(&self, ty: Type) -> Attempt<Type> {
        let is_array = self.is_memref(ty) && !self.mode.is_complete;
        require!(
            !is_array,
            "C cannot assign or return the array for {}; `convert-to-emitc=complete` uses a pointer",
            ty
        );
        self.c_type(ty)
    }
}

/// How many bytes an element of `memref` has. C aligns it to as many.
pub(super) fn element_bytes(ir: &Ir, memref: Type) -> i64 {
    ir.bit_width(ir.element_or_self(memref)).unwrap_or(8).div_ceil(8).into()
}

/// The alignment that `op` asks for, if C does not give the elements of `memref` as much anyway.
pub(super) fn extra_alignment(ir: &Ir, op: Op, memref: Type) -> Option<Attr> {
    ir.prop(op, "alignment").filter(|&alignment| ir.as_int(alignment) > Some(element_bytes(ir, memref)))
}

/// The integer type of the same width that C reads with this sign. It reads a signless one as signed.
pub(super) fn with_sign(ir: &Ir, ty: Type, sign: Sign) -> Type {
    match (ir.type_kind(ty), sign) {
        (&TypeKind::Int(width, _), Sign::Unsigned) => ir.make_type(TypeKind::Int(width, Signedness::Unsigned)),
        (&TypeKind::Int(width, Signedness::Unsigned), Sign::Signed) => ir.int_type(width),
        (_, Sign::Unsigned) if is_pointer_wide(ir, ty) => CType::Size.make(ir),
        (_, Sign::Signed) if is_pointer_wide(ir, ty) => CType::PtrDiff.make(ir),
        _ => ty,
    }
}
