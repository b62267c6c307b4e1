//! Loads, stores, prefetches and transfers.

use super::expressions::Expansion;
use crate::dialects::affine::{Access, Dma};
use crate::ir::{Attr, Op, OpSpec, Value, counted};
use crate::rewrite::{Attempt, Rewriter, require};

const COUNTERPARTS: [(&str, &str); 7] = [
    ("affine.load", "memref.load"),
    ("affine.store", "memref.store"),
    ("affine.prefetch", "memref.prefetch"),
    ("affine.vector_load", "vector.load"),
    ("affine.vector_store", "vector.store"),
    ("affine.dma_start", "memref.dma_start"),
    ("affine.dma_wait", "memref.dma_wait"),
];

/// Replaces `op` with its counterpart, which has its results and all its properties but the map.
fn replace(rewriter: &mut Rewriter, op: Op, operands: &[Value]) -> Attempt {
    let def = rewriter.shared_def(op);
    let name = COUNTERPARTS.iter().find(|pair| pair.0 == def.name).expect("each access has a counterpart").1;
    let spec = OpSpec::new(name).operands(operands).results(&rewriter.types_of(rewriter.results(op)));
    let kept = def.props.iter().filter(|prop| prop.name != "map");
    let spec = kept.fold(spec, |spec, prop| spec.prop(&prop.name, rewriter.prop(op, &prop.name)));
    // MLIR's builders spell this default out, which shows in generic form.
    let nontemporal = (name.ends_with(".load") || name.ends_with(".store")).then_some(Attr::FALSE);
    rewriter.replace_with(op, spec.prop("nontemporal", nontemporal));
    Ok(())
}

pub(super) fn lower_access(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let indices = Expansion::of_all(rewriter, Access::of(rewriter, op).indices)?.values(rewriter);
    let others = &rewriter.operands(op)[..rewriter.group_range(op, "indices").start];
    let operands = [others, &indices].concat();
    replace(rewriter, op, &operands)
}

pub(super) fn lower_dma(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let Dma { places, counts } = Dma::of(rewriter, op);
    let mut expansions = Vec::new();
    for place in places {
        let (ty, given) = (rewriter.type_of(place.memref), place.indices.map.results.len());
        require!(rewriter.rank(ty) == Some(given), "it has {} for {}", counted(given, "subscript"), ty);
        expansions.push((place.memref, Expansion::of_all(rewriter, place.indices)?));
    }
    let counts = counts.to_vec();
    let expand = |(memref, indices): (Value, Expansion)| [vec![memref], indices.values(rewriter)].concat();
    let mut parts: Vec<Vec<Value>> = expansions.into_iter().map(expand).collect();
    // A `memref.dma_start` has its count before its tag.
    parts.insert(parts.len().min(2), counts[..1].to_vec());
    parts.push(counts[1..].to_vec());
    replace(rewriter, op, &parts.concat())
}
