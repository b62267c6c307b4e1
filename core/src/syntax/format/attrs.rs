//! How a format spells an attribute. It leaves out what the attribute's constraint already tells.

use crate::ir::{Attr, AttrConstraint, AttrKind, EnumDef, Int, Result, Type, error};
use crate::syntax::{ParametricDef, Parser, Printer, Sigil, TokenKind};

impl Parser<'_> {
    /// Whether what [`stripped_attr`](Self::stripped_attr) reads is next.
    pub fn at_stripped_attr(&self, constraint: &AttrConstraint) -> bool {
        use AttrConstraint::*;
        match constraint.base() {
            Unit => self.at("unit"),
            Bool => self.at("true") || self.at("false"),
            Int(_) | AnyInteger | Range(..) | PowerOfTwo => self.at_integer(),
            AnyFloat => self.at_integer() || self.at_kind(TokenKind::Float),
            String => self.at_kind(TokenKind::String),
            SymbolName | SymbolRef => self.at_kind(TokenKind::Symbol),
            TypeAttr | TypeAttrOf(_) => self.at_type(),
            Array | ArrayOf(_) | Ints(_) => self.at("["),
            Dictionary => self.at("{"),
            Dialect(name) if self.at_leading_keyword(name) => true,
            Enum(_) | Dialect(_) => self.at("<") || self.at_kind(TokenKind::Hash),
            Keyword(def, _) => def.value(self.peek().text.trim_matches('"')).is_some(),
            AffineMap => self.at("affine_map") || self.at_kind(TokenKind::Hash),
            IntegerSet => self.at("affine_set") || self.at_kind(TokenKind::Hash),
            _ => self.at_attr(),
        }
    }

    /// Whether a case of the enum is next that is the first parameter of the attribute `name`.
    fn at_leading_keyword(&self, name: &str) -> bool {
        let first = ParametricDef::find(self.ir.registry(), Sigil::Attr, name).and_then(|def| def.params.first());
        first.is_some_and(|it| {
            matches!(it.constraint.base(), AttrConstraint::Keyword(..)) && self.at_stripped_attr(&it.constraint)
        })
    }

    /// An attribute in the short form of its constraint. Whether the constraint holds is not checked.
    pub fn stripped_attr(&mut self, constraint: &AttrConstraint) -> Result<Attr> {
        use AttrConstraint::*;
        match constraint.base() {
            Bool => self.attr_of_type(Type::I1),
            Int(ty) => self.attr_of_type(*ty),
            String => self.attr_of_type(Type::NONE),
            SymbolName => self.symbol_name().map(|name| self.ir.string_attr(&name)),
            TypeAttr | TypeAttrOf(_) => self.ty().map(|ty| self.ir.type_attr(ty)),
            &Ints(ty) if self.at("[") => {
                self.delimited("[", "]", |parser| parser.integer_of(ty)).map(|ints| self.ir.ints_attr(ty, ints))
            }
            Enum(def) if self.eat("<") => {
                let value = self.enum_value(def)?;
                self.expect(">").map(|()| self.ir.enum_attr(def.clone(), value))
            }
            Keyword(def, ty) => self.enum_value(def).map(|value| self.ir.int_attr(*ty, i64::from(value))),
            Dialect(name) if !self.at_kind(TokenKind::Hash) => {
                self.stripped_params(Sigil::Attr, name).map(|params| self.ir.dialect_attr(name, params))
            }
            // Whatever follows a dialect's attribute here is not its type.
            Dialect(_) => self.attr_of_type(Type::NONE),
            _ => match constraint.value_type().and_then(|ty| ty.buildable_type(self.ir)) {
                Some(ty) => self.attr_of_type(ty),
                None => self.attr(),
            },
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
    /// An attribute that meets `constraint`, in that constraint's short form.
    pub fn stripped_attr(&mut self, constraint: &AttrConstraint, value: Attr) -> &mut Self {
        use AttrConstraint::*;
        let ir = self.ir;
        match (constraint.base(), ir.attr_kind(value)) {
            (Bool | Int(_) | String, _) => self.attr_without_type(value),
            (SymbolName, _) if let Some(name) = ir.as_str(value) => self.symbol_name(name),
            (TypeAttr | TypeAttrOf(_), AttrKind::Type(ty)) => self.ty(*ty),
            (Ints(_), AttrKind::Ints(_, ints)) => self.text("[").list(ints.iter().copied(), Self::int).text("]"),
            (Enum(def), AttrKind::Enum(_, value)) => self.text("<").enum_value(def, *value).text(">"),
            (Keyword(def, _), _) if let Some(value) = ir.as_keyword_value(value) => self.enum_value(def, value),
            (Dialect(_), AttrKind::Dialect { name, params }) => {
                if self.stripped_params(Sigil::Attr, *name, params) {
                    self
                } else {
                    self.attr(value)
                }
            }
            _ if constraint.value_type().is_some() => self.attr_without_type(value),
            _ => self.attr(value),
        }
    }

    /// The keyword or the flags that spell `value`. A keyword that is no identifier is put in quotes.
    pub(in crate::syntax) fn enum_value(&mut self, def: &EnumDef, value: u32) -> &mut Self {
        for (position, keyword) in def.keywords(value).into_iter().enumerate() {
            self.text(def.separator().filter(|_| position > 0).unwrap_or_default()).word_or_string(keyword);
        }
        self
    }
}

/// Whether the parser would take a `:` after such an attribute for the start of the attribute's type.
pub(super) fn takes_type(constraint: &AttrConstraint, is_qualified: bool) -> bool {
    use AttrConstraint::*;
    match constraint.base() {
        Unit | Bool | SymbolRef | TypeAttr | TypeAttrOf(_) | AffineMap | IntegerSet | Array | ArrayOf(_)
        | Dictionary | Ints(_) => false,
        Int(_) | String | SymbolName | Keyword(..) | Enum(_) | Dialect(_) => is_qualified && !is_of_dialect(constraint),
        _ => is_qualified || constraint.value_type().is_none(),
    }
}

impl Parser<'_> {
    /// An attribute in full, for `qualified(...)`.
    pub(super) fn qualified_attr(&mut self, constraint: &AttrConstraint) -> Result<Attr> {
        if is_of_dialect(constraint) { self.attr_of_type(Type::NONE) } else { self.attr() }
    }
}

fn is_of_dialect(constraint: &AttrConstraint) -> bool {
    matches!(constraint.base(), AttrConstraint::Enum(_) | AttrConstraint::Dialect(_))
}
