//! Comparisons, and the choice between two values.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use super::family::{BOOL_LIKE, FLOAT_LIKE, INT_LIKE, bool_like, elementwise};
use crate::exec::scalar::{FloatOperator, Operands, Operator, Orders, Sign, Term};
use crate::ir::{Attr, AttrConstraint, Dialect, EnumDef, Ir, Op, OpSpec, Result, Type, TypeConstraint, ensure};
use crate::syntax::{Parser, Printer};

macro_rules! predicates {
    ($(#[$doc:meta])* $name:ident, $keywords:ident $title:literal: $($case:ident $keyword:literal)*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name { $($case),* }

        pub static $keywords: EnumDef =
            EnumDef::new($title, &[$(($keyword, $name::$case as u32)),*]);

        impl $name {
            /// In the order of their numbers.
            pub const ALL: &[$name] = &[$($name::$case),*];

            /// The predicate of a verified comparison.
            pub fn of(ir: &Ir, op: Op) -> $name {
                Self::ALL[ir.int_prop(op, "predicate").unwrap_or_default() as usize]
            }

            pub fn attr(self, ir: &Ir) -> Attr {
                ir.int_attr(Type::I64, self as i64)
            }
        }
    };
}

predicates! {
    /// What `arith.cmpi` asks.
    IntPredicate, INT_PREDICATES "arith.cmpi_predicate":
    Eq "eq" Ne "ne" Slt "slt" Sle "sle" Sgt "sgt" Sge "sge" Ult "ult" Ule "ule" Ugt "ugt" Uge "uge"
}

predicates! {
    /// What `arith.cmpf` asks. The second half are those that hold when an operand is a NaN.
    FloatPredicate, FLOAT_PREDICATES "arith.cmpf_predicate":
    False "false" Oeq "oeq" Ogt "ogt" Oge "oge" Olt "olt" Ole "ole" One "one" Ord "ord"
    Ueq "ueq" Ugt "ugt" Uge "uge" Ult "ult" Ule "ule" Une "une" Uno "uno" True "true"
}

impl IntPredicate {
    pub fn sign(self) -> Sign {
        if matches!(self, Self::Ult | Self::Ule | Self::Ugt | Self::Uge) { Sign::Unsigned } else { Sign::Signed }
    }

    /// Whether it holds of operands that compare as `order` when read with its [`sign`](Self::sign).
    pub fn holds(self, order: Ordering) -> bool {
        match self {
            Self::Eq => order.is_eq(),
            Self::Ne => order.is_ne(),
            Self::Slt | Self::Ult => order.is_lt(),
            Self::Sle | Self::Ule => order.is_le(),
            Self::Sgt | Self::Ugt => order.is_gt(),
            Self::Sge | Self::Uge => order.is_ge(),
        }
    }

    /// The condition that it holds of two terms.
    pub fn term<'b>(self, left: Term<'b>, right: Term<'b>) -> Term<'b> {
        match self {
            Self::Eq => left.equals(right),
            Self::Slt | Self::Ult => left.less(self.sign(), right),
            Self::Sgt | Self::Ugt => right.less(self.sign(), left),
            Self::Ne => !left.equals(right),
            Self::Sge | Self::Uge => !left.less(self.sign(), right),
            Self::Sle | Self::Ule => !right.less(self.sign(), left),
        }
    }

    /// Holds exactly where this one does not.
    pub fn negated(self) -> Self {
        self.find(|order| !self.holds(order))
    }

    /// Says the same with the operands exchanged.
    pub fn swapped(self) -> Self {
        self.find(|order| self.holds(order.reverse()))
    }

    fn find(self, holds: impl Fn(Ordering) -> bool) -> Self {
        let is_wanted = |other: &Self| {
            other.sign() == self.sign()
                && [Less, Equal, Greater].iter().all(|&order| other.holds(order) == holds(order))
        };
        Self::ALL.iter().copied().find(is_wanted).expect("the predicates are closed under negating and swapping")
    }
}

impl FloatPredicate {
    /// Whether it holds of operands that compare as `order`, which is `None` if either is a NaN.
    pub fn holds(self, order: Option<Ordering>) -> bool {
        let Some(order) = order else { return self as u32 >= Self::Ueq as u32 };
        match self {
            Self::False | Self::Uno => false,
            Self::True | Self::Ord => true,
            Self::Oeq | Self::Ueq => order.is_eq(),
            Self::One | Self::Une => order.is_ne(),
            Self::Olt | Self::Ult => order.is_lt(),
            Self::Ole | Self::Ule => order.is_le(),
            Self::Ogt | Self::Ugt => order.is_gt(),
            Self::Oge | Self::Uge => order.is_ge(),
        }
    }
}

pub(super) fn define(d: &mut Dialect) {
    elementwise(d, ("arith.cmpi", "Compares two integers.", compare_ints))
        .prop("predicate", AttrConstraint::keyword_of(&INT_PREDICATES, Type::I64))
        .operand("lhs", INT_LIKE)
        .operand("rhs", INT_LIKE)
        .same_type(&["lhs", "rhs"])
        .tests_each_of("lhs")
        .format("$predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)");
    elementwise(d, ("arith.cmpf", "Compares two floats.", compare_floats))
        .prop("predicate", AttrConstraint::keyword_of(&FLOAT_PREDICATES, Type::I64))
        .operand("lhs", FLOAT_LIKE)
        .operand("rhs", FLOAT_LIKE)
        .same_type(&["lhs", "rhs"])
        .tests_each_of("lhs")
        .fast_math()
        .format("$predicate `,` $lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs)");
    elementwise(d, ("arith.select", "Chooses one of two values by a condition.", |x| x.apply(Operator::Select)))
        .operand("condition", BOOL_LIKE)
        .operand("true_value", TypeConstraint::Any)
        .operand("false_value", TypeConstraint::Any)
        .result("result", TypeConstraint::Any)
        .same_type(&["true_value", "false_value", "result"])
        .syntax(parse_select, print_select)
        .select_like()
        .verify(verify_select);
}

pub fn compare_ints<'b>(x: &Operands<'b>) -> Term<'b> {
    IntPredicate::ALL[x.predicate() as usize].term(x.get(0), x.get(1))
}

