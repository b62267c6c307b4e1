//! The check catches seeded slips in the programs of `tests/`.
//!
//! Whether a slip changes anything is decided without the check's inputs or its comparison: both programs are run on
//! every combination of a few values, or on a sample of those where they are too many.

use backview::playground::page::check_texts;
use backview::playground::{Arguments, Execution, Request, Session, Verdict};
use fastrand::Rng;

use crate::programs::test_programs;
use crate::seeds;

/// How many inputs decide whether a slip changes anything.
const RUNS: usize = 49;
const INTEGERS: [i64; 7] = [0, 1, 2, -1, 3, 7, -100];
const FLOATS: [f64; 7] = [1.5, -2.0, 0.0, 3.0, -0.5, 96.0, 1.0];
const PREDICATES: [&[&str]; 2] = [
    &["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"],
    &["oeq", "one", "olt", "ole", "ogt", "oge", "ueq", "une"],
];
/// Programs with these leave results open, which a plain comparison of two runs cannot allow for.
const OPEN: [&str; 3] = ["fastmath", "numf", "reduce"];

#[test]
fn the_check_catches_slips() {
    let (programs, mut differing, mut missed) = (candidates(), 0, Vec::new());
    for seed in seeds(150) {
        let Some(mutant) = Mutant::new(&programs, seed).filter(|mutant| mutant.differs(seed)) else { continue };
        differing += 1;
        let verdict = check_texts(&mutant.before, &mutant.after, &Arguments::default());
        if !matches!(verdict, Verdict::Different(_)) {
            missed.push(format!("seed {seed}, in @{}: {}\n{verdict:?}", mutant.function, mutant.line));
        }
    }
    println!("caught {} of {differing}\n{}", differing - missed.len(), missed.join("\n"));
    assert!(differing * 10 >= seeds(150).count(), "only {differing} slips changed anything");
    assert!(missed.len() * 50 <= differing, "{}", missed.join("\n"));
}

/// Writes the mutants of functions called `@kernel` to the folder `PROGRAMS`, for a judge outside this test.
#[test]
#[ignore = "only writes files"]
fn write_mutants() {
    let folder = std::path::PathBuf::from(std::env::var_os("PROGRAMS").expect("PROGRAMS names a folder"));
    let programs: Vec<String> = candidates().into_iter().filter(|program| program.contains("@kernel(")).collect();
    for seed in seeds(300) {
        let Some(Mutant { before, after, .. }) = Mutant::new(&programs, seed) else { continue };
        std::fs::write(folder.join(format!("{seed}.before.mlir")), before).unwrap();
        std::fs::write(folder.join(format!("{seed}.after.mlir")), after).unwrap();
    }
}

/// The programs that may be mutated. In one that holds many functions, each that stands alone is a program.
fn candidates() -> Vec<String> {
    let functions = |program: String| match program.matches("\nfunc.func @").count() {
        ..4 => vec![program],
        _ => {
            let aliases: String =
                program.lines().filter(|line| line.starts_with('#')).flat_map(|it| [it, "\n"]).collect();
            let bodies = program.split("\nfunc.func @").skip(1).filter_map(|rest| rest.split_once("\n}"));
            bodies.map(|(body, _)| format!("{aliases}func.func @{body}\n}}\n")).collect()
        }
    };
    let is_plain = |program: &String| program.contains("func.func @") && !OPEN.iter().any(|it| program.contains(it));
    test_programs().into_iter().flat_map(functions).filter(is_plain).filter(|it| ends_soon(it)).collect()
}

/// Whether no slip can make a run go on until its fuel is gone, which takes a minute without optimization.
fn ends_soon(program: &str) -> bool {
    let is_large = |word: &str| word.split('x').any(|part| part.parse::<u128>().is_ok_and(|number| number > 2000));
    let has_loop = [".for", ".parallel", "linalg."].iter().any(|name| program.contains(name));
    let mut labels =
        program.match_indices("\n^").filter_map(|(at, _)| Some((at, program[at + 1..].split([':', '(']).next()?)));
    let goes_back = labels.any(|(at, label)| program[at + 2..].contains(label));
    !(goes_back || program.contains(".while") || has_loop && !words(program, is_large).is_empty())
}

