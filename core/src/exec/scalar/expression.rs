//! A formula's term, written out for one op. Folding and running evaluate it, and the prover reads it.

use std::cell::{Cell, RefCell};

use smallvec::SmallVec;

use super::{Builder, Class, Computation, Fault, FloatOperator, Operands, Operator, Primitive, Shortcut, Sign, Term};
use crate::ir::Int;

/// How many values an expression may have and still be evaluated natively.
const REGISTERS: usize = 32;

/// Its values are numbered: the three operands are 0 to 2, and constants and steps follow.
#[derive(Default)]
pub struct Expression {
    /// Each with its bits and its width.
    pub constants: Vec<(u32, Int, u32)>,
    pub steps: Vec<Assignment>,
    /// Conditions under which the op gives no number. The first that holds decides.
    pub faults: Vec<(u32, Fault)>,
    pub result: u32,
    is_native: bool,
    /// The constants stay in place from one evaluation to the next.
    registers: [Cell<i64>; REGISTERS],
}

pub struct Assignment {
    pub primitive: Primitive,
    pub operands: [u32; 3],
    pub target: u32,
}

impl Builder for RefCell<Expression> {
    fn constant(&self, bits: Int, width: u32) -> u32 {
        let mut expression = self.borrow_mut();
        let id = expression.value_count();
        expression.set(id, bits.to_i64().unwrap_or(0));
        expression.constants.push((id, bits, width));
        id
    }

    fn apply(&self, primitive: Primitive, operands: [u32; 3]) -> u32 {
        let mut expression = self.borrow_mut();
        let target = expression.value_count();
        expression.steps.push(Assignment { primitive, operands, target });
        target
    }
}

impl Computation {
    /// The term for an op with `arity` operands: one, two or three.
    pub fn expression(&self, arity: usize) -> Expression {
        let builder = RefCell::new(Expression::default());
        let operand = |position: usize| Term::new(&builder, position as u32, self.inputs[position]);
        let operands = Operands::new(self, [0, 1, 2].map(|position| operand(position.min(arity - 1))));
        let result = (self.formula)(&operands);
        let (result, faults) = (result.id, operands.into_faults(result));
        let expression = builder.into_inner();
        let is_native = expression.value_count() as usize <= REGISTERS
            && self.output.width <= 64
            && expression.steps.iter().all(|step| step.primitive.is_native());
        Expression { faults, result, is_native, ..expression }
    }
}

impl Expression {
    pub fn value_count(&self) -> u32 {
        (3 + self.constants.len() + self.steps.len()) as u32
    }

    pub fn apply(&self, operands: [&Int; 3]) -> Result<Int, Fault> {
        if let [&Int::Small(a), &Int::Small(b), &Int::Small(c)] = operands
            && let Some(number) = self.apply_native(a, b, c)
        {
            return Ok(Int::Small(number));
        }
        let mut values: SmallVec<[Option<Int>; 8]> = operands.into_iter().cloned().map(Some).collect();
        values.resize(self.value_count() as usize, None);
        for (id, bits, _) in &self.constants {
            values[*id as usize] = Some(bits.clone());
        }
        for step in &self.steps {
            if let [Some(a), Some(b), Some(c)] = step.operands.map(|id| &values[id as usize]) {
                values[step.target as usize] = step.primitive.apply([a, b, c]);
            }
        }
        let value = |id: u32| values[id as usize].clone().ok_or(Fault::Unsupported);
        for &(condition, fault) in &self.faults {
            if value(condition)? != Int::Small(0) {
                return Err(fault);
            }
        }
        value(self.result)
    }

    /// The usual case of [`apply`](Self::apply): small numbers, and no fault. `None` leaves the rest to that.
    #[inline]
    pub fn apply_native(&self, a: i64, b: i64, c: i64) -> Option<i64> {
        if !self.is_native {
            return None;
        }
        self.set(0, a);
        self.set(1, b);
        self.set(2, c);
        for Assignment { primitive, operands: [a, b, c], target } in &self.steps {
            self.set(*target, primitive.apply_native(self.get(*a), self.get(*b), self.get(*c))?);
        }
        self.faults.iter().all(|&(condition, _)| self.get(condition) == 0).then(|| self.get(self.result))
    }

    /// A shortcut, if the expression is one primitive on its operands and can fail only where that gives up.
    pub fn shortcut(&self) -> Option<(Shortcut, Primitive)> {
        let step = |id: u32| self.steps.iter().find(|step| step.target == id);
        let main = step(self.result).filter(|main| matches!(main.operands, [0, 1, 1] | [0, 0, 0]))?;
        let is_foreseen = |test: &Assignment| match (main.primitive.operator, test.primitive.operator) {
            (Operator::Add, Operator::AddOverflows(Sign::Signed))
            | (Operator::Sub, Operator::SubOverflows(Sign::Signed))
            | (Operator::Mul, Operator::MulOverflows(Sign::Signed)) => test.operands == main.operands,
            (
                Operator::Float(_),
                Operator::Float(FloatOperator::Is(Class::Nan | Class::Infinite | Class::NotFinite)),
            ) => [0, 1, main.target].contains(&test.operands[0]),
            (Operator::Float(FloatOperator::ToInt(sign)), Operator::Float(FloatOperator::IsOutside(tested, width))) => {
                (tested, width, test.operands) == (sign, main.primitive.output.width, main.operands)
            }
            _ => false,
        };
        let are_foreseen = self.faults.iter().all(|&(condition, _)| step(condition).is_some_and(is_foreseen));
        Some((main.primitive.shortcut().filter(|_| are_foreseen)?, main.primitive))
    }

    #[inline(always)]
    fn get(&self, id: u32) -> i64 {
        self.registers[id as usize % REGISTERS].get()
    }

    #[inline(always)]
    fn set(&self, id: u32, bits: i64) {
        self.registers[id as usize % REGISTERS].set(bits);
    }
}
