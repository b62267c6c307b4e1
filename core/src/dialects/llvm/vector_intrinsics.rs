//! The intrinsics that reduce vectors, rearrange them, and treat them as matrices.

use super::intrinsics::LIKE_A_CALL;
use super::types::{FLOAT, FLOAT_LIKE, INT_LIKE, VECTOR, struct_type};
use crate::dialects::constraints::ANY;
use crate::dialects::vector::{self, Kind, dims, is_scalable, lane_count, reshaped};
use crate::exec::{Compiler, Datum, Ran, Sort};
use crate::ir::{AttrConstraint, Dialect, Ir, Op, OpDef, Result, Type, TypeConstraint, ensure, type_constraint};

const INTEGERS: TypeConstraint = type_constraint!("a vector of LLVM that holds integers", VECTOR, INT_LIKE);
const FLOATS: TypeConstraint = type_constraint!("a vector of LLVM that holds floats", VECTOR, FLOAT_LIKE);
const SIZE: AttrConstraint = AttrConstraint::Int(Type::I32);

/// Each with what the vector dialect calls its kind.
const REDUCTIONS: [(&str, &str, &str); 15] = [
    ("llvm.intr.vector.reduce.add", "The sum of the integers in a vector.", "add"),
    ("llvm.intr.vector.reduce.mul", "The product of the integers in a vector.", "mul"),
    ("llvm.intr.vector.reduce.and", "The bits that are set in every element of a vector.", "and"),
    ("llvm.intr.vector.reduce.or", "The bits that are set in any element of a vector.", "or"),
    ("llvm.intr.vector.reduce.xor", "The bits that are set in an odd number of the elements of a vector.", "xor"),
    ("llvm.intr.vector.reduce.smax", "The greatest signed integer in a vector.", "maxsi"),
    ("llvm.intr.vector.reduce.smin", "The least signed integer in a vector.", "minsi"),
    ("llvm.intr.vector.reduce.umax", "The greatest unsigned integer in a vector.", "maxui"),
    ("llvm.intr.vector.reduce.umin", "The least unsigned integer in a vector.", "minui"),
    ("llvm.intr.vector.reduce.fadd", "Adds the floats in a vector to a start value.", "add"),
    ("llvm.intr.vector.reduce.fmul", "Multiplies a start value with the floats in a vector.", "mul"),
    ("llvm.intr.vector.reduce.fmax", "The greatest float in a vector, passing over NaNs.", "maxnumf"),
    ("llvm.intr.vector.reduce.fmin", "The least float in a vector, passing over NaNs.", "minnumf"),
    ("llvm.intr.vector.reduce.fmaximum", "The greatest float in a vector; NaN if there is one.", "maximumf"),
    ("llvm.intr.vector.reduce.fminimum", "The least float in a vector; NaN if there is one.", "minimumf"),
];

pub(super) fn define(d: &mut Dialect) {
    for (name, summary, kind) in REDUCTIONS {
        let def = d.op(name, summary).result("res", ANY);
        match (name.contains("reduce.f"), kind) {
            (false, _) => def.operand("in", INTEGERS),
            (true, "add" | "mul") => def
                .operand("start_value", FLOAT)
                .operand("in", FLOATS)
                .same_type(&["start_value", "res"])
                .llvm_fast_math(),
            (true, _) => def.operand("in", FLOATS).llvm_fast_math().format(LIKE_A_CALL),
        };
        def.derive_type("res", "the element type", "in", Ir::element_type).pure().semantics(reduce);
    }
    define_scalable(d);
    define_matrices(d);
}

fn reduce(c: &mut Compiler, op: Op) {
    let kind = REDUCTIONS.iter().find(|row| c.ir.is(op, row.0)).and_then(|row| Kind::called(row.2));
    match (kind, c.ir.operands(op).split_last()) {
        (Some(kind), Some((&source, start))) => vector::reduce_row(c, op, kind, source, start.first().copied()),
        _ => c.unsupported(),
    }
}

