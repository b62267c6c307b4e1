//! The bounds that keep any input from exhausting the stack, the memory or the time. `docs/limits.md` states them.

/// The limits that take seconds to reach are this many times lower in unit tests, which try both sides of each,
/// and under a fuzzer, which must not wait for every endless loop that it makes.
const SCALE: usize = if cfg!(any(test, fuzzing)) { 256 } else { 1 };

/// The limits on what a run keeps in memory are halved in wasm, which has 4 GiB in all.
const MEMORY_SCALE: usize = SCALE * if usize::BITS < 64 { 2 } else { 1 };

// Reading.

/// How many bytes a program or a log may have. Offsets into a program have 32 bits.
pub const INPUT: usize = (1 << 30) / SCALE;

/// How many bytes a link may inflate to.
pub const LINK: usize = 32 << 20;

/// How deep regions, types and attributes may nest in the text, together. No pass nests regions deeper.
pub const NESTING: usize = 200;

/// How deep types, attributes and locations may lie inside each other in what an alias names.
pub const ATTRIBUTE_DEPTH: usize = 400;

/// By how many bytes a file may grow when its aliases are written out and its numbers are stored at their width.
pub const EXPANSION: u64 = 128 << 20;

/// The same for bytecode, which holds each string, type and attribute once. It may also grow to four times its size.
pub const BYTECODE_EXPANSION: u64 = (128 << 20) / SCALE as u64;

/// How many dialects and tools may have resources in one file of bytecode.
pub const RESOURCE_GROUPS: usize = 1024;

/// The greatest alignment of a resource that is written as bytecode, where it takes that much padding.
pub const RESOURCE_ALIGNMENT: usize = 1 << 16;

/// How long an alias in a log of dumps may be, to be written out. Aliases may be made of aliases.
pub const LOG_ALIAS: usize = 4096;

/// How many bytes such aliases may bring: so many, and [`LOG_GROWTH`] more for each byte of the log.
pub const LOG_EXPANSION: usize = (128 << 20) / SCALE;
pub const LOG_GROWTH: usize = 16;

/// How many operators may lie on a path through an affine expression. A sum of n terms has n - 1.
pub const AFFINE_DEPTH: u32 = 512;

/// How many operators and operands an affine expression may have when it is written out.
pub const AFFINE_SIZE: u32 = 20_000;

/// The widest integer type, as in MLIR.
pub const INT_WIDTH: u32 = (1 << 24) - 1;

/// How many digits a number may be written with. Reading them takes time that grows with their square.
pub const DIGITS: usize = 20_000;

/// How many results an op that is kept as written may have. Only a number in its text says how many there are.
pub const KEPT_RESULTS: usize = 4096;

/// How many dialects of one file may be kept as written.
pub const KEPT_DIALECTS: usize = 1024;

/// How deep a pipeline may nest. Each pass has a copy of the names around it.
pub const PIPELINE_NESTING: usize = 64;

// The files beside a program.

/// The limits on expanding those files are this many times lower in unit tests and under a fuzzer, where the prelude
/// still has to fit.
const FILE_SCALE: usize = if SCALE > 1 { 32 } else { 1 };

/// How many such files there may be.
pub const FILES: usize = 256;

/// How many bytes they may have with their includes, counting a file each time that it is included.
pub const INCLUDED_BYTES: usize = (128 << 20) / FILE_SCALE;

/// How deep includes may nest.
pub const INCLUDE_DEPTH: usize = 64;

/// How many tokens one file may have with its includes.
pub const FILE_TOKENS: usize = 4_000_000 / FILE_SCALE;

/// How deep the values and statements of TableGen, PDLL and their C++ may nest in the text.
pub const FILE_NESTING: usize = 64;

/// How many variables of TableGen may be in scope, and how many multiclasses there may be.
pub const FILE_VARIABLES: usize = 1000;

/// How many steps expanding one TableGen file may take. A step is an expression, an item or 16 bytes of a string.
pub const TABLEGEN_STEPS: usize = 20_000_000 / FILE_SCALE;

/// How many bytes the name of a record may have.
pub const RECORD_NAME: usize = 512;

/// How deep the values of TableGen may depend on each other.
pub const TABLEGEN_DEPTH: usize = 500;

/// How many bytes the definitions of ODS may take when their predicates are written out.
pub const ODS_BYTES: usize = (64 << 20) / FILE_SCALE;

/// How many operands, attributes, results, regions and successors an op of ODS may have together.
pub const ODS_PARTS: usize = 256;

/// How many steps expanding all PDLL files may take.
pub const PDLL_STEPS: usize = 5_000_000 / FILE_SCALE;

/// How many ops, values, types and attributes one pattern may mention, with its calls in place.
pub const PATTERN_NODES: usize = 256;

