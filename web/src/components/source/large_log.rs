//! What stands in the editor's place while a log that is too large to edit is open.

use backview_web::question::Progress;
use leptos::prelude::*;

use crate::state::App;

#[component]
pub fn LargeLog(file: web_sys::File) -> impl IntoView {
    let App { engine, run, .. } = App::get();
    let done = move || if let Some(Progress::Read(done)) = engine.progress.get() { done } else { 0.0 };
    view! {
        <div class="large-log">
            <h2>{file.name()}</h2>
            <p class="hint">{format!("A log of {:.1} MB, too large for the editor.", file.size() / 1e6)}</p>
            <progress aria-label="Reading the log" value=done hidden=move || !run.is_busy.get() />
            <p>"Each pass is a step. To edit the IR of one, use the pencil over its pane."</p>
        </div>
    }
}
