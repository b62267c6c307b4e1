//! Checks an op's operands, results and properties against its definition, as ODS's `verifyInvariants` does.

use super::{Rules, rules, structure};
use crate::ir::{
    Arity, Diagnostic, Group, Ir, LikenessMemo, Op, Presence, Result, SEGMENT_SIZES, Trait, Type, TypeKind, TypeRule,
    Value, bail, counted, ensure, error, msg, shapes_agree,
};

/// What is left to check of an op that has passed, as far as its likeness tells.
#[derive(Clone, Copy)]
pub(super) struct Duties {
    pub structure: bool,
    pub early_rules: bool,
    pub late_rules: bool,
}

/// The same as [`check`], which looks only at an op's short likeness, unless an op like this one is among those that `passed`.
#[inline(always)]
pub(super) fn check_if_new(ir: &Ir, op: Op, passed: &mut LikenessMemo<Duties>) -> Result<Duties> {
    let Some(likeness) = ir.short_likeness(op) else { return check(ir, op) };
    match passed.get(likeness) {
        Some(&duties) => Ok(duties),
        None => check(ir, op).inspect(|&duties| passed.insert(likeness, duties)),
    }
}

#[inline(never)]
pub(super) fn check(ir: &Ir, op: Op) -> Result<Duties> {
    check_definition(ir, op)?;
    let Rules { early, cached, late, .. } = rules(ir, op);
    let early_rules = !early.is_empty() || !cached.is_empty();
    Ok(Duties { structure: structure::is_restricted(ir, op), early_rules, late_rules: !late.is_empty() })
}

fn check_definition(ir: &Ir, op: Op) -> Result {
    let def = ir.def(op);
    if !def.is_registered() {
        return Ok(());
    }
    check_props(ir, op)?;
    if def.has_segment_sizes() {
        check_segments(ir, op)?;
    } else {
        check_count(&def.operands, ir.operands(op).len(), "operand")?;
    }
    check_count(&def.results, ir.results(op).len(), "result")?;
    for (position, group) in def.operands.iter().enumerate() {
        check_types(ir, group, &ir.operands(op)[ir.operand_range(op, position)])?;
    }
    for (position, group) in def.results.iter().enumerate() {
        check_types(ir, group, &ir.results(op)[ir.result_range(op, position)])?;
    }
    def.type_rules.iter().try_for_each(|rule| check_type_rule(ir, op, rule))?;
    if def.has(Trait::Elementwise) {
        check_elementwise(ir, op)?;
    }
    rules(ir, op).on_types.iter().try_for_each(|rule| rule(ir, op))
}

fn check_props(ir: &Ir, op: Op) -> Result {
    for prop in &ir.def(op).props {
        match ir.prop(op, &prop.name) {
            None => ensure!(!matches!(prop.presence, Presence::Required), "needs the attribute `{}`", &prop.name),
            Some(attr) if prop.constraint.holds(ir, attr) => {}
            Some(attr) => {
                bail!("needs its `{}` to be {}, but it is {}", &prop.name, prop.constraint.describe(ir), attr)
            }
        }
    }
    Ok(())
}

fn check_count(groups: &[Group], count: usize, noun: &str) -> Result {
    let with_arity = |arity| groups.iter().filter(|group| group.arity == arity).count();
    let (least, optional, lists) = (with_arity(Arity::One), with_arity(Arity::Optional), with_arity(Arity::Many));
    let wanted = match optional + lists {
        0 if count != least => counted(least, noun),
        _ if count < least => msg!("at least {}", counted(least, noun)),
        _ if lists == 0 && count > least + optional => msg!("at most {}", counted(least + optional, noun)),
        shares @ 2.. if !(count - least).is_multiple_of(shares) => msg!("{} equally long lists of {}s", shares, noun),
        _ => return Ok(()),
    };
    bail!("needs {}, but has {}", wanted, count)
}

