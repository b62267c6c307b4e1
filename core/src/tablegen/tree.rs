//! Expressions, with each name resolved to what it means.

use std::rc::Rc;

use super::value::{ClassId, Name, Value, ValueType};
use crate::ir::Span;

/// A variable of a loop, a multiclass or an operator. Each declaration has a number of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Variable(pub usize);

pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

/// For each parameter of a class or a multiclass, its argument if one is given.
pub type Arguments = Rc<[Option<Expr>]>;

pub enum ExprKind {
    Constant(Value),
    /// A global name after a `#`. Pasted to a string it is its own spelling, and to a list its value.
    Word(Name, Option<Value>),
    Variable(Variable),
    /// A parameter or a `defvar` of the class or def that the expression stands in.
    Local(usize),
    /// A field of the record that is being worked out.
    Field(Name),
    /// That record itself.
    This,
    /// That record's name.
    ThisName,
    List(Vec<Expr>),
    Bits(Vec<Expr>),
    /// The operator and the arguments, with their labels.
    Dag(Vec<Expr>, Vec<Option<Name>>),
    Member(Box<Expr>, Name),
    /// `list[index]`.
    Element(Box<Expr>, Box<Expr>),
    /// `list[0, 2...4]`.
    Slice(Box<Expr>, Box<Expr>),
    /// `bits{3...0}`.
    BitSlice(Box<Expr>, Box<Expr>),
    /// The list of the numbers in some ranges, each with its first number and maybe its last.
    Ranges(Vec<(Expr, Option<Expr>)>),
    Paste(Vec<Expr>),
    Instance(ClassId, Arguments),
    /// An operator that needs the values of all its operands.
    Operator(&'static str, Option<ValueType>, Vec<Expr>),
    /// Conditions, each followed by its value. A last expression without a condition is the value if none holds.
    Choice(Vec<Expr>),
    /// `!foreach(variable, items, body)`.
    Map(Variable, Box<[Expr; 2]>),
    /// `!filter(variable, items, condition)`.
    Filter(Variable, Box<[Expr; 2]>),
    /// `!foldl(start, items, so_far, variable, body)`.
    Fold([Variable; 2], Box<[Expr; 3]>),
}

/// `assert condition, message;`.
pub struct Assertion {
    pub condition: Expr,
    pub message: Expr,
}

/// The values of the variables in scope, the innermost first.
#[derive(Clone, Default)]
pub struct Bindings(Option<Rc<(Variable, Value, Bindings)>>);

impl Bindings {
    pub fn with(&self, variable: Variable, value: Value) -> Bindings {
        Bindings(Some(Rc::new((variable, value, self.clone()))))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub fn get(&self, variable: Variable) -> Option<&Value> {
        let mut all = std::iter::successors(self.0.as_deref(), |binding| binding.2.0.as_deref());
        all.find(|binding| binding.0 == variable).map(|binding| &binding.1)
    }
}
