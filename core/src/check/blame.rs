//! Finding the pass, and the step, at which a program went wrong.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::baseline::{Baseline, Judgement, Stage};
use super::inference::infer_change;
use crate::document::Document;
use crate::exec::{Outline, Program, Signature, SignatureMaps};
use crate::ir::{Ir, Mark, Op};
use crate::pipeline::{PassRun, Recording};
use crate::rewrite::{SignatureChange, Step};
use crate::verify::verify;

/// Up to this many steps are judged one by one. More are first narrowed down by halving.
const STEPS_JUDGED_IN_TURN: usize = 48;

/// The history of a pipeline. A point in it is a number of steps.
pub struct Trail<'a> {
    pub start: Mark,
    pub steps: &'a [Step],
    /// The steps of each pass.
    pub passes: Vec<Range<usize>>,
    /// For each pass, whether it is defined outside the crate, where it cannot declare how it changes a signature.
    are_outside: &'a [bool],
    document: &'a Document,
}

#[derive(Default)]
pub struct Blame {
    pub pass: Option<usize>,
    /// A position in [`Trail::steps`].
    pub step: Option<usize>,
}

impl Trail<'_> {
    /// The history of a recording, with the program that it can be replayed on and that program's source.
    pub fn of(recording: &mut Recording) -> (Trail<'_>, &mut Ir, &Document) {
        let passes = recording.passes.iter().map(PassRun::steps).collect();
        (
            Trail {
                start: recording.mark(0),
                steps: &recording.steps,
                passes,
                are_outside: &recording.are_outside,
                document: &recording.document,
            },
            &mut recording.ir,
            &recording.document,
        )
    }

    pub fn seek(&self, ir: &mut Ir, point: usize) {
        ir.seek(self.steps[..point].last().map_or(self.start, |step| step.to));
    }

    /// Whether a function may have other arguments at `point` than it had in the source.
    pub fn may_change_signatures(&self, point: usize) -> bool {
        self.are_outside.contains(&true) || self.steps[..point].iter().any(|step| !step.signature_changes.is_empty())
    }

    /// Seeks to `point`, and gives the signature maps from the start to there, as the steps have declared them.
    pub fn follow(&self, ir: &mut Ir, point: usize) -> SignatureMaps {
        self.follow_some(ir, point, &Outline::of)
    }

    /// The same, for the functions that `outline` picks.
    pub fn follow_some(&self, ir: &mut Ir, point: usize, outline: &dyn Fn(&Ir) -> Outline) -> SignatureMaps {
        self.seek(ir, 0);
        let (mut signature_maps, mut old) = (SignatureMaps::default(), outline(ir));
        let passes = self.passes.iter().zip(self.are_outside);
        for (pass, &is_outside) in passes.filter(|(pass, _)| !pass.is_empty() && pass.start < point) {
            let (end, mut declared) = (pass.end.min(point), FxHashMap::<Op, Vec<SignatureChange>>::default());
            for (function, change) in self.steps[pass.start..end].iter().flat_map(|step| &step.signature_changes) {
                declared.entry(*function).or_default().push(change.clone());
            }
            self.seek(ir, end);
            let new = outline(ir);
            let changes = |old: &Signature, new: &Signature| match is_outside {
                true => Vec::from_iter(infer_change(old, new)),
                false => declared.get(&new.op).cloned().unwrap_or_default(),
            };
            (signature_maps, old) = (signature_maps.then(&old, &new, changes), new);
        }
        signature_maps
    }

    pub fn stage(&self, point: usize) -> Stage {
        let is_inside = |pass: &Range<usize>| pass.start < point && point < pass.end;
        if self.passes.iter().any(is_inside) { Stage::Unfinished } else { Stage::Finished }
    }

    /// Blames the first pass after which the program differs from `baseline`, if it was the same before that pass.
    pub fn blame(&self, ir: &mut Ir, baseline: &Baseline) -> Blame {
        let mut was_same = true;
        for (number, pass) in self.passes.iter().enumerate().filter(|(_, pass)| !pass.is_empty()) {
            match self.is_same(ir, baseline, pass.end, Stage::Finished) {
                Some(false) if was_same => {
                    return Blame { pass: Some(number), step: self.blame_step(ir, baseline, pass) };
                }
                Some(false) => break,
                is_same => was_same = is_same.is_some(),
            }
        }
        Blame::default()
    }

    /// A step may break what the next ones mend, so the one to blame is the one after which nothing is right again.
    fn blame_step(&self, ir: &mut Ir, baseline: &Baseline, pass: &Range<usize>) -> Option<usize> {
        let mut suspects: Vec<usize> = pass.clone().filter(|&step| !self.steps[step].is_note()).collect();
        let mut is_same_after = |step: usize| self.is_same(ir, baseline, step + 1, Stage::Unfinished);
        if suspects.len() > 1 && is_same_after(*suspects.last()?) != Some(false) {
            return None;
        }
        while suspects.len() > STEPS_JUDGED_IN_TURN {
            let middle = suspects.len() / 2;
            let mut near = middle..middle + STEPS_JUDGED_IN_TURN / 4;
            match near.find_map(|position| Some((position, is_same_after(suspects[position])?)))? {
                (position, true) => _ = suspects.drain(..=position),
                (position, false) => suspects.truncate(position + 1),
            }
        }
        let mut culprit = suspects.pop();
        while let Some(earlier) = suspects.pop() {
            match is_same_after(earlier) {
                Some(true) => break,
                Some(false) => culprit = Some(earlier),
                None => culprit = None,
            }
        }
        culprit
    }

    /// `None` if the program at `point` is not valid, or cannot be judged.
    fn is_same(&self, ir: &mut Ir, baseline: &Baseline, point: usize, stage: Stage) -> Option<bool> {
        let signature_maps = self.follow(ir, point);
        if !verify(ir).is_empty() {
            return None;
        }
        match baseline.judge(&self.document.as_defined(ir, &Program::compile).0, &signature_maps, stage).0 {
            Judgement::Same(_) | Judgement::Void(_) => Some(true),
            Judgement::Different(_) => Some(false),
            Judgement::Unknown(_) => None,
        }
    }
}
