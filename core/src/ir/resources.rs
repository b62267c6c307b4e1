//! The data that a file keeps outside its ops, between `{-#` and `#-}`.

use super::{Ir, Name};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResourceSection {
    Dialects,
    External,
}

/// The entries of one dialect, or of one tool such as `mlir_reproducer`.
pub struct ResourceGroup {
    pub section: ResourceSection,
    pub owner: Name,
    pub entries: Vec<(Name, Resource)>,
}

pub enum Resource {
    Bool(bool),
    String(Vec<u8>),
    /// Four bytes of alignment, then the data.
    Blob(Vec<u8>),
}

impl ResourceSection {
    pub const ALL: [ResourceSection; 2] = [ResourceSection::Dialects, ResourceSection::External];

    pub fn keyword(self) -> &'static str {
        match self {
            ResourceSection::Dialects => "dialect_resources",
            ResourceSection::External => "external_resources",
        }
    }
}

impl Ir {
    pub fn resources(&self) -> &[ResourceGroup] {
        &self.resources
    }

    /// Removes the resources of the tool called `owner`, and gives them.
    pub fn take_external_resources(&mut self, owner: &str) -> Option<ResourceGroup> {
        let wanted = (ResourceSection::External, self.name(owner));
        let position = self.resources.iter().position(|group| (group.section, group.owner) == wanted)?;
        Some(self.resources.remove(position))
    }

    pub fn add_resources(&mut self, group: ResourceGroup) {
        match self.resources.iter_mut().find(|old| (old.section, old.owner) == (group.section, group.owner)) {
            Some(old) => old.entries.extend(group.entries),
            None => self.resources.push(group),
        }
    }
}
