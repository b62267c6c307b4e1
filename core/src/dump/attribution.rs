//! Goes through the invocations in the order of the log, and decides which op each was on and which pass made each change.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::header::Header;
use super::invocations::Invocation;
use super::module::Module;
use super::scan::is_same_program;
use super::slabs::{Roots, Slab, SlabKind, are_strangers, share_no_symbol};
use crate::syntax::{TokenKind, tokens_from};

/// MLIR's inliner, which runs a pipeline on each function between its own changes.
const INLINER: &str = "inline";
/// What stands for the name of the pass, where one dump differs from the next and no pass between them is dumped.
const UNDUMPED: &str = "passes that are not in the log";

/// An invocation with its place in the program.
pub struct Placed {
    pub invocation: Invocation,
    /// Which of the ops with its key it was on, in the order of the text.
    pub slot: usize,
    /// Whether what stands in that place is of another program, and so not what the pass found.
    pub is_fresh: bool,
    /// How often the pipeline has started again before it.
    pub program: usize,
    pub cause: Cause,
}

/// What may have made the changes of an invocation.
#[derive(Clone, PartialEq)]
pub enum Cause {
    ItsPass,
    /// Its pass, or one that the log leaves out.
    OrUndumped,
    /// Only passes that the log leaves out.
    Undumped,
    /// Its pass, in work of its own between the passes of its nested pipeline.
    BetweenNested,
    /// The inliner, and then this pass of its nested pipeline, with no dump between them.
    InlinerThen(Rc<str>),
}

struct Attribution {
    module: Module,
    placed: Vec<Placed>,
    has_one_pass: bool,
    /// How many ops have each key, where the log shows that.
    namesakes: FxHashMap<Rc<str>, usize>,
    program: usize,
    /// Whether a function has turned up since the last restart that cannot be of the program before it.
    has_new_program: bool,
    /// Whether the whole program has been dumped since the last restart.
    has_seen_whole: bool,
    /// Whether another program has turned up where no restart was seen, so that more may have done so unnoticed.
    has_hidden_restart: bool,
    /// For each key, the first pass that ran on such an op.
    first_pass: FxHashMap<Rc<str>, Rc<str>>,
    /// For each target, the last pass that ran on it.
    last_pass: FxHashMap<Rc<str>, Rc<str>>,
    /// The slot of each target that a header names, until the next dump of the whole program.
    slots: FxHashMap<Rc<str>, usize>,
    /// The keys of namesakes that may have been mixed up since the last dump of the whole program.
    guessed: FxHashSet<Rc<str>>,
}

/// The invocations, grouped by pass.
pub fn passes_of(invocations: Vec<Invocation>, roots: &Rc<Roots>) -> Vec<Vec<Placed>> {
    let may_be_nested = near_inliner(&invocations, roots);
    let mut attribution = Attribution {
        module: Module::new(roots.clone()),
        placed: Vec::new(),
        has_one_pass: invocations.iter().all(|invocation| invocation.header.pass == invocations[0].header.pass),
        namesakes: count_namesakes(&invocations, roots),
        program: 0,
        has_new_program: false,
        has_seen_whole: false,
        has_hidden_restart: false,
        first_pass: FxHashMap::default(),
        last_pass: FxHashMap::default(),
        slots: FxHashMap::default(),
        guessed: FxHashSet::default(),
    };
    invocations.into_iter().zip(may_be_nested).for_each(|(invocation, is_near)| attribution.place(invocation, is_near));
    let unbracketed = attribution.placed.iter_mut().filter(|placed| !placed.invocation.is_bracketed);
    unbracketed.for_each(|placed| placed.invocation.is_doubtful |= attribution.has_hidden_restart);
    group(attribution.placed)
}

