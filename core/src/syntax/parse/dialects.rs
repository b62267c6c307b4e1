//! What starts with `!` or `#`: an alias, or a type or attribute of a dialect.

use super::Parser;
use crate::ir::{Attr, AttrKind, Dialect, Opaque, Part, Result, Type, TypeKind, dialect_of, error, msg, suggest};
use crate::syntax::{ParametricDef, Sigil, TokenKind};

impl<'a> Parser<'a> {
    pub(super) fn dialect_type(&mut self) -> Result<Type> {
        if self.at_alias()
            && let Part::Type(ty) = self.alias()?
        {
            return Ok(ty);
        }
        let kind = match self.known_dialect(Sigil::Type) {
            Some(dialect) => self.in_either_spelling(|parser, name| {
                let params = parser.params(dialect, Sigil::Type, name)?;
                Ok(TypeKind::Dialect { name: parser.ir.name(name), params })
            })?,
            None => {
                let ty = self.opaque().map(|opaque| self.ir.make_type(TypeKind::Opaque(opaque)))?;
                self.last_opaque_type = Some((ty, self.consumed));
                return Ok(ty);
            }
        };
        Ok(self.ir.make_type(kind))
    }

    /// Any type, where one of `dialect` may leave out its `!dialect.`.
    pub fn type_in_dialect(&mut self, dialect: &str) -> Result<Type> {
        if self.at_type() || !self.at_kind(TokenKind::Word) {
            return self.ty();
        }
        let name = [dialect, ".", self.token.text].concat();
        let kind = match ParametricDef::find(self.registry, Sigil::Type, &name) {
            Some(def) => {
                let first = self.advance().span();
                let params = self.nested(|parser| def.parse(parser)).map_err(|error| error.at(self.since(first)))?;
                TypeKind::Dialect { name: self.ir.name(&name), params }
            }
            None => TypeKind::Opaque(self.opaque_in_dialect(dialect)?),
        };
        Ok(self.ir.make_type(kind))
    }

    /// `name` or `name<...>`, kept as written, for a type or an attribute that leaves out its `dialect`.
    pub fn opaque_in_dialect(&mut self, dialect: &str) -> Result<Opaque> {
        let text = self.expect_kind(TokenKind::Word, "a name")?.text.to_owned();
        let mut opaque = Opaque { dialect: self.ir.name(dialect), text, embedded: Vec::new() };
        if self.at("<") {
            opaque.text.push('<');
            self.opaque_body(&mut opaque)?;
            opaque.text.push('>');
        }
        Ok(opaque)
    }

    pub(super) fn dialect_attr(&mut self, known: Option<Type>) -> Result<Attr> {
        if self.at_alias()
            && let Part::Attr(attr) = self.alias()?
        {
            return Ok(attr);
        }
        let Some(dialect) = self.known_dialect(Sigil::Attr) else {
            let kind = AttrKind::Opaque(self.opaque()?, self.type_or(known, Type::NONE)?);
            return Ok(self.ir.make_attr(kind));
        };
        let kind =
            self.in_either_spelling(|parser, name| match dialect.enums.iter().find(|def| def.name() == name) {
                Some(def) => Ok(AttrKind::Enum(def.clone(), parser.in_angles(|parser| parser.enum_value(def))?)),
                None => {
                    let params = parser.params(dialect, Sigil::Attr, name)?;
                    Ok(AttrKind::Dialect { name: parser.ir.name(name), params })
                }
            })?;
        // Any dialect's attribute may be followed by a type. None of the known ones keeps it.
        self.type_or(known, Type::NONE)?;
        Ok(self.ir.make_attr(kind))
    }

    /// The parameters of the type or attribute `name`, where a format has left that name out.
    pub(in crate::syntax) fn stripped_params(&mut self, sigil: Sigil, name: &str) -> Result<Vec<Attr>> {
        let (first, def) = (self.here(), ParametricDef::find(self.registry, sigil, name));
        let Some(def) = def.filter(|def| !def.params.is_empty()) else {
            return Err(self.expected_message(msg!("`{}{}`", sigil.text(), name)));
        };
        self.nested(|parser| def.parse(parser)).map_err(|error| error.at(self.since(first)))
    }

    /// The dialect of the type or attribute that is next, unless that is to be kept as written.
    fn known_dialect(&self, sigil: Sigil) -> Option<&'a Dialect> {
        let written = &self.token.text[1..];
        let dialect = self.registry.dialect(dialect_of(written))?;
        let is_defined = || {
            let short = written.split_once('.').map_or_else(|| self.peek_third().text, |(_, short)| short);
            dialect.parametric_names(sigil).any(|name| name.split_once('.') == Some((&dialect.name, short)))
        };
        (!dialect.is_partial || is_defined()).then_some(dialect)
    }

    /// Gives `rest` the full name in `#dialect.name...` or `#dialect<name...>`, and lets it read on.
    fn in_either_spelling<T>(&mut self, rest: impl FnOnce(&mut Self, &str) -> Result<T>) -> Result<T> {
        let written = &self.advance().text[1..];
        if written.contains('.') {
            return rest(self, written);
        }
        self.in_angles(|parser| {
            let name = parser.expect_kind(TokenKind::Word, "the name of a type or an attribute")?.text;
            rest(parser, &[written, ".", name].concat())
        })
    }

    fn params(&mut self, dialect: &Dialect, sigil: Sigil, name: &str) -> Result<Vec<Attr>> {
        let Some(def) = ParametricDef::find(self.registry, sigil, name) else {
            let unknown = error!("the `{}` dialect has no {} `{}`", &dialect.name, sigil.noun(), name);
            return Err(unknown.help(suggest(name, dialect.parametric_names(sigil))));
        };
        def.parse(self)
    }
}
