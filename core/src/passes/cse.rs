//! `cse`: of ops that compute the same, keeps the first.
//!
//! As in MLIR, all is decided on the program as it was, and only then carried out: one removal does not lead to the next.

use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Options, Pass};
use crate::analysis::{Dominance, EffectKind};
use crate::ir::{Attr, Block, EntitySet, Ir, Message, Name, Op, Region, Result, Trait, Type, Value, msg};
use crate::rewrite::{Driver, Rewriter, TriedRewrite};

pub static PASS: Pass = Pass {
    name: "cse",
    summary: "Replaces an op with an earlier one that computes the same, and removes dead ops.",
    anchor: None,
    options: &[],
    run,
};

const REUSE: &str = "Reuse an earlier op";

fn run(rewriter: &mut Rewriter, scope: Op, _: &Options) -> Result {
    rewriter.record_driver(&Cse);
    let mut search = Search::default();
    search.regions(rewriter, scope);
    for (op, earlier) in search.findings {
        match earlier {
            Some(earlier) => reuse(rewriter, op, earlier)?,
            None => rewriter.remove_dead_op(op)?,
        }
    }
    Ok(())
}

fn reuse(rewriter: &mut Rewriter, op: Op, earlier: Op) -> Result {
    let (results, is_read) = (rewriter.results(earlier).to_vec(), !rewriter.is_effect_free(op));
    let is_swapped = rewriter.operands(op) != rewriter.operands(earlier);
    rewriter.focus(op);
    if rewriter.loc(earlier).attr == Some(Attr::UNKNOWN_LOC) {
        let loc = rewriter.loc(op);
        rewriter.set_loc(earlier, loc);
    }
    rewriter.replace_op(op, &results);
    rewriter.valid_step(REUSE, |ir| match is_read {
        true => msg!("{} reads what {} has read, and nothing is written in between.", ir.results(op), results),
        false if is_swapped => msg!(
            "{} has the operands of {} in another order, and {} is commutative: the order does not change its result.",
            ir.results(op),
            results,
            op
        ),
        false => msg!("{} is the same {} of the same operands as {}.", ir.results(op), op, results),
    })
}

#[derive(Clone)]
struct Cse;

impl Driver for Cse {
    fn trials(&self, ir: &mut Ir, op: Op) -> Vec<TriedRewrite> {
        let mut search = Search::default();
        search.regions(ir, ir.enclosing(op, Trait::IsolatedFromAbove).unwrap_or(ir.root()));
        let is_reused = search.findings.iter().any(|&(found, earlier)| found == op && earlier.is_some());
        vec![TriedRewrite::removal(ir, op), TriedRewrite::new(REUSE, (!is_reused).then(|| why_kept(ir, op)))]
    }
}

fn why_kept(ir: &Ir, op: Op) -> Message {
    match ir.effect_kinds(op) {
        _ if ir.has_trait(op, Trait::Terminator) => "it ends its block".into(),
        _ if ir.is_dead(op) => "it is dead, and so is removed".into(),
        Some(kinds) if kinds.is_empty() => msg!("no {} with the same operands and attributes dominates it", op),
        Some(kinds) if kinds.is_only(EffectKind::Read) && !ir.has_effects_of_regions(op) => {
            msg!("it reads memory, and no like {} comes before it in its block with no write in between", op)
        }
        _ => "it may have side effects, which must happen each time".into(),
    }
}

/// A part of an op's structure. Two ops are equivalent if their tokens are equal.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Token {
    Op(Name, Attr, Attr),
    Defines(Type),
    /// The value of that number among those defined inside the op.
    Local(usize),
    Outside(Value),
    Region,
    End,
}

/// An op that later ones may reuse.
struct Known {
    op: Op,
    /// How many writes came before it in its block.
    writes: usize,
    tokens: Range<usize>,
    hash: u64,
    /// The earlier entry with the same tokens, which comes back into view when this one goes.
    hidden: Option<usize>,
}

#[derive(Default)]
struct Search {
    /// Each op that is to go, with the one that replaces it unless it is dead.
    findings: Vec<(Op, Option<Op>)>,
    /// For each result of a replaced op, the one that will stand for it.
    leaders: FxHashMap<Value, Value>,
    /// The ops that dominate the place of the search, outermost first, and their tokens.
    known: Vec<Known>,
    tokens: Vec<Token>,
    /// The entries of `known` that are in view, by their tokens.
    index: HashTable<usize>,
    /// Every op that has been in `known`.
    spelt: EntitySet<Op>,
    dominance: Dominance,
}

enum Visit {
    Enter(Block),
    /// Leaves a block, and cuts `known` back to the length that it had on entering.
    Leave(usize),
}

impl Search {
    fn regions(&mut self, ir: &Ir, op: Op) {
        let is_apart = ir.might_have_trait(op, Trait::IsolatedFromAbove) || ir.is_masking(op);
        let outside = is_apart.then(|| std::mem::take(&mut self.index));
        ir.regions(op).iter().for_each(|&region| self.region(ir, region));
        if let Some(outside) = outside {
            self.index = outside;
        }
    }

