//! The conversion driver splits a value into several, or drops it, in signatures, branches and calls.

use super::program;
use crate::dialects::func;
use crate::ir::{Ir, Op, OpSpec, Type};
use crate::rewrite::{
    Attempt, Conversion, ConversionTarget, History, Legality, Order, Pattern, PatternSet, Rewriter, TypeConverter,
    Types,
};
use crate::syntax::{PrintOptions, print};

const BEFORE: &str = "func.func @caller(%a: i64, %none: none, %c: i1) -> i64 {
  %r = call @callee(%none, %a, %c) : (none, i64, i1) -> i64
  return %r : i64
}
func.func @callee(%none: none, %a: i64, %c: i1) -> i64 {
  cf.cond_br %c, ^last(%a, %none : i64, none), ^middle(%c, %a : i1, i64)
^last(%b: i64, %gone: none):
  return %b : i64
^middle(%d: i1, %e: i64):
  cf.br ^last(%e, %none : i64, none)
}";

const AFTER: &str = "func.func @caller(%a0: i32, %a1: i32, %c: i1) -> (i32, i32) {
  %r:2 = call @callee(%a0, %a1, %c) : (i32, i32, i1) -> (i32, i32)
  return %r#0, %r#1 : i32, i32
}
func.func @callee(%a0: i32, %a1: i32, %c: i1) -> (i32, i32) {
  cf.cond_br %c, ^last(%a0, %a1 : i32, i32), ^middle(%c, %a0, %a1 : i1, i32, i32)
^last(%b0: i32, %b1: i32):
  return %b0, %b1 : i32, i32
^middle(%d: i1, %e0: i32, %e1: i32):
  cf.br ^last(%e0, %e1 : i32, i32)
}";

fn split(ty: Type) -> Types {
    match ty {
        Type::I64 => Types::from_elem(Type::I32, 2),
        Type::NONE => Types::new(),
        _ => [ty].into(),
    }
}

fn legality(ir: &Ir, op: Op) -> Legality {
    let mut types = ir.types_of(&[ir.operands(op), ir.results(op)].concat());
    types.extend(ir.function_type_of(op).iter().flat_map(|it| it.inputs.iter().chain(&it.results)));
    if types.into_iter().all(|ty| split(ty)[..] == [ty]) { Legality::Legal } else { Legality::Illegal }
}

/// Converts a function's signatures, and all the ops that pass values to them.
fn convert_all_functions(rewriter: &mut Rewriter, _: Op) -> Attempt {
    for op in rewriter.walk(rewriter.root()) {
        if rewriter.is_erased(op) {
            continue;
        }
        rewriter.focus(op);
        if let Some(signature) = rewriter.function_type_of(op) {
            let (inputs, results) =
                (rewriter.convert_types(&signature.inputs)?, rewriter.convert_types(&signature.results)?);
            let (ty, body) = (rewriter.type_attr(rewriter.function_type(inputs, results)), rewriter.regions(op)[0]);
            rewriter.set_prop(op, "function_type", ty);
            rewriter.convert_region_types(body, None)?;
        } else if rewriter.is(op, func::CALL) || rewriter.is(op, func::RETURN) {
            let (operands, results) =
                (rewriter.converted_operands(op), rewriter.convert_types(&rewriter.types_of(rewriter.results(op)))?);
            let spec = OpSpec::new(if rewriter.is(op, func::CALL) { func::CALL } else { func::RETURN })
                .operands(&operands)
                .results(&results);
            let new = rewriter.insert(spec.prop("callee", rewriter.prop(op, "callee")));
            let values = rewriter.results(new).to_vec();
            rewriter.replace_converted(op, &values);
        } else if !rewriter.successors(op).is_empty() {
            rewriter.convert_successor_operands(op);
        }
    }
    Ok(())
}

#[test]
fn a_type_becomes_several_or_none() {
    let pattern = Pattern::new("Split wide integers", "Two halves hold what the whole does.", convert_all_functions);
    let conversion = Conversion {
        types: Some(TypeConverter::new(|_, ty| Ok(split(ty)))),
        order: Order::AsWritten,
        ..Conversion::new(
            ConversionTarget::default().dynamic(&["func", "cf"], legality),
            PatternSet::default().with(&[func::FUNC], pattern),
        )
    };
    let (mut ir, mut history) = (program(BEFORE), History::default());
    history.verifies_each_rewrite = true;
    let root = ir.root();
    conversion.run(&mut Rewriter::new(&mut ir, &mut history), root).unwrap();
    let text = |ir: &Ir| print(ir, ir.root(), PrintOptions::default());
    assert_eq!(text(&ir), text(&program(AFTER)));
}
