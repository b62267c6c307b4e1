//! Syntax and rules that several ops of `scf` share.

use crate::ir::{Ir, Message, Op, Region, Result, Type, Value, counted, ensure, error, msg};
use crate::syntax::{Argument, Operand, Parser, Printer};

/// `(%inner = %outer, ...)`, whose types are written later.
#[derive(Default)]
pub(super) struct Bindings(Vec<(Operand, Operand)>);

impl Bindings {
    pub fn parse(parser: &mut Parser) -> Result<Bindings> {
        let binding = |parser: &mut Parser| {
            let inner = parser.value_name()?;
            parser.expect("=")?;
            Ok((inner, parser.operand()?))
        };
        parser.delimited("(", ")", binding).map(Bindings)
    }

    /// The region's arguments, and the operands that they start from.
    pub fn resolve(&self, parser: &mut Parser, types: &[Type]) -> Result<(Vec<Argument>, Vec<Value>)> {
        let outer: Vec<Operand> = self.0.iter().map(|binding| binding.1).collect();
        let values = parser.resolve_each(&outer, types)?;
        Ok((self.0.iter().zip(types).map(|(binding, &ty)| Argument::new(binding.0, ty)).collect(), values))
    }
}

/// `prefix(%inner = %outer, ...)`, unless there are none.
pub(super) fn print_bindings(printer: &mut Printer, prefix: &str, inner: &[Value], outer: &[Value]) {
    if !outer.is_empty() {
        printer.text(prefix).text("(");
        printer.list(inner.iter().zip(outer), |printer, (&inner, &outer)| {
            printer.definition(inner).text(" = ").value(outer)
        });
        printer.text(")");
    }
}

/// `(%i, %j)`.
pub(super) fn parse_induction_variables(parser: &mut Parser) -> Result<Vec<Argument>> {
    parser.delimited("(", ")", |parser| Ok(Argument::new(parser.value_name()?, Type::INDEX)))
}

pub(super) fn print_induction_variables(printer: &mut Printer, variables: &[Value]) {
    printer.text(" (").list(variables.iter().copied(), Printer::definition).text(")");
}

/// ` -> (types)` of the results, unless there are none.
pub(super) fn print_result_types(printer: &mut Printer, op: Op) {
    if let results @ [_, ..] = printer.ir.results(op) {
        printer.text(" -> (").types_of(results).text(")");
    }
}

/// The op that ends `region`, which has one block and must end with `name`.
pub(super) fn terminator(ir: &Ir, region: Region, name: &str) -> Result<Op> {
    let last = ir.entry_block(region).and_then(|block| ir.last_op(block));
    let Some(last) = last else { return Err(error!("needs `{}` at the end of its region, which is empty", name)) };
    if !ir.is(last, name) {
        let wrong = error!("needs `{}` at the end of its region, not {}", name, last);
        return Err(wrong.note(ir.loc(last), msg!("the region ends here")));
    }
    Ok(last)
}

/// Checks that `values` fit `slots`, which they are passed to. Each comes with what one of them is called.
pub(super) fn verify_flow(ir: &Ir, values: (&[Value], &str), slots: (&[Value], &str)) -> Result {
    let count = |(values, noun): (&[Value], &str)| -> Message { counted(values.len(), noun) };
    ensure!(values.0.len() == slots.0.len(), "has {} for {}", count(values), count(slots));
    for (position, (&value, &slot)) in values.0.iter().zip(slots.0).enumerate() {
        let (given, wanted) = (ir.type_of(value), ir.type_of(slot));
        ensure!(
            given == wanted,
            "passes {} #{} of type {} to a {} of type {}",
            values.1,
            position,
            given,
            slots.1,
            wanted
        );
    }
    Ok(())
}

/// Checks that an `scf.yield` fits `slots`.
pub(super) fn verify_yield(ir: &Ir, yield_op: Op, slots: (&[Value], &str)) -> Result {
    verify_flow(ir, (ir.operands(yield_op), "yielded value"), slots)
        .map_err(|error| error.note(ir.loc(yield_op), msg!("yielded here")))
}

pub(super) fn verify_induction_variables(ir: &Ir, variables: &[Value], ty: Type) -> Result {
    for &variable in variables {
        let found = ir.type_of(variable);
        ensure!(found == ty, "needs an induction variable of type {}, like its bounds, not {}", ty, found);
    }
    Ok(())
}

/// The arguments of the op's first region.
pub(super) fn body_args(ir: &Ir, op: Op) -> &[Value] {
    ir.body(op).map_or(&[], |body| ir.args(body))
}