impl Attribution {
    fn place(&mut self, mut invocation: Invocation, is_near_inliner: bool) {
        if invocation.restarts {
            self.module.make_stale();
            self.last_pass.clear();
            (self.program, self.has_new_program, self.has_seen_whole) = (self.program + 1, false, false);
        }
        let pass = invocation.header.pass.clone();
        let is_repeat =
            self.last_pass.insert(invocation.target().clone(), pass.clone()).is_some_and(|last| last == pass)
                && invocation.parent.is_none()
                && !is_near_inliner;
        let slot = self.choose_slot(&invocation, is_repeat);
        let found = self.module.find(invocation.shown(), slot);
        let is_stale = found.clone().is_some_and(|range| self.module.is_stale(range));
        let known = found.clone().map(|range| self.module.slabs[range].to_vec());
        let is_fresh = known.as_ref().is_some_and(|known| self.is_of_another_program(known, &invocation, is_stale));
        self.has_hidden_restart |= is_fresh && !is_stale;
        self.has_new_program |= is_fresh || known.is_none();
        let (known, is_guess) = (known.filter(|_| !is_fresh), self.guessed.contains(invocation.key()));

        match (&known, &invocation.before) {
            (Some(known), Some(before)) if !is_guess && !is_same_program(known, before) => {
                self.add_gap(known, &invocation, slot, is_near_inliner);
            }
            (Some(known), None) => {
                let has_other_signature = known[0].kind == SlabKind::Leaf && are_strangers(known, invocation.shown());
                invocation.is_doubtful |=
                    is_stale || is_guess || has_other_signature || is_repeat && !invocation.is_bracketed;
                // One pass twice in a row on one op, with another signature, is the mark of the next part of a test.
                self.has_hidden_restart |= is_repeat && !is_stale && are_strangers(known, invocation.shown());
            }
            _ => {}
        }
        let sides = invocation.before.as_ref().or(known.as_ref()).zip(invocation.after.as_ref());
        let is_in_inliner = is_near_inliner || invocation.parent.as_deref() == Some(INLINER);
        let is_in_inliner = is_in_inliner && !invocation.is_on_root(&self.module.roots);
        let cause = if invocation.is_bracketed {
            Cause::ItsPass
        } else if is_in_inliner && sides.is_some_and(|(before, after)| callees(before) != callees(after)) {
            Cause::InlinerThen(std::mem::replace(&mut invocation.header.pass, INLINER.into()))
        } else if self.has_one_pass || is_repeat {
            Cause::OrUndumped
        } else {
            Cause::ItsPass
        };

        self.module.put(found, invocation.after.as_deref().unwrap_or(invocation.shown()));
        if self.module.roots.has(invocation.shown()) {
            self.has_seen_whole = true;
            self.slots.clear();
            self.guessed.clear();
        }
        self.placed.push(Placed { invocation, slot, is_fresh, program: self.program, cause });
    }

    /// `is_repeat` says that the last pass on an op of this name was the same one.
    fn choose_slot(&mut self, invocation: &Invocation, is_repeat: bool) -> usize {
        let (key, shown, turn) = (invocation.key(), invocation.shown(), invocation.turn);
        let is_whole = self.module.roots.has(shown);
        let named = invocation.header.target.as_ref().filter(|_| !is_whole);
        if let Some(&slot) = named.and_then(|target| self.slots.get(target)) {
            return slot;
        }
        let (present, all) = (self.module.count(key), self.namesakes.get(key).copied());
        let is_first_pass = *self.first_pass.entry(key.clone()).or_insert_with(|| invocation.header.pass.clone())
            == invocation.header.pass;
        // On one thread each namesake has its share of the dumps in turn. On several, they all start at once.
        let is_due = |all| is_first_pass && (turn.slot_among(all) >= present || turn.position == present);
        let is_unseen = !is_whole && all.is_some_and(|all| present < all && (named.is_some() || is_due(all)));
        let (slot, is_guess) = if is_unseen { (present, false) } else { self.module.choose(shown, turn) };
        if !is_whole && (is_guess || is_repeat && all.is_none()) {
            self.guessed.insert(key.clone());
        }
        self.slots.extend(named.map(|target| (target.clone(), slot)));
        slot
    }

    /// `is_stale` says that the pipeline seems to have started again since some of `known` was dumped.
    fn is_of_another_program(&self, known: &[Slab], invocation: &Invocation, is_stale: bool) -> bool {
        let (shown, is_whole) = (invocation.shown(), self.module.roots.has(invocation.shown()));
        let starts_elsewhere = invocation.before.is_some() && !is_same_program(known, shown);
        is_whole && !invocation.is_bracketed && share_no_symbol(known, shown)
            || is_stale && (starts_elsewhere || is_whole && self.has_new_program || are_strangers(known, shown))
    }

