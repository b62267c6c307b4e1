//! Contractions and outer products, as arithmetic on rows.

use super::reductions::{check_kind, reduce, sizes_of};
use super::shapes::{check_matrix_element, flattened};
use super::{
    Table, assemble, choice, fill, fixed_sizes, leave_mask, outer_sizes, part, positions, reordered, replace, spread,
};
use crate::dialects::vector::{Contraction, Kind, build, dims, mask_around, part_type, reshaped};
use crate::ir::{Op, OpSpec, Type, Value};
use crate::passes::{OptionKind, Options, PassOption};
use crate::rewrite::{Attempt, Pattern, PatternFn, Rewriter, require};

pub const CONTRACT_LOWERING: PassOption = PassOption {
    name: "vector-contract-lowering",
    summary: "Whether a contraction becomes dot products, LLVM's matrix intrinsic, outer products or elementwise ops.",
    kind: OptionKind::Choice(&["dot", "llvmintr", "outerproduct", "parallelarith"]),
};

#[rustfmt::skip]
pub(super) const OUTER: Table = &[(&["vector.outerproduct"], Pattern::new(
    "Multiply row by row",
    "Each row of an outer product is the second vector times one element of the first.",
    outer_product,
))];

pub(super) fn contractions(options: &Options) -> Table {
    const fn row(title: &'static str, why: &'static str, apply: PatternFn) -> (&'static [&'static str], Pattern) {
        (&["vector.contract"], Pattern::new(title, why, apply))
    }
    type Row = (&'static [&'static str], Pattern);
    const DOTS: Row = row(
        "Contract with dot products",
        "For each element of the result, a row of one factor is multiplied with a row of the other, and reduced.",
        dot_products,
    );
    const ELEMENTWISE: Row = row(
        "Contract element by element",
        "At each step of the reduction, the factors are stretched to the shape of the result, multiplied and added.",
        elementwise,
    );
    const OUTERS: Row = row(
        "Contract with outer products",
        "Each step of the reduction adds the outer product of a column of one factor and a row of the other.",
        outer_products,
    );
    const INTRINSIC: Row = row(
        "Contract with the intrinsic",
        "LLVM multiplies matrices that lie column by column. Rows are the columns of the transpose, so the factors swap.",
        intrinsic,
    );
    match choice(options, &CONTRACT_LOWERING) {
        "llvmintr" => const { &[INTRINSIC, DOTS, ELEMENTWISE] },
        "outerproduct" => const { &[OUTERS, DOTS, ELEMENTWISE] },
        "parallelarith" => const { &[ELEMENTWISE, DOTS] },
        _ => const { &[DOTS, ELEMENTWISE] },
    }
}

/// The loops that the result has no dimension for.
fn reduced_loops(it: &Contraction) -> Vec<usize> {
    (0..it.space.len()).filter(|dim| !it.maps[2].contains(dim)).collect()
}

/// The loop along which dot products run.
pub(super) fn row_loop(it: &Contraction) -> Option<usize> {
    reduced_loops(it).into_iter().rfind(|dim| it.maps[..2].iter().all(|map| map.contains(dim)))
}

/// The factors and the mask of a contraction, which are read in parts.
struct Factors {
    /// Each with the loops of its dimensions.
    values: Vec<(Value, Vec<usize>)>,
    /// The loops that are unrolled, which come first in each.
    unrolled: Vec<usize>,
}

impl Factors {
    /// Extends the factors to the element type of the result, and puts their loops in the order `unrolled`, `rest`.
    /// If this declines, it has changed nothing.
    fn of(rw: &mut Rewriter, op: Op, it: &Contraction, unrolled: &[usize], rest: &[usize]) -> Attempt<Factors> {
        let [from, to] = [0, 2].map(|position| rw.element_or_self(rw.type_of(it.operands[position])));
        check_kind(rw, it.kind, to)?;
        let widens = from != Type::INDEX && to != Type::INDEX && rw.bit_width(from) < rw.bit_width(to);
        let extension = match (rw.is_float(from), rw.is_float(to)) {
            _ if from == to => None,
            (true, true) if widens => Some("arith.extf"),
            (false, false) if widens => Some("arith.extsi"),
            (false, true) if from != Type::INDEX => Some("arith.sitofp"),
            _ => return Err("its factors cannot be extended to the type of its result".into()),
        };
        let mask = leave_mask(rw, op).map(|mask| (mask, (0..it.space.len()).collect()));
        let mut extended = |factor| extension.map_or(factor, |name| rw.convert(name, factor, to));
        let mut values = Vec::from([0, 1].map(|side| (extended(it.operands[side]), it.maps[side].clone())));
        values.extend(mask);
        for (value, loops) in &mut values {
            let order: Vec<usize> = unrolled.iter().chain(rest).copied().filter(|dim| loops.contains(dim)).collect();
            (*value, *loops) = (reordered(rw, *value, loops, &order), order);
        }
        Ok(Factors { values, unrolled: unrolled.to_vec() })
    }

