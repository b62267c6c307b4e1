//! What the llvm ops do that compute addresses and touch memory.

use crate::dialects::llvm::layout::{Extent, struct_layout};
use crate::dialects::llvm::memory::{GepIndex, indices_of};
use crate::dialects::llvm::{ATOMIC_OPERATION, as_array_type};
use crate::exec::scalar::{Cause, Format};
use crate::exec::{Compiler, Datum, Machine, Poison, Ran, Slot, Sort, Stop, Storage, does_nothing, require, window};
use crate::ir::{Dialect, Int, Ir, Op, msg};

pub(super) fn define(d: &mut Dialect) {
    d.extend("llvm.alloca").semantics(|c, op| {
        let element = c.ir.type_prop(op, "elem_type").and_then(|ty| Extent::of(c.ir, ty));
        let (Some(Extent { size, .. }), count, result) = (element, c.operand(0), c.result()) else {
            return c.unsupported();
        };
        c.define(result, move |machine| {
            let bytes = machine.int(count)?.saturating_mul(size as i64);
            machine.allocate_bytes(bytes, 0, Storage::Stack).map(Datum::int)
        });
    });
    d.extend("llvm.getelementptr").semantics(address);
    d.extend("llvm.load").semantics(|c, op| {
        let (result, address, sort) = (c.result(), c.operand(0), c.sort(c.ir.result(op)));
        in_order(c, op, |c| load(c, op, result, address, sort));
    });
    d.extend("llvm.store").semantics(|c, op| {
        let (value, address, sort) = (c.operand(0), c.operand(1), c.sort(c.ir.operand(op, 0)));
        in_order(c, op, |c| store(c, value, address, sort));
    });
    d.extend("llvm.atomicrmw").semantics(update);
    d.extend("llvm.cmpxchg").semantics(exchange);
    d.extend("llvm.intr.prefetch").semantics(does_nothing);
    d.extend("llvm.intr.stacksave").semantics(|c, _| {
        let result = c.result();
        c.define(result, |machine| Ok(Datum::int(machine.stack_height() as i64)));
    });
    d.extend("llvm.intr.stackrestore").semantics(|c, _| {
        let height = c.operand(0);
        c.emit(move |machine| {
            machine.int(height).map(|height| machine.unwind(usize::try_from(height).unwrap_or(usize::MAX)))
        });
    });
    for name in ["llvm.intr.memcpy", "llvm.intr.memmove", "llvm.intr.memset"] {
        d.extend(name).semantics(|c, op| {
            let transfer = transfer(&c.ir.op_name(op)["llvm.intr.".len()..]).expect("these are the three transfers");
            let (operands, width) = (c.operands(), c.ir.int_width(c.ir.get_type(op, "len")).unwrap_or(64));
            c.emit(move |machine| {
                let length = machine.int(operands[2])? as u64 & u64::MAX >> (64 - width.clamp(1, 64));
                transfer(machine, machine.int(operands[0])?, machine.int(operands[1])?, length)
            });
        });
    }
}

/// Takes the target, the source or the byte, and the length.
pub(super) type Transfer = fn(&mut Machine, i64, i64, u64) -> Ran;

/// What the function of C, or the intrinsic, of this name does.
pub(super) fn transfer(name: &str) -> Option<Transfer> {
    Some(match name {
        "memmove" => Machine::copy_bytes,
        "memcpy" => |machine, target, source, length| {
            let overlaps = window(target) == window(source) && (1..length).contains(&target.abs_diff(source));
            require!(!overlaps, "copies between places that overlap");
            machine.copy_bytes(target, source, length)
        },
        "memset" => |machine, target, byte, length| {
            let sort = Sort::Number(Format::bits(8));
            (0..length).try_for_each(|offset| {
                machine.burn(1)?;
                machine.store_to(target.wrapping_add(offset as i64), &sort, &Datum::int(byte))
            })
        },
        _ => return None,
    })
}

/// An atomic access takes no part in a race with other atomic ones.
fn in_order(c: &mut Compiler, op: Op, access: impl FnOnce(&mut Compiler)) {
    if c.ir.int_prop(op, "ordering") > Some(0) { c.atomically(access) } else { access(c) }
}

fn load(c: &mut Compiler, op: Op, result: Slot, address: Slot, sort: Sort) {
    if sort == Sort::Opaque {
        return c.unsupported();
    }
    c.define(result, move |machine| {
        Ok(match machine.load_from(machine.int(address)?, &sort)? {
            Datum::Poison(Poison { op: None, cause }) => Datum::poison(op, cause),
            datum => datum,
        })
    });
}

fn store(c: &mut Compiler, value: Slot, address: Slot, sort: Sort) {
    c.emit(move |machine| machine.store_to(machine.int(address)?, &sort, &machine.get(value).clone()));
}

