//! What `pack` and `unpack` do.

use crate::dialects::index_list;
use crate::dialects::tensor::same_sizes;
use crate::exec::{Compiler, Dims, Machine, Ran, Rule, Size, View};
use crate::ir::{AffineOp, Dialect, Op};

pub(super) fn define(d: &mut Dialect) {
    d.extend("linalg.pack").semantics(|c, op| relayout(c, op, true));
    d.extend("linalg.unpack").semantics(|c, op| relayout(c, op, false));
}

/// Where the elements of a plain tensor lie in the packed one.
struct Tiling {
    /// For each outer dimension of the packed tensor, the plain one whose tiles it counts.
    order: Vec<usize>,
    /// For each inner dimension of the packed tensor, the plain one that it is a tile of.
    tiled: Vec<usize>,
}

fn relayout(c: &mut Compiler, op: Op, is_pack: bool) {
    let (ir, result) = (c.ir, c.result());
    let [source, dest] = ["source", "dest"].map(|name| ir.get(op, name));
    let [plain, packed] = if is_pack { [source, dest] } else { [dest, source] }.map(|value| c.sizes(value));
    let dims = |name| ir.ints_prop(op, name).iter().map(|&dim| dim as usize).collect::<Vec<_>>();
    let order = Some(dims("outer_dims_perm")).filter(|it| !it.is_empty()).unwrap_or_else(|| (0..plain.len()).collect());
    let tiling = Tiling { order, tiled: dims("inner_dims_pos") };
    let tiles = index_list::sizes(c, &index_list::of(ir, op, "inner_tiles", "static_inner_tiles"));
    let padding = if is_pack { c.group("padding_value").pop() } else { None };
    let rules = tiling.rules(&plain, &packed, &tiles, is_pack && padding.is_none());
    let (source, destination) = (c.tensor(source), c.tensor(dest));
    c.if_fits(vec![source, destination], rules, |c| {
        c.own(result, dest);
        c.emit(move |machine| {
            let (from, to) = (machine.held(source)?, machine.held(result)?);
            if let Some(padding) = padding {
                machine.fill(&to, &machine.get(padding).clone())?;
            }
            match is_pack {
                true => tiling.each(machine, &from, &to, |plain, packed| to.store(packed, &from.load(plain)?)),
                false => tiling.each(machine, &to, &from, |plain, packed| to.store(plain, &from.load(packed)?)),
            }
        });
    });
}

impl Tiling {
    /// There are just enough tiles to hold each dimension. If they `are_full`, none has room left.
    fn rules(&self, plain: &[Size], packed: &[Size], tiles: &[Size], are_full: bool) -> Vec<Rule> {
        let mut rules: Vec<Rule> = tiles.iter().map(|tile| Size::Known(1).at_most(tile.clone(), "a tile")).collect();
        rules.extend(same_sizes(&packed[plain.len()..], tiles, "its tiles and the inner sizes"));
        for (&dim, count) in self.order.iter().zip(packed) {
            let (size, count) = (plain[dim].clone(), count.clone());
            let tile = self.tiled.iter().position(|&tiled| tiled == dim).map(|at| tiles[at].clone());
            rules.push(match tile {
                None => size.equals(count, "a dimension without tiles"),
                Some(tile) if are_full => size.equals(count * tile, "a dimension and its tiles"),
                Some(tile) => size.with(AffineOp::CeilDiv, tile).equals(count, "the number of tiles"),
            });
        }
        rules
    }

    /// Calls `visit` with the address of each element of `plain`, and its address in `packed`.
    fn each(&self, machine: &mut Machine, plain: &View, packed: &View, visit: impl Fn(i64, i64) -> Ran) -> Ran {
        machine.burn(plain.count())?;
        // For each plain dimension: the size of a tile, the stride between tiles, and the stride within one.
        let mut steps = vec![(1, 0, 0); plain.sizes.len()];
        for (&dim, &stride) in self.order.iter().zip(&packed.strides) {
            steps[dim].1 = stride;
        }
        for (&dim, inner) in self.tiled.iter().zip(plain.sizes.len()..) {
            steps[dim] = (packed.sizes[inner], steps[dim].1, packed.strides[inner]);
        }
        plain.addresses().zip(0..).try_for_each(|(address, ordinal)| {
            let indices: Dims = plain.indices(ordinal);
            let step =
                |(index, (tile, outer, inner)): (&i64, &(i64, i64, i64))| index / tile * outer + index % tile * inner;
            visit(address, packed.address_of(indices.iter().zip(&steps).map(step).sum()))
        })
    }
}
