//! What the names of C++ classes mean in `isa<...>`.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Datum;
use crate::ir::{Attr, AttrKind, FloatKind, Ir, Opaque, Type, TypeKind};

#[derive(Clone)]
pub enum Class {
    Types(fn(&Ir, Type) -> bool),
    Attrs(fn(&Ir, Attr) -> bool),
    Only(Type),
    Float(FloatKind),
    /// A `DenseArrayAttr` of integers or floats of this width.
    DenseArray {
        is_float: bool,
        width: u32,
    },
    /// A dialect's type or attribute. Without a mnemonic, any of the dialect's that is kept as written may be one.
    Named {
        dialect: String,
        mnemonic: String,
    },
}

macro_rules! kinds {
    ($class:ident, $kind:ident, $pattern:pat) => {
        Class::$class(|ir, it| matches!(ir.$kind(it), $pattern))
    };
}

const BUILTIN: &[(&str, Class)] = &[
    ("Type", Class::Types(|_, _| true)),
    ("IndexType", Class::Only(Type::INDEX)),
    ("NoneType", Class::Only(Type::NONE)),
    ("IntegerType", Class::Types(Ir::is_int)),
    ("FloatType", Class::Types(Ir::is_float)),
    ("BFloat16Type", Class::Float(FloatKind::BF16)),
    ("FloatTF32Type", Class::Float(FloatKind::TF32)),
    ("ComplexType", kinds!(Types, type_kind, TypeKind::Complex(_))),
    ("TupleType", kinds!(Types, type_kind, TypeKind::Tuple(_))),
    ("FunctionType", kinds!(Types, type_kind, TypeKind::Function(_))),
    ("ShapedType", Class::Types(|ir, ty| ir.element_type(ty).is_some())),
    ("VectorType", kinds!(Types, type_kind, TypeKind::Vector(_))),
    ("FixedVectorType", Class::Types(|ir, ty| ir.as_vector(ty).is_some_and(|it| !it.scalable.contains(&true)))),
    ("ScalableVectorType", Class::Types(|ir, ty| ir.as_vector(ty).is_some_and(|it| it.scalable.contains(&true)))),
    ("TensorType", Class::Types(Ir::is_tensor)),
    ("RankedTensorType", kinds!(Types, type_kind, TypeKind::Tensor(_))),
    ("UnrankedTensorType", kinds!(Types, type_kind, TypeKind::UnrankedTensor(_))),
    ("BaseMemRefType", Class::Types(Ir::is_memref)),
    ("MemRefType", kinds!(Types, type_kind, TypeKind::MemRef(_))),
    ("UnrankedMemRefType", kinds!(Types, type_kind, TypeKind::UnrankedMemRef { .. })),
    ("ValueSemantics", Class::Types(|ir, ty| ir.is_tensor(ty) || ir.as_vector(ty).is_some())),
    ("Attribute", Class::Attrs(|_, _| true)),
    ("UnitAttr", kinds!(Attrs, attr_kind, AttrKind::Unit)),
    ("BoolAttr", kinds!(Attrs, attr_kind, AttrKind::Int(Type::I1, _))),
    ("IntegerAttr", kinds!(Attrs, attr_kind, AttrKind::Int(..))),
    ("FloatAttr", kinds!(Attrs, attr_kind, AttrKind::Float(..))),
    ("StringAttr", kinds!(Attrs, attr_kind, AttrKind::String(..))),
    ("TypeAttr", kinds!(Attrs, attr_kind, AttrKind::Type(_))),
    ("ArrayAttr", kinds!(Attrs, attr_kind, AttrKind::Array(_))),
    ("DictionaryAttr", kinds!(Attrs, attr_kind, AttrKind::Dict(_))),
    ("SymbolRefAttr", kinds!(Attrs, attr_kind, AttrKind::SymbolRef(_))),
    ("FlatSymbolRefAttr", Class::Attrs(|ir, attr| ir.as_flat_symbol(attr).is_some())),
    ("AffineMapAttr", kinds!(Attrs, attr_kind, AttrKind::AffineMap(_))),
    ("IntegerSetAttr", kinds!(Attrs, attr_kind, AttrKind::IntegerSet(_))),
    ("LocationAttr", kinds!(Attrs, attr_kind, AttrKind::Location(_))),
    ("TypedAttr", Class::Attrs(|ir, attr| ir.attr_type(attr).is_some() || ir.as_dialect_attr(attr).is_some())),
    ("DenseArrayAttr", kinds!(Attrs, attr_kind, AttrKind::Ints(..) | AttrKind::ScalarArray(..))),
    ("DenseBoolArrayAttr", Class::DenseArray { is_float: false, width: 1 }),
    ("DenseElementsAttr", kinds!(Attrs, attr_kind, AttrKind::Dense(_))),
    (
        "DenseIntElementsAttr",
        Class::Attrs(|ir, attr| dense_element(ir, attr).and_then(|it| ir.int_width(it)).is_some()),
    ),
    ("DenseFPElementsAttr", Class::Attrs(|ir, attr| dense_element(ir, attr).is_some_and(|it| ir.is_float(it)))),
    ("ElementsAttr", Class::Attrs(|ir, attr| ir.attr_type(attr).and_then(|ty| ir.element_type(ty)).is_some())),
];

