//! What the ops do that make or move elements without computing on them.

use super::{gather, make, shape_of};
use crate::dialects::index_list;
use crate::dialects::vector::lanes::{LaneMap, Moves, extracted, inserted, start_of};
use crate::dialects::vector::masks::box_dims;
use crate::dialects::vector::position_of;
use crate::dialects::vector::types::*;
use crate::exec::scalar::{Cause, Format};
use crate::exec::{Compiler, Datum, Machine, Ran, Shape, Slot, recast_lanes};
use crate::ir::{Dialect, Op};

pub(super) fn define(d: &mut Dialect) {
    for def in d.ops_mut().filter(|def| def.record::<Moves>().is_some()) {
        def.semantics(moves);
    }
    for name in ["vector.extract", "vector.insert"] {
        d.extend(name).semantics(positioned);
    }
    d.extend("vector.to_elements").semantics(|c, _| {
        let (source, results) = (c.operand(0), c.results());
        c.emit(move |machine| {
            machine.burn(results.len() as u64)?;
            (0..)
                .zip(&results)
                .try_for_each(|(lane, &result)| machine.get(source).lane(lane).map(|it| machine.set(result, it)))
        });
    });
    d.extend("vector.step").semantics(|c, op| {
        let (shape, result) = (shape_of(c, c.ir.result(op)), c.result());
        c.define(result, move |machine| make(machine, shape.as_deref(), &mut |lane| Ok(Datum::int(lane))));
    });
    d.extend("vector.vscale").semantics(|c, _| {
        // A preset would count as a constant, and a proof must not rest on one value of `vscale`.
        let result = c.result();
        c.define(result, |_| Ok(Datum::int(1)));
    });
    d.extend("vector.constant_mask").semantics(|c, op| {
        let sizes = c.ir.ints_prop(op, "mask_dim_sizes").iter().map(|&size| c.int(size)).collect();
        box_mask(c, op, sizes);
    });
    d.extend("vector.create_mask").semantics(|c, op| {
        let sizes = c.operands();
        box_mask(c, op, sizes);
    });
    d.extend("vector.bitcast").semantics(bitcast);
}

fn follow(machine: &mut Machine, op: Op, operands: &[Slot], shape: Option<&Shape>, map: &LaneMap) -> Ran<Datum> {
    let operands = gather(machine, operands);
    make(machine, shape, &mut |lane| match map(lane) {
        Some((operand, lane)) => operands[operand].lane(lane),
        None => Ok(Datum::poison(op, Cause::OutOfRange)),
    })
}

fn moves(c: &mut Compiler, op: Op) {
    let Some(Moves(map_of)) = c.ir.record(op) else { return c.unsupported() };
    for (position, &result) in c.ir.results(op).iter().enumerate() {
        let (operands, shape, map) = (c.operands(), shape_of(c, result), map_of(c.ir, op, position));
        let result = c.slot(result);
        c.define(result, move |machine| follow(machine, op, &operands, shape.as_deref(), &map));
    }
}

/// `vector.extract` and `vector.insert`. A position that is out of bounds gives poison.
fn positioned(c: &mut Compiler, op: Op) {
    let (ir, inserts) = (c.ir, c.ir.is(op, "vector.insert"));
    let sizes = shape(ir, ir.type_of(ir.operand(op, inserts.into()))).to_vec();
    let (position, count) = (index_list::slots(c, &position_of(ir, op)), lane_count(ir, ir.type_of(ir.operand(op, 0))));
    let (operands, shape, result) = (c.operands(), shape_of(c, ir.result(op)), c.result());
    c.define(result, move |machine| {
        let start = machine.ints(&position).ok().and_then(|position| start_of(&position, &sizes));
        let map = if inserts { inserted(start, count) } else { extracted(start) };
        follow(machine, op, &operands, shape.as_deref(), &map)
    });
}

fn box_mask(c: &mut Compiler, op: Op, sizes: Vec<Slot>) {
    let lengths: Vec<i64> = box_dims(c.ir, c.ir.result_type(op)).iter().map(|dim| dim.0).collect();
    let (shape, result) = (shape_of(c, c.ir.result(op)), c.result());
    c.define(result, move |machine| {
        let sizes = gather(machine, &sizes);
        make(machine, shape.as_deref(), &mut |lane| {
            // A size that is known to leave the element out decides, even if another is poison.
            let mut element = Datum::int(-1);
            for (index, size) in coordinates(lane, &lengths).into_iter().zip(&sizes) {
                match size.as_int() {
                    Ok(size) if index >= size => return Ok(Datum::int(0)),
                    Ok(_) => {}
                    Err(_) => element = size.clone(),
                }
            }
            Ok(element)
        })
    });
}

fn bitcast(c: &mut Compiler, op: Op) {
    let ir = c.ir;
    let width = |value| Format::of(ir, ir.element_or_self(ir.type_of(value))).map(|it| it.width).filter(|&it| it > 0);
    let (Some(from), Some(to)) = (width(ir.operand(op, 0)), width(ir.result(op))) else { return c.unsupported() };
    let (source, shape, result) = (c.operand(0), shape_of(c, ir.result(op)), c.result());
    let reads = lane_count(ir, ir.get_type(op, "source")).unsigned_abs();
    c.define(result, move |machine| {
        machine.burn(reads)?;
        let source = machine.get(source).clone();
        make(machine, shape.as_deref(), &mut |lane| recast_lanes(lane, from, to, &|part| source.lane(part)))
    });
}
