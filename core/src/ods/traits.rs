//! What an op's traits and interfaces mean. One that is not known means nothing.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::catalogue::Loader;
use super::cpp::{Datum, Expression, simple_name};
use super::left_out::Omission;
use super::ops::OpDraft;
use super::rules;
use crate::ir::{Arity, Group, Ir, OpDef, Result, Trait, TypeRule, error, suggest};
use crate::tablegen::Def;

const TRAITS: &[(&str, Trait)] = &[
    ("AffineScope", Trait::AffineScope),
    ("AutomaticAllocationScope", Trait::AutomaticAllocationScope),
    ("Elementwise", Trait::Elementwise),
    ("HasOnlyGraphRegion", Trait::GraphRegions),
    ("IsIsolatedFromAbove", Trait::IsolatedFromAbove),
    ("IsTerminator", Trait::Terminator),
    ("NoRegionArguments", Trait::NoRegionArguments),
    ("NoTerminator", Trait::NoTerminator),
    ("ReturnLike", Trait::ReturnLike),
    ("SameVariadicOperandSize", Trait::SameVariadicOperandSize),
    // C++ says which regions are graphs, so each may be one.
    ("RegionKindInterface", Trait::GraphRegions),
];

/// What a trait does to a definition. It tells whether the op has what it takes.
type Meaning = fn(&mut OpDef) -> bool;

const MEANINGS: &[(&str, Meaning)] = &[
    ("AlwaysSpeculatableImplTrait", |def| done(def.speculatable_if(|_, _| true))),
    ("RecursivelySpeculatableImplTrait", |def| done(def.speculatable_if(Ir::are_contents_speculatable))),
    ("SameOperandsElementType", |def| done(def.verify_types(|ir, op| rules::same_element_type(ir, op, false)))),
    ("SameOperandsAndResultElementType", |def| done(def.verify_types(|ir, op| rules::same_element_type(ir, op, true)))),
    ("SameOperandsShape", |def| done(def.verify_types(|ir, op| rules::same_shape(ir, op, false)))),
    ("SameOperandsAndResultShape", |def| done(def.verify_types(|ir, op| rules::same_shape(ir, op, true)))),
    ("SameOperandsAndResultRank", |def| done(def.verify_types(rules::same_rank))),
    ("ResultsBroadcastableShape", |def| done(def.verify_types(rules::broadcasts))),
    ("ResultsAreFloatLike", |def| done(def.verify_types(rules::results_are_floats))),
    ("SameTypeOperands", |def| same_type(def, names(&def.operands))),
    ("SameOperandsAndResultType", |def| same_type(def, [names(&def.operands), names(&def.results)].concat())),
    ("IsCommutative", |def| !def.has_segment_sizes() && done(def.traits(&[Trait::Commutative]))),
    ("IsInvolution", |def| is_closed(def, 1..=1) && done(def.traits(&[Trait::Involution]))),
    ("IsIdempotent", |def| is_closed(def, 1..=2) && done(def.traits(&[Trait::Idempotent]))),
    // The constant is what the op's folder gives. That is its `value` if it has nothing else, and the types agree.
    ("ConstantLike", |def| {
        let has_value = matches!(&def.props[..], [only] if only.name == "value") && def.operands.is_empty();
        has_value && is_tied_to_result(def, "value") && done(def.traits(&[Trait::ConstantLike]))
    }),
    ("SymbolOpInterface", |def| def.prop_def("sym_name").is_some() && done(def.traits(&[Trait::Symbol]))),
    ("SymbolTable", |def| has_one_region(def) && done(def.traits(&[Trait::SymbolTable]))),
    ("LoopLikeOpInterface", |def| has_one_region(def) && !def.has(Trait::IsolatedFromAbove) && done(def.loop_like())),
];

/// The traits that have been dealt with beside the op's parts, or that say nothing on their own.
const SILENT: &[&str] = &[
    "AttrSizedOperandSegments",
    "AttrSizedResultSegments",
    "ConditionallySpeculatable",
    "FirstAttrDerivedResultType",
    "RegionBranchTerminatorOpInterface",
    "SameVariadicResultSize",
    "Scalarizable",
    "SingleBlock",
    "Tensorizable",
    "Vectorizable",
];

/// The traits that look at what others have said, and so come last.
const LATE: &[&str] = &["IsInvolution", "IsIdempotent", "IsCommutative", "ConstantLike", "LoopLikeOpInterface"];

/// The op's traits, with lists and base interfaces spelt out. Each has its name in C++, if it has one.
pub fn traits_of(op: Def) -> Vec<(String, Def)> {
    let (mut pending, mut seen, mut all) = (op.defs("traits"), FxHashSet::default(), Vec::new());
    pending.reverse();
    while let Some(def) = pending.pop() {
        if !seen.insert(def.id) {
        } else if def.is("TraitList") {
            pending.extend(def.defs("traits").into_iter().rev());
        } else {
            pending.extend(def.defs("baseInterfaces"));
            let text =
                Some(def.text("cppInterfaceName")).filter(|it| !it.is_empty()).unwrap_or_else(|| def.text("trait"));
            all.push((
                simple_name(text.split('<').next().unwrap_or_default().trim_end_matches("::Trait")).to_owned(),
                def,
            ));
        }
    }
    all.sort_by_key(|(name, _)| LATE.contains(&&name[..]));
    all
}

