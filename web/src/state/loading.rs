//! The order of downloads: first what the first step needs, then the editor and the rest of the engine, then all else.

use std::time::Duration;

use leptos::prelude::*;
use leptos::task::spawn_local;

use super::Run;
use crate::browser::files;

#[derive(Clone, Copy, Default)]
pub struct Loading {
    /// Whether the first run is on the screen, or its failure is.
    pub has_shown: RwSignal<bool>,
    /// Whether the rest of the engine is in the browser's cache, so that a worker that needs it does not stall.
    pub has_rest: RwSignal<bool>,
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
            if run.is_busy.get_untracked() || run.engine.is_occupied() {
                self.await_first_showing(run);
            } else {
                set_timeout(move || spawn_local(self.load_the_rest()), Duration::ZERO);
            }
        });
    }

    async fn load_the_rest(self) {
        self.has_shown.set(true);
        // A worker that needs it tries again, and reports a failure.
        _ = files::prefetch("worker_rest.wasm").await;
        self.has_rest.set(true);
    }
}
