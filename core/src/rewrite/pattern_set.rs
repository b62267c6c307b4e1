//! Sets of patterns, which a pass hands to a driver.

use rustc_hash::FxHashMap;

use super::{Canonicalizations, Pattern};
use crate::ir::{Ir, Op};

/// Patterns, each with the ops that it is tried on. The set owns them, so they may be made at run time.
#[derive(Clone, Default)]
pub struct PatternSet {
    by_root: FxHashMap<String, Vec<Pattern>>,
    for_any_op: Vec<Pattern>,
    canonicalized: Canonicalized,
    /// The titles and labels of the folds and patterns to leave out.
    disabled: Vec<String>,
    /// The titles and labels of the only patterns to try, unless it is empty. Folds apply regardless.
    enabled: Vec<String>,
}

/// The ops whose canonicalization patterns belong to a set. Those are looked up when such an op is met, so that a set
/// defines no dialect that the program does not use.
#[derive(Clone)]
enum Canonicalized {
    All,
    Only(Vec<String>),
}

impl Default for Canonicalized {
    fn default() -> Self {
        Canonicalized::Only(Vec::new())
    }
}

impl PatternSet {
    /// The set of a table, whose rows each have a pattern and the names of the ops that it is for.
    pub fn of(table: &[(&[&str], Pattern)]) -> PatternSet {
        table.iter().fold(PatternSet::default(), |set, (roots, pattern)| set.with(roots, pattern.clone()))
    }

    /// Adds a pattern for the ops with these names.
    pub fn with(mut self, roots: &[&str], pattern: Pattern) -> Self {
        for &root in roots {
            self.by_root.entry(root.to_owned()).or_default().push(pattern.clone());
        }
        self
    }

    /// Adds a pattern that is tried on every op, such as one that asks for an interface.
    pub fn with_any_op(mut self, pattern: Pattern) -> Self {
        self.for_any_op.push(pattern);
        self
    }

    /// Adds the canonicalization patterns of every op.
    pub fn with_canonicalizations(self) -> Self {
        PatternSet { canonicalized: Canonicalized::All, ..self }
    }

    /// Adds the canonicalization patterns of the ops with these names.
    pub fn with_canonicalizations_of(mut self, roots: &[&str]) -> Self {
        if let Canonicalized::Only(names) = &mut self.canonicalized {
            names.extend(roots.iter().map(|&root| root.to_owned()));
        }
        self
    }

    /// Leaves out the folds and patterns that have one of these titles or labels.
    pub fn without<'a>(mut self, names: impl IntoIterator<Item = &'a str>) -> Self {
        self.disabled.extend(names.into_iter().map(str::to_owned));
        self
    }

    /// Leaves out the patterns that have none of these titles or labels, if there are any.
    pub fn only<'a>(mut self, names: impl IntoIterator<Item = &'a str>) -> Self {
        self.enabled.extend(names.into_iter().map(str::to_owned));
        self
    }

    pub(super) fn allows_fold(&self, title: &str) -> bool {
        self.disabled.iter().all(|name| name != title)
    }

    /// The patterns to try on `op`: the higher benefits first, and equal ones in the order in which they were added.
    pub(super) fn for_op(&self, ir: &Ir, op: Op) -> Vec<Pattern> {
        let name = ir.op_name(op);
        let is_canonicalized = match &self.canonicalized {
            Canonicalized::All => true,
            Canonicalized::Only(names) => names.iter().any(|root| root == name),
        };
        let canonical = ir.record::<Canonicalizations>(op).filter(|_| is_canonicalized).map(|record| &record.0);
        let all = self.by_root.get(name).into_iter().chain(canonical).flatten().chain(&self.for_any_op);
        let mut patterns: Vec<Pattern> = Vec::new();
        for pattern in all.filter(|pattern| self.allows(name, pattern)) {
            patterns.insert(patterns.partition_point(|earlier| earlier.benefit >= pattern.benefit), pattern.clone());
        }
        patterns
    }

    /// A name may be narrowed to one op, as in `scf.if: Take a constant branch`.
    fn allows(&self, op: &str, pattern: &Pattern) -> bool {
        let is_called = |name: &String| {
            pattern.is_called(name.strip_prefix(op).and_then(|it| it.strip_prefix(": ")).unwrap_or(name))
        };
        let is_among = |names: &[String]| names.iter().any(is_called);
        !is_among(&self.disabled) && (self.enabled.is_empty() || is_among(&self.enabled))
    }
}
