//! From ODS's predicates to constraints on types.

use std::rc::Rc;
use std::sync::Arc;

use super::catalogue::Loader;
use super::cpp::{Class, Datum, Expression};
use super::left_out::Omission;
use crate::ir::{Attr, Ir, Result, Test, Type, TypeConstraint, TypeMaker, limits};
use crate::tablegen::Def;

/// A constraint of ODS on a type or an attribute, for a pattern to use.
pub struct NamedConstraint {
    pub is_on_types: bool,
    pub summary: String,
    predicate: Arc<Expression>,
}

impl NamedConstraint {
    /// Whether all of its C++ is understood.
    pub fn is_known(&self) -> bool {
        self.predicate.is_known
    }

    pub fn holds_of_type(&self, ir: &Ir, ty: Type) -> Option<bool> {
        self.predicate.on(ir, Datum::Type(ty)).truth()
    }

    pub fn holds_of_attr(&self, ir: &Ir, attr: Attr) -> Option<bool> {
        self.predicate.on(ir, Datum::Attr(attr)).truth()
    }
}

/// A constraint, and whether a format can spell what meets it.
pub struct Spelt<C> {
    pub constraint: C,
    /// A format leaves out the name of a dialect's type or attribute. Where the rest is C++, nothing can read it.
    pub has_short_form: bool,
}

impl Loader<'_> {
    /// The C++ of a `Pred`, as `mlir-tblgen` would put it together.
    fn predicate_text(&mut self, def: Def, depth: usize) -> Result<Rc<str>> {
        if let Some(known) = self.predicate_texts.get(&def.id) {
            return Ok(known.clone());
        }
        let (kind, mut parts) = (def.def("kind").map(Def::name).unwrap_or_default(), Vec::new());
        for child in def.defs("children").into_iter().filter(|_| depth < limits::FILE_NESTING) {
            parts.push(self.predicate_text(child, depth + 1)?);
            self.spend(parts[parts.len() - 1].len())?;
        }
        let text = match (kind.trim_start_matches("PredCombiner"), &parts[..]) {
            _ if depth == limits::FILE_NESTING => "(?)".to_owned(),
            ("And" | "Or", [only]) => only.to_string(),
            ("And", []) => "true".to_owned(),
            ("Or", []) => "false".to_owned(),
            ("And", _) => format!("({})", parts.join(" && ")),
            ("Or", _) => format!("({})", parts.join(" || ")),
            ("Not", [only]) => format!("(!{only})"),
            ("Concat", [only]) => format!("({} {only} {})", def.text("prefix"), def.text("suffix")),
            ("SubstLeaves", [only]) => {
                let (old, new) = (def.text("pattern"), def.text("replacement"));
                self.spend(only.matches(&old).count().saturating_mul(new.len()))?;
                only.replace(&old, &new)
            }
            _ => def.text("predExpr"),
        };
        self.spend(text.len())?;
        Ok(self.predicate_texts.entry(def.id).or_insert(text.into()).clone())
    }

    /// The predicate of a constraint or a trait. If part of it is not known, the remark says so.
    pub fn predicate(&mut self, owner: Def) -> Result<Arc<Expression>> {
        let Some(def) = owner.def("predicate") else { return Ok(Arc::new(Expression::read("true", &self.classes))) };
        if !self.predicates.contains_key(&def.id) {
            let text = self.predicate_text(def, 0)?;
            self.predicates.insert(def.id, Arc::new(Expression::read(&text, &self.classes)));
        }
        let predicate = self.predicates[&def.id].clone();
        if !predicate.is_known {
            let summary =
                Some(owner.text("summary")).filter(|it| owner.title() != owner.name() && (1..60).contains(&it.len()));
            self.left_out.add(Omission::Predicate, &summary.unwrap_or_else(|| owner.title().to_string()), owner.span());
        }
        Ok(predicate)
    }

    pub fn named_constraint(&mut self, def: Def) -> Option<NamedConstraint> {
        let is_on_types = def.is("TypeConstraint");
        let predicate = self.predicate(def).ok().filter(|_| is_on_types || def.is("AttrConstraint"))?;
        Some(NamedConstraint { is_on_types, summary: words_for(def), predicate })
    }

    pub fn type_constraint(&mut self, group: Def) -> Result<Spelt<TypeConstraint>> {
        let def = group.def("baseType").filter(|_| group.is("Variadic") || group.is("Optional")).unwrap_or(group);
        let predicate = self.predicate(def)?;
        let test = move |ir: &Ir, ty| predicate.on(ir, Datum::Type(ty)).truth() != Some(false);
        let own = self.dialect_class(&def.text("cppType"));
        let base = match &own {
            Some((name, true)) => Some(TypeConstraint::Dialect(name.clone().into())),
            _ => self.type_maker(def).map(TypeConstraint::Made),
        };
        let has_short_form = own.is_none() || base.is_some();
        let parts = Vec::from_iter(base.into_iter().chain([TypeConstraint::Tested(Test(Arc::new(test)))]));
        Ok(Spelt { constraint: TypeConstraint::Described(words_for(def).into(), parts.into()), has_short_form })
    }

    /// For the C++ class of a dialect's type or attribute: its name in the IR, and whether its syntax is known.
    pub fn dialect_class(&self, path: &str) -> Option<(String, bool)> {
        let Class::Named { dialect, mnemonic } = self.classes.class(path)? else { return None };
        let name = format!("{dialect}.{mnemonic}");
        let is_known = self.parametrics.iter().any(|plan| plan.name == name) || self.registry.has_parametric(&name);
        Some((name, is_known)).filter(|_| !mnemonic.is_empty())
    }

    /// What makes the one type that a constraint allows, if its `builderCall` is understood.
    pub fn type_maker(&self, def: Def) -> Option<TypeMaker> {
        let builder = Some(Expression::read(&def.text("builderCall"), &self.classes)).filter(|it| it.is_known)?;
        let make = move |ir: &Ir| if let Datum::Type(ty) = builder.on(ir, Datum::Unknown) { Some(ty) } else { None };
        Some(TypeMaker(Arc::new(make)))
    }
}

/// The words that complete "must be ..." for a constraint.
pub fn words_for(def: Def) -> String {
    let (summary, mnemonic) = (def.text("summary"), def.text("mnemonic"));
    match () {
        _ if !mnemonic.is_empty() && def.is("AttrOrTypeDef") => {
            format!(
                "a `{}{}.{mnemonic}`",
                if def.is("TypeDef") { '!' } else { '#' },
                super::catalogue::dialect_name(def)
            )
        }
        _ if summary.is_empty() => format!("as `{}` asks", def.title()),
        _ => summary,
    }
}
