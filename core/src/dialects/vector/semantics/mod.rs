//! What the ops of `vector` do. In a run `vscale` is 1, so a scalable vector has the sizes that its type shows.

mod combining;
mod memory;
mod moves;

pub use combining::{multiply_flat, reduce_row};

use std::rc::Rc;

use super::masked_op;
use crate::exec::{Compiler, Datum, Machine, Ran, Shape, Slot, runs_region, yields};
use crate::ir::{Dialect, Op, Value};

pub(super) fn define(d: &mut Dialect) {
    moves::define(d);
    combining::define(d);
    memory::define(d);
    d.extend("vector.yield").semantics(yields);
    d.extend("vector.mask").semantics(mask);
}

/// The op inside heeds the mask and the passthru value itself.
fn mask(c: &mut Compiler, op: Op) {
    runs_region(c, op);
    if let (&[mask, passthru], None) = (&c.operands()[..], masked_op(c.ir, op)) {
        let result = c.result();
        c.select(result, mask, result, passthru);
    }
}

/// The shape of `value`, if it is a vector.
fn shape_of(c: &Compiler, value: Value) -> Option<Rc<Shape>> {
    c.ir.as_vector(c.ir.type_of(value)).and_then(|_| c.sort(value).shape().cloned())
}

/// A vector of this shape or, without one, a scalar, given each element by its number.
fn make(machine: &mut Machine, shape: Option<&Shape>, lane: &mut dyn FnMut(i64) -> Ran<Datum>) -> Ran<Datum> {
    match shape {
        Some(shape) => machine.vector(shape, lane),
        None => lane(0),
    }
}

fn gather(machine: &Machine, slots: &[Slot]) -> Vec<Datum> {
    slots.iter().map(|&slot| machine.get(slot).clone()).collect()
}
