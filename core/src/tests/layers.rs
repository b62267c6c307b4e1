//! The code keeps to the table of layers in `docs/architecture.md`.

use std::fs;
use std::path::Path;

use regex_lite::Regex;
use walkdir::WalkDir;

/// The folders of each row, from the bottom layer up.
fn layers(root: &Path) -> Vec<Vec<String>> {
    let doc = fs::read_to_string(root.join("../docs/architecture.md")).unwrap();
    let rows =
        doc.lines().skip_while(|line| !line.starts_with("| Layer |")).skip(2).take_while(|line| !line.is_empty());
    rows.map(|row| row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2).map(String::from).collect()).collect()
}

#[test]
fn each_layer_imports_only_from_those_below() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let (layers, import) = (layers(root), Regex::new(r"crate::(\w+)").unwrap());
    let level = |folder: &str| layers.iter().position(|row| row.iter().any(|name| name == folder));
    let mut faults = Vec::new();
    for folder in fs::read_dir(root.join("src")).unwrap().map(|entry| entry.unwrap().path()).filter(|it| it.is_dir()) {
        let name = folder.file_name().unwrap().to_str().unwrap();
        let Some(own) = level(name) else {
            assert!(["bin", "tests"].contains(&name), "`{name}` is not in the table");
            continue;
        };
        for file in WalkDir::new(&folder).into_iter().map(Result::unwrap).filter(|it| it.file_type().is_file()) {
            let text = fs::read_to_string(file.path()).unwrap();
            // A file's own tests come last, and may use any layer.
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
            let above = lines
                .flat_map(|line| import.captures_iter(line))
                .filter(|found| level(&found[1]).is_none_or(|other| other > own));
            faults.extend(above.map(|found| format!("{} uses {}", file.path().display(), &found[0])));
        }
    }
    assert_eq!(faults, Vec::<String>::new());
}
