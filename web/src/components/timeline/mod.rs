//! The list of steps, grouped by pass.

mod list;
mod rows;

use backview::playground::Selection;
use backview::playground::page::{Timeline, TimelineQuery};
use backview_web::question;
use leptos::prelude::*;

use self::list::{RowList, selection_of, show};
use super::regions::Disclosure;
use super::widgets::Windowed;
use crate::browser::{Extent, Scroller, Sought};
use crate::state::{App, Region};

/// A shorter timeline is quicker to read than to filter.
const STEPS_WORTH_A_FILTER: u32 = 12;

/// In pixels, as in `timeline.css`.
const ROW_HEIGHT: f64 = 28.0;

#[component]
pub fn TimelinePanel() -> impl IntoView {
    let App { cursor, document, run, .. } = App::get();
    let scroller = Scroller::new(ROW_HEIGHT);
    let filter = RwSignal::new(String::new());
    let collapsed = RwSignal::new(Vec::new());
    let shown = RwSignal::new(Timeline::default());
    Effect::new(move || {
        document.openings();
        filter.set(String::new());
        collapsed.set(Vec::new());
    });
    // Stepping into a collapsed pass opens it.
    Effect::new(move || {
        if let Some(step) = &*cursor.step.read() {
            collapsed.maybe_update(|passes| passes.extract_if(.., |pass| *pass == step.pass).count() > 0);
        }
    });

    let mut last_subject = None;
    let question = move || {
        let (selection, filter) = (cursor.selection.get(), filter.get());
        // Passes that come or go move the selected row.
        let subject = (selection, filter.clone(), run.outcome.read().passes.len());
        if last_subject.replace(subject.clone()) != Some(subject) {
            scroller.seek();
        }
        Some(question::Timeline(TimelineQuery {
            selection,
            collapsed: collapsed.get(),
            filter,
            window: scroller.window(),
        }))
    };
    run.watch_turns(question, move |timeline: Timeline, asking| {
        let extent =
            Extent { first: timeline.first_row, drawn: timeline.rows.len() as u32, total: timeline.total_rows };
        let selection = cursor.selection.get_untracked();
        let selected = timeline.rows.iter().position(|row| selection_of(row) == selection);
        scroller.will_draw(extent, selected.map(|offset| Sought::row(extent.first + offset as u32)), asking);
        cursor
            .matches
            .set((!filter.read_untracked().is_empty()).then_some((timeline.previous_match, timeline.next_match)));
        shown.set(timeline);
    });

    let nothing_matches = move || {
        let is_fruitless = shown.read().total_rows == 0 && !filter.read_untracked().trim().is_empty();
        is_fruitless.then(|| format!("No step matches “{}”.", filter.read_untracked().trim()))
    };
    view! {
        <section class="timeline" class:stale=run.is_stale aria-label="Timeline">
            <div class="panel-bar">
                <h2 class="caption"><Disclosure region=Region::Steps label="Steps" is_heading=true /></h2>
                <input
                    type="search"
                    aria-label="Filter the steps"
                    placeholder="Filter"
                    hidden=move || run.outcome.read().step_count < STEPS_WORTH_A_FILTER && filter.read().is_empty()
                    bind:value=filter
                />
                <button
                    type="button"
                    class="toggle"
                    aria-pressed=move || (cursor.selection.get() == Selection::Pipeline).to_string()
                    on:click=move |_| show(cursor, Selection::Pipeline)
                >
                    "Whole pipeline"
                </button>
            </div>
            <p class="hint" role="status">{nothing_matches}</p>
            <Windowed scroller label="Passes and steps">
                <RowList timeline=shown collapsed />
            </Windowed>
        </section>
    }
}
