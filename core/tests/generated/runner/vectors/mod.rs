//! Vector programs print the same in the interpreter before they are lowered, in it afterwards, and in the runner.

mod accesses;
mod values;

use backview::playground::{Arguments, Side};
use fastrand::Rng;

use super::{Body, LIBRARY, RUNNER, has_runner, pipe};
use crate::{run, seeds, text};

/// The options of `convert-vector-to-scf` and of `convert-vector-to-llvm`.
const OPTIONS: [(&str, &str); 4] = [
    ("", ""),
    (
        "{full-unroll}",
        "{vector-contract-lowering=outerproduct vector-transpose-lowering=shuffle1d force-32bit-vector-indices}",
    ),
    ("{target-rank=0}", "{vector-contract-lowering=parallelarith}"),
    ("", "{vector-contract-lowering=llvmintr vector-transpose-lowering=llvmintr}"),
];

#[test]
fn lowered_vector_programs_print_the_same() {
    let printed = |module: &str| {
        let printout = run(module, "").execute(Default::default(), &Arguments::default()).unwrap();
        assert!(printout.has_returned, "{:?}\n{module}", printout.diagnostics);
        printout.text
    };
    for seed in seeds(4) {
        let (module, (to_scf, to_llvm)) = (program(seed), OPTIONS[seed as usize % OPTIONS.len()]);
        let pipeline = format!(
            "convert-vector-to-scf{to_scf},convert-vector-to-llvm{to_llvm},lower-affine,convert-scf-to-cf,\
             convert-to-llvm,reconcile-unrealized-casts"
        );
        let (before, lowered) = (printed(&module), text(&mut run(&module, &pipeline), Side::After));
        assert!(!lowered.contains(" vector."), "seed {seed}: a vector op is left\n{lowered}");
        assert_eq!(before, printed(&lowered), "seed {seed}\n{module}");
        if has_runner() {
            let flags = ["-O0", "-enable-matrix", "-entry-point-result=void", LIBRARY];
            assert_eq!(before, pipe(RUNNER, &flags, &lowered), "seed {seed}\n{module}");
        }
    }
}

/// One op of each family, each in a function of its own.
fn program(seed: u64) -> String {
    let (mut rng, mut functions, mut calls) = (Rng::with_seed(seed), String::new(), String::new());
    for (number, make) in values::FAMILIES.iter().chain(accesses::FAMILIES).enumerate() {
        let element = ["i1", "i8", "i32", "i64", "index", "f32", "f64"][rng.usize(..7)];
        let mut case = Case { rng: rng.fork(), body: Body::default(), element };
        make(&mut case);
        functions += &format!("func.func @case{number}() {{\n{}return\n}}\n", case.body.text);
        calls += &format!("func.call @case{number}() : () -> ()\n");
    }
    format!("{functions}func.func @main() {{\n{calls}return\n}}")
}

struct Case {
    rng: Rng,
    body: Body,
    element: &'static str,
}

fn list<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

fn shaped(kind: &str, sizes: &[usize], element: &str) -> String {
    format!("{kind}<{}{element}>", sizes.iter().map(|size| format!("{size}x")).collect::<String>())
}

fn mask_type(sizes: &[usize]) -> String {
    shaped("vector", sizes, "i1")
}

fn affine_map(inputs: usize, results: impl IntoIterator<Item = Option<usize>>) -> String {
    let name = |dim: Option<usize>| dim.map_or("0".to_owned(), |dim| format!("d{dim}"));
    format!("affine_map<({}) -> ({})>", list((0..inputs).map(Some).map(name)), list(results.into_iter().map(name)))
}

impl Case {
    fn sizes(&mut self, ranks: std::ops::RangeInclusive<usize>) -> Vec<usize> {
        (0..self.rng.usize(ranks)).map(|_| self.rng.usize(1..=3)).collect()
    }

    fn ty(&self, sizes: &[usize]) -> String {
        shaped("vector", sizes, self.element)
    }

    /// The same, but a scalar if there are no sizes.
    fn part_type(&self, sizes: &[usize]) -> String {
        if sizes.is_empty() { self.element.to_owned() } else { self.ty(sizes) }
    }

    /// No float is zero, since `maxnumf` may give either of two zeros.
    fn literal(&mut self, sizes: &[usize], element: &str) -> String {
        match (sizes, element) {
            ([first, rest @ ..], _) => format!("[{}]", list((0..*first).map(|_| self.literal(rest, element)))),
            (_, "i1") => (self.rng.u8(..3) > 0).to_string(),
            (_, "f32" | "f64") => ["-2.0", "-1.0", "0.5", "1.0", "2.0"][self.rng.usize(..5)].to_owned(),
            _ => self.rng.i8(-3..=4).to_string(),
        }
    }

    /// A constant that has been through memory, so that nothing folds.
    fn hidden(&mut self, literal: &str, ty: &str) -> String {
        let constant = self
            .body
            .value(&format!("arith.constant {literal}{}", if ty == "i1" { String::new() } else { format!(" : {ty}") }));
        let cell = self.body.value(&format!("memref.alloca() : memref<{ty}>"));
        self.body.line(&format!("memref.store {constant}, {cell}[] : memref<{ty}>"));
        self.body.value(&format!("memref.load {cell}[] : memref<{ty}>"))
    }

    fn vector_of(&mut self, sizes: &[usize], element: &str) -> String {
        let literal = self.literal(sizes, element);
        self.hidden(&format!("dense<{literal}>"), &shaped("vector", sizes, element))
    }

    fn vector(&mut self, sizes: &[usize]) -> String {
        self.vector_of(sizes, self.element)
    }

    /// A value of the type that [`part_type`](Self::part_type) gives.
    fn part(&mut self, sizes: &[usize]) -> String {
        if !sizes.is_empty() {
            return self.vector(sizes);
        }
        let literal = self.literal(&[], self.element);
        self.hidden(&literal, self.element)
    }

    fn indices(&mut self, numbers: &[usize]) -> String {
        list(numbers.iter().map(|number| self.hidden(&number.to_string(), "index")))
    }

    fn show(&mut self, op: &str, ty: &str) {
        let value = self.body.value(op);
        self.body.line(&format!("vector.print {value} : {ty}"));
    }

    /// The same, in half of the cases inside a `vector.mask` of these sizes.
    fn show_masked(&mut self, op: &str, sizes: &[usize], ty: &str) {
        if self.rng.bool() {
            return self.show(op, ty);
        }
        let mask = self.vector_of(sizes, "i1");
        self.show(&format!("vector.mask {mask} {{ {op} }} : {} -> {ty}", mask_type(sizes)), ty);
    }
}
