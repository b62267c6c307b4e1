//! Ops whose custom syntax is not known. Their text is kept, and only what every syntax shares is read: values,
//! blocks, symbols, aliases, regions and brackets.

mod admission;
mod bounds;
mod plain_types;

pub use admission::SimilarOps;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Argument, Operand, Parser};
use crate::ir::{
    AsWritten, Attr, AttrKind, Hole, Loc, Name, Op, OpSpec, Opaque, Part, Region, Result, Trait, Type, Value,
    dialect_of, error, msg,
};
use crate::syntax::{Token, TokenKind, tokens_from};
use plain_types::PlainTypes;

/// What a file's ops that are kept as written have in common.
#[derive(Default)]
pub(super) struct KeptOps {
    /// Whether such ops are read at all. A snippet has none.
    pub(super) are_allowed: bool,
    /// The names that have been admitted.
    names: FxHashSet<Name>,
    /// The dialects in the order of their first op.
    dialects: Vec<admission::KeptDialect>,
    /// The types that the text suggests. A value gets its own at the end, unless a use has given it another.
    suggested_types: FxHashMap<Value, Type>,
}

/// A `%name` in the text.
#[derive(Clone, Copy)]
struct Mention {
    name: Operand,
    /// Its position among the holes.
    hole: usize,
    meaning: Meaning,
    /// Whether `= %other` follows it.
    is_assigned: bool,
    /// The type that stands beside it.
    ty: Option<Type>,
    /// The `loc(...)` after it.
    loc: Option<Attr>,
    /// The hole for that location.
    location_hole: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    Use(Value),
    /// It names no value yet. It declares an argument of the next region or, without one, is a forward reference.
    Open,
    Argument,
}

/// The op that is being read.
struct Draft<'a> {
    name: Token<'a>,
    previous: Token<'a>,
    /// The text so far, with the parts that the bodies of dialects' types and attributes have added to it.
    text: Opaque,
    /// The holes. One that is `None` in the end is left out.
    holes: Vec<(usize, Option<Hole>)>,
    mentions: Vec<Mention>,
    /// How many of the mentions come before the last region.
    settled: usize,
    /// The brackets that are open. A `<` counts until a `>` or the end of the brackets around it.
    brackets: Vec<Token<'a>>,
    /// How many of them are not `<`.
    depth: usize,
    /// The indentation of the op's first line, once a later line has asked for it.
    indent: Option<usize>,
    types: PlainTypes,
    symbols: Vec<Attr>,
    leading_symbol: Option<Name>,
    has_only_words: bool,
    spec: OpSpec<'a>,
    loc: Option<Attr>,
    /// The default dialect where the op stands.
    outer_dialect: &'a str,
}

impl Draft<'_> {
    fn add_hole(&mut self, hole: Option<Hole>) -> usize {
        self.holes.push((self.text.text.len(), hole));
        self.holes.len() - 1
    }

    fn open_names(&self) -> impl Iterator<Item = usize> {
        (self.settled..self.mentions.len()).filter(|&it| self.mentions[it].meaning == Meaning::Open)
    }
}

impl<'a> Parser<'a> {
    /// Reads the rest of an op whose `name` has been consumed, and which is to have `results` results.
    #[inline(never)]
    pub(super) fn op_as_written(&mut self, name: Token<'a>, results: usize) -> Result<Op> {
        let has_dialect = name.text.contains('.');
        let full_name = if has_dialect { name.text.to_owned() } else { [self.default_dialect, name.text].join(".") };
        let dialect = if has_dialect { dialect_of(name.text) } else { self.default_dialect };
        self.admit(name, &full_name, dialect, results)?;
        let may_declare = self.def.has(Trait::SymbolTable) || full_name.ends_with("func");
        let mut draft = self.new_draft(name);
        (self.def, self.default_dialect) = (self.registry.op_or_unknown(""), dialect);
        while !self.ends_op(&mut draft)? {
            if self.at("{") && self.opens_region(&draft) {
                self.kept_region(&mut draft)?;
            } else {
                self.kept_token(&mut draft)?;
            }
        }
        self.finish_draft(draft, &full_name, results, may_declare)
    }

