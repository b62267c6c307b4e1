//! Seeded modules that compute with scalars under every kind of control flow. Every program is valid, ends, and is
//! defined for every input. Operands repeat and constants sit at the edges of their types, so that rewrites apply.

mod arithmetic;
mod blocks;
mod regions;

use fastrand::Rng;

type Type = &'static str;

const INTEGERS: [Type; 5] = ["i1", "i8", "i32", "i64", "index"];
const TYPES: [Type; 6] = ["i1", "i8", "i32", "i64", "index", "f32"];
/// Every function takes this buffer, and then one value of each of [`TYPES`].
const MEMORY: &str = "memref<8xi32>";

pub fn program(seed: u64) -> String {
    let (mut rng, mut callees, mut text) = (Rng::with_seed(seed), Vec::new(), String::new());
    let helpers = rng.usize(..3);
    for number in 0..=helpers {
        let name = if number == helpers { "@main".to_owned() } else { format!("@helper{number}") };
        let mut function = Function { rng: rng.fork(), callees: callees.clone(), ..Function::default() };
        let (args, results) = (function.define_all(&TYPES), function.some_types(1..4));
        function.statements(if number == helpers { 8 } else { 3 }, 2);
        match function.rng.u8(..3) {
            0 => function.blocks("func.return", &results, 1),
            _ => function.terminator("func.return", &results),
        }
        let visibility = if number == helpers { "" } else { "private " };
        let (args, types) = (declarations(&args, &TYPES), results.join(", "));
        text += &format!("func.func {visibility}{name}(%m: {MEMORY}, {args}) -> ({types}) {{\n{}}}\n", function.text);
        callees.push((name, results));
    }
    text
}

/// `%a: i32, %b: f32`.
fn declarations(names: &[String], types: &[Type]) -> String {
    names.iter().zip(types).map(|(name, ty)| format!("{name}: {ty}")).collect::<Vec<_>>().join(", ")
}

/// `%a, %b : i32, f32`, or nothing.
fn typed(names: &[String], types: &[Type]) -> String {
    if names.is_empty() { String::new() } else { format!("{} : {}", names.join(", "), types.join(", ")) }
}

#[derive(Default)]
struct Function {
    rng: Rng,
    text: String,
    names: usize,
    /// Each with the types of its results.
    callees: Vec<(String, Vec<Type>)>,
    /// What may be used here, newest last.
    values: Vec<(String, Type)>,
}

impl Function {
    fn line(&mut self, line: impl AsRef<str>) {
        self.text.extend(["  ", line.as_ref(), "\n"]);
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())].clone()
    }

    fn some_types(&mut self, count: std::ops::Range<usize>) -> Vec<Type> {
        // Few different ones, so that values of one type meet.
        let choices = [self.pick(&TYPES), self.pick(&TYPES)];
        (0..self.rng.usize(count)).map(|_| self.pick(&choices)).collect()
    }

    fn fresh(&mut self) -> String {
        self.names += 1;
        format!("%v{}", self.names)
    }

    fn define_all(&mut self, types: &[Type]) -> Vec<String> {
        let names: Vec<String> = types.iter().map(|_| self.fresh()).collect();
        self.values.extend(names.iter().cloned().zip(types.iter().copied()));
        names
    }

    /// Writes an op that has one result.
    fn op(&mut self, ty: Type, text: impl AsRef<str>) -> String {
        let name = self.define_all(&[ty]).remove(0);
        self.line(format!("{name} = {}", text.as_ref()));
        name
    }

    /// Writes an op that starts with `head`, and whose results may be used once `rest` has written its regions.
    fn compound(&mut self, types: &[Type], head: String, rest: impl FnOnce(&mut Self)) {
        let names: Vec<String> = types.iter().map(|_| self.fresh()).collect();
        self.line(if names.is_empty() { head } else { format!("{} = {head}", names.join(", ")) });
        self.scoped(rest);
        self.values.extend(names.into_iter().zip(types.iter().copied()));
    }

    fn scoped<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.values.len();
        let written = write(self);
        self.values.truncate(outer);
        written
    }

    /// A value that is already there, most often a recent one.
    fn existing(&mut self, ty: Type) -> String {
        let candidates: Vec<String> = self.values.iter().rev().filter(|it| it.1 == ty).map(|it| it.0.clone()).collect();
        let reach = self.pick(&[1, 2, 3, candidates.len()]).min(candidates.len());
        self.pick(&candidates[..reach])
    }

    fn value(&mut self, ty: Type) -> String {
        if self.rng.u8(..5) == 0 { self.constant(ty) } else { self.existing(ty) }
    }

    fn values(&mut self, types: &[Type]) -> Vec<String> {
        types.iter().map(|ty| self.value(ty)).collect()
    }

    fn terminator(&mut self, name: &str, types: &[Type]) {
        let values = self.values(types);
        self.line(format!("{name} {}", typed(&values, types)));
    }

    /// Up to `most` statements, with regions nested `depth` deep.
    fn statements(&mut self, most: usize, depth: u32) {
        for _ in 0..self.rng.usize(..=most) {
            match self.rng.u8(..12) {
                0..4 if depth > 0 => self.structured(depth - 1),
                4 | 5 => self.access(),
                6 if !self.callees.is_empty() => self.call(),
                _ => self.arithmetic(),
            }
            if self.rng.u8(..3) == 0 {
                self.observe();
            }
        }
    }

    /// Stores one of the newest values, so that what leads to it is not dead.
    fn observe(&mut self) {
        let (mut value, ty) = self.values[self.values.len() - self.rng.usize(1..3)].clone();
        let cast = match ty {
            "i1" | "i8" => "extui",
            "i64" => "trunci",
            "index" => "index_cast",
            "i32" => "",
            // The bits of a NaN may differ.
            _ => return,
        };
        if !cast.is_empty() {
            value = self.op("i32", format!("arith.{cast} {value} : {ty} to i32"));
        }
        let cell = self.rng.i64(0..8);
        let cell = self.number("index", cell);
        self.line(format!("memref.store {value}, %m[{cell}] : {MEMORY}"));
        self.values.pop();
    }

    fn access(&mut self) {
        let index = self.below(8);
        if self.rng.bool() {
            self.op("i32", format!("memref.load %m[{index}] : {MEMORY}"));
        } else {
            let value = self.value("i32");
            self.line(format!("memref.store {value}, %m[{index}] : {MEMORY}"));
        }
    }

    fn call(&mut self) {
        let ((name, results), args) = (self.pick(&self.callees.clone()), self.values(&TYPES).join(", "));
        let ty = format!("({MEMORY}, {}) -> ({})", TYPES.join(", "), results.join(", "));
        let mut callee = format!("func.call {name}");
        if self.rng.u8(..4) == 0 {
            let constant = self.fresh();
            self.line(format!("{constant} = func.constant {name} : {ty}"));
            callee = format!("func.call_indirect {constant}");
        }
        self.compound(&results, format!("{callee}(%m, {args}) : {ty}"), |_| {});
    }
}
