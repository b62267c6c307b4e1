//! What `loc(...)` holds.

use rustc_hash::FxHashSet;

use super::{Attr, AttrKind, Ir, Name};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Location {
    Unknown,
    /// Lines and columns. A point ends where it starts.
    File {
        file: Name,
        start: (u32, u32),
        end: (u32, u32),
    },
    Named {
        name: Name,
        child: Option<Attr>,
    },
    CallSite {
        callee: Attr,
        caller: Attr,
    },
    Fused {
        parts: Vec<Attr>,
        metadata: Option<Attr>,
    },
    /// A byte of the input, standing for its file, line and column inside a location that a pass made.
    Input(u32),
}

impl Ir {
    pub fn location_attr(&self, location: Location) -> Attr {
        self.make_attr(AttrKind::Location(location))
    }

    pub fn as_location(&self, attr: Attr) -> Option<&Location> {
        if let AttrKind::Location(location) = self.attr_kind(attr) { Some(location) } else { None }
    }

    pub fn file_location(&self, file: &str, line_and_column: (u32, u32)) -> Attr {
        self.location_attr(Location::File { file: self.name(file), start: line_and_column, end: line_and_column })
    }

    /// Several locations as one: flattened, each once, and without the unknown ones.
    pub fn fused_location(&self, locations: &[Attr], metadata: Option<Attr>) -> Attr {
        let flattened = locations.iter().flat_map(|location| match self.as_location(*location) {
            Some(Location::Fused { parts, metadata: inner }) if *inner == metadata => &parts[..],
            Some(Location::Unknown) => &[][..],
            _ => std::slice::from_ref(location),
        });
        let mut seen = FxHashSet::default();
        let parts: Vec<Attr> = flattened.copied().filter(|&part| seen.insert(part)).collect();
        match (parts.len(), metadata) {
            (0, None) => Attr::UNKNOWN_LOC,
            (1, None) => parts[0],
            (0, Some(_)) => self.location_attr(Location::Fused { parts: vec![Attr::UNKNOWN_LOC], metadata }),
            _ => self.location_attr(Location::Fused { parts, metadata }),
        }
    }
}
