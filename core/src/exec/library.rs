//! Functions that a program declares without a body and the interpreter has, as `mlir-runner` links them in.

use super::elementwise::apply;
use super::scalar::{Computation, padded};
use super::{Datum, Machine, Ran, Signature, Stop};
use crate::ir::{Ir, Op, dialect_of};

/// How many nanoseconds pass between two readings of the clock in a run that is compared with another.
const TICK: u64 = 1_000_000;

/// Carries out a call: given the arguments, it gives the results.
pub type Routine = Box<dyn Fn(&mut Machine, &[Datum]) -> Ran<Vec<Datum>>>;

/// The record of a dialect whose functions may be declarations of known ones. Given the name and the signature of a
/// declaration, it gives the routine, unless the name is unknown or the types are not that function's.
pub struct Library(pub fn(&Ir, &str, &Signature) -> Option<Routine>);

impl Signature {
    /// What a call of it does, if it is a declaration of a known function.
    pub(super) fn find_routine(&self, ir: &Ir) -> Option<Routine> {
        let name = ir.symbol_name(self.op).filter(|_| !self.has_body)?;
        // A function of one dialect may take the pointers of another, whose library then knows it.
        let types = self.inputs.iter().chain(&self.results).filter_map(|&(ty, _)| Some(ir.as_dialect_type(ty)?.0));
        let dialects =
            [ir.op_name(self.op)].into_iter().chain(types).filter_map(|it| ir.registry().dialect(dialect_of(it)));
        dialects.flat_map(|dialect| dialect.records::<Library>()).find_map(|library| library.0(ir, name, self))
    }
}

/// The routine that applies a formula to its `arity` arguments. Poison that it makes is laid to `op`.
pub fn formula_routine(computation: Computation, arity: usize, op: Op) -> Routine {
    let expression = computation.expression(arity);
    Box::new(move |_, arguments| {
        Ok(vec![apply(&expression, op, padded(arguments).ok_or_else(Stop::unsupported_types)?)?])
    })
}

impl Machine {
    /// The time in nanoseconds. In a standalone run each instruction takes one. In any other the clock moves only when it
    /// is read, so that a pass which makes a program faster changes nothing that the program computes.
    pub fn read_clock(&mut self) -> u64 {
        self.clock_readings += 1;
        if self.is_standalone { self.work() } else { self.clock_readings * TICK }
    }
}
