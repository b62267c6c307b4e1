//! Ops with regions.

use super::{Function, MEMORY, Type, declarations, typed};

/// ` -> (types)`, or nothing.
fn arrow(types: &[Type]) -> String {
    if types.is_empty() { String::new() } else { format!(" -> ({})", types.join(", ")) }
}

/// `%inner = %outer, ...`.
fn bindings(inner: &[String], outer: &[String]) -> String {
    inner.iter().zip(outer).map(|(inner, outer)| format!("{inner} = {outer}")).collect::<Vec<_>>().join(", ")
}

impl Function {
    pub fn structured(&mut self, depth: u32) {
        let types = self.some_types(0..4);
        match self.rng.u8(..13) {
            0..4 => {
                let condition = self.condition();
                self.conditional(&condition, &types, depth);
            }
            4 => {
                let condition = self.condition();
                (0..2).for_each(|_| self.conditional(&condition, &types, depth));
            }
            5 | 6 => self.for_loop(&types, depth),
            7 => self.while_loop(&types, depth),
            8 => self.switch(&types, depth),
            9 => self.compound(&types, format!("scf.execute_region{} {{", arrow(&types)), |it| {
                it.blocks("scf.yield", &types, depth);
                it.line("}");
            }),
            10 => self.parallel_loop(),
            _ => self.affine_loop(&types, depth),
        }
    }

    /// The rest of a region, and then `closing`.
    fn body(&mut self, terminator: &str, types: &[Type], depth: u32, closing: &str) {
        self.scoped(|it| {
            it.statements(3, depth);
            it.terminator(terminator, types);
        });
        self.line(closing);
    }

    fn conditional(&mut self, condition: &str, types: &[Type], depth: u32) {
        self.compound(types, format!("scf.if {condition}{} {{", arrow(types)), |it| {
            if !types.is_empty() || it.rng.bool() {
                it.body("scf.yield", types, depth, "} else {");
            }
            it.body("scf.yield", types, depth, "}");
        });
    }

    fn switch(&mut self, types: &[Type], depth: u32) {
        let index = if self.rng.bool() { self.below(4) } else { self.value("index") };
        let results = if types.is_empty() { String::new() } else { format!(" -> {}", types.join(", ")) };
        self.compound(types, format!("scf.index_switch {index}{results}"), |it| {
            for label in &["case 0 {", "case -1 {", "case 2 {", "default {"][it.rng.usize(..4)..] {
                it.line(label);
                it.body("scf.yield", types, depth, "}");
            }
        });
    }

    /// A loop whose first line is `head` of its variable, and then the values that it carries.
    fn counting_loop(&mut self, dialect: &str, range: String, types: &[Type], body: impl FnOnce(&mut Self, &str)) {
        let (inits, variable) = (self.values(types), self.fresh());
        let carried: Vec<String> = types.iter().map(|_| self.fresh()).collect();
        let list = if types.is_empty() { String::new() } else { format!(" iter_args({})", bindings(&carried, &inits)) };
        self.compound(types, format!("{dialect}.for {variable} = {range}{list}{} {{", arrow(types)), |it| {
            it.values.push((variable.clone(), "index"));
            it.values.extend(carried.into_iter().zip(types.iter().copied()));
            body(it, &variable);
        });
    }

    fn for_loop(&mut self, types: &[Type], depth: u32) {
        let (lower, upper, step) = (self.below(2), self.below(5), self.rng.i64(1..4));
        let range = format!("{lower} to {upper} step {}", self.number("index", step));
        self.counting_loop("scf", range, types, |it, _| it.body("scf.yield", types, depth, "}"));
    }

