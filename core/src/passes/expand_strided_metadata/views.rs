//! The metadata of each kind of view, in terms of its source's.

use std::iter::zip;

use super::metadata::{Calculator, Metadata, symbol};
use crate::dialects::arith::IntPredicate;
use crate::dialects::index_list::OpFoldResult::{self, Dynamic, Static};
use crate::dialects::memref::{self, shape_of};
use crate::dialects::views::{self, Slice, reassociation};
use crate::ir::{AffineOp, DYNAMIC, Op, msg};
use crate::rewrite::{Attempt, Rewriter, require};

type Resolve = fn(&mut Rewriter, Calculator, Op, Metadata) -> Metadata;

const VIEWS: [(&str, Resolve); 4] = [
    ("memref.subview", subview),
    ("memref.expand_shape", expansion),
    ("memref.collapse_shape", collapse),
    ("memref.reinterpret_cast", reinterpretation),
];

pub fn expand(rw: &mut Rewriter, view: Op) -> Attempt {
    let (metadata, ty) = (resolve(rw, view)?, rw.result_type(view));
    rw.replace_with(view, memref::reinterpret_cast(rw, metadata.base, &metadata.into_slice(), ty));
    Ok(())
}

/// Computes the metadata of `view` at the cursor.
pub fn resolve(rw: &mut Rewriter, view: Op) -> Attempt<Metadata> {
    let &(_, resolve) = VIEWS.iter().find(|row| rw.is(view, row.0)).ok_or("its source is no subview or reshape")?;
    let source = rw.operand(view, 0);
    require!(source != rw.result(view), "{} is a view of itself", source);
    require!(rw.strided(rw.type_of(source)).is_some(), "{} has no strides", source);
    let (calculator, parts) = (Calculator::for_view_of(rw, source), Metadata::extract(rw, source));
    Ok(resolve(rw, calculator, view, parts).agreeing_with(rw, rw.result_type(view)))
}

fn reinterpretation(rw: &mut Rewriter, _: Calculator, op: Op, source: Metadata) -> Metadata {
    let Slice { offsets, sizes, strides } = Slice::of(rw, op);
    Metadata { base: source.base, offset: offsets[0], sizes, strides }
}

fn subview(rw: &mut Rewriter, calculator: Calculator, op: Op, source: Metadata) -> Metadata {
    let slice = Slice::of(rw, op);
    let strides: Vec<_> =
        zip(&slice.strides, &source.strides).map(|(&step, &old)| calculator.product(rw, &[step, old])).collect();
    let (mut sum, mut terms) = (symbol(rw, 0), vec![source.offset]);
    for (&start, &stride) in zip(&slice.offsets, &source.strides) {
        sum = rw.affine_add(sum, rw.affine_mul(symbol(rw, terms.len()), symbol(rw, terms.len() + 1)));
        terms.extend([start, stride]);
    }
    let offset = calculator.apply(rw, sum, &terms);
    let dropped = memref::dropped_dims(rw, op).expect("the verifier has matched the subview with its type");
    let (sizes, strides) = (views::kept(&slice.sizes, &dropped), views::kept(&strides, &dropped));
    Metadata { base: source.base, offset, sizes, strides }
}

fn expansion(rw: &mut Rewriter, calculator: Calculator, op: Op, source: Metadata) -> Metadata {
    let (shape, given) = (shape_of(rw, rw.result_type(op)).to_vec(), memref::output_shape(rw, op));
    let (mut sizes, mut strides) = (vec![Static(1); shape.len()], vec![Static(1); shape.len()]);
    for (dim, group) in reassociation::of(rw, op).into_iter().enumerate() {
        let (typed, whole, stride) = (&shape[group.clone()], source.sizes[dim], source.strides[dim]);
        let (sizes, strides) = (&mut sizes[group.clone()], &mut strides[group.clone()]);
        match static_part(typed).filter(|_| typed.iter().filter(|&&size| size == DYNAMIC).count() < 2) {
            Some(known) => split_by_division(rw, calculator, typed, known, [whole, stride], sizes, strides),
            None => {
                sizes.copy_from_slice(&given[group]);
                for (at, slot) in strides.iter_mut().enumerate() {
                    *slot = calculator.product(rw, &[&sizes[at + 1..], &[stride]].concat());
                }
            }
        }
    }
    Metadata { sizes, strides, ..source }
}

/// The product of the static sizes, if it fits and can be divided by.
fn static_part(sizes: &[i64]) -> Option<i64> {
    let mut known = sizes.iter().filter(|&&size| size != DYNAMIC);
    known.try_fold(1i64, |product, &size| product.checked_mul(size).filter(|&it| it != 0))
}

/// Fills in a group that has at most one dynamic size, which is the whole divided by the `known` product of the others.
fn split_by_division(
    rw: &mut Rewriter,
    calculator: Calculator,
    typed: &[i64],
    known: i64,
    [whole, stride]: [OpFoldResult; 2],
    sizes: &mut [OpFoldResult],
    strides: &mut [OpFoldResult],
) {
    let (s0, s1) = (symbol(rw, 0), symbol(rw, 1));
    for (slot, &size) in zip(sizes, typed) {
        *slot = match size {
            DYNAMIC => calculator.apply(rw, rw.affine_by_constant(AffineOp::FloorDiv, s0, known), &[whole]),
            _ => Static(size),
        };
    }
    for (at, slot) in strides.iter_mut().enumerate() {
        let inner = &typed[at + 1..];
        let scaled = rw.affine_by_constant(AffineOp::Mul, s0, static_part(inner).unwrap_or(1));
        *slot = if inner.contains(&DYNAMIC) {
            let elements = rw.affine_by_constant(AffineOp::FloorDiv, scaled, known);
            calculator.apply(rw, rw.affine_mul(elements, s1), &[whole, stride])
        } else {
            calculator.apply(rw, scaled, &[stride])
        };
    }
}

fn collapse(rw: &mut Rewriter, calculator: Calculator, op: Op, source: Metadata) -> Metadata {
    let is_dense = rw.has_identity_layout(rw.get_type(op, "src"));
    let (mut sizes, mut strides) = (Vec::new(), Vec::new());
    for group in reassociation::of(rw, op) {
        sizes.push(calculator.product(rw, &source.sizes[group.clone()]));
        strides.push(joined_stride(rw, &source.sizes[group.clone()], &source.strides[group], is_dense));
    }
    Metadata { sizes, strides, ..source }
}

/// The stride of the last dimension that is longer than 1. Unless the source `is_dense`, the stride of a dimension of
/// size 1 may be anything, so a dynamic size has to be tested.
fn joined_stride(rw: &mut Rewriter, sizes: &[OpFoldResult], strides: &[OpFoldResult], is_dense: bool) -> OpFoldResult {
    let long: Vec<usize> = (0..sizes.len()).filter(|&dim| sizes[dim] != Static(1)).collect();
    let Some(&last) = long.last() else {
        return strides.iter().copied().find(|stride| stride.value().is_some()).unwrap_or(strides[0]);
    };
    if is_dense {
        return strides[last];
    }
    let surely_long = long.iter().rposition(|&dim| sizes[dim].value().is_none()).unwrap_or(0);
    long[surely_long + 1..].iter().fold(strides[long[surely_long]], |outer, &dim| {
        let [size, one, outer, inner] = [sizes[dim], Static(1), outer, strides[dim]].map(|it| it.materialize(rw));
        rw.explain(|_| msg!("A dynamic size may turn out to be 1, so the stride is chosen at run time."));
        let is_unit = rw.compare(IntPredicate::Eq, size, one);
        Dynamic(rw.choose(is_unit, outer, inner))
    })
}
