//! Arithmetic, comparisons and the choice between two values.

use super::flags::read_mode;
use super::types::{BOOL_LIKE, FLOAT_LIKE, INT_LIKE, POINTER_LIKE, VALUE};
use crate::dialects::arith::family::{Member, bool_like};
use crate::dialects::arith::{INT_PREDICATES, compare_floats, compare_ints};
use crate::exec::scalar::Operator::{Add, AddOverflows, Mul, MulOverflows, Sub, SubOverflows};
use crate::exec::scalar::Sign::{Signed, Unsigned};
use crate::exec::scalar::{Cause, Fault, FloatOperator, Operands, Operator, Term};
use crate::ir::{
    AttrConstraint, Dialect, EnumDef, Ir, Op, OpDef, OpSpec, Result, Trait, Type, TypeConstraint, ensure, list,
    type_constraint,
};
use crate::syntax::{Parser, Printer};

const WRAPPING: [Member; 4] = [
    ("llvm.add", "Adds two integers.", |x| x.wrapping(Add, AddOverflows)),
    ("llvm.sub", "Subtracts one integer from another.", |x| x.wrapping(Sub, SubOverflows)),
    ("llvm.mul", "Multiplies two integers.", |x| x.wrapping(Mul, MulOverflows)),
    ("llvm.shl", "Shifts an integer to the left.", |x| x.shift_left()),
];

const MAY_BE_EXACT: [Member; 4] = [
    ("llvm.udiv", "Divides unsigned integers, rounding down.", |x| x.divide(Unsigned, Term::truncating_div)),
    ("llvm.sdiv", "Divides signed integers, rounding toward zero.", |x| x.divide(Signed, Term::truncating_div)),
    ("llvm.lshr", "Shifts an integer to the right, filling with zeros.", |x| x.shift_right(Unsigned)),
    ("llvm.ashr", "Shifts an integer to the right, keeping its sign.", |x| x.shift_right(Signed)),
];

const PLAIN: [Member; 4] = [
    ("llvm.urem", "The remainder of an unsigned division.", |x| x.remainder(Unsigned)),
    ("llvm.srem", "The remainder of a signed division, which must not overflow.", signed_remainder),
    ("llvm.and", "The bitwise and of two integers.", |x| x.get(0) & x.get(1)),
    ("llvm.xor", "The bitwise exclusive or of two integers.", |x| x.get(0) ^ x.get(1)),
];

const OF_FLOATS: [Member; 5] = [
    ("llvm.fadd", "Adds two floats.", |x| x.float(FloatOperator::Add)),
    ("llvm.fsub", "Subtracts one float from another.", |x| x.float(FloatOperator::Sub)),
    ("llvm.fmul", "Multiplies two floats.", |x| x.float(FloatOperator::Mul)),
    ("llvm.fdiv", "Divides one float by another.", |x| x.float(FloatOperator::Div)),
    ("llvm.frem", "The remainder of a float division, with the dividend's sign.", |x| x.float(FloatOperator::Rem)),
];

/// They are numbered as arith's are.
#[rustfmt::skip]
static FLOAT_PREDICATES: EnumDef = EnumDef::new("llvm.fcmp_predicate", &[
    ("_false", 0), ("oeq", 1), ("ogt", 2), ("oge", 3), ("olt", 4), ("ole", 5), ("one", 6), ("ord", 7),
    ("ueq", 8), ("ugt", 9), ("uge", 10), ("ult", 11), ("ule", 12), ("une", 13), ("uno", 14), ("_true", 15),
]);

const COMPARABLE: TypeConstraint =
    type_constraint!("an integer or a pointer, or a vector of them", AnyOf(list![INT_LIKE, POINTER_LIKE]));

pub(super) fn define(d: &mut Dialect) {
    for member in WRAPPING {
        binary(d, member, INT_LIKE)
            .llvm_overflow_flags()
            .format("$lhs `,` $rhs (`overflow` `` `<` $overflowFlags^ `>`)? attr-dict `:` type($res)");
    }
    for member in MAY_BE_EXACT {
        binary(d, member, INT_LIKE)
            .unit_props("isExact")
            .format("(`exact` $isExact^)? $lhs `,` $rhs attr-dict `:` type($res)");
    }
    for member in PLAIN {
        binary(d, member, INT_LIKE);
    }
    binary(d, ("llvm.or", "The bitwise or of two integers.", or), INT_LIKE)
        .unit_props("isDisjoint")
        .format("(`disjoint` $isDisjoint^)? $lhs `,` $rhs attr-dict `:` type($res)");
    for name in ["llvm.add", "llvm.mul"] {
        d.extend(name).traits(&[Trait::Commutative]);
    }
    for name in ["llvm.udiv", "llvm.sdiv", "llvm.urem", "llvm.srem"] {
        d.extend(name).speculatable_if(|ir, op| ir.constant_int(ir.operand(op, 1)).is_some_and(|divisor| divisor > 0));
    }
    for member in OF_FLOATS {
        binary(d, member, FLOAT_LIKE).llvm_fast_math();
    }
    uniform(
        d,
        ("llvm.fneg", "Flips the sign of a float.", |x| x.float(FloatOperator::Negate)),
        &["operand"],
        FLOAT_LIKE,
    )
    .llvm_fast_math()
    .format("$operand attr-dict `:` type($res)");
    comparison(d, ("llvm.icmp", "Compares two integers or pointers.", compare_ints), &INT_PREDICATES, COMPARABLE);
    comparison(d, ("llvm.fcmp", "Compares two floats.", compare_floats), &FLOAT_PREDICATES, FLOAT_LIKE)
        .llvm_fast_math();
    elementwise(d, ("llvm.select", "Chooses one of two values by a condition.", |x| x.apply(Operator::Select)))
        .operand("condition", BOOL_LIKE)
        .operand("trueValue", VALUE)
        .operand("falseValue", VALUE)
        .result("res", VALUE)
        .same_type(&["trueValue", "falseValue", "res"])
        .llvm_fast_math()
        .format("$condition `,` $trueValue `,` $falseValue attr-dict `:` type($condition) `,` type($res)")
        .verify_types(verify_select);
    d.op("llvm.freeze", "Its operand or, where that is poison, some fixed value.")
        .operand("val", VALUE)
        .result("res", VALUE)
        .same_type(&["val", "res"])
        .format("$val attr-dict `:` type($val)")
        .pure();
}

