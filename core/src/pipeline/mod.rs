//! Pipelines: reading one, and running it either as a [`Batch`] or into a [`Recording`] of its steps.

mod batch;
mod callee;
mod command_line;
mod completion;
mod leftovers;
mod listener;
mod pass_dumps;
mod preparation;
mod recording;
mod request;
mod resolve;
mod round_trip;
mod run;
mod run_lines;
mod steps;
mod text;
mod written;

pub use batch::{Batch, BatchOutput, CStyle};
pub use leftovers::{Leftovers, leftovers};
pub use listener::Listener;
pub use recording::{Recording, record};
pub use request::{Outcome, PassRun, Request};
pub use resolve::{CheckedPass, Pipeline, checked_passes};
pub use run_lines::pipelines_in;
pub use steps::{Fragment, Selection, Side, Step};
pub use written::{PipelinePass, pipeline_passes, pipeline_text};
