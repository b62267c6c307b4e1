//! What each named op computes, as the scalar ops of its body.

use super::{ELEMENTWISE_KIND, TYPE_FN};
use crate::dialects::arith::FAST_MATH;
use crate::ir::{Attr, AttrKind, Ir, Op, OpDef, OpSpec, Result, Type, Value, ensure, error};

/// What a named op does at each point.
#[derive(Clone, Copy)]
pub(super) enum Computes {
    Copy,
    Fill,
    /// One of [`FUNCTIONS`], on the inputs as they are.
    Apply(&'static str),
    /// `out + a * b`.
    MultiplyAdd,
    /// `out + (a - zero_a) * (b - zero_b)`.
    QuantizedMultiplyAdd,
    /// `function(out, a)`. The second input only gives the window its shape.
    Pool(&'static str),
    Random,
}

/// A scalar function, and the op that computes it on floats, integers, `i1` and complex numbers, where there is one.
type Function = (&'static str, usize, [&'static str; 4]);

const FUNCTIONS: &[Function] = &[
    ("exp", 1, ["math.exp", "", "", ""]),
    ("log", 1, ["math.log", "", "", ""]),
    ("abs", 1, ["math.absf", "", "", ""]),
    ("ceil", 1, ["math.ceil", "", "", ""]),
    ("floor", 1, ["math.floor", "", "", ""]),
    ("negf", 1, ["arith.negf", "", "", ""]),
    ("reciprocal", 1, ["arith.divf", "", "", ""]),
    ("round", 1, ["math.round", "", "", ""]),
    ("sqrt", 1, ["math.sqrt", "", "", ""]),
    ("rsqrt", 1, ["math.rsqrt", "", "", ""]),
    ("square", 1, ["arith.mulf", "", "", ""]),
    ("tanh", 1, ["math.tanh", "", "", ""]),
    ("erf", 1, ["math.erf", "", "", ""]),
    ("add", 2, ["arith.addf", "arith.addi", "arith.ori", "complex.add"]),
    ("sub", 2, ["arith.subf", "arith.subi", "", "complex.sub"]),
    ("mul", 2, ["arith.mulf", "arith.muli", "arith.andi", "complex.mul"]),
    ("div", 2, ["arith.divf", "arith.divsi", "", "complex.div"]),
    ("div_unsigned", 2, ["", "arith.divui", "", ""]),
    ("max_signed", 2, ["arith.maximumf", "arith.maxsi", "arith.maxsi", ""]),
    ("min_signed", 2, ["arith.minimumf", "arith.minsi", "arith.minsi", ""]),
    ("max_unsigned", 2, ["", "arith.maxui", "", ""]),
    ("min_unsigned", 2, ["", "arith.minui", "", ""]),
    ("powf", 2, ["math.powf", "", "", ""]),
    ("select", 3, ["arith.select"; 4]),
];

/// The functions as keywords, numbered in the order of the table.
pub(super) const FUNCTION_CASES: [(&str, u32); FUNCTIONS.len()] = cases_from(0);
pub(super) const UNARY_CASES: [(&str, u32); 13] = cases_from(0);
pub(super) const BINARY_CASES: [(&str, u32); 10] = cases_from(UNARY_CASES.len());
pub(super) const TERNARY_CASES: [(&str, u32); 1] = cases_from(UNARY_CASES.len() + BINARY_CASES.len());

const fn cases_from<const COUNT: usize>(first: usize) -> [(&'static str, u32); COUNT] {
    let (mut cases, mut position) = ([("", 0); COUNT], 0);
    while position < COUNT {
        cases[position] = (FUNCTIONS[first + position].0, position as u32);
        position += 1;
    }
    cases
}

fn function(name: &str) -> &'static Function {
    FUNCTIONS.iter().find(|function| function.0 == name).expect("only the tables name functions")
}

impl Computes {
    /// What the definition says or, for `linalg.elementwise`, the op's `kind`.
    pub fn of(ir: &Ir, def: &OpDef, kind: Option<Attr>) -> Option<Computes> {
        let by_kind = || match ir.attr_kind(kind?) {
            AttrKind::Enum(kinds, kind) if **kinds == ELEMENTWISE_KIND => {
                ELEMENTWISE_KIND.keyword(*kind).map(Computes::Apply)
            }
            _ => None,
        };
        def.record().copied().or_else(by_kind)
    }

