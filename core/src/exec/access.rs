//! The instructions of an access: its affine subscripts, and the load or the store.

use super::scalar::Cause;
use super::{Action, Compiler, Datum, Extreme, Machine, Poison, Ran, Slot, require};
use crate::ir::{AffineExpr, AffineKind, AffineMap, AffineOp, Int};

impl Compiler<'_> {
    /// The usual ranks get code of their own, with no loop over the indices. So do those of [`store`](Self::store).
    pub fn load(&mut self, result: Slot, memref: Slot, indices: Vec<Slot>) {
        let described = self.action(|| Action::Load(result, memref, indices.clone()));
        match indices[..] {
            [i] => self.load_at(result, memref, [i]),
            [i, j] => self.load_at(result, memref, [i, j]),
            _ => self.load_at(result, memref, indices),
        }
        self.describe(|| described);
    }

    pub fn store(&mut self, value: Slot, memref: Slot, indices: Vec<Slot>) {
        let described = self.action(|| Action::Store(value, memref, indices.clone()));
        match indices[..] {
            [i] => self.store_at(value, memref, [i]),
            [i, j] => self.store_at(value, memref, [i, j]),
            _ => self.store_at(value, memref, indices),
        }
        self.describe(|| described);
    }

    fn load_at(&mut self, result: Slot, memref: Slot, indices: impl AsRef<[Slot]> + 'static) {
        let op = Some(self.op);
        self.emit(move |machine| {
            let view = machine.view(memref)?;
            match view.allocation.load(machine.address(view, indices.as_ref())?, view.element)? {
                Datum::Number(Int::Small(number)) => machine.set_small(result, number),
                Datum::Poison(Poison { op: None, cause }) => machine.set(result, Datum::Poison(Poison { op, cause })),
                datum => {
                    machine.burn(view.element.extra_fuel())?;
                    machine.set(result, datum)
                }
            }
            Ok(())
        });
    }

    fn store_at(&mut self, value: Slot, memref: Slot, indices: impl AsRef<[Slot]> + 'static) {
        self.emit(move |machine| {
            let view = machine.view(memref)?;
            view.allocation.store(machine.address(view, indices.as_ref())?, view.element, machine.get(value))?;
            if view.element.lanes.is_some() { machine.burn(view.element.extra_fuel()) } else { Ok(()) }
        });
    }

    /// Like [`derive`](Self::derive), for affine arithmetic. That is exact, so `None` says that it overflows.
    pub fn index_arithmetic(&mut self, result: Slot, compute: impl Fn(&Machine) -> Ran<Option<i64>> + 'static) {
        let overflow = Datum::poison(self.op, Cause::IndexOverflow);
        self.note_affine_arithmetic();
        self.derive(result, move |machine| Ok(Some(compute(machine)?.map_or_else(|| overflow.clone(), Datum::int))));
    }

    /// Notes that the op computes indices as whole numbers, which rewrites take never to overflow.
    pub fn note_affine_arithmetic(&mut self) {
        self.code.mentions.is_affine = true;
    }

    /// The least or the greatest of some indices.
    pub fn extreme(&mut self, extreme: Extreme, candidates: Vec<Slot>) -> Slot {
        if let [only] = candidates[..] {
            return only;
        }
        let (result, better) = (self.temporary(), if extreme == Extreme::Least { i64::min } else { i64::max });
        let described = self.action(|| Action::Extreme(extreme, result, candidates.clone()));
        self.note_extreme(result, better, &candidates);
        self.derive(result, move |machine| Ok(machine.ints(&candidates)?.into_iter().reduce(better)));
        self.describe(|| described);
        result
    }

    /// The results of `map`, given its dimensions and then its symbols.
    pub fn affine_map(&mut self, map: &AffineMap, inputs: &[Slot]) -> Vec<Slot> {
        let (dims, symbols) = inputs.split_at((map.dims as usize).min(inputs.len()));
        map.results.iter().map(|&expr| self.affine(expr, dims, symbols)).collect()
    }

    pub fn affine(&mut self, expr: AffineExpr, dims: &[Slot], symbols: &[Slot]) -> Slot {
        let input = |slots: &[Slot], position: u32| slots.get(position as usize).copied();
        match self.ir.affine_kind(expr) {
            AffineKind::Constant(value) => self.int(value),
            AffineKind::Dim(position) => input(dims, position).unwrap_or_else(|| self.temporary()),
            AffineKind::Symbol(position) => input(symbols, position).unwrap_or_else(|| self.temporary()),
            AffineKind::Binary(operator, left, right) => {
                let (left, right) = (self.affine(left, dims, symbols), self.affine(right, dims, symbols));
                let result = self.temporary();
                self.note_affine(result, operator, [left, right]);
                self.index_arithmetic(result, move |machine| {
                    if !matches!(operator, AffineOp::Add | AffineOp::Mul) {
                        let (dividend, divisor) = (machine.int(left), machine.divisor(right)?);
                        let shown = || dividend.map_or("poison".to_owned(), |number| number.to_string());
                        require!(divisor > 0, "divides {} by {}, which is not positive", shown(), divisor);
                    }
                    Ok(operator.apply(machine.int(left)?, machine.int(right)?))
                });
                self.describe(|| Action::Affine(operator, result, [left, right]));
                result
            }
        }
    }
}
