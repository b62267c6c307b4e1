//! What a file has before and after its ops: the definitions of aliases, and then the resources.

use rustc_hash::FxHashMap;

use super::Printer;
use super::attrs::ShowType;
use super::survey::Survey;
use crate::ir::{Name, Op, Part};

/// All whose spelling depends on the rest of the file.
#[derive(Default)]
pub(super) struct Aliases {
    /// Present during the dry run.
    pub(super) survey: Option<Survey>,
    /// The stem of each alias, and its number.
    names: FxHashMap<Part, (&'static str, u32)>,
    /// Those that are defined after the ops.
    waiting: Vec<Part>,
    pub(super) distinct_numbers: FxHashMap<u32, i64>,
    /// The resources that were mentioned, each with its rank among them.
    pub(super) mentioned_resources: FxHashMap<Name, usize>,
}

impl Printer<'_> {
    /// Chooses the aliases for `root`, and prints those that come first.
    pub(super) fn file_header(&mut self, root: Op) {
        let mut counts: FxHashMap<&str, u32> = FxHashMap::default();
        for sighting in self.survey(root) {
            let stem = sighting.stem.unwrap_or_default();
            let count = counts.entry(stem).or_default();
            self.aliases.names.insert(sighting.part, (stem, *count));
            *count += 1;
            if sighting.can_wait {
                self.aliases.waiting.push(sighting.part);
            } else {
                self.alias_definition(sighting.part);
            }
        }
    }

    pub(super) fn file_footer(&mut self) {
        std::mem::take(&mut self.aliases.waiting).into_iter().for_each(|part| self.alias_definition(part));
        self.resources();
    }

    /// Prints the alias of `part`, if it has one. Returns whether that leaves nothing to print, as a dry run does.
    pub(super) fn alias(&mut self, part: Part) -> bool {
        if self.is_surveying() {
            self.sight(part, false);
            return true;
        }
        if self.aliases.names.is_empty() {
            return false;
        }
        match self.aliases.names.get(&self.resolved(part)) {
            Some(&(stem, 0)) => self.text(stem),
            Some(&(stem, number)) => self.text(stem).int(number.into()),
            None => return false,
        };
        true
    }

    fn alias_definition(&mut self, part: Part) {
        self.alias(part);
        match part {
            Part::Type(ty) => self.text(" = ").type_in_full(ty).text("\n"),
            Part::Attr(attr) => self.text(" = ").attr_in_full(attr, ShowType::Always).text("\n"),
        };
    }
}
