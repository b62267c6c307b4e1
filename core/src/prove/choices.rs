//! What an op leaves open: the bits of a NaN, and the result of an op with fast-math flags.
//!
//! The second program must be right whatever it chooses, so each of its choices is a new unknown. The first only needs
//! one way to match it: it chooses as the second did in the same place, and otherwise as the interpreter does.

use rustc_hash::FxHashMap;

use super::graph::{Graph, Origin};
use crate::exec::scalar::{Latitude, Term};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Freedom {
    /// Which NaN the node with this number is.
    Nan(u32),
    /// The result of an op: the nodes of its exact result and of its first and last operands, and what its flags allow.
    Result { exact: u32, operands: [u32; 2], fast_math: u32, latitude: Latitude },
}

/// For each freedom, its number and how often it was used.
#[derive(Clone, Default)]
pub struct Choices(FxHashMap<Freedom, (usize, usize)>);

/// Makes the choices of one run.
pub struct Chooser {
    pub made: Choices,
    /// In the first program, the choices of the second.
    followed: Option<Choices>,
}

impl Choices {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Chooser {
    pub fn free() -> Chooser {
        Chooser { made: Choices::default(), followed: None }
    }

    pub fn following(choices: Choices) -> Chooser {
        Chooser { made: Choices::default(), followed: Some(choices) }
    }

    /// The unknown to take in place of `exact`, unless it is to be kept.
    pub fn choose<'g>(&mut self, graph: &'g Graph, freedom: Freedom, exact: Term) -> Option<Term<'g>> {
        let next = self.made.0.len();
        let (own_number, uses) = self.made.0.entry(freedom).or_insert((next, 0));
        *uses += 1;
        let (number, most) = match &self.followed {
            Some(choices) => *choices.0.get(&freedom)?,
            None => (*own_number, *uses),
        };
        Some(graph.variable(Origin::Choice(number), most.min(*uses), exact.format))
    }
}
