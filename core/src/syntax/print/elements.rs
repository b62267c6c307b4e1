//! What stands inside `dense<...>` and `sparse<...>`.

use super::Printer;
use crate::ir::{Attr, Dense, DenseData, Type, read_bits, read_int};

/// More numbers than this are printed as one string of hex digits.
const MAX_LISTED: usize = 100;

impl Printer<'_> {
    pub(super) fn dense_elements(&mut self, dense: &Dense, may_use_hex: bool) -> &mut Self {
        let (ir, count) = (self.ir, dense.data().count());
        let element = ir.element_or_self(dense.ty);
        match dense.data() {
            _ if dense.is_splat() => self.element(dense.raw(0), element),
            DenseData::Numbers { bytes, .. } if may_use_hex && count > MAX_LISTED => {
                if ir.int_width(element) == Some(1) {
                    self.hex_string(&pack_bits(bytes))
                } else {
                    self.hex_string(bytes)
                }
            }
            _ => self.nested_lists(dense, element),
        }
    }

    pub(super) fn sparse_elements(&mut self, indices: Attr, values: Attr) -> &mut Self {
        let ir = self.ir;
        match (ir.as_dense(indices), ir.as_dense(values)) {
            (Some(indices), Some(values)) if ir.element_count(indices.ty) != Some(0) => {
                self.dense_elements(indices, false).text(", ").dense_elements(values, true)
            }
            _ => self,
        }
    }

    fn nested_lists(&mut self, dense: &Dense, element: Type) -> &mut Self {
        let shape = self.ir.shape(dense.ty).unwrap_or_default();
        // How many lists start at an element, which is as many as end just before it.
        let lists_at = |index: usize| {
            let lengths = shape.iter().rev().scan(1, |length: &mut usize, &size| {
                *length *= size as usize;
                Some(*length)
            });
            lengths.take_while(|&length| index.is_multiple_of(length)).count()
        };
        self.list(0..dense.data().count(), |printer, index| {
            printer.text(&"[".repeat(lists_at(index))).element(dense.raw(index), element);
            printer.text(&"]".repeat(lists_at(index + 1)))
        })
    }

    fn element(&mut self, bytes: &[u8], ty: Type) -> &mut Self {
        let ir = self.ir;
        match (ir.complex_part(ty), ir.int_width(ty)) {
            (Some(part), _) => {
                let (real, imaginary) = bytes.split_at(bytes.len() / 2);
                self.text("(").element(real, part).text(",").element(imaginary, part).text(")")
            }
            (_, Some(width)) => self.int_element(&read_int(bytes, width), ty),
            _ if ir.is_float(ty) => self.float_of_type(read_bits(bytes), ty),
            _ => self.quoted(bytes),
        }
    }
}

/// Booleans, eight to a byte, the first in the lowest bit.
fn pack_bits(booleans: &[u8]) -> Vec<u8> {
    booleans.chunks(8).map(|eight| eight.iter().rev().fold(0, |byte, bit| byte << 1 | bit & 1)).collect()
}
