//! Attributes, as literals and initializers.

use super::Emitter;
use super::conversions::is_unsigned;
use super::types::float_spelling;
use crate::dialects::emitc::{EXPRESSION, YIELD, is_in_expression, opaque_text};
use crate::ir::{Attr, AttrKind, Dense, FloatKind, Int, Ir, Op, Result, Type, bail, limits};

impl Emitter<'_> {
    pub(super) fn literal(&mut self, attr: Attr) -> Result {
        let ir = self.ir;
        match ir.attr_kind(attr) {
            AttrKind::Int(ty, value) => self.int_literal(value, *ty),
            AttrKind::Float(ty, bits)
                if let Some(kind) = ir.float_kind(*ty)
                    && let Some(spelling) = float_spelling(kind) =>
            {
                self.float_literal(kind, *bits, spelling)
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

    fn float_literal(&mut self, kind: FloatKind, bits: u128, (name, mut suffix): (&str, &str)) {
        // Few compilers know the suffixes of narrow floats, and inside an expression such a literal keeps excess precision.
        if kind.width() < 32 && (self.options.standalone || is_in_expression(self.ir, self.out.owner)) {
            self.text("(").text(name).text(") ");
            suffix = "f";
        }
        if kind.is_finite(bits) {
            let (value, digits) =
                (kind.to_quad(bits), if kind.decode(bits) == 0.0 { 1 } else { kind.decimal_digits() });
            self.text(&format!("{value:#padding$.digits$}", padding = 0)).text(suffix);
            return;
        }
        self.headers.insert("math.h");
        if kind.is_nan(bits) && is_unused_constant(self.ir, self.out.owner) {
            self.text("NAN");
            return;
        }
        self.text(if bits & kind.sign_bit() == 0 { "" } else { "-" });
        self.text(&if kind.is_nan(bits) { nan(kind, bits) } else { "INFINITY".to_owned() });
    }

    /// The label of a `case`. C converts it to the type that the `switch` looks at, but C++ refuses to change its value.
    pub(super) fn case_label(&mut self, case: i64, subject: Type) -> Result {
        let ir = self.ir;
        let fits = match (ir.int_width(subject), is_unsigned(ir, subject)) {
            (Some(32), true) => u32::try_from(case).is_ok(),
            (Some(..=32), _) => i32::try_from(case).is_ok(),
            (_, is_unsigned) => case >= 0 || !is_unsigned,
        };
        self.text("case ");
        if self.options.standalone && !fits {
            let promoted = if ir.int_width(subject).is_some_and(|width| width < 32) { Type::I32 } else { subject };
            self.cast_to(promoted)?;
        }
        self.int_literal(&Int::Small(case), Type::I64);
        self.end(":")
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
        self.text("{").list(0..count, |emitter, index| {
            let element = dense.element(ir, index);
            // In a list, C++ does not convert a negative number to a `size_t`.
            if emitter.options.standalone && ir.attr_type(element) == Some(Type::INDEX) && ir.as_int(element) < Some(0)
            {
                emitter.cast_to(Type::INDEX)?;
            }
            emitter.literal(element)
        })?;
        self.end("}")
    }
}

/// Nothing can see the sign or the payload of such a constant, so it keeps MLIR's text.
fn is_unused_constant(ir: &Ir, op: Op) -> bool {
    let is_unused_root = |user| {
        ir.is(user, YIELD) && ir.parent_op(user).is_some_and(|it| ir.is(it, EXPRESSION) && !ir.has_used_result(it))
    };
    ir.is(op, "emitc.constant") && ir.users(ir.result(op)).all(is_unused_root)
}

/// A NaN without its sign. The standard names only the quiet one without a payload; GCC and Clang can say any.
fn nan(kind: FloatKind, bits: u128) -> String {
    let quiet_bit = 1 << (kind.precision() - 2);
    let (is_quiet, payload) = (bits & quiet_bit != 0, bits & (quiet_bit - 1));
    let (function, payload) = match (kind, is_quiet) {
        (_, true) if payload == 0 => return "NAN".to_owned(),
        (FloatKind::F64, true) => ("nan", payload),
        // A `float` keeps the upper bits of its payload when it is narrowed, but it also becomes quiet.
        (_, true) => ("nanf", payload << (FloatKind::F32.precision() - kind.precision())),
        (FloatKind::F64, false) => ("nans", payload),
        (FloatKind::F32, false) => ("nansf", payload),
        (FloatKind::F16, false) => ("nansf16", payload),
        (_, false) => ("nansf16b", payload),
    };
    format!("__builtin_{function}(\"{payload:#x}\")")
}
