//! From dumps to invocations of passes: what each found, what it left, and in which order to show them.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::log::{Dump, Header};
use super::module::Module;
use super::slabs::{Roots, Slab, SlabKind};

/// One pass on one op. The log has shown at least one side.
pub struct Invocation {
    pub header: Header,
    pub before: Option<Vec<Slab>>,
    pub after: Option<Vec<Slab>>,
    /// Those of the log's diagnostics that arose while it ran.
    pub diagnostics: Range<usize>,
    /// How many earlier invocations of this pass were on an op with this key.
    pub turn: usize,
}

impl Invocation {
    pub fn shown(&self) -> &[Slab] {
        self.before.as_deref().or(self.after.as_deref()).unwrap_or_default()
    }

    pub fn key(&self) -> &Rc<str> {
        &self.shown()[0].key
    }

    fn is_on_container(&self) -> bool {
        self.shown()[0].kind == SlabKind::Head
    }
}

/// The invocations, grouped by pass.
pub fn passes_of(dumps: Vec<Dump>, diagnostic_count: usize, roots: &Rc<Roots>) -> Vec<Vec<Invocation>> {
    let mut invocations = pair_up(dumps, diagnostic_count);
    let mut turns = FxHashMap::<(Rc<str>, Rc<str>), usize>::default();
    for invocation in &mut invocations {
        let count = turns.entry((invocation.header.pass.clone(), invocation.key().clone())).or_default();
        invocation.turn = std::mem::replace(count, *count + 1);
    }
    fill_in_results(&mut invocations, Module::new(roots.clone()));
    group(invocations)
}

fn pair_up(dumps: Vec<Dump>, diagnostic_count: usize) -> Vec<Invocation> {
    let next_diagnostics = dumps.iter().skip(1).map(|dump| dump.header.diagnostics).chain([diagnostic_count]);
    let next_diagnostics: Vec<usize> = next_diagnostics.collect();
    let (mut invocations, mut given_out) = (Vec::<Option<Invocation>>::new(), 0);
    let mut started = FxHashMap::<(Rc<str>, Rc<str>), usize>::default();
    for (Dump { header, slabs }, next) in dumps.into_iter().zip(next_diagnostics) {
        let name = (header.pass.clone(), slabs[0].key.clone());
        let end = if header.is_before { next } else { header.diagnostics };
        let mut diagnostics = std::mem::replace(&mut given_out, end)..end;
        let (before, after) = if header.is_before {
            started.insert(name, invocations.len());
            (Some(slabs), None)
        } else {
            // A pass takes its place where it ends, after the passes that it ran itself.
            let start = started.remove(&name).and_then(|index| invocations[index].take());
            diagnostics.start = start.as_ref().map_or(diagnostics.start, |start| start.diagnostics.start);
            (start.and_then(|start| start.before), Some(slabs))
        };
        invocations.push(Some(Invocation { header, before, after, diagnostics, turn: 0 }));
    }
    invocations.into_iter().flatten().collect()
}

/// Where the log has no dump after a pass, its result is what the later dumps begin with.
fn fill_in_results(invocations: &mut [Invocation], mut later: Module) {
    let first = invocations.iter().position(|invocation| invocation.after.is_none()).unwrap_or(invocations.len());
    for invocation in invocations[first..].iter_mut().rev() {
        let Some(before) = &invocation.before else { continue };
        let found = later.find(before, invocation.turn);
        if invocation.after.is_none() {
            let is_in_pieces = later.roots.has(before) && !later.has_root();
            invocation.after = found
                .clone()
                .map(|range| if is_in_pieces { overlay(before, &later) } else { later.slabs[range].to_vec() });
        }
        later.put(found, before);
    }
}

fn overlay(module: &[Slab], pieces: &Module) -> Vec<Slab> {
    let mut whole = Module::new(pieces.roots.clone());
    whole.put(None, module);
    pieces.outermost().for_each(|piece| whole.put(whole.find(piece, 0), piece));
    whole.slabs
}

/// MLIR takes each function through all its passes, and threads mix them up. Functions do not depend on each other,
/// so between two passes on a module they may as well go through each pass together.
fn group(invocations: Vec<Invocation>) -> Vec<Vec<Invocation>> {
    let (mut passes, mut stretch_start) = (Vec::<Vec<Invocation>>::new(), 0);
    let mut next_pass = FxHashMap::<Rc<str>, usize>::default();
    for invocation in invocations {
        if invocation.is_on_container() {
            passes.push(vec![invocation]);
            (stretch_start, next_pass) = (passes.len(), FxHashMap::default());
            continue;
        }
        let next = next_pass.entry(invocation.key().clone()).or_insert(stretch_start);
        let index = (*next..passes.len()).find(|&index| passes[index][0].header.pass == invocation.header.pass);
        *next = index.unwrap_or(passes.len()) + 1;
        match index {
            Some(index) => passes[index].push(invocation),
            None => passes.push(vec![invocation]),
        }
    }
    passes
}
