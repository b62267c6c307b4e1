//! Dialects from ODS: what the records of a TableGen file mean, as definitions in a registry.
//!
//! Much of ODS is C++, which cannot run. What is left out for that reason is listed in one remark, and never lets a
//! pass assume more of an op than it would without it.

mod attributes;
mod catalogue;
mod cpp;
mod effects;
mod left_out;
mod ops;
mod parametric;
mod predicates;
mod prelude;
mod rules;
mod traits;

pub use predicates::NamedConstraint;
pub use prelude::resolve_include;

use crate::ir::{Diagnostic, Dialect, Ir, Registry, Result, error};
use crate::syntax::{FileOrigin, FindInclude, SimilarOps, Sources, file_name};
use crate::tablegen::{self, Def, Records};
use catalogue::Loader;
use left_out::Omission;

/// Adds the dialects of the TableGen files with these indices to `registry`, and gives the remarks.
#[inline(never)]
pub fn load_dialects(
    sources: &mut Sources,
    files: &[usize],
    find: FindInclude,
    registry: &mut Registry,
) -> Result<Vec<Diagnostic>> {
    // A file that another includes may not make sense on its own.
    let (mut files, mut all) = (files.to_vec(), Vec::new());
    files.sort_by_cached_key(|&file| is_mentioned(sources, file));
    for file in files {
        if !sources.is_included(file) {
            all.push(evaluate(sources, file, find)?);
        }
    }
    let mut loader = Loader::new(sources, registry);
    let outcome = loader.define_dialects(&all);
    // A field that could not be worked out is the cause of whatever else went wrong.
    let mut remarks = all.iter().map(Records::finish).collect::<Result<Vec<_>>>()?.concat();
    remarks.extend(loader.left_out.remark());
    *registry = outcome?;
    Ok(remarks)
}

/// The records of a file, where the prelude stands in for the headers that are not found.
pub fn evaluate(sources: &mut Sources, file: usize, find: FindInclude) -> Result<Records> {
    tablegen::evaluate(sources, file, &|sources, name, at| resolve_include(sources, name, at, find))
}

/// The constraint on types or attributes that is called `name` in `records`, for a pattern to use.
pub fn named_constraint(
    sources: &Sources,
    registry: &Registry,
    records: &Records,
    name: &str,
) -> Option<NamedConstraint> {
    let def = records.def(name)?;
    let mut loader = Loader::new(sources, registry);
    loader.name_things(records);
    loader.named_constraint(def)
}

fn is_mentioned(sources: &Sources, file: usize) -> bool {
    let name = file_name(&sources.files[file].name);
    let is_include = |line: &str| {
        let path = line.trim_start().strip_prefix("include").and_then(|rest| rest.split('"').nth(1));
        path.is_some_and(|path| file_name(path) == name)
    };
    sources.files.iter().any(|other| other.text.lines().any(is_include))
}

impl Loader<'_> {
    /// Types and attributes come first, since the formats of ops need them.
    fn define_dialects(&mut self, all: &[Records]) -> Result<Registry> {
        all.iter().for_each(|records| self.name_things(records));
        let mut dialects = self.find_dialects(all)?;
        self.define_types_and_attributes(all, &mut dialects)?;
        // A format is compiled against a registry that has the types, and no ops yet.
        let mut with_types = self.registry.clone();
        for (dialect, _) in &dialects {
            with_types = with_types.with_unchecked_dialect(self.with_types_of(&dialect.name));
        }
        let scratch = Ir::new(&with_types);
        for records in all {
            self.forget_records();
            for op in records.deriving("Op") {
                if let Some(dialect) = dialect_of(&mut dialects, op.def("opDialect")) {
                    self.define_op(op, dialect, &scratch).map_err(|error| error.at(op.span()))?;
                }
            }
            for rule in records.deriving("Pattern") {
                self.left_out.add(Omission::Rule, &rule.title(), rule.span());
            }
        }
        dialects.into_iter().try_fold(self.registry.clone(), |registry, (mut dialect, span)| {
            // A file that only borrows a dialect's types does not say which ops that has.
            let has_no_ops = dialect.ops().next().is_none();
            dialect.is_partial |= has_no_ops;
            dialect.add(SimilarOps(&[]));
            registry.with_dialect(dialect).map_err(|fault| error!("{}", fault.to_string()).at(span))
        })
    }

    fn find_dialects(&mut self, all: &[Records]) -> Result<Vec<(Dialect, crate::ir::Span)>> {
        let mut dialects: Vec<(Dialect, _)> = Vec::new();
        for def in all.iter().flat_map(|records| records.deriving("Dialect")) {
            let (name, span) = (def.text("name"), def.span());
            if name.is_empty() {
                return Err(error!("a dialect needs a name, as in `let name = \"toy\";`").at(span));
            } else if self.registry.dialect_names().any(|known| known == name) {
                if self.sources.origin(span) == Some(FileOrigin::Given) {
                    self.left_out.add(Omission::BuiltIn, &name, span);
                }
            } else if self.sources.origin(span) != Some(FileOrigin::Prelude)
                && dialect_of(&mut dialects, Some(def)).is_none()
            {
                self.spend(1 << 16).map_err(|error| error.at(span))?;
                dialects.push((Dialect::new(&name), span));
            }
        }
        Ok(dialects)
    }
}

/// The dialect that is being defined for a `Dialect` record. One that is built in has none.
fn dialect_of<'d, T>(dialects: &'d mut [(Dialect, T)], def: Option<Def>) -> Option<&'d mut Dialect> {
    let name = def?.text("name");
    dialects.iter_mut().map(|(dialect, _)| dialect).find(|dialect| dialect.name == name)
}
