//! Op definitions: an op's shape as data, plus one record for each layer that has a use for it.

use std::any::Any;

use super::records::Records;
use super::{Attr, EnumDef, Ir, Type};

/// What an op is. A dialect fills one in by chaining the methods here and those that later layers add
/// (`format`, `verify`, `reads`, `fold`, ...).
#[derive(Default)]
pub struct OpDef {
    pub name: &'static str,
    /// One sentence, for hovers and the docs.
    pub summary: &'static str,
    pub operands: Vec<Group>,
    pub results: Vec<Group>,
    pub props: Vec<PropDef>,
    pub regions: Vec<RegionDef>,
    pub successors: Vec<SuccessorDef>,
    pub type_rules: Vec<TypeRule>,
    /// The ops that may hold this one; any, if empty.
    pub parents: &'static [&'static str],
    /// The op that ends each of its blocks, and that the parser adds where it is left out.
    pub implicit_terminator: Option<&'static str>,
    traits: u32,
    /// The positions of the operand groups that have no fixed size.
    pub(super) open_groups: Vec<usize>,
    records: Records,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trait {
    /// Ends a block.
    Terminator,
    /// A terminator that hands its operands to the op around it.
    ReturnLike,
    /// Nothing inside uses a value from outside.
    IsolatedFromAbove,
    /// Its blocks need no terminator.
    NoTerminator,
    /// Its regions have no order of execution, so a use may precede its definition.
    GraphRegions,
    /// Its entry blocks take no arguments.
    NoRegionArguments,
    /// Is known by its `sym_name`.
    Symbol,
    /// Holds symbols, each name once.
    SymbolTable,
    /// Has no operands, and yields its `value` property.
    ConstantLike,
    Commutative,
    /// `f(f(x)) = f(x)`, or `f(x, x) = x`.
    Idempotent,
    /// `f(f(x)) = x`.
    Involution,
    /// Applies to each element when given vectors or tensors of one shape.
    Elementwise,
    /// Values defined directly in it are affine symbols.
    AffineScope,
    /// Stack allocations inside it end with it.
    AutomaticAllocationScope,
    /// Its lists of operands are equally long, so it needs no segment sizes.
    SameVariadicOperandSize,
}

