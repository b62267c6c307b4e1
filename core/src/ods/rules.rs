//! The rules that ODS's predicates and traits hold an op to.

use std::sync::Arc;

use super::cpp::{Datum, Expression};
use crate::ir::{Arity, DYNAMIC, Ir, Op, OpDef, Result, Type, Value, bail, ensure, shapes_agree};

/// An op's record: predicates on all of the op, each with the words that complete "needs that ...".
#[derive(Default)]
struct OpPredicates(Vec<(Arc<Expression>, String)>);

/// An op's record: the predicate of each region, with the words that complete "must be ...".
#[derive(Default)]
struct RegionPredicates(Vec<(Arc<Expression>, String)>);

pub fn add_op_rule(def: &mut OpDef, predicate: Arc<Expression>, words: String) {
    if def.record::<OpPredicates>().is_none() {
        def.verify_types(verify_op);
    }
    def.update(|all: &mut OpPredicates| all.0.push((predicate, words)));
}

pub fn add_region_rule(def: &mut OpDef, predicate: Arc<Expression>, words: String) {
    if def.record::<RegionPredicates>().is_none() {
        def.verify(verify_regions);
    }
    def.update(|all: &mut RegionPredicates| all.0.push((predicate, words)));
}

fn verify_op(ir: &Ir, op: Op) -> Result {
    for (predicate, words) in ir.record::<OpPredicates>(op).into_iter().flat_map(|all| &all.0) {
        ensure!(predicate.with(ir, &|name| variable(ir, op, name)).truth() != Some(false), "needs that {}", words);
    }
    Ok(())
}

/// What `$name` is in a predicate on `op`.
fn variable(ir: &Ir, op: Op, name: &str) -> Datum {
    let (def, name) = (ir.def(op), name.trim_start_matches('$'));
    let value = |&value: &Value| Datum::Value(ir.type_of(value));
    match def.operands.iter().chain(&def.results).find(|group| group.name == name) {
        Some(group) if group.arity == Arity::Many => Datum::List(ir.group(op, name).iter().map(value).collect()),
        Some(_) => ir.group(op, name).first().map_or(Datum::Null, value),
        None if def.prop_def(name).is_some() => ir.prop(op, name).map_or(Datum::Null, Datum::Attr),
        None if matches!(name, "_op" | "_self") => Datum::Op(op),
        None => Datum::Unknown,
    }
}

fn verify_regions(ir: &Ir, op: Op) -> Result {
    let Some(RegionPredicates(all)) = ir.record(op) else { return Ok(()) };
    for (position, &region) in ir.regions(op).iter().enumerate() {
        let position = position.min(all.len() - 1);
        let ((predicate, words), name) = (&all[position], &ir.def(op).regions[position].name);
        let blocks = Datum::List(ir.blocks(region).map(|_| Datum::Null).collect());
        ensure!(predicate.on(ir, blocks).truth() != Some(false), "needs its `{}` to be {}", name, words);
    }
    Ok(())
}

/// The types of the operands, and of the results too if `with_results`.
fn types(ir: &Ir, op: Op, with_results: bool) -> Vec<Type> {
    ir.types_of(&[ir.operands(op), if with_results { ir.results(op) } else { &[] }].concat())
}

/// Fails unless each type agrees with the first that `says` anything.
fn agree(all: &[Type], what: &'static str, says: &dyn Fn(Type) -> bool, agrees: &dyn Fn(Type, Type) -> bool) -> Result {
    let mut telling = all.iter().copied().filter(|&ty| says(ty));
    if let Some(first) = telling.next()
        && let Some(other) = telling.find(|&other| !agrees(first, other))
    {
        bail!("needs {} and {} to have one {}", first, other, what);
    }
    Ok(())
}

pub fn same_element_type(ir: &Ir, op: Op, with_results: bool) -> Result {
    agree(&types(ir, op, with_results), "element type", &|_| true, &|a, b| {
        ir.element_or_self(a) == ir.element_or_self(b)
    })
}

pub fn same_shape(ir: &Ir, op: Op, with_results: bool) -> Result {
    let all = types(ir, op, with_results);
    agree(&all, "shape", &|_| true, &|a, b| ir.element_type(a).is_some() == ir.element_type(b).is_some())?;
    agree(&all, "shape", &|ty| ir.rank(ty).is_some(), &|a, b| {
        ir.shape(a).zip(ir.shape(b)).is_some_and(|(a, b)| shapes_agree(a, b))
    })
}

pub fn same_rank(ir: &Ir, op: Op) -> Result {
    agree(&types(ir, op, true), "rank", &|ty| ir.rank(ty).is_some(), &|a, b| ir.rank(a) == ir.rank(b))
}

pub fn results_are_floats(ir: &Ir, op: Op) -> Result {
    let odd = ir.types_of(ir.results(op)).into_iter().find(|&ty| !ir.is_float(ir.element_or_self(ty)));
    odd.map_or(Ok(()), |ty| bail!("needs its results to be made of floats, but has {}", ty))
}

/// The shapes of the operands broadcast to one, which the shape of each result ends with.
pub fn broadcasts(ir: &Ir, op: Op) -> Result {
    // The sizes, from the last to the first.
    let mut sizes: Vec<i64> = Vec::new();
    for ty in types(ir, op, false) {
        for (position, &size) in ir.shape(ty).unwrap_or_default().iter().rev().enumerate() {
            sizes.resize(sizes.len().max(position + 1), 1);
            sizes[position] = match (sizes[position], size) {
                (1, other) | (other, 1) | (DYNAMIC, other) | (other, DYNAMIC) => other,
                (known, other) if known == other => known,
                _ => bail!("needs the shapes of its operands to broadcast, and {} does not", ty),
            };
        }
    }
    sizes.reverse();
    let fits = |shape: &[i64]| shapes_agree(&shape[shape.len().saturating_sub(sizes.len())..], &sizes);
    let odd = ir.types_of(ir.results(op)).into_iter().find(|&ty| !ir.shape(ty).is_none_or(fits));
    odd.map_or(Ok(()), |ty| {
        bail!("needs its result to have the shape that its operands broadcast to, but it is {}", ty)
    })
}
