//! Decides whether a condition can hold.
//!
//! Products, quotients and float arithmetic start as unknown functions. If the SAT solver finds a solution that their
//! true values refute, it is told more about them and asked again. Most proofs never need their circuits.

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use super::circuits::Word;
use super::floats::{are_same, definition};
use super::gates::Gates;
use super::graph::{Graph, Model, Node};
use super::simplify::commuted;
use crate::exec::scalar::{Format, Operator, Primitive, Term};
use crate::ir::Int;

/// For this many rounds, circuits are held back while equal operands are still given unequal results.
const ROUNDS_OF_CONGRUENCE: usize = 8;
/// A function that has no circuit is learnt one value at a time, which seldom ends. This many rounds are tried.
const MOST_ROUNDS: usize = 48;
/// What starting a solver costs.
const WORK_PER_QUESTION: u64 = 100;

pub enum Answer {
    Never,
    /// A solution. It may depend on which NaN an op gives.
    When(Model),
    /// The budget has ended, or the answer depends on a function that has no circuit.
    Undecided,
}

/// Can `goal` and `premise` both hold? The premise is left out until a solution breaks it.
pub fn solve<'g>(graph: &'g Graph, goal: Term<'g>, premise: Term<'g>) -> Answer {
    if (goal & premise).is_surely(false) {
        return Answer::Never;
    }
    graph.budget.spend(WORK_PER_QUESTION);
    let gates = Gates::new(graph.budget);
    let mut solver = Solver { graph, gates, words: FxHashMap::default(), variables: Vec::new(), opaque: Vec::new() };
    let mut unstated = Some(premise);
    solver.require(goal);
    for round in 0..MOST_ROUNDS {
        match solver.gates.solve() {
            None => break,
            Some(false) => return Answer::Never,
            Some(true) => {}
        }
        let model: Model = solver.variables.iter().map(|&id| (id, solver.value(id))).collect();
        let holds = |condition| graph.evaluate(condition, &model) != Int::Small(0);
        let keeps_premise = holds(premise);
        if keeps_premise && holds(goal) {
            return Answer::When(model);
        }
        match unstated.take_if(|_| !keeps_premise) {
            Some(premise) => solver.require(premise),
            None if solver.refine(round) => {}
            None => return Answer::When(model),
        }
    }
    Answer::Undecided
}

struct Solver<'g, 'b> {
    graph: &'g Graph<'b>,
    gates: Gates<'b>,
    words: FxHashMap<u32, Word>,
    variables: Vec<u32>,
    /// The nodes whose bits are not yet tied to their operands.
    opaque: Vec<Application>,
}

#[derive(Clone, Copy)]
struct Application {
    id: u32,
    primitive: Primitive,
    operands: [u32; 3],
}

fn is_costly(operator: Operator) -> bool {
    use Operator::*;
    matches!(operator, Mul | MulHigh(_) | MulOverflows(_) | Div(_) | Rem(_) | Power | Float(_))
}

