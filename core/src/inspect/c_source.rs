//! The final program as C, with the ops that each piece of it came from.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use crate::document::{Diagnostic, Severity};
use crate::emit::{EmitOptions, emit_c};
use crate::ir::{Entity, Op};
use crate::pipeline::Recording;

/// A file that compiles as it is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CSource {
    /// Whether it needs a C++ compiler.
    pub is_cpp: bool,
    /// Their texts, joined, are the whole file, includes first.
    pub pieces: Vec<CPiece>,
}

/// A stretch of C.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CPiece {
    /// The text, which may span lines.
    pub text: String,
    /// The op that printed it and the ops that this one was made from, as in [`Line::op`](crate::diff::Line::op).
    pub ops: Vec<u32>,
}

/// The program after the last pass as a file that compiles, or what is in the way of that.
pub fn c_source(recording: Option<&mut Recording>) -> Result<CSource, Box<Diagnostic>> {
    let Some(recording) = recording.filter(|recording| recording.succeeded()) else {
        let message = "there is no C, because no pipeline has run to its end".to_owned();
        return Err(Box::new(Diagnostic::new(Severity::Error, message)));
    };
    recording.seek(recording.steps.len());
    let ir = &recording.ir;
    let text = emit_c(ir, EmitOptions { standalone: true, ..EmitOptions::default() });
    let text = text.map_err(|error| recording.document.describe(ir, &error))?;
    let (root, sources) = (ir.root(), sources_of_new_ops(recording));
    let lineage = |op| std::iter::successors(Some(op).filter(|&op| op != root), |op| sources.get(op).copied());
    let pieces = text
        .stretches()
        .map(|(text, op)| CPiece { text: text.to_owned(), ops: lineage(op).map(|op| op.index() as u32).collect() });
    Ok(CSource { is_cpp: text.is_cpp, pieces: pieces.collect() })
}

/// For each op that a step made, the older one that it was made from.
///
/// A pattern gives a new op the location of the op that it stands for. That need not be the step's subject: a view that
/// is made while looking at a `return` has the location of the view that it undoes.
fn sources_of_new_ops(recording: &mut Recording) -> FxHashMap<Op, Op> {
    let ir = recording.seek(0);
    let originals = ir.walk(ir.root());
    let original_at: FxHashMap<u32, Op> = originals.iter().rev().map(|&op| (ir.loc(op).offset, op)).collect();
    let mut seen: FxHashSet<Op> = originals.into_iter().collect();
    recording.seek(recording.steps.len());
    let (ir, mut sources) = (&recording.ir, FxHashMap::default());
    for (index, step) in recording.steps.iter().enumerate() {
        let rebuilt: FxHashMap<Op, Op> = step.replaced_ops.iter().map(|&(old, new)| (new, old)).collect();
        for op in recording.touched(&(index..index + 1)).placed.into_iter().filter(|&op| seen.insert(op)) {
            let elsewhere = Some(ir.loc(op).offset).filter(|&offset| offset != ir.loc(step.subject).offset);
            let located = elsewhere.and_then(|offset| original_at.get(&offset).copied()).filter(|&it| it != ir.root());
            let source = rebuilt.get(&op).copied().or(ir.origin(op)).or(located).unwrap_or(step.subject);
            sources.extend((source < op && source != ir.root()).then_some((op, source)));
        }
    }
    sources
}
