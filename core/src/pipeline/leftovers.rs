//! "What is left?": the ops that keep a pipeline's result from being llvm alone, and the passes that remove them.

use serde::{Deserialize, Serialize};

use super::completion::Trial;
use super::{PipelinePass, Request, pipeline_passes, pipeline_text};
use crate::dialects::builtin::UNREALIZED_CAST;
use crate::dialects::linalg::is_in_implied_body;
use crate::document::{Diagnostic, Document, Files, Input};
use crate::ir::{self, Entity, Message, Op, Severity, Trait, msg};
use crate::passes::lowerings::{LOWERINGS, Lowering};

/// What stands between the result of a pipeline and the llvm dialect.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Leftovers {
    /// One for each pass that comes too early, or else one for each name of op that is left. None if all is llvm.
    pub obstacles: Vec<Diagnostic>,
    /// The pipeline with the passes that it lacks, if that ends in llvm alone.
    pub completed: Option<String>,
}

/// `None` if the program or the pipeline is refused.
pub fn leftovers(request: &Request, files: &Files) -> Option<Leftovers> {
    let document = &Document::new(Input::Source, "", request.source.clone()).with_files(files);
    let passes = pipeline_passes(&request.pipeline)?;
    let appended = Trial::after(document, &passes).map(|trial| by_appending(document, trial));
    if appended.as_ref().is_some_and(|it| it.completed.is_some()) {
        return appended;
    }
    let inserted = by_inserting(document, Trial::after(document, &[])?, &passes);
    Some(appended.filter(|_| inserted.completed.is_none()).unwrap_or(inserted))
}

/// Takes the pipeline as it is, and adds passes after it.
fn by_appending(document: &Document, mut trial: Trial) -> Leftovers {
    let (own, groups) = (trial.ran.len(), groups_left(&trial));
    trial.lower(&|_| true);
    let remark = |Group { op, name, count, neighbour }: Group| {
        let what = match (count, neighbour) {
            (1, None) => msg!("`{}` is left", name),
            (_, None) => msg!("`{}` is left, {} times", name, count),
            (1, Some(other)) => msg!("a cast is left, beside `{}`, which is not lowered", other),
            (_, Some(other)) => msg!("{} casts are left; this one is beside `{}`, which is not lowered", count, other),
        };
        (op, what, remedy(&trial, own, op))
    };
    let mut remarks: Vec<_> = groups.into_iter().map(remark).collect();
    // What the added passes made and could not remove is in the way too.
    for Group { op, name, .. } in groups_left(&trial) {
        if name != UNREALIZED_CAST && remarks.iter().all(|(known, ..)| trial.ir.op_name(*known) != name) {
            remarks.push((op, msg!("lowering this makes `{}`", name), remedy(&trial, own, op)));
        }
    }
    // In the order in which they go.
    remarks.sort_by_key(|(op, ..)| trial.ran.iter().position(|ran| ran.removed.contains(op)));
    let obstacles = remarks.into_iter().map(|(op, what, help)| obstacle(document, &trial, op, what, help)).collect();
    Leftovers { obstacles, completed: trial.left.is_empty().then(|| pipeline_text(&trial.passes())) }
}

/// Also puts before each lowering of the pipeline those that should have run first.
fn by_inserting(document: &Document, mut trial: Trial, passes: &[PipelinePass]) -> Leftovers {
    let mut obstacles = Vec::new();
    for pass in passes {
        if let Some(lowering) = Lowering::named(&pass.name).filter(|_| !pass.is_off) {
            let is_earlier = |other: &Lowering| other.precedes(lowering);
            let in_the_way = LOWERINGS.iter().filter(|other| is_earlier(other)).find_map(|other| {
                let op = trial.left.iter().copied().find(|&op| trial.is_for(other, op))?;
                Some((op, trial.ir.op_name(op).to_owned(), other.name()))
            });
            let ran = trial.ran.len();
            trial.lower(&is_earlier);
            if let Some((op, name, remover)) = in_the_way.filter(|_| trial.ran.len() > ran) {
                let what = msg!("`{}` comes too early: `{}` is in its way", &pass.name, name);
                obstacles.push(obstacle(document, &trial, op, what, msg!("`{}` removes it, and goes first", remover)));
            }
        }
        if let Err(error) = trial.run(pass.clone()) {
            let what = ir::Diagnostic::new(Severity::Remark, msg!("`{}` fails: {}", &pass.name, error));
            return Leftovers { obstacles: vec![document.describe_alone(&what)], completed: None };
        }
    }
    let Leftovers { obstacles: rest, completed } = by_appending(document, trial);
    Leftovers { obstacles: if completed.is_some() { obstacles } else { [obstacles, rest].concat() }, completed }
}

