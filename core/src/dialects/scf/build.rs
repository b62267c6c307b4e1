//! Specs of `scf` ops. Each takes regions that belong to no op yet; their blocks may be filled in later.

use crate::ir::{Ir, OpSpec, Region, Type, Value};
use crate::rewrite::{Cursor, Rewriter};

pub fn yield_op(values: &[Value]) -> OpSpec<'static> {
    OpSpec::new("scf.yield").operands(values)
}

/// The body takes the induction variable, and then one argument for each of `inits`.
pub fn for_op(ir: &Ir, [lower, upper, step]: [Value; 3], inits: &[Value], body: Region) -> OpSpec<'static> {
    let spec = OpSpec::new("scf.for").operand(lower).operand(upper).operand(step).operands(inits);
    spec.results(&ir.types_of(inits)).region(body)
}

/// Without results, the second region may have no block.
pub fn if_op(condition: Value, results: &[Type], [then, otherwise]: [Region; 2]) -> OpSpec<'static> {
    OpSpec::new("scf.if").operand(condition).results(results).region(then).region(otherwise)
}

/// The body takes the induction variables, and ends with [`reduce`].
pub fn parallel(ir: &Ir, [lower, upper, step]: [&[Value]; 3], inits: &[Value], body: Region) -> OpSpec<'static> {
    let spec = OpSpec::new("scf.parallel").operands(lower).operands(upper).operands(step).operands(inits);
    spec.results(&ir.types_of(inits)).region(body)
}

/// Each value has a region that takes two of its type, and ends with [`reduce_return`].
pub fn reduce(values: &[Value], reductions: &[Region]) -> OpSpec<'static> {
    reductions.iter().fold(OpSpec::new("scf.reduce").operands(values), |spec, &region| spec.region(region))
}

pub fn reduce_return(value: Value) -> OpSpec<'static> {
    OpSpec::new("scf.reduce.return").operand(value)
}

/// Makes an empty `scf.for`, moves the cursor into it, and gives its index.
pub fn enter_loop(rw: &mut Rewriter, range: [Value; 3]) -> Value {
    let (region, loc) = (rw.new_region(), rw.loc);
    let body = rw.append_block(region, &[Type::INDEX], loc);
    rw.insert(for_op(rw, range, &[], region));
    let end = rw.move_cursor(Cursor::EndOf(body)).insert(yield_op(&[]));
    rw.cursor = Cursor::Before(end);
    let index = rw.args(body)[0];
    rw.name_value(index, |_| "i".into());
    index
}

/// Makes an `scf.if` at the cursor that runs one op.
pub fn insert_if(rw: &mut Rewriter, condition: Value, body: OpSpec) {
    let regions = [rw.new_region(), rw.new_region()];
    let then = rw.append_block(regions[0], &[], rw.loc);
    rw.insert(if_op(condition, &[], regions));
    rw.at(Cursor::EndOf(then), |rw| [rw.insert(body), rw.insert(yield_op(&[]))]);
}

/// Fills a block at the cursor, and gives what it is to yield.
pub type Branch<'a> = &'a dyn Fn(&mut Rewriter) -> Vec<Value>;

/// Makes an `scf.if` with two branches at the cursor, and gives its results.
pub fn insert_if_else(rw: &mut Rewriter, condition: Value, results: &[Type], branches: [Branch; 2]) -> Vec<Value> {
    let regions = [rw.new_region(), rw.new_region()];
    let op = rw.insert(if_op(condition, results, regions));
    for (region, fill) in regions.into_iter().zip(branches) {
        let block = rw.append_block(region, &[], rw.loc);
        rw.at(Cursor::EndOf(block), |rw| {
            let values = fill(rw);
            rw.insert(yield_op(&values));
        });
    }
    rw.results(op).to_vec()
}
