//! What a stretch of a recording changed, as two sheets and the remarks that relate them.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::surroundings::surroundings;
use super::{Comparable, Comparison, Remarks, Sheet, Subject};
use crate::document::ViewSettings;
use crate::ir::{Arg, Entity, Ir, Op, Touched, Trait, ValueDef};
use crate::pipeline::Recording;
use crate::syntax::{Excerpt, Listing, PrintOptions, print_listing};

/// With more ops than this, a step shows only the functions that it is about.
const LARGE_PROGRAM: usize = 5000;
/// Of such a function with more ops than this, it shows only the surroundings of its changes.
const LONG_FUNCTION: usize = 200;

impl Comparable for Recording {
    fn compare(&mut self, steps: Range<usize>, view: ViewSettings, mut printed: Vec<(usize, Rc<Sheet>)>) -> Comparison {
        let [before, after] = [steps.start, steps.end].map(|point| {
            let known = printed.iter().find(|(other, _)| self.mark(*other) == self.mark(point));
            let sheet = known.map_or_else(|| Rc::new(whole_sheet(self, point, view)), |(_, sheet)| sheet.clone());
            printed.push_mut((point, sheet)).1.clone()
        });
        Comparison::new(before, after, remarks(self, steps))
    }

    fn compare_locally(&mut self, step: usize, view: ViewSettings) -> Comparison {
        let (steps, points) = (step..step + 1, [step, step + 1]);
        let touched = self.touched(&steps);
        let mut shown: Vec<Op> = points.into_iter().flat_map(|point| outermost(self.seek(point), &touched)).collect();
        if shown.is_empty() {
            let subject = Touched { edited: vec![self.steps[step].scope], ..Touched::default() };
            shown = outermost(&self.ir, &subject);
        }
        shown.sort();
        shown.dedup();
        if shown.iter().any(|&op| op == self.ir.root() || !self.ir.has_trait(op, Trait::IsolatedFromAbove)) {
            shown = vec![self.ir.root()];
        }
        let remarks = remarks(self, steps);
        let is_long = |ir: &Ir| shown.iter().any(|&op| ir.descendants(op).nth(LONG_FUNCTION).is_some());
        let has_long = points.into_iter().any(|point| is_long(self.seek(point)));
        let kept = has_long.then(|| surroundings(self, step, &touched, &remarks));
        let [before, after] = points.map(|point| Rc::new(sheet_of(self, &shown, kept.as_ref(), point, view)));
        Comparison::new(before, after, remarks)
    }

    fn is_large(&self) -> bool {
        self.ir.op_count() > LARGE_PROGRAM
    }
}

fn whole_sheet(recording: &mut Recording, point: usize, view: ViewSettings) -> Sheet {
    recording.seek(point);
    Sheet::of_listing(&recording.ir, print_listing(&recording.ir, recording.ir.root(), recording.print_options(view)))
}

fn remarks(recording: &mut Recording, steps: Range<usize>) -> Remarks {
    let (touched, mut remarks) = (recording.touched(&steps), Remarks::default());
    recording.seek(steps.end);
    let ir = &recording.ir;
    for op in touched.placed {
        if !remarks.placed.contains(&subject(op)) {
            remarks.placed.extend(ir.walk(op).into_iter().map(subject));
        }
    }
    for step in &recording.steps[steps.clone()] {
        remarks.labels.extend(step.labels.iter().map(|&(op, label)| (subject(op), label)));
        for &(old, new) in &step.replaced_ops {
            let first = remarks.predecessors.get(&subject(old)).copied();
            remarks.predecessors.insert(subject(new), first.unwrap_or(subject(old)));
        }
        for (old, new) in step.heirs(ir).map(|(old, new)| (old.index() as u32, new.index() as u32)) {
            let first = remarks.namesakes.get(&old).copied();
            remarks.namesakes.insert(new, first.unwrap_or(old));
        }
    }
    if let [step] = &recording.steps[steps] {
        remarks.subject = Some(subject(step.subject));
        step.reason.args.iter().for_each(|arg| add_mentions(ir, arg, &mut remarks.mentioned));
        remarks.mentioned.extend(remarks.mentioned.is_empty().then_some(subject(step.subject)));
        remarks.mentioned.extend(remarks.labels.keys());
    }
    remarks
}

/// The sheet of `ops`, and of what is `kept` inside them if that is not all.
fn sheet_of(
    recording: &mut Recording,
    ops: &[Op],
    kept: Option<&FxHashSet<Op>>,
    point: usize,
    view: ViewSettings,
) -> Sheet {
    recording.seek(point);
    let excerpt = kept.map(|kept| Excerpt::new(&recording.ir, kept.iter().copied()));
    let options = PrintOptions { excerpt: excerpt.as_ref(), ..recording.print_options(view) };
    let mut all = Listing::default();
    for &op in ops.iter().filter(|&&op| recording.ir.is_live(op)) {
        let (one, offset) = (print_listing(&recording.ir, op, options), all.text.len());
        all.text.extend([one.text.trim_end(), "\n"]);
        all.spans.extend(one.spans.into_iter().map(|(range, role)| (range.start + offset..range.end + offset, role)));
        all.lines.extend(one.lines.into_iter().map(|(start, owner)| (start + offset, owner)));
    }
    Sheet::of_listing(&recording.ir, all)
}

/// For each live thing that was touched, the op directly in the root that holds it, or else the root.
pub fn outermost(ir: &Ir, touched: &Touched) -> Vec<Op> {
    let owners = touched.blocks.iter().filter_map(|&block| ir.block_owner(block));
    let live = touched.placed.iter().chain(&touched.edited).copied().chain(owners).filter(|&op| ir.is_live(op));
    live.map(|op| ir.ancestors(op).take_while(|&outer| outer != ir.root()).last().unwrap_or(op)).collect()
}

fn subject(op: Op) -> Subject {
    Subject::Op(op.index() as u32)
}

fn add_mentions(ir: &Ir, arg: &Arg, mentioned: &mut FxHashSet<Subject>) {
    match arg {
        Arg::Op(op) => mentioned.extend([subject(*op)]),
        Arg::Block(block) => mentioned.extend([Subject::Block(block.index() as u32)]),
        Arg::Value(value) => mentioned.extend(match ir.value_def(*value) {
            ValueDef::Result(op, _) => Some(subject(op)),
            ValueDef::Argument(block, _) if ir.is_entry_block(block) => ir.block_owner(block).map(subject),
            ValueDef::Argument(block, _) => Some(Subject::Block(block.index() as u32)),
        }),
        Arg::Message(message) => message.args.iter().for_each(|arg| add_mentions(ir, arg, mentioned)),
        Arg::List(items) => items.iter().for_each(|arg| add_mentions(ir, arg, mentioned)),
        Arg::Text(_) | Arg::Number(_) | Arg::Type(_) | Arg::Attr(_) => {}
    }
}
