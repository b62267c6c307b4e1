//! Loops and conditionals.

use super::expressions::{Expansion, MAX, MIN};
use crate::dialects::affine::{Applied, Bounds, For, If, Parallel};
use crate::dialects::arith::{ATOMIC_KIND, IntPredicate, atomic_identity, atomic_op_name};
use crate::dialects::scf;
use crate::ir::{Attr, Op, OpSpec, Region, Type, Value};
use crate::rewrite::{Attempt, Cursor, Rewriter, decline};

/// The blocks of `region` in a region of their own, with what `terminator` makes of the `affine.yield`'s operands.
fn take_body(
    rewriter: &mut Rewriter,
    region: Region,
    terminator: impl FnOnce(&mut Rewriter, &[Value]) -> OpSpec<'static>,
) -> Region {
    if let Some(old) = rewriter.entry_block(region).and_then(|block| rewriter.last_op(block)) {
        let yielded = rewriter.operands(old).to_vec();
        let new = terminator(rewriter, &yielded);
        rewriter.at(Cursor::Before(old), |rewriter| rewriter.replace_with(old, new));
    }
    rewriter.take_region(region)
}

fn take_yielding_body(rewriter: &mut Rewriter, op: Op, position: usize) -> Region {
    take_body(rewriter, rewriter.regions(op)[position], |_, yielded| scf::yield_op(yielded))
}

pub(super) fn lower_for(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let For { lower, upper, step, inits, .. } = For::of(rewriter, op);
    let (lower, upper, inits) =
        (Expansion::of_all(rewriter, lower)?, Expansion::of_all(rewriter, upper)?, inits.to_vec());
    let bounds = [lower.extremum(rewriter, MAX), upper.extremum(rewriter, MIN), rewriter.index(step)];
    let body = take_yielding_body(rewriter, op, 0);
    rewriter.replace_with(op, scf::for_op(rewriter, bounds, &inits, body));
    Ok(())
}

pub(super) fn lower_if(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let If { set, operands } = If::of(rewriter, op);
    let (sides, constraints) =
        (Expansion::of_all(rewriter, Applied { map: &set.to_map(), operands })?, set.constraints.clone());
    let (zero, mut condition) = (rewriter.index(0), None);
    for constraint in constraints {
        let side = sides.value(rewriter, constraint.expr);
        let holds =
            rewriter.compare(if constraint.is_equality { IntPredicate::Eq } else { IntPredicate::Sge }, side, zero);
        condition = Some(condition.map_or(holds, |earlier| rewriter.arith("arith.andi", earlier, holds)));
    }
    let condition = condition.unwrap_or_else(|| rewriter.literal(Attr::TRUE));
    let regions = [0, 1].map(|position| take_yielding_body(rewriter, op, position));
    rewriter.replace_with(op, scf::if_op(condition, &rewriter.types_of(rewriter.results(op)), regions));
    Ok(())
}

/// How a result of `affine.parallel` is computed: from which value, and by which op.
struct Reduction {
    start: Attr,
    combine: &'static str,
}

impl Reduction {
    fn of(rewriter: &Rewriter, kind: u32, ty: Type) -> Attempt<Reduction> {
        let start =
            atomic_identity(rewriter, kind, ty).filter(|_| rewriter.is_signless_int(ty) || !rewriter.is_int(ty));
        match start.zip(atomic_op_name(kind)) {
            Some((start, combine)) => Ok(Reduction { start, combine }),
            None => decline!("`arith` has no op for its reduction `{}` of {}", ATOMIC_KIND.spell(kind), ty),
        }
    }

    fn region(&self, rewriter: &mut Rewriter, ty: Type) -> Region {
        let (region, loc) = (rewriter.new_region(), rewriter.loc);
        let block = rewriter.append_block(region, &[ty, ty], loc);
        rewriter.at(Cursor::EndOf(block), |rewriter| {
            let combined = rewriter.arith(self.combine, rewriter.args(block)[0], rewriter.args(block)[1]);
            rewriter.insert(scf::reduce_return(combined));
        });
        region
    }
}

pub(super) fn lower_parallel(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let Parallel { lower, upper, steps, reductions, body } = Parallel::of(rewriter, op);
    let types = rewriter.types_of(rewriter.results(op));
    let reductions = reductions.iter().zip(&types).map(|(&kind, &ty)| Reduction::of(rewriter, kind, ty));
    let reductions: Vec<Reduction> = reductions.collect::<Attempt<_>>()?;

    let groups = |bounds: Bounds| -> Attempt<Vec<Expansion>> {
        bounds.groups.iter().map(|group| Expansion::of(rewriter, bounds.all, group)).collect()
    };
    let (mut starts, mut ends) = (Vec::new(), Vec::new());
    for (lower, upper) in groups(lower)?.into_iter().zip(groups(upper)?) {
        starts.push(lower.extremum(rewriter, MAX));
        ends.push(upper.extremum(rewriter, MIN));
    }
    let mut steps: Vec<Value> = steps.into_iter().map(|step| rewriter.index(step)).collect();
    if steps.is_empty() {
        // An `affine.parallel` without dimensions runs once, but `scf.parallel` needs a variable.
        let ([zero, one], loc) = ([0, 1].map(|number| rewriter.index(number)), rewriter.loc);
        (starts, ends, steps) = (vec![zero], vec![one], vec![one]);
        rewriter.add_arg(body, Type::INDEX, loc);
    }
    let inits: Vec<Value> = reductions.iter().map(|reduction| rewriter.literal(reduction.start)).collect();
    let body = take_body(rewriter, rewriter.regions(op)[0], |rewriter, yielded| {
        let regions: Vec<_> =
            reductions.iter().zip(types).map(|(reduction, ty)| reduction.region(rewriter, ty)).collect();
        scf::reduce(yielded, &regions)
    });
    rewriter.replace_with(op, scf::parallel(rewriter, [&starts, &ends, &steps], &inits, body));
    Ok(())
}
