//! Writes aliases out. A dump of a module has them and a dump of a function has none, and the two must compare equal.

use rustc_hash::FxHashMap;

use crate::ir::limits;
use crate::syntax::{TokenKind, token_at};

type Aliases<'a> = FxHashMap<&'a str, String>;

/// Writes out the aliases of one dump after another, as long as the log has room to grow.
pub struct Expander {
    /// How many more bytes aliases may bring.
    room: usize,
}

impl Default for Expander {
    fn default() -> Expander {
        Expander { room: limits::LOG_EXPANSION }
    }
}

impl Expander {
    /// The definitions that are not written out, and the rest of `text`.
    pub fn expand(&mut self, text: &str) -> (String, String) {
        self.room = self.room.saturating_add(text.len().saturating_mul(limits::LOG_GROWTH));
        let (definitions, lines): (Vec<&str>, Vec<&str>) = text.lines().partition(|line| line.starts_with(['#', '!']));
        let as_they_are = |lines: &[&str]| lines.iter().flat_map(|&line| [line, "\n"]).collect();
        self.expand_all(&definitions, &lines).unwrap_or_else(|| (as_they_are(&definitions), as_they_are(&lines)))
    }

    fn expand_all(&mut self, definitions: &[&str], lines: &[&str]) -> Option<(String, String)> {
        let (mut aliases, mut kept, mut expanded) = (Aliases::default(), String::new(), String::new());
        for (name, definition) in definitions.iter().filter_map(|line| line.split_once(" = ")) {
            let mut expansion = String::new();
            self.expand_line(definition, &aliases, &mut expansion)?;
            if expansion.len() > limits::LOG_ALIAS {
                kept.extend([name, " = ", &expansion, "\n"]);
            } else {
                aliases.insert(name, expansion);
            }
        }
        for line in lines {
            self.expand_line(line, &aliases, &mut expanded)?;
            expanded.push('\n');
        }
        Some((kept, expanded))
    }

    fn expand_line(&mut self, line: &str, aliases: &Aliases, out: &mut String) -> Option<()> {
        let (mut copied, mut at) = (0, 0);
        let may_have_alias = !aliases.is_empty() && memchr::memchr2(b'#', b'!', line.as_bytes()).is_some();
        while may_have_alias && at < line.len() {
            let token = token_at(line, at);
            at = token.span().end as usize;
            if let (TokenKind::Hash | TokenKind::Bang, Some(expansion)) = (token.kind, aliases.get(token.text)) {
                self.room = self.room.checked_sub(expansion.len())?;
                out.push_str(&line[copied..token.start as usize]);
                // Unless it is an attribute's value, a location stands inside a `loc(...)` already.
                let location = expansion.strip_prefix("loc(").and_then(|rest| rest.strip_suffix(')'));
                out.push_str(location.filter(|_| !out.ends_with("= ")).unwrap_or(expansion));
                copied = at;
            }
        }
        out.push_str(&line[copied..]);
        Some(())
    }
}
