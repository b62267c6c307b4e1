//! The buffer map: the memory of one function, and the views onto it.

use serde::{Deserialize, Serialize};

/// The buffers of the function that a selection works in, as the selection left it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct BufferMap {
    /// The function's name, without the `@`.
    pub function: String,
    /// Arguments first, then the others in the order of the IR.
    pub buffers: Vec<Buffer>,
    /// How many further buffers and views are left out.
    pub omitted: u32,
    /// What a reader should know, such as which sizes were assumed, or why there are no contents.
    pub remark: Option<String>,
}

/// One piece of memory.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Buffer {
    /// Where it comes from: "argument", "out-parameter", "allocation", "global", or the name of another op.
    pub origin: String,
    /// The buffer itself, and then each view after the one that it is taken from.
    pub views: Vec<BufferView>,
}

/// A memref value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BufferView {
    /// As the panes spell it: `%tmp`.
    pub name: String,
    /// As in [`Token::value`](super::Token::value).
    pub value: u32,
    /// The op that defines it, as in [`Line::op`](super::Line::op).
    pub op: Option<u32>,
    /// Its type.
    pub shape: String,
    /// The index in [`Buffer::views`] of the value that it is a view of, and the name of the op that makes it one.
    pub source: Option<(u32, String)>,
    /// Which of the function's results it is.
    pub returned_as: Vec<u32>,
    /// A few rows of a few cells, the last dimension running along a row. `None` stands for cells that are left out.
    pub cells: Vec<Vec<Option<Cell>>>,
}

/// One element of a view.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cell {
    /// Its indices in this view: `[1, 2]`.
    pub indices: String,
    /// Its position in the buffer. Cells of one buffer with the same position are the same memory.
    pub position: String,
    /// What it holds when the function returns, if the function was run and the cell was written.
    pub content: Option<String>,
    /// Whether the original program leaves something else there.
    pub differs: bool,
}
