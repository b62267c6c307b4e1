//! `transform-interpreter`: runs a script of the `transform` dialect on the program around it.

mod expressions;
mod handles;
mod matching;
mod patterns;
mod script;

use super::{OptionKind, Options, Pass, PassOption};
use crate::dialects::transform::{HOLDS_SEQUENCES, NAMED_SEQUENCE};
use crate::ir::{Diagnostic, Ir, Op, Result, counted, dialect_of, error, msg, suggest};
use crate::rewrite::Rewriter;

pub static INTERPRETER: Pass = Pass {
    name: "transform-interpreter",
    summary: "Runs the `transform.named_sequence` that the program holds, one script op at a time.",
    anchor: None,
    options: &[
        PassOption {
            name: "disable-expensive-checks",
            summary: "Accepted, as in MLIR. Uses of consumed handles are caught all the same.",
            kind: OptionKind::Flag(false),
        },
        PassOption {
            name: "entry-point",
            summary: "The sequence to start at.",
            kind: OptionKind::Text("__transform_main"),
        },
        PassOption {
            name: "debug-payload-root-tag",
            summary: "Work on the op whose `transform.target_tag` is this, and not on the whole program.",
            kind: OptionKind::Text(""),
        },
    ],
    run: interpret,
};

pub static ERASE_SCHEDULE: Pass = Pass {
    name: "test-transform-dialect-erase-schedule",
    summary: "Removes transform scripts, so that what is left can be lowered further.",
    anchor: None,
    options: &[],
    run: erase_scripts,
};

/// How a script op can fail.
enum Failure {
    /// It changed nothing, and `failures(suppress)` lets the script go on.
    Silenceable(Diagnostic),
    Definite(Diagnostic),
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Failure {
        Failure::Definite(diagnostic)
    }
}

fn interpret(rw: &mut Rewriter, scope: Op, options: &Options) -> Result {
    let entry = entry_point(rw, scope, options.text("entry-point"))?;
    let root = payload_root(rw, scope, options.text("debug-payload-root-tag"))?;
    let inputs = rw.signature(entry).inputs.len();
    if inputs != 1 {
        let fault =
            error!("a script starts with one handle, to the program, but this takes {}", counted(inputs, "argument"));
        return Err(fault.at(rw.loc(entry)));
    }
    script::run(rw, entry, root)
}

fn entry_point(ir: &Ir, scope: Op, name: &str) -> Result<Op> {
    let sequences = ir.find_all(scope, NAMED_SEQUENCE);
    sequences.iter().copied().find(|&op| ir.symbol_name(op) == Some(name)).ok_or_else(|| {
        let other = msg!("the option `entry-point` names another sequence to start at");
        let help = suggest(name, sequences.iter().filter_map(|&op| ir.symbol_name(op))).unwrap_or(other);
        error!("there is no `{} @{}` to run", NAMED_SEQUENCE, name).at(ir.loc(scope)).help(help)
    })
}

fn payload_root(ir: &Ir, scope: Op, tag: &str) -> Result<Op> {
    if tag.is_empty() {
        return Ok(scope);
    }
    let has_tag = |&op: &Op| ir.attr(op, "transform.target_tag").and_then(|attr| ir.as_str(attr)) == Some(tag);
    match ir.walk(scope).into_iter().filter(has_tag).collect::<Vec<_>>()[..] {
        [root] => Ok(root),
        [] => Err(error!("no op has `transform.target_tag = \"{}\"`", tag).at(ir.loc(scope))),
        [first, second, ..] => Err(error!("two ops have the tag `{}`", tag)
            .at(ir.loc(second))
            .note(ir.loc(first), msg!("the first is here"))),
    }
}

fn erase_scripts(rw: &mut Rewriter, scope: Op, _: &Options) -> Result {
    for op in rw.walk(scope).into_iter().skip(1) {
        let holds_only_scripts =
            || rw.attr(op, HOLDS_SEQUENCES).is_some() && rw.children(op).all(|child| is_script(rw, child));
        if rw.is_live(op) && !rw.has_used_result(op) && (is_script(rw, op) || holds_only_scripts()) {
            rw.focus(rw.parent_op(op).unwrap_or(scope));
            rw.erase_op(op);
            rw.step("Erase a script", |_| msg!("This {} steers rewrites, and is no part of the program.", op));
        }
    }
    Ok(())
}

fn is_script(ir: &Ir, op: Op) -> bool {
    dialect_of(ir.op_name(op)) == "transform"
}
