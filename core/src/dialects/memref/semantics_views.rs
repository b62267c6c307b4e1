//! What the ops of `memref` do that make views and ask about them.
//!
//! These may be hoisted out of the branch that guards them, so operands that do not fit give poison. It stops the
//! run where the view is used.

use std::ops::Range;
use std::rc::Rc;

use super::addresses::is_only_compared;
use super::metadata::known_dimension;
use super::{dropped_dims, permutation};
use crate::dialects::index_list;
use crate::dialects::views::{Slice, kept, reassociation};
use crate::exec::scalar::Cause;
use crate::exec::{Compiler, Datum, Dims, Machine, Ran, Role, Slot, Sort, Stop, View, forwards, require, row_major};
use crate::ir::{Dialect, Op, msg};

pub(super) fn define(d: &mut Dialect) {
    d.extend("memref.memory_space_cast").semantics(forwards);
    d.extend("memref.assume_alignment").semantics(assume_alignment);
    d.extend("memref.distinct_objects").semantics(distinct_objects);
    d.extend("memref.cast").semantics(|c, op| match c.sort(c.ir.result(op)) {
        Sort::Shaped(shape) => derive(c, move |_, view| Ok(shape.admits(view).then(|| view.clone()))),
        _ => c.unsupported(),
    });
    d.extend("memref.subview").semantics(subview);
    d.extend("memref.reinterpret_cast").semantics(|c, op| {
        let slice = slice_slots(c, op);
        derive(c, move |machine, view| {
            let [offsets, sizes, strides] = read_slice(machine, &slice)?;
            Ok(view.relaid(offsets[0], sizes, strides))
        });
    });
    d.extend("memref.view").semantics(view_of_bytes);
    d.extend("memref.collapse_shape").semantics(|c, op| {
        let groups = reassociation::of(c.ir, op);
        derive(c, move |_, view| Ok(collapsed(view, &groups)));
    });
    d.extend("memref.expand_shape").semantics(|c, op| {
        let sizes = index_list::slots(c, &index_list::of(c.ir, op, "output_shape", "static_output_shape"));
        let groups = reassociation::of(c.ir, op);
        derive(c, move |machine, view| Ok(expanded(view, &groups, machine.ints(&sizes)?)));
    });
    d.extend("memref.reshape").semantics(reshape);
    d.extend("memref.transpose").semantics(|c, op| {
        let order = permutation(c.ir, op).unwrap_or_default();
        let permuted = move |list: &Dims| order.iter().filter_map(|&dim| list.get(dim as usize).copied()).collect();
        derive(c, move |_, view| Ok(view.relaid(view.offset, permuted(&view.sizes), permuted(&view.strides))));
    });
    define_questions(d);
}

fn define_questions(d: &mut Dialect) {
    d.extend("memref.dim").semantics(|c, op| {
        let (source, index, result) = (c.get("source"), c.get("index"), c.result());
        let size = move |machine: &Machine| machine.view(source)?.size_along(machine.int(index)?);
        // Only a `dim` of a known dimension is hoisted. Any other is lowered to a load, which may be out of bounds.
        if known_dimension(c.ir, op).is_none() {
            c.require(move |machine| size(machine).map(drop));
        }
        c.derive(result, move |machine| size(machine).map(Some));
    });
    d.extend("memref.rank").semantics(|c, _| {
        let (source, result) = (c.operand(0), c.result());
        c.derive(result, move |machine| Ok(Some(machine.view(source)?.sizes.len() as i64)));
    });
    d.extend("memref.extract_strided_metadata").semantics(|c, _| {
        derive(c, |_, view| Ok(view.relaid(0, Dims::new(), Dims::new())));
        let source = c.operand(0);
        for (position, result) in c.results().into_iter().skip(1).enumerate() {
            c.derive(result, move |machine| {
                let view = machine.view(source)?;
                Ok([view.offset].iter().chain(&view.sizes).chain(&view.strides).nth(position).copied())
            });
        }
    });
    d.extend("memref.extract_aligned_pointer_as_index").semantics(|c, op| {
        let (source, result) = (c.operand(0), c.result());
        let is_compared = is_only_compared(c.ir, c.ir.result(op));
        c.define(result, move |machine| match machine.get(source) {
            // Two programs that do the same may have their buffers at other addresses.
            _ if !is_compared && machine.role != Role::Alone => {
                Err(Stop::unsupported(msg!("asks for an address, which may differ from run to run")))
            }
            Datum::View(view) => machine.aligned_address(view).map(Datum::int),
            poison => Ok(poison.clone()),
        });
    });
}

/// Makes the first result from the first operand.
fn derive(c: &mut Compiler, make: impl Fn(&Machine, &View) -> Ran<Option<View>> + 'static) {
    let (source, result) = (c.operand(0), c.result());
    c.derive(result, move |machine| make(machine, machine.view(source)?));
}

fn assume_alignment(c: &mut Compiler, op: Op) {
    let (source, result) = (c.operand(0), c.result());
    let alignment = c.ir.int_prop(op, "alignment").unwrap_or(1).unsigned_abs();
    c.note_alignment();
    c.define(result, move |machine| match machine.get(source) {
        Datum::View(view) if !view.is_aligned(alignment) => Ok(Datum::poison(op, Cause::Misaligned)),
        other => Ok(other.clone()),
    });
}

