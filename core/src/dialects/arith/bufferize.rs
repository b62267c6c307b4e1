//! How constants and selects of tensors are bufferized.

use crate::interfaces::{BufferRelation, Bufferizable, BufferizationState, Globals, TensorAccess, TensorOrigin};
use crate::ir::{Attr, AttrKind, Dialect, Ir, Op, OpSpec, Result, Trait, Type, error, msg};
use crate::rewrite::{Cursor, Rewriter};
use crate::syntax::Printer;

pub(super) fn define(d: &mut Dialect) {
    let explanation = "The elements go into a constant global, which nothing may write.";
    d.extend("arith.constant").bufferizable(Bufferizable {
        origin: |_, _, _| TensorOrigin { read_only: Some("it is a constant"), ..Default::default() },
        ..Bufferizable::new("Make a constant global", explanation, constant)
    });
    d.extend("arith.select").bufferizable(Bufferizable {
        access: |ir, _, op, _| TensorAccess::alias(ir.result(op), BufferRelation::OneOf),
        buffer_type: |ir, state, result| {
            state.common_type(ir, result, ir.operands(ir.owner_of(result))[1..].iter().copied())
        },
        check: check_condition,
        ..Bufferizable::new("Select a buffer", "Choosing between the buffers moves no element.", select)
    });
}

fn constant(rw: &mut Rewriter, state: &mut BufferizationState, op: Op) {
    let (ty, contents) = (state.buffer_type(rw, rw.result(op)), rw.prop(op, "value").expect("a constant has a value"));
    let (module, alignment) = (rw.enclosing(op, Trait::SymbolTable).unwrap_or(rw.root()), state.alignment_attr(rw));
    let globals = state.globals.entry(module).or_insert_with(|| globals_in(rw, module, alignment));
    let name = *globals.by_contents.entry(contents).or_insert_with(|| {
        let name = unique_name(&mut globals.taken, global_name(rw, ty));
        let spec = OpSpec::new("memref.global")
            .prop("sym_name", rw.string_attr(&name))
            .prop("sym_visibility", rw.string_attr("private"))
            .prop("type", rw.type_attr(ty))
            .prop("initial_value", contents)
            .prop("constant", Attr::UNIT)
            .prop("alignment", alignment);
        let start = Cursor::start_of(rw, rw.body(module).expect("a module has a body"));
        rw.at(start, |rw| rw.insert(spec));
        reference(rw, &name)
    });
    state.replace_with(rw, op, OpSpec::new("memref.get_global").prop("name", name).result(ty));
}

fn reference(ir: &Ir, name: &str) -> Attr {
    ir.make_attr(AttrKind::SymbolRef(vec![ir.name(name)]))
}

fn globals_in(ir: &Ir, module: Op, alignment: Option<Attr>) -> Globals {
    let mut globals = Globals::default();
    for (op, name) in ir.children(module).filter_map(|op| Some((op, ir.symbol_name(op)?))) {
        globals.taken.insert(name.to_owned(), 0);
        let is_constant = ir.is(op, "memref.global") && ir.prop(op, "constant").is_some();
        let is_plain = |ty: Type| ty == ir.identity_buffer_type(ty, None);
        let fits =
            is_constant && ir.prop(op, "alignment") == alignment && ir.type_prop(op, "type").is_some_and(is_plain);
        if let Some(contents) = ir.prop(op, "initial_value").filter(|_| fits) {
            globals.by_contents.entry(contents).or_insert(reference(ir, name));
        }
    }
    globals
}

/// `__constant_2x3xf32`.
fn global_name(ir: &Ir, ty: Type) -> String {
    let sizes: Vec<String> = ir.shape(ty).unwrap_or_default().iter().map(i64::to_string).collect();
    format!("__constant_{}x{}", sizes.join("x"), Printer::new(ir).ty(ir.element_or_self(ty)).take_text())
}

fn unique_name(taken: &mut rustc_hash::FxHashMap<String, u32>, stem: String) -> String {
    let mut name = stem.clone();
    while taken.contains_key(&name) {
        let suffix = taken.entry(stem.clone()).or_default();
        name = format!("{stem}_{suffix}");
        *suffix += 1;
    }
    taken.insert(name.clone(), 0);
    name
}

fn check_condition(ir: &Ir, op: Op) -> Result {
    if ir.get_type(op, "condition") == Type::I1 {
        return Ok(());
    }
    let help = msg!("run `convert-elementwise-to-linalg` first");
    Err(error!("{} cannot be bufferized with a condition for each element", op).help(help))
}

fn select(rw: &mut Rewriter, state: &mut BufferizationState, op: Op) {
    let ty = state.buffer_type(rw, rw.result(op));
    let buffers = [1, 2].map(|position| state.buffer(rw, rw.operand(op, position)));
    let [if_true, if_false] = buffers.map(|buffer| state.cast_or_copy(rw, buffer, ty));
    state.replace_with(rw, op, super::select(rw, rw.operand(op, 0), if_true, if_false));
}
