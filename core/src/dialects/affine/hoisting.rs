//! Keeps a division that may be undefined inside its loop, which may never run.

use super::basis_of;
use crate::ir::{AffineKind, AffineOp, Dialect, Ir, NamedAttr, Op};

pub(super) fn define(d: &mut Dialect) {
    for name in ["affine.apply", "affine.min", "affine.max", "affine.if", "affine.for", "affine.parallel"] {
        d.extend(name).hoistable_if(has_positive_divisors);
    }
    d.extend("affine.delinearize_index")
        .hoistable_if(|ir, op| basis_of(ir, op).iter().all(|size| size.constant(ir) > Some(0)));
}

fn has_positive_divisors(ir: &Ir, op: Op) -> bool {
    let results = |&NamedAttr { value, .. }: &NamedAttr| {
        let map = ir.as_affine_map(value).cloned().or_else(|| Some(ir.as_integer_set(value)?.to_map()));
        map.map_or(Vec::new(), |map| map.results)
    };
    let mut are_positive = true;
    for expr in ir.entries(ir.props(op)).iter().flat_map(results) {
        ir.affine_walk(expr, &mut |part| {
            if let AffineKind::Binary(AffineOp::FloorDiv | AffineOp::CeilDiv | AffineOp::Mod, _, divisor) =
                ir.affine_kind(part)
            {
                are_positive &= ir.as_affine_constant(divisor) > Some(0);
            }
        });
    }
    are_positive
}
