//! The buffer map: a picture of each piece of memory, with the views onto it in a row.

use backview::playground::{Buffer, BufferMap, BufferView, Cell};
use backview_web::Question;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::{empty, shortened, width_of};
use crate::browser::Turns;
use crate::components::stage::picking::from_ops;
use crate::components::widgets::{Sentence, counted};
use crate::state::App;

const MARGIN: f64 = 12.0;
/// Between two views, for the arrow.
const GAP: f64 = 34.0;
/// The baselines of a view's three lines of text, and the top of its cells.
const ORIGIN_Y: f64 = 19.0;
const NAME_Y: f64 = 37.0;
const SHAPE_Y: f64 = 53.0;
const CELLS_Y: f64 = 62.0;
const CELL_HEIGHT: f64 = 21.0;
const CELL_WIDTH: f64 = 42.0;
const CELL_CHARACTERS: usize = 6;

#[component]
pub fn BufferMapView(map: Memo<Option<BufferMap>>) -> impl IntoView {
    let App { check, cursor, document, .. } = App::get();
    // The shapes are there at once. The contents take a run, so they come later, from the checker.
    let filled = RwSignal::new(None::<BufferMap>);
    let turns = Turns::default();
    Effect::new(move || {
        check.verdict.track();
        let question =
            Question::BufferMap(cursor.selection.get(), document.view.get(), Some(document.arguments().get()));
        filled.set(None);
        let turn = turns.next();
        spawn_local(async move {
            let answer = check.ask::<Option<BufferMap>>(question).await;
            if turn.is_latest() {
                filled.set(answer.flatten());
            }
        });
    });
    move || {
        let Some(BufferMap { function, buffers, omitted, remark }) = map.get().map(|bare| filled.get().unwrap_or(bare))
        else {
            return empty("This function has no memrefs.");
        };
        let omitted = (omitted > 0).then(|| format!(" Left out: {}.", counted(omitted, "more memref")));
        view! {
            <div class="buffer-map" data-testid="buffer-map">
                {buffers.into_iter().map(|buffer| view! { <Picture buffer /> }).collect_view()}
                <p class="hint prose">
                    "The memory of " <code>"@" {function}</code> " after this change. "
                    {remark.map(|text| view! { <Sentence text /> })}
                    {omitted}
                </p>
            </div>
        }
        .into_any()
    }
}

#[component]
fn Picture(buffer: Buffer) -> impl IntoView {
    let Buffer { origin, views } = buffer;
    let pointed = RwSignal::new(None::<String>);
    let description = format!("{origin}: {}", views.iter().map(described).collect::<Vec<_>>().join("; "));
    let rows = views.iter().map(|view| view.cells.len()).max().unwrap_or(0);
    let height = CELLS_Y + rows as f64 * CELL_HEIGHT + MARGIN;

    let mut left = MARGIN;
    let draw = |(index, view): (usize, &BufferView)| {
        let heading = heading_of(index, &views, &origin);
        let x = left;
        left += view_width(view, &heading) + GAP;
        let arrow = follows_its_source(index, view)
            .then(|| view! { <path class="arrow" d=format!("M{} {}h18m-5-4l5 4-5 4", 8.0 - GAP, NAME_Y - 4.0) /> });
        view! { <g transform=format!("translate({x} 0)")>{arrow}{view_of(view.clone(), heading, pointed)}</g> }
    };
    let drawn = views.iter().enumerate().map(draw).collect_view();
    let width = left - GAP + MARGIN;
    view! {
        <svg class="picture buffer" data-origin=origin width=width height=height role="img" aria-label=description>{drawn}</svg>
    }
}

fn follows_its_source(index: usize, view: &BufferView) -> bool {
    view.source.as_ref().is_some_and(|(source, _)| *source as usize + 1 == index)
}

