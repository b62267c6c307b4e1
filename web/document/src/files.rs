//! The dialects and patterns that stand beside a program: what they may be called, and what a new one holds.

use backview::playground::{File, FileKind};

/// The pass that applies the patterns of a document's files.
const APPLY_PATTERNS: &str = "apply-patterns";

/// `#` stands for a number that tells one dialect from the next.
const NEW_DIALECT: &str = r#"include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def My#_Dialect : Dialect {
  let name = "my#";
}

// In the program: %y = my#.twice %x : i32
def My#_TwiceOp : Op<My#_Dialect, "twice", [Pure, SameOperandsAndResultType]> {
  let summary = "Doubles an integer.";
  let arguments = (ins AnyInteger:$input);
  let results = (outs AnyInteger:$result);
  let assemblyFormat = "$input attr-dict `:` type($input)";
}
"#;

const NEW_PATTERNS: &str = "// The bits that a number has in common with itself are that number.
Pattern AndWithItself# {
  let x: Value;
  replace op<arith.andi>(x, x) with x;
}
";

/// A file to start from, whose name none of `files` has.
pub(crate) fn new_file(kind: FileKind, files: &[File]) -> File {
    let (name, text) = if kind == FileKind::Pdll { ("patterns#.pdll", NEW_PATTERNS) } else { ("My#.td", NEW_DIALECT) };
    let numbered =
        |text: &str, number: usize| text.replace('#', &if number > 1 { number.to_string() } else { String::new() });
    let mut number = files.iter().filter(|file| file.kind() == Some(kind)).count() + 1;
    while files.iter().any(|file| file.name == numbered(name, number)) {
        number += 1;
    }
    File { name: numbered(name, number), text: numbered(text, number) }
}

/// Why the file at `index` cannot be called `name`, if it cannot.
pub(crate) fn fault_in_name(name: &str, index: usize, files: &[File]) -> Option<&'static str> {
    if FileKind::of(name).is_none() {
        return Some("A name ends with `.td` for a dialect, or with `.pdll` for patterns.");
    }
    let is_taken = files.iter().enumerate().any(|(other, file)| other != index && file.name == name);
    is_taken.then_some("Another file has that name.")
}

pub(crate) fn has_patterns(files: &[File]) -> bool {
    files.iter().any(|file| file.kind() == Some(FileKind::Pdll))
}

/// `pipeline` with the pass that applies patterns, in whichever of its forms it is written.
pub(crate) fn with_patterns(pipeline: &str) -> String {
    const MODULE: &str = "builtin.module(";
    let (head, passes) = pipeline.split_at(pipeline.find(MODULE).map_or(0, |start| start + MODULE.len()));
    match passes.trim_start().chars().next() {
        _ if pipeline.contains(APPLY_PATTERNS) => pipeline.to_owned(),
        _ if head.is_empty() && passes.split(' ').any(|word| word.starts_with('-')) => {
            format!("{pipeline} --{APPLY_PATTERNS}")
        }
        None | Some(')') => format!("{head}{APPLY_PATTERNS}{}", passes.trim_start()),
        Some(_) => format!("{head}{APPLY_PATTERNS},{passes}"),
    }
}

/// `pipeline` without that pass, if it leads the list.
pub(crate) fn without_patterns(pipeline: &str) -> &str {
    let rest = pipeline.strip_prefix(APPLY_PATTERNS);
    rest.and_then(|rest| if rest.is_empty() { Some(rest) } else { rest.strip_prefix(',') }).unwrap_or(pipeline)
}
