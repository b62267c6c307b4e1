//! Tests on generated programs. They are seeded, so a failure names a seed that gives the same program again.
//!
//! `SEEDS=10000` makes each test try that many programs, and `SEEDS=70..71` only those.

mod algebra;
mod attributes;
mod c_expressions;
mod compilers;
mod deallocation;
mod kernels;
mod leaks;
mod mutants;
mod out_parameter;
mod pipelines;
#[path = "../support/programs.rs"]
mod programs;
mod round_trips;
mod runner;
mod scalars;
#[path = "../support/mod.rs"]
mod support;
mod tensors;
mod to_c;
mod view_chains;

use std::ops::Range;

use backview::playground::{Request, Selection, Session, Side, ViewSettings};

/// The seeds to try: `quick` of them, unless the environment says otherwise.
fn seeds(quick: u64) -> Range<u64> {
    let Ok(wanted) = std::env::var("SEEDS") else { return 0..quick };
    let (first, end) = wanted.split_once("..").unwrap_or(("0", &wanted));
    first.parse().unwrap()..end.parse().unwrap()
}

/// Runs a pipeline on a program that must be valid.
fn run(source: &str, pipeline: &str) -> Session {
    let session = Session::run(&Request { source: source.into(), pipeline: pipeline.into() });
    assert!(session.outcome().ran, "{:?}\n{source}", session.outcome().diagnostics);
    session
}

/// The program before or after the whole pipeline.
fn text(session: &mut Session, side: Side) -> String {
    session.text(Selection::Pipeline, side, ViewSettings::default())
}
