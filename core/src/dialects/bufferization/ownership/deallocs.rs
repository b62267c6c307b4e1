//! The canonicalization patterns of `bufferization.dealloc`.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Dealloc, Entry};
use crate::analysis::EffectKind;
use crate::ir::{Attr, Dialect, Ir, Op, Value};
use crate::rewrite::{Attempt, Rewriter, require};

pub(super) fn define(d: &mut Dialect) {
    d.extend("bufferization.dealloc")
        .pattern("List a buffer once", "A buffer is freed once, if any of its conditions holds.", merge_entries)
        .pattern("Retain a buffer once", "Both mentions get the same answer.", merge_retained)
        .pattern("Erase a deallocation of nothing", "It frees nothing, and so hands on no ownership.", erase_empty)
        .pattern("Leave out a borrowed buffer", "The block never owns it: its condition is false.", drop_borrowed)
        .pattern("Free the allocation itself", "An allocation is its own base buffer.", skip_bases)
        .pattern("Erase an allocation that is only freed", "Nothing else uses it.", erase_unused);
}

fn merge_entries(rw: &mut Rewriter, op: Op) -> Attempt {
    let (mut merged, mut places) = (Vec::<Entry>::new(), FxHashMap::default());
    for (buffer, condition) in Dealloc::of(rw, op).entries {
        let place = *places.entry(buffer).or_insert(merged.len());
        match merged.get_mut(place) {
            Some((_, either)) if *either != condition => *either = rw.arith("arith.ori", *either, condition),
            Some(_) => {}
            None => merged.push((buffer, condition)),
        }
    }
    Dealloc::set_entries(rw, op, &merged, "it lists no buffer twice")
}

fn merge_retained(rw: &mut Rewriter, op: Op) -> Attempt {
    let (mut retained, mut seen) = (rw.group(op, "retained").to_vec(), FxHashSet::default());
    retained.retain(|&buffer| seen.insert(buffer));
    Dealloc::retain_only(rw, op, retained)
}

fn erase_empty(rw: &mut Rewriter, op: Op) -> Attempt {
    require!(rw.group(op, "memrefs").is_empty(), "it lists a buffer");
    let unowned = rw.literal(Attr::FALSE);
    rw.replace_op(op, &vec![unowned; rw.results(op).len()]);
    Ok(())
}

fn drop_borrowed(rw: &mut Rewriter, op: Op) -> Attempt {
    let mut entries = Dealloc::of(rw, op).entries;
    entries.retain(|&(_, condition)| rw.constant(condition) != Some(Attr::FALSE));
    Dealloc::set_entries(rw, op, &entries, "no condition is the constant `false`")
}

fn skip_bases(rw: &mut Rewriter, op: Op) -> Attempt {
    let mut entries = Dealloc::of(rw, op).entries;
    for (buffer, _) in &mut entries {
        let whole = rw.defined_by(*buffer, "memref.extract_strided_metadata").map(|parts| rw.operand(parts, 0));
        *buffer = whole.filter(|&whole| rw.is_allocation(whole)).unwrap_or(*buffer);
    }
    Dealloc::set_entries(rw, op, &entries, "no buffer is the base of an allocation")
}

fn erase_unused(rw: &mut Rewriter, op: Op) -> Attempt {
    let (unused, needed): (Vec<Entry>, Vec<Entry>) =
        Dealloc::of(rw, op).entries.into_iter().partition(|&(buffer, _)| is_only_freed(rw, buffer));
    Dealloc::set_entries(rw, op, &needed, "each allocation has another use")?;
    for (buffer, _) in unused {
        rw.defining_op(buffer).into_iter().for_each(|allocation| rw.erase_op(allocation));
    }
    Ok(())
}

fn is_only_freed(ir: &Ir, buffer: Value) -> bool {
    let only_allocates =
        |op| ir.results(op).len() == 1 && ir.effects(op).is_some_and(|it| it == [EffectKind::Allocate.on(buffer)]);
    ir.only_use(buffer).is_some() && ir.defining_op(buffer).is_some_and(only_allocates)
}
