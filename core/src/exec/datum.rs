//! What a value is while a program runs, and what its type says of that.

use std::rc::Rc;

use super::scalar::{Cause, Format, dense_number, number_of};
use super::{Aggregate, Dims, Element, Ran, View, unusable};
use crate::ir::{Attr, DYNAMIC, Int, Ir, Op, Type};

#[derive(Clone)]
pub enum Datum {
    /// The bits of an integer or a float; see [`scalar`](super::scalar).
    Number(Int),
    Poison(Poison),
    /// A memref. A vector or a tensor is one too, onto memory that nothing else writes.
    View(Rc<View>),
    /// A position in [`Outline::functions`](super::Outline::functions).
    Function(usize),
    /// The members of a struct or an array.
    Aggregate(Rc<Vec<Datum>>),
}

#[derive(Clone, Copy, Debug)]
pub struct Poison {
    pub op: Option<Op>,
    pub cause: Cause,
}

impl Poison {
    pub fn is_from_overflow(self) -> bool {
        matches!(self.cause, Cause::Overflow | Cause::IndexOverflow)
    }
}

impl Datum {
    /// What a cell or a slot holds before anything is put there.
    pub const UNWRITTEN: Datum = Datum::Poison(Poison { op: None, cause: Cause::Unwritten });

    #[inline]
    pub fn int(value: i64) -> Datum {
        Datum::Number(Int::Small(value))
    }

    pub fn poison(op: Op, cause: Cause) -> Datum {
        Datum::Poison(Poison { op: Some(op), cause })
    }

    /// An integer that an op depends on.
    #[inline]
    pub fn as_int(&self) -> Ran<i64> {
        if let Datum::Number(Int::Small(value)) = self { Ok(*value) } else { Err(unusable(self)) }
    }

    pub fn as_view(&self) -> Option<&View> {
        if let Datum::View(view) = self { Some(view) } else { None }
    }
}

impl From<i64> for Datum {
    fn from(value: i64) -> Datum {
        Datum::int(value)
    }
}

impl From<View> for Datum {
    fn from(view: View) -> Datum {
        Datum::View(Rc::new(view))
    }
}

/// As much of a type as it takes to make, store and show a value of it.
#[derive(Clone, PartialEq)]
pub enum Sort {
    Number(Format),
    Shaped(Rc<Shape>),
    /// An address, as a number. It also tells which allocation it belongs to.
    Pointer,
    Aggregate(Rc<Aggregate>),
    /// A value that can only be passed around. A generated one is a number that stands for it.
    Opaque,
}

/// Any size, stride or offset may be [`DYNAMIC`].
#[derive(Clone, PartialEq)]
pub struct Shape {
    /// `None` if it is unranked.
    pub sizes: Option<Dims>,
    /// The strides and the offset; `None` for rows that follow each other from offset zero.
    pub layout: Option<(Dims, i64)>,
    pub element: Sort,
    /// Whether it can be written, unlike a vector or a tensor.
    pub is_buffer: bool,
}

/// The record of a dialect that knows the sort of some types.
pub struct Sorts(pub fn(&Ir, Type) -> Option<Sort>);

impl Sort {
    pub fn of(ir: &Ir, ty: Type) -> Sort {
        if let Some(format) = Format::of(ir, ty) {
            return Sort::Number(format);
        }
        if let Some(element) = ir.element_type(ty).filter(|_| !ir.is_memref(ty)) {
            return Shape::dense(ir.shape(ty), Sort::of(ir, element), false).into();
        }
        let mut known = ir.registry().dialects().flat_map(|dialect| dialect.records::<Sorts>());
        known.find_map(|sorts| sorts.0(ir, ty)).unwrap_or(Sort::Opaque)
    }

    pub fn is_buffer(&self) -> bool {
        self.shape().is_some_and(|shape| shape.is_buffer)
    }

    pub fn shape(&self) -> Option<&Rc<Shape>> {
        if let Sort::Shaped(shape) = self { Some(shape) } else { None }
    }

    pub fn format(&self) -> Option<Format> {
        match self {
            Sort::Number(format) => Some(*format),
            Sort::Pointer => Some(Format::INDEX),
            _ => None,
        }
    }

    /// How a value of this sort lies in a buffer.
    pub fn as_element(&self) -> Element {
        self.shape().and_then(|shape| Element::of_vector(shape)).unwrap_or_else(|| Element::new(self.format()))
    }
}

impl From<Shape> for Sort {
    fn from(shape: Shape) -> Sort {
        Sort::Shaped(Rc::new(shape))
    }
}

impl Shape {
    /// With rows that follow each other.
    pub fn dense(sizes: Option<&[i64]>, element: Sort, is_buffer: bool) -> Shape {
        Shape { sizes: sizes.map(Dims::from_slice), layout: None, element, is_buffer }
    }

    pub fn has_dynamic_layout(&self) -> bool {
        self.layout.as_ref().is_some_and(|(strides, offset)| *offset == DYNAMIC || strides.contains(&DYNAMIC))
    }

    /// Whether a value of these sizes has this shape.
    pub fn admits_sizes(&self, sizes: &[i64]) -> bool {
        self.sizes.as_ref().is_none_or(|stated| agrees(stated, sizes))
    }

    /// Whether `view` has the sizes and the layout that are stated. A stride that is never taken may be anything.
    pub fn admits(&self, view: &View) -> bool {
        let has_layout = match &self.layout {
            _ if self.sizes.is_none() || view.sizes.contains(&0) => true,
            None => view.offset == 0 && view.is_contiguous(),
            Some((strides, offset)) => {
                let mut taken = (0..view.sizes.len().min(strides.len())).filter(|&dim| view.sizes[dim] != 1);
                agrees(&[*offset], &[view.offset]) && taken.all(|dim| agrees(&[strides[dim]], &[view.strides[dim]]))
            }
        };
        self.admits_sizes(&view.sizes) && has_layout
    }
}

fn agrees(stated: &[i64], actual: &[i64]) -> bool {
    stated.len() == actual.len() && stated.iter().zip(actual).all(|(&stated, &it)| stated == DYNAMIC || stated == it)
}

/// The numbers of an attribute.
#[derive(Clone)]
pub struct Constant {
    /// `None` for a scalar.
    pub sizes: Option<Dims>,
    /// In row-major order, or one for all.
    pub numbers: Vec<Int>,
}

impl Constant {
    /// `None` unless `attr` is a number, or dense and made of numbers.
    pub fn of(ir: &Ir, attr: Attr) -> Option<Constant> {
        let Some(dense) = ir.as_dense(attr) else {
            return Some(Constant { sizes: None, numbers: vec![number_of(ir, attr)?] });
        };
        let format = Format::of(ir, ir.element_or_self(dense.ty))?;
        let numbers = (0..dense.data().count()).map(|index| dense_number(dense, index, format)).collect();
        Some(Constant { sizes: Some(Dims::from_slice(ir.shape(dense.ty)?)), numbers })
    }

    pub fn at(&self, index: usize) -> Datum {
        self.numbers.get(index).or(self.numbers.first()).cloned().map_or(Datum::UNWRITTEN, Datum::Number)
    }
}
