//! Loads and stores of rows, and views of a buffer as vectors.

use super::{VECTOR_ALIGNMENT, check_row};
use crate::dialects::llvm::{self, Extent, Field, GepIndex};
use crate::dialects::vector::{dims, has_unit_stride, is_scalable, lane_count, reshaped};
use crate::ir::{Attr, Op, OpSpec, Type, Value};
use crate::passes::to_llvm::build::{counterpart, first_column};
use crate::passes::to_llvm::{Lowering, Row};
use crate::rewrite::{Attempt, require};

const ACCESSES: [(&str, &str); 8] = [
    ("vector.load", "llvm.load"),
    ("vector.store", "llvm.store"),
    ("vector.maskedload", "llvm.intr.masked.load"),
    ("vector.maskedstore", "llvm.intr.masked.store"),
    ("vector.gather", "llvm.intr.masked.gather"),
    ("vector.scatter", "llvm.intr.masked.scatter"),
    ("vector.expandload", "llvm.intr.masked.expandload"),
    ("vector.compressstore", "llvm.intr.masked.compressstore"),
];

pub(super) const ROWS: &[Row] = &[
    Row {
        ops: &first_column(&ACCESSES),
        title: "Lower a vector access",
        explanation: "The descriptor and the indices give the address of the first element. LLVM has the same access from there.",
        convert: access,
    },
    Row {
        ops: &["vector.type_cast"],
        title: "Lower a view as vectors",
        explanation: "The memory stays as it is. A new descriptor has the same pointers, and counts in other elements.",
        convert: type_cast,
    },
];

/// The llvm type that lies in memory as the elements of `row` do in a buffer. LLVM packs the bits of a vector, while a
/// buffer gives each element whole bytes. MLIR overlooks that, and reads other elements of `i1` than it was asked for.
fn as_in_memory(this: &Lowering, row: Type) -> Attempt<Type> {
    let element = this.element_or_self(row);
    let bits = 8 * Extent::of(this, element).ok_or("its elements have no size")?.size as u32;
    if this.bit_width(element).is_none_or(|width| width == bits) {
        return Ok(row);
    }
    require!(this.is_int(element), "LLVM packs a vector of {} more tightly than a buffer does", element);
    Ok(this.with_element(row, this.int_type(bits)))
}

fn access(this: &mut Lowering, op: Op) -> Attempt {
    let name = counterpart(&ACCESSES, this.op_name(op));
    let optional =
        |name: &str| this.def(op).operands.iter().any(|group| group.name == name).then(|| this.get(op, name));
    let (base, [stored, mask, pass_thru]) = (this.get(op, "base"), ["valueToStore", "mask", "pass_thru"].map(optional));
    let (memref, vector) = (this.type_of(base), stored.map_or_else(|| this.result_type(op), |it| this.type_of(it)));
    let (ty, is_indexed) = (this.llvm_type(vector), name.ends_with("gather") || name.ends_with("scatter"));
    let in_memory = if this.element_type(memref) == Some(vector) {
        ty
    } else {
        check_row(this, vector)?;
        let is_single = !is_indexed && lane_count(this, vector) == 1 && !is_scalable(this, vector);
        require!(is_single || has_unit_stride(this, memref), "the last stride of {} is not known to be 1", memref);
        as_in_memory(this, ty)?
    };
    let aligned_for = if this.flag(VECTOR_ALIGNMENT.name) { in_memory } else { this.element_of(memref) };
    let natural = Extent::of(this, aligned_for).or(Extent::of(this, this.element_of(vector))).map(|it| it.alignment);
    let alignment = this.alignment(op).or(natural).unwrap_or(1) as i64;

    let (memref, indices) =
        (this.memref(base), this.group(op, if is_indexed { "offsets" } else { "indices" }).to_vec());
    let indices: Vec<Value> = indices.into_iter().map(|index| this.lowered(index)).collect();
    let distances = is_indexed.then(|| this.lowered(this.get(op, "indices")));
    let [stored, mask, pass_thru] = [stored, mask, pass_thru].map(|value| value.map(|value| this.lowered(value)));
    let [stored, pass_thru] =
        [stored, pass_thru].map(|value| value.map(|value| this.resize(value, in_memory, "llvm.zext")));
    let mut address = this.element_address(memref, &indices, false);
    if let Some(distances) = distances {
        let mut spec =
            llvm::getelementptr(this, address, this.element_of(memref.ty), &[GepIndex::Dynamic(distances)], 0);
        spec.results[0] = reshaped(this, this.type_of(address), &dims(this, ty));
        address = this.insert_value(spec);
    }
    let operands: Vec<Value> = [stored, Some(address), mask, pass_thru].into_iter().flatten().collect();
    let spec = OpSpec::new(name).operands(&operands).results(stored.is_none().then_some(in_memory).as_slice());
    let spec = match name {
        "llvm.load" | "llvm.store" => spec
            .prop("alignment", this.int_attr(Type::I64, alignment))
            .prop("nontemporal", (this.prop(op, "nontemporal") == Some(Attr::TRUE)).then_some(Attr::UNIT)),
        "llvm.intr.masked.expandload" | "llvm.intr.masked.compressstore" => {
            let of_pointer =
                this.with_entry(this.dict_attr(Vec::new()), "llvm.align", Some(this.int_attr(Type::I64, alignment)));
            let attrs = operands.iter().map(|&it| if it == address { of_pointer } else { this.dict_attr(Vec::new()) });
            spec.prop("arg_attrs", this.alignment(op).map(|_| this.array_attr(attrs.collect())))
        }
        _ => spec.prop("alignment", this.int_attr(Type::I32, alignment)),
    };
    if stored.is_some() {
        return this.finish_with(op, spec);
    }
    let loaded = this.insert_value(spec);
    let loaded = this.resize(loaded, ty, "llvm.zext");
    this.finish(op, loaded)
}

fn type_cast(this: &mut Lowering, op: Op) -> Attempt {
    let (source, ty) = (this.operand(op, 0), this.result_type(op));
    let is_static = |ty| this.strided(ty).is_some_and(|layout| layout.is_static());
    require!(is_static(ty), "the type of its result does not tell the sizes");
    let bytes = |ty| {
        Extent::of(this, this.element_of(ty))
            .zip(this.element_count(ty))
            .map(|(it, count)| it.size.saturating_mul(count as u64))
    };
    let row = |ty| dims(this, this.element_or_self(ty)).last().copied();
    let scalar = this.element_or_self(this.element_or_self(ty));
    let keeps_places = bytes(this.type_of(source)) == bytes(ty)
        && this.bit_width(scalar).is_none_or(|it| it >= 8 && it.is_power_of_two());
    require!(
        row(this.type_of(source)) == row(ty) || keeps_places,
        "LLVM pads or packs such vectors, so their elements would lie elsewhere"
    );
    let source = this.memref(source);
    let (allocated, first) = (this.field(source.descriptor, Field::Allocated), this.first_element(source));
    let descriptor = this.static_descriptor(ty, allocated, first);
    this.finish(op, descriptor)
}
