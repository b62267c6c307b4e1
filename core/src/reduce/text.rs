//! Moves on the text itself.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::Range;

use regex_lite::{Captures, Regex};

/// Pairs of a size that some shape has and a smaller one, the largest sizes first.
pub fn smaller_sizes(source: &str) -> Vec<(u64, u64)> {
    let before_x =
        source.split('x').map(|before| &before[before.trim_end_matches(|c: char| c.is_ascii_digit()).len()..]);
    let sizes: BTreeSet<Reverse<u64>> = before_x.filter_map(|digits| digits.parse().ok().map(Reverse)).collect();
    let smaller = |Reverse(size): Reverse<u64>| BTreeSet::from([1, 2, size / 2]).into_iter().map(move |to| (size, to));
    sizes.into_iter().flat_map(smaller).filter(|&(size, to)| (1..size).contains(&to)).collect()
}

/// Replaces each size wherever it is a factor of a number. So bounds, strides and collapsed sizes stay in agreement.
pub fn resize(source: &str, changes: &[(u64, u64)]) -> String {
    // All but the last alternative step over digits that are no sizes: reassociations, strings, names, floats, types.
    let numbers = r#"\[\[[^%\n]*?\]\]|"[^"\n]*"|[%^@#!][\w$.-]+|0x[0-9A-F]{4,}|\d+\.\S*|[a-wyzA-Z_]\w*|\d+"#;
    let replace = |found: &Captures| match found[0].parse() {
        Ok(number) => changes.iter().fold(number, |number, &(size, to)| with_factor(number, size, to)).to_string(),
        Err(_) => found[0].to_owned(),
    };
    Regex::new(numbers).expect("the pattern is valid").replace_all(source, replace).into_owned()
}

fn with_factor(number: u64, size: u64, to: u64) -> u64 {
    if number > 0 && number.is_multiple_of(size) { with_factor(number / size, size, to) * to } else { number }
}

/// Each line with those that it holds, going by indentation. The outermost come first.
pub fn stretches(source: &str) -> Vec<Range<usize>> {
    let (mut open, mut all) = (Vec::<(usize, usize)>::new(), Vec::new());
    for (number, line) in source.lines().chain(["end"]).enumerate() {
        let indent = if line.trim().is_empty() { usize::MAX } else { line.len() - line.trim_start().len() };
        let goes_on = line.trim_start().starts_with(['}', ')', '^']);
        while let Some((outer, start)) = open.pop_if(|(outer, _)| *outer > indent || *outer == indent && !goes_on) {
            all.push((outer, start..number));
        }
        open.extend((!goes_on).then_some((indent, number)));
    }
    all.sort_by_key(|(indent, lines)| (*indent, lines.start));
    all.into_iter().map(|(_, lines)| lines).collect()
}

pub fn without_lines(source: &str, stretches: &[Range<usize>]) -> String {
    let mut lines: Vec<&str> = source.split_inclusive('\n').collect();
    stretches.iter().for_each(|stretch| lines[stretch.clone()].fill(""));
    lines.concat()
}
