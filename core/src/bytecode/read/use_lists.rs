//! The order of each value's uses, which shows in what patterns make. A file states it where it is not the usual one:
//! the last use in the text first.

use super::{Cursor, Reader};
use crate::ir::{Op, Result, Span, Use, error};

pub(super) struct UseListOrder {
    /// For each use in the usual order, its position. Or, if `is_sparse`, pairs of such positions, from and to.
    positions: Vec<u64>,
    is_sparse: bool,
    place: Span,
}

impl UseListOrder {
    /// The orders for some of `count` results or arguments, each with the position of its value.
    pub fn read_all(cursor: &mut Cursor, count: usize) -> Result<Vec<(usize, UseListOrder)>> {
        let listed = if count > 1 { cursor.count()? } else { 1 };
        let read = |_| {
            let value = if count > 1 { cursor.number()? } else { 0 };
            let (value, place) = (cursor.within(value, count, "value")?, cursor.span());
            let (length, is_sparse) = cursor.flagged()?;
            let positions = (0..cursor.fitting(length)?).map(|_| cursor.number()).collect::<Result<_>>()?;
            Ok((value, UseListOrder { positions, is_sparse, place }))
        };
        (0..listed).map(read).collect()
    }

    /// `None` unless the order is a permutation of `uses`.
    fn apply(&self, uses: &[Use]) -> Option<Vec<Use>> {
        let mut positions = if self.is_sparse { (0..uses.len() as u64).collect() } else { self.positions.clone() };
        for pair in self.positions.chunks(2).filter(|_| self.is_sparse) {
            *positions.get_mut(usize::try_from(pair[0]).ok()?)? = *pair.get(1)?;
        }
        let mut ordered = vec![None; uses.len()];
        for (&slot, &position) in uses.iter().zip(&positions).filter(|_| positions.len() == uses.len()) {
            *ordered.get_mut(usize::try_from(position).ok()?)? = Some(slot);
        }
        ordered.into_iter().collect()
    }
}

impl Reader<'_> {
    pub(super) fn order_uses(&mut self, root: Op) -> Result {
        let has_new_ops = self.parser.has_read_former_ops();
        let ir = &mut *self.parser.ir;
        // Setting a use puts it first.
        for op in ir.walk(root) {
            (0..ir.operands(op).len()).for_each(|position| ir.set_operand(op, position, ir.operand(op, position)));
        }
        self.ops.orders.sort_by_key(|order| order.0);
        self.ops.orders.dedup_by_key(|order| order.0);
        for (value, order) in &self.ops.orders {
            match order.apply(&ir.uses(*value).collect::<Vec<_>>()) {
                Some(ordered) => ordered.into_iter().rev().for_each(|slot| ir.set_use(slot, *value)),
                None if has_new_ops => {}
                None => {
                    return Err(error!("the bytecode is damaged: this is no order of a value's uses").at(order.place));
                }
            }
        }
        Ok(())
    }
}
