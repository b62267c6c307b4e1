//! The linalg dialect: whole loop nests as single ops.

mod aggregates;
mod bodies;
mod bufferize;
mod contraction;
mod einsum;
mod formerly;
mod generic;
mod implied;
mod named;
mod primitives;
mod relayout;
mod remapped;
mod semantics;
mod semantics_relayout;
mod semantics_winograd;
mod simplify;
mod structured;
mod syntax;
mod verify;

pub use generic::{GENERIC, generic};
pub use implied::{is_in_implied_body, is_in_product};
pub use simplify::{DROP_IDENTITY, ERASE_EMPTY, SHARE_SIZES, TILE_UNCAST};
pub use structured::{Indexing, LoopKind, Structured, bounds_all_loops, loop_sizes, sizes_of};

use super::constraints::{self, ANY, SHAPED, TENSOR};
use crate::analysis::{Effect, EffectKind};
use crate::ir::{
    AffineMap, Arity, Attr, AttrConstraint, Dialect, EnumDef, Ir, Op, OpDef, OpSpec, Result, Trait, Type, Value,
    attr_constraint, list,
};

use crate::rewrite::{ConstantMaker, Fold};

static ITERATOR_TYPE: EnumDef = EnumDef::new("linalg.iterator_type", &[("parallel", 0), ("reduction", 1)]);
static TYPE_FN: EnumDef = EnumDef::new("linalg.type_fn", &[("cast_signed", 0), ("cast_unsigned", 1)]);
static ELEMENTWISE_KIND: EnumDef = EnumDef::new("linalg.elementwise_kind", &bodies::FUNCTION_CASES);
/// No op takes these, but other attributes may hold them.
static FUNCTIONS_BY_ARITY: [EnumDef; 3] = [
    EnumDef::new("linalg.unary_fn", &bodies::UNARY_CASES),
    EnumDef::new("linalg.binary_fn", &bodies::BINARY_CASES),
    EnumDef::new("linalg.ternary_fn", &bodies::TERNARY_CASES),
];

pub const INDEX: &str = "linalg.index";

const CAST: AttrConstraint = AttrConstraint::of_enum(&TYPE_FN);
const MAPS: AttrConstraint = attr_constraint!("a list of affine maps", ArrayOf(list![AffineMap]));

pub(super) fn define(d: &mut Dialect) {
    d.enums
        .extend([&ITERATOR_TYPE, &TYPE_FN, &ELEMENTWISE_KIND].into_iter().chain(&FUNCTIONS_BY_ARITY).map(Into::into));
    d.add(ConstantMaker(super::arith::materialize));
    d.add(formerly::FORMER_OPS);
    generic::define(d);
    named::define(d);
    remapped::define(d);
    primitives::define(d);
    relayout::define(d);
    aggregates::define(d);

    d.op("linalg.yield", "Gives the elements that a structured op's body has computed.")
        .operands("values", ANY)
        .traits(&[Trait::Terminator, Trait::ReturnLike])
        .format("($values^)? attr-dict (`:` type($values)^)?")
        .verify(verify::yielded_values)
        .pure();
    d.op(INDEX, "The current index of one loop of the structured op around it.")
        .prop("dim", AttrConstraint::Int(Type::I64))
        .result("result", constraints::INDEX)
        .format("$dim attr-dict `:` type($result)")
        .verify(verify::loop_index)
        .fold(
            "Index a loop of one round",
            "The only index of that loop is 0.",
            "a loop whose static size is 1",
            index_of_single_round,
        )
        .pure();
    semantics::define(d);
    semantics_relayout::define(d);
    semantics_winograd::define(d);
    bufferize::define(d);
    simplify::define(d);
    d.inlinable();
}

/// A structured op with lists of inputs and outputs. `verify` checks what `indexing` relies on.
fn structured_op<'d>(
    d: &'d mut Dialect,
    name: &'static str,
    summary: &'static str,
    indexing: Indexing,
    verify: fn(&Ir, Op) -> Result,
) -> &'d mut OpDef {
    let def = d.op(name, summary).operands("inputs", ANY).operands("outputs", SHAPED).results("results", TENSOR);
    structured_shape(def.verify_once(verify), indexing).folds(&[super::memref::SKIP_CASTS])
}

/// The rest of a structured op, given its groups `inputs`, `outputs` and `results`, and its own rules.
fn structured_shape(def: &mut OpDef, indexing: Indexing) -> &mut OpDef {
    def.region("body", Arity::One)
        .ends_blocks_with("linalg.yield")
        .with(indexing)
        .destination_style("outputs")
        .tileable()
        .custom_form_if(implied::has_implied_body)
        .verify_once(verify::structured)
        .effects_with(buffer_effects)
        .effects_of_regions()
        .speculatable_if(|ir, op| {
            !ir.operands(op).iter().any(|&operand| ir.is_memref(ir.type_of(operand)))
                && ir.are_contents_speculatable(op)
        })
}

/// Inputs are read and outputs written. An output is also read, unless the body ignores its element.
fn buffer_effects(ir: &Ir, op: Op, effects: &mut Vec<Effect>) {
    let outputs = ir.dps_init_range(op);
    for (position, &operand) in ir.operands(op).iter().enumerate().filter(|it| ir.is_memref(ir.type_of(*it.1))) {
        let is_output = outputs.contains(&position);
        if !is_output || ir.body(op).is_none_or(|body| ir.is_used(ir.args(body)[position])) {
            effects.push(EffectKind::Read.on(operand));
        }
        effects.extend(is_output.then(|| EffectKind::Write.on(operand)));
    }
}

/// The current index of the loop at `position`.
pub fn index(ir: &Ir, position: usize) -> OpSpec<'static> {
    OpSpec::new(INDEX).prop("dim", ir.int_attr(Type::I64, position as i64)).result(Type::INDEX)
}

fn index_of_single_round(ir: &mut Ir, op: Op) -> Option<Fold> {
    let parent = Structured::of(ir, ir.parent_op(op)?)?;
    (parent.trip_counts(ir)[ir.int_prop(op, "dim")? as usize] == 1).then(|| ir.index_attr(0).into())
}

/// `in` for the element of an input, and `output` for that of an output.
fn name_body_argument(ir: &Ir, op: Op, value: Value, output: &str) -> Option<String> {
    let is_input = ir.value_position(value) < ir.group(op, "inputs").len();
    ir.defining_op(value).is_none().then(|| if is_input { "in" } else { output }.to_owned())
}

pub fn maps_attr(ir: &Ir, maps: Vec<AffineMap>) -> Attr {
    ir.array_attr(maps.into_iter().map(|map| ir.affine_map_attr(map)).collect())
}
