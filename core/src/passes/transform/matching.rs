//! `transform.structured.match`.

use super::script::describe;
use crate::dialects::linalg::Indexing;
use crate::dialects::transform::INTERFACE;
use crate::ir::{Attr, Ir, Op, Result, Type, counted, ensure, error, msg};
use crate::rewrite::Rewriter;

pub(super) fn find(rw: &mut Rewriter, matcher: Op, targets: &[Op]) -> Result<Vec<Op>> {
    ensure!(targets.len() == 1, "{} searches one op, but is given {}", matcher, targets.len());
    let mut found = Vec::new();
    for op in rw.walk_post(targets[0]) {
        if has_name(rw, matcher, op)
            && has_interface(rw, matcher, op)
            && has_attrs(rw, matcher, op)
            && has_types(rw, matcher, op)?
        {
            found.push(op);
        }
    }
    rw.step("Match ops", |ir| msg!("{} finds {}.", matcher, describe(ir, &found)));
    Ok(found)
}

fn array<'a>(ir: &'a Ir, matcher: Op, prop: &str) -> Option<&'a [Attr]> {
    ir.as_array(ir.prop(matcher, prop)?)
}

fn has_name(ir: &Ir, matcher: Op, op: Op) -> bool {
    array(ir, matcher, "ops").is_none_or(|names| names.iter().any(|&name| ir.as_str(name) == Some(ir.op_name(op))))
}

fn has_interface(ir: &Ir, matcher: Op, op: Op) -> bool {
    match ir.int_prop(matcher, "interface").and_then(|interface| INTERFACE.keyword(interface as u32)) {
        None => true,
        Some("LinalgOp") => ir.record::<Indexing>(op).is_some(),
        Some("TilingInterface") => ir.is_tileable(op),
        Some(_) => ir.is_loop_like(op),
    }
}

fn has_attrs(ir: &Ir, matcher: Op, op: Op) -> bool {
    let wanted = ir.entries(ir.prop(matcher, "op_attrs").unwrap_or(Attr::EMPTY_DICT));
    wanted.iter().all(|entry| {
        let name = ir.text(entry.name);
        ir.prop(op, name).or_else(|| ir.attr(op, name)) == Some(entry.value)
    })
}

fn has_types(ir: &Ir, matcher: Op, op: Op) -> Result<bool> {
    if ir.type_prop(matcher, "filter_result_type").is_some_and(|ty| ir.types_of(ir.results(op)) != [ty]) {
        return Ok(false);
    }
    let Some(wanted) = array(ir, matcher, "filter_operand_types") else { return Ok(true) };
    let wanted: Vec<Type> = wanted.iter().filter_map(|&ty| ir.as_type(ty)).collect();
    let given = ir.types_of(ir.operands(op));
    match wanted[..] {
        [only] => Ok(given.iter().all(|&ty| ty == only)),
        _ if wanted.len() == given.len() => Ok(wanted == given),
        _ => {
            let (types, operands) = (counted(wanted.len(), "type"), counted(given.len(), "operand"));
            let fault = error!("`filter_operand_types` lists {}, but a matching {} has {}", types, op, operands);
            Err(fault.note(ir.loc(op), msg!("that op is here")))
        }
    }
}