    #[inline(never)]
    fn new_draft(&self, name: Token<'a>) -> Box<Draft<'a>> {
        Box::new(Draft {
            name,
            previous: name,
            text: Opaque { dialect: self.ir.name(""), text: String::new(), embedded: Vec::new() },
            holes: Vec::new(),
            mentions: Vec::new(),
            settled: 0,
            brackets: Vec::new(),
            depth: 0,
            indent: None,
            types: PlainTypes::default(),
            symbols: Vec::new(),
            leading_symbol: None,
            has_only_words: true,
            spec: OpSpec::default(),
            loc: None,
            outer_dialect: self.default_dialect,
        })
    }

    /// Copies the space before the next token. A new line keeps its indentation relative to the op's first.
    fn kept_space(&self, draft: &mut Draft<'a>) {
        let space = self.space_before();
        if let Some((_, last_line)) = space.rsplit_once(['\n', '\r']) {
            let deeper = last_line.len().saturating_sub(self.indent_of(draft));
            draft.add_hole(Some(Hole::Newline));
            draft.text.text.extend(std::iter::repeat_n(' ', deeper));
        } else {
            draft.text.text.push_str(if space.bytes().all(|byte| byte == b' ') { space } else { " " });
        }
    }

    #[inline(never)]
    fn kept_token(&mut self, draft: &mut Draft<'a>) -> Result {
        let token = self.token;
        if self.at("loc") && self.peek_second().text == "(" && self.argument_location(draft)? {
            return Ok(());
        }
        self.kept_space(draft);
        self.note_types(draft);
        match token.kind {
            TokenKind::Stray | TokenKind::OpenString => return Err(self.expected("the rest of the op")),
            TokenKind::Value => self.kept_value(draft)?,
            TokenKind::Block => {
                draft.add_hole(Some(Hole::Successor(draft.spec.successors.len())));
                draft.spec.successors.push(self.successor()?);
            }
            TokenKind::Symbol => self.kept_symbol(draft)?,
            TokenKind::Hash | TokenKind::Bang if self.at_alias() => {
                let part = self.alias()?;
                draft.add_hole(Some(Hole::Part(part)));
            }
            TokenKind::Hash | TokenKind::Bang => self.kept_dialect_symbol(draft)?,
            TokenKind::Word if let Some(attr) = self.try_file_bound_attr() => {
                draft.add_hole(Some(Hole::Part(Part::Attr(attr))));
            }
            _ => {
                track_brackets(draft, token)?;
                draft.text.text.push_str(self.advance().text);
            }
        }
        draft.has_only_words &= token.kind == TokenKind::Word;
        draft.previous = token;
        Ok(())
    }

    /// Reads a `distinct` attribute or a resource, whose spelling depends on the rest of the file.
    fn try_file_bound_attr(&mut self) -> Option<Attr> {
        let start = (self.consumed, self.token);
        let attr = (self.at("distinct") || self.at("dense_resource")).then(|| self.attr().ok())?;
        if attr.is_none() {
            (self.consumed, self.token) = start;
        }
        attr
    }

    fn kept_value(&mut self, draft: &mut Draft<'a>) -> Result {
        let second = self.peek_second();
        let is_numbered =
            second.kind == TokenKind::Hash && second.text[1..].starts_with(|it: char| it.is_ascii_digit());
        let name = if is_numbered { self.operand()? } else { self.value_name()? };
        // `(%inner = %outer)` declares `%inner`, even if there is such a value already.
        let is_assigned = self.at("=") && self.peek_second().kind == TokenKind::Value && !is_numbered;
        let value = self.visible_value(name).filter(|_| !is_assigned);
        let (hole, meaning) = (draft.add_hole(None), value.map_or(Meaning::Open, Meaning::Use));
        draft.mentions.push(Mention { name, hole, meaning, is_assigned, ty: None, loc: None, location_hole: None });
        Ok(())
    }

    fn kept_symbol(&mut self, draft: &mut Draft<'a>) -> Result {
        let first = self.here();
        let reference = self.attr()?;
        if let AttrKind::SymbolRef(path) = self.ir.attr_kind(reference)
            && let (&[name], true) = (&path[..], draft.has_only_words)
        {
            draft.leading_symbol = Some(name);
        }
        let tokens = tokens_from(&self.text[..self.consumed as usize], first.start as usize);
        draft.text.text.extend(tokens.map(|token| token.text));
        draft.symbols.push(reference);
        Ok(())
    }

    /// A dialect's type or attribute, whose body may be any text with balanced brackets.
    fn kept_dialect_symbol(&mut self, draft: &mut Draft<'a>) -> Result {
        let token = self.advance();
        draft.text.text.push_str(token.text);
        if self.at("<") && self.token.start == token.span().end {
            draft.text.text.push('<');
            self.opaque_body(&mut draft.text)?;
            draft.text.text.push('>');
            draft.holes.extend(draft.text.embedded.drain(..).map(|(at, part)| (at, Some(Hole::Part(part)))));
            let body = tokens_from(&self.text[..self.consumed as usize], token.start as usize);
            let names = body.filter(|it| it.kind == TokenKind::Symbol).map(|it| it.text[1..].trim_matches('"'));
            draft.symbols.extend(names.map(|name| self.ir.make_attr(AttrKind::SymbolRef(vec![self.ir.name(name)]))));
        }
        Ok(())
    }

    /// Reads the `loc(...)` after an argument that the text declares with its type, and says whether it was that.
    fn argument_location(&mut self, draft: &mut Draft<'a>) -> Result<bool> {
        let is_in_list = draft.brackets.last().is_some_and(|bracket| bracket.text == "(");
        let is_declared = |it: &Mention| it.meaning == Meaning::Open && it.ty.is_some() && it.location_hole.is_none();
        if !is_in_list || !draft.mentions[draft.settled..].last().is_some_and(is_declared) {
            return Ok(false);
        }
        let (loc, hole, last) = (self.trailing_location()?, draft.add_hole(None), draft.mentions.len() - 1);
        draft.mentions[last] = Mention { loc, location_hole: Some(hole), ..draft.mentions[last] };
        Ok(true)
    }

    fn kept_region(&mut self, draft: &mut Draft<'a>) -> Result {
        self.kept_space(draft);
        let has_label = self.peek_second().kind == TokenKind::Block;
        let args = if has_label { Vec::new() } else { self.declared_arguments(draft) };
        let outer = self.allow_shadowing();
        let region = self.region_as_written(&args, false);
        self.end_shadowing(outer);
        self.adopt_region(draft, region?, args.is_empty());
        Ok(())
    }

    #[inline(never)]
    fn declared_arguments(&self, draft: &Draft<'a>) -> Vec<Argument> {
        let mut seen = FxHashSet::default();
        let names = draft.open_names().map(|it| draft.mentions[it]).filter(|it| seen.insert(it.name.name));
        names.map(|it| Argument { name: it.name, ty: self.ir.new_unknown_type(), loc: it.loc }).collect()
    }

    /// Adds the region that has just been read, and binds the names before it to its arguments.
    #[inline(never)]
    fn adopt_region(&mut self, draft: &mut Draft<'a>, region: Region, has_label: bool) {
        let (ir, number) = (&*self.ir, draft.spec.regions.len());
        let args = ir.entry_block(region).map_or(&[][..], |entry| ir.args(entry));
        let positions: FxHashMap<_, usize> = args.iter().map(|&arg| ir.value_name(arg)).zip(0..).collect();
        for mention in draft.mentions[draft.settled..].iter_mut().filter(|it| it.meaning == Meaning::Open) {
            let Some(&position) = positions.get(&Some(mention.name.name)) else { continue };
            mention.meaning = Meaning::Argument;
            draft.holes[mention.hole].1 = Some(Hole::Argument { region: number, position });
            if let Some(hole) = mention.location_hole {
                draft.holes[hole].1 = Some(Hole::ArgumentLocation { region: number, position });
            }
            self.kept.suggested_types.extend(mention.ty.map(|ty| (args[position], ty)));
        }
        let is_doubtful = |it: &&Mention| it.meaning == Meaning::Argument && !it.is_assigned;
        draft.mentions[draft.settled..].iter().filter(is_doubtful).for_each(|it| self.note_doubt(it.name));
        draft.settled = draft.mentions.len();
        draft.add_hole(Some(Hole::Region { position: number, has_label }));
        draft.spec.regions.push(region);
        draft.has_only_words = false;
        draft.previous = Token { kind: TokenKind::Punctuation, text: "}", start: self.consumed - 1 };
    }

    #[inline(never)]
    fn finish_draft(&mut self, mut draft: Box<Draft<'a>>, name: &str, results: usize, may_declare: bool) -> Result<Op> {
        // The arguments of a function without a body have names, but are no values.
        let is_declaration = may_declare && draft.leading_symbol.is_some() && draft.spec.regions.is_empty();
        let mut spelt_out = FxHashMap::default();
        for mention in &draft.mentions {
            let value = match mention.meaning {
                Meaning::Argument => continue,
                Meaning::Open if is_declaration && mention.ty.is_some() => {
                    spelt_out.insert(mention.hole, self.spelling(mention.name.span).to_owned());
                    continue;
                }
                Meaning::Open => self.value_of_any_type(mention.name)?,
                Meaning::Use(value) => value,
            };
            draft.holes[mention.hole].1 = Some(Hole::Operand(draft.spec.operands.len()));
            draft.spec.operands.push(value);
            mention.ty.into_iter().for_each(|ty| self.suggest_type(value, ty));
        }
        let (result_types, are_sure) = self.plain_result_types(&draft, results);
        let result_type = |position: usize| if are_sure { result_types[position] } else { self.ir.new_unknown_type() };
        draft.spec.results = (0..results).map(result_type).collect();

        let Draft { text, holes, symbols, leading_symbol, spec, loc, name: token, .. } = *draft;
        let leading_symbol = leading_symbol.filter(|_| results == 0);
        let mut written =
            AsWritten { offset: token.start, name: token.text.into(), symbols, leading_symbol, ..Default::default() };
        let mut copied = 0;
        for (number, (offset, hole)) in holes.into_iter().enumerate() {
            written.text.push_str(&text.text[std::mem::replace(&mut copied, offset)..offset]);
            written.text.extend(spelt_out.remove(&number));
            written.holes.extend(hole.map(|hole| (written.text.len(), hole)));
        }
        written.text.push_str(&text.text[copied..]);

        // Under its own name, an op that has a definition would be taken to have the parts that the definition lists.
        let suffix = if self.registry.op(name).is_some() { " (as written)" } else { "" };
        let (name, props) = (self.ir.name(&[name, suffix].concat()), AttrKind::AsWritten(Box::new(written)));
        let op = self.ir.assemble_op(spec.parts(name, self.ir.make_attr(props), Loc { attr: loc, ..self.op_loc }));
        for (value, ty) in self.ir.results(op).to_vec().into_iter().zip(result_types) {
            self.suggest_type(value, ty);
        }
        Ok(op)
    }

    fn suggest_type(&mut self, value: Value, ty: Type) {
        if self.ir.is_unknown_type(self.ir.type_of(value)) {
            self.kept.suggested_types.entry(value).or_insert(ty);
        }
    }

    /// Gives values the types that only the text has told, and reports on the dialects that were kept.
    pub(super) fn finish_ops_as_written(&mut self) -> Result {
        for (value, ty) in std::mem::take(&mut self.kept.suggested_types) {
            if self.ir.is_unknown_type(self.ir.type_of(value)) {
                self.ir.set_type(value, ty);
            }
        }
        self.report_kept_dialects()
    }
}

fn track_brackets<'a>(draft: &mut Draft<'a>, token: Token<'a>) -> Result {
    let is_angle = |bracket: &Token| bracket.text == "<";
    match token.text {
        "<" => draft.brackets.push(token),
        ">" => _ = draft.brackets.pop_if(|bracket| is_angle(bracket)),
        "(" | "[" | "{" => {
            draft.brackets.push(token);
            draft.depth += 1;
        }
        ")" | "]" | "}" => {
            let opener = std::iter::from_fn(|| draft.brackets.pop()).find(|bracket| !is_angle(bracket));
            let opener = opener.ok_or_else(|| error!("this `{}` closes nothing", token.text).at(token.span()))?;
            if !matches!((opener.text, token.text), ("(", ")") | ("[", "]") | ("{", "}")) {
                let mismatch = error!("this `{}` cannot close a `{}`", token.text, opener.text).at(token.span());
                return Err(mismatch.note(opener.span(), msg!("opened here")));
            }
            draft.depth -= 1;
        }
        _ => {}
    }
    Ok(())
}