    /// The two factors and the mask where the unrolled loops are at `position`.
    fn at(&self, rw: &mut Rewriter, position: &[i64]) -> ([Value; 2], Option<Value>) {
        let mut parts = self.values.iter().map(|(value, loops)| {
            let own = self.unrolled.iter().zip(position).filter(|(dim, _)| loops.contains(dim));
            part(rw, *value, &own.map(|(_, &index)| index).collect::<Vec<_>>())
        });
        ([(); 2].map(|()| parts.next().expect("there are two factors")), parts.next())
    }
}

/// Combines `left * right` with `acc`, where `mask` is set.
fn multiply_add(
    rw: &mut Rewriter,
    kind: Kind,
    [left, right]: [Value; 2],
    acc: Option<Value>,
    mask: Option<Value>,
) -> Value {
    let Some(acc) = acc else { return build::combine(rw, Kind::MUL, left, right) };
    let ty = rw.type_of(acc);
    let total = if kind == Kind::ADD && kind.rounds(rw, ty) {
        rw.insert_value(OpSpec::new("vector.fma").operands(&[left, right, acc]).result(ty))
    } else {
        let product = build::combine(rw, Kind::MUL, left, right);
        build::combine(rw, kind, product, acc)
    };
    mask.map_or(total, |mask| rw.choose(mask, total, acc))
}

fn dot_products(rw: &mut Rewriter, op: Op) -> Attempt {
    let it = Contraction::of(rw, op);
    let (row, acc) = (row_loop(&it).ok_or("no loop that both factors have is reduced")?, it.operands[2]);
    let between: Vec<usize> = reduced_loops(&it).into_iter().filter(|&dim| dim != row).collect();
    let (outer, inner) = (sizes_of(&it.space, &it.maps[2])?, sizes_of(&it.space, &between)?);
    require!(!outer.is_empty() || rw.as_vector(rw.type_of(acc)).is_none(), "its result has no dimensions");
    let factors = Factors::of(rw, op, &it, &[&it.maps[2][..], &between].concat(), &[row])?;
    // One vector addition is cheaper than taking the accumulator apart.
    let ends_with_acc = it.kind == Kind::ADD && !outer.is_empty();
    let zeros = Kind::ADD.identity(rw, rw.type_of(acc)).filter(|_| ends_with_acc);
    let zeros = zeros.map(|zero| rw.literal(rw.splat_attr(rw.type_of(acc), zero)));
    let whole = fill(rw, zeros.unwrap_or(acc), &outer, &mut |rw, position| {
        let start = (!ends_with_acc).then(|| part(rw, acc, position));
        let total = positions(&inner).fold(start, |total, rest| {
            let ([left, right], mask) = factors.at(rw, &[position, &rest].concat());
            let products = build::combine(rw, Kind::MUL, left, right);
            Some(reduce(rw, it.kind, products, mask, total))
        });
        total.expect("no dimension of a vector is empty")
    });
    let whole = if ends_with_acc { build::combine(rw, it.kind, whole, acc) } else { whole };
    replace(rw, op, whole)
}

fn elementwise(rw: &mut Rewriter, op: Op) -> Attempt {
    let it = Contraction::of(rw, op);
    let (reduced, kept, mut total) = (reduced_loops(&it), &it.maps[2], it.operands[2]);
    require!(rw.as_vector(rw.type_of(total)).is_some(), "its result is a scalar");
    let (sizes, wanted) = (sizes_of(&it.space, &reduced)?, dims(rw, rw.type_of(total)));
    let factors = Factors::of(rw, op, &it, &reduced, kept)?;
    for position in positions(&sizes) {
        let (parts, mask) = factors.at(rw, &position);
        let stretched = [0, 1].map(|side| {
            let own: Vec<usize> = (0..kept.len()).filter(|&dim| it.maps[side].contains(&kept[dim])).collect();
            spread(rw, parts[side], &own, &wanted)
        });
        total = multiply_add(rw, it.kind, stretched, Some(total), mask);
    }
    replace(rw, op, total)
}

