//! The two sides of a step as programs that stand alone: what changed, with what calls it and what it needs.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::slabs::{Slab, SlabKind, join, leaves};

#[derive(Default)]
pub struct Excerpt {
    pub texts: [String; 2],
    /// The function that the pass ran on, if it ran on one.
    pub function: Option<String>,
    /// Whether the two texts may not be what the pass had before it and left.
    pub is_doubtful: bool,
    /// A symbol that they need, and that no dump shows.
    pub missing: Option<String>,
    /// A symbol that the pass may have changed, and that no earlier dump shows.
    pub unseen: Option<String>,
}

/// Every version of each function and global that the log shows.
#[derive(Default)]
pub struct Library(FxHashMap<String, Versions>);

#[derive(Default)]
struct Versions {
    texts: Vec<(Moment, Rc<str>)>,
    last_seen: Option<Moment>,
    has_namesakes: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Moment {
    /// How often the pipeline has started again.
    pub program: usize,
    /// Twice the index of a step for its start, and one more for its end.
    pub time: usize,
}

impl Library {
    pub fn add(&mut self, slabs: &[Slab], moment: Moment) {
        for (name, slab) in leaves(slabs).filter_map(|slab| Some((slab.symbol()?, slab))) {
            let versions = self.0.entry(name.to_owned()).or_default();
            versions.has_namesakes |= versions.last_seen.replace(moment) == Some(moment);
            if versions.texts.last().is_none_or(|(last, text)| last.program != moment.program || *text != slab.text) {
                versions.texts.push((moment, slab.text.clone()));
            }
        }
    }

    /// Two sides that lack the rest of their module: a function, or all the functions that the log has shown so far.
    pub fn complete(&self, sides: &[Vec<Slab>; 2], moment: Moment) -> Excerpt {
        let seen: FxHashSet<&str> = leaves(&sides[0]).filter_map(Slab::symbol).collect();
        let unseen = leaves(&sides[1]).filter_map(Slab::symbol).find(|name| !seen.contains(name));
        let is_function = sides[1][0].kind == SlabKind::Leaf;
        let mut excerpt = Excerpt {
            function: sides[0][0].symbol().filter(|_| is_function).map(str::to_owned),
            unseen: unseen.filter(|_| !is_function).map(str::to_owned),
            ..Excerpt::default()
        };
        let needed = needed(&sides[1], seen.iter().copied());
        for (number, side) in sides.iter().enumerate() {
            let is_wanted =
                |slab: &&Slab| number == 0 || is_function || slab.symbol().is_some_and(|it| needed.contains(it));
            let own: Vec<Slab> = leaves(side).filter(is_wanted).cloned().collect();
            excerpt.texts[number] = self.with_dependencies(own, moment, &mut excerpt);
        }
        excerpt
    }

    fn with_dependencies(&self, mut slabs: Vec<Slab>, moment: Moment, excerpt: &mut Excerpt) -> String {
        let mut names: FxHashSet<String> = slabs.iter().filter_map(Slab::symbol).map(str::to_owned).collect();
        let mut done = 0;
        while let Some(user) = slabs.get(done).cloned() {
            for name in user.mentions().filter(|&name| names.insert(name.to_owned())) {
                match self.find(name, moment) {
                    Some((text, is_sure)) => {
                        excerpt.is_doubtful |= !is_sure;
                        slabs.push(Slab { text, ..user.clone() });
                    }
                    None => _ = excerpt.missing.get_or_insert_with(|| name.to_owned()),
                }
            }
            done += 1;
        }
        slabs.iter().map(|slab| &*slab.text).collect()
    }

