//! What the op, value or type under the pointer is.

use super::{Hover, Session};
use crate::ir::{DYNAMIC, Ir, Signedness, Span, Type, TypeKind, Value, ValueDef};
use crate::syntax::{Parser, Printer, Token, TokenKind, token_at};

const TYPES_WITH_PARTS: [&str; 5] = ["memref", "tensor", "vector", "complex", "tuple"];

impl Session {
    /// Explains what stands at an offset of the source, counted in UTF-16 code units.
    pub fn hover(&mut self, offset: u32) -> Option<Hover> {
        let recording = self.recording()?;
        recording.seek(0);
        let (ir, document) = (&mut recording.ir, &recording.document);
        let (text, offset) = (document.text(), document.byte_offset(offset));
        let line_start = text.get(..offset)?.rfind('\n').map_or(0, |newline| newline + 1);
        let tokens = std::iter::successors(Some(token_at(text, line_start)), |last| Some(next(text, *last)));
        let tokens: Vec<Token> =
            tokens.take_while(|it| it.kind != TokenKind::End && it.start as usize <= offset).collect();
        let under = tokens.last().filter(|token| offset < token.span().end as usize);

        let of_token = under.and_then(|&token| {
            let (code, explanation) = explain_value(ir, text, line_start, token).or_else(|| explain_op(ir, token))?;
            Some((token.span(), code, explanation))
        });
        let (span, code, text) = of_token.or_else(|| {
            let may_start_type =
                |token: &&Token| TYPES_WITH_PARTS.contains(&token.text) || offset < token.span().end as usize;
            tokens.iter().filter(may_start_type).find_map(|token| {
                let mut parser = Parser::new(ir, &text[token.start as usize..]);
                let (ty, length) = (parser.ty().ok()?, parser.since(Span::default()).end);
                let span = Span { start: token.start, end: token.start + length };
                (offset < span.end as usize)
                    .then(|| (span, spell(ir, ty), format!("{}.", capitalized(&meaning(ir, ty)))))
            })
        })?;
        let place = document.place(span);
        Some(Hover { from: place.from, to: place.to, code, text })
    }
}

fn next<'a>(text: &'a str, token: Token) -> Token<'a> {
    token_at(text, token.span().end as usize)
}

fn explain_op(ir: &Ir, token: Token) -> Option<(String, String)> {
    let spelt = token.text.trim_matches('"');
    let is_there = |op: &_| ir.loc(*op).offset == token.start && ir.op_name(*op).ends_with(spelt);
    let op = ir.walk(ir.root()).into_iter().find(is_there)?;
    let unknown = "An op of a dialect that Backview does not know. It is kept as it is, and may do anything.";
    let summary = if ir.def(op).is_registered() { ir.def(op).summary } else { unknown };
    Some((ir.op_name(op).to_owned(), summary.to_owned()))
}

/// The IR keeps where ops stand, not operands, so the value is the namesake that the nearest op mentions.
fn explain_value(ir: &Ir, text: &str, line_start: usize, token: Token) -> Option<(String, String)> {
    let name = ir.name(token.text.strip_prefix('%')?);
    let line_end = text[line_start..].find('\n').map_or(text.len(), |end| line_start + end);
    let mut mentions: Vec<(u32, Value)> = Vec::new();
    for op in ir.walk(ir.root()) {
        mentions.extend(ir.results(op).iter().chain(ir.operands(op)).map(|&value| (ir.loc(op).offset, value)));
        let args = ir.regions(op).iter().flat_map(|&region| ir.blocks(region)).flat_map(|block| ir.args(block));
        mentions.extend(args.map(|&arg| (ir.value_loc(arg).offset, arg)));
    }
    mentions.retain(|&(at, value)| ir.value_name(value) == Some(name) && at as usize <= line_end);
    let (_, mut value) =
        mentions.into_iter().min_by_key(|&(at, _)| ((at as usize) < line_start, at.abs_diff(token.start)))?;

    let member = next(text, token).text.strip_prefix('#').and_then(|position| position.parse().ok());
    if let (Some(position), Some(op)) = (member, ir.defining_op(value)) {
        value = *ir.results(op).iter().filter(|&&result| ir.value_name(result) == Some(name)).nth(position)?;
    }
    let source = match ir.value_def(value) {
        ValueDef::Result(op, _) => format!("A result of `{}`", ir.op_name(op)),
        ValueDef::Argument(block, _) => match ir.block_owner(block).filter(|_| ir.is_entry_block(block)) {
            Some(owner) => format!("An argument given by `{}`", ir.op_name(owner)),
            None => "A block argument, given by each branch to its block".to_owned(),
        },
    };
    let (code, ty) = (Printer::new(ir).value(value).take_text(), ir.type_of(value));
    Some((format!("{code} : {}", spell(ir, ty)), format!("{source}. It is {}.", meaning(ir, ty))))
}