/// For the product of a matrix with a matrix or a vector: the reduced loop, and which factor has the first dimension
/// of the result.
fn as_matrix_product(it: &Contraction) -> Attempt<(usize, usize)> {
    let shaped_like = |row: usize, first: usize| {
        let has = |side: usize, kept: Option<&usize>| {
            it.maps[side].len() == 1 + usize::from(kept.is_some()) && kept.is_none_or(|dim| it.maps[side].contains(dim))
        };
        (has(first, it.maps[2].first()) && has(1 - first, it.maps[2].get(1))).then_some((row, first))
    };
    let row = row_loop(it).filter(|_| matches!(it.maps[2].len(), 1 | 2) && it.space.len() == it.maps[2].len() + 1);
    Ok(row.and_then(|row| shaped_like(row, 0).or(shaped_like(row, 1))).ok_or("it is not a product with a matrix")?)
}

fn outer_products(rw: &mut Rewriter, op: Op) -> Attempt {
    let it = Contraction::of(rw, op);
    let ((row, first), mut total) = (as_matrix_product(&it)?, it.operands[2]);
    let length = sizes_of(&it.space, &[row])?[0];
    require!(it.maps[2].len() == 1 || !it.space[it.maps[2][0]].1, "the number of its rows is scalable");
    let factors = Factors::of(rw, op, &it, &[row], &it.maps[2])?;
    for index in 0..length {
        let (parts, mask) = factors.at(rw, &[index]);
        let spec = OpSpec::new("vector.outerproduct").operands(&[parts[first], parts[1 - first], total]);
        let sum = rw.insert_value(spec.prop("kind", it.kind.attr(rw)).result(rw.type_of(total)));
        total = mask.map_or(sum, |mask| rw.choose(mask, sum, total));
    }
    replace(rw, op, total)
}

fn intrinsic(rw: &mut Rewriter, op: Op) -> Attempt {
    let it = Contraction::of(rw, op);
    let ((row, first), acc, sizes) = (as_matrix_product(&it)?, it.operands[2], fixed_sizes(&it.space)?);
    let (&[down, across], ty) = (&it.maps[2][..], rw.type_of(acc)) else {
        return Err("its result is no matrix".into());
    };
    require!(it.kind == Kind::ADD && mask_around(rw, op).is_none(), "it does not add up all its products");
    check_matrix_element(rw, ty)?;
    let factors = Factors::of(rw, op, &it, &[], &[down, row, across])?;
    let flat = [1 - first, first].map(|side| flattened(rw, factors.values[side].0));
    let result = reshaped(rw, ty, &[(sizes[down] * sizes[across], false)]);
    let spec = OpSpec::new("llvm.intr.matrix.multiply").operands(&flat).result(result);
    let props = [("lhs_rows", across), ("lhs_columns", row), ("rhs_columns", down)];
    let spec = props.into_iter().fold(spec, |spec, (name, dim)| spec.prop(name, rw.int_attr(Type::I32, sizes[dim])));
    let product = rw.insert_value(spec);
    let product = build::shape_cast(rw, product, ty);
    let whole = build::combine(rw, it.kind, acc, product);
    replace(rw, op, whole)
}

fn outer_product(rw: &mut Rewriter, op: Op) -> Attempt {
    let ([lhs, rhs], acc) = ([0, 1].map(|position| rw.operand(op, position)), rw.operands(op).get(2).copied());
    let (ty, kind) = (rw.result_type(op), Kind::of(rw, op));
    check_kind(rw, kind, ty)?;
    let outer = outer_sizes(rw, ty)?;
    let (row, mask) = (part_type(rw, ty, outer.len()), leave_mask(rw, op));
    let whole = assemble(rw, ty, &outer, &mut |rw, position| {
        let factors = [part(rw, lhs, position), rhs];
        let factors = factors.map(|it| if rw.type_of(it) == row { it } else { build::broadcast(rw, it, row) });
        let [acc, mask] = [acc, mask].map(|value| value.map(|value| part(rw, value, position)));
        multiply_add(rw, kind, factors, acc, mask)
    });
    replace(rw, op, whole)
}
