//! `linalg-generalize-named-ops`: each named structured op becomes the `linalg.generic` that it stands for.

use super::{Options, Pass};
use crate::dialects::linalg::{self, Structured};
use crate::dialects::tensor;
use crate::ir::{Op, Result};
use crate::rewrite::{Attempt, Greedy, Pattern, PatternSet, Rewriter, require};

pub static PASS: Pass = Pass {
    name: "linalg-generalize-named-ops",
    summary: "Turns named linalg ops, such as `linalg.matmul`, into `linalg.generic`.",
    anchor: None,
    options: &[],
    run,
};

const GENERALIZE: Pattern = Pattern::new(
    "Spell out a named op",
    "The name implies loops, an indexing map for each operand, and a body. `linalg.generic` writes the three out.",
    generalize,
);

fn run(rw: &mut Rewriter, scope: Op, _: &Options) -> Result {
    Greedy::new(PatternSet::default().with_any_op(GENERALIZE)).run(rw, scope).map(drop)
}

fn generalize(rw: &mut Rewriter, op: Op) -> Attempt {
    require!(!rw.is(op, linalg::GENERIC), "it is generic already");
    let it = Structured::of(rw, op).ok_or("it is not a structured op")?;
    let (body, (inputs, outputs)) = (rw.take_region(rw.regions(op)[0]), it.operands.split_at(it.input_count));
    let generic = rw.insert(linalg::generic(rw, [inputs, outputs], it.maps.clone(), &it.loops, body));
    tensor::replace_casting(rw, op, generic);
    Ok(())
}
