//! Under `no-results`, a result that is a reshaped input gets no out-parameter. Each caller makes the view itself.

use rustc_hash::FxHashMap;

use super::back_view::{CAST, COLLAPSE, Chain, EXPAND, is_contiguous};
use crate::dialects::index_list;
use crate::dialects::memref;
use crate::dialects::views::{Slice, reassociation};
use crate::ir::{Ir, Op, Result, Strided, Type, Value, msg};
use crate::passes::out_params::{CallGraph, Fate};
use crate::rewrite::Rewriter;

/// For a function and the position of a result, the views that lead to it from the input, each with its type.
pub(super) struct InputViews(FxHashMap<(Op, usize), Vec<(View, Type)>>);

enum View {
    Cast,
    Collapse(reassociation::Groups),
    Expand(reassociation::Groups),
    /// Any change of shape between contiguous buffers.
    Reinterpret,
}

impl InputViews {
    /// Refuses if a caller would need a size that only the callee has.
    pub(super) fn plan(ir: &Ir, graph: &CallGraph) -> Result<InputViews> {
        let mut views = FxHashMap::default();
        for &call in graph.functions.iter().flat_map(|caller| &caller.calls) {
            let Some((_, callee)) = graph.target(call) else { continue };
            for (position, (&result, fate)) in ir.results(call).iter().zip(&callee.fates).enumerate() {
                if matches!(fate, Fate::InputView(_)) && !views.contains_key(&(callee.op, position)) {
                    let cause = || msg!("this caller cannot know the size of {}, a {}", result, ir.type_of(result));
                    let found =
                        views_to(ir, callee.op, position).ok_or_else(|| graph.refuse_call(ir, call, cause()))?;
                    views.insert((callee.op, position), found);
                }
            }
        }
        Ok(InputViews(views))
    }

    /// Makes, at the cursor, the view of `input` that `callee` gave at `position`.
    pub(super) fn rebuild(&self, rw: &mut Rewriter, callee: Op, position: usize, input: Value) -> Value {
        self.0[&(callee, position)].iter().fold(input, |source, &(ref view, ty)| {
            let statics = |numbers: &[i64]| index_list::join(numbers, &[]);
            let spec = match view {
                View::Cast => memref::cast(source, ty),
                View::Collapse(groups) => memref::collapse_shape(rw, source, groups, ty),
                View::Expand(groups) => {
                    memref::expand_shape(rw, source, groups, &statics(memref::shape_of(rw, ty)), ty)
                }
                View::Reinterpret => {
                    let shape = memref::shape_of(rw, ty);
                    let strides = statics(&Strided::row_major(shape).strides);
                    memref::reinterpret_cast(
                        rw,
                        source,
                        &Slice { offsets: statics(&[0]), sizes: statics(shape), strides },
                        ty,
                    )
                }
            };
            rw.insert_value(spec)
        })
    }
}

fn views_to(ir: &Ir, function: Op, position: usize) -> Option<Vec<(View, Type)>> {
    let values: Vec<Value> = ir.returns(function).into_iter().map(|op| ir.operand(op, position)).collect();
    let (chain, ty) = (Chain::of(ir, values[0]), ir.type_of(values[0]));
    if values.iter().any(|&other| other != values[0]) {
        let is_plain = ir.has_static_shape(ty) && is_contiguous(ir, ty) && is_contiguous(ir, ir.type_of(chain.root));
        return is_plain.then(|| vec![(View::Reinterpret, ty)]);
    }
    let view = |&op: &Op| {
        let view = match ir.op_name(op) {
            CAST => View::Cast,
            COLLAPSE => View::Collapse(reassociation::of(ir, op)),
            _ if !ir.has_static_shape(ir.result_type(op)) => return None,
            EXPAND => View::Expand(reassociation::of(ir, op)),
            _ => View::Reinterpret,
        };
        Some((view, ir.result_type(op)))
    };
    chain.views.iter().rev().map(view).collect()
}
