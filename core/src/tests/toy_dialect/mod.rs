//! A dialect that is defined here, at run time, goes through passes that have never heard of it.

mod lowering;

use crate::dialect::{Arity, Dialect, DialectRegistry, Trait, Type, TypeConstraint};
use crate::playground::page::{PanesQuery, Row};
use crate::playground::{Request, Selection, Session, Side, ViewSettings};

fn dialects() -> DialectRegistry {
    let mut toy = Dialect::new("toy");
    toy.type_def("toy.range");
    let (range, index) = (|| TypeConstraint::Dialect("toy.range".into()), || TypeConstraint::Exactly(Type::INDEX));
    toy.op("toy.between", "The indices from one bound up to another.")
        .operand("lower", Arity::One, index())
        .operand("upper", Arity::One, index())
        .result("range", Arity::One, range())
        .format("$lower `to` $upper attr-dict `:` qualified(type($range))")
        .pure()
        .inlinable();
    toy.op("toy.each", "Runs its body for each index of a range.")
        .operand("range", Arity::One, range())
        .operand("inits", Arity::Many, TypeConstraint::Any)
        .result("results", Arity::Many, TypeConstraint::Any)
        .region("body", Arity::One)
        .format("$range `(` $inits `)` attr-dict `:` functional-type(operands, results) $body")
        .iterates("inits")
        .recursive_memory_effects()
        .inlinable();
    toy.op("toy.next", "Passes values on to the next round.")
        .operand("values", Arity::Many, TypeConstraint::Any)
        .format("attr-dict ($values^ `:` type($values))?")
        .traits(&[Trait::Terminator, Trait::ReturnLike])
        .has_parent(&["toy.each"])
        .pure()
        .inlinable();
    toy.op("toy.window", "Views a buffer under another type.")
        .operand("source", Arity::One, TypeConstraint::Any)
        .result("view", Arity::One, TypeConstraint::Any)
        .format("$source attr-dict `:` type($source) `as` type($view)")
        .view_of("source")
        .pure()
        .inlinable();
    DialectRegistry::default().with(toy).unwrap()
}

fn run(source: &str, pipeline: &str) -> Session {
    let request = Request { source: source.into(), pipeline: pipeline.into() };
    Session::run_in(&request, &dialects(), &lowering::passes())
}

/// The lines of the program after `pipeline`, without their indentation.
fn lines_after(source: &str, pipeline: &str) -> Vec<String> {
    let mut session = run(source, pipeline);
    assert!(session.succeeded(), "{:#?}", session.outcome().diagnostics);
    let text = session.text(Selection::Pipeline, Side::After, ViewSettings::default());
    text.lines().map(|line| line.trim().to_owned()).collect()
}

fn first_diagnostic(source: &str, pipeline: &str) -> String {
    run(source, pipeline).outcome().diagnostics[0].message.clone()
}

const SUM: &str = "module {
  func.func private @sum(%range: !toy.range, %x: index) -> index {
    %total = toy.each %range(%x) : (!toy.range, index) -> index {
    ^body(%i: index, %sum: index):
      %square = arith.muli %x, %x : index
      %more = arith.addi %sum, %square : index
      toy.next %more : index
    }
    return %total : index
  }
  func.func @f(%from: index, %to: index) -> (index, index) {
    %range = toy.between %from to %to : !toy.range
    %again = toy.between %from to %to : !toy.range
    %first = call @sum(%range, %from) : (!toy.range, index) -> index
    %second = call @sum(%again, %from) : (!toy.range, index) -> index
    return %first, %second : index, index
  }
}
";

#[test]
fn it_prints_as_it_was_written() {
    assert_eq!(run(SUM, "").text(Selection::Pipeline, Side::After, ViewSettings::default()), SUM);
}

#[test]
fn its_loop_must_carry_values_of_one_type() {
    let message = first_diagnostic(&SUM.replace("toy.next %more : index", "toy.next %range : !toy.range"), "");
    assert!(message.contains("the values that its region passes on have `!toy.range` there"), "{message}");
}

#[test]
fn it_is_inlined_hoisted_from_and_cleaned() {
    let lines = lines_after(SUM, "inline,loop-invariant-code-motion,cse");
    let positions = |text: &str| (0..lines.len()).filter(|&at| lines[at].contains(text)).collect::<Vec<_>>();
    let counts = ["call", "toy.between", "toy.each", "arith.muli"].map(|text| positions(text).len());
    assert_eq!(counts, [0, 1, 1, 1], "{lines:#?}");
    assert!(positions("arith.muli") < positions("toy.each"), "{lines:#?}");
}

