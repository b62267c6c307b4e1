//! Runs the format of a type or an attribute as a parser.

use super::elements::ParamElement;
use crate::ir::{Attr, AttrConstraint, Result, bail, ensure, error, msg, suggest};
use crate::syntax::format::spacing::Spaced;
use crate::syntax::parametric::ParamDef;
use crate::syntax::{DefinitionError, ParametricDef, Parser, Sigil, TokenKind};

impl ParametricDef {
    /// Reads and checks what follows the name.
    pub(in crate::syntax) fn parse(&self, parser: &mut Parser) -> Result<Vec<Attr>> {
        let format =
            self.compiled().map_err(|fault| error!("{}", DefinitionError::in_format(&self.name, fault).to_string()))?;
        let mut reader = ParamsReader { def: self, values: vec![None; self.params.len()] };
        reader.read_all(parser, &format.elements)?;
        let (ir, name) = (&*parser.ir, || msg!("`{}{}`", self.sigil.text(), &self.name));
        let mut values = Vec::with_capacity(self.params.len());
        for (param, given) in self.params.iter().zip(reader.values) {
            let elements = given
                .iter()
                .flat_map(|value| ir.as_array(*value).filter(|_| param.is_list).unwrap_or(std::slice::from_ref(value)));
            if let Some(&odd) = elements.into_iter().find(|&&value| !param.constraint.holds(ir, value)) {
                bail!(
                    "{} needs its `{}` to be {}, but it is {}",
                    name(),
                    &param.name,
                    param.constraint.describe(ir),
                    odd
                );
            }
            let value = given.or_else(|| param.value_if_absent(ir));
            values.push(value.ok_or_else(|| error!("{} needs its `{}`", name(), &param.name))?);
        }
        self.verify.map_or(Ok(()), |rule| rule(ir, &values)).map(|()| values)
    }
}

struct ParamsReader<'d> {
    def: &'d ParametricDef,
    values: Vec<Option<Attr>>,
}

impl ParamsReader<'_> {
    fn read_all(&mut self, parser: &mut Parser, elements: &[Spaced<ParamElement>]) -> Result {
        elements.iter().try_for_each(|spaced| self.read(parser, &spaced.element))
    }

    fn read(&mut self, parser: &mut Parser, element: &ParamElement) -> Result {
        match *element {
            ParamElement::Literal(ref text) => parser.expect(text)?,
            ParamElement::Blank | ParamElement::Newline => {}
            ParamElement::Param { position, is_qualified } => {
                if self.is_needed(parser, position) || self.is_next(parser, element) {
                    self.read_param(parser, position, is_qualified)?;
                }
            }
            ParamElement::Params => {
                for position in 0..self.values.len() {
                    let is_next = if position == 0 { self.is_next(parser, element) } else { parser.eat(",") };
                    if !(is_next || position == 0 && self.is_needed(parser, 0)) {
                        break;
                    }
                    self.read_param(parser, position, false)?;
                }
            }
            ParamElement::Struct(ref positions) if self.is_next(parser, element) => {
                parser.comma_list(|parser| self.read_field(parser, positions))?;
            }
            ParamElement::Struct(_) => {}
            ParamElement::Optional { ref then, ref otherwise, .. } => {
                let first =
                    then.iter().position(|it| !matches!(it.element, ParamElement::Blank | ParamElement::Newline));
                let (first, rest) = then[first.unwrap_or_default()..].split_first().expect("a group has an element");
                let may_be_there = self.is_next(parser, &first.element);
                let is_there = may_be_there && parser.attempt(|parser| self.read(parser, &first.element))?;
                self.read_all(parser, if is_there { rest } else { otherwise })?;
            }
            ParamElement::Custom(directive, ref positions) => {
                let mut args: Vec<Attr> = positions.iter().map(|&it| self.values[it].unwrap_or(Attr::UNIT)).collect();
                (directive.parse)(parser, &mut args)?;
                for (&position, value) in positions.iter().zip(args) {
                    self.values[position] = Some(value).filter(|&value| value != Attr::UNIT);
                }
            }
        }
        Ok(())
    }

    fn is_needed(&self, parser: &Parser, position: usize) -> bool {
        self.def.params[position].value_if_absent(parser.ir).is_none()
    }

    fn is_next(&self, parser: &Parser, element: &ParamElement) -> bool {
        let at_param = |param: &ParamDef| {
            parser.at_stripped_attr(&param.constraint) || param.dialect_type_name().is_some() && parser.at("<")
        };
        match *element {
            ParamElement::Literal(ref text) => parser.at(text),
            ParamElement::Param { is_qualified: true, .. } => parser.at_attr(),
            ParamElement::Param { position, .. } => at_param(&self.def.params[position]),
            ParamElement::Params => self.def.params.first().is_some_and(at_param),
            ParamElement::Struct(_) => parser.at_kind(TokenKind::Word) && parser.peek_second().text == "=",
            _ => true,
        }
    }

    /// `name = value`.
    fn read_field(&mut self, parser: &mut Parser, positions: &[usize]) -> Result {
        let (params, key) = (&self.def.params, parser.expect_kind(TokenKind::Word, "the name of a parameter")?);
        let Some(&position) = positions.iter().find(|&&position| params[position].name == key.text) else {
            let likely = suggest(key.text, positions.iter().map(|&position| &params[position].name[..]));
            return Err(error!("`{}` has no parameter `{}`", &self.def.name, key.text).at(key.span()).help(likely));
        };
        ensure!(self.values[position].is_none(), "`{}` is given twice", key.text);
        parser.expect("=")?;
        self.read_param(parser, position, false)
    }

    fn read_param(&mut self, parser: &mut Parser, position: usize, is_qualified: bool) -> Result {
        let param = &self.def.params[position];
        let read_one = |parser: &mut Parser| match param.dialect_type_name() {
            _ if is_qualified => parser.qualified_attr(&param.constraint),
            Some(name) if !parser.at_type() => {
                let params = parser.stripped_params(Sigil::Type, name)?;
                Ok(parser.ir.type_attr(parser.ir.dialect_type(name, params)))
            }
            _ if matches!(param.constraint.base(), AttrConstraint::String) && !parser.at_kind(TokenKind::String) => {
                Err(parser.expected("a string"))
            }
            _ => parser.stripped_attr(&param.constraint),
        };
        self.values[position] = Some(if param.is_list {
            let mut elements = vec![read_one(parser)?];
            // A comma before `name =` leads to the next field of a struct.
            while parser.at(",") && parser.peek_third().text != "=" {
                parser.advance();
                elements.push(read_one(parser)?);
            }
            parser.ir.array_attr(elements)
        } else {
            read_one(parser)?
        });
        Ok(())
    }
}
