//! Structs and arrays as values.

use std::rc::Rc;

use super::{Datum, Machine, Ran, Sort, Stop};
use crate::ir::{limits, msg};

/// Up to this many members, as a descriptor has, cost nothing beyond their instruction.
const FREE_MEMBERS: u64 = 8;

/// The members of a struct or an array, each with the byte at which it lies in memory.
#[derive(PartialEq)]
pub struct Aggregate {
    pub length: u64,
    /// An array has one entry, whose offset is the distance between its elements.
    members: Vec<(i64, Sort)>,
    is_array: bool,
}

impl Aggregate {
    pub fn of_struct(members: Vec<(i64, Sort)>) -> Sort {
        Sort::Aggregate(Rc::new(Aggregate { length: members.len() as u64, members, is_array: false }))
    }

    pub fn of_array(length: u64, stride: i64, element: Sort) -> Sort {
        Sort::Aggregate(Rc::new(Aggregate { length, members: vec![(stride, element)], is_array: true }))
    }

    /// The offset and the sort of a member that exists.
    pub fn member(&self, position: u64) -> (i64, &Sort) {
        let (offset, sort) = &self.members[if self.is_array { 0 } else { position as usize }];
        (if self.is_array { offset.wrapping_mul(position as i64) } else { *offset }, sort)
    }
}

impl Sort {
    /// The sort at `position` in nested aggregates, if there is one.
    pub fn member(&self, position: &[i64]) -> Option<&Sort> {
        position.iter().try_fold(self, |sort, &index| match sort {
            Sort::Aggregate(aggregate) if (index as u64) < aggregate.length => Some(aggregate.member(index as u64).1),
            _ => None,
        })
    }

    /// Whether a value of this sort is or holds a pointer.
    pub fn has_pointer(&self) -> bool {
        match self {
            Sort::Pointer => true,
            Sort::Aggregate(aggregate) => aggregate.members.iter().any(|(_, sort)| sort.has_pointer()),
            Sort::Shaped(shape) => shape.element.has_pointer(),
            Sort::Number(_) | Sort::Opaque => false,
        }
    }
}

impl Datum {
    /// A member of a struct or an array. Poison stands for each.
    pub fn member(&self, position: u64) -> &Datum {
        match self {
            Datum::Aggregate(members) => members.get(position as usize).unwrap_or(self),
            _ => self,
        }
    }

    /// The member at `position` in nested aggregates.
    pub fn nested_member(&self, position: &[i64]) -> &Datum {
        position.iter().fold(self, |datum, &index| datum.member(index as u64))
    }
}

impl Machine {
    /// A new aggregate, given each member by its position.
    pub fn aggregate(&mut self, of: &Aggregate, member: &mut dyn FnMut(&mut Machine, u64) -> Ran<Datum>) -> Ran<Datum> {
        if of.length > limits::MEMBERS {
            return Err(Stop::unsupported(msg!("makes a value with more than {} members", limits::MEMBERS as i64)));
        }
        // Nothing is charged for the members, so the fuel also bounds their memory.
        self.burn(8 * of.length.saturating_sub(FREE_MEMBERS))?;
        Ok(Datum::Aggregate(Rc::new((0..of.length).map(|position| member(self, position)).collect::<Ran<_>>()?)))
    }

    /// `whole`, which is of this sort, with `value` at `position`.
    pub fn with_member(&mut self, whole: &Datum, sort: &Sort, position: &[i64], value: &Datum) -> Ran<Datum> {
        let (Sort::Aggregate(aggregate), [first, rest @ ..]) = (sort, position) else { return Ok(value.clone()) };
        self.aggregate(aggregate, &mut |machine, index| match index == *first as u64 {
            true => machine.with_member(whole.member(index), aggregate.member(index).1, rest, value),
            false => Ok(whole.member(index).clone()),
        })
    }
}
