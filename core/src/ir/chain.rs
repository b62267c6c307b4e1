//! Doubly linked lists inside tables: a block's ops, a region's blocks, a value's uses, a block's edges.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Entity, Table};

#[derive(Clone, Copy)]
pub(super) struct ListNode<Item> {
    pub(super) prev: Option<Item>,
    pub(super) next: Option<Item>,
}

#[derive(Clone, Copy)]
pub(super) struct Ends<Item> {
    pub(super) first: Option<Item>,
    pub(super) last: Option<Item>,
}

/// One list for each owner. An item is in at most one of them; the caller knows which.
pub(super) struct Chains<Owner, Item> {
    pub(super) links: Table<Item, ListNode<Item>>,
    pub(super) ends: Table<Owner, Ends<Item>>,
}

impl<Owner, Item> Default for Chains<Owner, Item> {
    fn default() -> Self {
        Chains { links: Table::default(), ends: Table::default() }
    }
}

impl<Owner: Entity, Item: Entity> Chains<Owner, Item> {
    pub(super) fn add_owner(&mut self) {
        self.ends.push(Ends { first: None, last: None });
    }

    #[inline]
    pub(super) fn add_item(&mut self) {
        self.links.push(ListNode { prev: None, next: None });
    }

    /// Adds a new item at the head of a list. Undoing this leaves the item's own node set, but no list leads to it then.
    #[inline]
    pub(super) fn add_item_in_front(&mut self, owner: Owner) {
        let next = self.ends[owner].first;
        let item = Some(self.links.push(ListNode { prev: None, next }));
        self.ends.edit(owner).first = item;
        self.point_back(owner, next, item);
    }

    /// Links `item` in before `next`, or last.
    #[inline]
    pub(super) fn insert(&mut self, owner: Owner, item: Item, next: Option<Item>) {
        let prev = next.map_or(self.ends[owner].last, |next| self.links[next].prev);
        *self.links.edit(item) = ListNode { prev, next };
        self.point_forward(owner, prev, Some(item));
        self.point_back(owner, next, Some(item));
    }

    pub(super) fn push_front(&mut self, owner: Owner, item: Item) {
        let next = self.ends.edit(owner).first.replace(item);
        *self.links.edit(item) = ListNode { prev: None, next };
        self.point_back(owner, next, Some(item));
    }

    pub(super) fn remove(&mut self, owner: Owner, item: Item) {
        let ListNode { prev, next } = std::mem::replace(self.links.edit(item), ListNode { prev: None, next: None });
        self.point_forward(owner, prev, next);
        self.point_back(owner, next, prev);
    }

    pub(super) fn iter(&self, owner: Owner) -> impl Iterator<Item = Item> + Clone {
        std::iter::successors(self.ends[owner].first, |&item| self.links[item].next)
    }

    pub(super) fn iter_back(&self, owner: Owner) -> impl Iterator<Item = Item> + Clone {
        std::iter::successors(self.ends[owner].last, |&item| self.links[item].prev)
    }

    /// Some different items of the list of `owner`, in its order. The start of the list and each item walk on in step to
    /// the next of them, until the order is plain, so the two longest stretches between them are not walked.
    pub(super) fn in_order(&self, owner: Owner, items: &[Item]) -> Vec<Item> {
        let wanted: FxHashSet<Item> = items.iter().copied().collect();
        // `None` is the start of the list where a walk sets out, and its end where one arrives.
        let mut walks = Vec::from_iter(items.iter().copied().map(Some).chain([None]).map(|from| (from, from)));
        let mut predecessors = FxHashMap::default();
        while walks.len() > 2 {
            walks.retain_mut(|(from, at)| {
                *at = at.map_or(self.ends[owner].first, |item| self.links[item].next);
                let has_arrived = at.is_none_or(|item| wanted.contains(&item));
                predecessors.extend(has_arrived.then_some((*at, *from)));
                !has_arrived
            });
        }
        let run_up_to =
            |last| std::iter::successors(Some(last), |&it: &Option<Item>| predecessors.get(&Some(it?)).copied());
        let mut lasts = Vec::from_iter(walks.iter().map(|walk| walk.0));
        if lasts.first().is_some_and(|&last| run_up_to(last).all(|item| item.is_some())) {
            lasts.reverse();
        }
        lasts.extend(predecessors.get(&None));
        let mut ordered: Vec<Item> = lasts.into_iter().rev().flat_map(run_up_to).flatten().collect();
        ordered.reverse();
        ordered
    }

    #[inline]
    fn point_forward(&mut self, owner: Owner, from: Option<Item>, to: Option<Item>) {
        match from {
            Some(item) => self.links.edit(item).next = to,
            None => self.ends.edit(owner).first = to,
        }
    }

    #[inline]
    fn point_back(&mut self, owner: Owner, from: Option<Item>, to: Option<Item>) {
        match from {
            Some(item) => self.links.edit(item).prev = to,
            None => self.ends.edit(owner).last = to,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ir::{Block, Op};

    #[test]
    fn any_choice_of_items_is_put_in_the_order_of_its_list() {
        let (mut random, owner) = (fastrand::Rng::with_seed(1), Block::from_index(0));
        for length in 0..200 {
            let mut chains = Chains::<Block, Op>::default();
            let mut all: Vec<Op> = (0..length).map(Op::from_index).collect();
            random.shuffle(&mut all);
            chains.add_owner();
            all.iter().for_each(|_| chains.add_item());
            all.iter().for_each(|&item| chains.insert(owner, item, None));
            let rarity = random.usize(1..60);
            all.retain(|_| random.usize(..rarity) == 0);
            let mut chosen = all.clone();
            random.shuffle(&mut chosen);
            assert_eq!(chains.in_order(owner, &chosen), all);
        }
    }
}
