//! Which values may stand for the dimensions and the symbols of a map.
//!
//! A symbol is the same throughout the loop nest. A dimension is a symbol, or an affine function of induction variables.

use rustc_hash::FxHashSet;

use super::Applied;
use crate::ir::{DYNAMIC, Ir, Op, Result, Trait, Type, Value, ValueDef, error, msg};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Role {
    Dimension,
    Symbol,
}

pub fn is_symbol(ir: &Ir, value: Value) -> bool {
    obstacle(ir, value, Role::Symbol).is_none()
}

pub fn is_dimension(ir: &Ir, value: Value) -> bool {
    obstacle(ir, value, Role::Dimension).is_none()
}

/// Checks the operands of a map or set that has `dims` dimensions.
pub(super) fn verify_roles(ir: &Ir, operands: &[Value], dims: u32) -> Result {
    let role = |position| if position < dims as usize { Role::Dimension } else { Role::Symbol };
    operands.iter().enumerate().try_for_each(|(position, &value)| verify_role(ir, value, role(position)))
}

/// Checks the number and the roles of a map's operands. `what` names the map.
pub(super) fn verify_applied(ir: &Ir, applied: Applied, what: &str) -> Result {
    applied.verify_count(what)?;
    verify_roles(ir, applied.operands, applied.map.dims)
}

pub(super) fn verify_role(ir: &Ir, value: Value, role: Role) -> Result {
    // An unknown op, such as `gpu.func`, may be a scope just as a function is.
    let may_be_top_level = |&cause: &Value| {
        ir.type_of(cause) == Type::INDEX && owner(ir, cause).is_some_and(|owner| !ir.def(owner).is_registered())
    };
    let Some(cause) = obstacle(ir, value, role).filter(|cause| !may_be_top_level(cause)) else { return Ok(()) };
    let (noun, help) = match role {
        Role::Dimension => {
            ("dimension", msg!("a dimension is a symbol, an affine induction variable, or an `affine.apply` of those"))
        }
        Role::Symbol => {
            ("symbol", msg!("a symbol is an `index` defined directly in the function, or a pure op of symbols"))
        }
    };
    let note = if cause == value { msg!("it is defined here") } else { msg!("it depends on {}, defined here", cause) };
    Err(error!("cannot use {} as a {}", value, noun).note(ir.value_loc(cause), note).help(help))
}

/// The `affine.for` whose induction variable `value` is.
pub(super) fn counting_loop(ir: &Ir, value: Value) -> Option<Op> {
    let ValueDef::Argument(body, 0) = ir.value_def(value) else { return None };
    ir.block_owner(body).filter(|&owner| ir.is(owner, "affine.for"))
}

/// A value that keeps `value` from having `role`: itself, or one that it is computed from.
fn obstacle(ir: &Ir, value: Value, role: Role) -> Option<Value> {
    let (mut pending, mut seen) = (Vec::new(), FxHashSet::default());
    let mut next = Some((value, role));
    while let Some((value, role)) = next {
        let Some((inputs, role)) = requirements(ir, value, role) else { return Some(value) };
        pending.extend(inputs.iter().map(|&input| (input, role)).filter(|&need| seen.insert(need)));
        next = pending.pop();
    }
    None
}

/// The values that must have some role for `value` to have `role`. `None` if nothing would do.
fn requirements(ir: &Ir, value: Value, role: Role) -> Option<(&[Value], Role)> {
    if ir.type_of(value) != Type::INDEX {
        return None;
    }
    if is_top_level(ir, value) || role == Role::Dimension && is_induction_variable(ir, value) {
        return Some((&[], role));
    }
    let op = ir.defining_op(value)?;
    match ir.op_name(op) {
        "affine.apply" | "affine.linearize_index" | "affine.delinearize_index" => Some((ir.operands(op), role)),
        "memref.dim" | "tensor.dim" => Some((size_sources(ir, op)?, Role::Symbol)),
        _ => (ir.has_trait(op, Trait::Constant) || ir.is_pure(op)).then(|| (ir.operands(op), Role::Symbol)),
    }
}

fn owner(ir: &Ir, value: Value) -> Option<Op> {
    ir.block_owner(ir.defining_block(value)?)
}

fn is_top_level(ir: &Ir, value: Value) -> bool {
    owner(ir, value).is_some_and(|owner| ir.has_trait(owner, Trait::AffineScope))
}

fn is_induction_variable(ir: &Ir, value: Value) -> bool {
    let in_parallel = || owner(ir, value).is_some_and(|owner| ir.is(owner, "affine.parallel"));
    counting_loop(ir, value).is_some() || ir.defining_op(value).is_none() && in_parallel()
}

/// The value that decides the size which a `dim` op asks for, or none if that size is fixed throughout.
fn size_sources(ir: &Ir, dim: Op) -> Option<&[Value]> {
    let mut shaped = ir.operand(dim, 0);
    if is_top_level(ir, shaped) {
        return Some(&[]);
    }
    let position = usize::try_from(ir.constant_int(ir.operand(dim, 1))?).ok()?;
    // Casts in unreachable code may form a cycle.
    let mut seen = FxHashSet::default();
    while let Some(cast) = ir.defined_by(shaped, "memref.cast") {
        shaped =
            Some(ir.operand(cast, 0)).filter(|&source| ir.rank(ir.type_of(source)).is_some() && seen.insert(source))?;
    }
    let maker = ir.defining_op(shaped)?;
    let sizes = match ir.op_name(maker) {
        "memref.alloc" => ir.group(maker, "dynamicSizes"),
        "memref.view" | "memref.subview" => ir.group(maker, "sizes"),
        _ => return None,
    };
    let shape = ir.shape(ir.type_of(shaped))?;
    if *shape.get(position)? != DYNAMIC {
        return Some(&[]);
    }
    let earlier = shape[..position].iter().filter(|&&size| size == DYNAMIC).count();
    sizes.get(earlier..=earlier)
}
