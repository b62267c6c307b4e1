//! What a cast between two stages of a lowering does.

use super::UNREALIZED_CAST;
use crate::exec::scalar::Format;
use crate::exec::{Compiler, Shape, Sort, View, forwards, row_major};
use crate::ir::{DYNAMIC, Dialect, Op};

pub(super) fn define(d: &mut Dialect) {
    d.extend(UNREALIZED_CAST).semantics(cast);
}

/// Only a cast between types that hold the same bits or the same memory, or between a type and its llvm form, has an evident meaning.
fn cast(c: &mut Compiler, op: Op) {
    let (&[input], &[output]) = (c.ir.operands(op), c.ir.results(op)) else { return c.unsupported() };
    match (c.sort(input), c.sort(output)) {
        (Sort::Number(from), Sort::Number(to)) if (from.width, from.float) == (to.width, to.float) => forwards(c, op),
        (Sort::Shaped(from), Sort::Shaped(to)) if from.element.as_element().size == to.element.as_element().size => {
            let (source, result) = (c.operand(0), c.result());
            c.derive(result, move |machine| Ok(reshaped(machine.view(source)?, &to)));
        }
        (from, to) if is_lowering(&from, &to) || is_lowering(&to, &from) => {
            let (source, result) = (c.operand(0), c.result());
            c.define(result, move |machine| machine.convert(&machine.get(source).clone(), &from, &to));
        }
        _ => c.unsupported(),
    }
}

/// Whether a lowering to llvm may turn values of the sort `old` into such of the sort `new`.
fn is_lowering(old: &Sort, new: &Sort) -> bool {
    match (old, new) {
        (Sort::Shaped(_), Sort::Aggregate(_)) | (Sort::Shaped(_) | Sort::Opaque, Sort::Pointer) => true,
        (Sort::Shaped(old), Sort::Shaped(new)) => {
            !old.is_buffer && !new.is_buffer && is_lowering(&old.element, &new.element)
        }
        (Sort::Number(old), Sort::Number(new)) => *old == Format::INDEX && new.float.is_none() && new.width < 64,
        _ => false,
    }
}

/// A pointer to a first element becomes a buffer again, as far as the type says what that looks like.
fn reshaped(view: &View, shape: &Shape) -> Option<View> {
    let Some(sizes) = shape.sizes.clone().filter(|sizes| !sizes.contains(&DYNAMIC)) else { return Some(view.clone()) };
    let strides = shape.layout.as_ref().map_or_else(|| row_major(&sizes), |(strides, _)| strides.clone());
    if strides.contains(&DYNAMIC) { Some(view.clone()) } else { view.relaid(view.offset, sizes, strides) }
}
