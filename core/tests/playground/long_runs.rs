//! What keeps a large input quick changes no answer, and the command says how a long run is going.

use backview::playground::{Arguments, Verdict};

use super::*;

/// One function of `count` stretches, each with work for many passes.
fn long_function(count: usize) -> String {
    let stretch = |n: usize| {
        format!(
            "%two{n} = arith.constant {}.0 : f32
            affine.for %i = 0 to 8 {{
              %scale = arith.mulf %v{n}, %two{n} : f32
              %x = affine.load %m[7 - %i] : memref<8xf32>
              %again = affine.load %m[7 - %i] : memref<8xf32>
              %y = math.fma %x, %again, %scale : f32
              affine.store %y, %m[%i] : memref<8xf32>
            }}
            %v{} = scf.if %c -> f32 {{
              %negated = arith.negf %v{n} : f32
              scf.yield %negated : f32
            }} else {{
              scf.yield %two{n} : f32
            }}\n",
            n % 3 + 2,
            n + 1
        )
    };
    let body: String = (0..count).map(stretch).collect();
    format!("func.func @f(%m: memref<8xf32>, %c: i1, %v0: f32) -> f32 {{\n{body}return %v{count} : f32\n}}")
}

#[test]
fn a_step_of_a_long_function_shows_each_line_that_all_of_it_would() {
    let pipeline = "cse,loop-invariant-code-motion,canonicalize,lower-affine,convert-scf-to-cf,convert-to-llvm";
    let (mut session, view) = (run(&long_function(24), pipeline), ViewSettings::default().with_mlir_names(true));
    let mut titles = std::collections::BTreeMap::<String, u32>::new();
    for step in 1..=session.outcome().step_count {
        let seen = titles.entry(session.step(step).unwrap().title).or_default();
        if ![0, 1, 11, 23].contains(&std::mem::replace(seen, *seen + 1)) {
            continue;
        }
        let (diff, whole) = (session.diff(step, view), all_rows(&mut session, Selection::Step(step), view));
        assert!(!whole.is_excerpt && !diff.contains("// ..."), "step {step}:\n{diff}");
        for (lines, sign) in sides(&whole).into_iter().zip(["- ", "+ "]) {
            let text = |line: &&Line| line.tokens.iter().map(|token| token.text.as_str()).collect::<String>();
            let wanted: Vec<String> = lines.iter().filter(|line| line.change.is_some()).map(text).collect();
            let shown: Vec<&str> = diff.lines().filter_map(|line| line.strip_prefix(sign)).collect();
            let agree = |(shown, wanted): (&&str, &String)| shown.trim().starts_with(wanted.trim());
            assert!(shown.len() == wanted.len() && shown.iter().zip(&wanted).all(agree), "{step}: {wanted:#?}\n{diff}");
        }
    }
    assert!(titles.len() >= 15, "{titles:?}");
}

#[test]
fn the_panes_of_a_very_long_function_have_only_what_is_near_the_change() {
    let mut session = run(&long_function(500), "cse");
    let panes = session.panes(&PanesQuery { selection: Selection::Step(300), ..PanesQuery::default() });
    assert!(panes.is_excerpt && panes.total_rows < 60, "{} rows", panes.total_rows);
    let whole = all_rows(&mut session, Selection::Step(300), ViewSettings::default());
    assert!(whole.total_rows > 5000);
    assert_eq!(touched(&panes), touched(&whole));
}

/// Each function calls the one before it. That at `odd` does something else, where its caller's argument leads it to.
fn call_chain(odd: usize) -> String {
    let link = |n: usize| {
        let op = if n == odd { "subi" } else { "addi" };
        let call =
            if n == 0 { "arith.muli %y, %y : i32".to_owned() } else { format!("call @f{}(%y) : (i32) -> i32", n - 1) };
        format!(
            "func.func @f{n}(%x: i32) -> i32 {{
              %one = arith.constant 1 : i32
              %y = arith.{op} %x, %one : i32
              %z = {call}
              return %z : i32 }}\n"
        )
    };
    (0..40).map(link).collect()
}

#[test]
fn a_difference_is_found_anywhere_in_a_long_chain_of_calls() {
    let assess = |odd| Session::compare(&call_chain(usize::MAX), &call_chain(odd)).assess(&Arguments::default());
    let same = assess(usize::MAX);
    assert!(matches!(same.verdict, Verdict::Same { .. }) && same.notes[0].contains("16 calls deep"), "{same:?}");
    for odd in [0, 20, 39] {
        let Verdict::Different(difference) = assess(odd).verdict else { panic!("@f{odd} is missed") };
        assert_eq!((difference.function, &*difference.what), (format!("f{odd}"), "result 0"));
    }
}

