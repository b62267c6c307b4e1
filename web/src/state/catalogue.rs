//! The built-in examples and lessons, as `static/catalogue.json` lists them.

use backview::playground::link::State;
use serde::Deserialize;

use super::lesson_file;
use crate::browser::files;

/// What a new user sees first.
pub const FIRST_EXAMPLE: &str = "collapse-of-temp";

/// One part of the course: its lessons, and then its examples.
#[derive(Clone, Deserialize)]
pub struct Shelf {
    pub heading: String,
    /// What its part of the course is about.
    #[serde(default)]
    pub summary: String,
    pub entries: Vec<Entry>,
}

#[derive(Clone, Deserialize)]
pub struct Entry {
    /// What a link calls it.
    pub name: String,
    pub title: String,
    /// An example is `examples/NAME.mlir` and has its pipeline here. A lesson is `lessons/NAME.md` and has its own.
    pub pipeline: Option<String>,
}

pub async fn shelves() -> Result<Vec<Shelf>, String> {
    let json = files::fetch("catalogue.json").await;
    json.and_then(|json| serde_json::from_slice(json.as_bytes()).map_err(|error| error.to_string()))
        .map_err(|cause| format!("The list of examples did not load: {cause}."))
}

pub async fn open(name: &str) -> Result<State, String> {
    let mut entries = shelves().await?.into_iter().flat_map(|shelf| shelf.entries);
    let entry =
        entries.find(|entry| entry.name == name).ok_or_else(|| format!("There is no example called “{name}”."))?;
    let state = match entry.pipeline {
        Some(pipeline) => {
            let source = files::fetch(&format!("examples/{name}.mlir")).await;
            source.map(|source| State { source, pipeline, ..State::default() })
        }
        None => files::fetch(&format!("lessons/{name}.md")).await.and_then(|text| lesson_file::read(&text)),
    };
    state.map_err(|cause| format!("The example “{name}” did not load: {cause}."))
}
