//! Integers and floats, without their types.

use super::Printer;
use crate::ir::{FloatKind, Int, Type};

/// How many bytes are turned into hex at a time, so that no large text is held twice.
const HEX_CHUNK: usize = 1 << 14;

impl Printer<'_> {
    pub(super) fn boolean(&mut self, value: &Int) -> &mut Self {
        self.text(if *value == Int::Small(0) { "false" } else { "true" })
    }

    pub(super) fn int_of_type(&mut self, value: &Int, ty: Type) -> &mut Self {
        match (value, self.ir.int_width(ty)) {
            (_, Some(width)) if self.ir.is_unsigned_int(ty) => self.display(value.unsigned(width)),
            (Int::Small(small), _) => self.int(*small),
            _ => self.display(value),
        }
    }

    /// Prints an integer of a `dense` attribute. There, a 1-bit integer is a boolean whatever its signedness.
    pub(super) fn int_element(&mut self, value: &Int, ty: Type) -> &mut Self {
        if self.ir.int_width(ty) == Some(1) { self.boolean(value) } else { self.int_of_type(value, ty) }
    }

    pub(super) fn float_of_type(&mut self, bits: u128, ty: Type) -> &mut Self {
        let kind = self.ir.float_kind(ty).expect("a float has a float type");
        self.text(&float_text(kind, bits))
    }

    /// `"0x01FF"`.
    pub(super) fn hex_string(&mut self, bytes: &[u8]) -> &mut Self {
        self.text("\"0x");
        for chunk in bytes.chunks(HEX_CHUNK) {
            if !self.is_full() {
                self.text(&const_hex::encode_upper(chunk));
            }
        }
        self.text("\"")
    }
}

/// A float as MLIR prints it: six digits if they give the value back, else all that its format can need,
/// unless those have no decimal point; then, as for infinities and NaNs, its bits in hex.
fn float_text(kind: FloatKind, bits: u128) -> String {
    if kind.is_finite(bits) {
        let value = kind.to_quad(bits);
        let short = format!("{value:#padding$.6}", padding = 0);
        if kind.parse_decimal(&short) == Some(bits) {
            return short;
        }
        let full = format!("{value:.digits$}", digits = kind.decimal_digits());
        if full.contains('.') {
            return full;
        }
    }
    format!("0x{bits:X}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_floats_read_back() {
        let mut rng = fastrand::Rng::with_seed(1);
        for kind in [FloatKind::F80, FloatKind::F128] {
            for _ in 0..100 {
                let bits = FloatKind::F128.convert(rng.u128(..), kind).0;
                let text = float_text(kind, bits);
                assert!(text.starts_with("0x") || kind.parse_decimal(&text) == Some(bits), "{text} for {bits:X}");
            }
        }
    }
}
