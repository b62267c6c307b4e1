//! Random pipelines leave generated programs valid after each rewrite, and computing what they did.

use backview::playground::{Arguments, Batch, Diagnostic, Listener, Pipeline, Severity, Verdict};
use fastrand::Rng;

use crate::kernels::kernel;
use crate::scalars::program;
use crate::{run, seeds};

/// Passes that apply to any program. `convert-scf-to-cf` cannot make blocks inside an affine loop.
const PASSES: [&str; 14] = [
    "canonicalize",
    "canonicalize",
    "canonicalize{top-down=false}",
    "canonicalize{region-simplify=aggressive}",
    "canonicalize{region-simplify=disabled max-iterations=1}",
    "cse",
    "symbol-dce",
    "inline",
    "inline{default-pipeline=cse}",
    "loop-invariant-code-motion",
    "lower-affine",
    "lower-affine,convert-scf-to-cf",
    "fold-memref-alias-ops",
    "convert-linalg-to-loops",
];

/// It refuses some programs, and warns where its output loses an alias.
const OUT_PARAMS: &str = "buffer-results-to-out-params";

#[test]
fn scalar_programs_keep_their_meaning() {
    seeds(60).for_each(|seed| check(seed, &program(seed), &pipeline(seed)));
}

#[test]
fn kernels_keep_their_meaning() {
    seeds(24).for_each(|seed| check(seed, &kernel(seed), &pipeline(seed)));
}

#[test]
fn out_params_keep_the_meaning_or_say_that_they_may_not() {
    let mut converted = 0;
    for seed in seeds(24) {
        let (source, pipeline) = (kernel(seed), format!("{},{OUT_PARAMS}", pipeline(seed)));
        let diagnostics = run(&source, &pipeline).outcome().diagnostics.clone();
        if diagnostics.iter().all(|diagnostic| diagnostic.severity == Severity::Remark) {
            check(seed, &source, &pipeline);
            converted += 1;
        }
    }
    assert!(converted * 4 >= seeds(24).count() - 1, "only {converted} programs were converted without a warning");
}

fn pipeline(seed: u64) -> String {
    let mut rng = Rng::with_seed(!seed);
    (0..rng.usize(1..5)).map(|_| PASSES[rng.usize(..PASSES.len())]).collect::<Vec<_>>().join(",")
}

pub fn check(seed: u64, source: &str, pipeline: &str) {
    let context = format!("seed {seed}, {pipeline}\n{source}");
    let mut batch = Batch::default();
    (batch.pipeline, batch.verify_rewrites) = (Pipeline::parse(pipeline).unwrap(), true);
    let mut messages = Messages::default();
    assert!(batch.run(source.to_owned(), &mut messages).succeeded, "{:#?}\n{context}", messages.0);
    let verdict = run(source, pipeline).check(&Arguments::default());
    assert!(matches!(verdict, Verdict::Same { .. }), "{verdict:#?}\n{context}");
}

#[derive(Default)]
struct Messages(Vec<Diagnostic>);

impl Listener for Messages {
    fn diagnostic(&mut self, diagnostic: &Diagnostic, _: &str) {
        self.0.push(diagnostic.clone());
    }

    fn dump(&mut self, _: &str) {}
}

/// Writes the scalar programs to the folder `PROGRAMS`, for tools outside this test.
#[test]
#[ignore = "only writes files"]
fn write_programs() {
    let folder = std::path::PathBuf::from(std::env::var_os("PROGRAMS").expect("PROGRAMS names a folder"));
    seeds(300).for_each(|seed| std::fs::write(folder.join(format!("{seed}.mlir")), program(seed)).unwrap());
}
