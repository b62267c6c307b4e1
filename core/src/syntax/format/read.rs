//! Runs a format as a parser.

use smallvec::SmallVec;

use super::compile::variable;
use super::{Compiled, Element, Format, GroupId, Inference, Variable};
use crate::ir::{Arity, Group, OpDef, OpSpec, Result, Type, counted, ensure, error};
use crate::syntax::{Operand, Parser, Syntax, TokenKind};

/// What a format has read so far. Operands wait here until their types are known.
pub struct Parsed<'s> {
    /// Properties, regions and successors go straight into this.
    pub spec: &'s mut OpSpec<'static>,
    def: &'static OpDef,
    operands: SmallVec<[(GroupId, Operand); 8]>,
    types: SmallVec<[(GroupId, Type); 8]>,
}

impl Format {
    pub(in crate::syntax) fn parse(&self, parser: &mut Parser, syntax: &Syntax, spec: &mut OpSpec<'static>) -> Result {
        let def = parser.def();
        let compiled = self.compiled(def, syntax);
        let mut parsed = Parsed { spec, def, operands: SmallVec::new(), types: SmallVec::new() };
        parsed.read_all(parser, &compiled.elements)?;
        parsed.infer_types(parser, compiled)?;
        parsed.finish(parser, syntax)
    }
}

/// For directives.
impl Parsed<'_> {
    pub fn add_operand(&mut self, group: &str, operand: Operand) {
        self.operands.push((self.group_id(group), operand));
    }

    pub fn add_type(&mut self, group: &str, ty: Type) {
        self.types.push((self.group_id(group), ty));
    }

    fn group_id(&self, name: &str) -> GroupId {
        let Ok(Variable::Group(id)) = variable(self.def, name) else {
            panic!("`{}` has no group `{name}`", self.def.name)
        };
        id
    }
}

