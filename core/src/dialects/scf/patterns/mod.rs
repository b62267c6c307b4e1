//! The folds and patterns of `scf`.

mod flow;
mod for_loop;
mod forall;
mod if_else;
mod if_merging;
mod parallel;
mod regions;
mod trip_count;
mod while_loop;

pub use forall::DIM_OF_FORALL;
pub use if_else::drop_empty_else;
pub use regions::spill_blocks;

use crate::ir::{Block, DYNAMIC, Dialect, Ir, Op, OpSpec, Type, Value};
use crate::rewrite::{Cursor, Rewriter};

pub(super) fn define(d: &mut Dialect) {
    if_merging::define(d);
    if_else::define(d);
    regions::define(d);
    for_loop::define(d);
    while_loop::define(d);
    parallel::define(d);
    forall::define(d);
    for name in ["scf.if", "scf.index_switch", "scf.execute_region", "scf.for", "scf.while"] {
        d.extend(name).patterns(&flow::PATTERNS);
    }
}

/// The terminator of a block of a valid op.
pub fn end_of(ir: &Ir, block: Block) -> Op {
    ir.last_op(block).expect("a valid block has a terminator")
}

fn yielded(ir: &Ir, block: Block) -> Vec<Value> {
    ir.operands(end_of(ir, block)).to_vec()
}

fn only_yields(ir: &Ir, block: Block) -> bool {
    ir.first_op(block) == ir.last_op(block)
}

/// Puts the ops of `block`, with `values` for its arguments, in the place of `op`, whose results are what it yields.
fn replace_with_block(rewriter: &mut Rewriter, op: Op, block: Block, values: &[Value]) {
    let terminator = end_of(rewriter, block);
    rewriter.inline_block(block, Cursor::Before(op), values);
    let results = rewriter.operands(terminator).to_vec();
    rewriter.replace_op(op, &results);
    rewriter.erase_op(terminator);
}

fn tensor_cast(value: Value, ty: Type) -> OpSpec<'static> {
    OpSpec::new("tensor.cast").operand(value).result(ty)
}

/// The source of `value`, if that is a `tensor.cast` that only forgets sizes.
fn more_static_source(ir: &Ir, value: Value) -> Option<Value> {
    let source = ir.operand(ir.defined_by(value, "tensor.cast")?, 0);
    let (from, to) = (ir.as_tensor(ir.type_of(source))?, ir.as_tensor(ir.type_of(value))?);
    let only_forgets = from.shape.iter().zip(&to.shape).all(|(from, &to)| *from == to || to == DYNAMIC);
    (only_forgets && from.shape != to.shape && from.encoding == to.encoding).then_some(source)
}

/// Makes a loop carry `source` in place of the operand at `position`, which is a cast of it and is passed to `arg`.
/// The body and the users of the loop get casts back to the old type. Gives the cast in the body.
fn carry_uncast(rewriter: &mut Rewriter, op: Op, position: usize, arg: Value, source: Value) -> Value {
    let (old, new) = (rewriter.type_of(arg), rewriter.type_of(source));
    let result = rewriter.results(op)[rewriter.results(op).len() + position - rewriter.operands(op).len()];
    rewriter.set_operand(op, position, source);
    let mut retype = |value| {
        rewriter.set_type(value, new);
        let cast = rewriter.at(Cursor::after_definition(rewriter, value), |it| it.insert(tensor_cast(value, old)));
        rewriter.replace_uses_if(value, rewriter.result(cast), |ir, slot| ir.user(slot) != cast);
        rewriter.result(cast)
    };
    let inside = retype(arg);
    retype(result);
    inside
}
