//! The `func` dialect: functions, calls and returns.

mod bufferize;
pub(super) mod semantics;

pub use bufferize::ACCESS;

use super::constraints::{ANY, FUNCTION};
use super::function_like::{resolve_function, verify_call, verify_call_types, verify_return};
use crate::ir::{Attr, AttrConstraint, Dialect, Ir, Op, OpSpec, Result, Symbols, Trait, Type, Value, error, msg};
use crate::rewrite::{Attempt, Rewriter};
use crate::syntax::{Parser, Printer};

pub const FUNC: &str = "func.func";
pub const RETURN: &str = "func.return";
pub const CALL: &str = "func.call";
pub const CALL_INDIRECT: &str = "func.call_indirect";
pub const CONSTANT: &str = "func.constant";

pub(super) fn define(d: &mut Dialect) {
    d.op(FUNC, "A function, or the declaration of one.")
        .function_like()
        .optional_prop("sym_visibility", AttrConstraint::String)
        .optional_prop("no_inline", AttrConstraint::Unit)
        .traits(&[Trait::AffineScope])
        .default_dialect("func")
        .verify(verify_declaration);

    d.op(RETURN, "Leaves the function, with its results.")
        .operands("operands", ANY)
        .format("attr-dict ($operands^ `:` type($operands))?")
        .inside(&[FUNC])
        .traits(&[Trait::Terminator, Trait::ReturnLike])
        .pure()
        .verify(verify_return);

    d.op(CALL, "Calls a function by its name.")
        .operands("operands", ANY)
        .results("results", ANY)
        .prop("callee", AttrConstraint::SymbolRef)
        .signature_attrs()
        .optional_prop("no_inline", AttrConstraint::Unit)
        .format("$callee `(` $operands `)` attr-dict `:` functional-type($operands, $results)")
        .calls("callee", "operands")
        .verify_late(|ir, op, symbols| verify_call(ir, op, FUNC, symbols));

    d.op(CALL_INDIRECT, "Calls the function that a value stands for.")
        .operand("callee", FUNCTION)
        .operands("callee_operands", ANY)
        .results("results", ANY)
        .signature_attrs()
        .syntax(parse_indirect_call, print_indirect_call)
        .calls("callee", "callee_operands")
        .verify(verify_indirect_call)
        .pattern("Call directly", "The callee is a constant, so it can be called by its name.", call_directly);

    d.op(CONSTANT, "A function as a value.")
        .result("result", ANY)
        .prop("value", AttrConstraint::SymbolRef)
        .format("attr-dict $value `:` type($result)")
        .result_name("f")
        .traits(&[Trait::ConstantLike])
        .pure()
        .verify_late(verify_constant);
    semantics::define(d);
    bufferize::define(d);
    d.inlinable();
}

pub fn return_op(values: &[Value]) -> OpSpec<'static> {
    OpSpec::new(RETURN).operands(values)
}

/// `callee` is a symbol reference.
pub fn call(callee: Attr, arguments: &[Value], results: &[Type]) -> OpSpec<'static> {
    OpSpec::new(CALL).prop("callee", callee).operands(arguments).results(results)
}

fn parse_indirect_call<'a>(parser: &mut Parser<'a>, spec: &mut OpSpec<'a>) -> Result {
    let callee = parser.operand()?;
    let arguments = parser.delimited("(", ")", Parser::operand)?;
    parser.attr_dict(spec)?;
    parser.expect(":")?;
    let (inputs, results) = parser.signature()?;
    spec.results.extend_from_slice(&results);
    let callee_type = parser.ir.function_type(inputs.clone(), results);
    spec.operands.push(parser.resolve(callee, callee_type)?);
    spec.operands.extend(parser.resolve_each(&arguments, &inputs)?);
    Ok(())
}

fn print_indirect_call(printer: &mut Printer, op: Op) {
    let (callee, arguments) = (printer.ir.get(op, "callee"), printer.ir.group(op, "callee_operands"));
    printer.text(" ").value(callee).text("(").values(arguments).text(")");
    printer.attr_dict(op, &[]).text(" : ").type_of(callee);
}

fn verify_indirect_call(ir: &Ir, op: Op) -> Result {
    let callee = ir.as_function(ir.get_type(op, "callee"));
    callee.map_or(Ok(()), |callee| verify_call_types(ir, op, ir.group(op, "callee_operands"), callee))
}

fn call_directly(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let constant = rewriter.defined_by(rewriter.get(op, "callee"), CONSTANT);
    let callee = constant.and_then(|it| rewriter.prop(it, "value")).ok_or("its callee is not a `func.constant`")?;
    let results = rewriter.types_of(rewriter.results(op));
    rewriter.replace_with(op, call(callee, rewriter.group(op, "callee_operands"), &results));
    Ok(())
}

fn verify_declaration(ir: &Ir, op: Op) -> Result {
    if ir.body(op).is_some() || ir.visibility(op) != "public" {
        return Ok(());
    }
    let declaration = msg!("declare it as `func.func private @{}`", ir.symbol_name(op).unwrap_or_default());
    Err(error!("has no body, so it cannot be public").help(declaration))
}

fn verify_constant(ir: &Ir, op: Op, symbols: &Symbols) -> Result {
    let function = resolve_function(ir, op, "value", FUNC, symbols)?;
    match ir.type_prop(function, "function_type").filter(|&ty| ty != ir.result_type(op)) {
        Some(ty) => Err(error!("has the type {}, but its function has {}", ir.result_type(op), ty)
            .note(ir.loc(function), msg!("the function is defined here"))),
        None => Ok(()),
    }
}
