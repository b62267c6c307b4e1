//! What reductions and products do. Each runs as a nest of loops over single elements.
//!
//! MLIR leaves open in which order floats are added or multiplied. The order here is that of its default lowering.

use super::shape_of;
use crate::dialects::vector::types::*;
use crate::dialects::vector::{Contraction, Kind, mask_around};
use crate::exec::scalar::{Computation, Format, Latitude};
use crate::exec::{Compiler, Constant, Counted, Datum, Slot, Storage, Test};
use crate::ir::{Attr, Dialect, Op, Type, Value};

pub(super) fn define(d: &mut Dialect) {
    d.extend("vector.reduction").semantics(|c, op| reduce_dims(c, op, &[0]));
    d.extend("vector.multi_reduction").semantics(|c, op| reduce_dims(c, op, c.ir.ints_prop(op, "reduction_dims")));
    d.extend("vector.contract").semantics(contract);
    d.extend("vector.outerproduct").semantics(outer_product);
    d.extend("vector.scan").semantics(scan);
}

/// A vector or a scalar whose elements are read or written one at a time.
#[derive(Clone, Copy)]
struct Elements {
    slot: Slot,
    is_vector: bool,
}

impl Elements {
    /// A vector that is poison as a whole is spread out first.
    fn of(c: &mut Compiler, value: Value) -> Elements {
        let source = c.slot(value);
        let Some(shape) = shape_of(c, value) else { return Elements { slot: source, is_vector: false } };
        let slot = c.temporary();
        c.define(slot, move |machine| match machine.get(source).clone() {
            vector @ Datum::View(_) => Ok(vector),
            poison => machine.vector(&shape, &mut |_| Ok(poison.clone())),
        });
        Elements { slot, is_vector: true }
    }

    /// Makes room for a result.
    fn new(c: &mut Compiler, result: Value) -> Elements {
        let slot = c.slot(result);
        let Some(shape) = shape_of(c, result) else { return Elements { slot, is_vector: false } };
        c.define(slot, move |machine| {
            machine.reserve(&shape, shape.sizes.clone().unwrap_or_default(), Storage::Heap).map(Into::into)
        });
        Elements { slot, is_vector: true }
    }

    fn get(self, c: &mut Compiler, indices: &[Slot]) -> Slot {
        let element = c.temporary();
        match self.is_vector {
            true => c.load(element, self.slot, indices.to_vec()),
            false => c.assign(&[element], &[self.slot]),
        }
        element
    }

    fn set(self, c: &mut Compiler, indices: &[Slot], element: Slot) {
        match self.is_vector {
            true => c.store(element, self.slot, indices.to_vec()),
            false => c.assign(&[self.slot], &[element]),
        }
    }
}

fn loops(c: &mut Compiler, sizes: &[i64]) -> (Vec<Counted>, Vec<Slot>) {
    let counted = |&size: &i64| Counted::of_index(c.temporary(), c.int(0), c.int(size), c.int(1));
    let loops: Vec<Counted> = sizes.iter().map(counted).collect();
    let counters = loops.iter().map(|counted| counted.counter).collect();
    (loops, counters)
}

fn pick<T: Copy>(all: &[T], positions: &[usize]) -> Vec<T> {
    positions.iter().map(|&position| all[position]).collect()
}

/// Applies the `arith` op of `kind` for elements of `ty`.
fn combine(c: &mut Compiler, kind: Kind, ty: Type, result: Slot, operands: [Slot; 2]) {
    let (ir, format) = (c.ir, Format::of(c.ir, c.ir.element_or_self(ty)));
    match kind.arith_op(ir, ty) {
        Some(name) if kind.rounds(ir, ty) => c.in_any_order(|c| c.compute_as(name, format, result, &operands)),
        Some(name) if matches!(name, "arith.minnumf" | "arith.maxnumf") => {
            // Of two zeros, these may give either.
            let computation = format.and_then(|format| Computation::named(ir, name, format));
            let Some(mut computation) = computation else { return c.unsupported() };
            computation.mode.flags.latitude = Latitude::EitherZero;
            c.compute(computation, result, &operands);
        }
        Some(name) => c.compute_as(name, format, result, &operands),
        None => c.unsupported(),
    }
}

fn identity(c: &mut Compiler, kind: Kind, ty: Type) -> Slot {
    let (identity, total) = (kind.identity(c.ir, ty).and_then(|it| Constant::of(c.ir, it)), c.temporary());
    let identity = c.holding(identity.map_or(Datum::UNWRITTEN, |it| it.at(0)));
    c.assign(&[total], &[identity]);
    total
}

