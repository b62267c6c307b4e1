//! What an op's format is compiled to.

use std::ops::Range;

use super::OpState;
use crate::ir::{DeriveFn, Group, Op, OpDef, Result, Type};
use crate::syntax::format::spacing::Spaced;
use crate::syntax::{Parser, Printer};

/// The functions behind `custom<Name>(...)`, for syntax that the notation cannot say. Both get the arguments of the
/// call: the name of each variable, and the text of each string.
pub struct Directive {
    pub name: &'static str,
    /// The lists of arguments that the directive accepts. A format that gives it others is refused.
    pub signatures: &'static [&'static [DirectiveArg]],
    pub parse: fn(&mut Parser, &mut OpState, &[String]) -> Result,
    pub print: fn(&mut Printer, Op, &[String]),
}

/// What an argument of a [`Directive`] is. The directive reads and prints each, except for a `Ref` and a `String`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DirectiveArg {
    Operands,
    /// `type($name)`.
    Types,
    Prop,
    Region,
    Successor,
    AttrDict,
    PropDict,
    /// `ref(...)`, which an earlier element has read.
    Ref,
    String,
}

pub(in crate::syntax) struct CompiledFormat {
    pub(super) elements: OpElements,
    /// The properties that the format spells or implies, and that its dictionaries therefore leave out.
    pub(super) elided: Vec<String>,
    /// Those are all the properties that the op can have.
    pub(super) elides_all: bool,
    pub(super) has_prop_dict: bool,
    /// There may be ops that the format cannot spell; see [`CompiledFormat::can_spell`].
    pub(super) may_not_spell: bool,
    /// It has no directive, region or successor, so what it reads follows from its text and the types of the values there.
    pub(super) is_regular: bool,
    /// How to find the types that the format does not spell, each after those that it depends on.
    pub(super) inferences: Vec<(GroupId, Inference)>,
}

pub(super) type OpElements = Vec<Spaced<OpElement>>;

/// An operand group's position or, counting on from those, a result group's.
pub(super) type GroupId = usize;

pub(super) fn group(def: &OpDef, id: GroupId) -> &Group {
    def.operands.get(id).unwrap_or_else(|| &def.results[id - def.operands.len()])
}

// With a tag of its own, choosing by the variant is one jump.
#[repr(u8)]
pub(super) enum OpElement {
    Literal(String),
    /// A white space literal that prints at most its space.
    Blank,
    Newline,
    Operands(GroupId),
    /// `operands`, for an op whose operands are not just one group.
    AllOperands,
    Prop(usize),
    QualifiedProp(usize),
    /// A unit attribute that anchors a group. It has no text: the group's being there sets it.
    UnitAnchor(usize),
    /// The region at a position or, for a list, all from there on.
    Regions {
        first: usize,
        is_list: bool,
    },
    Successors {
        first: usize,
        is_list: bool,
    },
    Types(GroupId),
    /// The type of a group of at most one value, without the `!dialect.name` that its constraint tells.
    StrippedType(GroupId, String),
    /// The types of all operand groups, or of all result groups.
    AllTypes(Range<GroupId>),
    FunctionalType(Range<GroupId>, Range<GroupId>),
    AttrDict {
        with_keyword: bool,
    },
    PropDict,
    Optional(Box<Optional>),
    /// Each clause starts with its keyword, and has no else branch.
    OiList(Vec<Optional>),
    Custom(&'static Directive, Vec<String>),
}

pub(super) struct Optional {
    /// `then` is printed if any of these is present or, in an inverted group, if none is.
    pub anchors: Vec<Variable>,
    pub is_inverted: bool,
    pub then: OpElements,
    pub otherwise: OpElements,
    /// The variables that each branch spells, or whose types it spells.
    pub in_then: Vec<Variable>,
    pub in_otherwise: Vec<Variable>,
}

/// A part of an op, by its position in the matching list of the definition.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Variable {
    Group(GroupId),
    Prop(usize),
    Region(usize),
    Successor(usize),
}

impl Variable {
    pub fn named(def: &OpDef, name: &str) -> Option<Variable> {
        let group = def.operands.iter().chain(&def.results).position(|group| group.name == name).map(Variable::Group);
        group
            .or_else(|| def.props.iter().position(|prop| prop.name == name).map(Variable::Prop))
            .or_else(|| def.regions.iter().position(|region| region.name == name).map(Variable::Region))
            .or_else(|| def.successors.iter().position(|successor| successor.name == name).map(Variable::Successor))
    }

    pub fn name(self, def: &OpDef) -> &str {
        match self {
            Variable::Group(id) => &group(def, id).name,
            Variable::Prop(position) => &def.props[position].name,
            Variable::Region(position) => &def.regions[position].name,
            Variable::Successor(position) => &def.successors[position].name,
        }
    }
}

/// Where the type of a group comes from.
#[repr(u8)]
pub(super) enum Inference {
    Exactly(Type),
    /// The group's constraint allows one builtin type.
    Buildable,
    /// The group's constraint is this type of a dialect, which has no parameters.
    Singleton(String),
    Same(Variable),
    Derived(Variable, DeriveFn),
}