/// The ops of one name that are left.
struct Group {
    /// The first of them.
    op: Op,
    name: String,
    count: usize,
    /// For casts, the name of an op that keeps this one from cancelling.
    neighbour: Option<String>,
}

/// A terminator goes with the op around it, and so does a body that the text does not show.
fn groups_left(trial: &Trial) -> Vec<Group> {
    let ir = &trial.ir;
    let is_left = |op: &Op| trial.left.binary_search(op).is_ok();
    let mut groups: Vec<Group> = Vec::new();
    for &op in &trial.left {
        let ends_its_parent = ir.has_trait(op, Trait::Terminator) && ir.successors(op).is_empty();
        if is_in_implied_body(ir, op) || ends_its_parent && ir.parent_op(op).is_some_and(|parent| is_left(&parent)) {
            continue;
        }
        let name = ir.op_name(op);
        let neighbour = || {
            let makers = ir.operands(op).iter().filter_map(|&operand| ir.defining_op(operand));
            let mut near = ir.results(op).iter().flat_map(|&result| ir.users(result)).chain(makers);
            near.find(|other| is_left(other) && !ir.is(*other, UNREALIZED_CAST)).map(|it| ir.op_name(it).to_owned())
        };
        let place = groups.iter().position(|group| group.name == name).unwrap_or(groups.len());
        if place == groups.len() {
            groups.push(Group { op, name: name.to_owned(), count: 0, neighbour: None });
        }
        let group = &mut groups[place];
        group.count += 1;
        if name == UNREALIZED_CAST
            && group.neighbour.is_none()
            && let Some(other) = neighbour()
        {
            (group.op, group.neighbour) = (op, Some(other));
        }
    }
    groups
}

/// What removes `op`, in a trial whose first `own` passes are the user's.
fn remedy(trial: &Trial, own: usize, op: Op) -> Message {
    let Some(remover) = trial.ran.iter().find(|ran| ran.removed.contains(&op)).map(|ran| &ran.pass.name) else {
        return why_it_stays(trial, op);
    };
    let Some(earlier) = trial.ran[..own].iter().rposition(|ran| ran.pass.name == *remover && !ran.pass.is_off) else {
        return msg!("`{}` removes it", remover);
    };
    match trial.ran[..own].iter().position(|ran| op.index() < ran.op_count) {
        Some(maker) if maker > earlier => {
            msg!("`{}` removes it, but came too early: `{}` made it later", remover, &trial.ran[maker].pass.name)
        }
        _ => msg!("`{}` removes it, but came too early: what is around it has to be lowered first", remover),
    }
}

fn why_it_stays(trial: &Trial, op: Op) -> Message {
    if trial.ir.is(op, UNREALIZED_CAST) {
        return msg!("`reconcile-unrealized-casts` removes it once the ops on both sides are lowered");
    }
    let Some(name) = LOWERINGS.iter().find(|lowering| trial.is_for(lowering, op)).map(Lowering::name) else {
        return msg!("no pass of Backview lowers it");
    };
    match trial.failures.iter().find(|(failed, _)| *failed == name) {
        Some((_, error)) => msg!("`{}` should remove it, but fails: {}", name, error),
        None => msg!("`{}` should remove it, but declines; \"Why not?\" in the page has the reason", name),
    }
}

fn obstacle(document: &Document, trial: &Trial, op: Op, what: Message, help: Message) -> Diagnostic {
    document.describe(&trial.ir, &ir::Diagnostic::new(Severity::Remark, what).at(trial.ir.loc(op)).help(help))
}
