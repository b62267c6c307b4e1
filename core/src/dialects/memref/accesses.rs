//! Reading and writing elements.

use super::rules::{ALIGNMENT, check_same_element, verify_indices};
use crate::dialects::constraints::{ANY, ANY_MEMREF, INDEX, MEMREF};
use crate::ir::{Attr, Dialect, Ir, Op, OpDef, Presence, PropKind, Result, Type, ensure, msg, shapes_agree};
use crate::syntax::{Directive, Parsed, Parser, Printer};

pub(super) fn define(d: &mut Dialect) {
    element_access(d.op("memref.load", "Reads one element of a buffer."), "result")
        .result("result", ANY)
        .format(" $memref[$indices] attr-dict : type($memref)")
        .reads("memref");

    element_access(d.op("memref.store", "Writes one element of a buffer.").operand("value", ANY), "value")
        .format(" $value, $memref[$indices] attr-dict : type($memref)")
        .writes("memref");

    d.op("memref.copy", "Copies every element of one buffer into another of the same shape.")
        .operand("source", ANY_MEMREF)
        .operand("target", ANY_MEMREF)
        .format(" $source, $target attr-dict : type($source) to type($target)")
        .verify(verify_copy)
        .reads("source")
        .writes("target");

    d.op("memref.prefetch", "Hints that an element, or an instruction, will soon be needed.")
        .operand("memref", MEMREF)
        .operands("indices", INDEX)
        .prop("isWrite", PropKind::Bool)
        .prop("localityHint", PropKind::Int(Type::I32))
        .prop("isDataCache", PropKind::Bool)
        .format(" $memref[$indices], @flag($isWrite), locality<$localityHint>, @flag($isDataCache) attr-dict : type($memref)")
        .directive(&FLAG)
        .verify_types(verify_indices)
        .verify(verify_locality)
        .writes("memref");
}

/// What `load` and `store` share. `element` names the value that goes in or out.
fn element_access<'a>(def: &'a mut OpDef, element: &'static str) -> &'a mut OpDef {
    def.operand("memref", MEMREF)
        .operands("indices", INDEX)
        .prop_with("nontemporal", PropKind::Bool, Presence::Implied(|_| Attr::FALSE))
        .optional_prop("alignment", ALIGNMENT)
        .derive_type(element, "the element type", "memref", Ir::element_type)
        .verify_types(verify_indices)
}

fn verify_copy(ir: &Ir, op: Op) -> Result {
    let (source, target) = (ir.get_type(op, "source"), ir.get_type(op, "target"));
    let shapes = ir.shape(source).zip(ir.shape(target));
    ensure!(
        shapes.is_none_or(|(from, to)| shapes_agree(from, to)),
        "needs one shape, but has {} and {}",
        source,
        target
    );
    check_same_element(ir, source, target)
}

fn verify_locality(ir: &Ir, op: Op) -> Result {
    let locality = ir.int_prop(op, "localityHint").unwrap_or_default();
    ensure!((0..=3).contains(&locality), "needs a locality from 0 to 3, but has {}", locality);
    Ok(())
}

/// One of `prefetch`'s two flags, as a word.
static FLAG: Directive = Directive { name: "flag", parse: parse_flag, print: print_flag };

/// The words for true and for false.
fn words(prop: &str) -> (&'static str, &'static str) {
    if prop == "isWrite" { ("write", "read") } else { ("data", "instr") }
}

fn parse_flag(parser: &mut Parser, parsed: &mut Parsed, args: &[&'static str]) -> Result {
    let (yes, no) = words(args[0]);
    let value = parser.eat(yes);
    if !value && !parser.eat(no) {
        return Err(parser.expected_message(msg!("`{}` or `{}`", yes, no)));
    }
    parsed.spec.props.push((args[0], Attr::bool(value)));
    Ok(())
}

fn print_flag(printer: &mut Printer, op: Op, args: &[&'static str]) {
    let (yes, no) = words(args[0]);
    printer.text(if printer.ir.prop(op, args[0]) == Some(Attr::TRUE) { yes } else { no });
}
