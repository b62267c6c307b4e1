//! Constants, aggregates, the elements of vectors, and the casts that only move bits.

use std::rc::Rc;

use crate::dialects::arith::compare_ints;
use crate::dialects::llvm::intrinsics::PAIRS;
use crate::dialects::llvm::{CONSTANT, EXTRACT_VALUE, INSERT_VALUE, read_mode};
use crate::exec::scalar::{Cause, Computation, Format, Formula, Sign};
use crate::exec::{
    Compiler, Constant, Datum, Machine, Ran, Shape, Slot, Sort, Stop, cell_count, forwards, recast_lanes,
};
use crate::ir::{Attr, AttrKind, Dialect, Int, Ir, Op, Value};

pub(super) fn define(d: &mut Dialect) {
    d.extend(CONSTANT).semantics(|c, op| {
        let (value, sort, result) = (c.ir.prop(op, "value").unwrap_or(Attr::UNIT), c.sort(c.ir.result(op)), c.result());
        match c.ir.attr_type(value).map(|ty| Sort::of(c.ir, ty)) {
            Some(own) if has_same_bits(&own, &sort) => c.constant(value),
            _ => constant(c, result, value, sort),
        }
    });
    for name in ["llvm.mlir.poison", "llvm.mlir.undef"] {
        d.extend(name).semantics(|c, op| {
            let result = c.result();
            c.preset(result, Datum::poison(op, Cause::Stated));
        });
    }
    d.extend("llvm.mlir.zero").semantics(|c, op| {
        let (sort, result) = (c.sort(c.ir.result(op)), c.result());
        c.define(result, move |machine| settled(machine, &Datum::UNWRITTEN, &sort));
    });
    d.extend("llvm.freeze").semantics(|c, op| {
        let (sort, value, result) = (c.sort(c.ir.result(op)), c.operand(0), c.result());
        c.define(result, move |machine| settled(machine, &machine.get(value).clone(), &sort));
    });
    d.extend("llvm.select").semantics(|c, _| {
        let (result, operands) = (c.result(), c.operands());
        c.select(result, operands[0], operands[1], operands[2]);
    });
    d.extend("llvm.icmp").semantics(|c, op| compute(c, op, compare_ints));
    for name in ["llvm.ptrtoint", "llvm.inttoptr"] {
        d.extend(name).semantics(|c, op| compute(c, op, |x| x.resize(Sign::Unsigned)));
    }
    d.extend("llvm.addrspacecast").semantics(forwards);
    d.extend("llvm.bitcast").semantics(bitcast);
    for ((name, ..), _) in PAIRS {
        d.extend(name).semantics(pair);
    }
    define_aggregates(d);
    define_elements(d);
}

fn has_same_bits(one: &Sort, other: &Sort) -> bool {
    match (one, other) {
        (Sort::Number(one), Sort::Number(other)) => one.width == other.width,
        (Sort::Shaped(one), Sort::Shaped(other)) => one.sizes == other.sizes && one.element == other.element,
        _ => false,
    }
}

/// The numbers of an attribute. A string is its bytes.
pub(super) fn numbers_of(ir: &Ir, value: Attr) -> Option<Constant> {
    let AttrKind::String(bytes, _) = ir.attr_kind(value) else { return Constant::of(ir, value) };
    Some(Constant { sizes: None, numbers: bytes.iter().map(|&byte| Int::Small((byte as i8).into())).collect() })
}

