//! All terms of one proof. Equal terms are one node, so what two programs compute alike needs no solver.

use std::cell::RefCell;
use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::Budget;
use super::polynomial::Polynomials;
use crate::exec::scalar::{Builder, Format, Primitive, Term};
use crate::ir::Int;

/// What making a node costs. Finding one costs one unit.
const WORK_PER_NODE: u64 = 8;
/// Past this many nodes the budget counts as spent, which keeps memory under about 100 MB.
const MOST_NODES: usize = 1 << 20;

/// A node's operands always have lower numbers than it has.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Node {
    Constant(Int, u32),
    /// One of the unknowns that come from an origin, and its width.
    Variable(Origin, usize, u32),
    Apply(Primitive, [u32; 3]),
}

/// Where unknowns come from. Both programs get the same ones for the same origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Origin {
    Argument(usize),
    /// The position of its path among those of all globals.
    Global(usize),
    /// What an external call gives: its number, and which of its results or buffers.
    Call(usize, usize),
    /// What an op may choose, by the number of the [`Choices`](super::choices::Choices) entry.
    Choice(usize),
}

/// A value for each variable that matters. Any other is zero.
pub type Model = FxHashMap<u32, Int>;

pub struct Graph<'b> {
    pub budget: &'b Budget,
    nodes: RefCell<Vec<Node>>,
    table: RefCell<HashTable<u32>>,
    pub(super) polynomials: RefCell<Polynomials>,
}

impl Builder for Graph<'_> {
    fn constant(&self, bits: Int, width: u32) -> u32 {
        self.intern(Node::Constant(bits, width))
    }

    fn apply(&self, primitive: Primitive, operands: [u32; 3]) -> u32 {
        self.simplified(primitive, operands)
    }
}

impl<'b> Graph<'b> {
    pub fn new(budget: &'b Budget) -> Graph<'b> {
        let graph =
            Graph { budget, nodes: RefCell::default(), table: RefCell::default(), polynomials: RefCell::default() };
        // These are the numbers that `truth` gives.
        graph.constant(Int::Small(0), 1);
        graph.constant(Int::Small(-1), 1);
        graph
    }

    pub fn truth(&self, holds: bool) -> Term<'_> {
        Term::new(self, holds.into(), Format::BIT)
    }

    pub fn index(&self, number: i64) -> Term<'_> {
        Term::constant(self, number.into(), Format::INDEX)
    }

    pub fn variable(&self, origin: Origin, number: usize, format: Format) -> Term<'_> {
        Term::new(self, self.intern(Node::Variable(origin, number, format.width)), format)
    }

    /// The number of a variable, if it has been made.
    pub fn find_variable(&self, origin: Origin, number: usize, format: Format) -> Option<u32> {
        let (node, nodes) = (Node::Variable(origin, number, format.width), self.nodes.borrow());
        self.table.borrow().find(FxBuildHasher.hash_one(&node), |&id| nodes[id as usize] == node).copied()
    }

    pub fn any<'g>(&'g self, conditions: impl IntoIterator<Item = Term<'g>>) -> Term<'g> {
        conditions.into_iter().fold(self.truth(false), |any, condition| any | condition)
    }

    pub fn node(&self, id: u32) -> Node {
        self.nodes.borrow()[id as usize].clone()
    }

    /// The bits of a constant.
    pub fn bits(&self, id: u32) -> Option<Int> {
        if let Node::Constant(bits, _) = &self.nodes.borrow()[id as usize] { Some(bits.clone()) } else { None }
    }

    /// The value of a constant of up to 64 bits, read as signed.
    pub fn small(&self, term: Term) -> Option<i64> {
        self.bits(term.id)?.to_i64()
    }

    /// The operands of a node, as terms.
    pub fn operands(&self, primitive: &Primitive, ids: [u32; 3]) -> [Term<'_>; 3] {
        [0, 1, 2].map(|position| Term::new(self, ids[position], primitive.inputs[position]))
    }

    pub(super) fn intern(&self, node: Node) -> u32 {
        let (mut nodes, mut table) = (self.nodes.borrow_mut(), self.table.borrow_mut());
        let hash = FxBuildHasher.hash_one(&node);
        self.budget.spend(1);
        if let Some(&id) = table.find(hash, |&id| nodes[id as usize] == node) {
            return id;
        }
        self.budget.spend(if nodes.len() < MOST_NODES { WORK_PER_NODE } else { u64::MAX });
        nodes.push(node);
        *table.insert_unique(hash, nodes.len() as u32 - 1, |&id| FxBuildHasher.hash_one(&nodes[id as usize])).get()
    }

    /// The nodes that `root` depends on, operands first. It stops at those that are `done`, and leaves them out.
    pub fn cone(&self, root: u32, done: &dyn Fn(u32) -> bool) -> Vec<u32> {
        let (mut cone, mut seen, mut pending) = (Vec::new(), FxHashSet::default(), vec![root]);
        while let Some(id) = pending.pop() {
            if !done(id) && seen.insert(id) {
                cone.push(id);
                if let Node::Apply(_, operands) = &self.nodes.borrow()[id as usize] {
                    pending.extend(operands);
                }
            }
        }
        self.budget.spend(cone.len() as u64);
        cone.sort_unstable();
        cone
    }

    /// What `term` is under `model`, by the interpreter's arithmetic.
    pub fn evaluate(&self, term: Term, model: &Model) -> Int {
        let mut values: FxHashMap<u32, Int> = FxHashMap::default();
        for id in self.cone(term.id, &|_| false) {
            let value = match self.node(id) {
                Node::Constant(bits, _) => Some(bits),
                Node::Variable(..) => model.get(&id).cloned(),
                Node::Apply(primitive, operands) => primitive.apply(operands.each_ref().map(|id| &values[id])),
            };
            values.insert(id, value.unwrap_or(Int::Small(0)));
        }
        values[&term.id].clone()
    }
}

impl Term<'_> {
    /// Whether this condition of a [`Graph`] is the constant `holds`.
    pub(super) fn is_surely(self, holds: bool) -> bool {
        self.id == u32::from(holds)
    }
}
