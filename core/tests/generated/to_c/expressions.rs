//! Seeded programs of scalar expressions, with calls, loads and stores between their operators.
//! Each is defined for every input, and stores what it computes into its last two arguments.

use fastrand::Rng;

const INTEGERS: [&str; 6] = ["i1", "i8", "i16", "i32", "i64", "index"];
/// The driver passes no `f16`, so that one is made from the `f32`.
const FLOATS: [&str; 3] = ["f32", "f64", "f16"];
const OUTPUTS: usize = 8;
const DEPTH: u32 = 4;
const INPUTS: usize = 6;

/// `@bump` adds to a global and gives what that held, so the order of calls and loads shows.
const PREAMBLE: &str = r#"memref.global "private" @state : memref<i32> = dense<5>
func.func private @bump(%by: i32) -> i32 {
  %state = memref.get_global @state : memref<i32>
  %old = memref.load %state[] : memref<i32>
  %new = arith.addi %old, %by : i32
  memref.store %new, %state[] : memref<i32>
  return %old : i32
}
"#;

/// A program whose entry is `@kernel`, and some lists of arguments for it.
pub fn program(seed: u64) -> (String, Vec<Vec<String>>) {
    let types = || INTEGERS.into_iter().chain(FLOATS).filter(|&ty| ty != "f16");
    let pool = types().chain(["f16"]).map(|ty| (ty, format!("%in_{ty}"))).collect();
    let mut maker = Maker { rng: Rng::with_seed(seed), text: String::new(), names: 0, pool };
    maker.line("%in_f16 = arith.truncf %in_f32 : f32 to f16");
    for position in 0..OUTPUTS {
        let at = maker.value(&format!("arith.constant {position} : index"));
        for (buffer, ty) in [("%integers", "i64"), ("%floats", "f64")] {
            let value = maker.tree(ty, DEPTH);
            maker.line(&format!("memref.store {value}, {buffer}[{at}] : memref<{OUTPUTS}x{ty}>"));
        }
    }
    let arguments: String = types().map(|ty| format!("%in_{ty}: {ty}, ")).collect();
    let buffers = format!("%cells: memref<4xi32>, %integers: memref<{OUTPUTS}xi64>, %floats: memref<{OUTPUTS}xf64>");
    let state = "  %state = memref.get_global @state : memref<i32>\n";
    let text = format!("{PREAMBLE}func.func @kernel({arguments}{buffers}) {{\n{state}{}  return\n}}\n", maker.text);
    (text, (0..INPUTS).map(|_| types().map(|ty| maker.number(ty)).collect()).collect())
}

fn width(ty: &str) -> u32 {
    ty[1..].parse().unwrap_or(64)
}

struct Maker {
    rng: Rng,
    text: String,
    names: usize,
    /// The values that may be used here, with their types.
    pool: Vec<(&'static str, String)>,
}

impl Maker {
    fn line(&mut self, line: &str) {
        self.text += &format!("  {line}\n");
    }

    fn fresh(&mut self) -> String {
        self.names += 1;
        format!("%v{}", self.names)
    }

    fn value(&mut self, op: &str) -> String {
        let name = self.fresh();
        self.line(&format!("{name} = {op}"));
        name
    }

