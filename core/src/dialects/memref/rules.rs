//! Constraints and checks that several memref ops share.

use crate::ir::{
    AttrConstraint, DYNAMIC, Ir, Op, Result, Type, TypeConstraint, attr_constraint, counted, ensure, error, msg,
};

pub const STRIDED: TypeConstraint = TypeConstraint::StridedLayout;

pub const ALIGNMENT: AttrConstraint =
    attr_constraint!("a 64-bit integer that is a power of two", Int(Type::I64), PowerOfTwo);

pub fn is_power_of_two(number: i64) -> bool {
    number > 0 && number.count_ones() == 1
}

/// The shape of a value that its constraint says is ranked.
pub fn shape_of(ir: &Ir, ty: Type) -> &[i64] {
    ir.shape(ty).unwrap_or_default()
}

/// The types of the first operand and of the result.
pub fn source_and_result(ir: &Ir, op: Op) -> (Type, Type) {
    (ir.type_of(ir.operand(op, 0)), ir.result_type(op))
}

pub fn check_index_count(ir: &Ir, ty: Type, given: usize) -> Result {
    let rank = shape_of(ir, ty).len();
    ensure!(
        given == rank,
        "needs {} {} for {}, but has {}",
        rank,
        if rank == 1 { "index" } else { "indices" },
        ty,
        given
    );
    Ok(())
}

/// For an op that has `$memref[$indices]`.
pub fn verify_indices(ir: &Ir, op: Op) -> Result {
    check_index_count(ir, ir.get_type(op, "memref"), ir.group(op, "indices").len())
}

/// Checks that the operand group `sizes` has a value for each `?` of the result's shape.
pub fn check_dynamic_sizes(ir: &Ir, op: Op, sizes: &str) -> Result {
    let (ty, given) = (ir.result_type(op), ir.group(op, sizes).len());
    let wanted = shape_of(ir, ty).iter().filter(|&&size| size == DYNAMIC).count();
    ensure!(given == wanted, "needs {}, one for each `?` of {}, but has {}", counted(wanted, "size"), ty, given);
    Ok(())
}

pub fn check_same_element(ir: &Ir, from: Type, to: Type) -> Result {
    ensure!(ir.element_type(from) == ir.element_type(to), "cannot change the element type, from {} to {}", from, to);
    Ok(())
}

pub fn verify_same_element(ir: &Ir, op: Op) -> Result {
    let (source, result) = source_and_result(ir, op);
    check_same_element(ir, source, result)
}

pub fn verify_same_space(ir: &Ir, op: Op) -> Result {
    let (from, to) = source_and_result(ir, op);
    ensure!(ir.memory_space(from) == ir.memory_space(to), "cannot change the memory space, from {} to {}", from, to);
    Ok(())
}

pub fn verify_identity_layouts(ir: &Ir, op: Op) -> Result {
    for ty in <[Type; 2]>::from(source_and_result(ir, op)) {
        ensure!(ir.has_identity_layout(ty), "works on memrefs with the identity layout, which {} lacks", ty);
    }
    Ok(())
}

/// For a terminator whose operands become the results of the op around it.
pub fn verify_yields_results(ir: &Ir, op: Op) -> Result {
    let Some(parent) = ir.parent_op(op) else { return Ok(()) };
    let (given, wanted) = (ir.types_of(ir.operands(op)), ir.types_of(ir.results(parent)));
    if given != wanted {
        let mismatch = error!("yields {}, but its {} returns {}", given, parent, wanted);
        return Err(mismatch.note(ir.loc(parent), msg!("the results are declared here")));
    }
    Ok(())
}
