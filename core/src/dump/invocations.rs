//! From dumps to invocations of passes: what each found and what it left, as far as the headers tell.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::header::Header;
use super::log::Dump;
use super::module::{MOST_THREADS, Module, Turn};
use super::slabs::{Roots, Slab, are_strangers, distance, leaves};

/// One pass on one op. The log has shown at least one side.
#[derive(Clone, Default)]
pub struct Invocation {
    pub header: Header,
    pub before: Option<Vec<Slab>>,
    pub after: Option<Vec<Slab>>,
    /// Whether the log has a dump of its own before it and after it, so that no other pass can hide in its changes.
    pub is_bracketed: bool,
    /// Those of the log's diagnostics that arose while it ran.
    pub diagnostics: Range<usize>,
    /// The pass whose nested pipeline it is part of, where the log shows that.
    pub parent: Option<Rc<str>>,
    pub turn: Turn,
    /// Whether the pipeline seems to start again here, as it does for each part of `--split-input-file`.
    pub restarts: bool,
    /// Whether its two sides may be of different programs, or of different ops with one name.
    pub is_doubtful: bool,
}

impl Invocation {
    pub fn shown(&self) -> &[Slab] {
        self.before.as_deref().or(self.after.as_deref()).unwrap_or_default()
    }

    pub fn key(&self) -> &Rc<str> {
        &self.shown()[0].key
    }

    /// What the op that it ran on is known by. Under `--mlir-print-ir-module-scope` that is not the op shown.
    pub fn target(&self) -> &Rc<str> {
        self.header.target.as_ref().unwrap_or(self.key())
    }

    fn shows_a_symbol(&self) -> bool {
        leaves(self.shown()).any(|slab| slab.symbol().is_some())
    }

    pub fn is_on_root(&self, roots: &Roots) -> bool {
        self.header.target.is_none() && roots.has(self.shown())
    }
}

/// The invocations in the order in which they ended.
pub fn invocations_of(dumps: Vec<Dump>, diagnostic_count: usize, roots: &Rc<Roots>) -> Vec<Invocation> {
    let mut invocations = pair_up(dumps, diagnostic_count, roots);
    mark_restarts(&mut invocations, roots);
    mark_parts_without_functions(&mut invocations, roots);
    for stretch in invocations.split_inclusive_mut(|invocation| invocation.is_on_root(roots)) {
        count_turns(stretch);
    }
    fill_in_results(&mut invocations, Module::new(roots.clone()));
    invocations
}

fn pair_up(dumps: Vec<Dump>, diagnostic_count: usize, roots: &Roots) -> Vec<Invocation> {
    let name_of = |dump: &Dump| (dump.header.pass.clone(), dump.header.target.clone(), dump.slabs[0].key.clone());
    let mut unended = FxHashMap::<_, isize>::default();
    dumps
        .iter()
        .for_each(|dump| *unended.entry(name_of(dump)).or_default() += if dump.header.is_before { 1 } else { -1 });
    let next_diagnostics = dumps.iter().skip(1).map(|dump| dump.header.diagnostics).chain([diagnostic_count]);
    let next_diagnostics: Vec<usize> = next_diagnostics.collect();

    let (mut invocations, mut given_out) = (Vec::<Option<Invocation>>::new(), 0);
    let mut started = FxHashMap::<_, Vec<usize>>::default();
    for (dump, next) in dumps.into_iter().zip(next_diagnostics) {
        let name = name_of(&dump);
        let (all_end, starts, Dump { header, slabs }) = (unended[&name] == 0, started.entry(name).or_default(), dump);
        let end = if header.is_before { next } else { header.diagnostics };
        let diagnostics = std::mem::replace(&mut given_out, end)..end;
        let mut invocation = Invocation { header, diagnostics, ..Invocation::default() };
        if invocation.header.is_before {
            // Several are under way at once only on threads. Otherwise an earlier start is one whose end is not dumped.
            if !all_end || starts.len() == MOST_THREADS {
                starts.clear();
            }
            starts.push(invocations.len());
            invocation.before = Some(slabs);
        } else {
            let unlikeness =
                |&at: &usize| invocations[starts[at]].as_ref().map(|start| distance(start.shown(), &slabs));
            let likest = if starts.len() == 1 { Some(0) } else { (0..starts.len()).min_by_key(unlikeness) };
            invocation.after = Some(slabs);
            likest.into_iter().for_each(|at| join_start(&mut invocation, &mut invocations[starts.remove(at)..], roots));
        }
        invocations.push(Some(invocation));
    }
    invocations.into_iter().flatten().collect()
}

