//! Doubly linked lists inside tables: a block's ops, a region's blocks, a value's uses, a block's edges.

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
