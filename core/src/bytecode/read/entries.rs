//! The table of attributes and types. An entry is read when it is first asked for, within the limits on depth and size.

use super::{Cursor, Reader, too_large};
use crate::ir::{Attr, AttrKind, Diagnostic, Name, Part, Result, Type, error, limits, msg};
use crate::syntax::{Printer, parse_attr};

#[derive(Default)]
pub(super) struct Entries<'a> {
    /// The attributes, and then the types.
    all: Vec<Entry<'a>>,
    attr_count: usize,
    /// How many entries are being read, each inside the one before.
    open: usize,
    /// What the entry that is being read has come to so far.
    extent: Extent,
}

#[derive(Clone, Copy)]
enum Entry<'a> {
    Unread { bytes: Cursor<'a>, dialect: Name, is_text: bool },
    Open,
    Read(Part, Extent),
}

/// How large a type or an attribute is with all its parts written out, and how deeply those nest.
#[derive(Clone, Copy, Default)]
struct Extent {
    bytes: u64,
    depth: usize,
}

impl<'a> Reader<'a> {
    pub(super) fn entry_table(&mut self, mut sizes: Cursor<'a>, mut data: Cursor<'a>) -> Result {
        self.entries.attr_count = sizes.count()?;
        let total = self.entries.attr_count + sizes.count()?;
        while self.entries.all.len() < total {
            let dialect = self.dialect(&mut sizes)?;
            for _ in 0..sizes.count()? {
                let (size, has_encoding) = sizes.flagged()?;
                self.entries.all.push(Entry::Unread { bytes: data.take(size)?, dialect, is_text: !has_encoding });
            }
        }
        sizes.finish()
    }

    #[inline]
    pub(super) fn attr(&mut self, cursor: &mut Cursor) -> Result<Attr> {
        let index = cursor.number()?;
        self.attr_at(index, cursor)
    }

    #[inline]
    pub(super) fn attr_at(&mut self, index: u64, place: &Cursor) -> Result<Attr> {
        Ok(match self.entry(place.within(index, self.entries.attr_count, "attribute")?, place)? {
            Part::Attr(attr) => attr,
            Part::Type(ty) => self.ir().type_attr(ty),
        })
    }

    #[inline]
    pub(super) fn ty(&mut self, cursor: &mut Cursor) -> Result<Type> {
        let index = cursor.number()?;
        self.type_at(index, cursor)
    }

    #[inline]
    pub(super) fn type_at(&mut self, index: u64, place: &Cursor) -> Result<Type> {
        let (first, all) = (self.entries.attr_count, self.entries.all.len());
        match self.entry(first + place.within(index, all - first, "type")?, place)? {
            Part::Type(ty) => Ok(ty),
            Part::Attr(attr) => Err(place.damaged(msg!("{} stands where a type belongs", attr))),
        }
    }

    /// Counts text that the entry being read holds a copy of.
    pub(super) fn charge_text(&mut self, bytes: u64, place: &Cursor) -> Result {
        self.entries.extent.bytes = self.entries.extent.bytes.saturating_add(bytes);
        self.charge(bytes, place)
    }

    #[inline]
    fn entry(&mut self, index: usize, place: &Cursor) -> Result<Part> {
        let (part, inner) = match self.entries.all[index] {
            Entry::Read(part, extent) => (part, extent),
            Entry::Unread { bytes, dialect, is_text } => self.read_entry(index, bytes, dialect, is_text)?,
            Entry::Open => return Err(place.damaged(msg!("a type or an attribute is part of itself"))),
        };
        let outer = &mut self.entries.extent;
        *outer = Extent { bytes: outer.bytes.saturating_add(inner.bytes), depth: outer.depth.max(inner.depth + 1) };
        Ok(part)
    }

    #[inline(never)]
    fn read_entry(
        &mut self,
        index: usize,
        mut bytes: Cursor<'a>,
        dialect: Name,
        is_text: bool,
    ) -> Result<(Part, Extent)> {
        let (start, is_type) = (bytes, index >= self.entries.attr_count);
        let too_deep =
            || error!("this is nested more than {} levels deep, which is the limit", limits::NESTING).at(start.span());
        if self.entries.open > limits::NESTING {
            return Err(too_deep());
        }
        let outer = std::mem::replace(&mut self.entries.extent, Extent { bytes: bytes.rest().len() as u64, depth: 0 });
        (self.entries.all[index], self.entries.open) = (Entry::Open, self.entries.open + 1);
        let part = match is_type {
            _ if is_text => self.text_entry(&mut bytes, is_type),
            _ if self.ir().text(dialect) != "builtin" => Err(foreign_encoding(self.ir().text(dialect), is_type)),
            true => self.builtin_type(&mut bytes).map(Part::Type),
            false => self.builtin_attr(&mut bytes, index).map(Part::Attr),
        };
        let extent = std::mem::replace(&mut self.entries.extent, outer);
        self.entries.open -= 1;
        let part = part.and_then(|part| bytes.finish().map(|()| part)).map_err(|error| error.at(start.span()));
        // A failure to read an op's properties in one layout is followed by another try.
        self.entries.all[index] = Entry::Unread { bytes: start, dialect, is_text };
        let part = part?;
        if extent.depth > limits::NESTING {
            return Err(too_deep());
        }
        if extent.bytes > limits::BYTECODE_EXPANSION + 4 * self.ops.file_size as u64 {
            return Err(too_large(&start));
        }
        self.entries.all[index] = Entry::Read(part, extent);
        Ok((part, extent))
    }

    #[inline(never)]
    fn text_entry(&mut self, bytes: &mut Cursor, is_type: bool) -> Result<Part> {
        let whole = bytes.take(bytes.rest().len() as u64)?;
        let text = whole.rest().strip_suffix(&[0]).and_then(|text| str::from_utf8(text).ok());
        let text = text.ok_or_else(|| whole.damaged(msg!("the text of a type or an attribute is expected")))?;
        let attr = self.parse(text, &whole)?;
        Ok(self.ir().as_type(attr).filter(|_| is_type).map_or(Part::Attr(attr), Part::Type))
    }

    fn parse(&mut self, text: &str, place: &Cursor) -> Result<Attr> {
        parse_attr(self.parser.ir, text).map_err(|mut error| {
            (error.span, error.notes) = (Some(place.span()), Vec::new());
            error.message = msg!("in `{}`: {}", text, error.message.clone());
            error
        })
    }

    /// Holds the entry that has just been made to the rules of the text, by reading its text.
    #[inline(never)]
    pub(super) fn check_as_text(&mut self, kind: AttrKind, place: &Cursor) -> Result<Attr> {
        self.charge(self.entries.extent.bytes, place)?;
        let attr = self.ir().make_attr(kind);
        let text = Printer::new(self.ir()).attr(attr).take_text();
        self.parse(&text, place).map(|_| attr)
    }
}

#[cold]
fn foreign_encoding(dialect: &str, is_type: bool) -> Diagnostic {
    let what = if is_type { "a type" } else { "an attribute" };
    error!("{} of the `{}` dialect is in an encoding of that dialect's own, which is not known", what, dialect)
        .help(msg!("have the tool that wrote the file print it as text"))
}
