//! Dialects from ODS and patterns from PDLL, through the API that the page uses.

use std::fs;
use std::path::Path;

use backview::playground::link::{Link, Target};
use backview::playground::page::{hover_with, vocabulary_with};
use backview::playground::{
    Arguments, Diagnostic, Effort, File, Files, Fragment, Place, Proof, Selection, Session, Shrinker, Side, Verdict,
    ViewSettings,
};
use serde_json::{Value, json};

use crate::{all_rows, backview, request, sides};

const HEADER: &str = "include \"mlir/IR/OpBase.td\"\ndef D : Dialect { let name = \"d\"; }\n";

fn file(name: &str, text: &str) -> File {
    File { name: name.into(), text: text.into() }
}

fn read(path: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)).unwrap()
}

fn text_at(files: &Files, place: Option<Place>) -> String {
    let Place { file, from, to, .. } = place.unwrap();
    let units: Vec<u16> = files.file(file.unwrap()).unwrap().1.encode_utf16().collect();
    String::from_utf16(&units[from as usize..to as usize]).unwrap()
}

fn error(files: &Files) -> &Diagnostic {
    assert!(files.has_errors());
    files.diagnostics().last().unwrap()
}

/// The first fenced block of a page in each of these languages.
fn blocks<const N: usize>(page: &str, languages: [&str; N]) -> [String; N] {
    let block = |language| page.split("```").find(|block| block.starts_with(language)).unwrap();
    languages.map(|language| block(language).split_once('\n').unwrap().1.to_owned())
}

/// The dialect, the patterns and the program of the manual's walk-through.
fn walk_through() -> ([File; 2], String) {
    let [dialect, patterns, program] = blocks(&read("docs/own-dialects.md"), ["tablegen", "pdll", "mlir"]);
    ([file("Pixel.td", &dialect), file("rules.pdll", &patterns)], program)
}

fn apply(files: &[File], program: &str) -> (Files, Session) {
    let files = Files::load(files);
    let session = Session::run_with_files(&request(program, "apply-patterns"), &files);
    assert!(session.succeeded(), "{:?}", session.outcome().diagnostics);
    (files, session)
}

fn titles(session: &Session) -> Vec<String> {
    (1..=session.outcome().step_count).map(|number| session.step(number).unwrap().title).collect()
}

/// The values are those that `llvm-tblgen --dump-json` gives.
#[test]
fn tablegen_is_evaluated() {
    let records = |name: &str| -> Value {
        let text = read(&format!("core/fuzz/seeds/tablegen/{name}.td"));
        serde_json::from_str(&Files::records_as_json(&file("a.td", &text), &|_, _| Ok(None)).ok().unwrap()).unwrap()
    };
    let all = records("operators");
    let numbers = json!([6, -1, -12, -3, 2, 7, 5, 1, 1_i64 << 40, -4, 15, 3, 5, 3, 4, 1, 4, 3, 3, -1, 14, 2]);
    assert_eq!(all["Numbers"]["all"], numbers);
    assert_eq!(all["Numbers"]["tests"], json!([1, 1, 1, 1, 1, 0, 1, 0, 1, 0, 0, 1]));
    assert_eq!([&all["Numbers"]["back"], &all["Numbers"]["low"]], [10, 1]);
    assert_eq!(all["Strings"]["all"].as_array().unwrap()[..6], ["abc", "xy", "n1K1", "bbbnbbnbb", "ana", "na"]);
    assert_eq!([&all["Lists"]["all"][2], &all["Lists"]["all"][9]], [&json!([5, 3]), &json!([9, 6, 3])]);
    assert_eq!(all["Dags"]["all"][2]["args"], json!([[1, "p"], [2, null]]));

    let all = records("records");
    assert_eq!([&all["A"]["w"], &all["B"]["w"], &all["2Set"]["sum"], &all["P_in_a"]["v"]], [14, 32, 55, 16]);
    assert_eq!([&all["A"]["b"], &all["2Set"]["ws"]], [&json!([1, 1, 1, 0]), &json!([4, 6, 12])]);
    assert_eq!([&all["yP_in"]["n"], &all["P_a"]["n"], &all["Q"]["c"]], ["d15", "P", "late"]);
    assert_eq!(all["P_then1"]["tag"], 1);
}

