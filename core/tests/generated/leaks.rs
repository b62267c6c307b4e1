//! The passes that give functions out-parameters leak nothing new, and free nothing twice or too early.
//!
//! A program is made to count its allocations in a global, and is then run in the interpreter, which stops at a bad
//! `dealloc` and at any use of freed memory.

use backview::playground::{Arguments, Side};

use crate::kernels::kernel;
use crate::{run, seeds, text};

const INPUTS: [&str; 2] = ["memref<6xf32>", "memref<2x3xf32>"];
const PIPELINES: [&str; 5] = [
    "add-out-parameter",
    "add-out-parameter{drop-results}",
    "add-out-parameter{no-results}",
    "buffer-results-to-out-params{modify-public-functions}",
    "buffer-results-to-out-params{hoist-static-allocs}",
];

#[test]
fn out_parameters_leak_nothing_new() {
    let (mut tried, mut with_caller, mut alone) = (0, 0, 0);
    for seed in seeds(50) {
        let (source, pipeline) = (kernel(seed), PIPELINES[seed as usize % PIPELINES.len()]);
        let Some(results) = static_results(&source) else { continue };
        let converted = |source: &str| {
            Some(run(source, pipeline)).filter(|it| it.succeeded()).map(|mut it| text(&mut it, Side::After))
        };
        let converted_alone = converted(&source).filter(|_| pipeline.starts_with("add"));
        for flags in [[false, false], [false, true], [true, false], [true, true]] {
            // The caller that frees all that it owns is the one that leaves the least.
            let callers = (0..1 << results.len()).map(|freed| source.clone() + &caller(&results, flags, freed));
            let runs = callers.filter_map(|whole| Some((left_allocated(&whole, "main", &[]).ok()?, whole)));
            let (before, whole) = runs.min_by_key(|&(left, _)| left).expect("a caller that frees no result is valid");
            let assert_no_more = |after: &str, function, arguments: &[String]| {
                let left = left_allocated(after, function, arguments);
                let context = format!("seed {seed}, {pipeline}, {flags:?}\n{whole}\n{after}");
                assert!(left.as_ref().is_ok_and(|&left| left <= before), "{left:?}, and {before} before; {context}");
            };
            tried += 1;
            if let Some(after) = converted(&whole) {
                assert_no_more(&after, "main", &[]);
                with_caller += 1;
            }
            if let Some(after) = &converted_alone {
                assert_no_more(
                    after,
                    "kernel",
                    &[String::new(), String::new(), flags[0].to_string(), flags[1].to_string()],
                );
                alone += 1;
            }
        }
    }
    println!("of {tried} runs, {with_caller} were compared with a caller in the module, and {alone} without");
    assert!(tried < 100 || with_caller * 2 > tried && alone * 3 > tried, "too many programs were refused");
}

/// The types of the results of `@kernel`, unless it has a dynamic size in its signature.
fn static_results(source: &str) -> Option<Vec<String>> {
    let header = source.lines().find(|line| line.starts_with("func.func @kernel") && !line.contains("?x"))?;
    let list = header.split_once(") -> (memref")?.1.strip_suffix(") {")?;
    Some(list.split(", memref").map(|rest| format!("memref{rest}")).collect())
}

/// `@main`, which calls `@kernel` and then frees its inputs, and the results whose bits are set in `freed`.
fn caller(results: &[String], [p, q]: [bool; 2], freed: usize) -> String {
    let mut body = format!("%p = arith.constant {p}\n%q = arith.constant {q}\n%one = arith.constant 1.0 : f32\n");
    for (number, ty) in INPUTS.iter().enumerate() {
        body += &format!("%in{number} = memref.alloc() : {ty}\nlinalg.fill ins(%one : f32) outs(%in{number} : {ty})\n");
    }
    let ty = format!("({}, i1, i1) -> ({})", INPUTS.join(", "), results.join(", "));
    body += &format!("%r:{} = call @kernel(%in0, %in1, %p, %q) : {ty}\n", results.len());
    for (number, ty) in results.iter().enumerate().filter(|(number, _)| freed >> number & 1 == 1) {
        body += &format!("memref.dealloc %r#{number} : {ty}\n");
    }
    for (number, ty) in INPUTS.iter().enumerate() {
        body += &format!("memref.dealloc %in{number} : {ty}\n");
    }
    format!("func.func @main() {{\n{body}return\n}}\n")
}

/// How many allocations a call of `function` leaves, or why it stopped.
pub fn left_allocated(source: &str, function: &str, arguments: &[String]) -> Result<i64, String> {
    let mut counting = String::new();
    for (n, line) in source.lines().filter(|&line| line != "module {").enumerate() {
        let change = i64::from(line.contains("memref.alloc(")) - i64::from(line.contains("memref.dealloc "));
        counting += &format!("{line}\n");
        if change != 0 {
            counting +=
                &format!("%change{n} = arith.constant {change} : i64\nfunc.call @count(%change{n}) : (i64) -> ()\n");
        }
    }
    let body = if source.starts_with("module {") { counting.trim_end().trim_end_matches('}') } else { &counting };
    let mut session = run(&format!("{body}{COUNTER}"), "");
    let execution = session.interpret(&Arguments::new(function.into(), arguments.to_vec()))?;
    if let Some(stop) = execution.stop {
        return Err(stop.message);
    }
    let count = execution.values.iter().find(|(name, _)| name == "global @live afterwards");
    Ok(count.map_or(0, |(_, value)| value.split(['<', '>']).nth(1).unwrap().parse().unwrap()))
}

const COUNTER: &str = "
memref.global @live : memref<i64> = dense<0>
func.func @count(%change: i64) {
  %live = memref.get_global @live : memref<i64>
  %old = memref.atomic_rmw addi %change, %live[] : (i64, memref<i64>) -> i64
  return
}";
