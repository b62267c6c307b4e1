//! Adds a dialect to a registry at run time, once its definitions are known to be sound.

use std::fmt;

use super::format::FormatError;
use super::{CustomForm, ParametricDef, Printer, Syntax, is_word};
use crate::ir::{
    Arity, AttrConstraint, Dialect, EnumDef, Group, Ir, OpDef, Presence, Registry, Trait, Type, TypeRule, dialect_of,
    msg,
};

/// Why a dialect was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DefinitionError {
    /// The name of the dialect, op, type or attribute that is at fault.
    pub name: String,
    /// For a fault in its format: how many bytes into the format it is.
    pub offset: Option<usize>,
    /// What is wrong.
    pub message: String,
}

impl DefinitionError {
    pub(super) fn in_format(name: &str, error: &FormatError) -> DefinitionError {
        DefinitionError { name: name.into(), offset: Some(error.offset), message: error.message.clone() }
    }
}

impl fmt::Display for DefinitionError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.offset {
            Some(offset) => write!(f, "in the format of `{}`, at offset {offset}: {}", self.name, self.message),
            None => write!(f, "in the definition of `{}`: {}", self.name, self.message),
        }
    }
}

impl std::error::Error for DefinitionError {}

type Result<T = ()> = std::result::Result<T, DefinitionError>;

impl Registry {
    /// These dialects and one more. Its names and formats are checked now, before any of them meets a program.
    pub fn with_dialect(&self, dialect: Dialect) -> Result<Registry> {
        let name = dialect.name.clone();
        require(is_word(&name) && !name.contains('.'), &name, || "a dialect's name must be one word".into())?;
        require(self.dialect_names().all(|known| known != name), &name, || "this dialect is already there".into())?;
        let registry = self.with_unchecked_dialect(dialect);
        registry.dialect(&name).map_or(Ok(()), |dialect| registry.check_dialect(dialect))?;
        Ok(registry)
    }

    /// Checks the names and compiles the formats of one of this registry's dialects.
    pub fn check_dialect(&self, dialect: &Dialect) -> Result {
        check_names(dialect, dialect.ops().map(|def| &def.name[..]).collect())?;
        for sigil in super::Sigil::ALL {
            check_names(dialect, dialect.parametric_names(sigil).collect())?;
        }
        dialect.enums.iter().try_for_each(|def| check_enum(def.name(), def))?;
        let scratch = Ir::new(self);
        for def in dialect.records::<ParametricDef>() {
            for param in &def.params {
                check_attr(&scratch, &def.name, &param.name, &param.constraint, &param.presence)?;
            }
            check_distinct(&def.name, def.params.iter().map(|param| &param.name[..]).collect())?;
            // The unit attribute stands for a parameter that is absent.
            let is_unit = def.params.iter().any(|param| matches!(param.constraint.base(), AttrConstraint::Unit));
            require(!is_unit, &def.name, || "a parameter cannot be a unit attribute".into())?;
            def.compiled().map_err(|error| DefinitionError::in_format(&def.name, error))?;
        }
        dialect.ops().try_for_each(|def| check_terminator(def, self).and_then(|()| self.check_op(def, &scratch)))
    }

    /// Checks one op, which need not be in a dialect yet, and compiles its format. `scratch` is any program.
    pub fn check_op(&self, def: &OpDef, scratch: &Ir) -> Result {
        check_parts(def)?;
        check_traits(def)?;
        for prop in &def.props {
            check_attr(scratch, &def.name, &prop.name, &prop.constraint, &prop.presence)?;
        }
        if let Some(syntax @ Syntax { form: CustomForm::Format(format), .. }) = def.record() {
            format.compiled(def, syntax, self).map_err(|error| DefinitionError::in_format(&def.name, error))?;
        }
        Ok(())
    }
}

fn check_names(dialect: &Dialect, names: Vec<&str>) -> Result {
    for name in &names {
        let is_in_dialect = is_word(name) && dialect_of(name) == dialect.name && name.len() > dialect.name.len() + 1;
        require(is_in_dialect, name, || format!("its name must be a word that starts with `{}.`", dialect.name))?;
    }
    check_distinct(&dialect.name, names)
}