#[test]
fn a_fault_in_a_file_is_named_and_placed() {
    let op = |body: &str| format!("{HEADER}def A : Op<D, \"a\"> {{ {body} }}");
    let cases = [
        ("a.td", "def A { int x = \"é\"; }".to_owned(), "expected a value of type `int`", "\"é\""),
        ("a.td", "class C { int a = ?; int b = a; } def A : C { let a = b; }".into(), "depends on itself", "a"),
        ("a.td", "class C<int n> { assert !gt(n, 0), \"small\"; } def A : C<0>;".into(), "small", "!gt(n, 0)"),
        ("a.td", "def A; def A;".into(), "a record called `A` already", "A"),
        ("a.td", "#ifdef X\ndef A;".into(), "no `#endif`", "#ifdef"),
        ("a.td", "include \"Other.td\"".into(), "no file `Other.td`", "include \"Other.td\""),
        ("a.td", op("let sumary = \"\";"), "no field `sumary`", "sumary"),
        ("a.td", op("let arguments = (ins Variadic<I32Attr>:$x);"), "of type `Type`, found `I32Attr`", "I32Attr"),
        ("a.td", op("let assemblyFormat = \"attr-dict $y `,`\";"), "the op has no `$y`", "$y"),
        ("a.td", op("let results = (outs I32Attr:$r);"), "`r` must be a type", "(outs I32Attr:$r)"),
        ("a.pdll", "Constraint Big(a: Attr) [{ return true; }];".into(), "`Big` has a body in C++", "Constraint Big"),
        ("a.pdll", "Constraint C(o: Op); Pattern => erase _: C;".into(), "`C` is only declared", "C"),
        ("a.pdll", "Pattern => erase op<arith.add>;".into(), "has no op `arith.add`", "op<arith.add>"),
        ("a.pdll", "Pattern => erase op<t.a>(x: Value, x: Value);".into(), "called `x` already", "x: Value"),
        ("a.pdll", "Pattern { let v: Value; replace op<t.a> with v; }".into(), "nothing ties `v`", "v: Value"),
        ("a.pdll", "Pattern => erase op<t.a>(attr<\"1\">);".into(), "of the kind `Attr`", "attr<\"1\">"),
        ("a.pdll", "Pattern => erase op<t.a> -> (type<\"i\">);".into(), "this is no type", "type<\"i\">"),
        ("a.pdll", "Pattern P { let a: Op; }".into(), "must end with `replace`", "Pattern P"),
    ];
    for (name, text, message, place) in cases {
        let files = Files::load(&[file(name, &text)]);
        assert!(error(&files).message.contains(message), "{text}: {:?}", error(&files));
        assert_eq!(text_at(&files, error(&files).place), place, "{text}");
    }
}

#[test]
fn an_error_has_its_chain_of_includes_and_refuses_the_run() {
    let given = [
        ("Inner.td", "\n  def A : Missing;"),
        ("Outer.td", "include \"Middle.td\""),
        ("Middle.td", "include \"x/Inner.td\""),
    ];
    let files = Files::load(&given.map(|(name, text)| file(name, text)));
    let session = Session::run_with_files(&request("", ""), &files);
    let [said] = &session.outcome().diagnostics[..] else { panic!() };
    assert_eq!(said.place.map(|it| (it.file, it.line, it.column)), Some((Some(0), 2, 11)));
    assert_eq!(said.related.iter().map(|it| it.place.unwrap().file).collect::<Vec<_>>(), [Some(2), Some(1)]);
    assert!(!session.outcome().ran);
}

