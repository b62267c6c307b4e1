//! Choices between regions or blocks. C's statements give no values, so results go through variables.

use super::{Lowering, Row};
use crate::dialects::cf;
use crate::dialects::emitc::{self, Predicate};
use crate::ir::{Block, Op, OpSpec, Region, Value};
use crate::rewrite::{Attempt, Cursor};

pub(super) const PATTERNS: &[Row] = &[
    Row {
        ops: &["scf.if", "scf.index_switch"],
        title: "Convert a choice",
        explanation: "A C statement has no results, so each branch assigns to variables that are read afterwards.",
        convert: choice,
    },
    Row {
        ops: &["cf.switch"],
        title: "Test each case in turn",
        explanation: "C is printed from two-way branches, so each case gets a comparison and a block of its own.",
        convert: switch,
    },
    Row {
        ops: &["cf.assert"],
        title: "Abort unless it holds",
        explanation: "A failed assertion stops the program, as `abort` does.",
        convert: assertion,
    },
];

impl Lowering<'_, '_> {
    pub(super) fn check_assignable(&self, values: &[Value]) -> Attempt {
        values.iter().try_for_each(|&value| self.assignable_type(self.type_of(value)).map(drop))
    }

    pub(super) fn result_variables(&mut self, op: Op) -> Vec<Value> {
        let types = self.types_of(self.results(op));
        self.convert_types(&types).unwrap_or(types).into_iter().map(|ty| self.variable(ty)).collect()
    }

    /// `values` are converted.
    pub(super) fn assign_all(&mut self, variables: &[Value], values: &[Value]) {
        variables.iter().zip(values).for_each(|(&variable, &value)| _ = self.assign(variable, value));
    }

    /// Ends `block` by assigning what it yields to `variables`.
    pub(super) fn yield_by_assignment(&mut self, block: Block, variables: &[Value]) {
        let Some(end) = self.last_op(block) else { return };
        self.with_cursor(Cursor::Before(end), |this| {
            let yielded = this.converted_operands(end);
            this.assign_all(variables, &yielded);
            this.insert(emitc::yield_op(None));
        });
        self.erase_converted(end);
    }

    /// `statement` takes the place of `op`, whose results are read from `variables` after it.
    pub(super) fn replace_with_statement(&mut self, op: Op, statement: OpSpec, variables: &[Value]) {
        let statement = self.insert(statement);
        self.note_successor(op, statement);
        let values: Vec<Value> = variables.iter().map(|&variable| self.load(variable)).collect();
        let results = self.results(op).to_vec();
        self.substitute_all(&results, &values);
        self.erase_converted(op);
    }

    /// `if (condition) { then }`.
    pub(super) fn when(&mut self, condition: Value, then: Region) -> Op {
        let otherwise = self.new_region();
        self.insert(OpSpec::new("emitc.if").operand(condition).region(then).region(otherwise))
    }
}

fn choice(this: &mut Lowering, op: Op) -> Attempt {
    this.check_assignable(this.results(op))?;
    let subject = this.converted_operands(op);
    let variables = this.result_variables(op);
    let name = if this.is(op, "scf.if") { "emitc.if" } else { "emitc.switch" };
    let mut statement = OpSpec::new(name).operands(&subject).prop("cases", this.prop(op, "cases"));
    for region in this.regions(op).to_vec() {
        this.entry_block(region).into_iter().for_each(|block| this.yield_by_assignment(block, &variables));
        statement.regions.push(this.take_region(region));
    }
    this.replace_with_statement(op, statement, &variables);
    Ok(())
}

fn switch(this: &mut Lowering, op: Op) -> Attempt {
    this.go_beyond_mlir()?;
    let flag = this.operand(op, 0);
    let region = this.parent_region(op).ok_or("it is in no region")?;
    let following = this.parent_block(op).and_then(|block| this.next_block(block));
    let cases = this.prop(op, "case_values").and_then(|values| this.as_dense(values)).cloned();
    let target = |this: &Lowering, position: usize| {
        (this.successors(op)[position], this.successor_operands(op, position).unwrap_or_default().to_vec())
    };
    for position in 1..this.successors(op).len() {
        let value = cases.as_ref().map(|cases| cases.element(this, position - 1)).expect("a case has a value");
        let value = this.constant_of(value, this.type_of(flag));
        let (is_case, next) = (this.compare(Predicate::Eq, flag, value), this.new_block());
        this.place_block(next, region, following);
        let (block, arguments) = target(this, position);
        this.insert(cf::cond_br(is_case, (block, &arguments), (next, &[])));
        this.cursor = Cursor::EndOf(next);
    }
    let (block, arguments) = target(this, 0);
    this.replace_with(op, cf::br((block, &arguments)));
    Ok(())
}

fn assertion(this: &mut Lowering, op: Op) -> Attempt {
    this.go_beyond_mlir()?;
    let has_failed = this.operator("emitc.logical_not", &[this.operand(op, 0)]);
    let then = this.region_with(|this| {
        this.call("abort", &[], &[]);
        this.insert(emitc::yield_op(None));
    });
    let statement = this.when(has_failed, then);
    this.note_successor(op, statement);
    this.erase_converted(op);
    Ok(())
}
