//! How the user has arranged the page: which regions are folded, and where the borders between them lie.
//!
//! The arrangement belongs to the browser and not to the document, so no link carries it.

use leptos::prelude::*;

use crate::browser::storage;

/// A part of the page that can be folded away.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Region {
    /// The column of the pipeline, the program and the steps.
    Sidebar,
    Pipeline,
    Program,
    Steps,
    /// The step's reason and the lesson.
    Commentary,
    Panes,
    Dock,
}

impl Region {
    /// Its name in storage and in `layout.css`.
    fn name(self) -> &'static str {
        ["sidebar", "pipeline", "program", "steps", "commentary", "panes", "dock"][self as usize]
    }
}

#[derive(Clone, Copy)]
pub struct Layout {
    /// The names of the folded regions, with spaces between.
    pub folded: RwSignal<String>,
}

impl Layout {
    pub fn restore() -> Layout {
        Layout { folded: remembered("folded") }
    }

    pub fn is_folded(self, region: Region) -> bool {
        self.folded.read().split(' ').any(|name| name == region.name())
    }

    pub fn set_folded(self, region: Region, is_folded: bool) {
        if untrack(|| self.is_folded(region)) != is_folded {
            self.folded.update(|names| {
                let others = names.split(' ').filter(|&name| !name.is_empty() && name != region.name());
                *names = others.chain(is_folded.then(|| region.name())).collect::<Vec<_>>().join(" ");
            });
        }
    }

    pub fn toggle(self, region: Region) {
        self.set_folded(region, !untrack(|| self.is_folded(region)));
    }
}

/// A setting of the layout that outlasts the visit. It is empty until the user makes a choice.
pub fn remembered(name: &str) -> RwSignal<String> {
    let key = ["backview.layout.", name].concat();
    let setting = RwSignal::new(storage::get(&key).unwrap_or_default());
    Effect::new(move |earlier: Option<()>| match setting.read().as_str() {
        _ if earlier.is_none() => {}
        "" => storage::remove(&key),
        // Where storage refuses, the choice still holds for this visit.
        value => _ = storage::set(&key, value),
    });
    setting
}
