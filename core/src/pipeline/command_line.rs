//! The passes in a shell's command line, as a RUN line has it or a user pastes it.

use super::text::{Mention, Slice, mentions_of_flag, read_flag, read_list, words};
use crate::ir::{Result, error};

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

/// More flags that are not passes, most of them Backview's own. These must match whole.
const OTHER_FLAGS: &str = "arg check declare-variables-at-top execute export file-id link output print-steps prove raise-caps reduce run show-dialects step";

/// Reads a pipeline in any of its spellings: a list of passes, flags, or a whole command line.
pub fn read_pipeline(text: &str) -> Result<Vec<Mention<'_>>> {
    let text = Slice::whole(text).trim();
    // Without a flag after it, a name such as `loop-opt` is a pass.
    let mut from_tool = text.text.split_whitespace().skip_while(|word| !is_tool(word));
    if text.text.starts_with('-') || from_tool.any(|word| word.trim_start_matches(['"', '\'']).starts_with('-')) {
        read_command_line(text)
    } else if text.text.starts_with(['"', '\'']) {
        read_list(text.unwrapped())
    } else {
        read_list(text)
    }
}

/// The passes of all the `opt` tools in a command line, in order. The first tool's name may be left out.
pub fn read_command_line(mut rest: Slice) -> Result<Vec<Mention>> {
    let (mut mentions, mut is_nameless) = (Vec::new(), rest.text.starts_with('-'));
    while !rest.text.is_empty() {
        // The `&` of `2>&1` does not end a command.
        let previous = std::cell::Cell::new(' ');
        let end = rest.find_outside(|next| previous.replace(next) != '>' && matches!(next, '|' | ';' | '&'))?;
        let mut words = words(rest.take(end))?.into_iter();
        rest.take(rest.text.len().min(1));
        if is_nameless || words.any(|word| is_tool(word.text)) {
            while let Some(word) = words.next() {
                match read_flag(word, &mut words) {
                    Some(flag) if is_pass(flag.name.text) => mentions.extend(mentions_of_flag(flag)?),
                    // A bare word among flags alone is more likely a pass without its dashes than a file.
                    None if is_nameless && !word.text.contains(['.', '/', '%', '<', '>']) => {
                        return Err(error!("expected a flag such as `--cse`, but found `{}`", word.text).at(word));
                    }
                    _ => {}
                }
            }
        }
        is_nameless = false;
    }
    Ok(mentions)
}

fn is_tool(word: &str) -> bool {
    let name = word.trim_end_matches(['\\', '"', '\'']).rsplit(['/', '\\']).next().unwrap_or(word);
    let name = name.strip_suffix(".exe").unwrap_or(name);
    !name.contains([',', '(', '{']) && (name.ends_with("-opt") || name.contains("-opt-") || name == "backview")
}

fn is_pass(flag: &str) -> bool {
    let is_other = OTHER_FLAGS.split(' ').any(|other| other == flag);
    flag.len() > 1 && !is_other && !NOT_PASSES.iter().any(|start| flag.starts_with(start))
}
