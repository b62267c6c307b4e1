//! Types. Those that have a shape are in [`shaped`](super::shaped).

use smallvec::SmallVec;

use super::Parser;
use crate::ir::{FloatKind, Result, Signedness, Type, TypeKind, ensure, limits, suggest};
use crate::syntax::TokenKind;

const KEYWORDS: [&str; 7] = ["index", "memref", "tensor", "vector", "complex", "tuple", "none"];

impl Parser<'_> {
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

    #[inline(never)]
    fn remembered_type(&mut self) -> Result<Type> {
        let (first, is_shaped) = (self.here(), matches!(self.token.text, "memref" | "tensor" | "vector"));
        let mut depth = 0;
        let closes = |&byte: &u8| {
            depth += i32::from(byte == b'<') - i32::from(byte == b'>');
            byte == b'>' && depth == 0
        };
        let closer = |text: &[u8]| is_shaped.then(|| text.iter().position(closes))?;
        let ty =
            self.recall_or_read(|parser| &mut parser.known_types, closer, |parser| parser.nested(Self::other_type));
        ty.map_err(|error| error.at(self.since(first)))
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
        let (mut inputs, mut results) = Default::default();
        self.function_parts(&mut inputs, &mut results)?;
        Ok(self.ir.function_type(inputs.into_vec(), results.into_vec()))
    }

    /// `(inputs) -> results`, added to two lists.
    pub(super) fn function_parts(
        &mut self,
        inputs: &mut SmallVec<[Type; 8]>,
        results: &mut SmallVec<[Type; 2]>,
    ) -> Result {
        self.each_delimited("(", ")", |parser| parser.ty().map(|ty| inputs.push(ty)))?;
        if !self.eat("->") {
            return Err(self.expected("`->` and the result types"));
        }
        let mut result = |parser: &mut Self| parser.ty().map(|ty| results.push(ty));
        if self.at("(") { self.each_delimited("(", ")", result) } else { result(self) }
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
