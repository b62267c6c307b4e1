//! The sub-elements of types and attributes.

use super::{Attr, AttrKind, Hole, Ir, Location, Name, Type, TypeKind};

/// A type or an attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    Type(Type),
    Attr(Attr),
}

/// A type or attribute of an unknown dialect, kept as the text that follows the dialect's name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Opaque {
    pub dialect: Name,
    pub text: String,
    /// What was cut out of the text, and at which offset. An alias or a `distinct[0]<>` is spelt differently from
    /// one printing to the next, so it cannot stay as text.
    pub embedded: Vec<(usize, Part)>,
}

impl Ir {
    /// The types and attributes directly inside `whole`, in the order in which MLIR gives them aliases.
    pub fn parts(&self, whole: Part) -> Vec<Part> {
        match whole {
            Part::Type(ty) => self.type_parts(ty),
            Part::Attr(attr) => self.attr_parts(attr),
        }
    }

    fn type_parts(&self, ty: Type) -> Vec<Part> {
        let container = |element: &Type, attrs: &[Option<Attr>]| -> Vec<Part> {
            [Part::Type(*element)].into_iter().chain(attrs.iter().flatten().copied().map(Part::Attr)).collect()
        };
        match self.type_kind(ty) {
            TypeKind::Index | TypeKind::Int(..) | TypeKind::Float(_) | TypeKind::None | TypeKind::Unknown(_) => {
                Vec::new()
            }
            TypeKind::Complex(element) | TypeKind::UnrankedTensor(element) => container(element, &[]),
            TypeKind::Tuple(types) => types.iter().copied().map(Part::Type).collect(),
            TypeKind::Function(function) => {
                function.inputs.iter().chain(&function.results).copied().map(Part::Type).collect()
            }
            TypeKind::Vector(vector) => container(&vector.element, &[]),
            TypeKind::Tensor(tensor) => container(&tensor.element, &[tensor.encoding]),
            TypeKind::MemRef(memref) => container(&memref.element, &[self.shown_layout(memref), memref.space]),
            TypeKind::UnrankedMemRef { element, space } => container(element, &[*space]),
            TypeKind::Dialect { params, .. } => params.iter().map(|&param| self.param_part(param)).collect(),
            TypeKind::Opaque(opaque) => opaque.embedded.iter().map(|embedded| embedded.1).collect(),
        }
    }

    fn attr_parts(&self, attr: Attr) -> Vec<Part> {
        let attrs = |attrs: &[Attr]| attrs.iter().copied().map(Part::Attr).collect::<Vec<_>>();
        let mut parts = match self.attr_kind(attr) {
            AttrKind::Type(ty) => vec![Part::Type(*ty)],
            AttrKind::Array(elements) => attrs(elements),
            AttrKind::Dict(entries) => entries.iter().map(|entry| Part::Attr(entry.value)).collect(),
            AttrKind::Distinct { payload, .. } => attrs(&[*payload]),
            AttrKind::Location(Location::Named { child, .. }) => attrs(child.as_slice()),
            AttrKind::Location(Location::CallSite { callee, caller }) => attrs(&[*callee, *caller]),
            AttrKind::Location(Location::Fused { parts, metadata }) => attrs(&[metadata.as_slice(), parts].concat()),
            AttrKind::Dialect { params, .. } => params.iter().map(|&param| self.param_part(param)).collect(),
            AttrKind::Opaque(opaque, _) => opaque.embedded.iter().map(|embedded| embedded.1).collect(),
            AttrKind::AsWritten(written) => {
                let part = |&(_, hole): &(usize, Hole)| if let Hole::Part(part) = hole { Some(part) } else { None };
                written.holes.iter().filter_map(part).chain(attrs(&written.symbols)).collect()
            }
            _ => Vec::new(),
        };
        parts.extend(self.attr_type(attr).map(Part::Type));
        parts
    }

    /// A parameter that is a type is stored as a type attribute, which is no level of nesting of its own.
    fn param_part(&self, param: Attr) -> Part {
        self.as_type(param).map_or(Part::Attr(param), Part::Type)
    }
}