/// How many users one pattern may try at one op.
pub const PATTERN_TRIES: usize = 10_000;

/// How many values or types a range that a pattern makes may have.
pub const PATTERN_RANGE: usize = 1 << 16;

/// How often `apply-patterns` may sweep over the program.
pub const PATTERN_SWEEPS: usize = 32;

// Passes.

/// How large the [footprint](super::Ir::footprint) of a program may grow, in bytes.
pub const FOOTPRINT: usize = (2 << 30) / MEMORY_SCALE;

/// How many steps one run may record.
pub const STEPS: usize = 2_000_000 / SCALE;

/// Rewrites that undo each other would go on for ever. A sweep ends at this many for each op that it began with.
pub const REWRITES_PER_OP: usize = 200;

/// How often a conversion may rewrite an op that its own patterns have made, one from another, or fold one in place.
pub const CONVERSION_DEPTH: usize = 32;

/// The widest integers that are folded or interpreted.
pub const COMPUTED_WIDTH: u32 = 4096;

/// The widest integers whose powers are computed. Their cost grows with the cube of the width.
pub const POWER_WIDTH: u32 = 1024;

/// How many bytes of elements the folds of one run may compute. A constant is never freed.
pub const FOLDED: usize = (1 << 30) / MEMORY_SCALE;

/// How many ops one run of `inline` may make. Each level of calls can double their number.
pub const INLINED_OPS: usize = 1_000_000 / SCALE;

/// How deep `inline` may nest ops. The parser allows twice as much, for the types and attributes inside them.
pub const INLINED_DEPTH: usize = 100;

/// How many calls the location of an inlined op names.
pub const CALL_SITES: usize = 16;

/// How often one composition of affine maps may come back to an op. A cycle, which a graph region allows, has no end.
pub const AFFINE_REPEATS: usize = 1024;

/// The largest factor or term of an affine expression that is regrouped. No stride is larger, and a few thousand
/// times more overflow.
pub const AFFINE_FACTOR: u64 = (1 << 48) - 1;

/// How many loops one op may become.
pub const LOOP_NEST: usize = 64;

/// Into how many elements or rows one op on vectors is taken apart.
pub const UNROLLED: i64 = 1 << 16;

/// How many operators `form-expressions` gathers into one expression, counting each as often as it is written.
pub const EXPRESSION_SIZE: u32 = 256;

/// How deep the sequences of a transform script may include each other.
pub const SCRIPT_DEPTH: usize = 64;

/// How many ops a transform script may run. A few sequences that each include the next twice would take for ever.
pub const SCRIPT_OPS: usize = 100_000 / SCALE;

/// The ops, regions and blocks that one run of `one-shot-bufferize` analyzes again, to find what would avoid its copies.
pub const ADVICE: usize = 300_000;

// Printing.

/// How many bytes a printed program may have. A type or a location is written out wherever it is used.
pub const OUTPUT: usize = (1 << 30) / MEMORY_SCALE;

/// How many bytes of one name, type or attribute a message quotes.
pub const QUOTED: usize = 2_000;

/// How deep operands may lie inside each other in C.
pub const C_DEPTH: usize = 400;

/// How many operators one expression may have in C.
pub const C_OPERATORS: u32 = 100_000;

/// How often one value other than zero is written out to fill an array in C.
pub const C_SPLAT: i64 = (1 << 22) / SCALE as i64;

// One run of the interpreter. Reaching one of these says nothing about the program, and is reported as that.

/// How many instructions it may execute. Copying, filling or making a cell counts as one.
pub const FUEL: u64 = 200_000_000 / SCALE as u64;

/// How many more for each cell of its arguments.
pub const FUEL_PER_CELL: u64 = 16;

/// How many bytes its buffers and frames may take at one time.
pub const MEMORY: u64 = 512 << 20;

/// By what factor the caps on instructions and memory may be raised.
pub const RAISED_CAPS: u32 = 1000;

/// How many bytes buffers and frames may take when the caps are raised. The interpreter needs several times as much.
pub const RAISED_MEMORY: u64 = if usize::BITS < 64 { MEMORY } else { 16 << 30 };

/// In how many cells of a buffer, from its start, races are looked for.
pub const WATCHED_CELLS: usize = 1 << 20;

/// How many bytes it may print.
pub const PRINTED: usize = (16 << 20) / SCALE;

/// How many calls may be in progress.
pub const CALL_DEPTH: usize = 10_000;

/// How deep buffers may lie in the cells of other buffers.
pub const BUFFER_NESTING: u8 = 32;

/// How many members a struct or an array may have as a value in the interpreter. In memory it may have any number.
pub const MEMBERS: u64 = 1 << 16;
