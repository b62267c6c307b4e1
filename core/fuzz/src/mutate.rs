//! Edits of MLIR text by words and lines. Far more of them than of random bytes get past the parser and the verifier.

use std::sync::LazyLock;

use backview::playground::page::{Vocabulary, vocabulary};
use fastrand::Rng;

const NUMBERS: &str = "0 0 1 1 2 3 7 64 65 255 2147483648 4294967296 4611686018427387904 9223372036854775807 \
                       9223372036854775808 18446744073709551615 -1 -2 -9223372036854775807 -9223372036854775808 ?";
const TYPES: &str = "i0 i1 i8 i32 i64 i65 i128 ui8 si32 index f16 bf16 f32 f64 f80 f8E5M2 none complex<f32> \
                     vector<2xi32> vector<[2]xf32> tensor<2xi32> tensor<?xf32> tensor<*xf32> tensor<0xindex> \
                     memref<f32> memref<*xf32> !other.type";
const REPLACED_TYPES: &str = "i1 i8 i32 i64 index f32 f64";

static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(vocabulary);

type Edit = fn(&str, &mut Rng) -> Option<String>;

/// Makes one edit that `seed` picks to the first `size` bytes of `buffer`, and gives their new number.
/// `None` leaves it to libFuzzer: one time in four, and whenever the edit finds nothing to change or does not fit.
pub fn mutate(buffer: &mut [u8], size: usize, seed: u32) -> Option<usize> {
    let edits: [Edit; 9] =
        [change_number, change_number, change_type, change_op, swap_word, use_own_result, move_line, cut_off, add_pass];
    let mut rng = Rng::with_seed(seed.into());
    let text = str::from_utf8(buffer.get(..size)?).ok().filter(|_| rng.u8(..4) > 0)?;
    let edited = rng.choice(edits)?(text, &mut rng)?;
    buffer.get_mut(..edited.len())?.copy_from_slice(edited.as_bytes());
    Some(edited.len())
}

/// `text` in runs of characters that are and are not `inside`, which join up to it again.
fn runs(text: &str, inside: fn(u8) -> bool) -> Vec<&str> {
    let runs = text.as_bytes().chunk_by(|&a, &b| inside(a) == inside(b));
    runs.map(|run| str::from_utf8(run).unwrap_or_default()).collect()
}

fn words(text: &str) -> Vec<&str> {
    runs(text, |byte| byte.is_ascii_alphanumeric() || b"_.%^@#!".contains(&byte))
}

fn pick(runs: &[&str], rng: &mut Rng, fits: impl Fn(usize, &str) -> bool) -> Option<usize> {
    rng.choice((0..runs.len()).filter(|&at| fits(at, runs[at])).collect::<Vec<_>>())
}

fn one_of(list: &'static str, rng: &mut Rng) -> Option<&'static str> {
    rng.choice(list.split_whitespace().collect::<Vec<_>>())
}

/// In one place, or everywhere, so that the types that hold it still agree.
fn change_number(text: &str, rng: &mut Rng) -> Option<String> {
    let runs = runs(text, |byte| byte.is_ascii_digit());
    let is_number = |at: usize, run: &str| {
        run.starts_with(|first: char| first.is_ascii_digit())
            && runs[..at].last().is_some_and(|before| before.ends_with([' ', '<', '[', '(', 'x', '-']))
    };
    let (chosen, number, everywhere) = (pick(&runs, rng, is_number)?, one_of(NUMBERS, rng)?, rng.bool());
    let is_changed = |at: usize| at == chosen || everywhere && runs[at] == runs[chosen] && is_number(at, runs[at]);
    Some((0..runs.len()).map(|at| if is_changed(at) { number } else { runs[at] }).collect())
}

fn change_type(text: &str, rng: &mut Rng) -> Option<String> {
    let old = rng.choice(REPLACED_TYPES.split(' ').filter(|old| text.contains(old)).collect::<Vec<_>>())?;
    Some(text.replace(old, one_of(TYPES, rng)?))
}

/// To a neighbour in the list of ops, which tends to have the same syntax.
fn change_op(text: &str, rng: &mut Rng) -> Option<String> {
    let (mut words, ops) = (words(text), &VOCABULARY.ops);
    let at = pick(&words, rng, |_, word| word.contains('.'))?;
    let index = ops.iter().position(|op| op.name == words[at])?;
    words[at] = &ops.get(index.checked_add_signed(rng.isize(-8..=8))?)?.name;
    Some(words.concat())
}

/// For another that starts alike: a value for a value, a block for a block.
fn swap_word(text: &str, rng: &mut Rng) -> Option<String> {
    let mut words = words(text);
    let at = pick(&words, rng, |_, word| !word.starts_with(char::is_whitespace))?;
    let other = pick(&words, rng, |_, word| word != words[at] && word.chars().next() == words[at].chars().next())?;
    words[at] = words[other];
    Some(words.concat())
}

/// This is valid only in a graph region, or where [`cut_off`] has been.
fn use_own_result(text: &str, rng: &mut Rng) -> Option<String> {
    let mut words = words(text);
    let result = pick(&words, rng, |at, word| word.starts_with('%') && words.get(at + 1) == Some(&" = "))?;
    let operand = (result + 1..words.len()).filter(|&at| words[at].starts_with('%')).nth(rng.usize(..3))?;
    words[operand] = words[result];
    Some(words.concat())
}

/// Makes the rest of a block unreachable, so that dominance no longer holds there.
fn cut_off(text: &str, rng: &mut Rng) -> Option<String> {
    let mut lines: Vec<&str> = text.split_inclusive('\n').collect();
    lines.insert(rng.choice(1..lines.len())?, "ub.unreachable\n^unreachable:\n");
    Some(lines.concat())
}

/// Drops, copies or moves one.
fn move_line(text: &str, rng: &mut Rng) -> Option<String> {
    let mut lines: Vec<&str> = text.split_inclusive('\n').collect();
    let from = rng.choice(1..lines.len())?;
    let line = if rng.u8(..3) == 0 { lines[from] } else { lines.remove(from) };
    if rng.u8(..3) > 0 {
        lines.insert(rng.usize(1..=lines.len()), line);
    }
    Some(lines.concat())
}

fn add_pass(text: &str, rng: &mut Rng) -> Option<String> {
    let (pass, preset) = (rng.choice(&VOCABULARY.passes)?, rng.choice(&VOCABULARY.presets)?);
    Some(match text.strip_prefix("// RUN: backview %s").filter(|rest| !rest.contains("pass-pipeline")) {
        Some(rest) if rng.u8(..4) > 0 => format!("// RUN: backview %s --{}{rest}", pass.name),
        _ => {
            let program = if text.starts_with("// RUN:") { text.split_once('\n')?.1 } else { text };
            format!("// RUN: backview %s --pass-pipeline='builtin.module({})'\n{program}", preset.pipeline)
        }
    })
}
