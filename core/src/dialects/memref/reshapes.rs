//! Views that arrange the same elements in other dimensions, and the types that they give.

use std::ops::Range;

use super::rules::*;
use crate::dialects::constraints::{ANY_MEMREF, INDEX, SIGNLESS_INTEGER_OR_INDEX};
use crate::dialects::index_list::{self, DYNAMIC_INDEX_LIST};
use crate::dialects::views::reassociation::{self, spell_size};
use crate::ir::{
    AttrConstraint, DYNAMIC, Dialect, Ir, Op, OpDef, Result, Strided, Type, TypeConstraint, ensure, error, list,
    static_product, type_constraint,
};
use crate::syntax::{Directive, DirectiveArg, OpState, Parser, Printer};

const SHAPE: TypeConstraint = type_constraint!(
    "a memref of rank 1 of signless integers or `index`",
    RankedMemRef,
    Rank(list![1]),
    Element(list![SIGNLESS_INTEGER_OR_INDEX])
);

pub(super) fn define(d: &mut Dialect) {
    regrouping(d.op("memref.collapse_shape", "A view that joins groups of neighbouring dimensions."))
        .format("$src $reassociation attr-dict `:` type($src) `into` type($result)")
        .result_name("collapse_shape")
        .verify_types(verify_collapse);

    regrouping(d.op("memref.expand_shape", "A view that splits dimensions into groups."))
        .operands("output_shape", INDEX)
        .prop("static_output_shape", AttrConstraint::Ints(Type::I64))
        .format(
            "$src $reassociation `output_shape` custom<DynamicIndexList>($output_shape, $static_output_shape) \
             attr-dict `:` type($src) `into` type($result)",
        )
        .directive(&DYNAMIC_INDEX_LIST)
        .result_name("expand_shape")
        .verify_types(verify_expand);

    d.op("memref.reshape", "A view of a contiguous buffer in a shape that is read from another buffer.")
        .operand("source", ANY_MEMREF)
        .operand("shape", SHAPE)
        .result("result", ANY_MEMREF)
        .format("$source `(` $shape `)` attr-dict `:` functional-type(operands, $result)")
        .result_name("reshape")
        .verify(verify_same_element)
        .verify(verify_identity_layouts)
        .verify(verify_shape_length)
        .views("source")
        .reads("shape");

    d.op("memref.transpose", "A view that has a buffer's dimensions in another order.")
        .operand("in", STRIDED)
        .prop("permutation", AttrConstraint::AffineMap)
        .result("result", STRIDED)
        .format("$in custom<BareMap>($permutation) attr-dict `:` type($in) `to` type($result)")
        .directive(&BARE_MAP)
        .result_name("transpose")
        .verify(verify_same_space)
        .verify(verify_same_element)
        .verify(verify_transpose)
        .views("in")
        .pure();
}

fn regrouping(def: &mut OpDef) -> &mut OpDef {
    def.operand("src", STRIDED).prop("reassociation", reassociation::KIND).result("result", STRIDED).views("src").pure()
}

/// What `collapse_shape` makes of `source`. `None` if its type shows that a group is not contiguous.
pub fn collapsed_type(ir: &Ir, source: Type, groups: &[Range<usize>]) -> Option<Type> {
    let shape = ir.shape(source)?;
    let collapsed = reassociation::collapsed_shape(shape, groups);
    if ir.has_identity_layout(source) {
        return Some(ir.memref_like(source, collapsed, None));
    }
    let Strided { strides, offset } = ir.strided(source)?;
    let strides = groups.iter().map(|group| joined_stride(&shape[group.clone()], &strides[group.clone()]));
    Some(ir.memref_like(source, collapsed, Some(Strided { strides: strides.collect::<Option<_>>()?, offset })))
}

/// The stride of a group is that of its last dimension that is longer than 1: the others' strides mean nothing.
fn joined_stride(sizes: &[i64], strides: &[i64]) -> Option<i64> {
    let last = sizes.iter().rposition(|&size| size != 1).unwrap_or(0);
    // A dynamic size may turn out to be 1.
    let joined = if last > 0 && sizes[last] == DYNAMIC { DYNAMIC } else { *strides.get(last)? };
    let mut wanted = joined;
    for dim in (0..last).rev() {
        wanted = static_product(wanted, sizes[dim + 1]);
        if sizes[dim] != 1 && wanted != DYNAMIC && strides[dim] != DYNAMIC && strides[dim] != wanted {
            return None;
        }
    }
    Some(joined)
}

