//! `affine.delinearize_index`.

use super::linearize::{STATIC_BASIS, Size, insert_linearize, make_basis_static, sizes_of};
use crate::dialects::affine::{delinearize_index, inner_basis_of, is_disjoint};
use crate::dialects::index_list::OpFoldResult;
use crate::ir::{Dialect, Ir, Op, Value};
use crate::rewrite::{Attempt, Fold, FoldRule, Folded, Rewriter, decline, require};

pub(super) fn define(d: &mut Dialect) {
    d.extend("affine.delinearize_index")
        .folds(&[FoldRule { apply: |ir, op| make_basis_static(ir, op, 1), ..STATIC_BASIS }])
        .fold(
            "Use the index itself",
            "With a single coordinate, that coordinate is the linear index.",
            "a single result",
            |ir, op| (ir.results(op).len() == 1).then(|| ir.operand(op, 0).into()),
        )
        .fold(
            "Compute the coordinates",
            "The index and the sizes are constants.",
            "a constant index and constant sizes",
            compute,
        )
        .pattern("Cancel a joining", "The last coordinates are split off by the sizes that joined them.", cancel_tail)
        .pattern("Drop sizes of one", "A coordinate with one possible value is zero.", drop_unit_sizes)
        .pattern(
            "Split the last coordinate alone",
            "The last sizes make up exactly that of a joined coordinate.",
            split_last,
        );
}

/// The coordinates of `index`, one for each of `sizes`.
pub(super) fn insert_delinearize(rewriter: &mut Rewriter, index: Value, sizes: &[Size]) -> Vec<Value> {
    if sizes.is_empty() {
        return Vec::new();
    }
    let basis: Vec<OpFoldResult> = sizes.iter().flatten().copied().collect();
    let op = rewriter.insert(delinearize_index(rewriter, index, &basis, sizes.len()));
    rewriter.results(op).to_vec()
}

fn compute(ir: &mut Ir, op: Op) -> Option<Fold> {
    let mut rest = ir.constant_int(ir.operand(op, 0)).filter(|_| ir.operands(op).len() == 1)?;
    let mut coordinates = Vec::new();
    for size in inner_basis_of(ir, op).into_iter().rev().map(OpFoldResult::or_dynamic) {
        coordinates.push(rest.rem_euclid(size));
        rest = rest.div_euclid(size);
    }
    coordinates.push(rest);
    let constants = coordinates.into_iter().rev().map(|coordinate| Folded::Constant(ir.index_attr(coordinate)));
    (!ir.results(op).is_empty()).then(|| Fold::Results(constants.collect()))
}

/// The coordinates and sizes of the op that joined the index, if it promised that they are within their sizes.
fn joined_from(ir: &Ir, op: Op) -> Attempt<(Vec<Value>, Vec<Size>)> {
    let source = ir.defined_by(ir.operand(op, 0), "affine.linearize_index");
    let source = source.ok_or("its index does not come from `affine.linearize_index`")?;
    require!(is_disjoint(ir, source), "the op that gives its index is not `disjoint`");
    Ok((ir.group(source, "multi_index").to_vec(), sizes_of(ir, source)))
}

fn cancel_tail(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let ((mut joined, joined_sizes), sizes) = (joined_from(rewriter, op)?, sizes_of(rewriter, op));
    let common = joined_sizes.iter().rev().zip(sizes.iter().rev()).take_while(|(a, b)| a.is_some() && a == b).count();
    require!(common > 0, "its last size is not the last that the index was joined by");
    if joined_sizes == sizes {
        rewriter.replace_op(op, &joined);
        return Ok(());
    }
    let tail = joined.split_off(joined.len() - common);
    let rest = insert_linearize(rewriter, &joined, &joined_sizes[..joined.len()], true);
    let head = insert_delinearize(rewriter, rest, &sizes[..sizes.len() - common]);
    rewriter.replace_op(op, &[head, tail].concat());
    Ok(())
}

fn drop_unit_sizes(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let sizes = sizes_of(rewriter, op);
    let are_unit: Vec<bool> =
        sizes.iter().map(|size| size.and_then(|size| size.constant(rewriter)) == Some(1)).collect();
    require!(are_unit.contains(&true), "none of its sizes is one");
    let zero = rewriter.index(0);
    let kept: Vec<Size> = sizes.iter().zip(&are_unit).filter(|pair| !pair.1).map(|pair| *pair.0).collect();
    let mut others = insert_delinearize(rewriter, rewriter.operand(op, 0), &kept).into_iter();
    let coordinates: Vec<Value> =
        are_unit.iter().filter_map(|&is_unit| if is_unit { Some(zero) } else { others.next() }).collect();
    rewriter.replace_op(op, &coordinates);
    Ok(())
}

fn split_last(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let ((joined, joined_sizes), sizes) = (joined_from(rewriter, op)?, sizes_of(rewriter, op));
    let (Some((&last, others)), Some(&Some(OpFoldResult::Static(whole)))) = (joined.split_last(), joined_sizes.last())
    else {
        decline!("the last size that its index was joined by is not static")
    };
    let mut products = sizes.iter().rev().scan(1i64, |product, size| {
        let Some(OpFoldResult::Static(size)) = *size else { return None };
        *product = product.checked_mul(size)?;
        Some(*product)
    });
    let Some(count @ 2..) = products.position(|product| product == whole).map(|position| position + 1) else {
        decline!("no two or more of its last sizes multiply to {}", whole)
    };
    let (head, tail) = sizes.split_at(sizes.len() - count);
    let rest = insert_linearize(rewriter, others, &joined_sizes[..others.len()], true);
    let coordinates = [insert_delinearize(rewriter, rest, head), insert_delinearize(rewriter, last, tail)];
    rewriter.replace_op(op, &coordinates.concat());
    Ok(())
}
