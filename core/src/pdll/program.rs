//! A pattern with all calls in place: what it matches, what must hold of that, and what it then does.

use std::sync::Arc;

use super::builtins::Builtin;
use super::tree::Kind;
use crate::ir::{self, Attr, Op, Result, Span, Type, Value, error, msg};
use crate::ods::NamedConstraint;

/// The position of a node. A node mentions only earlier ones.
pub type NodeId = usize;

#[derive(Default)]
pub struct Program {
    pub title: String,
    pub comment: String,
    pub benefit: u16,
    /// The keyword and the name.
    pub head: Span,
    pub span: Span,
    pub nodes: Vec<Node>,
    pub root: NodeId,
    /// The ops that the root's operands do not lead to. Each is sought among the users of the second node.
    pub searches: Vec<(NodeId, NodeId)>,
    pub conditions: Vec<Condition>,
    pub actions: Vec<(Action, Span)>,
}

pub struct Node {
    pub kind: Kind,
    pub shape: Shape,
    /// The first variable that stands for it.
    pub name: Option<String>,
    pub span: Span,
    /// Whether it exists only once the rewrite has begun.
    pub is_new: bool,
}

pub enum Shape {
    /// Anything of its kind. It may have a node for its type.
    Any(Option<NodeId>),
    Literal(String),
    Op(OpShape),
    /// Some operands or results of an op.
    Part(NodeId, Part),
    /// Values or types, one after the other.
    Range(Vec<NodeId>),
    Call(&'static Builtin, Vec<NodeId>),
}

#[derive(Default)]
pub struct OpShape {
    pub name: Option<String>,
    /// `None` is any in a match, and none in a rewrite.
    pub operands: Option<Vec<NodeId>>,
    pub attributes: Vec<(String, NodeId)>,
    /// `None` is any in a match, and is inferred in a rewrite.
    pub types: Option<Vec<NodeId>>,
    /// The op that a new op replaces.
    pub replaces: Option<NodeId>,
}

#[derive(Clone, Copy)]
pub enum Part {
    AllResults,
    Result(usize),
    /// A group of the op's definition.
    ResultGroup(usize),
    OperandGroup(usize),
}

pub struct Condition {
    pub test: Test,
    pub arguments: Vec<NodeId>,
    pub is_negated: bool,
    pub span: Span,
}

#[derive(Clone)]
pub enum Test {
    Builtin(&'static Builtin),
    Ods(Arc<NamedConstraint>),
}

pub enum Action {
    Create(NodeId),
    Replace(NodeId, Vec<NodeId>),
    Erase(NodeId),
}

/// What a node stands for at one op.
#[derive(Clone, PartialEq)]
pub enum Bound {
    Attr(Attr),
    Op(Op),
    Types(Vec<Type>),
    Values(Vec<Value>),
}

impl Bound {
    pub fn spelt(&self) -> ir::Arg {
        match self {
            Bound::Attr(attr) => (*attr).into(),
            Bound::Op(op) => (*op).into(),
            Bound::Types(types) => types[..].into(),
            Bound::Values(values) => values[..].into(),
        }
    }
}

impl Program {
    pub fn op_name(&self, node: NodeId) -> Option<&str> {
        if let Shape::Op(op) = &self.nodes[node].shape { op.name.as_deref() } else { None }
    }

    /// Whether it asks nothing of its root but types, and leaves nothing of it. It then says what the root means.
    pub fn is_unconditional(&self) -> bool {
        let Shape::Op(root) = &self.nodes[self.root].shape else { return false };
        let mut parts: Vec<NodeId> =
            root.operands.iter().flatten().copied().chain(root.attributes.iter().map(|it| it.1)).collect();
        let is_free = |&id: &NodeId| matches!(self.nodes[id].shape, Shape::Any(_));
        let is_type = |&id: &NodeId| matches!(self.nodes[id].kind, Kind::Type | Kind::TypeRange);
        let removes =
            |action: &Action| matches!(*action, Action::Erase(op) | Action::Replace(op, _) if op == self.root);
        parts.sort_unstable();
        parts.iter().all(is_free)
            && parts.windows(2).all(|pair| pair[0] != pair[1])
            && self.searches.is_empty()
            && self.conditions.iter().all(|condition| condition.arguments.iter().all(is_type))
            && self.actions.iter().any(|(action, _)| removes(action))
    }

    /// Works out how each op is found from the root, and refuses a pattern that needs what it cannot find.
    pub fn plan(&mut self) -> Result {
        let mut is_known = vec![false; self.nodes.len()];
        self.reach(self.root, &mut is_known);
        while let Some((user, operand)) = self.next_search(&is_known) {
            self.searches.push((user, operand));
            self.reach(user, &mut is_known);
        }
        let mut needed: Vec<NodeId> = self.conditions.iter().flat_map(|it| it.arguments.iter().copied()).collect();
        for (id, node) in self.nodes.iter().enumerate() {
            match &node.shape {
                Shape::Op(op) if node.is_new => needed.extend(op.mentions()),
                Shape::Op(_) => needed.push(id),
                Shape::Range(parts) | Shape::Call(_, parts) => needed.extend(parts),
                _ => {}
            }
        }
        for (action, _) in &self.actions {
            needed.extend(if let Action::Replace(_, values) = action { &values[..] } else { &[] });
        }
        let is_lost = |&id: &NodeId| {
            !is_known[id] && !self.nodes[id].is_new && matches!(self.nodes[id].shape, Shape::Any(_) | Shape::Op(_))
        };
        let Some(lost) = needed.into_iter().find(is_lost).map(|id| &self.nodes[id]) else { return Ok(()) };
        let subject = lost.name.as_ref().map_or_else(|| msg!("this"), |name| msg!("`{}`", name));
        let help = msg!("make it an operand, an attribute or a type of an op that the pattern matches");
        Err(error!("nothing ties {} to the op that the pattern rewrites", subject).at(lost.span).help(help))
    }

    /// Marks what is known once `node` is.
    fn reach(&self, node: NodeId, is_known: &mut [bool]) {
        let mut pending = vec![node];
        while let Some(node) = pending.pop() {
            if std::mem::replace(&mut is_known[node], true) {
                continue;
            }
            match &self.nodes[node].shape {
                Shape::Any(ty) => pending.extend(ty),
                Shape::Op(op) => pending.extend(op.mentions()),
                Shape::Part(op, part) if !matches!(part, Part::OperandGroup(_)) => pending.push(*op),
                _ => {}
            }
        }
    }

    fn next_search(&self, is_known: &[bool]) -> Option<(NodeId, NodeId)> {
        let is_at_hand =
            |&&id: &&NodeId| is_known[id] || matches!(self.nodes[id].shape, Shape::Part(op, _) if is_known[op]);
        self.nodes.iter().enumerate().find_map(|(id, node)| match &node.shape {
            Shape::Op(op) if !is_known[id] && !node.is_new => {
                Some((id, *op.operands.iter().flatten().find(is_at_hand)?))
            }
            _ => None,
        })
    }
}

impl OpShape {
    fn mentions(&self) -> impl Iterator<Item = NodeId> {
        let lists = self.operands.iter().chain(&self.types).flatten().copied();
        lists.chain(self.attributes.iter().map(|attribute| attribute.1))
    }
}