/// Joins the end of an invocation to its start, which is the first of `since`.
fn join_start(end: &mut Invocation, since: &mut [Option<Invocation>], roots: &Roots) {
    let [start, nested @ ..] = since else { return };
    end.is_bracketed = true;
    match start {
        // Nothing runs beside a pass on the whole program, so what came between is its nested pipeline. The start stays
        // where it is, to show the program, and the end goes on from what that pipeline left.
        Some(opening) if opening.is_on_root(roots) && nested.iter().any(Option::is_some) => {
            (opening.after, opening.is_bracketed) = (opening.before.clone(), true);
            nested
                .iter_mut()
                .flatten()
                .for_each(|inner| _ = inner.parent.get_or_insert_with(|| end.header.pass.clone()));
        }
        _ => {
            let Some(start) = start.take() else { return };
            (end.before, end.diagnostics.start) = (start.before, start.diagnostics.start);
        }
    }
}

/// A log does not say where one program ends and the next begins. But there the first pass follows the last one, on an
/// op that has been through the pipeline, and every pass of the log occurs both earlier and later.
fn mark_restarts(invocations: &mut [Invocation], roots: &Roots) {
    let mut spans = FxHashMap::<Rc<str>, Range<usize>>::default();
    for (index, invocation) in invocations.iter().enumerate() {
        spans.entry(invocation.header.pass.clone()).or_insert(index..index).end = index + 1;
    }
    let earliest = spans.values().map(|span| span.start + 1).max().unwrap_or(0);
    let possible = earliest..spans.values().map(|span| span.end).min().unwrap_or(0);
    // A part without functions goes through only some of the passes.
    let first = invocations.iter().position(Invocation::shows_a_symbol).unwrap_or(0);
    let last = invocations.iter().rposition(Invocation::shows_a_symbol).unwrap_or(invocations.len() - 1);
    let mut seen = FxHashSet::default();
    for index in 1..invocations.len() {
        let [first, previous, this, last] = [first, index - 1, index, last].map(|at| &invocations[at]);
        seen.insert(previous.target().clone());
        let follows_end =
            previous.header.failed || previous.header.pass == last.header.pass && possible.contains(&index);
        let is_again = seen.contains(this.target()) || previous.is_on_root(roots);
        if follows_end && is_again && this.header.pass == first.header.pass && this.parent == first.parent {
            seen.clear();
            invocations[index].restarts = true;
        }
    }
}

/// Marks where a part without functions starts and ends, such as one that has only the RUN lines of a test. Only the
/// passes on the whole program run on it, so it is at the point where those start again.
fn mark_parts_without_functions(invocations: &mut [Invocation], roots: &Roots) {
    let on_root: Vec<usize> = (0..invocations.len()).filter(|&index| invocations[index].is_on_root(roots)).collect();
    for (&previous, &this) in on_root.iter().zip(on_root.iter().skip(1)) {
        let pass = |index: usize| &invocations[index].header.pass;
        if pass(this) == pass(on_root[0]) && pass(previous) == pass(on_root[on_root.len() - 1]) {
            invocations[previous + 1].restarts |= !invocations[previous].shows_a_symbol();
            invocations[this].restarts |= !invocations[this].shows_a_symbol();
        }
    }
}

fn count_turns(stretch: &mut [Invocation]) {
    let mut counts = FxHashMap::<Rc<str>, usize>::default();
    for invocation in stretch.iter_mut() {
        let count = counts.entry(invocation.key().clone()).or_default();
        invocation.turn.position = std::mem::replace(count, *count + 1);
    }
    for invocation in stretch {
        invocation.turn.total = counts[invocation.key()];
    }
}

/// Where the log has no dump after a pass, its result is what the later dumps begin with.
fn fill_in_results(invocations: &mut [Invocation], mut later: Module) {
    let first = invocations.iter().position(|invocation| invocation.after.is_none()).unwrap_or(invocations.len());
    for invocation in invocations[first..].iter_mut().rev() {
        if let Some(before) = &invocation.before {
            let found = later.find(before, later.choose(before, invocation.turn).0);
            if let Some(range) = found.clone().filter(|_| invocation.after.is_none()) {
                let is_in_pieces = later.roots.has(before) && !later.has_root();
                let result = if is_in_pieces { overlay(before, &later) } else { later.slabs[range.clone()].to_vec() };
                invocation.is_doubtful = later.is_stale(range);
                invocation.after =
                    Some(result).filter(|result| !(invocation.is_doubtful && are_strangers(before, result)));
            }
            later.put(found, before);
        }
        if invocation.restarts {
            later.make_stale();
        }
    }
}

fn overlay(module: &[Slab], pieces: &Module) -> Vec<Slab> {
    let mut whole = Module::new(pieces.roots.clone());
    whole.put(None, module);
    for piece in pieces.outermost() {
        whole.put(whole.find(piece, whole.choose(piece, Turn::default()).0), piece);
    }
    whole.slabs
}
