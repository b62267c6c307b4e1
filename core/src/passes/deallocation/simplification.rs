//! `buffer-deallocation-simplification`: what is known of aliasing need not be found out at run time.

use std::iter::zip;

use rustc_hash::FxHashSet;

use super::provenance::{Provenance, may_alias_another};
use crate::dialects::bufferization::{Dealloc, Entry};
use crate::ir::{Attr, Ir, Op, Result, Value, msg};
use crate::rewrite::{Attempt, Cursor, Greedy, Pattern, PatternSet, Rewriter, Simplification, require};

const DEALLOC: &[&str] = &["bufferization.dealloc"];

const PATTERNS: &[(&[&str], Pattern)] = &[
    (
        DEALLOC,
        Pattern::new(
            "Hand on a retained buffer",
            "A buffer that is retained is never freed here. Whoever gets it owns it if this block did.",
            hand_on_retained,
        ),
    ),
    (
        DEALLOC,
        Pattern::new(
            "Stop retaining another allocation",
            "A retained buffer that can be none of the listed ones is in no danger, and this block does not own it.",
            drop_unrelated,
        ),
    ),
    (
        DEALLOC,
        Pattern::new(
            "Free a buffer on its own",
            "An allocation that no other listed buffer can be needs no comparison with them.",
            split,
        ),
    ),
    (
        DEALLOC,
        Pattern::new(
            "Know that a retained buffer is owned",
            "It is an allocation that this block surely owns, so its next owner surely owns it.",
            know_owned,
        ),
    ),
];

pub fn run(rw: &mut Rewriter, scope: Op) -> Result {
    let patterns = PatternSet::of(PATTERNS).with_canonicalizations_of(DEALLOC);
    Greedy { simplification: Simplification::Normal, ..Greedy::new(patterns) }.run(rw, scope).map(drop)
}

fn provenances(ir: &Ir, buffers: &[Value]) -> Vec<Provenance> {
    buffers.iter().map(|&buffer| Provenance::of(ir, buffer)).collect()
}

fn hand_on_retained(rw: &mut Rewriter, op: Op) -> Attempt {
    let Dealloc { entries, retained } = Dealloc::of(rw, op);
    require!(!retained.is_empty(), "it retains nothing");
    require!(retained.iter().collect::<FxHashSet<_>>().len() == retained.len(), "it retains a buffer twice");
    let (kept, results, mut rest) = (provenances(rw, &retained), rw.results(op).to_vec(), Vec::new());
    for (buffer, condition) in entries {
        let own = Provenance::of(rw, buffer);
        if !kept.iter().any(|it| it.is_same(&own)) || !kept.iter().all(|it| it.is_same(&own) || it.is_distinct(&own)) {
            rest.push((buffer, condition));
            continue;
        }
        rw.explain(|_| msg!("That is so for {}.", buffer));
        rw.cursor = Cursor::after(rw, op);
        for (&result, _) in zip(&results, &kept).filter(|(_, it)| it.is_same(&own)) {
            let either = rw.arith("arith.ori", result, condition);
            rw.replace_uses_if(result, either, |ir, slot| Some(ir.user(slot)) != ir.defining_op(either));
        }
    }
    Dealloc::set_entries(rw, op, &rest, "no listed buffer is surely one retained buffer and surely none of the others")
}

fn drop_unrelated(rw: &mut Rewriter, op: Op) -> Attempt {
    let mut retained = rw.group(op, "retained").to_vec();
    require!(!retained.is_empty(), "it retains nothing");
    let listed = provenances(rw, rw.group(op, "memrefs"));
    retained.retain(|&buffer| {
        let own = Provenance::of(rw, buffer);
        listed.iter().any(|it| it.may_alias(rw, &own))
    });
    Dealloc::retain_only(rw, op, retained)
}

fn split(rw: &mut Rewriter, op: Op) -> Attempt {
    let Dealloc { entries, retained } = Dealloc::of(rw, op);
    require!(entries.len() > 1, "it lists no more than one buffer");
    let are_entangled = may_alias_another(rw, &provenances(rw, rw.group(op, "memrefs")));
    require!(are_entangled.contains(&false), "each listed buffer may be the same allocation as another");
    let (mut rest, mut parts) = (Vec::new(), Vec::new());
    for (entry, is_entangled) in zip(entries, are_entangled) {
        match is_entangled {
            true => rest.push(entry),
            false => parts.push(Dealloc { entries: vec![entry], retained: retained.clone() }.insert(rw)),
        }
    }
    let mut flags = Dealloc { entries: rest, retained }.insert(rw);
    for part in parts {
        zip(&mut flags, part).for_each(|(flag, other)| *flag = rw.arith("arith.ori", *flag, other));
    }
    rw.replace_op(op, &flags);
    Ok(())
}

fn know_owned(rw: &mut Rewriter, op: Op) -> Attempt {
    let Dealloc { entries, retained } = Dealloc::of(rw, op);
    require!(!retained.is_empty(), "it retains nothing");
    let kept = provenances(rw, &retained);
    let (mut truths, mut rest) = (vec![None; kept.len()], Vec::<Entry>::new());
    for (buffer, condition) in entries {
        let own = (rw.constant(condition) == Some(Attr::TRUE)).then(|| Provenance::of(rw, buffer));
        let same = zip(&mut truths, &kept).filter(|(_, it)| own.as_ref().is_some_and(|own| it.is_same(own)));
        if same.map(|(truth, _)| *truth = Some(condition)).count() == 0 {
            rest.push((buffer, condition));
        }
    }
    let known = zip(rw.results(op), &truths).filter_map(|(&result, &truth)| Some((result, truth?)));
    let known: Vec<_> = known.filter(|&(result, _)| rw.is_used(result)).collect();
    known.iter().for_each(|&(result, truth)| rw.replace_all_uses(result, truth));
    // The buffers are still needed to answer for a retained one that only may be among them.
    if truths.contains(&None) {
        require!(!known.is_empty(), "some retained buffer is not surely one that the block owns");
        return Ok(());
    }
    Dealloc::set_entries(rw, op, &rest, "it lists no buffer that is retained")
}
