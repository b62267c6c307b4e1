//! The line that starts a dump, and the margin that a CI system or a test runner puts before each line of a log.

use std::rc::Rc;

const STARTS: [&str; 3] = ["// -----// ", "// *** ", "*** "];
const LONGEST_MARGIN: usize = 200;

#[derive(Clone, Default)]
pub struct Header {
    pub pass: Rc<str>,
    /// The op that the pass ran on, where the header names one that is no module: `@f`.
    pub target: Option<Rc<str>>,
    pub is_before: bool,
    pub failed: bool,
    pub line: u32,
    /// How many diagnostics precede it.
    pub diagnostics: usize,
}

/// The margin and the header of a line such as `// -----// IR Dump After CSE Failed (cse) ('func.func' operation: @f)`.
pub fn read_header(line: &str) -> Option<(&str, Header)> {
    memchr::memchr(b'D', line.as_bytes())?;
    let (lead, rest) = line.trim_start_matches('\u{feff}').split_once("IR Dump ")?;
    // A header inside a comment or a string belongs to a test that looks for it.
    let margin = STARTS.iter().find_map(|start| lead.strip_suffix(start));
    let margin =
        margin.filter(|margin| margin.len() <= LONGEST_MARGIN && !margin.contains("//") && !margin.contains('"'))?;
    let (when, rest) = rest.split_once(' ')?;
    let is_before = ["After", "Before"].iter().position(|&word| word == when)? == 1;
    let rest = [" //-----", " ***"].iter().fold(rest, |rest, end| rest.split(end).next().unwrap_or(rest));
    let (rest, op) = rest.split_once(" ('").unwrap_or((rest, ""));
    let symbol =
        op.strip_suffix(')').and_then(|op| op.split_once("' operation: ")).filter(|it| it.0 != "builtin.module");

    let flagged = rest.strip_suffix(')').and_then(|rest| rest.rsplit_once(" (")).filter(|_| !rest.contains(": "));
    let (class, flag) = flagged.or(rest.split_once(": ")).unwrap_or((rest, ""));
    let (class, failed) = class.strip_suffix(" Failed").map_or((class, false), |class| (class, true));
    let (pass, target) = (if flag.is_empty() { class } else { flag }.into(), symbol.map(|(_, symbol)| symbol.into()));
    Some((margin, Header { pass, target, is_before, failed, ..Header::default() }))
}

/// `line` without what is like `margin` at its start. Any number may stand for another, since time goes on.
pub fn without_margin<'a>(line: &'a str, mut margin: &str) -> &'a str {
    fn after_number(text: &str) -> Option<&str> {
        let digits = text.trim_start_matches(' ');
        Some(digits.trim_start_matches(|letter: char| letter.is_ascii_digit())).filter(|rest| rest.len() < digits.len())
    }
    if let Some(rest) = line.strip_prefix(margin) {
        return rest;
    }
    let mut rest = line;
    // An empty line has lost the spaces that its margin ended with.
    while let Some(letter) = margin.chars().next().filter(|_| !rest.is_empty()) {
        (margin, rest) = match (after_number(margin).zip(after_number(rest)), rest.strip_prefix(letter)) {
            (Some(both), _) => both,
            (None, Some(rest)) => (&margin[letter.len_utf8()..], rest),
            (None, None) => return line,
        };
    }
    rest
}
