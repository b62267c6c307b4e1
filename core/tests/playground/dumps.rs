//! Logs of other tools.

use backview::playground::page::is_dump_log;
use backview::playground::{Fragment, LogReader, READ_DUMP, Severity, Side};

use super::*;

pub fn log_of(dumps: &[(&str, &str)]) -> String {
    dumps.iter().map(|(header, ir)| format!("// -----// IR Dump {header} //----- //\n{ir}\n\n")).collect()
}

fn passes(session: &Session) -> Vec<(&str, u32, bool)> {
    session.outcome().passes.iter().map(|pass| (pass.name.as_str(), pass.step_count, pass.changed)).collect()
}

fn changes(before: &str, after: &str) -> Vec<String> {
    let mut session = run(&log_of(&[("After A (a)", before), ("After B (b)", after)]), READ_DUMP);
    touched(&all_rows(&mut session, Selection::Step(2), ViewSettings::default()))
}

#[test]
fn every_kind_of_log_that_mlir_writes_tells_the_same_story() {
    if !is_installed(crate::MLIR_OPT) {
        return;
    }
    let source =
        format!("{TWO_FUNCTIONS}func.func private @unused() attributes {{map = affine_map<(d0) -> (d0 + 1)>}}");
    let pipeline = "--pass-pipeline=builtin.module(lower-affine,func.func(cse,canonicalize,cse),symbol-dce,cse)";
    let (after, before) = ("--mlir-print-ir-after-all", "--mlir-print-ir-before-all");
    for flags in [
        &[after][..],
        &[before],
        &[before, after],
        &[after, "--mlir-print-op-generic"],
        &[after, "--mlir-print-debuginfo"],
    ] {
        let output = output_of(Command::new(crate::MLIR_OPT).arg(pipeline).args(flags), &source);
        assert!(is_dump_log(&output.stderr));
        let mut session = run(&output.stderr, READ_DUMP);
        let expected = [("cse", 3, true), ("canonicalize", 3, true), ("cse", 3, false), ("symbol-dce", 1, true)];
        assert_eq!(passes(&session)[1..5], expected, "{flags:?}");

        // Each function is back in its module, and the step opens as a program.
        let mlir_names = ViewSettings::default().with_mlir_names(true);
        let from_log = session.text(Selection::Pass(2), Side::After, mlir_names);
        assert_eq!(run(&from_log, "").outcome().digest, run(&source, "cse,canonicalize").outcome().digest, "{flags:?}");
        let tally = all_rows(&mut session, Selection::Pass(1), mlir_names).tally;
        assert_eq!((tally.added, tally.removed, tally.changed, tally.moved), (0, 1, 1, 0), "{flags:?}");
    }
}

#[test]
fn unknown_syntax_is_matched_by_tokens_and_renumbering_is_no_change() {
    let before = "my.kernel @k(%arg0) {\n  %0 = my.noise\n  %1 = my.load %arg0 <fast>\n  my.loop %arg1 in %1 {\n    my.use %arg1, %1\n  }\n}";
    let after =
        "my.kernel @k(%arg0) {\n  %0 = my.load %arg0 <slow>\n  my.loop %arg1 in %0 {\n    my.use %arg1, %0\n  }\n}";
    let expected =
        ["Removed: %0 = my.noise", "Changed: %1 = my.load %arg0 <«fast»>", "Changed: %0 = my.load %arg0 <«slow»>"];
    assert_eq!(changes(before, after), expected);

    let renamed = after.replace("%0", "%7");
    let swapped = renamed.replace("%arg1, %7", "%7, %arg1");
    let log = log_of(&[("After A (a)", after), ("After B (b)", &renamed), ("After C (c)", &swapped)]);
    assert_eq!(passes(&run(&log, READ_DUMP))[1..], [("b", 1, false), ("c", 1, true)]);
}

#[test]
fn a_hoisted_line_has_moved() {
    let before = "my.f @f {\n  my.a\n  my.loop {\n    my.b\n    %0 = my.constant 1\n    my.use %0\n  }\n}";
    let after = "my.f @f {\n  %0 = my.constant 1\n  my.a\n  my.loop {\n    my.b\n    my.use %0\n  }\n}";
    assert_eq!(changes(before, after), ["Moved: %0 = my.constant 1"; 2]);
}