fn check_segments(ir: &Ir, op: Op) -> Result {
    let (groups, sizes) = (&ir.def(op).operands, ir.ints_prop(op, SEGMENT_SIZES));
    ensure!(sizes.len() == groups.len(), "needs `{}` to be an `array<i32>` of {} sizes", SEGMENT_SIZES, groups.len());
    for (group, &size) in groups.iter().zip(sizes) {
        let fits = match group.arity {
            Arity::One => size == 1,
            Arity::Optional => matches!(size, 0 | 1),
            Arity::Many => size >= 0,
        };
        ensure!(fits, "cannot have {} operands as its `{}`", size, &group.name);
    }
    let (total, count) = (sizes.iter().fold(0i64, |sum, &size| sum.saturating_add(size)), ir.operands(op).len());
    ensure!(total == count as i64, "has {}, but `{}` adds up to {}", counted(count, "operand"), SEGMENT_SIZES, total);
    Ok(())
}

fn check_types(ir: &Ir, group: &Group, values: &[Value]) -> Result {
    let Some(&value) = values.iter().find(|&&value| !group.constraint.holds(ir, ir.type_of(value))) else {
        return Ok(());
    };
    let (wanted, ty) = (group.constraint.describe(ir), ir.type_of(value));
    Err(with_definition(ir, error!("needs its `{}` to be {}, but it is {}", &group.name, wanted, ty), value))
}

fn with_definition(ir: &Ir, error: Diagnostic, value: Value) -> Diagnostic {
    if ir.is_used(value) { error.note(ir.value_loc(value), msg!("{} is defined here", value)) } else { error }
}

/// The types that a name in a type rule stands for.
fn types_named(ir: &Ir, op: Op, name: &str) -> impl Iterator<Item = Type> {
    let (values, prop) = match ir.def(op).prop_def(name) {
        Some(_) => (&[][..], ir.prop(op, name)),
        None => (ir.group(op, name), None),
    };
    values.iter().map(|&value| ir.type_of(value)).chain(prop.and_then(|attr| ir.attr_type(attr)))
}

fn check_type_rule(ir: &Ir, op: Op, rule: &TypeRule) -> Result {
    match rule {
        TypeRule::Same(names) => {
            let mut all = names.iter().flat_map(|name| types_named(ir, op, name).map(move |ty| (name, ty)));
            if let Some((first, wanted)) = all.next()
                && let Some((other, ty)) = all.find(|&(_, ty)| ty != wanted)
            {
                bail!("needs its `{}` and `{}` to have one type, but they are {} and {}", first, other, wanted, ty);
            }
        }
        TypeRule::Derived { target, source, relation, derive } => {
            let Some(from) = types_named(ir, op, source).next() else { return Ok(()) };
            let derived = derive(ir, from);
            if let Some(ty) = types_named(ir, op, target).find(|&ty| Some(ty) != derived) {
                let wanted = derived.map_or_else(|| msg!("which {} lacks", from), |wanted| msg!("{}", wanted));
                bail!("needs its `{}` to be {} of its `{}`, {}, but it is {}", target, relation, source, wanted, ty);
            }
        }
    }
    Ok(())
}

fn check_elementwise(ir: &Ir, op: Op) -> Result {
    let is_container = |ty: &Type| ir.is_tensor(*ty) || ir.as_vector(*ty).is_some();
    let types = |values: &[Value]| ir.types_of(values).into_iter();
    let Some(&model) = ir.operands(op).iter().find(|&&value| is_container(&ir.type_of(value))) else {
        let lone = ir.results(op).iter().map(|&result| ir.type_of(result)).find(is_container);
        return lone.map_or(Ok(()), |ty| Err(error!("has only scalar operands, so its result cannot be {}", ty)));
    };
    let model = ir.type_of(model);
    let agrees = |ty| match (ir.type_kind(model), ir.type_kind(ty)) {
        (TypeKind::Vector(a), TypeKind::Vector(b)) => a.shape == b.shape && a.scalable == b.scalable,
        (TypeKind::Tensor(a), TypeKind::Tensor(b)) => shapes_agree(&a.shape, &b.shape),
        (TypeKind::UnrankedTensor(_), TypeKind::UnrankedTensor(_)) => true,
        _ => false,
    };
    let odd = types(ir.operands(op)).filter(is_container).chain(types(ir.results(op))).find(|&ty| !agrees(ty));
    odd.map_or(Ok(()), |ty| Err(error!("works element by element, so {} must have the shape of {}", ty, model)))
}
