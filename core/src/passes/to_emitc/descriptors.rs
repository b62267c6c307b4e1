//! The sizes and strides that a buffer's type leaves open. They go along with its pointer, as values of `size_t`.

use std::iter::zip;

use super::{Lowering, Row};
use crate::dialects::emitc::{CType, Predicate};
use crate::dialects::index_list::{self, OpFoldResult};
use crate::dialects::memref::shape_of;
use crate::interfaces::Field;
use crate::ir::{DYNAMIC, Ir, Op, Type, Value};
use crate::rewrite::{Attempt, require};
use OpFoldResult::{Dynamic, Static};

pub(super) const PATTERNS: &[Row] = &[
    Row {
        ops: &["memref.dim"],
        title: "Read a size",
        explanation: "A size that is not in the type goes along with the buffer's pointer.",
        convert: dim,
    },
    Row {
        ops: &["memref.extract_strided_metadata"],
        title: "Take a buffer apart",
        explanation: "A buffer at offset 0 points at its allocation. Its sizes and strides are in its type, or go along with it.",
        convert: metadata,
    },
    Row {
        ops: &["memref.extract_aligned_pointer_as_index"],
        title: "Cast a pointer to a number",
        explanation: "A buffer at offset 0 points at its allocation.",
        convert: address,
    },
];

/// What follows the pointer of a buffer of type `ty`. The strides of the identity layout follow from the sizes.
pub(super) fn open_fields(ir: &Ir, ty: Type) -> Vec<Field> {
    let open = |numbers: &[i64]| (0..numbers.len()).filter(|&dim| numbers[dim] == DYNAMIC).collect::<Vec<_>>();
    let Some(memref) = ir.as_memref(ty) else { return Vec::new() };
    let strides = ir.strided(ty).filter(|_| !ir.has_identity_layout(ty)).map(|layout| open(&layout.strides));
    let sizes = open(&memref.shape).into_iter().map(Field::Size);
    sizes.chain(strides.into_iter().flatten().map(Field::Stride)).collect()
}

impl Lowering<'_, '_> {
    /// The values of the open sizes and strides of `buffer`.
    fn open_values(&mut self, buffer: Value) -> Vec<Value> {
        let is_static = open_fields(self, self.type_of(buffer)).is_empty();
        if is_static { Vec::new() } else { self.rewriter.converted(buffer)[1..].to_vec() }
    }

    pub(super) fn sizes_of(&mut self, buffer: Value) -> Vec<OpFoldResult> {
        let values = self.open_values(buffer);
        index_list::join(shape_of(self, self.type_of(buffer)), &values)
    }

    pub(super) fn strides_of(&mut self, buffer: Value) -> Vec<OpFoldResult> {
        let (ty, sizes) = (self.type_of(buffer), self.sizes_of(buffer));
        if self.has_identity_layout(ty) {
            return self.packed_strides(&sizes, Static(1));
        }
        let (values, open_sizes) = (self.open_values(buffer), sizes.iter().filter_map(|it| it.value()).count());
        index_list::join(&self.strided(ty).map(|layout| layout.strides).unwrap_or_default(), &values[open_sizes..])
    }

    /// The strides of dimensions that follow each other without gaps, of which the last has `innermost`.
    pub(super) fn packed_strides(&mut self, sizes: &[OpFoldResult], innermost: OpFoldResult) -> Vec<OpFoldResult> {
        let mut strides = vec![innermost; sizes.len()];
        for dim in (1..sizes.len()).rev() {
            strides[dim - 1] = self.product(&[strides[dim], sizes[dim]]);
        }
        strides
    }

    pub(super) fn product(&mut self, factors: &[OpFoldResult]) -> OpFoldResult {
        factors.iter().fold(Static(1), |left, &right| match (left, right) {
            (Static(left), Static(right)) => Static(left.wrapping_mul(right)),
            (Static(1), only) | (only, Static(1)) => only,
            _ => {
                let operands = [left, right].map(|factor| self.as_size(factor));
                Dynamic(self.operator("emitc.mul", &operands))
            }
        })
    }

    pub(super) fn as_size(&mut self, number: OpFoldResult) -> Value {
        match number {
            Static(number) => self.size(number),
            Dynamic(value) => value,
        }
    }

