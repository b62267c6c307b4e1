//! From `TypeDef`s and `AttrDef`s to a dialect's types and attributes. One whose syntax is C++ is kept as written.

use super::attributes::{AttrPlan, template_argument};
use super::catalogue::{Enum, Loader, dialect_name};
use super::dialect_of;
use super::left_out::Omission;
use super::ops::format_error;
use crate::ir::{AttrConstraint, Dialect, Ir, Presence, Result, Span};
use crate::tablegen::{Def, Records, Value};

/// A type or an attribute whose syntax is known.
pub struct ParametricPlan {
    pub name: String,
    pub is_type: bool,
    params: Vec<ParamPlan>,
    format: String,
    is_memref_element: bool,
}

struct ParamPlan {
    name: String,
    plan: AttrPlan,
    /// `None` for a list.
    presence: Option<Presence>,
}

impl ParametricPlan {
    /// The enum that is its only parameter.
    pub fn only_enum(&self) -> Option<(Enum, AttrConstraint)> {
        if let [only @ ParamPlan { presence: Some(_), .. }] = &self.params[..] { only.plan.as_enum() } else { None }
    }

    fn add_to(&self, dialect: &mut Dialect) {
        let def = if self.is_type { dialect.type_def(&self.name) } else { dialect.attr_def(&self.name) };
        for ParamPlan { name, plan, presence } in &self.params {
            match presence {
                Some(presence) => def.param_with(name, plan.constraint.clone(), presence.clone()),
                None => def.list_param(name, plan.constraint.clone()),
            };
        }
        if self.is_memref_element {
            def.memref_element();
        }
        def.format(&self.format);
    }
}

impl Loader<'_> {
    pub fn define_types_and_attributes(&mut self, all: &[Records], dialects: &mut [(Dialect, Span)]) -> Result {
        let scratch = Ir::new(self.registry);
        for records in all {
            self.forget_records();
            for def in records.deriving("DialectType").into_iter().chain(records.deriving("DialectAttr")) {
                let own = dialect_of(dialects, def.def("dialect"));
                own.into_iter().for_each(|dialect| dialect.is_partial |= !def.is("AttrOrTypeDef"));
            }
            for def in records.deriving("AttrOrTypeDef") {
                if let Some(dialect) = dialect_of(dialects, def.def("dialect")) {
                    self.define_parametric(def, dialect, &scratch).map_err(|error| error.at(def.span()))?;
                }
            }
        }
        Ok(())
    }

    /// A dialect with the types and attributes of the one called `name`, and no ops.
    pub fn with_types_of(&self, name: &str) -> Dialect {
        let mut dialect = Dialect::new(name);
        let own = self.parametrics.iter().filter(|plan| crate::ir::dialect_of(&plan.name) == name);
        own.for_each(|plan| plan.add_to(&mut dialect));
        dialect
    }

    fn define_parametric(&mut self, def: Def, dialect: &mut Dialect, scratch: &Ir) -> Result {
        let (mnemonic, is_type) = (def.text("mnemonic"), def.is("TypeDef"));
        let name = format!("{}.{mnemonic}", dialect_name(def));
        self.spend(256 + self.parametrics.len())?;
        if self.parametrics.iter().any(|plan| plan.name == name && plan.is_type == is_type) {
            return Ok(());
        }
        let title = if mnemonic.is_empty() {
            def.title().to_string()
        } else {
            [if is_type { "!" } else { "#" }, &name].concat()
        };
        if def.flag("genVerifyDecl") {
            self.left_out.add(Omission::Verifier, &title, def.span());
        }
        if let Some(plan) = self.parametric_plan(def, name, scratch)?.filter(|_| !mnemonic.is_empty()) {
            let mut alone = Dialect::new(&dialect.name);
            plan.add_to(&mut alone);
            match self.registry.check_dialect(&alone) {
                Ok(()) => {
                    self.parametrics.push_mut(plan).add_to(dialect);
                    return Ok(());
                }
                Err(fault) if self.is_given(def) && fault.offset.is_some() => {
                    return Err(format_error(self.sources, def, &fault));
                }
                Err(_) => {}
            }
        }
        dialect.is_partial = true;
        self.left_out.add(Omission::Syntax, &title, def.span());
        Ok(())
    }

    fn parametric_plan(&mut self, def: Def, name: String, scratch: &Ir) -> Result<Option<ParametricPlan>> {
        let (declared, format) =
            (def.get("parameters"), def.get("assemblyFormat").as_str().unwrap_or_default().to_owned());
        let lacks_format = format.is_empty() && !declared.items().is_empty();
        if def.flag("hasCustomAssemblyFormat") || lacks_format || format.contains("custom<") {
            return Ok(None);
        }
        let mut params = Vec::new();
        for (value, label) in declared.items().iter().zip(declared.labels()) {
            let Some((plan, presence)) = self.parameter(def, value, scratch)? else { return Ok(None) };
            params.push(ParamPlan { name: label.as_deref().unwrap_or_default().to_owned(), plan, presence });
        }
        let is_memref_element =
            def.defs("traits").iter().any(|it| it.text("cppInterfaceName") == "MemRefElementTypeInterface");
        Ok(Some(ParametricPlan { name, is_type: def.is("TypeDef"), params, format, is_memref_element }))
    }

    /// `None` if only C++ can read the parameter.
    fn parameter(&mut self, owner: Def, value: &Value, scratch: &Ir) -> Result<Option<(AttrPlan, Option<Presence>)>> {
        let (mut path, mut default) = (value.as_str().unwrap_or_default().to_owned(), String::new());
        if let Some(def) = owner.as_def(value) {
            if def.is("TypeConstraint") {
                let ty = Some(self.type_constraint(def)?).filter(|ty| ty.has_short_form);
                return Ok(
                    ty.map(|ty| (AttrConstraint::TypeAttrOf([ty.constraint].into()).into(), Some(Presence::Required)))
                );
            } else if def.is("Attr") {
                return Ok(Some((self.attribute(def, 0)?, Some(Presence::Required))).filter(|it| it.0.has_short_form));
            }
            let has_own_code = !(def.text("parser") + &def.text("printer")).is_empty();
            if def.is("AttributeSelfTypeParameter")
                || has_own_code && !def.is("StringRefParameter") && !def.is("EnumParameter")
            {
                return Ok(None);
            }
            (path, default) = (def.text("cppType"), def.text("defaultValue"));
        }
        if let Some(element) = template_argument(&path, &["ArrayRef", "SmallVector"]) {
            return Ok(self.parameter_of_type(element).map(|plan| (plan, None)));
        }
        let optional = template_argument(&path, &["optional"]);
        Ok(self.parameter_of_type(optional.unwrap_or(&path)).and_then(|plan| {
            let is_number = matches!(plan.constraint.base(), AttrConstraint::Int(_) | AttrConstraint::Bool);
            let is_empty = default.ends_with("()") || matches!(&default[..], "{}" | "nullptr" | "std::nullopt");
            let presence = match () {
                _ if default.is_empty() => Presence::Required,
                _ if is_empty && (optional.is_some() || !is_number) => Presence::Optional,
                _ => Presence::Default(self.default(&plan, if is_empty { "0" } else { &default }, scratch)?),
            };
            Some((plan, Some(presence)))
        }))
    }
}
