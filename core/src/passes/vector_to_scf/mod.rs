//! `convert-vector-to-scf`: loops for the transfers and the prints that no single instruction can do.

mod print;
mod transfers;

use super::lower_vector::transfers::{SORT, TRANSFERS};
use super::lower_vector::{UNMASK, apply, with_tables};
use super::{OptionKind, Options, Pass, PassOption};
use crate::dialects::scf;
use crate::dialects::vector::Dim;
use crate::ir::{Op, OpSpec, Region, Result, Type, Value, ensure};
use crate::rewrite::{Cursor, Pattern, PatternSet, Rewriter};
use transfers::Peeling;

pub static PASS: Pass = Pass {
    name: "convert-vector-to-scf",
    summary: "Turns transfers of several rows, and prints of vectors, into `scf` loops.",
    anchor: None,
    options: &[
        PassOption {
            name: "full-unroll",
            summary: "Make a transfer for each row, with no loop and no buffer.",
            kind: OptionKind::Flag(false),
        },
        PassOption {
            name: "target-rank",
            summary: "Leave transfers of at most this many dimensions. With 0, elements are moved one at a time.",
            kind: OptionKind::Int(1),
        },
        PassOption {
            name: "lower-tensors",
            summary: "Also lower transfers on tensors.",
            kind: OptionKind::Flag(false),
        },
    ],
    run,
};

fn run(rw: &mut Rewriter, scope: Op, options: &Options) -> Result {
    let (rank, unrolls) = (options.int("target-rank"), options.flag("full-unroll"));
    ensure!(rank >= 0, "`target-rank` must not be negative, but is {}", rank);
    let peeling =
        Peeling { rank: usize::try_from(rank).unwrap_or(usize::MAX), takes_tensors: options.flag("lower-tensors") };
    let by_rows = match unrolls {
        true => Pattern::from_closure(
            "Unroll a transfer",
            "Each part gets a transfer of its own, which is skipped if the part lies past the end.",
            move |rw, op| peeling.unroll(rw, op),
        ),
        false => Pattern::from_closure(
            "Transfer row by row",
            "A loop moves one row at a time, and skips those that lie past the end. The vector waits in a buffer, \
             since only there can a loop pick a row.",
            move |rw, op| peeling.make_loops(rw, op),
        ),
    };
    let by_elements = Pattern::from_closure(
        "Transfer element by element",
        "The elements do not lie next to each other in memory, or no vectors are wanted, so a loop moves one at a time.",
        move |rw, op| peeling.move_elements(rw, op),
    );
    let patterns = with_tables(PatternSet::default(), &[UNMASK, SORT, print::PATTERNS]);
    apply(
        rw,
        scope,
        patterns.with(TRANSFERS, by_rows).with(TRANSFERS, by_elements),
        if unrolls { TRANSFERS } else { &[] },
    )
}

/// Makes what a region does from its arguments, and gives the value that it yields, if any.
type Body<'a> = &'a mut dyn FnMut(&mut Rewriter, &[Value]) -> Option<Value>;

fn region(rw: &mut Rewriter, types: &[Type]) -> Region {
    let (region, loc) = (rw.new_region(), rw.loc);
    rw.append_block(region, types, loc);
    region
}

fn fill(rw: &mut Rewriter, region: Region, body: Body) {
    let block = rw.only_block(region).expect("the region was made with a block");
    rw.at(Cursor::EndOf(block), |rw| {
        let args = rw.args(block).to_vec();
        let yielded = body(rw, &args);
        rw.insert(scf::yield_op(yielded.as_slice()));
    });
}

/// A loop whose body takes the index and the value that it carries.
fn make_loop(rw: &mut Rewriter, range: [Value; 3], carried: Option<Value>, body: Body) -> Option<Value> {
    let types: Vec<Type> = [Type::INDEX].into_iter().chain(carried.map(|value| rw.type_of(value))).collect();
    let region = region(rw, &types);
    let op = rw.insert(scf::for_op(rw, range, carried.as_slice(), region));
    fill(rw, region, &mut |rw, args| {
        rw.name_value(args[0], |_| "i".into());
        body(rw, args)
    });
    rw.results(op).first().copied()
}

/// Runs `then` if there is no `condition` or it holds, and `otherwise` if not. Both give a value of type `result`.
fn branch(
    rw: &mut Rewriter,
    condition: Option<Value>,
    result: Option<Type>,
    then: Body,
    otherwise: Option<Body>,
) -> Option<Value> {
    let Some(condition) = condition else { return then(rw, &[]) };
    let regions = [region(rw, &[]), if otherwise.is_some() { region(rw, &[]) } else { rw.new_region() }];
    let op = rw.insert(scf::if_op(condition, result.as_slice(), regions));
    fill(rw, regions[0], then);
    otherwise.into_iter().for_each(|otherwise| fill(rw, regions[1], otherwise));
    rw.results(op).first().copied()
}

/// The bounds and the step of a loop along a dimension.
fn range_of(rw: &mut Rewriter, (size, is_scalable): Dim) -> [Value; 3] {
    let (start, mut end) = (rw.index(0), rw.index(size));
    if is_scalable {
        let vscale = rw.insert_value(OpSpec::new("vector.vscale").result(Type::INDEX));
        end = rw.arith("arith.muli", vscale, end);
    }
    [start, end, rw.index(1)]
}
