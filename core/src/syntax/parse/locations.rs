//! Locations.

use super::Parser;
use crate::ir::{Attr, AttrKind, Location, Result, Span, error};
use crate::syntax::TokenKind;

impl Parser<'_> {
    /// The `loc(...)` after an op or an argument, if there is one. It may name an alias that is defined later.
    #[inline]
    pub fn trailing_location(&mut self) -> Result<Option<Attr>> {
        if self.at("loc") { self.location_or_alias().map(Some) } else { Ok(None) }
    }

    fn location_or_alias(&mut self) -> Result<Attr> {
        self.advance();
        self.expect("(")?;
        let location = if self.at_alias() { self.location_alias()? } else { self.location()? };
        self.expect(")").map(|()| location)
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
        // A path in another encoding is no reason to refuse a program.
        let name = self.string_bytes().map(|bytes| self.ir.name(&String::from_utf8_lossy(&bytes)))?;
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
        u32::try_from(self.integer()?).map_err(|_| error!("no line or column has this number").at(self.since(first)))
    }
}