/// An arrow leads from a source on the left. One that stands elsewhere is named.
fn heading_of(index: usize, views: &[BufferView], origin: &str) -> String {
    let Some((source, op)) = &views[index].source else { return origin.to_owned() };
    let op = op.strip_prefix("memref.").unwrap_or(op);
    match views.get(*source as usize) {
        Some(view) if !follows_its_source(index, &views[index]) => format!("{op} of {}", view.name),
        _ => op.to_owned(),
    }
}

fn view_of(view: BufferView, heading: String, pointed: RwSignal<Option<String>>) -> impl IntoView {
    let lit_value = App::get().focus.lit_value;
    let (name, returned, shape) = labels_of(&view);
    let BufferView { value, op, cells, .. } = view;
    let row = move |(row, cells): (usize, Vec<Option<Cell>>)| {
        let cell =
            |(column, cell)| cell_at(column as f64 * CELL_WIDTH, CELLS_Y + row as f64 * CELL_HEIGHT, cell, pointed);
        cells.into_iter().enumerate().map(cell).collect_view()
    };
    view! {
        <g class="view" class:lit-view=move || lit_value.get() == Some(value) data-value=value data-from=from_ops(op.as_slice())>
            <text class="soft" y=ORIGIN_Y>{heading}</text>
            <text y=NAME_Y><tspan class="name">{name}</tspan><tspan class="returned">{returned}</tspan></text>
            <text class="shape" y=SHAPE_Y>{shape}</text>
            {cells.into_iter().enumerate().map(row).collect_view()}
        </g>
    }
}

/// Until a run has filled a cell, it shows its position in the buffer.
fn cell_at(x: f64, y: f64, cell: Option<Cell>, pointed: RwSignal<Option<String>>) -> AnyView {
    let (middle, baseline) = (x + CELL_WIDTH / 2.0, y + CELL_HEIGHT - 6.5);
    let Some(Cell { indices, position, content, differs }) = cell else {
        return view! { <text class="soft elision" x=middle y=baseline>"…"</text> }.into_any();
    };
    let holds = content.as_ref().map(|content| format!(" holds {content}")).unwrap_or_default();
    let tooltip = format!(
        "{indices}, at position {position},{holds}{}",
        if differs { " and differs from the original" } else { "" }
    );
    let is_filled = content.is_some();
    let text = content.unwrap_or_else(|| if differs { "≠".to_owned() } else { format!("#{position}") });
    let position = StoredValue::new(Some(position));
    view! {
        <g
            class="cell"
            class:filled=is_filled
            class:differs=differs
            class:lit-cell=move || *pointed.read() == *position.read_value()
            data-indices=indices
            on:mouseenter=move |_| pointed.set(position.get_value())
            on:mouseleave=move |_| pointed.set(None)
        >
            {leptos::svg::title().child(tooltip.trim_end_matches(',').to_owned())}
            <rect x=x + 1.0 y=y + 1.0 width=CELL_WIDTH - 2.0 height=CELL_HEIGHT - 2.0 rx="3" />
            <text x=middle y=baseline>{shortened(&text, CELL_CHARACTERS)}</text>
        </g>
    }
    .into_any()
}

/// A view's name, the results that it is returned as, and its type.
fn labels_of(view: &BufferView) -> (String, String, String) {
    let results: Vec<_> = view.returned_as.iter().map(u32::to_string).collect();
    let returned = if results.is_empty() { String::new() } else { format!(" → result {}", results.join(", ")) };
    (shortened(&view.name, 24), returned, shortened(&view.shape, 52))
}

fn described(view: &BufferView) -> String {
    let (name, returned, shape) = labels_of(view);
    format!("{name}, {shape}{returned}")
}

fn view_width(view: &BufferView, heading: &str) -> f64 {
    let (name, returned, shape) = labels_of(view);
    let columns = view.cells.iter().map(Vec::len).max().unwrap_or(0);
    [heading, &(name + &returned), &shape].map(width_of).into_iter().fold(columns as f64 * CELL_WIDTH, f64::max)
}
