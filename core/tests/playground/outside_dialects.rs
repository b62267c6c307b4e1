//! Dialects that are defined outside the crate.

use backview::dialect::{
    Arity, AttrConstraint, DefaultValue, Dialect, DialectRegistry, OpBuilder, Trait, Type, TypeConstraint,
};
use backview::pass::Pass;
use backview::playground::{Batch, Diagnostic, Listener, Selection, Session, Side, ViewSettings};

use super::request;

fn registry(define: impl FnOnce(&mut Dialect)) -> DialectRegistry {
    let mut dialect = Dialect::new("t");
    define(&mut dialect);
    DialectRegistry::default().with(dialect).unwrap()
}

/// The lines of `source` inside its module after a pipeline, or else the first message.
fn outcome(dialects: &DialectRegistry, source: &str, pipeline: &str, generic: bool) -> String {
    let mut session = Session::run_in(&request(source, pipeline), dialects, &[]);
    if !session.succeeded() {
        return session.outcome().diagnostics[0].message.clone();
    }
    let text = session.text(Selection::Pipeline, Side::After, ViewSettings::default().with_generic(generic));
    text.lines().filter(|line| line.starts_with(' ')).map(str::trim).collect::<Vec<_>>().join("\n")
}

#[test]
fn constraints_are_verified_and_described() {
    let dialects = registry(|dialect| {
        let floats = TypeConstraint::Element([TypeConstraint::AnyFloat].into());
        let small = AttrConstraint::AllOf([AttrConstraint::Int(Type::I32), AttrConstraint::Range(1, 8)].into());
        dialect.attr_def("t.size").param("value", small).format("`<` $value `>`");
        dialect
            .op("t.op", "")
            .result("result", Arity::One, TypeConstraint::AllOf([TypeConstraint::Vector, floats].into()))
            .property("size", AttrConstraint::Dialect("t.size".into()))
            .format("$size attr-dict `:` type($result)");
    });
    let table = [
        ("%v = t.op #t.size<8> : vector<2xf32>", "%v = t.op <8> : vector<2xf32>"),
        (
            "%v = t.op <9> : vector<2xf32>",
            "`#t.size` needs its `value` to be an integer of type `i32` and from 1 to 8, but it is `9 : i32`",
        ),
        (
            "%v = t.op <1> : f32",
            "`t.op` needs its `result` to be a vector and made of elements that are each a float, but it is `f32`",
        ),
        (
            "%v = \"t.op\"() <{size = 1}> : () -> vector<2xf32>",
            "`t.op` needs its `size` to be a `#t.size`, but it is `1 : i64`",
        ),
    ];
    for (source, wanted) in table {
        assert_eq!(outcome(&dialects, source, "", false), wanted);
    }
}

#[test]
fn defaults_take_the_type_of_their_constraint() {
    let dialects = registry(|dialect| {
        let flags = dialect.bit_enum_attr("t.flags", "|", &[("none", 0), ("x", 1), ("y", 2)]);
        let single = AttrConstraint::Typed([TypeConstraint::Exactly(Type::F32)].into());
        dialect
            .op("t.op", "")
            .default_property("a", AttrConstraint::Bool, DefaultValue::Bool(true))
            .default_property("b", AttrConstraint::Int(Type::I8), DefaultValue::Int(-3))
            .default_property("c", single, DefaultValue::Float(0.5))
            .default_property("d", AttrConstraint::String, DefaultValue::String("s".into()))
            .default_property("e", flags, DefaultValue::Case("y".into()))
            .default_property("f", AttrConstraint::int_enum(Type::I32, &[("k", 7)]), DefaultValue::Case("k".into()))
            .default_property("g", AttrConstraint::Ints(Type::I32), DefaultValue::Ints(vec![1]))
            .default_property("h", AttrConstraint::Array, DefaultValue::EmptyArray)
            .format("attr-dict");
    });
    let all = "a = true, b = -3 : i8, c = 5.000000e-01 : f32, d = \"s\", e = #t.flags<y>, f = 7 : i32, g = array<i32: 1>, h = []";
    let generic = format!("\"t.op\"() <{{{all}}}> : () -> ()");
    assert_eq!(outcome(&dialects, "t.op", "", true), generic);
    assert_eq!(outcome(&dialects, &generic, "", false), "t.op");
}

