//! A file of PDLL, as it is written.

use crate::ir::Span;

pub enum Declaration {
    Include(String, Span),
    Pattern(PatternDecl),
    Function(Function),
}

pub struct PatternDecl {
    pub name: Option<String>,
    pub comment: String,
    pub benefit: u16,
    pub body: Vec<Statement>,
    /// The keyword and the name.
    pub head: Span,
    pub span: Span,
}

/// A `Constraint` or a `Rewrite`.
pub struct Function {
    pub is_rewrite: bool,
    pub name: Option<String>,
    pub parameters: Vec<Variable>,
    /// A result without a name has an empty one.
    pub results: Vec<Variable>,
    /// `None` if it is only declared.
    pub body: Option<Vec<Statement>>,
    pub span: Span,
}

pub struct Variable {
    pub name: String,
    pub constraints: Vec<Constraint>,
    pub span: Span,
}

/// What stands for something in the IR.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Attr,
    Op,
    Type,
    TypeRange,
    Value,
    ValueRange,
}

impl Kind {
    pub const ALL: [Kind; 6] = [Kind::Attr, Kind::Op, Kind::Type, Kind::TypeRange, Kind::Value, Kind::ValueRange];

    pub fn keyword(self) -> &'static str {
        ["Attr", "Op", "Type", "TypeRange", "Value", "ValueRange"][self as usize]
    }
}

pub enum Constraint {
    /// `Value`, or `Value<type>`.
    Core(Kind, Option<Expr>),
    /// `Op<name>`.
    NamedOp(String),
    /// The name of a constraint, or one that is defined in place.
    User(Expr),
}

pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

pub enum StatementKind {
    Let(Variable, Option<Expr>),
    Erase(Expr),
    Replace(Expr, Vec<Expr>),
    Rewrite(Expr, Vec<Statement>),
    Return(Expr),
    Expr(Expr),
}

pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

pub enum ExprKind {
    Name(String),
    /// `name: Value`, or `_: Value`.
    Define(Box<Variable>),
    /// `attr<"...">` or `type<"...">`.
    Literal(Kind, String),
    Op(Box<OpExpr>),
    /// An element without a name has an empty one.
    Tuple(Vec<(String, Expr)>),
    Member(Box<Expr>, String),
    Call {
        callee: Box<Expr>,
        arguments: Vec<Expr>,
        is_negated: bool,
    },
    Function(Box<Function>),
}

/// `op<name>(operands) {attributes} -> (types)`.
pub struct OpExpr {
    pub name: Option<String>,
    /// `op<name>` alone.
    pub head: Span,
    pub operands: Option<Vec<Expr>>,
    pub attributes: Vec<(String, Expr)>,
    pub types: Option<Vec<Expr>>,
}
