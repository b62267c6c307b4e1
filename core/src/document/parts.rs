//! Test files that hold several programs.

use std::ops::Range;

/// What stands between the programs of a test file.
pub const PART_MARKER: &str = "// -----";

/// The stretches of `text` between markers. As in MLIR, a marker counts wherever it stands.
pub fn split_at_marker(text: &str, marker: &str) -> Vec<Range<usize>> {
    let cuts = (!marker.is_empty()).then(|| memchr::memmem::find_iter(text.as_bytes(), marker));
    let mut start = 0;
    let ends = cuts.into_iter().flatten().chain([text.len()]);
    ends.map(|end| std::mem::replace(&mut start, end + marker.len())..end).collect()
}
