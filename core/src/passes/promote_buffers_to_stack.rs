//! `promote-buffers-to-stack`: small buffers that end with their scope need no heap.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{OptionKind, Options, Pass, PassOption};
use crate::analysis::{Access, AccessKind, Buffers, Origin, Sequence, Subject};
use crate::dialects::func;
use crate::ir::{Ir, Message, Op, OpSpec, Result, Symbols, Trait, Type, ensure, msg};
use crate::rewrite::{Driver, Rewriter, TriedRewrite};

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

const ALLOC: &str = "memref.alloc";
const PROMOTE: &str = "Move a buffer to the stack";

/// What counts as a small buffer.
#[derive(Clone)]
struct Limits {
    bytes: i64,
    rank: i64,
}

impl Driver for Limits {
    fn trials(&self, ir: &mut Ir, op: Op) -> Vec<TriedRewrite> {
        let verdict = match ir.enclosing(op, Trait::IsolatedFromAbove) {
            _ if !ir.is(op, ALLOC) => Err(msg!("it is not a `memref.alloc`")),
            Some(function) if ir.is(function, func::FUNC) => {
                check_small(ir, op, self).and_then(|()| Lifetimes::of(ir, function).check(ir, op))
            }
            _ => Err(msg!("it does not belong to a `func.func`")),
        };
        vec![TriedRewrite::new(PROMOTE, verdict.err())]
    }
}

/// Why a buffer stays on the heap, to follow "because".
type Obstacle = Message;

fn run(rw: &mut Rewriter, function: Op, options: &Options) -> Result {
    for name in [MAX_BYTES, MAX_RANK] {
        ensure!(options.int(name) >= 0, "`{}` cannot be negative, but is {}", name, options.int(name));
    }
    let limits = Limits { bytes: options.int(MAX_BYTES), rank: options.int(MAX_RANK) };
    rw.record_driver(&limits);
    let mut allocs = rw.find_all(function, ALLOC);
    allocs.retain(|&alloc| rw.enclosing(alloc, Trait::IsolatedFromAbove) == Some(function));
    if allocs.is_empty() {
        return Ok(());
    }
    let lifetimes = Lifetimes::of(rw, function);
    let verdict = |&alloc: &Op| check_small(rw, alloc, &limits).and_then(|()| lifetimes.check(rw, alloc));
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
        rw.valid_step(PROMOTE, |_| msg!("{} is small, never freed, and ends with its scope.", buffer))?;
    }
    Ok(())
}

fn check_small(ir: &Ir, alloc: Op, limits: &Limits) -> Result<(), Obstacle> {
    let ty = ir.result_type(alloc);
    if !ir.has_static_shape(ty) {
        let is_tiny = ir.rank(ty).is_some_and(|rank| rank as i64 <= limits.rank)
            && ir.operands(alloc).iter().all(|&size| ir.defined_by(size, "memref.rank").is_some());
        return if is_tiny { Ok(()) } else { Err(msg!("its size is not known to be small")) };
    }
    let element = ir.element_or_self(ty);
    let each = bits(ir, element).ok_or_else(|| msg!("the size of {} is not known", element))?;
    let total = ir.element_count(ty).and_then(|count| (count as u64).checked_mul(each));
    let is_small = total.is_some_and(|bits| bits.div_ceil(8) <= limits.bytes as u64);
    if is_small { Ok(()) } else { Err(msg!("it is larger than `{}={}`", MAX_BYTES, limits.bytes)) }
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
    sequence: Sequence,
    /// The memory that the scope which would free it hands out through a terminator.
    leaving: FxHashSet<Origin>,
    /// The memory that may be freed or kept, each with the reason to think so.
    taken: FxHashMap<Origin, Obstacle>,
}

