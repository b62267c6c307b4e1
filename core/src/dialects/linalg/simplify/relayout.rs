//! Packing and unpacking that cancel, that need no padding, or whose types can say more.

use crate::dialects::index_list::{self, OpFoldResult};
use crate::dialects::linalg::relayout::admits;
use crate::dialects::tensor::{
    self, are_equal, cast_to, extract_slice, fill_like, remake, replace_casting, sizes, splat_of_source, with_shape,
};
use crate::dialects::views::Slice;
use crate::ir::{DYNAMIC, Dialect, Ir, Op, Type, Value};
use crate::rewrite::{Attempt, Cursor, Fold, FoldRule, Pattern, Rewriter, require};

const PACK: &str = "linalg.pack";
const UNPACK: &str = "linalg.unpack";

const SPLAT: FoldRule = FoldRule {
    title: "Rearrange a splat",
    explanation: "All elements are the same, so they are in any layout.",
    needs: "a source that is a constant with one value in every element, no other padding, and static sizes",
    apply: splat,
};
pub const TILE_UNCAST: Pattern = Pattern::new(tensor::TAKE_UNCAST_WORDS.0, tensor::TAKE_UNCAST_WORDS.1, take_uncast);
const CANCEL: Pattern = Pattern::new(
    "Cancel packing and unpacking",
    "The second op puts each element back where the first took it from.",
    cancel,
);
const SHARE_SIZES: Pattern = Pattern::new(
    "Share sizes between operands",
    "A dimension without tiles has the same size on both sides, so where one type states it, a cast can state it for the other.",
    share_sizes,
);

pub(super) fn define(d: &mut Dialect) {
    d.extend(PACK)
        .folds(&[SPLAT])
        .patterns(&[TILE_UNCAST])
        .pattern(
            "Fill the destination",
            "The source and the padding are all one value, so the destination can be filled with that.",
            fill_instead,
        )
        .patterns(&[CANCEL])
        .pattern("Drop unneeded padding", "The tiles fill each dimension exactly.", drop_padding)
        .patterns(&[SHARE_SIZES]);
    d.extend(UNPACK)
        .folds(&[SPLAT])
        .patterns(&[TILE_UNCAST, CANCEL])
        .pattern(
            "Skip an overwritten destination",
            "Unpacking sets every element, so what an earlier op put into the destination is not needed.",
            skip_overwritten,
        )
        .pattern(
            "Unpack only a slice",
            "The only user leaves out no more than what may be padding, which unpacking can leave out itself.",
            absorb_slice,
        )
        .patterns(&[SHARE_SIZES]);
}

fn padding(ir: &Ir, op: Op) -> Option<Value> {
    ir.is(op, PACK).then(|| ir.group(op, "padding_value").first().copied()).flatten()
}

fn tiles(ir: &Ir, op: Op) -> Vec<OpFoldResult> {
    index_list::of(ir, op, "inner_tiles", "static_inner_tiles")
}

/// The positions of the plain and the packed tensor among the operands.
fn sides(ir: &Ir, op: Op) -> [usize; 2] {
    if ir.is(op, PACK) { [0, 1] } else { [1, 0] }
}

/// For each outer dimension of the packed tensor, the plain one that it belongs to.
fn order(ir: &Ir, op: Op) -> Vec<usize> {
    match ir.ints_prop(op, "outer_dims_perm") {
        [] => (0..sizes(ir, ir.operand(op, sides(ir, op)[0])).len()).collect(),
        order => order.iter().map(|&dim| dim as usize).collect(),
    }
}

fn splat(ir: &mut Ir, op: Op) -> Option<Fold> {
    let element = ir.as_dense(ir.constant(ir.operand(op, 0))?)?.splat(ir);
    splat_of_source(ir, op).filter(|_| padding(ir, op).is_none_or(|padding| ir.constant(padding) == element))
}

fn take_uncast(rw: &mut Rewriter, op: Op) -> Attempt {
    let operands = tensor::uncast_operands(rw, op)?;
    let [plain, packed] = sides(rw, op).map(|side| sizes(rw, operands[side]));
    let sharper = |(tile, &size): (OpFoldResult, &i64)| if size == DYNAMIC { tile } else { OpFoldResult::Static(size) };
    let tiles: Vec<OpFoldResult> = tiles(rw, op).into_iter().zip(&packed[plain.len()..]).map(sharper).collect();
    require!(admits(rw, op, plain, packed, &tiles), "the sizes before the casts do not fit its tiles");
    let (statics, values) = index_list::split(&tiles);
    let new = tensor::take_uncast(rw, op)?;
    rw.set_group(new, "inner_tiles", &values);
    rw.set_prop(new, "static_inner_tiles", rw.ints_attr(Type::I64, statics));
    Ok(())
}

fn fill_instead(rw: &mut Rewriter, op: Op) -> Attempt {
    let fill = rw.defined_by(rw.operand(op, 0), "linalg.fill").ok_or("its source is not from a `linalg.fill`")?;
    require!(padding(rw, op).is_none_or(|it| are_equal(rw, it, rw.operand(fill, 0))), "it pads with another value");
    let dest = rw.operand(op, 1);
    require!(rw.only_use(dest).is_some(), "its destination has another user");
    require!(rw.get_type(fill, "inputs") == rw.element_or_self(rw.type_of(dest)), "its destination has other elements");
    let new = fill_like(rw, fill, dest);
    replace_casting(rw, op, new);
    Ok(())
}

