//! Finds a substitute for a value that is about to go: a value like it, or else a new argument of the function.

use crate::analysis::EffectKind;
use crate::dialects::func::FUNC;
use crate::dialects::function_like::ARG_ATTRS;
use crate::ir::{Attr, FunctionType, Ir, Op, Trait, Value};

/// Gives the uses of each of `values` to something that is there before `op`. Returns whether all found one.
pub fn give_away_uses(ir: &mut Ir, op: Op, values: &[Value]) -> bool {
    values.iter().all(|&value| {
        if !ir.is_used(value) {
            return true;
        }
        let heir = nearest_like(ir, op, value)
            .or_else(|| if is_allocated(ir, value) { None } else { add_argument(ir, op, value) });
        heir.map(|heir| ir.replace_all_uses(value, heir)).is_some()
    })
}

/// Passes treat the caller's memory quite unlike a function's own. Trading one for the other would find another bug.
fn is_allocated(ir: &Ir, value: Value) -> bool {
    let effects = ir.defining_op(ir.view_root(value)).and_then(|op| ir.own_effects(op));
    effects.into_iter().flatten().any(|effect| effect.kind == EffectKind::Allocate)
}

/// Something that `op` could use instead of `value`, its own operands first.
fn nearest_like(ir: &Ir, op: Op, value: Value) -> Option<Value> {
    let outer = ir.ancestors(op).take_while(|&outer| outer == op || !ir.has_trait(outer, Trait::IsolatedFromAbove));
    let visible = outer.flat_map(|outer| {
        let earlier = std::iter::successors(ir.prev_op(outer), |&earlier| ir.prev_op(earlier));
        let blocks = [ir.parent_block(outer), ir.parent_region(outer).and_then(|region| ir.entry_block(region))];
        earlier
            .flat_map(|earlier| ir.results(earlier))
            .chain(blocks.into_iter().flatten().flat_map(|block| ir.args(block)))
    });
    let traits = |value| (ir.type_of(value), is_allocated(ir, value));
    ir.operands(op).iter().chain(visible).copied().find(|&other| other != value && traits(other) == traits(value))
}

/// A new argument, of the function around `op`, that can stand for `value`. Its callers, if any, become invalid.
fn add_argument(ir: &mut Ir, op: Op, value: Value) -> Option<Value> {
    let function = ir.enclosing(op, Trait::IsolatedFromAbove).filter(|&function| ir.is(function, FUNC))?;
    let (entry, ty) = (ir.body(function)?, ir.type_of(value));
    let mut signature = ir.signature(function).clone();
    signature.inputs.push(ty);
    set_signature(ir, function, signature, ARG_ATTRS, |attrs| attrs.push(Attr::EMPTY_DICT));
    let arg = ir.add_arg(entry, ty, ir.value_loc(value));
    ir.value_name(value).into_iter().for_each(|name| ir.set_value_name(arg, name));
    Some(arg)
}

/// `edit` does to the dictionaries in `prop` what was done to the types.
pub fn set_signature(
    ir: &mut Ir,
    function: Op,
    signature: FunctionType,
    prop: &str,
    edit: impl FnOnce(&mut Vec<Attr>),
) {
    ir.set_prop(function, "function_type", ir.type_attr(ir.function_type(signature.inputs, signature.results)));
    if let Some(mut attrs) = ir.prop(function, prop).and_then(|all| ir.as_array(all)).map(<[_]>::to_vec) {
        edit(&mut attrs);
        ir.set_prop(function, prop, ir.signature_attrs_prop(attrs));
    }
}
