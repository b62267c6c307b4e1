//! The docs keep up with the project.

use std::fs;
use std::path::{Path, PathBuf};

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

fn read(path: &str) -> String {
    fs::read_to_string(in_project(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
}

#[test]
fn each_snippet_of_the_walk_through_is_in_the_file_that_it_names() {
    let squeeze = |text: &str| text.split_whitespace().collect::<String>();
    let page = read("docs/extending.md");
    let snippets: Vec<_> = page.split("```").skip(1).step_by(2).filter(|block| !block.starts_with("sh\n")).collect();
    assert!(!snippets.is_empty());
    for snippet in snippets {
        let (path, code) = snippet.split_once("\n// ").and_then(|(_, rest)| rest.split_once('\n')).unwrap();
        assert!(squeeze(&read(path)).contains(&squeeze(code)), "{path} does not have:\n{code}");
    }
}

#[test]
fn the_readme_lists_every_page() {
    let readme = read("README.md");
    let names =
        fs::read_dir(in_project("docs")).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let missing: Vec<_> =
        names.filter(|name| name.ends_with(".md") && !readme.contains(&format!("](docs/{name}) |"))).collect();
    assert_eq!(missing, Vec::<String>::new());
}