fn cancel(rw: &mut Rewriter, op: Op) -> Attempt {
    let earlier = rw.defined_by(rw.operand(op, 0), if rw.is(op, PACK) { UNPACK } else { PACK });
    let earlier = earlier.ok_or("its source is not from the opposite op")?;
    let original = rw.operand(earlier, 0);
    require!(rw.type_of(original) == rw.result_type(op), "it does not go back to the same type");
    require!(padding(rw, op).or(padding(rw, earlier)).is_none(), "one of the two pads");
    let tiled = rw.ints_prop(op, "inner_dims_pos");
    let is_same = |(own, other): (OpFoldResult, OpFoldResult)| own.folded(rw, 0) == other.folded(rw, 0);
    let have_one_layout = tiled == rw.ints_prop(earlier, "inner_dims_pos")
        && order(rw, op) == order(rw, earlier)
        && tiles(rw, op).into_iter().zip(tiles(rw, earlier)).all(is_same);
    require!(have_one_layout, "the two have different layouts");
    let keeps_all =
        rw.is(op, PACK) || tiled.iter().all(|&dim| has_size_of(rw, rw.operand(op, 1), original, dim as usize));
    require!(keeps_all, "its destination may be smaller than {}, and leave out part of the last tile", original);
    rw.replace_op(op, &[original]);
    Ok(())
}

/// Whether `tensor` is known to be as large in one dimension as `model`, which has its type.
fn has_size_of(ir: &Ir, tensor: Value, model: Value, dim: usize) -> bool {
    let measures_model = || {
        let empty = ir.defined_by(tensor, "tensor.empty")?;
        let size = index_list::join(sizes(ir, tensor), ir.operands(empty))[dim].value()?;
        let asked = ir.defined_by(size, "tensor.dim")?;
        Some(ir.operand(asked, 0) == model && ir.constant_int(ir.operand(asked, 1)) == Some(dim as i64))
    };
    sizes(ir, tensor)[dim] != DYNAMIC || tensor == model || measures_model() == Some(true)
}

fn drop_padding(rw: &mut Rewriter, op: Op) -> Attempt {
    require!(padding(rw, op).is_some(), "it has no padding value");
    let plain = sizes(rw, rw.operand(op, 0));
    let mut pairs = rw.ints_prop(op, "inner_dims_pos").iter().zip(rw.ints_prop(op, "static_inner_tiles"));
    let fills =
        |(&dim, &tile): (&i64, &i64)| plain[dim as usize] != DYNAMIC && tile > 0 && plain[dim as usize] % tile == 0;
    require!(pairs.all(fills), "its tiles are not known to fill each dimension");
    rw.set_group(op, "padding_value", &[]);
    Ok(())
}

fn share_sizes(rw: &mut Rewriter, op: Op) -> Attempt {
    let [plain_at, packed_at] = sides(rw, op);
    let old = [0, 1].map(|position| sizes(rw, rw.operand(op, position)).to_vec());
    let (mut shapes, tiled) = (old.clone(), rw.ints_prop(op, "inner_dims_pos"));
    for (outer, dim) in order(rw, op).into_iter().enumerate().filter(|&(_, dim)| !tiled.contains(&(dim as i64))) {
        // `DYNAMIC` is less than any size.
        let size = old[plain_at][dim].max(old[packed_at][outer]);
        (shapes[plain_at][dim], shapes[packed_at][outer]) = (size, size);
    }
    require!(shapes != old, "neither type lacks a size that the other has");
    let mut operands = rw.operands(op).to_vec();
    for (operand, shape) in operands.iter_mut().zip(shapes) {
        *operand = cast_to(rw, *operand, with_shape(rw, rw.type_of(*operand), shape));
    }
    let new = remake(rw, op, &operands, &[rw.type_of(operands[1])]);
    replace_casting(rw, op, new);
    Ok(())
}

fn skip_overwritten(rw: &mut Rewriter, op: Op) -> Attempt {
    let dest = rw.operand(op, 1);
    let tied = |earlier: Op| rw.operands(earlier)[rw.dps_init_range(earlier)].get(rw.value_position(dest)).copied();
    let older = rw.defining_op(dest).and_then(tied).filter(|&older| older != dest);
    rw.set_operand(op, 1, older.ok_or("its destination is not the result of an op with destinations")?);
    Ok(())
}

fn absorb_slice(rw: &mut Rewriter, op: Op) -> Attempt {
    let user = rw.only_use(rw.result(op)).map(|slot| rw.user(slot)).filter(|&user| rw.is(user, "tensor.extract_slice"));
    let user = user.ok_or("its only user is not a slice")?;
    let (slice, ty, packed) = (Slice::of(rw, user), rw.result_type(user), sizes(rw, rw.operand(op, 0)));
    let plain = sizes(rw, rw.result(user));
    require!(plain.len() == slice.sizes.len() && slice.is_leading(rw), "the slice leaves out more than the ends");
    require!(!plain.contains(&DYNAMIC) && !packed.contains(&DYNAMIC), "a size is dynamic");
    require!(admits(rw, op, plain, packed, &tiles(rw, op)), "the slice leaves out a whole tile");
    let leading = |number| vec![OpFoldResult::Static(number); plain.len()];
    let slice = Slice { offsets: leading(0), strides: leading(1), ..slice };
    let dest = rw.at(Cursor::Before(op), |rw| rw.insert_value(extract_slice(rw, rw.operand(op, 1), &slice, ty)));
    rw.set_operand(op, 1, dest);
    rw.set_type(rw.result(op), ty);
    rw.replace_op(user, &[rw.result(op)]);
    Ok(())
}
