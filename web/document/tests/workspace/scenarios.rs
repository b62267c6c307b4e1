//! Particular things that users do.

use backview::playground::link::{Link, State, Target};
use backview::playground::page::offers;
use backview::playground::{Arguments, READ_DUMP, Selection, ViewSettings};
use backview_document::{Edit, News, Refusal};

use crate::browser::{Browser, DAY, log, padded, program, test_file};

fn three_parts(name: &str) -> String {
    test_file("cse", &[0, 1, 2].map(|part| program(&format!("{name}{part}"))))
}

fn stored_files(browser: &Browser) -> Vec<String> {
    browser.stored_documents().iter().map(|document| document.file().to_owned()).collect()
}

#[test]
fn a_test_that_is_pasted_over_a_part_brings_its_own_parts_and_run_lines() {
    // The second has the same names as the first, and the third has no parts.
    for pasted in [three_parts("b"), three_parts("a").replace("cse", "inline"), test_file("inline", &[program("a1")])] {
        let mut browser = Browser::new();
        let tab = &mut browser.tabs[0];
        tab.paste(&three_parts("a"));
        tab.choose(1);
        tab.append("// mine");
        tab.paste(&pasted);
        assert_eq!((tab.document().file(), tab.document().part_line()), (pasted.as_str(), None));
        assert!(stored_files(&browser).iter().any(|file| file.contains("@a1()\n// mine") && file.contains("@a2")));
    }
}

#[test]
fn a_part_that_was_offered_for_another_text_is_not_opened() {
    let tab = &mut Browser::new().tabs[0];
    tab.paste(&three_parts("b"));
    tab.page.choose_part(Some(&offers(&three_parts("a")).parts[1]));
    assert_eq!(tab.document().source(), three_parts("b"));
}

#[test]
fn edits_of_parts_outlast_other_parts_and_a_reload() {
    let mut browser = Browser::new();
    let tab = &mut browser.tabs[0];
    tab.page.open_text(&three_parts("a").replace('\n', "\r\n"));
    tab.choose(1);
    tab.paste("func.func private @a1(i32) // new");
    tab.choose(2);
    browser.reload(0);
    let tab = &mut browser.tabs[0];
    assert_eq!(tab.document().source(), program("a2"));
    tab.choose(1);
    assert_eq!(tab.document().source(), "func.func private @a1(i32) // new");
    assert_eq!(tab.document().state(None).source, tab.document().source(), "a link has the part alone");
}

#[test]
fn an_unedited_large_file_or_log_outlasts_back_and_a_reload_and_is_no_draft() {
    let mut browser = Browser::new();
    browser.tabs[0].page.open_text(&padded("large", 9000));
    browser.tabs[0].page.open_large_log(log("huge"), "a.log".to_owned());
    browser.settle();
    browser.reload(0);
    browser.settle();
    assert_eq!(browser.tabs[0].page.large_log(), Some(&log("huge")));
    browser.tabs[0].go(-1);
    browser.settle();
    assert_eq!(browser.tabs[0].document().source(), padded("large", 9000));
    assert!(browser.world().local.is_empty() && !browser.world().was_asked_to_persist);
}

#[test]
fn a_keystroke_in_a_large_file_needs_no_database() {
    let mut browser = Browser::new();
    browser.tabs[0].page.open_text(&padded("large", 9000));
    browser.settle();
    browser.tabs[0].append("// mine");
    assert!(!browser.tabs[0].page.has_unsaved_edits());
    assert!(browser.world().local.values().all(|record| record.len() < 1000));
    browser.reload(0);
    browser.settle();
    assert_eq!(browser.tabs[0].document().source(), padded("large", 9000) + "\n// mine");
}

#[test]
fn reloads_and_later_visits_keep_to_one_draft() {
    let mut browser = Browser::new();
    for round in 0..6 {
        browser.tabs[0].append(&format!("// {round}"));
        browser.settle();
        if round % 2 == 0 {
            browser.reload(0);
        } else {
            browser.close(0);
            browser.open_tab("");
        }
    }
    assert_eq!(stored_files(&browser), [program("first") + "\n// 0\n// 1\n// 2\n// 3\n// 4\n// 5"]);
    assert!(browser.world().was_asked_to_persist);
}

#[test]
fn two_tabs_on_one_draft_each_keep_their_own_text() {
    let mut browser = Browser::new();
    browser.tabs[0].append("// both");
    browser.open_tab("");
    browser.tabs[0].append("// left");
    browser.reload(1);
    assert!(browser.tabs[1].document().source().ends_with("// both"));

    browser.open_tab("");
    browser.tabs[2].paste(&program("right"));
    browser.reload(0);
    assert!(browser.tabs[0].document().source().ends_with("// left"));
    assert_eq!(stored_files(&browser), [program("right"), program("first") + "\n// both\n// left"]);
}

