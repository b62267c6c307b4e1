//! Vectors at run time, as values and in the cells of a buffer.
//!
//! A vector is a [`View`] of all of an allocation, in row-major order. In a buffer, its elements lie as LLVM lays them
//! out: row after row, each padded to a power of two of bytes.

use super::scalar::Format;
use super::{Allocation, Datum, Dims, Element, Machine, Meter, Ran, Shape, Sort, Storage, View, cell_count};

/// How many elements a vector may have and still be spread over the bytes of its cell. A larger one is kept as an object.
const MOST_LANES: u64 = 1 << 20;

/// The vector that each cell of a buffer holds.
#[derive(Clone, Copy, PartialEq)]
pub struct Lanes {
    format: Format,
    /// The sizes, and then zeros.
    sizes: [u16; 6],
}

impl Lanes {
    fn sizes(&self) -> Dims {
        self.sizes.iter().take_while(|&&size| size > 0).map(|&size| i64::from(size)).collect()
    }

    fn count(&self) -> u64 {
        cell_count(&self.sizes())
    }

    fn row_length(&self) -> u64 {
        self.sizes().last().map_or(1, |&length| length as u64)
    }

    fn rows(&self) -> u64 {
        self.count() / self.row_length()
    }

    /// The address of each element, in a cell of `size` bytes.
    fn addresses(&self, start: i64, size: usize) -> impl Iterator<Item = i64> + use<> {
        let (length, pitch, step) =
            (self.row_length(), size as u64 / self.rows(), Element::new(Some(self.format)).size);
        (0..self.count())
            .map(move |lane| start.saturating_add((lane / length * pitch + lane % length * step as u64) as i64))
    }
}

impl Element {
    /// How a vector of this shape lies in a cell, unless it is kept as an object.
    pub(super) fn of_vector(shape: &Shape) -> Option<Element> {
        let (given, format) = (shape.sizes.as_ref().filter(|_| !shape.is_buffer)?, shape.element.format()?);
        let mut lanes = Lanes { format, sizes: [0; 6] };
        for (dim, &size) in given.iter().enumerate() {
            *lanes.sizes.get_mut(dim)? = u16::try_from(size).ok().filter(|&size| size > 0)?;
        }
        let pitch = (lanes.row_length() * Element::new(Some(format)).size as u64).next_power_of_two();
        (lanes.count() <= MOST_LANES).then(|| Element {
            format: None,
            size: (pitch * lanes.rows()) as usize,
            lanes: Some(lanes),
        })
    }

    /// What moving one cell costs beyond its instruction.
    pub(super) fn extra_fuel(&self) -> u64 {
        self.lanes.map_or(0, |lanes| lanes.count())
    }

    /// The cells `wanted`, as they lie over cells of this kind that hold the same rows.
    pub fn regrouped(self, wanted: Element) -> Option<Element> {
        match (self.lanes, wanted.lanes) {
            (None, None) => Some(wanted).filter(|_| self == wanted && self.format.is_some()),
            (None, Some(new)) => self.format.map(|_| Element { size: self.size * new.count() as usize, ..wanted }),
            (Some(old), Some(new)) if old.row_length() == new.row_length() => {
                Some(Element { size: self.size / old.rows() as usize * new.rows() as usize, ..wanted })
            }
            (Some(old), _) => {
                let is_packed = self.size as u64 == old.count() * Element::new(Some(old.format)).size as u64;
                Element::new(Some(old.format)).regrouped(wanted).filter(|_| is_packed)
            }
        }
    }
}

impl Allocation {
    pub(super) fn load_vector(&self, meter: &Meter, address: i64, size: usize, lanes: Lanes) -> Ran<Datum> {
        let shape = Shape::dense(None, Sort::Number(lanes.format), false);
        let vector = View::allocate(meter, &shape, lanes.sizes(), Storage::Heap)?;
        for (to, from) in vector.addresses().zip(lanes.addresses(address, size)) {
            vector.store(to, &self.load(from, vector.element)?)?;
        }
        Ok(vector.into())
    }

    pub(super) fn store_vector(&self, address: i64, size: usize, lanes: Lanes, vector: &Datum) -> Ran {
        let element = Element::new(Some(lanes.format));
        (0..)
            .zip(lanes.addresses(address, size))
            .try_for_each(|(lane, to)| self.store(to, element, &vector.lane(lane)?))
    }
}

impl View {
    /// What moving all its cells costs.
    pub fn copying_fuel(&self) -> u64 {
        self.count().saturating_mul(1 + self.element.extra_fuel())
    }
}

impl Datum {
    /// The element of a vector that has this number in row-major order. Poison, or a scalar, stands for each.
    pub fn lane(&self, ordinal: i64) -> Ran<Datum> {
        self.as_view().map_or_else(|| Ok(self.clone()), |view| view.load(view.address_of(ordinal)))
    }
}

impl Machine {
    /// A new vector, given each element by its number in row-major order.
    pub fn vector(&mut self, shape: &Shape, lane: &mut dyn FnMut(i64) -> Ran<Datum>) -> Ran<Datum> {
        let vector = self.reserve(shape, shape.sizes.clone().unwrap_or_default(), Storage::Heap)?;
        self.burn(vector.count())?;
        (0..vector.count() as i64).try_for_each(|ordinal| vector.store(vector.address_of(ordinal), &lane(ordinal)?))?;
        Ok(vector.into())
    }
}
