//! What the definition of an op adds to what a pattern says of a new one.

use crate::ir::{Arity, Ir, OpDef, OpSpec, Type, TypeConstraint, TypeRule};

/// Makes the spec's sizes those of the definition's operand groups, if the pattern has listed the operands otherwise.
pub fn regroup(def: &OpDef, spec: &mut OpSpec) {
    let singles = def.operands.iter().filter(|group| group.arity == Arity::One).count();
    if spec.group_sizes.len() != def.operands.len() && def.operands.len() <= singles + 1 {
        let rest = spec.operands.len().saturating_sub(singles) as u32;
        spec.group_sizes = def.operands.iter().map(|group| if group.arity == Arity::One { 1 } else { rest }).collect();
    }
}

/// The result types, if the definition's constraints and type rules tell them.
pub fn infer_results(ir: &Ir, def: &OpDef, spec: &OpSpec) -> Option<Vec<Type>> {
    let mut results: Vec<Type> = Vec::new();
    for group in def.results.iter().filter(|_| def.is_registered()) {
        let known = |name: &String| {
            let result = def.results.iter().zip(&results).find(|(other, _)| other.name == *name).map(|(_, &ty)| ty);
            result.or_else(|| operand_type(ir, def, spec, name)).or_else(|| ir.attr_type(spec.get_prop(name)?))
        };
        let by_rule = |rule: &TypeRule| match rule {
            TypeRule::Same(names) if names.contains(&group.name) => names.iter().find_map(known),
            TypeRule::Derived { target, source, derive, .. } if *target == group.name => derive(ir, known(source)?),
            _ => None,
        };
        let fixed = match group.constraint.base() {
            TypeConstraint::Dialect(name) => {
                name.split_once('.').and_then(|(dialect, rest)| ir.type_without_params(dialect, rest))
            }
            constraint => constraint.buildable_type(ir),
        };
        let ty = fixed.or_else(|| def.type_rules.iter().find_map(by_rule)).filter(|_| group.arity == Arity::One)?;
        results.push(ty);
    }
    def.is_registered().then_some(results)
}

fn operand_type(ir: &Ir, def: &OpDef, spec: &OpSpec, name: &str) -> Option<Type> {
    let group = def.operands.iter().position(|group| group.name == name)?;
    let start: u32 = spec.group_sizes.get(..group)?.iter().sum();
    spec.operands.get(start as usize).filter(|_| spec.group_sizes.get(group) > Some(&0)).map(|&value| ir.type_of(value))
}
