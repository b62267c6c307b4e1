//! Seeded programs that never free, with buffers going through selects, regions, branches and calls. After deallocation
//! each computes the same and leaves nothing allocated, in whichever order it meets the out-parameter passes.

use backview::playground::{Arguments, Side};
use fastrand::Rng;

use crate::leaks::left_allocated;
use crate::{run, seeds, text};

const M: &str = "memref<2xi32>";
const SIGNATURE: &str = "(memref<2xi32>, memref<2xi32>, i1, i1) -> (memref<2xi32>, memref<2xi32>)";

/// Each with the pass that may refuse a program, when it does so on its own too.
const PIPELINES: [(&str, &str); 9] = [
    ("buffer-deallocation-pipeline", ""),
    ("buffer-deallocation-pipeline{private-function-dynamic-ownership}", ""),
    ("ownership-based-buffer-deallocation", ""),
    ("buffer-hoisting,buffer-loop-hoisting,buffer-deallocation-pipeline", ""),
    ("buffer-deallocation-pipeline,buffer-deallocation-pipeline", ""),
    ("add-out-parameter,buffer-deallocation-pipeline", "add-out-parameter"),
    ("buffer-deallocation-pipeline,add-out-parameter", "add-out-parameter"),
    ("buffer-results-to-out-params,buffer-deallocation-pipeline", "buffer-results-to-out-params"),
    ("buffer-deallocation-pipeline,buffer-results-to-out-params", "buffer-results-to-out-params"),
];

#[test]
fn every_buffer_is_freed_once() {
    let (mut faults, mut converted) = (Vec::new(), 0);
    for seed in seeds(27) {
        let (source, (pipeline, refuser)) = (program(seed), PIPELINES[seed as usize % PIPELINES.len()]);
        if !run(&source, refuser).succeeded() {
            continue;
        }
        converted += 1;
        faults.extend(
            judge(&source, pipeline)
                .err()
                .map(|fault| (source.len(), format!("seed {seed}, {pipeline}: {fault}"), source)),
        );
    }
    faults.sort();
    let list: Vec<&str> = faults.iter().map(|fault| &*fault.1).collect();
    assert!(faults.is_empty(), "{}\nThe shortest:\n{}", list.join("\n"), faults[0].2);
    println!("{converted} programs were converted");
    assert!(converted * 2 >= seeds(27).count(), "too many programs were refused");
}

fn judge(source: &str, pipeline: &str) -> Result<(), String> {
    let mut session = run(source, &format!("{pipeline},convert-bufferization-to-memref"));
    if !session.succeeded() {
        return Err(format!("{:?}", session.outcome().diagnostics.iter().map(|it| &it.message).collect::<Vec<_>>()));
    }
    let (after, mut before) = (text(&mut session, Side::After), run(source, ""));
    for flags in [[false, false], [false, true], [true, false], [true, true]] {
        let flags = flags.map(|flag| flag.to_string());
        let arguments = Arguments::new("main".into(), flags.to_vec());
        let [wanted, got] = [&mut before, &mut session].map(|it| it.interpret(&arguments).unwrap());
        assert!(wanted.stop.is_none(), "{:?}\n{source}", wanted.stop);
        if got.stop.is_some() || got.values != wanted.values {
            return Err(format!(
                "on {flags:?}, {:?}: {:?} for {:?}",
                got.stop.map(|it| it.message),
                got.values,
                wanted.values
            ));
        }
        match left_allocated(&after, "main", &flags)? {
            0 => {}
            left => return Err(format!("on {flags:?}, {left} buffers leak")),
        }
    }
    Ok(())
}

