//! Making ops.

use std::sync::Arc;

use smallvec::SmallVec;

use super::layout::Placement;
use super::ops::{OpRow, OperationNameRow};
use super::{
    Attr, Block, Entity, Ir, Loc, Name, NamedAttr, Op, OperationName, Presence, Region, SEGMENT_SIZES, Type, Value,
    ValueDef,
};

/// An op that is yet to be made.
///
/// Each call of [`operand`](Self::operand) or [`operands`](Self::operands) is one operand group of the
/// definition; groups left out at the end are empty. Segment sizes and default properties follow from that.
#[derive(Clone, Default)]
pub struct OpSpec<'a> {
    pub name: &'a str,
    pub operands: SmallVec<[Value; 4]>,
    pub group_sizes: SmallVec<[u32; 4]>,
    pub results: SmallVec<[Type; 2]>,
    pub successors: SmallVec<[Block; 2]>,
    pub regions: SmallVec<[Region; 2]>,
    pub props: SmallVec<[(&'a str, Attr); 2]>,
    pub attrs: Option<Attr>,
}

impl<'a> OpSpec<'a> {
    pub fn new(name: &'a str) -> Self {
        OpSpec { name, ..OpSpec::default() }
    }

    pub fn operand(self, value: Value) -> Self {
        self.operands(&[value])
    }

    pub fn operands(mut self, values: &[Value]) -> Self {
        self.push_group(values);
        self
    }

    /// [`operands`](Self::operands), in place.
    pub fn push_group(&mut self, values: &[Value]) {
        self.operands.extend_from_slice(values);
        self.group_sizes.push(values.len() as u32);
    }

    pub fn get_prop(&self, name: &str) -> Option<Attr> {
        self.props.iter().find(|prop| prop.0 == name).map(|prop| prop.1)
    }

    /// Removes a discardable attribute, and gives it.
    pub fn take_attr(&mut self, ir: &Ir, name: &str) -> Option<Attr> {
        let (attrs, value) = self.attrs.and_then(|attrs| Some((attrs, ir.lookup(attrs, name)?)))?;
        self.attrs = Some(ir.with_entry(attrs, name, None));
        Some(value)
    }

    pub fn result(self, ty: Type) -> Self {
        self.results(&[ty])
    }

    pub fn results(mut self, types: &[Type]) -> Self {
        self.results.extend_from_slice(types);
        self
    }

    pub fn successor(mut self, block: Block) -> Self {
        self.successors.push(block);
        self
    }

    pub fn region(mut self, region: Region) -> Self {
        self.regions.push(region);
        self
    }

    /// Sets a property; `None` leaves it out.
    pub fn prop(mut self, name: &'a str, value: impl Into<Option<Attr>>) -> Self {
        self.props.extend(value.into().map(|value| (name, value)));
        self
    }

    /// The dictionary of discardable attributes.
    pub fn attrs(mut self, dictionary: Attr) -> Self {
        self.attrs = Some(dictionary);
        self
    }

    /// The parts of the op, given the two that a spec holds in another form.
    pub fn parts(&self, name: Name, props: Attr, loc: Loc) -> OpParts<'_> {
        let OpSpec { operands, results, successors, regions, attrs, .. } = self;
        let attrs = attrs.unwrap_or(Attr::EMPTY_DICT);
        OpParts { name, operands, results, successors, regions, props, attrs, loc, origin: None }
    }
}

/// An op's parts exactly as they are stored, with nothing filled in.
#[derive(Clone, Copy)]
pub struct OpParts<'a> {
    pub name: Name,
    pub operands: &'a [Value],
    pub results: &'a [Type],
    pub successors: &'a [Block],
    pub regions: &'a [Region],
    pub props: Attr,
    pub attrs: Attr,
    pub loc: Loc,
    pub origin: Option<Op>,
}

impl Ir {
    /// Makes room for about this many more ops, each with a result and two operands, so that the tables need not move.
    pub fn reserve(&mut self, ops: usize) {
        self.ops.reserve(ops);
        self.op_places.reserve(ops);
        self.op_lists.links.reserve(ops);
        self.values.reserve(ops);
        self.value_pool.reserve(ops);
        self.operands.lists.ends.reserve(ops);
        self.operands.targets.reserve(2 * ops);
        self.operands.owners.reserve(2 * ops);
        self.operands.lists.links.reserve(2 * ops);
    }

    /// Makes an op that is in no block yet.
    pub fn create_op(&mut self, spec: &OpSpec, loc: Loc) -> Op {
        let operation_name = self.operation_name(self.name(spec.name));
        self.create_named_op(operation_name, spec, loc)
    }