#[test]
fn add_out_parameter_sees_through_its_view_and_its_loop() {
    let source = "func.func @f(%range: !toy.range) -> memref<6xf32> {
      %buffer = memref.alloc() : memref<2x3xf32>
      %window = toy.window %buffer : memref<2x3xf32> as memref<6xf32>
      %last = toy.each %range(%window) : (!toy.range, memref<6xf32>) -> memref<6xf32> {
      ^body(%i: index, %carried: memref<6xf32>):
        toy.next %carried : memref<6xf32>
      }
      return %last : memref<6xf32>
    }";
    // The pass frees the original of a copied result only where it can tell that to be an allocation of its own.
    let lines = lines_after(source, "add-out-parameter");
    assert!(lines.iter().any(|line| line.starts_with("memref.copy %last, %out")), "{lines:#?}");
    assert!(lines.iter().any(|line| line.starts_with("memref.dealloc %last")), "{lines:#?}");

    let source = "func.func private @view(%in: memref<2x3xf32>) -> memref<6xf32> {
      %window = toy.window %in : memref<2x3xf32> as memref<6xf32>
      return %window : memref<6xf32>
    }
    func.func @f(%in: memref<2x3xf32>, %i: index, %x: f32) -> f32 {
      %flat = call @view(%in) : (memref<2x3xf32>) -> memref<6xf32>
      memref.store %x, %flat[%i] : memref<6xf32>
      %y = memref.load %in[%i, %i] : memref<2x3xf32>
      return %y : f32
    }";
    let message = first_diagnostic(source, "add-out-parameter");
    assert!(message.contains("would no longer share memory"), "{message}");
}

#[test]
fn its_lowering_splits_each_range_into_two_bounds() {
    let lines = lines_after(SUM, "lower-toy");
    assert!(lines.iter().all(|line| !line.contains("toy") && !line.contains("unrealized")), "{lines:#?}");
    for wanted in ["@sum(%from, %to, %from) : (index, index, index) -> index", "%total = scf.for %i ="] {
        assert!(lines.iter().any(|line| line.contains(wanted)), "{wanted}: {lines:#?}");
    }
}

#[test]
fn each_step_of_its_lowering_is_a_valid_program() {
    let mut session = run(SUM, "lower-toy");
    let steps = 1..=session.outcome().step_count;
    let titles: Vec<String> = steps.clone().map(|number| session.step(number).unwrap().title).collect();
    assert_eq!(titles, ["Split the arguments", "Lower a loop", "Split a range", "Split a range"]);
    for number in steps {
        let text = session.text(Selection::Step(number), Side::After, ViewSettings::default());
        assert!(run(&text, "").succeeded(), "{text}");
    }
}

const EMPTY_LOOP: &str = "func.func @f(%x: index) -> index {
  %range = toy.between %x to %x : !toy.range
  %last = toy.each %range(%x) : (!toy.range, index) -> index {
  ^body(%i: index, %carried: index):
    toy.next %i : index
  }
  return %last : index
}";

#[test]
fn a_higher_benefit_wins_unless_its_label_is_disabled() {
    let has_loop = |pipeline| lines_after(EMPTY_LOOP, pipeline).iter().any(|line| line.contains("scf.for"));
    assert_eq!([has_loop("lower-toy"), has_loop("lower-toy-plainly")], [false, true]);
}

#[test]
fn its_lowering_answers_why_not() {
    let mut session = run(SUM, "lower-toy");
    let view = ViewSettings::default().with_all_lines(true);
    let rows = session.panes(&PanesQuery { view, ..PanesQuery::default() }).rows;
    let op_of_loop = |row: Row| match row {
        Row::Lines { before: Some(line), .. } if line.tokens.iter().any(|it| it.text.contains("toy.each")) => line.op,
        _ => None,
    };
    let op = rows.into_iter().find_map(op_of_loop).unwrap();
    let attempts =
        session.why_not(op, Selection::Pass(0), Side::Before).into_iter().filter(|it| it.pass == "lower-toy");
    let answers: Vec<_> = attempts.map(|attempt| (attempt.pattern, attempt.refusal)).collect();
    let refusal = Some("`%range` is not known to be empty".to_owned());
    assert_eq!(answers, [("Skip an empty range".to_owned(), refusal), ("Lower a loop".to_owned(), None)]);
}
