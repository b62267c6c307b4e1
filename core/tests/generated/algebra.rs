//! Simplifying, lowering and expanding keep the values of random affine maps and of random integer arithmetic.

use fastrand::Rng;

use crate::pipelines::check;
use crate::seeds;

const PIPELINES: [&str; 3] = ["canonicalize", "lower-affine,arith-expand", "canonicalize,lower-affine,canonicalize"];

#[test]
fn maps_keep_their_values() {
    seeds(36).for_each(|seed| check(seed, &loop_nest(&mut Rng::with_seed(seed)), PIPELINES[seed as usize % 3]));
}

#[test]
fn arithmetic_keeps_its_values() {
    seeds(36).for_each(|seed| check(seed, &arithmetic(&mut Rng::with_seed(seed)), PIPELINES[seed as usize % 2]));
}

fn pick<T: Clone>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())].clone()
}

/// An expression of `d0`, `d1` and `s0`, which is positive.
fn expr(rng: &mut Rng, depth: u32) -> String {
    if depth == 0 {
        return pick(rng, &["d0", "d0", "d1", "d1", "s0", "1", "-3"]).into();
    }
    let (left, operator) = (expr(rng, depth - 1), pick(rng, &["+", "+", "-", "*", "*", "mod", "floordiv", "ceildiv"]));
    let right = match operator {
        "+" | "-" => expr(rng, depth - 1),
        _ => pick(rng, &["2", "3", "4", "8", "s0"]).into(),
    };
    format!("({left} {operator} {right})")
}

/// A map with `count` results, applied to some of `dims`.
fn applied(rng: &mut Rng, count: u32, dims: &[String]) -> String {
    let depth = rng.u32(1..4);
    let results: Vec<String> = (0..count).map(|_| expr(rng, depth)).collect();
    format!("affine_map<(d0, d1)[s0] -> ({})>({}, {})[%n]", results.join(", "), pick(rng, dims), pick(rng, dims))
}

/// Two loops that stir every value that they compute into one number.
fn loop_nest(rng: &mut Rng) -> String {
    let (mut dims, mut body) = (vec!["%i".to_owned(), "%j".to_owned()], String::new());
    for step in 0..6 {
        let (name, op) = (format!("%v{step}"), pick(rng, &["apply", "apply", "apply", "min", "max"]));
        body += &format!("{name} = affine.{op} {}\n", applied(rng, if op == "apply" { 1 } else { 3 }, &dims));
        body += &format!("%m{step} = arith.muli %h{step}, %prime : index\n");
        body += &format!("%h{} = arith.addi %m{step}, {name} : index\n", step + 1);
        dims.extend((op == "apply").then_some(name));
    }
    let (start, stride, tile) = (rng.i32(-4..5), pick(rng, &[1, 4, 8]), rng.i32(2..9));
    let lower =
        if rng.bool() { "0".to_owned() } else { format!("max affine_map<(d0) -> (d0 mod 8, {})>(%i)", rng.i32(0..4)) };
    format!(
        "func.func @f(%bits: i2) -> index {{
           %prime = arith.constant 31 : index
           %small = arith.index_castui %bits : i2 to index
           %n = affine.max affine_map<()[s0] -> (s0 + 1, 1)>()[%small]
           %hash = affine.for %i = {start} to 12 step {stride} iter_args(%outer = %prime) -> index {{
             %inner = affine.for %j = {lower} to {tile} iter_args(%h0 = %outer) -> index {{
               {body}
               affine.yield %h6 : index
             }}
             affine.yield %inner : index
           }}
           return %hash : index
         }}"
    )
}

/// A chain of ops on bytes, with the constants and repeated operands that identities look for.
fn arithmetic(rng: &mut Rng) -> String {
    const OPS: [&str; 12] =
        ["addi", "addi", "subi", "subi", "muli", "andi", "ori", "xori", "maxsi", "maxui", "minsi", "minui"];
    const DIVISIONS: [&str; 7] = ["divui", "divsi", "ceildivui", "ceildivsi", "floordivsi", "remui", "remsi"];
    let (mut values, mut body) = (vec!["%a".to_owned(), "%b".to_owned()], String::new());
    for step in 0..12 {
        let (constant, recent) = (format!("%c{step}"), &values[values.len().saturating_sub(3)..]);
        let mut operand = || if rng.u32(..3) == 0 { constant.clone() } else { pick(rng, recent) };
        let (left, right) = (operand(), operand());
        let (number, op) = match rng.u32(..6) {
            0 => (pick(rng, &[1, 2, 7, -3, -128]), format!("{} {left}, {constant}", pick(rng, &DIVISIONS))),
            1 => {
                let predicate = pick(rng, &["eq", "ne", "slt", "uge"]);
                body +=
                    &format!("%t{step} = arith.cmpi {predicate}, {}, {} : i8\n", pick(rng, recent), pick(rng, recent));
                (rng.i32(0..2), format!("select %t{step}, {left}, {right}"))
            }
            _ => (pick(rng, &[0, 1, -1, 100, 127, -128]), format!("{} {left}, {right}", pick(rng, &OPS))),
        };
        body += &format!("{constant} = arith.constant {number} : i8\n%v{step} = arith.{op} : i8\n");
        values.push(format!("%v{step}"));
    }
    let types = ["i8"; 12].join(", ");
    format!("func.func @f(%a: i8, %b: i8) -> ({types}) {{\n{body}return {} : {types}\n}}", values[2..].join(", "))
}
