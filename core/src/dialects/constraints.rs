//! Constraints on types that several dialects use.

use crate::ir::TypeConstraint::{Any, Exactly, Where};
use crate::ir::{Ir, Type, TypeConstraint};

pub const ANY: TypeConstraint = Any;
pub const I1: TypeConstraint = Exactly(Type::I1);
pub const INDEX: TypeConstraint = Exactly(Type::INDEX);

pub const INTEGER: TypeConstraint = Where("an integer", Ir::is_int);
pub const SIGNLESS_INTEGER_OR_INDEX: TypeConstraint =
    Where("a signless integer or `index`", |ir, ty| ty == Type::INDEX || ir.is_signless_int(ty));
pub const FUNCTION: TypeConstraint = Where("a function", |ir, ty| ir.as_function(ty).is_some());

pub const MEMREF: TypeConstraint = Where("a ranked memref", |ir, ty| ir.as_memref(ty).is_some());
pub const ANY_MEMREF: TypeConstraint = Where("a memref", Ir::is_memref);
pub const TENSOR: TypeConstraint = Where("a ranked tensor", |ir, ty| ir.as_tensor(ty).is_some());
pub const ANY_TENSOR: TypeConstraint = Where("a tensor", Ir::is_tensor);
pub const SHAPED: TypeConstraint = Where("a tensor, memref or vector", |ir, ty| ir.element_type(ty).is_some());
