//! Rewrite patterns in PDLL: from files to patterns for the greedy driver.
//!
//! A file is [parsed](parse) to a [tree]. Each pattern is then [expanded](expand), with every call in place, to a
//! [program]: a graph of nodes, conditions and actions. That is [matched](matching) against an op, and
//! [run](rewriting) where it matches.

mod builtins;
mod expand;
mod lexer;
mod matching;
mod new_ops;
mod parse;
mod program;
mod rewriting;
mod tree;

use rustc_hash::FxHashSet;

use crate::ir::{Diagnostic, Ir, Registry, Result, Span, dialect_of, error, msg};
use crate::ods::{self, NamedConstraint};
use crate::rewrite::{LoadedPatterns, Pattern};
use crate::syntax::{FileOrigin, FindInclude, Sources};
use crate::tablegen::Records;
use expand::Expander;
use program::Program;
use tree::Declaration;

/// The patterns of the PDLL files with these indices, and the remarks. The dialects that they include are added to
/// `registry`.
#[inline(never)]
pub fn load_patterns(
    sources: &mut Sources,
    files: &[usize],
    find: FindInclude,
    registry: &mut Registry,
) -> Result<(LoadedPatterns, Vec<Diagnostic>)> {
    let (mut set, mut seen, mut remarks, mut steps) = (LoadedPatterns::default(), FxHashSet::default(), Vec::new(), 0);
    for &file in files {
        let mut unit = Unit::default();
        unit.read(sources, file, None, find)?;
        for &(header, at) in &unit.headers {
            if sources.files[header].origin == FileOrigin::Found && !sources.is_read(header) {
                remarks.extend(ods::load_dialects(sources, &[header], find, registry).map_err(|error| error.at(at))?);
            }
        }
        let mut records = None;
        let mut find_constraint = |name: &str| unit.constraint(sources, find, registry, &mut records, name);
        let programs = Expander::new(Ir::new(registry), &mut find_constraint, &mut steps).expand(&unit.declarations)?;
        // Two files may include the same patterns.
        for program in programs {
            if seen.insert(sources.locate(program.span).map(|(file, span)| (file, span.start))) {
                set = with_program(set, program);
            }
        }
    }
    Ok((set, remarks))
}

fn with_program(LoadedPatterns { all, mut definitions }: LoadedPatterns, program: Program) -> LoadedPatterns {
    let (root, benefit) = (program.op_name(program.root).map(str::to_owned), program.benefit);
    let (title, comment, is_definition) = (program.title.clone(), program.comment.clone(), program.is_unconditional());
    let mut pattern =
        Pattern::from_closure(title, comment, move |rewriter, op| rewriting::apply(&program, rewriter, op));
    let is_built_in = |name: &str| crate::dialects::registry().dialect_names().any(|it| it == dialect_of(name));
    if let Some(name) = root.as_ref().filter(|name| is_definition && !is_built_in(name)) {
        definitions = definitions.with(&[name], pattern.clone());
    }
    pattern.benefit = benefit;
    let all = match root {
        Some(name) => all.with(&[&name], pattern),
        None => all.with_any_op(pattern),
    };
    LoadedPatterns { all, definitions }
}

/// A file with all that it includes.
#[derive(Default)]
struct Unit {
    declarations: Vec<Declaration>,
    /// The TableGen files, each with the place of its include.
    headers: Vec<(usize, Span)>,
    files: FxHashSet<usize>,
}

impl Unit {
    fn read(&mut self, sources: &mut Sources, file: usize, included_at: Option<Span>, find: FindInclude) -> Result {
        if !self.files.insert(file) {
            return Ok(());
        }
        let (base, text) = sources.open(file, included_at)?;
        for declaration in parse::parse(&text, base)? {
            let Declaration::Include(name, span) = declaration else {
                self.declarations.push(declaration);
                continue;
            };
            self.include(sources, &name, span, find).map_err(|error| error.at(span))?;
        }
        Ok(())
    }

    fn include(&mut self, sources: &mut Sources, name: &str, at: Span, find: FindInclude) -> Result {
        if name.ends_with(".td") {
            let header = ods::resolve_include(sources, name, at, find)?;
            self.headers.extend(self.files.insert(header).then_some((header, at)));
            return Ok(());
        } else if !name.ends_with(".pdll") {
            return Err(error!("an include must name a `.td` or a `.pdll` file"));
        }
        let missing =
            || error!("there is no file `{}` to include", name).help(msg!("add it as a file beside this one"));
        let file = sources.find(name, at, find)?.ok_or_else(missing)?;
        self.read(sources, file, Some(at), find)
    }

    /// The constraint of ODS with this name. The headers are evaluated when the first is asked for.
    fn constraint(
        &self,
        sources: &mut Sources,
        find: FindInclude,
        registry: &Registry,
        records: &mut Option<Vec<Records>>,
        name: &str,
    ) -> Result<Option<NamedConstraint>> {
        if records.is_none() {
            let headers = self.headers.iter();
            *records = Some(headers.map(|&(file, _)| ods::evaluate(sources, file, find)).collect::<Result<_>>()?);
        }
        Ok(records.iter().flatten().find_map(|it| ods::named_constraint(sources, registry, it, name)))
    }
}
