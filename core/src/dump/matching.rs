//! Infers which line of one dump is which line of the next, since dumps carry no ids.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::scan::Scan;
use super::subsequence::{OnlyPlaces, common_subsequence};
use crate::diff::{Lexeme, Role, Sheet, Subject};

/// The two texts as sheets, in which what seems to be the same has the same id.
pub fn infer_sheets(before: String, after: String) -> [Sheet; 2] {
    let (old, new) = (Scan::of(&before), Scan::of(&after));
    let partners = match_lines(&old, &new);

    let old_lines = old.lines.len();
    let line_id = |line: usize| partners[line].unwrap_or(old_lines + line) as u32;
    let mut value_ids: Vec<u32> = (old.definers.len() as u32..).take(new.definers.len()).collect();
    for (line, partner) in partners.iter().enumerate().filter_map(|(line, partner)| Some((line, (*partner)?))) {
        definitions(&new, line).zip(definitions(&old, partner)).for_each(|(new, old)| value_ids[new as usize] = old);
    }
    [
        sheet(before, old, |line| line as u32, |value| value),
        sheet(after, new, line_id, |value| value_ids[value as usize]),
    ]
}

/// For each new line, the old one. Each round asks for less, and looks only between the lines matched so far.
pub fn match_lines(old: &Scan, new: &Scan) -> Vec<Option<usize>> {
    let mut partners = vec![None; new.lines.len()];
    let [old_hashes, new_hashes] = [old, new].map(hashes);
    let mut gaps = vec![
        [old, new]
            .map(|scan| (0..scan.lines.len()).filter(|&line| !scan.lines[line].is_continuation).collect::<Vec<_>>()),
    ];
    for round in 0..3 {
        let mut smaller_gaps = Vec::new();
        for [olds, news] in gaps {
            let keys = |lines: &[usize], hashes: &[[u64; 3]]| Vec::from_iter(lines.iter().map(|&it| hashes[it][round]));
            let pairs = common_subsequence(&keys(&olds, &old_hashes), &keys(&news, &new_hashes));
            pairs.iter().for_each(|&(old, new)| partners[news[new]] = Some(olds[old]));
            let mut start = (0, 0);
            for (old, new) in pairs.into_iter().chain([(olds.len(), news.len())]) {
                smaller_gaps
                    .extend((start != (old, new)).then(|| [olds[start.0..old].to_vec(), news[start.1..new].to_vec()]));
                start = (old + 1, new + 1);
            }
        }
        gaps = smaller_gaps;
        if round == 0 {
            match_moved(&mut gaps, [&old_hashes, &new_hashes], &mut partners);
        }
    }
    partners
}

/// A line that left one gap and turned up unchanged in another has moved, unless there are several like it.
fn match_moved(gaps: &mut [[Vec<usize>; 2]], hashes: [&[[u64; 3]]; 2], partners: &mut [Option<usize>]) {
    let lines_of = |side: usize| gaps.iter().flat_map(move |gap| &gap[side]).map(move |&it| (it, hashes[side][it][0]));
    let places = OnlyPlaces::of([0, 1].map(lines_of));
    for (side, lines) in gaps.iter_mut().flat_map(|gap| gap.iter_mut().enumerate()) {
        lines.retain(|&line| {
            let Some((old, new)) = places.in_both(hashes[side][line][0]) else { return true };
            partners[new] = Some(old);
            false
        });
    }
}

/// For each line, hashes of: its text with its function and with where its operands come from; its text; its op's name.
fn hashes(scan: &Scan) -> Vec<[u64; 3]> {
    let hashes = scan.lines.iter().map(|line| {
        let operands = scan.marked[line.marked.clone()].iter().filter(|lexeme| lexeme.role == Role::Use);
        let sources = operands.filter_map(|lexeme| scan.lines.get(scan.definers[lexeme.identity? as usize]));
        let sources: SmallVec<[u64; 4]> = sources.map(|source| source.skeleton).collect();
        [FxBuildHasher.hash_one((line.function, line.skeleton, sources)), line.skeleton, line.kind]
    });
    hashes.collect()
}

fn definitions(scan: &Scan, line: usize) -> impl Iterator<Item = u32> {
    let lexemes = &scan.marked[scan.lines[line].marked.clone()];
    lexemes.iter().filter(|lexeme| lexeme.role == Role::Definition).filter_map(|lexeme| lexeme.identity)
}

/// The sheet takes over the scan's lexemes, which are several times the size of the text.
fn sheet(text: String, scan: Scan, line_id: impl Fn(usize) -> u32, value_id: impl Fn(u32) -> u32) -> Sheet {
    let Scan { lines, mut marked, .. } = scan;
    for Lexeme { role, identity, .. } in &mut marked {
        *identity = identity.map(|id| if *role == Role::Block { line_id(id as usize) } else { value_id(id) });
    }
    let lines = lines.into_iter().enumerate().map(|(number, line)| {
        let subject = line.opener.filter(|_| line.is_continuation).unwrap_or(number);
        (line.range, Subject::Op(line_id(subject)))
    });
    Sheet::new(text, lines.collect(), marked)
}
