//! Op definitions: an op's shape as data, plus one record for each layer that has a use for it.

use std::any::Any;
use std::sync::Arc;

use super::records::Records;
use super::{Attr, AttrConstraint, Ir, Type, TypeConstraint};

/// What an op is. A dialect fills one in by chaining the methods here and those that later layers add
/// (`format`, `verify`, `reads`, `fold`, ...).
#[derive(Default)]
pub struct OpDef {
    pub name: String,
    /// One sentence, for hovers and the docs.
    pub summary: String,
    pub operands: Vec<Group>,
    pub results: Vec<Group>,
    pub props: Vec<PropDef>,
    pub regions: Vec<RegionDef>,
    pub successors: Vec<SuccessorDef>,
    pub type_rules: Vec<TypeRule>,
    /// The ops that may hold this one; any, if empty.
    pub parents: Vec<String>,
    /// The op that ends each of its blocks, and that the parser adds where it is left out.
    pub implicit_terminator: Option<String>,
    pub(super) traits: Traits,
    /// The positions of the operand groups that have no fixed size.
    pub(super) open_groups: Vec<usize>,
    records: Records,
}

/// A property of an op that the verifier and the passes rely on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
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
    /// The order of its operands does not matter.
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

/// A set of traits, one bit for each.
#[derive(Clone, Copy, Default)]
pub(super) struct Traits(u32);

/// A named run of operands or results.
pub struct Group {
    pub name: String,
    pub arity: Arity,
    pub constraint: TypeConstraint,
}

/// How many values a group has, or how many blocks a region has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arity {
    /// Exactly one.
    One,
    /// None or one.
    Optional,
    /// Any number. ODS calls this variadic.
    Many,
}

/// How the types of groups relate. The parser infers by these rules, and the verifier checks them.
/// A name may also be a property's, standing for the type of its attribute.
pub enum TypeRule {
    Same(Vec<String>),
    Derived {
        target: String,
        source: String,
        /// Completes "must be ... of `source`".
        relation: String,
        derive: DeriveFn,
    },
}

/// Gives one type for another, if that has one.
pub type DeriveFn = Arc<dyn Fn(&Ir, Type) -> Option<Type> + Send + Sync>;

pub struct PropDef {
    pub name: String,
    pub constraint: AttrConstraint,
    pub presence: Presence,
}

/// Whether a property or a parameter may be left out, and what that means.
#[derive(Clone)]
pub enum Presence {
    Required,
    Optional,
    /// Filled in when left out, so generic form shows it. Custom form hides the default.
    Default(DefaultFn),
    /// May be absent, which means this value. Custom form hides it even when it is given.
    Implied(DefaultFn),
}

/// Makes a default value in a program. An attribute's id means nothing outside its program.
pub type DefaultFn = Arc<dyn Fn(&Ir) -> Attr + Send + Sync>;

impl Presence {
    pub fn with_default(value: impl Fn(&Ir) -> Attr + Send + Sync + 'static) -> Presence {
        Presence::Default(Arc::new(value))
    }

    pub fn implied(value: impl Fn(&Ir) -> Attr + Send + Sync + 'static) -> Presence {
        Presence::Implied(Arc::new(value))
    }

    /// The value that leaving it out stands for.
    pub fn default_value(&self, ir: &Ir) -> Option<Attr> {
        match self {
            Presence::Default(default) | Presence::Implied(default) => Some(default(ir)),
            Presence::Required | Presence::Optional => None,
        }
    }
}

pub struct RegionDef {
    pub name: String,
    pub blocks: Arity,
    /// Stands for any number of regions. Only the last may.
    pub is_variadic: bool,
}

pub struct SuccessorDef {
    pub name: String,
    /// The operand group that is passed to it. It is empty if that is not known, and then so is `sizes`.
    pub operands: String,
    /// For a list of successors: the property that says how many of the operands each one takes.
    pub sizes: Option<String>,
}

impl OpDef {
    pub(super) fn new(name: &str, summary: &str) -> OpDef {
        OpDef { name: name.into(), summary: summary.into(), ..OpDef::default() }
    }

    pub fn operand(&mut self, name: &str, constraint: TypeConstraint) -> &mut Self {
        self.operands.push(Group { name: name.into(), arity: Arity::One, constraint });
        self
    }

