//! The TableGen language: from files to records. It knows nothing of what the records mean.
//!
//! The parser resolves names, and runs each statement as soon as it stands outside any loop or multiclass. A record is
//! a [shape](shape::Shape), which says where each field gets its value, and a field is worked out when it is first
//! asked for. So a header costs little more than reading it, and equal instances of a class are one record.

mod conversions;
mod evaluate;
mod json;
mod lexer;
mod operators;
mod parse;
mod records;
mod shape;
mod statements;
mod tree;
mod value;

pub use json::records_as_json;
pub use lexer::Includes;
pub use records::{Def, Records};
pub use value::{RecordId, Value};

use crate::ir::Result;
use crate::syntax::Sources;

/// The records of the file with this index, and of all that it includes.
pub fn evaluate(sources: &mut Sources, file: usize, includes: Includes) -> Result<Records> {
    let tokens = lexer::tokenize(sources, file, includes)?;
    parse::parse(&tokens, sources).map(Records::new)
}
