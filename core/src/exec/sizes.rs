//! The sizes of tensors as formulas, and the rules that ops have for them.
//!
//! An op states its rules once. A run tests them, and the check [solves](super::fitting) them to make inputs that fit.

use std::ops::{Add, Mul, Sub};
use std::rc::Rc;

use super::scalar::Cause;
use super::{Compiler, Datum, Dims, Machine, Ran, Role, Slot, Stop, StopKind, require};
use crate::ir::{AffineExpr, AffineKind, AffineOp, DYNAMIC, Value, msg};

#[derive(Clone)]
pub enum Size {
    Known(i64),
    /// What a slot of type `index` holds.
    Index(Slot),
    /// One dimension of the tensor or buffer in a slot.
    Of(Slot, usize),
    /// A number of a function's input, by its position among the unknowns. No run meets one.
    Unknown(usize),
    Derived(Rc<Derived>),
}

pub struct Derived {
    pub(super) operator: SizeOperator,
    pub(super) operands: [Size; 2],
    /// How many operators its formula has.
    pub(super) weight: u32,
}

#[derive(Clone)]
pub(super) enum SizeOperator {
    Affine(AffineOp),
    Other(Rc<dyn Fn(i64, i64) -> Option<i64>>),
}

impl SizeOperator {
    pub fn apply(&self, left: i64, right: i64) -> Option<i64> {
        match self {
            SizeOperator::Affine(operator) => operator.apply(left, right),
            SizeOperator::Other(compute) => compute(left, right),
        }
    }
}

impl Size {
    pub(super) fn derived(operator: SizeOperator, left: Size, right: Size) -> Size {
        if let (&Size::Known(left), &Size::Known(right)) = (&left, &right)
            && let Some(number) = operator.apply(left, right)
        {
            return Size::Known(number);
        }
        let weight = left.weight().saturating_add(right.weight()).saturating_add(1);
        Size::Derived(Rc::new(Derived { operator, operands: [left, right], weight }))
    }

    pub(super) fn weight(&self) -> u32 {
        if let Size::Derived(derived) = self { derived.weight } else { 0 }
    }

    pub fn with(self, operator: AffineOp, other: Size) -> Size {
        Size::derived(SizeOperator::Affine(operator), self, other)
    }

    /// Joins `sizes` pair by pair, so that the formula of very many stays shallow.
    pub fn joined(operator: AffineOp, sizes: &[Size]) -> Size {
        match sizes {
            [] => Size::Known((operator == AffineOp::Mul).into()),
            [only] => only.clone(),
            _ => {
                let (left, right) = sizes.split_at(sizes.len() / 2);
                Size::joined(operator, left).with(operator, Size::joined(operator, right))
            }
        }
    }

    /// The rule that the two are equal. `subject` names them: "the sizes of its inputs".
    pub fn equals(self, other: Size, subject: &'static str) -> Rule {
        Rule { sides: [self, other], is_equality: true, subject }
    }

    pub fn at_most(self, other: Size, subject: &'static str) -> Rule {
        Rule { sides: [self, other], is_equality: false, subject }
    }

    /// The rules that this is an index into a dimension of `size`.
    pub fn indexes(self, size: Size) -> [Rule; 2] {
        const SUBJECT: &str = "an index and its dimension";
        [Size::Known(0).at_most(self.clone(), SUBJECT), (self + Size::Known(1)).at_most(size, SUBJECT)]
    }
}

impl Add for Size {
    type Output = Size;

    fn add(self, other: Size) -> Size {
        self.with(AffineOp::Add, other)
    }
}

impl Mul for Size {
    type Output = Size;

    fn mul(self, other: Size) -> Size {
        self.with(AffineOp::Mul, other)
    }
}

impl Sub for Size {
    type Output = Size;

    fn sub(self, other: Size) -> Size {
        self.with(AffineOp::Add, other.with(AffineOp::Mul, Size::Known(-1)))
    }
}

/// That one size equals another, or does not exceed it.
#[derive(Clone)]
pub struct Rule {
    pub(super) sides: [Size; 2],
    pub(super) is_equality: bool,
    subject: &'static str,
}

impl Rule {
    pub(super) fn allows(&self, left: i64, right: i64) -> bool {
        left == right || left < right && !self.is_equality
    }

    pub(super) fn is_trivial(&self) -> bool {
        match self.sides {
            [Size::Known(left), Size::Known(right)] => self.allows(left, right),
            [Size::Unknown(left), Size::Unknown(right)] => left == right,
            [Size::Index(left), Size::Index(right)] => left == right,
            [Size::Of(left, at), Size::Of(right, other)] => (left, at) == (right, other),
            _ => false,
        }
    }

    pub(super) fn between(&self, sides: [Size; 2]) -> Rule {
        Rule { sides, ..*self }
    }

    fn test(&self, machine: &Machine) -> Ran {
        let (left, right) = (machine.size(&self.sides[0])?, machine.size(&self.sides[1])?);
        let relation = if self.is_equality { "is not" } else { "is more than" };
        require!(self.allows(left, right), "needs {} to fit, but {} {} {}", self.subject, left, relation, right);
        Ok(())
    }
}

