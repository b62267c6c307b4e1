//! `#alias = ...` and `!alias = ...`. A use is replaced by what it names, within the limits on depth and size.

use rustc_hash::FxHashMap;

use super::Parser;
use crate::ir::{
    Attr, Diagnostic, Entity, Ir, Loc, Location, Op, Part, Result, Span, Value, ensure, error, limits, msg, suggest,
};
use crate::syntax::TokenKind;

#[derive(Default)]
pub(super) struct AliasTable<'a> {
    /// The aliases defined so far.
    defined: Vec<Alias>,
    /// Their positions, by their name with its sigil.
    named: FxHashMap<&'a str, u32>,
    /// The same for `#loc1`, `#loc2` and so on, by their number. A file with locations has one for each op.
    numbered: Vec<Option<u32>>,
    /// Each use of an alias as the location of an op or an argument.
    pub(super) awaited: Vec<(Awaiter, Span)>,
    /// The id, payload and first place of each `distinct[n]`.
    pub(super) distinct: FxHashMap<i64, (u32, Attr, Span)>,
    /// How deep each type and attribute in a definition is.
    depths: FxHashMap<Part, usize>,
    /// The bytes that aliases have added to the current definition, or else to the ops.
    pub(super) expansion: u64,
}

/// What gets a location once its alias is defined.
#[derive(Clone, Copy)]
pub(super) enum Awaiter {
    Op(Op),
    /// Whatever has this as its location.
    Placeholder(Attr),
}

#[derive(Clone, Copy)]
struct Alias {
    meaning: Part,
    span: Span,
    /// How long its text is, with the aliases in it written out.
    length: u64,
}

impl<'a> AliasTable<'a> {
    fn get(&self, name: &str) -> Option<Alias> {
        let numbered = location_number(name).and_then(|number| *self.numbered.get(number)?);
        numbered.or_else(|| self.named.get(name).copied()).map(|position| self.defined[position as usize])
    }

    fn insert(&mut self, name: &'a str, alias: Alias) {
        let position = self.defined.len() as u32;
        // The text up to a definition bounds its number, so that a short file cannot ask for a long table.
        match location_number(name).filter(|&number| number <= alias.span.start as usize) {
            Some(number) => {
                self.numbered.resize(self.numbered.len().max(number + 1), None);
                self.numbered[number] = Some(position);
            }
            None => _ = self.named.insert(name, position),
        }
        self.defined.push(alias);
    }

    /// How deeply `whole` nests. The depths of aliases are cached, so this recurses no deeper than the text nests.
    fn depth(&mut self, ir: &Ir, whole: Part) -> usize {
        if matches!(whole, Part::Attr(attr) if matches!(ir.as_location(attr), Some(Location::File { .. }))) {
            return 1;
        }
        if let Some(&depth) = self.depths.get(&whole) {
            return depth;
        }
        let depth = 1 + ir.parts(whole).into_iter().map(|part| self.depth(ir, part)).max().unwrap_or(0);
        self.depths.insert(whole, depth);
        depth
    }
}

/// The 12 of `#loc12`.
fn location_number(name: &str) -> Option<usize> {
    name.strip_prefix("#loc").filter(|digits| !digits.starts_with('0'))?.parse().ok()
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
        let (name, span) = (token.text, token.span());
        if token.text.contains('.') {
            return Err(error!("the name of an alias cannot have a `.`, which marks a dialect's name").at(span));
        }
        if let Some(earlier) = self.aliases.get(name) {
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
        self.aliases.insert(name, Alias { meaning, span, length });
        Ok(())
    }

    /// Whether the next token is the name of an alias, and not of a dialect's type or attribute.
    pub(super) fn at_alias(&self) -> bool {
        matches!(self.token.kind, TokenKind::Hash | TokenKind::Bang)
            && !self.token.text.bytes().any(|byte| byte == b'.')
            && !self.text[self.here().end as usize..].starts_with('<')
    }

    pub(super) fn at_defined_alias(&self) -> bool {
        self.at_alias() && self.aliases.get(self.token.text).is_some()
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
        self.aliases.get(spelling).ok_or_else(|| self.undefined_alias(spelling, span))
    }

    fn undefined_alias(&self, spelling: &str, span: Span) -> Diagnostic {
        let undefined = error!("the alias `{}` is not defined", spelling).at(span);
        let later = self.text[span.end as usize..].find(&format!("\n{spelling} ="));
        match later.map(|offset| span.end + offset as u32 + 1) {
            Some(start) => undefined.note(Span { start, end: start }, msg!("this definition must come before its use")),
            None => undefined.help(suggest(spelling, self.aliases.defined.iter().map(|it| self.spelling(it.span)))),
        }
    }

    /// Hands out the locations that aliases name.
    pub(super) fn finish_aliases(&mut self) -> Result {
        let mut locations = FxHashMap::default();
        for (awaiter, span) in std::mem::take(&mut self.aliases.awaited) {
            let attr = match self.find_alias(self.spelling(span), span)?.meaning {
                Part::Attr(attr) => attr,
                Part::Type(ty) => self.ir.type_attr(ty),
            };
            match (awaiter, self.require_location(attr, span)?) {
                (Awaiter::Op(op), location) => self.set_location(op, location),
                (Awaiter::Placeholder(placeholder), location) => _ = locations.insert(placeholder, location),
            }
        }
        if locations.is_empty() {
            return Ok(());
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
