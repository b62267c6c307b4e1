//! Seeded modules whose functions return buffers: views, several results and returns, branches, loops, callers and
//! dynamic sizes. Every program is valid and defined for every input, and its entry is `@kernel`.

mod buffers;
mod statements;

use std::collections::BTreeSet;

use buffers::{Buffer, Type};
use fastrand::Rng;

const GLOBAL: &str = "memref.global \"private\" @state : memref<2x3xf32> = dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]>\n";

pub fn kernel(seed: u64) -> String {
    let (mut rng, mut callees, mut text) = (Rng::with_seed(seed), Vec::new(), GLOBAL.to_owned());
    let helpers = [0, 0, 1, 1, 2][rng.usize(..5)];
    for number in 0..=helpers {
        let name = if number == helpers { "kernel".to_owned() } else { format!("helper{number}") };
        let mut function = Function::new(rng.fork(), callees.clone(), number == helpers);
        let results = function.body(&name);
        let visibility = if number == helpers { "" } else { "private " };
        let arguments: Vec<String> =
            function.inputs.iter().map(|input| format!("{}: {}", input.name, input.ty)).collect();
        text += &format!(
            "func.func {visibility}@{name}({}, %p: i1, %q: i1) -> ({}) {{\n",
            arguments.join(", "),
            list(&results)
        );
        text += &(function.text + "}\n");
        callees.push(Callee { name, results });
    }
    text
}

fn list<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// A function that takes a `memref<6xf32>`, a `memref<2x3xf32>` and two flags.
#[derive(Clone)]
struct Callee {
    name: String,
    results: Vec<Type>,
}

struct Function {
    rng: Rng,
    text: String,
    names: usize,
    callees: Vec<Callee>,
    is_entry: bool,
    inputs: Vec<Buffer>,
    /// What may be used here.
    buffers: Vec<Buffer>,
}

impl Function {
    fn new(mut rng: Rng, callees: Vec<Callee>, is_entry: bool) -> Function {
        let mut inputs = vec![("%in", Type::plain(&[Some(6)])), ("%grid", Type::plain(&[Some(2), Some(3)]))];
        if is_entry && rng.u8(..3) == 0 {
            inputs.extend([("%rows", Type::plain(&[None, Some(3)])), ("%any", Type::plain(&[None, None]))]);
        }
        let inputs: Vec<Buffer> = inputs.into_iter().map(|(name, ty)| Buffer::foreign(name.into(), ty)).collect();
        let text = (0..=6).map(|number| format!("  %c{number} = arith.constant {number} : index\n")).collect();
        Function { rng, text, names: 0, callees, is_entry, buffers: inputs.clone(), inputs }
    }

    /// Writes the blocks, and gives the types of the results.
    fn body(&mut self, name: &str) -> Vec<Type> {
        self.allocation();
        self.statements(4, 2);
        match self.rng.u8(..10) {
            0 => self.merge_of_branches(),
            1 => self.loop_of_blocks(),
            _ => {}
        }
        if self.rng.u8(..3) > 0 {
            return self.first_return();
        }
        self.line("cf.cond_br %p, ^left, ^right\n^left:");
        let results = self.scoped(|this| {
            this.statements(3, 1);
            this.first_return()
        });
        self.line("\n^right:");
        if !self.is_entry && self.rng.bool() {
            self.line("%true = arith.constant true");
            self.call(&Callee { name: name.to_owned(), results: results.clone() }, "%true");
        }
        self.statements(3, 1);
        let values: Vec<Buffer> = results.iter().map(|ty| self.buffer_of_type(ty)).collect();
        self.return_of(&values);
        results
    }

    fn first_return(&mut self) -> Vec<Type> {
        let mut values: Vec<Buffer> = Vec::new();
        for _ in 0..[1, 1, 1, 2, 2, 3][self.rng.usize(..6)] {
            let mut value = match self.rng.u8(..8) {
                0 | 1 if !values.is_empty() => values[0].clone(),
                2 | 3 => self.allocation(),
                _ => self.recent_buffer(),
            };
            for _ in 0..[0, 0, 1, 1, 2, 3][self.rng.usize(..6)] {
                value = self.view_of(&value);
            }
            // A caller cannot know a dynamic size, so that is kept rare in what is called.
            values.push(if self.is_entry || value.ty.is_static() || self.rng.u8(..8) == 0 {
                value
            } else {
                self.allocation()
            });
        }
        self.return_of(&values);
        values.into_iter().map(|value| value.ty).collect()
    }

    fn return_of(&mut self, values: &[Buffer]) {
        let returned: BTreeSet<&String> = values.iter().flat_map(|value| &value.allocations).collect();
        let unreturned =
            |buffer: &&Buffer| buffer.allocations.contains(&buffer.name) && !returned.contains(&buffer.name);
        for buffer in self.buffers.clone().iter().filter(unreturned) {
            if self.rng.u8(..4) == 0 {
                self.line(&format!("memref.dealloc {} : {}", buffer.name, buffer.ty));
            }
        }
        let (names, types) = (list(values.iter().map(|it| &it.name)), list(values.iter().map(|it| &it.ty)));
        self.line(&format!("return {names} : {types}"));
    }

    fn merge_of_branches(&mut self) {
        let first = self.recent_buffer();
        let (second, ty) = (self.buffer_of_type(&first.ty), &first.ty);
        self.line(&format!("cf.cond_br %q, ^merge({} : {ty}), ^merge({} : {ty})", first.name, second.name));
        self.line(&format!("\n^merge(%merged: {ty}):"));
        self.add("%merged".into(), ty.clone(), &[&first, &second]);
    }

    /// Two rounds, of which the second may read what the first allocated.
    fn loop_of_blocks(&mut self) {
        let first = self.recent_buffer();
        let ty = first.ty.clone();
        self.line(&format!("cf.br ^loop(%c0, {} : index, {ty})\n^loop(%round: index, %previous: {ty}):", first.name));
        // What it may be is not known yet, so nothing from here on is freed.
        self.buffers.iter_mut().for_each(|buffer| buffer.allocations.clear());
        self.buffers.push(Buffer::foreign("%previous".into(), ty.clone()));
        self.statements(2, 1);
        let next = self.buffer_of_type(&ty);
        self.buffers.iter_mut().for_each(|buffer| buffer.allocations.clear());
        self.line("%again = arith.cmpi eq, %round, %c0 : index");
        self.line(&format!("cf.cond_br %again, ^loop(%c1, {} : index, {ty}), ^done\n^done:", next.name));
    }

    /// What `write` defines is out of reach afterwards.
    fn scoped<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.buffers.len();
        let written = write(self);
        self.buffers.truncate(outer);
        written
    }

    fn line(&mut self, line: &str) {
        self.text += &match line.strip_prefix('\n') {
            Some(label) => format!("{label}\n"),
            None => format!("  {line}\n"),
        };
    }

    fn fresh_name(&mut self) -> String {
        self.names += 1;
        format!("%v{}", self.names)
    }

    /// Writes an op with one result, and gives that.
    fn value(&mut self, op: &str) -> String {
        let name = self.fresh_name();
        self.line(&format!("{name} = {op}"));
        name
    }
}
