//! Flags, exit statuses and files.

use std::fs;
use std::process::Command;

use super::*;

const BROKEN: &str = "func.func @f() {\n  return %nothing : i32\n}\n";

#[test]
fn every_spelling_of_a_pipeline_gives_the_same() {
    let expected = backview(&["--cse", "--canonicalize=top-down=false"], TWO_FUNCTIONS).stdout;
    assert_eq!(expected.matches("arith.muli").count(), 2);
    for flags in [
        &["-", "-cse", "-canonicalize=top-down=0", "-allow-unregistered-dialect", "-mlir-disable-threading"][..],
        &["--pass-pipeline=builtin.module(func.func(cse, canonicalize{top-down=false}))", "-o", "-"],
        &["--pass-pipeline", "any(any(cse))", "--canonicalize=top-down=false", "--mlir-print-op-generic=false"],
    ] {
        assert_eq!(backview(flags, TWO_FUNCTIONS).stdout, expected, "{flags:?}");
    }
}

#[test]
fn passes_run_in_the_order_given_and_as_often() {
    let printed = backview(&["--cse", "--canonicalize", "--cse", "--print-steps"], TWO_FUNCTIONS).stdout;
    let headings: Vec<&str> = printed.lines().filter(|line| line.starts_with("===")).collect();
    assert_eq!(headings, ["=== cse", "=== canonicalize", "=== cse: no change"]);
}

#[test]
fn wrong_usage_is_status_2_and_says_what_is_wrong() {
    for (flags, message) in [
        (&["--canonicalise"][..], "--canonicalize"),
        (&["--canonicalize=top-dwn"], "did you mean `top-down`?"),
        (&["--pass-pipeline=builtin.module(cs)"], "--pass-pipeline:1:16: error: there is no pass called `cs`"),
        (&["--pass-pipeline=cse,\rcse,\r\ncs"], "--pass-pipeline:3:1: error"),
        (&["--step=1"], "--link"),
        (&["--link", "--step=999", "--cse"], "there is no step 999"),
        (&["--link", "--print-steps"], "cannot be used with"),
        (&["--print-steps=xml"], "json"),
        (&["--link", "--split-input-file"], "cannot be used with"),
        (&["--read-dump", "--cse"], "runs none"),
    ] {
        let output = backview(flags, TWO_FUNCTIONS);
        assert_eq!((output.status, output.stdout.as_str()), (2, ""), "{flags:?}");
        assert!(output.stderr.contains(message), "{flags:?}: {}", output.stderr);
    }
}

#[test]
fn bad_input_is_status_1_with_its_place() {
    let output = backview(&[], BROKEN);
    assert_eq!((output.status, output.stdout.as_str()), (1, ""));
    assert!(output.stderr.starts_with("<stdin>:2:10: error: "), "{}", output.stderr);

    let output = backview(&["no/such/file.mlir"], "");
    assert_eq!(output.status, 1);
    assert!(output.stderr.contains("cannot read no/such/file.mlir"), "{}", output.stderr);
}

#[test]
fn help_lists_every_pass_and_option() {
    let help = backview(&["-help"], "").stdout;
    for pass in backview::playground::passes() {
        assert!(help.contains(&format!("--{}", pass.name)), "{}", pass.name);
        pass.options.iter().for_each(|option| assert!(help.contains(&option.name), "{}", option.name));
    }
}

#[test]
fn only_a_run_that_succeeds_replaces_the_output_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kernel.mlir");
    let name = path.to_str().unwrap();
    fs::write(&path, TWO_FUNCTIONS).unwrap();
    let half_broken = format!("{TWO_FUNCTIONS}// -----\n{BROKEN}");
    for (flag, input) in [("--cse", BROKEN), ("--link", BROKEN), ("--split-input-file", &half_broken)] {
        assert_eq!(backview(&[flag, "-o", name], input).status, 1);
        assert_eq!(fs::read_to_string(&path).unwrap(), TWO_FUNCTIONS);
    }
    assert_eq!(backview(&[name, "--cse", "-o", name], "").status, 0);
    assert_eq!(fs::read_to_string(&path).unwrap(), backview(&["--cse"], TWO_FUNCTIONS).stdout);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);

    let output = backview(&["-o", &format!("{name}/below")], TWO_FUNCTIONS);
    assert!(output.status == 1 && output.stderr.contains("cannot write"), "{}", output.stderr);
}

#[test]
fn steps_as_json() {
    let printed = backview(&["--cse", "--print-steps=json"], TWO_FUNCTIONS).stdout;
    let steps: Vec<serde_json::Value> = serde_json::from_str(&printed).unwrap();
    let [step] = &steps[..] else { panic!("{printed}") };
    assert_eq!((&step["step"], &step["pass"], &step["function"]), (&1.into(), &"cse".into(), &"second".into()));
    assert!(step["title"].is_string() && step["reason"].as_str().unwrap().contains("`%y`"));
    assert!(step["diff"].as_str().unwrap().contains("\n+   %z = arith.addi %x, %x : i32\n"), "{printed}");
    assert_eq!(backview(&["--print-steps=json"], TWO_FUNCTIONS).stdout, "[]\n");
}

#[test]
fn expectations_fail_when_unmet_and_when_missing() {
    let expecting = |comment: &str| backview(&["--verify-diagnostics"], &format!("// {comment}\n{BROKEN}"));
    for met in ["expected-error @+2 {{%nothing}}", "expected-error-re @+2 {{%no{{[a-z]+}}g}}"] {
        assert_eq!(expecting(met).status, 0, "{met}");
    }
    for unmet in
        ["expected-error @+1 {{%nothing}}", "expected-warning @+2 {{%nothing}}", "expected-error @+2 {{zebra}}"]
    {
        let Output { status, stderr, .. } = expecting(unmet);
        assert!(status == 1 && stderr.contains("unexpected error") && stderr.contains("was not produced"), "{stderr}");
    }
}

#[test]
fn dumps_between_passes_are_those_of_mlir() {
    if is_installed(crate::MLIR_OPT) {
        let flags = [
            "--pass-pipeline=builtin.module(func.func(cse,canonicalize),symbol-dce)",
            "--mlir-print-ir-before-all",
            "--mlir-print-ir-after-all",
            "--mlir-disable-threading",
        ];
        let theirs = output_of(Command::new(crate::MLIR_OPT).args(flags), TWO_FUNCTIONS);
        assert_eq!(backview(&flags, TWO_FUNCTIONS).stderr, theirs.stderr);
    }
}
