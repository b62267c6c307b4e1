//! Vectors, tensors and memrefs, and the layouts of memrefs.

use super::Parser;
use crate::ir::{
    Attr, AttrKind, DYNAMIC, Ir, MemRefType, Result, TensorType, Type, TypeKind, VectorType, bail, counted, ensure,
    error, msg,
};
use crate::syntax::TokenKind;
use crate::syntax::{ParametricDef, Sigil};

impl Parser<'_> {
    /// `4x?x`: any number of sizes, each with its `x`.
    pub fn dimensions(&mut self) -> Result<Vec<i64>> {
        let mut shape = Vec::new();
        while self.at_kind(TokenKind::Integer) || self.at("?") {
            let (size, end) = self.size()?;
            shape.push(size);
            self.times_after(end)?;
        }
        Ok(shape)
    }

    /// The size that the next token starts with, and where it ends.
    fn size(&self) -> Result<(i64, u32)> {
        let span = self.here();
        match self.token.text {
            "?" => Ok((DYNAMIC, span.end)),
            // `0xf32` looks like one number to the lexer.
            hex if hex.starts_with("0x") => Ok((0, span.start + 1)),
            digits => Ok((digits.parse().map_err(|_| error!("this size does not fit 64 bits").at(span))?, span.end)),
        }
    }

    /// Goes on after the `x` that follows `offset`.
    fn times_after(&mut self, mut offset: u32) -> Result {
        if self.text.as_bytes().get(offset as usize) != Some(&b'x') {
            self.resume_at(offset);
            if !self.token.text.starts_with('x') {
                return Err(self.expected("`x` after a size"));
            }
            offset = self.token.start;
        }
        self.resume_at(offset + 1);
        Ok(())
    }

    /// The sizes, or `None` for `*x`.
    fn shape_or_unranked(&mut self) -> Result<Option<Vec<i64>>> {
        if self.at("*") { self.times_after(self.here().end).map(|()| None) } else { self.dimensions().map(Some) }
    }

    /// Reads the element type of `container`. A type of an unknown dialect is always accepted.
    fn element_type(&mut self, container: &str, also_allowed: fn(&Ir, &TypeKind) -> bool) -> Result<Type> {
        let first = self.here();
        let element = self.ty()?;
        match self.ir.type_kind(element) {
            TypeKind::Index | TypeKind::Int(..) | TypeKind::Float(_) | TypeKind::Opaque(_) => Ok(element),
            kind if also_allowed(self.ir, kind) => Ok(element),
            _ => Err(error!("a {} cannot have elements of type {}", container, element).at(self.since(first))),
        }
    }

    pub(super) fn vector_body(&mut self) -> Result<TypeKind> {
        let (mut shape, mut scalable) = (Vec::new(), Vec::new());
        while self.at_kind(TokenKind::Integer) || self.at("[") || self.at("?") {
            let is_scalable = self.eat("[");
            if !self.at_kind(TokenKind::Integer) {
                return Err(self.expected("a number, since the sizes of a vector are static"));
            }
            let (size, mut end) = self.size()?;
            if size == 0 {
                return Err(error!("the sizes of a vector must be positive").at(self.here()));
            }
            if is_scalable {
                self.resume_at(end);
                end = self.here().end;
                self.expect("]")?;
            }
            self.times_after(end)?;
            shape.push(size);
            scalable.push(is_scalable);
        }
        let element = self.element_type("vector", |ir, kind| {
            let TypeKind::Dialect { name, .. } = kind else { return false };
            ParametricDef::find(ir.registry(), Sigil::Type, ir.text(*name)).is_some_and(|def| def.is_vector_element)
        })?;
        Ok(TypeKind::Vector(VectorType { shape, scalable, element }))
    }

    pub(super) fn tensor_body(&mut self) -> Result<TypeKind> {
        let shape = self.shape_or_unranked()?;
        let element = self.element_type("tensor", |_, kind| {
            matches!(kind, TypeKind::Complex(_) | TypeKind::Vector(_) | TypeKind::Dialect { .. })
        })?;
        let encoding = self.eat(",").then(|| self.attr()).transpose()?;
        match shape {
            Some(shape) => Ok(TypeKind::Tensor(TensorType { shape, element, encoding })),
            None if encoding.is_some() => bail!("an unranked tensor cannot have an encoding"),
            None => Ok(TypeKind::UnrankedTensor(element)),
        }
    }

    pub(super) fn memref_body(&mut self) -> Result<TypeKind> {
        let shape = self.shape_or_unranked()?;
        let element = self.element_type("memref", |ir, kind| match kind {
            TypeKind::Complex(_) | TypeKind::Vector(_) | TypeKind::MemRef(_) | TypeKind::UnrankedMemRef { .. } => true,
            TypeKind::Dialect { name, .. } => {
                ParametricDef::find(ir.registry(), Sigil::Type, ir.text(*name)).is_some_and(|def| def.is_memref_element)
            }
            _ => false,
        })?;
        let (mut layout, mut space) = (None, None);
        while self.eat(",") {
            let first = self.here();
            let today = self.at("offset").then(|| msg!("today a layout is written `strided<[4, 1], offset: ?>`"));
            let attr = self.attr().map_err(|error| error.help(today))?;
            let checked = match (self.is_layout(attr), space) {
                (true, Some(_)) => Err(error!("the layout must come before the memory space")),
                (false, Some(_)) => Err(error!("a memref has only one memory space")),
                (true, None) => self.check_layout(attr, shape.as_deref()).map(|()| layout = Some(attr)),
                (false, None) => self.check_memory_space(attr).map(|()| space = Some(attr)),
            };
            checked.map_err(|error| error.at(self.since(first)))?;
        }
        Ok(match shape {
            Some(shape) => TypeKind::MemRef(MemRefType { shape, element, layout, space }),
            None => TypeKind::UnrankedMemRef { element, space },
        })
    }

    /// An unknown dialect's attribute is taken for a memory space, unless one follows it.
    fn is_layout(&self, attr: Attr) -> bool {
        match self.ir.attr_kind(attr) {
            AttrKind::AffineMap(_) | AttrKind::Strided { .. } => true,
            kind => matches!(kind, AttrKind::Opaque(..)) && self.at(","),
        }
    }

    fn check_layout(&self, layout: Attr, shape: Option<&[i64]>) -> Result {
        let Some(shape) = shape else { bail!("an unranked memref cannot have a layout") };
        let (count, noun) = match self.ir.attr_kind(layout) {
            AttrKind::AffineMap(map) => (map.dims as usize, "dimension"),
            AttrKind::Strided { strides, .. } => (strides.len(), "stride"),
            _ => return Ok(()),
        };
        ensure!(
            count == shape.len(),
            "the layout has {}, but the memref has rank {}",
            counted(count, noun),
            shape.len()
        );
        Ok(())
    }

    fn check_memory_space(&self, space: Attr) -> Result {
        use AttrKind::{Dialect, Dict, Enum, Int, Opaque, String};
        ensure!(
            matches!(self.ir.attr_kind(space), Int(..) | String(..) | Dict(_) | Enum(..) | Dialect { .. } | Opaque(..)),
            "a memory space must be an integer, a string, a dictionary or a dialect's attribute, not {}",
            space
        );
        Ok(())
    }

    /// `[8, ?], offset: 4`.
    pub(super) fn strided_body(&mut self) -> Result<AttrKind> {
        let strides = self.delimited("[", "]", Self::integer_or_dynamic)?;
        let mut offset = 0;
        if self.eat(",") {
            self.expect("offset")?;
            self.expect(":")?;
            offset = self.integer_or_dynamic()?;
        }
        Ok(AttrKind::Strided { strides, offset })
    }

    fn integer_or_dynamic(&mut self) -> Result<i64> {
        let first = self.here();
        if self.eat("?") {
            return Ok(DYNAMIC);
        }
        match self.at_integer().then(|| self.integer()).transpose()? {
            None => Err(self.expected("an integer or `?`")),
            Some(DYNAMIC) => Err(error!("this is too small for a stride or an offset").at(self.since(first))),
            Some(value) => Ok(value),
        }
    }
}
