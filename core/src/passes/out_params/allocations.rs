//! The buffers that a caller makes for its callees to fill: their layout and alignment, and the edits that make and
//! free them.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::calls::Fate;
use super::lifetimes::Lifetime;
use super::sharing::Sharing;
use super::summary::{Context, Homes};
use super::temporaries::Temporaries;
use crate::analysis::{AccessKind, Origin, Subject};
use crate::dialects::index_list::OpFoldResult;
use crate::dialects::memref;
use crate::dialects::views::Slice;
use crate::ir::{DYNAMIC, Ir, Op, Result, Strided, Trait, Type, Value, msg};
use crate::rewrite::{Cursor, Rewriter};

/// The plan for the calls of one function, by their results.
#[derive(Default)]
pub struct Allocations {
    alignments: FxHashMap<Value, u64>,
    /// The results whose buffers the pass frees.
    temporaries: BTreeMap<Value, Lifetime>,
    /// The function's other allocations that the pass frees.
    orphans: BTreeMap<Value, Lifetime>,
}

impl Allocations {
    /// Refuses if the caller cannot make a buffer that serves as the result did, or cannot free it.
    pub fn plan(cx: &Context, homes: &Homes) -> Result<Allocations> {
        if cx.function.calls.is_empty() {
            return Ok(Allocations::default());
        }
        let (sharing, mut alignments) = (Sharing::new(cx), FxHashMap::default());
        let mut temporaries = Temporaries::new(cx, homes);
        for &call in &cx.function.calls {
            let Some((summary, (_, callee))) = cx.summary_of(call).zip(cx.graph.target(call)) else { continue };
            for ((&result, returned), &fate) in cx.ir.results(call).iter().zip(&summary.results).zip(&callee.fates) {
                if fate == Fate::Converted {
                    let roots = sharing.roots_of(Subject::Origin(Origin::Made(result)));
                    alignments.extend(alignment(cx, call, result, &roots)?.map(|bytes| (result, bytes)));
                    if !homes.contains_key(&result) {
                        check_layout(cx, call, result)?;
                    }
                    temporaries.add_result(call, result, returned, &roots)?;
                }
            }
        }
        let is_result = |(buffer, _): &(Value, Lifetime)| cx.graph.is_converted_result(cx.ir, *buffer);
        let (temporaries, orphans) = temporaries.found.into_iter().partition(is_result);
        Ok(Allocations { alignments, temporaries, orphans })
    }

    pub(super) fn is_temporary(&self, buffer: Value) -> bool {
        self.temporaries.contains_key(&buffer) || self.orphans.contains_key(&buffer)
    }

    /// Makes the buffer that takes the place of `result`, as a rule at the cursor. It has a value for each `?` in `sizes`.
    pub fn allocate(&self, rw: &mut Rewriter, result: Value, sizes: &[Value]) -> Value {
        let start = self.temporaries.get(&result).and_then(|lifetime| lifetime.start);
        let cursor = start.map_or(rw.cursor, |block| Cursor::start_of(rw, block));
        let (ty, alignment) = (rw.type_of(result), self.alignments.get(&result).copied());
        rw.at(cursor, |rw| allocate(rw, ty, sizes, alignment))
    }

    /// Frees `buffer`, which has taken the place of `result`, if it is a temporary. Copies at a `return` come first.
    pub fn free(&self, rw: &mut Rewriter, result: Value, buffer: Value) {
        let Some(lifetime) = self.temporaries.get(&result) else { return };
        let allocation = rw.view_root(buffer);
        free_at_ends(rw, allocation, lifetime);
        rw.step("Free a temporary", |_| {
            msg!("Nothing frees the result that {} replaces, so it would leak on each call.", allocation)
        });
    }

    /// Frees the allocations that were handed on through a call's result. It runs when the copies at each `return` are
    /// in place, and the calls are not yet updated.
    pub fn free_orphans(&self, rw: &mut Rewriter) {
        for (&buffer, lifetime) in &self.orphans {
            let Some(definition) = rw.defining_op(buffer) else { continue };
            rw.focus(definition);
            if let Some(block) = lifetime.start {
                rw.move_op(definition, Cursor::start_of(rw, block));
            }
            free_at_ends(rw, buffer, lifetime);
            rw.step("Free an original", |_| {
                msg!("{} could be freed through a call's result, which is now a copy of it.", buffer)
            });
        }
    }
}

fn free_at_ends(rw: &mut Rewriter, buffer: Value, lifetime: &Lifetime) {
    for &block in &lifetime.ends {
        let terminator = rw.last_op(block).filter(|&op| rw.might_have_trait(op, Trait::Terminator));
        let is_open = rw.block_owner(block).is_some_and(|owner| rw.has_trait(owner, Trait::NoTerminator));
        let end = terminator.filter(|_| !is_open).map_or(Cursor::EndOf(block), Cursor::Before);
        rw.at(end, |rw| rw.insert(memref::dealloc(buffer)));
    }
}

