//! The "to C" preset gives C that compiles, has no undefined behaviour, and computes what the interpreter does.

mod alignment;
mod driver;
mod expressions;
mod hazards;
mod names;

use std::path::Path;

use backview::playground::page::vocabulary;
use backview::playground::{Arguments, Session, Verdict};

use crate::compilers::{self, ALL_BUILDS, Build, SANITIZED};
use crate::kernels::kernel;
use crate::{run, seeds};

/// Converts what was written, which the preset would first simplify.
const DIRECT: &str = "arith-expand,convert-to-emitc{complete},form-expressions";

/// The program whose values the C is held against: the original, with the signature that the C has.
const REFERENCE: &str = "add-out-parameter{drop-results}";

/// The only causes for which a buffer kernel may stop short of C.
const KNOWN_ONLY_AT_RUN_TIME: [&str; 2] = ["a shape that is known only at run time", "and not its allocation"];

fn preset() -> String {
    vocabulary().presets.into_iter().find(|preset| preset.name == "to C").unwrap().pipeline
}

/// The file that `pipeline` makes of `source`, and whether it is C++.
fn c_file(source: &str, pipeline: &str) -> (String, bool) {
    let mut session = run(source, pipeline);
    let c = session.c_source().unwrap_or_else(|error| panic!("{error:?}\n{:?}", session.outcome().diagnostics));
    (c.pieces.iter().map(|piece| piece.text.as_str()).collect(), c.is_cpp)
}

#[test]
fn expressions_compute_the_same_in_c() {
    for seed in seeds(12).filter(|_| compilers::are_installed()) {
        let (source, inputs) = expressions::program(seed);
        let pipeline = if seed % 2 == 0 { preset() } else { DIRECT.to_owned() };
        let context = format!("seed {seed}, {pipeline}\n{source}");
        assert!(
            agrees_or_names_the_cause(&source, &pipeline, &inputs, ALL_BUILDS, &context),
            "there is no C\n{context}"
        );
    }
}

#[test]
fn kernels_compute_the_same_in_c() {
    let (mut tried, mut compiled) = (0, 0);
    for seed in seeds(30).filter(|_| compilers::are_installed()) {
        let source = kernel(seed);
        if run(&source, REFERENCE).succeeded() {
            let flags = ["true", "false"].into_iter().flat_map(|p| [[p, "true"], [p, "false"]]);
            let buffers = run(&source, "").signatures().pop().unwrap().arguments.len() - 2;
            let inputs: Vec<Vec<String>> = flags
                .map(|flags| [vec![""; buffers], flags.to_vec()].concat().into_iter().map(String::from).collect())
                .collect();
            tried += 1;
            compiled += u32::from(agrees_or_names_the_cause(
                &source,
                &preset(),
                &inputs,
                SANITIZED,
                &format!("seed {seed}\n{source}"),
            ));
        }
    }
    println!("{compiled} of {tried} kernels reached C");
    assert!(tried < 20 || compiled * 3 > tried, "fewer than a third reached C");
}

#[test]
fn examples_with_static_shapes_reach_c() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    for folder in
        ["static/examples", "tests/add-out-parameter/inputs"].into_iter().filter(|_| compilers::are_installed())
    {
        let paths = std::fs::read_dir(root.join(folder)).unwrap().map(|entry| entry.unwrap().path());
        let programs: Vec<_> = paths.filter(|path| path.extension().is_some_and(|it| it == "mlir")).collect();
        assert!(!programs.is_empty(), "{folder} has no programs");
        for path in programs {
            let (source, context) = (std::fs::read_to_string(&path).unwrap(), path.display().to_string());
            // The driver calls `@kernel`, and C cannot be made of another compiler's ops.
            if !source.contains("@kernel") || source.contains("kept as written") {
                continue;
            }
            let reached_c = agrees_or_names_the_cause(&source, &preset(), &[Vec::new()], SANITIZED, &context);
            assert!(reached_c || source.contains('?'), "{context} has static shapes, but no C");
        }
    }
}

/// Whether there is C. If so, it agrees with the interpreter on each input; if not, a message says why.
fn agrees_or_names_the_cause(
    source: &str,
    pipeline: &str,
    inputs: &[Vec<String>],
    builds: &[Build],
    context: &str,
) -> bool {
    let mut session = run(source, pipeline);
    assert!(session.succeeded(), "{:?}\n{context}", session.outcome().diagnostics);
    let verdict = session.check(&Arguments::default());
    assert!(matches!(verdict, Verdict::Same { .. }), "{verdict:?}\n{context}");
    let Ok(c) = session.c_source() else {
        assert!(
            names_a_known_cause(&session),
            "{:?}\n{:?}\n{context}",
            session.c_source(),
            session.outcome().diagnostics
        );
        return false;
    };
    let reference = pipeline.find(REFERENCE).map_or("", |start| &pipeline[..start + REFERENCE.len()]);
    driver::assert_agrees(&c, &mut run(source, reference), inputs, builds, context);
    true
}

fn names_a_known_cause(session: &Session) -> bool {
    let mut messages = session.outcome().diagnostics.iter().map(|diagnostic| &diagnostic.message);
    messages.any(|message| KNOWN_ONLY_AT_RUN_TIME.iter().any(|cause| message.contains(cause)))
}
