//! `convert-linalg-to-loops` and `convert-linalg-to-affine-loops`: each structured op on buffers becomes its loop nest, with
//! loads and stores.

use super::Pass;
use crate::dialects::linalg::{LoopKind, Structured};
use crate::dialects::{affine, memref, scf};
use crate::ir::{AffineMap, DYNAMIC, Diagnostic, Ir, Message, Op, OpSpec, Result, Severity, Value, msg};
use crate::rewrite::{Attempt, Greedy, Pattern, PatternFn, PatternSet, Rewriter, check_loop_nest, require};

pub static PASS: Pass = Pass {
    name: "convert-linalg-to-loops",
    summary: "Turns linalg's structured ops on buffers into `scf.for` loops with loads and stores.",
    anchor: None,
    options: &[],
    run: |rw, scope, _| run(rw, scope, |rw, op| spell_out(rw, op, false)),
};

pub static AFFINE: Pass = Pass {
    name: "convert-linalg-to-affine-loops",
    summary: "Turns linalg's structured ops on buffers into `affine.for` loops with loads and stores.",
    anchor: None,
    options: &[],
    run: |rw, scope, _| run(rw, scope, |rw, op| spell_out(rw, op, true)),
};

fn run(rw: &mut Rewriter, scope: Op, spell_out: PatternFn) -> Result {
    let spell_out = Pattern::new(
        "Spell out the loops",
        "A structured op stands for a loop nest that loads an element of each operand, runs the body, and stores what that yields.",
        spell_out,
    );
    let patterns = PatternSet::default().with_canonicalizations_of(&["memref.dim", "tensor.dim", "affine.apply"]);
    Greedy::new(patterns.with_any_op(spell_out)).run(rw, scope)?;
    for op in rw.walk(scope) {
        if let Some(Err(declined)) = Structured::of(rw, op).map(|it| check(rw, op, &it)) {
            let remark = msg!("this {} gets no loops, because {}", op, declined.reason());
            let loc = rw.loc(op);
            rw.report(Diagnostic::new(Severity::Remark, remark).at(loc));
        }
    }
    Ok(())
}

fn check(ir: &Ir, op: Op, it: &Structured) -> Attempt {
    require!(it.operands.iter().any(|&operand| ir.is_memref(ir.type_of(operand))), "it does not work on buffers");
    check_loop_nest(ir, op, it.loops.len())
}

fn spell_out(rw: &mut Rewriter, op: Op, wants_affine: bool) -> Attempt {
    let it = Structured::of(rw, op).ok_or("it is not a structured op")?;
    check(rw, op, &it)?;
    let ranges = loop_ranges(rw, &it);
    let obstacle = ranges.iter().map(|range| range[1]).find(|&size| wants_affine && !affine::is_symbol(rw, size));
    let is_affine = wants_affine && obstacle.is_none();
    let enter =
        |range: [Value; 3]| if is_affine { affine::enter_loop(rw, range[1]) } else { scf::enter_loop(rw, range) };
    let indices: Vec<Value> = ranges.into_iter().map(enter).collect();
    name_indices(rw, &it, &indices);
    rw.explain(|ir| match obstacle {
        Some(size) => {
            msg!("{} The loops are `scf.for`, since {} is no valid symbol.", describe(ir, &it, &indices), size)
        }
        None => describe(ir, &it, &indices),
    });
    if let Some(outermost) = indices.first().and_then(|&index| rw.block_owner(rw.defining_block(index)?)) {
        rw.note_successor(op, outermost);
    }
    let args = rw.args(it.body).to_vec();
    for ((&operand, map), arg) in it.operands.iter().zip(&it.maps).zip(args) {
        if rw.is_used(arg) {
            let element = load_element(rw, operand, map, &indices, is_affine);
            rw.replace_all_uses(arg, element);
            rw.inherit_name(arg, element);
            name_element(rw, operand, element);
        }
    }
    let places: Vec<_> = it.maps[it.input_count..].iter().map(|map| subscripts(rw, map, &indices)).collect();
    let yielded = move_body(rw, &it, &indices);
    for ((value, &output), place) in yielded.into_iter().zip(it.outputs()).zip(places) {
        rw.insert(access(rw, memref::store(value, output, &place), is_affine));
    }
    rw.erase_op(op);
    Ok(())
}

/// Parallel loops count with `%i`, `%j` and so on, and reductions with `%k`, as textbooks have it.
fn name_indices(rw: &mut Rewriter, it: &Structured, indices: &[Value]) {
    let (mut parallel, mut reductions) = ("ijmn".chars(), "klr".chars());
    for (&index, &kind) in indices.iter().zip(&it.loops) {
        let letter =
            if kind == LoopKind::Parallel { parallel.next().unwrap_or('i') } else { reductions.next().unwrap_or('k') };
        rw.name_value(index, |_| letter.into());
    }
}

