//! Each scalar op on edge values and on some random ones.

use std::fmt::Write;

use backview::playground::page::vocabulary;

use super::{Body, PRINTERS, bits_type, compiled, has_runner, interpret, number};
use crate::{run, seeds};

const INTS: &str = "i1 i8 i13 i32 i64 index";
const FLOATS: &str = "f32 f64";

/// Ops, the text that makes `%r` with one of them, the types that stand for `T`,
/// and the types of the operands and of `%r`.
#[rustfmt::skip]
const FAMILIES: &[(&str, &str, &str, &str)] = &[
    ("arith.addi arith.subi arith.muli arith.divui arith.divsi arith.ceildivui arith.ceildivsi arith.floordivsi \
      arith.remui arith.remsi arith.andi arith.ori arith.xori arith.shli arith.shrui arith.shrsi arith.maxsi \
      arith.maxui arith.minsi arith.minui", "%r = OP %0, %1 : T", INTS, "T T T"),
    ("arith.addi arith.subi arith.muli arith.shli", "%r = OP %0, %1 overflow<nsw, nuw> : T", "i8", "T T T"),
    ("arith.divsi arith.shrui", "%r = OP %0, %1 exact : T", "i8", "T T T"),
    ("arith.addui_extended", "%s, %r = OP %0, %1 : T, i1", "i8 i64", "T T i1"),
    ("arith.mulsi_extended arith.mului_extended", "%l, %r = OP %0, %1 : T", "i8 i64", "T T T"),
    ("eq ne slt sle sgt sge ult ule ugt uge", "%r = arith.cmpi OP, %0, %1 : T", "i1 i32", "T T i1"),
    ("arith.select", "%r = OP %0, %1, %2 : T", "i8", "i1 T T T"),
    ("math.absi math.ctlz math.cttz math.ctpop", "%r = OP %0 : T", "i8 i13 i64", "T T"),
    ("math.ipowi", "%r = OP %0, %1 : T", "i8 i32", "T T T"),
    ("arith.extui arith.extsi", "%r = OP %0 : T to i64", "i1 i13 i32", "T i64"),
    ("arith.trunci", "%r = OP %0 : i64 to T", "i1 i13", "i64 T"),
    ("arith.index_cast arith.index_castui", "%r = OP %0 : T to index", "i8 i32", "T index"),
    ("arith.uitofp arith.sitofp", "%r = OP %0 : T to f32", "i1 i32 i64", "T f32"),
    ("arith.uitofp arith.sitofp", "%r = OP %0 : i64 to f64", "f64", "i64 T"),
    ("arith.fptoui arith.fptosi", "%r = OP %0 : f64 to T", "i8 i64", "f64 T"),
    ("arith.extf", "%r = OP %0 : T to f64", "f16 f32", "T f64"),
    ("arith.truncf", "%r = OP %0 : f64 to T", "f16 f32", "f64 T"),
    ("arith.bitcast", "%r = OP %0 : T to i32", "f32", "T i32"),
    ("arith.addf arith.subf arith.mulf arith.divf", "%r = OP %0, %1 : T", "f16 f32 f64", "T T T"),
    ("arith.remf arith.maximumf arith.minimumf arith.maxnumf arith.minnumf math.copysign math.atan2 math.powf",
     "%r = OP %0, %1 : T", FLOATS, "T T T"),
    ("false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true", "%r = arith.cmpf OP, %0, %1 : T", "f32", "T T i1"),
    ("arith.negf math.absf math.ceil math.floor math.round math.roundeven math.trunc math.sqrt math.rsqrt math.cbrt \
      math.exp math.exp2 math.expm1 math.log math.log2 math.log10 math.log1p math.sin math.cos math.tan math.asin \
      math.acos math.atan math.sinh math.cosh math.tanh math.asinh math.acosh math.atanh math.erf math.erfc",
     "%r = OP %0 : T", FLOATS, "T T"),
    ("math.isnan math.isfinite", "%r = OP %0 : T", FLOATS, "T i1"),
    ("math.sincos", "%s, %r = OP %0 : T", FLOATS, "T T"),
    ("math.fma", "%r = OP %0, %1, %2 : T", FLOATS, "T T T T"),
    ("math.fpowi", "%r = OP %0, %1 : f64, T", "i3", "f64 T f64"),
];