    /// The same, for a caller that has looked up the spec's name.
    pub fn create_named_op(&mut self, operation_name: OperationName, spec: &OpSpec, loc: Loc) -> Op {
        let props = self.complete_props(&self.operation_names[operation_name.index()], spec);
        self.create_op_with_props(operation_name, spec, props, loc)
    }

    /// The same, with exactly these properties in the place of the spec's.
    pub fn create_op_with_props(&mut self, operation_name: OperationName, spec: &OpSpec, props: Attr, loc: Loc) -> Op {
        self.add_op(operation_name, spec.parts(self.operation_names[operation_name.index()].name, props, loc))
    }

    pub fn assemble_op(&mut self, parts: OpParts) -> Op {
        let operation_name = self.operation_name(parts.name);
        self.add_op(operation_name, parts)
    }

    /// The same, for a caller that has looked up the name.
    #[inline(always)]
    pub fn add_op(&mut self, operation_name: OperationName, parts: OpParts) -> Op {
        let OpParts { name, props, attrs, loc, origin, .. } = parts;
        let (op, first_result) = (Op::from_index(self.op_count()), self.value_count());
        for (position, &ty) in parts.results.iter().enumerate() {
            self.new_value(ValueDef::Result(op, position as u32), ty, loc);
        }
        for &region in parts.regions {
            *self.region_owners.edit(region) = Some(op);
        }
        self.op_has_regions.push(!parts.regions.is_empty());
        self.op_places.push(Placement::Detached);
        self.op_lists.add_item();
        self.ops.push(OpRow {
            operands: self.operands.acquire(op, parts.operands),
            results: self.value_pool.store_each((first_result..self.value_count()).map(Value::from_index)),
            successors: self.successors.acquire(op, parts.successors),
            regions: self.region_pool.store(parts.regions),
            traits: self.operation_names[operation_name.index()].def.traits,
            operation_name,
            name,
            props,
            attrs,
            loc,
            origin,
        })
    }

    /// The name, attributes and location of `op`, for an op that is to be like it.
    pub fn bare_parts(&self, op: Op) -> OpParts<'static> {
        let OpRow { name, props, attrs, loc, .. } = self.ops[op];
        OpParts { name, props, attrs, loc, operands: &[], results: &[], successors: &[], regions: &[], origin: None }
    }

    /// The id that joins `name` to its definition. The op may be unregistered.
    #[inline]
    pub fn operation_name(&mut self, name: Name) -> OperationName {
        self.operation_names_by_text[name].unwrap_or_else(|| self.add_operation_name(name))
    }

    #[cold]
    fn add_operation_name(&mut self, name: Name) -> OperationName {
        let def = Arc::clone(self.registry.shared_op(self.text(name)));
        let defaults = def.props.iter().filter_map(|prop| match &prop.presence {
            Presence::Default(default) => Some(NamedAttr { name: self.name(&prop.name), value: default(self) }),
            _ => None,
        });
        let default_props = self.dict_attr(defaults.collect());
        self.operation_names.push(OperationNameRow { name, def, default_props });
        *self.operation_names_by_text[name].insert(OperationName::from_index(self.operation_names.len() - 1))
    }

    #[inline]
    fn complete_props(&self, operation_name: &OperationNameRow, spec: &OpSpec) -> Attr {
        let needs_sizes = operation_name.def.has_segment_sizes() && spec.get_prop(SEGMENT_SIZES).is_none();
        if spec.props.is_empty() && !needs_sizes {
            operation_name.default_props
        } else {
            self.merge_props(operation_name, spec, needs_sizes)
        }
    }

    fn merge_props(&self, operation_name: &OperationNameRow, spec: &OpSpec, needs_sizes: bool) -> Attr {
        let entry = |name, value| NamedAttr { name: self.name(name), value };
        let mut props = Vec::with_capacity(operation_name.def.props.len() + usize::from(needs_sizes));
        props.extend(spec.props.iter().map(|&(name, value)| entry(name, value)));
        props.extend(
            self.entries(operation_name.default_props).iter().filter(|it| spec.get_prop(self.text(it.name)).is_none()),
        );
        if needs_sizes {
            let size = |group| spec.group_sizes.get(group).map_or(0, |&size: &u32| size.into());
            let sizes = (0..operation_name.def.operands.len()).map(size).collect();
            props.push(entry(SEGMENT_SIZES, self.ints_attr(Type::I32, sizes)));
        }
        self.dict_attr(props)
    }
}