    /// Adds an invocation for the changes from `known` to what `next` started from.
    fn add_gap(&mut self, known: &[Slab], next: &Invocation, slot: usize, is_near_inliner: bool) {
        // The first dump of the whole program differs from its functions alone without any pass.
        if self.module.roots.has(next.shown()) && !self.has_seen_whole {
            return;
        }
        let parent = next.parent.clone().or_else(|| is_near_inliner.then(|| INLINER.into()));
        let cause = if parent.is_some() { Cause::BetweenNested } else { Cause::Undumped };
        let invocation = Invocation {
            header: Header { pass: parent.unwrap_or_else(|| UNDUMPED.into()), failed: false, ..next.header.clone() },
            before: Some(known.to_vec()),
            after: next.before.clone(),
            is_doubtful: cause == Cause::Undumped && are_strangers(known, next.shown()),
            ..Invocation::default()
        };
        self.placed.push(Placed { invocation, slot, is_fresh: false, program: self.program, cause });
    }
}

/// For each invocation, whether an inliner that the log does not bracket may have changed its op just before.
fn near_inliner(invocations: &[Invocation], roots: &Roots) -> Vec<bool> {
    let is_inliner = |it: &Invocation, is_before| {
        !it.is_bracketed && &*it.header.pass == INLINER && it.header.is_before == is_before
    };
    let (mut all, mut has_started) = (Vec::new(), false);
    for stretch in invocations.split_inclusive(|invocation| invocation.is_on_root(roots)) {
        let last = &stretch[stretch.len() - 1];
        let is_near = has_started || is_inliner(last, false);
        all.extend(
            stretch.iter().map(|it| if it.is_on_root(roots) { has_started && it.before.is_some() } else { is_near }),
        );
        has_started = is_inliner(last, true);
    }
    all
}

/// The most ops with each key that one dump of the whole program has, or that the headers tell apart.
fn count_namesakes(invocations: &[Invocation], roots: &Roots) -> FxHashMap<Rc<str>, usize> {
    let (mut most, mut targets) = (FxHashMap::<Rc<str>, usize>::default(), FxHashMap::<_, FxHashSet<_>>::default());
    let mut note = |key: &Rc<str>, count: usize| {
        _ = most.entry(key.clone()).and_modify(|most| *most = count.max(*most)).or_insert(count)
    };
    for invocation in invocations {
        if roots.has(invocation.shown()) {
            let mut counts = FxHashMap::<&Rc<str>, usize>::default();
            let ops = invocation.shown().iter().filter(|slab| slab.kind != SlabKind::Tail);
            ops.for_each(|slab| *counts.entry(&slab.key).or_default() += 1);
            counts.into_iter().for_each(|(key, count)| note(key, count));
        } else if let Some(target) = &invocation.header.target {
            let named = targets.entry(invocation.key()).or_default();
            named.insert(target);
            note(invocation.key(), named.len());
        }
    }
    most
}

/// The symbols on the lines that call something, sorted.
fn callees(slabs: &[Slab]) -> Vec<&str> {
    let calls = slabs.iter().flat_map(|slab| slab.text.lines().skip(1)).filter(|line| line.contains("call"));
    let symbols = calls.flat_map(|line| tokens_from(line, 0)).filter(|token| token.kind == TokenKind::Symbol);
    let mut names: Vec<&str> = symbols.map(|token| token.text).collect();
    names.sort_unstable();
    names
}

/// MLIR takes each function through all its passes, and threads mix them up. Functions do not depend on each other,
/// so between two passes on a module they may as well go through each pass together.
fn group(all: Vec<Placed>) -> Vec<Vec<Placed>> {
    let (mut passes, mut stretch_start) = (Vec::<Vec<Placed>>::new(), 0);
    let mut next_pass = FxHashMap::<(Rc<str>, usize), usize>::default();
    for placed in all {
        let Invocation { header, restarts, .. } = &placed.invocation;
        let is_on_container = placed.invocation.shown()[0].kind == SlabKind::Head;
        if is_on_container || *restarts {
            (stretch_start, next_pass) = (passes.len() + usize::from(is_on_container), FxHashMap::default());
        }
        if is_on_container {
            passes.push(vec![placed]);
            continue;
        }
        let next = next_pass.entry((placed.invocation.key().clone(), placed.slot)).or_insert(stretch_start);
        let index = (*next..passes.len()).find(|&index| passes[index][0].invocation.header.pass == header.pass);
        *next = index.unwrap_or(passes.len()) + 1;
        match index {
            Some(index) => passes[index].push(placed),
            None => passes.push(vec![placed]),
        }
    }
    passes
}
