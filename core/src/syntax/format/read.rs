//! Runs a format as a parser.

use smallvec::SmallVec;

use super::compile::variable;
use super::{Element, Format, GroupId, Inference, MOST_GROUPS, Piece, Variable};
use crate::ir::{Arity, Diagnostic, Group, OpDef, OpSpec, Result, Type, counted, ensure, error};
use crate::syntax::{Operand, Parser, Syntax, TokenKind};

/// What a format has read so far. Operands wait here until their types are known.
pub struct Parsed<'s> {
    /// Properties, regions and successors go straight into this.
    pub spec: &'s mut OpSpec<'static>,
    def: &'static OpDef,
    operands: SmallVec<[(GroupId, Operand); 8]>,
    operand_counts: [u32; MOST_GROUPS],
    /// For each group, the type that all its values have, if it was given as one or inferred.
    shared_types: [Option<Type>; MOST_GROUPS],
    /// The types of the other groups, one for each value.
    listed_types: Vec<(GroupId, Type)>,
}

impl Format {
    pub(in crate::syntax) fn parse(&self, parser: &mut Parser, syntax: &Syntax, spec: &mut OpSpec<'static>) -> Result {
        let def = parser.def();
        let compiled = self.compiled(def, syntax);
        let mut parsed = Parsed {
            spec,
            def,
            operands: SmallVec::new(),
            operand_counts: [0; MOST_GROUPS],
            shared_types: [None; MOST_GROUPS],
            listed_types: Vec::new(),
        };
        parsed.read_all(parser, &compiled.pieces)?;
        for &(group, ref inference) in &compiled.inferences {
            if group >= def.operands.len() || parsed.operand_counts[group] > 0 {
                parsed.shared_types[group] = Some(parsed.infer_type(parser, group, inference)?);
            }
        }
        parsed.finish(parser, syntax)
    }
}

/// For directives.
impl Parsed<'_> {
    pub fn add_operand(&mut self, group: &str, operand: Operand) {
        self.push_operand(self.group_id(group), operand);
    }

    pub fn add_type(&mut self, group: &str, ty: Type) {
        self.listed_types.push((self.group_id(group), ty));
    }

    fn group_id(&self, name: &str) -> GroupId {
        let Ok(Variable::Group(id)) = variable(self.def, name) else {
            panic!("`{}` has no group `{name}`", self.def.name)
        };
        id
    }
}

