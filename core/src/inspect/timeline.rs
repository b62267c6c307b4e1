//! The list of passes and steps. Until it is filtered, reasons are spelt only for the rows in view.

use std::cell::OnceCell;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use crate::diff::Window;
use crate::pipeline::{Fragment, PassRun, Recording, Selection, Step};

/// Which rows of the timeline to give.
///
/// The whole timeline has a row for each pass, followed by those of its steps that the query lets through. A filter
/// leaves out a pass unless the pass or one of its steps matches.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimelineQuery {
    /// What is selected, so that the answer can say where it is.
    pub selection: Selection,
    /// The passes whose steps are left out.
    pub collapsed: Vec<u32>,
    /// Only steps that match each of these words, in any case: by what their row or their pass's row shows, or by the
    /// name of an op that they touch.
    pub filter: String,
    /// The rows wanted. The row of interest is the selected one.
    pub window: Window,
}

/// A window of the timeline.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Timeline {
    /// How many rows there are in all.
    pub total_rows: u32,
    /// The index of `rows[0]` among them.
    pub first_row: u32,
    /// The rows in the window.
    pub rows: Vec<TimelineRow>,
    /// The last step before the selection that passes the filter, collapsed or not.
    pub previous_match: Option<u32>,
    /// The first step after the selected one, or from the start of the selected pass, that passes the filter.
    pub next_match: Option<u32>,
}

/// A row of the timeline.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TimelineRow {
    /// The heading of the pass with this index.
    Pass(u32),
    /// A step.
    Step(Step),
}

#[derive(Default)]
pub struct Headings {
    steps: Vec<Heading>,
    /// Titles and functions, each once.
    words: Vec<String>,
    /// For each step, all that a filter can match, in lower case.
    searched: OnceCell<Vec<String>>,
}

struct Heading {
    title: usize,
    occurrence: u32,
    function: Option<usize>,
    is_note: bool,
}

/// From each step's title, its function, and whether it is a note.
impl<'a> FromIterator<(&'a str, Option<&'a str>, bool)> for Headings {
    fn from_iter<Steps: IntoIterator<Item = (&'a str, Option<&'a str>, bool)>>(steps: Steps) -> Headings {
        let (mut words, mut indices) = (Vec::new(), FxHashMap::default());
        let mut index_of = |word: &'a str| {
            *indices.entry(word).or_insert_with(|| {
                words.push(word.to_owned());
                words.len() - 1
            })
        };
        let mut counts = FxHashMap::<&str, u32>::default();
        let steps = steps.into_iter().map(|(title, function, is_note)| {
            let count = counts.entry(title).or_default();
            let occurrence = std::mem::replace(count, *count + 1);
            Heading { title: index_of(title), occurrence, function: function.map(&mut index_of), is_note }
        });
        Headings { steps: steps.collect(), words, searched: OnceCell::new() }
    }
}

impl Headings {
    pub fn find(&self, title: &str, occurrence: u32) -> Option<u32> {
        self.steps
            .iter()
            .position(|step| step.occurrence == occurrence && self.words[step.title] == title)
            .map(number_of)
    }

    pub fn step(&self, index: usize, passes: &[PassRun], reason: Vec<Fragment>) -> Step {
        let Heading { title, occurrence, function, is_note } = self.steps[index];
        Step {
            number: number_of(index),
            pass: passes.partition_point(|pass| pass.steps().end <= index) as u32,
            title: self.words[title].clone(),
            occurrence,
            reason,
            is_note,
            function: function.map(|function| self.words[function].clone()),
            origin: None,
        }
    }

    /// Whether the step at `index` matches each word of `filter`. `ops` names the ops that a step touches.
    pub fn matches(
        &self,
        index: usize,
        filter: &str,
        passes: &[PassRun],
        ops: &dyn Fn(&Step) -> Vec<String>,
        step: &dyn Fn(u32) -> Option<Step>,
    ) -> bool {
        let search = || {
            let steps = (0..self.steps.len()).filter_map(|index| step(number_of(index)));
            steps.map(|step| searched_text(&step, &passes[step.pass as usize], &ops(&step))).collect()
        };
        filter.trim().is_empty() || fits(&self.searched.get_or_init(search)[index], filter)
    }

