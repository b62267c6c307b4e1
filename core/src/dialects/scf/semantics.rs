//! What the ops of `scf` do. Parallel loops run in the order of their indices.

use super::{For, forall_args, forall_bounds};
use crate::dialects::index_list;
use crate::exec::scalar::Sign;
use crate::exec::{Compiler, Counted, Slot, Test, runs_region, yields};
use crate::ir::{Dialect, Op};

pub(super) fn define(d: &mut Dialect) {
    for name in ["scf.yield", "scf.condition", "scf.reduce.return"] {
        d.extend(name).semantics(yields);
    }
    d.extend("scf.execute_region").semantics(runs_region);
    d.extend("scf.if").semantics(|c, _| {
        let condition = c.get("condition");
        c.choose_region(Test::IsTrue(condition));
    });
    d.extend("scf.index_switch").semantics(|c, op| {
        let (ir, selector, results) = (c.ir, c.get("arg"), c.results());
        let region = |case: Option<usize>| ir.regions(op)[case.map_or(0, |case| case + 1)];
        c.switch(selector, ir.ints_prop(op, "cases"), |c, case| c.region(region(case), &results));
    });
    d.extend("scf.for").semantics(for_loop);
    d.extend("scf.while").semantics(while_loop);
    d.extend("scf.parallel").semantics(parallel);
    d.extend("scf.reduce").semantics(reduce);
    d.extend("scf.forall").semantics(forall);
    d.extend("scf.forall.in_parallel").semantics(|c, op| {
        let ir = c.ir;
        ir.children(op).for_each(|insertion| c.compile(insertion));
    });
}

fn for_loop(c: &mut Compiler, op: Op) {
    let For { lower, upper, step, inits, is_unsigned, variable, carried, .. } = For::of(c.ir, op);
    let Some(width @ 1..=64) = c.ir.int_width(c.ir.type_of(variable)) else { return c.unsupported() };
    let [counter, lower, upper, step] = [variable, lower, upper, step].map(|value| c.slot(value));
    let sign = if is_unsigned { Sign::Unsigned } else { Sign::Signed };
    c.carry(Counted { counter, lower, upper, step, width, sign }, inits, carried);
}

fn while_loop(c: &mut Compiler, op: Op) {
    let (before, after) = (c.ir.regions(op)[0], c.ir.regions(op)[1]);
    let (inits, carried, results, goes_on) = (c.operands(), c.arguments(before), c.results(), c.temporary());
    let (again, done) = (c.label(), c.label());
    c.pass_operands(&carried, &inits);
    c.place(again);
    c.region(before, &[&[goes_on], &results[..]].concat());
    c.jump_on(done, Test::IsFalse(goes_on));
    let parameters = c.arguments(after);
    c.assign(&parameters, &results);
    c.release_tensors(c.ir.results(op));
    c.region(after, &carried);
    c.jump(again);
    c.place(done);
}

fn parallel(c: &mut Compiler, op: Op) {
    let body = c.ir.regions(op)[0];
    let (results, inits, counters) = (c.results(), c.group("initVals"), c.arguments(body));
    let loops = loops(&counters, ["lowerBound", "upperBound", "step"].map(|name| c.group(name)));
    c.assign(&results, &inits);
    c.parallel(&loops, |c| c.region(body, &[]));
}

/// The loop's results hold what has been reduced so far.
fn reduce(c: &mut Compiler, op: Op) {
    let ir = c.ir;
    let totals = c.slots(ir.parent_op(op).map_or(&[], |parallel| ir.results(parallel)));
    for ((total, value), &region) in totals.into_iter().zip(c.operands()).zip(ir.regions(op)) {
        c.depends_on_order();
        c.in_any_order(|c| c.apply(region, &[total, value], &[total]));
    }
}

/// The results gather what the threads insert. A thread reads its shared outputs from there too, so that reading or
/// writing what another thread writes is a race, as it is once they are buffers.
fn forall(c: &mut Compiler, op: Op) {
    let (ir, results) = (c.ir, c.results());
    let (variables, shared) = forall_args(ir, op);
    let (counters, arguments) = (c.slots(variables), c.slots(shared));
    let loops = loops(&counters, forall_bounds(ir, op).map(|bounds| index_list::slots(c, &bounds)));
    for (&result, &output) in results.iter().zip(ir.group(op, "outputs")) {
        c.own(result, output);
        c.watch(result, true);
    }
    c.parallel(&loops, |c| {
        c.assign(&arguments, &results);
        c.region(ir.regions(op)[0], &[]);
    });
    c.release_tensors(shared);
    results.into_iter().for_each(|result| c.watch(result, false));
}

fn loops(counters: &[Slot], [lower, upper, step]: [Vec<Slot>; 3]) -> Vec<Counted> {
    (0..counters.len()).map(|dim| Counted::of_index(counters[dim], lower[dim], upper[dim], step[dim])).collect()
}