impl Lifetimes {
    fn of(ir: &Ir, function: Op) -> Lifetimes {
        let mut callees = Callees::default();
        let (buffers, mut leaving) = (Buffers::of(ir, function, &callees.symbols, &|_| None), FxHashSet::default());
        for scope in ir.find_all_that(function, |op| ir.frees_stack(op)) {
            let exits = ir.regions(scope).iter().flat_map(|&region| ir.region_exits(region));
            let handed_out = exits.flat_map(|exit| ir.operands(exit)).copied().map(Subject::Value);
            let is_inside = |value| ir.is_defined_inside(value, scope);
            leaving.extend(buffers.origins_of(handed_out, is_inside));
        }
        let obstacle = |&access: &Access| Some((access.through, callees.obstacle(ir, access)?));
        let taken = buffers.first_reached(buffers.all_accesses().iter().filter_map(obstacle));
        Lifetimes { sequence: Sequence::default(), leaving, taken }
    }

    fn check(&self, ir: &Ir, alloc: Op) -> Result<(), Obstacle> {
        let (origin, scope) = (Origin::Made(ir.result(alloc)), ir.stack_scope(alloc).unwrap_or(alloc));
        if self.sequence.repeats_within(ir, alloc, scope) {
            return Err(msg!("it may be made again and again, and the stack would grow until the {} ends", scope));
        }
        if self.leaving.contains(&origin) {
            return Err(msg!("it outlives the {} that would free it", scope));
        }
        self.taken.get(&origin).cloned().map_or(Ok(()), Err)
    }
}

/// What functions do with the buffers that they are passed. Code that cannot be seen is trusted, as in MLIR.
#[derive(Default)]
struct Callees {
    symbols: Symbols,
    buffers: FxHashMap<Op, Buffers>,
    /// For a function and the position of an argument, why a buffer that is passed there has to be on the heap.
    verdicts: FxHashMap<(Op, usize), Option<Obstacle>>,
}

impl Callees {
    fn obstacle(&mut self, ir: &Ir, access: Access) -> Option<Obstacle> {
        own_obstacle(ir, access, &self.symbols).or_else(|| {
            parameters(ir, access, &self.symbols).into_iter().find_map(|parameter| {
                let verdict = self.verdicts.get(&parameter).cloned().unwrap_or_else(|| self.search(ir, parameter));
                self.verdicts.insert(parameter, verdict.clone());
                verdict
            })
        })
    }

    /// Follows a parameter through all the functions that it is passed on to.
    fn search(&mut self, ir: &Ir, parameter: (Op, usize)) -> Option<Obstacle> {
        let (mut pending, mut seen) = (vec![parameter], FxHashSet::from_iter([parameter]));
        while let Some((callee, position)) = pending.pop() {
            let buffers =
                self.buffers.entry(callee).or_insert_with(|| Buffers::of(ir, callee, &self.symbols, &|_| None));
            for access in buffers.accesses(Origin::Argument(position)) {
                if let Some(obstacle) = own_obstacle(ir, access, &self.symbols) {
                    return Some(obstacle);
                }
                pending.extend(parameters(ir, access, &self.symbols).into_iter().filter(|&next| seen.insert(next)));
            }
        }
        None
    }
}

fn own_obstacle(ir: &Ir, Access { op, kind, .. }: Access, symbols: &Symbols) -> Option<Obstacle> {
    let is_call = ir.callee(op).is_some();
    match kind {
        AccessKind::Free => Some(msg!("{} may free it", op)),
        AccessKind::Escape if ir.def(op).is_registered() && !is_call => Some(msg!("{} may keep its address", op)),
        AccessKind::Lend if is_call && ir.resolve_callable(op, symbols).is_none() => {
            Some(msg!("{} passes it to a function that is chosen at run time, and may free it", op))
        }
        _ => None,
    }
}

/// The function that `access` passes its buffer to, with each position at which it does.
fn parameters(ir: &Ir, Access { op, kind, through }: Access, symbols: &Symbols) -> Vec<(Op, usize)> {
    let Some(callee) = ir.resolve_callable(op, symbols).filter(|_| kind == AccessKind::Lend) else { return Vec::new() };
    let arguments = ir.call_arguments(op).iter().enumerate();
    arguments.filter(|&(_, &value)| Subject::Value(value) == through).map(|(position, _)| (callee, position)).collect()
}