impl Loader<'_> {
    pub fn add_trait(&mut self, op: &mut OpDraft, name: &str, def: Def) -> Result {
        self.spend(64)?;
        if def.is("PredTrait") {
            return self.add_predicate(op, def).map_err(|error| error.at(op.record.span()));
        }
        let is_understood = match name {
            _ if def.is("SideEffectsTraitBase") => {
                op.effects.add(&def.defs("effects"), None);
                op.effects.is_complete |= def.is("MemoryEffects");
                true
            }
            "HasRecursiveMemoryEffects" => !std::mem::replace(&mut op.effects.is_recursive, true),
            "HasParent" | "SingleBlockImplicitTerminator" => self.relate_to_ops(op.def, name, def),
            _ if let Some(&(_, known)) = TRAITS.iter().find(|row| row.0 == name) => done(op.def.traits(&[known])),
            _ if let Some((_, meaning)) = MEANINGS.iter().find(|row| row.0 == name) => meaning(op.def),
            _ => SILENT.contains(&name),
        };
        if !is_understood {
            // A symbol is never dead code, whether or not its name is known.
            op.effects.is_unknown |= matches!(name, "MemoryEffectOpInterface" | "SymbolOpInterface");
            op.relies_on_cpp |= name == "InferTypeOpInterface";
            op.is_unspellable |= name == "SingleBlockImplicitTerminator";
            self.left_out.add(Omission::Trait, name, op.record.span());
        }
        Ok(())
    }

    /// A trait that names other ops by their classes.
    fn relate_to_ops(&self, op: &mut OpDef, name: &str, def: Def) -> bool {
        let (text, namespace) = (def.text("trait"), &op.name[..op.name.find('.').unwrap_or(0)]);
        let classes = text.split_once('<').and_then(|(_, rest)| rest.rsplit_once('>')).map_or("", |(list, _)| list);
        let find = |class: &str| self.ops.get(&format!("{namespace}::{}", class.trim())).or(self.ops.get(class));
        match classes.split(',').map(find).collect::<Option<Vec<_>>>().as_deref() {
            Some(all) if name == "HasParent" => done(op.inside(&all.iter().map(|it| &it.0[..]).collect::<Vec<_>>())),
            Some([(terminator, true)]) if terminator.starts_with(&format!("{namespace}.")) => {
                done(op.ends_blocks_with(terminator))
            }
            _ => false,
        }
    }

    /// A rule that relates two types also lets the format leave one of them out.
    fn add_predicate(&mut self, op: &mut OpDraft, def: Def) -> Result {
        let (source, target) = (def.text("lhs"), def.text("rhs"));
        let related = match () {
            _ if def.is("AllTypesMatch") => def.texts("values"),
            _ if def.is("TypesMatchWith") => vec![source.clone(), target.clone()],
            _ => Vec::new(),
        };
        let typed =
            [names(&op.def.operands), names(&op.def.results), op.def.props.iter().map(|it| it.name.clone()).collect()]
                .concat();
        let odd = related.iter().find(|name| !typed.contains(name));
        if let Some(odd) = odd.filter(|_| self.is_given(op.record) && !op.is_unspellable) {
            let error =
                error!("`{}` names `{}`, which is no operand, result or attribute of the op", &*def.title(), odd);
            return Err(error.help(suggest(odd, typed.iter().map(String::as_str))));
        } else if odd.is_none() && def.is("AllTypesMatch") {
            same_type(op.def, related);
            return Ok(());
        }
        let is_list = |name: &String| {
            op.def.operands.iter().chain(&op.def.results).any(|it| it.name == *name && it.arity == Arity::Many)
        };
        let text = def.def("predicate").map(|it| {
            it.text("predExpr") + &it.defs("children").first().map(|it| it.text("predExpr")).unwrap_or_default()
        });
        let is_equality = text.is_some_and(|text| text.contains("std::equal_to<>()(") || text.starts_with("(equal("));
        let transformer = Expression::read(&def.text("transformer"), &self.classes);
        if odd.is_none()
            && def.is("TypesMatchWith")
            && is_equality
            && transformer.is_known
            && !related.iter().any(is_list)
        {
            let derive = move |ir: &Ir, ty| {
                if let Datum::Type(ty) = transformer.on(ir, Datum::Type(ty)) { Some(ty) } else { None }
            };
            let relation = format!("what \"{}\" makes", def.text("summary"));
            op.def.type_rules.push(TypeRule::Derived { target, source, relation, derive: Arc::new(derive) });
            return Ok(());
        }
        op.relies_on_cpp |= !related.is_empty();
        rules::add_op_rule(op.def, self.predicate(def)?, def.text("summary"));
        Ok(())
    }
}

fn done(_: &mut OpDef) -> bool {
    true
}

fn names(groups: &[Group]) -> Vec<String> {
    groups.iter().map(|group| group.name.clone()).collect()
}

fn same_type(def: &mut OpDef, names: Vec<String>) -> bool {
    def.type_rules.push(TypeRule::Same(names));
    true
}

fn has_one_region(def: &OpDef) -> bool {
    matches!(&def.regions[..], [only] if !only.is_variadic)
}

/// Whether the op has one result, which has the type of `name`.
fn is_tied_to_result(def: &OpDef, name: &str) -> bool {
    let [result @ Group { arity: Arity::One, .. }] = &def.results[..] else { return false };
    let has_both = |names: &[String]| names.contains(&result.name) && names.iter().any(|other| other == name);
    def.type_rules.iter().any(|rule| matches!(rule, TypeRule::Same(names) if has_both(names)))
}

/// Whether the op has so many operands, each of the type of its one result.
fn is_closed(def: &OpDef, count: std::ops::RangeInclusive<usize>) -> bool {
    count.contains(&def.operands.len())
        && def.operands.iter().all(|group| group.arity == Arity::One && is_tied_to_result(def, &group.name))
}
