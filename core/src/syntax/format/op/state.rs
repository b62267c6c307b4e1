//! What a format has read of an op so far, and how that becomes the op's operands and results.

use std::ops::Range;

use smallvec::SmallVec;

use super::elements::{GroupId, Inference, Variable, group};
use crate::ir::{
    Arity, Attr, Diagnostic, Group, OpDef, OpSpec, Result, SEGMENT_SIZES, Span, Type, counted, ensure, error,
};
use crate::syntax::{Operand, Parser, Syntax};

/// The parts of the op being read. Operands wait here until their types are known.
pub struct OpState<'s, 'a> {
    /// Properties, regions and successors go straight into this.
    pub spec: &'s mut OpSpec<'a>,
    pub(super) def: &'a OpDef,
    pub(super) groups: &'s mut [GroupState],
    operands: SmallVec<[(GroupId, Operand); 8]>,
    /// One type for each value of the groups that have no shared type.
    pub(super) listed_types: Vec<(GroupId, Type)>,
    /// The operands were read as one list, and are all still counted as the first group's.
    pub(super) is_flat: bool,
    /// The types of all operands, if they were read as one list.
    pub(super) flat_types: Option<(Vec<Type>, Span)>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct GroupState {
    operand_count: u32,
    /// The type that all its values have, if it was given as one or inferred.
    pub shared_type: Option<Type>,
}

/// For directives. Each name is one of the directive's arguments.
impl OpState<'_, '_> {
    pub fn add_operand(&mut self, name: &str, operand: Operand) {
        self.push_operand(self.group_id(name), operand);
    }

    pub fn add_type(&mut self, name: &str, ty: Type) {
        self.listed_types.push((self.group_id(name), ty));
    }

    pub fn set_prop(&mut self, name: &str, value: Attr) -> Result {
        let def = self.def.prop_def(name).expect("the argument of the directive is a property");
        ensure!(self.spec.get_prop(name).is_none(), "`{}` is given twice", name);
        self.spec.props.push((&def.name, value));
        Ok(())
    }

    fn group_id(&self, name: &str) -> GroupId {
        let Some(Variable::Group(id)) = Variable::named(self.def, name) else {
            panic!("`{}` has no group `{name}`", self.def.name)
        };
        id
    }
}

impl<'s, 'a> OpState<'s, 'a> {
    #[inline]
    pub(super) fn new(spec: &'s mut OpSpec<'a>, def: &'a OpDef, groups: &'s mut [GroupState]) -> Self {
        let (operands, listed_types) = (SmallVec::new(), Vec::new());
        OpState { spec, def, groups, operands, listed_types, is_flat: false, flat_types: None }
    }

    #[inline]
    pub(super) fn push_operand(&mut self, id: GroupId, operand: Operand) {
        self.operands.push((id, operand));
        self.groups[id].operand_count += 1;
    }

    /// Deals one list of types out to neighbouring groups. The last group takes what is left.
    pub(super) fn deal_types(&mut self, ids: Range<GroupId>, mut types: &[Type]) -> Result {
        ensure!(!ids.is_empty() || types.is_empty(), "expected no type here, found {}", types.len());
        let total = types.len();
        for id in ids.clone() {
            let Group { name, arity, .. } = group(self.def, id);
            let wanted = match self.def.operands.len() {
                _ if id + 1 == ids.end => total,
                operands if id < operands => self.groups[id].operand_count as usize,
                _ => even_share(&self.def.results, *arity, total),
            };
            let share;
            (share, types) = types.split_at(wanted.min(types.len()));
            ensure!(
                *arity != Arity::One || share.len() == 1,
                "expected one type for `{}`, found {}",
                name,
                share.len()
            );
            self.listed_types.extend(share.iter().map(|&ty| (id, ty)));
        }
        Ok(())
    }

    /// Gives the spec its operands and results.
    pub(super) fn finish(
        &mut self,
        parser: &mut Parser,
        syntax: &Syntax,
        inferences: &[(GroupId, Inference)],
    ) -> Result {
        let def = self.def;
        if self.is_flat {
            self.deal_operands(parser)?;
        }
        if let Some((types, span)) = self.flat_types.take() {
            self.deal_types(0..def.operands.len(), &types).map_err(|error| error.at(span))?;
        }
        for &(id, ref inference) in inferences {
            if id >= def.operands.len() || self.groups[id].operand_count > 0 {
                self.groups[id].shared_type = Some(self.infer_type(parser, id, inference)?);
            }
        }
        self.resolve(parser)?;
        while self.spec.regions.len() < def.regions.iter().filter(|region| !region.is_variadic).count() {
            self.spec.regions.push(parser.ir.new_region());
        }
        if let Some(infer) = syntax.infer_results.filter(|_| self.spec.results.is_empty()) {
            self.spec.results = infer(parser.ir, self.spec)?.into();
        }
        Ok(())
    }

