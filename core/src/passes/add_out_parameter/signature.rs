//! Which results get an out-parameter, and the signature that follows from that.

use super::back_view::Chain;
use super::tags::{Tagger, Tags, is_output};
use crate::dialects::function_like::ARG_ATTRS;
use crate::ir::{Diagnostic, FunctionType, Ir, Message, Op, Result, Severity, Type, Value, counted, msg};
use crate::passes::out_params::{Fate, refusal};
use crate::rewrite::{Rewriter, SignatureChange};

/// Which results leave the signature.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Results {
    Keep,
    /// Those that become out-parameters, and buffers that only hand back an input.
    DropBuffers,
    /// All. A reshaped input then gets no out-parameter.
    DropAll,
}

/// A function whose signature has its out-parameters.
pub(super) struct ConvertedFunction {
    pub(super) function: Op,
    pub(super) fates: Vec<Fate>,
    /// For each result, its out-parameter. A declaration has no values for them.
    pub(super) outs: Vec<Option<Value>>,
    /// Whether the signature was not yet as this pass leaves it.
    pub(super) is_new: bool,
}

/// The default mode's choice: every buffer, unless each `return` gives the same argument for it.
/// Refuses if all results are to go, and one of them would be lost.
pub(super) fn choose_fates(ir: &Ir, function: Op, mode: Results) -> Result<Vec<Fate>> {
    let (results, returns) = (&ir.signature(function).results, ir.returns(function));
    let mut earlier_outputs = earlier_outputs_of_declaration(ir, function).into_iter();
    let fate = |(position, &ty): (usize, &Type)| {
        let unconverted = unconverted_fate(ir, function, &returns, position, mode);
        match unconverted {
            None if !ir.is_memref(ty) && mode == Results::DropAll => {
                let cause = msg!("`no-results` would lose result {}, as {} is no buffer", position, ty);
                Err(refusal(ir, function, function, cause).help(msg!("`drop-results` keeps such a result")))
            }
            Some(fate) if mode == Results::DropAll || ir.is_memref(ty) => Ok(fate),
            _ if !ir.is_memref(ty) => Ok(Fate::Kept),
            _ if ir.body(function).is_none() => Ok(earlier_outputs.next().map_or(Fate::Converted, Fate::HandedBack)),
            _ if returns.is_empty() && mode != Results::DropAll => Ok(Fate::Kept),
            _ => Ok(Fate::Converted),
        }
    };
    results.iter().enumerate().map(fate).collect()
}

/// The fate of a result for which all of `returns` give the same input, if that spares it an out-parameter.
pub(super) fn unconverted_fate(ir: &Ir, function: Op, returns: &[Op], position: usize, mode: Results) -> Option<Fate> {
    let values = || returns.iter().map(|&op| ir.operand(op, position));
    let first = values().next()?;
    if let Some(input) = ir.argument_position(function, first).filter(|_| values().all(|value| value == first)) {
        return Some(Fate::HandedBack(input));
    }
    let root = (mode == Results::DropAll).then(|| Chain::of(ir, first).root)?;
    let is_same_input = values().all(|value| Chain::of(ir, value).root == root);
    ir.argument_position(function, root).filter(|_| is_same_input).map(Fate::InputView)
}

/// A declaration has no `return` to show that it was converted before, so its tags have to.
fn earlier_outputs_of_declaration(ir: &Ir, function: Op) -> Vec<usize> {
    let FunctionType { inputs, results } = ir.signature(function);
    let outputs: Vec<usize> = (0..inputs.len()).filter(|&position| is_output(ir, function, position)).collect();
    let buffers = results.iter().filter(|&&ty| ir.is_memref(ty));
    if outputs.iter().map(|&position| &inputs[position]).eq(buffers) { outputs } else { Vec::new() }
}

/// The types of the out-parameters that these results get.
pub(super) fn out_types(results: &[Type], fates: &[Fate]) -> impl Iterator<Item = Type> {
    results.iter().zip(fates).filter(|(_, fate)| **fate == Fate::Converted).map(|(&ty, _)| ty)
}

/// The entries of a list with one for each result that stay under `drop-results`.
pub(super) fn kept<T: Copy>(list: &[T], fates: &[Fate]) -> Vec<T> {
    list.iter().zip(fates).filter(|(_, fate)| **fate == Fate::Kept).map(|(&entry, _)| entry).collect()
}

