//! The dialects and patterns beside a program.

use backview::playground::link::{Link, Target};
use backview::playground::{File, FileKind};
use backview_document::Document;

use crate::browser::{Browser, program};

fn names(document: &Document) -> Vec<&str> {
    document.files().iter().map(|file| file.name.as_str()).collect()
}

fn file(name: &str, text: &str) -> File {
    File { name: name.to_owned(), text: text.to_owned() }
}

#[test]
fn the_first_patterns_bring_their_pass_in_any_form_of_pipeline() {
    for (pipeline, expected) in [
        ("", "apply-patterns"),
        ("cse,inline{a=-1}", "apply-patterns,cse,inline{a=-1}"),
        ("cse,apply-patterns", "cse,apply-patterns"),
        ("builtin.module()", "builtin.module(apply-patterns)"),
        ("builtin.module(func.func(cse))", "builtin.module(apply-patterns,func.func(cse))"),
        ("mlir-opt a.mlir --cse", "mlir-opt a.mlir --cse --apply-patterns"),
    ] {
        let page = &mut Browser::new().tabs[0].page;
        page.edit_pipeline(pipeline.to_owned());
        page.add_file(FileKind::TableGen);
        assert_eq!(page.document().pipeline(), pipeline);
        page.add_file(FileKind::Pdll);
        assert_eq!(page.document().pipeline(), expected);
    }
}

#[test]
fn no_two_files_get_one_name() {
    let page = &mut Browser::new().tabs[0].page;
    [FileKind::TableGen, FileKind::TableGen, FileKind::Pdll].into_iter().for_each(|kind| page.add_file(kind));
    assert_eq!(names(page.document()), ["My.td", "My2.td", "patterns.pdll"]);
    assert!(page.rename_file(1, "My.td").is_err() && page.rename_file(1, "notes.txt").is_err());
    page.remove_file(0);
    assert_eq!(page.rename_file(0, " My.td "), Ok(()));
    page.restore_file();
    page.remove_file(2);
    assert_eq!((names(page.document()), page.document().pipeline()), (vec!["old-My.td", "My.td"], "cse"));
    page.open_text(&program("next"));
    assert_eq!((page.document().files().len(), page.removed_file()), (2, None));
}

#[test]
fn a_large_file_goes_to_the_database_and_a_keystroke_in_it_stays_small() {
    let mut browser = Browser::new();
    let text = "// größe 数\n".repeat(500);
    browser.tabs[0]
        .page
        .open_text_with(&program("f"), vec![file("a.td", &text.replace('\n', "\r\n")), file("b.pdll", "é")]);
    browser.tabs[0].page.edit_file(0, format!("{text}// mine"));
    browser.settle();
    assert!(browser.world().local.values().all(|draft| draft.len() < text.len() / 4));
    browser.reload(0);
    browser.settle();
    let expected = [file("a.td", &format!("{text}// mine")), file("b.pdll", "é")];
    assert_eq!(
        (browser.tabs[0].document().source(), browser.tabs[0].document().files()),
        (&*program("f"), &expected[..])
    );
    assert_eq!(browser.stored_documents()[0].files(), expected);
}

#[test]
fn a_link_names_the_function_to_run_unless_that_is_main() {
    let page = &mut Browser::new().tabs[0].page;
    page.choose_entry("other".to_owned());
    assert!(matches!(page.document().link(None, false), Link { target: Target::State(it), .. } if it.entry == "other"));
    page.choose_entry("main".to_owned());
    assert!(matches!(page.document().link(None, false).target, Target::Example { .. }));
    assert_eq!(page.drafts(), []);
}
