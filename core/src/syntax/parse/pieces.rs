//! Pieces that the syntax of many ops has.

use smallvec::SmallVec;

use super::{Operand, Parser};
use crate::ir::{Attr, OpSpec, Result, Span, Type, Value, counted, error};
use crate::syntax::TokenKind;

impl<'a> Parser<'a> {
    /// Any number of operands with commas between them. A comma that leads to something else is left.
    pub fn operands(&mut self) -> Result<Vec<Operand>> {
        let mut operands = Vec::new();
        while if operands.is_empty() { self.at_operand() } else { self.eat_comma_before_operand() } {
            operands.push(self.operand()?);
        }
        Ok(operands)
    }

    /// Whether a list of operands goes on. If so, its comma is consumed.
    pub(in crate::syntax) fn eat_comma_before_operand(&mut self) -> bool {
        let comma = (self.consumed, self.token);
        let goes_on = self.eat(",") && self.at_kind(TokenKind::Value);
        if !goes_on {
            (self.consumed, self.token) = comma;
        }
        goes_on
    }

    /// An operand whose type is known to be `ty`.
    pub fn value(&mut self, ty: Type) -> Result<Value> {
        let operand = self.operand()?;
        self.resolve(operand, ty)
    }

    /// Resolves operands that all have type `ty`.
    pub fn resolve_all(&mut self, operands: &[Operand], ty: Type) -> Result<Vec<Value>> {
        operands.iter().map(|&operand| self.resolve(operand, ty)).collect()
    }

    /// Resolves each operand with its own type.
    pub fn resolve_each(&mut self, operands: &[Operand], types: &[Type]) -> Result<Vec<Value>> {
        let mut values = Vec::with_capacity(operands.len());
        self.resolve_each_with(operands, types, |value| values.push(value)).map(|()| values)
    }

    fn resolve_each_with(&mut self, operands: &[Operand], types: &[Type], mut keep: impl FnMut(Value)) -> Result {
        if operands.len() != types.len() {
            let mismatch = error!("{} given for {}", counted(types.len(), "type"), counted(operands.len(), "operand"));
            return Err(mismatch.at(operands.first().map_or(self.op_loc.into(), |first| self.since(first.span))));
        }
        operands.iter().zip(types).try_for_each(|(&operand, &ty)| self.resolve(operand, ty).map(&mut keep))
    }

    /// `%a, %b : i32, f32`, or nothing.
    pub fn typed_values(&mut self) -> Result<Vec<Value>> {
        let operands = self.operands()?;
        if operands.is_empty() {
            return Ok(Vec::new());
        }
        self.expect(":")?;
        let types = self.types()?;
        self.resolve_each(&operands, &types)
    }

    /// One or more types with commas between them.
    pub fn types(&mut self) -> Result<Vec<Type>> {
        self.comma_list(Self::ty)
    }

    pub fn colon_type(&mut self) -> Result<Type> {
        self.expect(":")?;
        self.ty()
    }

    /// `-> type` or `-> (types)`, or nothing.
    pub fn arrow_types(&mut self) -> Result<Vec<Type>> {
        match self.eat("->") {
            true if self.at("(") => self.delimited("(", ")", Self::ty),
            true => Ok(vec![self.ty()?]),
            false => Ok(Vec::new()),
        }
    }

    /// `(inputs) -> results`, as its two lists.
    pub fn signature(&mut self) -> Result<(Vec<Type>, Vec<Type>)> {
        let first = self.here();
        let ty = self.ty()?;
        let function = self.ir.as_function(ty);
        let function =
            function.ok_or_else(|| error!("expected a function type, found {}", ty).at(self.since(first)))?;
        Ok((function.inputs.clone(), function.results.clone()))
    }

    /// `(inputs) -> results`, as the types of `operands` and of the op's results.
    pub fn functional_type(&mut self, operands: &[Operand], spec: &mut OpSpec) -> Result {
        let mut inputs = SmallVec::<[Type; 8]>::new();
        if self.at("(") {
            self.nested(|parser| parser.function_parts(&mut inputs, &mut spec.results))?;
        } else {
            let (listed, results) = self.signature()?;
            inputs.extend(listed);
            spec.results.extend(results);
        }
        self.resolve_each_with(operands, &inputs, |value| spec.operands.push(value))
    }

    /// `{...}` or nothing. Entries that name a property of the op become that property.
    #[inline]
    pub fn attr_dict(&mut self, spec: &mut OpSpec<'a>) -> Result {
        if self.at("{") { self.add_dictionary(spec) } else { Ok(()) }
    }

    fn add_dictionary(&mut self, spec: &mut OpSpec<'a>) -> Result {
        let first = self.here();
        let dictionary = self.dictionary()?;
        self.adopt_dictionary(dictionary, self.since(first), spec)
    }

    pub(super) fn adopt_dictionary(&self, dictionary: Attr, span: Span, spec: &mut OpSpec<'a>) -> Result {
        let mut discardable = self.ir.entries(spec.attrs.unwrap_or(Attr::EMPTY_DICT)).to_vec();
        let earlier = discardable.len();
        for &entry in self.ir.entries(dictionary) {
            let written = self.ir.text(entry.name);
            match self.prop_name(written) {
                Some(name) if spec.get_prop(name).is_none() => spec.props.push((name, entry.value)),
                None if discardable[..earlier].iter().all(|other| other.name != entry.name) => discardable.push(entry),
                _ => return Err(error!("`{}` is given twice", written).at(span)),
            }
        }
        spec.attrs = Some(self.ir.dict_attr(discardable));
        Ok(())
    }

    /// `attributes {...}` or nothing.
    pub fn attr_dict_with_keyword(&mut self, spec: &mut OpSpec<'a>) -> Result {
        match self.eat("attributes") {
            true if self.at("{") => self.attr_dict(spec),
            true => Err(self.expected("`{`")),
            false => Ok(()),
        }
    }
}
