//! The limits on what is read and printed.

use super::*;
use crate::ir::limits::*;
use crate::playground::{LogReader, Pipeline, Selection, Side, ViewSettings};

/// `count` aliases, each made of the one before.
fn aliases(count: usize, first: &str, make: impl Fn(&str) -> String) -> String {
    format!("#a0 = {first}\n{}", lines(count, |at| format!("#a{at} = {}", make(&format!("#a{}", at - 1)))))
}

/// An attribute of `length` bytes that is quick to read and to print.
fn filler(length: usize) -> String {
    format!("#t.x<{}>", "x".repeat(length - "#t.x<>".len()))
}

#[test]
fn input() {
    assert_source_limit(INPUT, "input is larger than 4 MiB", "", |length| "/".repeat(length));
    assert_limit(INPUT, "log is larger than 4 MiB", |length| {
        let (mut reader, dump) = (LogReader::default(), "// -----// IR Dump After A (a) //----- //\nx\n\n");
        reader.feed(dump.as_bytes());
        reader.feed(&vec![b' '; length - dump.len()]);
        reader.finish().outcome().diagnostics.iter().map(|said| said.message.clone()).collect()
    });
}

#[test]
fn nesting_of_each_kind() {
    for (around, open, core, close) in [
        ("@", "module {", "", "}"),
        ("@", "\"t.op\"() ({", "", "}) : () -> ()"),
        ("func.func @f(%c: i1) { @ return }", "scf.if %c {", "", "}"),
        ("\"t.op\"() {a = @} : () -> ()", "[", "", "]"),
        ("\"t.op\"() {a = @} : () -> ()", "{a = ", "unit", "}"),
        ("\"t.op\"() {a = @} : () -> ()", "tuple<", "i1", ">"),
        ("\"t.op\"() {a = @} : () -> ()", "memref<1x", "i1", ">"),
        ("\"t.op\"() {a = @} : () -> ()", "!emitc.ptr<", "i1", ">"),
        ("\"t.op\"() : () -> () loc(@)", "callsite(unknown at ", "unknown", ")"),
        ("\"t.op\"() {a = affine_map<(i) -> (@)>} : () -> ()", "(", "i", ")"),
    ] {
        let (before, after) = around.rsplit_once('@').unwrap();
        let source = |levels| [before, &nest(levels, open, core, close), after].concat();
        // What is around the nest, and its core, may be a level each.
        let most = (NESTING - 2..=NESTING).rfind(|&levels| run(&source(levels), "").succeeded());
        assert_source_limit(most.expect(open), "more than 200 levels", "cse", source);
        assert!(said(&run(&source(20_000), "")).contains("more than 200 levels"), "{open}");
    }
}

#[test]
fn aliases_inside_each_other() {
    assert_source_limit(ATTRIBUTE_DEPTH - 1, "more than 400 levels", "", |count| {
        aliases(count, "unit", |inner| format!("[{inner}]")) + &with_attr(&format!("#a{count}"))
    });
}

#[test]
fn what_aliases_expand_to() {
    // The file's own length, a little over one use, does not count. An alias that no op uses is not printed.
    let length = 1 << 17;
    assert_source_limit(EXPANSION as usize / length + 1, "more than 128 MiB", "", |uses| {
        aliases(1, &filler(length), |inner| format!("[{}]", vec![inner; uses].join(", ")))
    });
}

#[test]
fn aliases_in_a_log() {
    let dump = |length, uses| aliases(0, &filler(length), str::to_owned) + &format!("op{}\n", " #a0".repeat(uses));
    let is_written_out = |dump: String| {
        let mut reader = LogReader::default();
        reader.feed(format!("// -----// IR Dump After A (a) //----- //\n{dump}").as_bytes());
        !reader.finish().text(Selection::Pipeline, Side::After, ViewSettings::default()).contains("#a0")
    };
    assert_eq!([LOG_ALIAS, LOG_ALIAS + 1].map(|length| is_written_out(dump(length, 1))), [true, false]);
    let fits = |&uses: &usize| uses * LOG_ALIAS <= LOG_EXPANSION + LOG_GROWTH * dump(LOG_ALIAS, uses).len();
    let most = (1..).take_while(fits).count();
    assert_eq!([most, most + 1].map(|uses| is_written_out(dump(LOG_ALIAS, uses))), [true, false]);
}

#[test]
fn affine_expressions() {
    let map = |result: String| with_attr(&format!("affine_map<(i)[s] -> ({result})>"));
    assert_source_limit(AFFINE_DEPTH as usize, "too large", "", |depth| map(nest(depth, "", "i", " floordiv s")));
    // Each group has 200 terms, with the operator before it.
    let group = format!("({})", nest(99, "", "s", " * s"));
    assert_source_limit(AFFINE_SIZE as usize / 200, "too large", "", |count| {
        map(vec![&*group; count].join(" floordiv "))
    });
}

#[test]
fn integers() {
    assert_source_limit(INT_WIDTH as usize, "at most 16777215 bits", "", |width| with_attr(&format!("i{width}")));
    assert_source_limit(DIGITS, "more than 20000 digits", "", |digits| with_attr(&("9".repeat(digits) + " : i99999")));
}

#[test]
fn pipelines_inside_each_other() {
    assert_limit(PIPELINE_NESTING, "limit of 64", |levels| {
        Pipeline::parse(&nest(levels, "any(", "cse", ")")).err().map_or(String::new(), |error| error.message)
    });
}

#[test]
fn output() {
    let length = 1 << 16;
    assert_source_limit(OUTPUT / length - 1, "prints as more than 4 MiB", "", |uses| {
        aliases(0, &filler(length), str::to_owned) + &with_attr("#a0").repeat(uses)
    });
}

#[test]
fn what_a_message_quotes() {
    let quoted = |length| said(&run(&"x".repeat(length), "")).matches('x').count();
    assert_eq!([QUOTED - 1, QUOTED, QUOTED + 1].map(quoted), [QUOTED - 1, QUOTED, QUOTED]);
}
