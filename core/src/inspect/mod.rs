//! Closer looks at a run: its timeline, the life of an op, the rewrites that pass an op by, a function's control flow
//! and buffers, and the C.

mod attempts;
mod buffer_map;
mod c_source;
mod cells;
mod descriptors;
mod flow;
mod history;
mod lifetimes;
mod tensor_buffers;
mod timeline;

pub use attempts::{Attempt, why_not};
pub use buffer_map::{Buffer, BufferMap, BufferView, SharedTensor, TensorBuffer, buffer_map};
pub use c_source::{CPiece, CSource, c_source};
pub use cells::Cell;
pub use descriptors::{Descriptor, DescriptorField};
pub use flow::{ControlFlow, FlowBlock, FlowEdge, control_flow};
pub use history::{OpEvent, OpHistory, op_history};
pub use lifetimes::{Fate, Lifetime};
pub use tensor_buffers::with_tensors;
pub use timeline::{Headings, Timeline, TimelineQuery, TimelineRow, pass_status, step_subject, touched_ops};