    /// Goes down the dominator tree.
    fn region(&mut self, ir: &Ir, region: Region) {
        let tree = ir.has_several_blocks(region).then(|| self.dominance.tree(ir, region));
        let mut pending: Vec<Visit> = ir.entry_block(region).map(Visit::Enter).into_iter().collect();
        while let Some(visit) = pending.pop() {
            match visit {
                Visit::Enter(block) => {
                    pending.push(Visit::Leave(self.known.len()));
                    pending.extend(tree.iter().flat_map(|tree| tree.children(block)).rev().map(|&it| Visit::Enter(it)));
                    self.block(ir, block);
                }
                Visit::Leave(length) => self.forget_all_but(length),
            }
        }
    }

    fn forget_all_but(&mut self, length: usize) {
        for (position, known) in self.known.drain(length..).enumerate().rev() {
            let Ok(mut entry) = self.index.find_entry(known.hash, |&it| it == length + position) else { continue };
            match known.hidden {
                Some(hidden) => *entry.get_mut() = hidden,
                None => _ = entry.remove(),
            }
            self.tokens.truncate(known.tokens.start);
        }
    }

    fn block(&mut self, ir: &Ir, block: Block) {
        let mut writes = 0;
        for op in ir.ops(block) {
            if ir.has_regions(op) {
                self.regions(ir, op);
            }
            match ir.effect_kinds(op) {
                _ if ir.is_dead(op) => self.findings.push((op, None)),
                Some(kinds) if kinds.is_empty() => self.look_up(ir, op, None),
                Some(kinds) if kinds.is_only(EffectKind::Read) && !ir.has_effects_of_regions(op) => {
                    self.look_up(ir, op, Some(writes));
                }
                Some(kinds) if !kinds.has(EffectKind::Write) => {}
                _ => writes += 1,
            }
        }
    }

    /// An op that reads comes with the number of writes so far.
    fn look_up(&mut self, ir: &Ir, op: Op, writes: Option<usize>) {
        let start = self.tokens.len();
        if ir.has_trait(op, Trait::Terminator) || !self.spell(ir, op, &mut FxHashMap::default()) {
            return self.tokens.truncate(start);
        }
        let (hash, position) = (FxBuildHasher.hash_one(&self.tokens[start..]), self.known.len());
        let twin = self.index.find_mut(hash, |&it| self.tokens[self.known[it].tokens.clone()] == self.tokens[start..]);
        let sees_same_memory = |earlier: &&Known| {
            writes.is_none_or(|writes| writes == earlier.writes && ir.parent_block(earlier.op) == ir.parent_block(op))
        };
        // In a graph region, the tokens of a user may have been taken before those of the op that it uses.
        let is_needed = || ir.results(op).iter().flat_map(|&it| ir.users(it)).any(|user| self.spelt.contains(user));
        if let Some(earlier) =
            twin.as_ref().map(|it| &self.known[**it]).filter(sees_same_memory).filter(|_| !is_needed())
        {
            self.leaders.extend(ir.results(op).iter().copied().zip(ir.results(earlier.op).iter().copied()));
            self.findings.push((op, Some(earlier.op)));
            return self.tokens.truncate(start);
        }
        let hidden = twin.map(|twin| std::mem::replace(twin, position));
        self.known.push(Known { op, writes: writes.unwrap_or(0), tokens: start..self.tokens.len(), hash, hidden });
        if hidden.is_none() {
            self.index.insert_unique(hash, position, |&it| self.known[it].hash);
        }
        self.spelt.insert(op);
    }

    /// Adds the tokens of `op`, and tells whether it has any. An op that holds a region of several blocks has none.
    fn spell(&mut self, ir: &Ir, op: Op, locals: &mut FxHashMap<Value, usize>) -> bool {
        self.tokens.push(Token::Op(ir.op_kind(op), ir.props(op), ir.attrs(op)));
        let start = self.tokens.len();
        let operands = ir.operands(op).iter().map(|operand| *self.leaders.get(operand).unwrap_or(operand));
        self.tokens
            .extend(operands.map(|value| locals.get(&value).map_or(Token::Outside(value), |&it| Token::Local(it))));
        if ir.has_trait(op, Trait::Commutative) {
            self.tokens[start..].sort_unstable();
        }
        self.tokens.extend(ir.results(op).iter().map(|&result| Token::Defines(ir.type_of(result))));
        for &region in ir.regions(op) {
            self.tokens.push(Token::Region);
            for block in ir.blocks(region) {
                self.tokens.extend(ir.args(block).iter().map(|&arg| Token::Defines(ir.type_of(arg))));
                for &value in ir.args(block).iter().chain(ir.ops(block).flat_map(|inner| ir.results(inner))) {
                    locals.insert(value, locals.len());
                }
                if ir.next_block(block).is_some() || !ir.ops(block).all(|inner| self.spell(ir, inner, locals)) {
                    return false;
                }
            }
            self.tokens.push(Token::End);
        }
        true
    }
}
