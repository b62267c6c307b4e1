//! `canonicalize`: every dialect's folds and patterns, under the greedy driver.

mod labels;

use super::{OptionKind, Options, Pass, PassOption};
use crate::ir::{Ir, Op, Result, ensure, error, suggest};
use crate::rewrite::{Greedy, PatternSet, Rewriter, Simplification};

pub static PASS: Pass = Pass {
    name: "canonicalize",
    summary: "Folds constants, removes dead code and brings ops into their simplest form.",
    anchor: None,
    options: &[
        PassOption {
            name: "top-down",
            summary: "Start at the first op, not at the last.",
            kind: OptionKind::Flag(true),
        },
        PassOption {
            name: "region-simplify",
            summary: "Whether to remove dead blocks and arguments, and with `aggressive` to merge identical blocks.",
            kind: OptionKind::Choice(&["normal", "disabled", "aggressive"]),
        },
        PassOption {
            name: "max-iterations",
            summary: "How often to sweep over the program; -1 sets no limit.",
            kind: OptionKind::Int(10),
        },
        PassOption {
            name: "max-num-rewrites",
            summary: "How many patterns may apply in one sweep; -1 sets no limit.",
            kind: OptionKind::Int(-1),
        },
        PassOption {
            name: "test-convergence",
            summary: "Fail if the last sweep still changes something.",
            kind: OptionKind::Flag(false),
        },
        PassOption {
            name: "disable-patterns",
            summary: "The titles of folds and patterns to leave out, or MLIR's names for patterns, with commas between them.",
            kind: OptionKind::Text(""),
        },
        PassOption {
            name: "enable-patterns",
            summary: "The titles or MLIR's names of the only patterns to try, with commas between them. Folds still apply.",
            kind: OptionKind::Text(""),
        },
    ],
    run,
};

fn run(rewriter: &mut Rewriter, scope: Op, options: &Options) -> Result {
    let disabled = listed_rewrites(rewriter, options, "disable-patterns")?;
    let enabled = listed_rewrites(rewriter, options, "enable-patterns")?;
    let driver = Greedy {
        top_down: options.flag("top-down"),
        max_sweeps: limit(options.int("max-iterations")),
        max_rewrites: limit(options.int("max-num-rewrites")),
        simplification: match options.text("region-simplify") {
            "disabled" => Simplification::Disabled,
            "aggressive" => Simplification::Aggressive,
            _ => Simplification::Normal,
        },
        ..Greedy::new(
            PatternSet::default()
                .with_canonicalizations()
                .without(disabled.iter().map(String::as_str))
                .only(enabled.iter().map(String::as_str)),
        )
    };
    let has_settled = driver.run(rewriter, scope)?;
    ensure!(
        has_settled || !options.flag("test-convergence"),
        "`canonicalize` has not come to rest within `max-iterations={}`",
        options.int("max-iterations")
    );
    Ok(())
}

/// Only -1 stands for no limit.
fn limit(option: i64) -> usize {
    if option == -1 { usize::MAX } else { usize::try_from(option.max(0)).unwrap_or(usize::MAX) }
}

/// The titles that `option` lists. One of MLIR's names becomes those of its patterns, each with its op.
fn listed_rewrites(ir: &Ir, options: &Options, option: &'static str) -> Result<Vec<String>> {
    let known = || ir.registry().ops().flat_map(|def| def.rewrites()).map(|(title, _)| title);
    let (mut titles, mut depth) = (Vec::new(), 0);
    let is_separator = |letter| {
        depth += i32::from(letter == '<') - i32::from(letter == '>');
        letter == ',' && depth == 0
    };
    for name in options.text(option).split(is_separator).map(str::trim).filter(|name| !name.is_empty()) {
        let patterns = labels::patterns_called(name);
        if patterns.is_empty() && known().all(|other| other != name) {
            let unknown = error!("`{}` names `{}`, which is the title of no fold or pattern", option, name);
            return Err(unknown.help(suggest(name, known())));
        }
        titles.extend(patterns.is_empty().then(|| name.to_owned()));
        titles.extend(patterns.into_iter().map(|(op, title)| format!("{op}: {title}")));
    }
    Ok(titles)
}
