//! How values lie in memory on a 64-bit machine, as LLVM's data layout for x86-64 has it.

use super::types::{as_array_type, is_packed, is_pointer, struct_members};
use crate::ir::{Ir, Type};

pub const POINTER_SIZE: u64 = 8;

/// In bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    /// The distance between two elements of an array, which includes the padding at the end.
    pub size: u64,
    pub alignment: u64,
}

impl Extent {
    /// `None` for a type without a fixed size, and for one that no memory could hold.
    pub fn of(ir: &Ir, ty: Type) -> Option<Extent> {
        let bits = |ty| if is_pointer(ir, ty) { Some(8 * POINTER_SIZE) } else { ir.bit_width(ty).map(u64::from) };
        let bytes = |bits: u64| bits.div_ceil(8).checked_next_power_of_two();
        let extent = if let Some(bits) = bits(ty) {
            let alignment = bytes(bits)?.min(16);
            Extent { size: bits.div_ceil(8).next_multiple_of(alignment), alignment }
        } else if let Some(vector) = ir.as_vector(ty).filter(|vector| !vector.scalable.contains(&true)) {
            let size = bytes(bits(vector.element)?.checked_mul(ir.element_count(ty)?.unsigned_abs())?)?;
            Extent { size, alignment: size }
        } else if let Some((length, element)) = as_array_type(ir, ty) {
            let element = Extent::of(ir, element)?;
            Extent { size: element.size.checked_mul(length.unsigned_abs())?, ..element }
        } else {
            struct_layout(ir, ty)?.1
        };
        Some(extent).filter(|extent| extent.size < 1 << 60)
    }
}

/// Where each member of a struct starts, and the extent of the whole.
pub fn struct_layout(ir: &Ir, ty: Type) -> Option<(Vec<(u64, Type)>, Extent)> {
    let (mut members, mut end, mut widest) = (Vec::new(), 0u64, 1);
    for member in struct_members(ir, ty)? {
        let Extent { size, alignment } = Extent::of(ir, member)?;
        let alignment = if is_packed(ir, ty) { 1 } else { alignment };
        let start = end.checked_next_multiple_of(alignment)?;
        members.push((start, member));
        (end, widest) = (start.checked_add(size)?, widest.max(alignment));
    }
    Some((members, Extent { size: end.checked_next_multiple_of(widest)?, alignment: widest }))
}
