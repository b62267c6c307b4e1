//! One piece of memory, with the views onto it in a row. Each view is a picture of its own, so the row can wrap.

use backview::playground::page::{Buffer, BufferView, Cell};

use super::buffer_notes;
use super::words::{shortened, width_of};
use crate::browser::{Tag, classes};
use crate::components::stage::picking::from_ops;

/// To the left of every view but the first, for the arrow.
const GAP: u32 = 34;
/// The baselines of a view's three lines of text, and the top of its cells.
const ORIGIN_Y: u32 = 13;
const NAME_Y: u32 = 31;
const SHAPE_Y: u32 = 47;
const CELLS_Y: u32 = 56;
const CELL_HEIGHT: u32 = 21;
const CELL_WIDTH: u32 = 40;
const CELL_CHARACTERS: usize = 6;

/// The view of `lit_value` is lit, and so is every cell at `lit_position`.
pub fn picture(buffer: &Buffer, lit_value: Option<u32>, lit_position: Option<&str>) -> Tag {
    let Buffer { origin, views, lifetime } = buffer;
    let description =
        views.iter().map(described).chain(lifetime.iter().map(|it| it.sentence.clone())).collect::<Vec<_>>().join("; ");
    let views = views.iter().enumerate().map(|(index, view)| {
        let class = classes("picture view", &[("lit-view", lit_value == Some(view.value))]);
        let frame =
            Tag::of("svg", &class).with("data-value", view.value).maybe("data-from", from_ops(view.op.as_slice()));
        view_in(frame, buffer, index).children(cells_of(view, lit_position))
    });
    Tag::of("div", "buffer")
        .with("data-origin", origin)
        .with("role", "img")
        .with("aria-label", format_args!("{origin}: {description}"))
        .children(views)
        .children(lifetime.as_ref().map(buffer_notes::lifetime))
}

/// Sizes `frame` for a view, and writes its labels there.
fn view_in(frame: Tag, buffer: &Buffer, index: usize) -> Tag {
    let view = &buffer.views[index];
    let (heading, (name, returned, shape)) = (heading_of(buffer, index), labels_of(view));
    let text_width = width_of(&heading).max(width_of(&name) + width_of(&returned)).max(width_of(&shape));
    let columns = view.cells.iter().map(Vec::len).max().unwrap_or(0) as u32;
    let gap = if index == 0 { 0 } else { GAP };
    let width = gap + (text_width.ceil() as u32).max(columns * CELL_WIDTH);
    let height = CELLS_Y + view.cells.len() as u32 * CELL_HEIGHT;
    let arrow = || Tag::of("path", "arrow").with("d", format_args!("M-{} {}h18m-5-4l5 4-5 4", GAP - 8, NAME_Y - 4));
    let names = [Tag::of("tspan", "name").text(&name), Tag::of("tspan", "returned").text(&returned)];
    frame
        .with("viewBox", format_args!("-{gap} 0 {width} {height}"))
        .with("width", width)
        .with("height", height)
        .children(follows_its_source(index, view).then(arrow))
        .child(Tag::of("text", "soft").with("y", ORIGIN_Y).text(&heading))
        .child(Tag::new("text").with("y", NAME_Y).children(names))
        .child(Tag::of("text", "shape").with("y", SHAPE_Y).text(&shape))
}

fn follows_its_source(index: usize, view: &BufferView) -> bool {
    view.source.as_ref().is_some_and(|(source, _)| *source as usize + 1 == index)
}

/// An arrow leads from the source just before. One that stands elsewhere is named.
fn heading_of(Buffer { origin, views, .. }: &Buffer, index: usize) -> String {
    let Some((source, op)) = &views[index].source else { return origin.clone() };
    let op = op.strip_prefix("memref.").unwrap_or(op);
    match views.get(*source as usize) {
        Some(view) if !follows_its_source(index, &views[index]) => format!("{op} of {}", view.name),
        _ => op.to_owned(),
    }
}

fn cells_of(view: &BufferView, lit_position: Option<&str>) -> impl Iterator<Item = Tag> {
    view.cells.iter().zip(0..).flat_map(move |(cells, row)| {
        let y = CELLS_Y + row * CELL_HEIGHT;
        cells.iter().zip(0..).map(move |(cell, column)| cell_at(column * CELL_WIDTH, y, cell.as_ref(), lit_position))
    })
}

/// Until a run has filled a cell, it shows its position in the buffer.
fn cell_at(x: u32, y: u32, cell: Option<&Cell>, lit_position: Option<&str>) -> Tag {
    let centred = |text: Tag| text.with("x", x + CELL_WIDTH / 2).with("y", y + CELL_HEIGHT - 7);
    let Some(&Cell { ref indices, ref position, ref content, differs }) = cell else {
        return centred(Tag::of("text", "soft elision")).text("…");
    };
    let holds = content.as_ref().map(|content| format!(" holds {content}")).unwrap_or_default();
    let difference = if differs { " and differs from the original" } else { "" };
    let tooltip = format!("{indices}, at position {position},{holds}{difference}");
    let text = content.clone().unwrap_or_else(|| if differs { "≠".to_owned() } else { format!("#{position}") });
    let states = [("filled", content.is_some()), ("differs", differs), ("lit-cell", lit_position == Some(position))];
    let rect = Tag::new("rect").with("x", x + 1).with("y", y + 1).with("rx", 3);
    Tag::of("g", &classes("cell", &states))
        .with("data-indices", indices)
        .with("data-position", position)
        .child(Tag::new("title").text(tooltip.trim_end_matches(',')))
        .child(rect.with("width", CELL_WIDTH - 2).with("height", CELL_HEIGHT - 2))
        .child(centred(Tag::new("text")).text(&shortened(&text, CELL_CHARACTERS)))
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
