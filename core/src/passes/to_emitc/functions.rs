//! Functions, each together with its returns, its branches and the calls of it.

use super::descriptors::open_fields;
use super::types::Mode;
use super::{Lowering, Row};
use crate::dialects::function_like::ARG_ATTRS;
use crate::dialects::{func, registry};
use crate::interfaces::Field;
use crate::ir::{Attr, Block, Ir, Op, OpSpec, Type, msg};
use crate::rewrite::{Attempt, Cursor, SignatureChange, Types, require};

pub(super) const PATTERNS: &[Row] = &[Row {
    ops: &[func::FUNC, func::CALL, "func.constant"],
    title: "Convert a function",
    explanation: "Its signature gets C types, and with it every return and every call. A private one is `static`.",
    convert: function,
}];

/// The names of a function, a call and a return. EmitC's have at most one result; func's print as tuples.
type Names = [&'static str; 3];
const IN_EMITC: Names = ["emitc.func", "emitc.call", "emitc.return"];
const IN_FUNC: Names = [func::FUNC, func::CALL, func::RETURN];

/// Whether `op` is a function with several results or a call of one, and has C types. It prints with a tuple.
pub(super) fn gives_a_tuple(ir: &Ir, mode: Mode, op: Op) -> bool {
    let is_c = |&ty: &Type| mode.c_type(ir, ty).is_ok_and(|it| it == ty);
    let has_c_types = |values| ir.types_of(values).iter().all(is_c);
    let Some(signature) = ir.function_type_of(op) else {
        return ir.results(op).len() > 1 && has_c_types(ir.operands(op)) && has_c_types(ir.results(op));
    };
    signature.results.len() > 1
        && signature.inputs.iter().chain(&signature.results).all(is_c)
        && ir.blocks(ir.regions(op)[0]).all(|block| has_c_types(ir.args(block)))
}

fn function(this: &mut Lowering, op: Op) -> Attempt {
    let (calls, region) = (this.facts.users_of_symbol(op), this.regions(op)[0]);
    let (inputs, results) = signature(this, op, !calls.is_empty())?;
    let [function, call, ret] = if results.len() > 1 { this.go_beyond_mlir().map(|()| IN_FUNC)? } else { IN_EMITC };
    require!(calls.iter().all(|&user| this.is(user, func::CALL)), "it is used as a value");
    let blocks: Vec<Block> = this.blocks(region).collect();
    blocks.iter().skip(1).try_for_each(|&block| this.check_assignable(this.args(block)))?;
    let (change, arg_attrs) = (calling_convention(this, op, &inputs), spread_arg_attrs(this, op, &inputs));
    this.convert_region_types(region, Some(&inputs))?;

    let ty = this.type_attr(this.function_type(inputs.concat(), results.clone()));
    let specifier = if blocks.is_empty() { "extern" } else { "static" };
    let has_specifier = function == IN_EMITC[0] && (blocks.is_empty() || this.visibility(op) == "private");
    let specifiers = has_specifier.then(|| this.array_attr(vec![this.string_attr(specifier)]));
    let returns = this.returns(op);
    let spec =
        OpSpec::new(function).prop("function_type", ty).prop("specifiers", specifiers).prop(ARG_ATTRS, arg_attrs);
    let spec = with_attributes_of(this, op, spec).region(this.take_region(region));
    let converted = this.replace_with(op, spec);
    if let Some(change) = change {
        this.declare_signature(converted, |_| change);
        this.explain(|_| msg!("The sizes and then the strides that a buffer's type leaves open follow its pointer."));
    }

    for block in blocks {
        this.last_op(block).into_iter().for_each(|branch| this.convert_successor_operands(branch));
    }
    returns.into_iter().for_each(|op| rebuild(this, op, ret, &[]));
    calls.into_iter().for_each(|op| rebuild(this, op, call, &results));
    Ok(())
}

/// A buffer argument is an array where it can be, unless a caller here may have only a pointer to pass.
fn signature(this: &Lowering, function: Op, is_called: bool) -> Attempt<(Vec<Types>, Vec<Type>)> {
    let input = |&ty: &Type| match this.mode.array_type(this, ty) {
        // `emitc.func` takes any type, but `emitc.call` passes only those of C.
        _ if !this.mode.converts_buffers && !is_called => Ok([ty].into()),
        Ok(array) if this.is_memref(ty) && !is_called => Ok([array].into()),
        _ => this.mode.c_types(this, ty),
    };
    let result = |&ty: &Type| {
        let (pointer, open) = (this.assignable_type(ty)?, open_fields(this, ty));
        // A caller in C may know the sizes of a view, such as the last tile of a loop.
        let is_view = !this.has_identity_layout(ty) && open.iter().all(|field| matches!(field, Field::Size(_)));
        require!(open.is_empty() || is_view && !is_called, "it returns {}, a shape that is known only at run time", ty);
        Ok(pointer)
    };
    let signature = this.signature(function);
    let inputs = signature.inputs.iter().map(input).collect::<Attempt<_>>()?;
    Ok((inputs, signature.results.iter().map(result).collect::<Attempt<_>>()?))
}

/// How the arguments of `function` are passed, if some become several.
fn calling_convention(ir: &Ir, function: Op, inputs: &[Types]) -> Option<SignatureChange> {
    let old = ir.signature(function);
    let fields = |(&ty, new): (&Type, &Types)| match new.len() {
        1 => Vec::new(),
        _ => [vec![Field::Aligned], open_fields(ir, ty)].concat(),
    };
    let lowering = || SignatureChange::lowering(old.inputs.iter().zip(inputs).map(fields).collect(), old.results.len());
    inputs
        .iter()
        .any(|new| new.len() > 1)
        .then(|| SignatureChange { results: SignatureChange::of(old).results, ..lowering() })
}

/// The dictionaries of the arguments of a function or a call, with empty ones for the sizes and strides.
fn spread_arg_attrs(ir: &Ir, op: Op, inputs: &[Types]) -> Option<Attr> {
    let old = ir.as_array(ir.prop(op, ARG_ATTRS)?)?.iter().zip(inputs);
    let spread = old.flat_map(|(&own, new)| (0..new.len()).map(move |at| if at == 0 { own } else { Attr::EMPTY_DICT }));
    Some(ir.array_attr(spread.collect()))
}

/// Adds what `spec` does not have yet of the properties and attributes of `old`.
fn with_attributes_of(ir: &Ir, old: Op, mut spec: OpSpec<'static>) -> OpSpec<'static> {
    let (def, mut attrs) = (registry().op_or_unknown(spec.name), Attr::EMPTY_DICT);
    for entry in ir.all_attrs(old) {
        match def.prop_def(ir.text(entry.name)) {
            Some(prop) if spec.get_prop(&prop.name).is_some() => {}
            Some(prop) => spec.props.push((&prop.name, entry.value)),
            None => attrs = ir.with_entry(attrs, ir.text(entry.name), Some(entry.value)),
        }
    }
    spec.attrs(attrs)
}

/// Replaces a call or a return with one of C values.
fn rebuild(this: &mut Lowering, op: Op, name: &'static str, results: &[Type]) {
    (this.cursor, this.loc) = (Cursor::Before(op), this.loc(op));
    let (is_call, old) = (this.is(op, func::CALL), this.operands(op).to_vec());
    let operands =
        if is_call { this.converted_operands(op) } else { old.iter().map(|&it| this.converted(it)).collect() };
    let mut spec = OpSpec::new(name).operands(&operands).results(results);
    if is_call {
        let inputs: Vec<Types> = old.iter().filter_map(|&it| this.convert_type(this.type_of(it)).ok()).collect();
        let arg_attrs = spread_arg_attrs(this, op, &inputs).filter(|_| inputs.len() == old.len());
        spec = with_attributes_of(this, op, spec.prop(ARG_ATTRS, arg_attrs));
    }
    let new = this.insert(spec);
    if results.is_empty() {
        this.note_successor(op, new);
    }
    let values = this.results(new).to_vec();
    this.replace_converted(op, &values);
}
