//! Handing on what is shown: as a link, as an `<iframe>`, or as a file.

use backview::playground::Severity;
use leptos::prelude::*;

use crate::browser::history;
use crate::components::widgets::{CopyButton, Dialog, SeverityMark, TextButton, icon};
use crate::state::App;

/// Some chat tools cut or refuse messages of more characters than this.
const SAFE_LENGTH: usize = 2000;

/// Firefox opens no address of more characters than this.
const OPENABLE_LENGTH: usize = 1 << 20;

#[component]
pub fn Share() -> impl IntoView {
    let app = App::get();
    let is_open = RwSignal::new(false);
    let link = move || {
        let url = untrack(|| url(app, false));
        let can_travel = untrack(|| app.document.large_log()).is_none();
        if url.len() > SAFE_LENGTH || !can_travel {
            is_open.set(true);
        }
        (url.len() <= OPENABLE_LENGTH && can_travel).then_some(url)
    };
    view! {
        <TextButton icon=icon::SHARE label="Share" attr:aria-haspopup="dialog" press=move || is_open.set(true) />
        <CopyButton label="Copy link" icon=icon::LINK text=link refused=move || is_open.set(true) class:primary=true />
        <Dialog title="Share this step" is_open attr:class="share">
            <Show when=move || app.document.large_log().is_some() fallback=Ways>
                <p>"This log is too large for a link. Send the file itself, or open one step in the editor and share that."</p>
            </Show>
        </Dialog>
    }
}

/// The step can change while the dialog is open, as it does during Play, so all of this follows it.
#[component]
fn Ways() -> impl IntoView {
    let app = App::get();
    let link = Memo::new(move |_| url(app, false));
    let embed = Memo::new(move |_| iframe(&url(app, true)));
    let warning = move || match link.read().len() {
        ..=SAFE_LENGTH => None,
        length @ ..=OPENABLE_LENGTH => Some(format!("This link has {length} characters, and chat tools may cut it.")),
        _ => Some("This program is too large for a link that every browser opens.".to_owned()),
    };
    let save = move || app.download("program.backview.json", untrack(|| app.navigation.state()).to_json());
    view! {
        {move || warning().map(|warning| view! {
            <div class="notice" role="alert">
                <SeverityMark severity=Severity::Warning />
                <p>{warning} " Send the file instead."</p>
            </div>
        })}
        <Show when=move || { link.read().len() <= OPENABLE_LENGTH }>
            <CopyField title="Link" button="Copy" text=link hint="It holds the program, its files, the pipeline, the step and your notes. No server sees them." />
            <CopyField title="Embed" button="Copy <iframe>" text=embed hint="The panes and the step controls, for a page of your own." />
        </Show>
        <h3>"File"</h3>
        <p class="hint">"The same as the link, at any size. Open it or drop it on the page."</p>
        <TextButton icon=icon::DOWNLOAD label="Save as a file" class:outlined=true press=save />
    }
}

#[component]
fn CopyField(title: &'static str, hint: &'static str, button: &'static str, text: Memo<String>) -> impl IntoView {
    let field = NodeRef::<leptos::html::Input>::new();
    let select = move || field.get_untracked().iter().for_each(|field| field.select());
    view! {
        <h3>{title}</h3>
        <p class="hint">{hint}</p>
        <div class="copy-field">
            <input type="text" readonly aria-label=title prop:value=text node_ref=field on:focus=move |_| select() />
            <CopyButton label=button text=move || Some(text.get_untracked()) refused=select class:outlined=true />
        </div>
    }
}

/// The address of what is shown. The caller comes to depend on all that it holds.
pub fn url(app: App, embed: bool) -> String {
    app.navigation.link(embed).url(&history::url())
}

fn iframe(url: &str) -> String {
    let source = url.replace('&', "&amp;").replace('"', "&quot;");
    format!(r#"<iframe src="{source}" title="Backview" width="100%" height="560" loading="lazy"></iframe>"#)
}
