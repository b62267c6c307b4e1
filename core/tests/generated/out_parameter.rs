//! The default mode of `add-out-parameter` keeps its promises on generated kernels.

use std::process::Command;

use backview::playground::{Arguments, Session, Side, Verdict};

use crate::kernels::kernel;
use crate::support::{MLIR_OPT, is_installed, output_of};
use crate::{run, seeds, text};

/// The causes of refusal that the docs list, by a phrase of each one's message.
const REFUSALS: [&str; 6] = [
    "cannot know the size",
    "cannot make the layout",
    "cannot be followed",
    "would no longer share memory",
    "the same memory twice",
    "cannot tell when to free",
];

#[test]
fn the_default_mode_is_right_or_refuses() {
    let seeds = seeds(150);
    let (total, mut refused) = (seeds.end - seeds.start, [0; REFUSALS.len()]);
    for seed in seeds {
        let (source, pipeline) =
            (kernel(seed), ["add-out-parameter", "add-out-parameter{drop-results}"][seed as usize % 2]);
        let context = format!("seed {seed}, {pipeline}\n{source}");
        let mut session = run(&source, pipeline);
        if session.succeeded() {
            assert_converted(&mut session, pipeline, &context);
        } else {
            let message = &session.outcome().diagnostics.last().unwrap().message;
            let cause = REFUSALS.iter().position(|phrase| message.contains(phrase));
            refused[cause.unwrap_or_else(|| panic!("{message}\n{context}"))] += 1;
            assert_eq!(text(&mut session, Side::Before), text(&mut session, Side::After), "{context}");
        }
    }
    println!("of {total} programs, refused: {:?}", REFUSALS.iter().zip(refused).collect::<Vec<_>>());
    assert!(total < 100 || refused.iter().sum::<u64>() * 5 < total, "more than a fifth were refused");
}

fn assert_converted(session: &mut Session, pipeline: &str, context: &str) {
    let verdict = session.check(&Arguments::default());
    assert!(matches!(verdict, Verdict::Same { .. }), "{verdict:?}\n{context}");
    let mut again = run(&text(session, Side::After), pipeline);
    assert!(again.succeeded(), "{:?}\n{context}", again.outcome().diagnostics);
    assert_eq!(text(&mut again, Side::Before), text(&mut again, Side::After), "a second run changes it\n{context}");
}

#[test]
fn the_default_mode_adds_at_most_60_percent_of_the_copies_that_mlir_adds() {
    if !is_installed(MLIR_OPT) {
        return;
    }
    let copies = |text: &str| text.matches("memref.copy %").count();
    let (mut ours, mut theirs, mut compared) = (0, 0, 0);
    for source in seeds(100).map(kernel) {
        let flag = "--buffer-results-to-out-params=modify-public-functions hoist-static-allocs";
        let (answer, mut session) =
            (output_of(Command::new(MLIR_OPT).arg(flag), &source), run(&source, "add-out-parameter"));
        if answer.status == 0 && session.succeeded() {
            ours += copies(&text(&mut session, Side::After)) - copies(&source);
            theirs += copies(&answer.stdout) - copies(&source);
            compared += 1;
        }
    }
    println!("in the {compared} programs that both convert, {ours} copies against MLIR's {theirs}");
    assert!(theirs > 0 && ours * 100 <= theirs * 60, "{ours} copies against MLIR's {theirs}");
}

/// Writes the programs to the folder `KERNELS`, for tools outside this test.
#[test]
#[ignore = "only writes files"]
fn write_kernels() {
    let folder = std::path::PathBuf::from(std::env::var_os("KERNELS").expect("KERNELS names a folder"));
    seeds(300).for_each(|seed| std::fs::write(folder.join(format!("{seed}.mlir")), kernel(seed)).unwrap());
}
