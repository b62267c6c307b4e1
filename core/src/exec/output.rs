//! What a run prints. Beside the text it keeps where each number stands, so that the check can tell a printed number
//! that may differ, or an address, from one that must not.

use std::ops::Range;
use std::rc::{Rc, Weak};

use rustc_hash::FxHashMap;

use super::scalar::Format;
use super::{Allocation, Charge, Datum, Machine, Poison, Ran, Stop, StopKind, View, spell_printed};
use crate::ir::{Int, limits, msg};

/// What keeping one [`Field`] is charged, on every platform.
const BYTES_PER_FIELD: u64 = 40;
/// How far apart the made-up addresses of two allocations are.
const ADDRESS_SPACING: i64 = 1 << 32;

#[derive(Default)]
pub struct Output {
    /// Standard output.
    pub bytes: Vec<u8>,
    /// Standard error, which the check does not compare: the runner's functions write timings and reports there.
    pub errors: String,
    /// In order. A standalone run keeps none, since nothing is compared with it.
    pub fields: Vec<Field>,
    /// How many of the bytes the program has flushed.
    pub flushed: usize,
    /// The first poison that was printed.
    pub poison: Option<Poison>,
    /// The number of each allocation whose address was printed. The `Weak` keeps another from taking its place.
    addresses: FxHashMap<*const Allocation, (i64, Weak<Allocation>)>,
    charge: Option<Charge>,
}

/// A stretch of the output that is more than its text.
pub struct Field {
    pub bytes: Range<usize>,
    /// The number that it spells. `None` for what depends on where things lie in memory, such as an address.
    pub number: Option<(Datum, Format)>,
}

impl Machine {
    /// Prints text that is the same in every right run. A number goes through [`print_number`](Self::print_number).
    pub fn print(&mut self, text: impl AsRef<[u8]>) -> Ran {
        self.print_bytes(text.as_ref())
    }

    /// Prints a scalar as `vector.print` does: a float as `%g`, and `index`, `i1` and `ui8` and its kin as unsigned.
    pub fn print_number(&mut self, datum: &Datum, format: Format) -> Ran {
        self.print_as(datum, format, &|number| spell_printed(number, format).into_bytes())
    }

    /// Prints a scalar as `spell` writes its bits. Poison is printed as that word.
    pub fn print_as(&mut self, datum: &Datum, format: Format, spell: &dyn Fn(&Int) -> Vec<u8>) -> Ran {
        let text = match datum {
            Datum::Number(number) => spell(number),
            Datum::Poison(poison) => {
                self.output.poison.get_or_insert(*poison);
                b"poison".to_vec()
            }
            _ => return Err(Stop::unsupported_types()),
        };
        self.print_field(&text, Some((datum.clone(), format)))
    }

    /// Prints what a right pass may change, such as an address or a stride. The check passes over it.
    pub fn print_incidental(&mut self, text: &str) -> Ran {
        self.print_field(text.as_bytes(), None)
    }

    /// A made-up address for the byte that the offset of `view` counts from. Views of one allocation are near each other.
    pub fn printed_address(&mut self, view: &View) -> i64 {
        let next = (self.output.addresses.len() as i64 + 1, Rc::downgrade(&view.allocation));
        let number = self.output.addresses.entry(Rc::as_ptr(&view.allocation)).or_insert(next).0;
        (number * ADDRESS_SPACING).wrapping_add(view.base)
    }

    /// Prints to standard error.
    pub fn print_error(&mut self, text: &str) -> Ran {
        self.make_room(text.len())?;
        self.output.errors.push_str(text);
        Ok(())
    }

    pub fn flush(&mut self) {
        self.output.flushed = self.output.bytes.len();
    }

    fn print_bytes(&mut self, bytes: &[u8]) -> Ran {
        self.make_room(bytes.len())?;
        self.output.bytes.extend_from_slice(bytes);
        Ok(())
    }

    fn print_field(&mut self, text: &[u8], number: Option<(Datum, Format)>) -> Ran {
        let start = self.output.bytes.len();
        self.print_bytes(text)?;
        if self.is_standalone {
            return Ok(());
        }
        match &mut self.output.charge {
            Some(charge) => charge.add(BYTES_PER_FIELD)?,
            none => *none = Some(self.meter.charge(BYTES_PER_FIELD)?),
        }
        self.output.fields.push(Field { bytes: start..start + text.len(), number });
        Ok(())
    }

    /// Spelling and keeping a byte takes about as long as an instruction, and is paid for as one.
    fn make_room(&mut self, length: usize) -> Ran {
        if self.output.bytes.len() + self.output.errors.len() + length > limits::PRINTED {
            return Err(Stop::new(StopKind::OutOfRoom, msg!("reaches the cap of {} bytes of output", limits::PRINTED)));
        }
        self.burn(length as u64)
    }
}