/// Compiles `then` for the elements that `mask` selects.
fn where_set(c: &mut Compiler, mask: Option<Elements>, indices: &[Slot], then: &dyn Fn(&mut Compiler)) {
    match mask.map(|mask| mask.get(c, indices)) {
        Some(is_set) => c.either(Test::IsTrue(is_set), |c| then(c), |_| {}),
        None => then(c),
    }
}

/// Combines a term for each point of a space into the elements of the current op's result.
struct Reduction<'a> {
    kind: Kind,
    sizes: &'a [i64],
    /// The loop that each dimension of the result goes with.
    kept: &'a [usize],
    acc: Option<Value>,
    /// Whether the accumulator is combined with the total of the terms, and not with the first of them.
    ends_with_acc: bool,
}

impl Reduction<'_> {
    fn compile(self, c: &mut Compiler, op: Op, term: &dyn Fn(&mut Compiler, &[Slot]) -> Slot) {
        let (ir, (all, counters)) = (c.ir, loops(c, self.sizes));
        let (kind, ty) = (self.kind, ir.result_type(op));
        let reduced: Vec<usize> = (0..all.len()).filter(|dim| !self.kept.contains(dim)).collect();
        let [mask, acc] = [mask_around(ir, op), self.acc].map(|value| value.map(|value| Elements::of(c, value)));
        let (result, indices) = (Elements::new(c, ir.result(op)), pick(&counters, self.kept));
        c.nest(&pick(&all, self.kept), |c| {
            let total = match acc.filter(|_| !self.ends_with_acc) {
                Some(acc) => acc.get(c, &indices),
                None => identity(c, kind, ty),
            };
            c.nest(&pick(&all, &reduced), |c| {
                where_set(c, mask, &counters, &|c| {
                    let term = term(c, &counters);
                    combine(c, kind, ty, total, [total, term]);
                });
            });
            if let Some(start) = acc.filter(|_| self.ends_with_acc).map(|acc| acc.get(c, &indices)) {
                combine(c, kind, ty, total, [total, start]);
            }
            result.set(c, &indices, total);
        });
    }
}

fn reduce_dims(c: &mut Compiler, op: Op, reduced: &[i64]) {
    let (ir, source) = (c.ir, Elements::of(c, c.ir.operand(op, 0)));
    let sizes = shape(ir, ir.type_of(ir.operand(op, 0)));
    let kept: Vec<usize> = (0..sizes.len()).filter(|&dim| !reduced.contains(&(dim as i64))).collect();
    let (kind, acc) = (Kind::of(ir, op), ir.operands(op).get(1).copied());
    Reduction { kind, sizes, kept: &kept, acc, ends_with_acc: false }
        .compile(c, op, &|c, indices| source.get(c, indices));
}

/// Makes the result of `op` the reduction of `row`, from `acc` on.
pub fn reduce_row(c: &mut Compiler, op: Op, kind: Kind, row: Value, acc: Option<Value>) {
    let (sizes, source) = (shape(c.ir, c.ir.type_of(row)), Elements::of(c, row));
    Reduction { kind, sizes, kept: &[], acc, ends_with_acc: false }
        .compile(c, op, &|c, indices| source.get(c, indices));
}

/// Makes the result of `op` the product of two matrices. Each of the three lies in one vector, row by row.
pub fn multiply_flat(c: &mut Compiler, op: Op, factors: [Value; 2], [rows, columns, inner]: [i64; 3]) {
    let ([left, right], ty) = (factors.map(|factor| Elements::of(c, factor)), c.ir.result_type(op));
    let reduction =
        Reduction { kind: Kind::ADD, sizes: &[rows * columns, inner], kept: &[0], acc: None, ends_with_acc: false };
    reduction.compile(c, op, &|c, indices| {
        let (place, step, [in_left, in_right]) = (indices[0], indices[1], [c.temporary(), c.temporary()]);
        c.define(in_left, move |it| Ok(Datum::int(it.get(place).as_int()? / columns * inner + it.get(step).as_int()?)));
        c.define(in_right, move |it| {
            Ok(Datum::int(it.get(step).as_int()? * columns + it.get(place).as_int()? % columns))
        });
        let (left, right) = (left.get(c, &[in_left]), right.get(c, &[in_right]));
        combine(c, Kind::MUL, ty, left, [left, right]);
        left
    });
}