    /// A list of an op's, with its operands converted.
    pub(super) fn converted_list(&mut self, list: &[OpFoldResult]) -> Vec<OpFoldResult> {
        list.iter().map(|&entry| entry.value().map_or(entry, |value| Dynamic(self.converted(value)))).collect()
    }

    /// Replaces `op`, which gives one buffer. `sizes` and `strides` are asked only if its type leaves some open.
    pub(super) fn replace_with_buffer(
        &mut self,
        op: Op,
        pointer: Value,
        sizes: fn(&mut Self, Op) -> Vec<OpFoldResult>,
        strides: fn(&mut Self, Op) -> Vec<OpFoldResult>,
    ) {
        let (mut values, mut lists) = (vec![pointer], [None, None]);
        for field in open_fields(self, self.result_type(op)) {
            let number = match field {
                Field::Size(dim) => lists[0].get_or_insert_with(|| sizes(self, op))[dim],
                Field::Stride(dim) => lists[1].get_or_insert_with(|| strides(self, op))[dim],
                _ => continue,
            };
            values.push(self.as_size(number));
        }
        self.replace_converted(op, &values);
    }

    /// Gives each of `olds` as many of `values` as its type converts to.
    pub(super) fn substitute_all(&mut self, olds: &[Value], mut values: &[Value]) {
        for &old in olds {
            let count = self.convert_type(self.type_of(old)).map_or(1, |types| types.len());
            self.substitute(old, values.split_off(..count).expect("there are values for each"));
        }
    }
}

fn dim(this: &mut Lowering, op: Op) -> Attempt {
    this.go_beyond_mlir()?;
    let (sizes, index) = (this.sizes_of(this.get(op, "source")), this.get(op, "index"));
    let known = this.facts.range(this, op, 1);
    let size = match usize::try_from(known.min).ok().filter(|_| known.min == known.max).and_then(|dim| sizes.get(dim)) {
        Some(&size) => this.as_size(size),
        None => {
            let (index, first) = (this.converted(index), this.as_size(sizes[0]));
            zip(1.., &sizes[1..]).fold(first, |otherwise, (dim, &size)| {
                let (dim, size) = (this.size(dim), this.as_size(size));
                let is_asked = this.compare(Predicate::Eq, index, dim);
                this.conditional(is_asked, size, otherwise)
            })
        }
    };
    let constant = this.replacement(index).and_then(|values| this.defined_by(values[0], "emitc.constant"));
    constant.into_iter().for_each(|constant| this.spend(constant));
    this.replace_converted(op, &[size]);
    Ok(())
}

fn require_no_offset(this: &Lowering, buffer: Value) -> Attempt {
    let is_at_start = this.strided(this.type_of(buffer)).is_some_and(|layout| layout.offset == 0);
    require!(is_at_start, "C has only a pointer to the first element of {}, and not its allocation", buffer);
    Ok(())
}

fn metadata(this: &mut Lowering, op: Op) -> Attempt {
    this.go_beyond_mlir()?;
    let (source, results) = (this.operand(op, 0), this.results(op).to_vec());
    if results[..2].iter().any(|&result| this.is_used(result)) {
        require_no_offset(this, source)?;
    }
    let (pointer, sizes) = (this.converted(source), this.sizes_of(source));
    this.substitute(results[0], &[pointer]);
    let needs_strides = results[2 + sizes.len()..].iter().any(|&result| this.is_used(result));
    let strides = if needs_strides { this.strides_of(source) } else { Vec::new() };
    for (&result, number) in zip(&results[1..], [&[Static(0)][..], &sizes, &strides].concat()) {
        if this.is_used(result) {
            let number = this.as_size(number);
            this.substitute(result, &[number]);
        }
    }
    this.erase_converted(op);
    Ok(())
}

fn address(this: &mut Lowering, op: Op) -> Attempt {
    this.go_beyond_mlir()?;
    require_no_offset(this, this.operand(op, 0))?;
    let pointer = this.converted(this.operand(op, 0));
    let number = this.cast(pointer, CType::Size.make(this));
    this.replace_converted(op, &[number]);
    Ok(())
}
