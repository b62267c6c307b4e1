//! What the conversion must know of the program as a whole. It is found after the folds and before any op is
//! converted, and kept by op, because the conversion replaces values.

use rustc_hash::{FxHashMap, FxHashSet};

use super::affine_operands::pinned_ops;
use super::build::constant_number;
use crate::analysis::{EffectKind, IntRange, IntRanges, Sequence, full_range};
use crate::ir::{Attr, Entity, Ir, Op, Symbols, Trait, Type, Value};

/// How long the memory of a `memref.alloca` must last in C.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Lifetime {
    /// It is used only inside its block, as a C variable may be.
    Block,
    /// It is used after its block, but never beside a later buffer from the same op.
    Function,
    /// A loop hands it to the next round, in which the same op makes another.
    BeyondItsRound,
}

#[derive(Default)]
pub(super) struct Facts {
    operand_ranges: FxHashMap<(Op, usize), IntRange>,
    lifetimes: FxHashMap<Op, Lifetime>,
    /// The allocas and globals whose elements are reached through a pointer.
    pointed_into: FxHashSet<Op>,
    /// The copies whose source and target are different memory.
    disjoint_copies: FxHashSet<Op>,
    /// The ops that name each function and global. They are converted together with it.
    symbol_users: FxHashMap<Op, Vec<Op>>,
    /// Each op that an affine op needs as it is, with that op.
    pinned: FxHashMap<Op, Op>,
    /// The constants that a fold made by itself, of which MLIR's conversion never hears.
    unseen_by_mlir: FxHashSet<Op>,
}

impl Facts {
    /// The ops from the number `first_new` on were made by folds.
    pub(super) fn of(ir: &Ir, scope: Op, first_new: usize) -> Facts {
        let (mut facts, ranges) =
            (Facts { pinned: pinned_ops(ir, scope), ..Facts::default() }, IntRanges::of(ir, scope));
        let range_of = |value| ranges.inferred(value).or_else(|| converted_constant(ir, value));
        let (symbols, sequence, mut seen_globals) = (Symbols::default(), Sequence::default(), FxHashSet::default());
        let mut copies = Vec::new();
        for op in ir.walk(scope) {
            let known = ir.operands(op).iter().enumerate();
            facts.operand_ranges.extend(known.filter_map(|(at, &value)| Some(((op, at), range_of(value)?))));
            let symbol = symbol_prop(ir, op).and_then(|prop| symbols.resolve(ir, op, ir.prop(op, prop)?));
            symbol.into_iter().for_each(|symbol| facts.symbol_users.entry(symbol).or_default().push(op));
            match ir.op_name(op) {
                "memref.alloca" => {
                    facts.lifetimes.insert(op, lifetime(ir, op, &sequence));
                    facts.pointed_into.extend(is_pointed_into(ir, ir.result(op)).then_some(op));
                }
                "memref.global" => _ = seen_globals.insert(op),
                // An access that is converted before its global takes a pointer, not knowing that there is an array.
                "memref.get_global" => facts
                    .pointed_into
                    .extend(symbol.filter(|it| !seen_globals.contains(it) || is_pointed_into(ir, ir.result(op)))),
                "memref.copy" => copies.push(op),
                "memref.extract_strided_metadata" => {
                    let earlier = std::iter::successors(ir.prev_op(op), |&it| ir.prev_op(it));
                    let is_from_its_fold = |&it: &Op| it.index() >= first_new && ir.loc(it) == ir.loc(op);
                    facts.unseen_by_mlir.extend(earlier.take_while(is_from_its_fold));
                }
                _ => {}
            }
        }
        let mut passed_apart = FxHashMap::default();
        let is_disjoint = |&copy: &Op| match [0, 1].map(|position| source_of(ir, ir.operand(copy, position))) {
            [Some(Source::Argument(function, a)), Some(Source::Argument(_, b))] => *passed_apart
                .entry((function, a, b))
                .or_insert_with(|| facts.are_passed_apart(ir, scope, function, [a, b])),
            sources => are_disjoint(sources),
        };
        facts.disjoint_copies = copies.into_iter().filter(is_disjoint).collect();
        facts
    }

    /// Whether all calls of `function` are known, and each passes different memory at these two positions.
    /// A function without calls is waiting for callers that are written in C.
    fn are_passed_apart(&self, ir: &Ir, scope: Op, function: Op, positions: [usize; 2]) -> bool {
        let passes_apart = |&user: &Op| {
            ir.is(user, "func.call")
                && are_disjoint(positions.map(|position| source_of(ir, ir.operand(user, position))))
        };
        let users = self.symbol_users.get(&function).map_or(&[][..], Vec::as_slice);
        let is_closed = function != scope && ir.is(function, "func.func") && ir.visibility(function) == "private";
        is_closed && positions[0] != positions[1] && !users.is_empty() && users.iter().all(passes_apart)
    }

    /// The numbers that an integer operand can be, read as signed.
    pub(super) fn range(&self, ir: &Ir, op: Op, position: usize) -> IntRange {
        let of_type = || full_range(ir, ir.type_of(ir.operand(op, position))).unwrap_or(IntRange::full(64));
        self.operand_ranges.get(&(op, position)).copied().unwrap_or_else(of_type)
    }

