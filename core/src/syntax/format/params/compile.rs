//! Resolves the names in the format of a type or an attribute, and refuses a format that does not spell each once.

use super::elements::{CompiledParams, ParamElement, ParamElements};
use crate::ir::Presence;
use crate::syntax::ParametricDef;
use crate::syntax::format::notation::{self, Node, NodeKind, OptionalGroup, Result, Whitespace, fail, require};
use crate::syntax::format::spacing::{Spaced, Spacing};

pub(super) fn compile(text: &str, def: &ParametricDef) -> Result<CompiledParams> {
    let nodes = notation::read(text)?;
    let is_bound = vec![false; def.params.len()];
    let mut compiler = ParamsCompiler { def, spacing: Spacing::default(), is_bound, is_in_group: false };
    let elements = compiler.sequence(&nodes)?;
    if let Some(position) = compiler.is_bound.iter().position(|is_bound| !is_bound) {
        return fail(text.len(), format!("the format leaves out `${}`", def.params[position].name));
    }
    Ok(CompiledParams { elements, is_pretty: is_pretty(&nodes) })
}

fn is_pretty(nodes: &[Node]) -> bool {
    let is = |node: &Node, wanted| matches!(node.kind, NodeKind::Literal(text) if text == wanted);
    match nodes {
        [] => true,
        [Node { kind: NodeKind::Optional(group), .. }] => is_pretty(&group.then) && is_pretty(&group.otherwise),
        [first, .., last] => is(first, "<") && is(last, ">"),
        [_] => false,
    }
}

struct ParamsCompiler<'a> {
    def: &'a ParametricDef,
    spacing: Spacing,
    /// For each parameter, whether the format has spelt it so far.
    is_bound: Vec<bool>,
    is_in_group: bool,
}

impl ParamsCompiler<'_> {
    fn sequence(&mut self, nodes: &[Node]) -> Result<ParamElements> {
        nodes.iter().map(|node| self.element(node)).collect()
    }

    fn element(&mut self, node: &Node) -> Result<Spaced<ParamElement>> {
        let (has_space, element) = match &node.kind {
            NodeKind::Literal(text) => (self.spacing.literal(text), ParamElement::Literal((*text).into())),
            NodeKind::Whitespace(Whitespace::Newline) => (false, ParamElement::Newline),
            NodeKind::Whitespace(whitespace) => (self.spacing.whitespace(*whitespace), ParamElement::Blank),
            NodeKind::Optional(group) => (false, self.optional_group(group)?),
            _ => (self.spacing.variable(), self.variable_or_directive(node)?),
        };
        Ok(Spaced { has_space, element })
    }

    fn variable_or_directive(&mut self, node: &Node) -> Result<ParamElement> {
        let positions = self.params_in(node)?;
        if let NodeKind::Custom(_, args) = &node.kind {
            for arg in args.iter().filter_map(referent) {
                let position = self.position(arg)?;
                let name = &self.def.params[position].name;
                require!(self.is_bound[position], arg.offset, "`ref` needs `{name}` to be spelt before it");
            }
        }
        positions.iter().try_for_each(|&position| self.bind(position, node))?;
        Ok(match &node.kind {
            NodeKind::Variable(_) => ParamElement::Param { position: positions[0], is_qualified: false },
            NodeKind::Call("qualified", _) => ParamElement::Param { position: positions[0], is_qualified: true },
            NodeKind::Call("struct", _) => ParamElement::Struct(positions),
            NodeKind::Custom(name, args) => {
                let Some(directive) = self.def.directives.iter().find(|directive| directive.name == *name) else {
                    return fail(node.offset, format!("there is no directive `custom<{name}>`"));
                };
                let (wanted, given) = (directive.argument_count, args.len());
                require!(given == wanted, node.offset, "`custom<{name}>` takes {wanted}, not {given} arguments");
                let positions = args.iter().map(|arg| self.position(referent(arg).unwrap_or(arg)));
                ParamElement::Custom(directive, positions.collect::<Result<_>>()?)
            }
            _ => ParamElement::Params,
        })
    }

    fn optional_group(&mut self, group: &OptionalGroup) -> Result<ParamElement> {
        let ((anchor, is_inverted), first) = (group.anchor(), group.first());
        let is_nested = matches!(first.kind, NodeKind::Optional(_));
        require!(!is_nested, first.offset, "an optional group cannot start with another");
        self.params_in(anchor)?;
        let ((then, in_then), (otherwise, in_otherwise)) = (self.branch(&group.then)?, self.branch(&group.otherwise)?);
        // Every parameter of the anchor's branch counts as an anchor, so that none is lost when the anchor has its default.
        let anchors = if is_inverted { in_otherwise } else { in_then };
        Ok(ParamElement::Optional { anchors, is_inverted, then, otherwise })
    }

    /// Compiles a branch of an optional group, and lists the parameters in it.
    fn branch(&mut self, nodes: &[Node]) -> Result<(ParamElements, Vec<usize>)> {
        let (was_in_group, was_bound) = (std::mem::replace(&mut self.is_in_group, true), self.is_bound.clone());
        let elements = self.sequence(nodes)?;
        self.is_in_group = was_in_group;
        Ok((
            elements,
            (0..was_bound.len()).filter(|&position| self.is_bound[position] != was_bound[position]).collect(),
        ))
    }

    /// The parameters that a variable or a directive spells.
    fn params_in(&self, node: &Node) -> Result<Vec<usize>> {
        match &node.kind {
            NodeKind::Variable(_) => Ok(vec![self.position(node)?]),
            NodeKind::Keyword("params") => Ok((0..self.def.params.len()).collect()),
            NodeKind::Call("struct", args) if let [all @ Node { kind: NodeKind::Keyword(_), .. }] = &args[..] => {
                self.params_in(all)
            }
            NodeKind::Call("struct" | "qualified", args) => args.iter().map(|arg| self.position(arg)).collect(),
            NodeKind::Custom(_, args) => {
                args.iter().filter(|arg| referent(arg).is_none()).map(|arg| self.position(arg)).collect()
            }
            NodeKind::Keyword(name) | NodeKind::Call(name, _) => {
                fail(node.offset, format!("`{name}` cannot stand here in the format of a type or an attribute"))
            }
            _ => fail(node.offset, "expected a variable or a directive"),
        }
    }

    fn position(&self, node: &Node) -> Result<usize> {
        let NodeKind::Variable(name) = node.kind else { return fail(node.offset, "expected a variable") };
        let position = self.def.params.iter().position(|param| param.name == name);
        position.map_or_else(|| fail(node.offset, format!("there is no parameter `${name}`")), Ok)
    }

    fn bind(&mut self, position: usize, node: &Node) -> Result {
        let param = &self.def.params[position];
        let (name, is_required) = (&param.name, matches!(param.presence, Presence::Required) && !param.is_list);
        require!(!std::mem::replace(&mut self.is_bound[position], true), node.offset, "`{name}` is spelt twice");
        let is_misplaced = self.is_in_group && is_required;
        require!(!is_misplaced, node.offset, "`{name}` is always needed, so it cannot be in an optional group");
        Ok(())
    }
}

/// The `x` of `ref(x)`.
fn referent<'n, 'a>(node: &'n Node<'a>) -> Option<&'n Node<'a>> {
    if let NodeKind::Call("ref", args) = &node.kind { args.first() } else { None }
}