/// The first three steps: choose the results, extend the signature, tag the arguments.
pub(super) fn convert(rw: &mut Rewriter, function: Op, fates: &[Fate], tagger: &mut Tagger) -> ConvertedFunction {
    rw.focus(function);
    let inputs = rw.signature(function).inputs.len();
    if !fates.is_empty() {
        rw.step("Choose results", |ir| explain_choice(ir, function, fates));
    }
    if tagger.mode == Tags::KeepRoles {
        remark_on_tensors(rw, function);
    }
    let outs = extend(rw, function, fates);
    let is_new = tagger.tag(rw, function, inputs);
    ConvertedFunction { function, fates: fates.to_vec(), outs, is_new }
}

fn explain_choice(ir: &Ir, function: Op, fates: &[Fate]) -> Message {
    let first_return = ir.returns(function).first().copied();
    let sentence = |(position, fate): (usize, &Fate)| {
        let ty = ir.signature(function).results[position];
        let result =
            first_return.map_or_else(|| msg!("Result {}", position), |op| msg!("{}", ir.operand(op, position)));
        match fate {
            Fate::Converted => msg!("{} is returned as a {}, so it gets an out-parameter.", result, ty),
            Fate::HandedBack(_) => msg!("{} is an argument already: no out-parameter.", result),
            Fate::InputView(_) => msg!("{} is an argument under another shape: no out-parameter.", result),
            Fate::Kept if first_return.is_none() && ir.body(function).is_some() => {
                msg!("{} is never returned: no out-parameter.", result)
            }
            Fate::Kept => msg!("{} is a {}, not a buffer: no out-parameter.", result, ty),
        }
    };
    // More than these would not be read, and each adds a level of nesting to the message.
    const TOLD: usize = 8;
    let rest = (fates.len() > TOLD).then(|| msg!("The same rule decides {} more.", fates.len() - TOLD));
    let sentences = fates.iter().enumerate().take(TOLD).map(sentence).chain(rest);
    sentences.reduce(|so_far, next| msg!("{} {}", so_far, next)).unwrap_or_else(|| msg!("There is no result."))
}

fn remark_on_tensors(rw: &mut Rewriter, function: Op) {
    if let Some(&tensor) = rw.signature(function).results.iter().find(|&&ty| rw.is_tensor(ty)) {
        let left = msg!("the result of type {} is left alone, as only a memref can be an out-parameter", tensor);
        let command = "mlir-opt --one-shot-bufferize='bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map'";
        rw.report(Diagnostic::new(Severity::Remark, left).help(msg!("`{}` turns tensors into memrefs", command)));
    }
}

fn extend(rw: &mut Rewriter, function: Op, fates: &[Fate]) -> Vec<Option<Value>> {
    let FunctionType { mut inputs, results } = rw.signature(function).clone();
    let added: Vec<Type> = out_types(&results, fates).collect();
    if added.is_empty() {
        return vec![None; fates.len()];
    }
    let (entry, loc) = (rw.body(function), rw.loc(function));
    let mut outs = Vec::new();
    for (position, (&ty, &fate)) in results.iter().zip(fates).enumerate() {
        let out = entry.filter(|_| fate == Fate::Converted).map(|entry| rw.add_arg(entry, ty, loc));
        if let Some(out) = out {
            rw.name_value(out, |_| if added.len() == 1 { "out".into() } else { format!("out{position}") });
        }
        outs.push(out);
    }
    let converted = (0..fates.len()).filter(|&position| fates[position] == Fate::Converted);
    rw.declare_signature(function, |ir| SignatureChange::of(ir.signature(function)).with_out_parameters(converted));
    inputs.extend(&added);
    pad_argument_attrs(rw, function, inputs.len());
    rw.set_prop(function, "function_type", rw.type_attr(rw.function_type(inputs, results)));
    rw.step("Extend the signature", |ir| {
        let name = ir.symbol_name(function).unwrap_or_default();
        let values: Vec<Value> = outs.iter().flatten().copied().collect();
        let what = if values.is_empty() { counted(added.len(), "more argument") } else { msg!("{}", values) };
        msg!("`@{}` takes {} after its inputs, so that the caller owns the memory of what is returned.", name, what)
    });
    outs
}

/// Keeps the `arg_attrs` of a function or a call as long as its list of arguments.
pub(super) fn pad_argument_attrs(rw: &mut Rewriter, op: Op, arguments: usize) {
    if rw.prop(op, ARG_ATTRS).is_some() {
        let padded = (0..arguments).map(|position| rw.signature_attrs(op, ARG_ATTRS, position)).collect();
        rw.set_prop(op, ARG_ATTRS, rw.array_attr(padded));
    }
}
