//! Taking the leading dimensions off a transfer.

use super::{branch, make_loop, range_of};
use crate::dialects::arith::IntPredicate;
use crate::dialects::index_list::OpFoldResult::{self, Dynamic, Static};
use crate::dialects::vector::{Transfer, build, can_load, dims, part_type, shape};
use crate::dialects::{affine, memref};
use crate::ir::{Op, OpSpec, Trait, Type, Value};
use crate::passes::lower_vector::fixed_sizes;
use crate::passes::lower_vector::transfers::{plain_transfer, size_of};
use crate::rewrite::{Attempt, Cursor, Rewriter, check_loop_nest, require};

/// What the options of the pass ask for.
#[derive(Clone, Copy)]
pub(super) struct Peeling {
    pub rank: usize,
    pub takes_tensors: bool,
}

/// Where a loop finds the vector and the mask of a transfer.
#[derive(Clone)]
struct Buffers {
    vector: Value,
    mask: Option<Value>,
    /// The indices of the loops so far.
    position: Vec<Value>,
}

impl Peeling {
    /// The transfer, and how many of its dimensions must go.
    fn plan(self, rw: &Rewriter, op: Op) -> Attempt<(Transfer, usize)> {
        let it = plain_transfer(rw, op)?;
        require!(
            self.takes_tensors || rw.is_memref(rw.type_of(it.base)),
            "it works on a tensor, and `lower-tensors` is off"
        );
        // A buffer of vectors is accessed one element at a time.
        let kept = if it.along.len() < shape(rw, it.ty).len() { 0 } else { self.rank.max(1) };
        let count = it.along.len().saturating_sub(kept);
        require!(count > 0, "it has no more dimensions than `target-rank`");
        require!(it.masked_dims().into_iter().eq(0..it.along.len()), "its dimensions are not in the order of memory");
        fixed_sizes(&dims(rw, it.ty)[..count])?;
        Ok((it, count))
    }

    pub fn unroll(self, rw: &mut Rewriter, op: Op) -> Attempt {
        let (it, _) = self.plan(rw, op)?;
        let mut so_far = if it.is_read { Some(build::broadcast(rw, it.value, it.ty)) } else { written_tensor(rw, &it) };
        let result = so_far.map(|value| rw.type_of(value));
        for index in 0..shape(rw, it.ty)[0] {
            let (is_inside, before) = (is_inside(rw, &it, Static(index)), so_far);
            let mut then = |rw: &mut Rewriter, _: &[Value]| {
                let mut inner = peeled(rw, &it, Static(index));
                if !it.is_read {
                    (inner.base, inner.value) = (before.unwrap_or(it.base), build::extract(rw, it.value, &[index]));
                }
                inner.mask = it.mask.map(|mask| build::extract(rw, mask, &[index]));
                let result = emit(rw, &inner);
                if it.is_read { Some(build::insert(rw, result?, before?, &[index])) } else { result }
            };
            so_far = branch(rw, is_inside, result, &mut then, Some(&mut |_, _| before));
        }
        rw.replace_op(op, so_far.as_slice());
        Ok(())
    }

    pub fn make_loops(self, rw: &mut Rewriter, op: Op) -> Attempt {
        let (it, count) = self.plan(rw, op)?;
        require!(count < shape(rw, it.ty).len(), "no vector would be left");
        check_loop_nest(rw, op, 2 * count)?;
        let top = top_of_frame(rw, op).ok_or("no function is around it, on whose stack a buffer could lie")?;
        let mask_type = it.mask.map(|mask| rw.type_of(mask));
        let (vector, mask) = rw.at(top, |rw| {
            let mut buffer = |ty| rw.insert_value(memref::alloca(rw.memref_type(Vec::new(), ty)));
            (buffer(it.ty), mask_type.map(buffer))
        });
        for (value, buffer) in it.mask.zip(mask).into_iter().chain((!it.is_read).then_some((it.value, vector))) {
            rw.insert(OpSpec::new("memref.store").operands(&[value, buffer]));
        }
        let tensor = nest(rw, &it, count, &Buffers { vector, mask, position: Vec::new() });
        let load = OpSpec::new("memref.load").operand(vector).result(it.ty);
        let result = if it.is_read { Some(rw.insert_value(load)) } else { tensor };
        rw.replace_op(op, result.as_slice());
        Ok(())
    }

    pub fn move_elements(self, rw: &mut Rewriter, op: Op) -> Attempt {
        let it = plain_transfer(rw, op)?;
        let (base, all) = (rw.type_of(it.base), dims(rw, it.ty));
        let (&[dim], [Some(_)]) = (&all[..], &it.along[..]) else { return Err("it does not move one row".into()) };
        require!(rw.is_memref(base), "it works on a tensor");
        let is_one_access = it.is_minor_identity() && can_load(rw, base, it.ty);
        require!(self.rank == 0 || self.rank == 1 && !is_one_access, "it is what `target-rank` asks for");
        check_loop_nest(rw, op, 2)?;
        let (range, start) = (range_of(rw, dim), it.is_read.then(|| build::broadcast(rw, it.value, it.ty)));
        let result = make_loop(rw, range, start, &mut |rw, args| {
            let (lane, so_far) = ([Dynamic(args[0])], args.get(1).copied());
            let (indices, is_inside) = (peeled(rw, &it, lane[0]).indices, is_inside(rw, &it, lane[0]));
            let is_set = it.mask.map(|mask| build::extract_at(rw, mask, &lane));
            let is_moved =
                is_inside.into_iter().chain(is_set).reduce(|left, right| rw.arith("arith.andi", left, right));
            let mut then = |rw: &mut Rewriter, _: &[Value]| {
                if let Some(so_far) = so_far {
                    let element = rw.insert_value(memref::load(rw, it.base, &indices));
                    return Some(build::insert_at(rw, element, so_far, &lane));
                }
                let element = build::extract_at(rw, it.value, &lane);
                rw.insert(memref::store(element, it.base, &indices));
                None
            };
            branch(rw, is_moved, so_far.map(|_| it.ty), &mut then, Some(&mut |_, _| so_far))
        });
        rw.replace_op(op, result.as_slice());
        Ok(())
    }
}

