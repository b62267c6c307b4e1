//! What is printed reads back as the same program, and no damage to a text does worse than get it refused.

use std::process::Command;

use backview::playground::{Request, Selection, Session, Side, ViewSettings};
use fastrand::Rng;

use crate::programs::test_programs;
use crate::support::{MLIR_OPT, is_installed, output_of};
use crate::{attributes, kernels, run, seeds};

fn printed(source: &str, generic: bool, locations: bool) -> String {
    let view = ViewSettings::default().with_generic(generic).with_locations(locations).with_mlir_names(true);
    run(source, "").text(Selection::Pipeline, Side::After, view)
}

/// The first reading may simplify an affine expression in a way that lets the second simplify it more, as in MLIR.
fn settled(source: &str) -> String {
    let texts = std::iter::successors(Some(source.to_owned()), |text| Some(printed(text, false, true)));
    let texts: Vec<String> = texts.take(5).collect();
    assert_eq!(texts[3], texts[4], "{source}");
    texts[4].clone()
}

#[test]
fn generated_modules_survive_both_forms() {
    for seed in seeds(25) {
        for source in [kernels::kernel(seed), attributes::module(seed)] {
            let custom = settled(&source);
            assert_eq!(printed(&printed(&custom, true, true), false, true), custom, "seed {seed}");
        }
    }
}

#[test]
fn generated_attributes_print_as_in_mlir() {
    if !is_installed(MLIR_OPT) {
        return;
    }
    let modules: Vec<String> =
        seeds(300).map(|seed| format!("module {{\n{}}} loc(unknown)\n", attributes::module(seed))).collect();
    let flags = ["--allow-unregistered-dialect", "--split-input-file", "--mlir-print-debuginfo"];
    let theirs = output_of(Command::new(MLIR_OPT).args(flags), &modules.join("// -----\n"));
    assert_eq!((theirs.status, theirs.stdout.split("// -----\n").count()), (0, modules.len()), "{}", theirs.stderr);
    for (source, expected) in modules.iter().zip(theirs.stdout.split("// -----\n")) {
        assert_eq!(printed(source, false, true).trim(), expected.trim(), "{source}");
    }
}

/// Cuts out, repeats or replaces a stretch, which starts and ends between tokens more often than not.
fn damaged(text: &str, rng: &mut Rng) -> String {
    const STRANGERS: [&str; 14] =
        ["0", "-1", "9223372036854775807", "?", "<", "}", "()", "[]", "\"", "“", "%0", "i0", "f32", "index"];
    let words: Vec<&str> = text.split_inclusive(|letter: char| !letter.is_alphanumeric()).collect();
    let tokens: Vec<&str> = words
        .iter()
        .flat_map(|word| <[&str; 2]>::from(word.split_at(word.floor_char_boundary(word.len() - 1))))
        .collect();
    let start = rng.usize(..tokens.len());
    let end = (start + [1, 1, 2, 30][rng.usize(..4)]).min(tokens.len());
    let middle = match rng.u8(..4) {
        0 => String::new(),
        1 => tokens[start..end].concat().repeat(2),
        2 => tokens[rng.usize(..tokens.len())].to_owned(),
        _ => STRANGERS[rng.usize(..STRANGERS.len())].to_owned(),
    };
    [tokens[..start].concat(), middle, tokens[end..].concat()].concat()
}

#[test]
fn damaged_text_is_refused_at_a_place_or_reads_back() {
    let accepts = |source: &str| Session::run(&Request { source: source.into(), pipeline: String::new() });
    let programs: Vec<String> = test_programs().into_iter().filter(|program| program.len() < 6000).collect();
    for seed in seeds(600) {
        let mut rng = Rng::with_seed(seed);
        let mut source = programs[rng.usize(..programs.len())].clone();
        if rng.bool() && accepts(&source).outcome().ran {
            source = printed(&source, true, false);
        }
        let source = damaged(&source, &mut rng);
        let outcome = std::panic::catch_unwind(|| {
            let session = accepts(&source);
            if session.outcome().ran {
                run(&printed(&source, false, false), "");
            } else {
                assert!(session.outcome().diagnostics[0].place.is_some());
            }
        });
        assert!(outcome.is_ok(), "seed {seed}\n{source}");
    }
}

/// The parser makes no template of an op with a space after it.
#[test]
fn an_op_that_is_nearly_like_earlier_ones_reads_as_it_does_alone() {
    let reading = |source: String| {
        let mut session = Session::run(&Request { source, pipeline: String::new() });
        let messages = Vec::from_iter(session.outcome().diagnostics.iter().map(|said| said.message.clone()));
        (messages, session.text(Selection::Pipeline, Side::After, ViewSettings::default()))
    };
    for seed in seeds(200) {
        let (kernel, mut rng) = (printed(&kernels::kernel(seed % 10), false, false), Rng::with_seed(seed));
        let (aliases, module) = kernel.split_at(kernel.find("module").expect("a module is printed"));
        let source = [aliases, module, module, &damaged(module, &mut rng)].concat();
        let (spaced, plain) = (reading(source.replace('\n', " \n")), reading(source));
        assert_eq!((plain.0, plain.1.replace(" \n", "\n")), (spaced.0, spaced.1.replace(" \n", "\n")), "seed {seed}");
    }
}
