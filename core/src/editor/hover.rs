//! What the op, value or type under the pointer is.

use serde::{Deserialize, Serialize};

use super::type_words::{in_words, spell};
use crate::document::{Document, Files, Input};
use crate::ir::{Entity, Ir, Op, Span, Type, Value, ValueDef, limits};
use crate::syntax::{Parser, Printer, Token, parse_leniently, token_at, tokens_from};

const TYPES_WITH_PARTS: [&str; 5] = ["memref", "tensor", "vector", "complex", "tuple"];

/// What there is to say about a stretch of the source.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hover {
    /// The offset of the start, in UTF-16 code units.
    pub from: u32,
    /// The offset just past the end.
    pub to: u32,
    /// The thing itself: an op's name, or `%tmp : memref<2x3xf32>`.
    pub code: String,
    /// What the op does, or what the type means, in a sentence or two.
    pub text: String,
}

/// Explains what stands at an offset of `source`, counted in UTF-16 code units. The source may have errors.
pub fn hover(source: String, offset: u32) -> Option<Hover> {
    hover_with(&Files::default(), source, offset)
}

/// The same, where the source may use the dialects of `files`.
pub fn hover_with(files: &Files, source: String, offset: u32) -> Option<Hover> {
    let document = (source.len() <= limits::INPUT).then(|| Document::new(Input::Source, "", source))?;
    let ir = &mut parse_leniently(files.registry(), document.text());
    let (text, offset) = (document.text(), document.byte_offset(offset));
    let line_start = text.get(..offset)?.rfind('\n').map_or(0, |newline| newline + 1);
    let tokens: Vec<Token> = tokens_from(text, line_start).take_while(|it| it.start as usize <= offset).collect();
    let under = tokens.last().copied().filter(|token| offset < token.span().end as usize);

    let of_token = under.and_then(|token| {
        Some((token.span(), explain_value(ir, text, line_start, token).or_else(|| explain_op(ir, token))?))
    });
    let (span, (code, text)) = of_token.or_else(|| {
        let outer = tokens.into_iter().filter(|token| TYPES_WITH_PARTS.contains(&token.text));
        let mut types = outer.chain(under).filter_map(|token| type_at(ir, text, token));
        let (span, ty) = types.find(|(span, _)| offset < span.end as usize)?;
        Some((span, (spell(ir, ty), format!("A value of this type is {}.", in_words(ir, ty)))))
    })?;
    let place = document.place(span);
    Some(Hover { from: place.from, to: place.to, code, text })
}

fn type_at(ir: &mut Ir, text: &str, first: Token) -> Option<(Span, Type)> {
    let registry = ir.registry().clone();
    let mut parser = Parser::new(ir, &registry, &text[first.start as usize..]);
    let ty = parser.ty().ok()?;
    Some((Span { start: first.start, end: first.start + parser.since(Span::default()).end }, ty))
}

fn ops(ir: &Ir) -> impl Iterator<Item = Op> {
    (0..ir.op_count()).map(Op::from_index)
}

/// An op that could not be read is known by its name alone.
fn explain_op(ir: &Ir, token: Token) -> Option<(String, String)> {
    let spelt = token.text.trim_matches('"');
    let is_there = |op: &_| ir.loc(*op).offset == token.start && ir.op_name(*op).ends_with(spelt);
    let Some(op) = ops(ir).find(is_there) else {
        return ir.registry().op(spelt).map(|def| (spelt.to_owned(), def.summary.to_owned()));
    };
    let unknown = match ir.is_as_written(op) {
        true => "An op whose syntax Backview does not know. It is kept as written, and may do anything.",
        false => "An op of a dialect that Backview does not know. It is kept as it is, and may do anything.",
    };
    let summary = if ir.def(op).is_registered() { &ir.def(op).summary } else { unknown };
    let field = ir.descriptor_access(op).map(|access| access.sentence());
    Some((ir.op_name(op).to_owned(), field.unwrap_or_else(|| summary.to_owned())))
}

/// The IR keeps where ops stand, not operands, so the value is the namesake that the nearest op mentions.
fn explain_value(ir: &Ir, text: &str, line_start: usize, token: Token) -> Option<(String, String)> {
    let name = ir.name(token.text.strip_prefix('%')?);
    let line_end = text[line_start..].find('\n').map_or(text.len(), |end| line_start + end);
    let mut mentions: Vec<(u32, Value)> = Vec::new();
    for op in ops(ir) {
        mentions.extend(ir.results(op).iter().chain(ir.operands(op)).map(|&value| (ir.loc(op).offset, value)));
    }
    let args = (0..ir.block_count()).flat_map(|block| ir.args(Entity::from_index(block)));
    mentions.extend(args.map(|&arg| (ir.value_loc(arg).offset, arg)));
    mentions.retain(|&(at, value)| ir.value_name(value) == Some(name) && at as usize <= line_end);
    let (_, mut value) =
        mentions.into_iter().min_by_key(|&(at, _)| ((at as usize) < line_start, at.abs_diff(token.start)))?;

    let member =
        token_at(text, token.span().end as usize).text.strip_prefix('#').and_then(|position| position.parse().ok());
    if let (Some(position), Some(op)) = (member, ir.defining_op(value)) {
        value = *ir.results(op).iter().filter(|&&result| ir.value_name(result) == Some(name)).nth(position)?;
    }
    let source = match ir.value_def(value) {
        ValueDef::Result(op, _) => format!("A result of `{}`", ir.op_name(op)),
        ValueDef::Argument(block, _) => match ir.block_owner(block).filter(|_| ir.is_entry_block(block)) {
            Some(owner) => format!("An argument given by `{}`", ir.op_name(owner)),
            None if ir.block_owner(block).is_none() => "A block argument".to_owned(),
            None => "A block argument, given by each branch to its block".to_owned(),
        },
    };
    let (code, ty) = (Printer::new(ir).value(value).take_text(), ir.type_of(value));
    let access =
        ir.defining_op(value).and_then(|op| ir.descriptor_access(op)).filter(|access| access.inserted.is_none());
    let meaning = match access.and_then(|access| access.field) {
        Some(field) => format!("a memref's {}", field.title()),
        None => in_words(ir, ty),
    };
    Some((format!("{code} : {}", spell(ir, ty)), format!("{source}. It is {meaning}.")))
}
