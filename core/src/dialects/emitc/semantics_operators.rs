//! What the operators of `emitc` do: `arith`'s formulas, on operands that are converted by the rules of C.
//!
//! C has no poison. Where a formula gives that, as on a signed overflow, the behaviour is undefined at once.

use super::semantics::{advance, offset};
use super::{EXPRESSION, Predicate, operators, repetitions, root_value};
use crate::dialects::arith::{FloatPredicate, IntPredicate};
use crate::exec::scalar::{Computation, FloatOperator, Format, Formula, Mode, Operator, Orders, Sign};
use crate::exec::{Compiler, Datum, Label, Slot, Sort, Stop, View, forwards, require};
use crate::ir::{Dialect, Ir, Op, Signedness, Value, limits, msg};

const BOOL: Format = Format { width: 1, float: None, signedness: Some(Signedness::Signless) };
const INT: Format = Format { width: 32, ..BOOL };

/// Each operator with the op that it is for signed integers, for unsigned ones and for floats.
const BINARY: [(&str, [&str; 3]); 10] = [
    ("emitc.add", ["arith.addi", "arith.addi", "arith.addf"]),
    ("emitc.sub", ["arith.subi", "arith.subi", "arith.subf"]),
    ("emitc.mul", ["arith.muli", "arith.muli", "arith.mulf"]),
    ("emitc.div", ["arith.divsi", "arith.divui", "arith.divf"]),
    ("emitc.rem", ["arith.remsi", "arith.remui", ""]),
    ("emitc.bitwise_and", ["arith.andi", "arith.andi", ""]),
    ("emitc.bitwise_or", ["arith.ori", "arith.ori", ""]),
    ("emitc.bitwise_xor", ["arith.xori", "arith.xori", ""]),
    ("emitc.bitwise_left_shift", ["arith.shli", "arith.shli", ""]),
    ("emitc.bitwise_right_shift", ["arith.shrsi", "arith.shrui", ""]),
];

pub(super) fn define(d: &mut Dialect) {
    for (name, _) in BINARY {
        d.extend(name).semantics(|c, op| binary(c, op).unwrap_or_else(|| c.unsupported()));
    }
    for name in ["emitc.unary_minus", "emitc.unary_plus", "emitc.bitwise_not"] {
        d.extend(name).semantics(|c, op| unary(c, op).unwrap_or_else(|| c.unsupported()));
    }
    for name in ["emitc.logical_and", "emitc.logical_or", "emitc.logical_not"] {
        d.extend(name).semantics(|c, op| logical(c, op).unwrap_or_else(|| c.unsupported()));
    }
    d.extend("emitc.cmp").semantics(|c, op| compare(c, op).unwrap_or_else(|| c.unsupported()));
    d.extend("emitc.cast").semantics(cast);
    d.extend("emitc.conditional").semantics(|c, _| {
        let [result, condition, if_true, if_false] =
            ["result", "condition", "true_value", "false_value"].map(|it| c.get(it));
        c.select(result, condition, if_true, if_false);
    });
    d.extend(EXPRESSION).semantics(expression);
}

/// `index` is `size_t`, `i1` is `bool`, and other signless types are signed.
pub(super) fn sign_of(format: Format) -> Sign {
    let is_signed = format.width > 1 && matches!(format.signedness, Some(Signedness::Signless | Signedness::Signed));
    if is_signed { Sign::Signed } else { Sign::Unsigned }
}

pub(super) fn promoted(format: Format) -> Format {
    if format.float.is_none() && format.width < INT.width { INT } else { format }
}

/// The type that C brings two operands to.
fn common(left: Format, right: Format) -> Format {
    let rank = |format: &Format| (format.float.is_some(), format.width, sign_of(*format) == Sign::Unsigned);
    std::cmp::max_by_key(promoted(left), promoted(right), rank)
}

