//! Refuses neighbours in an op's format that the parser could not tell apart.

use super::elements::Variable;
use crate::ir::OpDef;
use crate::syntax::format::attrs::takes_type;
use crate::syntax::format::notation::{Node, NodeKind, Result, require};

pub(super) fn check(nodes: &[Node], def: &OpDef) -> Result {
    check_before(nodes, Next::default(), def).map(drop)
}

/// What the text may start with at some point of a format.
#[derive(Clone, Copy, Default)]
struct Next {
    colon: bool,
    brace: bool,
}

impl Next {
    fn or(self, other: Next) -> Next {
        Next { colon: self.colon || other.colon, brace: self.brace || other.brace }
    }
}

/// Checks `nodes` from right to left, given what may follow them. Gives what they may start with.
fn check_before(nodes: &[Node], mut next: Next, def: &OpDef) -> Result<Next> {
    for node in nodes.iter().rev() {
        next = match &node.kind {
            NodeKind::Literal(text) => Next { colon: *text == ":", brace: *text == "{" },
            NodeKind::Whitespace(_) | NodeKind::Keyword("attr-dict-with-keyword" | "prop-dict") => next,
            NodeKind::Keyword("attr-dict") => {
                require!(!next.brace, node.offset, "a `{{` may follow this `attr-dict`: use `attr-dict-with-keyword`");
                next
            }
            NodeKind::Keyword("regions") => Next { colon: false, brace: true },
            NodeKind::Optional(group) => {
                check_before(&group.then, next, def)?.or(check_before(&group.otherwise, next, def)?)
            }
            NodeKind::OiList(clauses) => {
                clauses.iter().try_fold(next, |any, clause| Ok(any.or(check_before(clause, next, def)?)))?
            }
            NodeKind::Call("qualified", args) => check_variable(&args[0], true, next, def)?,
            _ => check_variable(node, false, next, def)?,
        };
    }
    Ok(next)
}

fn check_variable(node: &Node, is_qualified: bool, next: Next, def: &OpDef) -> Result<Next> {
    let NodeKind::Variable(name) = node.kind else { return Ok(Next::default()) };
    let variable = Variable::named(def, name);
    if let Some(Variable::Prop(position)) = variable {
        let is_ambiguous = next.colon && takes_type(&def.props[position].constraint, is_qualified);
        require!(!is_ambiguous, node.offset, "a `:` may follow `${name}`, and would be read as the start of its type");
    }
    Ok(Next { colon: false, brace: matches!(variable, Some(Variable::Region(_))) })
}
