//! The interpreter agrees with `mlir-runner-22`. Both run the same `@main`, which prints numbers as their bits.

mod lowered;
mod programs;
mod scalars;
mod vectors;

use std::process::Command;

use backview::playground::{Arguments, Execution, Session};

use crate::run;
use crate::support::{MLIR_OPT, is_installed, output_of};

const RUNNER: &str = "mlir-runner-22";
const LIBRARY: &str = "-shared-libs=/usr/lib/llvm-22/lib/libmlir_c_runner_utils.so.22.1";
const LOWERING: &str = "--convert-linalg-to-loops --scf-forall-to-for --expand-realloc --memref-expand \
    --expand-strided-metadata --lower-affine --affine-expand-index-ops --convert-math-to-funcs \
    --convert-scf-to-cf --convert-vector-to-llvm --convert-math-to-llvm --convert-math-to-libm --convert-to-llvm \
    --reconcile-unrealized-casts";

const PRINTERS: &str = "func.func private @printI64(i64)\nfunc.func private @printNewline()\n";

pub fn has_runner() -> bool {
    is_installed(RUNNER)
}

fn interpret(session: &mut Session, function: &str, values: Vec<String>) -> Execution {
    session.interpret(&Arguments::new(function.into(), values)).unwrap()
}

/// What `@main` prints in the interpreter; `None` for a number that is poison or was never written.
fn interpreted(module: &str) -> Vec<Option<i64>> {
    let printout = run(module, "").execute(Default::default(), &Arguments::default()).unwrap();
    assert!(printout.has_returned, "{:?}\n{module}", printout.diagnostics);
    printout.text.lines().map(|line| (line != "poison").then(|| line.parse().unwrap())).collect()
}

fn number(attribute: &str) -> Option<i64> {
    attribute.strip_suffix(" : i64").map(|digits| digits.parse().unwrap())
}

/// What `@main` prints once MLIR has compiled it.
pub fn compiled(module: &str) -> Vec<i64> {
    let lowered = pipe(MLIR_OPT, &LOWERING.split_whitespace().collect::<Vec<_>>(), module);
    pipe(RUNNER, &["-entry-point-result=void", LIBRARY], &lowered).lines().map(|line| line.parse().unwrap()).collect()
}

fn pipe(tool: &str, flags: &[&str], input: &str) -> String {
    let output = output_of(Command::new(tool).args(flags), input);
    assert_eq!(output.status, 0, "{tool}: {:.2000}", output.stderr);
    output.stdout
}

/// The text of a function's body.
#[derive(Default)]
struct Body {
    text: String,
    values: usize,
}

impl Body {
    fn line(&mut self, line: &str) {
        self.text.extend([line, "\n"]);
    }

    fn name(&mut self) -> String {
        self.values += 1;
        format!("%v{}", self.values)
    }

    fn value(&mut self, op: &str) -> String {
        let name = self.name();
        self.line(&format!("{name} = {op}"));
        name
    }

    fn cast(&mut self, name: &str, value: &str, from: &str, to: &str) -> String {
        if from == to { value.to_owned() } else { self.value(&format!("arith.{name} {value} : {from} to {to}")) }
    }

    /// A number's bits in the low end of an `i64`.
    fn pack(&mut self, value: &str, ty: &str) -> String {
        let int = bits_type(ty);
        let bits = self.cast(if ty == "index" { "index_cast" } else { "bitcast" }, value, ty, &int);
        self.cast("extui", &bits, &int, "i64")
    }

    fn unpack(&mut self, bits: &str, ty: &str) -> String {
        let int = bits_type(ty);
        let low = self.cast("trunci", bits, "i64", &int);
        self.cast(if ty == "index" { "index_cast" } else { "bitcast" }, &low, &int, ty)
    }

    fn print(&mut self, bits: &str) {
        self.line(&format!("func.call @printI64({bits}) : (i64) -> ()\nfunc.call @printNewline() : () -> ()"));
    }

    /// Starts a loop, which a `}` ends, and gives its counter.
    fn repeat(&mut self, count: &str) -> String {
        let [zero, one] = [0, 1].map(|number| self.value(&format!("arith.constant {number} : index")));
        let counter = self.name();
        self.line(&format!("scf.for {counter} = {zero} to {count} step {one} {{"));
        counter
    }
}

fn bits_type(ty: &str) -> String {
    if ty == "index" { "i64".to_owned() } else { format!("i{}", &ty[1..]) }
}