    fn pick(&mut self, choices: &'static str) -> &'static str {
        self.rng.choice(choices.split(' ').collect::<Vec<_>>()).unwrap()
    }

    /// An attribute, often at the edge of its type.
    fn number(&mut self, ty: &str) -> String {
        let number = match ty {
            "i1" => return self.rng.bool().to_string(),
            "f32" if self.rng.u8(..6) == 0 => self.pick("0x7FC00000 0x7F800000 0xFF800000 0x00000001").into(),
            "f64" if self.rng.u8(..6) == 0 => self.pick("0x7FF8000000000000 0xFFF0000000000000").into(),
            "f16" => self.pick("0.0 1.0 -2.5 0.1 2048.0 0.333 65504.0 0x0001 0x7C00").into(),
            "f32" | "f64" => self.pick("0.0 -0.0 1.0 -2.5 0.1 3.0e30 -7.25 16777217.0 123.456 2048.0 0.7").into(),
            _ => {
                let edges = [i64::MIN, i64::MAX, self.rng.i64(..)].map(|wide| wide >> (64 - width(ty)));
                let small = self.rng.i64(-9..10);
                self.rng.choice([edges[0], edges[1], edges[2], -1, small, small]).unwrap().to_string()
            }
        };
        format!("{number} : {ty}")
    }

    fn constant(&mut self, number: i64, ty: &str) -> String {
        self.value(&format!("arith.constant {number} : {ty}"))
    }

    fn with_constant(&mut self, op: &str, value: &str, number: i64, ty: &str) -> String {
        let constant = self.constant(number, ty);
        self.value(&format!("arith.{op} {value}, {constant} : {ty}"))
    }

    fn tree(&mut self, ty: &'static str, depth: u32) -> String {
        if depth == 0 || self.rng.u8(..12) == 0 {
            return self.leaf(ty);
        }
        let value = match self.rng.u8(..20) {
            0 => self.control(ty, depth - 1),
            1 | 2 => {
                let [condition, a, b] = ["i1", ty, ty].map(|ty| self.tree(ty, depth - 1));
                self.value(&format!("arith.select {condition}, {a}, {b} : {ty}"))
            }
            3 if ty != "i1" && !FLOATS.contains(&ty) => self.discarded_poison(ty, depth - 1),
            9 | 10 if ty == "index" => self.wrapping_index(depth - 1),
            3..9 => self.cast(ty, depth - 1),
            9..16 if ty == "i1" => self.comparison(depth - 1),
            9..15 if ty == "i32" => self.effect(depth - 1),
            _ if FLOATS.contains(&ty) => self.float_operator(ty, depth - 1),
            _ => self.integer_operator(ty, depth - 1),
        };
        self.pool.push((ty, value.clone()));
        value
    }

    fn leaf(&mut self, ty: &str) -> String {
        if self.rng.u8(..3) == 0 {
            let number = self.number(ty);
            return self.value(&format!("arith.constant {number}"));
        }
        // Mostly an argument, since a value that is used twice stays out of C's expressions.
        let known: Vec<_> = self.pool.iter().filter(|value| value.0 == ty).collect();
        known[if self.rng.u8(..4) == 0 { self.rng.usize(..known.len()) } else { 0 }].1.clone()
    }

    fn integer_operator(&mut self, ty: &'static str, depth: u32) -> String {
        let (left, mut right) = (self.tree(ty, depth), self.tree(ty, depth));
        let op = match self.rng.u8(..4) {
            0 if ty != "i1" => {
                // From 2 to 63 or from -65 to -2, so that no quotient overflows.
                right = self.with_constant("andi", &right, 63, ty);
                right = self.with_constant("ori", &right, 2, ty);
                if self.rng.bool() {
                    right = self.with_constant("xori", &right, -1, ty);
                }
                self.pick("divsi divui remsi remui floordivsi ceildivsi ceildivui")
            }
            2 if ty != "i1" && self.rng.bool() => {
                // Any odd divisor, and so -1, by which the least number has a remainder but no quotient.
                right = self.with_constant("ori", &right, 1, ty);
                "remsi"
            }
            1 if ty != "i1" => {
                right = self.with_constant("andi", &right, (width(ty) - 1).into(), ty);
                self.pick("shli shrsi shrui")
            }
            _ => self.pick("addi subi muli addi subi muli andi ori xori maxsi minsi maxui minui"),
        };
        self.value(&format!("arith.{op} {left}, {right} : {ty}"))
    }

    /// An op that is poison for most operands, and whose result is chosen only for those that are small.
    fn discarded_poison(&mut self, ty: &'static str, depth: u32) -> String {
        let (left, right) = (self.tree(ty, depth), self.tree(ty, depth));
        let (risky, is_safe) = if self.rng.u8(..3) == 0 && ty != "index" {
            let (from, op) = (self.pick("f16 f32 f64"), self.pick("fptosi fptoui"));
            let float = self.tree(from, depth);
            let [low, high] = ["-1.0", "100.0"].map(|bound| self.value(&format!("arith.constant {bound} : {from}")));
            let tests = [("ogt", low), ("olt", high)]
                .map(|(is, bound)| self.value(&format!("arith.cmpf {is}, {float}, {bound} : {from}")));
            (format!("{op} {float} : {from} to {ty}"), format!("andi {}, {} : i1", tests[0], tests[1]))
        } else {
            let (op, flags) =
                self.pick("addi:nsw addi:nuw subi:nsw muli:nsw muli:nsw,nuw shli:nsw").split_once(':').unwrap();
            let (bits, four) = (self.value(&format!("arith.ori {left}, {right} : {ty}")), self.constant(4, ty));
            (format!("{op} {left}, {right} overflow<{flags}> : {ty}"), format!("cmpi ult, {bits}, {four} : {ty}"))
        };
        let [risky, is_safe] = [risky, is_safe].map(|op| self.value(&format!("arith.{op}")));
        // With a second use, the op stays out of the `?:` that would skip it.
        let first = self.value(&format!("arith.select {is_safe}, {risky}, {left} : {ty}"));
        let second = self.value(&format!("arith.select {is_safe}, {risky}, {right} : {ty}"));
        self.value(&format!("arith.addi {first}, {second} : {ty}"))
    }

    /// Sums and products of numbers that are not negative, which may wrap to one that is, and then a signed division.
    fn wrapping_index(&mut self, depth: u32) -> String {
        let start = self.tree("index", depth);
        let mut value = self.with_constant("andi", &start, 15, "index");
        for _ in 0..self.rng.u8(1..6) {
            let (op, by) = (self.pick("muli muli addi"), self.rng.choice([3, 1_103_515_245, i32::MAX.into()]).unwrap());
            value = self.with_constant(op, &value, by, "index");
        }
        let op = self.pick("remsi divsi");
        self.with_constant(op, &value, 10, "index")
    }

    /// Only functions that every library rounds the same way.
    fn float_operator(&mut self, ty: &'static str, depth: u32) -> String {
        let left = self.tree(ty, depth);
        if self.rng.u8(..3) == 0 {
            let op =
                self.pick("arith.negf math.absf math.sqrt math.floor math.ceil math.round math.roundeven math.trunc");
            return self.value(&format!("{op} {left} : {ty}"));
        }
        let (right, op) = (self.tree(ty, depth), self.pick("addf subf mulf divf addf subf mulf divf remf maximumf"));
        self.value(&format!("arith.{op} {left}, {right} : {ty}"))
    }

    fn comparison(&mut self, depth: u32) -> String {
        let ty = self.pick("i1 i8 i16 i32 i64 index f16 f32 f64");
        let (left, right) = (self.tree(ty, depth), self.tree(ty, depth));
        let (op, predicate) = match FLOATS.contains(&ty) {
            true => ("cmpf", self.pick("oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno")),
            false => ("cmpi", self.pick("eq ne slt sle sgt sge ult ule ugt uge")),
        };
        self.value(&format!("arith.{op} {predicate}, {left}, {right} : {ty}"))
    }

    fn cast(&mut self, to: &'static str, depth: u32) -> String {
        let from = self.pick(if FLOATS.contains(&to) {
            "i1 i8 i32 i64 f16 f16 f16 f32 f32 f64"
        } else {
            "i1 i8 i16 i32 i32 i64 index"
        });
        let value = self.tree(from, depth);
        let op = match (FLOATS.contains(&from), FLOATS.contains(&to)) {
            _ if from == to => return value,
            (true, _) if width(from) < width(to) => "extf",
            (true, _) => "truncf",
            (_, true) => self.pick("sitofp uitofp"),
            _ if from == "index" || to == "index" => self.pick("index_cast index_castui"),
            _ if width(from) > width(to) => "trunci",
            // Through a float and back, which is exact for these.
            _ if width(from) <= 16 && self.rng.u8(..4) == 0 => {
                let (there, back) = if self.rng.bool() { ("sitofp", "fptosi") } else { ("uitofp", "fptoui") };
                let float = self.value(&format!("arith.{there} {value} : {from} to f32"));
                return self.value(&format!("arith.{back} {float} : f32 to {to}"));
            }
            _ => self.pick("extsi extui"),
        };
        self.value(&format!("arith.{op} {value} : {from} to {to}"))
    }

    /// An `i32` that depends on memory, or changes it.
    fn effect(&mut self, depth: u32) -> String {
        let operand = self.tree("i32", depth);
        match self.rng.u8(..3) {
            0 => self.value(&format!("func.call @bump({operand}) : (i32) -> i32")),
            1 => {
                let old = self.value("memref.load %state[] : memref<i32>");
                let bumped = self.value(&format!("func.call @bump({operand}) : (i32) -> i32"));
                self.value(&format!("arith.muli {bumped}, {old} : i32"))
            }
            _ => {
                let index = self.tree("index", 1);
                let at = self.with_constant("andi", &index, 3, "index");
                let old = self.value(&format!("memref.load %cells[{at}] : memref<4xi32>"));
                self.line(&format!("memref.store {operand}, %cells[{at}] : memref<4xi32>"));
                old
            }
        }
    }

    fn control(&mut self, ty: &'static str, depth: u32) -> String {
        if self.rng.bool() {
            let condition = self.tree("i1", depth);
            let result = self.value(&format!("scf.if {condition} -> {ty} {{"));
            self.region(ty, depth, Vec::new(), "} else {");
            self.region(ty, depth, Vec::new(), "}");
            return result;
        }
        // A few rounds or none, between bounds of which either may be negative.
        let (start, index) = (self.tree(ty, depth), self.tree("index", 1));
        let (from, to) = if self.rng.bool() {
            (self.with_constant("remsi", &index, 4, "index"), self.constant(2, "index"))
        } else {
            let count = self.with_constant("andi", &index, 3, "index");
            (self.constant(0, "index"), self.with_constant("subi", &count, 1, "index"))
        };
        let (step, counter, carried) = (self.constant(1, "index"), self.fresh(), self.fresh());
        let result = self.value(&format!(
            "scf.for {counter} = {from} to {to} step {step} iter_args({carried} = {start}) -> {ty} {{"
        ));
        self.region(ty, depth, vec![(ty, carried), ("index", counter)], "}");
        result
    }

    /// The arguments come first in the pool, where leaves find them most often.
    fn region(&mut self, ty: &'static str, depth: u32, arguments: Vec<(&'static str, String)>, end: &str) {
        let outer = self.pool.clone();
        self.pool.splice(0..0, arguments);
        let value = self.tree(ty, depth);
        self.line(&format!("scf.yield {value} : {ty}"));
        self.line(end);
        self.pool = outer;
    }
}