#[test]
fn expansion_is_refused_past_its_limits() {
    let chain =
        |first: &str, next: &dyn Fn(usize) -> String| (1..120).fold(first.to_owned(), |all, it| all + &next(it));
    let calls = |body: &str| {
        chain("Constraint C0(v: Value) {}", &|n| {
            format!("Constraint C{n}(v: Value) {{ {} }}", body.replace('@', &(n - 1).to_string()))
        })
    };
    let cases = [
        ("a.td", "include \"a.td\"".to_owned(), "nested more than 64"),
        ("a.td", "foreach i = 0...99999999999 in def;".into(), "more than 20000000 steps"),
        ("a.td", "defvar l = !listsplat(0, 99999999999);".into(), "more than 20000000 steps"),
        ("a.td", chain("defvar l0 = [0];", &|n| format!("defvar l{n} = [l{0}, l{0}];", n - 1)) + "dump l79;", "steps"),
        ("a.td", "class F<int n> { int r = F<!add(n, 1)>.r; } def A : F<0>;".into(), "more than 500 levels"),
        ("a.td", format!("defvar x = {};", "[".repeat(100)), "nested more than 64"),
        ("a.pdll", format!("Pattern => erase {};", "op<t.a>(".repeat(100)), "nested more than 64"),
        ("a.pdll", calls("op<t.a>(v); C@(v); C@(v);"), "may have 256 parts"),
        ("a.pdll", calls("C@(v);"), "nested more than 200"),
    ];
    for (name, text, message) in cases {
        let files = Files::load(&[file(name, &text)]);
        assert!(error(&files).message.contains(message), "{text}: {:?}", error(&files).message);
    }
}

#[test]
fn the_editor_knows_the_ops_of_a_file() {
    let ([dialect, _], program) = walk_through();
    let files = Files::load(&[dialect]);
    assert_eq!(files.diagnostics(), []);
    assert!(vocabulary_with(&files).ops.iter().any(|op| op.name == "pixel.dim"));
    let offset = program.find("dim").unwrap() as u32;
    assert_eq!(hover_with(&files, program, offset).unwrap().text, "Halves a brightness.");
}

#[test]
fn a_step_points_at_its_pattern_and_why_not_at_the_part_that_fails() {
    let (given, program) = walk_through();
    let (files, mut session) = apply(&given, &program);
    let step = session.step(1).unwrap();
    assert!(Fragment::join(&step.reason).starts_with("Dimming twice drops the two lowest bits."));
    assert!(text_at(&files, step.origin).starts_with("Pattern DimTwice with"));
    assert_eq!(session.step(2).unwrap().origin, None);

    let panes = all_rows(&mut session, Selection::Pipeline, ViewSettings::default());
    let [before, _] = sides(&panes);
    let inner =
        before.iter().find(|line| line.tokens.iter().any(|it| it.text.contains("pixel.dim"))).unwrap().op.unwrap();
    let attempts = session.why_not(inner, Selection::Pipeline, Side::Before);
    let attempt = attempts.iter().find(|attempt| attempt.pattern == "DimTwice").unwrap();
    assert_eq!(attempt.refusal.as_deref(), Some("`%x` is an argument, and does not come from `pixel.dim`"));
    assert_eq!(attempt.place.unwrap().column, 28);
    assert_eq!(text_at(&files, attempt.place), "op<pixel.dim>");
}

