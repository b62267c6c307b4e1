//! The list of steps, grouped by pass.

mod rows;

use backview::playground::{Selection, Timeline, TimelineQuery, TimelineRow};
use backview_web::Question;
use leptos::prelude::*;

use self::rows::{PassRow, StepRow};
use super::widgets::Windowed;
use crate::browser::{Extent, Scroller};
use crate::state::App;

/// A shorter timeline is quicker to read than to filter.
const STEPS_WORTH_A_FILTER: u32 = 12;

#[component]
pub fn TimelinePanel() -> impl IntoView {
    let App { cursor, document, run, .. } = App::get();
    let scroller = Scroller::default();
    let filter = RwSignal::new(String::new());
    let collapsed = RwSignal::new(Vec::new());
    let rows = RwSignal::new(Vec::new());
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
        if last_subject.replace((selection, filter.clone())) != Some((selection, filter.clone())) {
            scroller.seek();
        }
        Some(Question::Timeline(TimelineQuery {
            selection,
            collapsed: collapsed.get(),
            filter,
            window: scroller.window(),
        }))
    };
    run.watch(question, move |timeline: Timeline| {
        let extent =
            Extent { first: timeline.first_row, drawn: timeline.rows.len() as u32, total: timeline.total_rows };
        let numbered: Vec<_> = (extent.first..).zip(timeline.rows).collect();
        let selection = cursor.selection.get_untracked();
        scroller.will_draw(
            extent,
            numbered.iter().find(|(_, row)| selection_of(row) == selection).map(|&(index, _)| index),
        );
        cursor
            .matches
            .set((!filter.read_untracked().is_empty()).then_some((timeline.previous_match, timeline.next_match)));
        rows.set(numbered);
    });

    let draw = move |(index, row)| match row {
        TimelineRow::Pass(pass) => view! { <PassRow pass collapsed attr:data-row=index /> }.into_any(),
        TimelineRow::Step(step) => view! { <StepRow step attr:data-row=index /> }.into_any(),
    };
    view! {
        <section class="timeline" class:stale=run.is_stale aria-label="Timeline">
            <div class="panel-bar">
                <h2 class="caption">"Steps"</h2>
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
                    on:click=move |_| cursor.select(Selection::Pipeline)
                >
                    "Whole pipeline"
                </button>
            </div>
            <Windowed scroller label="Passes and steps">
                <For each=move || rows.get() key=identity_of children=draw />
            </Windowed>
        </section>
    }
}

fn selection_of(row: &TimelineRow) -> Selection {
    match row {
        TimelineRow::Pass(index) => Selection::Pass(*index),
        TimelineRow::Step(step) => Selection::Step(step.number),
    }
}

/// A row is drawn again only when this changes, so the one that was clicked keeps the focus.
fn identity_of((index, row): &(u32, TimelineRow)) -> String {
    match row {
        TimelineRow::Pass(pass) => format!("{index} {pass}"),
        TimelineRow::Step(step) => {
            format!("{index} {} {} {} {}", step.number, step.is_note, step.title, rows::subject_of(step))
        }
    }
}
