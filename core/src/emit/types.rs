//! Types, as C spells them.

use super::Emitter;
use crate::dialects::emitc::{CType, is_array};
use crate::ir::{FloatKind, Result, Signedness, Type, TypeKind, bail, ensure};

impl Emitter<'_> {
    /// `int32_t name`, or `float name[4][2]`.
    pub(super) fn declaration(&mut self, ty: Type, name: &str) -> Result {
        let (shape, element) = match CType::of(self.ir, ty) {
            Some(CType::Array(shape, element)) => (shape, element),
            _ => (&[][..], ty),
        };
        self.ty(element)?;
        self.text(if name.is_empty() { "" } else { " " }).text(name);
        shape.iter().for_each(|size| _ = self.text(&format!("[{size}]")));
        Ok(())
    }

    /// What a function returns.
    pub(super) fn result_type(&mut self, types: &[Type]) -> Result {
        match *types {
            [] => self.end("void"),
            [only] => self.inner_type(only, "return"),
            _ => self.tuple(types),
        }
    }

    pub(super) fn ty(&mut self, ty: Type) -> Result {
        let ir = self.ir;
        match (CType::of(ir, ty), ir.type_kind(ty)) {
            (Some(CType::Array(..)), _) => self.declaration(ty, ""),
            (Some(CType::LValue(held)), _) => self.ty(held),
            (Some(CType::Pointer(pointee)), _) => self.inner_type(pointee, "point to").and_then(|()| self.end("*")),
            (Some(CType::Opaque(text)), _) => {
                self.out.is_cpp |= text.contains("::") || text.contains('<');
                self.end(text)
            }
            (Some(CType::Size), _) | (_, TypeKind::Index) => self.named_type("size_t", "stddef.h"),
            (Some(CType::SignedSize), _) => self.named_type("ssize_t", "sys/types.h"),
            (Some(CType::PtrDiff), _) => self.named_type("ptrdiff_t", "stddef.h"),
            (_, TypeKind::Int(1, _)) => self.named_type("bool", "stdbool.h"),
            (_, TypeKind::Int(width @ (8 | 16 | 32 | 64), signedness)) => {
                let prefix = if *signedness == Signedness::Unsigned { "u" } else { "" };
                self.named_type(&format!("{prefix}int{width}_t"), "stdint.h")
            }
            (_, TypeKind::Float(kind)) if let Some((name, _)) = float_spelling(*kind) => self.end(name),
            (_, TypeKind::Tuple(types)) => self.tuple(types),
            (_, TypeKind::Tensor(tensor)) if ir.has_static_shape(ty) && !self.options.standalone => {
                self.text("Tensor<").inner_type(tensor.element, "hold")?;
                tensor.shape.iter().for_each(|size| _ = self.text(&format!(", {size}")));
                self.end(">")
            }
            _ => bail!("{} has a value of type {}, which C has no type for", self.out.owner, ty),
        }
    }

    fn named_type(&mut self, name: &str, header: &'static str) -> Result {
        self.text(name).headers.insert(header);
        Ok(())
    }

    /// An array's sizes follow the name that is declared, so it cannot stand inside another type.
    fn inner_type(&mut self, ty: Type, verb: &str) -> Result {
        ensure!(!is_array(self.ir, ty), "{} would {} {}, which cannot be written as C", self.out.owner, verb, ty);
        self.ty(ty)
    }

    fn tuple(&mut self, types: &[Type]) -> Result {
        self.tuple_name("std::tuple<").list(types, |emitter, &ty| emitter.inner_type(ty, "make a tuple of"))?;
        self.end(">")
    }

    /// Writes something from `<tuple>`.
    pub(super) fn tuple_name(&mut self, text: &str) -> &mut Self {
        self.out.is_cpp = true;
        self.headers.insert("tuple");
        self.text(text)
    }
}

/// The name of a float type, and the suffix of its literals.
pub(super) fn float_spelling(kind: FloatKind) -> Option<(&'static str, &'static str)> {
    match kind {
        FloatKind::F16 => Some(("_Float16", "f16")),
        FloatKind::BF16 => Some(("__bf16", "bf16")),
        FloatKind::F32 => Some(("float", "f")),
        FloatKind::F64 => Some(("double", "")),
        _ => None,
    }
}
