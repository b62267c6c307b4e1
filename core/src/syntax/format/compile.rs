//! Turns a pattern into elements, and rejects one that could not read back what it prints.

use super::{Compiled, Element, GroupId, Inference, MOST_GROUPS, Piece, Variable};
use crate::ir::{Arity, OpDef, TypeConstraint, TypeRule};
use crate::syntax::Syntax;

type Result<T> = std::result::Result<T, String>;

pub(super) fn compile(pattern: &'static str, def: &OpDef, syntax: &Syntax) -> Result<Compiled> {
    let mut compiler = Compiler { rest: pattern, def, syntax, spelt: Vec::new(), typed: Vec::new() };
    let pieces = compiler.sequence()?;
    if !compiler.rest.is_empty() {
        return Err(format!("unexpected `{}`", compiler.rest));
    }
    if !pattern.contains("attr-dict") {
        return Err("there is no attr-dict".into());
    }
    if def.operands.len() + def.results.len() > MOST_GROUPS {
        return Err("the op has too many groups".into());
    }
    let operands = def.operands.iter().map(|group| group.name);
    let regions = def.regions.iter().map(|region| region.name);
    for name in operands.chain(regions).chain(def.successors.iter().map(|successor| successor.name)) {
        if !compiler.spelt.contains(&variable(def, name)?) {
            return Err(format!("`{name}` is left out"));
        }
    }
    let is_spelt = |position: &usize| compiler.spelt.contains(&Variable::Prop(*position));
    let spelt_props = (0..def.props.len()).filter(is_spelt).map(|position| def.props[position].name).collect();
    Ok(Compiled { pieces, spelt_props, inferences: compiler.inferences()? })
}

pub(super) fn variable(def: &OpDef, name: &str) -> Result<Variable> {
    let group = def.operands.iter().chain(&def.results).position(|group| group.name == name).map(Variable::Group);
    group
        .or_else(|| def.props.iter().position(|prop| prop.name == name).map(Variable::Prop))
        .or_else(|| def.regions.iter().position(|region| region.name == name).map(Variable::Region))
        .or_else(|| def.successors.iter().position(|successor| successor.name == name).map(Variable::Successor))
        .ok_or_else(|| format!("the op has no `{name}`"))
}

struct Compiler<'a> {
    rest: &'static str,
    def: &'a OpDef,
    syntax: &'a Syntax,
    spelt: Vec<Variable>,
    /// The groups whose types are known.
    typed: Vec<GroupId>,
}

