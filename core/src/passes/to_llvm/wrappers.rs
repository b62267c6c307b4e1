//! The `_mlir_ciface_` functions, through which C calls a lowered function or implements a declared one. They take
//! each memref as a pointer to its descriptor, and give a struct through a pointer that comes first.

use super::descriptors::MemRef;
use super::func::{Convention, function_like};
use super::{Lowering, Options, Pass};
use crate::dialects::func;
use crate::dialects::function_like::{ARG_ATTRS, RESULT_ATTRS};
use crate::dialects::llvm::{self, pointer_type, struct_members};
use crate::ir::{Attr, Op, OpSpec, Result, Value, msg};
use crate::rewrite::{Attempt, Cursor, Rewriter, require};

pub static PASS: Pass = Pass {
    name: "llvm-request-c-wrappers",
    summary: "Marks every function, so that `convert-func-to-llvm` gives it a wrapper that C can call.",
    anchor: Some(func::FUNC),
    options: &[],
    run,
};

/// The attribute that asks for a wrapper.
pub(super) const REQUEST: &str = "llvm.emit_c_interface";

fn run(rewriter: &mut Rewriter, function: Op, _: &Options) -> Result {
    if rewriter.attr(function, REQUEST) == Some(Attr::UNIT) {
        return Ok(());
    }
    rewriter.focus(function);
    rewriter.set_attr(function, REQUEST, Attr::UNIT);
    rewriter.valid_step("Request a C wrapper", |ir| {
        let name = wrapper_name(ir.symbol_name(function));
        msg!("`convert-func-to-llvm` will add `@{}`, which takes each memref as a pointer to its descriptor.", name)
    })
}

fn wrapper_name(name: Option<&str>) -> String {
    format!("_mlir_ciface_{}", name.unwrap_or_default())
}

pub(super) fn check(this: &mut Lowering, function: Op, is_variadic: bool) -> Attempt {
    require!(!is_variadic, "it asks for a C wrapper, which cannot pass on a variable number of arguments");
    let name = wrapper_name(this.symbol_name(function));
    let taken = this.lookup_symbol(this.symbol_table_of(function), &name);
    require!(taken.is_none(), "it asks for a C wrapper, but the module already has a `@{}`", name);
    Ok(())
}

/// Adds the wrapper of `old`, which has become `new`. If that has a body, the wrapper calls it. If not, the wrapper is
/// only declared, and `new` gets a body that calls the wrapper.
pub(super) fn add(this: &mut Lowering, old: Op, new: Op, convention: &Convention) {
    let pointer = pointer_type(this, 0);
    let through_pointer = convention.result.filter(|&ty| struct_members(this, ty).is_some());
    let result = convention.result.filter(|_| through_pointer.is_none());
    let passed = convention.old.inputs.iter().map(|&ty| if this.is_memref(ty) { pointer } else { this.llvm_type(ty) });
    let inputs: Vec<_> = through_pointer.map(|_| pointer).into_iter().chain(passed).collect();
    let own_attrs = (0..convention.old.inputs.len()).map(|position| this.signature_attrs(old, ARG_ATTRS, position));
    let arg_attrs = through_pointer.map(|_| Attr::EMPTY_DICT).into_iter().chain(own_attrs).collect();
    let name = wrapper_name(this.symbol_name(old));
    let spec = function_like(this, old)
        .prop("sym_name", this.string_attr(&name))
        .prop("function_type", this.type_attr(llvm::function_type(this, &inputs, result, false)))
        .prop(ARG_ATTRS, this.signature_attrs_prop(arg_attrs))
        .prop(RESULT_ATTRS, this.prop(old, RESULT_ATTRS).filter(|_| result.is_some()))
        .region(this.new_region());
    let wrapper = this.insert(spec);
    this.note_symbol(wrapper);
    this.explain(|_| msg!("`@{}` is its interface for C.", &name));

    let is_defined = this.body(new).is_some();
    let (caller, callee, types) = if is_defined { (wrapper, new, &inputs) } else { (new, wrapper, &convention.inputs) };
    let (region, loc) = (this.regions(caller)[0], this.loc);
    let entry = this.append_block(region, types, loc);
    let (args, callee) =
        (this.args(entry).to_vec(), this.symbol_reference(this.symbol_name(callee).unwrap_or_default()));
    this.cursor = Cursor::EndOf(entry);
    let mut operands = Vec::new();
    let returned: Option<Value> = if is_defined {
        for (&arg, &ty) in args[usize::from(through_pointer.is_some())..].iter().zip(&convention.old.inputs) {
            if this.is_memref(ty) {
                let descriptor = this.load(this.llvm_type(ty), arg);
                operands.extend(this.unpack(MemRef { ty, descriptor }));
            } else {
                operands.push(arg);
            }
        }
        let call = this.insert(llvm::call(Some(callee), &operands, convention.result));
        through_pointer.inspect(|_| this.store(this.result(call), args[0]));
        result.map(|_| this.result(call))
    } else {
        operands.extend(through_pointer.map(|ty| {
            let one = this.index_constant(1);
            this.alloca(one, ty)
        }));
        for (range, &ty) in convention.ranges.iter().zip(&convention.old.inputs) {
            let descriptor = this.is_memref(ty).then(|| this.pack_descriptor(ty, &args[range.clone()]));
            operands.push(descriptor.map_or(args[range.start], |descriptor| this.spill(descriptor)));
        }
        let call = this.insert(llvm::call(Some(callee), &operands, result));
        through_pointer.map(|ty| this.load(ty, operands[0])).or_else(|| result.map(|_| this.result(call)))
    };
    this.insert(OpSpec::new(llvm::RETURN).operands(returned.as_slice()));
}
