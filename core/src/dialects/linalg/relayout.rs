//! `pack` and `unpack`, which move a tensor into tiles and back.

use crate::dialects::constraints::{ANY, INDEX, TENSOR};
use crate::dialects::index_list::{self, DYNAMIC_INDEX_LIST, OpFoldResult};
use crate::dialects::tensor::{shape_of, verify_dimension_list};
use crate::ir::{
    AffineOp, AttrConstraint, DYNAMIC, Dialect, Ir, Op, OpDef, Presence, Result, Type, bail, ensure, shapes_agree,
};

pub(super) fn define(d: &mut Dialect) {
    let pack = d.op("linalg.pack", "Cuts a tensor into tiles, whose dimensions become the innermost.");
    pack.operand("source", TENSOR).operand("dest", TENSOR).optional_operand("padding_value", ANY);
    tiling(pack)
        .format(
            "$source (`padding_value` `(` $padding_value^ `:` type($padding_value) `)`)? (`outer_dims_perm` `=` \
             $outer_dims_perm^)? `inner_dims_pos` `=` $inner_dims_pos `inner_tiles` `=` \
             custom<DynamicIndexList>($inner_tiles, $static_inner_tiles) `into` $dest attr-dict `:` type($source) `->` \
             type($dest)",
        )
        .result_name("pack")
        .verify(|ir, op| verify_tiling(ir, op, "source", "dest"))
        .verify(verify_padding)
        .speculatable_if(|ir, op| !ir.group(op, "padding_value").is_empty() || has_known_tiling(ir, op, "source"));

    let unpack = d.op("linalg.unpack", "Puts the tiles of a packed tensor back together.");
    tiling(unpack.operand("source", TENSOR).operand("dest", TENSOR))
        .format(
            "$source (`outer_dims_perm` `=` $outer_dims_perm^)? `inner_dims_pos` `=` $inner_dims_pos `inner_tiles` `=` \
             custom<DynamicIndexList>($inner_tiles, $static_inner_tiles) `into` $dest attr-dict `:` type($source) `->` \
             type($dest)",
        )
        .result_name("unpack")
        .verify(|ir, op| verify_tiling(ir, op, "dest", "source"))
        .speculatable_if(|ir, op| has_known_tiling(ir, op, "dest"));
}

fn tiling(def: &mut OpDef) -> &mut OpDef {
    const LIST: AttrConstraint = AttrConstraint::Ints(Type::I64);
    def.operands("inner_tiles", INDEX)
        .result("result", TENSOR)
        .same_type(&["dest", "result"])
        .destination_style("dest")
        .tileable()
        .prop_with("outer_dims_perm", LIST, Presence::implied(|ir| ir.ints_attr(Type::I64, Vec::new())))
        .prop("inner_dims_pos", LIST)
        .prop("static_inner_tiles", LIST)
        .directive(&DYNAMIC_INDEX_LIST)
        .pure()
}

/// The size of each tiled dimension of the group `plain`, and that of its tiles if it is known.
fn tiled_sizes<'a>(ir: &'a Ir, op: Op, plain: &str) -> impl Iterator<Item = (i64, Option<i64>)> + 'a {
    let (shape, tiles) = (shape_of(ir, op, plain), index_list::of(ir, op, "inner_tiles", "static_inner_tiles"));
    ir.ints_prop(op, "inner_dims_pos").iter().zip(tiles).map(|(&at, tile)| (shape[at as usize], tile.constant(ir)))
}

fn has_known_tiling(ir: &Ir, op: Op, plain: &str) -> bool {
    tiled_sizes(ir, op, plain).all(|(size, tile)| size != DYNAMIC && tile.is_some())
}

/// The shape that the op's tiling gives to `plain`, with tiles of these sizes.
fn packed_shape(ir: &Ir, op: Op, plain: &[i64], tiles: &[i64]) -> Vec<i64> {
    let (mut shape, order) = (plain.to_vec(), ir.ints_prop(op, "outer_dims_perm"));
    for (&at, &tile) in ir.ints_prop(op, "inner_dims_pos").iter().zip(tiles) {
        let size = &mut shape[at as usize];
        *size = AffineOp::CeilDiv.apply(*size, tile).filter(|_| *size != DYNAMIC && tile != DYNAMIC).unwrap_or(DYNAMIC);
    }
    let outer = if order.is_empty() { shape } else { order.iter().map(|&at| shape[at as usize]).collect() };
    [&outer, tiles].concat()
}

/// Whether the op would be valid with these shapes and tiles.
pub(super) fn admits(ir: &Ir, op: Op, plain: &[i64], packed: &[i64], tiles: &[OpFoldResult]) -> bool {
    let may_be_partial = ir.is(op, "linalg.unpack") || !ir.group(op, "padding_value").is_empty();
    let fits = |(&at, tile): (&i64, &OpFoldResult)| {
        let size = plain[at as usize];
        tile.constant(ir).is_none_or(|tile| tile > 0 && (may_be_partial || size == DYNAMIC || size % tile == 0))
    };
    ir.ints_prop(op, "inner_dims_pos").iter().zip(tiles).all(fits)
        && shapes_agree(&packed_shape(ir, op, plain, &index_list::statics(tiles)), packed)
}

fn verify_tiling(ir: &Ir, op: Op, plain: &str, packed: &str) -> Result {
    let [order, tiled, tiles] =
        ["outer_dims_perm", "inner_dims_pos", "static_inner_tiles"].map(|it| ir.ints_prop(op, it));
    let shape = shape_of(ir, op, plain);
    verify_dimension_list("inner_dims_pos", tiled, shape.len())?;
    verify_dimension_list("outer_dims_perm", order, shape.len())?;
    ensure!(
        order.is_empty() || order.len() == shape.len(),
        "needs all {} dimensions in `outer_dims_perm`",
        shape.len()
    );
    index_list::verify(ir, op, "inner_tiles", "static_inner_tiles", tiled.len())?;
    if let Some(tile) = tiled_sizes(ir, op, plain).find_map(|(_, tile)| tile.filter(|&tile| tile <= 0)) {
        bail!("cannot have tiles of size {}", tile);
    }
    let (wanted, given) = (packed_shape(ir, op, shape, tiles), ir.get_type(op, packed));
    let fits = shapes_agree(&wanted, shape_of(ir, op, packed)) && shape_of(ir, op, packed).ends_with(tiles);
    let wanted = ir.tensor_type(wanted, ir.element_or_self(given));
    ensure!(fits, "tiles {} as {}, but has {}", ir.get_type(op, plain), wanted, given);
    Ok(())
}

fn verify_padding(ir: &Ir, op: Op) -> Result {
    if let &[padding] = ir.group(op, "padding_value") {
        let (given, wanted) = (ir.type_of(padding), ir.element_or_self(ir.get_type(op, "source")));
        ensure!(given == wanted, "pads elements of type {} with a value of type {}", wanted, given);
        return Ok(());
    }
    for (size, tile) in tiled_sizes(ir, op, "source").filter(|&(size, _)| size != DYNAMIC) {
        let tile = tile.unwrap_or(1);
        ensure!(size % tile == 0, "needs a `padding_value`, because tiles of {} do not fill a size of {}", tile, size);
    }
    Ok(())
}
