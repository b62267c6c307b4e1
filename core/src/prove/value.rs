//! What a slot or a cell holds in a run on symbolic inputs.

use std::rc::Rc;

use super::graph::Graph;
use crate::exec::scalar::{Cause, Format, Sign, Term};
use crate::exec::{Datum, Dims, Poison, Ran, Stop};
use crate::ir::{Int, msg};

/// How many conditions may decide which buffer a value is.
const MOST_ALTERNATIVES: u32 = 64;

#[derive(Clone, Copy)]
pub struct Scalar<'g> {
    pub bits: Term<'g>,
    pub is_poison: Term<'g>,
    /// Whether it comes from float arithmetic. If it is a NaN then, it may be any NaN.
    pub is_computed: Term<'g>,
}

#[derive(Clone)]
pub enum Value<'g> {
    /// The same for every input: a constant, poison, a view or a function.
    Known(Datum),
    Number(Scalar<'g>),
    /// A vector or a tensor, in row-major order.
    Elements(Rc<(Dims, Vec<Scalar<'g>>)>),
    /// The first where the condition holds, and the second elsewhere. Numbers never need this.
    Either(Rc<Either<'g>>),
    /// Too tangled to follow. It is an obstacle only if it is used.
    Lost,
}

pub struct Either<'g> {
    pub condition: Term<'g>,
    pub choices: [Value<'g>; 2],
    depth: u32,
}

/// The end of a path that the prover cannot follow further.
pub fn unmodelled(what: &'static str) -> Stop {
    Stop::unsupported(msg!("{}, which the prover does not model", what))
}

impl<'g> Scalar<'g> {
    /// `yes` where `condition` holds, and `no` elsewhere.
    pub fn either(condition: Term<'g>, yes: Scalar<'g>, no: Scalar<'g>) -> Scalar<'g> {
        Scalar {
            bits: condition.select(yes.bits, no.bits),
            is_poison: condition.select(yes.is_poison, no.is_poison),
            is_computed: condition.select(yes.is_computed, no.is_computed),
        }
    }

    /// The number in another format. A slot that belongs to no value may hold it wider than it is.
    pub fn read_as(self, format: Format) -> Scalar<'g> {
        let bits =
            if self.bits.width() == format.width { self.bits } else { self.bits.resize(Sign::Signed, format.width) };
        Scalar { bits: bits.read_as(format), ..self }
    }

    fn ids(self) -> [u32; 3] {
        [self.bits.id, self.is_poison.id, self.is_computed.id]
    }
}

impl Value<'_> {
    pub const POISON: Datum = Datum::Poison(Poison { op: None, cause: Cause::Stated });

    /// Whether nothing has been put into its slot on this path. Nothing then reads it there.
    fn is_unset(&self) -> bool {
        matches!(self, Value::Known(Datum::Poison(Poison { op: None, cause: Cause::Unwritten })))
    }

    fn is_identical(&self, other: &Self) -> bool {
        match (self, other) {
            (Value::Known(Datum::Number(a)), Value::Known(Datum::Number(b))) => a == b,
            (Value::Known(Datum::Poison(_)), Value::Known(Datum::Poison(_))) => true,
            (Value::Known(Datum::Function(a)), Value::Known(Datum::Function(b))) => a == b,
            (Value::Known(Datum::View(a)), Value::Known(Datum::View(b))) => Rc::ptr_eq(a, b),
            (Value::Number(a), Value::Number(b)) => a.ids() == b.ids(),
            (Value::Elements(a), Value::Elements(b)) => Rc::ptr_eq(a, b),
            (Value::Either(a), Value::Either(b)) => Rc::ptr_eq(a, b),
            _ => false,
        }
    }

    fn depth(&self) -> u32 {
        if let Value::Either(either) = self { either.depth } else { 0 }
    }
}

impl Graph<'_> {
    /// A number that is not poison.
    pub fn plain<'g>(&'g self, bits: Term<'g>) -> Scalar<'g> {
        Scalar { bits, is_poison: self.truth(false), is_computed: self.truth(false) }
    }

    pub fn poison(&self, format: Format) -> Scalar<'_> {
        Scalar { is_poison: self.truth(true), ..self.plain(Term::constant(self, Int::Small(0), format)) }
    }

    pub fn scalar<'g>(&'g self, value: &Value<'g>, format: Format) -> Ran<Scalar<'g>> {
        match value {
            _ if !(1..=256).contains(&format.width) => Err(unmodelled("works on numbers of this width")),
            Value::Number(scalar) => Ok(scalar.read_as(format)),
            Value::Known(Datum::Number(bits)) => Ok(self.plain(Term::constant(self, bits.clone(), format))),
            Value::Known(Datum::Poison(_)) => Ok(self.poison(format)),
            _ => Err(unmodelled("works on a value of this kind")),
        }
    }

    /// The element of a vector or a tensor at `ordinal`. A scalar stands for each.
    pub fn element<'g>(&'g self, value: &Value<'g>, ordinal: usize, format: Format) -> Ran<Scalar<'g>> {
        match value {
            Value::Elements(elements) => self.scalar(&Value::Number(elements.1[ordinal]), format),
            _ => self.scalar(value, format),
        }
    }

    /// Applies `make` to each position of the vectors or tensors among `values`, or once if there are none.
    pub fn each<'g>(&self, values: &[&Value<'g>], mut make: impl FnMut(usize) -> Ran<Scalar<'g>>) -> Ran<Value<'g>> {
        let mut shaped =
            values.iter().filter_map(|value| if let Value::Elements(it) = value { Some(it) } else { None });
        let Some(first) = shaped.next() else { return make(0).map(Value::Number) };
        if shaped.any(|other| other.0 != first.0) {
            return Err(unmodelled("is given operands of different sizes"));
        }
        let elements = (0..first.1.len()).map(|ordinal| self.afford(1).and_then(|()| make(ordinal)));
        Ok(Value::Elements(Rc::new((first.0.clone(), elements.collect::<Ran<_>>()?))))
    }

    /// Spends `work`, and ends the path if that was the last.
    pub fn afford(&self, work: u64) -> Ran {
        self.budget.spend(work);
        if self.budget.is_spent() { Err(Stop::unsupported(msg!("is where the budget ends"))) } else { Ok(()) }
    }

    /// What a slot holds where two paths meet, of which `condition` is that of the first.
    pub fn merge<'g>(
        &'g self,
        condition: Term<'g>,
        yes: &Value<'g>,
        no: &Value<'g>,
        format: Option<Format>,
    ) -> Value<'g> {
        match () {
            _ if no.is_unset() => yes.clone(),
            _ if yes.is_unset() => no.clone(),
            _ => self.choose(condition, yes, no, format),
        }
    }

    /// `yes` where `condition` holds, and `no` elsewhere. `format` is that of their numbers, if it is known.
    pub fn choose<'g>(
        &'g self,
        condition: Term<'g>,
        yes: &Value<'g>,
        no: &Value<'g>,
        format: Option<Format>,
    ) -> Value<'g> {
        if condition.is_surely(true) || yes.is_identical(no) {
            return yes.clone();
        }
        if condition.is_surely(false) {
            return no.clone();
        }
        let formats = [yes, no].into_iter().filter_map(|value| match value {
            Value::Number(scalar) => Some(scalar.bits.format),
            Value::Elements(elements) => Some(elements.1.first().map_or(Format::INDEX, |first| first.bits.format)),
            Value::Known(Datum::Number(Int::Small(_))) => Some(Format::INDEX),
            Value::Known(Datum::Number(Int::Big(big))) => Some(Format::bits(big.bits() as u32 + 1)),
            _ => None,
        });
        if let Some(widest) = formats.max_by_key(|format| format.width) {
            let format = format.unwrap_or(widest);
            let chosen =
                |at| Ok(Scalar::either(condition, self.element(yes, at, format)?, self.element(no, at, format)?));
            return self.each(&[yes, no], chosen).unwrap_or(Value::Lost);
        }
        match yes.depth().max(no.depth()) + 1 {
            depth if depth > MOST_ALTERNATIVES => Value::Lost,
            depth => Value::Either(Rc::new(Either { condition, choices: [yes.clone(), no.clone()], depth })),
        }
    }

    /// `value` as the interpreter holds it, if it is the same for every input.
    pub fn datum(&self, value: &Value) -> Option<Datum> {
        match value {
            Value::Known(datum) => Some(datum.clone()),
            Value::Number(scalar) if scalar.is_poison.is_surely(true) => Some(Value::POISON),
            Value::Number(scalar) if scalar.is_poison.is_surely(false) && scalar.is_computed.is_surely(false) => {
                self.bits(scalar.bits.id).map(Datum::Number)
            }
            _ => None,
        }
    }
}
