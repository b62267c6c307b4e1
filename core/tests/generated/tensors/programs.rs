//! Random programs on tensors, which are valid on every input. They reuse destinations freely, so most need copies.

use fastrand::Rng;

const HALF: &str = "tensor<2xi32>";
const WHOLE: &str = "tensor<4xi32>";
const SQUARE: &str = "tensor<2x2xi32>";
/// Always has four elements.
const DYNAMIC: &str = "tensor<?xi32>";
const STATIC_TYPES: [&str; 5] = [WHOLE, WHOLE, HALF, HALF, SQUARE];
const DEEPEST: usize = 3;

pub struct Program {
    /// `@kernel`, and the private functions that it calls.
    pub functions: String,
    /// `@main`, which calls the kernel with each choice of its flags and prints all that it returns.
    pub main: String,
}

pub fn program(seed: u64) -> Program {
    let mut writer = Writer { random: Rng::with_seed(seed), ..Writer::default() };
    for number in 0..writer.random.usize(..3) {
        let inputs = writer.types(1..4);
        writer.function(&format!("helper{number}"), inputs);
    }
    writer.function("kernel", vec![WHOLE, SQUARE]);
    let kernel = writer.functions.pop().unwrap();
    Program { main: main(&kernel), functions: writer.text }
}

fn main(kernel: &Function) -> String {
    let mut text =
        "func.func private @printI64(i64)\nfunc.func private @printNewline()\nfunc.func @main() {\n".to_owned();
    text += "%x = arith.constant 5 : i32\n%p0 = arith.constant false\n%p1 = arith.constant true\n";
    text.extend((0..4).map(|index| format!("%c{index} = arith.constant {index} : index\n")));
    text += &format!("%a = arith.constant dense<[11, 13, 17, 19]> : {WHOLE}\n");
    text += &format!("%b = arith.constant dense<[[23, 29], [31, 37]]> : {SQUARE}\n");
    for run in 0..4 {
        let (count, p, q) = (kernel.results.len() + 1, run / 2, run % 2);
        text += &format!("%r{run}:{count} = call @kernel(%a, %b, %x, %p{p}, %p{q}) : {}\n", kernel.signature());
        let mut numbers = vec![format!("%r{run}#{}", count - 1)];
        for (result, &ty) in kernel.results.iter().enumerate() {
            for element in 0..if ty == HALF { 2 } else { 4 } {
                let at =
                    if ty == SQUARE { format!("%c{}, %c{}", element / 2, element % 2) } else { format!("%c{element}") };
                let number = format!("%e{run}_{result}_{element}");
                text += &format!("{number} = tensor.extract %r{run}#{result}[{at}] : {ty}\n");
                numbers.push(number);
            }
        }
        for (position, number) in numbers.iter().enumerate() {
            text += &format!("%w{run}_{position} = arith.extsi {number} : i32 to i64\n");
            text += &format!("call @printI64(%w{run}_{position}) : (i64) -> ()\ncall @printNewline() : () -> ()\n");
        }
    }
    text + "return\n}\n"
}

/// It takes `%x: i32, %p: i1, %q: i1` after its tensors, and gives an `i32` after them.
#[derive(Clone)]
struct Function {
    name: String,
    inputs: Vec<&'static str>,
    results: Vec<&'static str>,
}

impl Function {
    fn signature(&self) -> String {
        format!("({}, i32, i1, i1) -> ({})", self.inputs.join(", "), with_number(&self.results))
    }
}

fn with_number(types: &[&str]) -> String {
    [types, &["i32"]].concat().join(", ")
}

#[derive(Clone)]
struct Tensor {
    name: String,
    ty: &'static str,
    /// One that is not may only be overwritten.
    is_defined: bool,
}

#[derive(Default)]
struct Writer {
    random: Rng,
    text: String,
    names: usize,
    functions: Vec<Function>,
    /// What is in scope.
    tensors: Vec<Tensor>,
    /// Values that are 0 or 1.
    indices: Vec<String>,
    /// An `i32` that depends on every element which has been read so far.
    digest: String,
    depth: usize,
}

