//! What a cast between two stages of a lowering does.

use super::UNREALIZED_CAST;
use crate::exec::{Compiler, Shape, Sort, View, forwards, row_major};
use crate::ir::{DYNAMIC, Dialect, Op};

pub(super) fn define(d: &mut Dialect) {
    d.extend(UNREALIZED_CAST).semantics(cast);
}

/// Only a cast between types that hold the same bits, or the same memory, has an evident meaning.
fn cast(c: &mut Compiler, op: Op) {
    let (&[input], &[output]) = (c.ir.operands(op), c.ir.results(op)) else { return c.unsupported() };
    match (c.sort(input), c.sort(output)) {
        (Sort::Number(from), Sort::Number(to)) if (from.width, from.float) == (to.width, to.float) => forwards(c, op),
        (Sort::Shaped(from), Sort::Shaped(to)) if from.element.as_element().size == to.element.as_element().size => {
            let (source, result) = (c.operand(0), c.result());
            c.derive(result, move |machine| Ok(reshaped(machine.view(source)?, &to)));
        }
        _ => c.unsupported(),
    }
}

/// A pointer to a first element becomes a buffer again, as far as the type says what that looks like.
fn reshaped(view: &View, shape: &Shape) -> Option<View> {
    let Some(sizes) = shape.sizes.clone().filter(|sizes| !sizes.contains(&DYNAMIC)) else { return Some(view.clone()) };
    let strides = shape.layout.as_ref().map_or_else(|| row_major(&sizes), |(strides, _)| strides.clone());
    if strides.contains(&DYNAMIC) { Some(view.clone()) } else { view.relaid(view.offset, sizes, strides) }
}
