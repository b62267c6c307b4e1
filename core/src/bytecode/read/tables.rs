//! The sections of strings, of dialects and their ops' names, and of resources.

use super::{Cursor, Reader};
use crate::bytecode::codes::{resource, section, version};
use crate::ir::{Name, OperationName, Resource, ResourceGroup, ResourceSection, Result, limits, msg};

#[derive(Clone, Copy)]
pub(super) struct OpName {
    pub name: Name,
    pub kind: OperationName,
    /// Whether the tool that wrote the file had a definition of the op, by which it laid out the properties.
    pub was_registered: bool,
}

impl<'a> Reader<'a> {
    /// The lengths come last string first, and the strings end where the section does. Each ends with a null.
    pub(super) fn string_table(&mut self, mut section: Cursor<'a>) -> Result {
        for length in section.list(Cursor::number)?.into_iter().rev() {
            let string = section.take(length)?;
            let (_, text) = string.rest().split_last().ok_or_else(|| string.damaged(msg!("a string has no end")))?;
            self.strings.push(text);
        }
        section.finish()
    }

    pub(super) fn string(&mut self, cursor: &mut Cursor) -> Result<&'a [u8]> {
        let index = cursor.number()?;
        self.string_at(index, cursor)
    }

    fn string_at(&mut self, index: u64, place: &Cursor) -> Result<&'a [u8]> {
        let string = self.strings[place.within(index, self.strings.len(), "string")?];
        self.charge_text(string.len() as u64, place).map(|()| string)
    }

    /// A string that names something. If `has_flag`, its number has one, which comes with it.
    fn name(&mut self, cursor: &mut Cursor, has_flag: bool) -> Result<(&'a str, bool)> {
        let (index, flag) = if has_flag { cursor.flagged()? } else { (cursor.number()?, false) };
        let name = str::from_utf8(self.string_at(index, cursor)?);
        Ok((name.map_err(|_| cursor.damaged(msg!("a name is not UTF-8")))?, flag))
    }

    pub(super) fn dialect(&self, cursor: &mut Cursor) -> Result<Name> {
        Ok(self.dialects[cursor.index(self.dialects.len(), "dialect")?])
    }

    pub(super) fn dialect_table(&mut self, mut section: Cursor<'a>) -> Result {
        for _ in 0..section.count()? {
            let (name, has_version) = self.name(&mut section, self.version >= version::DIALECT_VERSIONS)?;
            self.dialects.push(self.ir().name(name));
            if has_version {
                section.nested_section(section::DIALECT_VERSION)?;
            }
        }
        if self.version >= version::OPTIONAL_ARGUMENT_LOCATIONS {
            section.count()?;
        }
        while !section.is_empty() {
            let dialect = self.dialect(&mut section)?;
            for _ in 0..section.count()? {
                let (short, was_registered) = self.name(&mut section, self.version >= version::PROPERTIES)?;
                self.charge(self.ir().text(dialect).len() as u64, &section)?;
                let ir = &mut *self.parser.ir;
                let name = if short.is_empty() { dialect } else { ir.name(&[ir.text(dialect), short].join(".")) };
                self.op_names.push(OpName { name, kind: ir.operation_name(name), was_registered });
            }
        }
        Ok(())
    }

    /// The groups of tools come first, and then those of dialects.
    pub(super) fn resources(&mut self, mut sizes: Cursor<'a>, mut data: Cursor<'a>) -> Result {
        let external = sizes.count()?;
        for number in 0..limits::RESOURCE_GROUPS {
            let (section, owner) = match number < external {
                true => (ResourceSection::External, self.name(&mut sizes, false).map(|it| self.ir().name(it.0))?),
                false if sizes.is_empty() => return Ok(()),
                false => (ResourceSection::Dialects, self.dialect(&mut sizes)?),
            };
            let mut entries = Vec::new();
            for _ in 0..sizes.count()? {
                let key = self.name(&mut sizes, false).map(|it| self.ir().name(it.0))?;
                let (contents, kind) = (data.take(sizes.number()?)?, sizes.byte()?);
                self.resource_keys.extend((section == ResourceSection::Dialects).then_some(key));
                // A key without contents is only declared.
                if !contents.is_empty() {
                    entries.push((key, self.resource(contents, kind)?));
                }
            }
            self.parser.ir.add_resources(ResourceGroup { section, owner, entries });
        }
        Err(sizes.damaged(msg!("there are too many groups of resources")))
    }

    fn resource(&mut self, mut contents: Cursor<'a>, kind: u8) -> Result<Resource> {
        let resource = match kind {
            resource::BOOL => Resource::Bool(contents.byte()? != 0),
            resource::STRING => Resource::String(self.string(&mut contents)?.to_vec()),
            resource::BLOB => {
                let (alignment, length) = (contents.number()?, contents.number()?);
                contents.align(alignment)?;
                let alignment =
                    u32::try_from(alignment).map_err(|_| contents.damaged(msg!("an alignment is too large")))?;
                Resource::Blob([&alignment.to_le_bytes(), contents.take(length)?.rest()].concat())
            }
            _ => return Err(contents.damaged(msg!("a resource is of no known kind"))),
        };
        contents.finish().map(|()| resource)
    }
}
