//! Constants and arithmetic, kept clear of poison and undefined behaviour.

use super::{Function, INTEGERS, TYPES, Type};

const TOTAL: [&str; 10] = ["addi", "subi", "muli", "andi", "ori", "xori", "maxsi", "minsi", "maxui", "minui"];
const DIVISIONS: [&str; 7] = ["divsi", "divui", "remsi", "remui", "ceildivsi", "ceildivui", "floordivsi"];
const SHIFTS: [&str; 3] = ["shli", "shrsi", "shrui"];
const PREDICATES: [&str; 10] = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"];
const FLOAT_OPS: [&str; 6] = ["addf", "subf", "mulf", "divf", "maximumf", "minimumf"];
const FLOAT_PREDICATES: [&str; 6] = ["oeq", "one", "olt", "uge", "une", "ord"];

/// Each cast, with the type that it takes and the one that it gives.
const CASTS: [(&str, Type, Type); 14] = [
    ("extsi", "i1", "i8"),
    ("extui", "i1", "i32"),
    ("extsi", "i8", "i32"),
    ("extui", "i8", "i32"),
    ("extsi", "i32", "i64"),
    ("extui", "i32", "i64"),
    ("trunci", "i64", "i32"),
    ("trunci", "i32", "i8"),
    ("trunci", "i8", "i1"),
    ("index_cast", "index", "i64"),
    ("index_cast", "i32", "index"),
    ("index_cast", "index", "i32"),
    ("index_castui", "i8", "index"),
    ("sitofp", "i8", "f32"),
];

impl Function {
    pub fn number(&mut self, ty: Type, number: i64) -> String {
        self.op(ty, format!("arith.constant {number} : {ty}"))
    }

    pub fn constant(&mut self, ty: Type) -> String {
        let (least, most) = match ty {
            "f32" => {
                let literal = self.pick(&["0.0", "-0.0", "1.0", "-1.0", "0.5", "3.0"]);
                return self.op(ty, format!("arith.constant {literal} : f32"));
            }
            "i1" => (0, 1),
            "i8" => (i8::MIN.into(), i8::MAX.into()),
            "i32" => (i32::MIN.into(), i32::MAX.into()),
            _ => (i64::MIN, i64::MAX),
        };
        let number = self.pick(&[0, 0, 1, 1, -1, 2, 3, 7, least, most]);
        self.number(ty, number.clamp(least, most))
    }

    /// An index from 0 up to `end`.
    pub fn below(&mut self, end: i64) -> String {
        if self.rng.bool() {
            let number = self.rng.i64(0..end);
            return self.number("index", number);
        }
        let (value, end) = (self.existing("index"), self.number("index", end));
        self.op("index", format!("arith.remui {value}, {end} : index"))
    }

    pub fn arithmetic(&mut self) {
        let ty = self.pick(&INTEGERS);
        match self.rng.u8(..12) {
            0..4 => self.binary(&TOTAL, ty),
            4 => self.binary(&FLOAT_OPS, "f32"),
            5 if ty != "i1" => self.by_small_number(&DIVISIONS, ty, 1),
            6 if ty != "i1" => self.by_small_number(&SHIFTS, ty, 0),
            7 => self.compare("cmpi", &PREDICATES, ty),
            8 => self.compare("cmpf", &FLOAT_PREDICATES, "f32"),
            9 => {
                let ty = self.pick(&TYPES);
                let operands = self.values(&["i1", ty, ty]).join(", ");
                self.op(ty, format!("arith.select {operands} : {ty}"));
            }
            _ => {
                let (name, from, to) = self.pick(&CASTS);
                let value = self.value(from);
                self.op(to, format!("arith.{name} {value} : {from} to {to}"));
            }
        }
    }

    fn binary(&mut self, names: &[&str], ty: Type) {
        let (name, operands) = (self.pick(names), self.values(&[ty, ty]).join(", "));
        self.op(ty, format!("arith.{name} {operands} : {ty}"));
    }

    fn by_small_number(&mut self, names: &[&str], ty: Type, least: i64) {
        let (name, value, number) = (self.pick(names), self.value(ty), self.rng.i64(least..8));
        let number = self.number(ty, number);
        self.op(ty, format!("arith.{name} {value}, {number} : {ty}"));
    }

    fn compare(&mut self, name: &str, predicates: &[&str], ty: Type) {
        let (predicate, operands) = (self.pick(predicates), self.values(&[ty, ty]).join(", "));
        self.op("i1", format!("arith.{name} {predicate}, {operands} : {ty}"));
    }

    /// A condition, at times the negation of one that was just used.
    pub fn condition(&mut self) -> String {
        let condition = self.value("i1");
        if self.rng.u8(..5) > 0 {
            return condition;
        }
        let all_set = self.number("i1", 1);
        self.op("i1", format!("arith.xori {condition}, {all_set} : i1"))
    }
}