/// The start of every op that computes each element by a formula.
pub(super) fn elementwise(d: &mut Dialect, (name, summary, formula): Member) -> &mut OpDef {
    d.op(name, summary).pure().computes(formula).mode(read_mode)
}

/// An op whose `operands` and result have one type.
pub(super) fn uniform<'d>(d: &'d mut Dialect, member: Member, operands: &[&str], of: TypeConstraint) -> &'d mut OpDef {
    let def = elementwise(d, member).result("res", of.clone()).same_type(&[operands, &["res"]].concat());
    operands.iter().fold(def, |def, name| def.operand(name, of.clone()))
}

fn binary(d: &mut Dialect, member: Member, of: TypeConstraint) -> &mut OpDef {
    uniform(d, member, &["lhs", "rhs"], of).format("$lhs `,` $rhs attr-dict `:` type($res)")
}

/// Unlike `arith.remsi`, it is undefined where the quotient overflows.
fn signed_remainder<'b>(x: &Operands<'b>) -> Term<'b> {
    let ((dividend, divisor), remainder) = (x.pair(), x.remainder(Signed));
    x.fail_if(dividend.equals(dividend.least()) & divisor.is(-1), Fault::DivisionOverflow);
    remainder
}

fn or<'b>(x: &Operands<'b>) -> Term<'b> {
    if x.predicate() != 0 {
        x.poison_if(!(x.get(0) & x.get(1)).is(0), Cause::OutOfRange);
    }
    x.get(0) | x.get(1)
}

fn comparison<'d>(
    d: &'d mut Dialect,
    member: Member,
    predicates: &'static EnumDef,
    of: TypeConstraint,
) -> &'d mut OpDef {
    elementwise(d, member)
        .prop("predicate", AttrConstraint::keyword_of(predicates, Type::I64))
        .operand("lhs", of.clone())
        .operand("rhs", of)
        .result("res", BOOL_LIKE)
        .same_type(&["lhs", "rhs"])
        .derive_type("res", "`i1` in the shape", "lhs", |ir, ty| Some(bool_like(ir, ty)))
        .syntax(parse_comparison, print_comparison)
}

fn predicates_of(name: &str) -> &'static EnumDef {
    if name == "llvm.icmp" { &INT_PREDICATES } else { &FLOAT_PREDICATES }
}

/// `"slt" %a, %b : i32`.
fn parse_comparison<'a>(parser: &mut Parser<'a>, spec: &mut OpSpec<'a>) -> Result {
    let predicate = parser.keyword(predicates_of(spec.name))?;
    spec.props.push(("predicate", parser.ir.int_attr(Type::I64, i64::from(predicate))));
    let left = parser.operand()?;
    parser.expect(",")?;
    let right = parser.operand()?;
    parser.attr_dict(spec)?;
    let ty = parser.colon_type()?;
    spec.operands.extend(parser.resolve_all(&[left, right], ty)?);
    spec.results.push(bool_like(parser.ir, ty));
    Ok(())
}

fn print_comparison(printer: &mut Printer, op: Op) {
    let ir = printer.ir;
    let predicate = predicates_of(ir.op_name(op)).keyword(ir.int_prop(op, "predicate").unwrap_or(0) as u32);
    printer.text(" \"").text(predicate.unwrap_or_default()).text("\" ").values(ir.operands(op));
    printer.attr_dict(op, &["predicate"]).text(" : ").type_of(ir.operand(op, 0));
}

fn verify_select(ir: &Ir, op: Op) -> Result {
    let (condition, ty) = (ir.get_type(op, "condition"), ir.result_type(op));
    ensure!(condition == Type::I1 || condition == bool_like(ir, ty), "cannot choose a {} by a {}", ty, condition);
    Ok(())
}
