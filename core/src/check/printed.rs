//! Whether what the second program prints may stand for what the first does.
//!
//! The texts must be equal, except in fields that both have at the same place: there an address may be another, and a
//! number may differ as far as it could in a result.

use super::compare::{Comparer, Freedom, Mismatch, Place};
use crate::exec::{Datum, Field, Output};

/// How many bytes of a line are shown on either side of the difference.
const CONTEXT: usize = 48;

pub(super) fn printed_mismatch(first: &dyn Freedom, before: &Output, after: &Output) -> Option<Mismatch> {
    let (mut here, mut there, mut others) = (0, 0, after.fields.iter().peekable());
    for (number, field) in before.fields.iter().enumerate() {
        let text = &before.bytes[here..field.bytes.start];
        let agreed = common_length(text, &after.bytes[there..]);
        (here, there) = (here + agreed, there + agreed);
        if agreed < text.len() {
            return Some(mismatch_at([(before, here), (after, there)]));
        }
        while others.next_if(|other| other.bytes.start < there).is_some() {}
        if let Some(other) = others.next_if(|other| other.bytes.start == there)
            && may_differ(first, number, field, other)
        {
            (here, there) = (field.bytes.end, other.bytes.end);
        }
    }
    let (rest, other_rest) = (&before.bytes[here..], &after.bytes[there..]);
    let agreed = common_length(rest, other_rest);
    (rest != other_rest).then(|| mismatch_at([(before, here + agreed), (after, there + agreed)]))
}

/// Whether `new` may stand for `old`, the field with that `number`, even if their texts differ.
fn may_differ(first: &dyn Freedom, number: usize, old: &Field, new: &Field) -> bool {
    match (&old.number, &new.number) {
        (None, None) | (Some((Datum::Poison(_), _)), Some(_)) => true,
        // Equal numbers must be spelt alike, so their texts decide.
        (Some((Datum::Number(old), _)), Some((Datum::Number(new), _))) if old == new => false,
        (Some((old, format)), Some((new, new_format))) if format.float == new_format.float => {
            Comparer::EXACT.allows(old, new, Some(*format))
                || first.leaves_open((&Place::Printed(number), None), [old, new], Some(*format))
        }
        _ => false,
    }
}

fn common_length(text: &[u8], other: &[u8]) -> usize {
    text.iter().zip(other).take_while(|(a, b)| a == b).count()
}

/// Each side is an output, and the first byte of it that differs.
fn mismatch_at(sides: [(&Output, usize); 2]) -> Mismatch {
    let line = sides[0].0.bytes[..sides[0].1].iter().filter(|&&byte| byte == b'\n').count() + 1;
    let [before, after] = sides.map(|(output, at)| line_around(&output.bytes, at));
    Mismatch::new(&format!("line {line} of the output"), &before, &after)
}

fn line_around(bytes: &[u8], at: usize) -> String {
    let start = bytes[..at].iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
    let end = bytes[at..].iter().position(|&byte| byte == b'\n').map_or(bytes.len(), |length| at + length);
    if start == bytes.len() {
        return "nothing".to_owned();
    }
    let (from, to) = (start.max(at.saturating_sub(CONTEXT)), end.min(at + CONTEXT));
    let dots = |is_cut: bool| if is_cut { "..." } else { "" };
    let line_end = if to == end && end < bytes.len() { "\n" } else { "" };
    let shown = String::from_utf8_lossy(&bytes[from..to]) + line_end;
    format!("{}{shown:?}{}", dots(from > start), dots(to < end))
}
