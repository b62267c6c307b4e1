//! Numbers. Their type comes after them, so they are first read as literals and only then given a value.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::Parser;
use crate::ir::{
    AttrKind, Diagnostic, FloatKind, Int, Ir, Message, Result, Signedness, Span, Type, TypeKind, bail, ensure, error,
    limits, msg,
};
use crate::syntax::{Token, TokenKind};

/// A number, `true`, `false` or a string, as written.
#[derive(Clone, Copy)]
pub(super) struct Literal<'a> {
    pub(super) token: Token<'a>,
    is_negative: bool,
}

impl<'a> Parser<'a> {
    pub(super) fn literal(&mut self) -> Result<Literal<'a>> {
        let is_negative = self.eat("-");
        let is_number = matches!(self.token.kind, TokenKind::Integer | TokenKind::Float);
        let is_other = self.at_kind(TokenKind::String) || self.at("true") || self.at("false");
        if is_number || is_other && !is_negative {
            return Ok(Literal { token: self.advance(), is_negative });
        }
        Err(self.expected("a number"))
    }

    pub(super) fn number_attr(&mut self, known: Option<Type>) -> Result<AttrKind> {
        let literal = self.literal()?;
        let ty = self.type_or(known, if literal.token.kind == TokenKind::Float { Type::F64 } else { Type::I64 })?;
        literal.scalar(self.ir, ty)
    }

    /// `i32: 1, 2`, inside `array<...>`.
    pub(super) fn array_body(&mut self) -> Result<AttrKind> {
        let element = self.ty()?;
        let width = self.ir.bit_width(element).filter(|_| element != Type::INDEX);
        let Some(width) = width.filter(|width| *width == 1 || width.is_multiple_of(8)) else {
            bail!("an `array` holds booleans, or integers or floats of whole bytes, not {}", element);
        };
        let literals = if self.eat(":") { self.comma_list(Self::literal)? } else { Vec::new() };
        if let Some(number) = literals.iter().find(|literal| width == 1 && literal.token.kind != TokenKind::Word) {
            return Err(number.is_not("`true` or `false`"));
        }
        let ir = &*self.ir;
        if ir.is_int(element) && width <= 64 {
            let values = literals.iter().map(|literal| Ok(literal.int(ir, element)?.to_i64().unwrap_or_default()));
            return Ok(AttrKind::Ints(element, values.collect::<Result<_>>()?));
        }
        let values = literals.iter().map(|literal| Ok(ir.make_attr(literal.scalar(ir, element)?)));
        Ok(AttrKind::ScalarArray(element, values.collect::<Result<_>>()?))
    }
}

impl Literal<'_> {
    pub(super) fn span(self) -> Span {
        self.token.span()
    }

    pub(super) fn is_not(self, wanted: &'static str) -> Diagnostic {
        error!("expected {}, found `{}`", Message::from(wanted), self.token.text).at(self.span())
    }

    fn scalar(self, ir: &Ir, ty: Type) -> Result<AttrKind> {
        Ok(match ir.float_kind(ty) {
            Some(kind) => AttrKind::Float(ty, self.float(kind)?),
            None => AttrKind::Int(ty, self.int(ir, ty)?),
        })
    }

    /// The value as an integer of type `ty`, sign-extended. A signless type takes both readings of its bits.
    pub(super) fn int(self, ir: &Ir, ty: Type) -> Result<Int> {
        let (width, signedness) = match *ir.type_kind(ty) {
            TypeKind::Index => (64, Signedness::Signed),
            TypeKind::Int(width, signedness) => (width, signedness),
            _ => bail!("a number cannot have type {}", ty),
        };
        match self.token.kind {
            TokenKind::Integer => {}
            TokenKind::Word if width == 1 => return Ok(Int::Small(-i64::from(self.token.text == "true"))),
            _ => return Err(error!("`{}` is not a value of type {}", self.token.text, ty).at(self.span())),
        }
        self.check_length()?;
        let magnitude = self.magnitude(width);
        let value = magnitude.map(|it| if self.is_negative { Int::from(-it.to_big()) } else { it });
        let fits = |value: &Int| match (signedness, self.is_negative) {
            (Signedness::Unsigned, true) => false,
            (Signedness::Signed, _) | (_, true) => value.clone().wrap(width) == *value,
            _ => value.unsigned(width) == *value,
        };
        let sign = if self.is_negative { "-" } else { "" };
        let out_of_range = || error!("{}{} does not fit {}", sign, self.token.text, ty).at(self.span());
        value.filter(fits).map(|value| value.wrap(width)).ok_or_else(out_of_range)
    }

    fn check_length(self) -> Result {
        if self.token.text.len() > limits::DIGITS {
            let too_long = error!("this number has more than {} digits, which is the limit", limits::DIGITS);
            return Err(too_long.at(self.span()));
        }
        Ok(())
    }

    /// The value of the digits, unless there are plainly too many for `width` bits.
    fn magnitude(self, width: u32) -> Option<Int> {
        let (digits, radix) = self.token.text.strip_prefix("0x").map_or((self.token.text, 10), |hex| (hex, 16));
        if let Ok(small) = i64::from_str_radix(digits, radix) {
            return Some(Int::Small(small));
        }
        let digits = digits.trim_start_matches('0');
        (digits.len() <= width as usize / 3 + 1).then(|| BigInt::parse_bytes(digits.as_bytes(), radix))?.map(Int::from)
    }

    /// The bits of the value as a float.
    pub(super) fn float(self, kind: FloatKind) -> Result<u128> {
        let text = self.token.text;
        match self.token.kind {
            TokenKind::Float => {
                self.check_length()?;
                let size = kind.parse_decimal(text).ok_or_else(|| self.is_not("a float"))?;
                ensure!(!self.is_negative || kind.sign_bit() != 0, "`{}` has no negative values", kind.name());
                Ok(if self.is_negative { kind.negate(size) } else { size })
            }
            TokenKind::Integer if !text.starts_with("0x") => {
                let help = msg!("write `{}{}.0`", if self.is_negative { "-" } else { "" }, text);
                Err(error!("a value of type `{}` needs a decimal point", kind.name()).at(self.span()).help(help))
            }
            TokenKind::Integer if self.is_negative => {
                Err(error!("hex digits give all the bits of a float, so they take no sign").at(self.span()))
            }
            TokenKind::Integer => {
                let bits = self.magnitude(kind.width()).and_then(|bits| bits.to_big().to_u128());
                bits.filter(|bits| u128::BITS - bits.leading_zeros() <= kind.width()).ok_or_else(|| {
                    error!("{} has more than the {} bits of `{}`", text, kind.width(), kind.name()).at(self.span())
                })
            }
            _ => Err(self.is_not("a float")),
        }
    }
}
