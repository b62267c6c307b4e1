//! Splitting the loops of a structured op, so that it takes or gives a tensor in the shape that a reshape has.

use super::{COLLAPSE, is_available, on_tensors, sole_producer};
use crate::dialects::affine::apply_folded;
use crate::dialects::index_list::{self, OpFoldResult};
use crate::dialects::linalg::{self, Structured, sizes_of};
use crate::dialects::tensor::{self, remake, with_shape};
use crate::dialects::views::reassociation::{self, Groups};
use crate::dialects::views::reshapes;
use crate::ir::{AffineMap, DYNAMIC, Ir, Op, Type, Value};
use crate::rewrite::{Attempt, Cursor, Rewriter, require};

pub(super) fn absorb_collapse(rw: &mut Rewriter, op: Op) -> Attempt {
    let it = on_tensors(rw, op)?;
    let collapse = |position: usize| {
        let collapse = sole_producer(rw, it.operands[position]).filter(|&producer| rw.is(producer, COLLAPSE))?;
        (!it.maps[position].results.is_empty()).then_some((position, collapse))
    };
    let (position, collapse) =
        (0..it.input_count).find_map(collapse).ok_or("no input is from a collapse without other users")?;
    let source = rw.operand(collapse, 0);
    let split = Split::plan(rw, &it, position, &reassociation::of(rw, collapse), sizes_of(rw, source))?;
    let sizes = tensor::all_sizes(rw, source);
    let new = split.carry_out(rw, &it, &sizes, Some(source));
    split.replace(rw, &it, new);
    Ok(())
}

pub(super) fn absorb_expansion(rw: &mut Rewriter, op: Op) -> Attempt {
    let source = rw.operand(op, 0);
    let it = on_tensors(rw, sole_producer(rw, source).ok_or("its source has another user, or is an argument")?)?;
    let (output, sizes) = (rw.value_position(source), reshapes::output_shape(rw, op));
    require!(!sizes_of(rw, source).is_empty(), "its source has no dimension");
    let split =
        Split::plan(rw, &it, it.input_count + output, &reassociation::of(rw, op), &index_list::statics(&sizes))?;
    let dynamic_sizes = rw.operands(op)[1..].to_vec();
    make_available(rw, &dynamic_sizes, it.op)?;
    rw.cursor = Cursor::Before(it.op);
    let new = split.carry_out(rw, &it, &sizes, None);
    let result = tensor::cast_to(rw, rw.results(new)[output], rw.result_type(op));
    rw.replace_op(op, &[result]);
    split.replace(rw, &it, new);
    Ok(())
}

/// Moves what computes `values` before `op`, as far as it comes later.
fn make_available(rw: &mut Rewriter, values: &[Value], op: Op) -> Attempt {
    /// No more ops than this are moved.
    const MOST: usize = 64;
    let (mut pending, mut late) = (values.to_vec(), Vec::new());
    while let Some(value) = pending.pop() {
        let definition = rw.defining_op(value);
        if !is_available(rw, value, op) && definition.is_none_or(|it| !late.contains(&it)) {
            let can_move = |&it: &Op| {
                it != op && rw.parent_block(it) == rw.parent_block(op) && !rw.has_regions(it) && rw.is_effect_free(it)
            };
            let definition = definition.filter(can_move).filter(|_| late.len() < MOST);
            late.push(definition.ok_or("a size is not known before the structured op")?);
            pending.extend(rw.operands(late[late.len() - 1]));
        }
    }
    late.sort_by(|&a, &b| (a != b && rw.is_before(b, a)).cmp(&(a != b && rw.is_before(a, b))));
    late.into_iter().for_each(|late| rw.move_op(late, Cursor::Before(op)));
    Ok(())
}

/// How the loops of an op are split.
struct Split {
    /// The operand that has the reshape.
    position: usize,
    /// For each operand, the loop of each dimension.
    loops: Vec<Vec<u32>>,
    /// For each old loop, the new ones.
    parts: Groups,
    /// For each old loop that runs over the reshaped operand, its dimensions on the expanded side.
    reshaped: Vec<Option<std::ops::Range<usize>>>,
}

impl Split {
    /// The operand at `position` is `shape`, collapsed by `groups`.
    fn plan(ir: &Ir, it: &Structured, position: usize, groups: &Groups, shape: &[i64]) -> Attempt<Split> {
        let loops: Option<Vec<Vec<u32>>> = it.maps.iter().map(|map| map.as_projection(ir)).collect();
        let loops = loops.ok_or("an indexing map is more than a list of loops")?;
        let mut reshaped = vec![None; it.loops.len()];
        loops[position].iter().zip(groups).for_each(|(&dim, group)| reshaped[dim as usize] = Some(group.clone()));
        let parts = reassociation::from_lengths(reshaped.iter().map(|group| group.as_ref().map_or(1, |it| it.len())));
        let counts = it.trip_counts(ir);
        let size = |&dim: &u32| {
            let group = reshaped[dim as usize].clone();
            group.map_or(counts[dim as usize], |group| reassociation::joined_size(&shape[group]))
        };
        for (&operand, loops) in it.operands.iter().zip(&loops) {
            let fits = loops.iter().map(size).eq(sizes_of(ir, operand).iter().copied());
            require!(fits, "the type of {} states other sizes than its loops would have", operand);
        }
        Ok(Split { position, loops, parts, reshaped })
    }

