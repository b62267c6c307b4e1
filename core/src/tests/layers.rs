//! The code keeps to the table of layers in `docs/architecture.md`, and its files do not import each other in circles.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use regex_lite::Regex;
use walkdir::WalkDir;

/// The files of a folder, each with the siblings that it imports from.
type Imports = BTreeMap<String, BTreeSet<String>>;

fn source_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// The folders of each row, from the bottom layer up.
fn layers() -> Vec<Vec<String>> {
    let doc = fs::read_to_string(source_folder().join("../../docs/architecture.md")).unwrap();
    let rows =
        doc.lines().skip_while(|line| !line.starts_with("| Layer |")).skip(2).take_while(|line| !line.is_empty());
    rows.map(|row| row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2).map(String::from).collect()).collect()
}

/// A file without its comments and its own tests, which come last and may use any layer.
fn code_of(file: &Path) -> String {
    let text = fs::read_to_string(file).unwrap();
    let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    code.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("//")).collect()
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

#[test]
fn each_layer_imports_only_from_those_below() {
    let (layers, import) = (layers(), Regex::new(r"crate::(\w+)").unwrap());
    let level = |folder: &str| layers.iter().position(|row| row.iter().any(|name| name == folder));
    let mut faults = Vec::new();
    for folder in entries(&source_folder()).filter(|it| it.is_dir()) {
        let name = folder.file_name().unwrap().to_str().unwrap();
        let Some(own) = level(name) else {
            assert!(["bin", "tests"].contains(&name), "`{name}` is not in the table");
            continue;
        };
        for file in WalkDir::new(&folder).into_iter().map(Result::unwrap).filter(|it| it.file_type().is_file()) {
            let code = code_of(file.path());
            let above = import.captures_iter(&code).filter(|found| level(&found[1]).is_none_or(|other| other > own));
            faults.extend(above.map(|found| format!("{} uses {}", file.path().display(), &found[0])));
        }
    }
    assert_eq!(faults, Vec::<String>::new());
}

#[test]
fn analyses_and_the_passes_for_any_dialect_name_no_op() {
    let quoted = Regex::new(r#""(\w+\.[\w.]+)""#).unwrap();
    let places = ["analysis", "interfaces", "passes/inline", "passes/licm.rs", "passes/cse.rs", "passes/symbol_dce.rs"];
    let files = places.into_iter().flat_map(|place| WalkDir::new(source_folder().join(place))).map(Result::unwrap);
    let mut faults = Vec::new();
    for file in files.filter(|it| it.file_type().is_file()) {
        let code = code_of(file.path());
        let ops = quoted.captures_iter(&code).filter(|found| crate::dialects::registry().op(&found[1]).is_some());
        faults.extend(ops.map(|found| format!("{} names {}", file.path().display(), &found[0])));
    }
    assert_eq!(faults, Vec::<String>::new());
}

/// `files` are the name and the code of each. A name that the folder re-exports counts for the file that defines it.
fn imports(files: &[(String, String)]) -> Imports {
    let item = Regex::new(r"(?m)^(?:pub\S* )?(?:struct|enum|trait|type|const|static|fn) (\w+)").unwrap();
    let path = Regex::new(r"super::(\{[^}]*\}|\w+)").unwrap();
    let mut homes: BTreeMap<String, &str> = BTreeMap::new();
    for (file, code) in files {
        let shared = item.captures_iter(code).filter(|found| file == "mod" || found[0].starts_with("pub"));
        homes.extend(shared.map(|found| (found[1].to_owned(), file.as_str())));
    }
    homes.extend(files.iter().map(|(file, _)| (file.clone(), file.as_str())));

    let imported = |(file, code): &(String, String)| {
        let lists = path.captures_iter(code).map(|found| found.get(1).unwrap().as_str());
        let names = lists.flat_map(|list| list.split(|letter: char| !letter.is_alphanumeric() && letter != '_'));
        let siblings = names.filter_map(|name| homes.get(name)).filter(|home| *home != file);
        (file.clone(), siblings.map(|home| home.to_string()).collect())
    };
    files.iter().map(imported).collect()
}

/// The files that lie on a circle of imports, or between two.
fn in_circles(mut imports: Imports) -> Vec<String> {
    loop {
        let rest = imports.clone();
        imports.retain(|file, siblings| {
            siblings.iter().any(|sibling| rest.contains_key(sibling)) && rest.values().any(|all| all.contains(file))
        });
        if imports.len() == rest.len() {
            return imports.into_keys().collect();
        }
    }
}

fn circles_in(folder: &str) -> Vec<String> {
    // The files of a binary reach each other through its root.
    let own_root = if folder.starts_with("bin") { "crate::" } else { "super::" };
    let folder = source_folder().join(folder);
    let files = entries(&folder).filter(|path| path.is_file());
    let files: Vec<(String, _)> = files
        .map(|path| (path.file_stem().unwrap().to_str().unwrap().into(), code_of(&path).replace(own_root, "super::")))
        .collect();
    in_circles(imports(&files))
}

#[test]
fn a_circle_is_found_through_re_exports() {
    let files = [("a", "use super::{B, c};\npub struct A;"), ("b", "use super::a::A;\npub enum B {}"), ("c", "")];
    assert_eq!(in_circles(imports(&files.map(|(file, code)| (file.to_owned(), code.to_owned())))), ["a", "b"]);
}

#[test]
fn the_files_of_the_upper_layers_import_each_other_in_no_circle() {
    let upper: Vec<String> = layers().into_iter().flatten().skip_while(|folder| folder != "document").collect();
    assert!(upper.contains(&"playground".to_owned()));
    for folder in upper.into_iter().chain(["bin/backview".to_owned()]) {
        assert_eq!(circles_in(&folder), Vec::<String>::new(), "in `{folder}`");
    }
}
