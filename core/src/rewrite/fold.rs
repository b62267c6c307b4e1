//! Folds: rewrites that make no op, but find a result to be a constant or a value that is already there.

use smallvec::{SmallVec, smallvec};

use super::Rewriter;
use crate::ir::{Attr, Ir, Op, OpDef, OpSpec, Trait, Type, Value, dialect_of};

/// What a result turns out to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Folded {
    Value(Value),
    Constant(Attr),
}

pub enum Fold {
    /// The op itself was made simpler, and stays.
    InPlace,
    /// One for each result.
    Results(SmallVec<[Folded; 2]>),
}

impl From<Folded> for Fold {
    fn from(only: Folded) -> Fold {
        Fold::Results(smallvec![only])
    }
}

impl From<Value> for Fold {
    fn from(value: Value) -> Fold {
        Folded::Value(value).into()
    }
}

impl From<Attr> for Fold {
    fn from(constant: Attr) -> Fold {
        Folded::Constant(constant).into()
    }
}

/// May edit only its own op, and only if it then gives [`Fold::InPlace`].
pub type FoldFn = fn(&mut Ir, Op) -> Option<Fold>;

#[derive(Clone, Copy)]
pub struct FoldRule {
    /// The title of its steps: "Add zero".
    pub title: &'static str,
    /// One sentence on why the fold is right.
    pub explanation: &'static str,
    /// Completes "it needs ..." in the answer to "Why not?": "0 on the right".
    pub needs: &'static str,
    pub apply: FoldFn,
}

#[derive(Default)]
struct Folds(Vec<FoldRule>);

/// A dialect's record: the op that stands for a constant that one of its ops folded to.
pub struct ConstantMaker(pub fn(&Ir, Attr, Type) -> Option<OpSpec<'static>>);

/// Whether a fold may make this constant. If not, the fold does not apply.
pub type ConstantFilter = fn(&Rewriter, &OpSpec) -> bool;

impl OpDef {
    /// Adds a fold. An op's folds are tried in order, and the first that applies counts.
    pub fn fold(
        &mut self,
        title: &'static str,
        explanation: &'static str,
        needs: &'static str,
        apply: FoldFn,
    ) -> &mut Self {
        self.folds(&[FoldRule { title, explanation, needs, apply }])
    }

    pub fn folds(&mut self, rules: &[FoldRule]) -> &mut Self {
        self.update(|all: &mut Folds| all.0.extend_from_slice(rules))
    }

    /// Its own folds, then those that follow from its traits.
    pub fn fold_rules(&self) -> impl Iterator<Item = &FoldRule> {
        let implied = TRAIT_FOLDS.iter().filter(|(needed, _)| self.has(*needed)).map(|(_, rule)| rule);
        self.record::<Folds>().map_or(&[][..], |folds| &folds.0).iter().chain(implied)
    }
}

static TRAIT_FOLDS: [(Trait, FoldRule); 3] = [
    (
        Trait::Commutative,
        FoldRule {
            title: "Move constants right",
            explanation: "The operands commute, and other rewrites look for a constant only on the right.",
            needs: "a constant to the left of an operand that is none",
            apply: constants_right,
        },
    ),
    (
        Trait::Idempotent,
        FoldRule {
            title: "Drop a repetition",
            explanation: "The op is idempotent: `a & a` and `a | a` are both `a`.",
            needs: "two equal operands, or a single one that the same op gives",
            apply: idempotent,
        },
    ),
    (
        Trait::Involution,
        FoldRule {
            title: "Cancel a pair",
            explanation: "Doing this twice undoes it.",
            needs: "an operand that the same op gives",
            apply: involution,
        },
    ),
];

fn constants_right(ir: &mut Ir, op: Op) -> Option<Fold> {
    let is_constant = |value: &Value| ir.constant(*value).is_some();
    if ir.operands(op).is_sorted_by_key(is_constant) {
        return None;
    }
    let mut operands = ir.operands(op).to_vec();
    operands.sort_by_key(is_constant);
    ir.set_operands(op, &operands);
    Some(Fold::InPlace)
}

fn idempotent(ir: &mut Ir, op: Op) -> Option<Fold> {
    match *ir.operands(op) {
        [only] => ir.defined_by(only, ir.op_name(op)).map(|_| only.into()),
        [left, right] => (left == right).then(|| left.into()),
        _ => None,
    }
}

fn involution(ir: &mut Ir, op: Op) -> Option<Fold> {
    ir.defined_by(ir.operand(op, 0), ir.op_name(op)).map(|inner| ir.operand(inner, 0).into())
}

impl Ir {
    /// What `value` is, if a constant op defines it.
    #[inline]
    pub fn constant(&self, value: Value) -> Option<Attr> {
        self.prop(self.defining_op(value).filter(|&op| self.has_trait(op, Trait::ConstantLike))?, "value")
    }

    /// The constant that `value` is, if it is an integer or index that fits 64 bits.
    pub fn constant_int(&self, value: Value) -> Option<i64> {
        self.as_int(self.constant(value)?)
    }

    /// The outcome of the first fold that applies to `op`.
    fn try_fold(&mut self, op: Op) -> Option<Fold> {
        self.shared_def(op).fold_rules().find_map(|rule| self.apply_fold(op, rule))
    }

    #[inline]
    pub(super) fn apply_fold(&mut self, op: Op, rule: &FoldRule) -> Option<Fold> {
        match (rule.apply)(self, op)? {
            // In a graph region or an unreachable block, an op may be its own operand.
            Fold::Results(results) if self.results(op).iter().any(|&own| results.contains(&Folded::Value(own))) => None,
            fold => Some(fold),
        }
    }

    /// The op with which the dialect of `op` materializes `constant`.
    pub fn constant_spec(&self, op: Op, constant: Attr, ty: Type) -> Option<OpSpec<'static>> {
        let dialect = self.registry().dialect(dialect_of(self.op_name(op)))?;
        dialect.records::<ConstantMaker>().find_map(|maker| maker.0(self, constant, ty))
    }
}

