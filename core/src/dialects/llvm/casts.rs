//! Conversions between integers, floats and pointers.

use super::arithmetic::elementwise;
use super::flags::ROUNDING;
use super::types::{FLOAT_LIKE, INT_LIKE, NON_AGGREGATE, POINTER_LIKE, is_pointer};
use crate::dialects::arith::family::Member;
use crate::dialects::arith::{keeps_shape, narrows, widens};
use crate::exec::scalar::FloatOperator::FromInt;
use crate::exec::scalar::Sign::{Signed, Unsigned};
use crate::exec::scalar::{Cause, Operands, Term};
use crate::ir::{AttrConstraint, Dialect, EnumDef, Ir, Op, OpDef, Result, Type, TypeConstraint, ensure};

const FORMAT: &str = "$arg attr-dict `:` type($arg) `to` type($res)";
const MAY_BE_NON_NEGATIVE: &str = "(`nneg` $nonNeg^)? $arg attr-dict `:` type($arg) `to` type($res)";

static EXCEPTIONS: EnumDef = EnumDef::new("llvm.fp_exceptions", &[("ignore", 0), ("maytrap", 1), ("strict", 2)]);

pub(super) fn define(d: &mut Dialect) {
    define_of_numbers(d);
    let of_pointers = [
        ("llvm.ptrtoint", "The address in a pointer.", POINTER_LIKE, INT_LIKE),
        ("llvm.inttoptr", "A pointer to an address.", INT_LIKE, POINTER_LIKE),
        ("llvm.addrspacecast", "The same pointer in another address space.", POINTER_LIKE, POINTER_LIKE),
    ];
    for (name, summary, from, to) in of_pointers {
        sides(d.op(name, summary).pure(), from, to).verify_types(keeps_shape);
    }
    d.extend("llvm.inttoptr")
        .optional_prop("dereferenceable", AttrConstraint::Any)
        .directive(&super::memory::DEREFERENCEABLE)
        .format("$arg `` custom<Dereferenceable>($dereferenceable) attr-dict `:` type($arg) `to` type($res)");
    let bitcast = elementwise(d, ("llvm.bitcast", "Reads the same bits as another type.", |x| x.get(0)));
    sides(bitcast, NON_AGGREGATE, NON_AGGREGATE).verify_types(verify_bitcast);
}

fn define_of_numbers(d: &mut Dialect) {
    cast(d, ("llvm.sext", "Widens an integer, keeping its sign.", |x| x.resize(Signed)), INT_LIKE, INT_LIKE)
        .verify_types(widens);
    let zext: Member = ("llvm.zext", "Widens an integer with zeros.", |x| non_negative(x, x.resize(Unsigned)));
    cast(d, zext, INT_LIKE, INT_LIKE).unit_props("nonNeg").format(MAY_BE_NON_NEGATIVE).verify_types(widens);
    cast(d, ("llvm.trunc", "Keeps the low bits of an integer.", |x| x.resize(Signed)), INT_LIKE, INT_LIKE)
        .llvm_overflow_flags()
        .format("$arg (`overflow` `` `<` $overflowFlags^ `>`)? attr-dict `:` type($arg) `to` type($res)")
        .verify_types(narrows);
    let signed: Member = ("llvm.sitofp", "The float nearest to a signed integer.", |x| x.float(FromInt(Signed)));
    cast(d, signed, INT_LIKE, FLOAT_LIKE);
    let unsigned: Member =
        ("llvm.uitofp", "The float nearest to an unsigned integer.", |x| non_negative(x, x.float(FromInt(Unsigned))));
    cast(d, unsigned, INT_LIKE, FLOAT_LIKE).unit_props("nonNeg").format(MAY_BE_NON_NEGATIVE);
    let to_integers: [Member; 2] = [
        ("llvm.fptosi", "Rounds a float toward zero, to a signed integer.", |x| x.float_to_int(Signed)),
        ("llvm.fptoui", "Rounds a float toward zero, to an unsigned integer.", |x| x.float_to_int(Unsigned)),
    ];
    for member in to_integers {
        cast(d, member, FLOAT_LIKE, INT_LIKE);
    }
    let of_floats = [
        ("llvm.fpext", "Converts a float to a wider format."),
        ("llvm.fptrunc", "Rounds a float to a narrower format."),
        ("llvm.intr.experimental.constrained.fptrunc", "Rounds a float to a narrower format, in a given direction."),
    ];
    for (name, summary) in of_floats {
        cast(d, (name, summary, |x| x.convert(x.get(0))), FLOAT_LIKE, FLOAT_LIKE);
    }
    d.extend(of_floats[2].0)
        .prop("roundingmode", AttrConstraint::keyword_of(&ROUNDING, Type::I64))
        .prop("fpExceptionBehavior", AttrConstraint::keyword_of(&EXCEPTIONS, Type::I64))
        .format("$arg $roundingmode $fpExceptionBehavior attr-dict `:` type($arg) `to` type($res)");
}

fn cast(d: &mut Dialect, member: Member, from: TypeConstraint, to: TypeConstraint) -> &mut OpDef {
    sides(elementwise(d, member), from, to).verify_types(keeps_shape)
}

fn sides(def: &mut OpDef, from: TypeConstraint, to: TypeConstraint) -> &mut OpDef {
    def.operand("arg", from).result("res", to).format(FORMAT)
}

/// `result`, unless the flag `nneg` promises what the operand does not keep.
fn non_negative<'b>(x: &Operands<'b>, result: Term<'b>) -> Term<'b> {
    if x.predicate() != 0 {
        x.poison_if(x.get(0).is_negative(), Cause::OutOfRange);
    }
    result
}

fn verify_bitcast(ir: &Ir, op: Op) -> Result {
    let (from, to) = (ir.get_type(op, "arg"), ir.result_type(op));
    let has_pointers = |ty| is_pointer(ir, ir.element_or_self(ty));
    ensure!(has_pointers(from) == has_pointers(to), "casts pointers only to pointers, but casts {} to {}", from, to);
    let bits = |ty| i64::from(ir.bit_width(ir.element_or_self(ty))?).checked_mul(ir.element_count(ty).unwrap_or(1));
    let is_as_wide = bits(from).zip(bits(to)).is_none_or(|(from, to)| from == to);
    ensure!(is_as_wide, "needs two types with the same number of bits, but casts {} to {}", from, to);
    Ok(())
}