/// These are no arithmetic, or MLIR does not lower them to LLVM. `tests/run/values.mlir` has their values.
const UNCOMPARED: [&str; 6] =
    ["arith.constant", "arith.scaling_extf", "arith.scaling_truncf", "math.clampf", "math.isinf", "math.isnormal"];
/// The ops of `math` whose results are fixed to the last bit.
const EXACT: [&str; 9] = ["absf", "ceil", "floor", "round", "roundeven", "trunc", "sqrt", "copysign", "fma"];

/// One op on one type.
struct Probe {
    op: &'static str,
    text: String,
    operands: Vec<String>,
    result: String,
}

fn probes() -> Vec<Probe> {
    let mut probes = Vec::new();
    for (ops, text, types, signature) in FAMILIES {
        for (op, ty) in ops.split_whitespace().flat_map(|op| types.split(' ').map(move |ty| (op, ty))) {
            let mut operands: Vec<String> = signature.split(' ').map(|word| word.replace('T', ty)).collect();
            let result = operands.pop().unwrap();
            probes.push(Probe { op, text: text.replace('T', ty).replace("OP", op), operands, result });
        }
    }
    probes
}

#[test]
fn every_op_of_arith_and_math_is_probed() {
    let probed: String = probes().iter().map(|probe| probe.text.as_str()).collect();
    let ops = vocabulary()
        .ops
        .into_iter()
        .map(|op| op.name)
        .filter(|name| name.starts_with("arith.") || name.starts_with("math."));
    let missing: Vec<String> = ops.filter(|name| !probed.contains(&format!("{name} "))).collect();
    assert!(
        missing.len() == UNCOMPARED.len() && UNCOMPARED.iter().all(|name| missing.iter().any(|it| it == name)),
        "{missing:?}"
    );
}

#[test]
fn scalar_ops_agree_with_the_runner() {
    for seed in seeds(1).filter(|_| has_runner()).take(20) {
        let (probes, mut random) = (probes(), fastrand::Rng::with_seed(seed));
        let (mut module, mut main, mut expected) = (PRINTERS.to_owned(), Body::default(), Vec::new());
        for (position, probe) in probes.iter().enumerate() {
            let (name, inputs) = (format!("probe{position}"), probe.inputs(&mut random));
            let function = probe.function(&name);
            let mut session = run(&function, "");
            let mut result = |input: &Vec<i64>| {
                let execution =
                    interpret(&mut session, &name, input.iter().map(|bits| format!("{bits} : i64")).collect());
                number(&execution.values.iter().find(|(what, _)| what == "result 0")?.1)
            };
            let defined: Vec<(Vec<i64>, i64)> =
                inputs.into_iter().filter_map(|input| result(&input).map(|bits| (input, bits))).collect();
            assert!(!defined.is_empty(), "{} is never defined", probe.text);
            let table: Vec<&Vec<i64>> = defined.iter().map(|(input, _)| input).collect();
            module += &(function + &call_for_each(&mut main, &name, &table));
            expected.extend(defined.into_iter().map(|(input, bits)| (probe, input, bits)));
        }
        let printed = compiled(&format!("{module}func.func @main() {{\n{}return\n}}", main.text));
        assert_eq!(printed.len(), expected.len());
        let mut faults = String::new();
        for ((probe, input, ours), theirs) in expected.iter().zip(printed) {
            if !probe.agrees(input, *ours, theirs) {
                writeln!(faults, "{} on {input:x?}: {ours:x}, but MLIR gives {theirs:x}", probe.text).unwrap();
            }
        }
        assert!(faults.is_empty(), "seed {seed}\n{faults}");
        println!("seed {seed}: {} results of {} probes agree", expected.len(), probes.len());
    }
}

/// Prints the function's result for each row of `table`, and gives the global that holds that.
fn call_for_each(main: &mut Body, function: &str, table: &[&Vec<i64>]) -> String {
    let (rows, arity) = (table.len(), table[0].len());
    let ty = format!("memref<{rows}x{arity}xi64>");
    let global = main.value(&format!("memref.get_global @{function}_inputs : {ty}"));
    let count = main.value(&format!("arith.constant {rows} : index"));
    let row = main.repeat(&count);
    let load = |column| {
        let column = main.value(&format!("arith.constant {column} : index"));
        main.value(&format!("memref.load {global}[{row}, {column}] : {ty}"))
    };
    let arguments: Vec<String> = (0..arity).map(load).collect();
    let result = main.value(&format!(
        "func.call @{function}({}) : ({}) -> i64",
        arguments.join(", "),
        vec!["i64"; arity].join(", ")
    ));
    main.print(&result);
    main.line("}");
    format!("memref.global \"private\" constant @{function}_inputs : {ty} = dense<{table:?}>\n")
}

