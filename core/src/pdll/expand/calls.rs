//! Constraints and rewrites: declaring them, and putting their calls in place.

use std::rc::Rc;

use super::{Expander, Term};
use crate::ir::{Result, Span, bail, counted, ensure, error, msg};
use crate::pdll::builtins::{self, BUILTINS};
use crate::pdll::program::{Condition, Shape, Test};
use crate::pdll::tree::{Constraint, Function, Kind};

impl<'t> Expander<'t, '_> {
    /// Makes a function known. Its body is expanded once on its own, so that its errors show without a call.
    pub(super) fn declare(&mut self, function: &'t Function) -> Result {
        let (name, term) = (function.name.as_deref().unwrap_or_default(), Term::Function(function, None));
        if function.body.is_none() {
            // A file that declares what is built in here also compiles with `mlir-pdll`.
            let builtin = BUILTINS.iter().find(|builtin| builtin.name == name);
            self.globals.insert(name, builtin.map_or(term, Term::Builtin));
            return Ok(());
        }
        let arguments = function
            .parameters
            .iter()
            .map(|it| Ok((self.constrain(it, None).map_err(|error| error.at(it.span))?, it.span)));
        let arguments = arguments.collect::<Result<Vec<_>>>()?;
        self.is_rewriting = function.is_rewrite;
        self.inline(function, None, &arguments)?;
        self.globals.insert(name, term);
        Ok(())
    }

    /// The kind of what a constraint is on, for `name: Constraint`.
    pub(super) fn subject_kind(&mut self, constraint: &Term<'t>) -> Result<Kind> {
        match constraint {
            Term::Ods(ods) => Ok(if ods.is_on_types { Kind::Type } else { Kind::Attr }),
            Term::Builtin(builtin) if builtin.is_constraint() && builtin.parameters.len() == 1 => {
                Ok(builtin.parameters[0])
            }
            Term::Function(function, scope) if !function.is_rewrite && function.parameters.len() == 1 => {
                match function.parameters[0].constraints.first() {
                    Some(Constraint::Core(kind, _)) => Ok(*kind),
                    Some(Constraint::User(inner)) => {
                        let outer = std::mem::replace(&mut self.scope, *scope);
                        self.enter()?;
                        let kind = self.term(inner).and_then(|inner| self.subject_kind(&inner))?;
                        (self.scope, self.depth) = (outer, self.depth - 1);
                        Ok(kind)
                    }
                    _ => Ok(Kind::Op),
                }
            }
            _ => bail!("a variable's constraint must be a `Constraint` with one parameter"),
        }
    }

    pub(super) fn call(
        &mut self,
        callee: &Term<'t>,
        given: &[(Term<'t>, Span)],
        is_negated: bool,
        span: Span,
    ) -> Result<Term<'t>> {
        let (test, kinds) = match callee {
            Term::Builtin(builtin) => (Test::Builtin(builtin), builtin.parameters),
            Term::Ods(ods) => (Test::Ods(ods.clone()), &[self.subject_kind(callee)?][..]),
            &Term::Function(function, scope) => {
                let name = function.name.as_deref().unwrap_or("this function");
                if function.body.is_none() {
                    let error = error!("`{}` is only declared, and its body in C++ cannot run here", name);
                    return Err(error.help(builtins::help()));
                }
                ensure!(!is_negated, "`not` takes only a constraint that is built in or comes from ODS");
                self.check_call(function.is_rewrite, function.parameters.len(), given.len())?;
                let called = |error: crate::ir::Diagnostic| match error.notes.len() {
                    0..4 if error.span.is_some() => error.note(span, msg!("`{}` is called here", name)),
                    _ => error,
                };
                return self.inline(function, scope, given).map_err(called);
            }
            _ => bail!("only a `Constraint` or a `Rewrite` can be called"),
        };
        // What a built-in rewrite computes may be matched too.
        let computed =
            if let Test::Builtin(builtin) = test { Some(builtin).filter(|it| !it.is_constraint()) } else { None };
        self.check_call(computed.is_some() && self.is_rewriting, kinds.len(), given.len())?;
        let arguments = given
            .iter()
            .zip(kinds)
            .map(|((term, span), &kind)| self.convert(term, kind, *span).map_err(|it| it.at(*span)));
        let arguments = arguments.collect::<Result<Vec<_>>>()?;
        if let Some(builtin) = computed {
            ensure!(!is_negated, "`not` needs a constraint, and `{}` is a rewrite", builtin.name);
            return self.add(Kind::Attr, Shape::Call(builtin, arguments), span).map(Term::Node);
        }
        self.program.conditions.push(Condition { test, arguments, is_negated, span });
        Ok(Term::Tuple(Rc::new([])))
    }

    fn check_call(&self, is_rewrite: bool, wanted: usize, given: usize) -> Result {
        ensure!(wanted == given, "this takes {}, but is given {}", counted(wanted, "argument"), given);
        ensure!(is_rewrite || !self.is_rewriting, "a constraint can be called only before the rewrite begins");
        ensure!(!is_rewrite || self.is_rewriting, "a `Rewrite` can be called only in a rewrite");
        Ok(())
    }

    fn inline(&mut self, function: &'t Function, scope: Option<usize>, given: &[(Term<'t>, Span)]) -> Result<Term<'t>> {
        let outer = std::mem::replace(&mut self.scope, scope);
        self.enter()?;
        for (parameter, (argument, span)) in function.parameters.iter().zip(given) {
            self.define(parameter, Some(argument.clone())).map_err(|error| error.at(*span))?;
        }
        let returned = self.statements(function.body.as_deref().unwrap_or_default())?;
        let result = self.results(function, returned.unwrap_or(Term::Tuple(Rc::new([]))));
        (self.scope, self.depth) = (outer, self.depth - 1);
        result.map_err(|error| error.at(function.span))
    }

    /// What a function returns, as the results that it declares.
    fn results(&mut self, function: &'t Function, returned: Term<'t>) -> Result<Term<'t>> {
        match (&function.results[..], &returned) {
            ([], _) => Ok(returned),
            ([only], Term::Node(_)) if only.name.is_empty() => self.constrain(only, Some(returned)),
            ([only], Term::Node(_)) => {
                Ok(Term::Tuple(Rc::new([(&only.name[..], self.constrain(only, Some(returned))?)])))
            }
            (all, Term::Tuple(elements)) if all.len() == elements.len() => {
                let results = all.iter().zip(elements.iter());
                let results =
                    results.map(|(result, it)| Ok((&result.name[..], self.constrain(result, Some(it.1.clone()))?)));
                results.collect::<Result<_>>().map(Term::Tuple)
            }
            ([only], Term::Tuple(elements)) if !elements.is_empty() => self.constrain(only, Some(returned)),
            (all, _) => bail!("this must return {}", counted(all.len(), "result")),
        }
    }
}
