//! The builtin dialect's encodings of types.

use super::{Cursor, Reader};
use crate::bytecode::codes::{FLOATS, ty};
use crate::ir::{
    Attr, AttrKind, FunctionType, MemRefType, Result, Signedness, TensorType, Type, TypeKind, VectorType, limits, msg,
};

impl Reader<'_> {
    pub(super) fn builtin_type(&mut self, cursor: &mut Cursor) -> Result<Type> {
        let start = *cursor;
        let kind = match cursor.number()? {
            ty::INTEGER => integer_type(cursor)?,
            ty::INDEX => TypeKind::Index,
            ty::NONE => TypeKind::None,
            ty::FUNCTION => {
                TypeKind::Function(FunctionType { inputs: self.types(cursor)?, results: self.types(cursor)? })
            }
            ty::TUPLE => TypeKind::Tuple(self.types(cursor)?),
            code if let Some(float) = FLOATS.iter().find(|float| float.0 == code) => TypeKind::Float(float.1),
            code => {
                let container = self.container(code, cursor).map(|kind| self.ir().make_type(kind))?;
                return self.check_as_text(AttrKind::Type(container), &start).map(|_| container);
            }
        };
        Ok(self.ir().make_type(kind))
    }

    fn types(&mut self, cursor: &mut Cursor) -> Result<Vec<Type>> {
        cursor.list(|cursor| self.ty(cursor))
    }

    fn container(&mut self, code: u64, cursor: &mut Cursor) -> Result<TypeKind> {
        let has_attr = matches!(code, ty::MEMREF_IN_SPACE | ty::UNRANKED_MEMREF_IN_SPACE | ty::ENCODED_TENSOR);
        let attr = has_attr.then(|| self.attr(cursor)).transpose()?;
        if code != ty::ENCODED_TENSOR && attr.is_some_and(|space| self.is_layout(space)) {
            return Err(cursor.damaged(msg!("a layout stands where a memory space belongs")));
        }
        Ok(match code {
            ty::COMPLEX => TypeKind::Complex(self.ty(cursor)?),
            ty::UNRANKED_TENSOR => TypeKind::UnrankedTensor(self.ty(cursor)?),
            ty::UNRANKED_MEMREF | ty::UNRANKED_MEMREF_IN_SPACE => {
                TypeKind::UnrankedMemRef { element: self.ty(cursor)?, space: attr }
            }
            ty::TENSOR | ty::ENCODED_TENSOR => TypeKind::Tensor(TensorType {
                shape: cursor.list(Cursor::signed)?,
                element: self.ty(cursor)?,
                encoding: attr,
            }),
            ty::MEMREF | ty::MEMREF_IN_SPACE => {
                let (shape, element, layout) = (cursor.list(Cursor::signed)?, self.ty(cursor)?, self.attr(cursor)?);
                let has_other_rank =
                    self.ir().as_affine_map(layout).is_some_and(|map| map.dims as usize != shape.len());
                if has_other_rank
                    || !self.is_layout(layout) && !matches!(self.ir().attr_kind(layout), AttrKind::Opaque(..))
                {
                    return Err(cursor.damaged(msg!("{} is no layout of this memref", layout)));
                }
                TypeKind::MemRef(MemRefType { shape, element, layout: Some(layout), space: attr })
            }
            ty::VECTOR | ty::SCALABLE_VECTOR => {
                let flags = (code == ty::SCALABLE_VECTOR).then(|| cursor.list(|it| Ok(it.byte()? != 0))).transpose()?;
                let shape = cursor.list(Cursor::signed)?;
                let scalable = flags.unwrap_or_else(|| vec![false; shape.len()]);
                if scalable.len() != shape.len() {
                    return Err(cursor.damaged(msg!("a vector does not say of each size whether it is scalable")));
                }
                TypeKind::Vector(VectorType { shape, scalable, element: self.ty(cursor)? })
            }
            _ => return Err(cursor.damaged(msg!("no builtin type has the code {}", u128::from(code)))),
        })
    }

    fn is_layout(&self, attr: Attr) -> bool {
        matches!(self.ir().attr_kind(attr), AttrKind::AffineMap(_) | AttrKind::Strided { .. })
    }
}

fn integer_type(cursor: &mut Cursor) -> Result<TypeKind> {
    let number = cursor.number()?;
    let signedness = [Signedness::Signless, Signedness::Signed, Signedness::Unsigned].get((number & 3) as usize);
    match (u32::try_from(number >> 2), signedness) {
        (Ok(width @ ..=limits::INT_WIDTH), Some(&signedness)) => Ok(TypeKind::Int(width, signedness)),
        _ => Err(cursor.damaged(msg!("there is no such integer type"))),
    }
}
