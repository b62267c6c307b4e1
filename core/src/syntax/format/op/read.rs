//! Runs an op's format as a parser.

use std::ops::Range;

use super::elements::{CompiledFormat, GroupId, OpElement, Optional, group};
use super::state::{GroupState, OpState};
use crate::ir::{Arity, Attr, OpSpec, Result, Span, Type, ensure, error};
use crate::syntax::format::spacing::Spaced;
use crate::syntax::{Parser, Sigil, Syntax, TokenKind};

/// Nearly all ops have at most this many groups, and are read without an allocation for them.
const FEW_GROUPS: usize = 8;

pub(super) fn read<'a>(
    format: &CompiledFormat,
    parser: &mut Parser<'a>,
    syntax: &Syntax,
    spec: &mut OpSpec<'a>,
) -> Result {
    let def = parser.def();
    let (count, mut few, mut many) =
        (def.operands.len() + def.results.len(), [GroupState::default(); FEW_GROUPS], Vec::new());
    let groups = few.get_mut(..count).unwrap_or_else(|| {
        many.resize(count, GroupState::default());
        &mut many
    });
    let mut state = OpState::new(spec, def, groups);
    state.read_all(parser, &format.elements)?;
    state.finish(parser, syntax, &format.inferences)
}

impl<'a> OpState<'_, 'a> {
    fn read_all(&mut self, parser: &mut Parser<'a>, elements: &[Spaced<OpElement>]) -> Result {
        for Spaced { element, .. } in elements {
            match element {
                OpElement::Literal(text) => parser.expect(text)?,
                OpElement::Operands(id) => self.read_operands(parser, *id)?,
                OpElement::Types(id) => self.read_types(parser, *id)?,
                OpElement::AttrDict { with_keyword: false } => parser.attr_dict(self.spec)?,
                OpElement::Optional(optional) => self.read_optional(parser, optional)?,
                OpElement::Prop(position) => self.read_prop(parser, *position, false)?,
                _ => self.read_rare(parser, element)?,
            }
        }
        Ok(())
    }

    /// The other elements are read here, so that the usual ones do not pay for their registers.
    #[inline(never)]
    fn read_rare(&mut self, parser: &mut Parser<'a>, element: &OpElement) -> Result {
        let first_token = parser.here();
        match element {
            OpElement::AllOperands => {
                let operands = parser.operands()?;
                ensure!(operands.is_empty() || !self.def.operands.is_empty(), "`{}` takes no operands", &self.def.name);
                operands.into_iter().for_each(|operand| self.push_operand(0, operand));
                self.is_flat = true;
            }
            OpElement::QualifiedProp(position) => self.read_prop(parser, *position, true)?,
            OpElement::UnitAnchor(position) => self.set_prop(&self.def.props[*position].name, Attr::UNIT)?,
            OpElement::Regions { first, is_list } => self.read_regions(parser, *first, *is_list)?,
            OpElement::Successors { first, is_list } => self.read_successors(parser, *first, *is_list)?,
            OpElement::StrippedType(id, name) if !parser.at_type() => {
                let is_present = group(self.def, *id).arity == Arity::One || parser.at("<");
                let params = is_present.then(|| parser.stripped_params(Sigil::Type, name)).transpose()?;
                self.listed_types.extend(params.map(|params| (*id, parser.ir.dialect_type(name, params))));
            }
            OpElement::StrippedType(id, _) => self.read_types(parser, *id)?,
            OpElement::AllTypes(ids) => {
                let types = if parser.at_type() { parser.types()? } else { Vec::new() };
                self.take_types(ids, types, parser.since(first_token))?;
            }
            OpElement::FunctionalType(inputs, results) => {
                let (input_types, result_types) = parser.signature()?;
                self.take_types(inputs, input_types, parser.since(first_token))?;
                self.take_types(results, result_types, parser.since(first_token))?;
            }
            OpElement::AttrDict { .. } => parser.attr_dict_with_keyword(self.spec)?,
            OpElement::PropDict => parser.prop_dict(self.spec)?,
            OpElement::OiList(clauses) => self.read_clauses(parser, clauses)?,
            OpElement::Custom(directive, args) => (directive.parse)(parser, self, args)?,
            _ => {}
        }
        Ok(())
    }

    #[inline]
    fn read_optional(&mut self, parser: &mut Parser<'a>, optional: &Optional) -> Result {
        let rest = match self.enter(parser, &optional.then)? {
            Some(rest) => rest,
            None => &optional.otherwise,
        };
        if rest.is_empty() { Ok(()) } else { self.read_all(parser, rest) }
    }

    /// If the first of `elements` is next, gives those that are still to be read.
    #[inline]
    fn enter<'e>(
        &mut self,
        parser: &mut Parser<'a>,
        elements: &'e [Spaced<OpElement>],
    ) -> Result<Option<&'e [Spaced<OpElement>]>> {
        for (position, Spaced { element, .. }) in elements.iter().enumerate() {
            let is_next = match element {
                OpElement::Blank | OpElement::Newline => continue,
                OpElement::Literal(text) => parser.at(text),
                OpElement::Operands(_) => parser.at_operand(),
                OpElement::Prop(position) => parser.at_stripped_attr(&self.def.props[*position].constraint),
                OpElement::QualifiedProp(_) => parser.at_attr(),
                OpElement::Regions { .. } => parser.at("{"),
                OpElement::Successors { .. } => parser.at_kind(TokenKind::Block),
                OpElement::StrippedType(..) => parser.at_type() || parser.at("<"),
                OpElement::Custom(directive, args) => {
                    let is_there = parser.attempt(|parser| (directive.parse)(parser, self, args))?;
                    return Ok(is_there.then(|| &elements[position + 1..]));
                }
                _ => parser.at_type(),
            };
            return Ok(is_next.then_some(elements));
        }
        Ok(None)
    }

    fn read_clauses(&mut self, parser: &mut Parser<'a>, clauses: &[Optional]) -> Result {
        let mut seen = vec![false; clauses.len()];
        let is_next = |parser: &Parser, clause: &Optional| matches!(&clause.then[0].element, OpElement::Literal(text) if parser.at(text));
        while let Some(position) = clauses.iter().position(|clause| is_next(parser, clause)) {
            if std::mem::replace(&mut seen[position], true) {
                return Err(error!("`{}` is given twice", parser.peek().text).at(parser.here()));
            }
            self.read_all(parser, &clauses[position].then)?;
        }
        Ok(())
    }

    #[inline]
    fn read_operands(&mut self, parser: &mut Parser, id: GroupId) -> Result {
        let arity = self.def.operands[id].arity;
        let mut goes_on = arity == Arity::One || parser.at_operand();
        while goes_on {
            self.push_operand(id, parser.operand()?);
            goes_on = arity == Arity::Many && parser.eat_comma_before_operand();
        }
        Ok(())
    }

    fn read_prop(&mut self, parser: &mut Parser, position: usize, is_qualified: bool) -> Result {
        let prop = &self.def.props[position];
        ensure!(self.spec.get_prop(&prop.name).is_none(), "`{}` is given twice", &prop.name);
        let value =
            if is_qualified { parser.qualified_attr(&prop.constraint) } else { parser.stripped_attr(&prop.constraint) };
        self.spec.props.push((&prop.name, value?));
        Ok(())
    }

    /// A format may spell regions in any order, or leave optional ones out, so gaps are filled with empty regions.
    fn read_regions(&mut self, parser: &mut Parser, first: usize, is_list: bool) -> Result {
        let regions = match is_list {
            true if parser.at("{") => parser.comma_list(|parser| parser.region(&[]))?,
            true => Vec::new(),
            false => vec![parser.region(&[])?],
        };
        for (position, region) in (first..).zip(regions) {
            while self.spec.regions.len() < position {
                self.spec.regions.push(parser.ir.new_region());
            }
            match self.spec.regions.get_mut(position) {
                Some(gap) => *gap = region,
                None => self.spec.regions.push(region),
            }
        }
        Ok(())
    }

    /// A format may spell successors in any order. It spells them all, so each gap is filled in the end.
    fn read_successors(&mut self, parser: &mut Parser, first: usize, is_list: bool) -> Result {
        let mut position = first;
        while !is_list || parser.at_kind(TokenKind::Block) {
            let block = parser.successor()?;
            self.spec.successors.resize(self.spec.successors.len().max(position + 1), block);
            self.spec.successors[position] = block;
            position += 1;
            if !(is_list && parser.peek_second().kind == TokenKind::Block && parser.eat(",")) {
                break;
            }
        }
        Ok(())
    }

    #[inline]
    fn read_types(&mut self, parser: &mut Parser, id: GroupId) -> Result {
        match group(self.def, id).arity {
            Arity::One => self.groups[id].shared_type = Some(parser.ty()?),
            Arity::Optional if !parser.at_type() => {}
            Arity::Optional => self.listed_types.push((id, parser.ty()?)),
            Arity::Many => self.listed_types.extend(parser.types()?.into_iter().map(|ty| (id, ty))),
        }
        Ok(())
    }

    /// The types of several operand groups wait until it is known how many operands each group has.
    fn take_types(&mut self, ids: &Range<GroupId>, types: Vec<Type>, span: Span) -> Result {
        if ids.len() > 1 && ids.start < self.def.operands.len() {
            self.flat_types = Some((types, span));
            return Ok(());
        }
        self.deal_types(ids.clone(), &types).map_err(|error| error.at(span))
    }
}
