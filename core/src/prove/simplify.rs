//! Rules that make a term smaller as it is built, or bring equal terms to one form.

use super::graph::{Graph, Node};
use crate::exec::scalar::Operator::{self, *};
use crate::exec::scalar::Sign::Unsigned;
use crate::exec::scalar::{FloatOperator, Primitive, Term};
use crate::ir::Int;

impl Graph<'_> {
    pub(super) fn simplified(&self, primitive: Primitive, mut ids: [u32; 3]) -> u32 {
        let constants = ids.map(|id| self.bits(id));
        if let [Some(a), Some(b), Some(c)] = &constants
            && let Some(bits) = primitive.apply([a, b, c])
        {
            return self.intern(Node::Constant(bits, primitive.output.width));
        }
        // A constant goes to the right.
        let is_misordered = (constants[0].is_some(), ids[0]) > (constants[1].is_some(), ids[1]);
        if let Some(order) = commuted(primitive.operator).filter(|_| is_misordered) {
            ids = order.map(|from| ids[from]);
        }
        let operands = self.operands(&primitive, ids);
        let simpler = match primitive.operator {
            Float(operator) => self.simpler_float(operator, &primitive, operands),
            operator => self.simpler_integer(operator, primitive.output.width, operands),
        };
        simpler.map_or_else(|| self.with_polynomial(primitive, ids), |term| term.id)
    }

    /// The operands of `term`, if `operator` makes it.
    pub fn parts<'g>(&'g self, term: Term, operator: Operator) -> Option<[Term<'g>; 3]> {
        match self.node(term.id) {
            Node::Apply(primitive, ids) if primitive.operator == operator => Some(self.operands(&primitive, ids)),
            _ => None,
        }
    }

    fn simpler_integer<'g>(&'g self, operator: Operator, width: u32, [a, b, c]: [Term<'g>; 3]) -> Option<Term<'g>> {
        let right = self.small(b);
        Some(match (operator, right) {
            (Select, _) => return self.simpler_choice(a, b, c),
            (Resize(_), _) if a.width() == width => a,
            (Add | Sub | Or | Xor | ShiftLeft | ShiftRight(_), Some(0)) | (And, Some(-1)) => a,
            (Mul | And, Some(0)) | (Or, Some(-1)) => b,
            (Less(Unsigned) | AddOverflows(_) | SubOverflows(_) | MulOverflows(_), Some(0)) => self.truth(false),
            (Div(Unsigned), Some(divisor @ 1..)) if divisor.count_ones() == 1 => {
                a.shift_right(Unsigned, a.like(i64::from(divisor.ilog2())))
            }
            (Rem(Unsigned), Some(divisor @ 1..)) if divisor.count_ones() == 1 => a & a.like(divisor - 1),
            (Equal, Some(bit)) if a.width() == 1 => a ^ a.like(!bit),
            (And | Or, _) if a.id == b.id => a,
            (Xor, _) if a.id == b.id => a.like(0),
            (Equal | Less(_), _) if a.id == b.id => self.truth(operator == Equal),
            (And | Or, _) if self.are_complements(a, b) => a.like(-i64::from(operator == Or)),
            (Or, _) => self.split(a, b)?[0],
            (Xor, _) => return self.cancelled(a, b).or_else(|| self.cancelled(b, a)),
            _ => return None,
        })
    }

    fn simpler_choice<'g>(&'g self, condition: Term<'g>, yes: Term<'g>, no: Term<'g>) -> Option<Term<'g>> {
        let on_same_condition = |arm: Term| self.parts(arm, Select).filter(|parts| parts[0].id == condition.id);
        Some(match () {
            _ if condition.is_surely(true) || yes.id == no.id => yes,
            _ if condition.is_surely(false) => no,
            _ if let Some(plain) = self.complemented(condition) => plain.select(no, yes),
            _ if let Some([_, inner, _]) = on_same_condition(yes) => condition.select(inner, no),
            _ if let Some([_, _, inner]) = on_same_condition(no) => condition.select(yes, inner),
            _ if yes.is_surely(true) && no.is_surely(false) => condition,
            _ if yes.is_surely(false) && no.is_surely(true) => !condition,
            _ => return None,
        })
    }

    /// `(x ^ y) ^ y` is `x`, and two constant masks make one.
    fn cancelled<'g>(&'g self, inner: Term<'g>, mask: Term<'g>) -> Option<Term<'g>> {
        let [x, y, _] = self.parts(inner, Xor)?;
        match () {
            _ if y.id == mask.id => Some(x),
            _ if x.id == mask.id => Some(y),
            _ => self.bits(y.id).and(self.bits(mask.id)).map(|_| x ^ (y ^ mask)),
        }
    }

    /// The `x` of `!x`.
    fn complemented(&self, term: Term) -> Option<Term<'_>> {
        self.parts(term, Xor).filter(|parts| self.bits(parts[1].id) == Some(Int::Small(-1))).map(|parts| parts[0])
    }

    fn are_complements(&self, a: Term, b: Term) -> bool {
        [(a, b), (b, a)].iter().any(|(not, other)| self.complemented(*not).is_some_and(|plain| plain.id == other.id))
    }

    /// The `g` and the `c` of two conditions `g & c` and `g & !c`, such as the two arms of a branch have.
    fn split(&self, a: Term, b: Term) -> Option<[Term<'_>; 2]> {
        let (a, b) = (self.parts(a, And)?, self.parts(b, And)?);
        let is_split = |&(i, j): &(usize, usize)| a[i].id == b[j].id && self.are_complements(a[1 - i], b[1 - j]);
        [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().find(is_split).map(|(i, _)| [a[i], a[1 - i]])
    }

    /// A condition that holds wherever `first` does, and nowhere that `second` does. The two exclude each other.
    pub fn telling_apart<'g>(&'g self, first: Term<'g>, second: Term<'g>) -> Term<'g> {
        self.split(first, second).map_or(first, |[_, condition]| condition)
    }
}

/// The other order of the operands that gives the same, if there is one. Floats may then give another NaN.
pub fn commuted(operator: Operator) -> Option<[usize; 3]> {
    match operator {
        Float(FloatOperator::Fma) => Some([1, 0, 2]),
        Float(FloatOperator::Add | FloatOperator::Mul | FloatOperator::Extreme(..)) => Some([1, 0, 0]),
        Add | Mul | MulHigh(_) | And | Or | Xor | Equal | AddOverflows(_) | MulOverflows(_) => Some([1, 0, 0]),
        _ => None,
    }
}
