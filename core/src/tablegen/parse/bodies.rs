//! Classes and defs: their parameters, their parents and their fields.

use std::rc::Rc;

use super::{Body, Meaning, Parser};
use crate::ir::{Result, error, msg};
use crate::syntax::FileOrigin;
use crate::tablegen::evaluate::Class;
use crate::tablegen::lexer::TokenKind;
use crate::tablegen::shape::{Let, Local, Shape};
use crate::tablegen::tree::{Arguments, Assertion};
use crate::tablegen::value::{ClassId, Name};

impl Parser<'_> {
    pub fn class_definition(&mut self) -> Result {
        let (name, span) = self.name()?;
        let is_declaration = self.is_at(b';') && self.lets.is_empty();
        let id = match self.globals.classes.get(&name) {
            Some(&(declared, None)) => declared,
            Some(&(_, Some(_))) if is_declaration => return self.expect(b';'),
            Some(&(_, Some(earlier))) if self.sources.origin(earlier) != Some(FileOrigin::Prelude) => {
                let error = error!("there is a class called `{}` already", &*name).at(span);
                return Err(error.note(earlier, msg!("it is defined here")));
            }
            _ => {
                self.evaluator.classes.push(Class { name: name.clone(), shape: Rc::new(Shape::new()), parameters: 0 });
                ClassId(self.evaluator.classes.len() - 1)
            }
        };
        self.globals.classes.insert(name, (id, (!is_declaration).then_some(span)));
        let outer = self.open_body(None);
        let parameters = self.parameters(&mut |parser, local| parser.add_local(local.clone()))?.len();
        // The body may make instances of its own class, and so needs its parameters.
        let shape = Rc::new(self.shape().clone());
        let class = &mut self.evaluator.classes[id.0];
        (class.shape, class.parameters) = (shape, parameters);
        let mut shape = self.close_body(outer)?;
        shape.classes.push(id);
        self.evaluator.classes[id.0].shape = Rc::new(shape);
        Ok(())
    }

    /// Reads `<int a, string b = "">`, if that comes next. `declare` brings each parameter into scope.
    pub fn parameters(&mut self, declare: &mut dyn FnMut(&mut Self, &Local) -> Result) -> Result<Vec<Local>> {
        let mut parameters: Vec<Local> = Vec::new();
        if self.eat(b'<') {
            self.separated(b'>', &mut |parser| {
                let (ty, (name, span)) = (Some(parser.value_type()?), parser.name()?);
                if parameters.iter().any(|earlier| earlier.name == name) {
                    return Err(error!("there is a parameter called `{}` already", &*name).at(span));
                }
                let value = if parser.eat(b'=') { Some(Rc::new(parser.value()?)) } else { None };
                declare(parser, parameters.push_mut(Local { name, ty, value }))
            })?;
        }
        Ok(parameters)
    }

    /// Starts a class or a def, and gives the number of names in scope around it.
    pub fn open_body(&mut self, def_name: Option<Name>) -> usize {
        self.body = Some(Body { shape: Shape::new(), def_name, outer_names: self.scope.len() });
        self.scope.len()
    }

    /// Reads the parents and the fields of the open class or def.
    pub fn close_body(&mut self, outer: usize) -> Result<Shape> {
        self.body.iter_mut().for_each(|body| body.outer_names = self.scope.len());
        let mut has_more = self.eat(b':');
        while has_more {
            let (parent, arguments) = self.parent()?;
            self.shape().inherit(&parent, &arguments, 0);
            has_more = self.eat(b',');
        }
        self.evaluator.spend(self.lets.len())?;
        self.lets.clone().iter().try_for_each(|assignment| self.shape().assign(assignment, 0))?;
        if !self.eat(b';') {
            self.expect(b'{').map_err(|_| self.expected("`{` or `;`"))?;
            while !self.eat(b'}') {
                self.body_item()?;
            }
            self.eat(b';');
        }
        self.scope.truncate(outer);
        Ok(self.body.take().map(|body| body.shape).unwrap_or_default())
    }

    pub fn parent(&mut self) -> Result<(Rc<Shape>, Arguments)> {
        let (name, span) = self.name()?;
        let class = self.class(&name, span)?;
        let shape = self.evaluator.classes[class.0].shape.clone();
        if shape.classes.last() != Some(&class) {
            return Err(error!("`{}` cannot derive from itself", &*name).at(span));
        }
        self.evaluator.spend(shape.weight()).map_err(|error| error.at(span))?;
        Ok((shape, self.class_arguments(class, span)?))
    }

    fn shape(&mut self) -> &mut Shape {
        &mut self.body.as_mut().expect("a class or a def is open").shape
    }

    fn add_local(&mut self, local: Local) -> Result {
        let (name, locals) = (local.name.clone(), Rc::make_mut(&mut self.shape().frames[0].locals));
        locals.push(local);
        let position = locals.len() - 1;
        self.bring_into_scope(name, Meaning::Local(position))
    }

    fn body_item(&mut self) -> Result {
        if self.eat_keyword("let") {
            let assignment = self.assignment(b'{', b'}')?;
            self.shape().assign(&assignment, 0)?;
        } else if self.eat_keyword("defvar") {
            let (name, _) = self.name()?;
            self.expect(b'=')?;
            let value = Some(Rc::new(self.value()?));
            self.add_local(Local { name, ty: None, value })?;
        } else if self.eat_keyword("assert") {
            let assertion = Rc::new(self.assertion()?);
            self.shape().assertions.push((assertion, 0));
        } else if self.eat_keyword("dump") {
            self.value()?;
        } else if !matches!(self.peek(), TokenKind::Word(_)) || self.peek_at(1) == &TokenKind::Punctuation(b'=') {
            return Err(self.expected("`let`, the type of a new field, or `}`"));
        } else {
            self.eat_keyword("field");
            let (ty, (name, span)) = (self.value_type()?, self.name()?);
            self.shape().declare(name.clone(), ty);
            if self.eat(b'=') {
                let assignment = Rc::new(Let { name, span, bits: None, value: self.value()? });
                self.shape().assign(&assignment, 0)?;
            }
        }
        self.expect(b';')
    }

    /// Reads `name = value`. The name may have a range of bits between `open` and `close`.
    pub fn assignment(&mut self, open: u8, close: u8) -> Result<Rc<Let>> {
        let (name, span) = self.name()?;
        let bits = if self.eat(open) { Some(self.ranges(close)?) } else { None };
        self.expect(b'=')?;
        Ok(Rc::new(Let { name, span, bits, value: self.value()? }))
    }

    pub fn assertion(&mut self) -> Result<Assertion> {
        Ok(Assertion { condition: self.value_before(b',')?, message: self.value()? })
    }
}