impl Rewriter<'_> {
    /// The results of an op made at the cursor, or what they fold to at once.
    pub fn insert_or_fold(&mut self, spec: OpSpec) -> Vec<Value> {
        let op = self.ir.create_op(&spec, self.loc);
        let (block, next) = self.cursor.position(self.ir);
        self.ir.place_op(op, block, next);
        if let Some(values) = self.fold_to_values(op) {
            self.ir.erase_op(op);
            return values;
        }
        self.announce(super::Event::Inserted(op));
        self.ir.results(op).to_vec()
    }

    /// Applies one of the op's folds, with constants made at the cursor, and tells whether it did.
    #[inline]
    pub fn fold_by(&mut self, op: Op, rule: &FoldRule) -> bool {
        self.ir.apply_fold(op, rule).is_some_and(|fold| self.carry_out(op, fold))
    }

    fn carry_out(&mut self, op: Op, fold: Fold) -> bool {
        match fold {
            Fold::InPlace => self.announce(super::Event::Modified(op)),
            Fold::Results(results) => {
                let Some(values) = self.materialize(op, &results) else { return false };
                self.replace_op(op, &values);
            }
        }
        true
    }

    /// Folds `op` as far as it goes, and gives what can replace its results, with constants made at the cursor.
    pub fn fold_to_values(&mut self, op: Op) -> Option<Vec<Value>> {
        let results = loop {
            if let Fold::Results(results) = self.ir.try_fold(op)? {
                break results;
            }
        };
        self.materialize(op, &results)
    }

    /// Values for what `op` folded to; `None`, with nothing made, if one of the constants cannot be made.
    pub(super) fn materialize(&mut self, op: Op, results: &[Folded]) -> Option<Vec<Value>> {
        let types = self.ir.types_of(self.ir.results(op));
        let plan = results.iter().zip(types).map(|(&folded, ty)| match folded {
            Folded::Value(value) => Some(Ok(value)),
            Folded::Constant(constant) => {
                self.ir.constant_spec(op, constant, ty).filter(|spec| (self.accepts_constant)(self, spec)).map(Err)
            }
        });
        let plan: Vec<Result<Value, OpSpec>> = plan.collect::<Option<_>>()?;
        Some(plan.into_iter().map(|existing| existing.unwrap_or_else(|spec| self.insert_value(spec))).collect())
    }
}