impl Probe {
    /// A function from the bits of the operands to those of the result.
    fn function(&self, name: &str) -> String {
        let (mut body, mut text) = (Body::default(), self.text.clone());
        for (position, ty) in self.operands.iter().enumerate() {
            text = text.replace(&format!("%{position}"), &body.unpack(&format!("%bits{position}"), ty));
        }
        body.line(&text);
        let result = body.pack("%r", &self.result);
        let arguments: Vec<String> = (0..self.operands.len()).map(|position| format!("%bits{position}: i64")).collect();
        format!("func.func @{name}({}) -> i64 {{\n{}return {result} : i64\n}}\n", arguments.join(", "), body.text)
    }

    /// Every combination of edge values, or a sample of them for three operands.
    fn inputs(&self, random: &mut fastrand::Rng) -> Vec<Vec<i64>> {
        let mut inputs = vec![Vec::new()];
        for ty in &self.operands {
            let values = edge_values(ty, random);
            inputs =
                inputs.iter().flat_map(|input| values.iter().map(|&value| [&input[..], &[value]].concat())).collect();
        }
        // MLIR defines the lowest number modulo -1, but the machine instruction that it picks traps.
        let unused = 64 - width(&self.result);
        inputs.retain(|input| {
            self.op != "arith.remsi" || (input[0] << unused, input[1] << unused >> unused) != (i64::MIN, -1)
        });
        random.shuffle(&mut inputs);
        inputs.truncate(300);
        inputs
    }

    fn agrees(&self, input: &[i64], ours: i64, theirs: i64) -> bool {
        let (Some(a), Some(b)) = (decode(&self.result, ours), decode(&self.result, theirs)) else {
            return ours == theirs;
        };
        let function = self.op.strip_prefix("math.").filter(|name| !EXACT.contains(name));
        // MLIR computes these two as written, and so loses the digits of small results.
        let is_naive = matches!(function, Some("expm1" | "log1p"))
            && decode(&self.result, input[0]).is_some_and(|x| x.abs() < 0.5);
        let may_pick_either_zero = self.op.ends_with("numf") && a == b;
        let is_close = function.is_some() && (ours.abs_diff(theirs) <= 4 || is_naive && (a - b).abs() < 1e-6);
        ours == theirs || a.is_nan() && b.is_nan() || may_pick_either_zero || is_close
    }
}

/// The value of a float; of an `f16`, only whether it is a NaN.
fn decode(ty: &str, bits: i64) -> Option<f64> {
    match ty {
        "f16" => Some(if bits & 0x7fff > 0x7c00 { f64::NAN } else { bits as f64 }),
        "f32" => Some(f32::from_bits(bits as u32).into()),
        "f64" => Some(f64::from_bits(bits as u64)),
        _ => None,
    }
}

fn width(ty: &str) -> u32 {
    bits_type(ty)[1..].parse().unwrap()
}

fn edge_values(ty: &str, random: &mut fastrand::Rng) -> Vec<i64> {
    let width = width(ty);
    let sign = 1i64 << (width - 1);
    let (one, infinity) = match ty {
        "f16" => (0x3c00, 0x7c00),
        "f32" => (0x3f80_0000, 0x7f80_0000),
        "f64" => (0x3ff << 52, 0x7ff << 52),
        "i1" => return vec![0, 1],
        _ => {
            return vec![
                0,
                1,
                2,
                -1,
                -7,
                sign,
                sign.wrapping_sub(1),
                (width - 1).into(),
                random.i64(..),
                random.i64(..) >> 40,
            ];
        }
    };
    // The lowest bit of the exponent: adding it doubles a number.
    let double: i64 = infinity & -infinity;
    let (nan, two_and_a_half) = (infinity | (double / 2), one + double + double / 4);
    let near_one = one + random.i64(-4 * double..4 * double);
    let magnitudes = [0, 1, double, one - double, one, one + 1, two_and_a_half, infinity - 1, infinity, nan, near_one];
    let negatives = [0, one, two_and_a_half, infinity].map(|magnitude| magnitude | sign);
    magnitudes.into_iter().chain(negatives).chain([random.i64(..)]).collect()
}
