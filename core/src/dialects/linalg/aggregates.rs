//! Ops that stand for several loop nests: `softmax`, and the three steps of a Winograd convolution.

use super::verify::destinations;
use crate::dialects::constraints::{SHAPED, TENSOR};
use crate::dialects::tensor::{shape_of, verify_dimension_list, verify_same_elements};
use crate::ir::{
    AttrConstraint, DYNAMIC, Dialect, EnumDef, Ir, Op, Result, Type, TypeConstraint, ensure, list, shapes_agree,
    type_constraint,
};

/// `F_m_r` computes `m` outputs at a time, with a filter of size `r`.
static WINOGRAD_SIZES: EnumDef = EnumDef::new("linalg.fmr", &[("F_2_3", 0), ("F_4_3", 1), ("F_2_5", 2)]);
const OUTPUTS_AND_FILTER: [(i64, i64); 3] = [(2, 3), (4, 3), (2, 5)];

const RANK_4: TypeConstraint = type_constraint!("a tensor of rank 4", RankedTensor, Rank(list![4]));
const RANK_6: TypeConstraint = type_constraint!("a tensor of rank 6", RankedTensor, Rank(list![6]));

type Verify = fn(&Ir, Op) -> Result;

const WINOGRAD_STEPS: [(&str, &str, [TypeConstraint; 2], Verify); 3] = [
    ("linalg.winograd_filter_transform", "Prepares a Winograd convolution's filter.", [RANK_4, RANK_4], verify_filter),
    ("linalg.winograd_input_transform", "Tiles a Winograd convolution's image.", [RANK_4, RANK_6], verify_input),
    ("linalg.winograd_output_transform", "Joins a Winograd convolution's tiles.", [RANK_6, RANK_4], verify_output),
];

pub(super) fn define(d: &mut Dialect) {
    d.op("linalg.softmax", "Exponentials along one dimension, scaled so that they sum to one.")
        .operand("inputs", SHAPED)
        .operand("outputs", SHAPED)
        .results("results", TENSOR)
        .prop("dimension", AttrConstraint::Int(Type::I64))
        .format(
            "attr-dict `dimension` `(` $dimension `)` `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` \
             type($outputs) `)` (`->` type($results)^)?",
        )
        .destination_style("outputs")
        .tileable()
        .verify(verify_operands)
        .verify(verify_softmax)
        .effects_with(super::buffer_effects);
    for (name, summary, [input, output], verify) in WINOGRAD_STEPS {
        d.op(name, summary)
            .operand("inputs", input)
            .operand("outputs", output.clone())
            .result("result", output)
            .prop("fmr", AttrConstraint::keyword_of(&WINOGRAD_SIZES, Type::I32))
            .format(
                "attr-dict `fmr` `(` $fmr `)` `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` \
                 type($outputs) `)` `->` type($result)",
            )
            .destination_style("outputs")
            .tileable()
            .verify(verify_operands)
            .verify(verify);
    }
}

/// Whether the op could have an input and an output of these shapes, which state more than those that it has. Of a Winograd
/// transform's, only the sizes that it hands on may be new.
pub(super) fn admits(ir: &Ir, op: Op, [input, output]: [&[i64]; 2]) -> bool {
    let handed_on: [(usize, usize); 2] = match (input.len(), output.len()) {
        _ if ir.is(op, "linalg.softmax") => return shapes_agree(input, output),
        (4, 4) => [(0, 3), (3, 2)],
        (4, _) => [(0, 4), (3, 5)],
        _ => [(4, 0), (5, 3)],
    };
    let old = shape_of(ir, op, "inputs")
        .iter()
        .zip(input)
        .enumerate()
        .filter(|(at, _)| handed_on.iter().all(|it| it.0 != *at));
    let more = shape_of(ir, op, "outputs")
        .iter()
        .zip(output)
        .enumerate()
        .filter(|(at, _)| handed_on.iter().all(|it| it.1 != *at));
    old.chain(more).all(|(_, (old, new))| old == new)
        && handed_on.iter().all(|&(from, to)| shapes_agree(&[input[from]], &[output[to]]))
}

fn verify_operands(ir: &Ir, op: Op) -> Result {
    verify_same_elements(ir, ir.get_type(op, "inputs"), ir.get_type(op, "outputs"))?;
    destinations(ir, op, ir.group(op, "outputs"))
}

fn verify_softmax(ir: &Ir, op: Op) -> Result {
    let shape = shape_of(ir, op, "inputs");
    verify_dimension_list("dimension", ir.int_prop(op, "dimension").as_slice(), shape.len())?;
    verify_output_shape(ir, op, shape.to_vec())
}

fn verify_output_shape(ir: &Ir, op: Op, wanted: Vec<i64>) -> Result {
    let (fits, given) = (shapes_agree(&wanted, shape_of(ir, op, "outputs")), ir.get_type(op, "outputs"));
    ensure!(
        fits,
        "needs an output shaped like {}, but has {}",
        ir.tensor_type(wanted, ir.element_or_self(given)),
        given
    );
    Ok(())
}

/// The size of an output tile, of the filter, and of an input tile.
pub(super) fn winograd_sizes(ir: &Ir, op: Op) -> (i64, i64, i64) {
    let (outputs, filter) = OUTPUTS_AND_FILTER[ir.int_prop(op, "fmr").unwrap_or_default() as usize];
    (outputs, filter, outputs + filter - 1)
}

fn verify_filter(ir: &Ir, op: Op) -> Result {
    let ((_, filter, tile), shape) = (winograd_sizes(ir, op), shape_of(ir, op, "inputs"));
    let fits = [[filter, filter], [filter, 1], [1, filter]].iter().any(|sizes| *sizes == shape[1..3]);
    ensure!(fits, "needs a filter whose height and width are {}, or one of them 1", filter);
    let transformed = |size| if size == filter { tile } else { 1 };
    verify_output_shape(ir, op, vec![transformed(shape[1]), transformed(shape[2]), shape[3], shape[0]])
}

fn verify_input(ir: &Ir, op: Op) -> Result {
    let ((outputs, filter, tile), shape) = (winograd_sizes(ir, op), shape_of(ir, op, "inputs"));
    let [height, width] = [0, 1].map(|axis| match (shape[axis + 1], shape_of(ir, op, "outputs")[axis]) {
        (DYNAMIC, _) => (tile, DYNAMIC),
        (size, 1) => (1, size),
        (size, _) => (tile, ((size - filter + 1) / outputs).max(0)),
    });
    verify_output_shape(ir, op, vec![height.0, width.0, height.1, width.1, shape[0], shape[3]])
}

fn verify_output(ir: &Ir, op: Op) -> Result {
    let ((outputs, _, tile), shape) = (winograd_sizes(ir, op), shape_of(ir, op, "inputs"));
    let size = |axis: usize| -> Result<i64> {
        match (shape[axis], shape[axis + 2]) {
            (DYNAMIC, _) | (_, DYNAMIC) => Ok(DYNAMIC),
            (1, count) => Ok(count),
            (given, count) => {
                ensure!(given == tile, "needs tiles of size {} or 1, but has {}", tile, given);
                Ok(count.saturating_mul(outputs))
            }
        }
    };
    verify_output_shape(ir, op, vec![shape[4], size(0)?, size(1)?, shape[5]])
}