    /// The same, for an op that must have one.
    pub fn required_of(ir: &Ir, def: &OpDef, kind: Option<Attr>) -> Result<Computes> {
        let computes = Computes::of(ir, def, kind);
        computes.ok_or_else(|| error!("`kind` must name a function, as `#linalg.elementwise_kind<add>` does"))
    }

    pub fn input_count(self) -> usize {
        match self {
            Computes::Copy | Computes::Fill => 1,
            Computes::Apply(name) => function(name).1,
            Computes::MultiplyAdd | Computes::Pool(_) => 2,
            Computes::Random => 3,
            Computes::QuantizedMultiplyAdd => 4,
        }
    }

    /// Takes each op of the body from `maker`, the last being the `yield`. `args` has an element of each operand.
    pub fn spell_out(self, maker: &mut dyn Maker, args: &[Value], cast: Option<Attr>) -> Result {
        let is_unsigned = match self {
            Computes::Pool(name) => name.ends_with("_unsigned"),
            _ => cast.and_then(|cast| maker.ir().as_enum(cast)) == TYPE_FN.value("cast_unsigned"),
        };
        let result = Body { maker, is_unsigned }.compute(self, args)?;
        maker.make(&OpSpec::new("linalg.yield").operand(result)).map(drop)
    }
}

/// Where the ops of a body come from: they are made anew, or found in a body that is written out.
pub(super) trait Maker {
    fn ir(&self) -> &Ir;
    fn make(&mut self, spec: &OpSpec) -> Result<Op>;
}

struct Body<'a> {
    maker: &'a mut dyn Maker,
    is_unsigned: bool,
}

