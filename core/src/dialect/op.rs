//! The definition of an op.

use super::defaults::DefaultValue;
use super::region_types::{verify_carried_types, verify_exit_types};
use crate::dialects::func::FUNC;
use crate::dialects::function_like::verify_call;
use crate::ir::{Arity, AttrConstraint, Ir, OpDef, Presence, Trait, TypeConstraint};
use crate::syntax::DefinitionError;

/// Fills in an op. An op that states no effects may do anything, so no pass erases, merges or moves it.
pub struct OpBuilder<'d> {
    pub(super) def: &'d mut OpDef,
    pub(super) fault: &'d mut Option<DefinitionError>,
}

/// The parts of the op.
impl OpBuilder<'_> {
    /// Adds a group of operands. An op with several groups of no fixed size gets the property `operandSegmentSizes`.
    pub fn operand(&mut self, name: &str, arity: Arity, constraint: TypeConstraint) -> &mut Self {
        self.edit(|def| match arity {
            Arity::One => def.operand(name, constraint),
            Arity::Optional => def.optional_operand(name, constraint),
            Arity::Many => def.operands(name, constraint),
        })
    }

    /// Adds a group of results. Several groups of no fixed size share the results equally.
    pub fn result(&mut self, name: &str, arity: Arity, constraint: TypeConstraint) -> &mut Self {
        self.edit(|def| match arity {
            Arity::One => def.result(name, constraint),
            Arity::Optional => def.optional_result(name, constraint),
            Arity::Many => def.results(name, constraint),
        })
    }

    /// Adds a property, or inherent attribute, that must be given.
    pub fn property(&mut self, name: &str, constraint: AttrConstraint) -> &mut Self {
        self.edit(|def| def.prop(name, constraint))
    }

    /// Adds a property that may be absent.
    pub fn optional_property(&mut self, name: &str, constraint: AttrConstraint) -> &mut Self {
        self.edit(|def| def.optional_prop(name, constraint))
    }

    /// Adds a property that has a value when it is left out.
    pub fn default_property(&mut self, name: &str, constraint: AttrConstraint, default: DefaultValue) -> &mut Self {
        let presence = default.into_presence(&constraint);
        self.edit(|def| def.prop_with(name, constraint, presence))
    }

    /// Adds a region with so many `blocks`.
    pub fn region(&mut self, name: &str, blocks: Arity) -> &mut Self {
        self.edit(|def| def.region(name, blocks))
    }

    /// Adds any number of such regions, after all others.
    pub fn variadic_region(&mut self, name: &str, blocks: Arity) -> &mut Self {
        self.edit(|def| def.regions(name, blocks))
    }

    /// Adds a successor, which is passed the operand group `operands`.
    pub fn successor(&mut self, name: &str, operands: &str) -> &mut Self {
        self.edit(|def| def.successor(name, operands))
    }

    /// Sets the custom form, as an `assemblyFormat` of ODS. An op without one has only its generic form.
    pub fn format(&mut self, format: &str) -> &mut Self {
        self.edit(|def| def.format(format))
    }

    /// Sets what the first result is called when MLIR's names are printed.
    pub fn result_name(&mut self, name: &str) -> &mut Self {
        self.edit(|def| def.result_name(name))
    }
}

/// What the verifier holds the op to. A format infers types by the same rules.
impl OpBuilder<'_> {
    /// Adds traits.
    pub fn traits(&mut self, traits: &[Trait]) -> &mut Self {
        self.edit(|def| def.traits(traits))
    }

    /// The operands, results and properties of these names all have one type.
    pub fn all_types_match(&mut self, names: &[&str]) -> &mut Self {
        self.edit(|def| def.same_type(names))
    }

    /// The type of `name` is the element type of the vector, tensor or memref `container`.
    pub fn element_type_of(&mut self, name: &str, container: &str) -> &mut Self {
        self.edit(|def| def.derive_type(name, "the element type", container, Ir::element_type))
    }

    /// The type of `name` is the first parameter of the type of `container`, which a dialect defines.
    pub fn first_parameter_of(&mut self, name: &str, container: &str) -> &mut Self {
        let first = |ir: &Ir, ty| ir.as_type(*ir.as_dialect_type(ty)?.1.first()?);
        self.edit(|def| def.derive_type(name, "the first parameter", container, first))
    }

    /// The op stands directly in an op of one of these names.
    pub fn has_parent(&mut self, names: &[&str]) -> &mut Self {
        self.edit(|def| def.inside(names))
    }

    /// Each of the op's blocks ends with `terminator`, which the custom form may leave out.
    pub fn implicit_terminator(&mut self, terminator: &str) -> &mut Self {
        self.edit(|def| def.ends_blocks_with(terminator))
    }
}

