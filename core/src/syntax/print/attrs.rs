//! Attributes. Numbers, elements, affine maps, locations and those of dialects have files of their own.

use super::{Printer, Role};
use crate::ir::{Attr, AttrKind, Int, Part, Type};
use crate::syntax::Sigil;

/// When the `: type` after a value is printed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ShowType {
    Always,
    /// Not where the parser would assume it: `i64` and `f64`.
    UnlessDefault,
    Never,
}

impl Printer<'_> {
    pub fn attr(&mut self, attr: Attr) -> &mut Self {
        self.attr_or_alias(attr, ShowType::Always)
    }

    /// Prints an attribute whose type the parser will know, so no `: type` follows.
    pub fn attr_without_type(&mut self, attr: Attr) -> &mut Self {
        self.attr_or_alias(attr, ShowType::Never)
    }

    /// As inside `[...]`: no `: i64` or `: f64` follows.
    pub fn attr_without_default_type(&mut self, attr: Attr) -> &mut Self {
        self.attr_or_alias(attr, ShowType::UnlessDefault)
    }

    fn attr_or_alias(&mut self, attr: Attr, show_type: ShowType) -> &mut Self {
        self.annotated(Role::Attr(attr), |printer| match printer.attr_texts.get(attr) {
            _ if printer.is_full() => {}
            Some((shown, earlier)) if *shown == show_type => printer.repeat(earlier.clone()),
            _ => {
                let start = printer.length();
                if !printer.alias(Part::Attr(attr)) {
                    let end = printer.attr_in_full(attr, show_type).length();
                    printer.attr_texts.insert(attr, (show_type, start..end));
                }
            }
        })
    }

    /// Prints the attribute itself and not its alias. Its sub-elements may still be printed as aliases.
    pub(super) fn attr_in_full(&mut self, attr: Attr, show_type: ShowType) -> &mut Self {
        let start = self.out.text.len();
        self.attr_value(attr);
        let Some(ty) = self.ir.attr_type(attr) else { return self };
        let goes_without_saying = match (self.ir.attr_kind(attr), show_type) {
            (_, ShowType::Never) | (AttrKind::Int(Type::I1, _), _) => true,
            (AttrKind::Int(Type::I64, _), ShowType::UnlessDefault) => true,
            // Hex digits would be read as an integer.
            (AttrKind::Float(Type::F64, _), ShowType::UnlessDefault) => !self.out.text[start..].starts_with("0x"),
            _ => ty == Type::NONE,
        };
        if goes_without_saying { self } else { self.text(" : ").ty(ty) }
    }

    fn attr_value(&mut self, attr: Attr) -> &mut Self {
        let ir = self.ir;
        match ir.attr_kind(attr) {
            AttrKind::Unit => self.text("unit"),
            AttrKind::Int(Type::I1, value) => self.boolean(value),
            AttrKind::Int(ty, value) => self.int_of_type(value, *ty),
            AttrKind::Float(ty, bits) => self.float_of_type(*bits, *ty),
            AttrKind::String(bytes, _) => self.quoted(bytes),
            AttrKind::Type(ty) => self.ty(*ty),
            AttrKind::Array(elements) => {
                self.text("[").list(elements.iter().copied(), Self::attr_without_default_type).text("]")
            }
            AttrKind::Dict(entries) => self.dictionary(entries),
            AttrKind::SymbolRef(path) => {
                for (position, &name) in path.iter().enumerate() {
                    self.text(if position == 0 { "" } else { "::" }).symbol_name(ir.text(name));
                }
                self
            }
            AttrKind::AffineMap(map) => self.text("affine_map<").affine_map(map).text(">"),
            AttrKind::IntegerSet(set) => self.text("affine_set<").integer_set(set).text(">"),
            AttrKind::Strided { strides, offset } => self.strided(strides, *offset),
            AttrKind::Ints(ty, values) => self
                .array_opening(*ty, values.is_empty())
                .list(values, |printer, &value| printer.int_element(&Int::Small(value), *ty))
                .text(">"),
            AttrKind::ScalarArray(ty, values) => {
                self.array_opening(*ty, values.is_empty()).list(values.iter().copied(), Self::attr_value).text(">")
            }
            AttrKind::Dense(_) | AttrKind::Sparse { .. } if self.is_elided(attr) => {
                self.text("dense_resource<__elided__>")
            }
            AttrKind::Dense(dense) => self.text("dense<").dense_elements(dense, true).text(">"),
            AttrKind::Sparse { indices, values, .. } => {
                self.text("sparse<").sparse_elements(*indices, *values).text(">")
            }
            AttrKind::DenseResource { key, .. } => self.text("dense_resource<").resource_key(*key).text(">"),
            AttrKind::Distinct { id, payload } => self.distinct(*id, *payload),
            AttrKind::Location(_) => self.text("loc(").location_in_full(attr).text(")"),
            AttrKind::Enum(def, value) => self.text("#").text(def.name()).text("<").enum_value(def, *value).text(">"),
            AttrKind::Dialect { name, params } => self.parametric(Sigil::Attr, *name, params),
            AttrKind::Opaque(opaque, _) => self.opaque(Sigil::Attr, opaque),
            AttrKind::AsWritten(written) => self.quoted(written.text.as_bytes()),
        }
    }

    fn is_elided(&self, attr: Attr) -> bool {
        self.options.most_elements.is_some_and(|most| match self.ir.attr_kind(attr) {
            AttrKind::Sparse { indices, values, .. } => self.is_elided(*indices) || self.is_elided(*values),
            AttrKind::Dense(dense) => !dense.is_splat() && dense.data().count() as u64 > most,
            _ => false,
        })
    }

    fn strided(&mut self, strides: &[i64], offset: i64) -> &mut Self {
        self.text("strided<[").list(strides.iter().copied(), Self::int_or_dynamic).text("]");
        if offset != 0 {
            self.text(", offset: ").int_or_dynamic(offset);
        }
        self.text(">")
    }

    fn array_opening(&mut self, element: Type, is_empty: bool) -> &mut Self {
        self.text("array<").ty(element).text(if is_empty { "" } else { ": " })
    }

    /// Prints a `distinct` attribute. These are numbered in the order in which they are first printed.
    fn distinct(&mut self, id: u32, payload: Attr) -> &mut Self {
        let next = self.aliases.distinct_numbers.len() as i64;
        let number = *self.aliases.distinct_numbers.entry(id).or_insert(next);
        self.text("distinct[").int(number).text("]<");
        if payload != Attr::UNIT {
            self.attr(payload);
        }
        self.text(">")
    }
}
