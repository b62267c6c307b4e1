//! Programs give the same in the interpreter before they are lowered to llvm, in it afterwards, and in the runner.

use backview::playground::Side;
use backview::playground::page::vocabulary;

use super::programs::calling_module;
use super::{LIBRARY, RUNNER, has_runner, interpreted, pipe};
use crate::kernels::kernel;
use crate::pipelines::check;
use crate::scalars::program;
use crate::view_chains::chain;
use crate::{run, seeds, text};

/// One pass for each dialect, in another order than MLIR's tutorials have, so that casts stand on every side.
const PASS_BY_PASS: &str = "convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,\
    convert-func-to-llvm,convert-cf-to-llvm,convert-math-to-llvm,convert-arith-to-llvm,convert-ub-to-llvm,\
    finalize-memref-to-llvm,reconcile-unrealized-casts";

fn pipeline(seed: u64) -> String {
    let preset = || vocabulary().presets.into_iter().find(|preset| preset.name == "to llvm").unwrap().pipeline;
    if seed.is_multiple_of(2) { PASS_BY_PASS.to_owned() } else { preset() }
}

/// A program, and the function to call.
fn source(seed: u64) -> (String, &'static str) {
    match seed % 3 {
        0 => (kernel(seed), "kernel"),
        1 => (chain(seed), "kernel"),
        _ => (program(seed).replace("@main", "@entry"), "entry"),
    }
}

#[test]
fn lowered_programs_print_the_same() {
    for seed in seeds(9).filter(|_| has_runner()) {
        let (source, function) = source(seed);
        let module = calling_module(&source, &[function], seed);
        let lowered = text(&mut run(&module, &pipeline(seed)), Side::After);
        let (before, after) = (interpreted(&module), interpreted(&lowered));
        let printed = pipe(RUNNER, &["-entry-point-result=void", LIBRARY], &lowered);
        let compiled: Vec<i64> = printed.lines().map(|line| line.parse().unwrap()).collect();
        assert!(before.iter().any(Option::is_some), "seed {seed}: nothing was compared\n{module}");
        assert_eq!((before.len(), after.len()), (compiled.len(), compiled.len()), "seed {seed}\n{module}");
        for ((before, after), compiled) in before.into_iter().zip(after).zip(compiled) {
            let agrees =
                before.is_none_or(|before| after == Some(before)) && after.is_none_or(|after| after == compiled);
            assert!(agrees, "seed {seed}: {before:?}, then {after:?}, and compiled {compiled}\n{module}");
        }
    }
}

/// The check crosses the calling convention, wherever the pipeline stops.
#[test]
fn half_lowered_programs_keep_their_meaning() {
    let passes: Vec<&str> = PASS_BY_PASS.split(',').collect();
    for seed in seeds(7) {
        check(seed, &source(seed).0, &passes[..5 + seed as usize % 7].join(","));
    }
}
