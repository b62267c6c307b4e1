//! Attributes, as literals and initializers.

use super::Emitter;
use super::types::float_spelling;
use crate::dialects::emitc::opaque_text;
use crate::ir::{Attr, AttrKind, Dense, FloatKind, Int, Result, Type, bail, limits};

impl Emitter<'_> {
    pub(super) fn literal(&mut self, attr: Attr) -> Result {
        let ir = self.ir;
        match ir.attr_kind(attr) {
            AttrKind::Int(ty, value) => self.int_literal(value, *ty),
            AttrKind::Float(ty, bits)
                if let Some(kind) = ir.float_kind(*ty)
                    && let Some((_, suffix)) = float_spelling(kind) =>
            {
                self.float_literal(kind, *bits, suffix)
            }
            AttrKind::Dense(dense) if ir.bit_width(ir.element_or_self(dense.ty)).is_some() => {
                return self.elements(dense);
            }
            AttrKind::SymbolRef(path) if path.len() <= 2 => self.out.push(&self.names.symbol(ir.text(path[0]))),
            AttrKind::Type(ty) => return self.ty(*ty),
            _ if let Some(text) = opaque_text(ir, attr) => {
                self.headers.extend((text == "NULL").then_some("stddef.h"));
                self.text(text);
            }
            _ => bail!("{} has the attribute {}, which cannot be written as C", self.out.owner, attr),
        }
        Ok(())
    }

    fn int_literal(&mut self, value: &Int, ty: Type) {
        match self.ir.int_width(ty) {
            Some(1) => {
                self.headers.insert("stdbool.h");
                self.text(if *value == Int::Small(0) { "false" } else { "true" })
            }
            Some(width) if self.ir.is_unsigned_int(ty) => {
                let value = value.unsigned(width);
                // Without a suffix, no type of C holds it.
                let needs_suffix = self.options.standalone && value.to_i64().is_none();
                self.text(&value.to_string()).text(if needs_suffix { "u" } else { "" })
            }
            _ if self.options.standalone && *value == Int::Small(i64::MIN) => {
                self.headers.insert("stdint.h");
                self.text("INT64_MIN")
            }
            _ => self.text(&value.to_string()),
        };
    }

    fn float_literal(&mut self, kind: FloatKind, bits: u128, suffix: &str) {
        if kind.is_finite(bits) {
            let (value, digits) =
                (kind.to_quad(bits), if kind.decode(bits) == 0.0 { 1 } else { kind.decimal_digits() });
            self.text(&format!("{value:#padding$.digits$}", padding = 0)).text(suffix);
            return;
        }
        self.headers.insert("math.h");
        self.text(match kind.decode(bits) {
            f64::INFINITY => "INFINITY",
            f64::NEG_INFINITY => "-INFINITY",
            _ => "NAN",
        });
    }

    /// All elements in one list, whatever the rank.
    fn elements(&mut self, dense: &Dense) -> Result {
        let ir = self.ir;
        let count = match ir.element_count(dense.ty) {
            Some(count) if !dense.is_splat() || count <= limits::C_SPLAT => count as usize,
            // C fills the rest with zeros.
            _ if dense.raw(0).iter().all(|&byte| byte == 0) => 1,
            _ => bail!(
                "{} repeats one value more than {} times, which C has no short way to say",
                self.out.owner,
                limits::C_SPLAT
            ),
        };
        self.text("{").list(0..count, |emitter, index| emitter.literal(dense.element(ir, index)))?;
        self.end("}")
    }
}