impl Machine {
    pub fn size(&self, size: &Size) -> Ran<i64> {
        match size {
            Size::Known(number) => Ok(*number),
            Size::Index(slot) => self.int(*slot),
            Size::Of(slot, dim) => self.view(*slot)?.sizes.get(*dim).copied().ok_or_else(Stop::unsupported_types),
            Size::Unknown(_) => Err(Stop::unsupported_types()),
            Size::Derived(derived) => {
                let (left, right) = (self.size(&derived.operands[0])?, self.size(&derived.operands[1])?);
                let fault = || Stop::undefined(msg!("cannot compute a size from {} and {}", left, right));
                derived.operator.apply(left, right).ok_or_else(fault)
            }
        }
    }

    pub fn sizes(&self, sizes: &[Size]) -> Ran<Dims> {
        sizes.iter().map(|size| self.size(size)).collect()
    }

    /// Whether an op without side effects gives poison, and does not end the run with `stop`.
    fn tolerates(&self, stop: &Stop) -> bool {
        self.role == Role::Second && stop.kind == StopKind::Undefined
    }
}

impl Compiler<'_> {
    /// The sizes of a ranked tensor or buffer, which is in `slot`.
    pub fn sizes_in(&self, slot: Slot, value: Value) -> Vec<Size> {
        let stated = self.ir.shape(self.ir.type_of(value)).unwrap_or_default().iter().enumerate();
        stated.map(|(dim, &size)| if size == DYNAMIC { Size::Of(slot, dim) } else { Size::Known(size) }).collect()
    }

    pub fn sizes(&mut self, value: Value) -> Vec<Size> {
        let slot = self.slot(value);
        self.sizes_in(slot, value)
    }

    /// A slot that holds `size` from here on.
    pub fn size_slot(&mut self, size: Size) -> Slot {
        match size {
            Size::Known(number) => self.int(number),
            Size::Index(slot) => slot,
            size => {
                let slot = self.temporary();
                self.note_index(slot, &size);
                self.define(slot, move |machine| machine.size(&size).map(Datum::int));
                slot
            }
        }
    }

    /// The value of `expr`, which has no symbols.
    pub fn affine_size(&self, expr: AffineExpr, dims: &[Size]) -> Size {
        match self.ir.affine_kind(expr) {
            AffineKind::Constant(number) => Size::Known(number),
            AffineKind::Dim(position) => dims[position as usize].clone(),
            AffineKind::Symbol(_) => Size::Known(0),
            AffineKind::Binary(operator, left, right) => {
                self.affine_size(left, dims).with(operator, self.affine_size(right, dims))
            }
        }
    }

    /// Says that the tensor `result` has these sizes, and gives the rules that its type then has for them.
    pub fn sized(&mut self, result: Value, sizes: &[Size]) -> Vec<Rule> {
        let slot = self.slot(result);
        self.note_shape(slot, sizes);
        let stated = self.ir.shape(self.ir.type_of(result)).unwrap_or_default();
        let rule = |(size, &stated): (&Size, &i64)| match stated {
            DYNAMIC => Size::Known(0).at_most(size.clone(), "a size"),
            _ => size.clone().equals(Size::Known(stated), "a size and the type of its result"),
        };
        sizes.iter().zip(stated).map(rule).collect()
    }

    /// Computes `result` for an op on tensors, if `rules` hold.
    ///
    /// MLIR may hoist such an op out of the branch that guards it, and also turns it into accesses that must be in bounds.
    /// So operands that do not fit are undefined, but in the second program of a check they give poison.
    pub fn make(&mut self, result: Slot, rules: Vec<Rule>, compute: impl Fn(&mut Machine) -> Ran<Datum> + 'static) {
        let (rules, misfit) = (self.adopt(rules), Datum::poison(self.op, Cause::Misfit));
        self.define(result, move |machine| {
            match rules.iter().try_for_each(|rule| rule.test(machine)).and_then(|()| compute(machine)) {
                Err(stop) if machine.tolerates(&stop) => Ok(stop.poison.map_or_else(|| misfit.clone(), Datum::Poison)),
                outcome => outcome,
            }
        });
    }

    /// The same for an op of many instructions, which `body` compiles. It needs `tensors` not to be poison as a whole.
    pub fn if_fits(&mut self, tensors: Vec<Slot>, rules: Vec<Rule>, body: impl FnOnce(&mut Self)) {
        let (rules, misfit) = (self.adopt(rules), Datum::poison(self.op, Cause::Misfit));
        let (results, end, rounds) = (self.results(), self.label(), self.rounds);
        self.jump_if(end, move |machine| {
            let are_there = tensors.iter().try_for_each(|&tensor| machine.view(tensor).map(drop));
            match are_there.and_then(|()| rules.iter().try_for_each(|rule| rule.test(machine))) {
                Err(stop) if !results.is_empty() && machine.tolerates(&stop) => {
                    results.iter().for_each(|&result| machine.set(result, misfit.clone()));
                    Ok(true)
                }
                outcome => outcome.map(|()| false),
            }
        });
        self.rounds = rounds;
        body(self);
        self.place(end);
    }

    /// The rules that a run has to test.
    fn adopt(&mut self, mut rules: Vec<Rule>) -> Vec<Rule> {
        rules.retain(|rule| !rule.is_trivial());
        self.note_rules(&rules);
        rules
    }
}