#[test]
fn unsound_definitions_are_refused() {
    type Define = for<'o, 'd> fn(&'o mut OpBuilder<'d>) -> &'o mut OpBuilder<'d>;
    let table: &[(Define, &str)] = &[
        (|op| op.format("$x attr-dict"), "in the format of `t.op`, at offset 0: the op has no `$x`"),
        (|op| op.region("x", Arity::One).property("x", AttrConstraint::Any), "`x` is defined twice"),
        (|op| op.all_types_match(&["x"]), "a type rule names `x`, which is no operand, result or property"),
        (|op| op.successor("next", "x"), "a successor takes `x`, which is no operand"),
        (|op| op.variadic_region("a", Arity::One).region("b", Arity::One), "the last successor may be variadic"),
        (|op| op.writes("x"), "an effect names `x`, which is no operand or result so far"),
        (|op| op.view_of("x"), "a view needs a single operand `x` and a result"),
        (|op| op.traits(&[Trait::Involution]), "the trait `Involution` needs one operand and one result"),
        (|op| op.traits(&[Trait::Symbol]), "the trait `Symbol` needs a property `sym_name`"),
        (|op| op.implicit_terminator("t.end"), "`t.end` is no op with the trait `Terminator`"),
        (|op| op.property("x", AttrConstraint::Int(Type::F32)), "`x` holds integers, so it needs an integer type"),
        (|op| op.property("x", AttrConstraint::int_enum(Type::I32, &[])), "an enum needs a case"),
        (
            |op| op.default_property("x", AttrConstraint::Int(Type::I8), DefaultValue::Int(300)),
            "the default of `x` must be an integer of type `i8`, but it is `300 : i64`",
        ),
    ];
    for (define, wanted) in table {
        let mut dialect = Dialect::new("t");
        define(&mut dialect.op("t.op", ""));
        let fault = DialectRegistry::default().with(dialect).err().expect(wanted).to_string();
        assert!(fault.ends_with(wanted), "{fault}");
    }
}

#[test]
fn names_are_checked() {
    let table: [(&str, &[&str], &str); 4] = [
        ("arith", &[], "this dialect is already there"),
        ("a.b", &[], "a dialect's name must be one word"),
        ("t", &["u.op"], "its name must be a word that starts with `t.`"),
        ("t", &["t.op", "t.op"], "`t.op` is defined twice"),
    ];
    for (name, ops, wanted) in table {
        let mut dialect = Dialect::new(name);
        ops.iter().for_each(|op| _ = dialect.op(op, ""));
        assert_eq!(DialectRegistry::default().with(dialect).err().unwrap().message, wanted);
    }
}

#[test]
fn a_dialect_is_known_only_where_its_registry_is_given() {
    struct Messages(Vec<String>);
    impl Listener for Messages {
        fn diagnostic(&mut self, diagnostic: &Diagnostic, _: &str) {
            self.0.push(diagnostic.message.clone());
        }
        fn dump(&mut self, _: &str) {}
    }
    let (mut batch, mut messages) = (Batch::default(), Messages(Vec::new()));
    batch.dialects = registry(|dialect| _ = dialect.op("t.op", "").format("`here` attr-dict"));
    assert_eq!(batch.run("t.op here".into(), &mut messages).text, "module {\n  t.op here\n}\n\n");
    assert_eq!(messages.0, [""; 0]);
    assert!(Batch::default().run("t.op here".into(), &mut messages).succeeded);
    assert!(matches!(&messages.0[..], [remark] if remark.contains("kept as written")), "{:?}", messages.0);
}

#[test]
fn a_dialect_may_allow_what_it_does_not_define() {
    let source = "\"t.other\"() : () -> ()";
    assert_eq!(outcome(&registry(|dialect| _ = dialect.allow_unknown()), source, "", false), source);
    assert!(!Session::run_in(&request(source, ""), &registry(|_| {}), &[]).succeeded());
}

#[test]
fn the_passes_go_by_an_ops_interfaces() {
    let dialects = registry(|dialect| {
        dialect.op("t.end", "").traits(&[Trait::Terminator]).has_parent(&["t.repeat"]).inlinable().format("attr-dict");
        dialect
            .op("t.use", "")
            .operand("x", Arity::One, TypeConstraint::Exactly(Type::I32))
            .inlinable()
            .format("$x attr-dict");
        dialect
            .op("t.repeat", "")
            .region("body", Arity::One)
            .implicit_terminator("t.end")
            .loop_like()
            .inlinable()
            .format("$body attr-dict");
    });
    let source = "
        func.func private @g(%a: i32) { t.repeat { %b = arith.muli %a, %a : i32 t.use %b } return }
        func.func @f(%a: i32) { call @g(%a) : (i32) -> () return }";
    let wanted = "func.func @f(%a: i32) {\n%b = arith.muli %a, %a : i32\nt.repeat {\nt.use %b\n}\nreturn\n}";
    assert_eq!(outcome(&dialects, source, "inline,loop-invariant-code-motion", false), wanted);
}

#[test]
fn a_constant_of_an_outside_dialect_is_folded_and_lowered() {
    let dialects = registry(|dialect| {
        dialect
            .op("t.constant", "")
            .property("value", AttrConstraint::Int(Type::I32))
            .result("result", Arity::One, TypeConstraint::Exactly(Type::I32))
            .traits(&[Trait::ConstantLike])
            .pure()
            .format("$value attr-dict");
    });
    let source = "func.func @f() -> i32 { %a = t.constant 2 %b = arith.muli %a, %a : i32 return %b : i32 }";
    assert!(outcome(&dialects, source, "canonicalize", false).contains("arith.constant 4 : i32"));

    let lower = Pass::new("lower", "A test.", |editor| {
        let op = editor.walk(editor.scope()).into_iter().find(|&op| editor.name(op) == "t.constant").unwrap();
        editor.rewrite(op, "%one = t.constant 1\narith.addi %one, %one : i32", &[])?;
        editor.step("Split", "It is asked for.", &[])
    });
    let mut session = Session::run_in(&request(source, "lower"), &dialects, &[lower]);
    assert!(session.diff(1, ViewSettings::default()).contains("%one = t.constant 1"));
}