/// Gives the op's result, a vector, whose element at each place `pick` takes from the operands.
fn picks(c: &mut Compiler, op: Op, pick: impl Fn(&[Datum], i64) -> Ran<Datum> + 'static) {
    let Some(shape) = c.sort(c.ir.result(op)).shape().cloned() else { return c.unsupported() };
    let (operands, result) = (c.operands(), c.result());
    c.define(result, move |machine| {
        let operands: Vec<Datum> = operands.iter().map(|&slot| machine.get(slot).clone()).collect();
        machine.vector(&shape, &mut |lane| pick(&operands, lane))
    });
}

/// A row like `ty` that is `times / by` as long, if that comes out even.
fn scaled(ir: &Ir, ty: Type, times: i64, by: i64) -> Option<Type> {
    let &[(length, is_scalable)] = &dims(ir, ty)[..] else { return None };
    (length % by == 0).then_some(reshaped(ir, ty, &[((length / by).checked_mul(times)?.max(1), is_scalable)]))
}

fn define_scalable(d: &mut Dialect) {
    d.op("llvm.intr.vscale", "How many times longer a scalable vector is than its type shows. Here that is 1.")
        .result("res", TypeConstraint::AnySignlessInteger)
        .pure()
        .semantics(|c, op| c.constant(c.ir.int_attr(c.ir.result_type(op), 1)));
    d.op("llvm.intr.stepvector", "The vector 0, 1, 2 and so on.")
        .result("res", INTEGERS)
        .format("attr-dict `:` type($res)")
        .pure()
        .semantics(|c, op| {
            let unused = 64u32.saturating_sub(c.ir.int_width(c.ir.element_or_self(c.ir.result_type(op))).unwrap_or(64));
            picks(c, op, move |_, lane| Ok(Datum::int(lane.wrapping_shl(unused).wrapping_shr(unused))));
        });
    d.op("llvm.intr.vector.interleave2", "Takes elements from two vectors in turn.")
        .operand("vec1", VECTOR)
        .operand("vec2", VECTOR)
        .result("res", VECTOR)
        .same_type(&["vec1", "vec2"])
        .derive_type("res", "twice the length", "vec1", |ir, ty| scaled(ir, ty, 2, 1))
        .pure()
        .semantics(|c, op| picks(c, op, |operands, lane| operands[lane as usize % 2].lane(lane / 2)));
    d.op("llvm.intr.vector.deinterleave2", "The elements of a vector at even places, and those at odd places.")
        .operand("vec", VECTOR)
        .result("res", ANY)
        .derive_type("res", "a struct of the two halves", "vec", |ir, ty| {
            Some(struct_type(ir, &[scaled(ir, ty, 1, 2)?; 2]))
        })
        .pure()
        .semantics(deinterleave);
    at_position(d.op("llvm.intr.vector.insert", "A vector with a run of its elements replaced."))
        .operand("dstvec", VECTOR)
        .operand("srcvec", VECTOR)
        .same_type(&["dstvec", "res"])
        .format("$srcvec `,` $dstvec `[` $pos `]` attr-dict `:` type($srcvec) `into` type($res)")
        .verify_types(|ir, op| verify_run(ir, ir.get_type(op, "srcvec"), ir.result_type(op)))
        .semantics(|c, op| {
            let Some(run) = run_of(c.ir, op, c.ir.get_type(op, "srcvec"), c.ir.result_type(op)) else {
                return c.unsupported();
            };
            picks(
                c,
                op,
                move |it, lane| if run.contains(&lane) { it[1].lane(lane - run.start) } else { it[0].lane(lane) },
            );
        });
    at_position(d.op("llvm.intr.vector.extract", "A run of the elements of a vector."))
        .operand("srcvec", VECTOR)
        .format("$srcvec `[` $pos `]` attr-dict `:` type($res) `from` type($srcvec)")
        .verify_types(|ir, op| verify_run(ir, ir.result_type(op), ir.get_type(op, "srcvec")))
        .semantics(|c, op| {
            let Some(run) = run_of(c.ir, op, c.ir.result_type(op), c.ir.get_type(op, "srcvec")) else {
                return c.unsupported();
            };
            picks(c, op, move |operands, lane| operands[0].lane(run.start + lane));
        });
}

