//! Questions and promises about a buffer, which touch none of its elements.

use super::addresses::{observe_address, observe_alignment};
use super::rules::{STRIDED, is_power_of_two, shape_of};
use crate::analysis::IntRange;
use crate::dialects::constraints::{ANY_MEMREF, INDEX, MEMREF};
use crate::interfaces::Observation;
use crate::ir::{AttrConstraint, Dialect, Ir, Op, Result, Type, TypeConstraint, Value, ensure, list, type_constraint};

const HAS_DIMENSIONS: TypeConstraint =
    type_constraint!("a memref whose rank is not 0", ANY_MEMREF, NoneOf(list![Rank(list![0])]));

pub(super) fn define(d: &mut Dialect) {
    d.op("memref.dim", "The size of one dimension of a buffer.")
        .operand("source", HAS_DIMENSIONS)
        .operand("index", INDEX)
        .result("result", INDEX)
        .format("attr-dict $source `,` $index `:` type($source)")
        .result_name("dim")
        .observes("source", |_, _| Observation::Shape)
        .infers_range(|q| known_dimension(q.ir, q.op).map(|_| IntRange { min: 0, max: i64::MAX.into() }))
        .pure()
        .speculatable_if(|ir, op| known_dimension(ir, op).is_some());

    d.op("memref.rank", "How many dimensions a buffer has.")
        .operand("memref", ANY_MEMREF)
        .result("result", INDEX)
        .format("$memref attr-dict `:` type($memref)")
        .observes("memref", |_, _| Observation::Shape)
        .pure();

    d.op("memref.extract_aligned_pointer_as_index", "The address of the allocation behind a memref.")
        .operand("source", ANY_MEMREF)
        .result("aligned_pointer", INDEX)
        .format("$source `:` type($source) `->` type($aligned_pointer) attr-dict")
        .result_name("intptr")
        .observes("source", observe_address)
        .pure();

    d.op("memref.extract_strided_metadata", "Takes a memref apart into its allocation, offset, sizes and strides.")
        .operand("source", STRIDED)
        .result("base_buffer", MEMREF)
        .result("offset", INDEX)
        .results("sizes", INDEX)
        .results("strides", INDEX)
        .format("$source `:` type($source) `->` type(results) attr-dict")
        .name_values(name_part)
        .verify(verify_parts)
        .views("source")
        .observes("source", |_, _| Observation::Layout)
        .pure();

    d.op("memref.assume_alignment", "Promises that a buffer's address is a multiple of some power of two.")
        .operand("memref", MEMREF)
        .prop("alignment", AttrConstraint::Int(Type::I32))
        .result("result", MEMREF)
        .same_type(&["memref", "result"])
        .format("$memref `,` $alignment attr-dict `:` type($memref)")
        .result_name("assume_align")
        .verify(verify_alignment)
        .views("memref")
        .observes("memref", observe_alignment)
        .pure();

    d.op("memref.distinct_objects", "Promises that its buffers do not overlap, and gives each one back.")
        .operands("operands", MEMREF)
        .results("results", MEMREF)
        .format("$operands attr-dict `:` type($operands)")
        .infer_results(|ir, spec| Ok(ir.types_of(&spec.operands)))
        .verify(verify_distinct)
        .views_with(|ir, op, result| ir.operands(op).get(ir.value_position(result)).copied())
        .pure();
}

/// The dimension that a `dim` asks for, if that is a constant and the type has it.
pub(super) fn known_dimension(ir: &Ir, op: Op) -> Option<usize> {
    let dim = usize::try_from(ir.constant_int(ir.get(op, "index"))?).ok()?;
    (dim < ir.rank(ir.get_type(op, "source"))?).then_some(dim)
}

fn verify_alignment(ir: &Ir, op: Op) -> Result {
    let alignment = ir.int_prop(op, "alignment").unwrap_or_default();
    ensure!(is_power_of_two(alignment), "needs an alignment that is a power of two, but has {}", alignment);
    Ok(())
}

fn verify_distinct(ir: &Ir, op: Op) -> Result {
    let (operands, results) = (ir.types_of(ir.operands(op)), ir.types_of(ir.results(op)));
    ensure!(!operands.is_empty(), "needs at least one buffer");
    ensure!(operands == results, "must give back what it takes, {}, but gives {}", operands, results);
    Ok(())
}

fn verify_parts(ir: &Ir, op: Op) -> Result {
    let source = ir.get_type(op, "source");
    let (base, rank) = (ir.memref_like(source, Vec::new(), None), shape_of(ir, source).len());
    ensure!(ir.result_type(op) == base, "gives {} as the base of {}, not {}", base, source, ir.result_type(op));
    let (given, wanted) = (ir.results(op).len(), 2 + 2 * rank);
    ensure!(given == wanted, "has {} results for {}, not {}", wanted, source, given);
    Ok(())
}

fn name_part(ir: &Ir, op: Op, value: Value) -> Option<String> {
    let starts_with_value = |group: &&str| ir.group(op, group).first() == Some(&value);
    ["base_buffer", "offset", "sizes", "strides"].into_iter().find(starts_with_value).map(String::from)
}
