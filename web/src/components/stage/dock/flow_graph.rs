//! The control-flow graph, before and after.

use backview::playground::page::{ControlFlow, FlowBlock};
use leptos::prelude::*;

use super::flow_layout::{BLOCK_HEIGHT, BlockBox, Layout, Route, lay_out};
use super::words::{PENDING, empty};
use crate::browser::glue;
use crate::components::stage::line::word_for;

/// A larger graph would be no picture of anything.
const MOST_BLOCKS: usize = 300;

#[component]
pub fn FlowGraphs(flow: Memo<Option<Option<ControlFlow>>>) -> impl IntoView {
    Effect::new(move || {
        flow.track();
        glue::scroll_to_show(".dock", "[data-kind=added]; figure + figure [data-kind]; [data-kind]; figure + figure");
    });
    move || match flow.get() {
        None => empty(PENDING),
        Some(None) => empty("This function has a single block, before and after."),
        Some(Some(ControlFlow { function, before, after })) => view! {
            <div class="flow-graphs">
                <Graph name=format!("@{function} before") blocks=before />
                <Graph name=format!("@{function} after") blocks=after />
            </div>
        }
        .into_any(),
    }
}

#[component]
fn Graph(name: String, blocks: Vec<FlowBlock>) -> impl IntoView {
    if blocks.len() > MOST_BLOCKS {
        return view! { <p class="hint">{format!("{name} has {} blocks, and {MOST_BLOCKS} can be drawn.", blocks.len())}</p> }.into_any();
    }
    let Layout { boxes, routes, bounds: [left, top, width, height] } = lay_out(&blocks);
    let block = |(BlockBox { label, summary, x, y, width }, block): (BlockBox, &FlowBlock)| {
        let kind = block.change.map(word_for);
        view! {
            <g class="block" data-kind=kind transform=format!("translate({x} {y})")>
                <rect width=width height=BLOCK_HEIGHT rx="6" />
                <text class="name" x=width / 2.0 y="17">{label}</text>
                <text class="soft" x=width / 2.0 y="32">{summary}</text>
                {kind.map(|kind| view! { <text class="kind" x=width - 4.0 y=BLOCK_HEIGHT + 10.0>{kind}</text> })}
            </g>
        }
    };
    let operands =
        |Route { label, label_at: (x, y), .. }| view! { <text class="operands" x=x y=y + 4.0>{label}</text> };
    let description = format!("The control flow of {name}. {}", described(&blocks));
    view! {
        <figure>
            <figcaption class="hint">{name}</figcaption>
            <svg class="picture" viewBox=format!("{left} {top} {width} {height}") width=width height=height role="img" aria-label=description>
                {routes.iter().map(|route| view! { <path class="arrow" d=route.path.clone() /> }).collect_view()}
                {boxes.into_iter().zip(&blocks).map(block).collect_view()}
                {routes.into_iter().filter(|route| !route.label.is_empty()).map(operands).collect_view()}
            </svg>
        </figure>
    }
    .into_any()
}

/// The same graph in words, for a screen reader.
fn described(blocks: &[FlowBlock]) -> String {
    let sentence = |block: &FlowBlock| {
        let targets: Vec<_> = block.edges.iter().map(|edge| blocks[edge.to as usize].label.as_str()).collect();
        if targets.is_empty() {
            format!("{} ends in {}.", block.label, block.terminator)
        } else {
            format!("{} goes to {}.", block.label, targets.join(" or "))
        }
    };
    blocks.iter().map(sentence).collect::<Vec<_>>().join(" ")
}