    /// `selected` has the steps of the query's selection, and `matches` says which steps its filter lets through.
    pub fn timeline(
        &self,
        passes: &[PassRun],
        query: &TimelineQuery,
        selected: Range<usize>,
        matches: impl Fn(usize) -> bool,
        step: impl Fn(u32) -> Option<Step>,
    ) -> Timeline {
        let (is_blank, matches) = (query.filter.trim().is_empty(), |&index: &usize| matches(index));
        let collapsed: FxHashSet<u32> = query.collapsed.iter().copied().collect();
        let mut rows = Vec::new();
        for (pass, index) in passes.iter().zip(0..) {
            let mut steps = pass.steps().filter(matches).peekable();
            let heading = || format!("{} {} {}", pass.name, pass.options, pass_status(pass)).to_lowercase();
            if is_blank || steps.peek().is_some() || fits(&heading(), &query.filter) {
                rows.push(Selection::Pass(index));
            }
            if !collapsed.contains(&index) {
                rows.extend(steps.map(|step| Selection::Step(number_of(step))));
            }
        }
        let is_step = matches!(query.selection, Selection::Step(_)) && selected.len() == 1;
        // A step that is hidden is found at the heading of its pass.
        let heading = Selection::Pass(passes.partition_point(|pass| pass.steps().end <= selected.start) as u32);
        let row_of = |wanted| rows.iter().position(|&row| row == wanted);
        let interest = row_of(query.selection).or_else(|| row_of(heading).filter(|_| is_step));
        let window = query.window.range(rows.len() as u32, interest.unwrap_or(0) as u32);
        let in_view = rows[window.start as usize..window.end as usize].iter().filter_map(|row| match *row {
            Selection::Step(number) => step(number).map(TimelineRow::Step),
            Selection::Pass(index) => Some(TimelineRow::Pass(index)),
            Selection::Pipeline => None,
        });
        Timeline {
            total_rows: rows.len() as u32,
            first_row: window.start,
            rows: in_view.collect(),
            previous_match: (0..selected.start).rfind(matches).map(number_of),
            next_match: (selected.start + usize::from(is_step)..self.steps.len()).find(matches).map(number_of),
        }
    }
}

/// What the row of a pass says that it did.
pub fn pass_status(pass: &PassRun) -> String {
    match pass {
        PassRun { failed: true, .. } => "failed".to_owned(),
        PassRun { changed: false, .. } => "no change".to_owned(),
        PassRun { step_count: 1, .. } => "1 step".to_owned(),
        PassRun { step_count, .. } => format!("{step_count} steps"),
    }
}

/// What tells a step's row from others of the same title: its function, and the first value that it names.
pub fn step_subject(step: &Step) -> String {
    let value = step.reason.iter().find_map(|fragment| match fragment {
        Fragment::Value { name, .. } => Some(name.clone()),
        _ => None,
    });
    let function = step.function.as_ref().map(|name| format!("@{name}"));
    function.into_iter().chain(value).collect::<Vec<_>>().join(" ")
}

/// The names of the ops that a step of a recording touches. A note touches none, and a reason may name an op that stays
/// as it is, so those count too.
pub fn touched_ops(recording: &Recording, step: &Step) -> Vec<String> {
    let (ir, touched) = (&recording.ir, recording.touched(&(step.number as usize - 1..step.number as usize)));
    let named = step.reason.iter().filter_map(|fragment| match fragment {
        Fragment::Code(code) => ir.registry().op(code).map(|_| code.clone()),
        _ => None,
    });
    touched.placed.iter().chain(&touched.edited).map(|&op| ir.op_name(op).to_owned()).chain(named).collect()
}

/// Whether `text`, which is in lower case, has each word of `filter`.
fn fits(text: &str, filter: &str) -> bool {
    filter.to_lowercase().split_whitespace().all(|word| text.contains(word))
}

fn searched_text(step: &Step, pass: &PassRun, ops: &[String]) -> String {
    let (number, subject) = (step.number.to_string(), step_subject(step));
    let mut words = vec![&*number, &*step.title, &*subject, &*pass.name, &*pass.options];
    words.extend(step.is_note.then_some("note"));
    words.extend(ops.iter().map(String::as_str));
    words.sort_unstable();
    words.dedup();
    words.join(" ").to_lowercase()
}

fn number_of(index: usize) -> u32 {
    index as u32 + 1
}
