//! `affine.linearize_index`.

use std::ops::Range;

use super::delinearize::insert_delinearize;
use crate::analysis::Dominance;
use crate::dialects::affine::algebra::Formula;
use crate::dialects::affine::scope::Roles;
use crate::dialects::affine::{apply, basis_of, inner_basis_of, is_disjoint, linearize_index};
use crate::dialects::index_list::{self, OpFoldResult};
use crate::ir::{Dialect, Ir, Op, Type, Value};
use crate::rewrite::{Attempt, Cursor, Fold, FoldRule, Rewriter, require};

/// The size of a coordinate. Only the first may have none.
pub(super) type Size = Option<OpFoldResult>;

pub(super) const STATIC_BASIS: FoldRule = FoldRule {
    title: "Make sizes static",
    explanation: "A size that is a constant can be written in the op.",
    needs: "a size that is a constant operand",
    apply: |ir, op| make_basis_static(ir, op, i64::MIN),
};

pub(super) fn define(d: &mut Dialect) {
    d.extend("affine.linearize_index")
        .folds(&[STATIC_BASIS])
        .fold(
            "Use the coordinate itself",
            "With a single coordinate, the linear index is that coordinate.",
            "a single coordinate",
            |ir, op| match *ir.group(op, "multi_index") {
                [only] => Some(only.into()),
                _ => None,
            },
        )
        .fold(
            "Compute the index",
            "The coordinates and the sizes are constants.",
            "constant coordinates and sizes",
            compute,
        )
        .pattern("Cancel a splitting", "These coordinates are joined by the sizes that split them.", cancel_run)
        .pattern("Drop a leading zero", "It adds nothing to the index.", drop_leading_zero)
        .pattern("Drop sizes of one", "A coordinate with one possible value is zero.", drop_unit_sizes);
}

/// One for each coordinate.
pub(super) fn sizes_of(ir: &Ir, op: Op) -> Vec<Size> {
    let basis = basis_of(ir, op);
    let missing = std::iter::repeat_n(None, ir.group(op, "multi_index").len() - basis.len());
    missing.chain(basis.into_iter().map(Some)).collect()
}

/// Moves constant sizes of `least` or more into the op.
pub(super) fn make_basis_static(ir: &mut Ir, op: Op, least: i64) -> Option<Fold> {
    let basis: Vec<OpFoldResult> = basis_of(ir, op).into_iter().map(|size| size.folded(ir, least)).collect();
    let (statics, values) = index_list::split(&basis);
    (values.len() < ir.group(op, "dynamic_basis").len()).then(|| {
        ir.set_group(op, "dynamic_basis", &values);
        ir.set_prop(op, "static_basis", ir.ints_attr(Type::I64, statics));
        Fold::InPlace
    })
}

pub(super) fn insert_linearize(rewriter: &mut Rewriter, indices: &[Value], sizes: &[Size], is_disjoint: bool) -> Value {
    let basis: Vec<OpFoldResult> = sizes.iter().flatten().copied().collect();
    rewriter.insert_value(linearize_index(rewriter, indices, &basis, is_disjoint))
}

fn replace(rewriter: &mut Rewriter, op: Op, indices: &[Value], sizes: &[Size]) -> Attempt {
    let index = match indices {
        [] => rewriter.index(0),
        _ => insert_linearize(rewriter, indices, sizes, is_disjoint(rewriter, op)),
    };
    rewriter.replace_op(op, &[index]);
    Ok(())
}

/// The size of an outermost coordinate is a promise to stay below it, which an inner one made only if `disjoint`.
fn keep_only(rewriter: &mut Rewriter, op: Op, indices: &[Value], mut sizes: Vec<Size>) -> Attempt {
    let was_inner = indices.first() != rewriter.group(op, "multi_index").first();
    if let Some(outermost) = sizes.first_mut().filter(|_| was_inner && !is_disjoint(rewriter, op)) {
        *outermost = None;
    }
    replace(rewriter, op, indices, &sizes)
}

fn compute(ir: &mut Ir, op: Op) -> Option<Fold> {
    let sizes = std::iter::once(0).chain(inner_basis_of(ir, op).into_iter().map(OpFoldResult::or_dynamic));
    let index = ir.group(op, "multi_index").iter().zip(sizes).try_fold(0i64, |index, (&coordinate, size)| {
        Some(index.wrapping_mul(size).wrapping_add(ir.constant_int(coordinate)?))
    })?;
    ir.group(op, "dynamic_basis").is_empty().then(|| ir.index_attr(index).into())
}

