//! The order of downloads: first what the first step needs, then the editor, the dock and the check, then all else.

use std::time::Duration;

use leptos::prelude::*;

use super::Run;

#[derive(Clone, Copy, Default)]
pub struct Loading {
    /// Whether the first run is on the screen, or its failure is.
    pub has_shown: RwSignal<bool>,
}

impl Loading {
    pub fn follow(run: Run) -> Loading {
        let loading = Loading::default();
        loading.await_first_showing(run);
        loading
    }

    /// Each answer raises its further questions before the next frame, so a frame that finds none open draws them all.
    fn await_first_showing(self, run: Run) {
        request_animation_frame(move || {
            if run.is_busy.get_untracked() || run.engine.is_occupied() || run.engine.download.get_untracked().is_some()
            {
                self.await_first_showing(run);
            } else {
                run.engine.end_thrift();
                set_timeout(move || self.has_shown.set(true), Duration::ZERO);
            }
        });
    }
}
