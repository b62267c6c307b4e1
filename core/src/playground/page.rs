//! What only Backview's own page asks for. Neither this nor the methods of [`Session`](super::Session) that use it are
//! promised: they change whenever the page does.

pub use crate::bytecode::is_bytecode;
pub use crate::check::{Signature, check_texts};
pub use crate::diff::{Change, Fold, Hunk, Line, Panes, PanesQuery, Role, Row, Tally, Target, Token, Window};
pub use crate::document::{Part, accept_text, bytecode_to_text, encoding_label, every_part, is_markdown, parts_of};
pub use crate::dump::{TextLogReader, is_dump_log};
pub use crate::editor::{
    Hover, Offers, Preset, Term, Vocabulary, hover, hover_with, offers, vocabulary, vocabulary_with,
};
pub use crate::export::{reproducer, reproducer_for_tool, reproducer_with};
pub use crate::inspect::{
    Attempt, Buffer, BufferMap, BufferView, CPiece, CSource, Cell, ControlFlow, Descriptor, DescriptorField, Fate,
    FlowBlock, FlowEdge, Lifetime, OpEvent, OpHistory, SharedTensor, TensorBuffer, Timeline, TimelineQuery,
    TimelineRow, pass_status, step_subject,
};
pub use crate::passes::is_pass_of_mlir;
pub use crate::pipeline::{
    CheckedPass, Leftovers, PipelinePass, checked_passes, leftovers, pipeline_passes, pipeline_text,
};
pub use crate::validate::{Suspect, is_pair, join_pair};
