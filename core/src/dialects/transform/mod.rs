//! The part of the `transform` dialect that `transform-interpreter` runs: scripts that steer rewrites by hand.
//!
//! MLIR's dialect has hundreds of ops. The others pass through in generic form, and so do its other types.

mod sequences;

pub use sequences::*;

use crate::dialects::constraints::STRINGS;
use crate::ir::{
    Arity, AttrConstraint, Dialect, EnumDef, Ir, Op, Presence, Result, Shared, Trait, Type, TypeConstraint,
    attr_constraint, error, list, type_constraint,
};
use crate::syntax::{Directive, DirectiveArg, RegionStyle};

pub const MATCH: &str = "transform.structured.match";
pub const APPLY_PATTERNS: &str = "transform.apply_patterns";
pub const CANONICALIZATION: &str = "transform.apply_patterns.canonicalization";
pub const EXPRESSION_PATTERNS: &str = "transform.apply_patterns.emitc.expressions";
pub const CREATE_EXPRESSION: &str = "transform.expression.create";
pub const MATCH_ROOT: &str = "transform.expression.match.root";
pub const REMARK: &str = "transform.debug.emit_remark_at";

/// The types of handles to any ops, and to ops of one name.
const ANY_OP: &str = "transform.any_op";
const NAMED_OP: &str = "transform.op";

/// Other dialects have handles too, such as `!pdl.operation`.
const HANDLE: TypeConstraint = type_constraint!(
    "a handle, such as `!transform.any_op`",
    AnyOf(list![Dialect(Shared::Static(ANY_OP)), Dialect(Shared::Static(NAMED_OP)), Opaque])
);

pub static INTERFACE: EnumDef =
    EnumDef::new("transform.interface", &[("LinalgOp", 0), ("TilingInterface", 1), ("LoopLikeInterface", 2)]);

const TYPES: AttrConstraint = attr_constraint!("an array of types", ArrayOf(list![TypeAttr]));

pub(super) fn define(d: &mut Dialect) {
    d.is_partial = true;
    d.add(crate::syntax::SimilarOps(&[]));
    d.type_def(ANY_OP);
    d.type_def(NAMED_OP).param("operation_name", AttrConstraint::String).format("`<` $operation_name `>`");
    sequences::define(d);
    let no_limit = || Presence::with_default(|ir| ir.int_attr(Type::I64, -1));

    d.op(MATCH, "Finds the ops inside one op that have a given name, interface, attributes or types.")
        .operand("target", HANDLE)
        .result("results", HANDLE)
        .optional_prop("ops", STRINGS)
        .optional_prop("interface", AttrConstraint::keyword_of(&INTERFACE, Type::I32))
        .optional_prop("op_attrs", AttrConstraint::Dictionary)
        .optional_prop("filter_result_type", AttrConstraint::TypeAttr)
        .optional_prop("filter_operand_types", TYPES)
        .format(
            "(`ops` `{` $ops^ `}`)? (`interface` `{` $interface^ `}`)? (`attributes` $op_attrs^)? \
             (`filter_result_type` `=` $filter_result_type^)? (`filter_operand_types` `=` $filter_operand_types^)? \
             `in` $target attr-dict `:` functional-type($target, $results)",
        );

    d.op(APPLY_PATTERNS, "Applies the patterns that it lists inside each op of a handle, until none applies.")
        .operand("target", HANDLE)
        .optional_prop("apply_cse", AttrConstraint::Unit)
        .prop_with("max_iterations", AttrConstraint::Int(Type::I64), no_limit())
        .prop_with("max_num_rewrites", AttrConstraint::Int(Type::I64), no_limit())
        .region("patterns", Arity::Optional)
        .traits(&[Trait::GraphRegions, Trait::NoTerminator])
        .format("`to` $target custom<PatternList>($patterns) attr-dict `:` type($target)")
        .directive(&LIST)
        .verify(verify_pattern_list);

    d.op(CANONICALIZATION, "Stands for the patterns of `canonicalize`.").format("attr-dict");
    d.op(EXPRESSION_PATTERNS, "Stands for the pattern that folds an `emitc.expression` into its user.")
        .format("attr-dict");

    d.op(CREATE_EXPRESSION, "Wraps each op of a handle, which it consumes, in an `emitc.expression`.")
        .operand("target", HANDLE)
        .result("expressions", HANDLE)
        .format("$target attr-dict `:` functional-type($target, $expressions)");

    d.op(MATCH_ROOT, "Passes on the ops whose one use is in another expression, and that can move to just before it.")
        .operand("target", HANDLE)
        .result("roots", HANDLE)
        .format("`in` $target attr-dict `:` functional-type($target, $roots)");

    d.op(REMARK, "Leaves a remark at each op of a handle.")
        .operand("at", HANDLE)
        .prop("message", AttrConstraint::String)
        .format("$at `,` $message attr-dict `:` type($at)");
}

/// The name that a handle of type `!transform.op<"name">` allows; `None` if it allows any.
pub fn allowed_name(ir: &Ir, handle: Type) -> Option<&str> {
    let Some((NAMED_OP, &[name])) = ir.as_dialect_type(handle) else { return None };
    ir.as_str(name)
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

/// A region that has a block even when it has no op.
static LIST: Directive = Directive {
    name: "PatternList",
    signatures: &[&[DirectiveArg::Region]],
    parse: |parser, state, _| {
        let region = parser.region(&[])?;
        if parser.ir.entry_block(region).is_none() {
            parser.ir.append_block(region, &[], Default::default());
        }
        state.spec.regions.push(region);
        Ok(())
    },
    print: |printer, op, _| _ = printer.region(printer.ir.regions(op)[0], RegionStyle::FULL),
};