fn convert(c: &mut Compiler, value: Slot, from: Format, to: Format) -> Slot {
    let formula: Formula = match (from.float, to.float, sign_of(from)) {
        _ if (from.width, from.float) == (to.width, to.float) => return value,
        (Some(_), None, _) if to.width == 1 => |x| {
            let differs = FloatOperator::Compare(Orders::those(|order| FloatPredicate::Une.holds(order)));
            x.get(0).test(Operator::Float(differs), x.get(0).like(0))
        },
        (None, None, _) if to.width == 1 => |x| !x.get(0).is(0),
        (Some(_), Some(_), _) => |x| x.convert(x.get(0)),
        (Some(_), None, _) if sign_of(to) == Sign::Signed => |x| x.float_to_int(Sign::Signed),
        (Some(_), None, _) => |x| x.float_to_int(Sign::Unsigned),
        (None, Some(_), Sign::Signed) => |x| x.float(FloatOperator::FromInt(Sign::Signed)),
        (None, Some(_), Sign::Unsigned) => |x| x.float(FloatOperator::FromInt(Sign::Unsigned)),
        (None, None, Sign::Signed) => |x| x.resize(Sign::Signed),
        (None, None, Sign::Unsigned) => |x| x.resize(Sign::Unsigned),
    };
    let converted = c.temporary();
    c.compute(Computation { formula, inputs: [from; 3], output: to, mode: Mode::default() }, converted, &[value]);
    if from.float.is_some() && to.float.is_none() {
        forbid_poison(c, converted, vec![value], "converts a float to an integer type that cannot hold it");
    }
    converted
}

/// Stops the run if `computed` is poison though none of `operands` is.
fn forbid_poison(c: &mut Compiler, computed: Slot, operands: Vec<Slot>, fault: &'static str) {
    c.emit(move |machine| {
        let is_poison = |slot: Slot| matches!(machine.get(slot), Datum::Poison(_));
        require!(!is_poison(computed) || operands.iter().any(|&operand| is_poison(operand)), "{}", fault);
        Ok(())
    });
}

/// Stops at the operands for which C leaves a shift or a remainder undefined, though `arith` does not.
fn check_operands(c: &mut Compiler, op: Op, format: Format, [left, right]: [Slot; 2]) -> Option<()> {
    let (name, is_signed) = (c.ir.op_name(op), sign_of(format) == Sign::Signed);
    if name.ends_with("shift") {
        let (amount, is_signed_left) = (offset(c, c.ir.get(op, "rhs"))?, is_signed && name.ends_with("left_shift"));
        c.emit(move |machine| {
            let is_in_range = machine.int(amount).ok().is_none_or(|it| (0..format.width.into()).contains(&it));
            require!(is_in_range, "shifts by a negative amount, or by the width of its type or more");
            require!(!is_signed_left || !machine.int(left).is_ok_and(|it| it < 0), "shifts a negative number left");
            Ok(())
        });
    } else if name == "emitc.rem" && is_signed {
        let least = i64::MIN >> (64 - format.width.min(64));
        c.emit(move |machine| {
            let operands = [left, right].map(|operand| machine.int(operand).ok());
            require!(operands != [Some(least), Some(-1)], "overflows when it divides {} by -1", least);
            Ok(())
        });
    }
    Some(())
}

/// `value` converted to `format`, if it is a number.
pub(super) fn read_as(c: &mut Compiler, value: Value, format: Format) -> Option<Slot> {
    let (slot, own) = (c.slot(value), c.sort(value).format()?);
    Some(convert(c, slot, own, format))
}

/// Converts what `computation` gives to the type of the op's result.
pub(super) fn give(c: &mut Compiler, op: Op, computation: Computation, operands: &[Slot]) -> Option<()> {
    let (result, format) = (c.result(), c.sort(c.ir.result(op)).format()?);
    let computed = if (format.width, format.float) == (computation.output.width, computation.output.float) {
        result
    } else {
        c.temporary()
    };
    c.compute(computation, computed, operands);
    if computation.mode.flags.no_signed_wrap {
        forbid_poison(c, computed, operands.to_vec(), "overflows a signed integer");
    }
    let converted = convert(c, computed, computation.output, format);
    c.assign(&[result], &[converted]);
    Some(())
}

/// In C, a signed sum, difference, product or left shift must not overflow.
fn arithmetic(ir: &Ir, [signed, unsigned, float]: [&str; 3], format: Format) -> Option<Computation> {
    let is_signed = sign_of(format) == Sign::Signed;
    let name = if format.float.is_some() {
        float
    } else if is_signed {
        signed
    } else {
        unsigned
    };
    let mut computation = Computation::named(ir, name, format)?;
    computation.mode.flags.no_signed_wrap =
        is_signed && ["arith.addi", "arith.subi", "arith.muli", "arith.shli"].contains(&name);
    Some(computation)
}

