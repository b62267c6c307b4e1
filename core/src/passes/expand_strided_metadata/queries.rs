//! Answers to `extract_strided_metadata` and `extract_aligned_pointer_as_index`, from the op that made their operand.

use super::metadata::{Calculator, Metadata};
use super::views::resolve;
use crate::dialects::index_list::{self, OpFoldResult::Static};
use crate::dialects::memref::{self, shape_of};
use crate::dialects::views::Slice;
use crate::ir::{Ir, Op, OpSpec};
use crate::rewrite::{Attempt, Rewriter, require};

/// The op that made the operand of `query`. In a graph region or an unreachable block, that may be the query itself.
fn maker(ir: &Ir, query: Op) -> Attempt<Op> {
    let maker = ir.defining_op(ir.operand(query, 0)).filter(|&maker| maker != query);
    Ok(maker.ok_or("its source is an argument, of which only the type is known")?)
}

fn is_among(ir: &Ir, op: Op, names: &[&str]) -> bool {
    names.contains(&ir.op_name(op))
}

pub fn of_view(rw: &mut Rewriter, query: Op) -> Attempt {
    let view = maker(rw, query)?;
    resolve(rw, view)?.replace(rw, query);
    Ok(())
}

pub fn of_whole_buffer(rw: &mut Rewriter, query: Op) -> Attempt {
    let (maker, buffer) = (maker(rw, query)?, rw.operand(query, 0));
    let is_allocation = is_among(rw, maker, &["memref.alloc", "memref.alloca"]);
    require!(is_allocation || rw.is(maker, "memref.get_global"), "its source is no allocation or global");
    let (ty, base_type) = (rw.type_of(buffer), rw.result_type(query));
    require!(rw.has_identity_layout(ty), "{} does not have the identity layout", ty);

    let sizes = index_list::join(shape_of(rw, ty), if is_allocation { rw.group(maker, "dynamicSizes") } else { &[] });
    let mut strides: Vec<_> =
        (1..=sizes.len()).rev().map(|inner| Calculator::Affine.product(rw, &sizes[inner..])).collect();
    strides.reverse();
    let base = if ty == base_type || !rw.is_used(rw.result(query)) {
        buffer
    } else {
        let start = Slice { offsets: vec![Static(0)], ..Slice::default() };
        rw.insert_value(memref::reinterpret_cast(rw, buffer, &start, base_type))
    };
    Metadata { base, offset: Static(0), sizes, strides }.replace(rw, query);
    Ok(())
}

pub fn of_relabelled(rw: &mut Rewriter, query: Op) -> Attempt {
    let cast = maker(rw, query)?;
    let is_cast = is_among(rw, cast, &["memref.memory_space_cast", "memref.assume_alignment"]);
    require!(is_cast, "its source is no `memref.memory_space_cast` or `memref.assume_alignment`");
    let earlier = rw.insert(memref::extract_strided_metadata(rw, rw.operand(cast, 0)));
    let (mut parts, base_type) = (rw.results(earlier).to_vec(), rw.result_type(query));
    if rw.type_of(parts[0]) != base_type && rw.is_used(rw.result(query)) {
        parts[0] = rw.insert_value(OpSpec::new("memref.memory_space_cast").operand(parts[0]).result(base_type));
    }
    rw.replace_op(query, &parts);
    Ok(())
}

pub fn of_base(rw: &mut Rewriter, query: Op) -> Attempt {
    require!(rw.op_kind(maker(rw, query)?) == rw.op_kind(query), "its source is no base buffer");
    let base = rw.operand(query, 0);
    Metadata { base, offset: Static(0), sizes: Vec::new(), strides: Vec::new() }.replace(rw, query);
    Ok(())
}

pub fn address_of_view(rw: &mut Rewriter, query: Op) -> Attempt {
    let (view, maker) = (rw.operand(query, 0), maker(rw, query)?);
    let source = rw.view_source(view).filter(|&source| source != view).ok_or("its source is no view")?;
    let keeps_address = is_among(rw, maker, &["memref.subview", "memref.reinterpret_cast"]);
    require!(keeps_address, "{} need not keep the address", maker);
    rw.set_operand(query, 0, source);
    Ok(())
}
