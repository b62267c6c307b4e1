//! Attributes. Numbers, elements, affine maps, locations and those of dialects have files of their own.

use super::Parser;
use crate::ir::{Attr, AttrKind, Name, NamedAttr, Result, Span, Type, error, msg, suggest};
use crate::syntax::TokenKind;

const KEYWORDS: [&str; 12] = [
    "true",
    "false",
    "unit",
    "dense",
    "array",
    "affine_map",
    "affine_set",
    "strided",
    "sparse",
    "dense_resource",
    "distinct",
    "loc",
];

impl Parser<'_> {
    /// Whether an attribute starts at the next token.
    pub fn at_attr(&self) -> bool {
        use TokenKind::{Float, Hash, Integer, String, Symbol};
        let text = self.token.text;
        matches!(self.token.kind, Integer | Float | String | Symbol | Hash)
            || matches!(text, "-" | "{" | "[")
            || KEYWORDS.contains(&text)
            || self.at_type()
    }

    pub fn attr(&mut self) -> Result<Attr> {
        self.attr_maybe_of_type(None)
    }

    /// An attribute whose type is known, so that no `: type` follows it.
    pub fn attr_of_type(&mut self, ty: Type) -> Result<Attr> {
        self.attr_maybe_of_type(Some(ty))
    }

    fn attr_maybe_of_type(&mut self, ty: Option<Type>) -> Result<Attr> {
        let first = self.here();
        self.nested(|parser| parser.any_attr(ty)).map_err(|error| error.at(self.since(first)))
    }

    fn any_attr(&mut self, ty: Option<Type>) -> Result<Attr> {
        let kind = match (self.token.kind, self.token.text) {
            (TokenKind::Integer | TokenKind::Float, _) | (_, "-") => self.number_attr(ty)?,
            (TokenKind::String, _) => AttrKind::String(self.string_bytes()?, self.type_or(ty, Type::NONE)?),
            (TokenKind::Symbol, _) => self.symbol_ref()?,
            (TokenKind::Hash, _) => return self.dialect_attr(ty),
            (_, "true" | "false") => return Ok(Attr::bool(self.advance().text == "true")),
            (_, "unit") => return self.expect("unit").map(|()| Attr::UNIT),
            (_, "{") => return self.dictionary(),
            (_, "[") => AttrKind::Array(self.delimited("[", "]", Self::attr)?),
            (_, "dense") => return self.dense_attr(ty),
            (_, "sparse") => self.sparse_attr(ty)?,
            (_, "dense_resource") => self.dense_resource_attr(ty)?,
            (_, "array") => self.bracketed(Self::array_body)?,
            (_, "affine_map") => AttrKind::AffineMap(self.bracketed(Self::affine_map_body)?),
            (_, "affine_set") => AttrKind::IntegerSet(self.bracketed(Self::integer_set_body)?),
            (_, "strided") => self.bracketed(Self::strided_body)?,
            (_, "distinct") => return self.distinct_attr(),
            (_, "loc") => return self.location_attr(),
            _ if self.at_type() => AttrKind::Type(self.ty()?),
            (_, word) => return Err(self.expected("an attribute").help(suggest(word, KEYWORDS))),
        };
        Ok(self.ir.make_attr(kind))
    }

    /// The `known` type, else the one written after a colon, else `default`.
    pub(super) fn type_or(&mut self, known: Option<Type>, default: Type) -> Result<Type> {
        match known {
            Some(ty) => Ok(ty),
            None if self.eat(":") => self.ty(),
            None => Ok(default),
        }
    }

    /// `{name = value, flag}`.
    pub fn dictionary(&mut self) -> Result<Attr> {
        let closer = |text: &[u8]| memchr::memchr(b'}', text);
        self.recall_or_read(|parser| &mut parser.known_dictionaries, closer, Self::new_dictionary)
    }

    fn new_dictionary(&mut self) -> Result<Attr> {
        let mut entries = self.delimited("{", "}", Self::dictionary_entry)?;
        entries.sort_by_key(|(entry, _)| self.ir.text(entry.name));
        if let Some([(entry, first), (_, second)]) = entries.windows(2).find(|pair| pair[0].0.name == pair[1].0.name) {
            let twice = error!("`{}` is given twice", self.ir.text(entry.name));
            return Err(twice.at(*second).note(*first, msg!("first given here")));
        }
        Ok(self.ir.make_attr(AttrKind::Dict(entries.into_iter().map(|(entry, _)| entry).collect())))
    }

    fn dictionary_entry(&mut self) -> Result<(NamedAttr, Span)> {
        let span = self.here();
        let name = self.word_or_string("the name of an attribute")?;
        let value = if self.eat("=") { self.attr()? } else { Attr::UNIT };
        Ok((NamedAttr { name, value }, span))
    }

    /// A name, bare or in quotes; `what` completes "expected ...".
    pub(super) fn word_or_string(&mut self, what: &'static str) -> Result<Name> {
        match self.token.kind {
            TokenKind::Word => {
                let word = self.advance().text;
                Ok(self.ir.name(word))
            }
            TokenKind::String if !self.at("\"\"") => self.quoted_name(),
            _ => Err(self.expected(what)),
        }
    }

    /// `@outer::@inner`.
    fn symbol_ref(&mut self) -> Result<AttrKind> {
        let mut path = Vec::new();
        loop {
            let name = self.symbol_name()?;
            path.push(self.ir.name(&name));
            if !self.at(":") || self.peek_second().text != ":" {
                return Ok(AttrKind::SymbolRef(path));
            }
            self.advance();
            self.advance();
        }
    }

    /// `distinct[0]<payload>`. The number means the same attribute throughout the file.
    fn distinct_attr(&mut self) -> Result<Attr> {
        let first = self.advance().span();
        self.expect("[")?;
        let number = self.integer()?;
        self.expect("]")?;
        let payload = self.in_angles(|parser| if parser.at(">") { Ok(Attr::UNIT) } else { parser.attr() })?;
        let new = (self.aliases.distinct.len() as u32, payload, self.since(first));
        let (id, earlier_payload, earlier) = *self.aliases.distinct.entry(number).or_insert(new);
        if earlier_payload != payload {
            let clash = error!("`distinct[{}]` holds {} here, but {} before", number, payload, earlier_payload);
            return Err(clash.note(earlier, msg!("first given here")));
        }
        Ok(self.ir.make_attr(AttrKind::Distinct { id, payload }))
    }
}
