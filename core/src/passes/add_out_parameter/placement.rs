//! The default mode's plan for one function: how each returned value gets into its out-parameter.

use std::cell::RefCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::back_view::{ALLOC, CAST, Chain, Inverse, STORE, is_determined, source};
use super::connect::{Placement, Site};
use crate::analysis::{Access, AccessKind, Buffers, Origin, Sequence, Subject};
use crate::dialects::func;
use crate::ir::{Ir, Message, Op, Value, msg};
use crate::passes::out_params::{Context, Fate, Homes};

pub(super) struct Plan {
    /// In the order in which they are to be carried out.
    pub(super) placements: Vec<(Site, Placement)>,
    pub(super) homes: Homes,
}

pub(super) fn plan(cx: &Context) -> Plan {
    let fates = &cx.function.fates;
    let mut planner = Planner {
        cx,
        ir: cx.ir,
        buffers: cx.buffers,
        sequence: &cx.sequence,
        returns: &cx.returns,
        converted: (0..fates.len()).filter(|&position| fates[position] == Fate::Converted).collect(),
        homes: Homes::default(),
        tenants: FxHashMap::default(),
        holders: RefCell::default(),
    };
    let mut sites: Vec<Site> = planner.returns.iter().flat_map(|&op| planner.sites(op)).collect();
    // A buffer that is returned as it is has the first claim, ahead of any view of it.
    sites.sort_by_key(|&site| !planner.chain(site).views.is_empty());
    let mut chosen: FxHashMap<Site, Placement> = sites.into_iter().map(|site| (site, planner.place(site))).collect();

    let mut placements = Vec::new();
    for &return_op in planner.returns {
        let (copies, direct): (Vec<Site>, Vec<Site>) =
            planner.sites(return_op).partition(|site| matches!(chosen[site], Placement::Copy(_)));
        let copies =
            planner.order_copies(copies).expect("no root is given a home that would make copies wait for each other");
        placements.extend(direct.into_iter().chain(copies).filter_map(|site| chosen.remove_entry(&site)));
    }
    Plan { placements, homes: planner.homes }
}

struct Planner<'a> {
    cx: &'a Context<'a>,
    ir: &'a Ir,
    buffers: &'a Buffers,
    sequence: &'a Sequence,
    returns: &'a [Op],
    converted: Vec<usize>,
    homes: Homes,
    /// For each result, the roots whose contents are kept in its out-parameter, in place or mirrored.
    tenants: FxHashMap<usize, Vec<Value>>,
    /// For each `return` with a copy, the first and the last result that may be each origin.
    holders: RefCell<FxHashMap<Op, [FxHashMap<Origin, usize>; 2]>>,
}

/// Why a value cannot be placed in some way, to follow "because".
type Obstacle = Message;

