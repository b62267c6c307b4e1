//! Which functions and calls change, and the reasons to refuse.

use rustc_hash::FxHashMap;

use super::hoisting::Hoister;
use super::lost_aliases;
use crate::analysis::{Behaviour, Buffers, Origin, Subject};
use crate::dialects::func;
use crate::ir::{Attr, DYNAMIC, Diagnostic, Ir, Message, Op, Result, Symbols, Type, Value, error, msg};
use crate::passes::Options;

pub(super) struct Conversion {
    pub function: Op,
    /// The results that become arguments, in order.
    pub positions: Vec<usize>,
    /// The allocations that are hoisted, each with the position of the result whose argument stands in for it.
    pub homes: FxHashMap<Value, usize>,
    /// Why an allocation at a position of a `return` is copied, though the options ask for hoisting.
    pub not_hoisted: FxHashMap<(Op, usize), Message>,
    pub warnings: Vec<Diagnostic>,
}

pub(super) struct Call {
    pub op: Op,
    pub callee: Attr,
    /// Each result that the caller now makes, and which of the call's arguments are its dynamic sizes.
    pub outs: Vec<(Value, Vec<usize>)>,
}

pub(super) fn plan(ir: &Ir, module: Op, options: &Options) -> Result<(Vec<Conversion>, Vec<Call>)> {
    let is_chosen = |&op: &Op| {
        let may_change = ir.visibility(op) != "public" || options.flag("modify-public-functions");
        ir.is(op, func::FUNC) && ir.body(op).is_some() && may_change
    };
    let functions: Vec<Op> = ir.children(module).filter(is_chosen).collect();
    let callees = Callees { symbols: Symbols::default(), numbers: functions.iter().copied().zip(0..).collect() };
    let conversions: Vec<Conversion> =
        functions.iter().map(|&function| plan_function(ir, function, &callees, options)).collect::<Result<_>>()?;

    for constant in ir.find_all(module, func::CONSTANT) {
        let taken = callees.named_by(ir, constant, "value").map(|(_, number)| &conversions[number]);
        if let Some(conversion) = taken.filter(|conversion| !conversion.positions.is_empty()) {
            let cause = msg!("its address is taken here, and calls through that would keep the old signature");
            return Err(refusal(ir, conversion.function, constant, cause));
        }
    }
    let sizes: Vec<_> = conversions.iter().map(|conversion| size_arguments(ir, conversion)).collect();
    let mut calls = Vec::new();
    for op in ir.find_all(module, func::CALL) {
        if let Some((callee, number)) = callees.named_by(ir, op, "callee") {
            let outs = conversions[number].positions.iter().zip(&sizes[number]).map(|(&position, sizes)| {
                let result = ir.results(op)[position];
                let unknown = || {
                    let help = msg!("`hoist-dynamic-allocs` finds sizes that are arguments of the function");
                    refusal(ir, functions[number], op, msg!("this call cannot know the size of {}", result)).help(help)
                };
                Ok((result, sizes.clone().ok_or_else(unknown)?))
            });
            calls.push(Call { op, callee, outs: outs.collect::<Result<_>>()? });
        }
    }
    Ok((conversions, calls))
}

fn refusal(ir: &Ir, function: Op, place: Op, cause: Message) -> Diagnostic {
    let refusal = error!("`@{}` cannot get out-parameters: {}", ir.symbol_name(function).unwrap_or_default(), cause);
    let refusal = refusal.at(ir.loc(place));
    if place == function { refusal } else { refusal.note(ir.loc(function), msg!("the function is defined here")) }
}

/// The functions that are converted, by number.
struct Callees {
    symbols: Symbols,
    numbers: FxHashMap<Op, usize>,
}

impl Callees {
    fn named_by(&self, ir: &Ir, user: Op, prop: &str) -> Option<(Attr, usize)> {
        let name = ir.prop(user, prop)?;
        Some((name, *self.numbers.get(&self.symbols.resolve(ir, user, name)?)?))
    }

    /// What the alias analysis cannot see: globals, and that a converted callee's results will be new buffers.
    fn describe(&self, ir: &Ir, op: Op) -> Option<Behaviour> {
        let flows = if ir.is(op, "memref.get_global") {
            vec![(Subject::Origin(Origin::Global(self.symbols.resolve(ir, op, ir.prop(op, "name")?)?)), ir.result(op))]
        } else {
            self.named_by(ir, op, "callee").filter(|_| ir.is(op, func::CALL))?;
            let origin =
                |result| if ir.rank(ir.type_of(result)).is_some() { Origin::Made(result) } else { Origin::Unknown };
            ir.results(op).iter().map(|&result| (Subject::Origin(origin(result)), result)).collect()
        };
        Some(Behaviour { flows, ..Behaviour::default() })
    }
}

fn plan_function(ir: &Ir, function: Op, callees: &Callees, options: &Options) -> Result<Conversion> {
    let results = &ir.signature(function).results;
    let positions: Vec<usize> = (0..results.len()).filter(|&at| ir.as_memref(results[at]).is_some()).collect();
    if let Some(ty) = positions.iter().map(|&at| results[at]).find(|&ty| !can_be_made(ir, ty)) {
        let cause = msg!("a caller can make a buffer with the identity layout or a fully dynamic one, but not {}", ty);
        return Err(refusal(ir, function, function, cause));
    }
    let (homes, not_hoisted, warnings) = Default::default();
    let mut conversion = Conversion { function, positions, homes, not_hoisted, warnings };
    if !conversion.positions.is_empty() {
        let buffers = Buffers::of(ir, function, &|op| callees.describe(ir, op));
        Hoister::new(ir, function, &buffers, options).choose(&mut conversion);
        conversion.warnings = lost_aliases::warnings(ir, &conversion, &buffers);
    }
    Ok(conversion)
}

fn can_be_made(ir: &Ir, ty: Type) -> bool {
    ir.has_identity_layout(ty) || ir.strided(ty).is_some_and(|layout| layout.numbers().all(|number| number == DYNAMIC))
}

/// For each converted result, the function's arguments that are its dynamic sizes at every `return`, if there are such.
fn size_arguments(ir: &Ir, conversion: &Conversion) -> Vec<Option<Vec<usize>>> {
    let (function, returns) = (conversion.function, func::returns(ir, conversion.function));
    let argument = |&size: &Value| ir.argument_position(function, size);
    let sizes_at = |return_op, position| -> Option<Vec<usize>> {
        let buffer = Some(ir.operand(return_op, position)).filter(|buffer| conversion.homes.contains_key(buffer))?;
        ir.group(ir.defining_op(buffer)?, "dynamicSizes").iter().map(argument).collect()
    };
    let sizes = |&position: &usize| {
        if ir.has_static_shape(ir.signature(function).results[position]) {
            return Some(Vec::new());
        }
        let first = sizes_at(*returns.first()?, position)?;
        returns.iter().all(|&return_op| sizes_at(return_op, position).as_ref() == Some(&first)).then_some(first)
    };
    conversion.positions.iter().map(sizes).collect()
}
