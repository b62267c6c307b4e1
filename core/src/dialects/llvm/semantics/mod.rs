//! What the llvm ops do that are more than a formula.

mod globals;
mod library;
mod masked;
mod memory;
mod printf;
mod values;

use super::calls::pointer_and_arguments;
use super::layout::{Extent, struct_layout};
use super::types::{as_array_type, as_signature, is_pointer};
use super::{CALL, FUNC, GLOBAL, RETURN};
use crate::dialects::{cf, func, runner};
use crate::exec::{
    Aggregate, Compiler, Datum, Library, Semantics, Sort, Sorts, Stop, StopKind, function_at, require, yields,
};
use crate::ir::{Dialect, Ir, Op, Type, msg};

pub(super) fn define(d: &mut Dialect) {
    d.add(Sorts(sort));
    d.add(Library(library::routine));
    d.add(Library(runner::routine));
    values::define(d);
    memory::define(d);
    masked::define(d);
    globals::define(d);
    cf::define_branches(d, ["llvm.br", "llvm.cond_br", "llvm.switch"]);
    d.extend(FUNC).with(Semantics::Function);
    d.extend(CALL).semantics(call);
    d.extend(RETURN).semantics(|c, op| match c.ir.parent_op(op).is_some_and(|parent| c.ir.is(parent, GLOBAL)) {
        true => yields(c, op),
        false => func::semantics::returns(c, op),
    });
    d.extend("llvm.unreachable").semantics(|c, _| c.stop(Stop::undefined(msg!("is reached"))));
    d.extend("llvm.intr.trap").semantics(|c, _| c.stop(Stop::new(StopKind::Aborted, msg!("is reached"))));
    d.extend("llvm.intr.assume").semantics(|c, _| {
        let condition = c.operand(0);
        c.require(move |machine| {
            require!(machine.is_true(condition)?, "is given a condition that does not hold");
            Ok(())
        });
    });
}

fn sort(ir: &Ir, ty: Type) -> Option<Sort> {
    if is_pointer(ir, ty) {
        return Some(Sort::Pointer);
    }
    if let Some((length, element)) = as_array_type(ir, ty) {
        let stride = Extent::of(ir, element)?.size as i64;
        return Some(Aggregate::of_array(length.unsigned_abs(), stride, Sort::of(ir, element)));
    }
    let members = struct_layout(ir, ty)?.0.into_iter();
    Some(Aggregate::of_struct(members.map(|(offset, member)| (offset as i64, Sort::of(ir, member))).collect()))
}

fn call(c: &mut Compiler, op: Op) {
    let ir = c.ir;
    let (pointer, arguments) = pointer_and_arguments(ir, op);
    let callee = match pointer {
        None => c.callee(ir.prop(op, "callee")),
        Some(pointer) => {
            let (pointer, callee, count) = (c.slot(pointer), c.temporary(), c.function_count());
            c.define(callee, move |machine| {
                let function = function_at(machine.int(pointer)?).filter(|&function| function < count);
                function.map(Datum::Function).ok_or_else(|| Stop::undefined(msg!("calls what is not a function")))
            });
            Some(callee)
        }
    };
    let Some(callee) = callee else { return c.unsupported() };
    let stated = ir.type_prop(op, "var_callee_type").and_then(|ty| as_signature(ir, ty));
    let (fixed, mut slots) =
        (stated.map_or(arguments.len(), |(signature, _)| signature.inputs.len()), c.slots(arguments));
    for (slot, &argument) in slots.iter_mut().zip(arguments).skip(fixed) {
        match ir.type_of(argument) {
            Type::F64 => {
                let (plain, marked) = (*slot, c.temporary());
                c.define(marked, move |machine| Ok(printf::marked_as_float(machine.get(plain))));
                *slot = marked;
            }
            ty if ir.is_float(ty) => {
                let fault = msg!("passes {} among the variable arguments, where C expects `f64`", ty);
                return c.stop(Stop::undefined(fault));
            }
            _ => {}
        }
    }
    c.call(callee, &slots);
}
