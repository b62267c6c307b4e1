//! `bufferization-lower-deallocations`: two buffers are one allocation if their addresses are equal.

use super::helper::{self, Helpers};
use crate::dialects::arith::IntPredicate;
use crate::dialects::bufferization::Dealloc;
use crate::dialects::{memref, scf};
use crate::ir::{Attr, Op, OpSpec, Result, Type, Value};
use crate::rewrite::{Attempt, Conversion, ConversionTarget, Pattern, PatternSet, Rewriter};

/// What is known of the conditions of entries that are one allocation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Conditions {
    Any,
    /// If any holds, the first does. Ownership-based deallocation lists its buffers so.
    OwnerFirst,
}

const DEALLOC: &[&str] = &["bufferization.dealloc"];

const COMPARE: Pattern = Pattern::new(
    "Lower a deallocation",
    "A buffer is freed if the block owns it and no retained buffer has its address. One that has takes over the ownership.",
    compare_inline,
);

/// The ops of `more` are lowered too.
pub fn run(rw: &mut Rewriter, scope: Op, conditions: Conditions, more: &[(&[&str], Pattern)]) -> Result {
    let helpers = Helpers::insert(rw, scope)?;
    let call_helper = Pattern::from_closure(
        "Lower a deallocation of several buffers",
        "Only the run shows which of these are one allocation. A function compares the addresses, and says which to \
         free and which retained buffers are now owned.",
        move |rw, op| helper::call(rw, op, &helpers, conditions),
    );
    let patterns = PatternSet::of(more).with(DEALLOC, call_helper).with(DEALLOC, COMPARE);
    let target = ConversionTarget::default().legal(&["memref", "arith", "scf", "func"]).illegal(DEALLOC);
    let target = more.iter().fold(target, |target, row| target.illegal(row.0));
    Conversion::new(target, patterns).run(rw, scope)
}

/// The address of the allocation behind `buffer`.
pub fn address_of(rw: &mut Rewriter, buffer: Value) -> Value {
    let is_shifted = rw.view_chain(buffer).any(|view| rw.defining_op(view).is_some_and(|op| rw.shifts_base(op)));
    let source = if is_shifted { rw.view_root(buffer) } else { buffer };
    rw.insert_value(OpSpec::new("memref.extract_aligned_pointer_as_index").operand(source).result(Type::INDEX))
}

fn join(rw: &mut Rewriter, name: &'static str, flags: Vec<Value>) -> Option<Value> {
    flags.into_iter().reduce(|so_far, flag| rw.arith(name, so_far, flag))
}

fn compare_inline(rw: &mut Rewriter, op: Op) -> Attempt {
    let Dealloc { entries, retained } = Dealloc::of(rw, op);
    if let ([(buffer, condition)], []) = (&entries[..], &retained[..]) {
        scf::insert_if(rw, *condition, memref::dealloc(*buffer));
        rw.erase_op(op);
        return Ok(());
    }
    let (mut earlier, mut differences) = (Vec::new(), Vec::new());
    for &(buffer, condition) in &entries {
        let address = address_of(rw, buffer);
        let differs = |&other: &Value| {
            let other = address_of(rw, other);
            rw.compare(IntPredicate::Ne, address, other)
        };
        let from_retained: Vec<Value> = retained.iter().map(differs).collect();
        let mut demands = from_retained.clone();
        for &(other, is_owned) in &earlier {
            let (differs, truth) = (rw.compare(IntPredicate::Ne, address, other), rw.literal(Attr::TRUE));
            demands.push(rw.choose(is_owned, differs, truth));
        }
        demands.push(condition);
        let is_due = join(rw, "arith.andi", demands).unwrap_or(condition);
        scf::insert_if(rw, is_due, memref::dealloc(buffer));
        earlier.push((address, condition));
        differences.push(from_retained);
    }
    let constant = rw.literal(Attr::bool(!entries.is_empty()));
    let is_owned = |position: usize| {
        let through = entries.iter().zip(&differences).map(|(&(_, condition), differs)| {
            let is_same = rw.arith("arith.xori", differs[position], constant);
            rw.arith("arith.andi", is_same, condition)
        });
        let through = through.collect();
        join(rw, "arith.ori", through).unwrap_or(constant)
    };
    let flags: Vec<Value> = (0..retained.len()).map(is_owned).collect();
    rw.replace_op(op, &flags);
    Ok(())
}
