//! Links that were made once, and links that the command line makes now.

use backview::playground::Files;
use backview::playground::link::{Link, State, Target};
use serde_json::Value;

use super::*;

fn state_of(url: &str) -> State {
    match Link::parse(&url.trim_end()[url.find('#').unwrap()..]) {
        Ok(Some(Link { target: Target::State(state), .. })) => state,
        other => panic!("{url} opens as {other:?}"),
    }
}

/// Whether `now` has all that `then` has. It may have gained fields.
fn includes(now: &Value, then: &Value) -> bool {
    match then.as_object() {
        Some(fields) => fields.iter().all(|(name, value)| includes(&now[name], value)),
        None => now == then,
    }
}

#[test]
fn committed_links_still_open_on_the_same_result() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/links/committed.json");
    let cases: Vec<Value> = serde_json::from_str(&std::fs::read_to_string(file).unwrap()).unwrap();
    assert!(!cases.is_empty());
    for case in cases {
        let state = state_of(case["link"].as_str().unwrap());
        assert!(includes(&serde_json::to_value(&state).unwrap(), &case["state"]), "{}: {state:?}", case["about"]);
        let session = Session::run_with_files(&request(&state.source, &state.pipeline), &Files::load(&state.files));
        assert!(session.outcome().ran, "{}", case["about"]);
        let digest = session.outcome().digest.clone();
        assert!(state.digest.is_empty() || state.digest == digest, "{}", case["about"]);
    }
}

#[test]
fn the_command_line_links_to_its_input_and_step() {
    let url = backview(&["--cse", "--canonicalize=top-down=0", "--link", "--step=2"], TWO_FUNCTIONS).stdout;
    assert!(url.starts_with("http://127.0.0.1:8080/#v1="), "{url}");
    let state = state_of(&url);
    assert_eq!((state.source.as_str(), state.pipeline.as_str()), (TWO_FUNCTIONS, "cse,canonicalize{top-down=0}"));
    assert_eq!(state.selection(), Some(Selection::Step(2)));
    assert_eq!(state.digest, run(&state.source, &state.pipeline).outcome().digest);
    assert_ne!(state.digest, run(&state.source, "cse").outcome().digest);
}

#[test]
fn the_base_is_the_flag_or_else_the_environment() {
    for (flag, base) in
        [("--link", "http://localhost/set/#"), ("--link=http://localhost/given/", "http://localhost/given/#")]
    {
        let url = output_of(Command::new(BACKVIEW).arg(flag).env("BACKVIEW_URL", "http://localhost/set/"), "").stdout;
        assert!(url.starts_with(base), "{url}");
    }
}
