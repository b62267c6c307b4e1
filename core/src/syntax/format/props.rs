//! How each kind of property is spelt in a custom form, where its kind goes without saying.

use crate::ir::{Attr, AttrKind, Int, PropKind, Result, Type, error};
use crate::syntax::{Parser, Printer, TokenKind};

impl Parser<'_> {
    pub fn at_prop(&self, kind: PropKind) -> bool {
        match kind {
            PropKind::Bool => self.at("true") || self.at("false"),
            PropKind::Int(_) => self.at_integer(),
            PropKind::String => self.at_kind(TokenKind::String),
            PropKind::SymbolName | PropKind::SymbolRef => self.at_kind(TokenKind::Symbol),
            PropKind::Type => self.at_type(),
            PropKind::Array | PropKind::Ints(_) => self.at("["),
            PropKind::Enum(_) => self.at("<"),
            PropKind::Keyword(def, _) => def.value(self.peek().text.trim_matches('"')).is_some(),
            PropKind::AffineMap => self.at("affine_map") || self.at_kind(TokenKind::Hash),
            PropKind::IntegerSet => self.at("affine_set") || self.at_kind(TokenKind::Hash),
            PropKind::Unit | PropKind::Any | PropKind::Where(..) => true,
        }
    }

    pub fn prop(&mut self, kind: PropKind) -> Result<Attr> {
        match kind {
            PropKind::Unit => Ok(Attr::UNIT),
            PropKind::Bool => self.attr_of_type(Type::I1),
            PropKind::Int(ty) => self.attr_of_type(ty),
            PropKind::String => self.attr_of_type(Type::NONE),
            PropKind::SymbolName => self.symbol_name().map(|name| self.ir.string_attr(&name)),
            PropKind::Type => self.ty().map(|ty| self.ir.type_attr(ty)),
            PropKind::Ints(ty) if self.at("[") => {
                self.delimited("[", "]", |parser| parser.integer_of(ty)).map(|ints| self.ir.ints_attr(ty, ints))
            }
            PropKind::Enum(def) if self.eat("<") => {
                let value = self.enum_value(def)?;
                self.expect(">").map(|()| self.ir.enum_attr(def, value))
            }
            PropKind::Keyword(def, ty) => self.keyword(def).map(|value| self.ir.int_attr(ty, i64::from(value))),
            _ => self.attr(),
        }
    }

    /// An integer that `ty` holds when it is read as signed.
    fn integer_of(&mut self, ty: Type) -> Result<i64> {
        let (first, value) = (self.here(), self.integer()?);
        let fits = Int::Small(value).wrap(self.ir.int_width(ty).unwrap_or(64)) == Int::Small(value);
        if fits { Ok(value) } else { Err(error!("{} does not fit {}", value, ty).at(self.since(first))) }
    }
}

impl Printer<'_> {
    pub fn prop(&mut self, kind: PropKind, value: Attr) -> &mut Self {
        let ir = self.ir;
        match (kind, ir.attr_kind(value)) {
            (PropKind::Unit, _) => self,
            (PropKind::Bool | PropKind::Int(_) | PropKind::String, _) => self.attr_without_type(value),
            (PropKind::SymbolName, _) if let Some(name) = ir.as_str(value) => self.symbol_name(name),
            (PropKind::Type, AttrKind::Type(ty)) => self.ty(*ty),
            (PropKind::Ints(_), AttrKind::Ints(_, ints)) => {
                self.text("[").list(ints.iter().copied(), Self::int).text("]")
            }
            (PropKind::Enum(def), AttrKind::Enum(_, value)) => self.text("<").text(&def.spell(*value)).text(">"),
            (PropKind::Keyword(def, _), _) if let Some(value) = ir.as_int(value) => self.text(&def.spell(value as u32)),
            _ => self.attr(value),
        }
    }
}
