//! What is sure to have run before what.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::ir::{Block, Ir, Op, Region, Trait, Value, ValueDef};

/// Answers questions of dominance. A region's tree is built when first needed, so make a new one after editing edges.
#[derive(Default)]
pub struct Dominance(RefCell<FxHashMap<Region, Rc<DominatorTree>>>);

impl Dominance {
    pub fn tree(&self, ir: &Ir, region: Region) -> Rc<DominatorTree> {
        self.0.borrow_mut().entry(region).or_insert_with(|| Rc::new(DominatorTree::new(ir, region))).clone()
    }

    /// Whether control can get from the entry of its region to `block`.
    pub fn is_reachable(&self, ir: &Ir, block: Block) -> bool {
        ir.is_entry_block(block) || ir.block_region(block).is_some_and(|region| self.tree(ir, region).contains(block))
    }

    /// Whether `user` may use `value`, as far as order goes.
    pub fn is_available(&self, ir: &Ir, value: Value, user: Op) -> bool {
        match ir.value_def(value) {
            ValueDef::Result(op, _) => self.properly_dominates(ir, op, user),
            ValueDef::Argument(block, _) => self.block_dominates(ir, block, user),
        }
    }

    /// Whether `first` has finished whenever `second` starts. In a graph region, every op counts as that.
    pub fn properly_dominates(&self, ir: &Ir, first: Op, second: Op) -> bool {
        let (Some(block), Some(region)) = (ir.parent_block(first), ir.parent_region(first)) else { return false };
        match ir.ancestor_in(second, region) {
            Some(second) if ir.parent_block(second) == Some(block) => {
                first != second && ir.is_before(first, second) || ir.is_graph_region(region)
            }
            _ => self.block_dominates(ir, block, second),
        }
    }

    /// Whether control has entered `block` whenever `op` starts.
    pub fn block_dominates(&self, ir: &Ir, block: Block, op: Op) -> bool {
        let Some(region) = ir.block_region(block) else { return false };
        let Some(other) = ir.ancestor_in(op, region).and_then(|op| ir.parent_block(op)) else { return false };
        block == other || ir.is_entry_block(block) || self.tree(ir, region).dominates(block, other)
    }
}

impl Ir {
    /// Whether the ops of `region` have no order of execution. An unknown op's single block might be such a region.
    pub fn is_graph_region(&self, region: Region) -> bool {
        let owner = self.region_owner(region);
        self.only_block(region).is_some() && owner.is_some_and(|op| self.might_have_trait(op, Trait::GraphRegions))
    }

    /// The blocks that the entry can reach, each before its successors but for the edges that close loops.
    pub fn reverse_post_order(&self, region: Region) -> Vec<Block> {
        let Some(entry) = self.entry_block(region) else { return Vec::new() };
        let count = self.blocks(region).count();
        let mut seen = FxHashSet::with_capacity_and_hasher(count, FxBuildHasher);
        let (mut order, mut path) = (Vec::with_capacity(count), Vec::with_capacity(count));
        seen.insert(entry);
        path.push((entry, self.block_successors(entry).iter()));
        while let Some((block, successors)) = path.last_mut() {
            match successors.next() {
                Some(&next) if seen.insert(next) => path.push((next, self.block_successors(next).iter())),
                Some(_) => {}
                None => {
                    order.push(*block);
                    path.pop();
                }
            }
        }
        order.reverse();
        order
    }
}

/// The reachable blocks of one region, each under the nearest block that dominates it.
pub struct DominatorTree {
    /// Positions in reverse post-order, which index `nodes`.
    numbers: Numbers,
    nodes: Vec<Node>,
}

type Numbers = FxHashMap<Block, u32>;

#[derive(Clone, Default)]
struct Node {
    children: SmallVec<[Block; 4]>,
    /// The node's subtree takes `size` places in a pre-order listing of the tree, starting at `first`.
    first: usize,
    size: usize,
}

impl DominatorTree {
    fn new(ir: &Ir, region: Region) -> DominatorTree {
        let order = ir.reverse_post_order(region);
        let numbers: Numbers = order.iter().copied().zip(0..).collect();
        let parents = immediate_dominators(ir, &order, &numbers);
        let mut nodes = vec![Node { size: 1, ..Node::default() }; order.len()];
        // A parent's number is lower than its children's, so sizes add up backwards and places go out forwards.
        for number in (1..order.len()).rev() {
            nodes[parents[number]].size += nodes[number].size;
        }
        let mut taken = vec![1; order.len()];
        for (number, &parent) in parents.iter().enumerate().skip(1) {
            nodes[number].first = nodes[parent].first + taken[parent];
            taken[parent] += nodes[number].size;
            nodes[parent].children.push(order[number]);
        }
        DominatorTree { numbers, nodes }
    }

    pub fn contains(&self, block: Block) -> bool {
        self.numbers.contains_key(&block)
    }

    /// In reverse post-order.
    pub fn children(&self, block: Block) -> &[Block] {
        self.node(block).map_or(&[], |node| &node.children)
    }

    /// Every block dominates one that cannot be reached.
    pub fn dominates(&self, above: Block, below: Block) -> bool {
        let Some(below) = self.node(below) else { return true };
        self.node(above).is_some_and(|above| (above.first..above.first + above.size).contains(&below.first))
    }

    fn node(&self, block: Block) -> Option<&Node> {
        self.numbers.get(&block).map(|&number| &self.nodes[number as usize])
    }
}

/// The iteration of Cooper, Harvey and Kennedy, on positions in reverse post-order.
fn immediate_dominators(ir: &Ir, order: &[Block], numbers: &Numbers) -> Vec<usize> {
    const UNSET: usize = usize::MAX;
    let mut parents: Vec<usize> = (0..order.len()).map(|number| if number == 0 { 0 } else { UNSET }).collect();
    let mut sources = Vec::new();
    loop {
        let mut changed = false;
        for (number, &block) in order.iter().enumerate().skip(1) {
            let meet = |mut a: usize, mut b: usize| {
                while a != b {
                    if a > b { a = parents[a] } else { b = parents[b] }
                }
                a
            };
            sources.extend(ir.predecessors(block).filter_map(|it| numbers.get(&it)).map(|&number| number as usize));
            // Deepest first, so that the meeting point climbs each stretch of the tree once.
            sources.sort_unstable_by(|a, b| b.cmp(a));
            let parent = sources.drain(..).filter(|&source| parents[source] != UNSET).reduce(meet).unwrap_or(UNSET);
            changed |= std::mem::replace(&mut parents[number], parent) != parent;
        }
        if !changed {
            return parents;
        }
    }
}
