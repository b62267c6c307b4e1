//! Attributes: the constant data on ops and in types.

use super::{
    AffineMap, AsWritten, Attr, Dense, Entity, EnumDef, Int, IntegerSet, Ir, Location, Name, Opaque, Shared, Type,
};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum AttrKind {
    Unit,
    /// Sign-extended from the type's width, whatever its signedness: `true` is -1.
    Int(Type, Int),
    /// The bits of the value in its own format, so that NaNs and zeros stay apart.
    Float(Type, u128),
    /// Any bytes. The type is `none` unless one is written.
    String(Vec<u8>, Type),
    Type(Type),
    Array(Vec<Attr>),
    /// Sorted by name.
    Dict(Vec<NamedAttr>),
    /// `@outer::@inner`.
    SymbolRef(Vec<Name>),
    AffineMap(AffineMap),
    IntegerSet(IntegerSet),
    Strided {
        strides: Vec<i64>,
        offset: i64,
    },
    /// `array<i64: 1, 2>` of an integer type up to 64 bits wide, sign-extended.
    Ints(Type, Vec<i64>),
    /// `array<f32: 1.0>` of any other element type.
    ScalarArray(Type, Vec<Attr>),
    Dense(Dense),
    Sparse {
        ty: Type,
        indices: Attr,
        values: Attr,
    },
    DenseResource {
        ty: Type,
        key: Name,
    },
    /// Equal only to itself: `id` tells it from others with the same payload.
    Distinct {
        id: u32,
        payload: Attr,
    },
    Location(Location),
    Enum(Shared<EnumDef>, u32),
    /// An attribute that a known dialect defines, such as `emitc.opaque`.
    Dialect {
        name: Name,
        params: Vec<Attr>,
    },
    /// An attribute of an unknown dialect. The type is `none` unless one is written.
    Opaque(Opaque, Type),
    /// What an op that is kept as written has in the place of properties.
    AsWritten(Box<AsWritten>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NamedAttr {
    pub name: Name,
    pub value: Attr,
}

impl Attr {
    pub const UNIT: Attr = Attr::at(0);
    pub const EMPTY_DICT: Attr = Attr::at(1);
    pub const FALSE: Attr = Attr::at(2);
    pub const TRUE: Attr = Attr::at(3);
    pub const UNKNOWN_LOC: Attr = Attr::at(4);

    pub fn bool(value: bool) -> Attr {
        if value { Attr::TRUE } else { Attr::FALSE }
    }
}

/// The attributes behind the constants above, in their order.
pub(super) fn predefined() -> [AttrKind; 5] {
    let bit = |value: i64| AttrKind::Int(Type::I1, value.into());
    [AttrKind::Unit, AttrKind::Dict(Vec::new()), bit(0), bit(-1), AttrKind::Location(Location::Unknown)]
}

impl Ir {
    pub fn attr_kind(&self, attr: Attr) -> &AttrKind {
        self.attrs.get(attr)
    }

    pub fn make_attr(&self, kind: AttrKind) -> Attr {
        self.attrs.intern(kind)
    }

    /// Every attribute ever made, in use or not.
    pub fn interned_attrs(&self) -> impl Iterator<Item = Attr> {
        (0..self.attrs.len()).map(Attr::from_index)
    }

    /// An integer or index attribute; the value wraps at the type's width.
    pub fn int_attr(&self, ty: Type, value: impl Into<Int>) -> Attr {
        let width = self.int_width(ty).expect("an integer attribute has an integer type");
        self.make_attr(AttrKind::Int(ty, value.into().wrap(width)))
    }

    pub fn index_attr(&self, value: i64) -> Attr {
        self.int_attr(Type::INDEX, value)
    }

    pub fn string_attr(&self, text: &str) -> Attr {
        self.make_attr(AttrKind::String(text.into(), Type::NONE))
    }

    pub fn type_attr(&self, ty: Type) -> Attr {
        self.make_attr(AttrKind::Type(ty))
    }

    pub fn array_attr(&self, elements: Vec<Attr>) -> Attr {
        self.make_attr(AttrKind::Array(elements))
    }

    /// `array<element: ...>`.
    pub fn ints_attr(&self, element: Type, mut values: Vec<i64>) -> Attr {
        if element == Type::I1 {
            values.iter_mut().for_each(|value| *value = -i64::from(*value != 0));
        }
        self.make_attr(AttrKind::Ints(element, values))
    }

    pub fn affine_map_attr(&self, map: AffineMap) -> Attr {
        self.make_attr(AttrKind::AffineMap(map))
    }

    pub fn enum_attr(&self, def: impl Into<Shared<EnumDef>>, value: u32) -> Attr {
        self.make_attr(AttrKind::Enum(def.into(), value))
    }

    /// An attribute that a known dialect defines. Its parameters are not checked.
    pub fn dialect_attr(&self, name: &str, params: Vec<Attr>) -> Attr {
        self.make_attr(AttrKind::Dialect { name: self.name(name), params })
    }

    /// A dictionary of entries that have different names.
    pub fn dict_attr(&self, mut entries: Vec<NamedAttr>) -> Attr {
        if entries.is_empty() {
            return Attr::EMPTY_DICT;
        }
        entries.sort_by_key(|entry| self.text(entry.name));
        self.make_attr(AttrKind::Dict(entries))
    }

    /// The entries of a dictionary; none of anything else.
    pub fn entries(&self, dictionary: Attr) -> &[NamedAttr] {
        if let AttrKind::Dict(entries) = self.attr_kind(dictionary) { entries } else { &[] }
    }

    pub fn lookup(&self, dictionary: Attr, name: &str) -> Option<Attr> {
        if dictionary == Attr::EMPTY_DICT {
            return None;
        }
        self.entries(dictionary).iter().find(|entry| self.text(entry.name) == name).map(|entry| entry.value)
    }

    /// `dictionary` with an entry set or, given `None`, removed.
    pub fn with_entry(&self, dictionary: Attr, name: &str, value: Option<Attr>) -> Attr {
        let name = self.name(name);
        let mut entries = self.entries(dictionary).to_vec();
        match (entries.iter().position(|entry| entry.name == name), value) {
            (Some(position), Some(value)) => entries[position].value = value,
            (Some(position), None) => _ = entries.remove(position),
            (None, Some(value)) => return self.dict_attr([&entries[..], &[NamedAttr { name, value }]].concat()),
            (None, None) => {}
        }
        self.make_attr(AttrKind::Dict(entries))
    }

    /// An integer attribute's value, read as signed, if that fits 64 bits.
    pub fn as_int(&self, attr: Attr) -> Option<i64> {
        if let AttrKind::Int(_, value) = self.attr_kind(attr) { value.to_i64() } else { None }
    }

    /// A string attribute that is valid UTF-8.
    pub fn as_str(&self, attr: Attr) -> Option<&str> {
        if let AttrKind::String(bytes, _) = self.attr_kind(attr) { str::from_utf8(bytes).ok() } else { None }
    }

    pub fn as_type(&self, attr: Attr) -> Option<Type> {
        if let AttrKind::Type(ty) = self.attr_kind(attr) { Some(*ty) } else { None }
    }

    pub fn as_array(&self, attr: Attr) -> Option<&[Attr]> {
        if let AttrKind::Array(elements) = self.attr_kind(attr) { Some(elements) } else { None }
    }

    pub fn as_ints(&self, attr: Attr) -> Option<&[i64]> {
        if let AttrKind::Ints(_, values) = self.attr_kind(attr) { Some(values) } else { None }
    }

    pub fn as_affine_map(&self, attr: Attr) -> Option<&AffineMap> {
        if let AttrKind::AffineMap(map) = self.attr_kind(attr) { Some(map) } else { None }
    }

    pub fn as_integer_set(&self, attr: Attr) -> Option<&IntegerSet> {
        if let AttrKind::IntegerSet(set) = self.attr_kind(attr) { Some(set) } else { None }
    }

    pub fn as_dense(&self, attr: Attr) -> Option<&Dense> {
        if let AttrKind::Dense(dense) = self.attr_kind(attr) { Some(dense) } else { None }
    }

    pub fn as_enum(&self, attr: Attr) -> Option<u32> {
        if let AttrKind::Enum(_, value) = self.attr_kind(attr) { Some(*value) } else { None }
    }

    /// The value of an integer attribute that stands for a case of an enum, read as unsigned.
    pub fn as_keyword_value(&self, attr: Attr) -> Option<u32> {
        let AttrKind::Int(ty, value) = self.attr_kind(attr) else { return None };
        value.unsigned(self.int_width(*ty)?).to_i64()?.try_into().ok()
    }

    /// The name and the parameters of an attribute that a known dialect defines.
    pub fn as_dialect_attr(&self, attr: Attr) -> Option<(&str, &[Attr])> {
        if let AttrKind::Dialect { name, params } = self.attr_kind(attr) {
            Some((self.text(*name), params))
        } else {
            None
        }
    }

    /// The name in a reference such as `@f`, which has one part.
    pub fn as_flat_symbol(&self, attr: Attr) -> Option<&str> {
        match self.attr_kind(attr) {
            AttrKind::SymbolRef(path) if path.len() == 1 => Some(self.text(path[0])),
            _ => None,
        }
    }

    /// The type of an attribute that has one.
    pub fn attr_type(&self, attr: Attr) -> Option<Type> {
        match self.attr_kind(attr) {
            AttrKind::Int(ty, _)
            | AttrKind::Float(ty, _)
            | AttrKind::String(_, ty)
            | AttrKind::Dense(Dense { ty, .. })
            | AttrKind::Sparse { ty, .. }
            | AttrKind::DenseResource { ty, .. }
            | AttrKind::Opaque(_, ty) => Some(*ty),
            _ => None,
        }
    }
}
