//! Sums and products of wrapping integers, multiplied out. Two terms with one polynomial become one node.
//!
//! A SAT solver cannot show in any useful time that products of 32 bits regroup or distribute.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::graph::{Graph, Node};
use crate::exec::scalar::{Builder, Format, Operator, Primitive, Term};
use crate::ir::Int;

/// A term with more summands or factors than this is left as it is, and counts as an unknown in others.
const MOST_SUMMANDS: usize = 300;
const MOST_FACTORS: usize = 8;

/// The nodes that are multiplied, in order.
type Factors = SmallVec<[u32; 4]>;
/// Summands in the order of their factors, each with a coefficient that is not zero.
type Polynomial = Rc<[(Factors, i64)]>;

#[derive(Default)]
pub struct Polynomials {
    of_node: FxHashMap<u32, Polynomial>,
    /// The first node that had a polynomial at a width.
    nodes: FxHashMap<(Polynomial, u32), u32>,
    /// The first node that asked whether it is zero.
    equations: FxHashMap<(Polynomial, u32), u32>,
}

impl Graph<'_> {
    /// The node for a primitive, or an earlier one that has its polynomial.
    pub(super) fn with_polynomial(&self, primitive: Primitive, ids: [u32; 3]) -> u32 {
        let (mut node, width) = (Node::Apply(primitive, ids), primitive.output.width);
        if primitive.operator == Operator::Equal {
            return self.equation(node, ids, primitive.inputs[0].width);
        }
        let Some(polynomial) = self.multiplied_out(primitive.operator, ids, width) else { return self.intern(node) };
        match &polynomial[..] {
            [] => return self.constant(Int::Small(0), width),
            [(factors, number)] if factors.is_empty() => return self.constant(Int::Small(*number), width),
            [(factors, 1)] if factors.len() == 1 => return factors[0],
            // One product in place of several lets the solver pair it with that of an operand that it finds equal.
            [(factors, number)] if factors.len() == 1 && primitive.operator == Operator::Mul => {
                let number = self.constant(Int::Small(*number), width);
                node = Node::Apply(primitive, [factors[0], number, number]);
            }
            _ => {}
        }
        let polynomials = &mut *self.polynomials.borrow_mut();
        let id = *polynomials.nodes.entry((polynomial.clone(), width)).or_insert_with(|| self.intern(node));
        polynomials.of_node.insert(id, polynomial);
        id
    }

    /// The node for an equality, or an earlier one whose sides have the same difference.
    fn equation(&self, node: Node, [a, b, _]: [u32; 3], width: u32) -> u32 {
        let differences = [[a, b, b], [b, a, a]].map(|sides| self.multiplied_out(Operator::Sub, sides, width));
        let [Some(difference), Some(opposite)] = differences else { return self.intern(node) };
        if difference.iter().all(|summand| summand.0.is_empty()) {
            return self.truth(difference.is_empty()).id;
        }
        *self
            .polynomials
            .borrow_mut()
            .equations
            .entry((difference.min(opposite), width))
            .or_insert_with(|| self.intern(node))
    }

    fn polynomial(&self, id: u32) -> Polynomial {
        let known = self.polynomials.borrow().of_node.get(&id).cloned();
        known.unwrap_or_else(|| match self.bits(id) {
            Some(Int::Small(number)) => [(Factors::new(), number)].into(),
            _ => [(smallvec![id], 1)].into(),
        })
    }

    fn multiplied_out(&self, operator: Operator, [a, b, _]: [u32; 3], width: u32) -> Option<Polynomial> {
        if !(2..=64).contains(&width) {
            return None;
        }
        let times = |id: u32, factor: i64| -> Vec<(Factors, i64)> {
            self.polynomial(id).iter().map(|(factors, number)| (factors.clone(), number.wrapping_mul(factor))).collect()
        };
        let mut summands = match (operator, self.bits(b)) {
            (Operator::Add, _) => [times(a, 1), times(b, 1)].concat(),
            (Operator::Sub, _) => [times(a, 1), times(b, -1)].concat(),
            (Operator::Xor, Some(Int::Small(-1))) => [times(a, -1), times(b, 1)].concat(),
            (Operator::ShiftLeft, Some(Int::Small(distance @ 0..64))) => times(a, 1 << distance),
            (Operator::Mul, _) => product(&self.polynomial(a), &self.polynomial(b))?,
            (Operator::Rem(sign), _) => {
                let [dividend, divisor] = [a, b].map(|id| Term::new(self, id, Format::bits(width)));
                [times(a, 1), times((dividend.truncating_div(sign, divisor) * divisor).id, -1)].concat()
            }
            _ => return None,
        };
        self.budget.spend(2 * summands.len() as u64);
        summands.sort_by(|left, right| left.0.cmp(&right.0));
        let collected = summands.chunk_by(|left, right| left.0 == right.0).filter_map(|like| {
            let sum = like.iter().fold(0i64, |sum, summand| sum.wrapping_add(summand.1));
            Int::Small(sum).wrap(width).to_i64().filter(|&sum| sum != 0).map(|sum| (like[0].0.clone(), sum))
        });
        Some(collected.collect()).filter(|polynomial: &Polynomial| polynomial.len() <= MOST_SUMMANDS)
    }
}

fn product(left: &Polynomial, right: &Polynomial) -> Option<Vec<(Factors, i64)>> {
    if left.len() * right.len() > MOST_SUMMANDS {
        return None;
    }
    let pairs = left.iter().flat_map(|a| right.iter().map(move |b| (a, b)));
    let multiplied = pairs.map(|(a, b)| {
        let mut factors: Factors = a.0.iter().chain(&b.0).copied().collect();
        factors.sort_unstable();
        (factors.len() <= MOST_FACTORS).then_some((factors, a.1.wrapping_mul(b.1)))
    });
    multiplied.collect()
}