impl<'g> Solver<'g, '_> {
    fn require(&mut self, condition: Term) {
        for id in self.graph.cone(condition.id, &|id| self.words.contains_key(&id)) {
            if self.graph.budget.is_spent() {
                return;
            }
            let word = match self.graph.node(id) {
                Node::Constant(bits, width) => self.gates.word(&bits, width as usize),
                Node::Variable(_, _, width) => {
                    self.variables.push(id);
                    self.unknown(width)
                }
                Node::Apply(primitive, operands) => {
                    let application = Application { id, primitive, operands };
                    let circuit = if is_costly(primitive.operator) { None } else { self.circuit(application) };
                    circuit.unwrap_or_else(|| {
                        self.opaque.push(application);
                        self.unknown(primitive.output.width)
                    })
                }
            };
            self.words.insert(id, word);
        }
        self.gates.require(&self.words[&condition.id]);
    }

    fn unknown(&mut self, width: u32) -> Word {
        (0..width).map(|_| self.gates.fresh()).collect()
    }

    fn circuit(&mut self, Application { primitive, operands, .. }: Application) -> Option<Word> {
        self.gates.circuit(&primitive, operands.map(|id| &self.words[&id][..]))
    }

    /// What a node is in the last solution.
    fn value(&self, id: u32) -> Int {
        let (word, mut number) = (&self.words[&id], BigInt::ZERO);
        self.graph.budget.spend(word.len() as u64);
        word.iter().enumerate().for_each(|(position, &bit)| number.set_bit(position as u64, self.gates.value(bit)));
        Int::from(number).wrap(word.len() as u32)
    }

    /// Rules out the last solution, unless every opaque node has its true value there.
    fn refine(&mut self, round: usize) -> bool {
        let seen: Vec<([Int; 3], Int)> =
            self.opaque.iter().map(|it| (it.operands.map(|id| self.value(id)), self.value(it.id))).collect();
        let mut lemmas = self.congruences(&seen);
        let mut has_learnt = !lemmas.is_empty();
        if !has_learnt || round >= ROUNDS_OF_CONGRUENCE {
            for (application, (operands, result)) in std::mem::take(&mut self.opaque).into_iter().zip(seen) {
                let (primitive, terms) = (application.primitive, self.terms(application));
                let truth =
                    primitive.apply(operands.each_ref()).filter(|truth| differ(truth, &result, primitive.output));
                let Some(truth) = truth else {
                    self.opaque.push(application);
                    continue;
                };
                has_learnt = true;
                if let Some(word) = self.circuit(application) {
                    for (&bit, own) in word.iter().zip(&self.words[&application.id]) {
                        self.gates.require(&[!bit, *own]);
                        self.gates.require(&[bit, !*own]);
                    }
                } else if let Some(definition) = definition(&primitive, terms.0) {
                    lemmas.push(are_same(terms.1, definition));
                } else {
                    let constants = [0, 1, 2].map(|position| terms.0[position].like(operands[position].clone()));
                    lemmas.push(implication(terms, (constants, terms.1.like(truth))));
                    self.opaque.push(application);
                }
            }
        }
        lemmas.into_iter().for_each(|lemma| self.require(lemma));
        has_learnt
    }

    /// That equal operands give equal results, for each two nodes of which the last solution denies it.
    fn congruences(&self, seen: &[([Int; 3], Int)]) -> Vec<Term<'g>> {
        let (mut firsts, mut lemmas) = (FxHashMap::default(), Vec::new());
        for (&application, (operands, result)) in self.opaque.iter().zip(seen) {
            let (primitive, (mut terms, own)) = (application.primitive, self.terms(application));
            let mut key = [0, 1, 2].map(|position| class(&operands[position], primitive.inputs[position]));
            if let Some(order) = commuted(primitive.operator).filter(|_| key[0] > key[1]) {
                (terms, key) = (order.map(|from| terms[from]), order.map(|from| key[from].clone()));
            }
            let (first, first_result) = *firsts.entry((primitive, key)).or_insert(((terms, own), result));
            if differ(first_result, result, primitive.output) {
                lemmas.push(implication(first, (terms, own)));
            }
        }
        lemmas
    }

    fn terms(&self, Application { id, primitive, operands }: Application) -> Applied<'g> {
        (self.graph.operands(&primitive, operands), Term::new(self.graph, id, primitive.output))
    }
}

/// The operands of a primitive, and its result.
type Applied<'g> = ([Term<'g>; 3], Term<'g>);

/// That the results are the same if the operands are.
fn implication<'g>(left: Applied<'g>, right: Applied<'g>) -> Term<'g> {
    (0..3).fold(are_same(left.1, right.1), |holds, position| holds | !are_same(left.0[position], right.0[position]))
}

/// A number, or `None` for any NaN.
fn class(number: &Int, format: Format) -> Option<BigInt> {
    (format.float.is_none() || !format.decode(number).is_nan()).then(|| number.to_big())
}

fn differ(a: &Int, b: &Int, format: Format) -> bool {
    class(a, format) != class(b, format)
}