fn binary(c: &mut Compiler, op: Op) -> Option<()> {
    let (ir, name) = (c.ir, c.ir.op_name(op));
    let [lhs, rhs] = ["lhs", "rhs"].map(|side| ir.get(op, side));
    let format = match (c.sort(lhs), c.sort(rhs)) {
        (Sort::Number(left), Sort::Number(_)) if name.ends_with("shift") => promoted(left),
        (Sort::Number(left), Sort::Number(right)) => common(left, right),
        _ => return pointer_arithmetic(c, op, lhs, rhs),
    };
    let operands = [read_as(c, lhs, format)?, read_as(c, rhs, format)?];
    check_operands(c, op, format, operands)?;
    give(c, op, arithmetic(ir, BINARY.iter().find(|row| row.0 == name)?.1, format)?, &operands)
}

fn pointer_arithmetic(c: &mut Compiler, op: Op, lhs: Value, rhs: Value) -> Option<()> {
    let (pointer, distance, direction) = match (c.ir.op_name(op), c.sort(lhs).is_buffer(), c.sort(rhs).is_buffer()) {
        ("emitc.add", true, false) => (lhs, rhs, 1),
        ("emitc.add", false, true) => (rhs, lhs, 1),
        ("emitc.sub", true, false) => (lhs, rhs, -1),
        _ => return None,
    };
    let (result, pointer, distance) = (c.result(), c.slot(pointer), offset(c, distance)?);
    advance(c, result, pointer, distance, direction);
    Some(())
}

fn unary(c: &mut Compiler, op: Op) -> Option<()> {
    let (ir, operand) = (c.ir, c.ir.operand(op, 0));
    let format = promoted(c.sort(operand).format()?);
    let value = read_as(c, operand, format)?;
    let (names, operands) = match ir.op_name(op) {
        "emitc.bitwise_not" => (["arith.xori", "arith.xori", ""], vec![value, c.int(-1)]),
        "emitc.unary_minus" if format.float.is_some() => (["", "", "arith.negf"], vec![value]),
        "emitc.unary_minus" => (["arith.subi", "arith.subi", ""], vec![c.int(0), value]),
        _ => (["arith.ori", "arith.ori", "math.copysign"], vec![value, value]),
    };
    give(c, op, arithmetic(ir, names, format)?, &operands)
}

/// These choose, so that an operand that C does not evaluate does not matter.
fn logical(c: &mut Compiler, op: Op) -> Option<()> {
    let (ir, result, yes, no) = (c.ir, c.result(), c.int(-1), c.int(0));
    let truths: Vec<Slot> = ir.operands(op).iter().map(|&operand| read_as(c, operand, BOOL)).collect::<Option<_>>()?;
    match truths[..] {
        [first, second] if ir.is(op, "emitc.logical_and") => c.select(result, first, second, no),
        [first, second] => c.select(result, first, yes, second),
        _ => c.select(result, truths[0], no, yes),
    }
    Some(())
}

fn compare(c: &mut Compiler, op: Op) -> Option<()> {
    use {FloatPredicate as F, IntPredicate as I};
    let (signed, unsigned, float) = match Predicate::of(c.ir, op)? {
        Predicate::Eq => (I::Eq, I::Eq, F::Oeq),
        Predicate::Ne => (I::Ne, I::Ne, F::Une),
        Predicate::Lt => (I::Slt, I::Ult, F::Olt),
        Predicate::Le => (I::Sle, I::Ule, F::Ole),
        Predicate::Gt => (I::Sgt, I::Ugt, F::Ogt),
        Predicate::Ge => (I::Sge, I::Uge, F::Oge),
        Predicate::ThreeWay => return None,
    };
    let [lhs, rhs] = ["lhs", "rhs"].map(|side| c.ir.get(op, side));
    let format = common(c.sort(lhs).format()?, c.sort(rhs).format()?);
    let mut computation = arithmetic(c.ir, ["arith.cmpi", "arith.cmpi", "arith.cmpf"], format)?;
    computation.output = BOOL;
    computation.mode.predicate = match sign_of(format) {
        _ if format.float.is_some() => float as u32,
        Sign::Signed => signed as u32,
        Sign::Unsigned => unsigned as u32,
    };
    let operands = [read_as(c, lhs, format)?, read_as(c, rhs, format)?];
    give(c, op, computation, &operands)
}