impl Body<'_> {
    fn compute(&mut self, computes: Computes, args: &[Value]) -> Result<Value> {
        let (inputs, out) = (&args[..args.len() - 1], args[args.len() - 1]);
        let ty = self.ir().type_of(out);
        match computes {
            Computes::Copy => self.cast(inputs[0], ty),
            Computes::Fill => Ok(inputs[0]),
            Computes::Apply(name) => self.apply(name, inputs),
            Computes::MultiplyAdd | Computes::QuantizedMultiplyAdd => {
                let factors = [self.factor(inputs, 0, ty)?, self.factor(inputs, 1, ty)?];
                let product = self.apply("mul", &factors)?;
                self.apply("add", &[out, product])
            }
            Computes::Pool(name) => self.cast(inputs[0], ty).and_then(|input| self.apply(name, &[out, input])),
            Computes::Random => self.random(inputs[0], inputs[1], inputs[2]).and_then(|value| self.cast(value, ty)),
        }
    }

    /// An input in the output's type, less its zero point if it has one.
    fn factor(&mut self, inputs: &[Value], position: usize, ty: Type) -> Result<Value> {
        let value = self.cast(inputs[position], ty)?;
        let Some(&zero) = inputs.get(position + 2) else { return Ok(value) };
        let zero = self.cast(zero, ty)?;
        self.apply("sub", &[value, zero])
    }

    /// Two rounds of a linear congruential generator, one for each index, scaled to the range.
    fn random(&mut self, low: Value, high: Value, seed: Value) -> Result<Value> {
        let offset = self.integer(i32::MAX.into(), Type::F64)?;
        let (column, row) = (self.loop_index(1)?, self.loop_index(0)?);
        let mut state = seed;
        for index in [row, column] {
            state = self.apply("add", &[index, state])?;
            for (name, constant) in [("mul", 1_103_515_245), ("add", 12_345)] {
                let constant = self.integer(constant, Type::I32)?;
                state = self.apply(name, &[state, constant])?;
            }
        }
        let state = self.cast(state, Type::F64)?;
        let (positive, width) = (self.apply("add", &[offset, state])?, self.apply("sub", &[high, low])?);
        let unit = self.float(2.3283064e-10, Type::F64)?;
        let step = self.apply("mul", &[width, unit])?;
        let scaled = self.apply("mul", &[positive, step])?;
        self.apply("add", &[scaled, low])
    }

    fn apply(&mut self, name: &'static str, args: &[Value]) -> Result<Value> {
        let (last, [on_floats, on_ints, on_bits, on_complex]) = (args[args.len() - 1], function(name).2);
        let ty = self.ir().type_of(last);
        let op = match ty {
            Type::I1 => on_bits,
            _ if self.ir().is_int(ty) => on_ints,
            _ if self.ir().is_float(ty) => on_floats,
            _ if self.ir().complex_part(ty).is_some() => on_complex,
            _ => "",
        };
        let operands = match (op, name) {
            ("", _) => return Err(error!("`{}` is not defined on elements of type {}", name, ty)),
            (_, "reciprocal") => vec![self.float(1.0, ty)?, last],
            (_, "square") => vec![last, last],
            _ => args.to_vec(),
        };
        let first = self.ir().type_of(operands[operands.len().saturating_sub(2)]);
        ensure!(first == ty, "`{}` needs elements of one type, but has {} and {}", name, first, ty);
        self.op(op, &operands, ty)
    }

    fn cast(&mut self, value: Value, to: Type) -> Result<Value> {
        let (ir, from) = (self.ir(), self.ir().type_of(value));
        if from == to {
            return Ok(value);
        }
        if let Some(part) = ir.complex_part(to) {
            return self.cast_to_complex(value, to, part);
        }
        let (widens, narrows) = (ir.bit_width(from) < ir.bit_width(to), ir.bit_width(from) > ir.bit_width(to));
        let ops = match (ir.is_int(from), ir.is_float(from), ir.is_int(to), ir.is_float(to)) {
            (_, _, true, _) if from == Type::INDEX => ["arith.index_cast"; 2],
            (true, _, true, _) if widens => ["arith.extsi", "arith.extui"],
            (true, _, true, _) if narrows => ["arith.trunci"; 2],
            (true, _, _, true) => ["arith.sitofp", "arith.uitofp"],
            (_, true, true, _) => ["arith.fptosi", "arith.fptoui"],
            (_, true, _, true) if widens => ["arith.extf"; 2],
            (_, true, _, true) if narrows => ["arith.truncf"; 2],
            _ => return Err(error!("an element of type {} cannot be converted to {}", from, to)),
        };
        self.op(ops[usize::from(self.is_unsigned)], &[value], to)
    }

    fn cast_to_complex(&mut self, value: Value, to: Type, part: Type) -> Result<Value> {
        ensure!(self.ir().is_float(part), "an element cannot be converted to {}", to);
        let parts = match self.ir().complex_part(self.ir().type_of(value)) {
            Some(from) => {
                let [real, imaginary] = ["complex.re", "complex.im"].map(|name| self.op(name, &[value], from));
                [self.cast(real?, part)?, self.cast(imaginary?, part)?]
            }
            None => [self.cast(value, part)?, self.float(0.0, part)?],
        };
        self.push_value(OpSpec::new("complex.create").operands(&parts).result(to))
    }

    fn loop_index(&mut self, position: i64) -> Result<Value> {
        let spec = OpSpec::new("linalg.index").prop("dim", self.ir().int_attr(Type::I64, position));
        let index = self.push_value(spec.result(Type::INDEX))?;
        self.cast(index, Type::I32)
    }

    fn integer(&mut self, value: i64, ty: Type) -> Result<Value> {
        let wide = self.constant(self.ir().int_attr(Type::I64, value), Type::I64)?;
        self.cast(wide, ty)
    }

    fn float(&mut self, value: f64, ty: Type) -> Result<Value> {
        self.constant(self.ir().float_attr(ty, value), ty)
    }

    fn constant(&mut self, value: Attr, ty: Type) -> Result<Value> {
        self.push_value(OpSpec::new("arith.constant").prop("value", value).result(ty))
    }

    fn op(&mut self, name: &'static str, operands: &[Value], ty: Type) -> Result<Value> {
        // No definition here fills in the default flags of the complex dialect.
        let flags = name.starts_with("complex.").then(|| self.ir().enum_attr(&FAST_MATH, 0));
        self.push_value(OpSpec::new(name).operands(operands).prop("fastmath", flags).result(ty))
    }

    fn push_value(&mut self, spec: OpSpec) -> Result<Value> {
        self.maker.make(&spec).map(|op| self.ir().result(op))
    }

    fn ir(&self) -> &Ir {
        self.maker.ir()
    }
}
