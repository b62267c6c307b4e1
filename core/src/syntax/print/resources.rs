//! The resources at the end of a file.

use super::Printer;
use crate::ir::{Name, Resource, ResourceGroup, ResourceSection};

type Entries<'a> = Vec<&'a (Name, Resource)>;

impl<'a> Printer<'a> {
    /// The key in `dense_resource<key>`.
    pub(super) fn resource_key(&mut self, key: Name) -> &mut Self {
        let rank = self.aliases.mentioned_resources.len();
        self.aliases.mentioned_resources.entry(key).or_insert(rank);
        self.word_or_string(self.ir.text(key))
    }

    pub(super) fn resources(&mut self) {
        let ir = self.ir;
        let sections = ResourceSection::ALL.map(|section| {
            let groups = ir.resources().iter().filter(|group| group.section == section);
            let groups = groups.map(|group| (group.owner, self.kept_entries(group)));
            (section, groups.filter(|(_, entries)| !entries.is_empty()).collect::<Vec<_>>())
        });
        let sections: Vec<_> = sections.into_iter().filter(|(_, groups)| !groups.is_empty()).collect();
        if sections.is_empty() {
            return;
        }
        self.text("\n{-#").one_a_line(1, sections, |printer, (section, groups)| {
            printer.text(section.keyword()).text(": {").one_a_line(2, groups, |printer, (owner, entries)| {
                printer.text(ir.text(owner)).text(": {").one_a_line(3, entries, Self::resource).text("}")
            });
            printer.text("}")
        });
        self.text("#-}\n");
    }

    /// Builtin resources are kept if they were mentioned, in that order. All others are kept, since their users are unknown.
    fn kept_entries(&self, group: &'a ResourceGroup) -> Entries<'a> {
        let mut entries: Entries = group.entries.iter().collect();
        if group.section == ResourceSection::Dialects && self.ir.text(group.owner) == "builtin" {
            let rank = |entry: &&(Name, Resource)| self.aliases.mentioned_resources.get(&entry.0).copied();
            entries.retain(|entry| rank(entry).is_some());
            // Of two with one key, the later counts.
            entries.reverse();
            entries.sort_by_key(rank);
            entries.dedup_by_key(|entry| entry.0);
        }
        entries
    }

    fn one_a_line<T>(&mut self, level: usize, items: Vec<T>, print: impl Fn(&mut Self, T) -> &mut Self) -> &mut Self {
        for (position, item) in items.into_iter().enumerate() {
            print(self.text(if position == 0 { "\n" } else { ",\n" }).text(&"  ".repeat(level)), item);
        }
        self.text("\n").text(&"  ".repeat(level - 1))
    }

    fn resource(&mut self, (key, resource): &(Name, Resource)) -> &mut Self {
        self.word_or_string(self.ir.text(*key)).text(": ");
        match resource {
            Resource::Bool(value) => self.display(value),
            Resource::String(bytes) => self.quoted(bytes),
            Resource::Blob(bytes) => self.hex_string(bytes),
        }
    }
}
