//! What the masked loads and stores do. An element that is not selected touches no memory.

use crate::dialects::llvm::layout::Extent;
use crate::exec::{Compiler, Datum, Machine, Poison, Ran, Slot, Sort};
use crate::ir::{Dialect, Op};

/// How an access finds the address of each element.
#[derive(Clone, Copy)]
enum Addressing {
    /// It lies where it would in the whole vector.
    Row,
    /// The selected elements lie next to each other.
    Packed,
    /// A vector of pointers tells.
    Own,
}

pub(super) fn define(d: &mut Dialect) {
    for name in ["llvm.intr.masked.load", "llvm.intr.masked.store"] {
        d.extend(name).semantics(|c, op| access(c, op, Addressing::Row));
    }
    for name in ["llvm.intr.masked.expandload", "llvm.intr.masked.compressstore"] {
        d.extend(name).semantics(|c, op| access(c, op, Addressing::Packed));
    }
    for name in ["llvm.intr.masked.gather", "llvm.intr.masked.scatter"] {
        d.extend(name).semantics(|c, op| access(c, op, Addressing::Own));
    }
}

struct Places {
    addressing: Addressing,
    data: Slot,
    mask: Slot,
    count: i64,
    size: i64,
}

impl Places {
    /// The address of each element, or `None` for one that is not selected.
    fn addresses(&self, machine: &mut Machine) -> Ran<Vec<Option<i64>>> {
        machine.burn(self.count as u64)?;
        let (data, mask, mut packed) = (machine.get(self.data), machine.get(self.mask), 0i64..);
        let mut address = |lane: i64| match self.addressing {
            Addressing::Row => Ok(data.as_int()?.wrapping_add(lane.wrapping_mul(self.size))),
            Addressing::Packed => Ok(data.as_int()?.wrapping_add(packed.next().unwrap_or(0).wrapping_mul(self.size))),
            Addressing::Own => data.lane(lane)?.as_int(),
        };
        (0..self.count).map(|lane| (mask.lane(lane)?.as_int()? != 0).then(|| address(lane)).transpose()).collect()
    }
}

fn access(c: &mut Compiler, op: Op, addressing: Addressing) {
    let (ir, loaded) = (c.ir, c.ir.results(op).first().copied());
    let vector = loaded.unwrap_or_else(|| ir.get(op, "value"));
    let (ty, shape) = (ir.type_of(vector), c.sort(vector).shape().cloned());
    let (element, count) = (ir.element_or_self(ty), ir.shape(ty).map_or(1, |shape| shape[0]));
    // LLVM would pack elements that do not fill their bytes.
    let extent =
        Extent::of(ir, element).filter(|it| ir.bit_width(element).is_none_or(|bits| u64::from(bits) == 8 * it.size));
    let (Some(shape), Some(extent)) = (shape, extent) else { return c.unsupported() };
    let places = Places { addressing, data: c.get("data"), mask: c.get("mask"), count, size: extent.size as i64 };
    let (slot, sort) = (c.slot(vector), Sort::of(ir, element));
    if loaded.is_none() {
        return c.emit(move |machine| {
            let vector = machine.get(slot).clone();
            let mut selected =
                (0..).zip(places.addresses(machine)?).filter_map(|(lane, address)| Some((lane, address?)));
            selected.try_for_each(|(lane, address)| machine.store_to(address, &sort, &vector.lane(lane)?))
        });
    }
    let pass_thru = c.group("pass_thru").first().copied();
    c.define(slot, move |machine| {
        let (old, addresses) =
            (pass_thru.map_or(Datum::UNWRITTEN, |it| machine.get(it).clone()), places.addresses(machine)?);
        let read = |(lane, address): (i64, Option<i64>)| {
            Ok(match address.map_or_else(|| old.lane(lane), |address| machine.load_from(address, &sort))? {
                Datum::Poison(Poison { op: None, cause }) => Datum::poison(op, cause),
                datum => datum,
            })
        };
        let elements = (0..).zip(addresses).map(read).collect::<Ran<Vec<Datum>>>()?;
        machine.vector(&shape, &mut |lane| Ok(elements[lane as usize].clone()))
    });
}
