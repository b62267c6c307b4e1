//! Whether a type or an attribute meets a constraint.

use super::{AttrConstraint, TypeConstraint};
use crate::ir::{Attr, AttrKind, Ir, Signedness, Type, TypeKind};

impl TypeConstraint {
    pub(crate) fn holds(&self, ir: &Ir, ty: Type) -> bool {
        use TypeConstraint::*;
        let all_hold = |all: &[TypeConstraint], ty| all.iter().all(|one| one.holds(ir, ty));
        match (self, ir.type_kind(ty)) {
            (Exactly(wanted), _) => ty == *wanted,
            (Integer(width, signedness), kind) => *kind == TypeKind::Int(*width, *signedness),
            (Float(wanted), TypeKind::Float(kind)) => kind == wanted,
            (Dialect(wanted), TypeKind::Dialect { name, .. }) => ir.text(*name) == &**wanted,
            (Width(widths), _) => ty != Type::INDEX && ir.bit_width(ty).is_some_and(|width| widths.contains(&width)),
            (Rank(ranks), _) => ir.rank(ty).is_some_and(|rank| ranks.contains(&rank)),
            (StaticShape, _) => ir.has_static_shape(ty),
            (StridedLayout, _) => ir.strided(ty).is_some(),
            (Element(all), TypeKind::Tuple(members)) => members.iter().all(|&member| all_hold(all, member)),
            (Element(all), TypeKind::Complex(part)) => all_hold(all, *part),
            (Element(all), _) => ir.element_type(ty).is_some_and(|element| all_hold(all, element)),
            (Parameter(position, all), TypeKind::Dialect { params, .. }) => {
                params.get(*position).is_some_and(|&param| all.iter().all(|one| one.holds(ir, param)))
            }
            (AllOf(all) | Described(_, all), _) => all_hold(all, ty),
            (AnyOf(some), _) => some.iter().any(|one| one.holds(ir, ty)),
            (NoneOf(some), _) => !some.iter().any(|one| one.holds(ir, ty)),
            (Tested(test), _) => test.0(ir, ty),
            (Any | Made(_), _)
            | (AnyInteger, TypeKind::Int(..))
            | (AnySignlessInteger, TypeKind::Int(_, Signedness::Signless))
            | (AnySignedInteger, TypeKind::Int(_, Signedness::Signed))
            | (AnyUnsignedInteger, TypeKind::Int(_, Signedness::Unsigned))
            | (AnyFloat, TypeKind::Float(_))
            | (Complex, TypeKind::Complex(_))
            | (Tuple, TypeKind::Tuple(_))
            | (Function, TypeKind::Function(_))
            | (Vector, TypeKind::Vector(_))
            | (RankedTensor, TypeKind::Tensor(_))
            | (UnrankedTensor, TypeKind::UnrankedTensor(_))
            | (RankedMemRef, TypeKind::MemRef(_))
            | (UnrankedMemRef, TypeKind::UnrankedMemRef { .. })
            | (Opaque, TypeKind::Opaque(_)) => true,
            _ => false,
        }
    }
}

impl AttrConstraint {
    pub(crate) fn holds(&self, ir: &Ir, attr: Attr) -> bool {
        use AttrConstraint::*;
        let all_hold = |all: &[AttrConstraint], attr| all.iter().all(|one| one.holds(ir, attr));
        match (self, ir.attr_kind(attr)) {
            (Int(wanted), AttrKind::Int(ty, _)) | (Ints(wanted), AttrKind::Ints(ty, _)) => ty == wanted,
            (Enum(wanted), AttrKind::Enum(def, _)) => def == wanted,
            (Keyword(def, wanted), AttrKind::Int(ty, _)) => {
                ty == wanted && ir.as_keyword_value(attr).is_some_and(|value| !def.keywords(value).is_empty())
            }
            (SymbolRef, AttrKind::SymbolRef(path)) => path.len() == 1,
            (SymbolName, _) => ir.as_str(attr).is_some(),
            (Dialect(wanted), AttrKind::Dialect { name, .. }) => ir.text(*name) == &**wanted,
            (Range(least, greatest), _) => ir.as_int(attr).is_some_and(|value| (*least..=*greatest).contains(&value)),
            (PowerOfTwo, _) => ir.as_int(attr).is_some_and(|value| value > 0 && value.count_ones() == 1),
            (Typed(all), _) if matches!(all[..], [TypeConstraint::Made(_)]) => true,
            (Typed(all), _) => ir.attr_type(attr).is_some_and(|ty| all.iter().all(|one| one.holds(ir, ty))),
            (TypeAttrOf(all), AttrKind::Type(ty)) => all.iter().all(|one| one.holds(ir, *ty)),
            (ArrayOf(all), AttrKind::Array(elements)) => elements.iter().all(|&element| all_hold(all, element)),
            (AllOf(all) | Described(_, all), _) => all_hold(all, attr),
            (AnyOf(some), _) => some.iter().any(|one| one.holds(ir, attr)),
            (NoneOf(some), _) => !some.iter().any(|one| one.holds(ir, attr)),
            (Tested(test), _) => test.0(ir, attr),
            (Any, _)
            | (Unit, AttrKind::Unit)
            | (Bool, AttrKind::Int(Type::I1, _))
            | (AnyInteger, AttrKind::Int(..))
            | (AnyFloat, AttrKind::Float(..))
            | (String, AttrKind::String(..))
            | (TypeAttr, AttrKind::Type(_))
            | (AffineMap, AttrKind::AffineMap(_))
            | (IntegerSet, AttrKind::IntegerSet(_))
            | (Array, AttrKind::Array(_))
            | (Dictionary, AttrKind::Dict(_))
            | (Dense, AttrKind::Dense(_))
            | (Sparse, AttrKind::Sparse { .. })
            | (DenseResource, AttrKind::DenseResource { .. }) => true,
            _ => false,
        }
    }
}
