//! Passes that are defined outside the library: what they can see and do, and what misuse gets them.

use backview::pass::{Editor, Op, Pass, Result};
use backview::playground::{Arguments, Batch, Diagnostic, Listener, Pipeline, Side, Verdict};

use super::*;

fn run_with(pipeline: &str, body: impl Fn(&mut Editor) -> Result + Send + Sync + 'static) -> Session {
    Session::run_with(&request(TWO_FUNCTIONS, pipeline), &[Pass::new("mine", "A test.", body)])
}

fn find<'p>(editor: &Editor<'p>, name: &str) -> Op<'p> {
    editor.walk(editor.scope()).into_iter().find(|&op| editor.name(op) == name).unwrap()
}

fn text(session: &mut Session, side: Side) -> String {
    session.text(Selection::Pipeline, side, ViewSettings::default())
}

fn only_error(session: &Session) -> &Diagnostic {
    assert!(!session.succeeded());
    let [error] = &session.outcome().diagnostics[..] else { panic!("{:?}", session.outcome().diagnostics) };
    error
}

#[test]
fn a_pass_sees_ops_values_types_and_attributes() {
    let session = run_with("mine", |editor| {
        let (function, loop_op) = (find(editor, "func.func"), find(editor, "scf.for"));
        assert_eq!(editor.attribute(function, "sym_name").as_deref(), Some("\"first\""));
        assert_eq!(editor.attribute(function, "absent"), None);
        let types: Vec<_> = editor.arguments(loop_op).into_iter().map(|value| editor.type_of(value)).collect();
        assert_eq!(types, ["index", "i32"]);
        let bounds: Vec<_> = editor.operands(loop_op).into_iter().map(|value| editor.constant_int(value)).collect();
        assert_eq!(bounds, [Some(0), None, Some(1), None]);
        let sum = editor.results(loop_op)[0];
        assert_eq!((editor.defining_op(sum), editor.parent(loop_op)), (Some(loop_op), Some(function)));
        assert_eq!(editor.users(sum), [editor.next(loop_op).unwrap()]);
        assert_eq!(editor.children(loop_op).len(), 3);
        editor.step("Look", "It is {}.", &[loop_op.into()])
    });
    assert!(session.succeeded() && session.step(1).unwrap().is_note);
}

#[test]
fn edits_become_steps_that_the_check_follows() {
    let mut session = run_with("mine", |editor| {
        let (loop_op, product) = (find(editor, "scf.for"), find(editor, "arith.muli"));
        let [so_far, seven] = editor.operands(product)[..] else { panic!() };
        editor.move_before(editor.defining_op(seven).unwrap(), loop_op)?;
        editor.set_attribute(loop_op, "seen", Some("[1, 2]"))?;
        editor.step("Hoist", "It is constant.", &[])?;
        let text = "%chosen = scf.execute_region -> i32 { scf.yield %0 : i32 }";
        let chosen = editor.insert(product, text, &[so_far])?;
        editor.set_operand(product, 0, editor.results(chosen)[0])?;
        editor.rewrite(find(editor, "func.return"), "func.return {last} %0 : i32", &editor.results(loop_op))?;
        editor.step("Wrap", "The value has that type already.", &[])?;
        let sum = find(editor, "arith.addi");
        let [x, y] = editor.operands(sum)[..] else { panic!() };
        editor.replace(editor.defining_op(y).unwrap(), &[x])?;
        editor.step("Share", "{} is {}.", &[y.into(), x.into()])
    });
    assert!(session.succeeded(), "{:?}", session.outcome().diagnostics);
    let after = text(&mut session, Side::After);
    let expected =
        ["7 : i32\n    %sum", "{seen = [1, 2]}", "muli %chosen, %seven", "return {last} %sum", "addi %x, %x"];
    expected.iter().for_each(|piece| assert!(after.contains(piece), "{piece} is not in {after}"));
    assert_eq!(session.step(3).unwrap().function.as_deref(), Some("second"));
    assert!(matches!(session.check(&Arguments::default()), Verdict::Same { .. }));
}

/// Gets the first `arith.muli`, which is in the loop.
type Misuse = for<'p> fn(&mut Editor<'p>, Op<'p>) -> Result;

