//! MLIR folds each op before it tries to convert it, and so does this.

use super::Lowering;
use crate::ir::{Entity, Op, OpSpec, Result, Value, dialect_of};
use crate::rewrite::{Fold, Folded};

/// In a graph region, an op can fold in place for ever round a cycle of casts.
const MOST_FOLDS: usize = 32;

impl Lowering<'_, '_> {
    /// From last to first: in MLIR a fold sees its operands as they were, not what they have folded to.
    pub(super) fn fold_all(&mut self, scope: Op) -> Result {
        for op in self.walk(scope).into_iter().skip(1).rev() {
            if !self.is_erased(op) && dialect_of(self.op_name(op)) != "emitc" && !self.is(op, "arith.constant") {
                self.focus(op);
                for _ in 0..MOST_FOLDS {
                    if !self.fold(op)? {
                        break;
                    }
                }
            }
        }
        Ok(())
    }

    /// Makes a step of one fold, and tells whether the op is there to be folded again.
    fn fold(&mut self, op: Op) -> Result<bool> {
        let first_new = self.op_count();
        let Some((rule, fold)) = self.try_fold(op) else { return Ok(false) };
        self.unseen_by_mlir.extend((first_new..self.rw.op_count()).map(Op::from_index));
        if let Fold::Results(results) = &fold {
            let Some(plan) = self.plan(op, results) else { return Ok(false) };
            let values: Vec<Value> = plan.into_iter().map(|it| it.unwrap_or_else(|it| self.insert_value(it))).collect();
            self.replace_op(op, &values);
        }
        self.valid_step(rule.title, |_| rule.explanation.into())?;
        Ok(matches!(fold, Fold::InPlace))
    }

    /// For each result, the value or the constant to make. A constant that C cannot say is no gain.
    fn plan(&self, op: Op, results: &[Folded]) -> Option<Vec<Result<Value, OpSpec<'static>>>> {
        let plan = results.iter().zip(self.results(op)).map(|(&folded, &result)| match folded {
            Folded::Value(value) => Some(Ok(value)),
            Folded::Constant(constant) => {
                let ty = self.type_of(result);
                let spec = self.constant_spec(op, constant, ty)?;
                (spec.name == "arith.constant" && self.c_type(ty).is_ok()).then_some(Err(spec))
            }
        });
        plan.collect()
    }
}