fn open(source: &str) -> Option<Session> {
    let session = Session::run(&Request { source: source.into(), pipeline: String::new() });
    session.outcome().ran.then_some(session)
}

struct Mutant {
    before: String,
    after: String,
    /// The public function that has the slip, and the line with it.
    function: String,
    line: String,
}

impl Mutant {
    /// A valid program with one slip, if one is found soon.
    fn new(programs: &[String], seed: u64) -> Option<Mutant> {
        let mut rng = Rng::with_seed(seed);
        let slip = [operand, constant, predicate, bound][seed as usize % 4];
        let attempt = |_| {
            let before = &programs[rng.usize(..programs.len())];
            let mut lines: Vec<&str> = before.lines().collect();
            let at = rng.usize(..lines.len());
            let header = lines[..at].iter().rfind(|line| line.contains("func.func "))?;
            let function = header.strip_prefix("func.func @")?.split('(').next()?.to_owned();
            let line = slip(lines[at], &lines[..at], &mut rng).filter(|line| line != lines[at])?;
            lines[at] = &line;
            let after = lines.join("\n");
            Some(Mutant { before: before.clone(), after, function, line: line.trim().to_owned() })
        };
        (0..2000).filter_map(attempt).take(6).find(|mutant| open(&mutant.after).and(open(&mutant.before)).is_some())
    }

    fn differs(&self, seed: u64) -> bool {
        let (mut before, mut after) = (open(&self.before).unwrap(), open(&self.after).unwrap());
        let signatures = before.signatures();
        let Some(signature) = signatures.iter().find(|it| it.function == self.function) else { return false };
        let (mut rng, count) = (Rng::with_seed(!seed), signature.arguments.len());
        for run in 0..RUNS.min(INTEGERS.len().saturating_pow(count as u32).saturating_mul(count.max(1))) {
            let value = |(position, argument): (usize, &String)| {
                let choice = if count <= 2 { run / INTEGERS.len().pow(position as u32) } else { rng.usize(..) };
                value(argument.split_once(": ")?.1, choice, run, &mut rng)
            };
            let Some(values) = signature.arguments.iter().enumerate().map(value).collect() else { return false };
            let arguments = Arguments::new(self.function.clone(), values);
            let Ok(old) = before.interpret(&arguments) else { return false };
            match &old.stop {
                Some(stop) if stop.message.contains("cap of") || stop.message.contains("no semantics") => return false,
                Some(_) => {}
                None if after.interpret(&arguments).is_ok_and(|new| shows_a_difference(&old, &new)) => return true,
                None => {}
            }
        }
        false
    }
}

fn shows_a_difference(old: &Execution, new: &Execution) -> bool {
    let is_open =
        |value: &String| ["poison", "unwritten", "freed", "unreadable", "0x"].iter().any(|it| value.contains(it));
    let shown = |run: &Execution| run.values.iter().filter(|(what, _)| !what.starts_with("global")).cloned().collect();
    let (before, after): (Vec<_>, Vec<_>) = (shown(old), shown(new));
    match &new.stop {
        _ if before.iter().any(|(_, value)| is_open(value)) => false,
        Some(stop) => stop.message.starts_with("undefined behaviour"),
        None => before != after,
    }
}

/// An argument of type `ty`: for a scalar the one numbered `choice`. `None` for a type that is too large or too rare.
fn value(ty: &str, choice: usize, run: usize, rng: &mut Rng) -> Option<String> {
    let Some((_, shape)) = ty.split_once('<') else { return Some(format!("{} : {ty}", number(ty, choice)?)) };
    let shape = shape.split([',', '>']).next()?.replace("index", "INDEX");
    let (sizes, element) = shape.rsplit_once('x').unwrap_or(("", &shape));
    let size = |size: &str| if size == "?" { Some([4, 9, 1, 20][run % 4]) } else { size.parse().ok() };
    let sizes: Vec<usize> = sizes.split_terminator('x').map(size).collect::<Option<_>>()?;
    sizes
        .iter()
        .try_fold(1, |count: usize, &size| count.checked_mul(size).filter(|count| (1..=512).contains(count)))?;
    let (element, shape) = (element.replace("INDEX", "index"), sizes.iter().map(|size| format!("{size}x")));
    Some(format!("dense<{}> : tensor<{}{element}>", cells(&sizes, &element, rng)?, shape.collect::<String>()))
}

