//! Printing a vector with loops that print its elements.

use super::{branch, make_loop, range_of};
use crate::dialects::arith::IntPredicate;
use crate::dialects::index_list::OpFoldResult;
use crate::dialects::vector::{Dim, Punctuation, UNIT, build, dims, is_scalable, lane_count, product, reshaped};
use crate::ir::{Op, Value, limits};
use crate::passes::lower_vector::Table;
use crate::rewrite::{Attempt, Pattern, Rewriter, check_loop_nest, require};

#[rustfmt::skip]
pub(super) const PATTERNS: Table = &[(&["vector.print"], Pattern::new(
    "Print element by element",
    "The runner's library prints only numbers and punctuation, so each dimension gets a loop.",
    print,
))];

fn print(rw: &mut Rewriter, op: Op) -> Attempt {
    let source = rw.operands(op).first().copied().filter(|&source| rw.as_vector(rw.type_of(source)).is_some());
    let mut source = source.ok_or("it prints no vector")?;
    let (ty, element) = (rw.type_of(source), rw.element_or_self(rw.type_of(source)));
    let mut all = dims(rw, ty);
    require!(all.len() <= 1 || !is_scalable(rw, ty), "a scalable vector with several dimensions cannot be flattened");
    require!(
        all.len() <= 1 || lane_count(rw, ty) <= limits::UNROLLED,
        "it has more than {} elements",
        limits::UNROLLED
    );
    check_loop_nest(rw, op, all.len() + 1)?;
    // LLVM's back ends pick elements of odd widths wrongly when the index is not a constant.
    if let Some(width) = rw.int_width(element).filter(|_| rw.is_signless_int(element))
        && width != width.next_power_of_two().max(8)
    {
        let extension = if width == 1 { "arith.extui" } else { "arith.extsi" };
        source = rw.convert(extension, source, rw.int_type(width.next_power_of_two().max(8)));
    }
    if all.len() != 1 {
        source = build::shape_cast(rw, source, reshaped(rw, rw.type_of(source), &[(lane_count(rw, ty), false)]));
        all.extend(all.is_empty().then_some(UNIT));
    }
    print_list(rw, source, &all, &[]);
    build::print(rw, None, Punctuation::of(rw, op));
    rw.erase_op(op);
    Ok(())
}

/// Prints what lies at `position` in a vector with the dimensions `all`, whose elements `flat` holds in one row.
fn print_list(rw: &mut Rewriter, flat: Value, all: &[Dim], position: &[Value]) {
    let Some(&dim) = all.get(position.len()) else {
        let sizes: Vec<i64> = all.iter().map(|dim| dim.0).collect();
        let mut lane = position[all.len() - 1];
        for dim in (0..all.len() - 1).rev() {
            let stride = rw.index(product(&sizes[dim + 1..]));
            let term = rw.arith("arith.muli", position[dim], stride);
            lane = rw.arith("arith.addi", lane, term);
        }
        let element = build::extract_at(rw, flat, &[OpFoldResult::Dynamic(lane)]);
        return build::print(rw, Some(element), Punctuation::None);
    };
    let range @ [_, end, one] = range_of(rw, dim);
    let last = rw.arith("arith.subi", end, one);
    build::print(rw, None, Punctuation::Open);
    make_loop(rw, range, None, &mut |rw, args| {
        print_list(rw, flat, all, &[position, args].concat());
        let is_followed = rw.compare(IntPredicate::Ult, args[0], last);
        let mut comma = |rw: &mut Rewriter, _: &[Value]| {
            build::print(rw, None, Punctuation::Comma);
            None
        };
        branch(rw, Some(is_followed), None, &mut comma, None)
    });
    build::print(rw, None, Punctuation::Close);
}
