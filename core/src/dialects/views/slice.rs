//! Offsets, sizes and strides: how an op picks a box of elements.

use crate::dialects::constraints::INDEX;
use crate::dialects::index_list::{self, DYNAMIC_INDEX_LIST, OpFoldResult};
use crate::ir::{AttrConstraint, DYNAMIC, Ir, Op, OpDef, OpSpec, Result, Type, ensure};

/// The operand group and the property of each list.
const LISTS: [(&str, &str); 3] =
    [("offsets", "static_offsets"), ("sizes", "static_sizes"), ("strides", "static_strides")];

impl OpDef {
    /// Adds the three lists as the last operands, for a format to spell as `@mixed($sizes, $static_sizes)`.
    pub fn slices(&mut self) -> &mut Self {
        for (group, prop) in LISTS {
            self.operands(group, INDEX).prop(prop, AttrConstraint::Ints(Type::I64));
        }
        self.directive(&DYNAMIC_INDEX_LIST)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Slice {
    pub offsets: Vec<OpFoldResult>,
    pub sizes: Vec<OpFoldResult>,
    pub strides: Vec<OpFoldResult>,
}

impl Slice {
    pub fn of(ir: &Ir, op: Op) -> Slice {
        let [offsets, sizes, strides] = LISTS.map(|(group, prop)| index_list::of(ir, op, group, prop));
        Slice { offsets, sizes, strides }
    }

    /// Checks that `op` has that many offsets, `rank` sizes and strides, and no offset or size below zero.
    pub fn verified(ir: &Ir, op: Op, offsets: usize, rank: usize) -> Result<Slice> {
        for ((group, prop), length) in LISTS.into_iter().zip([offsets, rank, rank]) {
            index_list::verify(ir, op, group, prop, length)?;
        }
        for (group, prop) in &LISTS[..2] {
            for &number in ir.ints_prop(op, prop) {
                ensure!(
                    number >= 0 || number == DYNAMIC,
                    "has {} among its {}, which cannot be negative",
                    number,
                    *group
                );
            }
        }
        Ok(Slice::of(ir, op))
    }

    /// Adds the lists to `spec`, after the operands that it has.
    pub fn add_to<'a>(&self, ir: &Ir, spec: OpSpec<'a>) -> OpSpec<'a> {
        let lists = LISTS.into_iter().zip([&self.offsets, &self.sizes, &self.strides]);
        lists.fold(spec, |spec, ((_, prop), list)| index_list::push(ir, spec, prop, list))
    }

    /// The shape of the box, before any dimension is dropped.
    pub fn shape(&self) -> Vec<i64> {
        index_list::statics(&self.sizes)
    }

    /// Checks, as far as the numbers are known, that the box lies within `shape`.
    pub fn check_in_bounds(&self, shape: &[i64]) -> Result {
        for (dim, &extent) in shape.iter().enumerate().filter(|(_, extent)| **extent != DYNAMIC) {
            let OpFoldResult::Static(first) = self.offsets[dim] else { continue };
            ensure!(first < extent, "starts at index {} of dimension {}, whose size is {}", first, dim, extent);
            if let (OpFoldResult::Static(size), OpFoldResult::Static(stride)) = (self.sizes[dim], self.strides[dim]) {
                let last = i128::from(first) + (i128::from(size) - 1) * i128::from(stride);
                let is_inside = last < extent.into();
                ensure!(is_inside, "reaches index {} of dimension {}, whose size is {}", last.to_string(), dim, extent);
            }
        }
        Ok(())
    }

    /// Whether it starts at the first element and skips none.
    pub fn is_leading(&self, ir: &Ir) -> bool {
        let all_are = |list: &[OpFoldResult], wanted| list.iter().all(|entry| entry.constant(ir) == Some(wanted));
        all_are(&self.offsets, 0) && all_are(&self.strides, 1)
    }

    /// Whether it is known to be all of `shape`.
    pub fn covers(&self, ir: &Ir, shape: &[i64]) -> bool {
        let is_whole = |(size, &extent): (&OpFoldResult, &i64)| extent != DYNAMIC && size.constant(ir) == Some(extent);
        self.is_leading(ir) && self.sizes.iter().zip(shape).all(is_whole)
    }
}

/// Which of `full` to leave out so that `reduced` remains, if dimensions for which `is_unit` holds are enough.
///
/// Of several choices, which all read the same elements, it drops the earliest.
pub fn dropped_dims<T: PartialEq>(full: &[T], reduced: &[T], is_unit: impl Fn(&T) -> bool) -> Option<Vec<bool>> {
    let mut left = reduced.iter().rev().peekable();
    let mut dropped = vec![false; full.len()];
    for (dim, entry) in full.iter().enumerate().rev() {
        dropped[dim] = left.next_if_eq(&entry).is_none();
        if dropped[dim] && !is_unit(entry) {
            return None;
        }
    }
    left.peek().is_none().then_some(dropped)
}

/// The entries of `list` whose dimensions are not `dropped`.
pub fn kept<T: Copy>(list: &[T], dropped: &[bool]) -> Vec<T> {
    list.iter().zip(dropped).filter(|(_, is_dropped)| !**is_dropped).map(|(&entry, _)| entry).collect()
}

/// Checks that `actual` is `full`, or `full` without some dimensions of size 1. `what` names it: "its result".
pub fn check_rank_reduced(ir: &Ir, what: &str, full: Type, actual: Type) -> Result {
    let shape = |ty| ir.shape(ty).unwrap_or_default();
    let fits = dropped_dims(shape(full), shape(actual), |&size| size == 1).is_some()
        && ir.element_type(full) == ir.element_type(actual);
    ensure!(fits, "needs {} to be {}, or that less some dimensions of size 1, but it is {}", what, full, actual);
    Ok(())
}
