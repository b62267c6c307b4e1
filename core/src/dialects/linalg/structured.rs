//! What all structured ops are at heart: a nest of loops, a map from those to each operand, and a scalar body.

use crate::ir::{AffineExpr, AffineMap, Block, DYNAMIC, Ir, Op, Type, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LoopKind {
    Parallel,
    Reduction,
}

/// The loops of an op, and a map for each operand.
pub(super) type LoopsAndMaps = (Vec<LoopKind>, Vec<AffineMap>);

/// The record that makes an op structured.
pub struct Indexing(pub(super) fn(&Ir, Op) -> LoopsAndMaps);

/// Any structured op, seen as the `linalg.generic` that it stands for.
pub struct Structured {
    pub op: Op,
    /// The inputs, then the outputs.
    pub operands: Vec<Value>,
    pub input_count: usize,
    pub loops: Vec<LoopKind>,
    /// One for each operand.
    pub maps: Vec<AffineMap>,
    /// Takes an element of each operand, and yields one for each output.
    pub body: Block,
}

impl Structured {
    pub fn of(ir: &Ir, op: Op) -> Option<Structured> {
        let (loops, maps) = ir.record::<Indexing>(op)?.0(ir, op);
        let (operands, input_count) = (ir.operands(op).to_vec(), ir.group(op, "inputs").len());
        Some(Structured { op, operands, input_count, loops, maps, body: ir.body(op)? })
    }

    pub fn outputs(&self) -> &[Value] {
        &self.operands[self.input_count..]
    }

    pub fn is_on_tensors(&self, ir: &Ir) -> bool {
        self.operands.iter().any(|&operand| ir.is_tensor(ir.type_of(operand)))
    }

    /// For each loop, the position of the operand and the dimension whose size is its trip count.
    pub fn loop_bounds(&self, ir: &Ir) -> Vec<(usize, usize)> {
        self.find_loop_bounds(ir).into_iter().flatten().collect()
    }

    /// How often each loop runs, or [`DYNAMIC`] if the types do not say.
    pub fn trip_counts(&self, ir: &Ir) -> Vec<i64> {
        self.loop_bounds(ir).into_iter().map(|(operand, at)| sizes_of(ir, self.operands[operand])[at]).collect()
    }

    /// Whether the loops are sure to reach every element of the operand at `position`.
    pub fn writes_every_element(&self, ir: &Ir, position: usize) -> bool {
        let (counts, mut is_used) = (self.trip_counts(ir), vec![false; self.loops.len()]);
        let covers = |(&index, &size): (&AffineExpr, &i64)| match ir.as_affine_dim(index) {
            Some(dim) => !std::mem::replace(&mut is_used[dim as usize], true) || size == 1,
            None => size == 1,
        };
        // A loop that does not index it may have no round, and then nothing is written.
        self.maps[position].results.iter().zip(sizes_of(ir, self.operands[position])).all(covers)
            && is_used.iter().zip(counts).all(|(&is_used, count)| is_used || count > 0)
    }

    /// The first dimension that each loop indexes all by itself. The verifier sees that each has one.
    pub(super) fn find_loop_bounds(&self, ir: &Ir) -> Vec<Option<(usize, usize)>> {
        let mut bounds = vec![None; self.loops.len()];
        for (operand, map) in self.maps.iter().enumerate() {
            for (dimension, &index) in map.results.iter().enumerate() {
                if let Some(bound) = ir.as_affine_dim(index).and_then(|position| bounds.get_mut(position as usize)) {
                    bound.get_or_insert((operand, dimension));
                }
            }
        }
        bounds
    }
}

/// The size of each loop as far as `shapes`, one for each operand, state it; `None` if the operands could not have them.
pub fn loop_sizes(ir: &Ir, loops: usize, maps: &[AffineMap], shapes: &[&[i64]]) -> Option<Vec<i64>> {
    let mut counts = vec![DYNAMIC; loops];
    let stated = || {
        maps.iter().zip(shapes).flat_map(|(map, &shape)| map.results.iter().zip(shape)).filter(|it| *it.1 != DYNAMIC)
    };
    for (&index, &size) in stated() {
        if let Some(dim) = ir.as_affine_dim(index)
            && ![DYNAMIC, size].contains(&std::mem::replace(&mut counts[dim as usize], size))
        {
            return None;
        }
    }
    let corners = [vec![0; counts.len()], counts.iter().map(|count| count.saturating_sub(1)).collect()];
    let is_inside = |(&index, &size): (_, &i64)| {
        size == 0 || corners.iter().all(|corner| ir.affine_evaluate(index, corner, &[]).is_none_or(|at| at < size))
    };
    (counts.contains(&DYNAMIC) || stated().all(is_inside)).then_some(counts)
}

/// Whether each of the first `loops` loops indexes some dimension all by itself, and so has a size.
pub fn bounds_all_loops<'a>(ir: &Ir, loops: usize, maps: impl Iterator<Item = &'a AffineMap>) -> bool {
    let mut is_bounded = vec![false; loops];
    for dim in maps.flat_map(|map| &map.results).filter_map(|&index| ir.as_affine_dim(index)) {
        is_bounded.get_mut(dim as usize).into_iter().for_each(|it| *it = true);
    }
    !is_bounded.contains(&false)
}

/// Whether an operand of this type is indexed. Any other, a vector too, goes to the body whole.
pub fn is_container(ir: &Ir, ty: Type) -> bool {
    ir.is_memref(ty) || ir.is_tensor(ty)
}

/// The type that the body sees for an operand.
pub(super) fn element_of(ir: &Ir, operand: Value) -> Type {
    let ty = ir.type_of(operand);
    if is_container(ir, ty) { ir.element_or_self(ty) } else { ty }
}

/// The sizes that an operand's map indexes.
pub fn sizes_of(ir: &Ir, operand: Value) -> &[i64] {
    let ty = ir.type_of(operand);
    ir.shape(ty).filter(|_| is_container(ir, ty)).unwrap_or_default()
}

/// Loops that are parallel, but for those that `reduces` picks.
pub(super) fn loops_reducing(count: usize, reduces: impl Fn(usize) -> bool) -> Vec<LoopKind> {
    (0..count).map(|position| if reduces(position) { LoopKind::Reduction } else { LoopKind::Parallel }).collect()
}

/// The maps that an op lists in its `indexing_maps`.
pub(super) fn listed_maps(ir: &Ir, op: Op) -> Option<Vec<AffineMap>> {
    let maps = ir.as_array(ir.prop(op, "indexing_maps")?)?;
    maps.iter().map(|&map| ir.as_affine_map(map).cloned()).collect()
}
