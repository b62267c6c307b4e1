//! Ops whose custom syntax is not known, and which are kept as the text that spelt them.
//!
//! Such an op is unregistered, so it may do anything. Its text stands where its properties would.

use super::{Attr, AttrKind, Ir, Name, Op, Part, Type, TypeKind};

/// The text of an op from its name on, less all that is spelt differently from one printing to the next.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct AsWritten {
    /// Where the op stands in the input. It tells two ops of the same text apart, and its copies share it.
    pub offset: u32,
    /// The name, with or without its dialect.
    pub name: String,
    pub text: String,
    /// What was cut out of the text, and at which offset.
    pub holes: Vec<(usize, Hole)>,
    /// The symbol references in the text.
    pub symbols: Vec<Attr>,
    /// The symbol that the op may define, as `tt.func public @f` does.
    pub leading_symbol: Option<Name>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hole {
    Operand(usize),
    Successor(usize),
    /// `has_label` is false where the text around the region declares its entry arguments.
    Region {
        position: usize,
        has_label: bool,
    },
    /// An entry argument that the text declares.
    Argument {
        region: usize,
        position: usize,
    },
    /// Where the location of such an argument goes.
    ArgumentLocation {
        region: usize,
        position: usize,
    },
    /// An alias, a `distinct` attribute or a resource.
    Part(Part),
    Newline,
}

impl Ir {
    pub fn as_written(&self, op: Op) -> Option<&AsWritten> {
        if let AttrKind::AsWritten(written) = self.attr_kind(self.props(op)) { Some(written) } else { None }
    }

    /// Whether `op` is kept as written. Its operands are then in the order of its text, and it shows no attributes.
    pub fn is_as_written(&self, op: Op) -> bool {
        self.as_written(op).is_some()
    }

    /// Whether the program has ever had an op that is kept as written.
    pub fn may_have_ops_as_written(&self) -> bool {
        self.interned_attrs().any(|attr| matches!(self.attr_kind(attr), AttrKind::AsWritten(_)))
    }

    /// The first op in the program that is kept as written.
    pub fn first_op_as_written(&self) -> Option<Op> {
        self.may_have_ops_as_written().then(|| self.descendants(self.root()).find(|&op| self.is_as_written(op)))?
    }

    /// A type that is not known, and so is equal to no other.
    pub fn new_unknown_type(&self) -> Type {
        self.make_type(TypeKind::Unknown(self.types.len() as u32))
    }

    pub fn is_unknown_type(&self, ty: Type) -> bool {
        matches!(self.type_kind(ty), TypeKind::Unknown(_))
    }
}