fn deinterleave(c: &mut Compiler, op: Op) {
    let half = scaled(c.ir, c.ir.get_type(op, "vec"), 1, 2).and_then(|half| Sort::of(c.ir, half).shape().cloned());
    let (Some(half), source, result) = (half, c.operand(0), c.result()) else { return c.unsupported() };
    c.define(result, move |machine| {
        let source = machine.get(source).clone();
        let halves = (0..2).map(|first| machine.vector(&half, &mut |lane| source.lane(2 * lane + first)));
        Ok(Datum::Aggregate(halves.collect::<Ran<Vec<Datum>>>()?.into()))
    });
}

fn at_position(def: &mut OpDef) -> &mut OpDef {
    def.prop("pos", AttrConstraint::Int(Type::I64)).result("res", VECTOR).pure()
}

/// The places in `whole` that `part` stands for, if it lies inside where `vscale` is 1.
fn run_of(ir: &Ir, op: Op, part: Type, whole: Type) -> Option<std::ops::Range<i64>> {
    let start = ir.int_prop(op, "pos").filter(|&start| start >= 0)?;
    Some(start..start.checked_add(lane_count(ir, part))?).filter(|run| run.end <= lane_count(ir, whole))
}

fn verify_run(ir: &Ir, part: Type, whole: Type) -> Result {
    ensure!(ir.element_type(part) == ir.element_type(whole), "needs one element type, but has {} and {}", part, whole);
    ensure!(is_scalable(ir, whole) || !is_scalable(ir, part), "has the scalable {} as a part of {}", part, whole);
    Ok(())
}

/// Checks that the operand or result `name` holds a matrix whose sizes these properties give.
fn verify_matrix(ir: &Ir, op: Op, name: &str, sizes: [&str; 2]) -> Result {
    let (ty, [rows, columns]) = (ir.get_type(op, name), sizes.map(|size| ir.int_prop(op, size).unwrap_or(0)));
    let fits = rows > 0
        && dims(ir, ty) == [(rows * columns, false)]
        && ir.element_type(ty) == ir.element_type(ir.result_type(op));
    ensure!(fits, "cannot find a matrix of {} rows and {} columns in {}", rows, columns, ty);
    Ok(())
}

fn define_matrices(d: &mut Dialect) {
    d.op("llvm.intr.matrix.multiply", "Multiplies two matrices, each of which lies in a vector column by column.")
        .operand("lhs", VECTOR)
        .operand("rhs", VECTOR)
        .prop("lhs_rows", SIZE)
        .prop("lhs_columns", SIZE)
        .prop("rhs_columns", SIZE)
        .result("res", VECTOR)
        .format("$lhs `,` $rhs attr-dict `:` `(` type($lhs) `,` type($rhs) `)` `->` type($res)")
        .verify_types(|ir, op| verify_matrix(ir, op, "lhs", ["lhs_rows", "lhs_columns"]))
        .verify_types(|ir, op| verify_matrix(ir, op, "rhs", ["lhs_columns", "rhs_columns"]))
        .verify_types(|ir, op| verify_matrix(ir, op, "res", ["lhs_rows", "rhs_columns"]))
        .pure()
        .semantics(|c, op| {
            // Read row by row, each is its own transpose.
            let sizes = ["rhs_columns", "lhs_rows", "lhs_columns"].map(|size| c.ir.int_prop(op, size).unwrap_or(1));
            vector::multiply_flat(c, op, [c.ir.operand(op, 1), c.ir.operand(op, 0)], sizes);
        });
    d.op("llvm.intr.matrix.transpose", "Transposes a matrix that lies in a vector column by column.")
        .operand("matrix", VECTOR)
        .prop("rows", SIZE)
        .prop("columns", SIZE)
        .result("res", VECTOR)
        .format("$matrix attr-dict `:` type($matrix) `into` type($res)")
        .verify_types(|ir, op| {
            ["matrix", "res"].into_iter().try_for_each(|it| verify_matrix(ir, op, it, ["rows", "columns"]))
        })
        .pure()
        .semantics(|c, op| {
            let [rows, columns] = ["rows", "columns"].map(|size| c.ir.int_prop(op, size).unwrap_or(1));
            picks(c, op, move |operands, lane| operands[0].lane(lane % columns * rows + lane / columns));
        });
}