pub fn compare_floats<'b>(x: &Operands<'b>) -> Term<'b> {
    let predicate = FloatPredicate::ALL[x.predicate() as usize];
    x.float(FloatOperator::Compare(Orders::those(|order| predicate.holds(order))))
}

/// The condition's type is written only if it is not `i1`.
fn parse_select<'a>(parser: &mut Parser<'a>, spec: &mut OpSpec<'a>) -> Result {
    let operands = parser.operands()?;
    ensure!(
        operands.len() == 3,
        "`arith.select` takes a condition and two values, but has {} operands",
        operands.len()
    );
    parser.attr_dict(spec)?;
    let first = parser.colon_type()?;
    let (condition, ty) = if parser.eat(",") { (first, parser.ty()?) } else { (Type::I1, first) };
    spec.operands.extend(parser.resolve_each(&operands, &[condition, ty, ty])?);
    spec.results.push(ty);
    Ok(())
}

fn print_select(printer: &mut Printer, op: Op) {
    let ir = printer.ir;
    printer.text(" ").values(ir.operands(op)).attr_dict(op, &[]).text(" : ");
    if ir.get_type(op, "condition") != Type::I1 {
        printer.type_of(ir.operand(op, 0)).text(", ");
    }
    printer.ty(ir.result_type(op));
}

fn verify_select(ir: &Ir, op: Op) -> Result {
    let (condition, wanted) = (ir.get_type(op, "condition"), bool_like(ir, ir.result_type(op)));
    ensure!(
        condition == Type::I1 || condition == wanted,
        "needs a condition that is `i1` or has the shape of the result {}, but has {}",
        ir.result_type(op),
        condition
    );
    Ok(())
}
