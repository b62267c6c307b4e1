//! Patterns that say vector ops with simpler vector ops, and the two passes that run only such patterns.
//! `convert-vector-to-scf` and `convert-vector-to-llvm` start with them.

mod masks;
mod products;
mod reductions;
mod rows;
mod shapes;
mod slices;
pub mod transfers;

pub use masks::{NARROW_INDICES, UNMASK};
pub use products::CONTRACT_LOWERING;
pub use shapes::TRANSPOSE_LOWERING;

use super::{OptionValue, Options, Pass, PassOption};
use crate::dialects::vector::{
    Contraction, Dim, build, coordinates, dims, lane_count, mask_around, product, reshaped, shape,
};
use crate::dialects::{func, ub};
use crate::ir::{Ir, Op, Result, Type, Value, dialect_of, error, limits};
use crate::rewrite::{Attempt, Cursor, Greedy, Pattern, PatternSet, Rewriter, require};

pub static MASK: Pass = Pass {
    name: "lower-vector-mask",
    summary: "Gives the mask of a `vector.mask` to the transfer or the gather inside it.",
    anchor: Some(func::FUNC),
    options: &[],
    run: |rw, scope, _| apply(rw, scope, PatternSet::of(UNMASK).with_canonicalizations_of(&["vector.mask"]), &[]),
};

pub static MULTI_REDUCTION: Pass = Pass {
    name: "lower-vector-multi-reduction",
    summary: "Turns `vector.multi_reduction` into arithmetic on rows, or into a `vector.reduction` of each row.",
    anchor: Some(func::FUNC),
    options: &[reductions::STRATEGY],
    run: |rw, scope, options| {
        apply(rw, scope, PatternSet::of(reductions::of_many_dims(options)), &["vector.multi_reduction"])
    },
};

/// Patterns, each with the ops that it is for.
pub type Table = &'static [(&'static [&'static str], Pattern)];

/// Rewrites vector ops until only those are left that LLVM has an instruction for.
///
/// It stays a function of its own, so that the page downloads it only for a program with vectors.
#[inline(never)]
pub fn prepare_for_llvm(rw: &mut Rewriter, scope: Op, options: &Options) -> Result {
    let tables = [
        UNMASK,
        masks::makers(options),
        transfers::SORT_ROW,
        transfers::TO_ACCESSES,
        products::contractions(options),
        products::OUTER,
        reductions::of_many_dims(options),
        reductions::PATTERNS,
        rows::PATTERNS,
        shapes::transpositions(options),
        shapes::PATTERNS,
        slices::PATTERNS,
    ];
    let simplified =
        ["mask", "create_mask", "maskedload", "maskedstore", "gather", "scatter", "expandload", "compressstore"];
    let simplified = simplified.map(|name| format!("vector.{name}"));
    let patterns = PatternSet::default().with_canonicalizations_of(&simplified.each_ref().map(String::as_str));
    apply(rw, scope, with_tables(patterns, &tables), &["vector"])
}

pub fn with_tables(patterns: PatternSet, tables: &[Table]) -> PatternSet {
    tables.iter().copied().flatten().fold(patterns, |patterns, (ops, pattern)| patterns.with(ops, pattern.clone()))
}

/// Runs the greedy driver. The patterns take apart the ops, or the ops of the dialects, that `unrolled` names.
pub fn apply(rw: &mut Rewriter, scope: Op, patterns: PatternSet, unrolled: &[&str]) -> Result {
    let mut total = 0usize;
    for op in rw.walk(scope) {
        let name = rw.op_name(op);
        let count = if unrolled.contains(&name) || unrolled.contains(&dialect_of(name)) { pieces(rw, op) } else { 0 };
        if count > limits::UNROLLED {
            let message =
                error!("this {} would be taken apart into {} pieces, and the limit is {}", op, count, limits::UNROLLED);
            return Err(message.at(rw.loc(op)));
        }
        total = total.saturating_add(count as usize);
    }
    Greedy::new(patterns).run_growing(rw, scope, total).map(drop)
}

/// About how many rows or elements the lowering of `op` lists.
fn pieces(ir: &Ir, op: Op) -> i64 {
    const BY_ROWS: &str = "load store maskedload maskedstore gather scatter transfer_read transfer_write extract insert \
                           fma bitcast reduction outerproduct print mask yield";
    if ir.is(op, "vector.contract") {
        let it = Contraction::of(ir, op);
        let row = products::row_loop(&it);
        return product(
            &(0..it.space.len()).filter(|&dim| Some(dim) != row).map(|dim| it.space[dim].0).collect::<Vec<_>>(),
        );
    }
    let by_rows = BY_ROWS.split_whitespace().any(|name| ir.op_name(op).strip_prefix("vector.") == Some(name));
    let count = |&value: &Value| match (by_rows, shape(ir, ir.type_of(value))) {
        _ if ir.as_vector(ir.type_of(value)).is_none() => 0,
        (true, [outer @ .., _]) => product(outer),
        _ => lane_count(ir, ir.type_of(value)),
    };
    ir.operands(op).iter().chain(ir.results(op)).map(count).max().unwrap_or(0)
}

/// The word that a pipeline has chosen for `option`. Under a pass that does not have the option, it is the default.
fn choice<'a>(options: &'a Options, option: &PassOption) -> &'a str {
    if let Some(OptionValue::Text(word)) = options.find(option.name) { word } else { "" }
}

