//! What the user is pointing at or has picked, which every view of the step marks.

use backview::playground::Side;
use leptos::prelude::*;

use super::Document;

/// The views that share the dock under the panes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tab {
    Buffers,
    ControlFlow,
    Op,
    C,
}

#[derive(Clone, Copy, Default)]
pub struct Focus {
    /// The value under the pointer.
    pub lit_value: RwSignal<Option<u32>>,
    /// The ops that the thing under the pointer came from.
    pub lit_ops: RwSignal<Vec<u32>>,
    /// The op that was picked, and the pane that it was picked in.
    pub inspected: RwSignal<Option<(u32, Side)>>,
    /// The tab that the user chose. Until then, the dock shows whichever has something to show.
    pub tab: RwSignal<Option<Tab>>,
}

impl Focus {
    pub fn follow(document: Document) -> Focus {
        let focus = Focus::default();
        // An id names another op in another run.
        Effect::new(move || {
            let _changes = (document.openings(), document.edits());
            focus.inspected.maybe_update(|inspected| inspected.take().is_some());
            focus.tab.maybe_update(|tab| tab.take_if(|tab| *tab == Tab::Op).is_some());
        });
        Effect::new(move || {
            document.openings();
            focus.tab.set(None);
        });
        focus
    }

    pub fn inspect(self, op: u32, side: Side) {
        self.inspected.set(Some((op, side)));
        self.tab.set(Some(Tab::Op));
    }

    pub fn light(self, value: Option<u32>, ops: Vec<u32>) {
        if self.lit_value.get_untracked() != value {
            self.lit_value.set(value);
        }
        if *self.lit_ops.read_untracked() != ops {
            self.lit_ops.set(ops);
        }
    }
}