fn dense_element(ir: &Ir, attr: Attr) -> Option<Type> {
    ir.element_type(ir.as_dense(attr)?.ty)
}

impl Class {
    fn builtin(name: &str) -> Option<Class> {
        let between = |prefix, suffix| name.strip_prefix(prefix)?.strip_suffix(suffix);
        if let Some(format) = between("Float", "Type")
            && let Some(kind) = FloatKind::all().find(|kind| kind.name().strip_prefix('f') == Some(format))
        {
            return Some(Class::Float(kind));
        }
        let width = |prefix| between(prefix, "ArrayAttr")?.parse().ok();
        let array = |prefix, is_float| width(prefix).map(|width| Class::DenseArray { is_float, width });
        let listed = || BUILTIN.iter().find(|row| row.0 == name).map(|row| row.1.clone());
        array("DenseI", false).or_else(|| array("DenseF", true)).or_else(listed)
    }

    pub fn is_of_types(&self) -> bool {
        matches!(self, Class::Types(_) | Class::Only(_) | Class::Float(_))
    }

    pub fn contains(&self, ir: &Ir, datum: &Datum) -> Option<bool> {
        Some(match (self, datum) {
            (Class::Types(test), Datum::Type(ty)) => test(ir, *ty),
            (Class::Attrs(test), Datum::Attr(attr)) => test(ir, *attr),
            (Class::Only(_) | Class::Float(_), Datum::Type(ty)) => self.only_type(ir) == Some(*ty),
            (Class::DenseArray { is_float, width }, Datum::Attr(attr)) => match *ir.attr_kind(*attr) {
                AttrKind::Ints(ty, _) | AttrKind::ScalarArray(ty, _) => {
                    ir.is_float(ty) == *is_float && ir.bit_width(ty) == Some(*width)
                }
                _ => false,
            },
            (Class::Named { dialect, mnemonic }, _) => {
                let is_defined = |name: &str| name.split_once('.') == Some((dialect, mnemonic));
                let is_written = |opaque: &Opaque| {
                    let ends = |rest: &str| !rest.starts_with(|next: char| next.is_alphanumeric() || next == '_');
                    ir.text(opaque.dialect) == dialect
                        && (mnemonic.is_empty() || opaque.text.strip_prefix(mnemonic).is_some_and(ends))
                };
                match *datum {
                    Datum::Type(ty) if let TypeKind::Opaque(opaque) = ir.type_kind(ty) => is_written(opaque),
                    Datum::Type(ty) => ir.as_dialect_type(ty).is_some_and(|it| is_defined(it.0)),
                    Datum::Attr(attr) => match ir.attr_kind(attr) {
                        AttrKind::Opaque(opaque, _) => is_written(opaque),
                        AttrKind::Enum(def, _) => is_defined(def.name()),
                        _ => ir.as_dialect_attr(attr).is_some_and(|it| is_defined(it.0)),
                    },
                    _ => return None,
                }
            }
            _ => return None,
        })
    }

    /// The type of a class that has only one.
    pub fn only_type(&self, ir: &Ir) -> Option<Type> {
        match self {
            Class::Only(ty) => Some(*ty),
            Class::Float(kind) => Some(ir.float_type(*kind)),
            Class::Named { dialect, mnemonic } => ir.type_without_params(dialect, mnemonic),
            _ => None,
        }
    }
}

/// The things that C++ names, by their names without namespaces.
pub struct Names<T>(FxHashMap<String, Vec<(String, T)>>);

/// The classes of the types and attributes that ODS defines.
#[derive(Default)]
pub struct Classes {
    pub names: Names<Class>,
    /// The parameters of types, as their accessors spell them.
    parameters: FxHashSet<String>,
}

impl<T> Default for Names<T> {
    fn default() -> Self {
        Names(FxHashMap::default())
    }
}

impl<T> Names<T> {
    pub fn add(&mut self, path: &str, thing: T) {
        self.0.entry(simple_name(path).to_owned()).or_default().push((within_mlir(path).to_owned(), thing));
    }

    /// `path` may lack namespaces at its start. The latest definition is the likeliest to be meant.
    pub fn get(&self, path: &str) -> Option<&T> {
        let (path, all) = (within_mlir(path), self.0.get(simple_name(path))?);
        all.iter().rfind(|(full, _)| full.ends_with(path) || path.ends_with(&full[..])).map(|(_, thing)| thing)
    }
}

impl Classes {
    pub fn class(&self, path: &str) -> Option<Class> {
        Class::builtin(within_mlir(path).trim_start_matches("OpTrait::")).or_else(|| self.names.get(path).cloned())
    }

    pub fn add_parameter(&mut self, name: &str) {
        self.parameters.insert(name.replace('_', "").to_ascii_lowercase());
    }

    pub fn is_parameter(&self, name: &str) -> bool {
        self.parameters.contains(&name.to_ascii_lowercase())
    }
}

fn within_mlir(path: &str) -> &str {
    path.trim().trim_start_matches("::").trim_start_matches("mlir::")
}

/// The `IntegerType` of `::mlir::IntegerType`.
pub fn simple_name(path: &str) -> &str {
    path.rsplit("::").next().unwrap_or(path).trim()
}
