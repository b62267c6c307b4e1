//! What the ops of `tensor` do that copy parts of tensors.

use rustc_hash::FxHashSet;

use super::semantics::{new_tensor, same_sizes};
use super::shape_of;
use crate::dialects::index_list;
use crate::dialects::views::{Slice, dropped_dims, kept};
use crate::exec::{Compiler, Dims, Machine, Ran, Rule, Size, Stop, View, listed, require};
use crate::ir::{AffineOp, Dialect, Op, Value};

pub(super) fn define(d: &mut Dialect) {
    d.extend("tensor.extract_slice").semantics(|c, op| {
        let Some(window) = Window::of(c, op, "source", "result") else { return c.unsupported() };
        let source = c.tensor(c.ir.get(op, "source"));
        new_tensor(c, op, window.kept_sizes(), Vec::new(), move |machine, part| {
            machine.copy(&window.within(machine, machine.view(source)?)?, part)
        });
    });
    d.extend("tensor.insert_slice").semantics(|c, op| {
        let result = c.result();
        c.own(result, c.ir.get(op, "dest"));
        insert(c, op, c.ir.result(op));
    });
    d.extend("tensor.parallel_insert_slice").semantics(|c, op| {
        let (ir, shared) = (c.ir, c.ir.get(op, "dest"));
        let forall =
            ir.defining_block(shared).and_then(|body| ir.block_owner(body)).filter(|&it| ir.is(it, "scf.forall"));
        let result = |forall: Op| {
            let from_the_end = ir.args(ir.body(forall)?).iter().rev().position(|&argument| argument == shared)?;
            ir.results(forall).iter().rev().nth(from_the_end).copied()
        };
        match forall.and_then(result) {
            Some(result) => insert(c, op, result),
            None => c.unsupported(),
        }
    });
    d.extend("tensor.concat").semantics(concat);
    d.extend("tensor.gather").semantics(gather);
    d.extend("tensor.scatter").semantics(scatter);
}

/// The box that a slice picks.
struct Window {
    offsets: Vec<Size>,
    sizes: Vec<Size>,
    strides: Vec<Size>,
    dropped: Vec<bool>,
}

impl Window {
    /// The slice of `op`, which picks its value `part` from its value `whole`.
    fn of(c: &mut Compiler, op: Op, whole: &str, part: &str) -> Option<Window> {
        let slice = Slice::of(c.ir, op);
        let dropped = dropped_dims(&slice.shape(), shape_of(c.ir, op, part), |&size| size == 1)?;
        let [offsets, sizes, strides] = [slice.offsets, slice.sizes, slice.strides].map(|it| index_list::sizes(c, &it));
        for (dim, extent) in c.sizes(c.ir.get(op, whole)).into_iter().enumerate() {
            let (first, size, stride) = (offsets[dim].clone(), sizes[dim].clone(), strides[dim].clone());
            let last = first.clone() + (size.clone() - Size::Known(1)) * stride.clone();
            let [_, ends_inside] = last.indexes(extent);
            let at_least = |least, size| Size::Known(least).at_most(size, "its slice");
            c.note_rules(&[at_least(0, first), at_least(0, size), at_least(1, stride), ends_inside]);
        }
        Some(Window { offsets, sizes, strides, dropped })
    }

    fn kept_sizes(&self) -> Vec<Size> {
        self.sizes.iter().zip(&self.dropped).filter(|(_, is_dropped)| !**is_dropped).map(|it| it.0.clone()).collect()
    }

    fn within(&self, machine: &Machine, whole: &View) -> Ran<View> {
        let (offsets, sizes) = (machine.sizes(&self.offsets)?, machine.sizes(&self.sizes)?);
        let steps = machine.sizes(&self.strides)?;
        let is_inside = |dim: usize| {
            let [first, size, step, bound] = [offsets[dim], sizes[dim], steps[dim], whole.sizes[dim]].map(i128::from);
            size == 0 || size > 0 && [first, first + (size - 1) * step].iter().all(|end| (0..bound).contains(end))
        };
        require!(
            offsets.len() == whole.sizes.len() && (0..offsets.len()).all(is_inside),
            "is out of bounds: offsets {}, sizes {} and strides {} in sizes {}",
            listed(&offsets),
            listed(&sizes),
            listed(&steps),
            listed(&whole.sizes)
        );
        let strides: Dims = steps.iter().zip(&whole.strides).map(|(step, stride)| step.wrapping_mul(*stride)).collect();
        let [sizes, strides] = [sizes, strides].map(|list| kept(&list, &self.dropped).into());
        whole.relaid(whole.position(&offsets), sizes, strides).ok_or_else(Stop::unsupported_types)
    }
}

/// Writes the op's source into the tensor that `target` holds so far.
fn insert(c: &mut Compiler, op: Op, target: Value) {
    let Some(window) = Window::of(c, op, "dest", "source") else { return c.unsupported() };
    let (part, target) = (c.ir.get(op, "source"), c.slot(target));
    let rules = same_sizes(&c.sizes(part), &window.kept_sizes(), "its source and its slice");
    let (source, shape) = (c.tensor(part), c.tensor_shape(part));
    c.make(target, rules, move |machine| {
        let (mut source, window) = (machine.held(source)?, window.within(machine, machine.view(target)?)?);
        // In `scf.forall`, the source may be the shared output itself.
        if source.allocation.is_buffer() {
            source = machine.copy_of(&source, &shape)?.into();
        }
        machine.copy(&source, &window).map(|()| machine.get(target).clone())
    });
}

