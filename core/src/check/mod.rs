//! The behaviour check: it runs two programs on the same inputs, and compares all that a caller could see.

mod arguments;
mod baseline;
mod blame;
mod compare;
mod execute;
mod inference;
mod interpret;
mod leaks;
mod pair;
mod printed;
mod proof;
mod schedule;
mod tester;
mod trials;
mod variants;
mod verdict;

pub use arguments::{Arguments, Signature, fault_in, signatures};
pub use baseline::Baseline;
pub use blame::Trail;
pub use compare::Comparer;
pub use execute::{ENTRY_POINT, Printout, execute, has_main};
pub use interpret::{Execution, interpret};
pub use pair::{check_pair, check_texts};
#[cfg(test)]
pub use proof::replay;
pub use proof::{Effort, Proof, is_step_proved, prove_pair, prove_recording};
pub use trials::{Conclusion, check_function};
pub use verdict::{Assessment, Difference, Verdict, check_recording, compare, explain};
