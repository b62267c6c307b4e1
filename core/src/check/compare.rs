//! Whether a value after the pipeline may stand for one before it.
//!
//! Poison, an unwritten cell and freed memory may become anything.

use crate::exec::scalar::Format;
use crate::exec::{Datum, Observation, Sort, Stop, View, spell_cell};

/// Something that both runs leave behind.
pub struct Counterparts {
    pub place: Place,
    /// The argument in which the second program leaves what was a result.
    pub moved_to: Option<usize>,
    pub sort: Sort,
    pub before: Datum,
    pub after: Datum,
}

/// Where the first program leaves something.
#[derive(Clone)]
pub enum Place {
    Result(usize),
    Argument(usize),
    Global(String),
    /// An argument of an external call.
    Call {
        number: usize,
        callee: String,
        position: usize,
    },
    /// A field of the output.
    Printed(usize),
}

impl Place {
    /// What a run of the first program has left there.
    pub(super) fn in_run<'r>(&self, run: &'r Observation) -> Option<&'r Datum> {
        match self {
            Place::Result(number) => run.ending.as_ref().ok()?.get(*number),
            Place::Argument(number) => run.arguments.get(*number),
            Place::Global(path) => run.machine.used_global(path),
            Place::Call { number, position, .. } => Some(&run.machine.calls.get(*number)?.arguments.get(*position)?.0),
            Place::Printed(number) => Some(&run.machine.output.fields.get(*number)?.number.as_ref()?.0),
        }
    }
}

impl Counterparts {
    fn name(&self) -> String {
        let name = match &self.place {
            Place::Result(number) => format!("result {number}"),
            Place::Argument(number) => format!("argument {number}"),
            Place::Global(path) => format!("global @{path}"),
            Place::Call { number, callee, position } => {
                format!("argument {position} of external call {} (@{callee})", number + 1)
            }
            Place::Printed(_) => "the output".to_owned(),
        };
        self.moved_to.iter().fold(name, |name, argument| format!("{name} (now argument {argument})"))
    }
}

/// The first thing that two runs did differently.
pub struct Mismatch {
    pub what: String,
    pub before: String,
    /// What it is afterwards, or why the run stopped.
    pub after: Result<String, Stop>,
    /// Whether an overflow in the second program is the cause.
    pub(super) is_from_overflow: bool,
}

impl Mismatch {
    pub(super) fn new(what: &str, before: &str, after: &str) -> Mismatch {
        Mismatch {
            what: what.to_owned(),
            before: before.to_owned(),
            after: Ok(after.to_owned()),
            is_from_overflow: false,
        }
    }

    fn of_values(what: &str, [before, after]: [(&Datum, Option<Format>); 2]) -> Mismatch {
        let is_from_overflow = matches!(after.0, Datum::Poison(poison) if poison.is_from_overflow());
        let [before, after] = [before, after].map(|(datum, format)| spell_cell(datum, format));
        Mismatch { is_from_overflow, ..Mismatch::new(what, &before, &after) }
    }
}

/// What a run of the first program leaves open.
pub trait Freedom {
    /// Whether the second of `values` may stand for the first, which is at a place, or in its cell at some indices.
    fn leaves_open(&self, at: (&Place, Option<&[i64]>), values: [&Datum; 2], format: Option<Format>) -> bool;
}

#[derive(Clone, Copy)]
pub struct Comparer<'b> {
    /// The first run and a place in it, to ask what its program leaves open there.
    first: Option<(&'b dyn Freedom, &'b Place)>,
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

impl<'b> Comparer<'b> {
    pub const EXACT: Comparer<'static> = Comparer { first: None };