impl Planner<'_> {
    fn sites(&self, return_op: Op) -> impl Iterator<Item = Site> {
        self.converted.iter().map(move |&position| Site { return_op, position })
    }

    fn value(&self, site: Site) -> Value {
        self.ir.operand(site.return_op, site.position)
    }

    fn chain(&self, site: Site) -> Chain {
        Chain::of(self.ir, self.value(site))
    }

    fn place(&mut self, site: Site) -> Placement {
        let chain = self.chain(site);
        let placement = match self.homes.get(&chain.root) {
            Some(&home) if home != site.position => self.try_mirror(site, &chain, home).map(Placement::Mirror),
            _ => self.try_in_place(site, &chain).map(|()| Placement::InPlace(chain.root)),
        };
        let tenants = self.tenants.entry(site.position).or_default();
        if placement.is_ok() && !tenants.contains(&chain.root) {
            tenants.push(chain.root);
        }
        placement.unwrap_or_else(|obstacle| Placement::Copy(self.with_lost_aliases(site, obstacle)))
    }

    fn try_in_place(&mut self, site: Site, chain: &Chain) -> Result<(), Obstacle> {
        let (ir, root) = (self.ir, chain.root);
        let is_new = ir.defined_by(root, ALLOC).is_some() || self.cx.graph.is_converted_result(ir, root);
        let Some(definition) = ir.defining_op(root).filter(|_| is_new) else {
            return Err(self.why_no_allocation(root));
        };
        if chain.inverse(ir).is_none() {
            return Err(msg!("a {} need not have the layout and the sizes of {}", ir.type_of(self.value(site)), root));
        }
        if self.homes.contains_key(&root) {
            return Ok(());
        }
        self.cx.obstacle_to_moving(root).map_or(Ok(()), Err)?;
        let unreturned = self.check_other_returns(site, root, definition)?;
        self.check_room(site.position, root)?;

        self.homes.insert(root, site.position);
        let needs_copy = |site: &Site| !self.is_at_home(*site);
        if unreturned.iter().any(|&op| self.order_copies(self.sites(op).filter(needs_copy).collect()).is_none()) {
            self.homes.remove(&root);
            return Err(msg!("at another `return`, a copy into that out-parameter would overwrite {} too early", root));
        }
        Ok(())
    }

    fn why_no_allocation(&self, root: Value) -> Obstacle {
        let ir = self.ir;
        match (&self.buffers.origins(root)[..], ir.defining_op(root)) {
            ([only @ (Origin::Argument(_) | Origin::Global(_))], _) => {
                msg!("its memory belongs to {}", only.describe(ir, self.cx.function.op))
            }
            (_, Some(view)) if ir.view_source(root).is_some() => {
                msg!("{} is a {}, which cannot be inverted", root, view)
            }
            ([_, _, ..], _) => msg!("which buffer {} is, is known only at run time", root),
            (_, Some(op)) => msg!("{} comes from {}, not from `memref.alloc`", root, op),
            (_, None) => msg!("{} arrives as a block argument", root),
        }
    }

    /// Gives the `return`s that may follow `definition` and give something other than `root` for this result.
    fn check_other_returns(&self, site: Site, root: Value, definition: Op) -> Result<Vec<Op>, Obstacle> {
        let ir = self.ir;
        let later = self.returns.iter().copied().filter(|&op| self.sequence.may_follow(ir, definition, op));
        let later: Vec<Site> = later.map(|return_op| Site { return_op, ..site }).collect();
        if !ir.has_static_shape(ir.type_of(self.value(site)))
            && later.iter().any(|&it| self.value(it) != self.value(site))
        {
            return Err(msg!("another `return` may give a buffer of another size, which {} would not fit", root));
        }
        let others: Vec<Op> =
            later.into_iter().filter(|&it| self.whole_root(it) != Some(root)).map(|it| it.return_op).collect();
        match self.buffers.first_access(Origin::Made(root), AccessKind::Lend).filter(|_| !others.is_empty()) {
            Some(op) => Err(msg!("{} may hold on to {}, which another `return` would overwrite", op, root)),
            None => Ok(others),
        }
    }

    /// Buffers can take turns in an out-parameter only if each is done with before the next is made.
    fn check_room(&self, position: usize, root: Value) -> Result<(), Obstacle> {
        let outlasts = |first: Value, second: Value| {
            self.ir.defining_op(second).is_some_and(|made| {
                let is_later =
                    |access: &Access| access.op == made || self.sequence.may_follow(self.ir, made, access.op);
                let made_first = self
                    .ir
                    .defining_op(first)
                    .is_some_and(|op| op == made || self.sequence.may_follow(self.ir, op, made));
                made_first && self.buffers.accesses(Origin::Made(first)).iter().any(is_later)
            })
        };
        let mut tenants = self.tenants.get(&position).into_iter().flatten();
        match tenants.find(|&&other| other != root && (outlasts(other, root) || outlasts(root, other))) {
            Some(&other) => Err(msg!("{} is live together with {}, which is kept in that out-parameter", root, other)),
            None => Ok(()),
        }
    }

    /// Mirrors only a reshaped view of an allocation that is returned beside it, as AKG's pass does.
    fn try_mirror(&self, site: Site, chain: &Chain, home: usize) -> Result<Vec<Op>, Obstacle> {
        let (ir, root, value) = (self.ir, chain.root, self.value(site));
        let taken = msg!("{} is kept in the out-parameter of result {}", root, home);
        let [view] = chain.views[..] else { return Err(taken) };
        let is_source_returned = self.value(Site { position: home, ..site }) == source(ir, view);
        if ir.is(view, CAST) || !is_source_returned || ir.defined_by(root, ALLOC).is_none() {
            return Err(taken);
        }
        let no_mirror = |cause: Message| msg!("{}, and its stores cannot be mirrored: {}", taken.clone(), cause);
        let mut stores = Vec::new();
        for Access { op, kind, through } in self.buffers.accesses(Origin::Made(root)) {
            match kind {
                AccessKind::Read
                | AccessKind::Return
                | AccessKind::Layout
                | AccessKind::Align(_)
                | AccessKind::Address => {}
                AccessKind::Write if ir.is(op, STORE) && through == Subject::Value(root) => stores.push(op),
                _ => {
                    let alias = if let Subject::Value(alias) = through { alias } else { root };
                    return Err(no_mirror(msg!("{} may write it too, through {}", op, alias)));
                }
            }
        }
        if let Some(user) = ir.users(value).find(|&user| !ir.is(user, func::RETURN)) {
            return Err(no_mirror(msg!("{} uses {}", user, value)));
        }
        let is_always_returned =
            || self.returns.iter().all(|&return_op| self.value(Site { return_op, ..site }) == value);
        let is_sized = ir.has_static_shape(ir.type_of(value)) || is_always_returned();
        if !is_determined(ir, view) || chain.inverse(ir) != Some(Inverse::ViewByView) || !is_sized {
            return Err(no_mirror(msg!("the out-parameter does not give the sizes of {}", root)));
        }
        self.check_room(site.position, root).map_err(no_mirror)?;
        Ok(stores)
    }

    /// The root that the value at `site` shows all of.
    fn whole_root(&self, site: Site) -> Option<Value> {
        let chain = self.chain(site);
        chain.inverse(self.ir).map(|_| chain.root)
    }

    fn is_at_home(&self, site: Site) -> bool {
        self.whole_root(site).is_some_and(|root| self.homes.get(&root) == Some(&site.position))
    }

    /// An order for the copies at one `return` in which none reads an out-parameter that has been overwritten.
    fn order_copies(&self, copies: Vec<Site>) -> Option<Vec<Site>> {
        let reads = |site: Site| -> FxHashSet<usize> {
            let home =
                |origin: &Origin| if let Origin::Made(root) = origin { self.homes.get(root).copied() } else { None };
            self.buffers.origins(self.value(site)).iter().filter_map(home).collect()
        };
        let mut readers = FxHashMap::<usize, usize>::default();
        copies.iter().flat_map(|&site| reads(site)).for_each(|position| *readers.entry(position).or_default() += 1);
        let (mut waiting, mut order) = (copies, Vec::new());
        while !waiting.is_empty() {
            let done = order.len();
            order.extend(waiting.extract_if(.., |site| readers.get(&site.position).is_none_or(|&count| count == 0)));
            if order.len() == done {
                return None;
            }
            order[done..]
                .iter()
                .flat_map(|&site| reads(site))
                .for_each(|position| *readers.entry(position).or_default() -= 1);
        }
        Some(order)
    }

    /// Callers outside the module cannot be checked, so they are told what a copy changes.
    fn with_lost_aliases(&self, site: Site, obstacle: Obstacle) -> Message {
        let origins = self.buffers.origins(self.value(site));
        let mut lost = self.cx.describe_shared(&origins);
        let mut made = origins.iter().filter(|origin| origin.made().is_some());
        lost.extend(made.find_map(|origin| self.other_holder(site, origin)).map(|other| msg!("result {}", other)));
        if lost.is_empty() { obstacle } else { msg!("{}; it no longer shares memory with {}", obstacle, lost) }
    }

    /// The position of another result at the `return` of `site` that may be `origin`.
    fn other_holder(&self, site: Site, origin: &Origin) -> Option<usize> {
        let mut holders = self.holders.borrow_mut();
        let ends = holders.entry(site.return_op).or_insert_with(|| {
            let marks: Vec<_> =
                self.sites(site.return_op).map(|it| (Subject::Value(self.value(it)), it.position)).collect();
            [self.buffers.first_reached(marks.iter().copied()), self.buffers.first_reached(marks.into_iter().rev())]
        });
        ends.iter().filter_map(|end| end.get(origin).copied()).find(|&position| position != site.position)
    }
}