/// The bytes that the constant indices of `op` add, and what one step of each other index adds.
fn steps(ir: &Ir, op: Op) -> Option<(i64, Vec<i64>)> {
    let (mut ty, mut fixed, mut steps) = (ir.type_prop(op, "elem_type")?, 0i64, Vec::new());
    for (depth, index) in indices_of(ir, op).into_iter().enumerate() {
        let element = as_array_type(ir, ty).map(|array| array.1).or_else(|| Some(ir.as_vector(ty)?.element));
        let Some(element) = (depth == 0).then_some(ty).or(element) else {
            let GepIndex::Static(member) = index else { return None };
            let (offset, member) = *struct_layout(ir, ty)?.0.get(usize::try_from(member).ok()?)?;
            (ty, fixed) = (member, fixed.wrapping_add(offset as i64));
            continue;
        };
        let size = Extent::of(ir, element)?.size as i64;
        match index {
            GepIndex::Static(index) => fixed = fixed.wrapping_add(size.wrapping_mul(index.into())),
            GepIndex::Dynamic(_) => steps.push(size),
        }
        ty = element;
    }
    Some((fixed, steps))
}

/// A pointer that leaves the window of its allocation would seem to belong to another, so it becomes poison.
fn address(c: &mut Compiler, op: Op) {
    let (Some((fixed, steps)), operands, result) = (steps(c.ir, op), c.operands(), c.result()) else {
        return c.unsupported();
    };
    let (vector, count) = (c.sort(c.ir.result(op)).shape().cloned(), operands.len());
    let add_up = move |operand: &dyn Fn(usize) -> Ran<i64>| {
        let sum = || {
            let base = operand(0)?;
            let moved = |address: i64, it: usize| Ok(address.wrapping_add(operand(it)?.wrapping_mul(steps[it - 1])));
            (1..count).try_fold(base.wrapping_add(fixed), moved).map(|address| (base, address))
        };
        match sum() {
            Ok((base, address)) if window(base) == window(address) || window(base) == 0 => Ok(Datum::int(address)),
            Ok(_) => Ok(Datum::poison(op, Cause::Misfit)),
            Err::<_, Stop>(stop) => stop.poison.map(Datum::Poison).ok_or(stop),
        }
    };
    match vector {
        None => c.define(result, move |machine| add_up(&|it| machine.int(operands[it]))),
        Some(shape) => c.define(result, move |machine| {
            let values: Vec<Datum> = operands.iter().map(|&slot| machine.get(slot).clone()).collect();
            machine.vector(&shape, &mut |lane| add_up(&|it| values[it].lane(lane)?.as_int()))
        }),
    }
}

/// The op that computes what each atomic update stores.
#[rustfmt::skip]
const UPDATES: [(&str, &str); 15] = [
    ("add", "llvm.add"), ("sub", "llvm.sub"), ("_and", "llvm.and"), ("_or", "llvm.or"), ("_xor", "llvm.xor"),
    ("max", "llvm.intr.smax"), ("min", "llvm.intr.smin"), ("umax", "llvm.intr.umax"), ("umin", "llvm.intr.umin"),
    ("fadd", "llvm.fadd"), ("fsub", "llvm.fsub"), ("fmax", "llvm.intr.maxnum"), ("fmin", "llvm.intr.minnum"),
    ("fmaximum", "llvm.intr.maximum"), ("fminimum", "llvm.intr.minimum"),
];

fn update(c: &mut Compiler, op: Op) {
    let operation = ATOMIC_OPERATION.keyword(c.ir.int_prop(op, "bin_op").unwrap_or(0) as u32).unwrap_or_default();
    let (old, address, value, sort) = (c.result(), c.operand(0), c.operand(1), c.sort(c.ir.result(op)));
    c.atomically(|c| {
        load(c, op, old, address, sort.clone());
        let new = if operation == "xchg" { value } else { c.temporary() };
        match UPDATES.iter().find(|row| row.0 == operation) {
            Some((_, name)) => c.compute_as(name, sort.format(), new, &[old, value]),
            None if new == value => {}
            None => c.stop(Stop::unsupported(msg!("has no semantics in the interpreter for `{}`", operation))),
        }
        store(c, new, address, sort);
    });
}

fn exchange(c: &mut Compiler, op: Op) {
    let (operands, result, sort) = (c.operands(), c.result(), c.sort(c.ir.operand(op, 1)));
    let number = |datum: &Datum| {
        if let Datum::Number(number) = datum { Ok(number.clone()) } else { datum.as_int().map(Int::Small) }
    };
    c.atomically(|c| {
        c.define(result, move |machine| {
            let address = machine.int(operands[0])?;
            let old = machine.load_from(address, &sort)?;
            let is_expected = number(&old)? == number(machine.get(operands[1]))?;
            if is_expected {
                machine.store_to(address, &sort, &machine.get(operands[2]).clone())?;
            }
            Ok(Datum::Aggregate(vec![old, Datum::int(-i64::from(is_expected))].into()))
        });
    });
}
