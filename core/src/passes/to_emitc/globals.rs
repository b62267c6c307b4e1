//! Globals, each together with the ops that name it.

use super::types::{Mode, extra_alignment};
use super::{Lowering, Row};
use crate::dialects::emitc::{self, CType};
use crate::ir::{Attr, Ir, Op, OpSpec, Type};
use crate::rewrite::{Attempt, Cursor, require};

pub(super) const PATTERNS: &[Row] = &[Row {
    ops: &["memref.global", "memref.get_global"],
    title: "Declare a global",
    explanation: "A global buffer is an array at file scope, or a plain variable if it has no dimensions.",
    convert: global,
}];

fn global(this: &mut Lowering, op: Op) -> Attempt {
    let memref = this.type_prop(op, "type").ok_or("it has no type")?;
    if this.int_prop(op, "alignment").is_some_and(|alignment| alignment > 1) || this.visibility(op) == "nested" {
        this.go_beyond_mlir()?;
    }
    let (written, users) = (this.prop(op, "initial_value"), this.facts.users_of_symbol(op));
    let (is_public, is_defined) = (this.visibility(op) == "public", written.is_some());
    let mut declared = Declared::of(this, this.mode, memref, written.filter(|&value| value != Attr::UNIT))?;
    let mut is_const = this.prop(op, "constant").is_some();
    if this.mode.is_complete {
        // A pointer to a constant has a type of its own, and C++ takes no constant without a value.
        let is_pointed_into = this.facts.is_pointed_into(op);
        is_const &= this.rank(memref) != Some(0) && !is_pointed_into && written != Some(Attr::UNIT);
        // Other files know a public or an external global by its dimensions.
        if is_pointed_into && is_defined && !is_public {
            declared = declared.flattened(this).unwrap_or(declared);
        }
    }
    // `extern` defines nothing without an initializer. With one it changes nothing in C, and MLIR writes it.
    let is_extern = !is_defined || is_public && declared.initial.is_some() && !this.mode.is_complete;
    let (is_static, Declared { ty, initial, .. }) = (is_defined && !is_public, declared);
    let flag = |is_set: bool| is_set.then_some(Attr::UNIT);
    let spec = OpSpec::new("emitc.global")
        .prop("sym_name", this.prop(op, "sym_name"))
        .prop("type", this.type_attr(ty))
        .prop("initial_value", initial)
        .prop("extern_specifier", flag(is_extern))
        .prop("static_specifier", flag(is_static))
        .prop("const_specifier", flag(is_const));
    let spec = emitc::aligned(this, spec, extra_alignment(this, op, memref));
    this.replace_with(op, spec);
    for user in users {
        (this.cursor, this.loc) = (Cursor::Before(user), this.loc(user));
        get_global(this, user, declared);
    }
    Ok(())
}

/// The type and the initializer that a global has in C.
#[derive(Clone, Copy)]
struct Declared {
    ty: Type,
    initial: Option<Attr>,
    /// Whether it has one dimension in the place of several.
    is_flat: bool,
}

impl Declared {
    fn of(ir: &Ir, mode: Mode, memref: Type, initial: Option<Attr>) -> Attempt<Declared> {
        let mut element = mode.element_type(ir, memref)?;
        let contents = initial.map(|initial| ir.as_dense(initial));
        // An initializer must have the very type of the elements, and `index` is a `size_t` in C too.
        if initial.is_some() {
            element = ir.element_or_self(memref);
        }
        let shape = ir.shape(memref).unwrap_or_default();
        if !shape.is_empty() {
            mode.array_type(ir, memref)?;
            return Ok(Declared { ty: CType::Array(shape, element).make(ir), initial, is_flat: false });
        }
        require!(contents.is_none_or(|dense| dense.is_some()), "its initial value is not written out");
        Ok(Declared { ty: element, initial: contents.flatten().map(|dense| dense.element(ir, 0)), is_flat: false })
    }

    /// C lets a pointer run over an array of one dimension, but not from row to row.
    fn flattened(self, ir: &Ir) -> Option<Declared> {
        let Some(CType::Array(shape @ [_, _, ..], element)) = CType::of(ir, self.ty) else { return None };
        let shape = [shape.iter().product()];
        let initial = match self.initial {
            Some(it) => {
                Some(ir.dense_attr_from(ir.tensor_type(shape.to_vec(), element), ir.as_dense(it)?.data().clone()))
            }
            None => None,
        };
        Some(Declared { ty: CType::Array(&shape, element).make(ir), initial, is_flat: true })
    }
}

fn get_global(this: &mut Lowering, op: Op, Declared { ty, is_flat, .. }: Declared) {
    let is_scalar = this.rank(this.result_type(op)) == Some(0);
    let spec = OpSpec::new("emitc.get_global").prop("name", this.prop(op, "name"));
    let ty = if is_scalar { CType::LValue(ty).make(this) } else { ty };
    let global = this.insert_value(spec.result(ty));
    let buffer = match (is_scalar, is_flat) {
        (true, _) => this.address_of(global),
        (_, true) => this.decayed(global),
        _ => global,
    };
    this.replace_converted(op, &[buffer]);
}