impl Compiler<'_> {
    fn sequence(&mut self) -> Result<Vec<Piece>> {
        let mut pieces = Vec::new();
        while !self.is_at_end() {
            let follows_space = self.rest.starts_with(' ');
            self.rest = self.rest.trim_start_matches(' ');
            pieces.push(Piece { follows_space, element: self.element()? });
        }
        Ok(pieces)
    }

    fn is_at_end(&self) -> bool {
        self.rest.is_empty() || self.rest.starts_with(['}', '|'])
    }

    fn element(&mut self) -> Result<Element> {
        Ok(if self.is_at_end() {
            Element::Nothing
        } else if self.eat("~") {
            Element::ForcedSpace
        } else if self.eat("attr-dict") {
            Element::AttrDict { with_keyword: self.eat("-with-keyword") }
        } else if self.eat("type(") {
            Element::Types(self.typed_groups(")")?[0])
        } else if self.eat("functional-type(") {
            Element::FunctionalType(self.typed_groups(", ")?, self.typed_groups(")")?)
        } else if self.eat("$") {
            let variable = variable(self.def, self.word())?;
            self.spelt.push(variable);
            Element::Variable(variable)
        } else if self.eat("{") {
            self.optional()?
        } else if self.eat("@") {
            self.directive()?
        } else {
            Element::Literal(match self.word() {
                "" => self.take(if self.rest.starts_with("->") { 2 } else { 1 }),
                word => word,
            })
        })
    }

    fn optional(&mut self) -> Result<Element> {
        let first_variable = self.rest.split('$').nth(1).ok_or("an optional part has no variable")?;
        let anchor = variable(self.def, &first_variable[..word_length(first_variable)])?;
        let present = self.sequence()?;
        let absent = if self.eat("|") { self.sequence()? } else { Vec::new() };
        self.expect("}")?;
        match present.iter().map(|piece| &piece.element).find(|element| !matches!(element, Element::ForcedSpace)) {
            Some(Element::Literal(_) | Element::Variable(_) | Element::Types(_)) => {
                Ok(Element::Optional { anchor, present, absent })
            }
            _ => Err("an optional part must start with a literal, a variable or a type".into()),
        }
    }

    /// An argument `type($x)` says that the directive supplies the types of `x`.
    fn directive(&mut self) -> Result<Element> {
        let name = self.word();
        let directive = self.syntax.directives.iter().find(|directive| directive.name == name);
        let directive = *directive.ok_or_else(|| format!("`@{name}` was not given to the op"))?;
        let mut args = Vec::new();
        self.expect("(")?;
        while !self.eat(")") {
            let is_type = self.eat("type(");
            self.expect("$")?;
            let name = *args.push_mut(self.word());
            match variable(self.def, name)? {
                Variable::Group(group) if is_type && self.eat(")") => self.typed.push(group),
                variable => self.spelt.push(variable),
            }
            self.eat(", ");
        }
        Ok(Element::Custom(directive, args))
    }

    fn typed_groups(&mut self, end: &str) -> Result<Vec<GroupId>> {
        let mut groups = Vec::new();
        while groups.is_empty() || !self.eat(end) {
            self.eat(" ");
            self.expect("$")?;
            let Variable::Group(group) = variable(self.def, self.word())? else {
                return Err("only operands and results have types".into());
            };
            groups.push(group);
        }
        self.typed.extend(&groups);
        Ok(groups)
    }

    fn inferences(&mut self) -> Result<Vec<(GroupId, Inference)>> {
        let groups: Vec<_> = self.def.operands.iter().chain(&self.def.results).collect();
        let mut inferences = Vec::new();
        loop {
            let mut unknown = (0..groups.len()).filter(|group| !self.typed.contains(group));
            let inferred = unknown.clone().find_map(|id| match groups[id].constraint {
                _ if id >= self.def.operands.len() && groups[id].arity != Arity::One => None,
                TypeConstraint::Exactly(ty) => Some((id, Inference::Exactly(ty))),
                _ => Some((id, self.infer_by_rule(groups[id].name)?)),
            });
            let Some((id, inference)) = inferred else {
                let left_to_function = |id: usize| id >= self.def.operands.len() && self.syntax.infer_results.is_some();
                return match unknown.find(|&id| !left_to_function(id)) {
                    Some(id) => Err(format!("the type of `{}` cannot be inferred", groups[id].name)),
                    None => Ok(inferences),
                };
            };
            self.typed.push(id);
            inferences.push((id, inference));
        }
    }

    fn infer_by_rule(&self, name: &str) -> Option<Inference> {
        let known = |name: &str| match variable(self.def, name).ok()? {
            Variable::Group(group) if !self.typed.contains(&group) => None,
            source => Some(source),
        };
        self.def.type_rules.iter().find_map(|rule| match *rule {
            TypeRule::Same(names) if names.contains(&name) => {
                Some(Inference::Same(names.iter().find_map(|other| known(other))?))
            }
            TypeRule::Derived { target, source, derive, .. } if target == name => {
                Some(Inference::Derived(known(source)?, derive))
            }
            _ => None,
        })
    }

    fn word(&mut self) -> &'static str {
        self.take(word_length(self.rest))
    }

    fn take(&mut self, length: usize) -> &'static str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }

    fn eat(&mut self, text: &str) -> bool {
        self.rest.strip_prefix(text).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, text: &str) -> Result<()> {
        if self.eat(text) { Ok(()) } else { Err(format!("expected `{text}` at `{}`", self.rest)) }
    }
}

fn word_length(text: &str) -> usize {
    text.bytes().take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'_').count()
}