#[rustfmt::skip]
const MISUSES: &[(&str, Misuse)] = &[
    ("cannot be erased while `scf.yield` uses `%next`", |e, op| e.erase(op)),
    ("cannot be erased while", |e, op| e.replace(op, &e.results(op))),
    ("no terminator", |e, _| e.erase(find(e, "func.return"))),
    ("`scf.yield`", |e, _| e.erase(find(e, "scf.yield"))),
    ("only what is inside it", |e, _| e.erase(e.scope())),
    ("only what is inside it", |e, op| e.move_before(op, e.scope())),
    ("moved into itself", |e, op| e.move_before(find(e, "scf.for"), op)),
    ("does not dominate", |e, op| e.move_before(op, find(e, "scf.for"))),
    ("does not dominate", |e, _| e.move_before(find(e, "arith.constant"), find(e, "func.return"))),
    ("outside the isolated", |e, op| e.set_operand(find(e, "arith.addi"), 0, e.operands(op)[1])),
    ("none at position 2", |e, op| e.set_operand(op, 2, e.operands(op)[0])),
    ("`index`", |e, op| e.set_operand(op, 0, e.arguments(find(e, "scf.for"))[0])),
    ("so it cannot be replaced by nothing", |e, op| e.replace(op, &[])),
    ("so it cannot be replaced by `index`", |e, op| e.rewrite(op, "arith.constant 1 : index", &[]).map(drop)),
    ("did you mean `arith.addi`", |e, op| e.insert(op, "arith.adddi %0, %0 : i32", &e.operands(op)).map(drop)),
    ("`%2` is not defined", |e, op| e.insert(op, "arith.addi %0, %2 : i32", &e.operands(op)).map(drop)),
    ("is used as `f32`", |e, op| e.insert(op, "arith.addf %0, %1 : f32", &e.operands(op)).map(drop)),
    ("`value`", |e, op| e.insert(op, "\"arith.constant\"() : () -> i32", &[]).map(drop)),
    ("no op may follow it", |e, op| e.insert(op, "scf.yield %0 : i32", &e.operands(op)).map(drop)),
    ("is empty", |e, op| e.insert(op, "", &[]).map(drop)),
    ("`value`", |e, _| e.set_attribute(find(e, "arith.constant"), "value", None)),
    ("expected one attribute", |e, op| e.set_attribute(op, "note", Some("1 2"))),
    ("needs 1 mention, but has 0", |e, _| e.step("Title", "{}", &[])),
];

#[test]
fn a_misuse_is_an_error_and_changes_nothing() {
    let mut faults = Vec::new();
    for &(expected, misuse) in MISUSES {
        let mut session = run_with("mine", move |editor| misuse(editor, find(editor, "arith.muli")));
        let message = &only_error(&session).message;
        faults.extend((!message.contains(expected)).then(|| format!("{expected:?} is not in {message:?}")));
        assert_eq!(session.outcome().step_count, 0, "{expected}");
        assert_eq!(text(&mut session, Side::After), text(&mut session, Side::Before), "{expected}");
    }
    assert_eq!(faults, Vec::<String>::new());
}

#[test]
fn a_pass_may_go_on_after_refused_edits() {
    let mut session = run_with("mine,cse", |editor| {
        let op = find(editor, "arith.muli");
        MISUSES.iter().for_each(|(_, misuse)| assert!(misuse(editor, op).is_err()));
        editor.rewrite(op, "arith.muli %1, %0 : i32", &editor.operands(op))?;
        assert!(editor.is_erased(op) && !editor.is_pure(op) && editor.parent(op).is_none());
        assert_eq!(editor.erase(op).unwrap_err().to_string(), "this `arith.muli` is already erased");
        let refusal = editor.set_operand(find(editor, "scf.yield"), 0, editor.results(op)[0]).unwrap_err();
        assert_eq!(refusal.to_string(), "`%next` is erased, so nothing can use it");
        editor.step("Swap", "Products commute.", &[])
    });
    assert!(session.succeeded(), "{:?}", session.outcome().diagnostics);
    assert!(session.diff(1, ViewSettings::default()).contains("%next = arith.muli %seven, %so_far"));
    assert!(matches!(session.check(&Arguments::default()), Verdict::Same { .. }));
}