    /// The version at `moment`, or else the nearest one, and whether it is surely the op that is meant.
    fn find(&self, name: &str, moment: Moment) -> Option<(Rc<str>, bool)> {
        let versions = self.0.get(name)?;
        let remoteness =
            |at: &Moment| (at.program != moment.program, at.time > moment.time, at.time.abs_diff(moment.time));
        let (at, text) = versions.texts.iter().min_by_key(|(at, _)| remoteness(at))?;
        Some((text.clone(), at.program == moment.program && !versions.has_namesakes))
    }
}

/// Two dumps of a module, less the ops that have nothing to do with what changed. So one that cannot be read, or takes
/// long to run, stands only in the way of its own steps. `function` is the one that the pass ran on, if it is known.
pub fn narrow(sides: &[Vec<Slab>; 2], function: Option<&str>) -> Excerpt {
    let all: Vec<Slab> = sides.concat();
    let changed: Option<FxHashSet<&str>> = changed_leaves(sides).into_iter().flatten().map(Slab::symbol).collect();
    let function =
        function.filter(|&name| leaves(&sides[0]).any(|slab| slab.depth == 1 && slab.symbol() == Some(name)));
    let kept = changed.map(|changed| {
        let uses = leaves(&all).filter_map(|slab| Some((slab.symbol()?, slab)));
        let callers = uses.flat_map(|(user, slab)| slab.mentions().map(move |name| (name, user)));
        needed(&all, reach(changed, callers.filter(|_| function.is_none())))
    });
    // What is left of a pass that only removes or adds ops is that the others still behave as they did.
    let stays = |kept: &FxHashSet<&str>| {
        sides.iter().all(|side| leaves(side).any(|slab| slab.symbol().is_some_and(|it| kept.contains(it))))
    };
    let kept = kept.filter(stays);
    let is_kept = |slab: &Slab| kept.as_ref().is_none_or(|kept| slab.symbol().is_some_and(|name| kept.contains(name)));
    let texts = sides.each_ref().map(|side| {
        let mut slabs = Vec::<Slab>::new();
        for slab in side.iter().filter(|slab| slab.kind != SlabKind::Leaf || slab.depth == 0 || is_kept(slab)) {
            let closes = slab.kind == SlabKind::Tail && slab.depth > side[0].depth;
            if slabs.pop_if(|last| closes && last.kind == SlabKind::Head).is_none() {
                slabs.push(slab.clone());
            }
        }
        join(&slabs)
    });
    Excerpt { texts, function: function.map(str::to_owned), ..Excerpt::default() }
}

/// The ops of each side that the other does not have as they are.
pub fn changed_leaves(sides: &[Vec<Slab>; 2]) -> [Vec<&Slab>; 2] {
    [0, 1].map(|side| {
        let mut others = FxHashMap::<&str, usize>::default();
        leaves(&sides[1 - side]).for_each(|slab| *others.entry(&slab.text).or_default() += 1);
        let mut is_matched =
            |slab: &Slab| others.get_mut(&*slab.text).filter(|left| **left > 0).map(|left| *left -= 1).is_some();
        leaves(&sides[side]).filter(|slab| !is_matched(slab)).collect()
    })
}

/// `names`, and all that the ops with those names mention, however indirectly.
fn needed<'a>(slabs: &'a [Slab], names: impl IntoIterator<Item = &'a str>) -> FxHashSet<&'a str> {
    let users = leaves(slabs).filter_map(|slab| Some((slab.symbol()?, slab)));
    reach(names, users.flat_map(|(user, slab)| slab.mentions().map(move |name| (user, name))))
}

fn reach<'a>(
    starts: impl IntoIterator<Item = &'a str>,
    edges: impl Iterator<Item = (&'a str, &'a str)>,
) -> FxHashSet<&'a str> {
    let mut next = FxHashMap::<&str, Vec<&str>>::default();
    edges.for_each(|(from, to)| next.entry(from).or_default().push(to));
    let (mut pending, mut reached) = (Vec::from_iter(starts), FxHashSet::default());
    while let Some(name) = pending.pop() {
        reached.insert(name);
        pending.extend(next.remove(name).unwrap_or_default());
    }
    reached
}
