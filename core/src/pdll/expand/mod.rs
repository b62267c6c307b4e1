//! From the tree to programs. Each call is put in place, and each expression is held to the kind that its place needs.

mod calls;
mod ops;

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::builtins::{BUILTINS, Builtin};
use super::program::{Action, Node, NodeId, OpShape, Program, Shape};
use super::tree::{
    Constraint, Declaration, Expr, ExprKind, Function, Kind, PatternDecl, Statement, StatementKind, Variable,
};
use crate::ir::{Ir, Result, Span, bail, ensure, error, limits, msg, suggest};
use crate::ods::NamedConstraint;
use crate::syntax::{Printer, parse_attr};

/// What an expression stands for.
#[derive(Clone)]
enum Term<'t> {
    Node(NodeId),
    /// An element without a name has an empty one.
    Tuple(Rc<[(&'t str, Term<'t>)]>),
    /// A function, with the names that it can see.
    Function(&'t Function, Scope),
    Builtin(&'static Builtin),
    Ods(Arc<NamedConstraint>),
}

/// The position in [`Expander::names`] of the innermost name.
type Scope = Option<usize>;

pub struct Expander<'t, 'f> {
    /// An empty program, for the definitions of ops and for reading literals.
    ir: Ir,
    find_constraint: &'f mut dyn FnMut(&str) -> Result<Option<NamedConstraint>>,
    globals: FxHashMap<&'t str, Term<'t>>,
    /// The local names, each with where it is defined and with the one before it.
    names: Vec<(&'t str, Term<'t>, Span, Scope)>,
    scope: Scope,
    program: Program,
    is_rewriting: bool,
    steps: &'f mut usize,
    depth: usize,
}

impl<'t, 'f> Expander<'t, 'f> {
    /// `steps` counts the work of all files.
    pub fn new(
        ir: Ir,
        find_constraint: &'f mut dyn FnMut(&str) -> Result<Option<NamedConstraint>>,
        steps: &'f mut usize,
    ) -> Self {
        let globals = BUILTINS.iter().map(|builtin| (builtin.name, Term::Builtin(builtin))).collect();
        let (names, program) = (Vec::new(), Program::default());
        Expander { ir, find_constraint, globals, names, scope: None, program, is_rewriting: false, steps, depth: 0 }
    }

    pub fn expand(mut self, declarations: &'t [Declaration]) -> Result<Vec<Program>> {
        let (mut programs, mut taken) = (Vec::new(), FxHashSet::default());
        for declaration in declarations {
            (self.program, self.scope, self.is_rewriting) = (Program::default(), None, false);
            self.names.clear();
            let (name, span) = match declaration {
                Declaration::Pattern(pattern) => {
                    self.pattern(pattern, programs.len() + 1).map_err(|error| error.at(pattern.head))?;
                    programs.push(std::mem::take(&mut self.program));
                    (&pattern.name, pattern.head)
                }
                Declaration::Function(function) => {
                    self.declare(function).map_err(|error| error.at(function.span))?;
                    (&function.name, function.span)
                }
                Declaration::Include(..) => continue,
            };
            if let Some(name) = name.as_ref().filter(|&name| !taken.insert(name)) {
                return Err(error!("there is something called `{}` already", name).at(span));
            }
        }
        Ok(programs)
    }

    fn pattern(&mut self, pattern: &'t PatternDecl, number: usize) -> Result {
        let ending = pattern.body.split_last().and_then(|(last, rest)| Some((last, rewritten_op(last)?, rest)));
        let Some((last, root, rest)) = ending else { bail!("a pattern must end with `replace`, `erase` or `rewrite`") };
        self.statements(rest)?;
        self.program.root = self.node(root, Kind::Op)?;
        self.is_rewriting = true;
        self.rewrite(last, self.program.root)?;
        self.spend(self.program.nodes.len().pow(2) / 16)?;
        let program = &mut self.program;
        program.title = pattern.name.clone().unwrap_or_else(|| format!("Pattern {number}"));
        program.comment = match &pattern.comment[..] {
            "" => "The pattern matches.".to_owned(),
            comment if comment.ends_with(['.', '!', '?']) => comment.to_owned(),
            comment => format!("{comment}."),
        };
        (program.benefit, program.head, program.span) = (pattern.benefit, pattern.head, pattern.span);
        program.plan()
    }

    /// Gives what a `return` gives.
    fn statements(&mut self, statements: &'t [Statement]) -> Result<Option<Term<'t>>> {
        for (position, statement) in statements.iter().enumerate() {
            let is_last = position + 1 == statements.len();
            match &statement.kind {
                StatementKind::Return(value) if is_last && self.depth > 0 => return self.term(value).map(Some),
                StatementKind::Return(_) => {
                    return Err(error!("`return` can only end a `Constraint` or a `Rewrite`").at(statement.span));
                }
                StatementKind::Let(variable, value) => {
                    let given = value.as_ref().map(|value| self.term(value)).transpose()?;
                    self.define(variable, given).map_err(|error| error.at(variable.span))?;
                }
                StatementKind::Expr(value) => _ = self.term(value)?,
                _ => {
                    let Some(op) = rewritten_op(statement).filter(|_| self.is_rewriting) else {
                        let error =
                            error!("this can stand only at the end of a pattern, in a `rewrite` or in a `Rewrite`");
                        return Err(error.at(statement.span));
                    };
                    self.node(op, Kind::Op).and_then(|op| self.rewrite(statement, op))?;
                }
            }
        }
        Ok(None)
    }

    fn rewrite(&mut self, statement: &'t Statement, op: NodeId) -> Result {
        let action = match &statement.kind {
            StatementKind::Replace(_, values) => {
                self.replacement(op, values).map_err(|error| error.at(statement.span))?
            }
            StatementKind::Rewrite(_, body) => {
                let scope = self.scope;
                self.enter().map_err(|error| error.at(statement.span))?;
                if self.statements(body)?.is_some() {
                    return Err(error!("a `rewrite` returns nothing").at(statement.span));
                }
                (self.scope, self.depth) = (scope, self.depth - 1);
                return Ok(());
            }
            _ => Action::Erase(op),
        };
        self.program.actions.push((action, statement.span));
        Ok(())
    }

    fn spend(&mut self, steps: usize) -> Result {
        *self.steps += steps;
        ensure!(
            *self.steps <= limits::PDLL_STEPS,
            "expanding the patterns takes more than {} steps, which is the limit",
            limits::PDLL_STEPS
        );
        Ok(())
    }

    /// Goes a level deeper. An error ends all expansion, so only success has to restore the depth.
    fn enter(&mut self) -> Result {
        self.depth += 1;
        ensure!(
            self.depth <= limits::NESTING,
            "calls and expressions are nested more than {} levels deep, which is the limit",
            limits::NESTING
        );
        self.spend(1)
    }

    fn add(&mut self, kind: Kind, shape: Shape, span: Span) -> Result<NodeId> {
        let nodes = &mut self.program.nodes;
        ensure!(nodes.len() < limits::PATTERN_NODES, "a pattern may have {} parts", limits::PATTERN_NODES);
        // What is worked out from attributes and types is known before anything changes.
        let is_new = self.is_rewriting && !matches!(shape, Shape::Literal(_) | Shape::Call(..) | Shape::Any(_));
        nodes.push(Node { kind, shape, name: None, span, is_new });
        Ok(nodes.len() - 1)
    }

    fn term(&mut self, expr: &'t Expr) -> Result<Term<'t>> {
        let term = self.enter().and_then(|()| self.work_out(expr)).map_err(|error| error.at(expr.span))?;
        self.depth -= 1;
        Ok(term)
    }

    fn node(&mut self, expr: &'t Expr, kind: Kind) -> Result<NodeId> {
        let term = self.term(expr)?;
        self.convert(&term, kind, expr.span).map_err(|error| error.at(expr.span))
    }

    fn work_out(&mut self, expr: &'t Expr) -> Result<Term<'t>> {
        match &expr.kind {
            ExprKind::Name(name) => self.look_up(name),
            ExprKind::Define(variable) => self.define(variable, None),
            ExprKind::Literal(kind, text) => self.literal(*kind, text, expr.span).map(Term::Node),
            ExprKind::Op(op) => self.op(op).map(Term::Node),
            ExprKind::Tuple(elements) => {
                let terms = elements.iter().map(|(name, value)| Ok((&name[..], self.term(value)?)));
                let terms: Rc<[_]> = terms.collect::<Result<_>>()?;
                ensure!(terms.iter().all(|it| !matches!(it.1, Term::Tuple(_))), "a tuple cannot hold a tuple");
                Ok(Term::Tuple(terms))
            }
            ExprKind::Member(owner, name) => self.term(owner).and_then(|owner| self.member(&owner, name, expr.span)),
            ExprKind::Call { callee, arguments, is_negated } => {
                let callee = self.term(callee)?;
                let arguments = arguments.iter().map(|argument| Ok((self.term(argument)?, argument.span)));
                let arguments = arguments.collect::<Result<Vec<_>>>()?;
                self.call(&callee, &arguments, *is_negated, expr.span)
            }
            ExprKind::Function(function) => {
                let term = Term::Function(function, self.scope);
                function.name.iter().try_for_each(|name| self.bind(name, term.clone(), function.span)).map(|()| term)
            }
        }
    }

    fn literal(&mut self, kind: Kind, text: &str, span: Span) -> Result<NodeId> {
        self.spend(text.len())?;
        let noun = if kind == Kind::Type { "type" } else { "attribute" };
        match parse_attr(&mut self.ir, text) {
            Ok(attr) => ensure!(kind == Kind::Attr || self.ir.as_type(attr).is_some(), "`{}` is no type", text),
            Err(fault) => bail!("this is no {}: {}", noun, Printer::new(&self.ir).plain_text(&fault.message)),
        }
        self.add(kind, Shape::Literal(text.to_owned()), span)
    }

    fn locals(&self) -> impl Iterator<Item = &(&'t str, Term<'t>, Span, Scope)> {
        std::iter::successors(self.scope.map(|it| &self.names[it]), |name| name.3.map(|it| &self.names[it]))
    }

    fn look_up(&mut self, name: &'t str) -> Result<Term<'t>> {
        self.spend(self.locals().count() / 8)?;
        if let Some(term) = self.locals().find(|it| it.0 == name).map(|it| &it.1).or(self.globals.get(name)) {
            return Ok(term.clone());
        }
        self.spend(1000)?;
        if let Some(constraint) = (self.find_constraint)(name)? {
            ensure!(constraint.is_known(), "the predicate of `{}` is C++, which cannot run here", name);
            return Ok(self.globals.entry(name).or_insert(Term::Ods(Arc::new(constraint))).clone());
        }
        let likely =
            suggest(name, self.locals().map(|it| it.0).chain(self.globals.keys().copied()).filter(|it| it.len() > 2));
        let help =
            likely.unwrap_or_else(|| msg!("where a variable first stands it needs a kind, as in `{}: Value`", name));
        Err(error!("there is nothing called `{}`", name).help(help))
    }

    fn bind(&mut self, name: &'t str, term: Term<'t>, span: Span) -> Result {
        self.spend(self.locals().count() / 8)?;
        if name == "_" || name.is_empty() {
            return Ok(());
        } else if let Some(earlier) = self.locals().find(|it| it.0 == name) {
            let error =
                error!("there is a variable called `{}` already", name).note(earlier.2, msg!("it is defined here"));
            return Err(error.at(span).help(msg!("to match the same thing again, write `{}` alone", name)));
        }
        if let Term::Node(node) = term {
            self.program.nodes[node].name.get_or_insert_with(|| name.to_owned());
        }
        self.names.push((name, term, span, self.scope));
        self.scope = Some(self.names.len() - 1);
        Ok(())
    }

    /// Defines a variable as `given` or, without that, as anything that meets its constraints.
    fn define(&mut self, variable: &'t Variable, given: Option<Term<'t>>) -> Result<Term<'t>> {
        ensure!(
            given.is_some() || !self.is_rewriting,
            "`{}` needs a value, since a rewrite matches nothing",
            &variable.name
        );
        let term = self.constrain(variable, given)?;
        self.bind(&variable.name, term.clone(), variable.span).map(|()| term)
    }

    fn constrain(&mut self, variable: &'t Variable, given: Option<Term<'t>>) -> Result<Term<'t>> {
        let (mut kind, mut ty, mut op_name, mut tests) = (None, None, None, Vec::new());
        for constraint in &variable.constraints {
            let own = match constraint {
                Constraint::Core(own, None) => *own,
                Constraint::Core(own, Some(expr)) => {
                    ensure!(given.is_none() && ty.is_none(), "only a new variable can be given a type, and only one");
                    ty = Some(self.node(expr, if *own == Kind::ValueRange { Kind::TypeRange } else { Kind::Type })?);
                    *own
                }
                Constraint::NamedOp(name) => self.check_op_name(op_name.insert(name)).map(|()| Kind::Op)?,
                Constraint::User(expr) => {
                    let test = self.term(expr)?;
                    self.subject_kind(&tests.push_mut((test, expr.span)).0).map_err(|error| error.at(expr.span))?
                }
            };
            let first = *kind.get_or_insert(own);
            ensure!(
                first == own,
                "nothing is both of the kind `{}` and of the kind `{}`",
                first.keyword(),
                own.keyword()
            );
        }
        let node = match (kind, given) {
            (None, Some(term)) => return Ok(term),
            (None, None) => bail!("`{}` needs a kind such as `Value`, or a value", &variable.name),
            (Some(kind), Some(term)) => self.convert(&term, kind, variable.span)?,
            (Some(Kind::Op), None) => self.add(Kind::Op, Shape::Op(OpShape::default()), variable.span)?,
            (Some(kind), None) => self.add(kind, Shape::Any(ty), variable.span)?,
        };
        if let (Some(wanted), Shape::Op(op)) = (op_name, &mut self.program.nodes[node].shape) {
            let name = op.name.get_or_insert_with(|| wanted.clone());
            ensure!(name == wanted, "expected a `{}`, found a `{}`", wanted, &*name);
        }
        for (test, span) in tests.iter().filter(|_| !self.is_rewriting).collect::<Vec<_>>() {
            self.call(test, &[(Term::Node(node), variable.span)], false, *span).map_err(|error| error.at(*span))?;
        }
        Ok(Term::Node(node))
    }
}

/// The op that a `replace`, an `erase` or a `rewrite` is about.
fn rewritten_op(statement: &Statement) -> Option<&Expr> {
    match &statement.kind {
        StatementKind::Erase(op) | StatementKind::Replace(op, _) | StatementKind::Rewrite(op, _) => Some(op),
        _ => None,
    }
}