    fn affine_loop(&mut self, types: &[Type], depth: u32) {
        let range = format!("{} to {} step {}", self.rng.i64(-2..2), self.rng.i64(0..5), self.rng.i64(1..3));
        self.counting_loop("affine", range, types, |it, variable| {
            let (factor, shift, divisor) = (it.rng.i64(-3..4), it.rng.i64(-4..5), it.rng.i64(1..5));
            let operator = it.pick(&["floordiv", "ceildiv", "mod"]);
            let map = format!("affine_map<(d0) -> ((d0 * {factor} + {shift}) {operator} {divisor})>");
            let index = it.op("index", format!("affine.apply {map}({variable})"));
            let extremum = it.pick(&["min", "max"]);
            it.op("index", format!("affine.{extremum} affine_map<(d0, d1) -> (d0, d1 + 1, 2)>({index}, {variable})"));
            it.op("i32", format!("affine.load %m[({index} + {variable}) mod 8] : {MEMORY}"));
            it.body("affine.yield", types, depth, "}");
        });
    }

    /// The first value that it carries counts down.
    fn while_loop(&mut self, types: &[Type], depth: u32) {
        let (all_types, forwarded_types) = ([&["index"], types].concat(), self.some_types(0..3));
        let results = [&["index"][..], if self.rng.bool() { types } else { &forwarded_types }].concat();
        let inits = [vec![self.below(4)], self.values(types)].concat();
        let args: Vec<String> = all_types.iter().map(|_| self.fresh()).collect();
        let signature = format!("({}) -> ({})", all_types.join(", "), results.join(", "));
        let zero = self.number("index", 0);
        self.compound(&results, format!("scf.while ({}) : {signature} {{", bindings(&args, &inits)), |it| {
            it.scoped(|it| {
                it.values.extend(args.iter().cloned().zip(all_types.iter().copied()));
                it.statements(2, depth);
                let goes_on = it.op("i1", format!("arith.cmpi sgt, {}, {zero} : index", args[0]));
                if it.rng.u8(..3) == 0 {
                    it.conditional(&goes_on, &results[1..], 0);
                }
                let forwarded =
                    [vec![args[0].clone()], results[1..].iter().map(|ty| it.existing(ty)).collect()].concat();
                it.line(format!("scf.condition({goes_on}) {}\n  }} do {{", typed(&forwarded, &results)));
            });
            let args = it.define_all(&results);
            it.line(format!("^bb0({}):", declarations(&args, &results)));
            let predicate = it.pick(&["sgt", "sle", "ne"]);
            it.op("i1", format!("arith.cmpi {predicate}, {}, {zero} : index", args[0]));
            it.statements(2, depth);
            let one = it.number("index", 1);
            let next =
                [vec![it.op("index", format!("arith.subi {}, {one} : index", args[0]))], it.values(types)].concat();
            it.line(format!("scf.yield {}\n  }}", typed(&next, &all_types)));
        });
    }

    /// Its body has no effects, and its reduction gives the same in any order.
    fn parallel_loop(&mut self) {
        let (rank, init, one) = (self.rng.usize(1..3), self.value("i32"), self.number("index", 1));
        let [lower, upper] = [2, 4].map(|end| (0..rank).map(|_| self.below(end)).collect::<Vec<_>>().join(", "));
        let (variables, steps): (Vec<String>, Vec<&str>) = (0..rank).map(|_| (self.fresh(), &one[..])).unzip();
        let (names, steps) = (variables.join(", "), steps.join(", "));
        let head = format!("scf.parallel ({names}) = ({lower}) to ({upper}) step ({steps}) init ({init}) -> i32 {{");
        self.compound(&["i32"], head, |it| {
            it.values.extend(variables.iter().map(|variable| (variable.clone(), "index")));
            it.op("i32", format!("arith.index_cast {} : index to i32", variables[rank - 1]));
            it.arithmetic();
            let (value, [left, right]) = (it.value("i32"), [it.fresh(), it.fresh()]);
            it.line(format!("scf.reduce({value} : i32) {{\n  ^bb0({left}: i32, {right}: i32):"));
            let name = it.pick(&["addi", "xori", "maxsi"]);
            let combined = it.op("i32", format!("arith.{name} {left}, {right} : i32"));
            it.line(format!("scf.reduce.return {combined} : i32\n  }}\n  }}"));
        });
    }
}