fn cast(c: &mut Compiler, op: Op) {
    let (source, result) = (c.operand(0), c.result());
    match (c.sort(c.ir.operand(op, 0)), c.sort(c.ir.result(op))) {
        (Sort::Number(from), Sort::Number(to)) => {
            let converted = convert(c, source, from, to);
            c.assign(&[result], &[converted]);
        }
        (Sort::Shaped(_), Sort::Number(to)) if to.width == 64 => c.derive(result, move |machine| {
            let view = machine.view(source)?;
            Ok(Some(machine.address_of(&view.allocation)?.wrapping_add(view.address_of(view.offset))))
        }),
        // A `void *` still remembers what it points at, which is what `memcpy` goes by.
        (Sort::Shaped(_), Sort::Shaped(to)) if to.element == Sort::Opaque => forwards(c, op),
        (Sort::Shaped(_), Sort::Shaped(to)) => c.derive(result, move |machine| {
            let (view, element) = (machine.view(source)?, to.element.as_element());
            let first = view.relaid(0, Default::default(), Default::default());
            Ok(first.map(|first| View { base: view.address_of(view.offset), element, ..first }))
        }),
        _ => c.unsupported(),
    }
}

/// What is left to compile of an expression.
enum Task {
    Evaluate(Value),
    Apply(Op),
    /// Goes to the label unless the value has this truth.
    SkipUnless(Value, bool, Label),
    Place(Label),
}

/// For each operand of `op`, the truth that its first must have for that one to be evaluated.
fn guards(ir: &Ir, op: Op) -> &'static [Option<bool>] {
    match ir.op_name(op) {
        "emitc.logical_and" => &[None, Some(true)],
        "emitc.logical_or" => &[None, Some(false)],
        "emitc.conditional" => &[None, Some(true), Some(false)],
        _ => &[],
    }
}

/// `&&`, `||` and `?:` skip the operands that they do not need. As in C, an operator with several uses runs for each.
fn expression(c: &mut Compiler, op: Op) {
    let (ir, region, operands, result) = (c.ir, c.ir.regions(op)[0], c.operands(), c.result());
    if operators(ir, op).all(|inner| guards(ir, inner).is_empty()) {
        return c.apply(region, &operands, &[result]);
    }
    let size: u64 = repetitions(ir, op).into_values().map(u64::from).sum();
    if size > operators(ir, op).count() as u64 + u64::from(limits::EXPRESSION_SIZE) {
        return c.stop(Stop::unsupported(msg!("repeats its operators more than {} times", limits::EXPRESSION_SIZE)));
    }
    let (parameters, root) = (c.arguments(region), c.slot(root_value(ir, op)));
    c.assign(&parameters, &operands);
    let mut tasks = vec![Task::Evaluate(root_value(ir, op))];
    while let Some(task) = tasks.pop() {
        match task {
            Task::Evaluate(value) => {
                let inner = ir.defining_op(value).filter(|&inner| ir.parent_op(inner) == Some(op));
                tasks.extend(inner.map(|inner| plan(c, inner)).into_iter().flatten().rev());
            }
            Task::Apply(inner) => c.compile(inner),
            Task::SkipUnless(value, wanted, label) => {
                let Some(test) = read_as(c, value, BOOL) else { return c.unsupported() };
                // Poison goes on to the operator, which passes it along.
                c.jump_if(label, move |machine| Ok(machine.is_true(test).ok() != Some(wanted)));
            }
            Task::Place(label) => c.place(label),
        }
    }
    c.assign(&[result], &[root]);
}

fn plan(c: &mut Compiler, op: Op) -> Vec<Task> {
    let (operands, mut tasks) = (c.ir.operands(op), Vec::new());
    for (position, &operand) in operands.iter().enumerate() {
        match guards(c.ir, op).get(position).copied().flatten().map(|wanted| (wanted, c.label())) {
            Some((wanted, past)) => {
                tasks.extend([Task::SkipUnless(operands[0], wanted, past), Task::Evaluate(operand), Task::Place(past)]);
            }
            None => tasks.push(Task::Evaluate(operand)),
        }
    }
    tasks.push(Task::Apply(op));
    tasks
}
