//! Ops on a tensor that `linalg.fill` gives, all of whose elements are one value.

use super::{Padding, are_equal, constant_padding, producer};
use crate::dialects::affine::apply_folded;
use crate::dialects::index_list::{self, OpFoldResult};
use crate::dialects::tensor::{all_sizes, empty_like, insert_slice, remake, replace_casting, size_of, sizes};
use crate::dialects::views::Slice;
use crate::ir::{Attr, DYNAMIC, Dialect, Mapping, Op, OpParts, Value};
use crate::rewrite::{Attempt, Pattern, Rewriter, require};

const FILL: &str = "linalg.fill";

/// The title of the pattern for a reshape of a fill.
pub const FILL_RESHAPED: &str = "Fill after reshaping";

const RESHAPE_FIRST: Pattern = Pattern::new(
    FILL_RESHAPED,
    "Every element is the same, so the destination can be reshaped first and then filled.",
    |rw, op| {
        let fill = producer(rw, op, FILL)?;
        fill_afterwards(rw, op, fill, &[&[rw.operand(fill, 1)], &rw.operands(op)[1..]].concat());
        Ok(())
    },
);

pub(super) fn define(d: &mut Dialect) {
    d.extend("tensor.collapse_shape").patterns(&[RESHAPE_FIRST]);
    d.extend("tensor.expand_shape").patterns(&[RESHAPE_FIRST]);
    d.extend("tensor.extract").pattern(
        "Read a filled tensor",
        "Every element is the value that it was filled with.",
        |rw, op| {
            let value = rw.operand(producer(rw, op, FILL)?, 0);
            rw.replace_op(op, &[value]);
            Ok(())
        },
    );
    d.extend("tensor.concat").pattern(
        "Fill after joining",
        "All inputs are filled with one value, so one fill of their joined destinations does.",
        join_fills,
    );
    d.extend("tensor.pad").pattern(
        "Fill instead of padding",
        "The padding is the value that the source is filled with, so the whole result is that value.",
        pad_fill,
    );
    d.extend("tensor.insert_slice").pattern(
        "Insert without the padding",
        "The destination already holds the padding value in that place, so only what was padded has to go there.",
        insert_unpadded,
    );
}

/// A `linalg.fill` at the cursor that puts the value of `fill` into `dest`.
pub fn fill_like(rw: &mut Rewriter, fill: Op, dest: Value) -> Op {
    let regions = [rw.clone_region(rw.regions(fill)[0], &mut Mapping::default())];
    let (operands, ty) = ([rw.operand(fill, 0), dest], [rw.type_of(dest)]);
    let results = &ty[..usize::from(rw.is_tensor(ty[0]))];
    let parts = OpParts { operands: &operands, results, regions: &regions, loc: rw.loc, ..rw.bare_parts(fill) };
    let new = rw.assemble_op(OpParts { attrs: Attr::EMPTY_DICT, ..parts });
    rw.move_op(new, rw.cursor);
    new
}

/// Has `op` work on `operands` instead, and fills what it gives as `fill` does.
fn fill_afterwards(rw: &mut Rewriter, op: Op, fill: Op, operands: &[Value]) {
    let early = remake(rw, op, operands, &[rw.result_type(op)]);
    let new = fill_like(rw, fill, rw.result(early));
    replace_casting(rw, op, new);
}

fn join_fills(rw: &mut Rewriter, op: Op) -> Attempt {
    let first = producer(rw, op, FILL)?;
    let is_alike = |&fill: &Op| are_equal(rw, rw.operand(fill, 0), rw.operand(first, 0));
    let dest = |&input: &Value| Some(rw.operand(rw.defined_by(input, FILL).filter(is_alike)?, 1));
    let dests: Vec<Value> =
        rw.operands(op).iter().map(dest).collect::<Option<_>>().ok_or("not all inputs are filled with one value")?;
    fill_afterwards(rw, op, first, &dests);
    Ok(())
}