/// The tensor that a write starts from.
fn written_tensor(rw: &Rewriter, it: &Transfer) -> Option<Value> {
    Some(it.base).filter(|&base| !it.is_read && rw.is_tensor(rw.type_of(base)))
}

fn emit(rw: &mut Rewriter, it: &Transfer) -> Option<Value> {
    let op = rw.insert(it.spec(rw));
    rw.results(op).first().copied()
}

/// The start of the block that a buffer for `op` is made in. MLIR makes it in the innermost loop, where each round
/// takes more of the stack.
fn top_of_frame(rw: &Rewriter, op: Op) -> Option<Cursor> {
    let has_frame =
        |op| rw.has_trait(op, Trait::AutomaticAllocationScope) && !rw.is(op, "scf.for") && !rw.is(op, "affine.for");
    let inside = rw.ancestors(op).find(|&op| rw.parent_op(op).is_some_and(has_frame))?;
    Some(Cursor::start_of(rw, rw.entry_block(rw.parent_region(inside)?)?))
}

/// The dimension of the base that the first one of the vector runs along, and the index there after `step` steps.
fn index_after(rw: &mut Rewriter, it: &Transfer, step: OpFoldResult) -> (usize, Value) {
    let dim = it.along[0].expect("no dimension repeats");
    let sum = rw.affine_add(rw.affine_dim(0), rw.affine_dim(1));
    (dim, affine::apply_folded(rw, sum, &[Dynamic(it.indices[dim]), step], &[]).materialize(rw))
}

/// Whether the part at `step` lies before the end of the base, unless the transfer promises that.
fn is_inside(rw: &mut Rewriter, it: &Transfer, step: OpFoldResult) -> Option<Value> {
    let size = it.along[0].filter(|_| !it.in_bounds[0]).map(|dim| size_of(rw, it.base, dim))?;
    let (_, index) = index_after(rw, it, step);
    Some(rw.compare(IntPredicate::Sgt, size, index))
}

/// The transfer of the part at `step`. It still has the mask and the stored vector of the whole.
fn peeled(rw: &mut Rewriter, it: &Transfer, step: OpFoldResult) -> Transfer {
    let ((dim, index), mut inner) = (index_after(rw, it, step), it.clone());
    (inner.indices[dim], inner.ty) = (index, part_type(rw, it.ty, 1));
    inner.along.remove(0);
    inner.in_bounds.remove(0);
    inner
}

/// Views a buffer of vectors as one with a further dimension, which is their first.
fn unpacked(rw: &mut Rewriter, buffer: Value) -> Value {
    let (ty, vector) = (rw.type_of(buffer), rw.element_or_self(rw.type_of(buffer)));
    let ty = rw.memref_type([shape(rw, ty), &shape(rw, vector)[..1]].concat(), part_type(rw, vector, 1));
    rw.insert_value(OpSpec::new("vector.type_cast").operand(buffer).result(ty))
}

/// Makes `count` loops around a transfer between the base and the buffers. Gives the tensor that a write leaves.
fn nest(rw: &mut Rewriter, it: &Transfer, count: usize, buffers: &Buffers) -> Option<Value> {
    if count == 0 {
        let mut load = |buffer| rw.insert_value(memref::load(rw, buffer, &buffers.position));
        let value = if it.is_read { it.value } else { load(buffers.vector) };
        let row = Transfer { value, mask: buffers.mask.map(load), ..it.clone() };
        let result = emit(rw, &row);
        if it.is_read {
            rw.insert(memref::store(result?, buffers.vector, &buffers.position));
        }
        return result.filter(|_| !it.is_read);
    }
    let (vector, mask) = (unpacked(rw, buffers.vector), buffers.mask.map(|mask| unpacked(rw, mask)));
    let (range, tensor) = (range_of(rw, dims(rw, it.ty)[0]), written_tensor(rw, it));
    make_loop(rw, range, tensor, &mut |rw, args| {
        let (step, tensor) = (Dynamic(args[0]), args.get(1).copied());
        let buffers = Buffers { vector, mask, position: [&buffers.position[..], &args[..1]].concat() };
        let (is_inside, result): (_, Option<Type>) = (is_inside(rw, it, step), tensor.map(|tensor| rw.type_of(tensor)));
        let mut then = |rw: &mut Rewriter, _: &[Value]| {
            let inner = Transfer { base: tensor.unwrap_or(it.base), ..peeled(rw, it, step) };
            nest(rw, &inner, count - 1, &buffers)
        };
        let mut pad = |rw: &mut Rewriter, _: &[Value]| {
            if it.is_read {
                let padding = build::broadcast(rw, it.value, part_type(rw, it.ty, 1));
                rw.insert(memref::store(padding, vector, &buffers.position));
            }
            tensor
        };
        branch(rw, is_inside, result, &mut then, Some(&mut pad))
    })
}
