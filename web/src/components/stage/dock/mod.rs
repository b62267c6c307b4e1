//! The other views of the selected change, one at a time: buffers, control flow, one op, C, llvm, and the output.

mod buffer_map;
mod buffer_notes;
mod buffer_picture;
mod c_pane;
mod flow_graph;
mod flow_layout;
mod llvm_pane;
mod op_panel;
mod output_pane;
mod words;

use backview::playground::Diagnostic;
use backview::playground::page::{BufferMap, CSource, ControlFlow, Leftovers};
use backview_web::question;
use leptos::prelude::*;

use self::buffer_map::BufferMapView;
use self::c_pane::CPane;
use self::flow_graph::FlowGraphs;
use self::llvm_pane::LlvmPane;
use self::op_panel::{LogOpPanel, OpPanel};
use self::output_pane::OutputPane;
use crate::browser::glue;
use crate::components::widgets::{IconButton, icon};
use crate::state::{App, Document, Region, Tab};

const TABS: [(Tab, &str); 6] = [
    (Tab::Buffers, "Buffers"),
    (Tab::ControlFlow, "Control flow"),
    (Tab::Op, "Op"),
    (Tab::C, "C"),
    (Tab::Llvm, "llvm"),
    (Tab::Output, "Output"),
];

/// What the dock has to show. Its tabs lie in the status bar, so they stay put whichever side the dock takes.
#[derive(Clone, Copy)]
pub struct Dock {
    has_views: Memo<bool>,
    shown: Memo<Option<Tab>>,
    map: RwSignal<Option<BufferMap>>,
    flow: Memo<Option<Option<ControlFlow>>>,
    c: Memo<Option<Result<CSource, Box<Diagnostic>>>>,
    left: Memo<Option<Option<Leftovers>>>,
}

impl Dock {
    pub fn follow(app: App) -> Dock {
        let App { cursor, document, focus, layout, loading, output, run, .. } = app;
        Effect::new(move || {
            if focus.tab.read().is_some() {
                layout.set_folded(Region::Dock, false);
            }
        });
        // In a log, an id names another op at another step.
        Effect::new(move || {
            cursor.selection.track();
            if document.is_log() {
                focus.inspected.set(None);
            }
        });
        let has_views = Memo::new(move |_| run.outcome.read().ran && !document.is_pair());
        let is_open = Memo::new(move |_| has_views.get() && !layout.is_folded(Region::Dock));
        // The user's choice spares the engine the other questions. Unasked, they wait for the first step.
        let is_asked = move |tab| {
            focus.tab.get().map_or_else(|| loading.has_shown.get(), |chosen| chosen == tab)
                && is_open.get()
                && is_offered(tab, document)
        };
        let map = RwSignal::new(None);
        run.watch(
            move || {
                is_asked(Tab::Buffers).then(|| question::BufferMap(cursor.selection.get(), document.view.get(), None))
            },
            move |answer: Option<BufferMap>| map.set(answer),
        );
        let flow =
            run.answer(move || is_asked(Tab::ControlFlow).then(|| question::ControlFlow(cursor.selection.get())));
        let c = run.answer(move || is_asked(Tab::C).then_some(question::CSource));
        // A pipeline that ends in a lowering to llvm means to get there.
        let aims_at_llvm = move || {
            let is_last_step = |name: &str| name.ends_with("-to-llvm") || name == "reconcile-unrealized-casts";
            let passes = &run.outcome.read().passes;
            passes.iter().any(|pass| pass.name.ends_with("-to-llvm"))
                && passes.last().is_some_and(|pass| is_last_step(&pass.name))
        };
        let left = run.answer(move || {
            (is_asked(Tab::Llvm) && (focus.tab.read().is_some() || aims_at_llvm())).then_some(question::Leftovers)
        });
        let has_main = run.answer(move || is_asked(Tab::Output).then_some(question::HasMain));

        let fitting = move || {
            let is_c =
                matches!(&*c.read(), Some(Ok(source)) if source.pieces.iter().any(|piece| !piece.ops.is_empty()));
            let offers = [
                (Tab::C, is_c),
                (Tab::Llvm, aims_at_llvm() && matches!(&*left.read(), Some(Some(left)) if !left.obstacles.is_empty())),
                (Tab::Output, has_main.get() == Some(true)),
                (Tab::Buffers, map.read().is_some()),
                (Tab::ControlFlow, matches!(*flow.read(), Some(Some(_)))),
            ];
            offers.into_iter().find_map(|(tab, has_content)| has_content.then_some(tab))
        };
        let shown = Memo::new(move |_| {
            focus.tab.get().or_else(fitting).filter(|&tab| is_open.get() && is_offered(tab, document))
        });
        let shows_output = Memo::new(move |_| shown.get() == Some(Tab::Output));
        Effect::new(move || output.is_wanted.set(shows_output.get()));
        Dock { has_views, shown, map, flow, c, left }
    }
}

