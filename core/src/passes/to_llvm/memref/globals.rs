//! Globals, each together with the `memref.get_global`s that name it.

use super::allocations::{Rows, check_layout};
use crate::dialects::llvm::{self, GepIndex, array_type};
use crate::ir::{Attr, Op, OpSpec, Type};
use crate::passes::to_llvm::symbols::symbol_named_by;
use crate::passes::to_llvm::{Lowering, Row};
use crate::rewrite::{Attempt, Cursor};

pub(super) const ROWS: &[Row] = &[
    Row {
        ops: &["memref.global"],
        title: "Lower a global",
        explanation: "It becomes an array, and each `memref.get_global` a descriptor around its address. The allocated \
                      pointer is 0xdeadbeef, so that freeing it fails at once.",
        convert: global,
    },
    Row {
        ops: &["memref.get_global"],
        title: "Lower a global",
        explanation: "It is lowered together with the global that it names.",
        convert: |_, _| Err("it is lowered together with its global, and that global cannot be lowered".into()),
    },
];

const NOT_ALLOCATED: i64 = 0xdead_beef;

fn global(this: &mut Lowering, op: Op) -> Attempt {
    let ty = this.type_prop(op, "type").unwrap_or(Type::NONE);
    this.convert_type(ty).and_then(|_| check_layout(this, ty))?;
    let shape = this.shape(ty).unwrap_or_default().to_vec();
    let array = shape.iter().rev().fold(this.element_of(ty), |inner, &length| array_type(this, length, inner));
    let (users, initial, pointer) = (this.users_of_symbol(op), this.prop(op, "initial_value"), this.pointer_into(ty));
    let value =
        initial.filter(|&it| it != Attr::UNIT).map(|it| if shape.is_empty() { this.splat_or_self(it) } else { it });
    let is_external = this.visibility(op) == "public";
    let region = this.new_region();
    let spec = OpSpec::new(llvm::GLOBAL)
        .prop("sym_name", this.prop(op, "sym_name"))
        .prop("global_type", this.type_attr(array))
        .prop("constant", this.prop(op, "constant"))
        .prop("linkage", this.linkage(if is_external { "external" } else { "private" }))
        .prop("value", value)
        .prop("alignment", this.prop(op, "alignment"))
        .prop("addr_space", this.int_attr(Type::I32, llvm::address_space(this, pointer).unwrap_or(0)));
    let new = this.replace_with(op, spec.region(region));
    this.note_symbol(new);
    if initial == Some(Attr::UNIT) {
        let loc = this.loc;
        this.cursor = Cursor::EndOf(this.append_block(region, &[], loc));
        let anything = this.build("llvm.mlir.undef", &[], array);
        this.insert(OpSpec::new(llvm::RETURN).operand(anything));
    }
    for user in users {
        this.turn_to(user);
        let rows = Rows::of(this, ty, &[]);
        this.size_of(this.element_of(ty), GepIndex::Dynamic(rows.count));
        let address = this.address_of(symbol_named_by(this, user).unwrap_or(Attr::UNIT), pointer);
        let aligned = this.gep(address, array, &vec![GepIndex::Static(0); shape.len() + 1]);
        let marker = this.index_constant(NOT_ALLOCATED);
        let allocated = this.build("llvm.inttoptr", &[marker], pointer);
        let descriptor = rows.descriptor(this, ty, allocated, aligned);
        this.finish(user, descriptor)?;
    }
    Ok(())
}
