//! Writes aliases out. A dump of a module has them and a dump of a function has none, and the two must compare equal.

use rustc_hash::FxHashMap;

use crate::syntax::{TokenKind, token_at};

/// Aliases may be made of aliases, so that writing them all out could take any amount of memory.
const LONGEST_EXPANSION: usize = 4096;

/// The definitions that are too long to write out, and the rest of `text`.
pub fn expand_aliases(text: &str) -> (String, String) {
    let (mut aliases, mut kept) = (FxHashMap::default(), String::new());
    let (definitions, lines): (Vec<&str>, Vec<&str>) = text.lines().partition(|line| line.starts_with(['#', '!']));
    for (name, definition) in definitions.into_iter().filter_map(|line| line.split_once(" = ")) {
        let mut expansion = String::new();
        expand_line(definition, &aliases, &mut expansion);
        if expansion.len() > LONGEST_EXPANSION {
            kept.extend([name, " = ", &expansion, "\n"]);
        } else {
            aliases.insert(name, expansion);
        }
    }
    let mut expanded = String::with_capacity(text.len());
    for line in lines {
        expand_line(line, &aliases, &mut expanded);
        expanded.push('\n');
    }
    (kept, expanded)
}

fn expand_line(line: &str, aliases: &FxHashMap<&str, String>, out: &mut String) {
    let (mut copied, mut at) = (0, 0);
    let may_have_alias = !aliases.is_empty() && memchr::memchr2(b'#', b'!', line.as_bytes()).is_some();
    while may_have_alias && at < line.len() {
        let token = token_at(line, at);
        at = token.span().end as usize;
        if let (TokenKind::Hash | TokenKind::Bang, Some(expansion)) = (token.kind, aliases.get(token.text)) {
            out.push_str(&line[copied..token.start as usize]);
            // Unless it is an attribute's value, a location stands inside a `loc(...)` already.
            let location = expansion.strip_prefix("loc(").and_then(|rest| rest.strip_suffix(')'));
            out.push_str(location.filter(|_| !out.ends_with("= ")).unwrap_or(expansion));
            copied = at;
        }
    }
    out.push_str(&line[copied..]);
}
