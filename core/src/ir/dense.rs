//! The elements of a constant vector or tensor.

use num_bigint::BigInt;

use super::{Attr, AttrKind, Int, Ir, Type, TypeKind, limits};

/// Elements in row-major order. If all are equal, a splat, only one is stored.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Dense {
    pub ty: Type,
    data: DenseData,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum DenseData {
    /// Each number takes whole little-endian bytes, with zeros above its width. A complex element is two numbers.
    Numbers { bytes: Vec<u8>, element_size: usize },
    /// The elements of any type that is not a number.
    Strings(Vec<Vec<u8>>),
}

impl DenseData {
    /// No elements yet, of type `element`.
    pub fn new(ir: &Ir, element: Type) -> DenseData {
        let (number, parts) = ir.complex_part(element).map_or((element, 1), |part| (part, 2));
        match ir.bit_width(number) {
            Some(width) => DenseData::Numbers { bytes: Vec::new(), element_size: parts * bytes_for(width) },
            None => DenseData::Strings(Vec::new()),
        }
    }

    /// Appends an integer, or a part of a complex one.
    pub fn push_int(&mut self, value: &Int, width: u32) {
        let DenseData::Numbers { bytes, .. } = self else { panic!("a number among strings") };
        let end = bytes.len() + bytes_for(width);
        match value {
            Int::Small(small) if width <= 64 => {
                let low = *small as u128 & ((1 << width) - 1);
                bytes.extend(&low.to_le_bytes()[..bytes_for(width)]);
            }
            _ => bytes.extend(value.unsigned(width).to_big().to_bytes_le().1),
        }
        bytes.resize(end, 0);
    }

    /// Appends the bits of a float, or of a part of a complex one.
    pub fn push_bits(&mut self, bits: u128, width: u32) {
        let DenseData::Numbers { bytes, .. } = self else { panic!("a number among strings") };
        bytes.extend(&bits.to_le_bytes()[..bytes_for(width)]);
    }

    fn push_attr(&mut self, ir: &Ir, attr: Attr) {
        let width = |ty: &Type| ir.bit_width(*ty).expect("a number has a width");
        match (ir.attr_kind(attr), &mut *self) {
            (AttrKind::String(text, _), DenseData::Strings(strings)) => strings.push(text.clone()),
            (AttrKind::Int(ty, value), _) => self.push_int(value, width(ty)),
            (AttrKind::Float(ty, bits), _) => self.push_bits(*bits, width(ty)),
            (AttrKind::Array(parts), _) => parts.iter().for_each(|&part| self.push_attr(ir, part)),
            _ => panic!("not an element of a dense attribute"),
        }
    }

    pub fn count(&self) -> usize {
        match self {
            DenseData::Numbers { bytes, element_size } => bytes.len() / element_size,
            DenseData::Strings(strings) => strings.len(),
        }
    }

    fn get(&self, index: usize) -> &[u8] {
        match self {
            DenseData::Numbers { bytes, element_size } => &bytes[index * element_size..][..*element_size],
            DenseData::Strings(strings) => &strings[index],
        }
    }

    fn keep_first(&mut self) {
        match self {
            DenseData::Numbers { bytes, element_size } => *bytes = bytes[..*element_size].to_vec(),
            DenseData::Strings(strings) => strings.truncate(1),
        }
    }
}

/// How many bytes a number of `width` bits takes in a dense attribute.
pub fn bytes_for(width: u32) -> usize {
    width.div_ceil(8).max(1) as usize
}

/// The bits of a stored number that is at most 128 bits wide.
pub fn read_bits(bytes: &[u8]) -> u128 {
    bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u128::from(byte))
}

/// A stored integer, sign-extended from `width`.
pub fn read_int(bytes: &[u8], width: u32) -> Int {
    let value =
        if width <= 64 { Int::Small(read_bits(bytes) as i64) } else { BigInt::from_signed_bytes_le(bytes).into() };
    value.wrap(width)
}

impl Dense {
    pub fn data(&self) -> &DenseData {
        &self.data
    }

    pub fn is_splat(&self) -> bool {
        self.data.count() == 1
    }

    /// The bytes of an element. In a splat, any index will do.
    pub fn raw(&self, index: usize) -> &[u8] {
        self.data.get(if self.is_splat() { 0 } else { index })
    }

    /// An element as an attribute; a complex one is an array of its two parts.
    pub fn element(&self, ir: &Ir, index: usize) -> Attr {
        let (element, bytes) = (ir.element_or_self(self.ty), self.raw(index));
        let scalar = |ty, bytes: &[u8]| {
            ir.make_attr(match ir.int_width(ty) {
                Some(width) => AttrKind::Int(ty, read_int(bytes, width)),
                None if ir.is_float(ty) => AttrKind::Float(ty, read_bits(bytes)),
                None => AttrKind::String(bytes.to_vec(), ty),
            })
        };
        match ir.complex_part(element) {
            Some(part) => ir.array_attr(bytes.chunks(bytes.len() / 2).map(|half| scalar(part, half)).collect()),
            None => scalar(element, bytes),
        }
    }

    /// The one element of a splat.
    pub fn splat(&self, ir: &Ir) -> Option<Attr> {
        self.is_splat().then(|| self.element(ir, 0))
    }

    /// The elements that are stored: one for a splat, however large its type, and otherwise all.
    pub fn stored<'a>(&'a self, ir: &'a Ir) -> impl ExactSizeIterator<Item = Attr> + 'a {
        (0..self.data.count()).map(move |index| self.element(ir, index))
    }
}

impl Ir {
    /// The type of both parts of a complex type.
    pub fn complex_part(&self, ty: Type) -> Option<Type> {
        if let TypeKind::Complex(part) = self.type_kind(ty) { Some(*part) } else { None }
    }

    /// A dense attribute of a shaped type, from all its elements or from one for a splat.
    pub fn dense_attr(&self, ty: Type, elements: impl IntoIterator<Item = Attr>) -> Attr {
        let mut data = DenseData::new(self, self.element_or_self(ty));
        elements.into_iter().for_each(|element| data.push_attr(self, element));
        self.dense_attr_from(ty, data)
    }

    /// Like [`dense_attr`](Self::dense_attr), from packed elements. This also reshapes or bitcasts another's data.
    pub fn dense_attr_from(&self, ty: Type, mut data: DenseData) -> Attr {
        if data.count() > 1 && (1..data.count()).all(|index| data.get(index) == data.get(0)) {
            data.keep_first();
        }
        self.make_attr(AttrKind::Dense(Dense { ty, data }))
    }

    /// Counts `bytes` of elements that a fold is about to compute, unless they would go past the limit.
    pub fn reserve_folded(&self, bytes: usize) -> bool {
        let total = self.folded_bytes.get().checked_add(bytes).filter(|&total| total <= limits::FOLDED);
        total.inspect(|&total| self.folded_bytes.set(total)).is_some()
    }

    /// `scalar` in every element of `ty`; for a scalar type, `scalar` itself.
    pub fn splat_attr(&self, ty: Type, scalar: Attr) -> Attr {
        if self.element_type(ty).is_some() { self.dense_attr(ty, [scalar]) } else { scalar }
    }

    /// The one element of a splat; any other attribute as it is.
    pub fn splat_or_self(&self, attr: Attr) -> Attr {
        self.as_dense(attr).and_then(|dense| dense.splat(self)).unwrap_or(attr)
    }
}
