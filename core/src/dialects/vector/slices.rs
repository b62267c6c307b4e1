//! Taking a box out of a vector, and putting one in.

use super::types::*;
use crate::ir::{AttrConstraint, Dialect, Ir, Op, Result, Type, attr_constraint, counted, ensure, list};

const NUMBERS: AttrConstraint = attr_constraint!("an array of 64-bit integers", ArrayOf(list![Int(Type::I64)]));

pub(super) fn define(d: &mut Dialect) {
    d.op("vector.extract_strided_slice", "The box of a vector that has these offsets and sizes.")
        .operand("source", VECTOR)
        .prop("offsets", NUMBERS)
        .prop("sizes", NUMBERS)
        .prop("strides", NUMBERS)
        .result("result", VECTOR)
        .format("$source attr-dict `:` type($source) `to` type($result)")
        .verify_types(verify_extract)
        .pure();

    d.op("vector.insert_strided_slice", "A vector with the box at these offsets replaced.")
        .operand("valueToStore", VECTOR)
        .operand("dest", VECTOR)
        .prop("offsets", NUMBERS)
        .prop("strides", NUMBERS)
        .result("result", VECTOR)
        .same_type(&["dest", "result"])
        .format("$valueToStore `,` $dest attr-dict `:` type($valueToStore) `into` type($dest)")
        .verify_types(keeps_element::<1>)
        .verify_types(verify_insert)
        .pure();
}

/// The `offsets`, `sizes` or `strides` of a strided slice.
pub fn numbers_of(ir: &Ir, op: Op, prop: &str) -> Vec<i64> {
    let numbers = ir.prop(op, prop).and_then(|numbers| ir.as_array(numbers)).unwrap_or_default();
    numbers.iter().filter_map(|&number| ir.as_int(number)).collect()
}

fn check_strides(ir: &Ir, op: Op, count: usize) -> Result {
    ensure!(numbers_of(ir, op, "strides") == vec![1; count], "needs {}, each of them 1", counted(count, "stride"));
    Ok(())
}

fn check_inside(offset: i64, part: Dim, whole: Dim) -> Result {
    let is_inside = offset >= 0 && part.0 > 0 && part.0 <= whole.0 - offset;
    ensure!(is_inside, "takes {} elements from index {} on, in a dimension of size {}", part.0, offset, whole.0);
    ensure!(part == whole || !(part.1 || whole.1), "must take all of a scalable dimension");
    Ok(())
}

fn verify_extract(ir: &Ir, op: Op) -> Result {
    let (ty, offsets, sizes) = (ir.get_type(op, "source"), numbers_of(ir, op, "offsets"), numbers_of(ir, op, "sizes"));
    let mut dims = dims(ir, ty);
    ensure!(
        offsets.len() == sizes.len(),
        "has {}, but {}",
        counted(offsets.len(), "offset"),
        counted(sizes.len(), "size")
    );
    ensure!(sizes.len() <= dims.len(), "has {} for {}", counted(sizes.len(), "size"), ty);
    check_strides(ir, op, sizes.len())?;
    for ((dim, offset), size) in dims.iter_mut().zip(offsets).zip(sizes) {
        check_inside(offset, (size, dim.1), *dim)?;
        dim.0 = size;
    }
    check_result(ir, op, reshaped(ir, ty, &dims))
}

fn verify_insert(ir: &Ir, op: Op) -> Result {
    let (part, whole, offsets) = (ir.get_type(op, "valueToStore"), ir.result_type(op), numbers_of(ir, op, "offsets"));
    let (inner, outer) = (dims(ir, part), dims(ir, whole));
    ensure!(inner.len() <= outer.len(), "cannot put {} into {}, which has fewer dimensions", part, whole);
    ensure!(offsets.len() == outer.len(), "needs {} for {}", counted(outer.len(), "offset"), whole);
    check_strides(ir, op, inner.len())?;
    let missing = outer.len() - inner.len();
    (0..outer.len()).try_for_each(|dim| match dim.checked_sub(missing) {
        Some(own) => check_inside(offsets[dim], inner[own], outer[dim]),
        None => check_inside(offsets[dim], UNIT, (outer[dim].0, false)),
    })
}
