//! Functions and returns.

use super::flags::{CALLING_CONVENTION, CONVENTION_PREFIX, LINKAGE_PREFIX, Prefix, UNNAMED_PREFIX, VISIBILITY_PREFIX};
use super::globals::{linked, parse_comdat, print_comdat};
use super::types::{SIGNATURE, VALUE, as_signature, ellipsis, function_type, parse_variadic};
use super::{FUNC, RETURN};
use crate::dialects::function_like::{self, ARG_ATTRS, BuiltinSignature, RESULT_ATTRS};
use crate::ir::{
    Arity, Attr, AttrConstraint, Dialect, Ir, Op, OpSpec, Result, Shared, Trait, Type, attr_constraint, ensure, error,
    list,
};
use crate::syntax::{Parser, Printer, RegionStyle};

pub(super) const SIGNATURE_ATTR: AttrConstraint = attr_constraint!("an `!llvm.func`", TypeAttrOf(list![SIGNATURE]));

const PREFIXES: [Prefix; 4] = [LINKAGE_PREFIX, VISIBILITY_PREFIX, UNNAMED_PREFIX, CONVENTION_PREFIX];

/// What LLVM's optimizer and code generator are told of a function.
const HINTS: &str = "convergent personality garbageCollector passthrough function_entry_count memory_effects \
    arm_streaming arm_locally_streaming arm_streaming_compatible arm_new_za arm_in_za arm_out_za arm_inout_za \
    arm_preserves_za frame_pointer target_cpu tune_cpu reciprocal_estimates prefer_vector_width target_features \
    no_infs_fp_math no_nans_fp_math no_signed_zeros_fp_math denormal_fp_math denormal_fp_math_f32 fp_contract \
    instrument_function_entry instrument_function_exit no_inline always_inline inline_hint no_unwind will_return \
    optimize_none vec_type_hint work_group_size_hint reqd_work_group_size intel_reqd_sub_group_size uwtable_kind";

const VSCALE_RANGE: &str = "llvm.vscale_range";

pub(super) fn define(d: &mut Dialect) {
    d.attr_def(VSCALE_RANGE)
        .param("minRange", AttrConstraint::AnyInteger)
        .param("maxRange", AttrConstraint::AnyInteger)
        .format("`<` struct(params) `>`");
    linked(d.op(FUNC, "A function, or the declaration of one. It has at most one result."))
        .prop("function_type", SIGNATURE_ATTR)
        .optional_prop("sym_visibility", AttrConstraint::String)
        .enum_prop("CConv", &CALLING_CONVENTION)
        .optional_prop("vscale_range", AttrConstraint::Dialect(Shared::Static(VSCALE_RANGE)))
        .signature_attrs()
        .kept_props(HINTS)
        .region("body", Arity::Many)
        .traits(&[Trait::AutomaticAllocationScope, Trait::AffineScope])
        .with(BuiltinSignature(|ir, ty| as_signature(ir, ty).map(|(it, _)| ir.function_type(it.inputs, it.results))))
        .syntax(parse, print)
        .verify_types(verify_types)
        .verify(function_like::verify_function);
    d.op(RETURN, "Leaves the function, with its result.")
        .optional_operand("arg", VALUE)
        .format("attr-dict ($arg^ `:` type($arg))?")
        .traits(&[Trait::Terminator, Trait::ReturnLike])
        .pure()
        .verify(|ir, op| match ir.parent_op(op) {
            Some(parent) if ir.is(parent, FUNC) => function_like::verify_return(ir, op),
            _ => Ok(()),
        });
}

pub(super) fn is_variadic(ir: &Ir, function: Op) -> bool {
    ir.type_prop(function, "function_type").and_then(|ty| as_signature(ir, ty)).is_some_and(|signature| signature.1)
}

fn verify_types(ir: &Ir, op: Op) -> Result {
    let signature = ir.signature(op);
    match signature.inputs.iter().chain(&signature.results).find(|&&ty| !VALUE.holds(ir, ty)) {
        Some(&ty) => Err(error!("takes and gives only types of the llvm dialect, which {} is not", ty)),
        None => Ok(()),
    }
}

fn parse<'a>(parser: &mut Parser<'a>, spec: &mut OpSpec<'a>) -> Result {
    PREFIXES.iter().for_each(|prefix| prefix.parse(parser, spec));
    let name = parser.symbol_name()?;
    let (mut named, is_named) = (Vec::new(), parser.peek_second().text.starts_with('%'));
    let (inputs, is_variadic) =
        parse_variadic(parser, &mut |parser| function_like::parse_input(parser, is_named.then_some(&mut named)))?;
    let results = function_like::parse_results(parser)?;
    ensure!(results.len() <= 1, "an `llvm.func` has at most one result; a struct can hold several");
    let ir = &*parser.ir;
    let (inputs, arg_attrs): (Vec<Type>, Vec<Attr>) = inputs.into_iter().unzip();
    let ty = function_type(ir, &inputs, results.first().map(|result| result.0), is_variadic);
    *spec = std::mem::take(spec)
        .prop("sym_name", ir.string_attr(&name))
        .prop("function_type", ir.type_attr(ty))
        .prop(ARG_ATTRS, ir.signature_attrs_prop(arg_attrs))
        .prop(RESULT_ATTRS, ir.signature_attrs_prop(results.iter().map(|result| result.1).collect()));
    if parser.eat("vscale_range") {
        let bounds = parser.delimited("(", ")", |parser| parser.attr_of_type(Type::I32))?;
        ensure!(bounds.len() == 2, "`vscale_range` has a least and a greatest value");
        spec.props.push(("vscale_range", parser.ir.dialect_attr(VSCALE_RANGE, bounds)));
    }
    parse_comdat(parser, spec)?;
    parser.attr_dict_with_keyword(spec)?;
    spec.regions.push(if parser.at("{") { parser.region(&named)? } else { parser.ir.new_region() });
    Ok(())
}

const SPELT: [&str; 10] = [
    "sym_name",
    "function_type",
    ARG_ATTRS,
    RESULT_ATTRS,
    "linkage",
    "visibility_",
    "unnamed_addr",
    "CConv",
    "vscale_range",
    "comdat",
];

fn print(printer: &mut Printer, op: Op) {
    let ir = printer.ir;
    PREFIXES.iter().for_each(|prefix| prefix.print(printer, op));
    printer.text(" ").symbol_name(ir.symbol_name(op).unwrap_or_default());
    function_like::print_signature(printer, op, ellipsis(ir.signature(op).inputs.len(), is_variadic(ir, op)));
    if let Some((_, bounds)) = ir.prop(op, "vscale_range").and_then(|range| ir.as_dialect_attr(range)) {
        printer.text(" vscale_range(").list(bounds.iter().copied(), Printer::attr_without_type).text(")");
    }
    print_comdat(printer, op);
    printer.attr_dict_with_keyword(op, &SPELT);
    if ir.body(op).is_some() {
        printer.text(" ").region(ir.regions(op)[0], RegionStyle::BODY);
    }
}