fn pad_fill(rw: &mut Rewriter, op: Op) -> Attempt {
    let (fill, padding) = (producer(rw, op, FILL)?, Padding::of(rw, op));
    require!(constant_padding(rw, op) == Some(rw.operand(fill, 0)), "it pads with another value");
    let sum = rw.affine_add(rw.affine_add(rw.affine_dim(0), rw.affine_dim(1)), rw.affine_dim(2));
    let mut padded = Vec::new();
    for (dim, stated) in sizes(rw, rw.result(op)).to_vec().into_iter().enumerate() {
        padded.push(match stated {
            DYNAMIC => {
                let size = size_of(rw, rw.operand(op, 0), dim);
                match apply_folded(rw, sum, &[size, padding.low[dim], padding.high[dim]], &[]) {
                    OpFoldResult::Static(negative @ ..0) => OpFoldResult::Dynamic(rw.index(negative)),
                    size => size,
                }
            }
            stated => OpFoldResult::Static(stated),
        });
    }
    let empty = rw.insert_value(empty_like(rw, rw.result_type(op), &padded));
    let new = fill_like(rw, fill, empty);
    replace_casting(rw, op, new);
    Ok(())
}

fn insert_unpadded(rw: &mut Rewriter, op: Op) -> Attempt {
    /// How many earlier insertions are looked past.
    const FARTHEST: usize = 256;
    let (pad, mut slice) = (producer(rw, op, "tensor.pad")?, Slice::of(rw, op));
    require!(sizes(rw, rw.result(pad)).len() == slice.sizes.len(), "its source lacks a dimension of its destination");
    let before = |&dest: &Value| {
        let earlier = rw.defined_by(dest, "tensor.insert_slice").filter(|&it| are_apart(&slice, &Slice::of(rw, it)))?;
        Some(rw.operand(earlier, 1))
    };
    let first = std::iter::successors(Some(rw.operand(op, 1)), before).take(FARTHEST).last();
    let fill = first.and_then(|first| rw.defined_by(first, FILL)).ok_or("its place is not known to be filled")?;
    require!(
        constant_padding(rw, pad) == Some(rw.operand(fill, 0)),
        "the padding is not what its place is filled with"
    );
    let (low, source) = (Padding::of(rw, pad).low, rw.operand(pad, 0));
    let [offset, amount, stride] = [0, 1, 2].map(|position| rw.affine_symbol(position));
    let moved = rw.affine_add(offset, rw.affine_mul(amount, stride));
    let foresee = |dim: usize| {
        let [offset, amount, stride] = [slice.offsets[dim], low[dim], slice.strides[dim]].map(|it| it.constant(rw));
        offset?.checked_add(amount?.checked_mul(stride?)?)
    };
    let (offsets, unknown) = ((0..low.len()).map(foresee), OpFoldResult::Dynamic(source));
    let foreseen = Slice {
        offsets: offsets.map(|start| start.map_or(unknown, OpFoldResult::Static)).collect(),
        sizes: index_list::join(sizes(rw, source), &vec![source; low.len()]),
        strides: slice.strides.clone(),
    };
    let is_inside = foreseen.offsets.iter().all(|start| !matches!(start, OpFoldResult::Static(..0)))
        && foreseen.check_in_bounds(sizes(rw, rw.operand(op, 1))).is_ok();
    require!(is_inside, "what was padded would be out of bounds");
    for (dim, &amount) in low.iter().enumerate() {
        let symbols = [slice.offsets[dim], amount, slice.strides[dim]];
        slice.offsets[dim] = apply_folded(rw, moved, &[], &symbols);
    }
    slice.sizes = all_sizes(rw, source);
    rw.replace_with(op, insert_slice(rw, source, rw.operand(op, 1), &slice));
    Ok(())
}

/// Whether in some dimension the static boxes of two slices do not meet.
fn are_apart(left: &Slice, right: &Slice) -> bool {
    let reach = |slice: &Slice, dim: usize| match [slice.offsets[dim], slice.sizes[dim], slice.strides[dim]] {
        [OpFoldResult::Static(first), OpFoldResult::Static(size), OpFoldResult::Static(stride @ 0..)] => {
            Some((i128::from(first), i128::from(first) + (i128::from(size) - 1) * i128::from(stride)))
        }
        _ => None,
    };
    let is_apart = |dim| reach(left, dim).zip(reach(right, dim)).is_some_and(|(a, b)| a.1 < b.0 || b.1 < a.0);
    (0..left.sizes.len()).any(is_apart)
}
