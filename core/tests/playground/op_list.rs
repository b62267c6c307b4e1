//! The docs and the file tests keep up with the ops that are defined.

use std::collections::{BTreeMap, HashSet};
use std::{env, fs};

use backview::playground::Side;
use backview::playground::page::{Term, vocabulary};

use super::*;

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/ops.md");

const INTRODUCTION: &str = "\
# Ops

These are read, verified and printed in custom and in generic form. An op of any other dialect is
[kept as it is](language.md#other-dialects).

This page is made from the definitions: `BLESS=1 cargo test -p backview --test playground op_list` writes it.
";

fn page() -> String {
    let mut dialects: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for Term { name, summary, .. } in vocabulary().ops {
        let row = format!("| `{name}` | {} |\n", summary.replace('|', "\\|"));
        dialects.entry(name.split('.').next().unwrap().to_owned()).or_default().push(row);
    }
    let sections = dialects.into_iter().map(|(dialect, mut rows)| {
        rows.sort();
        format!("\n## {dialect}\n\n| Op | What it is |\n|---|---|\n{}", rows.concat())
    });
    INTRODUCTION.to_owned() + &sections.collect::<String>()
}

#[test]
fn the_docs_list_every_op() {
    if env::var_os("BLESS").is_some() {
        fs::write(PAGE, page()).unwrap();
    }
    assert!(fs::read_to_string(PAGE).unwrap() == page(), "docs/ops.md is out of date; BLESS=1 writes it");
}

#[test]
fn every_op_is_in_a_valid_file_test() {
    let generic = ViewSettings::default().with_generic(true);
    let mut quoted = HashSet::new();
    for program in programs::test_programs() {
        let printed = Session::run(&request(&program, "")).text(Selection::Pipeline, Side::Before, generic);
        quoted.extend(printed.split('"').map(str::to_owned));
    }
    let missing: Vec<String> =
        vocabulary().ops.into_iter().map(|op| op.name).filter(|it| !quoted.contains(it)).collect();
    assert!(missing.is_empty(), "no file test has {missing:?}");
}
