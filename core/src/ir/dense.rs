//! The elements of a constant vector or tensor.

use super::Type;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Dense {
    pub ty: Type,
}
