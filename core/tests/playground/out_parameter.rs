//! `add-out-parameter` on the programs in `tests/add-out-parameter/inputs`. `reference/` has what AKG's pass prints
//! for each, and `verdicts.tsv` says whether that is right.

use std::fs;

use crate::backview;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/add-out-parameter");
const DEFAULT: &str = "--add-out-parameter";
const COMPAT: &str = "--add-out-parameter=compat";

struct Case {
    name: String,
    source: String,
    /// What AKG's pass prints, unless it fails.
    reference: Option<String>,
    is_reference_right: bool,
    out_parameters: usize,
    most_copies: usize,
}

fn cases() -> Vec<Case> {
    let read = |path: String| fs::read_to_string(format!("{FOLDER}/{path}")).unwrap();
    let case = |row: &str| {
        let [name, verdict, out_parameters, copies] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        Case {
            name: name.to_owned(),
            source: read(format!("inputs/{name}.mlir")),
            reference: (!matches!(verdict, "error" | "crash")).then(|| read(format!("reference/{name}.mlir"))),
            is_reference_right: matches!(verdict, "right" | "crash-we-avoid"),
            out_parameters: out_parameters.parse().unwrap(),
            most_copies: copies.parse().unwrap(),
        }
    };
    let cases: Vec<Case> = read("verdicts.tsv".into()).lines().skip(1).map(case).collect();
    assert_eq!(cases.len(), fs::read_dir(format!("{FOLDER}/inputs")).unwrap().count());
    cases
}

#[test]
fn compat_prints_what_the_original_prints_and_the_check_judges_it() {
    for Case { name, source, reference, is_reference_right, .. } in cases() {
        let output = backview(&[COMPAT], &source);
        let Some(reference) = reference else {
            assert!(output.status == 1 && output.stderr.contains("error: "), "{name} is not refused");
            continue;
        };
        assert_eq!((output.status, output.stdout.trim()), (0, reference.trim()), "{name}");
        assert_eq!(backview(&[COMPAT, "--check"], &source).status, if is_reference_right { 0 } else { 3 }, "{name}");
    }
}

#[test]
fn the_default_mode_prints_the_same_where_the_original_is_right() {
    for case in cases().into_iter().filter(|case| case.is_reference_right) {
        assert_eq!(backview(&[DEFAULT], &case.source).stdout.trim(), case.reference.unwrap().trim(), "{}", case.name);
    }
}

#[test]
fn the_default_mode_is_right_explains_its_few_copies_and_is_done_in_one_run() {
    for Case { name, source, out_parameters, most_copies, .. } in cases() {
        for flag in [DEFAULT, "--add-out-parameter=drop-results"] {
            let output = backview(&[flag], &source);
            let copies = output.stdout.matches("memref.copy %").count() - source.matches("memref.copy %").count();
            assert_eq!(output.stdout.matches("#hacc.output_idx").count(), out_parameters, "{name}");
            assert!(copies <= most_copies, "{name} has {copies} copies");
            assert_eq!(output.stderr.matches("remark: ").count(), copies, "{name}");
            assert_eq!(backview(&[flag, "--check"], &source).status, 0, "{name} {flag}");
            assert_eq!(backview(&[flag], &output.stdout).stdout, output.stdout, "{name} {flag}");
        }
    }
}
