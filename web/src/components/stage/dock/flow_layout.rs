//! Places the blocks of a control-flow graph in rows, and routes its edges.
//!
//! An edge to the next row goes straight there. Any other has a lane of its own beside the graph, on the left if it
//! leads back and on the right if it skips ahead, so no edge crosses a block.

use backview::playground::page::FlowBlock;

use super::words::{shortened, width_of};

pub const BLOCK_HEIGHT: f64 = 40.0;
const ROW_GAP: f64 = 44.0;
const COLUMN_GAP: f64 = 28.0;
const MARGIN: f64 = 16.0;
const MOST_CHARACTERS: usize = 32;

/// The origin is at the middle of the top of the first row.
pub struct Layout {
    pub boxes: Vec<BlockBox>,
    pub routes: Vec<Route>,
    /// Left, top, width and height.
    pub bounds: [f64; 4],
}

pub struct BlockBox {
    pub label: String,
    pub summary: String,
    pub x: f64,
    pub y: f64,
    pub width: f64,
}

pub struct Route {
    /// SVG path data, ending in an arrowhead.
    pub path: String,
    pub label: String,
    /// The middle of the label.
    pub label_at: (f64, f64),
}

pub fn lay_out(blocks: &[FlowBlock]) -> Layout {
    let rows = rows_of(blocks);
    let boxes = place(blocks, &rows);
    let half_width = boxes.iter().map(|block| block.x + block.width).fold(0.0, f64::max);
    let (mut left, mut right) = (-half_width, half_width);

    let mut routes = Vec::new();
    for (from, block) in blocks.iter().enumerate() {
        for (port, edge) in block.edges.iter().enumerate() {
            let (source, target) = (&boxes[from], &boxes[edge.to as usize]);
            let label = shortened(&edge.operands.join(", "), MOST_CHARACTERS);
            let start =
                (source.x + source.width * (port as f64 + 0.5) / block.edges.len() as f64, source.y + BLOCK_HEIGHT);
            let lane_width = width_of(&label) + MARGIN;
            routes.push(if rows[edge.to as usize] == rows[from] + 1 {
                direct(start, (start.0.clamp(target.x + MARGIN, target.x + target.width - MARGIN), target.y), label)
            } else if rows[edge.to as usize] <= rows[from] {
                left -= lane_width;
                by_lane(start, left + lane_width / 2.0 - 4.0, (target.x + 8.0, target.y), label)
            } else {
                right += lane_width;
                by_lane(start, right - lane_width / 2.0 + 4.0, (target.x + target.width - 8.0, target.y), label)
            });
        }
    }
    for Route { label, label_at: (x, _), .. } in &routes {
        (left, right) = (left.min(x - width_of(label) / 2.0), right.max(x + width_of(label) / 2.0));
    }
    let bottom = boxes.iter().map(|block| block.y + BLOCK_HEIGHT).fold(0.0, f64::max);
    Layout { boxes, routes, bounds: [left - MARGIN, -MARGIN, right - left + 2.0 * MARGIN, bottom + 2.0 * MARGIN] }
}

/// A block lies below all that lead to it, except by an edge that closes a loop.
fn rows_of(blocks: &[FlowBlock]) -> Vec<usize> {
    let mut rows = vec![0; blocks.len()];
    let mut is_placed = vec![false; blocks.len()];
    for from in post_order(blocks).into_iter().rev() {
        is_placed[from] = true;
        for to in blocks[from].edges.iter().map(|edge| edge.to as usize).filter(|&to| !is_placed[to]) {
            rows[to] = rows[to].max(rows[from] + 1);
        }
    }
    rows
}

/// Of all blocks, reachable or not.
fn post_order(blocks: &[FlowBlock]) -> Vec<usize> {
    let mut order = Vec::new();
    let mut is_seen = vec![false; blocks.len()];
    let mut stack: Vec<_> = (0..blocks.len()).rev().map(|block| (block, false)).collect();
    while let Some((block, is_finished)) = stack.pop() {
        if is_finished {
            order.push(block);
        } else if !std::mem::replace(&mut is_seen[block], true) {
            stack.push((block, true));
            stack.extend(blocks[block].edges.iter().map(|edge| (edge.to as usize, false)));
        }
    }
    order
}

/// Each row is centred, with its blocks in the order of the IR.
fn place(blocks: &[FlowBlock], rows: &[usize]) -> Vec<BlockBox> {
    let mut row_widths = vec![0.0; blocks.len()];
    let mut boxes = Vec::new();
    for (block, &row) in blocks.iter().zip(rows) {
        let label = shortened(&block.label, MOST_CHARACTERS);
        let summary = match block.op_count {
            0 | 1 => block.terminator.clone(),
            2 => format!("1 op, {}", block.terminator),
            count => format!("{} ops, {}", count - 1, block.terminator),
        };
        let width = width_of(&label).max(width_of(&summary)).max(MARGIN) + 2.0 * MARGIN;
        boxes.push(BlockBox { label, summary, x: row_widths[row], y: row as f64 * (BLOCK_HEIGHT + ROW_GAP), width });
        row_widths[row] += width + COLUMN_GAP;
    }
    for (block, &row) in boxes.iter_mut().zip(rows) {
        block.x -= (row_widths[row] - COLUMN_GAP) / 2.0;
    }
    boxes
}

const ARROWHEAD: &str = "m-4-6l4 6 4-6";

fn direct((x, y): (f64, f64), (to_x, to_y): (f64, f64), label: String) -> Route {
    let middle = y.midpoint(to_y);
    let path = format!("M{x} {y}C{x} {middle} {to_x} {middle} {to_x} {to_y}{ARROWHEAD}");
    Route { path, label, label_at: (x.midpoint(to_x), middle - 2.0) }
}

fn by_lane((x, y): (f64, f64), lane: f64, (to_x, to_y): (f64, f64), label: String) -> Route {
    let path = format!("M{x} {y}v9H{lane}V{}H{to_x}V{to_y}{ARROWHEAD}", to_y - 12.0);
    Route { path, label, label_at: (lane, y.midpoint(to_y)) }
}
