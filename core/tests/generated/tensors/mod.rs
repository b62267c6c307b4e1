//! Programs on tensors do the same once they are bufferized, deallocated and given out-parameters.

mod programs;

use std::cell::Cell;

use backview::playground::{Arguments, Selection, Session, Side, Verdict, ViewSettings};

use crate::runner::{compiled, has_runner};
use crate::{run, seeds, text};
use programs::{Program, program};

const IDENTITY: &str = "function-boundary-type-conversion=identity-layout-map";
const FREEING: &str = "buffer-deallocation-pipeline,convert-bufferization-to-memref";

/// What comes before the bufferization, its further options, and what follows it.
const VARIANTS: [[&str; 3]; 7] = [
    ["", "", ""],
    ["", "analysis-heuristic=top-down", ""],
    ["eliminate-empty-tensors,", "", ",cse,canonicalize"],
    ["cse,", "", ",drop-equivalent-buffer-results"],
    ["canonicalize,", "analysis-heuristic=bottom-up-from-terminators", ""],
    ["", "copy-before-write", ""],
    ["empty-tensor-to-alloc-tensor,", "", ""],
];

fn bufferizing(seed: u64, layouts: &str) -> String {
    let [before, options, after] = VARIANTS[seed as usize % VARIANTS.len()];
    let always = "bufferize-function-boundaries allow-return-allocs-from-loops";
    format!("{before}one-shot-bufferize{{{always} {layouts} {options}}}{after}")
}

fn whole_pipeline(seed: u64) -> String {
    format!("{},{FREEING},add-out-parameter", bufferizing(seed, IDENTITY))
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
        panic!(
            "{}\nSeed {first} has the variant {:?}\n{}",
            lines.join("\n"),
            VARIANTS[first as usize % VARIANTS.len()],
            with_main(first)
        );
    }
}

/// The same for a slow test, which takes at most 50 of the seeds that are asked for.
fn for_a_sample(quick: u64, test: impl Fn(u64) -> Result<(), String>) {
    let end = seeds(quick).start + 50;
    for_seeds(quick, |seed| if seed < end { test(seed) } else { Ok(()) });
}

fn succeeding(source: &str, pipeline: &str) -> Result<Session, String> {
    let session = run(source, pipeline);
    let error = session.outcome().diagnostics.last().filter(|_| !session.succeeded());
    error.map(|error| error.message.clone()).map_or(Ok(session), Err)
}

/// What `@main` prints in the interpreter.
fn printed(source: &str) -> Result<String, String> {
    let printout = run(source, "").execute(Selection::Pipeline, &Arguments::default()).ok_or("nothing ran")?;
    if printout.has_returned { Ok(printout.text) } else { Err(format!("{:?}", printout.diagnostics)) }
}

fn expect(holds: bool, fault: impl Fn() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault()) }
}

/// The interpreter stops at a double free, and at any use of freed memory, so those count as differences.
fn expect_same_without_leaks(source: &str, pipeline: &str) -> Result<(), String> {
    let assessment = succeeding(source, pipeline)?.assess(&Arguments::default());
    let has_leak = assessment.notes.iter().any(|note| note.contains("leak"));
    expect(matches!(assessment.verdict, Verdict::Same { .. }) && !has_leak, || format!("{assessment:?}"))
}

#[test]
fn they_are_the_same_with_out_parameters_and_leak_nothing() {
    let refused = Cell::new(0);
    for_seeds(7, |seed| {
        // The passes must do without a caller in the module, and must also update one.
        let source = if seed % 2 == 0 { with_main(seed) } else { program(seed).functions };
        match expect_same_without_leaks(&source, &whole_pipeline(seed)) {
            // `add-out-parameter` has its limits, and the passes before it must be right all the same.
            Err(refusal) if refusal.starts_with("cannot give") && refusal.contains("cannot tell when to free") => {
                refused.set(refused.get() + 1);
                expect_same_without_leaks(&source, &format!("{},{FREEING}", bufferizing(seed, IDENTITY)))
            }
            outcome => outcome,
        }
    });
    let total = seeds(7).count();
    println!("of {total} programs, add-out-parameter refused {}", refused.get());
    assert!(total < 100 || refused.get() * 20 < total, "more than a twentieth were refused");
}

/// `add-out-parameter` is left out, since it refuses a result whose strides a caller would have to make up.
#[test]
fn they_are_the_same_with_inferred_layouts_or_tensor_signatures() {
    for_seeds(4, |seed| match seed % 4 {
        0 => {
            let mut session = succeeding(&with_main(seed), "one-shot-bufferize{allow-return-allocs-from-loops}")?;
            let is_same = printed(&text(&mut session, Side::After))? == printed(&with_main(seed))?;
            expect(is_same, || "it prints something else".into())
        }
        _ => expect_same_without_leaks(&with_main(seed), &format!("{},{FREEING}", bufferizing(seed, ""))),
    });
}

#[test]
fn the_program_is_valid_and_prints_the_same_after_each_step() {
    for_a_sample(1, |seed| {
        let source = with_main(seed);
        let (mut session, wanted) = (succeeding(&source, &bufferizing(seed, ""))?, printed(&source)?);
        for number in 1.. {
            let Some(step) = session.step(number) else { break };
            // Most steps in `@main` are loads, of which one is like another.
            if step.is_note || step.function.as_deref() == Some("main") && step.title == "Load an element" {
                continue;
            }
            let halfway = session.text(Selection::Step(number), Side::After, ViewSettings::default());
            expect(printed(&halfway)? == wanted, || format!("step {number} changes what it prints"))?;
        }
        Ok(())
    });
}

#[test]
fn mlir_runner_prints_the_same_for_the_buffers_as_the_interpreter_for_the_tensors() {
    if !has_runner() {
        return;
    }
    for_a_sample(2, |seed| {
        let source = with_main(seed);
        let freed = || succeeding(&source, &format!("{},{FREEING}", bufferizing(seed, IDENTITY)));
        let buffers = text(&mut succeeding(&source, &whole_pipeline(seed)).or_else(|_| freed())?, Side::After);
        let numbers: String = compiled(&without_tags(&buffers)).iter().map(|number| format!("{number}\n")).collect();
        expect(numbers == printed(&source)?, || "it prints something else".into())
    });
}

/// The runner refuses the attributes of an unknown dialect, with which `add-out-parameter` tags arguments.
fn without_tags(program: &str) -> String {
    let mut pieces = program.split(" {hacc.");
    let first = pieces.next().into_iter();
    first.chain(pieces.map(|piece| piece.split_once('}').unwrap().1)).collect()
}
