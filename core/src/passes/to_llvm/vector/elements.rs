//! Making rows, picking from them and mixing them.

use super::check_row;
use crate::dialects::index_list::OpFoldResult::{self, Dynamic, Static};
use crate::dialects::llvm::{as_array_type, struct_type};
use crate::dialects::vector::{
    POISON_INDEX, coordinates, is_scalable, lane_count, position_of, product, reshaped, shape,
};
use crate::ir::{Op, OpSpec, Type, Value};
use crate::passes::to_llvm::arith::finish_with_pair;
use crate::passes::to_llvm::build::{counterpart, first_column};
use crate::passes::to_llvm::{Lowering, Row};
use crate::rewrite::{Attempt, require};

pub(super) const ROWS: &[Row] = &[
    Row {
        ops: &["vector.extract", "vector.insert"],
        title: "Lower a position",
        explanation: "A vector is an array of rows now. The first indices name a member, and the last an element of that.",
        convert: access,
    },
    Row {
        ops: &["vector.broadcast"],
        title: "Lower a broadcast",
        explanation: "The scalar becomes the first element of a row, and a shuffle picks that one for every place.",
        convert: broadcast,
    },
    Row {
        ops: &["vector.from_elements", "vector.to_elements"],
        title: "Lower a list of elements",
        explanation: "LLVM puts in or takes out one element at a time.",
        convert: list,
    },
    Row {
        ops: &["vector.shuffle", "vector.interleave", "vector.deinterleave"],
        title: "Lower a shuffle",
        explanation: "`llvm.shufflevector` picks elements of two rows by their numbers. A scalable row takes an intrinsic.",
        convert: shuffle,
    },
    Row {
        ops: &first_column(&INTRINSICS),
        title: "Lower a vector instruction",
        explanation: "LLVM has an op that does the same to a row.",
        convert: |this, op| {
            check_row(this, this.result_type(op))?;
            if this.is(op, "vector.fma") {
                this.check_floats(op)?;
            }
            this.lower_one_to_one(op, counterpart(&INTRINSICS, this.op_name(op)))
        },
    },
    Row {
        ops: &["vector.scalable.insert"],
        title: "Lower an insertion into a scalable vector",
        explanation: "LLVM has the same intrinsic, which takes the whole vector first.",
        convert: |this, op| {
            this.lower_by_rows(op, &mut |this, operands, ty| {
                this.insert_value(
                    this.spec_like(op, "llvm.intr.vector.insert").operands(&[operands[1], operands[0]]).result(ty),
                )
            })
        },
    },
    Row {
        ops: &["ub.poison"],
        title: "Lower a poison vector",
        explanation: "An unrolled op starts from poison, and fills in its rows.",
        convert: |this, op| {
            require!(this.as_vector(this.result_type(op)).is_some(), "it is no vector");
            let poison = this.poison(this.llvm_type(this.result_type(op)));
            this.finish(op, poison)
        },
    },
];

const INTRINSICS: [(&str, &str); 5] = [
    ("vector.bitcast", "llvm.bitcast"),
    ("vector.fma", "llvm.intr.fmuladd"),
    ("vector.step", "llvm.intr.stepvector"),
    ("vector.vscale", "llvm.intr.vscale"),
    ("vector.scalable.extract", "llvm.intr.vector.extract"),
];

impl Lowering<'_, '_> {
    fn lane(&mut self, index: OpFoldResult) -> Value {
        match index {
            Static(index) => self.int_constant(Type::I64, index),
            Dynamic(index) => self.lowered(index),
        }
    }

    fn element_at(&mut self, row: Value, lane: Value) -> Value {
        self.build("llvm.extractelement", &[row, lane], self.element_or_self(self.type_of(row)))
    }

    fn with_element_at(&mut self, row: Value, element: Value, lane: Value) -> Value {
        self.build("llvm.insertelement", &[row, element, lane], self.type_of(row))
    }

    fn shuffled(&mut self, rows: [Value; 2], mask: Vec<i64>) -> Value {
        let row = self.type_of(rows[0]);
        let ty = reshaped(self, row, &[(mask.len() as i64, is_scalable(self, row))]);
        self.insert_value(
            OpSpec::new("llvm.shufflevector").operands(&rows).prop("mask", self.ints_attr(Type::I32, mask)).result(ty),
        )
    }
}

