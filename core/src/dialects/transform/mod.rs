//! The part of the `transform` dialect that `transform-interpreter` runs: scripts that steer rewrites by hand.
//!
//! MLIR's dialect has hundreds of ops. The others pass through in generic form, and so do all its types.

mod sequences;

pub use sequences::*;

use crate::ir::{
    Arity, Attr, AttrKind, Dialect, EnumDef, Ir, Op, Presence, PropKind, Result, Trait, Type, TypeConstraint, TypeKind,
    error,
};
use crate::syntax::{Directive, Parsed, Parser, Printer, RegionStyle};

pub const MATCH: &str = "transform.structured.match";
pub const APPLY_PATTERNS: &str = "transform.apply_patterns";
pub const CANONICALIZATION: &str = "transform.apply_patterns.canonicalization";
pub const EXPRESSION_PATTERNS: &str = "transform.apply_patterns.emitc.expressions";
pub const CREATE_EXPRESSION: &str = "transform.expression.create";
pub const MATCH_ROOT: &str = "transform.expression.match.root";
pub const REMARK: &str = "transform.debug.emit_remark_at";

/// Other dialects have handles too, such as `!pdl.operation`.
const HANDLE: TypeConstraint = TypeConstraint::Where("a handle, such as `!transform.any_op`", |ir, ty| {
    matches!(ir.type_kind(ty), TypeKind::Opaque(_))
});

pub static INTERFACE: EnumDef = EnumDef {
    name: "transform.interface",
    cases: &[("LinalgOp", 0), ("TilingInterface", 1), ("LoopLikeInterface", 2)],
    separator: None,
};

const NAMES: PropKind =
    PropKind::Where("an array of strings", |ir, attr| is_array_of(ir, attr, |it| ir.as_str(it).is_some()));
const TYPES: PropKind =
    PropKind::Where("an array of types", |ir, attr| is_array_of(ir, attr, |it| ir.as_type(it).is_some()));
const DICTIONARY: PropKind =
    PropKind::Where("a dictionary", |ir, attr| matches!(ir.attr_kind(attr), AttrKind::Dict(_)));
const NO_LIMIT: Presence = Presence::Default(|ir| ir.int_attr(Type::I64, -1));

pub(super) fn define(d: &mut Dialect) {
    d.is_partial = true;
    sequences::define(d);

    d.op(MATCH, "Finds the ops inside one op that have a given name, interface, attributes or types.")
        .operand("target", HANDLE)
        .result("results", HANDLE)
        .optional_prop("ops", NAMES)
        .optional_prop("interface", PropKind::Keyword(&INTERFACE, Type::I32))
        .optional_prop("op_attrs", DICTIONARY)
        .optional_prop("filter_result_type", PropKind::Type)
        .optional_prop("filter_operand_types", TYPES)
        .format(
            " {ops@braced($ops)} {interface@braced($interface)} {attributes $op_attrs} \
             {filter_result_type = $filter_result_type} {filter_operand_types = $filter_operand_types} \
             in $target attr-dict : functional-type($target, $results)",
        )
        .directive(&BRACED);

    d.op(APPLY_PATTERNS, "Applies the patterns that it lists inside each op of a handle, until none applies.")
        .operand("target", HANDLE)
        .optional_prop("apply_cse", PropKind::Unit)
        .prop_with("max_iterations", PropKind::Int(Type::I64), NO_LIMIT)
        .prop_with("max_num_rewrites", PropKind::Int(Type::I64), NO_LIMIT)
        .region("patterns", Arity::Optional)
        .traits(&[Trait::GraphRegions, Trait::NoTerminator])
        .format(" to $target @list($patterns) attr-dict : type($target)")
        .directive(&LIST)
        .verify(verify_pattern_list);

    d.op(CANONICALIZATION, "Stands for the patterns of `canonicalize`.").format(" attr-dict");
    d.op(EXPRESSION_PATTERNS, "Stands for the pattern that folds an `emitc.expression` into its user.")
        .format(" attr-dict");

    d.op(CREATE_EXPRESSION, "Wraps each op of a handle, which it consumes, in an `emitc.expression`.")
        .operand("target", HANDLE)
        .result("expressions", HANDLE)
        .format(" $target attr-dict : functional-type($target, $expressions)");

    d.op(MATCH_ROOT, "Passes on the ops whose one use is in another expression, and that can move to just before it.")
        .operand("target", HANDLE)
        .result("roots", HANDLE)
        .format(" in $target attr-dict : functional-type($target, $roots)");

    d.op(REMARK, "Leaves a remark at each op of a handle.")
        .operand("at", HANDLE)
        .prop("message", PropKind::String)
        .format(" $at, $message attr-dict : type($at)");
}

fn is_array_of(ir: &Ir, attr: Attr, is_element: impl Fn(Attr) -> bool) -> bool {
    ir.as_array(attr).is_some_and(|elements| elements.iter().copied().all(is_element))
}

/// The name that a handle of type `!transform.op<"name">` allows; `None` if it allows any.
pub fn allowed_name(ir: &Ir, handle: Type) -> Option<&str> {
    let TypeKind::Opaque(opaque) = ir.type_kind(handle) else { return None };
    opaque.text.strip_prefix("op<\"")?.strip_suffix("\">")
}

fn verify_pattern_list(ir: &Ir, op: Op) -> Result {
    let is_misplaced = |&child: &Op| {
        ir.def(child).is_registered() && !matches!(ir.op_name(child), CANONICALIZATION | EXPRESSION_PATTERNS)
    };
    match ir.children(op).find(is_misplaced) {
        Some(child) => Err(error!("holds only ops that name patterns, not {}", child).at(ir.loc(child))),
        None => Ok(()),
    }
}

/// A property between braces, which a format cannot spell.
static BRACED: Directive = Directive { name: "braced", parse: parse_braced, print: print_braced };

fn parse_braced(parser: &mut Parser, parsed: &mut Parsed, args: &[&'static str]) -> Result {
    parser.expect("{")?;
    let kind = parser.def().prop_def(args[0]).map_or(PropKind::Any, |prop| prop.kind);
    parsed.spec.props.push((args[0], parser.prop(kind)?));
    parser.expect("}")
}

fn print_braced(printer: &mut Printer, op: Op, args: &[&'static str]) {
    if let Some((prop, value)) = printer.ir.def(op).prop_def(args[0]).zip(printer.ir.prop(op, args[0])) {
        printer.text("{").prop(prop.kind, value).text("}");
    }
}

/// A region that has a block even when it has no op.
static LIST: Directive = Directive {
    name: "list",
    parse: |parser, parsed, _| {
        let region = parser.region(&[])?;
        if parser.ir.entry_block(region).is_none() {
            parser.ir.append_block(region, &[], Default::default());
        }
        parsed.spec.regions.push(region);
        Ok(())
    },
    print: |printer, op, _| _ = printer.region(printer.ir.regions(op)[0], RegionStyle::FULL),
};
