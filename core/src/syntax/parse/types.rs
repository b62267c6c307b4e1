//! Types. Those that have a shape are in [`shaped`](super::shaped).

use super::Parser;
use crate::ir::{FloatKind, Result, Signedness, Type, TypeKind, ensure, limits, suggest};
use crate::syntax::TokenKind;

const KEYWORDS: [&str; 7] = ["index", "memref", "tensor", "vector", "complex", "tuple", "none"];

const LONGEST_REMEMBERED: usize = 256;

impl<'a> Parser<'a> {
    /// Whether a type starts here.
    pub fn at_type(&self) -> bool {
        let word = self.token.text;
        match self.token.kind {
            TokenKind::Word => {
                KEYWORDS.contains(&word) || split_int_type(word).is_some() || FloatKind::named(word).is_some()
            }
            kind => kind == TokenKind::Bang || word == "(",
        }
    }

    pub fn ty(&mut self) -> Result<Type> {
        let common = match self.token.text {
            "index" => Type::INDEX,
            "i1" => Type::I1,
            "i32" => Type::I32,
            "i64" => Type::I64,
            "f32" => Type::F32,
            "f64" => Type::F64,
            "none" => Type::NONE,
            _ => return self.remembered_type(),
        };
        self.advance();
        Ok(common)
    }

    /// Reads a shaped type through a cache of spellings, since a few such types make up much of a program's text.
    #[inline(never)]
    fn remembered_type(&mut self) -> Result<Type> {
        let (first, rest) = (self.here(), &self.text[self.token.start as usize..]);
        let latest = self.latest_type.filter(|(spelling, _)| rest.starts_with(spelling));
        let spelling = latest.map(|(spelling, _)| spelling).or_else(|| self.likely_spelling(rest));
        let end = first.start + spelling.map_or(0, str::len) as u32;
        if let Some(known) = latest.or_else(|| spelling.and_then(|it| Some((it, *self.known_types.get(it)?)))) {
            self.latest_type = Some(known);
            self.resume_at(end);
            return Ok(known.1);
        }
        let ty = self.nested(Self::other_type).map_err(|error| error.at(self.since(first)))?;
        if let Some(spelling) = spelling.filter(|_| self.consumed == end) {
            self.known_types.insert(spelling, ty);
        }
        Ok(ty)
    }

    /// A keyword, a `<`, and all up to the `>` that seems to close it. It is cached only if parsing ends there too.
    fn likely_spelling(&self, rest: &'a str) -> Option<&'a str> {
        let mut depth = 0;
        let closes = |byte| {
            depth += i32::from(byte == b'<') - i32::from(byte == b'>');
            byte == b'>' && depth == 0
        };
        let is_shaped = matches!(self.token.text, "memref" | "tensor" | "vector");
        Some(&rest[..=is_shaped.then(|| rest.bytes().take(LONGEST_REMEMBERED).position(closes))??])
    }

    fn other_type(&mut self) -> Result<Type> {
        let kind = match self.token.text {
            _ if self.at_kind(TokenKind::Bang) => return self.dialect_type(),
            "memref" => self.bracketed(Self::memref_body)?,
            "tensor" => self.bracketed(Self::tensor_body)?,
            "vector" => self.bracketed(Self::vector_body)?,
            "complex" => self.bracketed(Self::complex_body)?,
            "tuple" => {
                self.advance();
                TypeKind::Tuple(self.delimited("<", ">", Self::ty)?)
            }
            "(" => return self.function_type(),
            _ => self.scalar_type()?,
        };
        Ok(self.ir.make_type(kind))
    }

    /// A keyword, then `body` between `<` and `>`.
    pub(super) fn bracketed<T>(&mut self, body: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.advance();
        self.in_angles(body)
    }

    /// `body` between `<` and `>`.
    pub fn in_angles<T>(&mut self, body: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.expect("<")?;
        let inside = body(self)?;
        self.expect(">").map(|()| inside)
    }

    fn function_type(&mut self) -> Result<Type> {
        let inputs = self.delimited("(", ")", Self::ty)?;
        if !self.at("->") {
            return Err(self.expected("`->` and the result types"));
        }
        let results = self.arrow_types()?;
        Ok(self.ir.function_type(inputs, results))
    }

    fn complex_body(&mut self) -> Result<TypeKind> {
        let part = self.ty()?;
        ensure!(
            self.ir.is_int(part) || self.ir.is_float(part),
            "the parts of a complex number must be integers or floats, not {}",
            part
        );
        Ok(TypeKind::Complex(part))
    }

    fn scalar_type(&mut self) -> Result<TypeKind> {
        let word = self.token.text;
        if let Some((signedness, digits)) = split_int_type(word) {
            self.advance();
            let width = digits.parse().unwrap_or(u32::MAX);
            ensure!(width <= limits::INT_WIDTH, "an integer type may have at most {} bits", limits::INT_WIDTH);
            return Ok(TypeKind::Int(width, signedness));
        }
        let Some(kind) = FloatKind::named(word) else {
            let known = KEYWORDS.into_iter().chain(["i32", "i64"]).chain(FloatKind::all().map(FloatKind::name));
            let help = if self.at_kind(TokenKind::Word) { suggest(word, known) } else { None };
            return Err(self.expected("a type").help(help));
        };
        self.advance();
        Ok(TypeKind::Float(kind))
    }
}

/// The signedness and the digits of `i8`, `si8` or `ui8`.
fn split_int_type(word: &str) -> Option<(Signedness, &str)> {
    let (prefix, digits) = word.split_once('i')?;
    let signedness = match prefix {
        "" => Signedness::Signless,
        "s" => Signedness::Signed,
        "u" => Signedness::Unsigned,
        _ => return None,
    };
    (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())).then_some((signedness, digits))
}