/// The ops of a log are only text, of which a history is all that can be told.
fn is_offered(tab: Tab, document: Document) -> bool {
    tab == Tab::Op || !document.is_log()
}

#[component]
pub fn DockView(dock: Dock) -> impl IntoView {
    let Dock { shown, map, flow, c, left, .. } = dock;
    // Picking an op leaves the dock on its side, or the line would move from under the pointer.
    let is_tall = Memo::new(move |was: Option<&bool>| match shown.get() {
        Some(Tab::Op) => was == Some(&true),
        other => matches!(other, Some(Tab::ControlFlow | Tab::C | Tab::Llvm)),
    });
    let document = App::get().document;
    let content = move |tab| {
        let view = match tab {
            Tab::Op if document.is_log() => view! { <LogOpPanel /> }.into_any(),
            Tab::Buffers => view! { <BufferMapView map /> }.into_any(),
            Tab::ControlFlow => view! { <FlowGraphs flow /> }.into_any(),
            Tab::Op => view! { <OpPanel /> }.into_any(),
            Tab::C => view! { <CPane c /> }.into_any(),
            Tab::Llvm => view! { <LlvmPane left /> }.into_any(),
            Tab::Output => view! { <OutputPane /> }.into_any(),
        };
        let label = TABS.into_iter().find_map(|(other, label)| (other == tab).then_some(label));
        view! { <div class="dock" class:tall=is_tall role="group" aria-label=label tabindex="0">{view}</div> }
    };
    move || shown.get().map(content)
}

#[component]
pub fn DockTabs(dock: Dock) -> impl IntoView {
    let App { document, focus, layout, .. } = App::get();
    let choose = move |tab| {
        focus.tab.set(Some(tab));
        // On a phone the dock lies further down the page.
        glue::scroll_page_to(".dock");
    };
    let button = move |(tab, label): (Tab, &'static str)| {
        let is_shown = move || (dock.shown.get() == Some(tab)).to_string();
        view! { <button type="button" class="toggle" hidden=move || !is_offered(tab, document) aria-pressed=is_shown on:click=move |_| choose(tab)>{label}</button> }
    };
    let fold = move || {
        let is_shown = dock.shown.get_untracked().is_some();
        let was_folded = untrack(|| layout.is_folded(Region::Dock));
        layout.set_folded(Region::Dock, is_shown);
        // A dock that is open, and yet has nothing to show unasked, shows its first tab.
        focus.tab.set(
            TABS.into_iter()
                .map(|(tab, _)| tab)
                .find(|&tab| !is_shown && !was_folded && untrack(|| is_offered(tab, document))),
        );
    };
    view! {
        <div class="dock-tabs" role="group" aria-label="Other views" hidden=move || !dock.has_views.get()>
            {TABS.map(button)}
            <IconButton
                icon=icon::CHEVRON
                label="The other views"
                class:disclosure=true
                attr:aria-expanded=move || dock.shown.read().is_some().to_string()
                press=fold
            />
        </div>
    }
}
