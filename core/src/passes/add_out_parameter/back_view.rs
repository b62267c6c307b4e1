//! Back-views: given the buffer that stands for a view, a view of that which stands for the view's source.

use crate::dialects::index_list::{self, OpFoldResult};
use crate::dialects::views::{Slice, reassociation};
use crate::dialects::{arith, memref};
use crate::ir::{DYNAMIC, Ir, Op, Strided, Type, Value, static_product};
use crate::rewrite::Rewriter;

pub(super) const ALLOC: &str = "memref.alloc";
pub(super) const COLLAPSE: &str = "memref.collapse_shape";
pub(super) const EXPAND: &str = "memref.expand_shape";
pub(super) const RESHAPE: &str = "memref.reshape";
pub(super) const STORE: &str = "memref.store";
pub(super) const CAST: &str = "memref.cast";

/// A value, as views that each show all of their source's elements in the same order.
pub(super) struct Chain {
    /// From the value towards the root.
    pub(super) views: Vec<Op>,
    pub(super) root: Value,
}

/// How the root of a chain is had from the buffer that stands for its end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Inverse {
    /// One back-view for each view.
    ViewByView,
    /// One `reinterpret_cast`, with the sizes that the root is allocated with.
    AtOnce,
}

impl Chain {
    pub(super) fn of(ir: &Ir, value: Value) -> Chain {
        let views: Vec<Op> = whole_views(ir, value).collect();
        Chain { root: views.last().map_or(value, |&last| source(ir, last)), views }
    }

    /// The chain of `value`, cut off at `root`.
    pub(super) fn down_to(ir: &Ir, value: Value, root: Value) -> Chain {
        Chain { views: whole_views(ir, value).take_while(|&view| ir.result(view) != root).collect(), root }
    }

    /// `None` if the caller's buffer need not be laid out as the root is, or the root's sizes are not to be had.
    pub(super) fn inverse(&self, ir: &Ir) -> Option<Inverse> {
        let Some(&end) = self.views.first() else { return Some(Inverse::ViewByView) };
        let root_type = ir.type_of(self.root);
        if !is_contiguous(ir, ir.result_type(end)) || !is_contiguous(ir, root_type) {
            return None;
        }
        let is_allocated = |value| ir.defined_by(value, ALLOC).is_some();
        let can_invert = |&view: &Op| is_determined(ir, view) || ir.is(view, RESHAPE) && is_allocated(source(ir, view));
        match self.views.iter().all(can_invert) {
            true => Some(Inverse::ViewByView),
            false => (is_allocated(self.root) || ir.has_static_shape(root_type)).then_some(Inverse::AtOnce),
        }
    }
}

fn whole_views(ir: &Ir, value: Value) -> impl Iterator<Item = Op> {
    let is_whole = |op: &Op| [COLLAPSE, EXPAND, RESHAPE, CAST].contains(&ir.op_name(*op));
    ir.view_chain(value).map_while(move |view| ir.defining_op(view).filter(is_whole))
}

pub(super) fn source(ir: &Ir, view: Op) -> Value {
    ir.operand(view, 0)
}

/// Whether the type promises that the elements lie one after the other, from the start of the buffer.
pub(super) fn is_contiguous(ir: &Ir, ty: Type) -> bool {
    let is_row_major = |layout: Strided| layout.is_static() && Some(layout) == ir.shape(ty).map(Strided::row_major);
    ir.as_memref(ty).is_some() && (ir.has_identity_layout(ty) || ir.strided(ty).is_some_and(is_row_major))
}

/// Whether the sizes of the result of `view` are enough to make its back-view.
pub(super) fn is_determined(ir: &Ir, view: Op) -> bool {
    let (from, to) = (ir.type_of(source(ir, view)), ir.result_type(view));
    let (Some(from_shape), Some(to_shape)) = (ir.shape(from), ir.shape(to)) else { return false };
    match ir.op_name(view) {
        CAST => is_contiguous(ir, from) && is_contiguous(ir, to),
        _ if !ir.has_identity_layout(from) || !ir.has_identity_layout(to) => false,
        COLLAPSE => reassociation::of(ir, view).into_iter().map(|group| &from_shape[group]).all(|sizes| {
            let (dynamic, product) = split_sizes(sizes);
            dynamic == 0 || dynamic == 1 && product > 0
        }),
        RESHAPE => match (split_sizes(from_shape), from_shape.iter().position(|&size| size == DYNAMIC)) {
            (split @ (1, 1..), Some(dim)) => split_sizes(to_shape) == split && to_shape.get(dim) == Some(&DYNAMIC),
            (_, dim) => dim.is_none(),
        },
        _ => true,
    }
}

/// How many of the sizes are dynamic, and the product of the others.
pub(super) fn split_sizes(sizes: &[i64]) -> (usize, i64) {
    let statics = sizes.iter().copied().filter(|&size| size != DYNAMIC);
    (sizes.len() - statics.clone().count(), statics.fold(1, static_product))
}

/// The modes of the pass, which differ in the back-view of a `reshape`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    /// A dynamic size is that of the same dimension of the out-parameter, whether or not that is the same size.
    Compat,
    /// A dynamic size comes from the allocation, unless the same dimension is sure to be the same size.
    Default,
}