fn check_layout(cx: &Context, call: Op, result: Value) -> Result {
    let (ir, ty) = (cx.ir, cx.ir.type_of(result));
    let cause = match cx.buffers.first_access(Origin::Made(result), AccessKind::Layout) {
        _ if ir.has_identity_layout(ty) => return Ok(()),
        Some(op) => msg!("this caller cannot make the layout of {}, which {} depends on", result, op),
        None if is_fully_dynamic(ir, ty) || concrete_layout(ir, ty).is_some() => return Ok(()),
        None => msg!("this caller cannot make the layout of {}, a {}", result, ty),
    };
    Err(cx.graph.refuse_call(ir, call, cause))
}

/// The greatest alignment that `result` may have had, or is taken to have.
fn alignment(cx: &Context, call: Op, result: Value, roots: &BTreeSet<Origin>) -> Result<Option<u64>> {
    if let Some(op) = cx.buffers.first_access(Origin::Made(result), AccessKind::Address)
        && let Some(other) = roots.iter().find(|root| matches!(root, Origin::Argument(_) | Origin::Unknown))
    {
        let other = other.describe(cx.ir, cx.function.op);
        let cause = msg!("{} would no longer share memory with {}, and this caller can tell", result, other);
        return Err(cx.graph.refuse_call(cx.ir, call, cause).note(cx.ir.loc(op), msg!("it looks at the address here")));
    }
    Ok(roots.iter().filter_map(|&root| cx.alignment(root)).max())
}

/// A new buffer of a type that [`check_layout`] has let through.
fn allocate(rw: &mut Rewriter, ty: Type, sizes: &[Value], alignment: Option<u64>) -> Value {
    let shape = memref::shape_of(rw, ty).to_vec();
    let alloc = |rw: &mut Rewriter, shape| {
        let alignment = alignment.map(|bytes| rw.int_attr(Type::I64, bytes as i64));
        rw.insert_value(memref::alloc(rw.memref_like(ty, shape, None), sizes).prop("alignment", alignment))
    };
    let is_plain = rw.has_identity_layout(ty) || is_fully_dynamic(rw, ty);
    let buffer = match concrete_layout(rw, ty).filter(|_| !is_plain) {
        Some((layout, span)) if layout != Strided::row_major(&shape) => {
            let flat = alloc(rw, vec![span]);
            let statics = |numbers: &[i64]| numbers.iter().copied().map(OpFoldResult::Static).collect();
            let slice =
                Slice { offsets: statics(&[layout.offset]), sizes: statics(&shape), strides: statics(&layout.strides) };
            rw.insert_value(memref::reinterpret_cast(rw, flat, &slice, rw.memref_like(ty, shape, Some(layout))))
        }
        _ => alloc(rw, shape),
    };
    if rw.type_of(buffer) == ty { buffer } else { rw.insert_value(memref::cast(buffer, ty)) }
}

/// Whether the layout of `ty` leaves all strides and the offset open.
pub fn is_fully_dynamic(ir: &Ir, ty: Type) -> bool {
    ir.strided(ty).is_some_and(|layout| layout.numbers().all(|number| number == DYNAMIC))
}

/// Strides and an offset that fit a type with a static shape, and how many elements they span.
fn concrete_layout(ir: &Ir, ty: Type) -> Option<(Strided, i64)> {
    let (shape, Strided { mut strides, offset }) = (ir.shape(ty).filter(|_| ir.has_static_shape(ty))?, ir.strided(ty)?);
    let reach = |stride: i64, size: i64| stride.checked_mul((size - 1).max(0));
    let (mut lowest, mut highest) = (0i64, 0i64);
    for (&stride, &size) in strides.iter().zip(shape).filter(|(stride, _)| **stride != DYNAMIC) {
        let end = if stride < 0 { &mut lowest } else { &mut highest };
        *end = end.checked_add(reach(stride, size)?)?;
    }
    for (stride, &size) in strides.iter_mut().zip(shape).rev().filter(|(stride, _)| **stride == DYNAMIC) {
        *stride = highest.checked_sub(lowest)?.checked_add(1)?;
        highest = highest.checked_add(reach(*stride, size)?)?;
    }
    let offset = if offset == DYNAMIC { lowest.checked_neg()? } else { offset };
    (offset.checked_add(lowest)? >= 0)
        .then_some((Strided { strides, offset }, offset.checked_add(highest)?.checked_add(1)?))
}
