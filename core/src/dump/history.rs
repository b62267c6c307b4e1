//! What the steps of a log do to ops, as far as matching the lines of their dumps can tell.

use std::ops::Range;

use super::excerpt::changed_leaves;
use super::matching::match_lines;
use super::replay::Replay;
use super::scan::{Scan, is_same_program};
use super::slabs::{Slab, leaves};
use crate::inspect::{OpEvent, OpHistory};
use crate::pipeline::Side;

/// One line of a function.
#[derive(Clone)]
struct Spot {
    slab: Slab,
    line: usize,
}

impl Replay {
    /// The names of the ops that a step adds, removes or changes.
    pub fn touched_ops(&self, step: usize) -> Vec<String> {
        let texts =
            changed_leaves(self.sides(step)).map(|slabs| slabs.iter().map(|slab| &*slab.text).collect::<String>());
        let scans = texts.each_ref().map(|text| Scan::of(text));
        let mut is_touched = scans.each_ref().map(|scan| vec![true; scan.lines.len()]);
        for (new, old) in match_lines(&scans[0], &scans[1]).into_iter().enumerate() {
            if let Some(old) = old.filter(|&old| scans[0].lines[old].skeleton == scans[1].lines[new].skeleton) {
                (is_touched[0][old], is_touched[1][new]) = (false, false);
            }
        }
        let lines = [0, 1].into_iter().flat_map(|side| (0..scans[side].lines.len()).map(move |line| (side, line)));
        let touched = lines.filter(|&(side, line)| is_touched[side][line]);
        touched.filter_map(|(side, line)| Some(scans[side].op_name(&texts[side], line)?.to_owned())).collect()
    }

    /// The history of the op that has the id `op` in the panes of `steps`. Ids count the lines of the first pane, and
    /// then those of the second.
    pub fn op_history(&mut self, steps: Range<usize>, op: u32) -> Option<OpHistory> {
        let mut line = op as usize;
        let (point, spot) = [Side::Before, Side::After].into_iter().find_map(|side| {
            let slab = self
                .slabs(steps.clone(), side)
                .iter()
                .find(|slab| line.checked_sub(slab.text.lines().count()).map(|rest| line = rest).is_none());
            Some((side.of(&steps), Spot { slab: slab?.clone(), line }))
        })?;
        let name = Scan::of(&spot.slab.text).op_name(&spot.slab.text, spot.line)?.to_owned();
        let mut events = self.follow(spot.clone(), (0..point).rev(), Side::Before);
        events.reverse();
        events.extend(self.follow(spot, point..self.headings().count(), Side::After));
        Some(OpHistory { name, origin: None, events })
    }

    /// What `steps` do to the op at `spot`, which is followed through each of them `towards` one of its sides.
    fn follow(&self, mut spot: Spot, steps: impl Iterator<Item = usize>, towards: Side) -> Vec<OpEvent> {
        let (mut events, to) = (Vec::new(), towards.of(&(0..1)));
        for step in steps {
            let [here, there] = [1 - to, to].map(|side| namesakes(&self.sides(step)[side], &spot.slab));
            let is_it = |slab: &&Slab| is_same_program(std::slice::from_ref(slab), std::slice::from_ref(&spot.slab));
            let Some(slot) = here.iter().position(is_it) else { continue };
            let mut tell =
                |what: String| events.push(OpEvent { step: step as u32 + 1, title: self.title(step).to_owned(), what });
            let Some((next, has_changed)) = there.get(slot).and_then(|&other| counterpart(&spot, other, towards))
            else {
                let start = if there.is_empty() { "first shown" } else { "created" };
                tell(if towards == Side::Before { start } else { "erased or replaced" }.to_owned());
                break;
            };
            if has_changed {
                let later = if towards == Side::Before { &spot } else { &next };
                tell(format!("became `{}`", later.slab.text.lines().nth(later.line).unwrap_or_default().trim()));
            }
            spot = next;
        }
        events
    }
}

/// The ops among `slabs` with the symbol of `slab`. A lowering may change the kind of op, so that does not count.
fn namesakes<'a>(slabs: &'a [Slab], slab: &Slab) -> Vec<&'a Slab> {
    leaves(slabs).filter(|other| other.symbol().unwrap_or(&other.key) == slab.symbol().unwrap_or(&slab.key)).collect()
}

/// The line of `other` that matches `spot`, and whether the two differ in more than names.
fn counterpart(spot: &Spot, other: &Slab, towards: Side) -> Option<(Spot, bool)> {
    let (here, there) = (Scan::of(&spot.slab.text), Scan::of(&other.text));
    let line = match towards {
        Side::Before => (*match_lines(&there, &here).get(spot.line)?)?,
        Side::After => match_lines(&here, &there).iter().position(|&old| old == Some(spot.line))?,
    };
    Some((Spot { slab: other.clone(), line }, here.lines[spot.line].skeleton != there.lines[line].skeleton))
}
