//! What the `format` fuzz target does. It is in the crate because formats are no part of the public API.

use crate::dialects::constraints::{ANY, INDEX};
use crate::dialects::index_list::DYNAMIC_INDEX_LIST;
use crate::dialects::registry;
use crate::ir::{Arity, AttrConstraint, Dialect, EnumDef, OpDef, Presence, Registry, Trait, Type, TypeConstraint};
use crate::syntax::{DefinitionError, PrintOptions, Printer, Source, parse, print};
use crate::verify::verify;

/// The first line is the format of an op and of a type. Each further line is text that may follow their names.
pub fn format(data: &[u8]) {
    let text = String::from_utf8_lossy(data);
    let mut lines = text.lines();
    let format = lines.next().unwrap_or_default();
    for (registry, prefix) in [(with_op(format), "t.op"), (with_type(format), "%t = \"u.op\"() : () -> !t<type")] {
        match registry {
            Ok(registry) => lines.clone().for_each(|line| read_twice(&registry, &[prefix, line].concat())),
            Err(fault) => assert!(fault.offset.is_some_and(|offset| format.is_char_boundary(offset)), "{fault}"),
        }
    }
}

/// A format may be ambiguous, so what it prints need not read back. Reading it must only not panic.
fn read_twice(registry: &Registry, op: &str) {
    if let Ok(printed) = reprint(registry, op, false) {
        _ = reprint(registry, &printed, false);
    }
}

/// Reads, verifies and prints one op, which may use `%0` and `%1` of type `index`, `%2` of type `f32`, `^bb1` and `^bb2`.
pub(crate) fn reprint(registry: &Registry, op: &str, generic: bool) -> Result<String, String> {
    let text = format!(
        "\"u.outer\"() ({{
           %0 = \"u.first\"() : () -> index
           %1 = \"u.second\"() : () -> index
           %2 = \"u.third\"() : () -> f32
           {op}
         ^bb1: \"u.end\"() : () -> ()
         ^bb2: \"u.end\"() : () -> ()
         }}) : () -> ()"
    );
    let (ir, outcome) = parse(registry, &Source::new("test.mlir", text));
    if let Some(error) = outcome.err().or_else(|| verify(&ir).into_iter().next()) {
        return Err(Printer::new(&ir).plain_text(&error.message));
    }
    let text = print(&ir, ir.root(), PrintOptions { generic, ..PrintOptions::default() });
    let lines = text.lines().skip_while(|line| !line.contains("u.third")).skip(1);
    let lines = lines.take_while(|line| !line.starts_with("  ^bb1")).map(|line| line.trim_start());
    Ok(lines.collect::<Vec<_>>().join("\n"))
}

/// Adds one part to an op.
type AddPart = fn(&mut OpDef, &str);

const PARTS: &[(&str, AddPart)] = &[
    ("one", |def, name| _ = def.operand(name, ANY)),
    ("maybe", |def, name| _ = def.optional_operand(name, ANY)),
    ("many", |def, name| _ = def.operands(name, ANY)),
    ("indices", |def, name| _ = def.operands(name, INDEX)),
    ("boxed", |def, name| _ = def.result(name, TypeConstraint::Dialect("t.box".into()))),
    ("result", |def, name| _ = def.result(name, ANY)),
    ("outputs", |def, name| _ = def.results(name, ANY)),
    ("count", |def, name| _ = def.prop(name, AttrConstraint::Int(Type::I32))),
    ("flag", |def, name| _ = def.optional_prop(name, AttrConstraint::Unit)),
    ("label", |def, name| _ = def.optional_prop(name, AttrConstraint::String)),
    ("anything", |def, name| _ = def.optional_prop(name, AttrConstraint::Any)),
    ("sizes", |def, name| _ = def.prop(name, AttrConstraint::Ints(Type::I64))),
    ("mode", |def, name| {
        _ = def.prop_with(name, AttrConstraint::of_enum(&MODE), Presence::with_default(|ir| ir.enum_attr(&MODE, 0)))
    }),
    ("body", |def, name| _ = def.region(name, Arity::Many)),
    ("other", |def, name| _ = def.region(name, Arity::Many)),
    ("cases", |def, name| _ = def.regions(name, Arity::Many)),
    ("left", |def, name| _ = def.operands("for_left", ANY).successor(name, "for_left")),
    ("right", |def, name| _ = def.operands("for_right", ANY).successor(name, "for_right")),
];

static MODE: EnumDef = EnumDef::flags("t.mode", "|", &[("none", 0), ("read", 1), ("write", 2)]);

/// A registry with the op `t.op`, which has the [`PARTS`] that the format mentions.
pub(crate) fn with_op(format: &str) -> Result<Registry, DefinitionError> {
    with_op_of(format, format)
}

/// The same, with the parts that `mentions` has.
pub(crate) fn with_op_of(mentions: &str, format: &str) -> Result<Registry, DefinitionError> {
    let mut dialect = dialect_with_box();
    let def = dialect
        .op("t.op", "")
        .format(format)
        .directive(&DYNAMIC_INDEX_LIST)
        .traits(&[Trait::NoTerminator, Trait::Terminator]);
    for (name, add) in PARTS.iter().filter(|part| mentions.contains(&["$", part.0].concat())) {
        add(def, name);
    }
    registry().with_dialect(dialect)
}

/// A registry with the type `t.type`, which has the parameters that the format mentions. `params` mentions two.
pub(crate) fn with_type(format: &str) -> Result<Registry, DefinitionError> {
    let (mut dialect, has) = (dialect_with_box(), |name| format.contains(name));
    let def = dialect.type_def("t.type").format(format);
    if has("$count") || has("params") {
        def.param("count", AttrConstraint::Int(Type::I32));
    }
    if has("$label") || has("params") {
        def.param_with("label", AttrConstraint::String, Presence::Optional);
    }
    if has("$width") {
        def.param_with("width", AttrConstraint::Int(Type::I32), Presence::with_default(|ir| ir.int_attr(Type::I32, 8)));
    }
    if has("$members") {
        def.list_param("members", AttrConstraint::TypeAttr);
    }
    if has("$boxed") {
        def.param("boxed", AttrConstraint::TypeAttrOf(vec![TypeConstraint::Dialect("t.box".into())].into()));
    }
    registry().with_dialect(dialect)
}

fn dialect_with_box() -> Dialect {
    let mut dialect = Dialect::new("t");
    dialect.enums.push((&MODE).into());
    dialect.type_def("t.box").param("held", AttrConstraint::TypeAttr).format("`<` $held `>`");
    dialect
}
