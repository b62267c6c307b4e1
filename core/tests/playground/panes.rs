//! Aligned panes.

use backview::playground::page::{Fold, Role, Tally, Target, Window};
use backview::playground::{Fragment, Side};

use super::*;

#[test]
fn changes_come_from_identity_whatever_the_numbering() {
    let mut session = run(TWO_FUNCTIONS, "cse");
    let kept = all_rows(&mut session, Selection::Step(1), ViewSettings::default());
    let expected = [
        "Removed: %y = arith.muli %a, %b : i32",
        "Changed: %z = arith.addi %x, «%y» : i32",
        "Changed: %z = arith.addi %x, «%x» : i32",
    ];
    assert_eq!(touched(&kept), expected);
    assert_eq!(kept.tally, Tally { removed: 1, changed: 1, ..Tally::default() });

    // `%2` becomes `%1` in its definition and in the return, and neither is a change.
    let numbered = all_rows(&mut session, Selection::Step(1), ViewSettings::default().with_mlir_names(true));
    assert_eq!(
        touched(&numbered)[1..],
        ["Changed: %2 = arith.addi %0, «%1» : i32", "Changed: %1 = arith.addi %0, «%0» : i32"]
    );
}

#[test]
fn the_line_that_moved_is_the_one_that_was_moved() {
    let source = "func.func @f(%a: i32) -> (i32, i32) {
        %square = arith.muli %a, %a : i32
        %seven = arith.constant 7 : i32
        return %square, %seven : i32, i32 }";
    let panes = all_rows(&mut run(source, "canonicalize"), Selection::Pipeline, ViewSettings::default());
    assert_eq!(touched(&panes), ["Moved: %seven = arith.constant 7 : i32"; 2]);
}

#[test]
fn each_pane_is_the_whole_text_in_any_order_of_asking() {
    let mut session = run(TWO_FUNCTIONS, "cse,canonicalize,convert-scf-to-cf,canonicalize,symbol-dce");
    let count = session.outcome().step_count;
    assert!(count >= 3);
    let steps = (1..=count).chain((1..=count).rev()).map(Selection::Step);
    let selections: Vec<Selection> = steps.chain((0..5).map(Selection::Pass)).chain([Selection::Pipeline]).collect();
    for bits in 0..8 {
        let view = ViewSettings::default()
            .with_mlir_names(bits & 1 != 0)
            .with_generic(bits & 2 != 0)
            .with_locations(bits & 4 != 0)
            .with_all_lines(true);
        for &selection in &selections {
            let panes = all_rows(&mut session, selection, view);
            for (lines, side) in sides(&panes).into_iter().zip([Side::Before, Side::After]) {
                let text = session.text(selection, side, view);
                let shown = lines.iter().map(|line| line.tokens.iter().map(|it| it.text.as_str()).collect::<String>());
                assert_eq!(shown.collect::<Vec<_>>(), text.lines().collect::<Vec<_>>());
                assert!(lines.iter().map(|line| line.number).eq(1..=lines.len() as u32));
            }
        }
    }
}

#[test]
fn a_value_has_one_id_in_both_panes_and_in_the_reason() {
    let mut session = run(TWO_FUNCTIONS, "cse");
    let panes = all_rows(&mut session, Selection::Step(1), ViewSettings::default());
    let tokens = sides(&panes).into_iter().flatten().flat_map(|line| &line.tokens).filter(|token| token.text == "%x");
    let (roles, ids): (Vec<Role>, Vec<u32>) = tokens.map(|token| (token.role, token.value.unwrap())).unzip();
    assert_eq!(roles, [Role::Definition, Role::Use, Role::Definition, Role::Use, Role::Use]);
    assert!(ids.iter().all(|&id| id == ids[0]));
    let mention = Fragment::Value { name: "%x".into(), id: ids[0] };
    assert!(session.step(1).unwrap().reason.contains(&mention));
}

#[test]
fn long_unchanged_stretches_fold_and_open() {
    let padding: String = (0..100).map(|number| format!("func.func private @f{number}()\n")).collect();
    let mut session = run(&(padding + TWO_FUNCTIONS), "cse");
    let mut query = PanesQuery { selection: Selection::Step(1), ..PanesQuery::default() };
    let folded = session.panes(&query);
    assert_eq!(folded.rows[0], Row::Fold(Fold { id: 0, lines: 108 }));
    assert_eq!((folded.total_rows, folded.focus_row), (11, Some(6)));

    (query.unfolded, query.window) = (vec![0], Window { around: None, rows: 3 });
    let opened = session.panes(&query);
    assert_eq!((opened.total_rows, opened.first_row, opened.focus_row), (118, 112, Some(113)));
    assert_eq!((opened.rows.len(), opened.tally), (3, folded.tally));
}

