//! The two passes that prepare `tensor.empty` for bufferization.

use rustc_hash::FxHashSet;

use super::moves::movable_before;
use super::survey::{OperandId, Survey, TensorId};
use super::{Settings, analysis, units};
use crate::analysis::Dominance;
use crate::dialects::bufferization::alloc_tensor;
use crate::dialects::tensor;
use crate::interfaces::{BufferRelation, BufferizationState, SubsetInsertion};
use crate::ir::{Ir, Op, Result, Trait, Use, msg};
use crate::passes::{Options, Pass};
use crate::rewrite::{Cursor, Greedy, Pattern, PatternSet, Rewriter};

const EMPTY: &str = "tensor.empty";

pub static TO_ALLOC_TENSOR: Pass = Pass {
    name: "empty-tensor-to-alloc-tensor",
    summary: "Turns each `tensor.empty` into a `bufferization.alloc_tensor`, which no pass merges with another.",
    anchor: None,
    options: &[],
    run: |rw, scope, _| Greedy::new(PatternSet::of(&[(&[EMPTY], ASK_FOR_A_BUFFER)])).run(rw, scope).map(drop),
};

const ASK_FOR_A_BUFFER: Pattern = Pattern::new(
    "Ask for a buffer",
    "A `tensor.empty` is only a shape. An `alloc_tensor` says that it is to have a buffer of its own.",
    |rw, op| {
        rw.replace_with(op, alloc_tensor(rw.result_type(op), rw.operands(op)));
        Ok(())
    },
);

pub static ELIMINATE: Pass = Pass {
    name: "eliminate-empty-tensors",
    summary: "Computes a tensor that is to be inserted somewhere in that very place, instead of in a `tensor.empty`.",
    anchor: None,
    options: &[],
    run: eliminate,
};

fn eliminate(rw: &mut Rewriter, scope: Op, _: &Options) -> Result {
    let crosses_functions = rw.has_trait(scope, Trait::SymbolTable);
    let mut settings = Settings { crosses_functions, allows_new_buffers_in_loops: true, ..Settings::default() };
    let mut state = BufferizationState::default();
    // A function value keeps the pass from following calls, but not from doing the rest.
    let units = units::find(rw, scope, &settings, &mut state).or_else(|_| {
        (settings.crosses_functions, state) = (false, BufferizationState::default());
        units::find(rw, scope, &settings, &mut state)
    })?;
    for unit in units {
        let survey = Survey::of(rw, &state, &settings, unit.root);
        let analysis = analysis::analyze(rw, &state, &settings, unit.root, None).ok();
        let summary =
            analysis.as_ref().filter(|_| unit.is_summarized && rw.body(unit.root).is_some()).map(|it| it.summary(rw));
        if let Ok(survey) = survey {
            let is_in_place = |operand: OperandId| analysis.as_ref().is_none_or(|it| it.conflicts[operand].is_none());
            let equivalents = analysis::equivalents(rw, &survey, is_in_place);
            Eliminator { survey: &survey, equivalents, dominance: Dominance::default() }.run(rw)?;
        }
        state.functions.get_mut(&unit.root).into_iter().for_each(|function| function.summary.clone_from(&summary));
    }
    Ok(())
}

struct Eliminator<'a> {
    survey: &'a Survey,
    equivalents: Vec<TensorId>,
    dominance: Dominance,
}

impl Eliminator<'_> {
    fn run(&self, rw: &mut Rewriter) -> Result {
        for insertion in self.survey.ops.iter().filter(|op| op.is_known && !op.operands.is_empty()) {
            let Some(subset) = rw.bufferizable(insertion.op).and_then(|interface| interface.subset) else { continue };
            for slot in self.uses_of_empty_tensors(rw, insertion.operands.start) {
                self.replace(rw, insertion.op, subset, slot)?;
            }
        }
        Ok(())
    }

    /// The uses of `tensor.empty` ops whose buffers would go on to be that of `source`, with each element in its place.
    fn uses_of_empty_tensors(&self, ir: &Ir, source: OperandId) -> Vec<Use> {
        let (survey, mut found) = (self.survey, Vec::new());
        let (mut pending, mut seen) = (vec![source], FxHashSet::default());
        while let Some(operand) = pending.pop().map(|operand| &survey.operands[operand]) {
            let tensor = &survey.tensors[operand.tensor];
            // A use that has been given another tensor already leads nowhere.
            if ir.used_value(operand.slot) != tensor.value || !seen.insert(operand.tensor) {
                continue;
            }
            found.extend(ir.defined_by(tensor.value, EMPTY).map(|_| operand.slot));
            let keeps_elements = |&&(source, relation): &&(OperandId, BufferRelation)| {
                let is_whole = match relation {
                    BufferRelation::Equivalent | BufferRelation::OneOf => true,
                    BufferRelation::Carried => self.equivalents[operand.tensor] != operand.tensor,
                    BufferRelation::Unknown => false,
                };
                let is_same_type = ir.type_of(survey.value(source)) == ir.type_of(tensor.value);
                is_whole && (is_same_type || ir.is_cast_like(survey.operands[source].op))
            };
            pending.extend(tensor.sources.iter().filter(keeps_elements).map(|&(source, _)| source));
        }
        found
    }

    fn replace(&self, rw: &mut Rewriter, insertion: Op, subset: SubsetInsertion, slot: Use) -> Result {
        let (empty, user) = (rw.used_value(slot), rw.user(slot));
        let needed = &rw.operands(insertion)[1..];
        let first = rw.defining_op(empty);
        let later = needed.iter().filter_map(|&value| Cursor::after_definition(rw, value).position(rw).1);
        let fits = |&place: &Op| {
            needed.iter().all(|&value| self.dominance.is_available(rw, value, place))
                && (place == user || self.dominance.properly_dominates(rw, place, user) || rw.contains(place, user))
        };
        let missing = needed.iter().filter(|&&value| !self.dominance.is_available(rw, value, user));
        let by_moving = || {
            let moved = movable_before(rw, missing.map(|&value| rw.defining_op(value)).collect::<Option<_>>()?, user)?;
            moved.iter().all(|&op| rw.is_speculatable(op)).then_some((user, moved))
        };
        let Some((place, moved)) =
            first.into_iter().chain(later).find(fits).map(|it| (it, Vec::new())).or_else(by_moving)
        else {
            rw.focus(insertion);
            rw.step("Keep an empty tensor", |_| {
                msg!(
                    "{} stays, since what this {} inserts into is not known yet where the {} uses it.",
                    empty,
                    insertion,
                    user
                )
            });
            return Ok(());
        };
        rw.focus(place);
        let Some(part) = (subset.extract)(rw, insertion).filter(|&part| part != empty) else { return Ok(()) };
        let first_user = rw.prev_op(place).filter(|&op| rw.defining_op(part) == Some(op)).unwrap_or(place);
        moved.into_iter().for_each(|op| rw.move_op(op, Cursor::Before(first_user)));
        let ty = rw.type_of(empty);
        let replacement = tensor::cast_to(rw, part, ty);
        rw.set_use(slot, replacement);
        rw.valid_step("Compute in the destination", |_| {
            msg!(
                "What starts as {} ends up in the destination of this {}. So the {} may as well start from that part of it, \
                 {}, and bufferization can then do without a buffer in between.",
                empty,
                insertion,
                user,
                replacement
            )
        })
    }
}