    pub fn at(first: &'b dyn Freedom, place: &'b Place) -> Comparer<'b> {
        Comparer { first: Some((first, place)) }
    }

    pub(super) fn mismatch(self, pair: &Counterparts) -> Option<Mismatch> {
        let Counterparts { sort, before, after, .. } = pair;
        if let (Sort::Aggregate(members), Datum::Aggregate(_)) = (sort, before) {
            return (0..members.length).find_map(|it| {
                let (sort, before, after) =
                    (members.member(it).1.clone(), before.member(it).clone(), after.member(it).clone());
                let found = self.mismatch(&Counterparts { place: pair.place.clone(), sort, before, after, ..*pair })?;
                Some(Mismatch { what: format!("member {it} of {}", found.what), ..found })
            });
        }
        let (Some(old), Some(new)) = (before.as_view(), after.as_view()) else {
            return (!self.allows(before, after, sort.format()) && !self.is_open(None, [before, after], sort.format()))
                .then(|| Mismatch::of_values(&pair.name(), [(before, sort.format()), (after, sort.format())]));
        };
        if old.allocation.is_freed() {
            return None;
        }
        if new.allocation.is_freed() {
            // A view outside its allocation is lowered to a pointer into none, which reads as freed.
            return (!old.overhangs()).then(|| Mismatch::new(&pair.name(), "allocated", "freed"));
        }
        // All that C keeps of a buffer is a pointer to its first element.
        let pointed_at =
            new.relaid(new.offset, old.sizes.clone(), old.strides.clone()).filter(|_| new.sizes.is_empty());
        let new = pointed_at.as_ref().unwrap_or(new);
        if !have_same_sizes(old, new) {
            let sizes = |view: &View| format!("{:?}", view.sizes);
            return Some(Mismatch::new(&format!("the sizes of {}", pair.name()), &sizes(old), &sizes(new)));
        }
        let cell = self.differing_cells(old, new).next()?;
        let what = format!("{} at {:?}", pair.name(), old.indices(cell.ordinal));
        Some(match &cell.after {
            Some(after) => {
                Mismatch::of_values(&what, [(&cell.before, old.element.format), (after, new.element.format)])
            }
            None => Mismatch::new(&what, &spell_cell(&cell.before, old.element.format), "out of bounds"),
        })
    }

    pub fn differing_cells<'v>(self, old: &'v View, new: &'v View) -> impl Iterator<Item = DifferingCell> + 'v
    where
        'b: 'v,
    {
        let count = if is_surely_equal(old, new) { 0 } else { old.count() };
        (0..count).zip(old.addresses().zip(new.addresses())).filter_map(move |(ordinal, (from, address))| {
            let (before, after) = (old.load(from).ok()?, new.load(address).ok());
            let (found, format) = (after.as_ref().unwrap_or(&Datum::UNWRITTEN), old.element.format);
            let is_allowed = self.allows(&before, found, format)
                || self.is_open(Some(&old.indices(ordinal)), [&before, found], format);
            (!is_allowed).then_some(DifferingCell { ordinal, address, before, after })
        })
    }

    fn is_open(self, indices: Option<&[i64]>, values: [&Datum; 2], format: Option<Format>) -> bool {
        self.first.is_some_and(|(first, place)| first.leaves_open((place, indices), values, format))
    }

    pub(super) fn allows(self, before: &Datum, after: &Datum, format: Option<Format>) -> bool {
        match (before, after) {
            (Datum::Poison(_), _) | (Datum::Function(_), Datum::Function(_)) => true,
            (Datum::Number(old), Datum::Number(new)) => {
                // Machines differ in which NaN they give, so all count as one.
                let is_nan = |number| format.is_some_and(|it| it.float.is_some() && it.decode(number).is_nan());
                old == new || is_nan(old) && is_nan(new)
            }
            (Datum::View(old), Datum::View(new)) => {
                have_same_sizes(old, new) && Comparer::EXACT.differing_cells(old, new).next().is_none()
            }
            (Datum::Aggregate(old), _) => {
                (0..).zip(old.iter()).all(|(it, old)| self.allows(old, after.member(it), None))
            }
            // A vector that is poison in every element may be folded to poison as a whole.
            (Datum::View(old), Datum::Poison(_)) => {
                old.addresses().all(|it| matches!(old.load(it), Ok(Datum::Poison(_))))
            }
            _ => false,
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
