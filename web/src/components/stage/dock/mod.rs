//! The other views of the selected change, one at a time: buffers, control flow, one op, and C.

mod buffer_map;
mod buffer_picture;
mod c_pane;
mod flow_graph;
mod flow_layout;
mod op_panel;

use backview::playground::page::BufferMap;
use backview_web::question;
use leptos::prelude::*;

use self::buffer_map::BufferMapView;
use self::c_pane::CPane;
use self::flow_graph::FlowGraphs;
use self::op_panel::OpPanel;
use crate::components::widgets::{IconButton, icon};
use crate::state::{App, Tab};

const TABS: [(Tab, &str); 4] =
    [(Tab::Buffers, "Buffers"), (Tab::ControlFlow, "Control flow"), (Tab::Op, "Op"), (Tab::C, "C")];

const PENDING: &str = "Working it out…";

/// The width of a character in the pictures, whose type is monospaced and 12 units high.
const CHARACTER: f64 = 7.25;

#[component]
pub fn Dock() -> impl IntoView {
    let App { cursor, document, focus, loading, run, .. } = App::get();
    let is_shut = RwSignal::new(false);
    Effect::new(move || {
        if focus.tab.read().is_some() {
            is_shut.set(false);
        }
    });
    let has_ir = Memo::new(move |_| run.outcome.read().ran && !document.is_log());
    // The user's choice spares the engine the other questions. Unasked, it waits for the code that they need.
    let is_asked = move |tab| {
        let is_wanted = focus.tab.get().map_or_else(|| loading.has_rest.get(), |chosen| chosen == tab);
        has_ir.get() && !is_shut.get() && is_wanted
    };
    let map = RwSignal::new(None);
    run.watch(
        move || is_asked(Tab::Buffers).then(|| question::BufferMap(cursor.selection.get(), document.view.get(), None)),
        move |answer: Option<BufferMap>| map.set(answer),
    );
    let flow = run.answer(move || is_asked(Tab::ControlFlow).then(|| question::ControlFlow(cursor.selection.get())));
    let c = run.answer(move || is_asked(Tab::C).then_some(question::CSource));

    let fitting = move || {
        let is_c = matches!(&*c.read(), Some(Ok(source)) if source.pieces.iter().any(|piece| !piece.ops.is_empty()));
        let offers = [
            (Tab::C, is_c),
            (Tab::Buffers, map.read().is_some()),
            (Tab::ControlFlow, matches!(*flow.read(), Some(Some(_)))),
        ];
        offers.into_iter().find_map(|(tab, has_content)| has_content.then_some(tab))
    };
    let shown = Memo::new(move |_| focus.tab.get().or_else(fitting).filter(|_| !is_shut.get()));
    let button = move |(tab, label): (Tab, &'static str)| {
        let is_shown = move || (shown.get() == Some(tab)).to_string();
        view! { <button type="button" class="toggle" aria-pressed=is_shown on:click=move |_| focus.tab.set(Some(tab))>{label}</button> }
    };
    let content = move |tab| {
        let view = match tab {
            Tab::Buffers => view! { <BufferMapView map /> }.into_any(),
            Tab::ControlFlow => view! { <FlowGraphs flow /> }.into_any(),
            Tab::Op => view! { <OpPanel /> }.into_any(),
            Tab::C => view! { <CPane c /> }.into_any(),
        };
        let label = TABS.into_iter().find_map(|(other, label)| (other == tab).then_some(label));
        view! { <div class="dock-body" role="group" aria-label=label tabindex="0">{view}</div> }
    };
    view! {
        <div class="dock" class:tall=move || matches!(shown.get(), Some(Tab::ControlFlow | Tab::C)) hidden=move || !has_ir.get()>
            <div class="panel-bar">
                <div class="settings" role="group" aria-label="Other views">{TABS.map(button)}</div>
                <Show when=move || shown.read().is_some()>
                    <IconButton icon=icon::CLOSE label="Close this view" press=move || is_shut.set(true) />
                </Show>
            </div>
            {move || shown.get().map(content)}
        </div>
    }
}

fn width_of(text: &str) -> f64 {
    text.chars().count() as f64 * CHARACTER
}

/// At most `most` characters of `text`, the last an ellipsis if it was cut.
fn shortened(text: &str, most: usize) -> String {
    if text.chars().count() <= most { text.to_owned() } else { text.chars().take(most - 1).chain(['…']).collect() }
}

fn empty(text: &'static str) -> AnyView {
    view! { <p class="hint">{text}</p> }.into_any()
}
