//! Random C operators among side effects, gathered into expressions and compiled, give the interpreter's values.

use std::fmt::Write;

use backview::playground::{Arguments, Session};
use fastrand::Rng;

use crate::compilers::{self, SANITIZED};
use crate::{run, seeds};

/// Each type with its width, and whether it is signed.
const TYPES: [(&str, u32, bool); 9] = [
    ("ui8", 8, false),
    ("i8", 8, true),
    ("ui16", 16, false),
    ("i16", 16, true),
    ("ui32", 32, false),
    ("i32", 32, true),
    ("ui64", 64, false),
    ("i64", 64, true),
    ("index", 64, false),
];

const INPUTS: [[u32; 2]; 2] = [[3, 250], [4_000_000_123, 77_777]];

struct Function {
    rng: Rng,
    seed: u64,
    body: String,
    count: usize,
}

impl Function {
    /// Adds an op, and gives its result.
    fn op(&mut self, text: String) -> String {
        self.count += 1;
        writeln!(self.body, "  %{} = {text}", self.count).unwrap();
        format!("%{}", self.count)
    }

    fn cast(&mut self, value: &str, from: &str, to: &str) -> String {
        self.op(format!("cast {value} : {from} to {to}"))
    }

    fn constant(&mut self, value: i128, ty: &str) -> String {
        self.op(format!(r#""emitc.constant"() <{{value = {value} : {ty}}}> : () -> {ty}"#))
    }

    fn binary(&mut self, name: &str, lhs: &str, rhs: &str, ty: &str) -> String {
        self.op(format!("{name} {lhs}, {rhs} : ({ty}, {ty}) -> {ty}"))
    }

    /// An argument, or something that reads or changes the state.
    fn source(&mut self) -> String {
        let text = match self.rng.u8(..6) {
            0 => format!("call @next{}() : () -> ui32", self.seed),
            1 => "load %state : <ui32>".to_owned(),
            2 => r#"apply "*"(%address) : (!emitc.ptr<ui32>) -> ui32"#.to_owned(),
            _ => return ["%a", "%b"][self.rng.usize(..2)].to_owned(),
        };
        let value = self.op(text);
        if self.rng.u8(..4) == 0 {
            self.body.push_str("  assign %b : ui32 to %state : <ui32>\n");
        }
        value
    }

    fn leaf(&mut self, (ty, width, is_signed): (&str, u32, bool)) -> String {
        if self.rng.bool() {
            let source = self.source();
            return self.cast(&source, "ui32", ty);
        }
        let largest = i128::from(u64::MAX >> (64 - width + u32::from(is_signed || ty == "index")));
        let value = [self.rng.i128(0..10), largest, self.rng.i128(0..=largest)][self.rng.usize(..3)];
        let is_negative = is_signed && self.rng.bool();
        self.constant(if is_negative { -value } else { value }, ty)
    }

    fn condition(&mut self, depth: u32) -> String {
        if depth > 0 && self.rng.u8(..3) == 0 {
            let (lhs, rhs) = (self.condition(depth - 1), self.condition(depth - 1));
            let name = ["logical_and", "logical_or"][self.rng.usize(..2)];
            return self.op(format!("{name} {lhs}, {rhs} : i1, i1"));
        }
        let kind @ (ty, ..) = TYPES[self.rng.usize(..TYPES.len())];
        let (lhs, rhs) = (self.value(kind, depth), self.value(kind, depth));
        let predicate = ["eq", "ne", "lt", "le", "gt", "ge"][self.rng.usize(..6)];
        self.op(format!("cmp {predicate}, {lhs}, {rhs} : ({ty}, {ty}) -> i1"))
    }

    /// Signed arithmetic is kept to the types that C widens, where it cannot overflow.
    fn value(&mut self, kind @ (ty, width, is_signed): (&str, u32, bool), depth: u32) -> String {
        let Some(depth) = depth.checked_sub(1).filter(|_| self.rng.u8(..8) > 0) else { return self.leaf(kind) };
        let wraps = !is_signed || width < 32;
        let first = self.value(kind, depth);
        match self.rng.u8(..10) {
            0..=2 if wraps => {
                // C widens these to `int`, where their product can overflow.
                let name = ["add", "sub", "mul"][self.rng.usize(..3 - usize::from(ty == "ui16"))];
                let second = self.value(kind, depth);
                self.binary(name, &first, &second, ty)
            }
            3 | 4 => {
                let names = ["div", "rem", "bitwise_right_shift", "bitwise_left_shift"];
                let (name, amount) = (names[self.rng.usize(..4 - usize::from(is_signed))], self.rng.u32(1..width));
                let amount = self.constant(amount.into(), ty);
                self.binary(name, &first, &amount, ty)
            }
            5 => {
                let name = ["bitwise_not", "unary_plus", "unary_minus"][self.rng.usize(..2 + usize::from(wraps))];
                self.op(format!("{name} {first} : ({ty}) -> {ty}"))
            }
            6 => {
                let other = TYPES[self.rng.usize(..TYPES.len())];
                let converted = self.cast(&first, ty, other.0);
                self.cast(&converted, other.0, ty)
            }
            7 => {
                let (condition, second) = (self.condition(depth), self.value(kind, depth));
                self.op(format!("conditional {condition}, {first}, {second} : {ty}"))
            }
            _ => {
                let name = ["bitwise_and", "bitwise_or", "bitwise_xor"][self.rng.usize(..3)];
                let second = self.value(kind, depth);
                self.binary(name, &second, &first, ty)
            }
        }
    }
}

/// `@case{seed}(a, b)` resets a global, computes, and mixes what the global has become into its result.
fn program(seed: u64) -> String {
    let mut function = Function { rng: Rng::with_seed(seed), seed, body: String::new(), count: 0 };
    let kind = TYPES[function.rng.usize(..TYPES.len())];
    let value = function.value(kind, 4);
    let (value, body) = (function.cast(&value, kind.0, "ui64"), function.body);
    format!(
        r#"emitc.global @state{seed} : ui32 = 0
emitc.func @next{seed}() -> ui32 {{
  %state = get_global @state{seed} : !emitc.lvalue<ui32>
  %old = load %state : <ui32>
  %step = "emitc.constant"() <{{value = 69069 : ui32}}> : () -> ui32
  %new = mul %old, %step : (ui32, ui32) -> ui32
  assign %new : ui32 to %state : <ui32>
  return %old : ui32
}}
emitc.func @case{seed}(%a: ui32, %b: ui32) -> ui64 {{
  %state = get_global @state{seed} : !emitc.lvalue<ui32>
  %address = address_of %state : !emitc.lvalue<ui32>
  assign %a : ui32 to %state : <ui32>
{body}  %last = load %state : <ui32>
  %wide = cast %last : ui32 to ui64
  %result = add {value}, %wide : (ui64, ui64) -> ui64
  return %result : ui64
}}"#
    )
}

fn interpreted(session: &mut Session, seed: u64, inputs: [u32; 2]) -> String {
    let values = inputs.iter().map(|input| format!("{input} : ui32")).collect();
    let execution = session.interpret(&Arguments::new(format!("case{seed}"), values)).unwrap();
    assert!(execution.stop.is_none(), "seed {seed}: {:?}\n{}", execution.stop, program(seed));
    let (_, result) = execution.values.iter().find(|(label, _)| label == "result 0").unwrap();
    result.trim_end_matches(" : ui64").to_owned()
}

#[test]
fn compiled_expressions_give_the_interpreters_values() {
    if !compilers::are_installed() {
        return;
    }
    let (mut file, mut main, mut expected) = (String::new(), String::new(), Vec::new());
    for seed in seeds(150) {
        let [mut plain, mut formed] = ["", "form-expressions"].map(|pipeline| run(&program(seed), pipeline));
        file.extend(formed.c_source().unwrap().pieces.into_iter().map(|piece| piece.text));
        for inputs @ [a, b] in INPUTS {
            let value = interpreted(&mut plain, seed, inputs);
            assert_eq!(interpreted(&mut formed, seed, inputs), value, "seed {seed}\n{}", program(seed));
            writeln!(main, r#"printf("%llu\n", (unsigned long long) case{seed}({a}u, {b}u));"#).unwrap();
            expected.push((seed, value));
        }
    }

    let text = format!("{file}\n#include <stdio.h>\nint main(void) {{\n{main}}}\n");
    for built in compilers::build(&[&text], false, SANITIZED, "") {
        let printed = built.run(&[]);
        assert_eq!((printed.status, printed.stdout.lines().count()), (0, expected.len()), "{}", printed.stderr);
        for (line, (seed, value)) in printed.stdout.lines().zip(&expected) {
            assert_eq!(line, value, "seed {seed}, {}\n{}", built.command, program(*seed));
        }
    }
}