impl Writer {
    fn line(&mut self, line: &str) {
        self.text += &format!("{}{line}\n", "  ".repeat(self.depth + 1));
    }

    fn name(&mut self) -> String {
        self.names += 1;
        format!("%v{}", self.names)
    }

    fn value(&mut self, op: &str) -> String {
        let name = self.name();
        self.line(&format!("{name} = {op}"));
        name
    }

    fn tensor(&mut self, ty: &'static str, op: &str) -> String {
        let name = self.value(op);
        self.tensors.push(Tensor { name: name.clone(), ty, is_defined: true });
        name
    }

    fn types(&mut self, count: std::ops::Range<usize>) -> Vec<&'static str> {
        (0..self.random.usize(count)).map(|_| self.random.choice(STATIC_TYPES).unwrap()).collect()
    }

    fn one_in(&mut self, count: usize) -> bool {
        self.random.usize(..count) == 0
    }

    fn index(&mut self) -> String {
        self.random.choice(&self.indices).unwrap().clone()
    }

    fn flag(&mut self) -> &'static str {
        self.random.choice(["%p", "%q"]).unwrap()
    }

    /// A tensor in scope, more likely a recent one, or else a new one.
    fn pick(&mut self, ty: &'static str, may_be_undefined: bool) -> String {
        let fitting: Vec<&Tensor> =
            self.tensors.iter().filter(|it| it.ty == ty && (it.is_defined || may_be_undefined)).collect();
        match fitting.len() {
            0 => self.make(ty),
            count => fitting[self.random.usize(..count).max(self.random.usize(..count))].name.clone(),
        }
    }

    fn read(&mut self, ty: &'static str) -> String {
        self.pick(ty, false)
    }

    /// A destination that will be overwritten.
    fn scratch(&mut self, ty: &'static str) -> String {
        if !self.one_in(5) {
            return self.pick(ty, true);
        }
        let name = self.value(&format!("tensor.empty({}) : {ty}", if ty == DYNAMIC { "%c4" } else { "" }));
        self.tensors.push(Tensor { name: name.clone(), ty, is_defined: false });
        name
    }

    /// A number that no other place in the program has.
    fn number(&mut self) -> String {
        let constant = self.value(&format!("arith.constant {} : i32", self.names * 7));
        self.value(&format!("arith.addi {}, {constant} : i32", self.digest))
    }

    fn make(&mut self, ty: &'static str) -> String {
        let op = match (ty, self.random.usize(..4)) {
            (DYNAMIC, _) => format!("tensor.cast {} : {WHOLE} to {DYNAMIC}", self.read(WHOLE)),
            (_, 0) => format!("tensor.splat {} : {ty}", self.number()),
            (HALF, 1) => format!("tensor.from_elements {}, {} : {ty}", self.number(), self.number()),
            (HALF, _) => format!("arith.constant dense<[{}, 3]> : {ty}", self.random.u8(..3)),
            (WHOLE, 1) => {
                let (source, [index, half, element]) = (self.read(HALF), [(); 3].map(|()| self.name()));
                format!(
                    "tensor.generate {{ ^bb0({index}: index): {half} = arith.andi {index}, %c1 : index \
                     {element} = tensor.extract {source}[{half}] : {HALF} tensor.yield {element} : i32 }} : {ty}"
                )
            }
            (WHOLE, _) => format!("arith.constant dense<[{}, 5, 7, 9]> : {ty}", self.random.u8(..3)),
            _ => format!("arith.constant dense<[[{}, 2], [4, 6]]> : {ty}", self.random.u8(..3)),
        };
        self.tensor(ty, &op)
    }

    fn function(&mut self, name: &str, inputs: Vec<&'static str>) {
        let function = Function { name: name.into(), inputs, results: self.types(usize::from(name == "kernel")..4) };
        (self.tensors, self.digest) = (Vec::new(), "%x".into());
        self.indices = ["%c0", "%c1", "%i"].map(String::from).into();
        let mut arguments = self.arguments(&function.inputs);
        for argument in &mut arguments {
            *argument += if self.one_in(8) { " {bufferization.writable = false}" } else { "" };
        }
        let visibility = if name == "kernel" { "" } else { "private " };
        let (arguments, results) = (arguments.join(", "), with_number(&function.results));
        self.text +=
            &format!("func.func {visibility}@{name}({arguments}, %x: i32, %p: i1, %q: i1) -> ({results}) {{\n");
        [0, 1, 2, 4].into_iter().for_each(|index| self.line(&format!("%c{index} = arith.constant {index} : index")));
        self.line("%i = arith.index_castui %q : i1 to index");
        self.line("%n = arith.select %p, %c2, %i : index");
        self.statements(if name == "kernel" { 3..10 } else { 0..4 });
        if self.one_in(4) {
            self.diamond();
            self.statements(0..3);
        }
        let values = self.passed(&function.results);
        self.line(&format!("return {values}"));
        self.text += "}\n";
        self.functions.push(function);
    }

    /// Brings new tensors into scope, and gives each with its type.
    fn arguments(&mut self, types: &[&'static str]) -> Vec<String> {
        let argument = |&ty: &&'static str| {
            let name = self.name();
            self.tensors.push(Tensor { name: name.clone(), ty, is_defined: true });
            format!("{name}: {ty}")
        };
        types.iter().map(argument).collect()
    }

    /// The operands of a terminator: a tensor of each type, and the digest.
    fn passed(&mut self, types: &[&'static str]) -> String {
        let values: Vec<String> = types.iter().map(|&ty| self.read(ty)).collect();
        format!("{} : {}", [values, vec![self.digest.clone()]].concat().join(", "), with_number(types))
    }

    /// Starts an op that gives tensors of `types` and a digest. `finish` brings those into scope.
    fn start(&mut self, types: &[&'static str], op: &str) -> String {
        let name = self.name();
        self.line(&format!("{name}:{} = {op}", types.len() + 1));
        name
    }

    fn finish(&mut self, name: &str, types: &[&'static str]) {
        let results =
            types.iter().enumerate().map(|(at, &ty)| Tensor { name: format!("{name}#{at}"), ty, is_defined: true });
        self.tensors.extend(results);
        self.digest = format!("{name}#{}", types.len());
    }

    /// Writes something whose values go out of scope afterwards.
    fn nested<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let saved = (self.tensors.len(), self.indices.len(), self.digest.clone());
        self.depth += 1;
        let written = write(self);
        self.depth -= 1;
        self.tensors.truncate(saved.0);
        self.indices.truncate(saved.1);
        self.digest = saved.2;
        written
    }

    fn statements(&mut self, count: std::ops::Range<usize>) {
        (0..self.random.usize(count)).for_each(|_| self.statement());
    }

    fn statement(&mut self) {
        let ty = if self.one_in(8) { DYNAMIC } else { self.random.choice(STATIC_TYPES).unwrap() };
        match self.random.usize(..if self.depth < DEEPEST { 24 - 2 * self.depth } else { 17 }) {
            0..=2 => self.extract(ty),
            3..=8 => _ = self.update(ty, None),
            9 | 10 => _ = self.slice(None),
            11 | 12 => self.insert_slice(),
            13 | 14 => self.rearrange(),
            15 => {
                let (flag, left, right) = (self.flag(), self.read(ty), self.read(ty));
                self.tensor(ty, &format!("arith.select {flag}, {left}, {right} : {ty}"));
            }
            16 | 20 => self.call(ty),
            17 | 22 => self.conditional(),
            18 | 23 => self.for_loop(),
            19 => self.forall(),
            _ => self.while_loop(),
        }
    }

    fn position(&mut self, ty: &str) -> String {
        if ty == SQUARE { format!("{}, {}", self.index(), self.index()) } else { self.index() }
    }

    fn extract(&mut self, ty: &'static str) {
        let (source, position) = (self.read(ty), self.position(ty));
        let element = self.value(&format!("tensor.extract {source}[{position}] : {ty}"));
        let doubled = self.value(&format!("arith.addi {0}, {0} : i32", self.digest));
        self.digest = self.value(&format!("arith.addi {doubled}, {element} : i32"));
    }

    /// An op in destination style, on `dest` or else on any tensor.
    fn update(&mut self, ty: &'static str, dest: Option<String>) -> String {
        let kind = self.random.usize(..7);
        let dest = dest.unwrap_or_else(|| if kind < 3 { self.read(ty) } else { self.scratch(ty) });
        let outs = format!("outs({dest} : {ty})");
        let op = match (kind, ty) {
            (0 | 1, _) => format!("tensor.insert {} into {dest}[{}] : {ty}", self.number(), self.position(ty)),
            (2, SQUARE) => {
                format!("linalg.matmul ins({}, {} : {ty}, {ty}) {outs} -> {ty}", self.read(ty), self.read(ty))
            }
            (2, _) => self.generic(ty, "i", &outs, "arith.subi"),
            (3 | 4, _) => format!("linalg.fill ins({} : i32) {outs} -> {ty}", self.number()),
            (5, SQUARE) => format!("linalg.transpose ins({} : {ty}) {outs} permutation = [1, 0]", self.read(ty)),
            (5, HALF) => self.generic(ty, "1 - i", &outs, ""),
            (5, WHOLE) => self.generic(ty, "3 - i", &outs, ""),
            _ => format!("linalg.sub ins({}, {} : {ty}, {ty}) {outs} -> {ty}", self.read(ty), self.read(ty)),
        };
        self.tensor(ty, &op)
    }

    /// Reads a vector at `index`. With `combine` it also reads the destination.
    fn generic(&mut self, ty: &'static str, index: &str, outs: &str, combine: &str) -> String {
        let (input, [new, old, both]) = (self.read(ty), [(); 3].map(|()| self.name()));
        let body = match combine {
            "" => format!("linalg.yield {new}"),
            _ => format!("{both} = {combine} {new}, {old} : i32 linalg.yield {both}"),
        };
        format!(
            "linalg.generic {{indexing_maps = [affine_map<(i) -> ({index})>, affine_map<(i) -> (i)>], \
             iterator_types = [\"parallel\"]}} ins({input} : {ty}) {outs} {{ ^bb0({new}: i32, {old}: i32): {body} : i32 }} -> {ty}"
        )
    }

    /// A larger type, and the offsets, sizes and strides of two of its elements.
    fn two_elements(&mut self) -> (&'static str, String) {
        let index = self.index();
        match self.random.usize(..6) {
            0 => (SQUARE, format!("[{index}, 0] [1, 2] [1, 1]")),
            1 => (SQUARE, format!("[0, {index}] [2, 1] [1, 1]")),
            2 => (WHOLE, format!("[{index}] [2] [2]")),
            3 => (DYNAMIC, format!("[{index}] [2] [1]")),
            _ => (WHOLE, format!("[{}] [2] [1]", self.random.usize(..3))),
        }
    }

    fn slice(&mut self, of: Option<(&str, &str, &str)>) -> String {
        let op = match of {
            Some((whole, ty, part)) => format!("tensor.extract_slice {whole}{part} : {ty} to {HALF}"),
            None => {
                let (ty, part) = self.two_elements();
                format!("tensor.extract_slice {}{part} : {ty} to {HALF}", self.read(ty))
            }
        };
        self.tensor(HALF, &op)
    }

    /// What goes into a part of `whole`: mostly that very part after some updates, and sometimes any tensor.
    fn new_part(&mut self, whole: &str, ty: &str, part: &str) -> String {
        let mut value = self.slice(Some((whole, ty, part)));
        for _ in 0..self.random.usize(..3) {
            value = self.update(HALF, Some(value));
            self.statements(0..2);
        }
        if self.one_in(3) { self.read(HALF) } else { value }
    }

    fn insert_slice(&mut self) {
        let (ty, part) = self.two_elements();
        let whole = self.read(ty);
        let value = self.new_part(&whole, ty, &part);
        self.tensor(ty, &format!("tensor.insert_slice {value} into {whole}{part} : {HALF} into {ty}"));
    }

    fn rearrange(&mut self) {
        let (ty, op) = match self.random.usize(..7) {
            0 => (WHOLE, format!("tensor.collapse_shape {} [[0, 1]] : {SQUARE} into {WHOLE}", self.read(SQUARE))),
            1 => (
                SQUARE,
                format!(
                    "tensor.expand_shape {} [[0, 1]] output_shape [2, 2] : {WHOLE} into {SQUARE}",
                    self.read(WHOLE)
                ),
            ),
            2 => (WHOLE, format!("tensor.cast {} : {DYNAMIC} to {WHOLE}", self.read(DYNAMIC))),
            3 => (
                WHOLE,
                format!("tensor.concat dim(0) {}, {} : ({HALF}, {HALF}) -> {WHOLE}", self.read(HALF), self.read(HALF)),
            ),
            4 => {
                let (source, padding, index) = (self.read(HALF), self.number(), self.name());
                let body = format!("{{ ^bb0({index}: index): tensor.yield {padding} : i32 }}");
                (WHOLE, format!("tensor.pad {source} low[1] high[1] {body} : {HALF} to {WHOLE}"))
            }
            _ => {
                let ty = self.types(1..2)[0];
                self.make(ty);
                return;
            }
        };
        self.tensor(ty, &op);
    }

    fn call(&mut self, otherwise: &'static str) {
        let Some(callee) = self.random.choice(&self.functions).cloned() else { return self.extract(otherwise) };
        let arguments: Vec<String> = callee.inputs.iter().map(|&ty| self.read(ty)).collect();
        let (arguments, p, q) = (arguments.join(", "), self.flag(), self.flag());
        let op = format!("func.call @{}({arguments}, {}, {p}, {q}) : {}", callee.name, self.digest, callee.signature());
        let name = self.start(&callee.results, &op);
        self.finish(&name, &callee.results);
    }

    /// Some statements, and a terminator that passes tensors of `types`.
    fn branch(&mut self, types: &[&'static str], [opening, closing]: [&str; 2]) {
        self.nested(|writer| {
            writer.statements(0..4);
            let values = writer.passed(types);
            writer.line(&format!("{opening}{values}{closing}"));
        });
    }

    fn conditional(&mut self) {
        let (types, flag, is_switch) = (self.types(0..3), self.flag(), self.one_in(4));
        let name = match is_switch {
            true => self.start(&types, &format!("scf.index_switch %n -> {} case 1 {{", with_number(&types))),
            false => self.start(&types, &format!("scf.if {flag} -> ({}) {{", with_number(&types))),
        };
        self.branch(&types, ["scf.yield ", ""]);
        self.line(if is_switch { "} default {" } else { "} else {" });
        self.branch(&types, ["scf.yield ", ""]);
        self.line("}");
        self.finish(&name, &types);
    }

    fn diamond(&mut self) {
        let (types, flag) = (self.types(0..3), self.flag());
        self.line(&format!("cf.cond_br {flag}, ^left, ^right"));
        for label in ["^left:", "^right:"] {
            self.line(label);
            self.branch(&types, ["cf.br ^join(", ")"]);
        }
        let arguments = self.arguments(&types);
        self.digest = self.name();
        self.line(&format!("^join({}):", [arguments, vec![format!("{}: i32", self.digest)]].concat().join(", ")));
    }

    /// `%a = %init` for each type and for the digest, with the names that a body is to bring into scope.
    fn bindings(&mut self, types: &[&'static str]) -> (String, Vec<String>) {
        let inits: Vec<String> = types.iter().map(|&ty| self.read(ty)).collect();
        let names: Vec<String> = (0..=types.len()).map(|_| self.name()).collect();
        let pairs = names.iter().zip(inits.iter().chain([&self.digest])).map(|(name, init)| format!("{name} = {init}"));
        (pairs.collect::<Vec<_>>().join(", "), names)
    }

    /// A region that gets the carried values `names`, and mostly hands on an update of each.
    fn round(&mut self, types: &[&'static str], names: &[String], terminator: &str) {
        self.nested(|writer| {
            writer.tensors.extend(types.iter().zip(names).map(|(&ty, name)| Tensor {
                name: name.clone(),
                ty,
                is_defined: true,
            }));
            writer.digest = names[types.len()].clone();
            writer.statements(0..4);
            let mut next = |(&ty, name): (&&'static str, &String)| match writer.random.usize(..4) {
                0 => writer.read(ty),
                1 => name.clone(),
                _ => writer.update(ty, Some(name.clone())),
            };
            let values: Vec<String> = types.iter().zip(names).map(&mut next).collect();
            writer.statements(0..2);
            let values = [values, vec![writer.digest.clone()]].concat().join(", ");
            writer.line(&terminator.replace("VALUES", &values).replace("TYPES", &with_number(types)));
        });
    }

    fn for_loop(&mut self) {
        let (types, end) = (self.types(0..3), self.random.choice(["%n", "%c2"]).unwrap());
        let ((bindings, names), counter) = (self.bindings(&types), self.name());
        let op =
            format!("scf.for {counter} = %c0 to {end} step %c1 iter_args({bindings}) -> ({}) {{", with_number(&types));
        let name = self.start(&types, &op);
        self.indices.push(counter);
        self.round(&types, &names, "scf.yield VALUES : TYPES");
        self.indices.pop();
        self.line("}");
        self.finish(&name, &types);
    }

    fn while_loop(&mut self) {
        let types = self.types(1..3);
        let ((bindings, names), [name, count, more, done, next]) =
            (self.bindings(&types), [(); 5].map(|()| self.name()));
        let all = format!("{}, index", with_number(&types));
        self.line(&format!(
            "{name}:{} = scf.while ({bindings}, {count} = %c0) : ({all}) -> ({all}) {{",
            types.len() + 2
        ));
        self.line(&format!("  {more} = arith.cmpi ult, {count}, %n : index"));
        self.round(&types, &names, &format!("scf.condition({more}) VALUES, {count} : TYPES, index"));
        let names: Vec<String> = names.iter().map(|_| self.name()).collect();
        let arguments = names.iter().zip(types.iter().chain(&["i32"])).map(|(name, ty)| format!("{name}: {ty}, "));
        self.line(&format!("}} do {{ ^bb0({}{done}: index):", arguments.collect::<String>()));
        self.line(&format!("  {next} = arith.addi {done}, %c1 : index"));
        self.round(&types, &names, &format!("scf.yield VALUES, {next} : TYPES, index"));
        self.line("}");
        self.finish(&name, &types);
    }

    /// Each of two threads sees only its own part of the shared outputs.
    fn forall(&mut self) {
        let types: Vec<&'static str> =
            (0..self.random.usize(1..3)).map(|_| self.random.choice([WHOLE, SQUARE]).unwrap()).collect();
        let outputs: Vec<(String, String)> = types.iter().map(|&ty| (self.name(), self.read(ty))).collect();
        let bindings: Vec<String> = outputs.iter().map(|(shared, init)| format!("{shared} = {init}")).collect();
        let ([name, thread], count) = ([(); 2].map(|()| self.name()), types.len());
        self.line(&format!(
            "{name}:{count} = scf.forall ({thread}) in (2) shared_outs({}) -> ({}) {{",
            bindings.join(", "),
            types.join(", ")
        ));
        self.nested(|writer| {
            writer.indices.push(thread.clone());
            let mut insertions = Vec::new();
            for (&ty, (shared, _)) in types.iter().zip(&outputs) {
                let part =
                    if ty == WHOLE { format!("[{thread}] [2] [2]") } else { format!("[{thread}, 0] [1, 2] [1, 1]") };
                let value = writer.new_part(shared, ty, &part);
                insertions.push(format!("tensor.parallel_insert_slice {value} into {shared}{part} : {HALF} into {ty}"));
            }
            writer.random.shuffle(&mut insertions);
            writer.line(&format!("scf.forall.in_parallel {{ {} }}", insertions.join(" ")));
        });
        self.line("}");
        let digest = self.digest.clone();
        self.finish(&name, &types);
        self.digest = digest;
    }
}