/// `@main` takes two flags, and returns a sum over all that the functions have left in its buffers.
fn program(seed: u64) -> String {
    let mut writer = Writer { rng: Rng::with_seed(seed), text: String::new(), names: 0, callees: 0, pool: Vec::new() };
    for number in 0..writer.rng.usize(1..3) {
        let visibility = ["", "private "][writer.rng.usize(..2)];
        writer.line(&format!("func.func {visibility}@f{number}(%a: {M}, %b: {M}, %p: i1, %q: i1) -> ({M}, {M}) {{"));
        writer.start(&["%a", "%b"]);
        writer.statements(2, true);
        let results = writer.pair();
        writer.line(&format!("return {results} : {M}, {M}\n}}"));
        writer.callees += 1;
    }
    writer.line("func.func @main(%p: i1, %q: i1) -> i32 {");
    writer.start(&[]);
    (0..2).for_each(|_| writer.allocate());
    writer.call(writer.callees - 1);
    if writer.rng.bool() {
        writer.statements(1, true);
    }
    let mut sum = "%three".to_owned();
    for buffer in writer.pool.clone() {
        let n = writer.name();
        writer.line(&format!("{n}x = memref.load {buffer}[%c0] : {M}\n{n}y = arith.muli {sum}, %three : i32"));
        writer.line(&format!("{n} = arith.addi {n}x, {n}y : i32"));
        sum = n;
    }
    writer.line(&format!("return {sum} : i32\n}}"));
    writer.text
}

struct Writer {
    rng: Rng,
    text: String,
    names: usize,
    /// How many functions there are to call.
    callees: usize,
    /// The buffers in scope.
    pool: Vec<String>,
}

impl Writer {
    fn line(&mut self, line: &str) {
        self.text += &format!("{line}\n");
    }

    fn name(&mut self) -> String {
        self.names += 1;
        format!("%v{}", self.names)
    }

    fn start(&mut self, arguments: &[&str]) {
        self.pool = arguments.iter().map(|&it| it.to_owned()).collect();
        (0..4).for_each(|number| self.line(&format!("%c{number} = arith.constant {number} : index")));
        self.line("%three = arith.constant 3 : i32\n%rounds = arith.select %q, %c3, %c0 : index");
    }

    /// Mostly a recent one.
    fn buffer(&mut self) -> String {
        let skipped = if self.rng.bool() { self.pool.len().saturating_sub(2) } else { 0 };
        self.pool[self.rng.usize(skipped..self.pool.len())].clone()
    }

    fn pair(&mut self) -> String {
        format!("{}, {}", self.buffer(), self.buffer())
    }

