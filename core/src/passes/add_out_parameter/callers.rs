//! Brings calls up to date: the caller makes the buffers, and passes them.

use super::connect::StandIns;
use super::finish::kept_result_attrs;
use super::input_views::InputViews;
use super::signature::{kept, out_types, pad_argument_attrs};
use crate::dialects::function_like::RESULT_ATTRS;
use crate::ir::{FunctionType, Ir, Op, OpSpec, Result, Type, Value, msg};
use crate::passes::out_params::{Allocations, CallGraph, Context, Fate, Function, Homes};
use crate::rewrite::Rewriter;

/// Refuses if the function would have to make a buffer whose size only the callee knows.
pub(super) fn check_sizes(cx: &Context, homes: &Homes) -> Result {
    let ir = cx.ir;
    for &call in &cx.function.calls {
        let is_made = |&result: &Value| cx.graph.is_converted_result(ir, result) && !homes.contains_key(&result);
        if let Some(result) =
            ir.results(call).iter().copied().filter(is_made).find(|&it| !ir.has_static_shape(ir.type_of(it)))
        {
            let cause = msg!("this caller cannot know the size of {}, a {}", result, ir.type_of(result));
            return Err(cx.graph.refuse_call(ir, call, cause));
        }
    }
    Ok(())
}

/// The plans for the calls of one function.
pub(super) struct Updater<'a> {
    pub(super) graph: &'a CallGraph,
    pub(super) stand_ins: &'a StandIns,
    pub(super) allocations: &'a Allocations,
    pub(super) input_views: &'a InputViews,
}

impl Updater<'_> {
    pub(super) fn update(&self, rw: &mut Rewriter, caller: &Function) {
        let graph = self.graph;
        let changed = |&op: &Op| {
            graph.target(op).filter(|(_, callee)| graph.changes_type(callee)).map(|(_, callee)| (op, callee))
        };
        for (constant, callee) in caller.constants.iter().filter_map(changed) {
            rw.focus(constant);
            let value = rw.result(constant);
            rw.set_type(value, converted_type(rw, rw.type_of(value), &callee.fates, graph.drops_results));
            rw.step("Update a function value", |ir| {
                msg!(
                    "{} stands for `@{}`, so it gets its new type.",
                    value,
                    ir.symbol_name(callee.op).unwrap_or_default()
                )
            });
        }
        for (call, callee) in caller.calls.iter().filter_map(changed) {
            self.update_call(rw, call, callee);
        }
    }

    fn update_call(&self, rw: &mut Rewriter, call: Op, callee: &Function) {
        rw.focus(call);
        let (fates, old_results) = (&callee.fates, rw.results(call).to_vec());
        let converted = old_results.iter().zip(fates).filter(|(_, fate)| **fate == Fate::Converted);
        let converted: Vec<Value> = converted.map(|(&result, _)| result).collect();
        let buffer = |&result| {
            self.stand_ins.get(&result).copied().unwrap_or_else(|| self.allocations.allocate(rw, result, &[]))
        };
        let buffers: Vec<Value> = converted.iter().map(buffer).collect();
        let new = self.insert_call(rw, call, &buffers, fates);

        let (mut buffers_left, mut results_left) = (buffers.iter().copied(), rw.results(new).to_vec().into_iter());
        let replacement = |(position, &fate): (usize, &Fate)| {
            let result = if self.graph.drops_results && fate != Fate::Kept { None } else { results_left.next() };
            match fate {
                Fate::Converted => buffers_left.next(),
                Fate::HandedBack(input) => Some(result.unwrap_or(rw.call_arguments(call)[input])),
                Fate::InputView(input) => {
                    let input = rw.call_arguments(call)[input];
                    Some(self.input_views.rebuild(rw, callee.op, position, input))
                }
                Fate::Kept => result,
            }
        };
        let replacements: Vec<Value> = fates.iter().enumerate().filter_map(replacement).collect();
        rw.replace_op(call, &replacements);
        rw.step("Update a call", |ir| {
            let callee = ir.symbol_name(callee.op).unwrap_or_default();
            let origin = match converted.iter().any(|result| self.stand_ins.contains_key(result)) {
                true => msg!("What the caller returns goes straight into its own out-parameter."),
                false => msg!("The caller allocates what the callee used to."),
            };
            match buffers.is_empty() {
                true => msg!("`@{}` no longer hands back its input, so the caller goes on using its own.", callee),
                false => msg!("`@{}` now writes into {}. {}", callee, buffers.clone(), origin),
            }
        });
        converted.into_iter().zip(buffers).for_each(|(result, buffer)| self.allocations.free(rw, result, buffer));
    }

    /// Makes a call like `old` that passes `buffers` too.
    fn insert_call(&self, rw: &mut Rewriter, old: Op, buffers: &[Value], fates: &[Fate]) -> Op {
        let (name, drops_results) = (rw.op_name(old).to_owned(), self.graph.drops_results);
        let props: Vec<_> =
            rw.entries(rw.props(old)).iter().map(|it| (rw.text(it.name).to_owned(), it.value)).collect();
        let mut spec = OpSpec::new(&name).operands(&[rw.operands(old), buffers].concat()).attrs(rw.attrs(old));
        let results = rw.types_of(rw.results(old));
        spec.results.extend(if drops_results { kept(&results, fates) } else { results });
        spec.props.extend(props.iter().map(|(name, value)| (name.as_str(), *value)));
        let new = rw.insert(spec);
        rw.note_successor(old, new);
        pad_argument_attrs(rw, new, rw.call_arguments(new).len());
        if drops_results {
            rw.set_prop(new, RESULT_ATTRS, kept_result_attrs(rw, old, fates));
        }
        new
    }
}

fn converted_type(ir: &Ir, ty: Type, fates: &[Fate], drops_results: bool) -> Type {
    let Some(FunctionType { inputs, results }) = ir.as_function(ty) else { return ty };
    let inputs = inputs.iter().copied().chain(out_types(results, fates)).collect();
    ir.function_type(inputs, if drops_results { kept(results, fates) } else { results.clone() })
}
