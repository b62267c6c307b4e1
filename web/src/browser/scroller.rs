//! Scrolling through a long list of which only a window is drawn.
//!
//! Rows wrap, so their heights are not known in advance. Instead, each element says which rows it stands for:
//! `data-row` is the first, and `data-rows` their count where it is a spacer for rows that are not drawn. A scroll
//! position is then a fractional row number, which keeps its meaning when the window moves.

use std::ops::Range;

use backview::playground::page::Window;
use leptos::html::Div;
use leptos::prelude::*;
use web_sys::Element;

use super::size_watch::SizeWatch;
use super::{Turn, number_in, select_all};

/// A list of no more rows is drawn whole, so that the browser's own search and selection reach all of it.
const SHORT_LIST: u32 = 160;

/// The window moves when the view comes this many rows near its edge.
const MARGIN_ROWS: f64 = 8.0;

/// Which rows of a list are drawn.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Extent {
    pub first: u32,
    pub drawn: u32,
    pub total: u32,
}

impl Extent {
    pub fn end(self) -> u32 {
        self.first + self.drawn
    }
}

/// A row to bring into view, `with` the rows around it that belong to it, as far as they fit.
#[derive(Clone)]
pub struct Sought {
    pub row: u32,
    pub with: Range<u32>,
}

impl Sought {
    pub fn row(row: u32) -> Sought {
        Sought { row, with: row..row + 1 }
    }
}

/// Decides which window a scrolling element needs, and keeps its content still when the window changes.
#[derive(Clone, Copy)]
pub struct Scroller {
    pub node: NodeRef<Div>,
    pub extent: RwSignal<Extent>,
    /// The width of the element, in the size of its own type.
    pub width_in_ems: RwSignal<f64>,
    around: RwSignal<Option<u32>>,
    /// Whether the next drawing is to bring its row of interest into view.
    seeking: StoredValue<bool>,
    /// What was last brought into view, and the scroll position that did it.
    revealed: StoredValue<Option<(Sought, i32)>>,
    /// In pixels.
    least_row_height: f64,
    /// The most rows that the element has had room for.
    room: RwSignal<u32>,
}

/// The rows that one element stands for, and where it is on the screen.
struct Band {
    first: f64,
    rows: f64,
    top: f64,
    height: f64,
}

impl Scroller {
    pub fn new(least_row_height: f64) -> Scroller {
        let (node, extent, around, seeking, revealed, room) = Default::default();
        // Until the element is there, the window stands in for it.
        let width_in_ems =
            RwSignal::new(window().inner_width().ok().and_then(|width| width.as_f64()).unwrap_or(0.0) / 16.0);
        let scroller = Scroller { node, extent, width_in_ems, around, seeking, revealed, least_row_height, room };
        // The effect keeps what it returns.
        Effect::new(move |_| node.get().map(|node| SizeWatch::new(&node, move |node| scroller.resized(node))));
        scroller
    }

    /// The window to ask for. Reactive.
    pub fn window(self) -> Window {
        let screenful = self.room.get() + 3 * MARGIN_ROWS as u32;
        let is_short = self.extent.get_untracked().total <= SHORT_LIST;
        Window { around: self.around.get(), rows: if is_short { screenful.max(SHORT_LIST) } else { screenful } }
    }

    /// Makes the next window the one around the list's row of interest. The caller is about to ask for it.
    pub fn seek(self) {
        *self.around.write_untracked() = None;
        self.seeking.set_value(true);
    }

    /// To be called when the element scrolls.
    pub fn scrolled(self) {
        let extent = self.extent.get_untracked();
        if extent.drawn == extent.total || self.seeking.get_value() {
            return;
        }
        let Some((top, bottom)) = self.rows_in_view() else { return };
        let near_start = extent.first > 0 && top < f64::from(extent.first) + MARGIN_ROWS;
        let near_end = extent.end() < extent.total && bottom > f64::from(extent.end()) - MARGIN_ROWS;
        let middle = Some(top.midpoint(bottom) as u32);
        if (near_start || near_end) && self.around.get_untracked() != middle {
            self.around.set(middle);
        }
    }