/// The sizes of `dims`, which are about to be unrolled.
pub fn fixed_sizes(dims: &[Dim]) -> Attempt<Vec<i64>> {
    require!(dims.iter().all(|dim| !dim.1), "it would have to be unrolled along a scalable dimension");
    Ok(dims.iter().map(|dim| dim.0).collect())
}

/// The sizes of all dimensions of `ty` but the last.
fn outer_sizes(ir: &Ir, ty: Type) -> Attempt<Vec<i64>> {
    fixed_sizes(dims(ir, ty).split_last().map_or(&[], |(_, outer)| outer))
}

/// Each position in a box of these sizes, in row-major order.
fn positions(sizes: &[i64]) -> impl Iterator<Item = Vec<i64>> {
    (0..product(sizes)).map(|ordinal| coordinates(ordinal, sizes).to_vec())
}

/// What lies at `position` in `value`. At the empty position, that is `value` itself.
fn part(rw: &mut Rewriter, value: Value, position: &[i64]) -> Value {
    if position.is_empty() { value } else { build::extract(rw, value, position) }
}

fn with_part(rw: &mut Rewriter, part: Value, whole: Value, position: &[i64]) -> Value {
    if position.is_empty() { part } else { build::insert(rw, part, whole, position) }
}

/// A value of type `ty` whose first dimensions have `sizes`, with what `make` gives for each position in those.
fn assemble(rw: &mut Rewriter, ty: Type, sizes: &[i64], make: &mut dyn FnMut(&mut Rewriter, &[i64]) -> Value) -> Value {
    if sizes.is_empty() {
        return make(rw, &[]);
    }
    let empty = poison(rw, ty);
    fill(rw, empty, sizes, make)
}

/// `start` with each of its parts replaced. If it is a constant, constant parts fold into it.
fn fill(rw: &mut Rewriter, start: Value, sizes: &[i64], make: &mut dyn FnMut(&mut Rewriter, &[i64]) -> Value) -> Value {
    positions(sizes).fold(start, |whole, position| {
        let part = make(rw, &position);
        with_part(rw, part, whole, &position)
    })
}

fn poison(rw: &mut Rewriter, ty: Type) -> Value {
    rw.insert_value(ub::poison(ty))
}

/// `value`, whose dimensions go with the loops `from`, with those put in the order of `to`.
fn reordered(rw: &mut Rewriter, value: Value, from: &[usize], to: &[usize]) -> Value {
    let permutation: Vec<i64> =
        to.iter().filter_map(|it| Some(from.iter().position(|own| own == it)? as i64)).collect();
    if permutation.is_sorted() { value } else { build::transpose(rw, value, &permutation) }
}

/// A vector with the dimensions `wanted`. Those of `value` become the ones that `from` lists, and the others repeat it.
fn spread(rw: &mut Rewriter, value: Value, from: &[usize], wanted: &[Dim]) -> Value {
    let all: Vec<usize> = (0..wanted.len()).collect();
    let order: Vec<usize> = all.iter().filter(|dim| !from.contains(dim)).chain(from).copied().collect();
    let ty = reshaped(rw, rw.type_of(value), &order.iter().map(|&dim| wanted[dim]).collect::<Vec<_>>());
    let repeated = if ty == rw.type_of(value) { value } else { build::broadcast(rw, value, ty) };
    reordered(rw, repeated, &order, &all)
}

/// Moves the cursor in front of the `vector.mask` around `op`, if there is one, and gives the mask.
fn leave_mask(rw: &mut Rewriter, op: Op) -> Option<Value> {
    let mask = mask_around(rw, op)?;
    rw.cursor = Cursor::Before(rw.parent_op(op)?);
    Some(mask)
}

/// `value` takes the place of `op`, and of the `vector.mask` around it.
pub fn replace(rw: &mut Rewriter, op: Op, value: Value) -> Attempt {
    let root = mask_around(rw, op).and(rw.parent_op(op)).unwrap_or(op);
    rw.replace_op(root, &[value]);
    Ok(())
}
