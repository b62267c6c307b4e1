//! Tests over all passes and rewrites: the docs list each of them, and some file test makes each rewrite apply.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use super::pass;
use crate::dialects::registry;
use crate::ir::dialect_of;
use crate::passes::Options;
use crate::playground::passes;
use crate::rewrite::{History, Rewriter};
use crate::syntax::{Source, parse};

/// What follows this line of `docs/passes.md` is generated.
const MARKER: &str = "<!-- Generated from here on: BLESS=1 cargo test -p backview --lib catalogue -->\n";

/// A fold or pattern: its title and explanation, and the ops that have it.
struct Rewrite {
    title: &'static str,
    explanation: &'static str,
    ops: Vec<&'static str>,
}

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// By dialect, in the order of their definitions.
fn rewrites() -> BTreeMap<&'static str, Vec<Rewrite>> {
    let mut by_dialect = BTreeMap::<_, Vec<Rewrite>>::new();
    for def in registry().ops() {
        for (title, explanation) in def.rewrites() {
            let list = by_dialect.entry(dialect_of(&def.name)).or_default();
            match list.iter_mut().find(|it| (it.title, it.explanation) == (title, explanation)) {
                Some(shared) => shared.ops.push(&def.name),
                None => list.push(Rewrite { title, explanation, ops: vec![&def.name] }),
            }
        }
    }
    by_dialect
}

fn generated_docs() -> Result<String, std::fmt::Error> {
    let (mut text, cell) = (String::from("\n## Every pass\n"), |text: &str| text.replace('|', "\\|"));
    for pass in passes() {
        writeln!(text, "\n### `{}`\n\n{}", pass.name, pass.summary)?;
        if !pass.options.is_empty() {
            writeln!(text, "\n| Option | Default | Meaning |\n|---|---|---|")?;
        }
        for option in pass.options {
            let default = if option.default.is_empty() { "none".to_owned() } else { format!("`{}`", option.default) };
            writeln!(text, "| `{}` | {default} | {} |", option.name, cell(&option.summary))?;
        }
    }
    writeln!(text, "\n## Every fold and pattern")?;
    for (dialect, rewrites) in rewrites() {
        writeln!(text, "\n### {dialect}\n\n| Ops | Title | Why it is right |\n|---|---|---|")?;
        for Rewrite { title, explanation, ops } in rewrites {
            let ops: Vec<String> = ops.iter().map(|op| format!("`{}`", &op[dialect.len() + 1..])).collect();
            writeln!(text, "| {} | {} | {} |", ops.join(", "), cell(title), cell(explanation))?;
        }
    }
    Ok(text)
}

#[test]
fn the_docs_list_every_pass_and_rewrite() {
    let path = in_project("docs/passes.md");
    let page = fs::read_to_string(&path).unwrap();
    let (written, _) = page.split_once(MARKER).expect("the page has the marker");
    let current = [written, MARKER, &generated_docs().unwrap()].concat();
    if std::env::var_os("BLESS").is_some() {
        return fs::write(path, current).unwrap();
    }
    assert!(page == current, "docs/passes.md is out of date; BLESS=1 cargo test -p backview --lib catalogue renews it");
}

/// The op and the title of each step that `canonicalize` takes on a program.
fn steps_on(text: &str) -> Vec<(String, String)> {
    let (mut ir, parsed) = parse(registry(), &Source::new("test.mlir", text.to_owned()));
    if parsed.is_err() || !crate::verify::verify(&ir).is_empty() {
        return Vec::new();
    }
    ir.start_recording();
    let (mut history, root, pass) = (History::default(), ir.root(), &pass("canonicalize"));
    (pass.run)(&mut Rewriter::new(&mut ir, &mut history), root, &Options::defaults(pass.options)).unwrap();
    history.steps.iter().map(|step| (ir.op_name(step.subject).to_owned(), step.title.to_string())).collect()
}

#[test]
fn every_rewrite_applies_in_some_file_test() {
    let paths = walkdir::WalkDir::new(in_project("tests")).into_iter().map(|entry| entry.unwrap().into_path());
    let texts = paths.filter(|path| path.extension().is_some_and(|it| it == "mlir")).flat_map(fs::read_to_string);
    let canonicalizes = |line: &str| line.starts_with("// RUN:") && line.contains("canonicalize");
    let tests: Vec<String> = texts.filter(|text| text.lines().any(canonicalizes)).collect();
    let steps: BTreeSet<_> = tests.iter().flat_map(|text| text.split("// -----")).flat_map(steps_on).collect();
    let is_untested =
        |rewrite: &Rewrite| rewrite.ops.iter().all(|&op| !steps.contains(&(op.to_owned(), rewrite.title.to_owned())));
    let untested = rewrites().into_values().flatten().filter(is_untested);
    let untested: Vec<String> = untested.map(|it| format!("{}: {}", it.ops.join(", "), it.title)).collect();
    assert!(untested.is_empty(), "no file test makes these apply:\n{}", untested.join("\n"));
}
