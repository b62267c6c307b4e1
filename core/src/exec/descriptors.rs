//! The same value before and after it is lowered: a memref and its descriptor, a vector and its array of rows. The
//! casts of a half-lowered program go by this, and so does the check when it calls a lowered function.

use std::rc::Rc;

use super::{
    Aggregate, Allocation, Datum, Dims, Machine, Ran, Shape, Sort, Stop, Storage, View, cell_count, function_address,
    function_at, row_major,
};
use crate::exec::scalar::Format;
use crate::interfaces::Field;
use crate::ir::{DYNAMIC, limits, msg};

const POINTER_SIZE: i64 = 8;

/// The sort of the descriptor of a memref with this rank, whose numbers have the format `index`.
fn descriptor_sort(rank: usize, index: Format) -> Sort {
    let (size, number) = (Sort::Number(index).as_element().size as i64, Sort::Number(index));
    let numbers = Aggregate::of_array(rank as u64, size, number.clone());
    let start = 2 * POINTER_SIZE + size;
    let pointers = [(0, Sort::Pointer), (POINTER_SIZE, Sort::Pointer), (2 * POINTER_SIZE, number)];
    Aggregate::of_struct([&pointers[..], &[(start, numbers.clone()), (start + rank as i64 * size, numbers)]].concat())
}

impl Machine {
    /// `datum` as a value of the sort `to`, where one of the two sorts is the lowered form of the other.
    pub fn convert(&mut self, datum: &Datum, from: &Sort, to: &Sort) -> Ran<Datum> {
        match (datum, from, to) {
            (Datum::Poison(_), ..) => Ok(datum.clone()),
            _ if from == to => Ok(datum.clone()),
            (Datum::Number(number), Sort::Number(_), Sort::Number(to)) => {
                Ok(Datum::Number(number.clone().wrap(to.width)))
            }
            (&Datum::Function(function), _, Sort::Pointer) => Ok(Datum::int(function_address(function))),
            (Datum::Number(_), Sort::Pointer, Sort::Opaque) => {
                Ok(function_at(datum.as_int()?).map_or_else(|| datum.clone(), Datum::Function))
            }
            (Datum::Number(_), Sort::Opaque, Sort::Pointer) => Ok(datum.clone()),
            (Datum::View(view), _, Sort::Pointer) => self.field_of(view, Field::Aligned, Format::INDEX),
            (_, Sort::Pointer, Sort::Shaped(shape)) => {
                self.view_from(shape, Format::INDEX, &|field| (field == Field::Aligned).then_some(datum))
            }
            (Datum::View(view), _, Sort::Aggregate(_)) if to.has_pointer() => self.descriptor_of(view, to),
            (_, Sort::Aggregate(_), Sort::Shaped(shape)) if from.has_pointer() => {
                let index = index_format(from).ok_or_else(Stop::unsupported_types)?;
                self.view_from(shape, index, &|field| Some(datum.nested_member(&field.position())))
            }
            // C's arrays and pointers are views too.
            (Datum::View(_), ..) if from.is_buffer() && to.is_buffer() => Ok(datum.clone()),
            (Datum::View(_), Sort::Shaped(shape), _) if !shape.is_buffer => self.split_rows(datum, to, &mut 0),
            (Datum::Aggregate(_), _, Sort::Shaped(shape)) if !shape.is_buffer => self.join_rows(datum, shape),
            _ => Err(Stop::unsupported_types()),
        }
    }

    /// The next elements of `vector` as a value of the sort `to`, which is a row or an array of them.
    fn split_rows(&mut self, vector: &Datum, to: &Sort, taken: &mut i64) -> Ran<Datum> {
        match to {
            Sort::Aggregate(rows) => {
                self.aggregate(rows, &mut |machine, row| machine.split_rows(vector, rows.member(row).1, taken))
            }
            Sort::Shaped(row) => {
                let first = *taken;
                *taken += cell_count(row.sizes.as_deref().unwrap_or_default()) as i64;
                self.vector(row, &mut |lane| vector.lane(first + lane))
            }
            _ => Err(Stop::unsupported_types()),
        }
    }

    fn join_rows(&mut self, rows: &Datum, shape: &Shape) -> Ran<Datum> {
        let sizes = shape.sizes.clone().unwrap_or_default();
        let (Some(&length), strides) = (sizes.last(), row_major(&sizes)) else { return Err(Stop::unsupported_types()) };
        self.vector(shape, &mut |lane| {
            let outer = strides.iter().zip(&sizes).take(sizes.len() - 1);
            outer.fold(rows, |rows, (stride, size)| rows.member((lane / stride % size) as u64)).lane(lane % length)
        })
    }

