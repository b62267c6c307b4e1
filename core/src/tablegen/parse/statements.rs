//! Statements. One that stands outside every loop, condition and multiclass runs as soon as it has been read.

use std::rc::Rc;

use super::values::Mode;
use super::{Meaning, Parser};
use crate::ir::{Result, Span, error, limits};
use crate::tablegen::evaluate::Context;
use crate::tablegen::lexer::TokenKind;
use crate::tablegen::statements::{Additions, Multiclass, Runner, Statement};
use crate::tablegen::tree::{Arguments, Expr, ExprKind};
use crate::tablegen::value::{Name, Value, ValueType};

impl Parser<'_> {
    /// Reads a statement, and runs it or adds it to `deferred`.
    pub fn statement(&mut self, deferred: &mut Vec<Statement>) -> Result {
        let keyword = if let TokenKind::Word(word) = self.peek() { &**word } else { "" };
        let read: fn(&mut Self, &mut Vec<Statement>) -> Result<Option<Statement>> = match keyword {
            "class" | "multiclass" | "defset" | "deftype" if self.is_deferred => {
                return Err(error!("`{}` cannot stand in a loop, a condition or a multiclass", keyword).at(self.span()));
            }
            "class" => |parser, _| parser.class_definition().map(|()| None),
            "multiclass" => |parser, _| parser.multiclass().map(|()| None),
            "defset" => |parser, _| parser.defset().map(|()| None),
            "deftype" => |parser, _| parser.deftype().map(|()| None),
            "let" => |parser, deferred| parser.let_in(deferred).map(|()| None),
            "defvar" => |parser, _| parser.defvar(),
            "def" => |parser, _| parser.def().map(Some),
            "defm" => |parser, _| parser.defm().map(Some),
            "foreach" => |parser, _| parser.foreach().map(Some),
            "if" => |parser, _| parser.condition().map(Some),
            "dump" => |parser, _| parser.value_before(b';').map(|message| Some(Statement::Dump(message))),
            "assert" => |parser, _| {
                let assertion = parser.assertion()?;
                parser.expect(b';').map(|()| Some(Statement::Assert(assertion)))
            },
            _ => return Err(self.expected("a statement such as `def`, `class` or `include`")),
        };
        self.advance();
        match read(self, deferred)? {
            Some(statement) if self.is_deferred => deferred.push(statement),
            Some(statement) => {
                let mut runner = Runner { evaluator: &mut self.evaluator, sources: self.sources };
                runner.run(&[statement], &Context::default(), &[])?;
            }
            None => {}
        }
        Ok(())
    }

    /// Reads one statement, or several in braces.
    fn block(&mut self, deferred: &mut Vec<Statement>) -> Result {
        let outer = self.scope.len();
        self.descend()?;
        if self.eat(b'{') {
            while !self.eat(b'}') {
                self.statement(deferred)?;
            }
        } else {
            self.statement(deferred)?;
        }
        self.depth -= 1;
        self.scope.truncate(outer);
        Ok(())
    }

    fn deferred_block(&mut self) -> Result<Vec<Statement>> {
        let (was_deferred, mut statements) = (std::mem::replace(&mut self.is_deferred, true), Vec::new());
        self.block(&mut statements)?;
        self.is_deferred = was_deferred;
        Ok(statements)
    }

    /// In a multiclass, a name that does not use `NAME` starts with it.
    fn record_name(&mut self) -> Result<(Option<Expr>, Span)> {
        if self.is_at_body() {
            return Ok((None, self.tokens[self.position - 1].span));
        }
        let (uses, name) = (self.name_uses, self.value_in(Mode::Name)?);
        let span = name.span;
        let Some(prefix) = self.multiclass.filter(|_| uses == self.name_uses) else { return Ok((Some(name), span)) };
        let parts = vec![Expr { kind: ExprKind::Variable(prefix), span }, name];
        Ok((Some(Expr { kind: ExprKind::Paste(parts), span }), span))
    }

    fn def(&mut self) -> Result<Statement> {
        let (name, span) = self.record_name()?;
        let word = if let Some(Expr { kind: ExprKind::Word(word, _), .. }) = &name { Some(word.clone()) } else { None };
        let outer = self.open_body(word);
        Ok(Statement::Def { name, span, shape: Rc::new(self.close_body(outer)?) })
    }

    fn defm(&mut self) -> Result<Statement> {
        let (name, span) = self.record_name()?;
        self.expect(b':')?;
        let mut multiclasses = vec![self.multiclass_reference()?];
        self.evaluator.spend(self.lets.len())?;
        let mut additions = Additions { classes: Vec::new(), lets: self.lets.clone() };
        while self.eat(b',') {
            match self.peek() {
                TokenKind::Word(word) if self.globals.classes.contains_key(word) => {
                    additions.classes.push(self.parent()?)
                }
                _ => multiclasses.push(self.multiclass_reference()?),
            }
        }
        self.expect(b';').map(|()| Statement::Defm { name, span, multiclasses, additions })
    }

    fn multiclass_reference(&mut self) -> Result<(Rc<Multiclass>, Arguments)> {
        let (name, span) = self.name()?;
        let Some(multiclass) = self.globals.multiclasses.get(&name).cloned() else {
            return Err(self.undefined("multiclass", &name, span, &mut self.globals.multiclasses.keys()));
        };
        self.arguments(&multiclass.parameters, span).map(|arguments| (multiclass, arguments))
    }

    fn multiclass(&mut self) -> Result {
        let ((name, span), outer) = (self.name()?, self.scope.len());
        if self.globals.multiclasses.contains_key(&name) {
            return Err(error!("there is a multiclass called `{}` already", &*name).at(span));
        } else if self.globals.multiclasses.len() == limits::FILE_VARIABLES {
            return Err(error!("there are more than {} multiclasses, which is the limit", limits::FILE_VARIABLES));
        }
        let (own_name, mut variables) = (self.new_variable("NAME".into())?, Vec::new());
        self.multiclass = Some(own_name);
        let parameters =
            self.parameters(&mut |parser, local| parser.new_variable(local.name.clone()).map(|it| variables.push(it)))?;
        let (mut multiclasses, mut has_more) = (Vec::new(), self.eat(b':'));
        while has_more {
            multiclasses.push(self.multiclass_reference()?);
            has_more = self.eat(b',');
        }
        let same_name = Some(Expr { kind: ExprKind::Variable(own_name), span });
        let mut body = vec![Statement::Defm { name: same_name, span, multiclasses, additions: Additions::default() }];
        if !self.eat(b';') {
            body.extend(self.deferred_block()?);
        }
        self.multiclass = None;
        self.scope.truncate(outer);
        self.globals.multiclasses.insert(name, Rc::new(Multiclass { name: own_name, parameters, variables, body }));
        Ok(())
    }

    fn foreach(&mut self) -> Result<Statement> {
        let (name, _) = self.name()?;
        self.expect(b'=')?;
        let start = self.span();
        let items = match self.eat(b'{') {
            true => self.ranges(b'}')?,
            false => Expr { kind: ExprKind::Ranges(vec![self.range()?]), span: self.since(start) },
        };
        self.expect_keyword("in")?;
        let (variable, body) = (self.new_variable(name)?, self.deferred_block()?);
        self.scope.pop();
        Ok(Statement::Foreach(variable, items, body))
    }

    fn condition(&mut self) -> Result<Statement> {
        let condition = self.value()?;
        self.expect_keyword("then")?;
        let first = self.deferred_block()?;
        let second = if self.eat_keyword("else") { self.deferred_block()? } else { Vec::new() };
        Ok(Statement::If(condition, [first, second]))
    }

    fn let_in(&mut self, deferred: &mut Vec<Statement>) -> Result {
        let outer = self.lets.len();
        while self.lets.len() == outer || self.eat(b',') {
            let assignment = self.assignment(b'<', b'>')?;
            self.lets.push(assignment);
        }
        self.expect_keyword("in")?;
        self.block(deferred).map(|()| self.lets.truncate(outer))
    }

    fn defvar(&mut self) -> Result<Option<Statement>> {
        let (name, span) = self.name()?;
        self.expect(b'=')?;
        let value = self.value_before(b';')?;
        if self.is_deferred {
            return Ok(Some(Statement::Defvar(self.new_variable(name)?, value)));
        }
        let value = self.evaluator.value(&value, &Context::default())?;
        match self.depth {
            0 => self.add_global(name, span, value).map(|()| None),
            _ => self.bring_into_scope(name, Meaning::Constant(value)).map(|()| None),
        }
    }

    fn defset(&mut self) -> Result {
        let (ty, (name, span)) = (self.value_type()?, self.name()?);
        self.expect(b'=')?;
        let first = self.evaluator.defs.len();
        self.block(&mut Vec::new())?;
        let members = Value::list(self.evaluator.defs[first..].iter().map(|&record| Value::Def(record)).collect())?;
        let members = self.evaluator.convert(members, &ty).map_err(|error| error.at(span))?;
        self.add_global(name, span, members)
    }

    fn deftype(&mut self) -> Result {
        let (name, span) = self.name()?;
        self.expect(b'=')?;
        let ty = self.value_type()?;
        let inner = |ty: &ValueType| if let ValueType::List(element) = ty { Some(element.clone()) } else { None };
        let levels = std::iter::successors(inner(&ty), |ty| inner(ty)).count();
        if levels > limits::FILE_NESTING {
            return Err(error!("this is nested more than {} levels deep, which is the limit", limits::FILE_NESTING));
        } else if self.globals.classes.contains_key(&name) || self.globals.types.insert(name.clone(), ty).is_some() {
            return Err(error!("there is a type called `{}` already", &*name).at(span));
        }
        self.expect(b';')
    }

    fn add_global(&mut self, name: Name, span: Span, value: Value) -> Result {
        match self.globals.values.insert(name.clone(), value) {
            Some(_) => Err(error!("there is a variable called `{}` already", &*name).at(span)),
            None => Ok(()),
        }
    }
}
