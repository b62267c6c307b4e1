//! What a dialect's files say and Backview cannot use, gathered for one remark.

use rustc_hash::FxHashSet;

use crate::ir::{Diagnostic, Message, Severity, Span, msg};

/// How many names of one kind the remark lists.
const LISTED: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Omission {
    Syntax,
    Predicate,
    Verifier,
    Folder,
    Default,
    Trait,
    Rule,
    BuiltIn,
}

/// The words before and after the names, in the order of [`Omission`].
const WORDS: [(&str, &str); 8] = [
    ("the syntax of", ", which is kept as written"),
    ("predicates in", ", which are not checked"),
    ("the verifier of", ""),
    ("the folds and canonicalizations of", ""),
    ("the default of", ""),
    ("what is meant by", ""),
    ("the rewrite rules", ", which can be written in PDLL"),
    ("the definition of", ", which is built in"),
];

#[derive(Default)]
pub struct LeftOut {
    names: [Vec<String>; WORDS.len()],
    seen: FxHashSet<(Omission, String)>,
    first: Option<Span>,
}

impl LeftOut {
    pub fn add(&mut self, kind: Omission, name: &str, place: Span) {
        if self.seen.insert((kind, name.to_owned())) {
            self.names[kind as usize].push(name.to_owned());
            self.first.get_or_insert(place);
        }
    }

    pub fn remark(&self) -> Option<Diagnostic> {
        let kinds = self.names.iter().zip(WORDS).filter(|(names, _)| !names.is_empty());
        let parts = kinds.map(|(names, (before, after))| {
            let mut listed: Vec<Message> = names.iter().take(LISTED).map(|name| msg!("`{}`", name)).collect();
            listed.extend((names.len() > LISTED).then(|| msg!("{} more", names.len() - LISTED)));
            msg!("{} {}{}", before, listed, after)
        });
        let all = parts.reduce(|so_far, part| msg!("{}; {}", so_far, part))?;
        Some(
            Diagnostic::new(Severity::Remark, msg!("C++ cannot run here, so these are left out: {}", all))
                .at(self.first?),
        )
    }
}
