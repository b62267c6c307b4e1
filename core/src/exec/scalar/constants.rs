//! Formulas applied to constant attributes, which is what a fold needs.

use super::{Computation, Fault, Format, float_bits, float_number, padded};
use crate::ir::{Attr, AttrKind, Dense, DenseData, Int, Ir, Type, bytes_for, read_int};

/// The bits of an integer or float attribute.
pub fn number_of(ir: &Ir, attr: Attr) -> Option<Int> {
    match *ir.attr_kind(attr) {
        AttrKind::Int(_, ref value) => Some(value.clone()),
        AttrKind::Float(ty, bits) => Some(float_number(bits, ir.bit_width(ty)?)),
        _ => None,
    }
}

/// The reverse of [`number_of`], for an integer, index or float type.
pub fn number_attr(ir: &Ir, ty: Type, number: Int) -> Attr {
    match ir.float_kind(ty) {
        Some(kind) => ir.make_attr(AttrKind::Float(ty, float_bits(&number, kind.width()))),
        None => ir.int_attr(ty, number),
    }
}

/// One element of a dense attribute of numbers.
pub fn dense_number(dense: &Dense, index: usize, format: Format) -> Int {
    read_int(dense.raw(index), format.width)
}

impl Computation {
    /// The constant of type `ty` that results from scalar or dense `operands`. Splats give a splat.
    pub fn on_constants(&self, ir: &Ir, operands: &[Attr], ty: Type) -> Result<Attr, Fault> {
        let (arity, operands) = (operands.len(), padded(operands).ok_or(Fault::Unsupported)?);
        let expression = self.expression(arity);
        let element = |index: usize| {
            let [a, b, c] = [0, 1, 2].map(|position| match ir.as_dense(*operands[position]) {
                Some(dense) => Ok(dense_number(dense, index, self.inputs[position])),
                None => number_of(ir, *operands[position]).ok_or(Fault::Unsupported),
            });
            expression.apply([&a?, &b?, &c?])
        };
        let Some(element_type) = ir.element_type(ty) else { return Ok(number_attr(ir, ty, element(0)?)) };
        let stored = operands.iter().filter_map(|&&attr| Some(ir.as_dense(attr)?.data().count()));
        let count = stored.filter(|&count| count != 1).min().unwrap_or(1);
        if !ir.has_static_shape(ty) || !ir.reserve_folded(count.saturating_mul(bytes_for(self.output.width))) {
            return Err(Fault::Unsupported);
        }
        let mut data = DenseData::new(ir, element_type);
        for index in 0..count {
            data.push_int(&element(index)?, self.output.width);
        }
        Ok(ir.dense_attr_from(ty, data))
    }
}