/// The arguments of an implied body have no names that a reader has seen, so an element is named after its buffer.
fn name_element(rw: &mut Rewriter, buffer: Value, element: Value) {
    if element != buffer && rw.value_name(element).is_none() {
        let name = |ir: &Ir| {
            ir.value_name(buffer)
                .map(|name| ir.text(name))
                .filter(|name| name.starts_with(char::is_alphabetic))
                .map(|name| format!("{name}_elem"))
        };
        rw.name_value(element, |ir| name(ir).unwrap_or_else(|| "elem".into()));
    }
}

/// Says where each indexing map sends the loops' indices, and which loops reduce.
fn describe(ir: &Ir, it: &Structured, indices: &[Value]) -> Message {
    let buffers = it.operands.iter().zip(&it.maps).filter(|(operand, _)| ir.is_memref(ir.type_of(**operand)));
    let place = |(&buffer, map): (&Value, &AffineMap)| match map.as_projection(ir) {
        Some(positions) => {
            let subscripts = positions.iter().map(|&position| msg!("{}", indices[position as usize]));
            let list = subscripts.reduce(|earlier, next| msg!("{}, {}", earlier, next)).unwrap_or("".into());
            msg!("{} at [{}]", buffer, list)
        }
        None => msg!("{} at what {} makes of the indices", buffer, ir.affine_map_attr(map.clone())),
    };
    let maps = msg!("Each operand's indexing map picks its element: {}.", buffers.map(place).collect::<Vec<_>>());
    let reductions = indices.iter().zip(&it.loops).filter(|pair| *pair.1 == LoopKind::Reduction).map(|pair| *pair.0);
    match reductions.collect::<Vec<Value>>() {
        reductions if reductions.is_empty() => maps,
        reductions => msg!(
            "{} It reduces over {}: all those rounds meet at one element of {}, so each loads what the last one stored, \
             and builds on that.",
            maps,
            reductions,
            it.outputs()
        ),
    }
}

/// The lower bound, upper bound and step of each loop. The constants are made in MLIR's order, which shows.
fn loop_ranges(rw: &mut Rewriter, it: &Structured) -> Vec<[Value; 3]> {
    let (bounds, counts) = (it.loop_bounds(rw), it.trip_counts(rw));
    let mut sizes = vec![None; counts.len()];
    let mut dynamic: Vec<usize> = (0..counts.len()).filter(|&position| counts[position] == DYNAMIC).collect();
    dynamic.sort_by_key(|&position| bounds[position]);
    for position in dynamic {
        let (operand, dimension) = bounds[position];
        let dimension = rw.index(dimension as i64);
        sizes[position] = rw.insert_or_fold(memref::dim(it.operands[operand], dimension)).pop();
    }
    let (mut zero, mut one) = (None, None);
    let range = |(size, count): (Option<Value>, i64)| {
        let lower = *zero.get_or_insert_with(|| rw.index(0));
        let upper = size.unwrap_or_else(|| rw.index(count));
        [lower, upper, *one.get_or_insert_with(|| rw.index(1))]
    };
    sizes.into_iter().zip(counts).map(range).collect()
}

/// A scalar operand is its own element.
fn load_element(rw: &mut Rewriter, operand: Value, map: &AffineMap, indices: &[Value], is_affine: bool) -> Value {
    if !rw.is_memref(rw.type_of(operand)) {
        return operand;
    }
    let place = subscripts(rw, map, indices);
    rw.insert_value(access(rw, memref::load(rw, operand, &place), is_affine))
}

/// A load or a store of `memref` as it is, or the affine one with the same indices.
fn access(ir: &Ir, spec: OpSpec<'static>, is_affine: bool) -> OpSpec<'static> {
    if !is_affine {
        return spec;
    }
    let map = AffineMap::identity(ir, spec.group_sizes.last().copied().unwrap_or(0));
    let name = if spec.results.is_empty() { "affine.store" } else { "affine.load" };
    OpSpec { name, props: Default::default(), ..spec }.prop("map", ir.affine_map_attr(map))
}

fn subscripts(rw: &mut Rewriter, map: &AffineMap, indices: &[Value]) -> Vec<Value> {
    let mut subscript = |&result| match rw.as_affine_dim(result) {
        Some(position) => indices[position as usize],
        None => rw.insert_value(affine::apply(rw, AffineMap { results: vec![result], ..*map }, indices)),
    };
    map.results.iter().map(&mut subscript).collect()
}

/// Moves the body's ops to the cursor, and gives what it yields.
fn move_body(rw: &mut Rewriter, it: &Structured, indices: &[Value]) -> Vec<Value> {
    for op in rw.ops(it.body).collect::<Vec<_>>() {
        match rw.op_name(op) {
            "linalg.yield" => return rw.operands(op).to_vec(),
            "linalg.index" => {
                let index = indices[rw.int_prop(op, "dim").unwrap_or_default() as usize];
                rw.replace_op(op, &[index]);
            }
            _ => rw.move_op(op, rw.cursor),
        }
    }
    Vec::new()
}
