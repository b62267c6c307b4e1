//! `#alias = ...` and `!alias = ...`. A use is replaced by what it names, within the limits on depth and size.

use rustc_hash::FxHashMap;

use super::Parser;
use crate::ir::{
    Attr, AttrKind, Diagnostic, Entity, Ir, Loc, Name, Op, Part, Result, Span, Value, ensure, error, limits, msg,
    suggest,
};
use crate::syntax::TokenKind;

#[derive(Default)]
pub(super) struct AliasTable {
    /// The aliases defined so far, by their name with its sigil.
    defined: FxHashMap<Name, Alias>,
    /// The placeholder for each location alias that was used before its definition, and the first such use.
    awaited: FxHashMap<Attr, Span>,
    /// The id, payload and first place of each `distinct[n]`.
    pub(super) distinct: FxHashMap<i64, (u32, Attr, Span)>,
    /// How deep each type and attribute in a definition is.
    depths: FxHashMap<Part, usize>,
    /// The bytes that aliases have added to the current definition, or else to the ops.
    expansion: u64,
}

#[derive(Clone, Copy)]
struct Alias {
    meaning: Part,
    span: Span,
    /// How long its text is, with the aliases in it written out.
    length: u64,
}

impl AliasTable {
    /// How deeply `whole` nests. The depths of aliases are cached, so this recurses no deeper than the text nests.
    fn depth(&mut self, ir: &Ir, whole: Part) -> usize {
        if let Some(&depth) = self.depths.get(&whole) {
            return depth;
        }
        let depth = 1 + ir.parts(whole).into_iter().map(|part| self.depth(ir, part)).max().unwrap_or(0);
        self.depths.insert(whole, depth);
        depth
    }
}

impl Parser<'_> {
    /// Reads the definition of an alias or the resources, if either starts here.
    pub(super) fn file_level_definition(&mut self) -> Result<bool> {
        match self.token.kind {
            TokenKind::Hash | TokenKind::Bang => self.alias_definition()?,
            _ if self.at("{-#") => self.resources()?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn alias_definition(&mut self) -> Result {
        let token = self.advance();
        let (name, span) = (self.ir.name(token.text), token.span());
        if token.text.contains('.') {
            return Err(error!("the name of an alias cannot have a `.`, which marks a dialect's name").at(span));
        }
        if let Some(earlier) = self.aliases.defined.get(&name) {
            let twice = error!("`{}` is defined twice", token.text);
            return Err(twice.at(span).note(earlier.span, msg!("first defined here")));
        }
        self.expect("=")?;
        let (start, expansion_of_ops) = (self.token.start, std::mem::take(&mut self.aliases.expansion));
        let meaning = if token.kind == TokenKind::Bang { Part::Type(self.ty()?) } else { Part::Attr(self.attr()?) };
        let length =
            u64::from(self.consumed - start) + std::mem::replace(&mut self.aliases.expansion, expansion_of_ops);
        let limit = limits::ATTRIBUTE_DEPTH;
        if self.aliases.depth(self.ir, meaning) > limit {
            return Err(error!("with its aliases written out, this is nested more than {} levels deep", limit).at(span));
        }
        self.aliases.defined.insert(name, Alias { meaning, span, length });
        Ok(())
    }

    /// Whether the next token is the name of an alias, and not of a dialect's type or attribute.
    pub(super) fn at_alias(&self) -> bool {
        matches!(self.token.kind, TokenKind::Hash | TokenKind::Bang)
            && !self.token.text.contains('.')
            && !self.text[self.here().end as usize..].starts_with('<')
    }

    pub(super) fn at_defined_alias(&self) -> bool {
        self.at_alias() && self.aliases.defined.contains_key(&self.ir.name(self.token.text))
    }

    /// A use of an alias.
    pub(super) fn alias(&mut self) -> Result<Part> {
        let token = self.advance();
        let alias = self.find_alias(token.text, token.span())?;
        self.charge_expansion(alias.length).map(|()| alias.meaning)
    }

    /// Counts bytes that the program takes beyond its text.
    pub(super) fn charge_expansion(&mut self, bytes: u64) -> Result {
        self.aliases.expansion = self.aliases.expansion.saturating_add(bytes);
        ensure!(
            self.aliases.expansion <= limits::EXPANSION + self.text.len() as u64,
            "written out in full, the types and attributes up to here take more than {} MiB, which is the limit",
            (limits::EXPANSION >> 20) as i64
        );
        Ok(())
    }

    fn find_alias(&self, spelling: &str, span: Span) -> Result<Alias> {
        self.aliases.defined.get(&self.ir.name(spelling)).copied().ok_or_else(|| self.undefined_alias(spelling, span))
    }

    fn undefined_alias(&self, spelling: &str, span: Span) -> Diagnostic {
        let undefined = error!("the alias `{}` is not defined", spelling).at(span);
        let later = self.text[span.end as usize..].find(&format!("\n{spelling} ="));
        match later.map(|offset| span.end + offset as u32 + 1) {
            Some(start) => undefined.note(Span { start, end: start }, msg!("this definition must come before its use")),
            None => undefined.help(suggest(spelling, self.aliases.defined.keys().map(|&name| self.ir.text(name)))),
        }
    }

    /// The alias in `loc(#alias)`. Until the end of the file, a symbol reference that spells it stands in for it.
    pub(super) fn location_alias(&mut self) -> Result<Attr> {
        let token = self.advance();
        let placeholder = self.ir.make_attr(AttrKind::SymbolRef(vec![self.ir.name(token.text)]));
        self.aliases.awaited.entry(placeholder).or_insert(token.span());
        Ok(placeholder)
    }

    /// Replaces the placeholders for location aliases.
    pub(super) fn finish_aliases(&mut self) -> Result {
        let mut awaited: Vec<(Attr, Span)> = self.aliases.awaited.drain().collect();
        if awaited.is_empty() {
            return Ok(());
        }
        awaited.sort_by_key(|(_, span)| span.start);
        let mut locations = FxHashMap::default();
        for (placeholder, span) in awaited {
            let attr = match self.find_alias(&self.text[span.start as usize..span.end as usize], span)?.meaning {
                Part::Attr(attr) => attr,
                Part::Type(ty) => self.ir.type_attr(ty),
            };
            locations.insert(placeholder, self.require_location(attr, span)?);
        }
        let resolved = |loc: Loc| Some(Loc { attr: Some(*locations.get(&loc.attr?)?), ..loc });
        for op in (0..self.ir.op_count()).map(Op::from_index) {
            resolved(self.ir.loc(op)).into_iter().for_each(|loc| self.ir.set_loc(op, loc));
        }
        for value in (0..self.ir.value_count()).map(Value::from_index) {
            resolved(self.ir.value_loc(value)).into_iter().for_each(|loc| self.ir.set_value_loc(value, loc));
        }
        Ok(())
    }
}
