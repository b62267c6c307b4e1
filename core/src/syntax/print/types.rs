//! Types.

use super::{Printer, Role};
use crate::ir::{Attr, DYNAMIC, Part, Signedness, Type, TypeKind, VectorType};
use crate::syntax::Sigil;

impl Printer<'_> {
    pub fn ty(&mut self, ty: Type) -> &mut Self {
        self.annotated(Role::Type(ty), |printer| match ty {
            Type::INDEX => _ = printer.text("index"),
            Type::I32 => _ = printer.text("i32"),
            Type::F32 => _ = printer.text("f32"),
            _ => printer.other_type(ty),
        })
    }

    #[inline(never)]
    fn other_type(&mut self, ty: Type) {
        let start = self.length();
        match self.type_texts.get(ty) {
            _ if self.is_full() => {}
            Some(earlier) => self.repeat(earlier.clone()),
            None => {
                if !self.alias(Part::Type(ty)) {
                    let end = self.type_in_full(ty).length();
                    self.type_texts.insert(ty, start..end);
                }
            }
        }
    }

    /// Prints the type itself and not its alias. Its sub-elements may still be printed as aliases.
    pub(super) fn type_in_full(&mut self, ty: Type) -> &mut Self {
        let ir = self.ir;
        match ir.type_kind(ty) {
            TypeKind::Index => self.text("index"),
            TypeKind::Int(width, Signedness::Signless) => self.text("i").int((*width).into()),
            TypeKind::Int(width, Signedness::Signed) => self.text("si").int((*width).into()),
            TypeKind::Int(width, Signedness::Unsigned) => self.text("ui").int((*width).into()),
            TypeKind::Float(kind) => self.text(kind.name()),
            TypeKind::None => self.text("none"),
            TypeKind::Complex(part) => self.text("complex<").ty(*part).text(">"),
            TypeKind::Tuple(types) => self.text("tuple<").types(types).text(">"),
            TypeKind::Function(function) => {
                self.text("(").types(&function.inputs).text(") -> ").result_types(&function.results)
            }
            TypeKind::Vector(vector) => self.vector_type(vector),
            TypeKind::Tensor(tensor) => {
                self.text("tensor<").dimensions(&tensor.shape).ty(tensor.element);
                tensor.encoding.into_iter().for_each(|encoding| _ = self.text(", ").attr(encoding));
                self.text(">")
            }
            TypeKind::UnrankedTensor(element) => self.text("tensor<*x").ty(*element).text(">"),
            TypeKind::MemRef(memref) => {
                self.text("memref<").dimensions(&memref.shape).ty(memref.element);
                self.memref_part(ir.shown_layout(memref)).memref_part(memref.space).text(">")
            }
            TypeKind::UnrankedMemRef { element, space } => {
                self.text("memref<*x").ty(*element).memref_part(*space).text(">")
            }
            TypeKind::Dialect { name, params } => self.parametric(Sigil::Type, *name, params),
            TypeKind::Opaque(opaque) => self.opaque(Sigil::Type, opaque),
            TypeKind::Unknown(_) => self.text("<unknown type>"),
        }
    }

    /// `4x?x`: each size with its `x`.
    pub fn dimensions(&mut self, shape: &[i64]) -> &mut Self {
        shape.iter().for_each(|&size| _ = self.int_or_dynamic(size).text("x"));
        self
    }

    pub fn int_or_dynamic(&mut self, value: i64) -> &mut Self {
        if value == DYNAMIC { self.text("?") } else { self.int(value) }
    }

    fn vector_type(&mut self, vector: &VectorType) -> &mut Self {
        self.text("vector<");
        for (&size, &is_scalable) in vector.shape.iter().zip(&vector.scalable) {
            if is_scalable {
                self.text("[").int(size).text("]x")
            } else {
                self.int(size).text("x")
            };
        }
        self.ty(vector.element).text(">")
    }

    fn memref_part(&mut self, part: Option<Attr>) -> &mut Self {
        match part {
            Some(attr) => self.text(", ").attr_without_default_type(attr),
            None => self,
        }
    }
}
