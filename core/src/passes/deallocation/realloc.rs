//! `expand-realloc`: a reallocation becomes ops that deallocation and the lowerings understand.

use crate::dialects::arith::IntPredicate;
use crate::dialects::index_list;
use crate::dialects::index_list::OpFoldResult::{Dynamic, Static};
use crate::dialects::views::Slice;
use crate::dialects::{memref, scf};
use crate::ir::{DYNAMIC, Op, Result, Value, msg};
use crate::rewrite::{Attempt, Conversion, ConversionTarget, Pattern, PatternSet, Rewriter};

const REALLOC: &[&str] = &["memref.realloc"];

pub fn run(rw: &mut Rewriter, scope: Op, frees_old: bool) -> Result {
    let pattern = Pattern::from_closure(
        "Spell out a reallocation",
        "A buffer that is too short is copied into a new one. Any other is kept, and only gets its new length.",
        move |rw, op| expand(rw, op, frees_old),
    );
    let target = ConversionTarget::default().legal(&["arith", "scf", "memref"]).illegal(REALLOC);
    Conversion::new(target, PatternSet::default().with(REALLOC, pattern)).run(rw, scope)
}

fn expand(rw: &mut Rewriter, op: Op, frees_old: bool) -> Attempt {
    let (source, ty, given) = (rw.get(op, "source"), rw.result_type(op), rw.group(op, "dynamicResultSize").to_vec());
    let old_size = match memref::shape_of(rw, rw.type_of(source))[0] {
        DYNAMIC => {
            let first = rw.index(0);
            Dynamic(rw.insert_value(memref::dim(source, first)))
        }
        size => Static(size),
    };
    let new_size = index_list::join(memref::shape_of(rw, ty), &given)[0];
    let first = |size| Slice { offsets: vec![Static(0)], sizes: vec![size], strides: vec![Static(1)] };
    let alignment = rw.prop(op, "alignment");

    let grow = |rw: &mut Rewriter| -> Vec<Value> {
        let new = rw.insert_value(memref::alloc(ty, &given).prop("alignment", alignment));
        let front = memref::subview_type(rw, ty, &first(old_size), &[false]).unwrap_or(ty);
        let front = rw.insert_value(memref::subview(rw, new, &first(old_size), front));
        rw.insert(memref::copy(source, front));
        if frees_old {
            rw.insert(memref::dealloc(source));
        }
        vec![new]
    };
    let keep = |rw: &mut Rewriter| vec![rw.insert_value(memref::reinterpret_cast(rw, source, &first(new_size), ty))];
    let results = match (old_size, new_size) {
        // The other branch would have a subview that is out of bounds.
        (Static(old), Static(new)) if old > new || new == 0 => keep(rw),
        _ => {
            let [old, new] = [old_size, new_size].map(|size| size.materialize(rw));
            let is_short = rw.compare(IntPredicate::Ult, old, new);
            scf::insert_if_else(rw, is_short, &[ty], [&grow, &keep])
        }
    };
    if !frees_old {
        rw.explain(|_| msg!("Whoever owned {} still does, and has to free it.", source));
    }
    rw.replace_op(op, &results);
    Ok(())
}
