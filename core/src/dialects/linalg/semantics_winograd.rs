//! What the three steps of a Winograd convolution do.
//!
//! Each turns a small matrix `X` into `M X Mᵀ`, with a constant `M` that depends on the step and on the sizes. A side on
//! which the tiles have size 1 is left alone.

use super::aggregates::winograd_sizes;
use crate::dialects::tensor::{same_sizes, shape_of};
use crate::exec::scalar::Format;
use crate::exec::{Compiler, Datum, Dims, Shape, Size, Slot, Sort};
use crate::ir::{AffineOp, Dialect, Op};

pub(super) fn define(d: &mut Dialect) {
    d.extend("linalg.winograd_filter_transform").semantics(|c, op| transform(c, op, Step::Filter));
    d.extend("linalg.winograd_input_transform").semantics(|c, op| transform(c, op, Step::Input));
    d.extend("linalg.winograd_output_transform").semantics(|c, op| transform(c, op, Step::Output));
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    Filter,
    Input,
    Output,
}

/// A denominator, and rows of numerators.
type Matrix = (f64, &'static [&'static [i8]]);

const UNIT: Matrix = (1.0, &[&[1]]);

/// For each `fmr`, the matrix of each step.
#[rustfmt::skip]
const MATRICES: [[Matrix; 3]; 3] = [
    [
        (2.0, &[&[-2, 0, 0], &[1, -1, 1], &[1, 1, 1], &[0, 0, 2]]),
        (1.0, &[&[-1, 0, 1, 0], &[0, -1, 1, 0], &[0, 1, 1, 0], &[0, -1, 0, 1]]),
        (1.0, &[&[1, 1, 1, 0], &[0, -1, 1, 1]]),
    ],
    [
        (12.0, &[&[12, 0, 0], &[-4, 4, -4], &[-4, -4, -4], &[1, -2, 4], &[1, 2, 4], &[0, 0, 12]]),
        (16.0, &[&[4, 0, -5, 0, 1, 0], &[0, 4, -4, -1, 1, 0], &[0, -4, -4, 1, 1, 0], &[0, 4, -2, -4, 2, 0],
                 &[0, -4, -2, 4, 2, 0], &[0, 4, 0, -5, 0, 1]]),
        (0.25, &[&[1, 2, 2, 1, 1, 0], &[0, -2, 2, -2, 2, 0], &[0, 2, 2, 4, 4, 0], &[0, -2, 2, -8, 8, 4]]),
    ],
    [
        (60.0, &[&[60, 0, 0, 0, 0], &[10, -10, 10, -10, 10], &[-10, -10, -10, -10, -10], &[-16, 8, -4, 2, -1],
                 &[1, 2, 4, 8, 16], &[0, 0, 0, 0, 60]]),
        (16.0, &[&[2, 3, -4, -3, 2, 0], &[0, 2, 1, -5, 2, 0], &[0, -2, -5, -1, 2, 0], &[0, 4, -2, -4, 2, 0],
                 &[0, -2, -4, 2, 4, 0], &[0, 2, 3, -4, -3, 2]]),
        (0.125, &[&[1, 2, 2, 4, 2, 0], &[0, -2, 2, -2, 4, 1]]),
    ],
];

/// The loops of a step: over the tiles down and across, two that it keeps, and the rows and columns of a result.
type Point = [Slot; 6];