fn concat(c: &mut Compiler, op: Op) {
    let (ir, joined) = (c.ir, c.ir.int_prop(op, "dim").unwrap_or_default() as usize);
    let inputs: Vec<_> = ir.operands(op).iter().map(|&input| c.tensor(input)).collect();
    let shapes: Vec<Vec<Size>> = ir.operands(op).iter().map(|&input| c.sizes(input)).collect();
    let (mut sizes, mut rules) = (shapes[0].clone(), Vec::<Rule>::new());
    for shape in &shapes {
        sizes[joined] = shape[joined].clone();
        rules.extend(same_sizes(shape, &sizes, "the dimensions that it does not join"));
    }
    sizes[joined] = Size::joined(AffineOp::Add, &shapes.iter().map(|it| it[joined].clone()).collect::<Vec<_>>());
    new_tensor(c, op, sizes, rules, move |machine, whole| {
        let mut offset = 0;
        for &input in &inputs {
            let input = machine.held(input)?;
            let place = whole.relaid(offset, input.sizes.clone(), whole.strides.clone());
            machine.copy(&input, &place.ok_or_else(Stop::unsupported_types)?)?;
            offset = offset.wrapping_add(input.sizes[joined].wrapping_mul(whole.strides[joined]));
        }
        Ok(())
    });
}

/// The sizes of the slices of `whole` that the op's coordinates pick, all together, as its value `parts` has them.
fn sizes_of_parts(c: &mut Compiler, op: Op, indexed: &[i64], whole: &str, parts: &str) -> Vec<Size> {
    let (mut sizes, slice) = (c.sizes(c.ir.get(op, "indices")), c.sizes(c.ir.get(op, whole)));
    sizes.pop();
    let keeps_ones = sizes.len() + slice.len() == shape_of(c.ir, op, parts).len();
    let size = |(size, dim)| if indexed.contains(&dim) { keeps_ones.then_some(Size::Known(1)) } else { Some(size) };
    sizes.extend(slice.into_iter().zip(0..).filter_map(size));
    sizes
}

/// Calls `visit` with the slice of `whole` at each row of `coordinates`, and its place in `parts`.
fn each_slice(
    machine: &mut Machine,
    indexed: &[i64],
    [whole, coordinates, parts]: [&View; 3],
    mut visit: impl FnMut(&mut Machine, &View, &View) -> Ran,
) -> Ran {
    let mut sizes = whole.sizes.clone();
    indexed.iter().for_each(|&dim| sizes[dim as usize] = 1);
    machine.burn(coordinates.count())?;
    let (mut addresses, mut offset) = (coordinates.addresses(), 0i64);
    for _ in 0..coordinates.count() / indexed.len() as u64 {
        let mut corner = Dims::from_elem(0, sizes.len());
        for (&dim, address) in indexed.iter().zip(&mut addresses) {
            corner[dim as usize] = coordinates.load(address)?.as_int()?;
        }
        let is_inside = indexed.iter().all(|&dim| (0..whole.sizes[dim as usize]).contains(&corner[dim as usize]));
        require!(is_inside, "is out of bounds: index {} in sizes {}", listed(&corner), listed(&whole.sizes));
        let slice = whole.relaid(whole.position(&corner), sizes.clone(), whole.strides.clone());
        let slice = slice.ok_or_else(Stop::unsupported_types)?;
        let count = slice.count() as i64;
        let place = parts.relaid(offset, Dims::from_elem(count, 1), Dims::from_elem(1, 1));
        visit(machine, &slice, &place.ok_or_else(Stop::unsupported_types)?)?;
        offset = offset.wrapping_add(count);
    }
    Ok(())
}

fn gather(c: &mut Compiler, op: Op) {
    let indexed = c.ir.ints_prop(op, "gather_dims").to_vec();
    let [source, indices] = ["source", "indices"].map(|name| c.tensor(c.ir.get(op, name)));
    let sizes = sizes_of_parts(c, op, &indexed, "source", "result");
    new_tensor(c, op, sizes, Vec::new(), move |machine, parts| {
        let (source, indices) = (machine.held(source)?, machine.held(indices)?);
        each_slice(machine, &indexed, [&source, &indices, parts], |machine, slice, place| machine.copy(slice, place))
    });
}

fn scatter(c: &mut Compiler, op: Op) {
    let (indexed, result) = (c.ir.ints_prop(op, "scatter_dims").to_vec(), c.result());
    let [source, indices] = ["source", "indices"].map(|name| c.tensor(c.ir.get(op, name)));
    let wanted = sizes_of_parts(c, op, &indexed, "dest", "source");
    let mut rules = same_sizes(&c.sizes(c.ir.get(op, "source")), &wanted, "its source and its slices");
    let sizes = c.sizes(c.ir.get(op, "dest"));
    rules.extend(c.sized(c.ir.result(op), &sizes));
    let tensors = vec![source, indices, c.tensor(c.ir.get(op, "dest"))];
    c.if_fits(tensors, rules, |c| {
        c.own(result, c.ir.get(op, "dest"));
        c.make(result, Vec::new(), move |machine| {
            let (whole, indices, parts) = (machine.held(result)?, machine.held(indices)?, machine.held(source)?);
            let mut written = FxHashSet::default();
            each_slice(machine, &indexed, [&whole, &indices, &parts], |machine, slice, place| {
                require!(
                    written.insert(slice.offset) || slice.count() == 0,
                    "is given a coordinate twice, though it is `unique`"
                );
                machine.copy(place, slice)
            })?;
            Ok(machine.get(result).clone())
        });
    });
}
