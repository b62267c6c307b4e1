//! Pointing at values and picking ops. One listener serves a whole view, whose elements say what they stand for.

use backview::playground::Side;
use leptos::prelude::*;
use web_sys::{Element, Event, KeyboardEvent, MouseEvent};

use crate::browser::{closest, closest_number, glue, number_in, select_all};
use crate::state::Focus;

/// Lights the value in the nearest `data-value`, and the ops in the nearest `data-from`.
pub fn light(focus: Focus, event: &Event) {
    let ops = closest(event, "[data-from]").map(|element| ops_in(&element));
    focus.light(closest_number(event, "data-value"), ops.unwrap_or_default());
}

/// A tap lights a thing and then focuses the view around it, which must not put that light out.
pub fn light_focused(focus: Focus, event: &Event) {
    if closest(event, ".dock").is_none() {
        light(focus, event);
    }
}

/// The ops in an element's `data-from`.
pub fn ops_in(element: &Element) -> Vec<u32> {
    element.get_attribute("data-from").unwrap_or_default().split(' ').filter_map(|op| op.parse().ok()).collect()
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
    let Some(panes) = closest(event, ".windowed").filter(|_| (is_down || event.key() == "ArrowUp") && !event.alt_key())
    else {
        return;
    };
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
        let row = number_in(line, "data-row").unwrap_or(0);
        glue::scroll_to_show(".panes .windowed", &format!(".line[data-row='{row}']"));
    }
}

fn inspect(focus: Focus, line: &Element) {
    let side = if line.matches(".before *") == Ok(true) { Side::Before } else { Side::After };
    if let Some(op) = number_in(line, "data-op") {
        focus.inspect(op, side);
    }
}