    /// One field of the descriptor of `view`. That of an unranked one points to a copy on the stack.
    pub fn field_of(&mut self, view: &View, field: Field, index: Format) -> Ran<Datum> {
        let number = |numbers: &Dims, dim: usize| numbers.get(dim).copied().ok_or_else(Stop::unsupported_types);
        Ok(Datum::int(match field {
            Field::Allocated => self.address_of(&view.allocation)?,
            Field::Aligned => self.aligned_address(view)?,
            Field::Offset => view.offset,
            Field::Size(dim) => number(&view.sizes, dim)?,
            Field::Stride(dim) => number(&view.strides, dim)?,
            Field::Rank => view.sizes.len() as i64,
            Field::Ranked => {
                let sort = descriptor_sort(view.sizes.len(), index);
                let size = 2 * POINTER_SIZE + (1 + 2 * view.sizes.len() as i64) * i64::from(index.width.div_ceil(8));
                let (descriptor, address) =
                    (self.descriptor_of(view, &sort)?, self.allocate_bytes(size, 0, Storage::Stack)?);
                self.store_to(address, &sort, &descriptor)?;
                address
            }
        }))
    }

    fn descriptor_of(&mut self, view: &View, sort: &Sort) -> Ran<Datum> {
        let index = index_format(sort).ok_or_else(Stop::unsupported_types)?;
        let rank = (sort.member(&[0]) == Some(&Sort::Pointer)).then_some(view.sizes.len());
        Field::all(rank).into_iter().try_fold(Datum::UNWRITTEN, |descriptor, field| {
            let value = self.field_of(view, field, index)?;
            self.with_member(&descriptor, sort, &field.position(), &value)
        })
    }

    /// The memref of this shape that some fields describe. Those that are not given must be told by the shape. Poison
    /// in a field gives poison.
    pub fn view_from<'d>(
        &mut self,
        shape: &Shape,
        index: Format,
        fields: &dyn Fn(Field) -> Option<&'d Datum>,
    ) -> Ran<Datum> {
        let given = |field| fields(field).ok_or_else(Stop::unsupported_types)?.as_int();
        let view = match &shape.sizes {
            Some(sizes) => self.ranked_view(shape, sizes, fields),
            None => {
                given(Field::Rank).and_then(|rank| self.load_view(&shape.element, rank, given(Field::Ranked)?, index))
            }
        };
        view.map(Datum::from).or_else(|stop| stop.poison.map(Datum::Poison).ok_or(stop))
    }

    /// The memref whose descriptor is at `address`.
    pub fn load_view(&mut self, element: &Sort, rank: i64, address: i64, index: Format) -> Ran<View> {
        if !(0..=limits::MEMBERS as i64).contains(&rank) {
            return Err(Stop::undefined(msg!("is given a memref of rank {}", rank)));
        }
        let descriptor = self.load_from(address, &descriptor_sort(rank as usize, index))?;
        let shape = Shape::dense(None, element.clone(), true);
        let sizes = Dims::from_elem(DYNAMIC, rank as usize);
        self.ranked_view(&shape, &sizes, &|field| Some(descriptor.nested_member(&field.position())))
    }

    fn ranked_view<'d>(&self, shape: &Shape, stated: &[i64], fields: &dyn Fn(Field) -> Option<&'d Datum>) -> Ran<View> {
        let number = |field, known: i64| match fields(field) {
            Some(given) => given.as_int(),
            None => Some(known).filter(|&known| known != DYNAMIC).ok_or_else(Stop::unsupported_types),
        };
        let sizes =
            stated.iter().enumerate().map(|(dim, &size)| number(Field::Size(dim), size)).collect::<Ran<Dims>>()?;
        let (strides, offset) = shape.layout.clone().unwrap_or_else(|| (row_major(&sizes), 0));
        let strides =
            strides.iter().enumerate().map(|(dim, &it)| number(Field::Stride(dim), it)).collect::<Ran<_>>()?;
        let (offset, aligned) = (number(Field::Offset, offset)?, number(Field::Aligned, DYNAMIC)?);
        // A memref may be passed around after its memory is gone. Only an access is wrong then.
        let (allocation, base) = self.locate(aligned).or_else(|_| Ok::<_, Stop>((self.freed_allocation()?, 0)))?;
        let view = View { allocation, base, offset, sizes, strides, element: shape.element.as_element() };
        match view.sizes.iter().all(|&size| size >= 0) {
            true => Ok(view),
            false => Err(Stop::undefined(msg!("is given a negative size: {}", super::listed(&view.sizes)))),
        }
    }

    fn freed_allocation(&self) -> Ran<Rc<Allocation>> {
        Allocation::new(&self.meter, 0, Storage::Heap, true).inspect(|allocation| allocation.free())
    }
}

/// The format of the numbers in a descriptor of this sort, which is ranked or not.
pub(super) fn index_format(descriptor: &Sort) -> Option<Format> {
    match (descriptor.member(&[0])?, descriptor.member(&[2])) {
        (Sort::Number(index), None) | (Sort::Pointer, Some(Sort::Number(index))) => Some(*index),
        _ => None,
    }
}
