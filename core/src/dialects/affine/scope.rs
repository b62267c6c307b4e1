//! Which values may stand for the dimensions and the symbols of a map.
//!
//! A symbol is the same throughout the loop nest. A dimension is a symbol, or an affine function of induction variables.

use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Access, Applied, Dma, For, If, Parallel};
use crate::ir::{DYNAMIC, Ir, Op, Result, Trait, Type, Value, ValueDef, error, msg};
use crate::verify::VerifierCache;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Role {
    Dimension,
    Symbol,
}

impl Role {
    fn noun(self) -> &'static str {
        if self == Role::Dimension { "dimension" } else { "symbol" }
    }
}

/// Answers for values of a program that is not being edited. It remembers, so a chain of ops is walked once.
#[derive(Default)]
pub(super) struct Roles(VerifierCache);

impl Roles {
    pub fn is_symbol(&self, ir: &Ir, value: Value) -> bool {
        obstacle(ir, value, Role::Symbol, &self.0).is_none()
    }

    pub fn is_dimension(&self, ir: &Ir, value: Value) -> bool {
        obstacle(ir, value, Role::Dimension, &self.0).is_none()
    }
}

/// Checks the operands of an affine op that is right in all else.
pub(super) fn verify(ir: &Ir, op: Op, cache: &VerifierCache) -> Result {
    // An op that is kept as written may be a scope, in which all that is defined outside it is a symbol.
    let scope = || ir.ancestors(op).find(|&it| ir.has_trait(it, Trait::AffineScope) || ir.is_as_written(it));
    verify_operands(ir, op, cache).or_else(|error| scope().filter(|&it| ir.is_as_written(it)).map(drop).ok_or(error))
}

fn verify_operands(ir: &Ir, op: Op, cache: &VerifierCache) -> Result {
    let all = |values: &[Value], role| values.iter().try_for_each(|&value| verify_role(ir, value, role, cache));
    let both =
        |applied: Applied| all(applied.dims(), Role::Dimension).and_then(|()| all(applied.symbols(), Role::Symbol));
    match ir.op_name(op) {
        "affine.for" => both(For::of(ir, op).lower).and_then(|()| both(For::of(ir, op).upper)),
        "affine.parallel" => both(Parallel::of(ir, op).lower.all).and_then(|()| both(Parallel::of(ir, op).upper.all)),
        "affine.if" => both(Applied { map: &If::of(ir, op).set.to_map(), operands: ir.operands(op) }),
        // Outside affine loops its operands may be anything. Only passing a dimension off as a symbol is an error.
        "affine.apply" => {
            let is_dimension = |&&value: &&Value| obstacle(ir, value, Role::Dimension, cache).is_none();
            Applied::of(ir, op).symbols().iter().filter(is_dimension).try_for_each(|&value| all(&[value], Role::Symbol))
        }
        // These do not mind a dimension in the place of a symbol.
        "affine.prefetch" => all(Access::of(ir, op).indices.operands, Role::Dimension),
        "affine.dma_start" | "affine.dma_wait" => {
            Dma::of(ir, op).places.iter().try_for_each(|place| all(place.indices.operands, Role::Dimension))
        }
        _ => both(Access::of(ir, op).indices),
    }
}

fn verify_role(ir: &Ir, value: Value, role: Role, cache: &VerifierCache) -> Result {
    // An unknown op, such as `gpu.func`, may be a scope just as a function is. One that is kept as written may be pure.
    let may_be_top_level = |&cause: &Value| {
        let may_be_pure = ir.defining_op(cause).is_some_and(|op| ir.is_as_written(op));
        ir.type_of(cause) == Type::INDEX
            && (may_be_pure || owner(ir, cause).is_some_and(|owner| !ir.def(owner).is_registered()))
    };
    let Some(cause) = obstacle(ir, value, role, cache).filter(|cause| !may_be_top_level(cause)) else {
        return Ok(());
    };
    let help = match role {
        Role::Dimension => msg!("a dimension is a symbol, an affine induction variable, or an `affine.apply` of those"),
        Role::Symbol => msg!("a symbol is an `index` defined directly in the function, or a pure op of symbols"),
    };
    let note = if cause == value { msg!("it is defined here") } else { msg!("it depends on {}, defined here", cause) };
    Err(error!("cannot use {} as a {}", value, role.noun()).note(ir.value_loc(cause), note).help(help))
}

/// The `affine.for` whose induction variable `value` is.
pub(super) fn counting_loop(ir: &Ir, value: Value) -> Option<Op> {
    let ValueDef::Argument(body, 0) = ir.value_def(value) else { return None };
    ir.block_owner(body).filter(|&owner| ir.is(owner, "affine.for"))
}

/// A value that keeps `value` from having `role`: itself, or one that it is computed from.
fn obstacle(ir: &Ir, value: Value, role: Role, cache: &VerifierCache) -> Option<Value> {
    let mut cache = cache.borrow_mut();
    let key = |(value, role): (Value, Role)| (role.noun(), value);
    let first = (value, role);
    let mut needed_by = FxHashMap::<(Value, Role), (Value, Role)>::default();
    let (mut next, mut pending) = (Some(first), Vec::new());
    while let Some(need @ (value, role)) = next {
        let inputs = match cache.get(&key(need)) {
            Some(&Some(cause)) => Err(cause),
            Some(None) => Ok((&[][..], role)),
            None => requirements(ir, value, role).ok_or(value),
        };
        let (inputs, role) = match inputs {
            Ok(inputs) => inputs,
            Err(cause) => {
                let dependents =
                    std::iter::successors(needed_by.get(&need).copied(), |need| needed_by.get(need).copied());
                cache.extend(dependents.map(|need| (key(need), Some(cause))));
                return Some(cause);
            }
        };
        for input in inputs.iter().map(|&input| (input, role)).filter(|&input| input != first) {
            if let Entry::Vacant(entry) = needed_by.entry(input) {
                entry.insert(need);
                pending.push(input);
            }
        }
        next = pending.pop();
    }
    cache.extend(needed_by.into_values().map(|need| (key(need), None)));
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
        _ => (ir.has_trait(op, Trait::ConstantLike) || ir.is_pure(op)).then(|| (ir.operands(op), Role::Symbol)),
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

/// Whether an affine map can take `value` as a dimension but not as a symbol, as it does a loop's index.
pub fn is_dimension_only(ir: &Ir, value: Value) -> bool {
    let roles = Roles::default();
    ir.type_of(value) == crate::ir::Type::INDEX && !roles.is_symbol(ir, value) && roles.is_dimension(ir, value)
}

/// Whether `value` may stand for a symbol.
pub fn is_symbol(ir: &Ir, value: Value) -> bool {
    Roles::default().is_symbol(ir, value)
}
