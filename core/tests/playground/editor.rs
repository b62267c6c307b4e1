//! Hovers, places and offers.

use backview::playground::page::{self, offers};

use super::*;

fn utf16(text: &str, range: std::ops::Range<u32>) -> String {
    String::from_utf16(&text.encode_utf16().collect::<Vec<_>>()[range.start as usize..range.end as usize]).unwrap()
}

#[test]
fn places_count_as_editors_do() {
    let source = "// größe 数 🦀\nfunc.func @f() attributes {note = \"🦀\"} { return %gone : i32 }";
    let place = Session::run(&request(source, "")).outcome().diagnostics[0].place.unwrap();
    assert_eq!((place.line, utf16(source, place.from..place.to).as_str()), (2, "%gone"));
}

#[test]
fn hovers_explain_ops_values_and_types() {
    let source = "// 🦀
        func.func @f(%x: i8) -> i8 { return %x : i8 }
        func.func @g(%x: memref<2x?xf32, strided<[?, 1]>>) -> f64 {
          %r:2 = \"other.pair\"(%x) : (memref<2x?xf32, strided<[?, 1]>>) -> (index, f64)
          return %r#1 : f64
        }";
    let hover = |text: &str| hover_at(source, text);
    for (at, underlined, code, words) in [
        ("%x : i8", "%x", "%x : i8", "8 bits"),
        ("%x) :", "%x", "%x : memref<2x?xf32, strided<[?, 1]>>", "2 × ? `f32`"),
        ("%r#1", "%r", "%r#1 : f64", "A result of `other.pair`"),
        ("eturn %r", "return", "func.return", "Leaves the function"),
        ("pair", "\"other.pair\"", "other.pair", "does not know"),
        ("strided", "memref<2x?xf32, strided<[?, 1]>>", "memref<2x?xf32, strided<[?, 1]>>", "stride"),
        ("index", "index", "index", "as wide as an address"),
    ] {
        let hover = hover(at).expect(at);
        assert_eq!((utf16(source, hover.from..hover.to).as_str(), hover.code.as_str()), (underlined, code));
        assert!(hover.text.contains(words), "{}", hover.text);
    }
    assert_eq!((hover("🦀"), hover("{ return")), (None, None));
    (0..source.len() as u32).chain([u32::MAX]).for_each(|offset| _ = page::hover(source.into(), offset));
}

fn hover_at(source: &str, text: &str) -> Option<page::Hover> {
    page::hover(source.into(), source[..source.find(text).unwrap()].encode_utf16().count() as u32)
}

#[test]
fn hovers_survive_an_error_elsewhere() {
    for fault in [
        "%bad = arith.addi %missing, %a : i32",
        "%bad = arith.addi %a,",
        "%bad = arith.nonsense %a : i32",
        "%bad = arith.addf %a, %a : i32",
        "scf.for %i = oops {\n  %inner = arith.addi %a, %a : i32\n}",
        "scf.if %a {",
        "cf.br ^nowhere",
        "??? \"open",
        "%early = arith.constant 0 : i64",
    ] {
        let source = format!(
            "func.func @f(%a: i32) -> i32 {{\n %early = arith.constant 1 : i32\n {fault}\n \
             %late = arith.muli %early, %a : i32\n return %late : i32\n}}\n\
             func.func @g(%a: f32) {{\n %next = arith.negf %a : f32\n return\n}}"
        );
        assert!(!Session::run(&request(&source, "")).outcome().ran, "{fault}");
        for (at, code, words) in [
            ("%a: i32", "%a : i32", "given by `func.func`"),
            ("%early =", "%early : i32", "`arith.constant`"),
            ("%late :", "%late : i32", "`arith.muli`"),
            ("arith.muli", "arith.muli", ""),
            ("%a : f32", "%a : f32", "given by `func.func`"),
        ] {
            let hover = hover_at(&source, at).unwrap_or_else(|| panic!("no hover on `{at}` with `{fault}`"));
            assert!(hover.code == code && hover.text.contains(words), "{fault}: {hover:?}");
        }
    }
}

#[test]
fn no_cut_of_a_program_makes_a_hover_panic_or_hang() {
    for cut in 0..TWO_FUNCTIONS.len() {
        let without_one = [&TWO_FUNCTIONS[..cut], &TWO_FUNCTIONS[cut + 1..]].concat();
        for source in [&TWO_FUNCTIONS[..cut], &TWO_FUNCTIONS[cut..], &without_one] {
            page::hover(source.into(), source.rfind('%').unwrap_or(0) as u32);
        }
    }
    for line in ["{\n", "}\n", "%a,\n", "scf.if {\n"] {
        let source = "%x = arith.constant 1 : i32\n".to_owned() + &line.repeat(20_000);
        assert_eq!(page::hover(source, 0).unwrap().code, "%x : i32");
    }
}

#[test]
fn a_test_file_offers_its_parts_and_pipelines() {
    let file = "\
// RUN: mlir-opt %s -split-input-file -canonicalize=\"top-down=0\" \\
// RUN:   --cse -o %t | FileCheck %s --check-prefix=A
// RUN: my-opt %s -pass-pipeline='builtin.module(func.func(cse))' | mlir-opt --inline -mlir-print-op-generic
// RUN: mlir-opt %s -verify-diagnostics | FileCheck %s
// -----

// CHECK: @other
func.func private @a()
// -----
// Only a comment.
// -----
module {}";
    let offers = offers(file);
    assert_eq!(offers.pipelines, ["canonicalize{top-down=0},cse", "func.func(cse),inline"]);
    let parts: Vec<_> = offers.parts.iter().map(|it| (it.line, it.symbol.as_deref(), it.source.as_str())).collect();
    assert_eq!(parts, [(7, Some("@a"), "// CHECK: @other\nfunc.func private @a()\n"), (12, None, "module {}\n")]);
}

#[test]
fn a_reproducer_offers_its_pipeline() {
    let file = "module {}\n{-#\n external_resources: { mlir_reproducer: {
        pipeline: \"builtin.module(func.func(cse), canonicalize{  max-iterations=10 top-down=true})\", verify_each: true
    } }\n#-}";
    let offers = offers(file);
    assert_eq!(
        (offers.parts.len(), &offers.pipelines[..]),
        (0, &["func.func(cse),canonicalize{max-iterations=10 top-down}".to_owned()][..])
    );
    assert!(run(file, &offers.pipelines[0]).succeeded());
}