fn drop_leading_zero(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let indices = rewriter.group(op, "multi_index").to_vec();
    require!(
        indices.first().is_some_and(|&first| rewriter.constant_int(first) == Some(0)),
        "its first coordinate is not zero"
    );
    keep_only(rewriter, op, &indices[1..], sizes_of(rewriter, op).split_off(1))
}

fn drop_unit_sizes(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let all = rewriter.group(op, "multi_index");
    let is_zero = |index| is_disjoint(rewriter, op) || rewriter.constant_int(index) == Some(0);
    let counts =
        |&(index, size): &(Value, Size)| size.and_then(|size| size.constant(rewriter)) != Some(1) || !is_zero(index);
    let (indices, sizes): (Vec<_>, Vec<_>) = all.iter().copied().zip(sizes_of(rewriter, op)).filter(counts).unzip();
    require!(indices.len() < all.len(), "no coordinate has size one and is known to be zero");
    keep_only(rewriter, op, &indices, sizes)
}

/// Consecutive coordinates that are consecutive results of one `affine.delinearize_index`, with the same sizes.
struct Run {
    source: Op,
    coordinates: Range<usize>,
    results: Range<usize>,
}

impl Run {
    fn starting_at(ir: &Ir, op: Op, sizes: &[Size], start: usize) -> Option<Run> {
        let indices = ir.group(op, "multi_index");
        let source = ir.defined_by(indices[start], "affine.delinearize_index")?;
        let (first, source_sizes) = (ir.value_position(indices[start]), sizes_of(ir, source));
        // The outermost result is not cut to its size, so that size matters only to the coordinates before it.
        let is_size_moot = first == 0 && (start == 0 || source_sizes[0].is_none() && is_disjoint(ir, op));
        let own = indices[start..].iter().zip(&sizes[start..]);
        let theirs = ir.results(source)[first..].iter().zip(&source_sizes[first..]);
        let length = 1 + own.zip(theirs).skip(1).take_while(|(own, theirs)| own == theirs).count();
        let is_known_there = || {
            sizes[start]
                .and_then(OpFoldResult::value)
                .is_none_or(|size| Dominance::default().is_available(ir, size, source))
        };
        (length > 1 && (sizes[start] == source_sizes[first] || is_size_moot && is_known_there())).then(|| Run {
            source,
            coordinates: start..start + length,
            results: first..first + length,
        })
    }
}

fn cancel_run(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let (mut indices, mut sizes) = (rewriter.group(op, "multi_index").to_vec(), sizes_of(rewriter, op));
    let run = (0..indices.len()).find_map(|start| Run::starting_at(rewriter, op, &sizes, start));
    let Run { source, coordinates, results } =
        run.ok_or("no two neighbours come from one splitting by the same sizes")?;
    let (parts, mut source_sizes) = (sizes[coordinates.clone()].to_vec(), sizes_of(rewriter, source));
    let (mut whole, is_all) = (rewriter.operand(source, 0), results.len() == source_sizes.len());

    // The source keeps the run in one piece, which is split further for those who need its parts.
    rewriter.move_cursor(Cursor::Before(source));
    let size = insert_product(rewriter, &parts);
    let mut replacements = Vec::new();
    if !is_all {
        source_sizes.splice(results.clone(), [size]);
        replacements = insert_delinearize(rewriter, whole, &source_sizes);
        whole = replacements[results.start];
        replacements.splice(results.start..=results.start, insert_delinearize(rewriter, whole, &parts));
    }
    indices.splice(coordinates.clone(), [whole]);
    sizes.splice(coordinates, [size]);
    replace(rewriter.move_cursor(Cursor::Before(op)), op, &indices, &sizes)?;
    if !is_all {
        rewriter.replace_op(source, &replacements);
    }
    Ok(())
}

fn insert_product(rewriter: &mut Rewriter, sizes: &[Size]) -> Size {
    let (mut product, mut unknowns) = (rewriter.affine_constant(1), Vec::new());
    for &size in sizes {
        let factor = size?.constant(rewriter).map(|size| rewriter.affine_constant(size)).unwrap_or_else(|| {
            unknowns.extend(size.and_then(OpFoldResult::value));
            rewriter.affine_symbol(unknowns.len() as u32 - 1)
        });
        product = rewriter.affine_mul(product, factor);
    }
    let formula = Formula { results: vec![product], dims: Vec::new(), symbols: unknowns }
        .with_dimensions_demoted(rewriter, &Roles::default());
    Some(match rewriter.as_affine_constant(product).filter(|&product| product > 0) {
        Some(product) => OpFoldResult::Static(product),
        None => OpFoldResult::Dynamic(rewriter.insert_value(apply(rewriter, formula.map(), &formula.operands()))),
    })
}