#[test]
fn a_spelling_that_was_read_before_means_the_same_and_counts_again() {
    let source = r#"#loc1 = loc("one")
        #loc01 = loc("other")
        "t.a"() {s = "}", t = {u}} : () -> () loc(#loc1)
        "t.b"() {s = "}", t = {v}} : () -> () loc(#loc01)
        "t.c"() {u} : () -> () loc(#loc99999999999)
        #loc99999999999 = loc("late")"#;
    let printed = backview(&["--mlir-print-debuginfo", "--mlir-print-local-scope"], source).stdout;
    for line in
        [r#"t = {u}} : () -> () loc("one")"#, r#"t = {v}} : () -> () loc("other")"#, r#"{u} : () -> () loc("late")"#]
    {
        assert!(printed.contains(line), "{printed}");
    }
    let large = format!("#s = \"{}\"\n{}", "x".repeat(1 << 20), "\"t.op\"() {a = #s} : () -> ()\n".repeat(200));
    assert!(backview(&[], &large).stderr.contains("more than 128 MiB"));
}

#[cfg(target_os = "linux")]
#[test]
fn under_a_cap_on_memory_too_large_an_input_is_an_error() {
    let capped = |input: &str| {
        let script = format!("ulimit -v 300000; exec \"$0\" {input}");
        output_of(Command::new("sh").args(["-c", &script, BACKVIEW]), TWO_FUNCTIONS)
    };
    assert_eq!(capped("-").status, 0);
    let endless = capped("/dev/zero");
    assert!(endless.status == 1 && endless.stderr.contains("error: out of memory"), "{}", endless.stderr);
}

#[cfg(target_os = "linux")]
#[test]
fn only_a_terminal_is_told_what_a_long_run_is_doing() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("in.mlir"), TWO_FUNCTIONS).unwrap();
    let command = r#""$BACKVIEW" in.mlir --check --tool='sh -c "sleep 2.5; cat"'"#;
    let run = |words: &[&str]| {
        let mut shell = Command::new(words[0]);
        shell.args(&words[1..]).current_dir(&folder).env("BACKVIEW", BACKVIEW);
        output_of(shell.env("TERM", "xterm").env("SHELL", "/bin/sh"), "")
    };
    let piped = run(&["sh", "-c", command]);
    assert_eq!((piped.status, &*piped.stderr), (0, ""));
    if is_installed("script") {
        let screen = run(&["script", "-qec", command, "/dev/null"]).stdout;
        let (earlier, verdict) = screen.rsplit_once("\x1b[2K").expect("the line is taken away");
        assert!(earlier.contains("Running the tool") && verdict.starts_with("same"), "{screen:?}");
    }
}

/// A comment after an op keeps it from being taken for a repetition of an earlier one.
#[test]
fn an_op_that_is_written_like_earlier_ones_reads_as_it_would_alone() {
    let usual = "%sN = arith.subi %a, %b : i32\n%tN = arith.constant 1\nmemref.store %a, %m[%i] : memref<4xi32>\n";
    let start: String = (0..4).map(|n| usual.replace('N', &n.to_string())).collect();
    for last in [
        usual,
        "%s = arith.subi %b, %a : i32\n%t = arith.subi %a, %a : i32 loc(\"here\")\n",
        "%s = arith.subi %p#1, %p#0 : i32\n%t = arith.subi %p, %a : i32\n",
        "%s = arith.subi %a, %i : i32\n",
        "%s = arith.subi %a, %missing : i32\n",
        "%s = arith.subi %a, %b, %b : i32\n",
        "%s = arith.subi %a, %b : i32 %t = arith.subi %b, %a : i32\n",
        "%s, %t = arith.subi %a, %b : i32\n",
        "%s = arith.subi %a, %b overflow<nsw> : i32\n",
        "%t = arith.constant 1\n: i8\n",
        "memref.store %a, %m[%i, %i] : memref<4xi32>\n",
    ] {
        let head =
            "func.func @f(%a: i32, %b: i32, %i: index, %m: memref<4xi32>) {\n%p:2 = \"t.two\"() : () -> (i32, i32)";
        let source = format!("{head}\n{start}{last}return\n}}");
        let [plain, commented] = [source.clone(), source.replace('\n', " //\n")].map(|source| {
            let Output { stdout, stderr, .. } = backview(&["--mlir-print-debuginfo"], &source);
            (stdout, stderr.lines().next().map(str::to_owned))
        });
        assert_eq!(plain, commented, "{last}");
    }
}
