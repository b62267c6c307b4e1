//! What a file has before and after its ops: the definitions of aliases, and then the resources.

use rustc_hash::FxHashMap;

use super::Printer;
use super::alias_initializer::AliasInitializer;
use super::attrs::ShowType;
use crate::ir::{Name, Op, Part};

/// The aliases, `distinct` numbers and resources, whose spelling depends on the rest of the file.
#[derive(Default)]
pub(super) struct AliasState {
    /// Present during the dry run.
    pub(super) initializer: Option<AliasInitializer>,
    /// The stem of each alias, and its number.
    names: FxHashMap<Part, (&'static str, u32)>,
    /// The aliases that are defined after the ops.
    deferred: Vec<Part>,
    pub(super) distinct_numbers: FxHashMap<u32, i64>,
    /// The resources that were mentioned, each with its rank among them.
    pub(super) mentioned_resources: FxHashMap<Name, usize>,
}

impl Printer<'_> {
    /// Chooses the aliases for `root`, and prints those that come first.
    pub(super) fn file_header(&mut self, root: Op) {
        let mut counts: FxHashMap<&str, u32> = FxHashMap::default();
        for info in self.collect_aliases(root) {
            let stem = info.stem.unwrap_or_default();
            let count = counts.entry(stem).or_default();
            self.aliases.names.insert(info.part, (stem, *count));
            *count += 1;
            if info.can_be_deferred {
                self.aliases.deferred.push(info.part);
            } else {
                self.alias_definition(info.part);
            }
        }
    }

    pub(super) fn file_footer(&mut self) {
        std::mem::take(&mut self.aliases.deferred).into_iter().for_each(|part| self.alias_definition(part));
        self.resources();
    }

    /// Prints the alias of `part`, if it has one. Returns whether that leaves nothing to print, as a dry run does.
    pub(super) fn alias(&mut self, part: Part) -> bool {
        if self.is_dry_run() {
            self.visit_sub_elements(part, false);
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
