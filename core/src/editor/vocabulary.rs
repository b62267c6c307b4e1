//! The ops, passes and presets that there are, for help texts, menus and completion.

use serde::{Deserialize, Serialize};

use crate::document::Files;
use crate::passes::{OptionKind, OptionValue, PASSES, PassOption, STAGES};

/// Each preset's name, summary and pipeline.
const PRESETS: &[(&str, &str, &str)] = &[
    ("Clean up", "Simplify, merge what is computed twice, and drop unused functions.", "canonicalize,cse,symbol-dce"),
    (
        "to buffers",
        "Bufferize tensors, free the temporaries, and put the results into out-parameters.",
        "convert-elementwise-to-linalg,eliminate-empty-tensors,one-shot-bufferize{bufferize-function-boundaries \
         allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},cse,canonicalize,\
         buffer-deallocation-pipeline,convert-bufferization-to-memref,add-out-parameter{drop-results},canonicalize",
    ),
    (
        "To branches",
        "Lower linalg, affine and scf to blocks and branches.",
        "convert-linalg-to-loops,lower-affine,convert-scf-to-cf,canonicalize",
    ),
    (
        "to C",
        "Give a kernel on buffers or tensors out-parameters, and lower it to EmitC, from which C is printed.",
        "convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops \
         function-boundary-type-conversion=identity-layout-map},add-out-parameter{drop-results},convert-linalg-to-loops,\
         memref-copy-to-loops,lower-affine,memref-expand,canonicalize,promote-buffers-to-stack,\
         func.func(buffer-deallocation-pipeline),\
         arith-expand,cse,convert-to-emitc{complete},reconcile-unrealized-casts,form-expressions",
    ),
    (
        "to llvm",
        "Lower a program on buffers to the llvm dialect, which `mlir-runner` takes.",
        "convert-linalg-to-loops,convert-vector-to-scf,memref-expand,expand-strided-metadata,lower-affine,\
         convert-scf-to-cf,convert-math-to-llvm,convert-math-to-libm,convert-to-llvm,reconcile-unrealized-casts",
    ),
    (
        "tensors to llvm",
        "Give tensors buffers, and lower the program to the llvm dialect.",
        "convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries},convert-linalg-to-loops,\
         convert-vector-to-scf,memref-expand,expand-strided-metadata,lower-affine,convert-scf-to-cf,\
         convert-math-to-llvm,convert-math-to-libm,convert-to-llvm,reconcile-unrealized-casts",
    ),
];

/// The names that the engine knows.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Vocabulary {
    /// Every op, by its full name.
    pub ops: Vec<Term>,
    /// Every pass.
    pub passes: Vec<PassTerm>,
    /// The stages of a compiler that the passes belong to, in order.
    pub stages: Vec<String>,
    /// Pipelines that are ready to use.
    pub presets: Vec<Preset>,
}

/// A name, and a line on what it means.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Term {
    /// As it is typed.
    pub name: String,
    /// One sentence.
    pub summary: String,
}

/// A pipeline with a name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Preset {
    /// What a menu calls it.
    pub name: String,
    /// One sentence.
    pub summary: String,
    /// As [`Request::pipeline`](crate::playground::Request::pipeline).
    pub pipeline: String,
}

/// A pass and its options.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PassTerm {
    /// As it is typed.
    pub name: String,
    /// One sentence.
    pub summary: String,
    /// The stage of a compiler at which it is used: "Bufferize".
    pub stage: String,
    /// What may stand between its braces.
    pub options: Vec<OptionTerm>,
}

/// An option of a pass.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct OptionTerm {
    /// As it is typed.
    pub name: String,
    /// One sentence.
    pub summary: String,
    /// Its value when it is left out.
    pub default: String,
    /// All its values, if they are few: `true` and `false` for a flag.
    pub choices: Vec<String>,
}

/// Every name that the engine knows.
pub fn vocabulary() -> Vocabulary {
    vocabulary_with(&Files::default())
}

/// The same, with the ops that `files` define.
pub fn vocabulary_with(files: &Files) -> Vocabulary {
    let ops = files.registry().ops().map(|def| Term { name: def.name.clone(), summary: def.summary.clone() });
    let presets = PRESETS.iter().map(|&(name, summary, pipeline)| Preset {
        name: name.into(),
        summary: summary.into(),
        pipeline: pipeline.into(),
    });
    Vocabulary {
        ops: ops.collect(),
        passes: passes(),
        stages: STAGES.iter().map(|stage| stage.0.into()).collect(),
        presets: presets.collect(),
    }
}

/// Every pass, in the order of the alphabet.
pub fn passes() -> Vec<PassTerm> {
    let mut stage = "";
    let passes = PASSES.iter().map(|pass| {
        stage = STAGES.iter().find(|(_, first)| *first == pass.name).map_or(stage, |&(next, _)| next);
        PassTerm {
            name: pass.name.into(),
            summary: pass.summary.into(),
            stage: stage.into(),
            options: pass.options.iter().map(describe_option).collect(),
        }
    });
    let mut passes: Vec<PassTerm> = passes.collect();
    passes.sort_by(|a, b| a.name.cmp(&b.name));
    passes
}

fn describe_option(option: &PassOption) -> OptionTerm {
    let choices = match option.kind {
        OptionKind::Flag(_) => &["true", "false"],
        OptionKind::Choice(choices) => choices,
        OptionKind::Int(_) | OptionKind::Text(_) => &[],
    };
    OptionTerm {
        name: option.name.into(),
        summary: option.summary.into(),
        default: match option.kind.default_value() {
            OptionValue::Flag(flag) => flag.to_string(),
            OptionValue::Int(number) => number.to_string(),
            OptionValue::Text(text) => text,
        },
        choices: choices.iter().map(|&choice| choice.into()).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stages_begin_at_passes_of_the_table_in_order() {
        let starts: Vec<_> = STAGES.iter().map(|stage| PASSES.iter().position(|pass| pass.name == stage.1)).collect();
        assert!(starts[0] == Some(0) && starts.is_sorted_by(|one, next| one < next), "{starts:?}");
    }
}