fn transform(c: &mut Compiler, op: Op, step: Step) {
    let (ir, result) = (c.ir, c.result());
    let [input, output] = ["inputs", "outputs"].map(|name| ir.get(op, name));
    let format = c.tensor_shape(input).element.format().filter(|format| format.float.is_some());
    let Some(format) = format else { return c.unsupported() };
    let tile_sizes = shape_of(ir, op, if step == Step::Output { "inputs" } else { "outputs" });
    let matrix = MATRICES[ir.int_prop(op, "fmr").unwrap_or_default() as usize][step as usize];
    let sides = [0, 1].map(|axis| if tile_sizes[axis] == 1 { UNIT } else { matrix });
    let strides = [0, 1].map(|axis| if tile_sizes[axis] == 1 { 1 } else { winograd_sizes(ir, op).0 });
    let [rows, columns] = [|it: Matrix| it.1.len(), |it: Matrix| it.1[0].len()]
        .map(|count| sides.map(|side| Size::Known(count(side) as i64)));

    let (from, to, one) = (c.sizes(input), c.sizes(output), Size::Known(1));
    let (outer, wanted) = match step {
        Step::Filter => ([&one, &one, &from[3], &from[0]], vec![&rows[0], &rows[1], &from[3], &from[0]]),
        Step::Input => {
            ([&to[2], &to[3], &from[0], &from[3]], vec![&rows[0], &rows[1], &to[2], &to[3], &from[0], &from[3]])
        }
        Step::Output => ([&from[2], &from[3], &from[4], &from[5]], vec![&from[4], &to[1], &to[2], &from[5]]),
    };
    let mut rules = same_sizes(&to, &wanted.into_iter().cloned().collect::<Vec<_>>(), "its input and its output");
    for axis in (0..2).filter(|_| step != Step::Filter) {
        let (image, window) = if step == Step::Input { (&from, &columns) } else { (&to, &rows) };
        let reach = (outer[axis].clone() - one.clone()) * Size::Known(strides[axis]) + window[axis].clone();
        rules.push(reach.at_most(image[axis + 1].clone(), "its tiles and the image"));
    }
    let extents: Vec<Size> = outer.into_iter().chain(&rows).cloned().collect();
    let (source, destination) = (c.tensor(input), c.tensor(output));
    c.if_fits(vec![source, destination], rules, |c| {
        let (loops, sums) = (c.loops_over(&extents), c.loops_over(&columns));
        let point: Point = std::array::from_fn(|at| loops[at].counter);
        let (inner, weights) = ([sums[0].counter, sums[1].counter], sides.map(|side| weights(c, side, format)));
        let [total, partial, element, weight] = [(); 4].map(|()| c.temporary());
        let zero = c.holding(Datum::Number(format.encode(0.0)));
        let add_product = |c: &mut Compiler, sum: Slot, factor: Slot, axis: usize| {
            c.load(weight, weights[axis], vec![point[4 + axis], inner[axis]]);
            c.in_any_order(|c| {
                c.compute_as("arith.mulf", Some(format), weight, &[weight, factor]);
                c.compute_as("arith.addf", Some(format), sum, &[sum, weight]);
            });
        };
        c.own(result, output);
        c.nest(&loops, |c| {
            let place = step.indices(c, false, point, [point[4], point[5]], strides);
            match step {
                Step::Output => c.load(total, result, place.clone()),
                _ => c.assign(&[total], &[zero]),
            }
            c.nest(&sums[1..], |c| {
                c.assign(&[partial], &[zero]);
                c.nest(&sums[..1], |c| {
                    let indices = step.indices(c, true, point, inner, strides);
                    c.load(element, source, indices);
                    add_product(c, partial, element, 0);
                });
                add_product(c, total, partial, 1);
            });
            c.store(total, result, place);
        });
    });
}

impl Step {
    /// The indices, in the step's input or else in its output, of the element at `cell` of the matrix for `point`.
    fn indices(self, c: &mut Compiler, is_input: bool, point: Point, cell: [Slot; 2], strides: [i64; 2]) -> Vec<Slot> {
        let [down, across, first, second, ..] = point;
        match (self, is_input) {
            (Step::Filter, true) => vec![second, cell[0], cell[1], first],
            (Step::Filter, false) => vec![cell[0], cell[1], first, second],
            (Step::Input, false) | (Step::Output, true) => vec![cell[0], cell[1], down, across, first, second],
            (Step::Input, true) | (Step::Output, false) => {
                let start = |axis: usize| Size::Index(point[axis]).with(AffineOp::Mul, Size::Known(strides[axis]));
                let [row, column] = [0, 1].map(|axis| c.size_slot(start(axis) + Size::Index(cell[axis])));
                vec![first, row, column, second]
            }
        }
    }
}

/// A slot that holds `matrix` as a tensor.
fn weights(c: &mut Compiler, (denominator, rows): Matrix, format: Format) -> Slot {
    let (slot, shape, width) = (c.temporary(), Shape::dense(None, Sort::Number(format), false), rows[0].len());
    c.define(slot, move |machine| {
        let tensor = machine.tensor(&shape, Dims::from_slice(&[rows.len() as i64, width as i64]))?;
        tensor.fill(|at| Ok(Datum::Number(format.encode(f64::from(rows[at / width][at % width]) / denominator))))?;
        Ok(tensor.into())
    });
    slot
}