#[test]
fn a_refusal_points_at_its_op_and_stays_text() {
    let session = run_with("mine", |editor| Err(editor.error(find(editor, "scf.for"), "no {} here")));
    let error = only_error(&session);
    assert_eq!((error.message.as_str(), error.place.unwrap().line), ("no {} here", 4));
}

#[test]
fn edits_outside_a_step_fail_the_pass() {
    let session = run_with("mine", |editor| editor.set_attribute(editor.scope(), "my.mark", Some("unit")));
    assert_eq!(only_error(&session).message, "`mine` made edits that belong to no step");
}

#[test]
fn what_only_the_whole_program_shows_is_found_at_the_end() {
    let session = run_with("mine", |editor| {
        editor.insert(find(editor, "scf.for"), "func.call @absent() : () -> ()", &[])?;
        editor.step("Call", "There is no such function.", &[])
    });
    assert!(only_error(&session).message.starts_with("`mine` left the program invalid"));
}

#[test]
fn a_nested_pass_runs_on_each_function_of_a_batch() {
    struct Silence;
    impl Listener for Silence {
        fn diagnostic(&mut self, diagnostic: &Diagnostic, _: &str) {
            panic!("{diagnostic:?}");
        }
        fn dump(&mut self, _: &str) {}
    }
    let count = Pass::new("count", "Counts ops.", |editor| {
        let function = editor.scope();
        assert_eq!((editor.parent(function), editor.next(function)), (None, None));
        assert!(editor.erase(editor.walk(function).pop().unwrap()).is_err());
        editor.set_attribute(function, "ops", Some(&editor.walk(function).len().to_string()))?;
        editor.step("Count", "It is asked for.", &[])
    });
    let pipeline = Pipeline::parse_with("cse,func.func(count),canonicalize", &[count]).unwrap();
    let view = ViewSettings::default().with_mlir_names(true);
    let mut batch = Batch::default();
    (batch.pipeline, batch.view) = (pipeline, view);
    let output = batch.run(TWO_FUNCTIONS.into(), &mut Silence);
    assert!(output.text.contains("{ops = 7 : i64}") && output.text.contains("{ops = 3 : i64}"), "{}", output.text);
}

#[test]
fn names_are_checked_and_known_only_where_they_are_given() {
    let refusal = |text, names: &[&'static str]| {
        let passes: Vec<_> = names.iter().map(|name| Pass::new(name, "A test.", |_| Ok(()))).collect();
        Pipeline::parse_with(text, &passes).err().unwrap()
    };
    assert_eq!(refusal("cse", &["cse"]).message, "two passes are called `cse`");
    assert_eq!(refusal("cse", &["mine", "mine"]).message, "two passes are called `mine`");
    for name in ["", "a--b", "é", "my pass"] {
        assert!(refusal("cse", &[name]).message.contains("lower-case words"), "{name}");
    }
    assert_eq!(refusal("mine{x}", &["mine"]).message, "`mine` has no option `x`");
    assert_eq!(refusal("mime", &["mine"]).help.as_deref(), Some("did you mean `mine`?"));
    assert_eq!(refusal("mine", &[]).message, "there is no pass called `mine`");
}

#[test]
fn a_change_of_signature_is_inferred() {
    let source = "func.func @f(%x: i32) -> memref<i32> {
      %m = memref.alloc() : memref<i32>
      memref.store %x, %m[] : memref<i32>
      return %m : memref<i32>
    }";
    for (body, is_same) in [("memref.store %x, %out[] : memref<i32>", true), ("", false)] {
        let pass = Pass::new("mine", "A test.", move |editor| {
            let text = format!("func.func @f(%x: i32, %out: memref<i32>) {{\n{body}\nreturn\n}}");
            editor.rewrite(find(editor, "func.func"), &text, &[])?;
            editor.step("Convert", "The caller owns the buffer.", &[])
        });
        let verdict = Session::run_with(&request(source, "mine"), &[pass]).check(&Arguments::default());
        let found = (matches!(verdict, Verdict::Same { .. }), matches!(verdict, Verdict::Different(_)));
        assert_eq!(found, (is_same, !is_same), "{verdict:?}");
    }
}
