//! `promote-buffers-to-stack`: small buffers that end with their scope need no heap.

use rustc_hash::FxHashSet;

use super::{OptionKind, Options, Pass, PassOption};
use crate::analysis::{Access, AccessKind, Buffers, Origin};
use crate::dialects::func;
use crate::ir::{Ir, Message, Op, OpSpec, Result, Symbols, Trait, Type, ensure, msg};
use crate::rewrite::Rewriter;

pub static PASS: Pass = Pass {
    name: "promote-buffers-to-stack",
    summary: "Turns a small `memref.alloc` that is never freed and does not outlive its scope into `memref.alloca`.",
    anchor: Some(func::FUNC),
    options: &[
        PassOption {
            name: MAX_BYTES,
            summary: "The size of the largest buffer to promote.",
            kind: OptionKind::Int(1024),
        },
        PassOption {
            name: MAX_RANK,
            summary: "The highest rank at which a buffer whose dynamic sizes all come from `memref.rank` is promoted.",
            kind: OptionKind::Int(1),
        },
    ],
    run,
};

const MAX_BYTES: &str = "max-alloc-size-in-bytes";
const MAX_RANK: &str = "max-rank-of-allocated-memref";

/// Why a buffer stays on the heap, to follow "because".
type Obstacle = Message;

fn run(rw: &mut Rewriter, function: Op, options: &Options) -> Result {
    for name in [MAX_BYTES, MAX_RANK] {
        ensure!(options.int(name) >= 0, "`{}` cannot be negative, but is {}", name, options.int(name));
    }
    let mut allocs = rw.find_all(function, "memref.alloc");
    allocs.retain(|&alloc| rw.enclosing(alloc, Trait::IsolatedFromAbove) == Some(function));
    if allocs.is_empty() {
        return Ok(());
    }
    let lifetimes = Lifetimes::of(rw, function);
    let verdict = |&alloc: &Op| check_small(rw, alloc, options).and_then(|()| lifetimes.check(rw, alloc));
    let verdicts: Vec<_> = allocs.iter().map(verdict).collect();
    for (alloc, verdict) in allocs.into_iter().zip(verdicts) {
        rw.focus(alloc);
        let buffer = rw.result(alloc);
        if let Err(obstacle) = verdict {
            rw.step("Keep a buffer on the heap", |_| msg!("{} stays, because {}.", buffer, obstacle));
            continue;
        }
        let spec = OpSpec::new("memref.alloca").operands(rw.group(alloc, "dynamicSizes"));
        let spec = spec.operands(rw.group(alloc, "symbolOperands")).result(rw.type_of(buffer));
        rw.replace_with(alloc, spec.prop("alignment", rw.prop(alloc, "alignment")).attrs(rw.attrs(alloc)));
        rw.valid_step("Move a buffer to the stack", |_| {
            msg!("{} is small, never freed, and ends with its scope.", buffer)
        })?;
    }
    Ok(())
}

fn check_small(ir: &Ir, alloc: Op, options: &Options) -> Result<(), Obstacle> {
    let ty = ir.result_type(alloc);
    if !ir.has_static_shape(ty) {
        let is_tiny = ir.rank(ty).is_some_and(|rank| rank as i64 <= options.int(MAX_RANK))
            && ir.operands(alloc).iter().all(|&size| ir.defined_by(size, "memref.rank").is_some());
        return if is_tiny { Ok(()) } else { Err(msg!("its size is not known to be small")) };
    }
    let element = ir.element_or_self(ty);
    let each = bits(ir, element).ok_or_else(|| msg!("the size of {} is not known", element))?;
    let total = ir.element_count(ty).and_then(|count| (count as u64).checked_mul(each));
    let is_small = total.is_some_and(|bits| bits.div_ceil(8) <= options.int(MAX_BYTES) as u64);
    if is_small { Ok(()) } else { Err(msg!("it is larger than `{}={}`", MAX_BYTES, options.int(MAX_BYTES))) }
}

/// The size of an element in MLIR's default data layout, which pads a vector's rows to a power of two.
fn bits(ir: &Ir, ty: Type) -> Option<u64> {
    let in_bytes = |scalar| ir.bit_width(scalar).map(|width| u64::from(width).next_multiple_of(8));
    if let Some(vector) = ir.as_vector(ty) {
        let (&row, outer) = vector.shape.split_last().unwrap_or((&1, &[]));
        let row = (row as u64).checked_next_power_of_two()?.checked_mul(in_bytes(vector.element)?)?;
        return outer.iter().try_fold(row, |bits, &size| bits.checked_mul(size as u64));
    }
    match ir.complex_part(ty) {
        Some(part) => Some(2 * in_bytes(part)?),
        None => ir.bit_width(ty).map(u64::from),
    }
}

/// How long the buffers of one function are needed.
struct Lifetimes {
    buffers: Buffers,
    /// The memory that each allocation scope hands out through a terminator.
    leaving: FxHashSet<(Op, Origin)>,
    symbols: Symbols,
}

impl Lifetimes {
    fn of(ir: &Ir, function: Op) -> Lifetimes {
        let (buffers, mut leaving) = (Buffers::of(ir, function, &|_| None), FxHashSet::default());
        for scope in ir.walk(function).into_iter().filter(|&op| ir.has_trait(op, Trait::AutomaticAllocationScope)) {
            let exits = ir.children(scope).filter(|&op| ir.next_op(op).is_none() && ir.successors(op).is_empty());
            let origins = exits.flat_map(|exit| ir.operands(exit)).flat_map(|&value| buffers.origins(value));
            leaving.extend(origins.map(|&origin| (scope, origin)));
        }
        Lifetimes { buffers, leaving, symbols: Symbols::default() }
    }

    fn check(&self, ir: &Ir, alloc: Op) -> Result<(), Obstacle> {
        let origin = Origin::Made(ir.result(alloc));
        let is_passed_through =
            |op| ir.has_trait(op, Trait::RunsOneRegionOnce) && !ir.has_trait(op, Trait::AutomaticAllocationScope);
        let scope = ir.ancestors(alloc).skip(1).find(|&op| !is_passed_through(op)).unwrap_or(alloc);
        if !ir.has_trait(scope, Trait::AutomaticAllocationScope) {
            return Err(msg!("{} may make it again and again, and would free none of them", scope));
        }
        if self.leaving.contains(&(scope, origin)) {
            return Err(msg!("it outlives the {} that would free it", scope));
        }
        self.check_accesses(ir, self.buffers.accesses(origin))
    }

    /// Follows the buffer into the functions that it is passed to. Code that cannot be seen is trusted, as in MLIR.
    fn check_accesses(&self, ir: &Ir, accesses: &[Access]) -> Result<(), Obstacle> {
        let (mut pending, mut seen) = (accesses.to_vec(), FxHashSet::default());
        while let Some(Access { op, kind, through }) = pending.pop() {
            match kind {
                AccessKind::Free => return Err(msg!("{} may free it", op)),
                AccessKind::Escape if ir.def(op).is_registered() && !ir.is(op, func::CALL) => {
                    return Err(msg!("{} may keep its address", op));
                }
                AccessKind::Lend if ir.is(op, func::CALL) => {
                    let Some(callee) = ir.prop(op, "callee").and_then(|it| self.symbols.resolve(ir, op, it)) else {
                        continue;
                    };
                    for position in (0..ir.operands(op).len()).filter(|&at| Some(ir.operand(op, at)) == through) {
                        if seen.insert((callee, position)) {
                            pending.extend(Buffers::of(ir, callee, &|_| None).accesses(Origin::Argument(position)));
                        }
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }
}
