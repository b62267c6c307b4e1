//! `bufferization.clone` and `bufferization.dealloc`, the ops that deallocation works with: how they are made and run.

mod clones;
mod deallocs;

use std::iter::zip;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::exec::{Compiler, Datum, Sort, Storage};
use crate::ir::{Attr, Dialect, Ir, Op, OpSpec, Type, Value};
use crate::rewrite::{Attempt, Rewriter, require};

pub(super) fn define(d: &mut Dialect) {
    d.extend("bufferization.clone").semantics(run_clone);
    d.extend("bufferization.dealloc").semantics(run_dealloc);
    clones::define(d);
    deallocs::define(d);
}

pub fn clone(ir: &Ir, input: Value) -> OpSpec<'static> {
    OpSpec::new("bufferization.clone").operand(input).result(ir.type_of(input))
}

/// A buffer, and the condition under which it is freed.
pub type Entry = (Value, Value);

/// The operands of a `bufferization.dealloc`.
#[derive(Clone)]
pub struct Dealloc {
    pub entries: Vec<Entry>,
    pub retained: Vec<Value>,
}

impl Dealloc {
    pub fn of(ir: &Ir, op: Op) -> Dealloc {
        let entries = zip(ir.group(op, "memrefs"), ir.group(op, "conditions")).map(|(&buffer, &flag)| (buffer, flag));
        Dealloc { entries: entries.collect(), retained: ir.group(op, "retained").to_vec() }
    }

    /// Makes the op at the cursor, and gives for each retained buffer whether it is now owned.
    pub fn insert(&self, rw: &mut Rewriter) -> Vec<Value> {
        let (buffers, conditions): (Vec<Value>, Vec<Value>) = self.entries.iter().copied().unzip();
        let spec = OpSpec::new("bufferization.dealloc").operands(&buffers).operands(&conditions);
        let op = rw.insert(spec.operands(&self.retained).results(&vec![Type::I1; self.retained.len()]));
        rw.results(op).to_vec()
    }

    /// Gives `op` other entries, or declines with `otherwise` if they are those that it has.
    pub fn set_entries(rw: &mut Rewriter, op: Op, entries: &[Entry], otherwise: &'static str) -> Attempt {
        if Dealloc::of(rw, op).entries == entries {
            return Err(otherwise.into());
        }
        let (buffers, conditions): (Vec<Value>, Vec<Value>) = entries.iter().copied().unzip();
        rw.set_group(op, "memrefs", &buffers);
        rw.set_group(op, "conditions", &conditions);
        Ok(())
    }

    /// Replaces `op` with one that retains only `kept`. The result for any other buffer becomes `false`.
    pub fn retain_only(rw: &mut Rewriter, op: Op, kept: Vec<Value>) -> Attempt {
        let Dealloc { entries, retained } = Dealloc::of(rw, op);
        require!(kept.len() < retained.len(), "it needs each buffer that it retains");
        let is_kept: FxHashSet<Value> = kept.iter().copied().collect();
        let dropped = retained.iter().filter(|buffer| !is_kept.contains(buffer));
        let mut flags: FxHashMap<Value, Value> = dropped.map(|&buffer| (buffer, rw.literal(Attr::FALSE))).collect();
        flags.extend(zip(kept.clone(), Dealloc { entries, retained: kept }.insert(rw)));
        rw.replace_op(op, &retained.iter().map(|buffer| flags[buffer]).collect::<Vec<_>>());
        Ok(())
    }
}

fn run_clone(c: &mut Compiler, op: Op) {
    let Sort::Shaped(shape) = c.sort(c.ir.result(op)) else { return c.unsupported() };
    let (input, output) = (c.operand(0), c.result());
    c.define(output, move |machine| {
        let original = machine.view(input)?.clone();
        let copy = machine.allocate(&shape, original.sizes.clone(), Storage::Heap)?;
        machine.burn(original.count())?;
        original.copy_to(&copy).map(|()| copy.into())
    });
}

/// Each allocation is freed once, however many entries stand for it.
fn run_dealloc(c: &mut Compiler, _: Op) {
    let (buffers, conditions) = (c.group("memrefs"), c.group("conditions"));
    let (retained, results) = (c.group("retained"), c.results());
    c.emit(move |machine| {
        machine.burn((buffers.len() + retained.len()) as u64)?;
        let (mut owned, mut addresses) = (Vec::new(), FxHashSet::default());
        for (&buffer, &condition) in zip(&buffers, &conditions) {
            if machine.is_true(condition)? {
                let allocation = machine.view(buffer)?.allocation.clone();
                owned.extend(addresses.insert(Rc::as_ptr(&allocation)).then_some(allocation));
            }
        }
        let kept: Vec<_> =
            retained.iter().map(|&it| Some(Rc::as_ptr(&machine.get(it).as_view()?.allocation))).collect();
        for (&result, address) in zip(&results, &kept) {
            machine.set(result, Datum::int(-i64::from(address.is_some_and(|it| addresses.contains(&it)))));
        }
        kept.iter().flatten().for_each(|address| _ = addresses.remove(address));
        owned.iter().filter(|it| addresses.contains(&Rc::as_ptr(it))).try_for_each(|it| it.deallocate())
    });
}
