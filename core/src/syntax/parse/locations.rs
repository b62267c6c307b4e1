//! Locations.

use super::Parser;
use super::aliases::Awaiter;
use crate::ir::{Attr, AttrKind, Loc, Location, Op, Result, Span, error};
use crate::syntax::TokenKind;

enum Trailing {
    Location(Attr),
    Alias(Span),
}

impl Parser<'_> {
    /// Gives `op` the `loc(...)` that follows it, if one does. That may name an alias which is defined later.
    #[inline]
    pub(super) fn locate(&mut self, op: Op) -> Result<Op> {
        if self.at("loc") {
            match self.location_or_alias()? {
                Trailing::Location(location) => self.set_location(op, location),
                Trailing::Alias(span) => self.aliases.awaited.push((Awaiter::Op(op), span)),
            }
        }
        Ok(op)
    }

    /// The same for something that is yet to be made, such as an argument. Until the end of the file, the place of an
    /// alias stands in for it.
    #[inline]
    pub fn trailing_location(&mut self) -> Result<Option<Attr>> {
        Ok(self.at("loc").then(|| self.location_or_alias()).transpose()?.map(|trailing| match trailing {
            Trailing::Location(location) => location,
            Trailing::Alias(span) => {
                let placeholder = self.ir.location_attr(Location::Input(span.start));
                self.aliases.awaited.push((Awaiter::Placeholder(placeholder), span));
                placeholder
            }
        }))
    }

    /// An op's results have its location.
    pub(super) fn set_location(&mut self, op: Op, location: Attr) {
        let loc = Loc { attr: Some(location), ..self.ir.loc(op) };
        self.ir.set_loc(op, loc);
        for position in 0..self.ir.results(op).len() {
            self.ir.set_value_loc(self.ir.results(op)[position], loc);
        }
    }

    fn location_or_alias(&mut self) -> Result<Trailing> {
        self.advance();
        self.expect("(")?;
        let trailing =
            if self.at_alias() { Trailing::Alias(self.advance().span()) } else { Trailing::Location(self.location()?) };
        self.expect(")").map(|()| trailing)
    }

    /// `loc(...)` as an attribute.
    pub(super) fn location_attr(&mut self) -> Result<Attr> {
        self.advance();
        self.expect("(")?;
        let location = self.location()?;
        self.expect(")").map(|()| location)
    }

    fn location(&mut self) -> Result<Attr> {
        let first = self.here();
        let kind = self.token.kind;
        self.nested(|parser| match kind {
            TokenKind::Hash => parser.attr().and_then(|attr| parser.require_location(attr, parser.since(first))),
            TokenKind::String => parser.file_or_named_location(),
            _ if parser.eat("unknown") => Ok(Attr::UNKNOWN_LOC),
            _ if parser.eat("callsite") => parser.call_site_location(),
            _ if parser.eat("fused") => {
                let metadata = parser.at("<").then(|| parser.in_angles(Self::attr)).transpose()?;
                let parts = parser.delimited("[", "]", Self::location)?;
                Ok(parser.ir.fused_location(&parts, metadata))
            }
            _ => Err(parser.expected(r#"a location such as `"file":1:2` or `unknown`"#)),
        })
    }

    /// Refuses an attribute that is no location. One of an unknown dialect might be, and is accepted.
    pub(super) fn require_location(&self, attr: Attr, span: Span) -> Result<Attr> {
        match self.ir.attr_kind(attr) {
            AttrKind::Location(_) | AttrKind::Opaque(..) => Ok(attr),
            _ => Err(error!("expected a location, found {}", attr).at(span)),
        }
    }

    fn call_site_location(&mut self) -> Result<Attr> {
        self.expect("(")?;
        let callee = self.location()?;
        self.expect("at")?;
        let caller = self.location()?;
        self.expect(")").map(|()| self.ir.location_attr(Location::CallSite { callee, caller }))
    }

    fn file_or_named_location(&mut self) -> Result<Attr> {
        let name = match self.plain_name() {
            Some(name) => name,
            // A path in another encoding is no reason to refuse a program.
            None => self.string_bytes().map(|bytes| self.ir.name(&String::from_utf8_lossy(&bytes)))?,
        };
        if self.eat(":") {
            let (start, end) = self.file_range()?;
            return Ok(self.ir.location_attr(Location::File { file: name, start, end }));
        }
        let mut child = None;
        if self.eat("(") {
            child = Some(self.location()?).filter(|&child| child != Attr::UNKNOWN_LOC);
            self.expect(")")?;
        }
        Ok(self.ir.location_attr(Location::Named { name, child }))
    }

    /// `1`, `1:2`, `1:2 to :4` or `1:2 to 3:4`.
    fn file_range(&mut self) -> Result<((u32, u32), (u32, u32))> {
        let line = self.line_or_column()?;
        if !self.eat(":") {
            return Ok(((line, 0), (line, 0)));
        }
        let start = (line, self.line_or_column()?);
        if !self.eat("to") {
            return Ok((start, start));
        }
        let last_line = if self.at(":") { line } else { self.line_or_column()? };
        self.expect(":")?;
        Ok((start, (last_line, self.line_or_column()?)))
    }

    fn line_or_column(&mut self) -> Result<u32> {
        let first = self.here();
        if let Ok(number) = self.token.text.parse() {
            self.advance();
            return Ok(number);
        }
        u32::try_from(self.integer()?).map_err(|_| error!("no line or column has this number").at(self.since(first)))
    }
}
