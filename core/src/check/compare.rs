//! Whether a value after the pipeline may stand for one before it.
//!
//! Poison, an unwritten cell and freed memory may become anything.

use crate::exec::scalar::{Format, Latitude};
use crate::exec::{Datum, Sort, Stop, View, spell_cell};
use crate::ir::Int;

/// Something that both runs leave behind.
pub struct Counterparts {
    pub what: String,
    pub sort: Sort,
    pub before: Datum,
    pub after: Datum,
}

/// The first thing that two runs did differently.
pub struct Mismatch {
    pub what: String,
    pub before: String,
    /// What it is afterwards, or why the run stopped.
    pub after: Result<String, Stop>,
}

impl Mismatch {
    pub(super) fn new(what: &str, before: &str, after: &str) -> Mismatch {
        Mismatch { what: what.to_owned(), before: before.to_owned(), after: Ok(after.to_owned()) }
    }
}

#[derive(Clone, Copy)]
pub struct Comparer {
    pub(super) latitude: Latitude,
}

/// A cell whose contents differ.
pub struct DifferingCell {
    pub ordinal: u64,
    /// Where it is in the second program's allocation.
    pub address: i64,
    before: Datum,
    /// `None` if it cannot be read.
    after: Option<Datum>,
}

impl Comparer {
    pub const EXACT: Comparer = Comparer { latitude: Latitude::None };

    pub(super) fn mismatch(self, Counterparts { what, sort, before, after }: &Counterparts) -> Option<Mismatch> {
        let (Some(old), Some(new)) = (before.as_view(), after.as_view()) else {
            let spell = |datum| spell_cell(datum, sort.format());
            return (!self.allows(before, after, sort.format()))
                .then(|| Mismatch::new(what, &spell(before), &spell(after)));
        };
        if old.allocation.is_freed() {
            return None;
        }
        if new.allocation.is_freed() {
            return Some(Mismatch::new(what, "allocated", "freed"));
        }
        // All that C keeps of a buffer is a pointer to its first element.
        let pointed_at =
            new.relaid(new.offset, old.sizes.clone(), old.strides.clone()).filter(|_| new.sizes.is_empty());
        let new = pointed_at.as_ref().unwrap_or(new);
        if !have_same_sizes(old, new) {
            let sizes = |view: &View| format!("{:?}", view.sizes);
            return Some(Mismatch::new(&format!("the sizes of {what}"), &sizes(old), &sizes(new)));
        }
        let cell = self.differing_cells(old, new).next()?;
        let after = cell.after.map_or("out of bounds".to_owned(), |after| spell_cell(&after, new.element.format));
        let what = format!("{what} at {:?}", old.indices(cell.ordinal));
        Some(Mismatch::new(&what, &spell_cell(&cell.before, old.element.format), &after))
    }

    pub fn differing_cells<'v>(self, old: &'v View, new: &'v View) -> impl Iterator<Item = DifferingCell> + 'v {
        let count = if is_surely_equal(old, new) { 0 } else { old.count() };
        (0..count).zip(old.addresses().zip(new.addresses())).filter_map(move |(ordinal, (from, address))| {
            let (before, after) = (old.load(from).ok()?, new.load(address).ok());
            let is_allowed = self.allows(&before, after.as_ref().unwrap_or(&Datum::UNWRITTEN), old.element.format);
            (!is_allowed).then_some(DifferingCell { ordinal, address, before, after })
        })
    }

    fn allows(self, before: &Datum, after: &Datum, format: Option<Format>) -> bool {
        match (before, after) {
            (Datum::Poison(_), _) | (Datum::Function(_), Datum::Function(_)) => true,
            (Datum::Number(old), Datum::Number(new)) => {
                old == new || format.is_some_and(|it| self.is_close(old, new, it))
            }
            (Datum::View(old), Datum::View(new)) => {
                have_same_sizes(old, new) && self.differing_cells(old, new).next().is_none()
            }
            // A vector that is poison in every element may be folded to poison as a whole.
            (Datum::View(old), Datum::Poison(_)) => {
                old.addresses().all(|it| matches!(old.load(it), Ok(Datum::Poison(_))))
            }
            _ => false,
        }
    }

    /// Machines differ in which NaN they give, so all count as one.
    fn is_close(self, old: &Int, new: &Int, format: Format) -> bool {
        let Some(kind) = format.float else { return false };
        let (old, new) = (format.decode(old), format.decode(new));
        let tolerance = libm::scalbn(old.abs().max(1.0), -(kind.precision() as i32 / 2));
        match self.latitude {
            _ if old.is_nan() => new.is_nan(),
            Latitude::None => false,
            Latitude::EitherZero => old == 0.0 && new == 0.0,
            Latitude::Approximate => old.is_finite() && (old - new).abs() <= tolerance,
        }
    }
}

/// C has no arrays of rank zero, so one element is one element.
fn have_same_sizes(old: &View, new: &View) -> bool {
    old.sizes == new.sizes || old.sizes.is_empty() && new.sizes[..] == [1]
}

fn is_surely_equal(old: &View, new: &View) -> bool {
    let length = usize::try_from(old.count().saturating_mul(old.element.size as u64));
    let (from, to) = (old.address_of(old.offset), new.address_of(new.offset));
    let are_alike = old.element == new.element && old.is_contiguous() && new.is_contiguous();
    are_alike && length.is_ok_and(|length| old.allocation.surely_equals(from, &new.allocation, to, length))
}
