//! The before and after panes. They share one grid and one scroll bar, so their rows cannot drift apart.

use backview::playground::Side;
use backview::playground::page::{Fold, Panes, PanesQuery, Row, Target};
use backview_web::question;
use leptos::ev;
use leptos::prelude::*;
use web_sys::MouseEvent;

use super::line::{Lights, RowPlace, line, side_word};
use super::pane_bar::{PaneBar, Walk};
use super::picking;
use crate::browser::{Extent, Scroller, Sought, closest, closest_number};
use crate::components::keys::KEEPS_ITS_KEYS;
use crate::components::widgets::{Drawn, Icon, Windowed, counted, icon};
use crate::state::{App, remembered};

/// In pixels, on a phone. `panes.css` decides.
const LEAST_ROW_HEIGHT: f64 = 18.0;

/// In ems. Narrower than this, two columns would wrap nearly every line.
const LEAST_WIDTH_OF_TWO_COLUMNS: f64 = 63.0;

#[component]
pub fn PanesView() -> impl IntoView {
    let App { cursor, document, focus, run, .. } = App::get();
    let scroller = Scroller::new(LEAST_ROW_HEIGHT);
    let panes = RwSignal::new(Panes::default());
    let (unfolded, target) = (RwSignal::new(Vec::new()), RwSignal::new(Target::Main));
    // The rows whose attribute lists the user has opened.
    let spelt_out = RwSignal::new(Vec::new());
    let columns = remembered("columns");
    let is_narrow = move || scroller.width_in_ems.get() < LEAST_WIDTH_OF_TWO_COLUMNS;
    let one_column = Memo::new(move |_| if columns.read().is_empty() { is_narrow() } else { *columns.read() == "1" });
    // A choice that the width would have made anyway is forgotten, so that the panes go on following the width.
    let switch_columns = move || {
        let wants_one = !one_column.get_untracked();
        columns.set(
            if wants_one == untrack(is_narrow) {
                ""
            } else if wants_one {
                "1"
            } else {
                "2"
            }
            .to_owned(),
        );
    };
    Effect::new(move || {
        let ops = focus.lit_ops.get();
        if !ops.is_empty() {
            target.set(Target::Ops(ops));
        }
    });

    let (mut last_subject, mut last_aim) = (None, None);
    let question = move || {
        let (selection, view, one_column) = (cursor.selection.get(), document.view.get(), one_column.get());
        // Until the run of a new document has come, the panes are still those of the last.
        let subject = (selection, view, run.opening.get());
        if last_subject.replace(subject) != Some(subject) {
            unfolded.write_untracked().clear();
            *target.write_untracked() = Target::Main;
        }
        let aim = Some((subject, one_column, target.get()));
        if aim != last_aim {
            last_aim = aim;
            spelt_out.write_untracked().clear();
            scroller.seek();
        }
        let (unfolded, target, window) = (unfolded.get(), target.get(), scroller.window());
        Some(question::Panes(PanesQuery { selection, view, unfolded, one_column, target, window }))
    };
    run.watch_turns(question, move |answer: Panes, asking| {
        let extent = Extent { first: answer.first_row, drawn: answer.rows.len() as u32, total: answer.total_rows };
        let rows = |row| answer.hunk.map_or(row..row + 1, |hunk| hunk.start..hunk.end);
        scroller.will_draw(extent, answer.focus_row.map(|row| Sought { row, with: rows(row) }), asking);
        panes.set(answer);
    });
    let walk = Walk { panes, target };
    window_event_listener(ev::keydown, move |event| {
        let by = [("ArrowUp", -1), ("ArrowDown", 1)].into_iter().find(|(key, _)| *key == event.key());
        if let Some((_, by)) = by.filter(|_| event.alt_key() && closest(&event, KEEPS_ITS_KEYS).is_none()) {
            event.prevent_default();
            walk.go(by);
        }
    });

    let click = move |event: MouseEvent| match closest(&event, ".attributes") {
        Some(_) => spelt_out.write().extend(closest_number(&event, "data-row")),
        None => picking::by_pointer(focus, &event),
    };
    let folds = move || {
        let fold = |(place, row): (RowPlace, &Row)| match *row {
            Row::Fold(fold) => Some(view! { <FoldButton fold place unfolded /> }),
            Row::Lines { .. } => None,
        };
        placed_rows(&panes.read()).filter_map(fold).collect_view()
    };
    let placeholder = move || {
        if run.is_stale.get() {
            "The panes appear once the program and the pipeline can be read."
        } else {
            "Starting the engine…"
        }
    };
    view! {
        <div class="panes" class:one-column=move || panes.read().one_column>
            <Show when=move || run.outcome.read().ran fallback=move || view! { <p class="placeholder">{placeholder}</p> }>
                <PaneBar walk switch_columns />
                <Show when=move || panes.read().is_excerpt>
                    <p class="hint excerpt">"Only what is near this step's changes is shown. “All lines” shows the whole module."</p>
                </Show>
                <Windowed scroller label="The IR before and after" on:click=click on:keydown=move |event| picking::by_key(focus, &event)>
                    <div class="pane-grid" style=("--rows", move || panes.read().rows.len().max(1).to_string())>
                        <Pane side=Side::Before walk spelt_out />
                        <Pane side=Side::After walk spelt_out />
                        {folds}
                    </div>
                </Windowed>
            </Show>
        </div>
    }
}

fn placed_rows(panes: &Panes) -> impl Iterator<Item = (RowPlace, &Row)> {
    (0..).map(|offset| RowPlace { index: panes.first_row + offset, track: offset + 1 }).zip(&panes.rows)
}

#[component]
fn Pane(side: Side, walk: Walk, spelt_out: RwSignal<Vec<u32>>) -> impl IntoView {
    let focus = App::get().focus;
    let lines = move || {
        let panes = walk.panes.read();
        let walked_to = panes.hunk.filter(|_| matches!(*walk.target.read_untracked(), Target::Hunk(_)));
        let lights = Lights {
            value: focus.lit_value.get(),
            ops: focus.lit_ops.get(),
            inspected: focus.inspected.get().map(|(op, _)| op),
            hunk: walked_to.map_or(0..0, |hunk| hunk.start..hunk.end),
            spelt_out: spelt_out.get(),
        };
        let on_this_side = |(place, row): (RowPlace, &Row)| match (row, side) {
            (Row::Lines { before, .. }, Side::Before) => Some(line(before.as_ref(), place, &lights)),
            (Row::Lines { after, .. }, Side::After) => Some(line(after.as_ref(), place, &lights)),
            (Row::Fold(_), _) => None,
        };
        placed_rows(&panes).filter_map(on_this_side).collect()
    };
    let word = side_word(side);
    view! {
        <Drawn content=Box::new(lines) attr:class=format!("pane {word}") attr:data-testid=word attr:role="group" attr:aria-label=word />
    }
}

#[component]
fn FoldButton(fold: Fold, place: RowPlace, unfolded: RwSignal<Vec<u32>>) -> impl IntoView {
    view! {
        <button
            type="button"
            class="fold"
            data-row=place.index
            style=("--track", place.track.to_string())
            on:click=move |_| unfolded.write().push(fold.id)
        >
            <Icon path=icon::UNFOLD />
            {counted(fold.lines, "unchanged line")}
        </button>
    }
}
