//! Pieces that the syntax of many ops has.

use super::Printer;
use crate::ir::{Attr, NamedAttr, Op, SEGMENT_SIZES, Type, Value};
use crate::syntax::is_word;

impl Printer<'_> {
    #[inline]
    pub fn values(&mut self, values: &[Value]) -> &mut Self {
        self.list(values.iter().copied(), Self::value)
    }

    pub fn types(&mut self, types: &[Type]) -> &mut Self {
        self.list(types.iter().copied(), Self::ty)
    }

    pub fn type_of(&mut self, value: Value) -> &mut Self {
        self.ty(self.ir.type_of(value))
    }

    #[inline]
    pub fn types_of(&mut self, values: &[Value]) -> &mut Self {
        self.list(values.iter().copied(), Self::type_of)
    }

    /// `%a, %b : i32, f32`.
    pub fn typed_values(&mut self, values: &[Value]) -> &mut Self {
        self.values(values).text(" : ").types_of(values)
    }

    /// What follows an arrow: one type, or a list in parentheses.
    pub fn result_types(&mut self, types: &[Type]) -> &mut Self {
        match *types {
            [only] if self.ir.as_function(only).is_none() => self.ty(only),
            _ => self.text("(").types(types).text(")"),
        }
    }

    /// ` -> types`, unless there are none.
    pub fn arrow_types(&mut self, types: &[Type]) -> &mut Self {
        if types.is_empty() { self } else { self.text(" -> ").result_types(types) }
    }

    /// `(types of inputs) -> types of results`.
    pub fn signature(&mut self, inputs: &[Value], results: &[Value]) -> &mut Self {
        let results = self.ir.types_of(results);
        self.text("(").types_of(inputs).text(") -> ").result_types(&results)
    }

    /// The signature of all of an op's operands and results.
    pub fn functional_type(&mut self, op: Op) -> &mut Self {
        self.signature(self.ir.operands(op), self.ir.results(op))
    }

    /// ` {...}` with the op's properties and attributes, less those `elided`, segment sizes and defaults; or nothing.
    pub fn attr_dict(&mut self, op: Op, elided: &[&str]) -> &mut Self {
        if self.ir.has_only_defaults(op) { self } else { self.optional_dictionary(&self.attrs_except(op, elided)) }
    }

    /// The same, after ` attributes`.
    pub fn attr_dict_with_keyword(&mut self, op: Op, elided: &[&str]) -> &mut Self {
        let shown = self.attrs_except(op, elided);
        if shown.is_empty() { self } else { self.text(" attributes").optional_dictionary(&shown) }
    }

    /// ` {a = 1, b}`, unless there are no entries.
    pub fn optional_dictionary(&mut self, entries: &[NamedAttr]) -> &mut Self {
        if entries.is_empty() { self } else { self.text(" ").dictionary(entries) }
    }

    pub fn dictionary(&mut self, entries: &[NamedAttr]) -> &mut Self {
        let ir = self.ir;
        self.text("{").list(entries, |printer, entry| {
            printer.word_or_string(ir.text(entry.name));
            if entry.value == Attr::UNIT { printer } else { printer.text(" = ").attr(entry.value) }
        });
        self.text("}")
    }

    /// `@name`.
    pub fn symbol_name(&mut self, name: &str) -> &mut Self {
        self.text("@").word_or_string(name)
    }

    pub fn word_or_string(&mut self, text: &str) -> &mut Self {
        if is_word(text) { self.text(text) } else { self.quoted(text.as_bytes()) }
    }

    /// A string literal. All but printable ASCII is escaped in hex, and so is the quote.
    pub fn quoted(&mut self, bytes: &[u8]) -> &mut Self {
        self.text("\"");
        for &byte in bytes {
            match byte {
                b'\\' => _ = self.text("\\\\"),
                b' '..=b'~' if byte != b'"' => self.out.text.push(byte.into()),
                _ => _ = self.display(format_args!("\\{byte:02X}")),
            }
        }
        self.text("\"")
    }

    fn attrs_except(&self, op: Op, elided: &[&str]) -> Vec<NamedAttr> {
        let has_sizes = self.ir.def(op).has_segment_sizes();
        self.shown_attrs(op, &|name| elided.contains(&name) || has_sizes && name == SEGMENT_SIZES)
    }

    /// The op's properties and attributes, sorted by name, less those that are elided or have their default value.
    pub(in crate::syntax) fn shown_attrs(&self, op: Op, is_elided: &dyn Fn(&str) -> bool) -> Vec<NamedAttr> {
        let (ir, def) = (self.ir, self.ir.def(op));
        let is_shown = |entry: &&NamedAttr| {
            let name = ir.text(entry.name);
            let is_default = || def.prop_def(name).is_some_and(|prop| prop.default_value(ir) == Some(entry.value));
            !(is_elided(name) || is_default())
        };
        let all = ir.entries(ir.props(op)).iter().chain(ir.entries(ir.attrs(op)));
        let mut shown: Vec<NamedAttr> = all.filter(is_shown).copied().collect();
        shown.sort_by_key(|entry| ir.text(entry.name));
        shown
    }
}
