//! Both sides of each limit. Those that take long to reach are lower in unit tests than in the product.

mod passes;
mod reading;
mod running;

use crate::playground::{Fragment, Request, Session};

fn run(source: &str, pipeline: &str) -> Session {
    Session::run(&Request { source: source.into(), pipeline: pipeline.into() })
}

/// Its diagnostics and the reasons for its notes.
fn said(session: &Session) -> String {
    let diagnostics = session.outcome().diagnostics.iter().map(|said| said.message.clone());
    let steps = (1..=session.outcome().step_count).filter_map(|number| session.step(number));
    diagnostics.chain(steps.filter(|step| step.is_note).map(|step| Fragment::join(&step.reason))).collect()
}

/// `complaint` tells what is said about an input of some size: nothing up to `most`, and then `message`.
#[track_caller]
fn assert_limit(most: usize, message: &str, complaint: impl Fn(usize) -> String) {
    let (within, beyond) = (complaint(most), complaint(most + 1));
    assert!(within.is_empty(), "at {most}: {within}");
    assert!(beyond.contains(message), "past {most}, `{message}` is not in `{beyond}`");
}

/// The same, for what `pipeline` says about a source.
#[track_caller]
fn assert_source_limit(most: usize, message: &str, pipeline: &str, source: impl Fn(usize) -> String) {
    assert_limit(most, message, |size| said(&run(&source(size), pipeline)));
}

fn nest(levels: usize, open: &str, core: &str, close: &str) -> String {
    [&open.repeat(levels), core, &close.repeat(levels)].concat()
}

/// One line for each number from 1 to `count`.
fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (1..=count).map(|number| line(number) + "\n").collect()
}

fn with_attr(attr: &str) -> String {
    format!("\"t.op\"() {{a = {attr}}} : () -> ()\n")
}

fn function(arguments: &str, body: &str) -> String {
    format!("func.func @f({arguments}) {{\n{body}\nreturn\n}}\n")
}