impl Parsed<'_> {
    fn read_all(&mut self, parser: &mut Parser, pieces: &[Piece]) -> Result {
        for Piece { element, .. } in pieces {
            match element {
                Element::Nothing | Element::ForcedSpace => {}
                Element::Literal(text) => parser.expect(text)?,
                Element::Variable(Variable::Group(group)) => self.read_operands(parser, *group)?,
                Element::Variable(Variable::Prop(position)) => self.read_prop(parser, *position)?,
                Element::Variable(Variable::Region(position)) => self.read_regions(parser, *position)?,
                Element::Variable(Variable::Successor(_)) => self.spec.successors.push(parser.successor()?),
                Element::Types(group) => self.read_types(parser, *group)?,
                Element::FunctionalType(inputs, results) => self.read_signature(parser, inputs, results)?,
                Element::AttrDict { with_keyword: false } => parser.attr_dict(self.spec)?,
                Element::AttrDict { with_keyword: true } => parser.attr_dict_with_keyword(self.spec)?,
                Element::Optional { present, absent, .. } => {
                    let is_present =
                        present.iter().find_map(|first| self.is_next(parser, &first.element)) == Some(true);
                    if let chosen @ [_, ..] = if is_present { &present[..] } else { absent } {
                        self.read_all(parser, chosen)?;
                    }
                }
                Element::Custom(directive, args) => (directive.parse)(parser, self, args)?,
            }
        }
        Ok(())
    }

    /// Whether `element` starts at the next token; `None` for one that has no text.
    fn is_next(&self, parser: &Parser, element: &Element) -> Option<bool> {
        Some(match *element {
            Element::Literal(text) => parser.at(text),
            Element::Types(_) => parser.at_type(),
            Element::Variable(Variable::Group(_)) => parser.at_operand(),
            Element::Variable(Variable::Prop(prop)) => parser.at_prop(self.def.props[prop].kind),
            Element::Variable(Variable::Region(_)) => parser.at("{"),
            Element::Variable(Variable::Successor(_)) => parser.at_kind(TokenKind::Block),
            _ => return None,
        })
    }

    fn read_operands(&mut self, parser: &mut Parser, group: GroupId) -> Result {
        let arity = self.def.operands[group].arity;
        let mut goes_on = arity == Arity::One || parser.at_operand();
        while goes_on {
            self.push_operand(group, parser.operand()?);
            goes_on = arity == Arity::Many && parser.eat_comma_before_operand();
        }
        Ok(())
    }

    #[inline]
    fn push_operand(&mut self, group: GroupId, operand: Operand) {
        self.operands.push((group, operand));
        self.operand_counts[group] += 1;
    }

    fn read_prop(&mut self, parser: &mut Parser, position: usize) -> Result {
        let prop = &self.def.props[position];
        ensure!(self.spec.get_prop(prop.name).is_none(), "`{}` is given twice", prop.name);
        let value = parser.prop(prop.kind)?;
        self.spec.props.push((prop.name, value));
        Ok(())
    }

    fn read_regions(&mut self, parser: &mut Parser, position: usize) -> Result {
        // Optional regions that were left out still count.
        while self.spec.regions.len() < position {
            self.spec.regions.push(parser.ir.new_region());
        }
        match self.def.regions[position].repeats {
            true if parser.at("{") => self.spec.regions.extend(parser.comma_list(|parser| parser.region(&[]))?),
            true => {}
            false => self.spec.regions.push(parser.region(&[])?),
        }
        Ok(())
    }

    fn read_types(&mut self, parser: &mut Parser, group: GroupId) -> Result {
        match self.group(group).arity {
            Arity::One => self.shared_types[group] = Some(parser.ty()?),
            Arity::Optional if !parser.at_type() => {}
            Arity::Optional => self.listed_types.push((group, parser.ty()?)),
            Arity::Many => self.listed_types.extend(parser.types()?.into_iter().map(|ty| (group, ty))),
        }
        Ok(())
    }

    fn read_signature(&mut self, parser: &mut Parser, inputs: &[GroupId], results: &[GroupId]) -> Result {
        let first = parser.here();
        let (input_types, result_types) = parser.signature()?;
        let dealt = self.deal_types(inputs, &input_types).and_then(|()| self.deal_types(results, &result_types));
        dealt.map_err(|error| error.at(parser.since(first)))
    }

    /// Deals one list of types out to several groups. The last takes what is left.
    fn deal_types(&mut self, groups: &[GroupId], mut types: &[Type]) -> Result {
        for (position, &group) in groups.iter().enumerate() {
            let wanted = if group < self.def.operands.len() { self.operand_counts[group] as usize } else { 1 };
            let share;
            (share, types) =
                types.split_at(if position + 1 == groups.len() { types.len() } else { wanted.min(types.len()) });
            let Group { name, arity, .. } = *self.group(group);
            ensure!(arity != Arity::One || share.len() == 1, "expected one type for `{}`, found {}", name, share.len());
            self.listed_types.extend(share.iter().map(|&ty| (group, ty)));
        }
        Ok(())
    }

    fn infer_type(&self, parser: &Parser, group: GroupId, inference: &Inference) -> Result<Type> {
        let type_of = |source| self.type_of(parser, source).ok_or_else(|| self.no_type_for(group));
        match *inference {
            Inference::Exactly(ty) => Ok(ty),
            Inference::Same(Variable::Group(source)) if let Some(ty) = self.shared_types[source] => Ok(ty),
            Inference::Same(source) => type_of(source),
            Inference::Derived(source, derive) => {
                let known = type_of(source)?;
                derive(parser.ir, known).ok_or_else(|| error!("`{}` cannot work on {}", self.def.name, known))
            }
        }
    }

    fn type_of(&self, parser: &Parser, variable: Variable) -> Option<Type> {
        match variable {
            Variable::Group(group) => self.shared_types[group].or_else(|| self.listed_for(group).next()),
            Variable::Prop(prop) => parser.ir.attr_type(self.spec.get_prop(self.def.props[prop].name)?),
            Variable::Region(_) | Variable::Successor(_) => None,
        }
    }

    #[cold]
    fn no_type_for(&self, group: GroupId) -> Diagnostic {
        error!("nothing here gives `{}` of `{}` a type", self.group(group).name, self.def.name)
    }

    fn finish(&mut self, parser: &mut Parser, syntax: &Syntax) -> Result {
        let def = self.def;
        let counts = &self.operand_counts[..def.operands.len()];
        for (group, &count) in counts.iter().enumerate().filter(|&(group, _)| self.shared_types[group].is_none()) {
            let (types, count) = (self.listed_for(group).count(), count as usize);
            ensure!(types == count, "`{}` has {} for {}", def.name, counted(types, "type"), counted(count, "operand"));
        }
        if !self.operands.is_sorted_by_key(|operand| operand.0) || !self.listed_types.is_sorted_by_key(|ty| ty.0) {
            self.operands.sort_by_key(|operand| operand.0);
            self.listed_types.sort_by_key(|ty| ty.0);
        }
        let mut listed = self.listed_types.iter().copied().peekable();
        for &(group, operand) in &self.operands {
            let ty = self.shared_types[group].or_else(|| listed.next().map(|(_, ty)| ty));
            self.spec.operands.push(parser.resolve(operand, ty.expect("each operand has a type"))?);
        }
        if def.has_segment_sizes() {
            self.spec.group_sizes.extend_from_slice(counts);
        }
        for group in def.operands.len()..def.operands.len() + def.results.len() {
            while let Some(ty) = self.shared_types[group].take().or_else(|| Some(listed.next_if(|it| it.0 == group)?.1))
            {
                self.spec.results.push(ty);
            }
        }
        while self.spec.regions.len() < def.regions.iter().filter(|region| !region.repeats).count() {
            self.spec.regions.push(parser.ir.new_region());
        }
        if let Some(infer) = syntax.infer_results.filter(|_| self.spec.results.is_empty()) {
            self.spec.results = infer(parser.ir, self.spec)?.into();
        }
        Ok(())
    }

    fn group(&self, id: GroupId) -> &'static Group {
        self.def.operands.get(id).unwrap_or_else(|| &self.def.results[id - self.def.operands.len()])
    }

    fn listed_for(&self, group: GroupId) -> impl Iterator<Item = Type> {
        self.listed_types.iter().filter(move |it| it.0 == group).map(|it| it.1)
    }
}
