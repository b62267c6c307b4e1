//! What is known of a change besides the text of its two sides.

use rustc_hash::{FxHashMap, FxHashSet};

use super::sheet::Subject;

#[derive(Default)]
pub struct Remarks {
    /// What was inserted or moved, whether or not it ended up elsewhere.
    pub placed: FxHashSet<Subject>,
    /// What the step speaks of, which is kept in view even if it did not change.
    pub mentioned: FxHashSet<Subject>,
    /// The op that the pass was looking at, if the change is a single step.
    pub subject: Option<Subject>,
    pub labels: FxHashMap<Subject, &'static str>,
    /// For an op that was built in place of another, that other.
    pub predecessors: FxHashMap<Subject, Subject>,
    /// For a value that took the uses and the name of another, that other. Their users do not read as changed.
    pub namesakes: FxHashMap<u32, u32>,
}
