//! What the user is pointing at or has picked, which every view of the step marks.

use backview::playground::Side;
use leptos::prelude::*;

use super::document::Document;
use super::tab::Tab;

#[derive(Clone, Copy, Default)]
pub struct Focus {
    /// The value under the pointer.
    pub lit_value: RwSignal<Option<u32>>,
    /// The ops that the thing under the pointer came from.
    pub lit_ops: RwSignal<Vec<u32>>,
    /// The op that was picked, and the pane that it was picked in.
    pub inspected: RwSignal<Option<(u32, Side)>>,
    /// The tab that the user or the link chose. Until then, the dock shows whichever has something to show.
    pub tab: RwSignal<Option<Tab>>,
}

impl Focus {
    pub fn follow(document: Document) -> Focus {
        let focus = Focus { tab: document.tab, ..Focus::default() };
        // An id names another op in another run.
        Effect::new(move || {
            document.revision();
            if focus.inspected.get_untracked().is_some() {
                focus.inspected.set(None);
                focus.tab.maybe_update(|tab| tab.take_if(|tab| *tab == Tab::Op).is_some());
            }
            focus.light(None, Vec::new());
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
