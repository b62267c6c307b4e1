//! Proves each integer fold and pattern of `arith`, at several widths and on operands that may be poison.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;

use super::scale;
use crate::dialects::registry;
use crate::exec::scalar::Exact;
use crate::exec::{Program, SignatureMaps};
use crate::ir::{Ir, Mark};
use crate::passes::Options;
use crate::prove::{Budget, Failure, Prover};
use crate::rewrite::{History, Rewriter};
use crate::tests::{pass, program};

/// A rewrite is proved at each width of this list at which it applies, and must apply at two at least.
const WIDTHS: [u32; 5] = [1, 3, 8, 32, 64];
const ONLY_FOR_I1: &str = "Use the condition itself";
/// Wider quotients and overflowing products of two unknowns are beyond a SAT solver, so there the budget may end.
const ALWAYS_DECIDED: u32 = 3;

/// Expressions in prefix form. `|` parts the ops that may stand in one place, `ANY` is every binary op, and
/// `SELECT` is a choice between constant vectors.
///
/// `a` and `b` are unknowns, `c` an unknown condition, `k` a constant and `p` poison. After `:`, an op or a leaf has
/// another type: `n` is narrower, `w` and `x` are wider, `i` is `index`, `f` a float and `c` is `i1`.
const SHAPES: &[&str] = &[
    "ANY a k",
    "ANY a k",
    "ANY a k",
    "ANY k k",
    "ANY k a",
    "shli|shrui|shrsi k 1|2",
    "ANY a a",
    "ANY a p",
    "addi|subi addi|subi a k k",
    "addi|subi subi k a k",
    "subi k addi|subi a k",
    "subi k subi k a",
    "muli muli a k k",
    "addi a muli b -1",
    "addi subi a b b",
    "subi addi a b b",
    "subi subi a b a",
    "divui|divsi muli a b b",
    "xori|andi xori|andi a b b",
    "andi|ori a xori a -1",
    "andi|ori|xori extsi|extui a:n extsi|extui b:n",
    "extsi:x|extui:x extsi:w|extui:w a",
    "trunci extsi:w|extui:w a",
    "trunci:w extsi:x|extui:x a",
    "trunci:w extsi:x|extui:x k",
    "trunci trunci:w a:x",
    "trunci shrsi:w a:w 2:w",
    "extsi:w|extui:w|trunci:n|index_cast:i|index_castui:i|bitcast k|p",
    "index_cast|index_castui index_cast:i|index_castui:i a",
    "index_cast:i|index_castui:i extsi:w|extui:w a",
    "bitcast bitcast:f a|k",
    "bitcast a",
    "cmpi:c a|k a|k",
    "cmpi:c extsi:w|extui:w a extsi:w|extui:w b",
    "cmpi:c extsi:w|extui:w c 0:w",
    "xori:c cmpi:c a b -1:c",
    "select c|k:c a|k|p a|b|k|p",
    "select c 0|1 0|1",
    "select cmpi:c a b a b",
    "select c select c a b b",
    "select xori:c c -1:c a b",
    "SELECT",
];

const BINARY: &str = "addi|subi|muli|shli|andi|ori|xori|maxsi|minsi|maxui|minui|shrui|shrsi|divui|divsi|remui|remsi|\
    ceildivsi|ceildivui|floordivsi|addui_extended|mulsi_extended|mului_extended";

struct Writer<'r> {
    random: &'r mut Rng,
    width: u32,
    lines: Vec<String>,
    /// The second results of the ops that have two, with their types.
    seconds: Vec<(String, String)>,
}

