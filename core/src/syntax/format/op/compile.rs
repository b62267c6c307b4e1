//! Resolves the names in an op's format, and refuses a format that leaves a part of the op out or spells one twice.

use std::ops::Range;

use super::elements::{CompiledFormat, DirectiveArg, GroupId, OpElement, OpElements, Optional, Variable, group};
use super::{ambiguity, inference};
use crate::ir::{Arity, AttrConstraint, OpDef, Presence, Registry, SEGMENT_SIZES, TypeConstraint};
use crate::syntax::Syntax;
use crate::syntax::format::notation::{self, Node, NodeKind, OptionalGroup, Result, Whitespace, fail, require};
use crate::syntax::format::spacing::{Spaced, Spacing};

pub(super) fn compile(text: &str, def: &OpDef, syntax: &Syntax, registry: &Registry) -> Result<CompiledFormat> {
    let (nodes, end) = (notation::read(text)?, text.len());
    let spacing = Spacing::default();
    let mut compiler = OpCompiler {
        def,
        syntax,
        spacing,
        bound: Vec::new(),
        is_in_group: false,
        is_flat: false,
        has_directive: false,
        may_not_spell: false,
    };
    let elements = compiler.sequence(&nodes, None)?;
    ambiguity::check(&nodes, def)?;

    let is_bound = |binding| compiler.bound.contains(&binding);
    require!(is_bound(Spellable::AttrDict), end, "the format needs an `attr-dict`");
    let operands = (0..def.operands.len()).map(Variable::Group);
    let regions = (0..def.regions.len()).map(Variable::Region);
    for variable in operands.chain(regions).chain((0..def.successors.len()).map(Variable::Successor)) {
        require!(is_bound(Spellable::Variable(variable)), end, "the format leaves out `${}`", variable.name(def));
    }
    let typed = (0..def.operands.len() + def.results.len()).map(|id| is_bound(Spellable::Types(id))).collect();
    let inferences = inference::plan(def, syntax, registry, typed).or_else(|message| fail(end, message))?;
    let props = (0..def.props.len()).map(Variable::Prop).filter(|&prop| is_bound(Spellable::Variable(prop)));
    let sizes = (def.has_segment_sizes() && !compiler.is_flat).then_some(SEGMENT_SIZES);
    let elided: Vec<String> = props.map(|prop| prop.name(def)).chain(sizes).map(String::from).collect();
    Ok(CompiledFormat {
        elements,
        is_regular: !compiler.has_directive && def.regions.is_empty() && def.successors.is_empty(),
        elides_all: elided.len() == def.props.len() + usize::from(def.has_segment_sizes()),
        elided,
        has_prop_dict: is_bound(Spellable::PropDict),
        may_not_spell: compiler.may_not_spell,
        inferences,
    })
}

/// Something that a format may spell only once.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Spellable {
    Variable(Variable),
    Types(GroupId),
    AttrDict,
    PropDict,
}

struct OpCompiler<'a> {
    def: &'a OpDef,
    syntax: &'a Syntax,
    spacing: Spacing,
    bound: Vec<Spellable>,
    /// The elements being compiled are in an optional group or an `oilist`.
    is_in_group: bool,
    /// The operands are spelt as one list, so their groups can be told apart only by the segment sizes.
    is_flat: bool,
    has_directive: bool,
    may_not_spell: bool,
}

