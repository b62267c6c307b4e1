//! The before and after panes. They share one grid and one scroll bar, so their rows cannot drift apart.

use backview::playground::Side;
use backview::playground::page::{Fold, Panes, PanesQuery, Row};
use backview_web::question;
use leptos::prelude::*;

use super::line::{Lights, line};
use super::pane_bar::PaneBar;
use super::picking;
use crate::browser::{Extent, Scroller};
use crate::components::widgets::{Drawn, Icon, Windowed, counted, icon};
use crate::state::App;

/// In pixels, on a phone. `panes.css` decides.
const LEAST_ROW_HEIGHT: f64 = 18.0;

#[component]
pub fn PanesView() -> impl IntoView {
    let App { cursor, document, focus, run, .. } = App::get();
    let scroller = Scroller::new(LEAST_ROW_HEIGHT);
    let unfolded = RwSignal::new(Vec::new());
    let panes = RwSignal::new(Panes::default());

    let mut last_subject = None;
    let question = move || {
        let (selection, view) = (cursor.selection.get(), document.view.get());
        let subject = (selection, view, document.openings());
        if last_subject.replace(subject) != Some(subject) {
            unfolded.write_untracked().clear();
            scroller.seek();
        }
        Some(question::Panes(PanesQuery { selection, view, unfolded: unfolded.get(), window: scroller.window() }))
    };
    run.watch(question, move |answer: Panes| {
        let extent = Extent { first: answer.first_row, drawn: answer.rows.len() as u32, total: answer.total_rows };
        scroller.will_draw(extent, answer.focus_row);
        panes.set(answer);
    });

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
        <div class="panes">
            <Show when=move || run.outcome.read().ran fallback=move || view! { <p class="placeholder">{placeholder}</p> }>
                <PaneBar tally=Memo::new(move |_| panes.read().tally) />
                <Show when=move || panes.read().is_excerpt>
                    <p class="hint excerpt">"Only the functions that this step touches are shown. “All lines” shows the whole module."</p>
                </Show>
                <Windowed scroller label="The IR before and after"
                    on:click=move |event| picking::by_pointer(focus, &event)
                    on:keydown=move |event| picking::by_key(focus, &event)
                >
                    <div class="pane-grid" style=("--rows", move || panes.read().rows.len().max(1).to_string())>
                        <Pane side=Side::Before panes />
                        <Pane side=Side::After panes />
                        {folds}
                    </div>
                </Windowed>
            </Show>
        </div>
    }
}

pub fn word_for(side: Side) -> &'static str {
    match side {
        Side::Before => "before",
        Side::After => "after",
    }
}

/// Where a row is: among all rows, and in the grid of those that are drawn, where the first is 1.
#[derive(Clone, Copy)]
pub struct RowPlace {
    pub index: u32,
    pub track: u32,
}

impl RowPlace {
    pub fn style(self) -> String {
        format!("--track:{}", self.track)
    }
}

fn placed_rows(panes: &Panes) -> impl Iterator<Item = (RowPlace, &Row)> {
    (0..).map(|offset| RowPlace { index: panes.first_row + offset, track: offset + 1 }).zip(&panes.rows)
}

#[component]
fn Pane(side: Side, panes: RwSignal<Panes>) -> impl IntoView {
    let focus = App::get().focus;
    let lines = move || {
        let inspected = focus.inspected.get().map(|(op, _)| op);
        let lights = Lights { value: focus.lit_value.get(), ops: focus.lit_ops.get(), inspected };
        let on_this_side = |(place, row): (RowPlace, &Row)| match (row, side) {
            (Row::Lines { before, .. }, Side::Before) => Some(line(before.as_ref(), place, &lights)),
            (Row::Lines { after, .. }, Side::After) => Some(line(after.as_ref(), place, &lights)),
            (Row::Fold(_), _) => None,
        };
        placed_rows(&panes.read()).filter_map(on_this_side).collect()
    };
    let word = word_for(side);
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