/// A named run of operands or results.
#[derive(Clone, Copy)]
pub struct Group {
    pub name: &'static str,
    pub arity: Arity,
    pub constraint: TypeConstraint,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arity {
    One,
    Optional,
    Many,
}

#[derive(Clone, Copy)]
pub enum TypeConstraint {
    Any,
    /// A format need not spell such a type.
    Exactly(Type),
    /// The description completes "must be ...".
    Where(&'static str, fn(&Ir, Type) -> bool),
}

/// How the types of groups relate. The parser infers by these rules, and the verifier checks them.
/// A name may also be a property's, standing for the type of its attribute.
pub enum TypeRule {
    Same(&'static [&'static str]),
    Derived {
        target: &'static str,
        source: &'static str,
        /// Completes "must be ... of `source`".
        relation: &'static str,
        derive: fn(&Ir, Type) -> Option<Type>,
    },
}

pub struct PropDef {
    pub name: &'static str,
    pub kind: PropKind,
    pub presence: Presence,
}

/// Which attributes a property takes. The kind also decides how a format spells it.
#[derive(Clone, Copy)]
pub enum PropKind {
    Any,
    Unit,
    Bool,
    Int(Type),
    String,
    /// A string that names a symbol: `@name`.
    SymbolName,
    /// A reference to a symbol of the nearest table.
    SymbolRef,
    Type,
    AffineMap,
    IntegerSet,
    Array,
    /// `array<i64: ...>` with this element type: `[1, 2]`.
    Ints(Type),
    /// `#arith.fastmath<fast>`: `<fast>`.
    Enum(&'static EnumDef),
    /// An integer of this type that stands for a keyword.
    Keyword(&'static EnumDef, Type),
    /// The description completes "must be ...".
    Where(&'static str, fn(&Ir, Attr) -> bool),
}

#[derive(Clone, Copy)]
pub enum Presence {
    Required,
    Optional,
    /// Filled in when left out, so generic form shows it. Custom form hides the default.
    Default(fn(&Ir) -> Attr),
    /// May be absent, which means this value. Custom form hides it even when it is given.
    Implied(fn(&Ir) -> Attr),
}

pub struct RegionDef {
    pub name: &'static str,
    pub blocks: Arity,
    /// Stands for any number of regions. Only the last may.
    pub repeats: bool,
}

pub struct SuccessorDef {
    pub name: &'static str,
    /// The operand group that is passed to it.
    pub operands: &'static str,
    /// For a list of successors: the property that says how many of the operands each one takes.
    pub sizes: Option<&'static str>,
}

impl OpDef {
    pub fn operand(&mut self, name: &'static str, constraint: TypeConstraint) -> &mut Self {
        self.operands.push(Group { name, arity: Arity::One, constraint });
        self
    }

    pub fn optional_operand(&mut self, name: &'static str, constraint: TypeConstraint) -> &mut Self {
        self.open_groups.push(self.operands.len());
        self.operands.push(Group { name, arity: Arity::Optional, constraint });
        self
    }

    /// An op with several groups of no fixed size gets the `operandSegmentSizes` property.
    pub fn operands(&mut self, name: &'static str, constraint: TypeConstraint) -> &mut Self {
        self.open_groups.push(self.operands.len());
        self.operands.push(Group { name, arity: Arity::Many, constraint });
        self
    }

    pub fn result(&mut self, name: &'static str, constraint: TypeConstraint) -> &mut Self {
        self.results.push(Group { name, arity: Arity::One, constraint });
        self
    }

    pub fn optional_result(&mut self, name: &'static str, constraint: TypeConstraint) -> &mut Self {
        self.results.push(Group { name, arity: Arity::Optional, constraint });
        self
    }

    /// Several result groups of no fixed size share the results equally.
    pub fn results(&mut self, name: &'static str, constraint: TypeConstraint) -> &mut Self {
        self.results.push(Group { name, arity: Arity::Many, constraint });
        self
    }

    pub fn prop(&mut self, name: &'static str, kind: PropKind) -> &mut Self {
        self.prop_with(name, kind, Presence::Required)
    }

    pub fn optional_prop(&mut self, name: &'static str, kind: PropKind) -> &mut Self {
        self.prop_with(name, kind, Presence::Optional)
    }

    pub fn prop_with(&mut self, name: &'static str, kind: PropKind, presence: Presence) -> &mut Self {
        self.props.push(PropDef { name, kind, presence });
        self
    }

    pub fn region(&mut self, name: &'static str, blocks: Arity) -> &mut Self {
        self.regions.push(RegionDef { name, blocks, repeats: false });
        self
    }

    pub fn regions(&mut self, name: &'static str, blocks: Arity) -> &mut Self {
        self.regions.push(RegionDef { name, blocks, repeats: true });
        self
    }

    pub fn successor(&mut self, name: &'static str, operands: &'static str) -> &mut Self {
        self.successors.push(SuccessorDef { name, operands, sizes: None });
        self
    }

    pub fn successors(&mut self, name: &'static str, operands: &'static str, sizes: &'static str) -> &mut Self {
        self.successors.push(SuccessorDef { name, operands, sizes: Some(sizes) });
        self.prop(sizes, PropKind::Ints(Type::I32))
    }

    pub fn same_type(&mut self, names: &'static [&'static str]) -> &mut Self {
        self.type_rules.push(TypeRule::Same(names));
        self
    }

    pub fn derive_type(
        &mut self,
        target: &'static str,
        relation: &'static str,
        source: &'static str,
        derive: fn(&Ir, Type) -> Option<Type>,
    ) -> &mut Self {
        self.type_rules.push(TypeRule::Derived { target, source, relation, derive });
        self
    }

    pub fn inside(&mut self, parents: &'static [&'static str]) -> &mut Self {
        self.parents = parents;
        self
    }

    pub fn ends_blocks_with(&mut self, terminator: &'static str) -> &mut Self {
        self.implicit_terminator = Some(terminator);
        self
    }

    pub fn traits(&mut self, traits: &[Trait]) -> &mut Self {
        self.traits = traits.iter().fold(self.traits, |bits, &one| bits | 1 << one as u32);
        self
    }

    /// Adds a layer's record, in place of any earlier one of its type.
    pub fn with<R: Any + Send + Sync>(&mut self, record: R) -> &mut Self {
        *self.records.slot::<R>() = Some(Box::new(record));
        self
    }

    /// Edits a layer's record, starting from its default.
    pub fn update<R: Any + Send + Sync + Default>(&mut self, edit: impl FnOnce(&mut R)) -> &mut Self {
        self.records.slot::<R>().get_or_insert_with(|| Box::new(R::default())).downcast_mut().map(edit);
        self
    }

    #[inline]
    pub fn record<R: Any>(&self) -> Option<&R> {
        self.records.get()
    }

    pub fn has(&self, wanted: Trait) -> bool {
        self.traits & 1 << wanted as u32 != 0
    }

    pub fn is_registered(&self) -> bool {
        !self.name.is_empty()
    }

    /// How many operand groups come before the first that has no fixed size.
    pub fn leading_single_operands(&self) -> usize {
        self.open_groups.first().copied().unwrap_or(self.operands.len())
    }

    pub fn has_segment_sizes(&self) -> bool {
        self.open_groups.len() > 1 && !self.has(Trait::SameVariadicOperandSize)
    }

    pub fn prop_def(&self, name: &str) -> Option<&PropDef> {
        self.props.iter().find(|prop| prop.name == name)
    }
}

impl PropDef {
    /// The value that goes without saying.
    pub fn default_value(&self, ir: &Ir) -> Option<Attr> {
        match self.presence {
            Presence::Default(default) | Presence::Implied(default) => Some(default(ir)),
            Presence::Required | Presence::Optional => None,
        }
    }
}