/// Checks that each name in an op's definition means one thing.
fn check_parts(def: &OpDef) -> Result {
    let operands = || def.operands.iter().map(|group| &group.name[..]);
    let groups = operands().chain(def.results.iter().map(|group| &group.name[..]));
    let typed: Vec<&str> = groups.chain(def.props.iter().map(|prop| &prop.name[..])).collect();
    let regions = def.regions.iter().map(|region| &region.name[..]);
    let successors = def.successors.iter().map(|successor| &successor.name[..]);
    check_distinct(&def.name, typed.iter().copied().chain(regions).chain(successors).collect())?;
    for rule in &def.type_rules {
        let names = match rule {
            TypeRule::Same(names) => names.iter().collect(),
            TypeRule::Derived { target, source, .. } => vec![target, source],
        };
        for name in names {
            let fault = || format!("a type rule names `{name}`, which is no operand, result or property");
            require(typed.contains(&&name[..]), &def.name, fault)?;
        }
    }
    for successor in def.successors.iter().filter(|successor| !successor.operands.is_empty()) {
        let fault = || format!("a successor takes `{}`, which is no operand", successor.operands);
        require(operands().any(|name| name == successor.operands), &def.name, fault)?;
    }
    let has_early_list = def.regions.iter().rev().skip(1).any(|region| region.is_variadic)
        || def.successors.iter().rev().skip(1).any(|successor| successor.sizes.is_some());
    require(!has_early_list, &def.name, || "only the last region and the last successor may be variadic".into())
}

/// Whether an op has the parts that a trait speaks of.
type HasParts = fn(&OpDef) -> bool;

/// What folds and passes take for granted of an op with a trait, and the words that complete "needs ...".
const TRAIT_NEEDS: [(Trait, &str, HasParts); 5] = [
    (Trait::Involution, "one operand and one result", |def| {
        singles(&def.operands) == Some(1) && singles(&def.results) == Some(1)
    }),
    (Trait::Idempotent, "one or two operands and one result", |def| {
        matches!(singles(&def.operands), Some(1 | 2)) && singles(&def.results) == Some(1)
    }),
    (Trait::ConstantLike, "no operands, one result and a property `value`", |def| {
        def.operands.is_empty() && singles(&def.results) == Some(1) && def.prop_def("value").is_some()
    }),
    (Trait::Symbol, "a property `sym_name`", |def| def.prop_def("sym_name").is_some()),
    (Trait::SymbolTable, "one region", |def| matches!(&def.regions[..], [only] if !only.is_variadic)),
];

/// How many groups there are, if each has exactly one value.
fn singles(groups: &[Group]) -> Option<usize> {
    groups.iter().all(|group| group.arity == Arity::One).then_some(groups.len())
}

fn check_traits(def: &OpDef) -> Result {
    for (wanted, needs, has_parts) in TRAIT_NEEDS {
        require(!def.has(wanted) || has_parts(def), &def.name, || format!("the trait `{wanted:?}` needs {needs}"))?;
    }
    Ok(())
}

fn check_terminator(def: &OpDef, registry: &Registry) -> Result {
    def.implicit_terminator.iter().try_for_each(|name| {
        let fault = || format!("its implicit terminator `{name}` is no op with the trait `Terminator`");
        require(registry.op_or_unknown(name).has(Trait::Terminator), &def.name, fault)
    })
}

/// Checks the constraint and the default of the property or parameter `name`.
fn check_attr(ir: &Ir, owner: &str, name: &str, constraint: &AttrConstraint, presence: &Presence) -> Result {
    let needs_integers = |ty: Type| {
        require(ir.int_width(ty).is_some(), owner, || format!("`{name}` holds integers, so it needs an integer type"))
    };
    match constraint.base() {
        AttrConstraint::Int(ty) | AttrConstraint::Ints(ty) => needs_integers(*ty)?,
        AttrConstraint::Keyword(def, ty) => needs_integers(*ty).and_then(|()| check_enum(owner, def))?,
        AttrConstraint::Enum(def) => {
            let is_known = ir.registry().dialect(dialect_of(def.name())).is_some_and(|it| it.enums.contains(def));
            require(is_known, owner, || format!("`{name}` is a `#{}`, which no dialect here defines", def.name()))?;
        }
        _ => {}
    }
    let Some(default) = presence.default_value(ir) else { return Ok(()) };
    require(constraint.holds(ir, default), owner, || {
        let fault = msg!("the default of `{}` must be {}, but it is {}", name, constraint.describe(ir), default);
        Printer::new(ir).plain_text(&fault)
    })
}

fn check_enum(owner: &str, def: &EnumDef) -> Result {
    require(def.cases().next().is_some(), owner, || "an enum needs a case".into())?;
    let is_known = def.separator().is_none_or(|separator| matches!(separator.trim(), "," | "|"));
    require(is_known, owner, || "the separator of a bit enum must be `,` or `|`".into())?;
    check_distinct(owner, def.cases().map(|case| case.0).collect())
}

fn check_distinct(owner: &str, mut names: Vec<&str>) -> Result {
    names.sort_unstable();
    let twice = names.windows(2).find(|pair| pair[0] == pair[1]);
    twice.map_or(Ok(()), |pair| require(false, owner, || format!("`{}` is defined twice", pair[0])))
}

fn require(holds: bool, name: &str, message: impl FnOnce() -> String) -> Result {
    if holds { Ok(()) } else { Err(DefinitionError { name: name.into(), offset: None, message: message() }) }
}
