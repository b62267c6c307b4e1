//! Seeded buffers of every kind have in C the alignment that they ask for.

use std::fmt::Write;

use fastrand::Rng;

use super::{DIRECT, c_file};
use crate::{compilers, seeds};

const BUFFERS: usize = 24;

/// Counts the buffers that it is shown, and names each that is not aligned.
const DRIVER: &str = r#"#include <stdint.h>
#include <stdio.h>
static int seen;
static void check(void *buffer, int32_t number, int64_t alignment) {
  seen++;
  if ((uintptr_t)buffer % alignment) printf("buffer %d is at %p\n", number, buffer);
}
void kernel(_Bool);
int main(void) { kernel(1); printf("%d", seen); }
"#;

/// Gives the program, and the C functions that it calls.
fn program(seed: u64) -> (String, String) {
    let (mut rng, [mut head, mut body, mut probes]) = (Rng::with_seed(seed), [const { String::new() }; 3]);
    for n in 0..BUFFERS {
        let shape = rng.choice(["", "1x", "3x", "2x5x"]).unwrap();
        let ty = format!("memref<{shape}{}>", rng.choice(["i1", "i8", "f16", "f32", "index"]).unwrap());
        let alignment = 1 << rng.u32(..10);
        let attr = format!("{{alignment = {alignment}}}");
        let alloca = format!("memref.alloca() {attr} : {ty}");
        let made = match rng.u8(..5) {
            0 => format!("memref.alloc() {attr} : {ty}"),
            1 => {
                let visibility = rng.choice(["\"private\"", ""]).unwrap();
                writeln!(head, "memref.global {visibility} @g{n} : {ty} = uninitialized {attr}").unwrap();
                format!("memref.get_global @g{n} : {ty}")
            }
            2 => {
                let branch = format!("{{\n %new = {alloca}\n scf.yield %new : {ty}\n }}");
                format!("scf.if %flag -> {ty} {branch} else {branch}")
            }
            3 => {
                writeln!(body, "%first{n} = {alloca}").unwrap();
                let round = format!("{{\n %new = {alloca}\n scf.yield %new : {ty}\n }}");
                format!("scf.for %i = %c0 to %c3 step %c1 iter_args(%old = %first{n}) -> {ty} {round}")
            }
            _ => alloca,
        };
        writeln!(head, "func.func private @probe{n}({ty})").unwrap();
        writeln!(body, "%b{n} = {made}\nfunc.call @probe{n}(%b{n}) : ({ty}) -> ()").unwrap();
        writeln!(probes, "void probe{n}(void *buffer) {{ check(buffer, {n}, {alignment}); }}").unwrap();
    }
    let constants = [0, 1, 3].map(|n| format!("%c{n} = arith.constant {n} : index\n")).concat();
    (format!("{head}func.func @kernel(%flag: i1) {{\n{constants}{body}return\n}}"), probes)
}

#[test]
fn buffers_are_aligned_as_they_ask() {
    for seed in seeds(3).filter(|_| compilers::are_installed()) {
        let (source, probes) = program(seed);
        // A second block makes the printer declare all variables at the top.
        let source = if seed % 2 == 0 { source } else { source.replace("return\n", "cf.br ^end\n^end:\nreturn\n") };
        let (file, is_cpp) = c_file(&source, DIRECT);
        let context = format!("seed {seed}\n{source}\n{file}");
        compilers::assert_prints(&[&file, &format!("{DRIVER}{probes}")], is_cpp, &BUFFERS.to_string(), &context);
    }
}
