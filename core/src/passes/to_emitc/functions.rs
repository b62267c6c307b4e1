//! Functions, each together with its returns, its branches and the calls of it.

use super::types::array_type;
use super::{Conversion, Lowering};
use crate::dialects::{func, registry};
use crate::ir::{Attr, Block, Ir, Op, OpSpec, Type, Value};
use crate::rewrite::{Attempt, Cursor, require};

pub(super) const CONVERSIONS: &[Conversion] = &[Conversion {
    ops: &[func::FUNC],
    title: "Convert a function",
    explanation: "Its signature gets C types, and with it every return and every call. A private one is `static`.",
    convert: function,
}];

/// The names of a function, a call and a return. EmitC's have at most one result; func's print as tuples.
type Names = [&'static str; 3];
const IN_EMITC: Names = ["emitc.func", "emitc.call", "emitc.return"];
const IN_FUNC: Names = [func::FUNC, func::CALL, func::RETURN];

fn function(this: &mut Lowering, op: Op) -> Attempt {
    let (calls, region) = (this.facts.users_of_symbol(op), this.regions(op)[0]);
    let (inputs, results) = signature(this, op, !calls.is_empty())?;
    let [function, call, ret] = if results.len() > 1 { this.go_beyond_mlir().map(|()| IN_FUNC)? } else { IN_EMITC };
    require!(calls.iter().all(|&user| this.is(user, func::CALL)), "it is used as a value");
    let blocks: Vec<Block> = this.blocks(region).collect();
    let later_args: Vec<Value> = blocks.iter().skip(1).flat_map(|&block| this.args(block)).copied().collect();
    let later_types =
        later_args.iter().map(|&arg| this.assignable_type(this.type_of(arg))).collect::<Attempt<Vec<_>>>()?;

    let ty = this.type_attr(this.function_type(inputs.clone(), results.clone()));
    let specifier = if blocks.is_empty() { "extern" } else { "static" };
    let has_specifier = function == IN_EMITC[0] && (blocks.is_empty() || this.visibility(op) == "private");
    let specifiers = has_specifier.then(|| this.array_attr(vec![this.string_attr(specifier)]));
    let returns = this.returns(op);
    let spec = OpSpec::new(function).prop("function_type", ty).prop("specifiers", specifiers);
    let spec = with_attributes_of(this, op, spec).region(this.take_region(region));
    this.replace_with(op, spec);

    let entry_args = blocks.first().map(|&entry| this.args(entry).to_vec()).unwrap_or_default();
    for (arg, ty) in entry_args.into_iter().zip(inputs).chain(later_args.into_iter().zip(later_types)) {
        this.retype_argument(arg, ty);
    }
    blocks.into_iter().for_each(|block| convert_branch(this, block));
    returns.into_iter().for_each(|op| rebuild(this, op, ret, &[]));
    calls.into_iter().for_each(|op| rebuild(this, op, call, &results));
    Ok(())
}

/// A buffer argument is an array where it can be, unless a caller here may have only a pointer to pass.
fn signature(this: &Lowering, function: Op, is_called: bool) -> Attempt<(Vec<Type>, Vec<Type>)> {
    let input = |&ty: &Type| match array_type(this, ty) {
        Ok(array) if this.is_memref(ty) && !is_called => Ok(array),
        _ => this.c_type(ty),
    };
    let signature = this.signature(function);
    let inputs = signature.inputs.iter().map(input).collect::<Attempt<_>>()?;
    Ok((inputs, signature.results.iter().map(|&ty| this.assignable_type(ty)).collect::<Attempt<_>>()?))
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
    let operands = this.converted_operands(op);
    let mut spec = OpSpec::new(name).operands(&operands).results(results);
    if this.is(op, func::CALL) {
        spec = with_attributes_of(this, op, spec);
    }
    let new = this.insert(spec);
    if results.is_empty() {
        this.note_successor(op, new);
    }
    let values = this.results(new).to_vec();
    this.replace(op, &values);
}

/// Passes C values to the blocks that `block` goes on to, whose arguments have C types now.
fn convert_branch(this: &mut Lowering, block: Block) {
    let Some(branch) = this.last_op(block) else { return };
    (this.cursor, this.loc) = (Cursor::Before(branch), this.loc(branch));
    for successor in 0..this.successors(branch).len() {
        for position in this.successor_operand_range(branch, successor).unwrap_or_default() {
            let value = this.converted(this.operand(branch, position));
            this.set_operand(branch, position, value);
        }
    }
}
