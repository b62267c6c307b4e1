//! Constraints that several dialects use.

use crate::ir::{AttrConstraint, Type, TypeConstraint, attr_constraint, list, type_constraint};

pub const ANY: TypeConstraint = TypeConstraint::Any;
pub const I1: TypeConstraint = TypeConstraint::Exactly(Type::I1);
pub const I32: TypeConstraint = TypeConstraint::Exactly(Type::I32);
pub const INDEX: TypeConstraint = TypeConstraint::Exactly(Type::INDEX);

pub const INTEGER: TypeConstraint = TypeConstraint::AnyInteger;
pub const SIGNLESS_INTEGER_OR_INDEX: TypeConstraint =
    type_constraint!("a signless integer or `index`", AnyOf(list![AnySignlessInteger, INDEX]));
pub const FUNCTION: TypeConstraint = TypeConstraint::Function;

pub const MEMREF: TypeConstraint = TypeConstraint::RankedMemRef;
pub const ANY_MEMREF: TypeConstraint = type_constraint!("a memref", AnyOf(list![RankedMemRef, UnrankedMemRef]));
pub const TENSOR: TypeConstraint = TypeConstraint::RankedTensor;
pub const ANY_TENSOR: TypeConstraint = type_constraint!("a tensor", AnyOf(list![RankedTensor, UnrankedTensor]));
pub const SHAPED: TypeConstraint =
    type_constraint!("a tensor, memref or vector", AnyOf(list![ANY_TENSOR, ANY_MEMREF, Vector]));

pub const STRINGS: AttrConstraint = attr_constraint!("an array of strings", ArrayOf(list![SymbolName]));
