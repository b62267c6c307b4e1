//! The two kinds of row in the timeline. Their buttons say what they stand for, and the list listens for all of them.

use backview::playground::page::{pass_status, step_subject};
use backview::playground::{PassRun, Step, Verdict};

use crate::browser::{Tag, classes};
use crate::components::widgets::icon;

pub fn pass_row(index: u32, pass: &PassRun, is_open: bool, is_current: bool) -> Tag {
    let status = match pass {
        PassRun { failed: true, .. } => "failed",
        PassRun { changed: false, .. } => "idle",
        _ => "changed",
    };
    let toggle = Tag::of("button", "button icon-only")
        .with("aria-label", "List its steps")
        .with("title", "List its steps")
        .with("aria-expanded", is_open)
        .with("data-toggles", index)
        .child(icon::tag(icon::CHEVRON));
    let row = row(Tag::of("button", "row"), &pass.name, &pass.options, is_current)
        .with("data-testid", "pass")
        .with("data-pass", index)
        .child(Tag::of("span", "row-status").with("data-status", status).text(&pass_status(pass)));
    Tag::of("div", "pass-row").child(toggle).child(row)
}

/// Only the current step is a stop for the Tab key. The arrows reach the others.
pub fn step_row(step: &Step, verdict: Option<&Verdict>, is_proved: bool, is_current: bool) -> Tag {
    let mark = verdict.map(|verdict| match verdict {
        Verdict::Same { .. } => "same",
        Verdict::Different(_) => "different",
        Verdict::Unknown { .. } => "unknown",
    });
    let mark = mark.or(is_proved.then_some("proved"));
    let button = Tag::of("button", &classes("row step-row", &[("note", step.is_note)]))
        .with("data-testid", "step")
        .with("data-step", step.number)
        .with("tabindex", if is_current { 0 } else { -1 })
        .child(Tag::of("span", "row-number").with("data-number", step.number));
    row(button, &step.title, &step_subject(step), is_current)
        .children(step.is_note.then(|| Tag::of("span", "row-status").text("note")))
        .children(mark.map(|mark| Tag::of("span", "row-status").with("data-status", mark).text(mark)))
}

fn row(button: Tag, title: &str, subject: &str, is_current: bool) -> Tag {
    button
        .maybe("aria-current", is_current.then_some(true))
        .child(Tag::of("span", "row-title").text(title))
        .text(" ")
        .child(Tag::of("span", "row-subject").text(subject))
        .text(" ")
}
