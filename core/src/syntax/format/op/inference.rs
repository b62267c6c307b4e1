//! Works out where the parser finds the types that an op's format does not spell.

use super::elements::{GroupId, Inference, Variable, group};
use crate::ir::{Arity, OpDef, Registry, TypeConstraint, TypeRule};
use crate::syntax::{ParametricDef, Sigil, Syntax};

/// `typed` says for each group whether the format spells its types. The error names a group that gets none.
pub(super) fn plan(
    def: &OpDef,
    syntax: &Syntax,
    registry: &Registry,
    mut typed: Vec<bool>,
) -> Result<Vec<(GroupId, Inference)>, String> {
    let mut inferences = Vec::new();
    let untyped = |typed: &[bool]| (0..typed.len()).filter(|&id| !typed[id]).collect::<Vec<_>>();
    while let Some((id, inference)) =
        untyped(&typed).into_iter().find_map(|id| Some((id, infer(def, registry, &typed, id)?)))
    {
        typed[id] = true;
        inferences.push((id, inference));
    }
    let is_left_to_function = |id| id >= def.operands.len() && syntax.infer_results.is_some();
    match untyped(&typed).into_iter().find(|&id| !is_left_to_function(id)) {
        Some(id) => Err(format!("the type of `${0}` cannot be inferred: add `type(${0})`", group(def, id).name)),
        None => Ok(inferences),
    }
}

fn infer(def: &OpDef, registry: &Registry, typed: &[bool], id: GroupId) -> Option<Inference> {
    let group = group(def, id);
    let is_singleton = |name| ParametricDef::find(registry, Sigil::Type, name).is_some_and(|it| it.params.is_empty());
    match group.constraint.base() {
        // Only its types tell how many results such a group has.
        _ if id >= def.operands.len() && group.arity != Arity::One => None,
        TypeConstraint::Exactly(ty) => Some(Inference::Exactly(*ty)),
        TypeConstraint::Dialect(name) if is_singleton(name) => Some(Inference::Singleton(name.to_string())),
        constraint if constraint.is_buildable() => Some(Inference::Buildable),
        _ => infer_by_rule(def, typed, &group.name),
    }
}

fn infer_by_rule(def: &OpDef, typed: &[bool], name: &str) -> Option<Inference> {
    let known = |name: &str| Variable::named(def, name).filter(|&it| !matches!(it, Variable::Group(id) if !typed[id]));
    def.type_rules.iter().find_map(|rule| match rule {
        TypeRule::Same(names) if names.iter().any(|other| other == name) => {
            Some(Inference::Same(names.iter().find_map(|other| known(other))?))
        }
        TypeRule::Derived { target, source, derive, .. } if target == name => {
            Some(Inference::Derived(known(source)?, derive.clone()))
        }
        _ => None,
    })
}
