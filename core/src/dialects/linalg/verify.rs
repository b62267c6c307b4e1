//! The rules that every structured op obeys.

use super::bodies::Computes;
use super::structured::{Indexing, Structured, element_of, is_container, sizes_of};
use crate::ir::{AffineExpr, DYNAMIC, Ir, Op, Result, Value, bail, counted, ensure, error, msg};

/// For an op with an implied body.
pub(super) fn operand_counts(ir: &Ir, op: Op) -> Result {
    let computes = Computes::required_of(ir, ir.def(op), ir.prop(op, "kind"))?;
    counts(computes, ir.group(op, "inputs").len(), ir.group(op, "outputs").len())
}

pub(super) fn counts(computes: Computes, inputs: usize, outputs: usize) -> Result {
    let (wanted, given) = (counted(computes.input_count(), "input"), [(inputs, "input"), (outputs, "output")]);
    let given = given.map(|(count, noun)| counted(count, noun)).to_vec();
    ensure!((inputs, outputs) == (computes.input_count(), 1), "takes {} and 1 output, but has {}", wanted, given);
    Ok(())
}

/// An op that writes into `outputs` has a result for each that is a tensor.
pub(super) fn destinations(ir: &Ir, op: Op, outputs: &[Value]) -> Result {
    let mut types = ir.types_of(outputs);
    if let Some(&other) = types.iter().find(|&&ty| !is_container(ir, ty)) {
        bail!("needs tensors or memrefs as outputs, but has {}", other);
    }
    types.retain(|&ty| ir.is_tensor(ty));
    let results = ir.types_of(ir.results(op));
    ensure!(results == types, "must return the types of its tensor outputs, {}, but returns {}", types, results);
    Ok(())
}

pub(super) fn structured(ir: &Ir, op: Op) -> Result {
    let Some(it) = Structured::of(ir, op) else { bail!("needs a body") };
    destinations(ir, op, it.outputs())?;
    let types = ir.types_of(&it.operands);
    let (has_tensor, has_buffer) = (types.iter().any(|&ty| ir.is_tensor(ty)), types.iter().any(|&ty| ir.is_memref(ty)));
    ensure!(!(has_tensor && has_buffer), "works on tensors or on memrefs, but has both");
    ensure!(has_tensor || has_buffer || types.is_empty(), "needs a tensor or a memref among its operands");
    if let Some(&unranked) = types.iter().find(|&&ty| is_container(ir, ty) && ir.rank(ty).is_none()) {
        bail!("needs operands of known rank, but has {}", unranked);
    }
    maps(ir, &it)?;
    sizes(ir, &it)?;
    body_arguments(ir, &it)
}

fn maps(ir: &Ir, it: &Structured) -> Result {
    let (maps, operands, loops) = (it.maps.len(), it.operands.len(), it.loops.len());
    ensure!(maps == operands, "has {} for {}", counted(maps, "indexing map"), counted(operands, "operand"));
    for (map, &operand) in it.maps.iter().zip(&it.operands) {
        let (shown, rank) = (|| ir.affine_map_attr(map.clone()), sizes_of(ir, operand).len());
        ensure!(map.symbols == 0, "cannot have symbols in an indexing map, as {} does", shown());
        ensure!(
            map.dims as usize == loops,
            "has {}, but its map {} takes {}",
            counted(loops, "loop"),
            shown(),
            map.dims
        );
        ensure!(map.results.len() == rank, "indexes {}, of rank {}, with {}", operand, rank, shown());
    }
    match it.find_loop_bounds(ir).iter().position(Option::is_none) {
        Some(unbounded) => bail!("has no size for loop `d{}`: no indexing map has it as a result by itself", unbounded),
        None => Ok(()),
    }
}

/// Where all trip counts are known, the first and the last iteration must stay inside each operand.
fn sizes(ir: &Ir, it: &Structured) -> Result {
    let (bounds, trip_counts) = (it.loop_bounds(ir), it.trip_counts(ir));
    if trip_counts.contains(&DYNAMIC) {
        return Ok(());
    }
    let corners = [vec![0; trip_counts.len()], trip_counts.iter().map(|count| count - 1).collect()];
    let reach = |index: AffineExpr| corners.iter().filter_map(|point| ir.affine_evaluate(index, point, &[])).max();
    for (map, &operand) in it.maps.iter().zip(&it.operands) {
        let known = map.results.iter().zip(sizes_of(ir, operand)).enumerate().filter(|(_, (_, size))| **size > 0);
        for (dimension, (&index, &size)) in known {
            let Some(last) = reach(index) else { continue };
            let place = || msg!("dimension {} of {} has size {}", dimension, operand, size);
            match ir.as_affine_dim(index).map(|position| bounds[position as usize]) {
                Some((other, at)) if last != size - 1 => {
                    let other = it.operands[other];
                    let source = msg!("dimension {} of {} has size {}", at, other, sizes_of(ir, other)[at]);
                    bail!("runs one loop over two sizes: {}, and {}", source, place());
                }
                None if last >= size => bail!("reaches index {}, but {}", last, place()),
                _ => {}
            }
        }
    }
    Ok(())
}

fn body_arguments(ir: &Ir, it: &Structured) -> Result {
    let args = ir.args(it.body);
    let (given, wanted) = (args.len(), it.operands.len());
    ensure!(given == wanted, "has a body with {} for {}", counted(given, "argument"), counted(wanted, "operand"));
    for (&arg, &operand) in args.iter().zip(&it.operands) {
        let (given, wanted) = (ir.type_of(arg), element_of(ir, operand));
        if given != wanted {
            let mismatch = error!("takes an element of {}, a {}, as an argument of type {}", operand, wanted, given);
            return Err(mismatch.note(ir.value_loc(arg), msg!("the argument")));
        }
    }
    Ok(())
}

fn structured_parent(ir: &Ir, op: Op) -> Result<Op> {
    let parent =
        ir.parent_op(op).filter(|&parent| ir.record::<Indexing>(parent).is_some() && ir.body(parent).is_some());
    parent.ok_or_else(|| error!("must stand directly in a structured op, such as `linalg.generic`"))
}

pub(super) fn yielded_values(ir: &Ir, op: Op) -> Result {
    let parent = structured_parent(ir, op)?;
    let outputs = &ir.operands(parent)[ir.group(parent, "inputs").len()..];
    let wanted: Vec<_> = outputs.iter().map(|&output| element_of(ir, output)).collect();
    let given = ir.types_of(ir.operands(op));
    ensure!(given == wanted, "gives {}, but the outputs of {} hold {}", given, parent, wanted);
    Ok(())
}

pub(super) fn loop_index(ir: &Ir, op: Op) -> Result {
    let (parent, position) = (structured_parent(ir, op)?, ir.int_prop(op, "dim").unwrap_or_default());
    let loops = Structured::of(ir, parent).map_or(0, |parent| parent.loops.len());
    let exists = (0..loops as i64).contains(&position);
    ensure!(exists, "asks for loop {}, but {} has {}", position, parent, counted(loops, "loop"));
    Ok(())
}
