//! Programs on tensors do the same once they are bufferized, deallocated and given out-parameters.

mod programs;

use backview::playground::{Arguments, Selection, Session, Side, Verdict, ViewSettings};

use crate::leaks::left_allocated;
use crate::runner::{compiled, has_runner};
use crate::{run, seeds, text};
use programs::{Program, program};

/// What comes before the bufferization, its further options, and what follows it.
const VARIANTS: [[&str; 3]; 7] = [
    ["", "function-boundary-type-conversion=identity-layout-map", ""],
    ["", "", ""],
    ["eliminate-empty-tensors,", "function-boundary-type-conversion=identity-layout-map", ",cse,canonicalize"],
    ["cse,", "analysis-heuristic=top-down", ",drop-equivalent-buffer-results"],
    [
        "canonicalize,",
        "function-boundary-type-conversion=identity-layout-map analysis-heuristic=bottom-up-from-terminators",
        "",
    ],
    ["", "function-boundary-type-conversion=identity-layout-map copy-before-write", ""],
    [
        "empty-tensor-to-alloc-tensor,",
        "function-boundary-type-conversion=identity-layout-map analysis-heuristic=top-down",
        "",
    ],
];

fn bufferizing(seed: u64) -> String {
    let [before, options, after] = VARIANTS[seed as usize % VARIANTS.len()];
    format!(
        "{before}one-shot-bufferize{{bufferize-function-boundaries allow-return-allocs-from-loops {options}}}{after}"
    )
}

fn whole_pipeline(seed: u64) -> String {
    bufferizing(seed) + ",buffer-deallocation-pipeline,convert-bufferization-to-memref,add-out-parameter"
}

fn with_main(seed: u64) -> String {
    let Program { functions, main } = program(seed);
    functions + &main
}

/// Tries every seed, and fails with all that go wrong.
fn for_seeds(quick: u64, test: impl Fn(u64) -> Result<(), String>) {
    let failures: Vec<(u64, String)> = seeds(quick).filter_map(|seed| Some((seed, test(seed).err()?))).collect();
    let lines: Vec<String> = failures.iter().map(|(seed, fault)| format!("seed {seed}: {fault:.300}")).collect();
    if let Some(&(first, _)) = failures.first() {
        panic!("{}\nSeed {first} has {}\n{}", lines.join("\n"), whole_pipeline(first), with_main(first));
    }
}

fn succeeding(source: &str, pipeline: &str) -> Result<Session, String> {
    let session = run(source, pipeline);
    let error = session.outcome().diagnostics.last().filter(|_| !session.succeeded());
    error.map(|error| error.message.clone()).map_or(Ok(session), Err)
}

/// What `@main` prints after a selection. The interpreter stops at a double free, and at any use of freed memory.
fn printed(session: &mut Session, selection: Selection) -> Result<String, String> {
    let printout = session.execute(selection, &Arguments::default()).ok_or("nothing ran")?;
    if printout.has_returned { Ok(printout.text) } else { Err(format!("{selection:?}: {:?}", printout.diagnostics)) }
}

fn printed_on_tensors(source: &str) -> Result<String, String> {
    printed(&mut run(source, ""), Selection::Pipeline)
}

fn expect(holds: bool, fault: impl Fn() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault()) }
}

#[test]
fn the_check_finds_no_difference_and_no_leak() {
    for_seeds(3, |seed| {
        let assessment = succeeding(&program(seed).functions, &whole_pipeline(seed))?.assess(&Arguments::default());
        let has_leak = assessment.notes.iter().any(|note| note.contains("leak"));
        expect(matches!(assessment.verdict, Verdict::Same { .. }) && !has_leak, || format!("{assessment:?}"))
    });
}

#[test]
fn a_caller_prints_the_same_and_frees_each_buffer_once() {
    for_seeds(14, |seed| {
        let source = with_main(seed);
        let mut session = succeeding(&source, &whole_pipeline(seed))?;
        let is_same = printed(&mut session, Selection::Pipeline)? == printed_on_tensors(&source)?;
        expect(is_same, || "it prints something else".into())?;
        let left = left_allocated(&text(&mut session, Side::After), "main", &[])?;
        expect(left == 0, || format!("{left} buffers are left"))
    });
}

#[test]
fn the_program_is_valid_and_prints_the_same_after_each_step() {
    for_seeds(2, |seed| {
        let source = with_main(seed);
        let (mut session, wanted) = (succeeding(&source, &bufferizing(seed))?, printed_on_tensors(&source)?);
        for number in 1.. {
            let Some(step) = session.step(number) else { break };
            // Most steps in `@main` are loads, of which one is like another.
            if step.is_note || step.function.as_deref() == Some("main") && step.title == "Load an element" {
                continue;
            }
            let halfway = session.text(Selection::Step(number), Side::After, ViewSettings::default());
            expect(printed_on_tensors(&halfway)? == wanted, || format!("step {number} changes what it prints"))?;
        }
        Ok(())
    });
}

#[test]
fn mlir_runner_prints_the_same_for_the_buffers_as_the_interpreter_for_the_tensors() {
    if !has_runner() {
        return;
    }
    // Compiling is slow, so this takes a sample however many seeds are asked for.
    let (all, sample) = (seeds(2), 40);
    for_seeds(2, |seed| {
        if seed >= all.start + sample {
            return Ok(());
        }
        let source = with_main(seed);
        let buffers = text(&mut succeeding(&source, &whole_pipeline(seed))?, Side::After);
        let numbers: String = compiled(&buffers).iter().map(|number| format!("{number}\n")).collect();
        expect(numbers == printed_on_tensors(&source)?, || "it prints something else".into())
    });
}