fn distinct_objects(c: &mut Compiler, op: Op) {
    let operands = c.operands();
    c.require(move |machine| {
        let views: Vec<Option<View>> = operands.iter().map(|&slot| machine.get(slot).as_view().cloned()).collect();
        for (later, second) in views.iter().enumerate() {
            for (earlier, first) in views[..later].iter().enumerate() {
                machine.burn(1)?;
                let (Some(first), Some(second)) = (first, second) else { continue };
                if Rc::ptr_eq(&first.allocation, &second.allocation) {
                    machine.burn(first.count().saturating_add(second.count()))?;
                    require!(!first.overlaps(second), "is given operands {} and {}, which overlap", earlier, later);
                }
            }
        }
        Ok(())
    });
    forwards(c, op);
}

fn slice_slots(c: &mut Compiler, op: Op) -> [Vec<Slot>; 3] {
    let Slice { offsets, sizes, strides } = Slice::of(c.ir, op);
    [offsets, sizes, strides].map(|list| index_list::slots(c, &list))
}

fn read_slice(machine: &Machine, [offsets, sizes, strides]: &[Vec<Slot>; 3]) -> Ran<[Dims; 3]> {
    Ok([machine.ints(offsets)?, machine.ints(sizes)?, machine.ints(strides)?])
}

fn subview(c: &mut Compiler, op: Op) {
    let (Some(dropped), slice) = (dropped_dims(c.ir, op), slice_slots(c, op)) else { return c.unsupported() };
    derive(c, move |machine, view| {
        let [offsets, sizes, steps] = read_slice(machine, &slice)?;
        let is_inside = |dim: usize| {
            let [first, size, step, bound] = [offsets[dim], sizes[dim], steps[dim], view.sizes[dim]].map(i128::from);
            size == 0 || [first, first + (size - 1) * step].iter().all(|end| (0..bound).contains(end))
        };
        if offsets.len() != view.sizes.len() || !(0..offsets.len()).all(is_inside) {
            return Ok(None);
        }
        let strides: Dims = steps.iter().zip(&view.strides).map(|(step, stride)| step.wrapping_mul(*stride)).collect();
        Ok(view.relaid(view.position(&offsets), kept(&sizes, &dropped).into(), kept(&strides, &dropped).into()))
    });
}

fn view_of_bytes(c: &mut Compiler, op: Op) {
    let Sort::Shaped(shape) = c.sort(c.ir.result(op)) else { return c.unsupported() };
    let sizes = index_list::join(shape.sizes.as_deref().unwrap_or_default(), c.ir.group(op, "sizes"));
    let (shift, sizes, element) = (c.get("byte_shift"), index_list::slots(c, &sizes), shape.element.as_element());
    derive(c, move |machine, bytes| {
        let (sizes, base) = (machine.ints(&sizes)?, bytes.address_of(bytes.offset.saturating_add(machine.int(shift)?)));
        Ok(bytes.relaid(0, sizes.clone(), row_major(&sizes)).map(|view| View { base, element, ..view }))
    });
}

/// Each group must be evenly spaced in memory. A dimension of size one is never stepped along, so it has no say.
fn collapsed(view: &View, groups: &[Range<usize>]) -> Option<View> {
    let (mut sizes, mut strides) = (Dims::new(), Dims::new());
    for group in groups {
        let (mut joined, mut step) = (1i64, *view.strides.get(group.end.checked_sub(1)?)?);
        for dim in group.clone().rev().filter(|&dim| view.sizes[dim] != 1) {
            if joined == 1 {
                step = view.strides[dim];
            } else if view.count() > 0 && step.checked_mul(joined)? != view.strides[dim] {
                return None;
            }
            joined = joined.checked_mul(view.sizes[dim])?;
        }
        sizes.push(joined);
        strides.push(step);
    }
    view.relaid(view.offset, sizes, strides)
}

fn expanded(view: &View, groups: &[Range<usize>], sizes: Dims) -> Option<View> {
    let mut strides = Dims::from_elem(1, sizes.len());
    for ((group, &size), &stride) in groups.iter().zip(&view.sizes).zip(&view.strides) {
        let mut joined = 1i64;
        for dim in group.clone().rev() {
            strides[dim] = stride.wrapping_mul(joined);
            joined = joined.checked_mul(sizes[dim])?;
        }
        if joined != size {
            return None;
        }
    }
    view.relaid(view.offset, sizes, strides)
}

fn reshape(c: &mut Compiler, op: Op) {
    let (Sort::Shaped(stated), shape) = (c.sort(c.ir.result(op)), c.get("shape")) else { return c.unsupported() };
    c.emit(move |machine| machine.burn(machine.view(shape).map_or(0, |shape| shape.count().saturating_mul(8))));
    derive(c, move |machine, view| {
        let shape = machine.view(shape)?;
        let sizes = shape.addresses().map(|address| shape.load(address)?.as_int()).collect::<Ran<Dims>>()?;
        let reshaped = view.relaid(view.offset, sizes.clone(), row_major(&sizes));
        Ok(reshaped.filter(|reshaped| reshaped.count() == view.count() && stated.admits_sizes(&sizes)))
    });
}
