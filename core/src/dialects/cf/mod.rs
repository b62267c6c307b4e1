//! The `cf` dialect: branches between blocks.

mod bufferize;
mod patterns;
mod semantics;
mod switch;
mod switch_patterns;

pub use bufferize::{block_argument_type, bufferize_branches, check_branches};
pub use patterns::substitute_truth;
pub(super) use semantics::define_branches;
pub(super) use switch::{CASE_VALUES, parse_case_value, parse_destination, print_destination, verify as verify_switch};
pub use switch::{case_values, switch};

use super::constraints::*;
use crate::analysis::EffectKind;
use crate::ir::{AttrConstraint, Block, Dialect, Ir, Op, OpSpec, Result, Trait, Type, Value, ensure};

pub(super) const BRANCH_FORMAT: &str = "$dest (`(` $destOperands^ `:` type($destOperands) `)`)? attr-dict";
pub(super) const CONDITIONAL_BRANCH_FORMAT: &str = "$condition (`weights` `(` $branch_weights^ `)`)? `,` $trueDest (`(` $trueDestOperands^ `:` \
     type($trueDestOperands) `)`)? `,` $falseDest (`(` $falseDestOperands^ `:` type($falseDestOperands) `)`)? \
     attr-dict";

pub(super) fn define(d: &mut Dialect) {
    d.op("cf.assert", "Stops the program with a message unless a condition holds.")
        .operand("arg", I1)
        .prop("msg", AttrConstraint::String)
        .format("$arg `,` $msg attr-dict")
        // Stopping the program counts as a write, so that nothing removes the op.
        .effects_with(|_, _, effects| effects.push(EffectKind::Write.on(None)));

    d.op("cf.br", "Jumps to a block, and passes values to its arguments.")
        .operands("destOperands", ANY)
        .successor("dest", "destOperands")
        .format(BRANCH_FORMAT)
        .traits(&[Trait::Terminator])
        .pure();

    d.op("cf.cond_br", "Jumps to the first block if a condition holds, and else to the second.")
        .operand("condition", I1)
        .operands("trueDestOperands", ANY)
        .operands("falseDestOperands", ANY)
        .optional_prop("branch_weights", AttrConstraint::Ints(Type::I32))
        .successor("trueDest", "trueDestOperands")
        .successor("falseDest", "falseDestOperands")
        .format(CONDITIONAL_BRANCH_FORMAT)
        .traits(&[Trait::Terminator])
        .conditional_branch()
        .pure()
        .verify(verify_weights);

    switch::define(d);
    semantics::define(d);
    patterns::define(d);
    switch_patterns::define(d);
    bufferize::define(d);
    d.inlinable();
}

/// A block to jump to, with the values for its arguments.
pub type Target<'a> = (Block, &'a [Value]);

pub fn br((block, operands): Target) -> OpSpec<'static> {
    OpSpec::new("cf.br").operands(operands).successor(block)
}

pub fn cond_br(condition: Value, if_true: Target, if_false: Target) -> OpSpec<'static> {
    let spec = OpSpec::new("cf.cond_br").operand(condition).operands(if_true.1).operands(if_false.1);
    spec.successor(if_true.0).successor(if_false.0)
}

fn verify_weights(ir: &Ir, op: Op) -> Result {
    let weights = ir.ints_prop(op, "branch_weights");
    ensure!(matches!(weights.len(), 0 | 2), "needs one weight for each of its 2 successors, but has {}", weights.len());
    ensure!(weights != [0, 0], "needs a weight that is not zero");
    Ok(())
}