fn contract(c: &mut Compiler, op: Op) {
    let (ir, ty) = (c.ir, c.ir.result_type(op));
    let Contraction { operands: [lhs, rhs, acc], maps, space, kind, .. } = Contraction::of(ir, op);
    let format = |ty| Format::of(ir, ir.element_or_self(ty));
    let (Some(from), Some(to)) = (format(ir.type_of(lhs)), format(ty)) else { return c.unsupported() };
    // Factors that are narrower than the accumulator are extended first.
    let extension = match (from.float, to.float) {
        (Some(_), Some(_)) => "arith.extf",
        (None, None) => "arith.extsi",
        (None, Some(_)) => "arith.sitofp",
        (Some(_), None) => return c.unsupported(),
    };
    let extension = Computation::named(ir, extension, from).filter(|_| from != to);
    let (factors, sizes) =
        ([lhs, rhs].map(|it| Elements::of(c, it)), space.iter().map(|dim| dim.0).collect::<Vec<_>>());
    let ends_with_acc = kind == Kind::ADD && !maps[2].is_empty();
    Reduction { kind, sizes: &sizes, kept: &maps[2], acc: Some(acc), ends_with_acc }.compile(c, op, &|c, indices| {
        let [left, right] = [0, 1].map(|side| factors[side].get(c, &pick(indices, &maps[side])));
        if let Some(extension) = extension {
            [left, right].into_iter().for_each(|it| c.compute(Computation { output: to, ..extension }, it, &[it]));
        }
        combine(c, Kind::MUL, ty, left, [left, right]);
        left
    });
}

fn outer_product(c: &mut Compiler, op: Op) {
    let (ir, ty, kind) = (c.ir, c.ir.result_type(op), Kind::of(c.ir, op));
    let (lhs, rhs) = (Elements::of(c, ir.operand(op, 0)), Elements::of(c, ir.operand(op, 1)));
    let [mask, acc] = [mask_around(ir, op), ir.operands(op).get(2).copied()].map(|it| it.map(|it| Elements::of(c, it)));
    let (result, (all, indices)) = (Elements::new(c, ir.result(op)), loops(c, shape(ir, ty)));
    let format = Format::of(ir, ir.element_or_self(ty));
    c.nest(&all, |c| {
        let (left, right) = (lhs.get(c, &indices[..1]), rhs.get(c, &indices[1..]));
        let Some(total) = acc.map(|acc| acc.get(c, &indices)) else {
            c.compute_as(Kind::MUL.arith_op(ir, ty).unwrap_or_default(), format, left, &[left, right]);
            return result.set(c, &indices, left);
        };
        where_set(c, mask, &indices, &|c| {
            if kind == Kind::ADD && kind.rounds(ir, ty) {
                return c.in_any_order(|c| c.compute_as("vector.fma", format, total, &[left, right, total]));
            }
            combine(c, Kind::MUL, ty, left, [left, right]);
            combine(c, kind, ty, total, [left, total]);
        });
        result.set(c, &indices, total);
    });
}

/// An inclusive scan starts with the first element, and an exclusive one with the initial value.
fn scan(c: &mut Compiler, op: Op) {
    let (ir, ty, kind) = (c.ir, c.ir.result_type(op), Kind::of(c.ir, op));
    let (dim, is_inclusive) =
        (ir.int_prop(op, "reduction_dim").unwrap_or(0) as usize, ir.prop(op, "inclusive") == Some(Attr::TRUE));
    let [source, initial] = [0, 1].map(|position| Elements::of(c, ir.operand(op, position)));
    let [totals, last] = [0, 1].map(|position| Elements::new(c, ir.results(op)[position]));
    let (mut outer, indices) = loops(c, shape(ir, ty));
    let (line, mut others, previous) = (outer.remove(dim), indices.clone(), c.temporary());
    others.remove(dim);
    c.nest(&outer, |c| {
        let total = initial.get(c, &others);
        c.nest(&[line], |c| {
            let element = source.get(c, &indices);
            c.either(
                Test::Differs(line.counter, 0.into()),
                |c| combine(c, kind, ty, total, [total, if is_inclusive { element } else { previous }]),
                |c| c.assign(&[total], &[if is_inclusive { element } else { total }]),
            );
            c.assign(&[previous], &[element]);
            totals.set(c, &indices, total);
        });
        last.set(c, &others, total);
    });
}
