//! What other releases have stored.

use std::collections::BTreeMap;

use backview::playground::link::State;
use serde_json::{Value, json};

use crate::browser::{Browser, program};

/// Local storage as the page of release 0.1.0 left it.
fn committed_drafts() -> BTreeMap<String, String> {
    serde_json::from_str(include_str!("../../../../tests/links/drafts.json")).unwrap()
}

/// A document has every field that was stored, but for those on the link's maker.
fn assert_whole(opened: State, stored: &Value) {
    let opened = serde_json::to_value(opened).unwrap();
    for (field, value) in
        stored.as_object().unwrap().iter().filter(|(field, _)| *field != "engine" && *field != "digest")
    {
        assert_eq!(&opened[field], value, "{field}");
    }
}

#[test]
fn committed_links_open_whole() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../../../../tests/links/committed.json")).unwrap();
    assert!(!cases.is_empty());
    for case in cases {
        let mut browser = Browser::default();
        browser.open_tab(case["link"].as_str().unwrap().split_once('#').unwrap().1);
        assert_whole(browser.tabs[0].document().state(None), &case["state"]);
        browser.reload(0);
        assert_whole(browser.tabs[0].document().state(None), &case["state"]);
    }
}

#[test]
fn committed_drafts_open_whole_and_are_never_written_over() {
    let drafts = committed_drafts();
    let mut browser = Browser::new();
    browser.world().local = drafts.clone();
    assert_eq!(browser.tabs[0].page.drafts().len(), 2);
    for (key, json) in &drafts {
        let stored = &serde_json::from_str::<Value>(json).unwrap()["state"];
        browser.tabs[0].page.open_draft(key.clone());
        assert_whole(browser.tabs[0].document().state(None), stored);
        // That release's entries of the history have a draft's key as their memo.
        browser.tabs[0].page.visit("", Some(key));
        assert_whole(browser.tabs[0].document().state(None), stored);
        browser.tabs[0].append("// mine");
        assert_eq!(&browser.world().local[key], json);
    }
    assert_eq!(browser.world().local.len(), 4);
}

#[test]
fn records_that_make_no_sense_are_left_alone_or_refused() {
    let state = json!({ "source": program("é") });
    let unread = ["{ not JSON".to_owned(), json!({ "format": 3, "saved": 9, "state": state }).to_string()];
    let misfits =
        [json!({ "part": [20, 21] }), json!({ "part": [9, 3] }), json!({ "head": 5 }), json!({ "tail": u32::MAX })];
    let misfits = misfits.map(|mut record| {
        (record["format"], record["state"]) = (json!(1), state.clone());
        record.to_string()
    });
    for (index, record) in unread.into_iter().chain(misfits).enumerate() {
        let mut browser = Browser::default();
        browser.world().local.insert("backview.draft.a".to_owned(), record.clone());
        browser.open_tab("");
        browser.settle();
        let is_only_the_part_wrong = [2, 3].contains(&index);
        assert_eq!(browser.tabs[0].document().source(), program(if is_only_the_part_wrong { "é" } else { "first" }));
        browser.tabs[0].append("// mine");
        assert_eq!(browser.world().local["backview.draft.a"], record);
    }
}
