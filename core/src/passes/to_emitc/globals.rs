//! Globals, each together with the ops that name it.

use super::types::{array_type, element_type};
use super::{Conversion, Lowering};
use crate::dialects::emitc::CType;
use crate::ir::{Attr, Ir, Op, OpSpec, Type};
use crate::rewrite::{Attempt, Cursor, require};

pub(super) const CONVERSIONS: &[Conversion] = &[Conversion {
    ops: &["memref.global"],
    title: "Declare a global",
    explanation: "A global buffer is an array at file scope, or a plain variable if it has no dimensions.",
    convert: global,
}];

fn global(this: &mut Lowering, op: Op) -> Attempt {
    let memref = this.type_prop(op, "type").ok_or("it has no type")?;
    if this.int_prop(op, "alignment").is_some_and(|alignment| alignment > 1) || this.visibility(op) == "nested" {
        this.go_beyond_mlir()?;
    }
    let written = this.prop(op, "initial_value");
    let (ty, initial) = type_and_initializer(this, memref, written.filter(|&value| value != Attr::UNIT))?;
    let users = this.users_of_symbol(op);
    let (mut is_static, mut is_const) = (this.visibility(op) != "public", this.prop(op, "constant").is_some());
    let mut is_extern = !is_static;
    if this.is_complete {
        // `extern` defines nothing, and a pointer to a constant has a type of its own.
        is_extern = written.is_none();
        is_static &= !is_extern;
        let is_only_loaded = |&get: &Op| this.users(this.result(get)).all(|user| this.is(user, "memref.load"));
        is_const &= this.rank(memref) != Some(0) && users.iter().all(is_only_loaded);
    }
    let flag = |is_set: bool| is_set.then_some(Attr::UNIT);
    let spec = OpSpec::new("emitc.global")
        .prop("sym_name", this.prop(op, "sym_name"))
        .prop("type", this.type_attr(ty))
        .prop("initial_value", initial)
        .prop("extern_specifier", flag(is_extern))
        .prop("static_specifier", flag(is_static))
        .prop("const_specifier", flag(is_const));
    this.replace_with(op, spec);
    for user in users {
        (this.cursor, this.loc) = (Cursor::Before(user), this.loc(user));
        get_global(this, user, ty);
    }
    Ok(())
}

fn type_and_initializer(ir: &Ir, memref: Type, initial: Option<Attr>) -> Attempt<(Type, Option<Attr>)> {
    let mut element = element_type(ir, memref)?;
    let contents = initial.map(|initial| ir.as_dense(initial));
    // An initializer must have the very type of the elements, and `index` is a `size_t` in C too.
    if initial.is_some() {
        element = ir.element_or_self(memref);
    }
    let shape = ir.shape(memref).unwrap_or_default();
    if !shape.is_empty() {
        return array_type(ir, memref).map(|_| (CType::Array(shape, element).make(ir), initial));
    }
    require!(contents.is_none_or(|dense| dense.is_some()), "its initial value is not written out");
    Ok((element, contents.flatten().map(|dense| dense.element(ir, 0))))
}

fn get_global(this: &mut Lowering, op: Op, ty: Type) {
    let is_scalar = this.rank(this.result_type(op)) == Some(0);
    let spec = OpSpec::new("emitc.get_global").prop("name", this.prop(op, "name"));
    let ty = if is_scalar { CType::LValue(ty).make(this) } else { ty };
    let global = this.insert_value(spec.result(ty));
    let buffer = if is_scalar { this.address_of(global) } else { global };
    this.replace(op, &[buffer]);
}
