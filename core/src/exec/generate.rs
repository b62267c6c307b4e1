//! Making the values that come from outside a program, as the machine's trial says.

use super::{Datum, Dims, Machine, Ran, Shape, Sort, Stop, Storage, View, cell_count};
use crate::ir::{limits, msg};

impl Machine {
    /// A made-up value.
    pub(super) fn draw(&mut self, sort: &Sort, stream: u64) -> Ran<Datum> {
        self.has_drawn = true;
        let trial = &self.trial;
        match sort {
            Sort::Number(format) => Ok(Datum::Number(trial.scalar(*format, stream))),
            Sort::Opaque => Ok(Datum::int(trial.random(stream, 0) as i64)),
            Sort::Pointer => Err(Stop::unsupported(msg!("needs a pointer, and nothing says what it should point to"))),
            Sort::Aggregate(members) => self.aggregate(members, &mut |machine, position| {
                machine.draw(members.member(position).1, stream.wrapping_mul(31).wrapping_add(position))
            }),
            Sort::Shaped(shape) => {
                let sizes = trial.sizes(shape, stream);
                // Memory that there is no fuel to fill is not taken.
                if (self.fuel + 1..=limits::MEMORY).contains(&cell_count(&sizes)) {
                    self.burn(cell_count(&sizes))?;
                }
                let view = self.provide(shape, sizes, stream)?;
                self.draw_into(&view, &shape.element, stream).map(|()| view.into())
            }
        }
    }

    /// Unwritten memory, as a caller would pass it.
    pub(super) fn provide(&mut self, shape: &Shape, sizes: Dims, stream: u64) -> Ran<View> {
        let layout = shape.layout.as_ref().map(|layout| self.trial.lay_out(layout, &sizes, stream));
        let view = self.reserve(&Shape { layout, ..shape.clone() }, sizes, Storage::Heap)?;
        self.align(&view, 1);
        Ok(view)
    }

    pub(super) fn draw_into(&mut self, view: &View, element: &Sort, stream: u64) -> Ran {
        self.burn(view.count())?;
        self.has_drawn = true;
        let trial = self.trial.clone();
        let numbers = trial.numbers(trial.cells, stream);
        match *element {
            Sort::Number(format) if format.width <= 64 && view.can_be_filled_at_once() => {
                let number = |cell| trial.make(numbers, format, stream, cell).to_i64().unwrap_or(0);
                view.allocation.fill_small(view.element, (0..numbers.period()).map(number));
                Ok(())
            }
            Sort::Number(format) => view.fill(|cell| Ok(Datum::Number(trial.make(numbers, format, stream, cell)))),
            _ => view.fill(|cell| self.draw(element, trial.random(stream, cell))),
        }
    }
}
