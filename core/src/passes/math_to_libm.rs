//! `convert-math-to-libm`: the ops of math become calls of the C library's functions.

use super::{Options, Pass};
use crate::dialects::builtin::MODULE;
use crate::dialects::linalg::is_in_implied_body;
use crate::dialects::{arith, func};
use crate::ir::{Attr, AttrKind, Ir, Op, OpSpec, Result, Trait, Type, Value, limits};
use crate::rewrite::{
    Attempt, Conversion, ConversionTarget, Cursor, Legality, Order, Pattern, PatternSet, Rewriter, require,
};

pub static PASS: Pass = Pass {
    name: "convert-math-to-libm",
    summary: "Turns math into calls of the C library, such as `erff`, one element at a time.",
    anchor: Some(MODULE),
    options: &[],
    run,
};

/// The library's name for each is the op's, but for `fabs` and `pow`.
#[rustfmt::skip]
const FUNCTIONS: &[&str] = &[
    "math.absf", "math.acos", "math.acosh", "math.asin", "math.asinh", "math.atan", "math.atan2", "math.atanh",
    "math.cbrt", "math.ceil", "math.cos", "math.cosh", "math.erf", "math.erfc", "math.exp", "math.exp2", "math.expm1",
    "math.floor", "math.fma", "math.log", "math.log10", "math.log1p", "math.log2", "math.powf", "math.round",
    "math.roundeven", "math.rsqrt", "math.sin", "math.sinh", "math.sqrt", "math.tan", "math.tanh", "math.trunc",
];

const PATTERNS: &[(&[&str], Pattern)] = &[
    (
        FUNCTIONS,
        Pattern::new(
            "Call libm",
            "The C library has this function, for `f64` and with an `f` for `f32`.",
            call_library,
        ),
    ),
    (
        FUNCTIONS,
        Pattern::new(
            "Compute in f32",
            "The C library has no functions for 16-bit floats, so it goes through `f32`.",
            widen,
        ),
    ),
    (FUNCTIONS, Pattern::new("Compute each element", "The C library's functions take no vectors.", scalarize)),
];

fn run(rewriter: &mut Rewriter, scope: Op, _: &Options) -> Result {
    let legality = |ir: &Ir, op| if is_in_implied_body(ir, op) { Legality::Legal } else { Legality::Unknown };
    let target = ConversionTarget::default().legal(&[ConversionTarget::OTHER_OPS]).dynamic(FUNCTIONS, legality);
    let conversion = Conversion::new(target, PatternSet::of(PATTERNS));
    Conversion { order: Order::AsWritten, ..conversion }.run(rewriter, scope)
}

/// The same op on other operands, which have one type.
fn like(rewriter: &mut Rewriter, op: Op, operands: &[Value]) -> Value {
    let name = rewriter.op_name(op).to_owned();
    let spec = OpSpec::new(&name).operands(operands).prop("fastmath", rewriter.prop(op, "fastmath"));
    rewriter.insert_value(spec.result(rewriter.type_of(operands[0])))
}

fn call_library(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let ty = rewriter.result_type(op);
    require!(ty == Type::F32 || ty == Type::F64, "the C library has no function for {}", ty);
    let stem = match &rewriter.op_name(op)["math.".len()..] {
        "absf" => "fabs",
        "powf" => "pow",
        // MLIR calls `rsqrt`, which few C libraries have.
        "rsqrt" => "sqrt",
        same => same,
    };
    let name = [stem, if ty == Type::F32 { "f" } else { "" }].concat();
    let operands = rewriter.operands(op).to_vec();
    let signature = rewriter.function_type(vec![ty; operands.len()], vec![ty]);
    let callee = rewriter.make_attr(AttrKind::SymbolRef(vec![rewriter.name(&name)]));
    if let Some(existing) = rewriter.find_symbol(op, callee) {
        let fits =
            rewriter.is(existing, func::FUNC) && rewriter.type_prop(existing, "function_type") == Some(signature);
        require!(fits, "it needs the library's `{}`, but the module has something else by that name", name);
        require!(!rewriter.contains(existing, op), "it is inside `{}`, which would then call itself", name);
    } else {
        let module = rewriter.enclosing(op, Trait::SymbolTable).and_then(|table| rewriter.body(table));
        let start = Cursor::start_of(rewriter, module.ok_or("it is in no module")?);
        let declaration = OpSpec::new(func::FUNC)
            .prop("sym_name", rewriter.string_attr(&name))
            .prop("sym_visibility", rewriter.string_attr("private"))
            .prop("function_type", rewriter.type_attr(signature))
            .attrs(rewriter.with_entry(Attr::EMPTY_DICT, "llvm.readnone", Some(Attr::UNIT)))
            .region(rewriter.new_region());
        rewriter.at(start, |rewriter| rewriter.insert(declaration));
    }
    let mut value = rewriter.insert_value(func::call(callee, &operands, &[ty]));
    if rewriter.is(op, "math.rsqrt") {
        let one = rewriter.insert_value(arith::constant(rewriter, rewriter.float_attr(ty, 1.0)));
        value = rewriter.insert_value(arith::binary(rewriter, "arith.divf", one, value));
    }
    rewriter.replace_op(op, &[value]);
    Ok(())
}

fn widen(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let ty = rewriter.result_type(op);
    require!(rewriter.is_float(ty) && rewriter.bit_width(ty) == Some(16), "it does not give a 16-bit float");
    let operands = rewriter.operands(op).to_vec().into_iter();
    let wide: Vec<Value> = operands.map(|it| rewriter.insert_value(arith::cast("arith.extf", it, Type::F32))).collect();
    let value = like(rewriter, op, &wide);
    rewriter.replace_with(op, arith::cast("arith.truncf", value, ty));
    Ok(())
}

fn scalarize(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let ty = rewriter.result_type(op);
    let vector =
        rewriter.as_vector(ty).filter(|it| !it.scalable.contains(&true)).ok_or("it gives no vector of fixed size")?;
    let (shape, element, count) =
        (vector.shape.clone(), vector.element, rewriter.element_count(ty).unwrap_or(i64::MAX));
    require!(count <= limits::UNROLLED, "it has {} elements, and the limit is {}", count, limits::UNROLLED);
    let zeros = rewriter.splat_attr(ty, rewriter.float_attr(element, 0.0));
    let (mut whole, operands) =
        (rewriter.insert_value(arith::constant(rewriter, zeros)), rewriter.operands(op).to_vec());
    for ordinal in 0..count {
        let index = |dim: usize| ordinal / shape[dim + 1..].iter().product::<i64>() % shape[dim];
        let position = rewriter.ints_attr(Type::I64, (0..shape.len()).map(index).collect());
        let at = |name| OpSpec::new(name).prop("static_position", position);
        let extract = |&operand: &Value| rewriter.insert_value(at("vector.extract").operand(operand).result(element));
        let elements: Vec<Value> = operands.iter().map(extract).collect();
        let value = like(rewriter, op, &elements);
        whole = rewriter.insert_value(at("vector.insert").operand(value).operand(whole).result(ty));
    }
    rewriter.replace_op(op, &[whole]);
    Ok(())
}
