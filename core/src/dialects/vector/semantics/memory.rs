//! What loads, stores and transfers do.
//!
//! A load or a store may run past the end of a row or of a view, as it does on a machine, but not past its allocation.
//! A transfer keeps to the sizes of its base.

use std::rc::Rc;

use super::{gather, make, shape_of};
use crate::dialects::vector::types::*;
use crate::dialects::vector::{Transfer, mask_around};
use crate::exec::{Compiler, Datum, Dims, Machine, Poison, Ran, Slot, Sort, Stop, View, listed, require, row_major};
use crate::ir::{Dialect, Op, Value};

/// How an access finds the place of each element, given that of the first.
#[derive(Clone, Copy, PartialEq)]
enum Addressing {
    /// The dimensions of the vector run along the last ones of the base.
    Rows,
    /// The selected elements lie next to each other.
    Packed,
    /// A vector of indices says how far on each lies.
    Indexed,
}

pub(super) fn define(d: &mut Dialect) {
    for name in ["vector.load", "vector.store", "vector.maskedload", "vector.maskedstore"] {
        d.extend(name).semantics(|c, op| access(c, op, Addressing::Rows));
    }
    for name in ["vector.expandload", "vector.compressstore"] {
        d.extend(name).semantics(|c, op| access(c, op, Addressing::Packed));
    }
    for name in ["vector.gather", "vector.scatter"] {
        d.extend(name).semantics(|c, op| access(c, op, Addressing::Indexed));
    }
    for name in ["vector.transfer_read", "vector.transfer_write"] {
        d.extend(name).semantics(transfer);
    }
    d.extend("vector.type_cast").semantics(type_cast);
}

/// The operand `name`, if the op has such a group.
fn optional(c: &Compiler, op: Op, name: &str) -> Option<Value> {
    c.ir.def(op).operands.iter().any(|group| group.name == name).then(|| c.ir.group(op, name).first().copied())?
}

/// The op's own mask, and that of the `vector.mask` around it.
fn masks(c: &mut Compiler, op: Op) -> Vec<Slot> {
    let masks: Vec<Value> = optional(c, op, "mask").into_iter().chain(mask_around(c.ir, op)).collect();
    c.slots(&masks)
}

fn is_selected(masks: &[Datum], lane: i64) -> Ran<bool> {
    masks.iter().rev().try_fold(true, |all, mask| Ok(all && mask.lane(lane)?.as_int()? != 0))
}

/// The slot of the memory that the op works on. A write into a tensor works on its result.
fn memory(c: &mut Compiler, op: Op, writes: bool) -> Slot {
    let base = c.ir.get(op, "base");
    match c.ir.is_tensor(c.ir.type_of(base)) {
        true if writes => {
            let result = c.result();
            c.own(result, base);
            result
        }
        true => c.tensor(base),
        false => c.slot(base),
    }
}

/// Reads a cell. If that was never written, `op` is named as the source of the poison.
fn read(view: &View, address: i64, op: Op) -> Ran<Datum> {
    Ok(match view.load(address)? {
        Datum::Poison(Poison { op: None, cause }) => Datum::poison(op, cause),
        datum => datum,
    })
}

/// The address of each element that an access moves, or `None` for one that it leaves out.
type Places<'a> = Box<dyn FnMut(i64) -> Ran<Option<i64>> + 'a>;

struct Access {
    addressing: Addressing,
    sizes: Dims,
    first: Vec<Slot>,
    masks: Vec<Slot>,
    distances: Option<Slot>,
    is_in_tensor: bool,
}

