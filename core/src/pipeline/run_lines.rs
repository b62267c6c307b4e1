//! The pipelines that a file asks for, in its RUN lines or as a crash reproducer.

use super::command_line::read_command_line;
use super::text::Slice;
use super::written::{as_written, pipeline_passes, pipeline_text};
use crate::syntax::{TokenKind, token_at};

/// Each pipeline that `source` asks for, once.
pub fn pipelines_in(source: &str) -> Vec<String> {
    let mut pipelines = Vec::new();
    let commands = run_commands(source);
    for pipeline in commands.iter().filter_map(|command| pipeline_of(command)).chain(reproducer_pipeline(source)) {
        if !pipeline.is_empty() && !pipelines.contains(&pipeline) {
            pipelines.push(pipeline);
        }
    }
    pipelines
}

/// What follows each `RUN:`, with the lines that a backslash continues joined.
fn run_commands(source: &str) -> Vec<String> {
    let lines =
        source.lines().filter_map(|line| line.trim_start().strip_prefix("//")?.trim_start().strip_prefix("RUN:"));
    let joined = lines.map(|line| line.trim_end().strip_suffix('\\').map_or(format!("{line}\n"), str::to_owned));
    joined.collect::<String>().lines().map(str::to_owned).collect()
}

fn pipeline_of(command: &str) -> Option<String> {
    let mentions = read_command_line(Slice::whole(command)).ok()?;
    Some(pipeline_text(&mentions.iter().map(as_written).collect::<Vec<_>>()))
}

fn reproducer_pipeline(source: &str) -> Option<String> {
    let (_, rest) = source.split_once("mlir_reproducer:")?.1.split_once("pipeline:")?;
    let quoted = Some(token_at(rest, 0)).filter(|token| token.kind == TokenKind::String)?.text;
    let text = quoted[1..quoted.len() - 1].replace("\\22", "\"");
    Some(pipeline_passes(&text).map_or(text, |passes| pipeline_text(&passes)))
}