    fn new_loops(&self, operand: usize) -> impl Iterator<Item = usize> {
        self.loops[operand].iter().flat_map(|&dim| self.parts[dim as usize].clone())
    }

    fn groups(&self, operand: usize) -> Groups {
        reassociation::from_lengths(self.loops[operand].iter().map(|&dim| self.parts[dim as usize].len()))
    }

    /// Makes the op with split loops at the cursor. `sizes` are those of the expanded side, which may be there as `source`.
    fn carry_out(&self, rw: &mut Rewriter, it: &Structured, sizes: &[OpFoldResult], source: Option<Value>) -> Op {
        // Each dynamic size is asked for, needed or not, since that decides the order of the constants.
        let mut measure = |&operand: &Value| {
            let dynamic = sizes_of(rw, operand).contains(&DYNAMIC);
            if dynamic { tensor::all_sizes(rw, operand) } else { index_list::join(sizes_of(rw, operand), &[]) }
        };
        let measured: Vec<Vec<OpFoldResult>> = it.operands.iter().map(&mut measure).collect();
        let extent = |(group, (operand, dim)): (&Option<std::ops::Range<usize>>, (usize, usize))| match group {
            Some(group) => sizes[group.clone()].to_vec(),
            None => vec![measured[operand][dim]],
        };
        let extents: Vec<OpFoldResult> = self.reshaped.iter().zip(it.loop_bounds(rw)).flat_map(extent).collect();

        let mut operands = it.operands.clone();
        for (position, operand) in operands.iter_mut().enumerate() {
            let sizes: Vec<OpFoldResult> = self.new_loops(position).map(|dim| extents[dim]).collect();
            if let Some(source) = source.filter(|_| position == self.position) {
                *operand = source;
            } else if sizes.len() != self.loops[position].len() {
                let ty = with_shape(rw, rw.type_of(*operand), index_list::statics(&sizes));
                *operand = rw.insert_value(reshapes::expand(rw, *operand, &self.groups(position), &sizes, ty));
            }
        }
        self.build(rw, it, &operands, &extents)
    }

    /// A fill, a copy and a transpose keep their names.
    fn build(&self, rw: &mut Rewriter, it: &Structured, operands: &[Value], extents: &[OpFoldResult]) -> Op {
        let (inputs, outputs) = operands.split_at(it.input_count);
        if matches!(rw.op_name(it.op), "linalg.fill" | "linalg.copy" | "linalg.transpose") {
            let new = remake(rw, it.op, operands, &rw.types_of(outputs));
            if rw.is(new, "linalg.transpose") {
                let mut order = vec![0; extents.len()];
                self.new_loops(0).zip(0..).for_each(|(dim, at)| order[dim] = at);
                rw.set_prop(new, "permutation", rw.ints_attr(Type::I64, order));
            }
            return new;
        }
        let map =
            |operand| AffineMap::projection(rw, extents.len() as u32, self.new_loops(operand).map(|dim| dim as u32));
        let maps = (0..operands.len()).map(map).collect();
        let kinds: Vec<_> =
            it.loops.iter().zip(&self.parts).flat_map(|(&kind, parts)| vec![kind; parts.len()]).collect();
        let body = rw.take_region(rw.regions(it.op)[0]);
        let new = rw.insert(linalg::generic(rw, [inputs, outputs], maps, &kinds, body));
        for index in rw.ops(it.body).filter(|&op| rw.is(op, linalg::INDEX)).collect::<Vec<_>>() {
            rw.at(Cursor::Before(index), |rw| self.join_indices(rw, index, extents));
        }
        new
    }

    /// Computes the index of an old loop from those of its parts.
    fn join_indices(&self, rw: &mut Rewriter, op: Op, extents: &[OpFoldResult]) {
        let dim = rw.int_prop(op, "dim").unwrap_or_default() as usize;
        let parts = self.parts[dim].clone();
        if parts == (dim..dim + 1) {
            return;
        }
        let inner: Vec<Value> = parts.clone().skip(1).map(|part| rw.insert_value(linalg::index(rw, part))).collect();
        let mut joined = OpFoldResult::Dynamic(rw.insert_value(linalg::index(rw, parts.start)));
        let step = rw.affine_add(rw.affine_dim(0), rw.affine_mul(rw.affine_dim(1), rw.affine_symbol(0)));
        for (index, &extent) in inner.into_iter().zip(&extents[parts.start + 1..]) {
            joined = apply_folded(rw, step, &[OpFoldResult::Dynamic(index), joined], &[extent]);
        }
        let joined = joined.materialize(rw);
        rw.replace_op(op, &[joined]);
    }

    /// Replaces the old op with the results of `new`, collapsed again.
    fn replace(&self, rw: &mut Rewriter, it: &Structured, new: Op) {
        let mut results = rw.results(new).to_vec();
        for (output, result) in results.iter_mut().enumerate() {
            let ty = rw.type_of(rw.results(it.op)[output]);
            if rw.type_of(*result) != ty {
                *result = rw.insert_value(reshapes::collapse(rw, *result, &self.groups(it.input_count + output), ty));
            }
        }
        rw.note_successor(it.op, new);
        rw.replace_op(it.op, &results);
    }
}