impl Access {
    fn places<'a>(&'a self, machine: &Machine, view: &'a View) -> Ran<Places<'a>> {
        let (first, masks) = (machine.ints(&self.first)?, gather(machine, &self.masks));
        let (start, distances) = (view.position(&first), self.distances.map(|slot| machine.get(slot).clone()));
        let (last_stride, mut packed) = (view.strides.last().copied().unwrap_or(1), 0i64..);
        Ok(Box::new(move |lane| {
            if !is_selected(&masks, lane)? {
                return Ok(None);
            }
            let distance = match &distances {
                Some(distances) => distances.lane(lane)?.as_int()?.wrapping_mul(last_stride),
                None if self.addressing == Addressing::Packed => packed.next().unwrap_or(0).wrapping_mul(last_stride),
                None => {
                    let strides = view.strides.iter().rev().chain(std::iter::repeat(&1));
                    let steps = coordinates(lane, &self.sizes).into_iter().rev().zip(strides);
                    steps.fold(0i64, |sum, (index, &stride)| sum.wrapping_add(index.wrapping_mul(stride)))
                }
            };
            let position = start.wrapping_add(distance);
            require!(
                !self.is_in_tensor || (0..view.count() as i64).contains(&position),
                "is out of bounds: it reaches element {} of a tensor of sizes {}",
                position,
                listed(&view.sizes)
            );
            Ok(Some(view.address_of(position)))
        }))
    }
}

fn access(c: &mut Compiler, op: Op, addressing: Addressing) {
    let (ir, stored) = (c.ir, optional(c, op, "valueToStore"));
    let (vector, base) = (stored.unwrap_or_else(|| ir.result(op)), ir.get_type(op, "base"));
    let first = c.group(if addressing == Addressing::Indexed { "offsets" } else { "indices" });
    let (slot, memory) = (c.slot(vector), memory(c, op, stored.is_some()));
    if ir.element_type(base) == Some(ir.type_of(vector)) {
        return if stored.is_some() { c.store(slot, memory, first) } else { c.load(slot, memory, first) };
    }
    let access = Access {
        addressing,
        sizes: shape(ir, ir.type_of(vector)).into(),
        first,
        masks: masks(c, op),
        distances: (addressing == Addressing::Indexed).then(|| c.get("indices")),
        is_in_tensor: ir.is_tensor(base),
    };
    if stored.is_some() {
        return c.emit(move |machine| {
            let (view, vector, count) = (machine.held(memory)?, machine.get(slot).clone(), product(&access.sizes));
            machine.burn(count as u64)?;
            let mut places = access.places(machine, &view)?;
            (0..count)
                .try_for_each(|lane| places(lane)?.map_or(Ok(()), |address| view.store(address, &vector.lane(lane)?)))
        });
    }
    let (shape, pass_thru) = (shape_of(c, vector), optional(c, op, "pass_thru").map(|value| c.slot(value)));
    c.define(slot, move |machine| {
        let (view, pass_thru) =
            (machine.held(memory)?, pass_thru.map_or(Datum::UNWRITTEN, |it| machine.get(it).clone()));
        let mut places = access.places(machine, &view)?;
        make(machine, shape.as_deref(), &mut |lane| match places(lane)? {
            Some(address) => read(&view, address, op),
            None => pass_thru.lane(lane),
        })
    });
}

/// The box that a transfer covers, in cells of its base. A cell may be a vector.
struct Window {
    sizes: Dims,
    along: Vec<Option<usize>>,
    in_bounds: Vec<bool>,
    masked_dims: Vec<usize>,
    first: Vec<Slot>,
    masks: Vec<Slot>,
}

impl Window {
    /// The element of a mask that decides on the cell at `steps` from the first.
    fn mask_lane(&self, steps: &[i64]) -> i64 {
        self.masked_dims.iter().fold(0, |lane, &dim| lane * self.sizes[dim] + steps[dim])
    }

