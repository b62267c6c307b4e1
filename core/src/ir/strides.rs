//! Where a memref's elements lie in its buffer, as far as its type says.

use super::{AffineExpr, AffineKind, AffineOp, AttrKind, DYNAMIC, Ir, MemRefType, Type, TypeKind};

/// Element `[i, j]` is at `offset + i * strides[0] + j * strides[1]`. Each number may be [`DYNAMIC`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Strided {
    pub strides: Vec<i64>,
    pub offset: i64,
}

/// A sum that is [`DYNAMIC`] if a term is, or if it does not fit.
pub fn static_sum(left: i64, right: i64) -> i64 {
    if left == DYNAMIC || right == DYNAMIC { DYNAMIC } else { left.checked_add(right).unwrap_or(DYNAMIC) }
}

/// A product that is zero if a factor is, and otherwise [`DYNAMIC`] if a factor is, or if it does not fit.
pub fn static_product(left: i64, right: i64) -> i64 {
    // `DYNAMIC` is the least integer: times 0 it is 0, times 1 itself, and any other product overflows.
    left.checked_mul(right).unwrap_or(DYNAMIC)
}

impl Strided {
    /// The identity layout. As in MLIR, nothing is known of the strides to the left of an empty dimension.
    pub fn row_major(shape: &[i64]) -> Strided {
        let mut strides = vec![1; shape.len()];
        for dim in (1..shape.len()).rev() {
            strides[dim - 1] = if shape[dim] > 0 { static_product(strides[dim], shape[dim]) } else { DYNAMIC };
        }
        Strided { strides, offset: 0 }
    }

    /// The offset, then the strides.
    pub fn numbers(&self) -> impl Iterator<Item = i64> {
        std::iter::once(self.offset).chain(self.strides.iter().copied())
    }

    pub fn is_static(&self) -> bool {
        self.numbers().all(|number| number != DYNAMIC)
    }

    /// Adds the terms of `expr * factor`. `None` if it divides, and so has no strides.
    fn add_terms(&mut self, ir: &Ir, expr: AffineExpr, factor: i64) -> Option<()> {
        let (total, term) = match ir.affine_kind(expr) {
            AffineKind::Constant(value) => (&mut self.offset, value),
            AffineKind::Symbol(_) => (&mut self.offset, DYNAMIC),
            AffineKind::Dim(dim) => (self.strides.get_mut(dim as usize)?, 1),
            AffineKind::Binary(AffineOp::Add, left, right) => {
                return self.add_terms(ir, left, factor).and_then(|()| self.add_terms(ir, right, factor));
            }
            AffineKind::Binary(AffineOp::Mul, left, right) => {
                let (term, scale) = if ir.affine_is_symbolic(right) { (left, right) } else { (right, left) };
                return self.add_terms(
                    ir,
                    term,
                    static_product(factor, ir.as_affine_constant(scale).unwrap_or(DYNAMIC)),
                );
            }
            AffineKind::Binary(..) => return None,
        };
        *total = static_sum(*total, static_product(term, factor));
        Some(())
    }
}

impl Ir {
    /// The strides and offset of a ranked memref, unless its layout is a map that has none.
    pub fn strided(&self, ty: Type) -> Option<Strided> {
        let memref = self.as_memref(ty)?;
        match memref.layout.map(|layout| self.attr_kind(layout)) {
            Some(AttrKind::Strided { strides, offset }) => Some(Strided { strides: strides.clone(), offset: *offset }),
            Some(AttrKind::AffineMap(map)) if !map.is_identity(self) => {
                let [expr] = map.results[..] else { return None };
                let mut strided = Strided { strides: vec![0; memref.shape.len()], offset: 0 };
                strided.add_terms(self, expr, 1).map(|()| strided)
            }
            _ => self.has_identity_layout(ty).then(|| Strided::row_major(&memref.shape)),
        }
    }

    /// Whether the layout, as a map, is the identity. Of strided ones only `strided<[1]>` is: others merely equal it.
    pub fn has_identity_layout(&self, ty: Type) -> bool {
        match self.as_memref(ty).and_then(|memref| memref.layout).map(|layout| self.attr_kind(layout)) {
            None => true,
            Some(AttrKind::AffineMap(map)) => map.is_identity(self),
            Some(AttrKind::Strided { strides, offset }) => *offset == 0 && *strides == [1],
            Some(_) => false,
        }
    }

    /// A memref with the element type and memory space of `like`. No `layout` means the identity.
    pub fn memref_like(&self, like: Type, shape: Vec<i64>, layout: Option<Strided>) -> Type {
        let layout = layout.map(|Strided { strides, offset }| self.make_attr(AttrKind::Strided { strides, offset }));
        let (element, space) = (self.element_or_self(like), self.memory_space(like));
        self.make_type(TypeKind::MemRef(MemRefType { shape, element, layout, space }))
    }
}
