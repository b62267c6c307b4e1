//! What starts with `!` or `#`: an alias, or a type or attribute of a dialect.

use super::Parser;
use crate::ir::{Attr, AttrKind, Diagnostic, Dialect, Part, Result, Type, TypeKind, dialect_of, error, suggest};
use crate::syntax::{Parametric, Sigil, TokenKind};

impl Parser<'_> {
    pub(super) fn dialect_type(&mut self) -> Result<Type> {
        if self.at_alias()
            && let Part::Type(ty) = self.alias()?
        {
            return Ok(ty);
        }
        let kind = match self.known_dialect() {
            Some(dialect) => self.in_either_spelling(|parser, name| {
                let (name, params) = parser.parametric(dialect, Sigil::Type, name)?;
                Ok(TypeKind::Dialect { name, params })
            })?,
            None => TypeKind::Opaque(self.opaque()?),
        };
        Ok(self.ir.make_type(kind))
    }

    pub(super) fn dialect_attr(&mut self, known: Option<Type>) -> Result<Attr> {
        if self.at_alias()
            && let Part::Attr(attr) = self.alias()?
        {
            return Ok(attr);
        }
        let Some(dialect) = self.known_dialect() else {
            let kind = AttrKind::Opaque(self.opaque()?, self.type_or(known, Type::NONE)?);
            return Ok(self.ir.make_attr(kind));
        };
        let kind = self.in_either_spelling(|parser, name| match dialect.enums.iter().find(|def| def.name == name) {
            Some(&def) => Ok(AttrKind::Enum(def, parser.in_angles(|parser| parser.enum_value(def))?)),
            None => {
                parser.parametric(dialect, Sigil::Attr, name).map(|(name, params)| AttrKind::Dialect { name, params })
            }
        })?;
        // Any dialect's attribute may be followed by a type. None of the known ones keeps it.
        self.type_or(known, Type::NONE)?;
        Ok(self.ir.make_attr(kind))
    }

    fn known_dialect(&self) -> Option<&'static Dialect> {
        self.ir.registry().complete_dialect(dialect_of(&self.token.text[1..]))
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

    fn parametric(&mut self, dialect: &Dialect, sigil: Sigil, name: &str) -> Result<(&'static str, Vec<Attr>)> {
        let def = Parametric::find(self.ir.registry(), sigil, name).ok_or_else(|| no_such(dialect, sigil, name))?;
        Ok((def.name, (def.parse)(self)?))
    }
}

fn no_such(dialect: &Dialect, sigil: Sigil, name: &str) -> Diagnostic {
    let enums = dialect.enums.iter().map(|def| def.name).filter(|_| sigil == Sigil::Attr);
    let others = dialect.records::<Parametric>().filter(|def| def.sigil == sigil).map(|def| def.name);
    error!("the `{}` dialect has no {} `{}`", dialect.name, sigil.noun(), name).help(suggest(name, enums.chain(others)))
}