impl Writer<'_> {
    fn width_of(&self, mark: &str) -> u32 {
        match mark {
            "n" => self.width - 1,
            "w" => self.width + 2,
            "x" => self.width + 5,
            "i" => 64,
            "c" => 1,
            _ => self.width,
        }
    }

    fn choose<'t>(&mut self, choices: &'t str) -> &'t str {
        self.random.choice(choices.split('|').collect::<Vec<_>>()).unwrap()
    }

    fn constant(&mut self, width: u32) -> String {
        let least = Exact::ONE << width.saturating_sub(1);
        let number = match self.random.u8(..8) {
            small @ 0..4 => Exact::Small([0, 1, -1, 2][usize::from(small)]),
            4 => least,
            5 => least - Exact::ONE,
            _ => Exact::Small(self.random.i64(..).into()),
        };
        number.wrap(width).to_string()
    }

    /// Writes the expression that `words` start with, and gives its value and its type.
    fn expression(&mut self, words: &mut std::str::Split<char>) -> (String, String) {
        let word = self.choose(words.next().map(|word| if word == "ANY" { BINARY } else { word }).unwrap());
        let (name, mark) = word.split_once(':').unwrap_or((word, if word == "c" { "c" } else { "" }));
        let width = self.width_of(mark);
        let ty = match (mark, float_of(width)) {
            ("i", _) => "index".to_owned(),
            ("f", Some(float)) => float.to_owned(),
            _ => format!("i{width}"),
        };
        let mut operands = |count| (0..count).map(|_| self.expression(words)).collect::<Vec<_>>();
        let text = match name {
            "a" | "b" | "c" => return (format!("%{name}{mark}"), ty),
            "SELECT" => {
                let (ty, [a, b]) = (format!("vector<2x{ty}>"), [(); 2].map(|()| self.constant(width)));
                self.lines.extend([
                    "%mask = arith.constant dense<[true, false]> : vector<2xi1>".to_owned(),
                    format!(
                        "%yes = arith.constant dense<[{a}, 0]> : {ty}\n%no = arith.constant dense<[-1, {b}]> : {ty}"
                    ),
                    format!("%v = arith.select %mask, %yes, %no : vector<2xi1>, {ty}"),
                ]);
                return ("%v".to_owned(), ty);
            }
            "p" => format!("ub.poison : {ty}"),
            "k" => format!("arith.constant {} : {ty}", self.constant(width)),
            _ if let Ok(number) = name.parse() => format!("arith.constant {} : {ty}", Exact::Small(number).wrap(width)),
            "select" => {
                format!("arith.select {} : {ty}", operands(3).into_iter().map(|it| it.0).collect::<Vec<_>>().join(", "))
            }
            "extsi" | "extui" | "trunci" | "bitcast" | "index_cast" | "index_castui" => {
                let (source, from) = operands(1).remove(0);
                format!("arith.{name} {source} {} : {from} to {ty}", self.flags(name))
            }
            _ => {
                let [(left, ty), (right, _)] = &operands(2)[..] else { unreachable!() };
                let predicate = if name == "cmpi" {
                    self.choose("eq,|ne,|eq,|ne,|slt,|sle,|sgt,|sge,|ult,|ule,|ugt,|uge,")
                } else {
                    ""
                };
                let carry = if name == "addui_extended" { ", i1" } else { "" };
                format!("arith.{name} {predicate} {left}, {right} {} : {ty}{carry}", self.flags(name))
            }
        };
        let value = format!("%v{}", self.lines.len());
        let second = if name.ends_with("extended") { format!(", {value}s") } else { String::new() };
        if !second.is_empty() && self.random.u8(..4) > 0 {
            self.seconds
                .push((format!("{value}s"), if name == "addui_extended" { "i1".to_owned() } else { ty.clone() }));
        }
        self.lines.push(format!("{value}{second} = {text}"));
        (value, ty)
    }

    fn flags(&mut self, op: &str) -> &'static str {
        match op {
            "addi" | "subi" | "muli" | "shli" | "trunci" => {
                self.choose("|overflow<nsw>|overflow<nuw>|overflow<nsw, nuw>")
            }
            "divui" | "divsi" | "shrui" | "shrsi" => self.choose("|exact"),
            _ => "",
        }
    }
}

fn float_of(width: u32) -> Option<&'static str> {
    [(8, "f8E5M2"), (32, "f32"), (64, "f64")].into_iter().find(|float| float.0 == width).map(|float| float.1)
}

/// No rewrite looks through `shrui`, which can give any number, and poison too.
fn write(shape: &str, width: u32, random: &mut Rng) -> String {
    let mut writer = Writer { random, width, lines: Vec::new(), seconds: Vec::new() };
    let first = writer.expression(&mut shape.split(' '));
    let (values, types): (Vec<String>, Vec<String>) = [first].into_iter().chain(writer.seconds.drain(..)).unzip();
    let body = format!("{}\nreturn {} : {}", writer.lines.join("\n"), values.join(", "), types.join(", "));
    let (mut arguments, mut leaves) = (Vec::new(), String::new());
    for leaf in ["a", "b", "an", "bn", "aw", "ax", "cc"].into_iter().filter(|leaf| body.contains(&format!("%{leaf}"))) {
        let ty = format!("i{}", writer.width_of(&leaf[1..]));
        arguments.push(format!("%{leaf}0: {ty}, %{leaf}1: {ty}"));
        leaves += &format!("%{leaf} = arith.shrui %{leaf}0, %{leaf}1 : {ty}\n");
    }
    format!("func.func @f({}) -> ({}) {{\n{leaves}{body}\n}}", arguments.join(", "), types.join(", "))
}

