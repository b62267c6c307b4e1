//! The rows that are drawn, with their clicks and their focus.

use backview::playground::Selection;
use backview::playground::page::{Timeline, TimelineRow};
use leptos::html::Div;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, MouseEvent};

use super::rows::{pass_row, step_row};
use crate::browser::{closest_number, draw, glue};
use crate::state::{App, Cursor};

#[component]
pub fn RowList(timeline: RwSignal<Timeline>, collapsed: RwSignal<Vec<u32>>) -> impl IntoView {
    let App { check, cursor, run, .. } = App::get();
    let node = NodeRef::<Div>::new();
    // The selection whose row was last offered the focus.
    let mut followed = None;
    Effect::new(move || {
        let Some(list) = node.get() else { return };
        let (timeline, selection) = (timeline.read(), cursor.selection.get());
        let (verdicts, proved) = (check.steps.read(), check.proved_steps.read());
        let rows = timeline.rows.iter().zip(timeline.first_row..).filter_map(|(row, index)| {
            let is_current = selection_of(row) == selection;
            let tag = match *row {
                TimelineRow::Step(ref step) => {
                    let verdict = verdicts.get(step.number as usize - 1).and_then(Option::as_ref);
                    step_row(step, verdict, proved.contains(&step.number), is_current)
                }
                TimelineRow::Pass(pass) => {
                    let is_open = !collapsed.read().contains(&pass);
                    pass_row(pass, run.outcome.read().passes.get(pass as usize)?, is_open, is_current)
                }
            };
            Some(tag.with("data-row", index))
        });
        let had_focus = document().active_element().is_some_and(|focused| focused.class_list().contains("row"));
        draw(&list, rows.collect());
        if let Some(row) = current_step(&list).filter(|_| followed.replace(selection) != Some(selection) && had_focus) {
            // Focusing the row that was just tapped would scroll a phone's page back from the stage.
            if document().active_element().as_ref() != Some(&row) {
                _ = row.focus();
            }
        }
    });

    let click = move |event: MouseEvent| {
        let number = |attribute| closest_number(&event, attribute);
        if let Some(selection) = number("data-step").map(Selection::Step).or(number("data-pass").map(Selection::Pass)) {
            show(cursor, selection);
        } else if let Some(pass) = number("data-toggles") {
            collapsed.update(|passes| match passes.iter().position(|&other| other == pass) {
                Some(at) => _ = passes.remove(at),
                None => passes.push(pass),
            });
        }
    };
    view! { <div node_ref=node on:click=click /> }
}

/// Selects something, and on a phone scrolls the page up to it.
pub fn show(cursor: Cursor, selection: Selection) {
    cursor.select(selection);
    glue::scroll_page_to(".stage");
}

pub fn selection_of(row: &TimelineRow) -> Selection {
    match row {
        TimelineRow::Pass(index) => Selection::Pass(*index),
        TimelineRow::Step(step) => Selection::Step(step.number),
    }
}

fn current_step(list: &Element) -> Option<HtmlElement> {
    Some(list.query_selector(".step-row[aria-current]").ok()??.unchecked_into())
}