/// Makes the back-view of `view` at the cursor. `stand_in` stands for the result of `view`.
pub(super) fn invert(rw: &mut Rewriter, view: Op, stand_in: Value, mode: Mode) -> Value {
    let source = source(rw, view);
    let ty = rw.type_of(source);
    rw.loc = rw.loc(view);
    let spec = match rw.op_name(view) {
        CAST => memref::cast(stand_in, ty),
        EXPAND => memref::collapse_shape(rw, stand_in, &reassociation::of(rw, view), ty),
        COLLAPSE => {
            let sizes = expanded_sizes(rw, view, stand_in);
            memref::expand_shape(rw, stand_in, &reassociation::of(rw, view), &sizes, ty)
        }
        _ => {
            let allocated = (mode == Mode::Default && !is_determined(rw, view)).then(|| allocated_sizes(rw, source));
            let on_heap = mode == Mode::Compat || replaces_shape_buffer(rw, view);
            memref::reshape(stand_in, shape_buffer(rw, ty, stand_in, allocated, on_heap), ty)
        }
    };
    let back_view = rw.insert(spec);
    present(rw, back_view, source)
}

/// Makes a view of `out` at the cursor that has the type and the sizes of `root`.
pub(super) fn reinterpret(rw: &mut Rewriter, root: Value, out: Value) -> Value {
    let (ty, sizes) = (rw.type_of(root), allocated_sizes(rw, root));
    let mut strides = vec![OpFoldResult::Static(1); sizes.len()];
    for dim in (1..sizes.len()).rev() {
        strides[dim - 1] = match (strides[dim], sizes[dim]) {
            (OpFoldResult::Static(stride), OpFoldResult::Static(size)) => {
                OpFoldResult::Static(stride.saturating_mul(size))
            }
            (OpFoldResult::Static(1), size) => size,
            (stride, size) => {
                let (stride, size) = (stride.materialize(rw), size.materialize(rw));
                OpFoldResult::Dynamic(rw.insert_value(arith::binary(rw, "arith.muli", stride, size)))
            }
        };
    }
    let slice = Slice { offsets: vec![OpFoldResult::Static(0)], sizes, strides };
    let back_view = rw.insert(memref::reinterpret_cast(rw, out, &slice, ty));
    present(rw, back_view, root)
}

fn present(rw: &mut Rewriter, back_view: Op, stands_for: Value) -> Value {
    let value = rw.result(back_view);
    rw.label(back_view, "back-view");
    rw.name_value(value, |ir| {
        let name =
            ir.value_name(stands_for).map(|name| ir.text(name)).filter(|name| !name.starts_with(char::is_numeric));
        name.map_or("view".into(), |name| format!("{name}_view"))
    });
    value
}

/// The sizes of `buffer`, which is an allocation or has a static shape.
fn allocated_sizes(ir: &Ir, buffer: Value) -> Vec<OpFoldResult> {
    let operands = ir.defined_by(buffer, ALLOC).map_or(&[][..], |alloc| ir.group(alloc, "dynamicSizes"));
    index_list::join(memref::shape_of(ir, ir.type_of(buffer)), operands)
}

/// A dynamic size is its group's size, over the product of the group's other sizes.
fn expanded_sizes(rw: &mut Rewriter, collapse: Op, collapsed: Value) -> Vec<OpFoldResult> {
    let shape = memref::shape_of(rw, rw.type_of(source(rw, collapse))).to_vec();
    let groups = reassociation::of(rw, collapse).into_iter().enumerate();
    let dynamic_groups = groups.filter(|(_, group)| shape[group.clone()].contains(&DYNAMIC));
    let totals: Vec<(Value, i64)> =
        dynamic_groups.map(|(dim, group)| (dimension(rw, collapsed, dim), split_sizes(&shape[group]).1)).collect();
    let divide = |(total, product)| {
        // The constant is made even where it is 1 and goes unused, so that the text is the same as AKG's.
        let divisor = rw.index(product);
        if product == 1 { total } else { rw.insert_value(arith::binary(rw, "arith.divui", total, divisor)) }
    };
    let dynamic_sizes: Vec<Value> = totals.into_iter().map(divide).collect();
    index_list::join(&shape, &dynamic_sizes)
}

/// Whether a shape buffer at the cursor takes the place of that of `reshape`, which is never freed and is about to go.
/// AKG's is on the heap, where any other would be a new leak.
fn replaces_shape_buffer(rw: &Rewriter, reshape: Op) -> bool {
    let shape = rw.get(reshape, "shape");
    let is_made_here = |alloc| rw.parent_block(alloc) == Some(rw.cursor.position(rw).0);
    rw.defined_by(shape, ALLOC).is_some_and(is_made_here) && stores_into(rw, shape).len() + 1 == rw.uses(shape).count()
}

pub(super) fn stores_into(ir: &Ir, buffer: Value) -> Vec<Op> {
    ir.users(buffer).filter(|&user| ir.is(user, STORE) && ir.get(user, "memref") == buffer).collect()
}

/// A new buffer that holds the sizes of `ty`. Unless `sizes` has them, dynamic ones are those of `model`.
fn shape_buffer(rw: &mut Rewriter, ty: Type, model: Value, sizes: Option<Vec<OpFoldResult>>, on_heap: bool) -> Value {
    let shape = memref::shape_of(rw, ty).to_vec();
    let list = rw.memref_type(vec![shape.len() as i64], Type::INDEX);
    let buffer = rw.insert_value(if on_heap { memref::alloc(list, &[]) } else { memref::alloca(list) });
    rw.name_value(buffer, |_| "shape".into());
    for (dim, &size) in shape.iter().enumerate() {
        let size = match &sizes {
            Some(sizes) => sizes[dim].materialize(rw),
            None if size == DYNAMIC => dimension(rw, model, dim),
            None => rw.index(size),
        };
        let position = rw.index(dim as i64);
        rw.insert(memref::store(size, buffer, &[position]));
    }
    buffer
}

fn dimension(rw: &mut Rewriter, buffer: Value, dim: usize) -> Value {
    let position = rw.index(dim as i64);
    rw.insert_value(memref::dim(buffer, position))
}
