//! The expressions of C++ that ODS uses for predicates, defaults and buildable types.
//!
//! No C++ runs. An expression is read, and the calls of MLIR's API that a table knows are worked out on the IR.
//! Whatever else it has is unknown, and so is all that depends on that.

mod classes;
mod functions;
mod parse;

pub use classes::{Class, Classes, Names, simple_name};

use std::cell::Cell;

use crate::ir::{Attr, Ir, Op, Type};
use functions::Function;

/// How many parts of an expression one evaluation may visit, counting each round of `all_of`.
const FUEL: usize = 1_000_000;

pub struct Expression {
    root: Node,
    /// Whether no part of it is unknown.
    pub is_known: bool,
}

enum Node {
    Constant(Datum),
    /// `$_self`, `$name`, or the parameter of a lambda.
    Variable(String),
    List(Vec<Node>),
    /// The receiver of a method is its first argument.
    Call(Function, Vec<Node>),
    IsA(Vec<Class>, Box<Node>),
    /// The one type of a class that has no parameters.
    OnlyType(Class),
    /// `&&` for `false`, and `||` for `true`: the value that decides it.
    Logic(bool, Vec<Node>),
    Choice(Box<[Node; 3]>),
    /// A lambda's body with a value for its parameter.
    Apply(String, Box<[Node; 2]>),
    /// `all_of` for `false` and `any_of` for `true`, with the range and the lambda's body.
    Quantifier(bool, String, Box<[Node; 2]>),
}

#[derive(Clone, PartialEq)]
pub enum Datum {
    Unknown,
    /// An optional part that is absent.
    Null,
    Int(i64),
    Float(f64),
    Text(String),
    Type(Type),
    Attr(Attr),
    /// An operand or a result, of which only the type matters.
    Value(Type),
    List(Vec<Datum>),
    Op(Op),
}

impl From<bool> for Datum {
    fn from(flag: bool) -> Datum {
        Datum::Int(flag.into())
    }
}

impl Datum {
    pub fn truth(&self) -> Option<bool> {
        match self {
            Datum::Unknown => None,
            other => Some(!matches!(other, Datum::Null | Datum::Int(0))),
        }
    }
}

impl Expression {
    pub fn read(text: &str, classes: &Classes) -> Expression {
        let (root, is_known) = parse::parse(text, classes);
        Expression { root, is_known }
    }

    /// Its value where `$_self` is `subject`.
    pub fn on(&self, ir: &Ir, subject: Datum) -> Datum {
        self.with(ir, &|name| if name == "$_self" { subject.clone() } else { Datum::Unknown })
    }

    pub fn with(&self, ir: &Ir, variables: &dyn Fn(&str) -> Datum) -> Datum {
        self.root.value(ir, variables, &Cell::new(FUEL))
    }
}

impl Node {
    fn value(&self, ir: &Ir, variables: &dyn Fn(&str) -> Datum, fuel: &Cell<usize>) -> Datum {
        if fuel.replace(fuel.get().saturating_sub(1)) == 0 {
            return Datum::Unknown;
        }
        let value = |node: &Node| node.value(ir, variables, fuel);
        let apply = |parameter: &str, argument: Datum, body: &Node| {
            fuel.set(fuel.get().saturating_sub(argument.size()));
            body.value(ir, &|name| if name == parameter { argument.clone() } else { variables(name) }, fuel)
        };
        let known = match self {
            Node::Constant(datum) => Some(datum.clone()),
            Node::Variable(name) => Some(variables(name)).inspect(|it| fuel.set(fuel.get().saturating_sub(it.size()))),
            Node::List(items) => Some(Datum::List(items.iter().map(value).collect())),
            Node::Call(function, arguments) => {
                let arguments: Vec<Datum> = arguments.iter().map(value).collect();
                if arguments.iter().any(Datum::has_unknown) { None } else { function(ir, &arguments) }
            }
            Node::IsA(classes, subject) => {
                let subject = value(subject);
                decide(true, &mut classes.iter().map(|class| class.contains(ir, &subject)))
            }
            Node::OnlyType(class) => class.only_type(ir).map(Datum::Type),
            Node::Logic(decider, parts) => decide(*decider, &mut parts.iter().map(|part| value(part).truth())),
            Node::Choice(parts) => value(&parts[0]).truth().map(|holds| value(&parts[if holds { 1 } else { 2 }])),
            Node::Apply(parameter, parts) => Some(apply(parameter, value(&parts[0]), &parts[1])),
            Node::Quantifier(decider, parameter, parts) => functions::items(ir, &value(&parts[0])).and_then(|items| {
                decide(*decider, &mut items.into_iter().map(|item| apply(parameter, item, &parts[1]).truth()))
            }),
        };
        known.unwrap_or(Datum::Unknown)
    }
}

impl Datum {
    fn has_unknown(&self) -> bool {
        if let Datum::List(items) = self { items.iter().any(Datum::has_unknown) } else { *self == Datum::Unknown }
    }

    fn size(&self) -> usize {
        if let Datum::List(items) = self { 1 + items.iter().map(Datum::size).sum::<usize>() } else { 0 }
    }
}

/// `decider` if any part is that. Otherwise it is the opposite, unless a part is unknown.
fn decide(decider: bool, parts: &mut dyn Iterator<Item = Option<bool>>) -> Option<Datum> {
    let mut is_known = true;
    for part in parts {
        if part == Some(decider) {
            return Some(decider.into());
        }
        is_known &= part.is_some();
    }
    is_known.then(|| (!decider).into())
}
