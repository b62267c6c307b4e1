//! The sections of resources.

use rustc_hash::FxHashMap;

use super::{Buffer, Writer};
use crate::bytecode::codes::resource;
use crate::ir::{AttrKind, Name, Resource, ResourceGroup, ResourceSection, Result, ensure, limits};

#[derive(Default)]
struct Sections {
    sizes: Buffer,
    data: Buffer,
    alignment: usize,
}

impl<'a> Writer<'a> {
    /// The section of sizes, that of the data, and the alignment that the data needs.
    pub(super) fn resources(&mut self) -> Result<(Buffer, Buffer, usize)> {
        let (ir, mut sections) = (self.ir, Sections { alignment: 1, ..Sections::default() });
        let groups = |section| ir.resources().iter().filter(move |group| group.section == section);
        let all_of = |group: &'a ResourceGroup| group.entries.iter().map(|(key, it)| (*key, Some(it))).collect();
        sections.sizes.count(groups(ResourceSection::External).count());
        for group in groups(ResourceSection::External) {
            let owner = self.strings.number(ir.text(group.owner).as_bytes());
            self.group(&mut sections, owner, all_of(group))?;
        }
        // Attributes refer to the builtin dialect's resources by position, so those come first, and only those in use.
        let (builtin, others): (Vec<_>, Vec<_>) =
            groups(ResourceSection::Dialects).partition(|it| ir.text(it.owner) == "builtin");
        let given: FxHashMap<Name, &Resource> =
            builtin.iter().flat_map(|it| &it.entries).map(|it| (it.0, &it.1)).collect();
        // The text of another dialect's attribute may name one too.
        for attr in ir.interned_attrs().filter(|_| self.entries.has_resource_in_text) {
            if let AttrKind::DenseResource { key, .. } = ir.attr_kind(attr) {
                self.entries.resource_keys.number(*key);
            }
        }
        let used: Vec<_> = self.entries.resource_keys.keys.iter().map(|key| (*key, given.get(key).copied())).collect();
        if !used.is_empty() {
            self.group(&mut sections, 0, used)?;
        }
        for group in others {
            let owner = self.dialects.number(group.owner);
            self.group(&mut sections, owner, all_of(group))?;
        }
        Ok((sections.sizes, sections.data, sections.alignment))
    }

    /// A key without a resource is only declared.
    fn group(&mut self, sections: &mut Sections, owner: usize, entries: Vec<(Name, Option<&'a Resource>)>) -> Result {
        let Sections { sizes, data, alignment: greatest } = sections;
        sizes.count(owner).count(entries.len());
        for (key, resource) in entries {
            let start = data.0.len();
            let kind = match resource {
                None => resource::BLOB,
                Some(Resource::Bool(value)) => {
                    data.byte(u8::from(*value));
                    resource::BOOL
                }
                Some(Resource::String(text)) => {
                    data.count(self.strings.number(text));
                    resource::STRING
                }
                Some(Resource::Blob(bytes)) => {
                    let (alignment, blob) = bytes.split_first_chunk().unwrap_or((&[0; 4], &[]));
                    let (alignment, limit) =
                        (u32::from_le_bytes(*alignment).max(1) as usize, limits::RESOURCE_ALIGNMENT);
                    ensure!(
                        alignment <= limit,
                        "the resource `{}` is aligned to more than {} bytes, which is the limit in bytecode",
                        self.ir.text(key),
                        limit
                    );
                    *greatest = alignment.max(*greatest);
                    data.count(alignment).count(blob.len()).align(alignment).bytes(blob);
                    resource::BLOB
                }
            };
            sizes.count(self.strings.number(self.ir.text(key).as_bytes())).count(data.0.len() - start).byte(kind);
        }
        Ok(())
    }
}