/// What the passes may assume of the op. A group that these name must have been added already.
impl OpBuilder<'_> {
    /// The op has no memory effects, and may run where it otherwise would not.
    pub fn pure(&mut self) -> &mut Self {
        self.edit(OpDef::pure)
    }

    /// The op has no memory effects, but may be undefined for some operands.
    pub fn no_memory_effect(&mut self) -> &mut Self {
        self.edit(OpDef::no_effects)
    }

    /// The op has the effects of the ops in its regions, beside any of its own.
    pub fn recursive_memory_effects(&mut self) -> &mut Self {
        self.edit(OpDef::effects_of_regions)
    }

    /// The op reads the memory of each value of `group`.
    pub fn reads(&mut self, group: &str) -> &mut Self {
        self.effect(group, OpDef::reads)
    }

    /// The op writes to the memory of each value of `group`.
    pub fn writes(&mut self, group: &str) -> &mut Self {
        self.effect(group, OpDef::writes)
    }

    /// The op allocates the memory of each value of `group`.
    pub fn allocates(&mut self, group: &str) -> &mut Self {
        self.effect(group, OpDef::allocates)
    }

    /// The op frees the memory of each value of `group`.
    pub fn frees(&mut self, group: &str) -> &mut Self {
        self.effect(group, OpDef::frees)
    }

    /// The op means the same wherever it stands, so `inline` may move it to a call and inline into its regions.
    pub fn inlinable(&mut self) -> &mut Self {
        self.edit(OpDef::inlinable)
    }

    /// The op may run its regions any number of times, and what is invariant in them may be hoisted before it.
    pub fn loop_like(&mut self) -> &mut Self {
        self.edit(OpDef::loop_like)
    }

    /// The op is a loop that carries the operands `inits` through its one region and into its results, as
    /// `RegionBranchOpInterface` says. They arrive in the region's last arguments, and a [`Trait::ReturnLike`]
    /// terminator passes them on. The op is [loop-like](Self::loop_like) too.
    pub fn iterates(&mut self, inits: &str) -> &mut Self {
        let has_inits = self.def.operands.iter().any(|group| group.name == inits && group.arity == Arity::Many);
        self.require(has_inits, || format!("a loop needs a list of operands `{inits}` to carry"));
        self.require_region_branch()
            .edit(|def| def.iterates(inits).verify(verify_carried_types).verify(verify_exit_types))
    }

    /// The op runs at most one of its regions, once. Its results are what a [`Trait::ReturnLike`] terminator passes on.
    pub fn branches_to_one_region(&mut self) -> &mut Self {
        self.require_region_branch().edit(|def| def.branches_to_one_region().verify(verify_exit_types))
    }

    /// The operands `inits` are the op's destinations, as `DestinationStyleOpInterface` says.
    pub fn destination_style(&mut self, inits: &str) -> &mut Self {
        let has_inits = self.def.operands.iter().any(|group| group.name == inits);
        self.require(has_inits, || format!("destination style needs operands `{inits}`"));
        self.edit(|def| def.destination_style(inits))
    }

    /// The op calls the `func.func` that its property `callee` names with its one group of operands, as
    /// `CallOpInterface` says. The verifier holds it to that function's type.
    pub fn calls(&mut self) -> &mut Self {
        let has_callee = self.def.prop_def("callee").is_some_and(|prop| matches!(prop.presence, Presence::Required));
        let is_call = has_callee && self.def.operands.len() == 1;
        self.require(is_call, || "a call needs a property `callee` and one group of operands".into());
        let arguments = self.def.operands.first().map(|group| group.name.clone()).unwrap_or_default();
        self.edit(|def| {
            def.calls("callee", &arguments).verify_late(|ir, op, symbols| verify_call(ir, op, FUNC, symbols))
        })
    }

    /// The op's first result is a view of the single operand `source`, as `ViewLikeOpInterface` says.
    pub fn view_of(&mut self, source: &str) -> &mut Self {
        let has_source = self.def.operands.iter().any(|group| group.name == source && group.arity == Arity::One);
        let has_result = self.def.results.first().is_some_and(|group| group.arity == Arity::One);
        self.require(has_source && has_result, || format!("a view needs a single operand `{source}` and a result"));
        self.edit(|def| def.views(source))
    }
}

impl OpBuilder<'_> {
    fn edit(&mut self, edit: impl FnOnce(&mut OpDef) -> &mut OpDef) -> &mut Self {
        edit(self.def);
        self
    }

    fn effect(&mut self, group: &str, declare: for<'d> fn(&'d mut OpDef, &str) -> &'d mut OpDef) -> &mut Self {
        let is_known = self.def.operands.iter().chain(&self.def.results).any(|known| known.name == group);
        self.require(is_known, || format!("an effect names `{group}`, which is no operand or result so far"));
        self.edit(|def| declare(def, group))
    }

    /// Passes add values to those that flow through regions, so there must be room for more results.
    fn require_region_branch(&mut self) -> &mut Self {
        let has_list = matches!(&self.def.results[..], [only] if only.arity == Arity::Many);
        self.require(has_list && !self.def.regions.is_empty(), || {
            "a region branch needs a region and one list of results".into()
        });
        self
    }

    fn require(&mut self, holds: bool, message: impl FnOnce() -> String) {
        if !holds && self.fault.is_none() {
            *self.fault = Some(DefinitionError { name: self.def.name.clone(), offset: None, message: message() });
        }
    }
}