    pub(super) fn lifetime(&self, alloca: Op) -> Lifetime {
        self.lifetimes.get(&alloca).copied().unwrap_or(Lifetime::Block)
    }

    pub(super) fn is_pointed_into(&self, alloca_or_global: Op) -> bool {
        self.pointed_into.contains(&alloca_or_global)
    }

    pub(super) fn is_disjoint(&self, copy: Op) -> bool {
        self.disjoint_copies.contains(&copy)
    }

    pub(super) fn affine_user(&self, op: Op) -> Option<Op> {
        self.pinned.get(&op).copied()
    }

    pub(super) fn is_unseen_by_mlir(&self, constant: Op) -> bool {
        self.unseen_by_mlir.contains(&constant)
    }

    pub(super) fn users_of_symbol(&self, symbol: Op) -> Vec<Op> {
        self.symbol_users.get(&symbol).cloned().unwrap_or_default()
    }
}

/// The number that `value` is, if it is a constant that an earlier pass has converted.
fn converted_constant(ir: &Ir, value: Value) -> Option<IntRange> {
    let cast = ir.defined_by(value, "builtin.unrealized_conversion_cast").filter(|&it| ir.operands(it).len() == 1);
    let source = cast.filter(|_| ir.type_of(value) == Type::INDEX).map_or(value, |cast| ir.operand(cast, 0));
    let number = IntRange::exactly(constant_number(ir, source)?.into());
    number.is_within(full_range(ir, ir.type_of(value))?).then_some(number)
}

/// The property by which `op` names a function or a global.
pub(super) fn symbol_prop(ir: &Ir, op: Op) -> Option<&'static str> {
    match ir.op_name(op) {
        "func.call" => Some("callee"),
        "func.constant" => Some("value"),
        "memref.get_global" => Some("name"),
        _ => None,
    }
}

/// Loads and stores subscript an array, and a copy takes its bytes. All else needs a pointer to its elements.
fn is_pointed_into(ir: &Ir, buffer: Value) -> bool {
    ir.users(buffer).any(|user| !matches!(ir.op_name(user), "memref.load" | "memref.store" | "memref.copy"))
}

/// A stack buffer lasts until its function returns, but a C variable only while its block runs.
fn lifetime(ir: &Ir, alloca: Op, sequence: &Sequence) -> Lifetime {
    let is_in_function = ir.parent_op(alloca).is_some_and(|parent| ir.function_type_of(parent).is_some());
    if is_in_function && ir.parent_block(alloca).is_some_and(|block| ir.is_entry_block(block)) {
        return Lifetime::Block;
    }
    let (mut pending, mut seen, mut lifetime) = (vec![ir.result(alloca)], FxHashSet::default(), Lifetime::Block);
    while let Some(buffer) = pending.pop() {
        for user in ir.users(buffer).filter(|&user| seen.insert(user)) {
            let exited = ir.parent_op(user).filter(|_| ir.has_trait(user, Trait::Terminator));
            let may_come_round = |parent| !ir.successors(user).is_empty() || !ir.runs_one_region_once(parent);
            if exited.is_some_and(may_come_round) {
                return if sequence.may_follow(ir, alloca, alloca) {
                    Lifetime::BeyondItsRound
                } else {
                    Lifetime::Function
                };
            }
            // An op with unknown effects, such as a call, may keep the address.
            if exited.is_some() || ir.own_effects(user).is_none() {
                lifetime = Lifetime::Function;
            }
            pending.extend(ir.results(exited.unwrap_or(user)).iter().filter(|&&it| ir.is_memref(ir.type_of(it))));
        }
    }
    lifetime
}

/// Where a buffer's memory comes from, if the op that defines the buffer tells.
#[derive(PartialEq)]
enum Source {
    Allocation(Op),
    Global(Attr),
    /// A function, and a position among its arguments.
    Argument(Op, usize),
}

fn source_of(ir: &Ir, buffer: Value) -> Option<Source> {
    let root = ir.view_root(buffer);
    let Some(op) = ir.defining_op(root) else {
        let block = ir.defining_block(root).filter(|&block| ir.is_entry_block(block))?;
        let (function, position) = (ir.block_owner(block)?, ir.args(block).iter().position(|&arg| arg == root)?);
        return ir.function_type_of(function).map(|_| Source::Argument(function, position));
    };
    match ir.own_effects(op)?.contains(&EffectKind::Allocate.on(root)) {
        true => Some(Source::Allocation(op)),
        false => ir.prop(op, "name").filter(|_| ir.is(op, "memref.get_global")).map(Source::Global),
    }
}

/// A caller may pass one buffer twice, or pass a global.
fn are_disjoint(sources: [Option<Source>; 2]) -> bool {
    match sources {
        [Some(Source::Argument(..)), Some(Source::Argument(..) | Source::Global(_))]
        | [Some(Source::Global(_)), Some(Source::Argument(..))] => false,
        [Some(first), Some(second)] => first != second,
        _ => false,
    }
}