fn cells(sizes: &[usize], element: &str, rng: &mut Rng) -> Option<String> {
    let Some((&size, inner)) = sizes.split_first() else { return number(element, rng.usize(..)) };
    let rows: Vec<String> = (0..size).map(|_| cells(inner, element, rng)).collect::<Option<_>>()?;
    Some(format!("[{}]", rows.join(", ")))
}

fn number(ty: &str, choice: usize) -> Option<String> {
    match ty {
        "i1" => Some((choice % 2).to_string()),
        "i8" | "i16" | "i32" | "i64" | "index" => Some(INTEGERS[choice % INTEGERS.len()].to_string()),
        "f16" | "bf16" | "f32" | "f64" => Some(format!("{:?}", FLOATS[choice % FLOATS.len()])),
        _ => None,
    }
}

/// The words of `line` that `is_wanted`, with where each starts.
fn words(line: &str, is_wanted: impl Fn(&str) -> bool) -> Vec<(usize, &str)> {
    let words = line.split(|it: char| !it.is_alphanumeric() && !"%_.#".contains(it)).filter(|word| is_wanted(word));
    words.map(|word| (word.as_ptr().addr() - line.as_ptr().addr(), word)).collect()
}

/// `line` with one of its words that `is_wanted` changed.
fn change(
    line: &str,
    rng: &mut Rng,
    is_wanted: impl Fn(&str) -> bool,
    new: impl FnOnce(&str, &mut Rng) -> Option<String>,
) -> Option<String> {
    let (start, word) = rng.choice(words(line, is_wanted))?;
    Some(format!("{}{}{}", &line[..start], new(word, rng)?, &line[start + word.len()..]))
}

fn operand(line: &str, earlier: &[&str], rng: &mut Rng) -> Option<String> {
    let is_value = |word: &str| word.starts_with('%');
    let nearby = earlier.iter().rev().take(6).flat_map(|line| words(line, is_value)).collect::<Vec<_>>();
    let (results, rest) = line.split_at(line.find(" = ").unwrap_or(0));
    Some(results.to_owned() + &change(rest, rng, is_value, |_, rng| Some(rng.choice(nearby)?.1.to_owned()))?)
}

fn off_by_one(line: &str, rng: &mut Rng) -> Option<String> {
    let is_number = |word: &str| word.starts_with(|it: char| it.is_ascii_digit()) && word.parse::<f64>().is_ok();
    change(line, rng, is_number, |word, rng| match word.parse::<i128>() {
        Ok(whole) => Some((whole + if whole > 0 && rng.bool() { -1 } else { 1 }).to_string()),
        Err(_) => Some(format!("{:?}", word.parse::<f64>().ok()? + 1.0)),
    })
}

fn constant(line: &str, _: &[&str], rng: &mut Rng) -> Option<String> {
    off_by_one(Some(line).filter(|line| line.contains("constant "))?, rng)
}

fn bound(line: &str, earlier: &[&str], rng: &mut Rng) -> Option<String> {
    let has_bounds = [".for ", ".parallel ", "affine_map<", "affine_set<", "affine.load", "affine.store"];
    has_bounds.iter().find(|it| line.contains(*it))?;
    off_by_one(line, rng).or_else(|| operand(line, earlier, rng))
}

fn predicate(line: &str, _: &[&str], rng: &mut Rng) -> Option<String> {
    let all = PREDICATES[["arith.cmpi", "arith.cmpf"].iter().position(|name| line.contains(name))?];
    change(line, rng, |word| all.contains(&word), |_, rng| Some((*rng.choice(all)?).to_owned()))
}