    /// Moves the operands of one list into their groups.
    #[cold]
    fn deal_operands(&mut self, parser: &Parser) -> Result {
        let (def, total) = (self.def, self.operands.len());
        let sizes: Vec<usize> = if def.has_segment_sizes() {
            let given = self.spec.get_prop(SEGMENT_SIZES).and_then(|sizes| parser.ir.as_ints(sizes));
            let given =
                given.ok_or_else(|| error!("`{}` needs `{}` to tell its operands apart", &def.name, SEGMENT_SIZES))?;
            given.iter().map(|&size| usize::try_from(size).unwrap_or(usize::MAX)).collect()
        } else {
            def.operands.iter().map(|group| even_share(&def.operands, group.arity, total)).collect()
        };
        let fits = sizes.len() == def.operands.len()
            && sizes.iter().try_fold(0usize, |sum, &it| sum.checked_add(it)) == Some(total);
        ensure!(fits, "`{}` cannot have {}", &def.name, counted(total, "operand"));
        let ids = sizes.iter().enumerate().flat_map(|(id, &size)| std::iter::repeat_n(id, size));
        self.operands.iter_mut().zip(ids).for_each(|(operand, id)| operand.0 = id);
        self.groups.iter_mut().zip(&sizes).for_each(|(group, &size)| group.operand_count = size as u32);
        Ok(())
    }

    #[inline]
    fn infer_type(&self, parser: &Parser, id: GroupId, inference: &Inference) -> Result<Type> {
        let type_of = |source| self.type_of(parser, source).ok_or_else(|| self.no_type_for(id));
        match *inference {
            Inference::Exactly(ty) => Ok(ty),
            Inference::Same(Variable::Group(source)) if let Some(ty) = self.groups[source].shared_type => Ok(ty),
            Inference::Same(source) => type_of(source),
            Inference::Derived(source, ref derive) => {
                let known = type_of(source)?;
                derive(parser.ir, known).ok_or_else(|| error!("`{}` cannot work on {}", &self.def.name, known))
            }
            Inference::Buildable => {
                group(self.def, id).constraint.buildable_type(parser.ir).ok_or_else(|| self.no_type_for(id))
            }
            Inference::Singleton(ref name) => Ok(parser.ir.dialect_type(name, Vec::new())),
        }
    }

    fn type_of(&self, parser: &Parser, variable: Variable) -> Option<Type> {
        match variable {
            Variable::Group(id) => self.groups[id].shared_type.or_else(|| self.listed_for(id).next()),
            Variable::Prop(prop) => parser.ir.attr_type(self.spec.get_prop(&self.def.props[prop].name)?),
            Variable::Region(_) | Variable::Successor(_) => None,
        }
    }

    #[cold]
    fn no_type_for(&self, id: GroupId) -> Diagnostic {
        error!("nothing here gives `{}` of `{}` a type", &group(self.def, id).name, &self.def.name)
    }

    #[inline]
    fn resolve(&mut self, parser: &mut Parser) -> Result {
        let def = self.def;
        let (operand_groups, result_groups) = self.groups.split_at(def.operands.len());
        for (id, group) in operand_groups.iter().enumerate().filter(|(_, group)| group.shared_type.is_none()) {
            let (types, count) = (self.listed_for(id).count(), group.operand_count as usize);
            ensure!(types == count, "`{}` has {} for {}", &def.name, counted(types, "type"), counted(count, "operand"));
        }
        if !self.operands.is_sorted_by_key(|operand| operand.0) || !self.listed_types.is_sorted_by_key(|ty| ty.0) {
            self.operands.sort_by_key(|operand| operand.0);
            self.listed_types.sort_by_key(|ty| ty.0);
        }
        let mut listed = self.listed_types.iter().copied().peekable();
        for &(id, operand) in &self.operands {
            let ty = operand_groups[id].shared_type.or_else(|| listed.next().map(|(_, ty)| ty));
            self.spec.operands.push(parser.resolve(operand, ty.expect("each operand has a type"))?);
        }
        if def.has_segment_sizes() {
            self.spec.group_sizes.extend(operand_groups.iter().map(|group| group.operand_count));
        }
        for (id, group) in (def.operands.len()..).zip(result_groups) {
            let mut shared = group.shared_type;
            while let Some(ty) = shared.take().or_else(|| Some(listed.next_if(|it| it.0 == id)?.1)) {
                self.spec.results.push(ty);
            }
        }
        Ok(())
    }

    fn listed_for(&self, id: GroupId) -> impl Iterator<Item = Type> {
        self.listed_types.iter().filter(move |it| it.0 == id).map(|it| it.1)
    }
}

/// How many of `total` values go to a group of this arity: one to each single group, and the rest in equal shares.
fn even_share(groups: &[Group], arity: Arity, total: usize) -> usize {
    let singles = groups.iter().filter(|group| group.arity == Arity::One).count();
    if arity == Arity::One { 1 } else { total.saturating_sub(singles) / (groups.len() - singles) }
}