impl OpCompiler<'_> {
    /// `silent` is the unit attribute among the nodes, if any, that is set by the group's being there.
    fn sequence(&mut self, nodes: &[Node], silent: Option<&Node>) -> Result<OpElements> {
        let mut elements = Vec::with_capacity(nodes.len());
        for node in nodes {
            elements.push(match self.unit_prop(node).filter(|_| silent.is_some_and(|it| it.offset == node.offset)) {
                Some(position) => {
                    self.bind(Spellable::Variable(Variable::Prop(position)), node)?;
                    Spaced { has_space: false, element: OpElement::UnitAnchor(position) }
                }
                None => self.element(node)?,
            });
        }
        Ok(elements)
    }

    fn element(&mut self, node: &Node) -> Result<Spaced<OpElement>> {
        let (has_space, element) = match &node.kind {
            NodeKind::Literal(text) => (self.spacing.literal(text), OpElement::Literal((*text).into())),
            NodeKind::Whitespace(Whitespace::Newline) => (false, OpElement::Newline),
            NodeKind::Whitespace(whitespace) => (self.spacing.whitespace(*whitespace), OpElement::Blank),
            NodeKind::Keyword(name @ ("attr-dict" | "attr-dict-with-keyword")) => {
                self.bind(Spellable::AttrDict, node)?;
                (self.spacing.dictionary(), OpElement::AttrDict { with_keyword: *name != "attr-dict" })
            }
            NodeKind::Keyword("prop-dict") => {
                self.bind(Spellable::PropDict, node)?;
                self.spacing.dictionary();
                (true, OpElement::PropDict)
            }
            NodeKind::Optional(group) => (false, OpElement::Optional(Box::new(self.optional_group(group)?))),
            NodeKind::OiList(clauses) => (false, OpElement::OiList(self.oilist(clauses, node)?)),
            _ => return self.spaced_variable(node),
        };
        Ok(Spaced { has_space, element })
    }

    /// An optional property that is in no group becomes a group of its own.
    fn spaced_variable(&mut self, node: &Node) -> Result<Spaced<OpElement>> {
        let spaced = Spaced { has_space: self.spacing.variable(), element: self.variable_or_directive(node, false)? };
        match spaced.element {
            OpElement::Prop(position) | OpElement::QualifiedProp(position)
                if !self.is_in_group && matches!(self.def.props[position].presence, Presence::Optional) =>
            {
                let anchors = vec![Variable::Prop(position)];
                let optional = Optional {
                    in_then: anchors.clone(),
                    anchors,
                    is_inverted: false,
                    then: vec![spaced],
                    otherwise: Vec::new(),
                    in_otherwise: Vec::new(),
                };
                Ok(Spaced { has_space: false, element: OpElement::Optional(Box::new(optional)) })
            }
            _ => Ok(spaced),
        }
    }

    fn variable_or_directive(&mut self, node: &Node, is_qualified: bool) -> Result<OpElement> {
        let def = self.def;
        Ok(match &node.kind {
            NodeKind::Variable(_) => match self.bind_variable(node)? {
                Variable::Prop(position) if is_qualified => OpElement::QualifiedProp(position),
                _ if is_qualified => return fail(node.offset, "`qualified` takes a property or a `type(...)`"),
                Variable::Prop(position) => OpElement::Prop(position),
                Variable::Group(id) => OpElement::Operands(id),
                Variable::Region(first) => OpElement::Regions { first, is_list: def.regions[first].is_variadic },
                Variable::Successor(first) => {
                    OpElement::Successors { first, is_list: def.successors[first].sizes.is_some() }
                }
            },
            NodeKind::Call("type", args) => self.types(&args[0], is_qualified)?,
            _ if is_qualified => return fail(node.offset, "`qualified` takes a property or a `type(...)`"),
            NodeKind::Call("qualified", args) => self.variable_or_directive(&args[0], true)?,
            NodeKind::Call("functional-type", args) => {
                OpElement::FunctionalType(self.bind_types(&args[0])?, self.bind_types(&args[1])?)
            }
            NodeKind::Keyword("operands") => {
                self.bind_all((0..def.operands.len()).map(Variable::Group), node)?;
                self.is_flat = true;
                if def.operands.len() == 1 { OpElement::Operands(0) } else { OpElement::AllOperands }
            }
            NodeKind::Keyword("regions") => {
                self.bind_all((0..def.regions.len()).map(Variable::Region), node)?;
                OpElement::Regions { first: 0, is_list: true }
            }
            NodeKind::Keyword("successors") => {
                self.bind_all((0..def.successors.len()).map(Variable::Successor), node)?;
                OpElement::Successors { first: 0, is_list: true }
            }
            NodeKind::Custom(name, args) => self.custom(name, args, node)?,
            NodeKind::Keyword("results") => {
                return fail(node.offset, "`results` can stand only where a type is asked for");
            }
            NodeKind::Call("ref", _) | NodeKind::String(_) => {
                return fail(node.offset, "this can stand only among the arguments of `custom`");
            }
            NodeKind::Keyword(name) | NodeKind::Call(name, _) => {
                return fail(node.offset, format!("an op's format has no directive `{name}`"));
            }
            _ => return fail(node.offset, "expected a variable or a directive"),
        })
    }

    fn types(&mut self, arg: &Node, is_qualified: bool) -> Result<OpElement> {
        let ids = self.bind_types(arg)?;
        if ids.len() != 1 {
            return Ok(OpElement::AllTypes(ids));
        }
        let group = group(self.def, ids.start);
        self.may_not_spell |= group.arity == Arity::Many && !self.is_in_group;
        let may_strip = !is_qualified && group.arity != Arity::Many && matches!(arg.kind, NodeKind::Variable(_));
        Ok(match group.constraint.base() {
            TypeConstraint::Dialect(name) if may_strip => OpElement::StrippedType(ids.start, name.to_string()),
            _ => OpElement::Types(ids.start),
        })
    }

    fn custom(&mut self, name: &str, args: &[Node], node: &Node) -> Result<OpElement> {
        let Some(directive) = self.syntax.directives.iter().find(|directive| directive.name == name) else {
            return fail(node.offset, format!("the op has no directive `custom<{name}>`"));
        };
        let (mut kinds, mut names) = (Vec::new(), Vec::new());
        for arg in args {
            let (kind, name) = self.custom_argument(arg)?;
            kinds.push(kind);
            names.push(name);
        }
        let wanted = directive.signatures;
        require!(wanted.contains(&&kinds[..]), node.offset, "`custom<{name}>` takes one of {wanted:?}, not {kinds:?}");
        self.has_directive = true;
        Ok(OpElement::Custom(directive, names))
    }

    fn custom_argument(&mut self, arg: &Node) -> Result<(DirectiveArg, String)> {
        let (is_ref, node) = match &arg.kind {
            NodeKind::String(text) => return Ok((DirectiveArg::String, (*text).into())),
            NodeKind::Call("ref", inner) => (true, &inner[0]),
            _ => (false, arg),
        };
        let (kind, binding) = match &node.kind {
            NodeKind::Keyword("attr-dict") => (DirectiveArg::AttrDict, Spellable::AttrDict),
            NodeKind::Keyword("prop-dict") => (DirectiveArg::PropDict, Spellable::PropDict),
            NodeKind::Call("type", inner) => (DirectiveArg::Types, Spellable::Types(self.group_id(&inner[0])?)),
            _ => match self.spellable(node)? {
                variable @ Variable::Group(_) => (DirectiveArg::Operands, Spellable::Variable(variable)),
                variable @ Variable::Prop(_) => (DirectiveArg::Prop, Spellable::Variable(variable)),
                variable @ Variable::Region(_) => (DirectiveArg::Region, Spellable::Variable(variable)),
                variable @ Variable::Successor(_) => (DirectiveArg::Successor, Spellable::Variable(variable)),
            },
        };
        let name = self.name_of(binding).to_owned();
        if is_ref {
            require!(self.bound.contains(&binding), arg.offset, "`ref` needs `{name}` to be spelt before it");
            return Ok((DirectiveArg::Ref, name));
        }
        self.bind(binding, node).map(|()| (kind, name))
    }

    fn optional_group(&mut self, group: &OptionalGroup) -> Result<Optional> {
        let ((anchor, is_inverted), first) = (group.anchor(), group.first());
        let can_start = match &first.kind {
            NodeKind::Literal(_) | NodeKind::Variable(_) | NodeKind::Custom(..) => true,
            NodeKind::Call(name, _) => matches!(*name, "type" | "qualified"),
            _ => false,
        };
        require!(
            can_start,
            first.offset,
            "an optional group must start with a literal, a variable, a type or `custom`"
        );
        let anchors = self.variables_in(anchor)?;
        require!(
            !anchors.is_empty(),
            anchor.offset,
            "an anchor must be a variable, a type or `custom` with a variable"
        );
        for &variable in &anchors {
            let name = variable.name(self.def);
            require!(
                self.may_be_absent(variable),
                anchor.offset,
                "`${name}` is always there, so it cannot be an anchor"
            );
        }
        let silent = Some(anchor).filter(|anchor| anchor.offset != first.offset);
        let (then, in_then) = self.branch(&group.then, silent)?;
        let (otherwise, in_otherwise) = self.branch(&group.otherwise, silent)?;
        self.may_not_spell |= in_then.iter().chain(&in_otherwise).any(|&variable| variable != anchors[0]);
        Ok(Optional { anchors, is_inverted, then, otherwise, in_then, in_otherwise })
    }

    /// Compiles a branch of an optional group or a clause of an `oilist`, and lists the variables in it.
    fn branch(&mut self, nodes: &[Node], silent: Option<&Node>) -> Result<(OpElements, Vec<Variable>)> {
        let (was_in_group, bound_before) = (std::mem::replace(&mut self.is_in_group, true), self.bound.len());
        let elements = self.sequence(nodes, silent)?;
        self.is_in_group = was_in_group;
        let variables = self.bound[bound_before..].iter().filter_map(|binding| match *binding {
            Spellable::Variable(variable) => Some(variable),
            Spellable::Types(id) => Some(Variable::Group(id)),
            Spellable::AttrDict | Spellable::PropDict => None,
        });
        Ok((elements, variables.collect()))
    }

    fn oilist(&mut self, clauses: &[Vec<Node>], node: &Node) -> Result<Vec<Optional>> {
        let (mut compiled, mut keywords) = (Vec::new(), Vec::new());
        for clause in clauses {
            let [Node { kind: NodeKind::Literal(keyword), offset, .. }, rest @ ..] = &clause[..] else {
                return fail(
                    clause.first().unwrap_or(node).offset,
                    "a clause of an `oilist` must start with a literal",
                );
            };
            require!(!keywords.contains(keyword), *offset, "two clauses start with `{keyword}`");
            keywords.push(keyword);
            let mut anchors = Vec::new();
            for element in rest {
                anchors.extend(self.variables_in(element)?);
            }
            if let Some(required) = anchors.iter().find(|&&variable| !self.may_be_absent(variable)) {
                let name = required.name(self.def);
                return fail(*offset, format!("`${name}` is always there, so it cannot be in an `oilist`"));
            }
            let (then, in_then) = self.branch(clause, rest.first().filter(|_| rest.len() == 1))?;
            self.may_not_spell |= in_then.iter().any(|variable| Some(variable) != anchors.first());
            compiled.push(Optional {
                anchors,
                is_inverted: false,
                then,
                otherwise: Vec::new(),
                in_then,
                in_otherwise: Vec::new(),
            });
        }
        Ok(compiled)
    }

    /// The variables that a node spells, or whose types it spells.
    fn variables_in(&self, node: &Node) -> Result<Vec<Variable>> {
        let inner: Vec<&Node> = match &node.kind {
            NodeKind::Variable(_) => return Ok(vec![self.variable(node)?]),
            NodeKind::Keyword("operands" | "results") => {
                return Ok(self.group_ids(node)?.map(Variable::Group).collect());
            }
            NodeKind::Keyword("regions") => return Ok((0..self.def.regions.len()).map(Variable::Region).collect()),
            NodeKind::Call("type" | "qualified", args) | NodeKind::Custom(_, args) => args.iter().collect(),
            NodeKind::Optional(group) => vec![group.anchor().0],
            _ => Vec::new(),
        };
        let mut variables = Vec::new();
        for node in inner {
            variables.extend(self.variables_in(node)?);
        }
        Ok(variables)
    }

    fn may_be_absent(&self, variable: Variable) -> bool {
        match variable {
            Variable::Group(id) => group(self.def, id).arity != Arity::One,
            Variable::Prop(position) => !matches!(self.def.props[position].presence, Presence::Required),
            Variable::Region(_) => true,
            Variable::Successor(position) => self.def.successors[position].sizes.is_some(),
        }
    }

    fn unit_prop(&self, node: &Node) -> Option<usize> {
        let Ok(Variable::Prop(position)) = self.variable(node) else { return None };
        matches!(self.def.props[position].constraint.base(), AttrConstraint::Unit).then_some(position)
    }

    fn variable(&self, node: &Node) -> Result<Variable> {
        let NodeKind::Variable(name) = node.kind else { return fail(node.offset, "expected a variable") };
        Variable::named(self.def, name).map_or_else(|| fail(node.offset, format!("the op has no `${name}`")), Ok)
    }

    /// A variable other than a result, of which only the type can be spelt.
    fn spellable(&self, node: &Node) -> Result<Variable> {
        let variable = self.variable(node)?;
        let is_result = matches!(variable, Variable::Group(id) if id >= self.def.operands.len());
        require!(!is_result, node.offset, "`${}` is a result, so only its type can be spelt", variable.name(self.def));
        Ok(variable)
    }

    fn group_id(&self, node: &Node) -> Result<GroupId> {
        let Variable::Group(id) = self.variable(node)? else {
            return fail(node.offset, "only operands and results have types");
        };
        Ok(id)
    }

    /// The groups that `$name`, `operands` or `results` stands for.
    fn group_ids(&self, node: &Node) -> Result<Range<GroupId>> {
        let (operands, results) = (self.def.operands.len(), self.def.results.len());
        match node.kind {
            NodeKind::Keyword("operands") => Ok(0..operands),
            NodeKind::Keyword("results") => Ok(operands..operands + results),
            _ => self.group_id(node).map(|id| id..id + 1),
        }
    }

    fn bind_variable(&mut self, node: &Node) -> Result<Variable> {
        let variable = self.spellable(node)?;
        self.bind(Spellable::Variable(variable), node).map(|()| variable)
    }

    fn bind_all(&mut self, mut variables: impl Iterator<Item = Variable>, node: &Node) -> Result {
        variables.try_for_each(|variable| self.bind(Spellable::Variable(variable), node))
    }

    fn bind_types(&mut self, node: &Node) -> Result<Range<GroupId>> {
        let ids = self.group_ids(node)?;
        ids.clone().try_for_each(|id| self.bind(Spellable::Types(id), node)).map(|()| ids)
    }

    fn bind(&mut self, binding: Spellable, node: &Node) -> Result {
        let (name, is_type) = (self.name_of(binding), matches!(binding, Spellable::Types(_)));
        let subject = if is_type { "the type of " } else { "" };
        require!(!self.bound.contains(&binding), node.offset, "{subject}`{name}` is spelt twice");
        let is_always_needed = match binding {
            Spellable::Variable(Variable::Prop(_)) => false,
            Spellable::Variable(variable) => !self.may_be_absent(variable),
            Spellable::Types(id) => !self.may_be_absent(Variable::Group(id)),
            Spellable::AttrDict | Spellable::PropDict => true,
        };
        let is_misplaced = self.is_in_group && is_always_needed;
        require!(
            !is_misplaced,
            node.offset,
            "{subject}`{name}` is always needed, so it cannot be in an optional group"
        );
        self.bound.push(binding);
        Ok(())
    }

    fn name_of(&self, binding: Spellable) -> &str {
        match binding {
            Spellable::Variable(variable) => variable.name(self.def),
            Spellable::Types(id) => Variable::Group(id).name(self.def),
            Spellable::AttrDict => "attr-dict",
            Spellable::PropDict => "prop-dict",
        }
    }
}
