//! Locations.

use super::Printer;
use crate::ir::{Attr, Loc, Location, Op, Part, Value};

impl Printer<'_> {
    /// ` loc(...)` after an op, if locations are on.
    #[inline]
    pub(super) fn trailing_location(&mut self, op: Op) {
        if let Some(location) = self.shown_location(self.ir.loc(op)).filter(|_| !self.is_dry_run()) {
            self.text(" loc(").location(location).text(")");
        }
    }

    /// ` loc(...)` after a block argument, if locations are on. It never goes by its alias, though it gets one.
    pub fn argument_location(&mut self, arg: Value) -> &mut Self {
        match self.shown_location(self.ir.value_loc(arg)) {
            Some(location) if self.is_dry_run() => self.attr(location),
            Some(location) => self.text(" loc(").location_in_full(location).text(")"),
            None => self,
        }
    }

    pub(super) fn shown_location(&self, loc: Loc) -> Option<Attr> {
        self.options.debug_info.map(|_| loc.attr.unwrap_or_else(|| self.input_location(loc.offset)))
    }

    /// A place in the input as the file, line and column that it stands for; anything else as it is.
    pub(super) fn resolved(&self, part: Part) -> Part {
        match part {
            Part::Attr(attr) if let Some(Location::Input(offset)) = self.ir.as_location(attr) => {
                Part::Attr(self.input_location(*offset))
            }
            _ => part,
        }
    }

    fn input_location(&self, offset: u32) -> Attr {
        let source = self.options.debug_info;
        source.map_or(Attr::UNKNOWN_LOC, |source| self.ir.file_location(&source.name, source.line_and_column(offset)))
    }

    fn location(&mut self, location: Attr) -> &mut Self {
        if self.alias(Part::Attr(location)) { self } else { self.location_in_full(location) }
    }

    /// What stands inside `loc(...)`.
    pub(super) fn location_in_full(&mut self, attr: Attr) -> &mut Self {
        let ir = self.ir;
        match ir.as_location(attr) {
            _ if self.is_full() => self,
            None => self.attr(attr),
            Some(Location::Unknown) => self.text("unknown"),
            Some(Location::Input(offset)) => self.location_in_full(self.input_location(*offset)),
            Some(Location::File { file, start, end }) => {
                self.quoted(ir.text(*file).as_bytes()).file_range(*start, *end)
            }
            Some(Location::Named { name, child }) => {
                self.quoted(ir.text(*name).as_bytes());
                child.iter().for_each(|&child| _ = self.text("(").location(child).text(")"));
                self
            }
            Some(Location::CallSite { callee, caller }) => {
                self.text("callsite(").location(*callee).text(" at ").location(*caller).text(")")
            }
            Some(Location::Fused { parts, metadata }) => {
                self.text("fused");
                metadata.iter().for_each(|&metadata| _ = self.text("<").attr(metadata).text(">"));
                self.text("[").list(parts.iter().copied(), Self::location).text("]")
            }
        }
    }

    fn file_range(&mut self, start: (u32, u32), end: (u32, u32)) -> &mut Self {
        self.text(":").int(start.0.into()).text(":").int(start.1.into());
        match end {
            _ if end == start => self,
            (line, column) if line == start.0 => self.text(" to :").int(column.into()),
            (line, column) => self.text(" to ").int(line.into()).text(":").int(column.into()),
        }
    }
}
