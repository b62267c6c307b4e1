//! Generated programs and their mutants, at widths small enough to run them on every input.

use fastrand::Rng;

use super::scale;
use crate::check::{Effort, Proof, replay};
use crate::exec::{Datum, Input, Program, SignatureMaps, Trial};
use crate::ir::Int;
use crate::playground::{Request, Selection, Session, Side, ViewSettings};
use crate::tests::program;

const BINARY: [&str; 22] = [
    "addi",
    "addi",
    "subi",
    "subi",
    "muli",
    "shli",
    "andi",
    "ori",
    "xori",
    "maxsi",
    "minsi",
    "maxui",
    "minui",
    "shrui",
    "shrsi",
    "divui",
    "divsi",
    "remui",
    "remsi",
    "ceildivsi",
    "ceildivui",
    "floordivsi",
];
const PREDICATES: [&str; 10] = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"];

/// Writes a program from a sequence of decisions. A mutant has the same decisions but one, which keeps it valid.
struct Writer {
    random: Rng,
    /// Which of the decisions that may slip does, and by how much.
    slip: Option<(u32, usize)>,
    decisions: u32,
    ty: String,
    names: u32,
    lines: Vec<String>,
}

impl Writer {
    /// A decision that a mutant may make differently.
    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        self.decisions += 1;
        let moved = self.slip.filter(|slip| slip.0 == self.decisions).map_or(0, |slip| slip.1);
        choices[(self.random.u32(..1 << 20) as usize + moved) % choices.len()].clone()
    }

    fn name(&mut self) -> String {
        self.names += 1;
        format!("%v{}", self.names)
    }

    fn define(&mut self, text: &str) -> String {
        let name = self.name();
        self.lines.push(format!("{name} = {}", text.replace('T', &self.ty)));
        name
    }

    fn line(&mut self, text: &str) {
        self.lines.push(text.replace('T', &self.ty));
    }

    fn condition(&mut self, values: &[String]) -> String {
        let (predicate, a, b) = (self.pick(&PREDICATES), self.pick(values), self.pick(values));
        self.define(&format!("arith.cmpi {predicate}, {a}, {b} : T"))
    }

    /// An index that is mostly one of the four cells of `%m`.
    fn index(&mut self, values: &[String]) -> String {
        let (value, map) = (
            self.pick(values),
            self.pick(&["d0 mod 4", "(d0 + 1) mod 4", "(d0 floordiv 3) mod 4", "(d0 ceildiv 2) mod 5"]),
        );
        let index = self.define(&format!("arith.index_cast {value} : T to index"));
        self.define(&format!("affine.apply affine_map<(d0) -> ({map})>({index})"))
    }

    /// Writes `count` statements, and gives the last value.
    fn block(&mut self, outer: &[String], count: u32, depth: u32) -> String {
        let mut values = outer.to_vec();
        for _ in 0..count {
            // Late values are used most, so that few statements are dead.
            let recent = [&values[values.len().saturating_sub(3)..], &values[..2]].concat();
            let value = self.statement(&recent, depth);
            values.push(value);
        }
        values.pop().unwrap()
    }

    fn statement(&mut self, values: &[String], depth: u32) -> String {
        let (a, b) = (self.pick(values), self.pick(values));
        match self.random.u32(..if depth > 0 { 18 } else { 14 }) {
            0 | 1 => {
                let (number, op) = (self.pick(&[0, 1, 2, 3, -1, -8, 7, 4]), self.pick(&BINARY));
                let constant = self.define(&format!("arith.constant {number} : T"));
                self.define(&format!("arith.{op} {a}, {constant} : T"))
            }
            2 | 3 => {
                let (op, flags) = (self.pick(&BINARY[..6]), self.pick(&["none", "nsw", "nuw"]));
                self.define(&format!("arith.{op} {a}, {b} overflow<{flags}> : T"))
            }
            4 => {
                let (op, exact) = (self.pick(&BINARY[13..17]), self.pick(&["", "exact"]));
                self.define(&format!("arith.{op} {a}, {b} {exact} : T"))
            }
            5 => {
                let condition = self.condition(values);
                self.define(&format!("arith.select {condition}, {a}, {b} : T"))
            }
            6 => {
                let op = self.pick(&["absi", "ctlz", "cttz", "ctpop"]);
                self.define(&format!("math.{op} {a} : T"))
            }
            7 => {
                let (flags, extension) = (self.pick(&["none", "nsw", "nuw"]), self.pick(&["extsi", "extui"]));
                let narrow = self.define(&format!("arith.trunci {a} overflow<{flags}> : T to i3"));
                self.define(&format!("arith.{extension} {narrow} : i3 to T"))
            }
            8 => {
                let (to, from) = (self.index(values), self.index(values));
                self.line(&format!("memref.store {a}, %m[{to}] : memref<4xT>"));
                self.define(&format!("memref.load %m[{from}] : memref<4xT>"))
            }
            9 => {
                let (op, half, name) =
                    (self.pick(&["mulsi_extended", "mului_extended"]), self.pick(&[0, 1, 1]), self.name());
                self.line(&format!("{name}:2 = arith.{op} {a}, {b} : T"));
                format!("{name}#{half}")
            }
            10..14 => {
                let op = self.pick(&BINARY[..13]);
                self.define(&format!("arith.{op} {a}, {b} : T"))
            }
            14 | 15 => {
                let condition = self.condition(values);
                let result = self.define(&format!("scf.if {condition} -> T {{"));
                for end in ["} else {", "}"] {
                    let yielded = self.block(values, 2, depth - 1);
                    self.line(&format!("scf.yield {yielded} : T {end}"));
                }
                result
            }
            16 => {
                let (step, counter, carried) = (self.pick(&[1, 2, 3]), self.name(), self.name());
                let [step, zero, three] =
                    [step, 0, 3].map(|number| self.define(&format!("arith.constant {number} : T")));
                let upper = self.define(&format!("arith.andi {a}, {three} : T"));
                let result = self.define(&format!(
                    "scf.for {counter} = {zero} to {upper} step {step} iter_args({carried} = {b}) -> T : T {{"
                ));
                let yielded = self.block(&[a, counter, carried], 2, depth - 1);
                self.line(&format!("scf.yield {yielded} : T }}"));
                result
            }
            _ => {
                let condition = self.condition(values);
                self.line(&format!("cf.assert {condition}, \"no\""));
                a
            }
        }
    }
}