#[test]
fn what_does_not_exist_is_answered_too() {
    let mut session = run(TWO_FUNCTIONS, "cse");
    let whole = all_rows(&mut session, Selection::Pipeline, ViewSettings::default());
    for selection in [Selection::Step(0), Selection::Step(u32::MAX), Selection::Pass(7)] {
        assert_eq!(all_rows(&mut session, selection, ViewSettings::default()), whole);
    }
    let mut refused = Session::run(&request("func.func @", "no-such-pass"));
    assert_eq!((refused.outcome().ran, refused.outcome().diagnostics.len()), (false, 2));
    assert_eq!(refused.panes(&PanesQuery::default()), Panes::default());
    assert_eq!((refused.step(1), refused.history(0)), (None, None));
}

#[test]
fn a_reason_follows_the_numbering_of_the_panes() {
    let view = ViewSettings::default().with_mlir_names(true);
    let reason = Fragment::join(&run(TWO_FUNCTIONS, "cse").step_in_view(1, view).unwrap().reason);
    assert!(reason.contains("`%0`") && reason.contains("`%1`") && !reason.contains("%y"), "{reason}");
}

#[test]
fn a_pass_that_breaks_the_program_can_still_be_stepped_through() {
    let source = "func.func @make() -> memref<2xf32> { %a = memref.alloc() : memref<2xf32> return %a : memref<2xf32> }
        func.func @use() { %b = call @make() : () -> memref<2xf32> return }";
    let mut session = run(source, "add-out-parameter{compat},cse");
    assert_eq!(session.outcome().passes.iter().map(|pass| pass.failed).collect::<Vec<_>>(), [true]);
    let lines = touched(&all_rows(&mut session, Selection::Pipeline, ViewSettings::default()));
    assert!(lines.contains(&"Removed: %a = memref.alloc() : memref<2xf32>".to_owned()), "{lines:?}");
    assert!(!lines.iter().any(|line| line.contains("@use")), "{lines:?}");
}

const BACK_VIEW: &str = include_str!("../../../static/examples/collapse-of-temp.mlir");

fn text_of(line: &Line) -> String {
    line.tokens.iter().map(|token| token.text.as_str()).collect::<String>().trim().to_owned()
}

/// The lines of the row in focus.
fn in_focus(panes: &Panes) -> Vec<String> {
    let Row::Lines { before, after } = &panes.rows[(panes.focus_row.unwrap() - panes.first_row) as usize] else {
        panic!("the focus is on a fold")
    };
    before.iter().chain(after).map(text_of).collect()
}

fn step_called(session: &Session, title: &str) -> Selection {
    Selection::Step(session.find_step(title, 0).expect(title))
}

#[test]
fn the_main_change_is_the_op_that_was_lowered_and_not_a_comment_above_it() {
    let source = "func.func @f(%c: i1) {
          cf.br ^head
        ^head:
          cf.cond_br %c, ^body, ^exit
        ^body:
          scf.if %c { \"other.op\"() : () -> () }
          cf.br ^head
        ^exit:
          return
        }";
    let mut session = run(source, "convert-scf-to-cf");
    let panes = all_rows(&mut session, Selection::Step(1), ViewSettings::default());
    assert!(touched(&panes)[0].starts_with("Changed: ^head"), "{:?}", touched(&panes));
    assert_eq!(in_focus(&panes)[0], "scf.if %c {");
}

#[test]
fn each_hunk_can_be_asked_for() {
    let mut session = run(BACK_VIEW, "add-out-parameter");
    let mut ask = |target| session.panes(&PanesQuery { target, ..PanesQuery::default() });
    let starts: Vec<String> = (0..ask(Target::Main).hunk_count)
        .map(|index| {
            let panes = ask(Target::Hunk(index));
            assert_eq!(panes.hunk.map(|hunk| (hunk.index, hunk.start)), Some((index, panes.focus_row.unwrap())));
            in_focus(&panes)[0].split(' ').next().unwrap().to_owned()
        })
        .collect();
    assert_eq!(starts, ["func.func", "memref.store", "%flat"]);
    assert_eq!(ask(Target::Hunk(3)), ask(Target::Main));
}

