//! Loops. What one round hands to the next lives in variables.

use super::types::with_sign;
use super::{Lowering, Row};
use crate::dialects::{emitc, scf};
use crate::exec::scalar::Sign;
use crate::ir::{Block, Op, OpSpec, Type, Value};
use crate::rewrite::{Attempt, Cursor, check_loop_nest, require};

pub(super) const PATTERNS: &[Row] = &[
    Row {
        ops: &["scf.for"],
        title: "Convert a counted loop",
        explanation: "It is C's `for`, and each value that it carries lives in a variable. If a bound may be negative, the counter is signed.",
        convert: counted_loop,
    },
    Row {
        ops: &["scf.parallel"],
        title: "Run a parallel loop in order",
        explanation: "Its rounds may run in any order, so a nest of C's `for` will do.",
        convert: parallel_loop,
    },
    Row {
        ops: &["scf.while"],
        title: "Convert a conditional loop",
        explanation: "Both regions go into a `do` loop, the second under the condition, which a variable keeps for the end.",
        convert: conditional_loop,
    },
];

fn counted_loop(this: &mut Lowering, op: Op) -> Attempt {
    let scf::For { body, variable, is_unsigned, .. } = scf::For::of(this, op);
    this.check_assignable(this.results(op))?;
    require!(this.type_of(variable) != Type::I1, "C cannot count in a `bool`");
    if is_unsigned {
        this.go_beyond_mlir()?;
    }
    let operands = this.converted_operands(op);
    let variables = this.result_variables(op);
    this.assign_all(&variables, &operands[3..]);
    let range = range(this, op, &operands, [0, 1, 2], is_unsigned);
    let (own_type, counter_type) = (this.type_of(operands[0]), this.type_of(range[0]));
    load_arguments(this, body, 1, &variables);
    if counter_type == own_type {
        this.convert_block_signature(body, &[[counter_type].into()]);
    } else {
        let counter = new_counter(this, body, counter_type);
        let index = this.with_cursor(Cursor::start_of(this, body), |this| this.cast(counter, own_type));
        this.substitute(variable, &[index]);
        this.set_args(body, &[counter]);
    }
    this.yield_by_assignment(body, &variables);
    let region = this.regions(op)[0];
    let region = this.take_region(region);
    this.replace_with_statement(op, OpSpec::new("emitc.for").operands(&range).region(region), &variables);
    Ok(())
}

fn new_counter(this: &mut Lowering, body: Block, ty: Type) -> Value {
    let loc = this.loc;
    this.add_arg(body, ty, loc)
}

/// The converted bounds and step, in a type in which C compares them as the loop does. `at` says which of the operands
/// of `op` they are.
fn range(this: &mut Lowering, op: Op, operands: &[Value], at: [usize; 3], is_unsigned: bool) -> Vec<Value> {
    let range = at.map(|position| operands[position]);
    let own = this.type_of(range[0]);
    let ty = match is_unsigned {
        true => with_sign(this, own, Sign::Unsigned),
        false if at[..2].iter().all(|&bound| this.facts.range(this, op, bound).min >= 0) => own,
        false => with_sign(this, own, Sign::Signed),
    };
    let in_type = |&value: &Value| {
        let literal = this.inlined_as(value, ty);
        literal.unwrap_or_else(|| this.cast(value, ty))
    };
    range.iter().map(in_type).collect()
}

/// The arguments of `block` from the `first` on are read from `variables` at its start.
fn load_arguments(this: &mut Lowering, block: Block, first: usize, variables: &[Value]) {
    let args = this.args(block).to_vec();
    let load_all = |this: &mut Lowering| variables.iter().map(|&variable| this.load(variable)).collect::<Vec<_>>();
    let values = this.with_cursor(Cursor::start_of(this, block), load_all);
    this.substitute_all(&args[first..], &values);
    this.set_args(block, &args[..first]);
}

fn parallel_loop(this: &mut Lowering, op: Op) -> Attempt {
    this.go_beyond_mlir()?;
    require!(this.results(op).is_empty(), "it has reductions");
    let body = this.body(op).ok_or("it has no body")?;
    let indices = this.args(body).to_vec();
    check_loop_nest(this, op, indices.len())?;
    let operands = this.converted_operands(op);
    for (position, &index) in indices.iter().enumerate() {
        let range = range(this, op, &operands, [0, 1, 2].map(|list| list * indices.len() + position), false);
        let region = this.region_with(|this| _ = this.insert(emitc::yield_op(None)));
        let inner = this.entry_block(region).expect("just made");
        let counter = new_counter(this, inner, this.type_of(range[0]));
        let statement = this.insert(OpSpec::new("emitc.for").operands(&range).region(region));
        if position == 0 {
            this.note_successor(op, statement);
        }
        this.cursor = Cursor::start_of(this, inner);
        let counter = this.cast(counter, this.type_of(operands[0]));
        this.substitute(index, &[counter]);
    }
    this.move_all_but_terminator(body);
    this.erase_converted(op);
    Ok(())
}

fn conditional_loop(this: &mut Lowering, op: Op) -> Attempt {
    this.check_assignable(this.results(op)).and_then(|()| this.check_assignable(this.operands(op)))?;
    let [before, after] = [0, 1].map(|position| this.regions(op)[position]);
    let (head, tail) = this.entry_block(before).zip(this.entry_block(after)).ok_or("it lacks a body")?;
    let results = this.result_variables(op);
    let inits = this.converted_operands(op);
    let carry = |init| {
        let variable = this.variable(this.type_of(init));
        this.assign(variable, init);
        variable
    };
    let carried: Vec<Value> = inits.into_iter().map(carry).collect();
    let goes_on = this.variable(Type::I1);

    load_arguments(this, head, 0, &carried);
    let test = this.last_op(head).expect("a valid region has a terminator");
    this.with_cursor(Cursor::Before(test), |this| {
        let operands = this.converted_operands(test);
        this.assign_all(&results, &operands[1..]);
        this.assign(goes_on, operands[0]);
        let args = this.args(tail).to_vec();
        this.substitute_all(&args, &operands[1..]);
        this.set_args(tail, &[]);
        this.yield_by_assignment(tail, &carried);
        if this.first_op(tail) != this.last_op(tail) {
            let then = this.take_region(after);
            this.when(operands[0], then);
        }
    });
    this.erase_converted(test);

    let condition = this.region_with(|this| {
        let value = this.expression(&[goes_on], |this, captured| this.load(captured[0]));
        this.insert(emitc::yield_op(Some(value)));
    });
    let body = this.take_region(before);
    this.replace_with_statement(op, OpSpec::new("emitc.do").region(body).region(condition), &results);
    Ok(())
}
