//! The bounds that keep any input from exhausting the stack or the memory. `docs/limits.md` states them.

/// How deep regions, types and attributes may nest in the text, together.
pub const NESTING: usize = 200;

/// How deep types, attributes and locations may lie inside each other in what an alias names.
pub const ATTRIBUTE_DEPTH: usize = 400;

/// By how many bytes a file may grow when its aliases are written out and its numbers are stored at their width.
pub const EXPANSION: u64 = 128 << 20;

/// How many operators may lie on a path through an affine expression. A sum of n terms has n - 1.
pub const AFFINE_DEPTH: u32 = 512;

/// How many operators and operands an affine expression may have when it is written out.
pub const AFFINE_SIZE: u32 = 20_000;

/// How many operators `form-expressions` gathers into one expression, counting each as often as it is written.
pub const EXPRESSION_SIZE: u32 = 256;

/// How deep operands may lie inside each other in C, and how many operators one expression may have there.
pub const C_DEPTH: usize = 400;
pub const C_OPERATORS: u32 = 100_000;

/// How often one value other than zero is written out to fill an array in C.
pub const C_SPLAT: i64 = 1 << 22;

/// How many ops one composition of affine maps may look through. A cycle, which a graph region allows, has no end.
pub const AFFINE_COMPOSITIONS: usize = 1024;

/// The widest integer type, as in MLIR.
pub const INT_WIDTH: u32 = (1 << 24) - 1;

/// How many ops one run of `inline` may make. Each level of calls can double their number.
pub const INLINED_OPS: usize = 1_000_000;

/// How deep `inline` may nest ops. The parser allows twice as much, for the types and attributes inside them.
pub const INLINED_DEPTH: usize = 100;

/// How many calls the location of an inlined op names.
pub const CALL_SITES: usize = 16;

/// How many loops one op may become. Each is a level of nesting, and walks recurse through those.
pub const LOOP_NEST: usize = 64;

/// How deep transform sequences may include each other.
pub const SCRIPT_DEPTH: usize = 64;

/// How many ops a transform script may run. A few sequences that each include the next twice would take for ever.
pub const SCRIPT_OPS: usize = 100_000;