#[test]
fn a_failure_is_marked_and_diagnostics_are_kept() {
    let function = "func.func @f() {\n  return\n}";
    let log = log_of(&[("After CSE (cse)", function)])
        + "k.mlir:2:3: error: no way\n  return\n  ^\nk.mlir:2:3: note: see this\n"
        + &log_of(&[("After Tile Failed (my-tile)", function)])
        + "// -----// IR Dump After Next (next) //----- //\nfunc.func @f() {\n  ret";
    let session = run(&log, READ_DUMP);
    let outcome = session.outcome();
    assert_eq!(outcome.passes.iter().map(|pass| pass.failed).collect::<Vec<_>>(), [false, true]);
    let said: Vec<_> =
        outcome.diagnostics.iter().map(|it| (it.severity, it.message.as_str(), it.related.len())).collect();
    let cut = "the dump at line 15 is cut short, and is left out";
    assert_eq!(said, [(Severity::Error, "k.mlir:2:3: no way", 1), (Severity::Warning, cut, 0)]);
    assert!(Fragment::join(&session.step(2).unwrap().reason).contains("no way"));
    assert_eq!(backview(&["--read-dump", "--print-steps"], &log).status, 0);
}

#[test]
fn functions_dumped_before_their_module_are_put_in_it() {
    let (f, g) = ("my.f @f {\n  my.a\n}", "module @inner {\n  my.f @g {\n    my.b\n  }\n}");
    let whole =
        format!("module {{\n{}}}", format!("{f}\n{g}").lines().map(|line| format!("  {line}\n")).collect::<String>());
    let mut session = run(&log_of(&[("After A (a)", f), ("After A (a)", g), ("After B (b)", &whole)]), READ_DUMP);
    assert_eq!(session.text(Selection::Step(2), Side::After, ViewSettings::default()), whole + "\n");
    assert!(session.step(3).unwrap().is_note);
}

#[test]
fn chunks_and_encodings_do_not_matter_and_no_cut_panics() {
    let flags = ["--cse", "--convert-scf-to-cf", "--mlir-print-ir-before-all", "--mlir-print-ir-after-all"];
    let log = backview(&flags, TWO_FUNCTIONS).stderr.replace("@first", "@\"größe🦀\"");
    let from_powershell = format!("\u{feff}{}", log.replace('\n', "\r\n"));
    for bytes in [log.clone().into_bytes(), from_powershell.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        let mut reader = LogReader::default();
        bytes.chunks(1).for_each(|chunk| reader.feed(chunk));
        assert_eq!(reader.finish().outcome(), run(&log, READ_DUMP).outcome());
    }

    for cut in (0..log.len()).step_by(29) {
        let mut reader = LogReader::default();
        [&log.as_bytes()[..cut], &log.as_bytes()[log.len().min(cut + 40)..]].iter().for_each(|part| reader.feed(part));
        let mut session = reader.finish();
        (0..=session.outcome().step_count)
            .for_each(|step| _ = all_rows(&mut session, Selection::Step(step), Default::default()));
    }
}

#[test]
fn a_program_is_not_a_log() {
    let output = backview(&["--read-dump"], TWO_FUNCTIONS);
    assert!(output.status == 1 && output.stderr.contains("holds no IR dump"), "{}", output.stderr);
    assert!(!is_dump_log(&log_of(&[("After CSE (cse)", "module {\n}")])));
}

#[test]
fn colours_line_ends_and_no_break_spaces_do_not_matter() {
    let log = log_of(&[("After A (a)", "x {\n  y\n}"), ("After B (b)", "x {\n  z\n}")]);
    let coloured: String = log.lines().map(|line| format!("\x1B[0;32m{line}\x1B[0m\n")).collect();
    for untidy in [coloured, log.replace('\n', "\r"), log.replace(' ', "\u{A0}")] {
        assert!(is_dump_log(&untidy), "{untidy:?}");
        assert_eq!(run(&untidy, READ_DUMP).outcome(), run(&log, READ_DUMP).outcome(), "{untidy:?}");
    }
}

#[test]
fn a_log_is_told_from_a_program_by_its_text() {
    let [f, g] = ["f", "g"].map(|name| format!("func.func private @{name}()"));
    let log = log_of(&[("After A (a)", &f), ("After B (b)", &g)]);
    assert_eq!(passes(&run(&log, "")), [("a", 1, true), ("b", 1, true)]);
    assert_eq!(run(&log, "").outcome(), run(&log, READ_DUMP).outcome());
    // Given passes, mlir-opt takes the headers for comments, and so does Backview.
    assert_eq!(passes(&run(&log, "cse")), [("cse", 0, false)]);

    let single = log_of(&[("After A (a)", &f)]);
    assert_eq!(passes(&run(&single, "")), []);
    assert_eq!(passes(&run(&single, READ_DUMP)), [("a", 1, true)]);
}

