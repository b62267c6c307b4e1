//! Types, values and operators.

use std::rc::Rc;

use super::Parser;
use crate::ir::{Result, Span, counted, error, msg, suggest};
use crate::tablegen::lexer::TokenKind;
use crate::tablegen::operators::{OPERATORS, TYPED_OPERATORS};
use crate::tablegen::shape::Local;
use crate::tablegen::tree::{Arguments, Expr, ExprKind, Variable};
use crate::tablegen::value::{ClassId, Name, Value, ValueType};

/// What a global name at the start of a value stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// What it names.
    Value,
    /// Its own spelling, as in the name of a def and after `#`.
    Name,
}

impl Parser<'_> {
    pub fn value_type(&mut self) -> Result<ValueType> {
        let (TokenKind::Word(word), span) = (self.peek(), self.span()) else { return Err(self.expected("a type")) };
        self.advance();
        Ok(match &**word {
            "bit" => ValueType::Bit,
            "int" => ValueType::Int,
            "string" | "code" => ValueType::String,
            "dag" => ValueType::Dag,
            "list" => ValueType::List(Rc::new(self.type_argument()?)),
            "bits" => {
                self.expect(b'<')?;
                let width = if let TokenKind::Int(width) = self.peek() { u32::try_from(*width).ok() } else { None };
                let width = width.ok_or_else(|| self.expected("a number of bits"))?;
                self.advance();
                self.expect(b'>').map(|()| ValueType::Bits(width as usize))?
            }
            _ if let Some(ty) = self.globals.types.get(word) => ty.clone(),
            _ => ValueType::Class(self.class(word, span)?),
        })
    }

    fn type_argument(&mut self) -> Result<ValueType> {
        self.descend()?;
        self.expect(b'<')?;
        let ty = self.value_type()?;
        self.depth -= 1;
        self.expect(b'>').map(|()| ty)
    }

    pub fn value(&mut self) -> Result<Expr> {
        self.value_in(Mode::Value)
    }

    pub fn value_in(&mut self, mode: Mode) -> Result<Expr> {
        let (start, first) = (self.span(), self.value_with_suffixes(mode)?);
        if !self.is_at(b'#') {
            return Ok(first);
        }
        let mut parts = vec![first];
        while self.eat(b'#') && !self.is_at_body() {
            parts.push(self.value_with_suffixes(Mode::Name)?);
        }
        Ok(Expr { kind: ExprKind::Paste(parts), span: self.since(start) })
    }

    /// Whether the name of a def ends here.
    pub fn is_at_body(&self) -> bool {
        matches!(self.peek(), TokenKind::Punctuation(b':' | b';' | b'{'))
    }

    fn value_with_suffixes(&mut self, mode: Mode) -> Result<Expr> {
        let (start, depth) = (self.span(), self.depth);
        self.descend()?;
        let mut kind = self.simple_value(mode)?;
        while self.is_at(b'.') || self.is_at(b'[') || self.is_at(b'{') && mode == Mode::Value {
            self.descend()?;
            kind = self.suffix(Box::new(Expr { kind, span: self.since(start) }))?;
        }
        self.depth = depth;
        Ok(Expr { kind, span: self.since(start) })
    }

    fn suffix(&mut self, value: Box<Expr>) -> Result<ExprKind> {
        if self.eat(b'.') {
            return Ok(ExprKind::Member(value, self.name()?.0));
        } else if self.eat(b'{') {
            return Ok(ExprKind::BitSlice(value, Box::new(self.ranges(b'}')?)));
        }
        self.advance();
        let mut indices = self.ranges(b']')?;
        let has_last_comma = self.tokens[self.position - 2].kind == TokenKind::Punctuation(b',');
        if let ExprKind::Ranges(ranges) = &mut indices.kind
            && let [(index, None)] = &ranges[..]
            && !has_last_comma
            && !matches!(index.kind, ExprKind::List(_) | ExprKind::Operator("range", ..))
        {
            return Ok(ExprKind::Element(value, Box::new(ranges.remove(0).0)));
        }
        Ok(ExprKind::Slice(value, Box::new(indices)))
    }

    /// Reads `1, 3...5, 9-7` and `close`.
    pub fn ranges(&mut self, close: u8) -> Result<Expr> {
        let (start, mut ranges) = (self.span(), Vec::new());
        self.separated(close, &mut |parser| parser.range().map(|range| ranges.push(range)))?;
        Ok(Expr { kind: ExprKind::Ranges(ranges), span: self.since(start) })
    }

    pub fn range(&mut self) -> Result<(Expr, Option<Expr>)> {
        let (first, span) = (self.value()?, self.span());
        let last = match *self.peek() {
            TokenKind::Ellipsis | TokenKind::Punctuation(b'-') => {
                self.advance();
                self.value()?
            }
            // The lexer reads `1-3` as two numbers.
            TokenKind::Int(number) if number <= 0 => {
                self.advance();
                Expr { kind: ExprKind::Constant(Value::Int(number.wrapping_neg())), span }
            }
            _ => return Ok((first, None)),
        };
        Ok((first, Some(last)))
    }

    fn simple_value(&mut self, mode: Mode) -> Result<ExprKind> {
        let constant = match self.peek() {
            TokenKind::Int(number) => Value::Int(*number),
            TokenKind::Binary(number, width) => Value::bits(*number, *width),
            TokenKind::Punctuation(b'?') => Value::Unset,
            TokenKind::Word(word) if matches!(&**word, "true" | "false") => (&**word == "true").into(),
            TokenKind::Text(_) => return Ok(self.strings()),
            TokenKind::Word(_) => return self.named_value(mode),
            TokenKind::Bang(name) => return self.operator(name),
            TokenKind::Punctuation(b'(') => return self.dag(),
            TokenKind::Punctuation(b'[' | b'{') => return self.list_or_bits(),
            _ => return Err(self.expected("a value")),
        };
        self.advance();
        Ok(ExprKind::Constant(constant))
    }

    /// Strings that stand side by side are one.
    fn strings(&mut self) -> ExprKind {
        let mut whole = String::new();
        while let TokenKind::Text(text) = self.peek() {
            whole += text;
            self.advance();
        }
        ExprKind::Constant(whole[..].into())
    }

    fn values(&mut self, close: u8) -> Result<Vec<Expr>> {
        let mut values = Vec::new();
        self.separated(close, &mut |parser| parser.value().map(|value| values.push(value)))?;
        Ok(values)
    }

    fn list_or_bits(&mut self) -> Result<ExprKind> {
        if self.eat(b'{') {
            return self.values(b'}').map(ExprKind::Bits);
        }
        let start = self.span();
        self.advance();
        let list = ExprKind::List(self.values(b']')?);
        if !self.is_at(b'<') {
            return Ok(list);
        }
        let ty = ValueType::List(Rc::new(self.type_argument()?));
        Ok(ExprKind::Operator("cast", Some(ty), vec![Expr { kind: list, span: self.since(start) }]))
    }

    fn named_value(&mut self, mode: Mode) -> Result<ExprKind> {
        let (name, span) = self.name().map_err(|_| self.expected("a value"))?;
        if self.is_at(b'<') {
            let class = self.class(&name, span)?;
            return Ok(ExprKind::Instance(class, self.class_arguments(class, span)?));
        } else if let Some(meaning) = self.look_up(&name) {
            return Ok(meaning);
        } else if mode == Mode::Name && !self.is_at(b'.') && !self.is_at(b'[') {
            return Ok(ExprKind::Word(name.clone(), self.global(&name)));
        }
        match self.global(&name) {
            Some(value) => Ok(ExprKind::Constant(value)),
            None if self.body.as_ref().is_some_and(|body| body.def_name.as_ref() == Some(&name)) => Ok(ExprKind::This),
            None if self.globals.classes.contains_key(&name) => {
                let help = msg!("`{}<>` is an instance of it", &*name);
                Err(error!("`{}` is a class, and a value is needed here", &*name).at(span).help(help))
            }
            None => {
                let names = self.scope.iter().map(|(name, _)| name).chain(self.evaluator.def_positions.keys());
                Err(self.undefined("record or variable", &name, span, &mut names.chain(self.globals.values.keys())))
            }
        }
    }

    pub fn class_arguments(&mut self, class: ClassId, span: Span) -> Result<Arguments> {
        let class = &self.evaluator.classes[class.0];
        let (locals, count) = (class.shape.frames[0].locals.clone(), class.parameters);
        self.arguments(&locals[..count], span)
    }

    /// Reads the `<...>`, if there is one, after the name at `owner`.
    pub fn arguments(&mut self, parameters: &[Local], owner: Span) -> Result<Arguments> {
        let (mut given, mut next): (Vec<Option<Expr>>, _) = (parameters.iter().map(|_| None).collect(), 0);
        let name = self.sources.text(owner);
        let mut argument = |parser: &mut Self| {
            let (start, mut position) = (parser.span(), next);
            if parser.peek_at(1) == &TokenKind::Punctuation(b'=') {
                let (word, _) = parser.name()?;
                position = parameters.iter().position(|parameter| parameter.name == word).ok_or_else(|| {
                    parser.undefined("parameter", &word, start, &mut parameters.iter().map(|it| &it.name))
                })?;
                parser.advance();
            }
            next += 1;
            match given.get_mut(position) {
                Some(slot @ None) => parser.value().map(|value| *slot = Some(value)),
                Some(_) => Err(error!("`{}` is given twice", &*parameters[position].name).at(start)),
                None => Err(error!("`{}` takes at most {}", name, counted(parameters.len(), "argument")).at(start)),
            }
        };
        if self.eat(b'<') {
            self.separated(b'>', &mut argument)?;
        }
        match parameters.iter().zip(&given).find(|(parameter, given)| parameter.value.is_none() && given.is_none()) {
            Some((missing, _)) => Err(error!("`{}` needs an argument for `{}`", name, &*missing.name).at(owner)),
            None => Ok(given.into()),
        }
    }

    fn dag(&mut self) -> Result<ExprKind> {
        self.advance();
        let (mut values, mut labels) = (vec![self.value()?], vec![self.label()?]);
        self.separated(b')', &mut |parser| {
            if let (TokenKind::Label(label), span) = (parser.peek(), parser.span()) {
                parser.advance();
                values.push(Expr { kind: ExprKind::Constant(Value::Unset), span });
                labels.push(Some(label.clone()));
            } else {
                values.push(parser.value()?);
                labels.push(parser.label()?);
            }
            Ok(())
        })?;
        Ok(ExprKind::Dag(values, labels))
    }

    fn label(&mut self) -> Result<Option<Name>> {
        if !self.eat(b':') {
            return Ok(None);
        }
        let TokenKind::Label(label) = self.peek() else { return Err(self.expected("a name such as `$input`")) };
        self.advance();
        Ok(Some(label.clone()))
    }

    fn operator(&mut self, name: &str) -> Result<ExprKind> {
        let span = self.span();
        self.advance();
        let has_type = TYPED_OPERATORS.contains(&name) || name == "getdagop" && self.is_at(b'<');
        let ty = if has_type { Some(self.type_argument()?) } else { None };
        self.expect(b'(')?;
        match name {
            "cond" => return self.cond(),
            "foreach" | "filter" => return self.map_or_filter(name == "foreach"),
            "foldl" => return self.fold(),
            _ => {}
        }
        let rows = || OPERATORS.iter().flat_map(|&(least, most, names)| names.iter().map(move |&it| (it, least, most)));
        let Some((name, least, most)) = rows().chain([("if", 3, 3)]).find(|row| row.0 == name) else {
            return Err(error!("there is no operator `!{}`", name).at(span).help(suggest(name, rows().map(|it| it.0))));
        };
        let operands = self.values(b')')?;
        if !(least..=most).contains(&operands.len()) {
            let (bound, count) = if operands.len() < least { ("at least", least) } else { ("at most", most) };
            return Err(error!("`!{}` takes {} {}", name, bound, counted(count, "operand")).at(self.since(span)));
        }
        Ok(if name == "if" { ExprKind::Choice(operands) } else { ExprKind::Operator(name, ty, operands) })
    }

    fn cond(&mut self) -> Result<ExprKind> {
        let mut parts = Vec::new();
        self.separated(b')', &mut |parser| {
            parts.push(parser.value_before(b':')?);
            parser.value().map(|value| parts.push(value))
        })?;
        Ok(ExprKind::Choice(parts))
    }

    fn map_or_filter(&mut self, is_map: bool) -> Result<ExprKind> {
        let (name, items) = (self.name_before_comma()?, self.value_before(b',')?);
        let ([variable], body) = self.operator_body([name])?;
        Ok(if is_map { ExprKind::Map } else { ExprKind::Filter }(variable, Box::new([items, body])))
    }

    fn fold(&mut self) -> Result<ExprKind> {
        let (start, items) = (self.value_before(b',')?, self.value_before(b',')?);
        let names = [self.name_before_comma()?, self.name_before_comma()?];
        let (variables, body) = self.operator_body(names)?;
        Ok(ExprKind::Fold(variables, Box::new([start, items, body])))
    }

    fn operator_body<const N: usize>(&mut self, names: [Name; N]) -> Result<([Variable; N], Expr)> {
        let (outer, mut variables) = (self.scope.len(), [Variable(0); N]);
        for (variable, name) in variables.iter_mut().zip(names) {
            *variable = self.new_variable(name)?;
        }
        let body = self.value_before(b')')?;
        self.scope.truncate(outer);
        Ok((variables, body))
    }

    pub fn value_before(&mut self, punctuation: u8) -> Result<Expr> {
        let value = self.value()?;
        self.expect(punctuation).map(|()| value)
    }

    fn name_before_comma(&mut self) -> Result<Name> {
        let (name, _) = self.name()?;
        self.expect(b',').map(|()| name)
    }
}
