//! What a pasted file holds besides a program: other programs, RUN lines, a crash reproducer's pipeline.

use super::page::{Offers, Part, is_dump_log};
use super::pipeline::text::{PIPELINE_FLAG, Piece, mentions_of_flag, read_flag, words};
use super::pipeline::{as_written, pipeline_passes, pipeline_text};
use super::{PART_MARKER, READ_DUMP, parts};
use crate::syntax::{TokenKind, token_at, tokens_from};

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

/// The parts and pipelines in `source`.
pub fn offers(source: &str) -> Offers {
    let mut pipelines = Vec::new();
    let commands = run_commands(source);
    for pipeline in commands.iter().filter_map(|command| pipeline_of(command)).chain(reproducer_pipeline(source)) {
        if !pipeline.is_empty() && !pipelines.contains(&pipeline) {
            pipelines.push(pipeline);
        }
    }
    pipelines.extend(is_dump_log(source).then(|| READ_DUMP.to_owned()));
    Offers { parts: parts_of(source), pipelines }
}

fn parts_of(source: &str) -> Vec<Part> {
    let (mut parts, mut line, mut counted) = (Vec::new(), 1, 0);
    for range in parts::split(source, PART_MARKER) {
        // The rest of a marker's line is part of the marker, as in the headers of IR dumps.
        let rest_of_marker = source[range.clone()].find('\n').map_or(range.len(), |end| end + 1);
        let start = range.start + if range.start > 0 { rest_of_marker } else { 0 };
        let text = source[start..range.end].trim_start_matches(['\r', '\n']);
        let start = range.end - text.len();
        line += source[std::mem::replace(&mut counted, start)..start].matches('\n').count() as u32;
        let mut tokens = tokens_from(text, 0).peekable();
        if tokens.peek().is_some() {
            let symbol = tokens.find(|token| token.kind == TokenKind::Symbol).map(|token| token.text.to_owned());
            parts.push(Part { source: text.trim_end().to_owned() + "\n", line, symbol });
        }
    }
    if parts.len() > 1 { parts } else { Vec::new() }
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
    let (mut words, mut passes) = (words(Piece::whole(command)).ok()?.into_iter(), Vec::new());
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