    pub fn optional_operand(&mut self, name: &str, constraint: TypeConstraint) -> &mut Self {
        self.open_groups.push(self.operands.len());
        self.operands.push(Group { name: name.into(), arity: Arity::Optional, constraint });
        self
    }

    /// An op with several groups of no fixed size gets the `operandSegmentSizes` property.
    pub fn operands(&mut self, name: &str, constraint: TypeConstraint) -> &mut Self {
        self.open_groups.push(self.operands.len());
        self.operands.push(Group { name: name.into(), arity: Arity::Many, constraint });
        self
    }

    pub fn result(&mut self, name: &str, constraint: TypeConstraint) -> &mut Self {
        self.results.push(Group { name: name.into(), arity: Arity::One, constraint });
        self
    }

    pub fn optional_result(&mut self, name: &str, constraint: TypeConstraint) -> &mut Self {
        self.results.push(Group { name: name.into(), arity: Arity::Optional, constraint });
        self
    }

    /// Several result groups of no fixed size share the results equally.
    pub fn results(&mut self, name: &str, constraint: TypeConstraint) -> &mut Self {
        self.results.push(Group { name: name.into(), arity: Arity::Many, constraint });
        self
    }

    pub fn prop(&mut self, name: &str, constraint: AttrConstraint) -> &mut Self {
        self.prop_with(name, constraint, Presence::Required)
    }

    pub fn optional_prop(&mut self, name: &str, constraint: AttrConstraint) -> &mut Self {
        self.prop_with(name, constraint, Presence::Optional)
    }

    pub fn prop_with(&mut self, name: &str, constraint: AttrConstraint, presence: Presence) -> &mut Self {
        self.props.push(PropDef { name: name.into(), constraint, presence });
        self
    }

    pub fn region(&mut self, name: &str, blocks: Arity) -> &mut Self {
        self.regions.push(RegionDef { name: name.into(), blocks, is_variadic: false });
        self
    }

    pub fn regions(&mut self, name: &str, blocks: Arity) -> &mut Self {
        self.regions.push(RegionDef { name: name.into(), blocks, is_variadic: true });
        self
    }

    pub fn successor(&mut self, name: &str, operands: &str) -> &mut Self {
        self.successors.push(SuccessorDef { name: name.into(), operands: operands.into(), sizes: None });
        self
    }

    pub fn successors(&mut self, name: &str, operands: &str, sizes: &str) -> &mut Self {
        self.successors.push(SuccessorDef { name: name.into(), operands: operands.into(), sizes: Some(sizes.into()) });
        self.prop(sizes, AttrConstraint::Ints(Type::I32))
    }

    /// A successor, or a list of them, of which it is not known what is passed to it.
    pub fn opaque_successor(&mut self, name: &str, is_list: bool) -> &mut Self {
        self.successors.push(SuccessorDef {
            name: name.into(),
            operands: String::new(),
            sizes: is_list.then(String::new),
        });
        self
    }

    pub fn same_type(&mut self, names: &[&str]) -> &mut Self {
        self.type_rules.push(TypeRule::Same(names.iter().map(|&name| name.into()).collect()));
        self
    }

    pub fn derive_type(
        &mut self,
        target: &str,
        relation: &str,
        source: &str,
        derive: fn(&Ir, Type) -> Option<Type>,
    ) -> &mut Self {
        let (target, source, relation) = (target.into(), source.into(), relation.into());
        self.type_rules.push(TypeRule::Derived { target, source, relation, derive: Arc::new(derive) });
        self
    }

    pub fn inside(&mut self, parents: &[&str]) -> &mut Self {
        self.parents = parents.iter().map(|&name| name.into()).collect();
        self
    }

    pub fn ends_blocks_with(&mut self, terminator: &str) -> &mut Self {
        self.implicit_terminator = Some(terminator.into());
        self
    }

    pub fn traits(&mut self, traits: &[Trait]) -> &mut Self {
        self.traits.0 = traits.iter().fold(self.traits.0, |bits, &one| bits | 1 << one as u32);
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
        self.traits.has(wanted)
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
    /// The value that leaving the property out stands for.
    pub fn default_value(&self, ir: &Ir) -> Option<Attr> {
        self.presence.default_value(ir)
    }
}

impl Traits {
    pub(super) fn has(self, wanted: Trait) -> bool {
        self.0 & 1 << wanted as u32 != 0
    }
}