/// Makes `result` the value of this sort whose numbers, in order, are those of the attribute.
pub(super) fn constant(c: &mut Compiler, result: Slot, value: Attr, sort: Sort) {
    fn build(machine: &mut Machine, numbers: &Constant, sort: &Sort, taken: &mut usize) -> Ran<Datum> {
        let first = *taken;
        match sort {
            Sort::Aggregate(members) => {
                machine.aggregate(members, &mut |machine, it| build(machine, numbers, members.member(it).1, taken))
            }
            Sort::Shaped(shape) => {
                *taken += lane_count(shape) as usize;
                machine.vector(shape, &mut |lane| Ok(numbers.at(first + lane as usize)))
            }
            _ => {
                *taken += 1;
                match (numbers.at(first), sort.format()) {
                    (Datum::Number(number), Some(format)) => Ok(Datum::Number(number.wrap(format.width))),
                    _ => Err(Stop::unsupported_types()),
                }
            }
        }
    }
    let members = c.ir.as_array(value).map_or_else(|| vec![value], <[Attr]>::to_vec);
    let Some(parts) = members.into_iter().map(|it| numbers_of(c.ir, it)).collect::<Option<Vec<_>>>() else {
        return c.unsupported();
    };
    // A splat stands for all numbers, so it cannot be one part of several.
    if parts.len() > 1 && parts.iter().any(|part| part.sizes.is_some()) {
        return c.unsupported();
    }
    let numbers = Constant { sizes: None, numbers: parts.into_iter().flat_map(|part| part.numbers).collect() };
    c.define(result, move |machine| build(machine, &numbers, &sort, &mut 0));
}

fn lane_count(shape: &Shape) -> i64 {
    cell_count(shape.sizes.as_deref().unwrap_or_default()) as i64
}

/// `datum` with zero wherever it has poison.
fn settled(machine: &mut Machine, datum: &Datum, sort: &Sort) -> Ran<Datum> {
    let or_zero = |datum: Datum| if matches!(datum, Datum::Poison(_)) { Datum::int(0) } else { datum };
    match sort {
        Sort::Aggregate(members) => {
            machine.aggregate(members, &mut |machine, it| settled(machine, datum.member(it), members.member(it).1))
        }
        Sort::Shaped(shape) => machine.vector(shape, &mut |lane| datum.lane(lane).map(or_zero)),
        Sort::Number(_) | Sort::Pointer => Ok(or_zero(datum.clone())),
        Sort::Opaque => Err(Stop::unsupported_types()),
    }
}

/// The format of a scalar or of each element. A pointer is its address.
fn element_format(sort: &Sort) -> Option<Format> {
    sort.shape().map_or(sort, |shape| &shape.element).format()
}

/// Applies `formula` to the operands of `op`, and puts the outcome, which is of this sort, into `result`.
fn compute_into(c: &mut Compiler, op: Op, formula: Formula, (result, sort): (Slot, &Sort)) {
    let (Some(input), Some(output)) = (element_format(&c.sort(c.ir.operand(op, 0))), element_format(sort)) else {
        return c.unsupported();
    };
    let (computation, operands) =
        (Computation { formula, inputs: [input; 3], output, mode: read_mode(c.ir, op) }, c.operands());
    match sort.shape() {
        Some(_) => c.compute_each(computation, result, &operands),
        None => c.compute(computation, result, &operands),
    }
}

fn compute(c: &mut Compiler, op: Op, formula: Formula) {
    let (result, sort) = (c.result(), c.sort(c.ir.result(op)));
    compute_into(c, op, formula, (result, &sort));
}

/// An intrinsic that gives a struct of what two formulas compute.
fn pair(c: &mut Compiler, op: Op) {
    let (sort, members, result) = (c.sort(c.ir.result(op)), [c.temporary(), c.temporary()], c.result());
    let Some(&((.., first), second)) = PAIRS.iter().find(|((name, ..), _)| c.ir.is(op, name)) else { return };
    for ((formula, slot), position) in [first, second].into_iter().zip(members).zip(0..) {
        compute_into(c, op, formula, (slot, sort.member(&[position]).unwrap_or(&Sort::Opaque)));
    }
    c.define(result, move |machine| {
        Ok(Datum::Aggregate(Rc::new(members.map(|slot| machine.get(slot).clone()).into())))
    });
}