/// The ops of `arith` that take and give only integers.
fn is_on_integers(op: &str) -> bool {
    op.starts_with("arith.") && !op.ends_with('f') && !op.contains("fp")
}

fn prove(ir: &mut Ir, marks: [Mark; 2], work: u64) -> Result<(), Failure> {
    let [before, after] = marks.map(|mark| {
        ir.seek(mark);
        Program::describe(ir)
    });
    Prover::new(&before, &after, &SignatureMaps::default()).prove(0, &Budget::new(work)).map(drop)
}

#[test]
fn every_integer_rewrite_of_arith_is_proved() {
    // For each op and title, the widths at which it was proved, and how often it was tried at each.
    let mut proved: BTreeMap<(String, String), BTreeSet<u32>> = BTreeMap::new();
    let mut tries: BTreeMap<(String, String, &str, u32), u64> = BTreeMap::new();
    let (mut random, canonicalize) = (Rng::with_seed(3), pass("canonicalize"));
    for (width, &shape) in WIDTHS.into_iter().flat_map(|width| SHAPES.iter().map(move |shape| (width, shape))) {
        let variants = if shape.starts_with("ANY") { 60 } else { 4 + 6 * shape.matches(['|', 'k']).count() as u64 };
        // The narrow widths are quick, and are where a wrong flag or edge shows soonest.
        let most_tries = scale() * if width <= ALWAYS_DECIDED { 8 } else { 1 };
        for _ in (0..variants * scale()).filter(|_| width > 1 || !shape.contains(":n")) {
            let text = write(shape, width, &mut random);
            let (mut ir, mut history) = (program(&text), History::default());
            assert!(crate::verify::verify(&ir).is_empty(), "{text}");
            ir.start_recording();
            let root = ir.root();
            (canonicalize.run)(
                &mut Rewriter::new(&mut ir, &mut history),
                root,
                &Options::defaults(canonicalize.options),
            )
            .unwrap();
            for step in history.steps.iter().filter(|step| is_on_integers(ir.op_name(step.subject))).collect::<Vec<_>>()
            {
                let (op, title) = (ir.op_name(step.subject).to_owned(), step.title.to_string());
                let is_rewrite = ir.def(step.subject).rewrites().any(|rewrite| rewrite.0 == title);
                let count = tries.entry((op.clone(), title.clone(), shape, width)).or_default();
                *count += 1;
                if !is_rewrite || *count > most_tries {
                    continue;
                }
                match prove(&mut ir, [step.from, step.to], if width <= 8 { 1_000_000 } else { 60_000 }) {
                    Ok(()) => _ = proved.entry((op, title)).or_default().insert(width),
                    Err(Failure::Budget) if width > ALWAYS_DECIDED => {}
                    Err(_) => panic!("\"{title}\" of `{op}` is not proved on\n{text}"),
                }
            }
        }
    }
    let rewrites = registry().ops().filter(|def| is_on_integers(&def.name));
    let rewrites: BTreeSet<_> =
        rewrites.flat_map(|def| def.rewrites().map(|it| (def.name.to_string(), it.0.to_owned()))).collect();
    let wanted = |(_, title): &(String, String)| if title == ONLY_FOR_I1 { 1 } else { 2 };
    let missed: Vec<_> = rewrites.iter().filter(|&it| proved.get(it).map_or(0, BTreeSet::len) < wanted(it)).collect();
    let at_all_wide = proved.values().filter(|widths| widths.contains(&32) || widths.contains(&64)).count();
    println!("{} rewrites, {at_all_wide} of them proved at 32 or 64 bits", rewrites.len());
    assert!(
        missed.is_empty(),
        "not proved at two widths: {:?}",
        missed.iter().map(|&it| (it, proved.get(it))).collect::<Vec<_>>()
    );
}