/// What `expand_shape` makes of `source`, given the new `shape`.
pub fn expanded_type(ir: &Ir, source: Type, groups: &[Range<usize>], shape: Vec<i64>) -> Option<Type> {
    if ir.has_identity_layout(source) {
        return Some(ir.memref_like(source, shape, None));
    }
    let Strided { strides: joined, offset } = ir.strided(source)?;
    let mut strides = vec![1; shape.len()];
    for (group, mut stride) in groups.iter().zip(joined) {
        for dim in group.clone().rev() {
            strides[dim] = stride;
            stride = static_product(stride, shape[dim]);
        }
    }
    Some(ir.memref_like(source, shape, Some(Strided { strides, offset })))
}

fn verify_collapse(ir: &Ir, op: Op) -> Result {
    let (source, result) = source_and_result(ir, op);
    let groups = reassociation::verified(ir, op, result, source)?;
    let wanted = collapsed_type(ir, source, &groups)
        .ok_or_else(|| error!("joins dimensions whose elements are not evenly spaced in {}", source))?;
    ensure!(result == wanted, "gives {}, not {}", wanted, result);
    Ok(())
}

fn verify_expand(ir: &Ir, op: Op) -> Result {
    let (source, result) = source_and_result(ir, op);
    let (groups, shape) = (reassociation::verified(ir, op, source, result)?, shape_of(ir, result));
    let wanted = expanded_type(ir, source, &groups, shape.to_vec()).unwrap_or(source);
    ensure!(result == wanted, "gives {}, not {}", wanted, result);
    index_list::verify(ir, op, "output_shape", "static_output_shape", shape.len())?;
    for (&typed, &given) in shape.iter().zip(ir.ints_prop(op, "static_output_shape")) {
        let given_size = spell_size(given);
        ensure!(
            typed == DYNAMIC || typed == given,
            "has `{}` in `output_shape` where {} has {}",
            given_size,
            result,
            typed
        );
    }
    Ok(())
}

fn verify_shape_length(ir: &Ir, op: Op) -> Result {
    let (shape, result) = (ir.get_type(op, "shape"), ir.result_type(op));
    let Some(rank) = ir.rank(result) else { return Ok(()) };
    ensure!(shape_of(ir, shape) == [rank as i64], "needs a shape of length {} for {}, but has {}", rank, result, shape);
    Ok(())
}

/// For each dimension of a transpose's result, the dimension of its source. `None` if the map is no permutation.
pub fn permutation(ir: &Ir, op: Op) -> Option<Vec<u32>> {
    let map = ir.as_affine_map(ir.prop(op, "permutation")?)?;
    map.as_projection(ir).filter(|order| order.len() == map.dims as usize)
}

fn transposed_type(ir: &Ir, source: Type, order: &[u32]) -> Option<Type> {
    let Strided { strides, offset } = ir.strided(source).filter(|layout| layout.strides.len() == order.len())?;
    let permute = |list: &[i64]| order.iter().map(|&dim| list[dim as usize]).collect();
    Some(ir.memref_like(source, permute(shape_of(ir, source)), Some(Strided { strides: permute(&strides), offset })))
}

fn verify_transpose(ir: &Ir, op: Op) -> Result {
    let (source, result) = source_and_result(ir, op);
    let wanted = permutation(ir, op)
        .and_then(|order| transposed_type(ir, source, &order))
        .ok_or_else(|| error!("needs a map that lists each dimension of {} once", source))?;
    let is_same = ir.shape(wanted) == ir.shape(result) && ir.strided(wanted) == ir.strided(result);
    ensure!(is_same, "gives {}, not {}", wanted, result);
    Ok(())
}

/// `(d0, d1) -> (d1, d0)`, without `affine_map<>` around it.
static BARE_MAP: Directive =
    Directive { name: "BareMap", signatures: &[&[DirectiveArg::Prop]], parse: parse_map, print: print_map };

fn parse_map(parser: &mut Parser, state: &mut OpState, args: &[String]) -> Result {
    let map = parser.affine_map_body()?;
    state.set_prop(&args[0], parser.ir.affine_map_attr(map))
}

fn print_map(printer: &mut Printer, op: Op, args: &[String]) {
    let ir = printer.ir;
    if let Some(map) = ir.prop(op, &args[0]).and_then(|attr| ir.as_affine_map(attr)) {
        printer.affine_map(map);
    }
}
