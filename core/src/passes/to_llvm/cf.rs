//! `convert-cf-to-llvm`.

use super::{DialectPatterns, INDEX_BITWIDTH, Lowering, Pass, Row, lower, no_preparation};
use crate::dialects::builtin::MODULE;
use crate::dialects::cf;
use crate::dialects::llvm::pointer_type;
use crate::ir::{Attr, AttrKind, Block, Op, OpSpec, Value, dialect_of};
use crate::passes::scf_to_cf::check_room;
use crate::rewrite::{Attempt, Cursor, Types, require};

pub static PASS: Pass = Pass {
    name: "convert-cf-to-llvm",
    summary: "Turns branches into LLVM's, and gives the arguments of the blocks that they lead to llvm types.",
    anchor: Some(MODULE),
    options: &[INDEX_BITWIDTH],
    run: |rewriter, scope, options| lower(rewriter, scope, options, &[&PATTERNS]),
};

pub(super) const PATTERNS: DialectPatterns = DialectPatterns { dialect: "cf", prepare: no_preparation, rows: &[ROWS] };

const ROWS: &[Row] = &[
    Row {
        ops: &["cf.br", "cf.cond_br", "cf.switch"],
        title: "Lower a branch",
        explanation: "LLVM has the same branch. The arguments of the blocks that it leads to get llvm types; in LLVM \
                      IR they are `phi` nodes.",
        convert: branch,
    },
    Row {
        ops: &["cf.assert"],
        title: "Lower an assertion",
        explanation: "If the condition fails, a branch leads to a block that prints the message and aborts.",
        convert: assertion,
    },
];

pub(super) fn br(block: Block, operands: &[Value]) -> OpSpec<'static> {
    OpSpec { name: "llvm.br", ..cf::br((block, operands)) }
}

pub(super) fn cond_br(condition: Value, if_true: (Block, &[Value]), if_false: (Block, &[Value])) -> OpSpec<'static> {
    OpSpec { name: "llvm.cond_br", ..cf::cond_br(condition, if_true, if_false) }
}

fn has_llvm_types(this: &Lowering, block: Block) -> bool {
    this.args(block).iter().all(|&arg| this.llvm_type_of(arg) == this.type_of(arg))
}

fn branch(this: &mut Lowering, op: Op) -> Attempt {
    let successors = this.successors(op).to_vec();
    for &block in successors.iter().filter(|&&block| !has_llvm_types(this, block)) {
        for other in this.edges_into(block).map(|edge| this.edge_source(edge)) {
            require!(dialect_of(this.op_name(other)) == "cf", "a {} also leads to one of its successors", other);
        }
    }
    this.lowered_operands(op);
    for &block in &successors {
        if !has_llvm_types(this, block) {
            convert_block(this, block, op);
        }
    }
    let name = match this.op_name(op) {
        "cf.br" => "llvm.br",
        "cf.cond_br" => "llvm.cond_br",
        _ => "llvm.switch",
    };
    let mut spec = this.spec_like(op, name).operands(&this.lowered_operands(op));
    spec.successors = successors.into();
    if let Some((_, values)) = spec.props.iter_mut().find(|prop| prop.0 == "case_values") {
        // The cases have the flag's type, which has lost its signedness.
        let dense = this.as_dense(*values).expect("the cases of a switch are dense");
        *values = this.dense_attr_from(this.with_element(dense.ty, this.element_of(dense.ty)), dense.data().clone());
    }
    this.finish_with(op, spec)
}

/// Converts the arguments of `block`, and with them what the branches other than `converted` pass to it.
fn convert_block(this: &mut Lowering, block: Block, converted: Op) {
    let types: Vec<Types> = this.args(block).iter().map(|&arg| [this.llvm_type_of(arg)].into()).collect();
    this.convert_block_signature(block, &types);
    let edges = this.edges_into(block).map(|edge| (this.edge_source(edge), this.edge_position(edge)));
    for (branch, successor) in edges.filter(|edge| edge.0 != converted).collect::<Vec<_>>() {
        for position in this.successor_operand_range(branch, successor).unwrap_or_default() {
            let value = this.lowered(this.operand(branch, position));
            this.set_operand(branch, position, value);
        }
    }
}

fn assertion(this: &mut Lowering, op: Op) -> Attempt {
    check_room(this, op)?;
    let puts = this.runtime_function(op, "puts", &[pointer_type(this, 0)], None)?;
    let abort = this.runtime_function(op, "abort", &[], None)?;
    let (AttrKind::String(message, _), Some(next), Some(region)) =
        (this.attr_kind(this.prop(op, "msg").unwrap_or(Attr::UNIT)).clone(), this.next_op(op), this.parent_region(op))
    else {
        return Err("nothing follows it in its block".into());
    };
    let (rest, loc) = (this.split_block(next), this.loc);
    let failure = this.append_block(region, &[], loc);
    this.cursor = Cursor::EndOf(failure);
    let text = this.string_constant(op, "assert_msg", &message);
    this.call_runtime(&puts, &[text]);
    this.call_runtime(&abort, &[]);
    this.insert(OpSpec::new("llvm.unreachable"));
    this.cursor = Cursor::Before(op);
    let condition = this.lowered(this.operand(op, 0));
    this.finish_with(op, cond_br(condition, (rest, &[]), (failure, &[])))
}
