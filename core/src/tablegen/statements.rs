//! The statements that make records, and running them.

use std::rc::Rc;

use super::evaluate::{Context, Evaluator};
use super::shape::{Frame, Let, Local, Shape};
use super::tree::{Arguments, Assertion, Expr, Variable};
use super::value::{Name, Value};
use crate::ir::{Diagnostic, Result, Severity, Span, error, limits, msg};
use crate::syntax::{FileOrigin, Sources};

pub enum Statement {
    Def { name: Option<Expr>, span: Span, shape: Rc<Shape> },
    Defm { name: Option<Expr>, span: Span, multiclasses: Vec<(Rc<Multiclass>, Arguments)>, additions: Additions },
    Foreach(Variable, Expr, Vec<Statement>),
    If(Expr, [Vec<Statement>; 2]),
    Defvar(Variable, Expr),
    Assert(Assertion),
    Dump(Expr),
}

pub struct Multiclass {
    /// The variable `NAME`.
    pub name: Variable,
    pub parameters: Vec<Local>,
    /// The variable of each parameter.
    pub variables: Vec<Variable>,
    pub body: Vec<Statement>,
}

/// What a `defm` adds to each record that its multiclasses make.
#[derive(Default)]
pub struct Additions {
    pub classes: Vec<(Rc<Shape>, Arguments)>,
    pub lets: Vec<Rc<Let>>,
}

/// The `defm`s that are being run, the outermost first.
type Instantiations<'a> = [(&'a Additions, &'a Context, Span)];

pub struct Runner<'a> {
    pub evaluator: &'a mut Evaluator,
    pub sources: &'a Sources,
}

impl Runner<'_> {
    pub fn run(&mut self, statements: &[Statement], context: &Context, outer: &Instantiations) -> Result {
        let mut context = context.clone();
        self.evaluator.enter()?;
        let outcome = statements.iter().try_for_each(|statement| self.run_one(statement, &mut context, outer));
        self.evaluator.leave();
        outcome
    }

    fn run_one(&mut self, statement: &Statement, context: &mut Context, outer: &Instantiations) -> Result {
        match statement {
            Statement::Def { name, span, shape } => {
                self.define(name.as_ref(), *span, shape, context, outer).map_err(|error| error.at(*span))
            }
            Statement::Defm { name, span, multiclasses, additions } => {
                let name = self.name(name.as_ref(), context)?.unwrap_or_else(|| self.evaluator.anonymous_name());
                let outer = [outer, &[(additions, context, *span)]].concat();
                multiclasses.iter().try_for_each(|(multiclass, arguments)| {
                    let inner = self.bind(multiclass, &name, arguments, context)?;
                    self.run(&multiclass.body, &inner, &outer).map_err(|error| match outer.len() {
                        1 => error.at(*span).note(*span, msg!("in what this `defm` defines")),
                        _ => error,
                    })
                })
            }
            Statement::Foreach(variable, items, body) => {
                self.evaluator.list(items, context)?.items().iter().try_for_each(|item| {
                    self.run(body, &context.with(*variable, item.clone()), outer).map_err(|error| error.at(items.span))
                })
            }
            Statement::If(condition, branches) => {
                let fails = self.evaluator.int(condition, context)? == 0;
                self.run(&branches[usize::from(fails)], context, outer).map_err(|error| error.at(condition.span))
            }
            Statement::Defvar(variable, value) => {
                self.evaluator.value(value, context).map(|value| *context = context.with(*variable, value))
            }
            Statement::Assert(assertion) => self.evaluator.check(assertion, context),
            Statement::Dump(message) => {
                let value = self.evaluator.value(message, context)?;
                self.evaluator.spend(value.weight().saturating_add(1000)).map_err(|error| error.at(message.span))?;
                let text = value.as_str().map_or_else(|| self.evaluator.repr(&value), str::to_owned);
                self.evaluator.remarks.push(Diagnostic::new(Severity::Remark, msg!("{}", text)).at(message.span));
                Ok(())
            }
        }
    }

    fn name(&mut self, name: Option<&Expr>, context: &Context) -> Result<Option<Name>> {
        let Some(name) = name else { return Ok(None) };
        let value = self.evaluator.value(name, context)?;
        match self.evaluator.text(&value).map_err(|error| error.at(name.span))? {
            text if text.len() <= limits::RECORD_NAME => Ok(Some(text.into())),
            _ => Err(error!("the name of a record may have {} bytes", limits::RECORD_NAME).at(name.span)),
        }
    }

    fn bind(&mut self, multiclass: &Multiclass, name: &Name, given: &Arguments, caller: &Context) -> Result<Context> {
        let mut inner = Context::default().with(multiclass.name, Value::String(name.clone()));
        for ((parameter, &variable), given) in multiclass.parameters.iter().zip(&multiclass.variables).zip(&**given) {
            let source = given.as_ref().map(|it| (it, caller)).or(parameter.value.as_deref().map(|it| (it, &inner)));
            if let (Some((expr, context)), Some(ty)) = (source, &parameter.ty) {
                inner = inner.with(variable, self.evaluator.typed(expr, ty, context)?);
            }
        }
        Ok(inner)
    }

    fn define(
        &mut self,
        name: Option<&Expr>,
        span: Span,
        shape: &Rc<Shape>,
        context: &Context,
        outer: &Instantiations,
    ) -> Result {
        let name = self.name(name, context)?;
        if let Some(earlier) = name.as_ref().and_then(|name| self.evaluator.def(name)) {
            let earlier = &self.evaluator.records[earlier.0];
            // The prelude has more than the header that the user meant, so the user's own names go first.
            if self.sources.origin(earlier.span) != Some(FileOrigin::Prelude) {
                let error = error!("there is a record called `{}` already", &*earlier.name);
                return Err(error.note(earlier.span, msg!("it is defined here")));
            }
        }
        let shape = self.finish_shape(shape, context, outer)?;
        let (position, span) = (self.evaluator.defs.len(), outer.first().map_or(span, |outermost| outermost.2));
        let record = self.evaluator.add_record(name, span, shape, position + 1)?;
        self.evaluator.def_positions.insert(self.evaluator.records[record.0].name.clone(), position);
        self.evaluator.defs.push(record);
        self.evaluator.check_assertions(record)?;
        if self.sources.origin(span) == Some(FileOrigin::Given) { self.evaluator.complete(record) } else { Ok(()) }
    }

    /// The shape of a def with the values of the variables around it, and with what each `defm` adds.
    fn finish_shape(&mut self, shape: &Rc<Shape>, context: &Context, outer: &Instantiations) -> Result<Rc<Shape>> {
        if context.bindings.is_empty() {
            return Ok(shape.clone());
        }
        self.evaluator.spend(shape.weight())?;
        let mut shape = Shape::clone(shape);
        shape.frames[0].bindings = context.bindings.clone();
        for (additions, context, _) in outer.iter().rev() {
            let frame = shape.frames.len();
            shape.frames.push(Frame { bindings: context.bindings.clone(), ..Frame::default() });
            for (class, arguments) in &additions.classes {
                self.evaluator.spend(class.weight())?;
                shape.inherit(class, arguments, frame);
            }
            self.evaluator.spend(2 + additions.lets.len())?;
            additions.lets.iter().try_for_each(|assignment| shape.assign(assignment, frame))?;
        }
        Ok(Rc::new(shape))
    }
}
