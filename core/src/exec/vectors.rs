//! Vectors at run time, as values and in the cells of a buffer.
//!
//! A vector is a [`View`] of all of an allocation, in row-major order. In a buffer, its elements lie as LLVM lays them
//! out: row after row, each padded to a power of two of bytes, and the elements of a mask as bits.

use num_bigint::BigInt;

use super::scalar::Format;
use super::{Allocation, Datum, Dims, Element, Machine, Meter, Ran, Shape, Sort, Storage, View, cell_count, unusable};
use crate::ir::Int;

/// How many elements a vector may have and still be spread over the bytes of its cell. A larger one is kept as an object.
const MOST_LANES: u64 = 1 << 20;

const BYTE: Element = Element { format: Some(Format::bits(8)), size: 1, lanes: None };

/// The vector that each cell of a buffer holds.
#[derive(Clone, Copy, PartialEq)]
pub struct Lanes {
    format: Format,
    /// The sizes, and then zeros.
    sizes: [u16; 6],
    /// Whether several elements share a byte, as those of a mask do.
    is_packed: bool,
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

    fn row_bytes(&self) -> u64 {
        let bits =
            if self.is_packed { self.format.width.into() } else { 8 * Element::new(Some(self.format)).size as u64 };
        (self.row_length() * bits).div_ceil(8)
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
        let mut lanes = Lanes { format, sizes: [0; 6], is_packed: matches!(format.width, 1 | 2 | 4) };
        for (dim, &size) in given.iter().enumerate() {
            *lanes.sizes.get_mut(dim)? = u16::try_from(size).ok().filter(|&size| size > 0)?;
        }
        let pitch = lanes.row_bytes().next_power_of_two();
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
            (None, Some(new)) => self.format.map(|_| {
                let lanes = Some(Lanes { is_packed: false, ..new });
                Element { size: self.size * new.count() as usize, lanes, ..wanted }
            }),
            (Some(old), Some(new)) if old.row_length() == new.row_length() => {
                let lanes = Some(Lanes { is_packed: old.is_packed, ..new });
                Some(Element { size: self.size / old.rows() as usize * new.rows() as usize, lanes, ..wanted })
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
        if lanes.is_packed {
            let (length, pitch) = (lanes.row_length() as i64, (size as u64 / lanes.rows()) as i64);
            let byte = |lane: i64, byte| self.load(address.saturating_add(lane / length * pitch + byte), BYTE);
            let lane = |lane: i64| recast_lanes(lane % length, 8, lanes.format.width, &|it| byte(lane, it));
            return vector.fill(|ordinal| lane(ordinal as i64)).map(|()| vector.into());
        }
        for (to, from) in vector.addresses().zip(lanes.addresses(address, size)) {
            vector.store(to, &self.load(from, vector.element)?)?;
        }
        Ok(vector.into())
    }

    pub(super) fn store_vector(&self, address: i64, size: usize, lanes: Lanes, vector: &Datum) -> Ran {
        if lanes.is_packed {
            let (length, pitch) = (lanes.row_length() as i64, (size as u64 / lanes.rows()) as i64);
            let mut bytes =
                (0..lanes.rows() as i64).flat_map(|row| (0..lanes.row_bytes() as i64).map(move |it| (row, it)));
            return bytes.try_for_each(|(row, byte)| {
                let lane = |it| if it < length { vector.lane(row * length + it) } else { Ok(Datum::int(0)) };
                self.store(
                    address.saturating_add(row * pitch + byte),
                    BYTE,
                    &recast_lanes(byte, lanes.format.width, 8, &lane)?,
                )
            });
        }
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

/// Element number `lane` of `to` bits, given the elements of `from` bits. The first element has the lowest bits.
pub fn recast(lane: i64, from: u32, to: u32, source: &dyn Fn(i64) -> Ran<Int>) -> Ran<Int> {
    let (start, width) = (lane * i64::from(to), i64::from(from));
    let mut bits = BigInt::ZERO;
    for part in (start / width..=(start + i64::from(to) - 1) / width).rev() {
        bits = bits << from | source(part)?.unsigned(from).to_big();
    }
    Ok(Int::from(bits >> (start % width)).wrap(to))
}

/// The same for elements that may be poison, which spoils each new element that has one of their bits.
pub fn recast_lanes(lane: i64, from: u32, to: u32, source: &dyn Fn(i64) -> Ran<Datum>) -> Ran<Datum> {
    let number = |part| match source(part)? {
        Datum::Number(number) => Ok(number),
        other => Err(unusable(&other)),
    };
    recast(lane, from, to, &number).map(Datum::Number).or_else(|stop| stop.poison.map(Datum::Poison).ok_or(stop))
}
