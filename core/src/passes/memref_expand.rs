//! `memref-expand`: the memref ops that have no direct lowering become ones that have.

use super::{Options, Pass};
use crate::dialects::index_list::OpFoldResult::{Dynamic, Static};
use crate::dialects::views::Slice;
use crate::dialects::{arith, memref};
use crate::ir::{DYNAMIC, Ir, Op, Result, Type, Value, static_product};
use crate::rewrite::{Attempt, Conversion, ConversionTarget, Legality, Pattern, PatternSet, Rewriter};

pub static PASS: Pass = Pass {
    name: "memref-expand",
    summary: "Turns a `memref.reshape` to a known rank into loads of its sizes and a `memref.reinterpret_cast`.",
    anchor: None,
    options: &[],
    run,
};

const RESHAPE: &[&str] = &["memref.reshape"];

const PATTERNS: &[(&[&str], Pattern)] = &[(
    RESHAPE,
    Pattern::new(
        "Spell out a reshape",
        "The dynamic sizes are loaded from the shape, and each stride is the product of the sizes after it.",
        expand_reshape,
    ),
)];

fn run(rewriter: &mut Rewriter, scope: Op, _: &Options) -> Result {
    let if_ranked =
        |ir: &Ir, op| if ir.rank(ir.result_type(op)).is_some() { Legality::Illegal } else { Legality::Legal };
    let target = ConversionTarget::default().legal(&["arith", "memref"]).dynamic(RESHAPE, if_ranked);
    Conversion::new(target, PatternSet::of(PATTERNS)).run(rewriter, scope)
}

fn expand_reshape(rw: &mut Rewriter, op: Op) -> Attempt {
    let (source, shape, ty) = (rw.get(op, "source"), rw.get(op, "shape"), rw.result_type(op));
    let (mut slice, mut stride) = (Slice { offsets: vec![Static(0)], ..Slice::default() }, Static(1));
    for (dim, typed) in memref::shape_of(rw, ty).to_vec().into_iter().enumerate().rev() {
        let size = if typed == DYNAMIC { load_size(rw, shape, dim) } else { rw.index(typed) };
        slice.sizes.insert(0, if typed == DYNAMIC { Dynamic(size) } else { Static(typed) });
        slice.strides.insert(0, stride);
        stride = match static_product(stride.or_dynamic(), typed) {
            DYNAMIC if dim > 0 => {
                let inner = stride.materialize(rw);
                Dynamic(rw.arith("arith.muli", inner, size))
            }
            number => Static(number),
        };
    }
    rw.replace_with(op, memref::reinterpret_cast(rw, source, &slice, ty));
    Ok(())
}

fn load_size(rw: &mut Rewriter, shape: Value, dim: usize) -> Value {
    let index = rw.index(dim as i64);
    let size = rw.insert_value(memref::load(rw, shape, &[index]));
    if rw.type_of(size) == Type::INDEX {
        size
    } else {
        rw.insert_value(arith::cast("arith.index_cast", size, Type::INDEX))
    }
}