#[test]
fn a_pattern_on_an_op_of_the_user_is_proved_or_blamed() {
    let ([dialect, patterns], program) = walk_through();
    let (_, mut right) = apply(&[dialect.clone(), patterns.clone()], &program);
    let covers = "for all inputs, if `pixel.dim` means what `DefineDim` makes of it".to_owned();
    assert_eq!(right.prove(Effort::Short), Proof::Proved { covers });
    assert_eq!(right.proved_steps(&[1]), [1]);

    let (files, mut wrong) =
        apply(&[dialect.clone(), file("rules.pdll", &patterns.text.replace("shrui", "shrsi"))], &program);
    let Verdict::Different(difference) = wrong.check(&Arguments::default()) else { panic!() };
    assert_eq!(wrong.step(difference.step.unwrap()).unwrap().title, "DimTwice");

    let padded = program.replace("  return", "  %other = arith.addi %x, %x : i8\n  return");
    let mut shrinker =
        Shrinker::with_files(&request(&padded, "cse,apply-patterns"), &Arguments::default(), &files).unwrap();
    while shrinker.advance() {}
    assert_eq!(shrinker.best().pipeline, "apply-patterns");
    assert_eq!(shrinker.best().source.matches("pixel.dim %").count(), 2);

    // A pattern with a condition defines nothing.
    let undefined: String = patterns.text.split_inclusive('\n').filter(|line| !line.contains("DefineDim")).collect();
    let (_, mut unknown) = apply(&[dialect, file("rules.pdll", &undefined)], &program);
    assert!(matches!(unknown.check(&Arguments::default()), Verdict::Unknown { .. }));
}

#[test]
fn the_lessons_take_the_steps_that_they_speak_of() {
    let headings = |page: &str| -> Vec<String> {
        page.lines()
            .filter_map(|line| line.strip_prefix("## "))
            .filter(|it| *it != "Try it")
            .map(str::to_owned)
            .collect()
    };
    let page = read("static/lessons/define-a-dialect.md");
    let [dialect, program, pipeline] = blocks(&page, ["tablegen", "mlir", "pipeline"]);
    let session = Session::run_with_files(&request(&program, &pipeline), &Files::load(&[file("Pixel.td", &dialect)]));
    assert_eq!((titles(&session), &session.outcome().diagnostics[..]), (headings(&page), &[][..]));

    let page = read("static/lessons/write-a-pattern.md");
    let [dialect, patterns, program] = blocks(&page, ["tablegen", "pdll", "mlir"]);
    let (_, mut session) = apply(&[file("Pixel.td", &dialect), file("rules.pdll", &patterns)], &program);
    assert_eq!(titles(&session), headings(&page));
    assert!(matches!(session.prove(Effort::Short), Proof::Proved { .. }));
}

#[test]
fn links_and_exports_carry_the_files_and_what_they_include() {
    let ([dialect, patterns], program) = walk_through();
    let (folder, others) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let rules = folder.path().join("rules.pdll");
    fs::write(&rules, patterns.text.clone() + "//--- not a part\n").unwrap();
    fs::write(others.path().join("Pixel.td"), &dialect.text).unwrap();
    let flags =
        [&format!("--patterns={}", rules.display())[..], "-I", others.path().to_str().unwrap(), "--apply-patterns"];
    let print = |flag| backview(&[&flags[..], &[flag]].concat(), &program).stdout;

    let url = print("--link");
    let Ok(Some(Link { target: Target::State(state), .. })) = Link::parse(url.trim().split_once('#').unwrap().1) else {
        panic!()
    };
    assert_eq!(state.files.iter().map(|it| &it.name).collect::<Vec<_>>(), ["rules.pdll", "Pixel.td"]);
    assert_eq!(apply(&state.files, &state.source).1.outcome().digest, state.digest);

    let report = print("--export=markdown");
    assert!(report.contains(&dialect.text) && report.contains(" --patterns='rules.pdll' --dialect='Pixel.td'"));
    let test = print("--export=lit");
    assert!(test.starts_with("// RUN: split-file %s %t\n// RUN: backview %t/input.mlir --patterns=%t/'rules.pdll'"));
    let parts: Vec<&str> = test.lines().filter_map(|line| line.strip_prefix("//--- ")).collect();
    assert_eq!(parts, ["rules.pdll", "Pixel.td", "input.mlir"]);

    assert_eq!(backview(&[&flags[..], &["-o", rules.to_str().unwrap()]].concat(), &program).status, 2);
}