    fn places<'a>(&'a self, machine: &Machine, view: &'a View) -> Ran<Places<'a>> {
        let (first, masks) = (machine.ints(&self.first)?, gather(machine, &self.masks));
        Ok(Box::new(move |cell| {
            let (steps, mut indices, mut is_cut_off) = (coordinates(cell, &self.sizes), first.clone(), false);
            for ((&dim, &in_bounds), &step) in self.along.iter().zip(&self.in_bounds).zip(&steps) {
                let Some(dim) = dim else { continue };
                indices[dim] = indices[dim].saturating_add(step);
                is_cut_off |= !in_bounds && indices[dim] >= view.sizes[dim];
            }
            if is_cut_off || !is_selected(&masks, self.mask_lane(&steps))? {
                Ok(None)
            } else {
                view.address(&indices).map(Some)
            }
        }))
    }
}

fn transfer(c: &mut Compiler, op: Op) {
    let (ir, transfer) = (c.ir, Transfer::of(c.ir, op));
    let (cell, rank) = (ir.element_or_self(ir.type_of(transfer.base)), transfer.along.len());
    if part_type(ir, transfer.ty, rank) != cell {
        return c.unsupported();
    }
    // Each element lies at the sum of an index and a step, which MLIR lowers to `affine.apply`.
    c.note_affine_arithmetic();
    let window = Window {
        sizes: shape(ir, transfer.ty)[..rank].into(),
        masked_dims: transfer.masked_dims(),
        first: c.slots(&transfer.indices),
        masks: masks(c, op),
        along: transfer.along,
        in_bounds: transfer.in_bounds,
    };
    let (value, memory, lanes) = (c.slot(transfer.value), memory(c, op, !transfer.is_read), lane_count(ir, cell));
    if transfer.is_read {
        let (shape, result, holds_vectors) = (shape_of(c, ir.result(op)), c.result(), ir.as_vector(cell).is_some());
        let around =
            mask_around(ir, op).and(ir.parent_op(op)).map(|mask| c.slots(ir.operands(mask))).unwrap_or_default();
        return c.define(result, move |machine| {
            let around = gather(machine, &around);
            let (view, padding, mut current) = (machine.held(memory)?, machine.get(value).clone(), Datum::UNWRITTEN);
            let mut places = window.places(machine, &view)?;
            make(machine, shape.as_deref(), &mut |lane| {
                if let [mask, passthru] = &around[..]
                    && mask.lane(window.mask_lane(&coordinates(lane / lanes, &window.sizes)))?.as_int()? == 0
                {
                    return passthru.lane(lane);
                }
                if lane % lanes == 0 {
                    current = places(lane / lanes)?.map_or_else(|| Ok(padding.clone()), |at| read(&view, at, op))?;
                }
                if holds_vectors { current.lane(lane % lanes) } else { Ok(current.clone()) }
            })
        });
    }
    let cell_shape = ir.as_vector(cell).and_then(|_| Sort::of(ir, cell).shape().cloned());
    c.emit(move |machine| {
        let (view, vector, count) = (machine.held(memory)?, machine.get(value).clone(), product(&window.sizes));
        machine.burn(count as u64)?;
        let mut places = window.places(machine, &view)?;
        for cell in 0..count {
            let Some(address) = places(cell)? else { continue };
            view.store(address, &make(machine, cell_shape.as_deref(), &mut |lane| vector.lane(cell * lanes + lane))?)?;
        }
        Ok(())
    });
}

fn type_cast(c: &mut Compiler, op: Op) {
    let Sort::Shaped(shape) = c.sort(c.ir.result(op)) else { return c.unsupported() };
    let (source, result) = (c.operand(0), c.result());
    c.define(result, move |machine| {
        let Datum::View(view) = machine.get(source) else { return Ok(machine.get(source).clone()) };
        let element = view.element.regrouped(shape.element.as_element()).ok_or_else(Stop::unsupported_types)?;
        let (sizes, base) = (shape.sizes.clone().unwrap_or_default(), view.address_of(view.offset));
        Ok(View {
            allocation: Rc::clone(&view.allocation),
            base,
            offset: 0,
            strides: row_major(&sizes),
            sizes,
            element,
        }
        .into())
    });
}
