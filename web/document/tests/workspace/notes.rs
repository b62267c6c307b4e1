//! Notes stay on their steps through edits.

use backview::playground::Session;
use backview::playground::link::{Lesson, Note, State};
use backview_document::Edit;
use backview_document::notes::place;

use crate::browser::{Browser, Tab};

/// Functions in which each of the values is dead.
fn source(functions: &[(&str, &[&str])]) -> String {
    let line = |name: &&str| format!("  %{name} = arith.muli %x, %x : i32\n");
    let function = |(name, dead): &(&str, &[&str])| {
        format!("func.func @{name}(%x: i32) {{\n{}  return\n}}\n", dead.iter().map(line).collect::<String>())
    };
    functions.iter().map(function).collect()
}

/// Runs the document and places its note, as the page does. Gives the function and the diff of the note's step.
fn noted(tab: &mut Tab) -> Option<(String, String)> {
    let mut session = Session::run(&tab.document().request());
    let placements = place(&mut session, &tab.document().lesson().notes);
    tab.page.tie_notes(&placements);
    let number = placements[0].as_ref()?.step;
    let diff = session.diff(number, Default::default());
    let removed = diff.lines().find_map(|line| line.strip_prefix('-')).unwrap().split_whitespace().next().unwrap();
    Some((session.step(number).unwrap().function.unwrap(), removed.to_owned()))
}

#[test]
fn a_note_follows_its_step_and_takes_no_other_of_that_title() {
    let tab = &mut Browser::new().tabs[0];
    tab.page.open(State { source: source(&[("f", &["a", "b"])]), pipeline: "cse".into(), ..State::default() });
    let mut session = Session::run(&tab.document().request());
    let steps = (1..=2).filter_map(|number| session.step(number)).collect::<Vec<_>>();
    let step = steps.into_iter().find(|step| session.diff(step.number, Default::default()).contains("-   %b")).unwrap();
    let note = Note { title: step.title, occurrence: step.occurrence, text: "On b.".into(), ..Note::default() };
    tab.page.edit_lesson(Lesson { notes: vec![note], ..Lesson::default() });

    let on = |function: &str| Some((function.to_owned(), "%b".to_owned()));
    for (text, place) in [
        (source(&[("f", &["a", "b"])]), on("f")),
        (source(&[("f", &["y", "z", "a", "b", "c"])]), on("f")),
        (source(&[("e", &["b"]), ("f", &["b", "c"]), ("g", &["b"])]), on("f")),
        (source(&[("e", &["b"]), ("f", &["a", "c"]), ("g", &["b"])]), None),
        (source(&[("e", &["b"]), ("f", &[])]), None),
        (source(&[("f", &["a", "b"])]).replace("i32", "i64"), on("f")),
        (source(&[("renamed", &["b", "c"])]).replace("i32", "i64"), on("renamed")),
    ] {
        tab.page.edit_source(&text, Edit::Within);
        assert_eq!(noted(tab), place, "{text}");
    }
}
