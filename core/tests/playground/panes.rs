//! Aligned panes.

use backview::playground::page::{Fold, Role, Tally, Window};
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
    assert_eq!((refused.step(1), refused.hover(0), refused.history(0)), (None, None, None));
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
