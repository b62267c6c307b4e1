//! Each primitive, as the prover spells it out in bits, gives what the interpreter computes.

use super::scale;
use crate::exec::scalar::FloatOperator::*;
use crate::exec::scalar::{Operator, Term};
use crate::ir::{FloatKind, Int};
use crate::prove::{Answer, Budget, Gates, Graph, Model, Node, Origin, definition, solve};
use crate::tests::primitives::{float_primitives, integer_primitives, operand_samples, samples};

/// On constant inputs every gate folds, so this tries the wiring without the solver.
#[test]
fn integer_circuits_agree() {
    let budget = Budget::new(u64::MAX);
    let mut gates = Gates::new(&budget);
    for primitive in [1, 2, 3, 4, 9].into_iter().flat_map(integer_primitives) {
        for operands in operand_samples(&primitive) {
            let [a, b, c] = [0, 1, 2].map(|at| gates.word(&operands[at], primitive.inputs[at].width as usize));
            let expected = gates.word(&primitive.apply(operands.each_ref()).unwrap(), primitive.output.width as usize);
            assert!(gates.circuit(&primitive, [&a, &b, &c]) == Some(expected), "{primitive:?} of {operands:?}");
        }
    }
}

/// Here the operands are unknowns, which only clauses tie to their values.
#[test]
fn the_solver_knows_each_integer_primitive() {
    let (budget, mut random) = (Budget::new(u64::MAX), fastrand::Rng::with_seed(1));
    for primitive in [1, 4, 7].into_iter().flat_map(integer_primitives) {
        let (graph, all) = (Graph::new(&budget), operand_samples(&primitive));
        let unknowns = [0, 1, 2].map(|at| graph.variable(Origin::Argument(at), 0, primitive.inputs[at]));
        let result = Term::of(primitive, unknowns);
        for operands in (0..3 * scale()).map(|_| random.choice(&all).unwrap()) {
            let are_others = graph.any((0..3).map(|at| !unknowns[at].equals(unknowns[at].like(operands[at].clone()))));
            let is_right = result.equals(result.like(primitive.apply(operands.each_ref()).unwrap()));
            let answers = [is_right, !is_right].map(|goal| solve(&graph, goal & !are_others, graph.truth(true)));
            assert!(matches!(answers, [Answer::When(_), Answer::Never]), "{primitive:?} of {operands:?}");
        }
    }
}

/// The second operand is an unknown or a constant, since identities apply only to constants.
#[test]
fn float_terms_agree() {
    let (budget, mut random) = (Budget::new(u64::MAX), fastrand::Rng::with_seed(2));
    for primitive in [FloatKind::F8E4M3, FloatKind::F32, FloatKind::F64].into_iter().flat_map(float_primitives) {
        let (graph, format) = (Graph::new(&budget), primitive.inputs[0]);
        let mut edges = samples(format);
        edges.extend(format.float.iter().flat_map(|_| [2.0, -4.0].map(|number| format.encode(number))));
        let [a, b] = [0, 1].map(|at| graph.variable(Origin::Argument(at), 0, format));
        let is_binary =
            matches!(primitive.operator, Operator::Float(Add | Sub | Mul | Div | CopySign | Extreme(..) | Compare(_)));
        let is_arithmetic = matches!(primitive.operator, Operator::Float(Add | Sub | Mul | Div));
        for round in 0..scale() * if is_arithmetic { 80 } else { 20 } {
            let mut draw = |near: Option<&Int>| match (random.u8(..3), near.and_then(Int::to_i64)) {
                (0, _) => random.choice(&edges).unwrap().clone(),
                (1, Some(near)) => Int::Small(near ^ random.i64(..) >> random.u32(..64)).wrap(format.width),
                _ => Int::Small(random.i64(..)).wrap(format.width),
            };
            let x = draw(None);
            let y = if is_binary { draw(Some(&x)) } else { x.clone() };
            let second = if !is_binary {
                a
            } else if round % 2 == 0 {
                b
            } else {
                b.like(y.clone())
            };
            let mut term = Term::of(primitive, [a, second, second]);
            if let Node::Apply(kept, operands) = graph.node(term.id) {
                term = definition(&kept, graph.operands(&kept, operands)).unwrap_or(term);
            }
            let model = Model::from_iter([(a.id, x.clone()), (b.id, y.clone())]);
            let (found, expected) = (graph.evaluate(term, &model), primitive.apply([&x, &y, &y]).unwrap());
            let is_nan = |number| primitive.output.float.is_some() && primitive.output.decode(number).is_nan();
            assert!(
                found == expected || is_nan(&found) && is_nan(&expected),
                "{primitive:?} of {x}, {y}: {found}, not {expected}"
            );
        }
    }
}
