//! Types.

use super::{Attr, Entity, FloatKind, Ir, Name, Opaque, Type};

/// A size, stride or offset that is known only at run time: `?`.
pub const DYNAMIC: i64 = i64::MIN;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum TypeKind {
    Index,
    Int(u32, Signedness),
    Float(FloatKind),
    None,
    Complex(Type),
    Tuple(Vec<Type>),
    Function(FunctionType),
    Vector(VectorType),
    Tensor(TensorType),
    UnrankedTensor(Type),
    MemRef(MemRefType),
    UnrankedMemRef {
        element: Type,
        space: Option<Attr>,
    },
    /// A type that a known dialect defines, such as `emitc.ptr`.
    Dialect {
        name: Name,
        params: Vec<Attr>,
    },
    /// A type of an unknown dialect.
    Opaque(Opaque),
    /// The type of a value that only ops kept as written define and use, where their text does not tell it.
    Unknown(u32),
}

/// Whether an integer type says how its bits are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Signedness {
    /// `i32`.
    Signless,
    /// `si32`.
    Signed,
    /// `ui32`.
    Unsigned,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FunctionType {
    pub inputs: Vec<Type>,
    pub results: Vec<Type>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct VectorType {
    pub shape: Vec<i64>,
    /// One flag for each dimension.
    pub scalable: Vec<bool>,
    pub element: Type,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TensorType {
    pub shape: Vec<i64>,
    pub element: Type,
    pub encoding: Option<Attr>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MemRefType {
    pub shape: Vec<i64>,
    pub element: Type,
    /// `None` is the identity map.
    pub layout: Option<Attr>,
    /// `None` is the default space, which `0` also spells.
    pub space: Option<Attr>,
}

impl Type {
    /// `index`.
    pub const INDEX: Type = Type::at(0);
    /// `i1`.
    pub const I1: Type = Type::at(1);
    /// `i8`.
    pub const I8: Type = Type::at(2);
    /// `i32`.
    pub const I32: Type = Type::at(3);
    /// `i64`.
    pub const I64: Type = Type::at(4);
    /// `f32`.
    pub const F32: Type = Type::at(5);
    /// `f64`.
    pub const F64: Type = Type::at(6);
    /// `none`.
    pub const NONE: Type = Type::at(7);
}

/// The types behind the constants above, in their order.
pub(super) fn predefined() -> [TypeKind; 8] {
    let int = |width| TypeKind::Int(width, Signedness::Signless);
    let float = TypeKind::Float;
    [TypeKind::Index, int(1), int(8), int(32), int(64), float(FloatKind::F32), float(FloatKind::F64), TypeKind::None]
}

impl Ir {
    pub fn type_kind(&self, ty: Type) -> &TypeKind {
        self.types.get(ty)
    }

    /// Every type ever made, in use or not.
    pub fn interned_types(&self) -> impl Iterator<Item = Type> {
        (0..self.types.len()).map(Type::from_index)
    }

    pub fn make_type(&self, mut kind: TypeKind) -> Type {
        // Spellings of one type must get one id.
        if let TypeKind::MemRef(MemRefType { layout, .. }) = &mut kind {
            layout.take_if(|layout| {
                self.as_affine_map(*layout).is_some_and(|map| map.is_identity(self) && map.symbols == 0)
            });
        }
        if let TypeKind::MemRef(MemRefType { space, .. }) | TypeKind::UnrankedMemRef { space, .. } = &mut kind {
            space.take_if(|space| self.as_int(*space) == Some(0));
        }
        self.types.intern(kind)
    }

    /// A signless integer type.
    pub fn int_type(&self, width: u32) -> Type {
        self.make_type(TypeKind::Int(width, Signedness::Signless))
    }

    pub fn function_type(&self, inputs: Vec<Type>, results: Vec<Type>) -> Type {
        self.make_type(TypeKind::Function(FunctionType { inputs, results }))
    }

    /// A memref with the identity layout, in the default space.
    pub fn memref_type(&self, shape: Vec<i64>, element: Type) -> Type {
        self.make_type(TypeKind::MemRef(MemRefType { shape, element, layout: None, space: None }))
    }

    pub fn tensor_type(&self, shape: Vec<i64>, element: Type) -> Type {
        self.make_type(TypeKind::Tensor(TensorType { shape, element, encoding: None }))
    }

    /// A type that a known dialect defines. Its parameters are not checked.
    pub fn dialect_type(&self, name: &str, params: Vec<Attr>) -> Type {
        self.make_type(TypeKind::Dialect { name: self.name(name), params })
    }

    /// The name and the parameters of a type that a known dialect defines.
    pub fn as_dialect_type(&self, ty: Type) -> Option<(&str, &[Attr])> {
        if let TypeKind::Dialect { name, params } = self.type_kind(ty) {
            Some((self.text(*name), params))
        } else {
            None
        }
    }

    pub fn as_function(&self, ty: Type) -> Option<&FunctionType> {
        if let TypeKind::Function(function) = self.type_kind(ty) { Some(function) } else { None }
    }

    pub fn as_vector(&self, ty: Type) -> Option<&VectorType> {
        if let TypeKind::Vector(vector) = self.type_kind(ty) { Some(vector) } else { None }
    }

    /// A ranked tensor.
    pub fn as_tensor(&self, ty: Type) -> Option<&TensorType> {
        if let TypeKind::Tensor(tensor) = self.type_kind(ty) { Some(tensor) } else { None }
    }

    /// A ranked memref.
    pub fn as_memref(&self, ty: Type) -> Option<&MemRefType> {
        if let TypeKind::MemRef(memref) = self.type_kind(ty) { Some(memref) } else { None }
    }

    pub fn float_kind(&self, ty: Type) -> Option<FloatKind> {
        if let TypeKind::Float(kind) = self.type_kind(ty) { Some(*kind) } else { None }
    }

    /// The width of an integer type; `index` counts as 64 bits.
    pub fn int_width(&self, ty: Type) -> Option<u32> {
        match self.type_kind(ty) {
            TypeKind::Index => Some(64),
            TypeKind::Int(width, _) => Some(*width),
            _ => None,
        }
    }

    /// The width of an integer, index or float type.
    pub fn bit_width(&self, ty: Type) -> Option<u32> {
        self.int_width(ty).or_else(|| self.float_kind(ty).map(FloatKind::width))
    }

    /// An integer type of any signedness; not `index`.
    pub fn is_int(&self, ty: Type) -> bool {
        matches!(self.type_kind(ty), TypeKind::Int(..))
    }

    pub fn is_signless_int(&self, ty: Type) -> bool {
        matches!(self.type_kind(ty), TypeKind::Int(_, Signedness::Signless))
    }

    pub fn is_unsigned_int(&self, ty: Type) -> bool {
        matches!(self.type_kind(ty), TypeKind::Int(_, Signedness::Unsigned))
    }

    pub fn is_float(&self, ty: Type) -> bool {
        self.float_kind(ty).is_some()
    }

    /// Whether `ty` is a memref, ranked or not.
    pub fn is_memref(&self, ty: Type) -> bool {
        // The predefined types, which are the commonest, need no look-up.
        ty > Type::NONE && matches!(self.type_kind(ty), TypeKind::MemRef(_) | TypeKind::UnrankedMemRef { .. })
    }

    /// Whether `ty` is a tensor, ranked or not.
    pub fn is_tensor(&self, ty: Type) -> bool {
        matches!(self.type_kind(ty), TypeKind::Tensor(_) | TypeKind::UnrankedTensor(_))
    }

    /// The sizes of a vector, or of a ranked tensor or memref.
    pub fn shape(&self, ty: Type) -> Option<&[i64]> {
        match self.type_kind(ty) {
            TypeKind::Vector(VectorType { shape, .. })
            | TypeKind::Tensor(TensorType { shape, .. })
            | TypeKind::MemRef(MemRefType { shape, .. }) => Some(shape),
            _ => None,
        }
    }

    pub fn rank(&self, ty: Type) -> Option<usize> {
        self.shape(ty).map(<[i64]>::len)
    }

    pub fn has_static_shape(&self, ty: Type) -> bool {
        self.shape(ty).is_some_and(|shape| !shape.contains(&DYNAMIC))
    }

    /// How many elements a static shape has, if that fits.
    pub fn element_count(&self, ty: Type) -> Option<i64> {
        let shape = self.shape(ty).filter(|shape| !shape.contains(&DYNAMIC))?;
        shape.iter().try_fold(1i64, |count, &size| count.checked_mul(size))
    }

    /// The element type of a vector, tensor or memref.
    pub fn element_type(&self, ty: Type) -> Option<Type> {
        match self.type_kind(ty) {
            TypeKind::Vector(VectorType { element, .. })
            | TypeKind::Tensor(TensorType { element, .. })
            | TypeKind::UnrankedTensor(element)
            | TypeKind::MemRef(MemRefType { element, .. })
            | TypeKind::UnrankedMemRef { element, .. } => Some(*element),
            _ => None,
        }
    }

    pub fn element_or_self(&self, ty: Type) -> Type {
        self.element_type(ty).unwrap_or(ty)
    }

    /// The same container of another element type; for a scalar, that type itself.
    pub fn with_element(&self, ty: Type, new: Type) -> Type {
        let mut kind = self.type_kind(ty).clone();
        match &mut kind {
            TypeKind::Vector(VectorType { element, .. })
            | TypeKind::Tensor(TensorType { element, .. })
            | TypeKind::UnrankedTensor(element)
            | TypeKind::MemRef(MemRefType { element, .. })
            | TypeKind::UnrankedMemRef { element, .. } => *element = new,
            _ => return new,
        }
        self.make_type(kind)
    }

    /// The layout, unless it is an identity map. One with symbols makes another type, but is not printed either.
    pub fn shown_layout(&self, memref: &MemRefType) -> Option<Attr> {
        memref.layout.filter(|&layout| !self.as_affine_map(layout).is_some_and(|map| map.is_identity(self)))
    }

    pub fn memory_space(&self, ty: Type) -> Option<Attr> {
        match self.type_kind(ty) {
            TypeKind::MemRef(MemRefType { space, .. }) | TypeKind::UnrankedMemRef { space, .. } => *space,
            _ => None,
        }
    }
}

/// Whether two shapes can be the same at run time.
pub fn shapes_agree(left: &[i64], right: &[i64]) -> bool {
    left.len() == right.len() && left.iter().zip(right).all(|(&a, &b)| a == b || a == DYNAMIC || b == DYNAMIC)
}