#[test]
fn full_storage_asks_before_the_tab_closes_and_saves_once_there_is_room() {
    let mut browser = Browser::new();
    browser.world().is_full[0] = true;
    browser.tabs[0].append("// mine");
    browser.reload(0);
    let page = &mut browser.tabs[0].page;
    assert!(page.document().source().ends_with("// mine"));
    page.open_text(&program("other"));
    assert_eq!((page.has_unsaved_edits(), page.refusal()), (true, Some(Refusal::Full)));
    browser.world().is_full[0] = false;
    browser.settle();
    assert_eq!((browser.tabs[0].page.has_unsaved_edits(), browser.tabs[0].page.refusal()), (false, None));
    assert_eq!(stored_files(&browser), [program("first") + "\n// mine"]);
}

#[test]
fn a_tab_that_slept_for_weeks_stores_its_large_file_again() {
    let mut browser = Browser::new();
    browser.tabs[0].page.open_text(&padded("large", 9000));
    browser.settle();
    browser.world().now += 30.0 * DAY;
    browser.open_tab("");
    while browser.advance() {}
    assert!(browser.world().database.is_empty());
    browser.tabs[0].append("// mine");
    browser.settle();
    assert_eq!(stored_files(&browser), [padded("large", 9000) + "\n// mine"]);
}

#[test]
fn a_large_file_that_the_browser_has_erased_is_reported() {
    let mut browser = Browser::new();
    browser.tabs[0].page.open_text(&padded("large", 9000));
    browser.settle();
    browser.world().database.clear();
    browser.reload(0);
    browser.settle();
    assert!(
        matches!(&browser.tabs[0].frame.borrow().news[..], [News::Refused(text)] if text.contains("no longer has"))
    );
    assert_eq!(browser.tabs[0].document().example(), Some("first"));
}

#[test]
fn arguments_that_were_cleared_name_no_function() {
    let page = &mut Browser::new().tabs[0].page;
    page.edit_arguments(Arguments::new("first".to_owned(), vec!["1 : i32".to_owned()]));
    page.edit_arguments(Arguments::new("first".to_owned(), vec![String::new()]));
    assert_eq!(page.document().arguments(), &Arguments::default());

    let mut caps = Arguments::default();
    caps.raise_caps = Some(4);
    page.edit_arguments(caps.clone());
    assert_eq!(page.document().arguments(), &caps);
}

#[test]
fn a_lesson_stays_with_a_new_version_of_its_program_and_with_no_other() {
    let mut browser = Browser::new();
    browser.tabs[0].page.open_example("lesson".to_owned());
    browser.settle();
    let tab = &mut browser.tabs[0];
    assert!(!tab.document().is_exercising());
    let version = format!("{}\n{}", program("helper"), program("lesson"));
    tab.paste(&version);
    assert!(tab.document().is_exercising());

    let loads = tab.page.loads();
    tab.paste(&program("other"));
    assert_eq!((tab.document().lesson().title.as_str(), tab.document().pipeline()), ("", "cse"));
    tab.page.edit_source(&version, Edit::Undo);
    assert_eq!(tab.document().lesson().title, "@lesson");
    tab.page.edit_source(&program("other"), Edit::Undo);
    assert_eq!((tab.document().lesson().title.as_str(), tab.page.loads()), ("", loads));
    assert_eq!(stored_files(&browser), [version, program("other")]);
}

#[test]
fn the_text_tells_a_log_from_a_program() {
    let tab = &mut Browser::new().tabs[0];
    tab.paste(&log("f"));
    assert!(tab.document().request().is_log());
    tab.paste(&program("g"));
    assert_eq!(tab.document().pipeline(), "cse");
    tab.page.open_large_log(log("f"), "a.log".to_owned());
    tab.page.open_text(&log("f"));
    assert!(tab.document().request().is_log());
    tab.page.open_text(&program("g"));
    assert_eq!(tab.document().pipeline(), "cse");

    tab.page.open(State { source: log("f"), pipeline: READ_DUMP.to_owned(), ..State::default() });
    tab.paste(&program("g"));
    assert_eq!(tab.document().pipeline(), "");
}

#[test]
fn the_address_has_the_step_and_the_tab() {
    let mut browser = Browser::new();
    let tab = &mut browser.tabs[0];
    tab.page.look(Some(Selection::Step(3)), ViewSettings::default(), "c");
    tab.page.open_text(&program("other"));
    assert_eq!(tab.frame.borrow().history[0].0, "#example=first&step=3&tab=c");
    tab.follow("#example=second&step=4&tab=flow).");
    browser.settle();
    let tab = &mut browser.tabs[0];
    tab.append("// mine");
    let Link { target: Target::State(state), .. } = tab.document().link(None, false) else {
        panic!("an edit needs data")
    };
    assert_eq!((state.step, state.tab.as_str()), (Some(4), "flow"));
}

#[test]
fn a_damaged_link_leaves_the_document_open_in_both_entries() {
    let tab = &mut Browser::new().tabs[0];
    tab.follow("#v1=eJy");
    assert!(matches!(&tab.frame.borrow().news[..], [News::Refused(text)] if text.contains("truncated")));
    tab.append("// mine");
    tab.go(-1);
    assert_eq!(tab.document().source(), program("first") + "\n// mine");
}