    /// To be called just before a new window is drawn. `asking` is the turn of the question that it answers.
    pub fn will_draw(self, extent: Extent, sought: Option<Sought>, asking: Turn) {
        let moved = self.extent.get_untracked().first != extent.first;
        let in_view = moved.then(|| self.rows_in_view()).flatten();
        self.extent.set(extent);
        request_animation_frame(move || {
            match in_view {
                // The real rows may be taller than their spacer was, and a view at the end must stay there.
                Some((_, bottom)) if bottom > f64::from(extent.total) - 0.5 => self.scroll_to(bottom.ceil() - 1.0, 0.0),
                Some((top, _)) => self.scroll_to(top, 0.0),
                None => {}
            }
            if self.seeking.try_get_value() == Some(true) {
                // The answer to an earlier question must leave the seek for the one that it was meant for.
                self.seeking.set_value(!asking.is_latest());
                self.reveal(sought.unwrap_or(Sought::row(extent.first)));
            }
        });
    }

    fn resized(self, node: &Element) {
        let rows = (f64::from(node.client_height()) / self.least_row_height).ceil() as u32;
        if self.room.try_get_untracked().is_some_and(|room| rows > room) {
            self.room.set(rows);
        }
        let font_size =
            window().get_computed_style(node).ok().flatten().and_then(|it| it.get_property_value("font-size").ok());
        let width = f64::from(node.client_width()) / js_sys::parse_float(&font_size.unwrap_or_default());
        // An element that is folded away has no width.
        if width > 0.0 {
            self.width_in_ems.try_set(width);
        }
        // The dock may open over the row, unless the user has left it by then.
        if let Some((sought, _)) =
            self.revealed.try_get_value().flatten().filter(|&(_, at)| Some(at) == self.position())
        {
            self.reveal(sought);
        }
    }

    fn position(self) -> Option<i32> {
        Some(self.node.try_get_untracked()??.scroll_top())
    }

    /// Leaves as much room above the rows as lets them fit. If they never do, the view starts near the sought row.
    fn reveal(self, sought: Sought) {
        let [row, start, end] = [sought.row, sought.with.start, sought.with.end].map(f64::from);
        let shows = |from: f64, to: f64| {
            self.rows_in_view().is_some_and(|(top, bottom)| top <= from + 0.01 && to <= bottom + 0.01)
        };
        for fraction in [0.3, 0.15, 0.0] {
            if !shows(start, end) {
                self.scroll_to(start, fraction);
            }
        }
        if !shows(start, end) {
            self.scroll_to(row, 0.1);
        }
        self.revealed.try_set_value(self.position().map(|position| (sought, position)));
    }

    /// Scrolls until `row` is at `fraction` of the view's height.
    fn scroll_to(self, row: f64, fraction: f64) {
        let Some(node) = self.node.try_get_untracked().flatten() else { return };
        let Some(band) = bands(&node).find(|band| (band.first..band.first + band.rows).contains(&row)) else { return };
        let view = node.get_bounding_client_rect();
        let distance = band.top + band.height * (row - band.first) / band.rows - view.top() - view.height() * fraction;
        node.scroll_by_with_x_and_y(0.0, distance);
    }

    fn rows_in_view(self) -> Option<(f64, f64)> {
        let node = self.node.try_get_untracked()??;
        let bands: Vec<_> = bands(&node).collect();
        let row_at = |y: f64| {
            let passed = bands.iter().filter(|band| band.top <= y);
            passed.map(|band| band.first + band.rows * ((y - band.top) / band.height).min(1.0)).fold(0.0, f64::max)
        };
        let view = node.get_bounding_client_rect();
        Some((row_at(view.top()), row_at(view.bottom())))
    }
}

fn bands(list: &Element) -> impl Iterator<Item = Band> {
    select_all(list, "[data-row]").filter_map(|element| {
        let place = element.get_bounding_client_rect();
        let (first, rows) = (number_in(&element, "data-row")?, number_in(&element, "data-rows").unwrap_or(1));
        let band = Band { first: first.into(), rows: rows.into(), top: place.top(), height: place.height() };
        (band.height > 0.0).then_some(band)
    })
}
