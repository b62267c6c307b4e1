//! Adds a dialect to a registry at run time, once its definitions are known to be sound.

use std::fmt;

use super::format::FormatError;
use super::{CustomForm, ParametricDef, Syntax, is_word};
use crate::ir::{AttrConstraint, Dialect, OpDef, Registry, TypeRule, dialect_of};

/// Why a dialect was refused.
#[derive(Debug)]
pub struct DefinitionError {
    /// The name of the dialect, op, type or attribute that is at fault.
    pub name: String,
    /// For a fault in its format: how many bytes into the format it is.
    pub offset: Option<usize>,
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
        for def in dialect.records::<ParametricDef>() {
            check_distinct(&def.name, def.params.iter().map(|param| &param.name[..]).collect())?;
            // The unit attribute stands for a parameter that is absent.
            let is_unit = def.params.iter().any(|param| matches!(param.constraint.base(), AttrConstraint::Unit));
            require(!is_unit, &def.name, || "a parameter cannot be a unit attribute".into())?;
            def.compiled().map_err(|error| DefinitionError::in_format(&def.name, error))?;
        }
        for def in dialect.ops() {
            check_op(def)?;
            if let Some(syntax @ Syntax { form: CustomForm::Format(format), .. }) = def.record() {
                format.compiled(def, syntax, self).map_err(|error| DefinitionError::in_format(&def.name, error))?;
            }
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
fn check_op(def: &OpDef) -> Result {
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
    for successor in &def.successors {
        let fault = || format!("a successor takes `{}`, which is no operand", successor.operands);
        require(operands().any(|name| name == successor.operands), &def.name, fault)?;
    }
    let has_early_list = def.regions.iter().rev().skip(1).any(|region| region.is_variadic)
        || def.successors.iter().rev().skip(1).any(|successor| successor.sizes.is_some());
    require(!has_early_list, &def.name, || "only the last region and the last successor may be variadic".into())
}

fn check_distinct(owner: &str, mut names: Vec<&str>) -> Result {
    names.sort_unstable();
    let twice = names.windows(2).find(|pair| pair[0] == pair[1]);
    twice.map_or(Ok(()), |pair| require(false, owner, || format!("`{}` is defined twice", pair[0])))
}

fn require(holds: bool, name: &str, message: impl FnOnce() -> String) -> Result {
    if holds { Ok(()) } else { Err(DefinitionError { name: name.into(), offset: None, message: message() }) }
}