/// A program with two arguments of four bits or one of eight, and how many decisions it took.
fn write(seed: u64, width: u32, slip: Option<(u32, usize)>) -> (String, u32) {
    let ty = format!("i{width}");
    let mut writer = Writer { random: Rng::with_seed(seed), slip, decisions: 0, ty, names: 0, lines: Vec::new() };
    writer.line(if width == 4 {
        "func.func @f(%x: T, %y: T) -> T {"
    } else {
        "func.func @f(%x: T) -> T { %y = arith.constant 5 : T"
    });
    writer.line("%m = memref.alloca() : memref<4xT>");
    for (cell, value) in ["%x", "%y", "%x"].into_iter().enumerate() {
        writer.line(&format!("affine.store {value}, %m[{cell}] : memref<4xT>"));
    }
    let result = writer.block(&["%x".to_owned(), "%y".to_owned()], 4, 2);
    writer.line(&format!("return {result} : T }}"));
    (writer.lines.join("\n"), writer.decisions)
}

fn differs_on_some_input(texts: [&str; 2], width: u32) -> bool {
    let [before, after] = texts.map(|text| Program::compile(&program(text)));
    (0..256).any(|bits: i64| {
        let number = |position| Datum::Number(Int::Small(bits >> (position * width)).wrap(width));
        let input = Input {
            trial: Trial::new(0, &before.outline.functions[0]),
            arguments: (0..8 / width).map(number).collect(),
        };
        replay(&before, &after, &SignatureMaps::default(), 0, &input).is_some()
    })
}

#[test]
fn the_prover_agrees_with_running_every_input() {
    let mut counts = [0; 2];
    for (seed, width) in (0..8 * scale()).flat_map(|seed| [(2 * seed, 4), (2 * seed + 1, 8)]) {
        let ((original, decisions), mut random) = (write(seed, width, None), Rng::with_seed(!seed));
        let pipeline = "canonicalize,cse,convert-scf-to-cf".to_owned();
        let mut session = Session::run(&Request { source: original.clone(), pipeline });
        assert!(session.succeeded(), "{original}\n{:?}", session.outcome().diagnostics);
        let lowered = session.text(Selection::Pipeline, Side::After, ViewSettings::default());
        let [first, second] =
            [(); 2].map(|()| write(seed, width, Some((random.u32(1..=decisions), random.usize(1..4)))).0);
        for [before, after] in [[&original, &lowered], [&lowered, &first], [&second, &original]] {
            let differs = differs_on_some_input([before, after], width);
            let proof = Session::compare(before, after).prove(Effort::Long);
            let is_right =
                if differs { matches!(proof, Proof::Refuted(_)) } else { matches!(proof, Proof::Proved { .. }) };
            assert!(
                is_right,
                "seed {seed}: the programs differ: {differs}, but {proof:?}\n{before}\n// -----\n{after}"
            );
            counts[usize::from(differs)] += 1;
        }
    }
    println!("{} pairs proved, {} refuted", counts[0], counts[1]);
    assert!(counts.iter().all(|&count| count >= 8), "{counts:?}");
}