impl Parsed<'_> {
    fn read_all(&mut self, parser: &mut Parser, elements: &[Element]) -> Result {
        elements.iter().try_for_each(|element| self.read(parser, element))
    }

    fn read(&mut self, parser: &mut Parser, element: &Element) -> Result {
        match element {
            Element::Space | Element::ForcedSpace => Ok(()),
            Element::Literal(text) => parser.expect(text),
            Element::Variable(variable) => self.read_variable(parser, *variable),
            Element::Types(group) => self.read_types(parser, *group),
            Element::FunctionalType(inputs, results) => {
                let first = parser.here();
                let (input_types, result_types) = parser.signature()?;
                let shared =
                    self.share_types(inputs, &input_types).and_then(|()| self.share_types(results, &result_types));
                shared.map_err(|error| error.at(parser.since(first)))
            }
            Element::AttrDict { with_keyword: false } => parser.attr_dict(self.spec),
            Element::AttrDict { with_keyword: true } => parser.attr_dict_with_keyword(self.spec),
            Element::Optional { present, absent, .. } => {
                let is_present = present.iter().find_map(|first| self.is_next(parser, first)) == Some(true);
                self.read_all(parser, if is_present { present } else { absent })
            }
            Element::Custom(directive, args) => (directive.parse)(parser, self, args),
        }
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

    fn read_variable(&mut self, parser: &mut Parser, variable: Variable) -> Result {
        match variable {
            Variable::Group(group) => match self.group(group).arity {
                Arity::Optional if !parser.at_operand() => {}
                Arity::One | Arity::Optional => self.operands.push((group, parser.operand()?)),
                Arity::Many => {
                    let before = self.operands.len();
                    while let Some(operand) = parser.next_in_list(self.operands.len() == before)? {
                        self.operands.push((group, operand));
                    }
                }
            },
            Variable::Prop(position) => {
                let prop = &self.def.props[position];
                ensure!(self.spec.get_prop(prop.name).is_none(), "`{}` is given twice", prop.name);
                let value = parser.prop(prop.kind)?;
                self.spec.props.push((prop.name, value));
            }
            Variable::Region(position) => {
                // Optional regions that were left out still count.
                while self.spec.regions.len() < position {
                    self.spec.regions.push(parser.ir.new_region());
                }
                match self.def.regions[position].repeats {
                    true if parser.at("{") => self.spec.regions.extend(parser.comma_list(|parser| parser.region(&[]))?),
                    true => {}
                    false => self.spec.regions.push(parser.region(&[])?),
                }
            }
            Variable::Successor(_) => self.spec.successors.push(parser.successor()?),
        }
        Ok(())
    }

    fn read_types(&mut self, parser: &mut Parser, group: GroupId) -> Result {
        match self.group(group).arity {
            Arity::Optional if !parser.at_type() => {}
            Arity::One | Arity::Optional => self.types.push((group, parser.ty()?)),
            Arity::Many => self.types.extend(parser.types()?.into_iter().map(|ty| (group, ty))),
        }
        Ok(())
    }

    /// Deals one list of types out to several groups. The last takes what is left.
    fn share_types(&mut self, groups: &[GroupId], mut types: &[Type]) -> Result {
        for (position, &group) in groups.iter().enumerate() {
            let wanted = if group < self.def.operands.len() { self.operands_in(group).count() } else { 1 };
            let share;
            (share, types) =
                types.split_at(if position + 1 == groups.len() { types.len() } else { wanted.min(types.len()) });
            let Group { name, arity, .. } = self.group(group);
            ensure!(arity != Arity::One || share.len() == 1, "expected one type for `{}`, found {}", name, share.len());
            self.types.extend(share.iter().map(|&ty| (group, ty)));
        }
        Ok(())
    }

    fn infer_types(&mut self, parser: &Parser, compiled: &Compiled) -> Result {
        for (group, inference) in &compiled.inferences {
            let count = if *group < self.def.operands.len() { self.operands_in(*group).count() } else { 1 };
            if count > 0 {
                let ty = self.infer_type(parser, *group, inference)?;
                (0..count).for_each(|_| self.types.push((*group, ty)));
            }
        }
        Ok(())
    }

    fn infer_type(&self, parser: &Parser, group: GroupId, inference: &Inference) -> Result<Type> {
        let ir = &*parser.ir;
        let (source, derive) = match *inference {
            Inference::Exactly(ty) => return Ok(ty),
            Inference::From(source, derive) => (source, derive),
        };
        let name = self.group(group).name;
        let known = match source {
            Variable::Group(source) => self.types_in(source).next(),
            Variable::Prop(prop) => self.spec.get_prop(self.def.props[prop].name).and_then(|value| ir.attr_type(value)),
            Variable::Region(_) | Variable::Successor(_) => None,
        };
        let known = known.ok_or_else(|| error!("nothing here gives `{}` of `{}` a type", name, self.def.name))?;
        derive(ir, known).ok_or_else(|| error!("`{}` cannot work on {}", self.def.name, known))
    }

    fn finish(&mut self, parser: &mut Parser, syntax: &Syntax) -> Result {
        let def = self.def;
        self.operands.sort_by_key(|operand| operand.0);
        self.types.sort_by_key(|ty| ty.0);
        let (mut operands, mut types) = (&self.operands[..], &self.types[..]);
        for group in 0..def.operands.len() {
            let (operands, types) = (take_group(&mut operands, group), take_group(&mut types, group));
            let (given, wanted) = (|| counted(types.len(), "type"), || counted(operands.len(), "operand"));
            ensure!(operands.len() == types.len(), "`{}` has {} for {}", def.name, given(), wanted());
            for (&(_, operand), &(_, ty)) in operands.iter().zip(types) {
                self.spec.operands.push(parser.resolve(operand, ty)?);
            }
            self.spec.group_sizes.push(operands.len() as u32);
        }
        types.iter().for_each(|&(_, ty)| self.spec.results.push(ty));
        while self.spec.regions.len() < def.regions.iter().filter(|region| !region.repeats).count() {
            self.spec.regions.push(parser.ir.new_region());
        }
        if let Some(infer) = syntax.infer_results.filter(|_| self.spec.results.is_empty()) {
            self.spec.results = infer(parser.ir, self.spec)?.into();
        }
        Ok(())
    }

    fn group(&self, id: GroupId) -> Group {
        *self.def.operands.get(id).unwrap_or_else(|| &self.def.results[id - self.def.operands.len()])
    }

    fn operands_in(&self, group: GroupId) -> impl Iterator<Item = Operand> {
        in_group(&self.operands, group)
    }

    fn types_in(&self, group: GroupId) -> impl Iterator<Item = Type> {
        in_group(&self.types, group)
    }
}

/// Cuts the items of `group` off the front of a sorted list.
fn take_group<'a, T>(items: &mut &'a [(GroupId, T)], group: GroupId) -> &'a [(GroupId, T)] {
    let taken;
    (taken, *items) = items.split_at(items.iter().take_while(|item| item.0 == group).count());
    taken
}

fn in_group<T: Copy>(items: &[(GroupId, T)], group: GroupId) -> impl Iterator<Item = T> {
    items.iter().filter(move |item| item.0 == group).map(|item| item.1)
}