fn bitcast(c: &mut Compiler, op: Op) {
    let [from, to] = [c.ir.operand(op, 0), c.ir.result(op)].map(|value| c.sort(value));
    let widths = [&from, &to].map(|sort| element_format(sort).map(|format| format.width).filter(|&width| width > 0));
    let [Some(old), Some(new)] = widths else { return c.unsupported() };
    if old == new && from.shape().is_some() == to.shape().is_some() {
        return compute(c, op, |x| x.get(0));
    }
    let (source, result, reads) = (c.operand(0), c.result(), from.shape().map_or(1, |shape| lane_count(shape)));
    c.define(result, move |machine| {
        machine.burn(reads as u64)?;
        let source = machine.get(source).clone();
        match to.shape() {
            Some(shape) => machine.vector(shape, &mut |lane| recast_lanes(lane, old, new, &|part| source.lane(part))),
            None => recast_lanes(0, old, new, &|part| source.lane(part)),
        }
    });
}

fn define_aggregates(d: &mut Dialect) {
    d.extend(EXTRACT_VALUE).semantics(|c, op| {
        let (container, position, result) = (c.operand(0), c.ir.ints_prop(op, "position").to_vec(), c.result());
        c.define(result, move |machine| match machine.get(container) {
            Datum::Number(_) => Err(Stop::unsupported_types()),
            container => Ok(container.nested_member(&position).clone()),
        });
    });
    d.extend(INSERT_VALUE).semantics(|c, op| {
        let sort @ Sort::Aggregate(_) = c.sort(c.ir.result(op)) else { return c.unsupported() };
        let (operands, position, result) = (c.operands(), c.ir.ints_prop(op, "position").to_vec(), c.result());
        c.define(result, move |machine| {
            let [container, value] = [0, 1].map(|it| machine.get(operands[it]).clone());
            machine.with_member(&container, &sort, &position, &value)
        });
    });
}

fn vector_shape(c: &Compiler, vector: Value) -> Rc<Shape> {
    c.sort(vector).shape().expect("the verifier has seen that it is a vector").clone()
}

/// The lane that the last operand of the current op names, or else the poison that the op gives.
fn lane_reader(c: &mut Compiler, op: Op) -> impl Fn(&Machine) -> Result<i64, Datum> + use<> {
    let position = c.ir.get(op, "position");
    let (count, width) = (lane_count(&vector_shape(c, c.ir.operand(op, 0))), c.ir.int_width(c.ir.type_of(position)));
    let position = c.slot(position);
    move |machine| match machine.get(position) {
        Datum::Number(number) => {
            let lane = number.unsigned(width.unwrap_or(64)).to_i64().filter(|&lane| lane < count);
            lane.ok_or(Datum::poison(op, Cause::OutOfRange))
        }
        poison => Err(poison.clone()),
    }
}

fn define_elements(d: &mut Dialect) {
    d.extend("llvm.extractelement").semantics(|c, op| {
        let (vector, lane, result) = (c.operand(0), lane_reader(c, op), c.result());
        c.define(result, move |machine| lane(machine).map_or_else(Ok, |lane| machine.get(vector).lane(lane)));
    });
    d.extend("llvm.insertelement").semantics(|c, op| {
        let (operands, lane, shape, result) =
            (c.operands(), lane_reader(c, op), vector_shape(c, c.ir.result(op)), c.result());
        c.define(result, move |machine| {
            let [vector, value] = [0, 1].map(|it| machine.get(operands[it]).clone());
            lane(machine).map_or_else(Ok, |changed| {
                machine.vector(&shape, &mut |lane| if lane == changed { Ok(value.clone()) } else { vector.lane(lane) })
            })
        });
    });
    d.extend("llvm.shufflevector").semantics(|c, op| {
        let [source, shape] = [c.ir.operand(op, 0), c.ir.result(op)].map(|vector| vector_shape(c, vector));
        let (operands, mask, result, count) =
            (c.operands(), c.ir.ints_prop(op, "mask").to_vec(), c.result(), lane_count(&source));
        c.define(result, move |machine| {
            let sources = [0, 1].map(|it| machine.get(operands[it]).clone());
            machine.vector(&shape, &mut |lane| match mask[lane as usize] {
                picked @ 0.. => sources[(picked / count) as usize].lane(picked % count),
                _ => Ok(Datum::poison(op, Cause::Stated)),
            })
        });
    });
}
