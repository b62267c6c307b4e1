//! Asks a session all that the page can ask.

use backview::playground::page::{PanesQuery, Row, TimelineQuery, Window};
use backview::playground::{Arguments, Selection, Session, Side, ViewSettings};

/// How many steps, ops and places of each session are looked at.
const SAMPLES: usize = 4;

pub fn tour(session: &mut Session) {
    let view = ViewSettings::default();
    let steps = session.outcome().step_count;
    session.timeline(&TimelineQuery { window: Window { around: None, rows: 100 }, ..TimelineQuery::default() });
    for number in (1..=steps).step_by(steps as usize / SAMPLES + 1) {
        session.step_in_view(number, view.with_mlir_names(number % 2 == 0));
        session.diff(number, view);
        session.panes(&PanesQuery {
            selection: Selection::Step(number),
            one_column: number % 2 == 0,
            ..PanesQuery::default()
        });
    }
    inspect_ops(session);
    session.control_flow(Selection::Pipeline);
    session.buffer_map(Selection::Pipeline, view, Some(&Arguments::default()));
    session.c_source().ok();
    session.lit_test();
    session.markdown("http://localhost/", None);
}

fn inspect_ops(session: &mut Session) {
    let panes = session.panes(&PanesQuery { selection: Selection::Pipeline, ..PanesQuery::default() });
    let op_of = |row: &Row| if let Row::Lines { before, .. } = row { before.as_ref()?.op } else { None };
    for op in panes.rows.iter().filter_map(op_of).step_by(panes.rows.len() / SAMPLES + 1) {
        session.history(op);
        session.why_not(op, Selection::Pipeline, Side::Before);
    }
}
