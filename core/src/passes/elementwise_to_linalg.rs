//! `convert-elementwise-to-linalg`: arithmetic on whole tensors becomes `linalg.generic`.

use super::{Options, Pass};
use crate::dialects::index_list::OpFoldResult;
use crate::dialects::linalg::{self, LoopKind};
use crate::dialects::tensor;
use crate::ir::{AffineMap, DYNAMIC, Ir, Op, OpParts, OpSpec, Result, Trait, Type, Value};
use crate::rewrite::{Attempt, Conversion, ConversionTarget, Cursor, Legality, Pattern, PatternSet, Rewriter, require};

pub static PASS: Pass = Pass {
    name: "convert-elementwise-to-linalg",
    summary: "Turns elementwise ops on ranked tensors into `linalg.generic`, which can be fused and bufferized.",
    anchor: None,
    options: &[],
    run,
};

const TO_GENERIC: Pattern = Pattern::new(
    "Spell out an elementwise op",
    "An op on whole tensors is the same op on scalars at each index. `linalg.generic` says so, and names a destination for each result.",
    to_generic,
);

fn run(rw: &mut Rewriter, scope: Op, _: &Options) -> Result {
    let target = ConversionTarget::default().dynamic(&[ConversionTarget::OTHER_OPS], |ir, op| {
        if is_on_tensors(ir, op) { Legality::Illegal } else { Legality::Legal }
    });
    Conversion::new(target, PatternSet::default().with_any_op(TO_GENERIC)).run(rw, scope)
}

fn is_on_tensors(ir: &Ir, op: Op) -> bool {
    let is_ranked = |&value: &Value| ir.as_tensor(ir.type_of(value)).is_some();
    let is_scalar = |&value: &Value| ir.element_type(ir.type_of(value)).is_none();
    ir.has_trait(op, Trait::Elementwise)
        && ir.operands(op).iter().any(is_ranked)
        && ir.operands(op).iter().all(|operand| is_ranked(operand) || is_scalar(operand))
        && ir.results(op).iter().all(is_ranked)
}

fn to_generic(rw: &mut Rewriter, op: Op) -> Attempt {
    require!(is_on_tensors(rw, op), "it is not an elementwise op on ranked tensors");
    let (inputs, types) = (rw.operands(op).to_vec(), rw.types_of(rw.results(op)));
    let outputs: Vec<Value> = types.iter().map(|&ty| destination(rw, &inputs, ty)).collect();
    let (operands, rank) = ([&inputs[..], &outputs].concat(), rw.rank(types[0]).unwrap_or(0));
    let map = |&operand: &Value| AffineMap::projection(rw, rank as u32, 0..tensor::sizes(rw, operand).len() as u32);
    let maps = operands.iter().map(map).collect();
    let elements: Vec<Type> = operands.iter().map(|&operand| rw.element_or_self(rw.type_of(operand))).collect();

    let (region, loc) = (rw.new_region(), rw.loc);
    let body = rw.append_block(region, &elements, loc);
    let generic = rw.insert(linalg::generic(rw, [&inputs, &outputs], maps, &vec![LoopKind::Parallel; rank], region));
    let arguments = rw.args(body)[..inputs.len()].to_vec();
    let scalar =
        rw.assemble_op(OpParts { operands: &arguments, results: &elements[inputs.len()..], ..rw.bare_parts(op) });
    rw.move_op(scalar, Cursor::EndOf(body));
    rw.at(Cursor::EndOf(body), |rw| rw.insert(OpSpec::new("linalg.yield").operands(rw.results(scalar))));
    tensor::replace_casting(rw, op, generic);
    Ok(())
}

/// The body ignores what a destination holds, so an input of its type serves. Otherwise it is a new tensor.
fn destination(rw: &mut Rewriter, inputs: &[Value], ty: Type) -> Value {
    if let Some(&input) = inputs.iter().find(|&&input| rw.type_of(input) == ty) {
        return input;
    }
    let model = inputs.iter().copied().find(|&input| rw.is_tensor(rw.type_of(input))).expect("it is an op on tensors");
    let mut sizes = Vec::new();
    for (dim, stated) in rw.shape(ty).unwrap_or_default().to_vec().into_iter().enumerate() {
        sizes.push(match stated {
            DYNAMIC => OpFoldResult::Dynamic(tensor::size_of(rw, model, dim).materialize(rw)),
            size => OpFoldResult::Static(size),
        });
    }
    rw.insert_value(tensor::empty_like(rw, ty, &sizes))
}
