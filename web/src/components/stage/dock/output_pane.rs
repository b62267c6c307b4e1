//! What the program prints when it is run as the selected change left it.

use backview::playground::page::Signature;
use backview::playground::{ENTRY_POINT, Printout};
use backview_web::question;
use leptos::prelude::*;

use super::words::empty;
use crate::components::source::Message;
use crate::components::stage::picking::from_ops;
use crate::components::widgets::{IconButton, icon};
use crate::state::App;

/// The download has them all.
const MOST_BYTES: usize = 100_000;

#[component]
pub fn OutputPane() -> impl IntoView {
    let app = App::get();
    let App { document, output, run, .. } = app;
    let signatures = run.answer(|| Some(question::Signatures));
    let entry = move || Some(document.entry().get()).filter(|name| !name.is_empty()).unwrap_or(ENTRY_POINT.to_owned());
    let names = Memo::new(move |_| {
        let starts = |Signature { function, arguments }| arguments.is_empty().then_some(function);
        let mut names: Vec<String> = signatures.get().into_iter().flatten().filter_map(starts).collect();
        if !names.contains(&entry()) {
            names.insert(0, entry());
        }
        names
    });
    let choice = move |name: String| {
        let label = format!("@{name}");
        view! { <option value=name.clone() prop:selected=move || name == entry()>{label}</option> }
    };
    let cost = move || {
        let count = output.printout.read().as_ref().map_or(0, |printout| printout.instructions);
        if count == 0 { String::new() } else { format!("It took {count} of the interpreter's instructions.") }
    };
    let download = move || {
        if let Some(Printout { text, results, .. }) = &*output.printout.read_untracked() {
            app.download("output.txt", [text.as_str(), results].concat());
        }
    };
    let content = move || match output.printout.get() {
        Some(printout) => printed(printout),
        None if run.is_stale.get() => empty("Not run: the text has errors."),
        None => empty("Running…"),
    };
    view! {
        <div class="c-heading">
            <p class="hint">
                <select aria-label="The function to run" on:change=move |event| document.choose_entry(event_target_value(&event))>
                    {move || names.get().into_iter().map(choice).collect_view()}
                </select>
                " is run as this change left it. " {cost}
            </p>
            <IconButton icon=icon::DOWNLOAD label="Download the output" press=download />
        </div>
        <div class="output" data-testid="output">{content}</div>
    }
}

fn printed(Printout { text, errors, results, has_returned, diagnostics, stopped_at, .. }: Printout) -> AnyView {
    let focus = App::get().focus;
    let is_silent = has_returned && text.is_empty() && errors.is_empty() && results.is_empty();
    let stream = |(class, mut text): (&'static str, String)| {
        let is_cut = text.len() > MOST_BYTES;
        text.truncate(text.floor_char_boundary(MOST_BYTES));
        (!text.is_empty())
            .then(|| view! { <pre class=class>{text}</pre> {is_cut.then(|| empty("The rest is in the download."))} })
    };
    let show = stopped_at.map(|op| {
        view! { <button type="button" class="link" data-from=from_ops(&[op]) on:click=move |_| focus.light(None, vec![op])>"Show the op in the panes"</button> }
    });
    view! {
        {diagnostics.into_iter().map(|diagnostic| view! { <Message diagnostic /> }).collect_view()}
        {show}
        {[("", text), ("errors", errors), ("results", results)].map(stream)}
        {is_silent.then(|| empty("It prints nothing."))}
    }
    .into_any()
}
