//! The conversion target: which ops may remain.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::ir::{Ir, Op, OperationName, SideTable, dialect_of};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Legality {
    /// The driver does not touch the op.
    Legal,
    /// The op is folded or rewritten where that is possible, and otherwise stays.
    Unknown,
    /// The op must be folded or rewritten.
    Illegal,
}

type Decide = dyn Fn(&Ir, Op) -> Legality + Send + Sync;

#[derive(Clone)]
enum Rule {
    Always(Legality),
    Dynamic(Arc<Decide>),
}

/// The legality of each op. A rule for an op's name outranks one for its dialect. An op without either is `Unknown`.
#[derive(Clone, Default)]
pub struct ConversionTarget {
    /// By the name of an op or a dialect, or by [`Self::OTHER_OPS`].
    rules: FxHashMap<String, Rule>,
}

impl ConversionTarget {
    /// Stands among names for every op that has no other rule.
    pub const OTHER_OPS: &str = "*";

    /// Makes the ops and dialects with these names legal.
    pub fn legal(self, names: &[&str]) -> Self {
        self.with(names, Rule::Always(Legality::Legal))
    }

    /// Makes the ops and dialects with these names illegal.
    pub fn illegal(self, names: &[&str]) -> Self {
        self.with(names, Rule::Always(Legality::Illegal))
    }

    /// Lets `decide` look at each op that has one of these names, or is of one of these dialects.
    pub fn dynamic(self, names: &[&str], decide: impl Fn(&Ir, Op) -> Legality + Send + Sync + 'static) -> Self {
        self.with(names, Rule::Dynamic(Arc::new(decide)))
    }

    fn with(mut self, names: &[&str], rule: Rule) -> Self {
        self.rules.extend(names.iter().map(|&name| (name.to_owned(), rule.clone())));
        self
    }

    /// The rule for the ops called `name`.
    #[cold]
    fn rule(&self, name: &str) -> &Rule {
        let rule = [name, dialect_of(name), Self::OTHER_OPS].into_iter().find_map(|key| self.rules.get(key));
        rule.unwrap_or(&Rule::Always(Legality::Unknown))
    }
}

/// Looks up the rule for each op name once in a driver's run.
pub(super) struct TargetCache<'t> {
    target: &'t ConversionTarget,
    rules: SideTable<OperationName, Option<&'t Rule>>,
}

impl<'t> TargetCache<'t> {
    pub fn new(target: &'t ConversionTarget) -> Self {
        TargetCache { target, rules: SideTable::default() }
    }

    /// The legality of `op`, if it is still there and the driver has work with it.
    #[inline]
    pub fn unless_legal(&mut self, ir: &Ir, op: Op) -> Option<Legality> {
        let legality = match (!ir.is_erased(op)).then(|| self.rule(ir, op))? {
            Rule::Always(legality) => *legality,
            Rule::Dynamic(decide) => decide(ir, op),
        };
        Some(legality).filter(|&it| it != Legality::Legal)
    }

    /// Whether `op` could be anything but legal, now or after other rewrites.
    pub fn is_in_question(&mut self, ir: &Ir, op: Op) -> bool {
        !matches!(self.rule(ir, op), Rule::Always(Legality::Legal))
    }

    #[inline]
    fn rule(&mut self, ir: &Ir, op: Op) -> &'t Rule {
        self.rules[ir.operation_name_of(op)].get_or_insert_with(|| self.target.rule(ir.op_name(op)))
    }
}
