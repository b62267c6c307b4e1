//! No symbol of a program clashes with a name that the headers or the compilers have taken.

use std::collections::BTreeSet;
use std::process::Command;

use regex_lite::Regex;

use super::c_file;
use crate::compilers::{self, COMPILERS};
use crate::support::output_of;

/// Makes the file include each header that the printer knows for C.
const USES_THE_HEADERS: &str = r#"emitc.global @aligned_global : i32 = 0 {alignment = 64}
emitc.func @uses_the_headers(%flag: i1, %count: !emitc.ssize_t, %size: index, %real: f32) {
  call_opaque "assert"(%flag) : (i1) -> ()
  %0 = call_opaque "expf"(%real) : (f32) -> f32
  %1 = call_opaque "malloc"(%size) : (index) -> !emitc.ptr<!emitc.opaque<"void">>
  %2 = call_opaque "memcmp"(%1, %1, %size) : (!emitc.ptr<!emitc.opaque<"void">>, !emitc.ptr<!emitc.opaque<"void">>, index) -> i32
  %3 = call_opaque "getchar"() : () -> i32
  return
}
"#;

const MAKES_IT_CPP: &str = "func.func @two_results(%a: i8) -> (i8, i8) {\n  return %a, %a : i8, i8\n}\n";

/// Every word that the compilers see in the headers of `file`, and every macro.
fn words_in_the_headers(file: &str, is_cpp: bool) -> BTreeSet<String> {
    let includes: String = file.lines().filter(|line| line.starts_with("#include")).flat_map(|it| [it, "\n"]).collect();
    let (word, mut words) = (Regex::new(r"\b[A-Za-z_]\w*").unwrap(), BTreeSet::new());
    for compiler in COMPILERS.map(|commands| commands[usize::from(is_cpp)]) {
        let flags = ["-E", "-P", "-dD", "-x", if is_cpp { "c++" } else { "c" }, "-"];
        let output = output_of(Command::new(compiler).args(flags), &includes);
        words.extend(word.find_iter(&output.stdout).map(|found| found.as_str().to_owned()));
    }
    words
}

#[test]
fn any_word_of_the_headers_may_name_a_function() {
    for start in [USES_THE_HEADERS.to_owned(), [USES_THE_HEADERS, MAKES_IT_CPP].concat()] {
        if !compilers::are_installed() {
            return;
        }
        let (file, is_cpp) = c_file(&start, "");
        let words = words_in_the_headers(&file, is_cpp);
        assert!(["strdup", "M_PI", "SIZE_MAX", "exp"].iter().all(|&known| words.contains(known)));
        for ending in ["", " {\n  return %a : i8\n}"] {
            let functions = words.iter().map(|word| format!("emitc.func private @{word}(%a: i8) -> i8{ending}\n"));
            compilers::assert_compiles(
                &c_file(&(start.clone() + &functions.collect::<String>()), "").0,
                is_cpp,
                ending,
            );
        }
    }
}
