//! Tensors at run time.
//!
//! A tensor is a [`View`] of all of an allocation, in row-major order. Values may share one, so an op writes only to a
//! tensor that it has just made, or that it [owns](Compiler::own).

use std::rc::Rc;

use super::scalar::Cause;
use super::{
    Compiler, Counted, Datum, Dims, Machine, Poison, Ran, Shape, Size, Slot, Storage, View, cell_count, unusable,
};
use crate::ir::Value;

/// How many cells are copied in one piece for the fuel of one instruction.
const CELLS_PER_FUEL: u64 = 16;

impl Compiler<'_> {
    /// The slot to read the tensor `value` from. A `ub.poison` of known sizes has each of its elements poison there.
    pub fn tensor(&mut self, value: Value) -> Slot {
        let (slot, ty) = (self.slot(value), self.ir.type_of(value));
        let is_poison = matches!(self.code.frame[slot.index()], Datum::Poison(Poison { cause: Cause::Stated, .. }));
        if !is_poison || !self.ir.is_tensor(ty) || !self.ir.has_static_shape(ty) {
            return slot;
        }
        let (shape, stand_in) = (self.tensor_shape(value), self.temporary());
        self.define(stand_in, move |machine| {
            machine.tensor(&shape, shape.sizes.clone().unwrap_or_default()).map(Into::into)
        });
        stand_in
    }

    /// The shape of a value that is a tensor.
    pub fn tensor_shape(&self, value: Value) -> Rc<Shape> {
        let sort = self.sort(value);
        sort.shape().cloned().unwrap_or_else(|| Rc::new(Shape::dense(None, sort, false)))
    }

    /// Makes `target` hold the tensor `value`, in memory that nothing else sees, so that the current op can store into it as
    /// into a buffer. If `value` is dead afterwards, that is its own memory, and its slot must not be read again.
    pub fn own(&mut self, target: Slot, value: Value) {
        let (source, is_taken) = (self.tensor(value), self.may_take(value));
        let sizes = self.sizes(value);
        self.note_shape(target, &sizes);
        self.emit(move |machine| {
            // What the target held in the last round of a loop may be this very tensor.
            machine.release(target);
            let tensor = machine.get(source).clone();
            if is_taken {
                machine.release(source);
            }
            let owned = match &tensor {
                Datum::View(view) if Rc::strong_count(view) == 1 && view.is_sole_tensor() => tensor,
                Datum::View(view) => machine.copy_as(view, false)?.into(),
                _ => tensor,
            };
            machine.set(target, owned);
            Ok(())
        });
    }

    /// Has the stores into the tensor in `slot`, which the current op owns, watched for races, or no longer watched.
    pub fn watch(&mut self, slot: Slot, is_watched: bool) {
        self.define(slot, move |machine| match machine.get(slot).clone() {
            Datum::View(view) => machine.rewrapped(&view, is_watched).map(Into::into),
            other => Ok(other),
        });
    }

    /// A loop from zero for each of `sizes`.
    pub fn loops_over(&mut self, sizes: &[Size]) -> Vec<Counted> {
        let counted = |size: &Size| {
            let upper = self.size_slot(size.clone());
            Counted::of_index(self.temporary(), self.int(0), upper, self.int(1))
        };
        sizes.iter().map(counted).collect()
    }
}

impl Machine {
    /// A new tensor, whose elements are unwritten.
    pub fn tensor(&mut self, shape: &Shape, sizes: Dims) -> Ran<View> {
        // Loops over a tensor without elements still go through its other dimensions, and would in a second program.
        if sizes.contains(&0) {
            self.burn(cell_count(&sizes.iter().map(|&size| size.max(1)).collect::<Dims>()) / CELLS_PER_FUEL)?;
        }
        self.reserve(shape, sizes, Storage::Heap)
    }

    /// The view in `slot`, for an instruction that needs the machine for more.
    pub fn held(&self, slot: Slot) -> Ran<Rc<View>> {
        match self.get(slot) {
            Datum::View(view) => Ok(view.clone()),
            other => Err(unusable(other)),
        }
    }

    /// A new tensor or buffer of `shape` with the elements of `source`, which the program need not free.
    pub fn copy_of(&mut self, source: &View, shape: &Shape) -> Ran<View> {
        let copy = self.provide(shape, source.sizes.clone(), 0)?;
        self.copy(source, &copy).map(|()| copy)
    }

    /// Pays for a copy between views that do not overlap, and makes it.
    pub fn copy(&mut self, source: &View, target: &View) -> Ran {
        let are_whole = source.is_whole() && target.is_whole() && source.element == target.element;
        if are_whole && target.allocation.share_cells(&source.allocation) {
            return self.burn(source.count() / CELLS_PER_FUEL);
        }
        self.burn(source.copying_fuel())?;
        source.copy_to(target)
    }

    pub fn fill(&mut self, target: &View, element: &Datum) -> Ran {
        match element.as_int() {
            Ok(number) if target.element.format.is_some_and(|it| it.width <= 64) && target.can_be_filled_at_once() => {
                self.burn(target.count() / CELLS_PER_FUEL)?;
                target.allocation.fill_small(target.element, [number].into_iter());
                Ok(())
            }
            _ => self.burn(target.copying_fuel()).and_then(|()| target.fill(|_| Ok(element.clone()))),
        }
    }

    fn copy_as(&mut self, view: &View, is_buffer: bool) -> Ran<View> {
        self.burn(view.count() / CELLS_PER_FUEL)?;
        self.rewrapped(view, is_buffer)
    }

    /// The same cells in a new allocation. They are copied only if both allocations live on and one is written.
    fn rewrapped(&mut self, view: &View, is_buffer: bool) -> Ran<View> {
        self.burn(view.allocation.object_count() as u64)?;
        Ok(View { allocation: view.allocation.with_same_cells(&self.meter, is_buffer)?, ..view.clone() })
    }
}

impl View {
    fn is_sole_tensor(&self) -> bool {
        Rc::strong_count(&self.allocation) == 1 && !self.allocation.is_buffer()
    }
}
