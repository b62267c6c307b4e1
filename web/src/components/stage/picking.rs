//! Pointing at values and picking ops. One listener serves a whole view, whose elements say what they stand for.

use backview::playground::Side;
use leptos::prelude::*;
use web_sys::{Element, Event, KeyboardEvent, MouseEvent, ScrollIntoViewOptions, ScrollLogicalPosition};

use crate::browser::{closest, closest_number, number_in, select_all};
use crate::state::Focus;

/// Lights the value in the nearest `data-value`, and the ops in the nearest `data-from`, scrolling to those.
pub fn light(focus: Focus, event: &Event) {
    let value = closest_number(event, "data-value");
    let ops = closest(event, "[data-from]").and_then(|element| element.get_attribute("data-from")).unwrap_or_default();
    focus.light(value, ops.split(' ').filter_map(|op| op.parse().ok()).collect());
    if let Some(stage) = closest(event, ".stage").filter(|_| !ops.is_empty()) {
        request_animation_frame(move || {
            let lit = ["after", "before"].into_iter().flat_map(|pane| select_all(&stage, &format!(".{pane} .lit-op")));
            lit.take(1).for_each(|line| bring_into_view(&line));
        });
    }
}

/// The value of `data-from` for something that came from `ops`.
pub fn from_ops(ops: &[u32]) -> Option<String> {
    (!ops.is_empty()).then(|| ops.iter().map(u32::to_string).collect::<Vec<_>>().join(" "))
}

pub fn by_pointer(focus: Focus, event: &MouseEvent) {
    let is_selecting_text = window().get_selection().ok().flatten().is_some_and(|selection| !selection.is_collapsed());
    if let Some(line) = closest(event, "[data-op]").filter(|_| !is_selecting_text) {
        inspect(focus, &line);
    }
}

/// Up and Down walk the ops from the first changed one: those after, and those that are only there before.
pub fn by_key(focus: Focus, event: &KeyboardEvent) {
    let is_down = event.key() == "ArrowDown";
    let Some(panes) = closest(event, ".panes").filter(|_| is_down || event.key() == "ArrowUp") else { return };
    let mut lines: Vec<_> = select_all(&panes, ".before [data-op][data-change=removed], .after [data-op]").collect();
    lines.sort_by_key(|line| number_in(line, "data-row"));
    // An op with regions has several lines, and is picked at its first.
    let mut seen = Vec::new();
    lines.retain(|line| {
        let op = number_in(line, "data-op");
        let is_first = !seen.contains(&op);
        seen.push(op);
        is_first
    });
    let next = match lines.iter().position(|line| line.class_list().contains("inspected")) {
        Some(at) => at.checked_add_signed(if is_down { 1 } else { -1 }),
        None => lines.iter().position(|line| line.has_attribute("data-change")).or(Some(0)),
    };
    if let Some(line) = next.and_then(|at| lines.get(at)) {
        event.prevent_default();
        inspect(focus, line);
        bring_into_view(line);
    }
}

fn bring_into_view(line: &Element) {
    let nearest = ScrollIntoViewOptions::new();
    nearest.set_block(ScrollLogicalPosition::Nearest);
    line.scroll_into_view_with_scroll_into_view_options(&nearest);
}

fn inspect(focus: Focus, line: &Element) {
    let side = if line.matches(".before *") == Ok(true) { Side::Before } else { Side::After };
    if let Some(op) = number_in(line, "data-op") {
        focus.inspect(op, side);
    }
}