fn access(this: &mut Lowering, op: Op) -> Attempt {
    let (inserts, mut position) = (this.is(op, "vector.insert"), position_of(this, op));
    let whole = this.operand(op, inserts.into());
    let part = if inserts { this.type_of(this.operand(op, 0)) } else { this.result_type(op) };
    require!(!position.contains(&Static(POISON_INDEX)), "it has a poison index");
    // A vector without dimensions has become a row of one element.
    let lane = this.as_vector(part).is_none().then(|| position.pop().unwrap_or(Static(0)));
    require!(position.iter().all(|index| index.value().is_none()), "LLVM reaches a row only by constants");
    let members: Vec<i64> = position.iter().map(|index| index.or_dynamic()).collect();
    let (new, whole) = (inserts.then(|| this.lowered(this.operand(op, 0))), this.lowered(whole));
    let member = |this: &mut Lowering| if members.is_empty() { whole } else { this.extract_value(whole, &members) };
    let part = match (lane, new) {
        (None, Some(new)) => new,
        (None, None) => member(this),
        (Some(lane), _) => {
            let (row, lane) = (member(this), this.lane(lane));
            if let Some(new) = new { this.with_element_at(row, new, lane) } else { this.element_at(row, lane) }
        }
    };
    let result = if inserts && !members.is_empty() { this.with_member(whole, &members, part) } else { part };
    this.finish(op, result)
}

fn broadcast(this: &mut Lowering, op: Op) -> Attempt {
    require!(this.as_vector(this.get_type(op, "source")).is_none(), "its source is a vector");
    let (scalar, ty) = (this.lowered(this.operand(op, 0)), this.llvm_type(this.result_type(op)));
    let (mut outer, mut row_type) = (Vec::new(), ty);
    while let Some((length, inner)) = as_array_type(this, row_type) {
        outer.push(length);
        row_type = inner;
    }
    let (array, empty) = ((!outer.is_empty()).then(|| this.poison(ty)), this.poison(row_type));
    let first = this.int_constant(Type::I32, 0);
    let mut row = this.with_element_at(empty, scalar, first);
    if !shape(this, this.result_type(op)).is_empty() {
        row = this
            .shuffled([row, if array.is_some() { row } else { empty }], vec![0; lane_count(this, row_type) as usize]);
    }
    let fill =
        |array| (0..product(&outer)).fold(array, |array, it| this.with_member(array, &coordinates(it, &outer), row));
    let whole = array.map_or(row, fill);
    this.finish(op, whole)
}

fn list(this: &mut Lowering, op: Op) -> Attempt {
    if this.is(op, "vector.to_elements") {
        check_row(this, this.get_type(op, "source"))?;
        let (row, count) = (this.lowered(this.operand(op, 0)), this.results(op).len() as i64);
        let element = |index| {
            let lane = this.lane(Static(index));
            this.element_at(row, lane)
        };
        let elements: Vec<Value> = (0..count).map(element).collect();
        this.replace_converted(op, &elements);
        return Ok(());
    }
    check_row(this, this.result_type(op))?;
    let (elements, empty) = (this.lowered_operands(op), this.poison(this.llvm_type(this.result_type(op))));
    let row = (0..).zip(elements).fold(empty, |row, (index, element)| {
        let lane = this.lane(Static(index));
        this.with_element_at(row, element, lane)
    });
    this.finish(op, row)
}

fn shuffle(this: &mut Lowering, op: Op) -> Attempt {
    let types: Vec<Type> = this.operands(op).iter().map(|&operand| this.llvm_type_of(operand)).collect();
    let result = this.type_of(this.results(op)[0]);
    check_row(this, result)?;
    require!(types.iter().all(|&ty| ty == types[0]), "its two rows have different lengths");
    let (rows, length, result) = (this.lowered_operands(op), lane_count(this, types[0]), this.llvm_type(result));
    let value = match (this.op_name(op), is_scalable(this, result)) {
        ("vector.deinterleave", true) => {
            let pair = this.build("llvm.intr.vector.deinterleave2", &rows, struct_type(this, &[result; 2]));
            return finish_with_pair(this, op, pair);
        }
        ("vector.deinterleave", false) => {
            let unused = this.poison(types[0]);
            let halves = [0, 1].map(|first| this.shuffled([rows[0], unused], (first..length).step_by(2).collect()));
            this.replace_converted(op, &halves);
            return Ok(());
        }
        ("vector.interleave", true) => this.build("llvm.intr.vector.interleave2", &rows, result),
        ("vector.interleave", false) => {
            this.shuffled([rows[0], rows[1]], (0..length).flat_map(|it| [it, length + it]).collect())
        }
        _ => this.shuffled([rows[0], rows[1]], this.ints_prop(op, "mask").to_vec()),
    };
    this.finish(op, value)
}
