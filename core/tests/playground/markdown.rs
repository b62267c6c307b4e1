//! Each MLIR block of a Markdown file is a part.

use backview::playground::page::offers;

use super::*;

const NOTES: &str = "\
# Two kernels

```sh
mlir-opt --cse kernel.mlir
```

```mlir
func.func @f(%a: i32) -> i32 {
  %x = arith.addi %a, %a : i32
  %y = arith.addi %a, %a : i32
  return %y : i32
}
```

1. And in a list, without a language:

   ```
   func.func @g(%b: i1) -> i1 {
     %unused = arith.xori %b, %b : i1
     return %b : i1
   }
   ```

```
kernel.mlir:3:1: error: not a program
```
";

fn symbols(text: &str) -> Vec<String> {
    offers(text).parts.into_iter().filter_map(|part| part.symbol).collect()
}

#[test]
fn the_page_is_offered_each_block() {
    let parts = offers(NOTES).parts;
    let found: Vec<_> = parts.iter().map(|part| (part.line, part.symbol.as_deref())).collect();
    assert_eq!(found, [(8, Some("@f")), (18, Some("@g"))]);
    assert!(parts.iter().all(|part| run(&part.source, "cse").outcome().diagnostics.is_empty()));
    assert_eq!(symbols(&NOTES.replace('\n', "\r\n")), ["@f", "@g"]);
}

#[test]
fn a_block_is_known_however_it_is_fenced() {
    let [f, g] = ["f", "g"].map(|name| format!("func.func private @{name}()"));
    for text in [
        format!("```mlir\n{f}\n```\n```mlir\n{g}\n```"),
        format!("\u{FEFF}~~~MLIR\n{f}\n~~~\nand\n```{{.mlir}}\n{g}\n"),
        format!("```llvm\n{f}\n```\n```python\nos.system('ls')\n```\n```\n// A comment\n{g}\n```\n"),
        format!("```mlir,ignore\n{f}\n// -----\n{g}\n```\n```llvm\nllvm.mlir @other\n```\n"),
        format!("```{f}\n```\n````mlir title=\"g\"\n{g}\n````\n"),
    ] {
        assert_eq!(symbols(&text), ["@f", "@g"], "{text}");
    }
}

#[test]
fn every_block_is_printed_checked_and_stepped_through() {
    let printed = backview(&["--cse"], NOTES);
    let alone = offers(NOTES).parts.into_iter().map(|part| backview(&["--cse"], &part.source).stdout);
    assert_eq!((printed.status, printed.stdout), (0, alone.collect::<Vec<_>>().join("// -----\n")));

    let checked = backview(&["--cse", "--check", "--run=g", "--arg=true"], NOTES);
    let first_words: Vec<_> = checked.stdout.lines().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!((checked.status, first_words), (0, vec!["same", "//", "same"]));
    assert_eq!(backview(&["--run=g", "--arg=true"], NOTES).stdout, "argument 0 = true\nresult 0 = true\n");
    assert_eq!(backview(&["--run=h"], NOTES).status, 2);

    assert_eq!(backview(&["--cse", "--print-steps"], NOTES).stdout.matches("=== cse\n").count(), 2);
    let json = backview(&["--cse", "--print-steps=json"], NOTES).stdout;
    let steps: Vec<serde_json::Value> = serde_json::from_str(&json).unwrap();
    assert!(steps.iter().all(|step| step["part"] == if step["function"] == "f" { 1 } else { 2 }), "{json}");
    assert_eq!(steps.last().unwrap()["function"], "g");
}

#[test]
fn a_fault_in_a_later_block_fails_the_run_at_its_place_in_the_file() {
    for flag in ["--cse", "--check", "--print-steps", "--part=2"] {
        let output = backview(&[flag], &NOTES.replace("return %b", "return %gone"));
        assert!(
            output.status == 1 && output.stderr.contains("<stdin>:20:13: error: `%gone`"),
            "{flag}: {}",
            output.stderr
        );
    }
    let wrong = format!("{NOTES}```mlir\n{}```\n", shrinking::MISCOMPILED);
    assert_eq!(backview(&["--add-out-parameter=compat", "--check"], &wrong).status, 3);
}

#[test]
fn a_flag_that_takes_one_program_is_told_which() {
    for flag in ["--reduce", "--export=lit", "--export=markdown"] {
        let output = backview(&[flag], NOTES);
        assert!(output.status == 2 && output.stderr.contains("has 2; choose one with `--part=N`"), "{}", output.stderr);
    }
    let test = backview(&["--export=lit", "--part=2"], NOTES).stdout;
    assert!(test.contains("@g") && !test.contains("@f"), "{test}");
    assert!(backview(&["--part=3"], NOTES).stderr.contains("there is no part 3"));
}
