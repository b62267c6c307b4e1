//! Constants.

use super::CONSTANT;
use super::types::{VALUE, as_array_type};
use crate::dialects::constraints::ANY;
use crate::ir::{AttrConstraint, AttrKind, Dialect, Ir, Op, OpSpec, Result, Trait, ensure};
use crate::rewrite::ConstantMaker;

const WITHOUT_VALUE: [(&str, &str); 3] = [
    ("llvm.mlir.poison", "A value that nothing may depend on. Aggregates are built up from it."),
    ("llvm.mlir.undef", "A value whose bits may be anything."),
    ("llvm.mlir.zero", "The value of a type whose bits are all zero, such as the null pointer."),
];

pub(super) fn define(d: &mut Dialect) {
    d.add(ConstantMaker(|ir, value, ty| {
        let is_number = matches!(ir.attr_kind(value), AttrKind::Int(..) | AttrKind::Float(..) | AttrKind::Dense(_));
        is_number.then(|| OpSpec::new(CONSTANT).prop("value", value).result(ty))
    }));
    d.op(CONSTANT, "A number, a vector or an array of numbers, or a string.")
        .prop("value", AttrConstraint::Any)
        .result("res", VALUE)
        .format("`(` $value `)` attr-dict `:` type($res)")
        .traits(&[Trait::ConstantLike])
        .pure()
        .verify_types(verify);
    for (name, summary) in WITHOUT_VALUE {
        d.op(name, summary).result("res", ANY).format("attr-dict `:` type($res)").pure();
    }
}

fn verify(ir: &Ir, op: Op) -> Result {
    let (Some(value), ty) = (ir.prop(op, "value"), ir.result_type(op)) else { return Ok(()) };
    let fits = match ir.attr_kind(value) {
        AttrKind::Int(..) => ir.is_int(ty),
        // LLVM has no type for the small float formats, which it holds as integers.
        AttrKind::Float(own, _) => *own == ty || ir.is_int(ty) && ir.bit_width(ty) == ir.bit_width(*own),
        AttrKind::String(bytes, _) => as_array_type(ir, ty)
            .is_some_and(|(length, byte)| length == bytes.len() as i64 && ir.int_width(byte) == Some(8)),
        AttrKind::Dense(dense) => {
            let (mut count, mut inner) = (1i64, ty);
            while let Some((length, element)) = as_array_type(ir, inner) {
                (count, inner) = (count.saturating_mul(length), element);
            }
            let count = count.saturating_mul(ir.element_count(inner).unwrap_or(1));
            (inner != ty || ir.as_vector(ty).is_some()) && ir.element_count(dense.ty) == Some(count)
        }
        _ => true,
    };
    ensure!(fits, "cannot give {} as a value of type {}", value, ty);
    Ok(())
}
