//! The types and attributes that dialects define.
//!
//! Each is a name and a list of attributes, its parameters; see [`TypeKind::Dialect`](crate::ir::TypeKind::Dialect).
//! An enum needs none of this: listing it in [`Dialect::enums`] is enough.

use super::format::{ParamDirective, ParamsFormat};
use crate::ir::{
    Attr, AttrConstraint, Dialect, Ir, Opaque, Presence, Registry, Result, Type, TypeConstraint, TypeKind, dialect_of,
};

/// A rule for the parameters of a type or an attribute. Each of them meets its constraint by then.
pub type VerifyParamsFn = fn(&Ir, &[Attr]) -> Result;

/// Tells a type, which starts with `!`, from an attribute, which starts with `#`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sigil {
    Type,
    Attr,
}

/// What ODS calls a `TypeDef` or an `AttrDef`.
pub struct ParametricDef {
    pub(super) sigil: Sigil,
    pub(super) name: String,
    pub(super) params: Vec<ParamDef>,
    pub(super) format: ParamsFormat,
    pub(super) directives: Vec<&'static ParamDirective>,
    pub(super) verify: Option<VerifyParamsFn>,
    pub(super) is_memref_element: bool,
    pub(super) is_vector_element: bool,
}

pub(super) struct ParamDef {
    pub(super) name: String,
    pub(super) constraint: AttrConstraint,
    /// The parameter is an array, and the constraint is that of its elements.
    pub(super) is_list: bool,
    pub(super) presence: Presence,
}

impl Dialect {
    /// Starts the definition of a type such as `emitc.ptr`.
    pub fn type_def(&mut self, name: &str) -> &mut ParametricDef {
        self.parametric_def(Sigil::Type, name)
    }

    /// Starts the definition of an attribute such as `ub.poison`.
    pub fn attr_def(&mut self, name: &str) -> &mut ParametricDef {
        self.parametric_def(Sigil::Attr, name)
    }

    fn parametric_def(&mut self, sigil: Sigil, name: &str) -> &mut ParametricDef {
        let (name, params, format, directives) = (name.into(), Vec::new(), ParamsFormat::new(""), Vec::new());
        self.add(ParametricDef {
            sigil,
            name,
            params,
            format,
            directives,
            verify: None,
            is_memref_element: false,
            is_vector_element: false,
        })
    }

    /// The names of the dialect's types, or of its attributes and enums.
    pub(super) fn parametric_names(&self, sigil: Sigil) -> impl Iterator<Item = &str> {
        let enums = self.enums.iter().map(|def| def.name()).filter(move |_| sigil == Sigil::Attr);
        enums.chain(self.records::<ParametricDef>().filter(move |def| def.sigil == sigil).map(|def| &def.name[..]))
    }
}

impl ParametricDef {
    pub fn param(&mut self, name: &str, constraint: AttrConstraint) -> &mut Self {
        self.param_with(name, constraint, Presence::Required)
    }

    /// A parameter that may be left out. It is then stored as its default or, without one, as the unit attribute.
    pub fn param_with(&mut self, name: &str, constraint: AttrConstraint, presence: Presence) -> &mut Self {
        self.params.push(ParamDef { name: name.into(), constraint, is_list: false, presence });
        self
    }

    /// ODS's `ArrayRefParameter`: it is stored as an array, and spelt as its elements with commas between them.
    pub fn list_param(&mut self, name: &str, element: AttrConstraint) -> &mut Self {
        self.params.push(ParamDef {
            name: name.into(),
            constraint: element,
            is_list: true,
            presence: Presence::Required,
        });
        self
    }

    /// What follows the name, as an `assemblyFormat` of ODS. See [`format`](mod@super::format) for the notation.
    pub fn format(&mut self, format: &str) -> &mut Self {
        self.format = ParamsFormat::new(format);
        self
    }

    /// Makes a directive available to the format's `custom<...>`.
    pub fn directive(&mut self, directive: &'static ParamDirective) -> &mut Self {
        self.directives.push(directive);
        self
    }

    /// Adds a rule, which the parser applies to what it has read.
    pub fn verify(&mut self, rule: VerifyParamsFn) -> &mut Self {
        self.verify = Some(rule);
        self
    }

    /// Lets the type be the element type of a memref.
    pub fn memref_element(&mut self) -> &mut Self {
        self.is_memref_element = true;
        self
    }

    /// Lets the type be the element type of a vector.
    pub fn vector_element(&mut self) -> &mut Self {
        self.is_vector_element = true;
        self
    }

    pub(super) fn find<'r>(registry: &'r Registry, sigil: Sigil, name: &str) -> Option<&'r ParametricDef> {
        registry.dialect(dialect_of(name))?.records::<ParametricDef>().find(|it| it.sigil == sigil && it.name == name)
    }
}

impl Registry {
    /// Whether a type, an attribute or an enum of this name is defined.
    pub fn has_parametric(&self, name: &str) -> bool {
        let has = |dialect: &Dialect| {
            Sigil::ALL.into_iter().any(|sigil| dialect.parametric_names(sigil).any(|it| it == name))
        };
        self.dialect(dialect_of(name)).is_some_and(has)
    }
}

impl Ir {
    /// The type `!dialect.mnemonic`, unless that needs parameters. One that is not defined is kept as written.
    pub fn type_without_params(&self, dialect: &str, mnemonic: &str) -> Option<Type> {
        let name = format!("{dialect}.{mnemonic}");
        match ParametricDef::find(self.registry(), Sigil::Type, &name) {
            Some(def) => def.params.is_empty().then(|| self.dialect_type(&name, Vec::new())),
            None => {
                let opaque = Opaque { dialect: self.name(dialect), text: mnemonic.into(), embedded: Vec::new() };
                (!mnemonic.is_empty()).then(|| self.make_type(TypeKind::Opaque(opaque)))
            }
        }
    }

    /// The parameter of a dialect's type whose name is `name`, in any case and with or without underscores.
    pub fn type_parameter(&self, ty: Type, name: &str) -> Option<Attr> {
        let (owner, values) = self.as_dialect_type(ty)?;
        let params = &ParametricDef::find(self.registry(), Sigil::Type, owner)?.params;
        values.get(params.iter().position(|param| param.name.replace('_', "").eq_ignore_ascii_case(name))?).copied()
    }
}

impl ParamDef {
    /// What is stored when the parameter is left out, if it may be.
    pub(super) fn value_if_absent(&self, ir: &Ir) -> Option<Attr> {
        match self.presence {
            _ if self.is_list => Some(ir.array_attr(Vec::new())),
            Presence::Optional => Some(Attr::UNIT),
            _ => self.presence.default_value(ir),
        }
    }

    /// For a parameter that is always one type of a dialect: the name of that type, which a format leaves out.
    pub(super) fn dialect_type_name(&self) -> Option<&str> {
        let AttrConstraint::TypeAttrOf(all) = self.constraint.base() else { return None };
        if let TypeConstraint::Dialect(name) = all.first()?.base() { Some(name) } else { None }
    }
}

impl Sigil {
    pub(super) const ALL: [Sigil; 2] = [Sigil::Type, Sigil::Attr];

    pub(super) fn text(self) -> &'static str {
        if self == Sigil::Type { "!" } else { "#" }
    }

    pub(super) fn noun(self) -> &'static str {
        if self == Sigil::Type { "type" } else { "attribute" }
    }
}