/// Completes "it is ...".
fn meaning(ir: &Ir, ty: Type) -> String {
    let cells = |shape: &[i64], element: Type| {
        let sizes: Vec<String> =
            shape.iter().map(|&size| if size == DYNAMIC { "?".into() } else { size.to_string() }).collect();
        let count = if shape.is_empty() { "one".to_owned() } else { sizes.join(" × ") };
        let unknown = if shape.contains(&DYNAMIC) { ", where a `?` is known only at run time" } else { "" };
        format!("{count} `{}`{unknown}", spell(ir, element))
    };
    match ir.type_kind(ty) {
        TypeKind::Index => "an integer as wide as an address, for sizes and subscripts".into(),
        TypeKind::Int(1, Signedness::Signless) => "one bit: true or false".into(),
        TypeKind::Int(width, Signedness::Signless) => {
            format!("an integer of {width} bits, to which each op gives its own sign")
        }
        TypeKind::Int(width, Signedness::Signed) => format!("a signed integer of {width} bits"),
        TypeKind::Int(width, Signedness::Unsigned) => format!("an unsigned integer of {width} bits"),
        TypeKind::Float(_) => format!("a floating-point number of {} bits", ir.bit_width(ty).unwrap_or_default()),
        TypeKind::None => "a value that holds nothing".into(),
        TypeKind::Complex(part) => format!("a complex number whose two parts are `{}`", spell(ir, *part)),
        TypeKind::Tuple(members) => format!("a tuple of {} members", members.len()),
        TypeKind::Function(_) => "a function that can be called".into(),
        TypeKind::Vector(vector) if vector.scalable.contains(&true) => {
            format!(
                "a vector of at least {}; the hardware scales the sizes in brackets",
                cells(&vector.shape, vector.element)
            )
        }
        TypeKind::Vector(vector) => format!("a vector of {}", cells(&vector.shape, vector.element)),
        TypeKind::Tensor(tensor) => format!("an immutable array of {}", cells(&tensor.shape, tensor.element)),
        TypeKind::MemRef(memref) => {
            format!("a view of memory as {}; {}", cells(&memref.shape, memref.element), layout(ir, ty))
        }
        TypeKind::UnrankedTensor(_) => "an immutable array whose rank is known only at run time".into(),
        TypeKind::UnrankedMemRef { .. } => "a view of memory whose rank is known only at run time".into(),
        TypeKind::Dialect { name, .. } => format!("a value of the type `{name}`"),
        TypeKind::Opaque(_) => "a value of a type from a dialect that Backview does not know".into(),
    }
}

fn layout(ir: &Ir, ty: Type) -> String {
    match ir.as_memref(ty).and_then(|memref| memref.layout) {
        None => "the elements lie one after another, and the last index moves fastest".into(),
        Some(layout) if ir.as_affine_map(layout).is_some() => "its map says where each element lies".into(),
        Some(_) => "an element lies at the offset, plus each index times its stride".into(),
    }
}

fn spell(ir: &Ir, ty: Type) -> String {
    Printer::new(ir).ty(ty).take_text()
}

fn capitalized(text: &str) -> String {
    text[..1].to_uppercase() + &text[1..]
}
