//! The constraints and rewrites that are built in, in place of those that MLIR's users write in C++.
//!
//! They work on integer attributes of one type, or on splats of such, and wrap at that type's width. On anything else
//! the pattern does not match.

use num_bigint::{BigInt, Sign};

use super::program::Bound;
use super::tree::Kind;
use crate::ir::{Attr, AttrKind, Int, Ir, Message, Type, limits, msg};

pub struct Builtin {
    pub name: &'static str,
    pub parameters: &'static [Kind],
    pub body: Body,
}

#[derive(Clone, Copy)]
pub enum Body {
    /// A constraint on numbers, with the words that say that it holds.
    Test(&'static str, fn(&[Number]) -> bool),
    /// A rewrite, whose result has the type of its first number.
    Compute(fn(&[Number]) -> Option<BigInt>),
    HasOneUse,
    /// An attribute with the number of the first argument and the type of the second, if that holds the number.
    WithType,
}

pub struct Number {
    signed: BigInt,
    unsigned: BigInt,
    width: u32,
}

const ONE: &[Kind] = &[Kind::Attr];
const TWO: &[Kind] = &[Kind::Attr, Kind::Attr];

const fn builtin(name: &'static str, parameters: &'static [Kind], body: Body) -> Builtin {
    Builtin { name, parameters, body }
}

pub static BUILTINS: &[Builtin] = &[
    builtin("IsZero", ONE, Body::Test("zero", |it| it[0].signed.sign() == Sign::NoSign)),
    builtin("IsOne", ONE, Body::Test("one", |it| it[0].unsigned == BigInt::from(1))),
    builtin("IsAllOnes", ONE, Body::Test("all ones", |it| it[0].signed == BigInt::from(-1))),
    builtin("IsNegative", ONE, Body::Test("negative", |it| it[0].signed.sign() == Sign::Minus)),
    builtin("IsPowerOfTwo", ONE, Body::Test("a power of two", |it| log2(&it[0]).is_some())),
    builtin("IsEqual", TWO, Body::Test("equal", |it| it[0].signed == it[1].signed)),
    builtin("IsLess", TWO, Body::Test("in rising order", |it| it[0].signed < it[1].signed)),
    builtin("IsLessUnsigned", TWO, Body::Test("in rising order, unsigned", |it| it[0].unsigned < it[1].unsigned)),
    builtin("HasOneUse", &[Kind::Value], Body::HasOneUse),
    builtin("Log2", ONE, Body::Compute(|it| log2(&it[0]))),
    builtin("Neg", ONE, Body::Compute(|it| Some(-&it[0].signed))),
    builtin("BitWidth", ONE, Body::Compute(|it| Some(it[0].width.into()))),
    builtin("Add", TWO, Body::Compute(|it| Some(&it[0].signed + &it[1].signed))),
    builtin("Sub", TWO, Body::Compute(|it| Some(&it[0].signed - &it[1].signed))),
    builtin("Mul", TWO, Body::Compute(|it| Some(&it[0].signed * &it[1].signed))),
    builtin("Div", TWO, Body::Compute(|it| it[0].signed.checked_div(&it[1].signed))),
    builtin("And", TWO, Body::Compute(|it| Some(&it[0].signed & &it[1].signed))),
    builtin("Or", TWO, Body::Compute(|it| Some(&it[0].signed | &it[1].signed))),
    builtin("Xor", TWO, Body::Compute(|it| Some(&it[0].signed ^ &it[1].signed))),
    builtin(
        "ShiftLeft",
        TWO,
        Body::Compute(|it| {
            u32::try_from(&it[1].unsigned).ok().filter(|&bits| bits < it[0].width).map(|bits| &it[0].signed << bits)
        }),
    ),
    builtin("WithType", &[Kind::Attr, Kind::Type], Body::WithType),
];

/// The help for C++ that is refused.
pub fn help() -> Message {
    msg!(
        "write it in PDLL; these are built in: {}",
        BUILTINS.iter().map(|it| msg!("`{}`", it.name)).collect::<Vec<_>>()
    )
}

fn log2(number: &Number) -> Option<BigInt> {
    number.unsigned.trailing_zeros().filter(|&zeros| zeros + 1 == number.unsigned.bits()).map(BigInt::from)
}

impl Builtin {
    pub fn is_constraint(&self) -> bool {
        matches!(self.body, Body::Test(..) | Body::HasOneUse)
    }

    /// The words that say that a constraint holds.
    pub fn words(&self) -> &'static str {
        if let Body::Test(words, _) = self.body { words } else { "used just once" }
    }

    /// Whether a constraint holds. `None` if it cannot be asked of these.
    pub fn holds(&self, ir: &Ir, arguments: &[Bound]) -> Option<bool> {
        match (self.body, arguments) {
            (Body::Test(_, test), _) => Some(test(&numbers(ir, arguments)?.0)),
            (_, [Bound::Values(values)]) => Some(values.iter().all(|&value| ir.only_use(value).is_some())),
            _ => None,
        }
    }

    /// What a rewrite gives. `None` if it is not defined for these.
    pub fn compute(&self, ir: &Ir, arguments: &[Bound]) -> Option<Attr> {
        match (self.body, arguments) {
            (Body::Compute(compute), _) => {
                numbers(ir, arguments).and_then(|(all, ty)| constant(ir, ty, compute(&all)?))
            }
            (_, [number, Bound::Types(types)]) => {
                let (number, ty) = (numbers(ir, std::slice::from_ref(number))?.0.pop()?.signed, *types.first()?);
                let result = constant(ir, ty, number.clone())?;
                let stored = numbers(ir, &[Bound::Attr(result)])?.0.pop()?;
                (stored.signed == number || stored.unsigned == number).then_some(result)
            }
            _ => None,
        }
    }
}

/// The numbers in attributes of one type, and that type.
fn numbers(ir: &Ir, arguments: &[Bound]) -> Option<(Vec<Number>, Type)> {
    let (mut all, mut common) = (Vec::new(), None);
    for argument in arguments {
        let &Bound::Attr(attr) = argument else { return None };
        let AttrKind::Int(element, value) = ir.attr_kind(ir.splat_or_self(attr)) else { return None };
        let (ty, width) = (ir.attr_type(attr)?, ir.int_width(*element).filter(|&it| it <= limits::COMPUTED_WIDTH)?);
        (*common.get_or_insert(ty) == ty).then_some(())?;
        all.push(Number { signed: value.to_big(), unsigned: value.unsigned(width).to_big(), width });
    }
    Some((all, common?))
}

fn constant(ir: &Ir, ty: Type, number: BigInt) -> Option<Attr> {
    let element = ir.element_or_self(ty);
    ir.int_width(element).filter(|&width| width <= limits::COMPUTED_WIDTH)?;
    let scalar = ir.int_attr(element, Int::from(number));
    if element == ty {
        Some(scalar)
    } else {
        (ir.has_static_shape(ty) && !ir.is_memref(ty)).then(|| ir.dense_attr(ty, [scalar]))
    }
}