#[test]
fn an_op_that_is_pointed_at_is_unfolded_even_outside_an_excerpt() {
    for count in [100, 6000] {
        let padding: String = (0..count).map(|number| format!("func.func private @f{number}()\n")).collect();
        let mut session = run(&(padding + TWO_FUNCTIONS), "cse");
        let whole = all_rows(&mut session, Selection::Step(1), ViewSettings::default());
        let op = sides(&whole)[1].iter().find(|line| text_of(line).contains("@f40(")).unwrap().op.unwrap();
        let mut query = PanesQuery { selection: Selection::Step(1), ..PanesQuery::default() };
        assert!(sides(&session.panes(&query))[1].iter().all(|line| line.op != Some(op)));
        query.target = Target::Ops(vec![op]);
        assert_eq!(in_focus(&session.panes(&query))[1], "func.func private @f40()");
    }
}

#[test]
fn one_column_reads_as_a_unified_diff_of_the_same_lines() {
    let mut session = run(TWO_FUNCTIONS, "convert-scf-to-cf,cse");
    let two = session.panes(&PanesQuery::default());
    let one = session.panes(&PanesQuery { one_column: true, ..PanesQuery::default() });
    assert_eq!((sides(&one), one.tally, one.hunk_count), (sides(&two), two.tally, two.hunk_count));
    let sign = |row: &Row| match row {
        Row::Lines { before: Some(line), after: None } if line.change.is_some() => '-',
        Row::Lines { before: None, after: Some(line) } if line.change.is_some() => '+',
        Row::Lines { before: Some(old), after: Some(new) } if old.change.or(new.change).is_none() => ' ',
        other => panic!("{other:?} does not fit one column"),
    };
    let signs: String = one.rows.iter().map(sign).collect();
    assert_eq!(signs.trim(), "-+++++  +-+-+-+   --+");
}

#[test]
fn a_long_attribute_list_is_folded_unless_the_step_changed_it() {
    let mut session = run(BACK_VIEW, "add-out-parameter");
    let mut folded = |title, view| {
        let panes = session.panes(&PanesQuery { selection: step_called(&session, title), view, ..Default::default() });
        let [_, after] = sides(&panes);
        let tokens = after.iter().flat_map(|line| &line.tokens).filter(|token| token.is_folded);
        tokens.map(|token| token.text.as_str()).collect::<String>()
    };
    assert_eq!(folded("Tag the arguments", ViewSettings::default()), "");
    assert_eq!(folded("Insert a back-view", ViewSettings::default().with_all_lines(true)), "");
    assert_eq!(
        folded("Insert a back-view", ViewSettings::default()),
        "{hacc.arg_type = #hacc.arg_type<input>, hacc.input_idx = #hacc.input_idx<0>}\
         {hacc.arg_type = #hacc.arg_type<output>, hacc.output_idx = #hacc.output_idx<0>}"
    );
}

#[test]
fn a_list_stays_folded_on_a_line_that_changed_elsewhere() {
    let source = "func.func @f(%a: i32) {
        %x = arith.muli %a, %a : i32
        %y = arith.muli %a, %a : i32
        \"other.use\"(%x, %y) {first = \"a long piece of text\", second = \"and another\"} : (i32, i32) -> ()
        \"other.use\"(%y) {short} : (i32) -> ()
        return }";
    let panes = run(source, "cse").panes(&PanesQuery::default());
    let is_folded = |line: &&&Line| line.tokens.iter().any(|token| token.is_folded);
    for lines in sides(&panes) {
        assert_eq!(lines.iter().filter(is_folded).map(|line| line.change.is_some()).collect::<Vec<_>>(), [true]);
    }
}

#[test]
fn renumbered_location_aliases_are_no_change() {
    for (source, pipeline) in [(BACK_VIEW, "add-out-parameter"), (TWO_FUNCTIONS, "cse,canonicalize")] {
        let mut session = run(source, pipeline);
        for selection in (1..=session.outcome().step_count).map(Selection::Step) {
            let plain = touched(&all_rows(&mut session, selection, ViewSettings::default()));
            let located = touched(&all_rows(&mut session, selection, ViewSettings::default().with_locations(true)));
            let (aliases, ops): (Vec<_>, Vec<_>) = located.iter().partition(|line| line.contains(": #loc"));
            assert!(aliases.iter().all(|line| line.starts_with("Added") || line.starts_with("Removed")), "{located:?}");
            assert!(ops.len() == plain.len() && aliases.len() <= ops.len(), "{located:#?}");
        }
    }
}