    fn flag(&mut self) -> &'static str {
        ["%p", "%q"][self.rng.usize(..2)]
    }

    fn allocate(&mut self) {
        let (n, number) = (self.name(), self.names);
        self.line(&format!("{n} = memref.alloc() : {M}\n{n}k = arith.constant {number} : i32"));
        self.line(&format!("linalg.fill ins({n}k : i32) outs({n} : {M})"));
        self.pool.push(n);
    }

    fn call(&mut self, callee: usize) {
        let (n, buffers, flag) = (self.name(), self.pair(), self.flag());
        self.line(&format!("{n}:2 = func.call @f{callee}({buffers}, {flag}, %q) : {SIGNATURE}"));
        self.pool.extend([format!("{n}#0"), format!("{n}#1")]);
    }

    /// Statements that also see `arguments`, and then two buffers for their terminator.
    fn body(&mut self, depth: u32, arguments: &[String]) -> String {
        let outer = self.pool.len();
        self.pool.extend_from_slice(arguments);
        self.statements(depth - 1, false);
        let pair = self.pair();
        self.pool.truncate(outer);
        pair
    }

    fn statements(&mut self, depth: u32, may_branch: bool) {
        for _ in 0..self.rng.usize(1..4) {
            let (n, one, two, flag) = (self.name(), self.buffer(), self.pair(), self.flag());
            let (results, carried) = ([format!("{n}#0"), format!("{n}#1")], [format!("{n}a"), format!("{n}b")]);
            let (other, both) = (self.buffer(), format!("{M}, {M}"));
            match self.rng.usize(..[7, 11, 15][usize::from(depth > 0) * (1 + usize::from(may_branch))]) {
                0 => {
                    self.line(&format!("{n} = arith.select {flag}, {two} : {M}"));
                    self.pool.push(n);
                }
                1 => {
                    self.line(&format!("{n}x = memref.load {one}[%c0] : {M}\n{n}y = arith.addi {n}x, %three : i32"));
                    self.line(&format!("memref.store {n}y, {other}[%c0] : {M}"));
                }
                2 => {
                    self.line(&format!(
                        "{n}w = memref.expand_shape {one} [[0, 1]] output_shape [1, 2] : {M} into memref<1x2xi32>"
                    ));
                    self.line(&format!("{n} = memref.collapse_shape {n}w [[0, 1]] : memref<1x2xi32> into {M}"));
                    self.pool.push(n);
                }
                3 if self.callees > 0 => {
                    let callee = self.rng.usize(..self.callees);
                    self.call(callee);
                }
                7 | 8 => {
                    self.line(&format!("{n}:2 = scf.if {flag} -> ({both}) {{"));
                    for end in ["} else {", "}"] {
                        let pair = self.body(depth, &[]);
                        self.line(&format!("scf.yield {pair} : {both}\n{end}"));
                    }
                    self.pool.extend(results);
                }
                9 => {
                    self.line(&format!("{n}:2 = scf.for {n}i = %c0 to %rounds step %c1 iter_args({n}a = {one}, {n}b = {other}) -> ({both}) {{"));
                    let pair = self.body(depth, &carried);
                    self.line(&format!("scf.yield {pair} : {both}\n}}"));
                    self.pool.extend(results);
                }
                10 => {
                    self.line(&format!(
                        "{n}:3 = scf.while ({n}a = {one}, {n}i = %c0) : ({M}, index) -> ({both}, index) {{"
                    ));
                    let pair = self.body(depth, &carried[..1]);
                    self.line(&format!(
                        "{n}g = arith.cmpi slt, {n}i, %rounds : index\nscf.condition({n}g) {pair}, {n}i : {both}, index"
                    ));
                    self.line(&format!("}} do {{\n^bb0({n}a: {M}, {n}b: {M}, {n}j: index):"));
                    let pair = self.body(depth, &carried);
                    let first = pair.split(',').next().unwrap();
                    self.line(&format!(
                        "{n}k = arith.addi {n}j, %c1 : index\nscf.yield {first}, {n}k : {M}, index\n}}"
                    ));
                    self.pool.extend(results);
                }
                kind @ 11.. => {
                    let label = n.replace('%', "^");
                    let join = format!("{label}({two} : {both})");
                    match kind {
                        11 => self.line(&format!("cf.br {label}h({two}, %c0 : {both}, index)")),
                        12 => self.line(&format!("{n}s = arith.extui {flag} : i1 to i8\ncf.switch {n}s : i8, [default: {label}x, 1: {join}, 2: {label}x]")),
                        _ => self.line(&format!("cf.cond_br {flag}, {label}x, {join}")),
                    }
                    if kind == 11 {
                        self.line(&format!(
                            "{label}h({n}c: {M}, {n}d: {M}, {n}i: index):\n{n}g = arith.cmpi slt, {n}i, %rounds : index"
                        ));
                        self.line(&format!("cf.cond_br {n}g, {label}x, {label}({n}d, {other} : {both})\n{label}x:"));
                        let pair = self.body(depth, &[format!("{n}c"), format!("{n}d")]);
                        self.line(&format!(
                            "{n}k = arith.addi {n}i, %c1 : index\ncf.br {label}h({pair}, {n}k : {both}, index)"
                        ));
                    } else {
                        self.line(&format!("{label}x:"));
                        let pair = self.body(depth, &[]);
                        self.line(&format!("cf.br {label}({pair} : {both})"));
                    }
                    self.line(&format!("{label}({n}a: {M}, {n}b: {M}):"));
                    self.pool.extend(carried);
                }
                _ => self.allocate(),
            }
        }
    }
}
