//! The list of passes and steps.

use backview::playground::page::{Timeline, TimelineQuery, TimelineRow, Window, step_subject};

use super::*;

/// `cse` takes one step in each of `@f0` to `@f49`, between two passes that take none.
fn session() -> Session {
    let second = &TWO_FUNCTIONS[TWO_FUNCTIONS.find("func.func @second").unwrap()..];
    let source: String = (0..50).map(|number| second.replace("second", &format!("f{number}"))).collect();
    run(&source, "symbol-dce,cse,cse")
}

fn rows(timeline: &Timeline) -> Vec<String> {
    let spell = |row: &TimelineRow| match row {
        TimelineRow::Pass(index) => format!("pass {index}"),
        TimelineRow::Step(step) => format!("{} in {} of {}", step.number, step.function.as_ref().unwrap(), step.pass),
    };
    timeline.rows.iter().map(spell).collect()
}

#[test]
fn the_window_is_around_the_selection() {
    let window = Window { around: None, rows: 3 };
    let timeline = session().timeline(&TimelineQuery { selection: Selection::Step(50), window, ..Default::default() });
    assert_eq!(rows(&timeline), ["49 in f48 of 1", "50 in f49 of 1", "pass 2"]);
    assert_eq!((timeline.total_rows, timeline.first_row), (53, 50));
    assert_eq!((timeline.previous_match, timeline.next_match), (Some(49), None));
}

#[test]
fn filtering_and_collapsing() {
    let mut query = TimelineQuery { selection: Selection::Step(8), filter: "@F7".into(), ..Default::default() };
    assert_eq!(rows(&session().timeline(&query)), ["pass 1", "8 in f7 of 1"]);

    (query.filter, query.collapsed) = ("f4".into(), vec![1]);
    let timeline = session().timeline(&query);
    assert_eq!(rows(&timeline), ["pass 1"]);
    assert_eq!((timeline.previous_match, timeline.next_match), (Some(5), Some(41)));
}

#[test]
fn a_title_and_an_occurrence_name_a_step() {
    let session = session();
    let step = session.step(20).unwrap();
    assert_eq!((step.occurrence, session.find_step(&step.title, 19)), (19, Some(20)));
    assert_eq!((session.find_step(&step.title, 50), session.step(0), session.step(51)), (None, None, None));
    let changed: Vec<bool> = session.outcome().passes.iter().map(|pass| pass.changed).collect();
    assert_eq!(changed, [false, true, false]);
}

#[test]
fn the_filter_matches_all_that_the_rows_show_and_the_ops_that_a_step_touches() {
    let session = run(TWO_FUNCTIONS, "cse,symbol-dce,convert-scf-to-cf");
    let found = |filter: &str| rows(&session.timeline(&TimelineQuery { filter: filter.into(), ..Default::default() }));
    let (merge, lowering) = (["pass 0", "1 in second of 0"], ["pass 2", "2 in first of 2"]);
    let value = step_subject(&session.step(1).unwrap()).split(' ').next_back().unwrap().to_owned();
    for filter in [&value, "CSE", "arith.muli @second", "1 cse"] {
        assert_eq!(found(filter), merge, "{filter}");
    }
    for filter in ["scf.for", "cf.cond_br", "scf-to-cf", "2 @first"] {
        assert_eq!(found(filter), lowering, "{filter}");
    }
    assert_eq!((found("no change"), found("symbol-dce")), (vec!["pass 1".to_owned()], vec!["pass 1".to_owned()]));
    assert_eq!((found("memref.load"), found("cse @first")), (vec![], vec![]));
}