#[test]
fn a_log_is_decoded_as_a_program_is() {
    let log = log_of(&[("After A (a)", "func.func private @\"é😀\"()"), ("After B (b)", "func.func private @g()")]);
    for encode in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = format!("\u{FEFF}{log}").encode_utf16().flat_map(encode).collect();
        let mut reader = LogReader::default();
        bytes.chunks(3).for_each(|chunk| reader.feed(chunk));
        assert_eq!(reader.finish().outcome(), run(&log, "").outcome());
    }
}

#[test]
fn what_a_ci_system_puts_before_each_line_does_not_matter() {
    let log = "a.mlir:1:1: warning: mind this\n".to_owned()
        + &log_of(&[("After A (a)", "x @f {\n  %0 = y\n^bb1:\n  y\n}"), ("After B (b)", "x @f {\n  z\n}")]);
    let clean = run(&log, "").outcome().clone();
    let margins: [fn(usize) -> String; 6] = [
        |line| format!("2025-03-01T09:59:{:02}.{}Z ", 50 + line, line * 977),
        |line| format!("[{:>4}.{line}] ", line * 9),
        |line| format!("#12 {}.1 ", line * 7),
        |_| "    ".to_owned(),
        |_| "\t".to_owned(),
        |_| "# | ".to_owned(),
    ];
    for margin in margins {
        let untidy: String = log
            .lines()
            .enumerate()
            .map(|(number, line)| (margin(number) + line).trim_end().to_owned() + "\n")
            .collect();
        let outcome = run(&untidy, "").outcome().clone();
        assert_eq!((outcome.passes, outcome.digest), (clean.passes.clone(), clean.digest.clone()), "{untidy}");
    }
    assert_eq!(run(&format!("See:\n```\n{}\n```\n", log.trim_end()), "").outcome().digest, clean.digest);
    assert!(!is_dump_log(&log.replace("// -----//", "// CHECK: // -----//")));
}

#[test]
fn a_function_has_its_name_after_any_number_of_keywords() {
    let function = |name| format!("llvm.func internal unnamed_addr fastcc @{name}() {{\n  llvm.return\n}}");
    let session = run(&log_of(&[("After A (a)", &function("f")), ("After A (a)", &function("g"))]), "");
    assert_eq!([1, 2].map(|step| session.step(step).unwrap().function.unwrap()), ["f", "g"]);
}

#[test]
fn an_op_has_a_history() {
    let function = |body: &str| format!("my.f @f {{\n{body}  my.end\n}}");
    let dumps =
        ["", "  %0 = my.load <slow>\n", "  %0 = my.noise\n  %1 = my.load <slow>\n", "  %0 = my.load <fast>\n", ""]
            .map(function);
    let headers = ["After A (a)", "After B (b)", "After C (c)", "After D (d)", "After E (e)"];
    let mut session = run(&log_of(&Vec::from_iter(headers.into_iter().zip(dumps.iter().map(String::as_str)))), "");
    // The load is line 1 of the first pane of step 3, and after its three lines, line 1 of the second pane of step 2.
    for (op, step) in [(1, 3), (3 + 1, 2)] {
        let history = session.history_in_log(op, Selection::Step(step)).unwrap();
        let events: Vec<_> = history.events.iter().map(|event| (event.title.as_str(), event.what.as_str())).collect();
        assert_eq!(history.name, "my.load");
        assert_eq!(events, [("b", "created"), ("d", "became `%0 = my.load <fast>`"), ("e", "erased or replaced")]);
    }
    assert_eq!(session.history_in_log(99, Selection::Step(1)), None);
}

#[test]
fn a_log_is_searched_by_the_ops_that_its_steps_touch() {
    let bodies = ["my.load <slow>", "my.load <slow>\n  my.noise", "my.load <fast>\n  my.noise", "my.load <fast>"];
    let dumps = bodies.map(|body| format!("my.f @f {{\n  {body}\n}}"));
    let headers = ["After A (a)", "After B (b)", "After C (c)", "After D (d)"];
    let log = log_of(&Vec::from_iter(headers.into_iter().zip(dumps.iter().map(String::as_str))));
    for (filter, expected) in [("my.noise", &["Step 2", "Step 4"][..]), ("MY.LOAD", &["Step 3"]), ("my.store", &[])] {
        let printed = backview(&["--print-steps", &format!("--filter={filter}")], &log).stdout;
        let steps = printed.lines().filter(|line| line.starts_with("Step")).filter_map(|line| line.split(':').next());
        assert_eq!(Vec::from_iter(steps), expected);
    }
}
