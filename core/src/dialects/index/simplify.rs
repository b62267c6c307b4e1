//! The folds and canonicalization patterns of `index`.

use std::cmp::Ordering::{Equal, Greater, Less};

use super::predicate_of;
use crate::dialects::arith::IntPredicate;
use crate::dialects::arith::simplify::{constant_operands, extend_each};
use crate::exec::scalar::{Computation, Format, Sign, number_of};
use crate::ir::{Attr, Dialect, Int, Ir, Op, OpSpec, Type, Value};
use crate::rewrite::{Attempt, Fold, Rewriter, require};

const ASSOCIATIVE: &str = "add mul maxs maxu mins minu and or xor";

pub(super) fn define(d: &mut Dialect) {
    for ops in [ASSOCIATIVE, "sub shl shrs shru divs divu ceildivs ceildivu floordivs rems remu casts castu cmp"] {
        extend_each(d, ops, |def| {
            def.fold(
                "Compute a constant",
                "All its operands are constants, and the result is the same whether an index has 32 bits or 64.",
                "constant operands that give one result for both widths of `index`",
                compute,
            )
        });
    }
    extend_each(d, "add sub", |def| {
        def.fold("Drop a zero", "Adding or subtracting 0 changes nothing.", "0 on the right", |ir, op| by(ir, op, 0, 0))
    });
    d.extend("index.mul").fold("Multiply by one", "`x * 1` is `x`.", "1 on the right", |ir, op| by(ir, op, 1, 0)).fold(
        "Multiply by zero",
        "`x * 0` is 0.",
        "0 on the right",
        |ir, op| by(ir, op, 0, 1),
    );
    d.extend("index.cmp")
        .fold("Compare a value with itself", "A value equals itself.", "two equal operands", |ir, op| {
            (ir.operand(op, 0) == ir.operand(op, 1)).then(|| Attr::bool(predicate_of(ir, op).holds(Equal)).into())
        })
        .fold(
            "Compare a bounded value",
            "A minimum or a maximum with a constant lies on one side of that constant.",
            "a minimum or a maximum with a constant, and a constant beyond it",
            compare_bounded,
        )
        .pattern("Compare without subtracting", "`x - y` is 0 exactly if `x` is `y`.", compare_difference);
    extend_each(d, ASSOCIATIVE, |def| {
        def.pattern("Gather constants", "The op is associative, so its two constants can be combined first.", gather)
    });
}

/// The operand at `position`, if the right one is `number`.
fn by(ir: &Ir, op: Op, number: i64, position: usize) -> Option<Fold> {
    (ir.constant_int(ir.operand(op, 1)) == Some(number)).then(|| ir.operand(op, position).into())
}

/// What `op` gives for `operands` where an index has `width` bits.
fn at_width(ir: &Ir, op: Op, operands: &[Attr], width: u32) -> Option<Int> {
    let (mut computation, last) = (Computation::of(ir, op, 0)?, operands.len() - 1);
    let narrow = |format: Format| if format == Format::INDEX { Format::bits(width) } else { format };
    (computation.inputs, computation.output) = (computation.inputs.map(narrow), narrow(computation.output));
    let number = |position: usize| Some(number_of(ir, operands[position.min(last)])?.wrap(computation.inputs[0].width));
    computation.expression(operands.len()).apply([&number(0)?, &number(1)?, &number(2)?]).ok()
}

fn compute(ir: &mut Ir, op: Op) -> Option<Fold> {
    let (operands, ty) = (constant_operands(ir, op)?, ir.result_type(op));
    let (wide, narrow) = (at_width(ir, op, &operands, 64)?, at_width(ir, op, &operands, 32)?);
    let agree = narrow == if ty == Type::INDEX { wide.clone().wrap(32) } else { wide.clone() };
    // The dialect has constants of no other types.
    (agree && matches!(ty, Type::INDEX | Type::I1)).then(|| ir.int_attr(ty, wide).into())
}

fn compare_bounded(ir: &mut Ir, op: Op) -> Option<Fold> {
    let (inner, predicate) = (ir.defining_op(ir.operand(op, 0))?, predicate_of(ir, op));
    let (sign, side) = match ir.op_name(inner) {
        "index.maxs" => (Sign::Signed, Greater),
        "index.maxu" => (Sign::Unsigned, Greater),
        "index.mins" => (Sign::Signed, Less),
        "index.minu" => (Sign::Unsigned, Less),
        _ => return None,
    };
    let is_equality = matches!(predicate, IntPredicate::Eq | IntPredicate::Ne);
    let small = |value| i32::try_from(ir.constant_int(value)?).ok();
    let read = |number: i32| if sign == Sign::Signed { i64::from(number) } else { i64::from(number as u32) };
    let order = read(small(ir.operand(inner, 1))?).cmp(&read(small(ir.operand(op, 1))?));
    // The value compares with the constant as its bound does, or lies further to that side.
    let is_decided = order != side.reverse() && predicate.holds(order) == predicate.holds(side);
    (is_decided && (is_equality || predicate.sign() == sign)).then(|| Attr::bool(predicate.holds(side)).into())
}

/// MLIR does this for every predicate, but a difference may wrap, and an unsigned one is never below 0.
fn compare_difference(rw: &mut Rewriter, op: Op) -> Attempt {
    require!(matches!(predicate_of(rw, op), IntPredicate::Eq | IntPredicate::Ne), "it tests for more than equality");
    let zero = (0..2).find(|&side| rw.constant_int(rw.operand(op, side)) == Some(0)).ok_or("neither side is 0")?;
    let difference = rw.defined_by(rw.operand(op, 1 - zero), "index.sub").ok_or("the other side is no difference")?;
    let mut operands = rw.operands(difference).to_vec();
    operands.rotate_left(1 - zero);
    rw.set_operands(op, &operands);
    Ok(())
}

fn gather(rw: &mut Rewriter, op: Op) -> Attempt {
    let def = rw.shared_def(op);
    let inner =
        rw.defined_by(rw.operand(op, 0), &def.name).ok_or("its left operand is not from the same kind of op")?;
    let constants = [op, inner].map(|it| rw.operand(it, 1));
    require!(constants.iter().all(|&it| rw.constant(it).is_some()), "one of the two has no constant on the right");
    require!(rw.constant(rw.operand(inner, 0)).is_none(), "all three operands are constants");
    let spec = |operands: &[Value]| OpSpec::new(&def.name).operands(operands).result(Type::INDEX);
    let combined = rw.insert_or_fold(spec(&constants))[0];
    rw.replace_with(op, spec(&[rw.operand(inner, 0), combined]));
    Ok(())
}
