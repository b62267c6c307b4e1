//! The pipelines that a file asks for, in its RUN lines or as a crash reproducer.

use super::text::{PIPELINE_FLAG, Slice, mentions_of_flag, read_flag, words};
use super::written::{as_written, pipeline_passes, pipeline_text};
use crate::syntax::{TokenKind, token_at};

/// How the flags of an `opt` tool that are not passes begin.
const NOT_PASSES: [&str; 12] = [
    "mlir-",
    "split-input-file",
    "output-split-marker",
    "verify-",
    "allow-unregistered-dialect",
    "emit-bytecode",
    "no-implicit-module",
    "dump-pass-pipeline",
    "run-reproducer",
    "debug",
    "load-",
    "keep-names",
];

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

/// The passes of all the `opt` tools in a shell pipeline, in order.
fn pipeline_of(command: &str) -> Option<String> {
    let (mut words, mut passes) = (words(Slice::whole(command)).ok()?.into_iter(), Vec::new());
    let mut is_in_tool = false;
    while let Some(word) = words.next() {
        let Some(flag) = read_flag(word, &mut words) else {
            let is_tool = word.text.ends_with("-opt") || word.text.contains("-opt-") || word.text == "backview";
            is_in_tool = is_tool || is_in_tool && !word.text.contains(['|', '&', ';']);
            continue;
        };
        let name = flag.name.text;
        let is_pass =
            name == PIPELINE_FLAG || name.len() > 1 && !NOT_PASSES.iter().any(|start| name.starts_with(start));
        if is_in_tool && is_pass {
            passes.extend(mentions_of_flag(flag).ok()?.iter().map(as_written));
        }
    }
    Some(pipeline_text(&passes))
}

fn reproducer_pipeline(source: &str) -> Option<String> {
    let (_, rest) = source.split_once("mlir_reproducer:")?.1.split_once("pipeline:")?;
    let quoted = Some(token_at(rest, 0)).filter(|token| token.kind == TokenKind::String)?.text;
    let text = quoted[1..quoted.len() - 1].replace("\\22", "\"");
    Some(pipeline_passes(&text).map_or(text, |passes| pipeline_text(&passes)))
}
