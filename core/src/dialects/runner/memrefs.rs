//! `printMemrefF32` and its kin: the runner's functions that take memrefs.

use super::{BYTE, SIGNED, are, print_character};
use crate::exec::scalar::Format;
use crate::exec::{Datum, Machine, Ran, Routine, Signature, Sort, Stop, View, require, spell_printed, unusable};
use crate::ir::{FloatKind, Int, Type};

/// How many differing cells `verifyMemRefF32` reports.
const REPORTED_CELLS: i64 = 10;

/// One of the functions, as its name describes it.
#[derive(Clone, Copy)]
pub struct MemrefFunction {
    pub element: Format,
    /// `None` if it takes unranked memrefs, as most do.
    pub rank: Option<usize>,
    job: Job,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Job {
    Print,
    PrintShape,
    /// Counts the cells in which two memrefs differ.
    Verify,
}

impl MemrefFunction {
    /// `name` is without [`C_INTERFACE`](super::C_INTERFACE).
    pub fn named(name: &str) -> Option<MemrefFunction> {
        let jobs = [("printMemrefShape", Job::PrintShape), ("printMemref", Job::Print), ("verifyMemRef", Job::Verify)];
        let (job, rest) = jobs.into_iter().find_map(|(start, job)| Some((job, name.strip_prefix(start)?)))?;
        let (rank, element) = match rest.as_bytes() {
            [digit @ b'0'..=b'4', b'd', ..] if job == Job::Print => (Some(usize::from(digit - b'0')), &rest[2..]),
            _ => (None, rest),
        };
        let element = match element {
            "F16" => Format::of_float(FloatKind::F16),
            "BF16" => Format::of_float(FloatKind::BF16),
            "F32" => Format::of_float(FloatKind::F32),
            "F64" => Format::of_float(FloatKind::F64),
            "I8" => BYTE,
            "I16" => Format { width: 16, ..SIGNED },
            "I32" => Format { width: 32, ..SIGNED },
            "I64" => SIGNED,
            "Ind" => Format::INDEX,
            _ => return None,
        };
        Some(MemrefFunction { element, rank, job })
    }

    /// How many memrefs it takes.
    pub fn arity(self) -> usize {
        if self.job == Job::Verify { 2 } else { 1 }
    }

    /// Calls it on [`arity`](Self::arity) views, and gives its results.
    pub fn call(self, machine: &mut Machine, views: &[&View]) -> Ran<Vec<Datum>> {
        match (self.job, views) {
            (Job::Verify, [actual, expected]) => Ok(vec![Datum::int(self.verify(machine, actual, expected)?)]),
            (_, [view]) => self.print(machine, view).map(|()| Vec::new()),
            _ => Err(Stop::unsupported_types()),
        }
    }

    /// Its routine, if `signature` declares it with memrefs or tensors. As in C, elements are read as the function's
    /// type, whatever the declaration says, so they need only have its size.
    pub(super) fn routine(self, signature: &Signature) -> Option<Routine> {
        let size = Sort::Number(self.element).as_element().size;
        let fits = |(_, sort): &(Type, Sort)| {
            sort.shape().is_some_and(|shape| {
                let has_size = shape.element.format().is_some() && shape.element.as_element().size == size;
                has_size && shape.sizes.as_ref().map(|sizes| sizes.len()) == self.rank
            })
        };
        let has_inputs = signature.inputs.len() == self.arity() && signature.inputs.iter().all(fits);
        let has_results = are(&signature.results, if self.job == Job::Verify { &["i64"] } else { &[] });
        (has_inputs && has_results).then(|| -> Routine {
            Box::new(move |machine, arguments| {
                let views = arguments.iter().map(|argument| argument.as_view().ok_or_else(|| unusable(argument)));
                self.call(machine, &views.collect::<Ran<Vec<_>>>()?)
            })
        })
    }

    fn print(self, machine: &mut Machine, view: &View) -> Ran {
        let listed = |numbers: &[i64]| format!("{numbers:?}");
        machine.print(if self.rank.is_some() { "Memref base@ = " } else { "Unranked Memref base@ = " })?;
        let address = machine.printed_address(view);
        machine.print_incidental(&format!("{address:#x}"))?;
        machine.print(format!(" rank = {} offset = ", view.sizes.len()))?;
        // A tensor has no layout, and a pass may give a buffer another.
        machine.print_incidental(&view.offset.to_string())?;
        machine.print(format!(" sizes = {} strides = ", listed(&view.sizes)))?;
        machine.print_incidental(&listed(&view.strides))?;
        if self.job == Job::PrintShape {
            return machine.print("\n");
        }
        machine.print(" data = \n")?;
        self.print_cells(machine, view)?;
        machine.print("\n")?;
        machine.flush();
        Ok(())
    }

    /// Nested lists. Each row but the first starts a line, and is indented by how many lists are open.
    fn print_cells(self, machine: &mut Machine, view: &View) -> Ran {
        let rank = view.sizes.len();
        machine.print("[".repeat(rank.max(1)))?;
        for (ordinal, address) in (0..).zip(view.addresses()) {
            if ordinal > 0 {
                let ended = view.indices(ordinal).iter().rev().take_while(|&&index| index == 0).count();
                let (closing, opening, line_end) = ("]".repeat(ended), "[".repeat(ended), "\n".repeat(ended.min(1)));
                machine.print(format!("{closing}, {line_end}{}{opening}", " ".repeat(rank - ended)))?;
            }
            match self.load(view, address)? {
                cell if self.element == BYTE => print_character(machine, &cell)?,
                cell => machine.print_number(&cell, self.element)?,
            }
        }
        machine.print("]".repeat(rank.max(1)))
    }

    fn load(self, view: &View, address: i64) -> Ran<Datum> {
        view.allocation.load(address, Sort::Number(self.element).as_element())
    }

    /// How many cells differ, or -1 if the layouts do.
    fn verify(self, machine: &mut Machine, actual: &View, expected: &View) -> Ran<i64> {
        if (actual.offset, &actual.sizes, &actual.strides) != (expected.offset, &expected.sizes, &expected.strides) {
            return machine.print_error("The two memrefs differ in their offsets, sizes or strides\n").map(|()| -1);
        }
        machine.burn(actual.count())?;
        let mut count = 0;
        for (here, there) in actual.addresses().zip(expected.addresses()) {
            let cells = [self.load(actual, here)?, self.load(expected, there)?];
            require!(!cells.iter().any(|cell| matches!(cell, Datum::Poison(_))), "compares a cell that holds poison");
            if let [Datum::Number(found), Datum::Number(wanted)] = &cells
                && !self.is_close(found, wanted)
            {
                count += 1;
                let [found, wanted] = [found, wanted].map(|number| spell_printed(number, self.element));
                let offset = (here - actual.base) / actual.element.size as i64;
                if count <= REPORTED_CELLS {
                    machine.print_error(&format!("{found} != {wanted} offset = {offset}\n"))?;
                }
            }
        }
        Ok(count)
    }

    fn is_close(self, found: &Int, wanted: &Int) -> bool {
        let tolerance = match self.element.float {
            Some(FloatKind::F32) => 1e-6,
            Some(FloatKind::F64) => 1e-12,
            _ => return found == wanted,
        };
        let (found, wanted) = (self.element.decode(found), self.element.decode(wanted));
        wanted.is_finite() && (found - wanted).abs() <= tolerance * wanted.abs()
    }
}
