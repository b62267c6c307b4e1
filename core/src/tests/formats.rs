//! The notation of formats, on ops and types that are defined at run time.

use std::fs;
use std::path::Path;

use crate::fuzzing::{format, reprint, with_op, with_op_of, with_type};
use crate::ir::Registry;

/// Holds each op to printing as it is written, also after a trip through generic form.
fn assert_round_trips(registry: &Registry, ops: &[&str]) {
    for op in ops {
        assert_eq!(reprint(registry, op, false).as_deref(), Ok(*op));
        let generic = reprint(registry, op, true).unwrap();
        assert_eq!(reprint(registry, &generic, false).as_deref(), Ok(*op));
    }
}

#[test]
fn ops_read_and_print() {
    let table: &[(&str, &[&str])] = &[
        ("$one `[` $indices `]` attr-dict `:` type($one)", &["t.op %2[%0, %1] {a} : f32", "t.op %0[] : index"]),
        // An empty list keeps its space.
        ("`(` `)` `(` `)` `->` $indices `,` `x` `<` `>` attr-dict", &["t.op() () -> , x<>"]),
        ("`` `:` `` $count ` ` `[` `]` `\\n` `end` attr-dict", &["t.op:4 []\nend"]),
        ("($many^ `:` type($many)):(`nothing`)? attr-dict", &["t.op %0, %2 : index, f32", "t.op nothing"]),
        ("(`unnamed`):(`named` $label^)? attr-dict", &["t.op unnamed", "t.op named \"a\""]),
        ("(`on` $flag^):(`off`)? attr-dict", &["t.op on", "t.op off"]),
        ("(`off`):(`on` $flag^)? attr-dict", &["t.op on", "t.op off"]),
        ("(`a` $label^ (`b` $flag^)?)? attr-dict", &["t.op", "t.op a \"x\"", "t.op a \"x\" b"]),
        ("$label `end` attr-dict", &["t.op end", "t.op \"x\" end"]),
        ("($mode^)? attr-dict", &["t.op", "t.op <read|write>"]),
        ("qualified($mode) attr-dict", &["t.op #t.mode<none>", "t.op #t.mode<read>"]),
        ("attr-dict `:` type($boxed)", &["%3 = t.op : <i32>"]),
        ("attr-dict `:` qualified(type($boxed))", &["%3 = t.op : !t.box<i32>"]),
        ("attr-dict (`->` type($outputs)^)?", &["t.op", "%3:2 = t.op -> i1, i8"]),
        ("$body attr-dict", &["t.op {\n}", "t.op {\n^bb0:\n}"]),
        ("$other `else` $body attr-dict", &["t.op {\n\"u.a\"() : () -> ()\n} else {\n}"]),
        (
            "attr-dict-with-keyword $body (`cases` $cases^)?",
            &["t.op attributes {a} {\n}", "t.op {\n} cases {\n}, {\n}"],
        ),
        (
            "$right (`(` $for_right^ `:` type($for_right) `)`)? $left $for_left attr-dict (`:` type($for_left)^)?",
            &["t.op ^bb2 ^bb1 "],
        ),
        ("custom<DynamicIndexList>($indices, $sizes) attr-dict", &["t.op [1, %0]"]),
        (
            "oilist(`fast` $flag | `named` `(` $label `)` | `with` $maybe `:` type($maybe)) attr-dict",
            &["t.op", "t.op fast named(\"a\") with %2 : f32", "t.op named(\"a\")"],
        ),
    ];
    for (format, ops) in table {
        assert_round_trips(&with_op(format).unwrap(), ops);
    }
}

#[test]
fn directives_stand_for_whole_lists() {
    let table: &[(&str, &str, &[&str])] = &[
        (
            "$one $many $result $outputs",
            "operands attr-dict `:` functional-type(operands, results)",
            &["%3 = t.op %2 : (f32) -> i1", "%3:3 = t.op %2, %0, %1 : (f32, index, index) -> (i1, i8, i16)"],
        ),
        ("$one $indices", "type(operands) `of` operands attr-dict", &["t.op f32, index of %2, %0"]),
        (
            "$indices $many",
            "operands attr-dict `:` type($many)",
            &["t.op %2, %0 {operandSegmentSizes = array<i32: 1, 1>} : f32"],
        ),
        ("$body $cases", "regions attr-dict", &["t.op {\n}, {\n}, {\n}"]),
        ("$left $right", "successors $for_left $for_right attr-dict (`:` type(operands)^)?", &["t.op ^bb2, ^bb1  "]),
        ("$count $label", "$count prop-dict attr-dict", &["t.op 1 <{label = \"a\"}> {b}", "t.op 1 "]),
    ];
    for (parts, format, ops) in table {
        assert_round_trips(&with_op_of(parts, format).unwrap(), ops);
    }
}

#[test]
fn parts_are_stored_in_the_order_of_the_definition() {
    let generic = |format, op| reprint(&with_op(format).unwrap(), op, true).unwrap();
    let operands = generic("$indices `and` $one `:` type($one) attr-dict", "t.op %0, %1 and %2 : f32");
    assert_eq!(operands, "\"t.op\"(%2, %0, %1) : (f32, index, index) -> ()");
    let regions = generic("$other $body attr-dict", "t.op { \"u.a\"() : () -> () } {}");
    assert_eq!(regions, "\"t.op\"() ({\n}, {\n\"u.a\"() : () -> ()\n}) : () -> ()");
    let format = "$right $left $for_left $for_right attr-dict (`:` type(operands)^)?";
    assert!(generic(format, "t.op ^bb2 ^bb1").starts_with("\"t.op\"()[^bb1, ^bb2]"));
}

#[test]
fn an_op_that_its_format_cannot_spell_is_printed_in_generic_form() {
    let table: &[(&str, &[&str])] = &[
        ("(`a` $label^ (`b` $flag^)?)? attr-dict", &["\"t.op\"() <{flag}> : () -> ()"]),
        ("(`a` $label^ `[` $indices `]`)? attr-dict", &["\"t.op\"(%0) : (index) -> ()", "t.op a \"x\"[%0]"]),
        ("(`a` $flag^ $label)? attr-dict", &["\"t.op\"() <{flag}> : () -> ()", "t.op a \"x\""]),
        ("(`a` $flag^):(`b` $label)? attr-dict", &["\"t.op\"() <{flag, label = \"x\"}> : () -> ()", "t.op a"]),
        ("$many `:` type($many) attr-dict", &["\"t.op\"() : () -> ()", "t.op %0 : index"]),
        ("oilist(`a` $label $indices) attr-dict", &["\"t.op\"(%0) : (index) -> ()", "t.op a \"x\" %0"]),
    ];
    for (format, ops) in table {
        assert_round_trips(&with_op(format).unwrap(), ops);
    }
}

#[test]
fn clauses_come_in_any_order_but_once() {
    let registry = with_op("oilist(`fast` $flag | `named` $label) attr-dict").unwrap();
    assert_eq!(reprint(&registry, "t.op named \"a\" fast", false).unwrap(), "t.op fast named \"a\"");
    assert_eq!(reprint(&registry, "t.op fast named \"a\" fast", false).unwrap_err(), "`fast` is given twice");
}

#[test]
fn bad_formats_of_ops_are_refused() {
    // The place of the fault is marked `@`.
    let table = [
        ("$indices@", "the format needs an `attr-dict`"),
        ("attr-dict type($one)@", "the format leaves out `$one`"),
        ("$one attr-dict@", "the type of `$one` cannot be inferred: add `type($one)`"),
        ("@$nothing attr-dict", "the op has no `$nothing`"),
        ("$indices @$indices attr-dict", "`indices` is spelt twice"),
        ("attr-dict @attr-dict", "`attr-dict` is spelt twice"),
        ("attr-dict type($result) type(@results)", "the type of `result` is spelt twice"),
        ("@$result attr-dict", "`$result` is a result, so only its type can be spelt"),
        ("type(@$count) attr-dict", "only operands and results have types"),
        ("@`two words` attr-dict", "a literal must be one keyword or one piece of punctuation, not `two words`"),
        ("attr-dict @`open", "this quote is never closed"),
        ("attr-dict @é", "expected a literal, a variable, a directive or a group"),
        ("@attributes", "an op's format has no directive `attributes`"),
        ("@(`a` $label)? attr-dict", "an optional group needs one anchor, marked `^`, but this has 0"),
        ("(`a` $label^) @attr-dict", "expected `?`"),
        ("@$label^ attr-dict", "only an element of an optional group can be an anchor"),
        ("(`a` @$count^)? attr-dict", "`$count` is always there, so it cannot be an anchor"),
        ("(@`a`^)? attr-dict", "an anchor must be a variable, a type or `custom` with a variable"),
        ("($label^ @$one)? attr-dict", "`one` is always needed, so it cannot be in an optional group"),
        ("oilist(@$label) attr-dict", "a clause of an `oilist` must start with a literal"),
        ("oilist(@`a` $count) attr-dict", "`$count` is always there, so it cannot be in an `oilist`"),
        ("oilist(`a` $flag | @`a` $label) attr-dict", "two clauses start with `a`"),
        ("@custom<Missing>($count) attr-dict", "the op has no directive `custom<Missing>`"),
        ("@custom<DynamicIndexList>($count) attr-dict", "`custom<DynamicIndexList>` takes one of"),
        ("custom<DynamicIndexList>(@ref($count)) attr-dict", "`ref` needs `count` to be spelt before it"),
        ("$count @ref($count) attr-dict", "this can stand only among the arguments of `custom`"),
        ("qualified(@$indices) attr-dict", "`qualified` takes a property or a `type(...)`"),
        ("@functional-type(operands) attr-dict", "`functional-type` takes 2 arguments, not 1"),
        ("@attr-dict $body", "a `{` may follow this `attr-dict`"),
        ("(@$anything^)? attr-dict `:` type($result)", "a `:` may follow `$anything`"),
    ];
    for (marked, message) in table {
        let fault = with_op(&marked.replace('@', "")).err().unwrap_or_else(|| panic!("{marked} is accepted"));
        assert!(fault.message.starts_with(message) && fault.offset == marked.find('@'), "{marked}: {fault}");
    }
    assert!(with_op(&"(".repeat(100_000)).err().unwrap().message.contains("nested more than 32 levels"));
}

fn reprint_type(registry: &Registry, ty: &str) -> Result<String, String> {
    let op = reprint(registry, &format!("%3 = \"u.op\"() : () -> {ty}"), false)?;
    Ok(op.split_once("() -> ").unwrap().1.to_owned())
}

#[test]
fn types_read_and_print() {
    let table: &[(&str, &[&str])] = &[
        ("", &["!t.type"]),
        ("`<` params `>`", &["!t.type<1>", "!t.type<1, \"a\">"]),
        (
            "`<` struct($count, $members, $label) `>`",
            &["!t.type<count = 1>", "!t.type<count = 1, members = i1, i8, label = \"a\">"],
        ),
        ("(`<` $width^ `,` $label `>`)?", &["!t.type", "!t.type<8, \"a\">"]),
        ("`<` ($width^ `,` $label)? `>`", &["!t.type<>", "!t.type<8, \"a\">"]),
        ("(`<` $width^ `>`)?", &["!t.type", "!t.type<4>"]),
        ("`<` $count (`,` $label^):(`unnamed`)? `>`", &["!t.type<1 unnamed>", "!t.type<1, \"a\">"]),
        ("`<` `(` $members `)` `>`", &["!t.type<()>", "!t.type<(i1, !t.type<(f32)>)>"]),
        ("`<` $boxed `>`", &["!t.type<<i1>>"]),
        ("`<` qualified($boxed) `>`", &["!t.type<!t.box<i1>>"]),
        ("$count", &["!t<type 1>"]),
    ];
    for (format, types) in table {
        for ty in *types {
            assert_eq!(reprint_type(&with_type(format).unwrap(), ty).as_deref(), Ok(*ty), "{format}");
        }
    }
}

#[test]
fn the_fields_of_a_struct_come_in_any_order_and_are_checked() {
    let registry = with_type("`<` struct($count, $width) `>`").unwrap();
    let table = [
        ("!t.type<width = 4, count = 1>", Ok("!t.type<count = 1, width = 4>")),
        ("!t.type<width = 8, count = 1>", Ok("!t.type<count = 1>")),
        ("!t.type<width = 4>", Err("`!t.type` needs its `count`")),
        ("!t.type<count = 1, count = 2>", Err("`count` is given twice")),
        ("!t.type<cuont = 1>", Err("`t.type` has no parameter `cuont`")),
        (
            "!t.type<count = \"a\">",
            Err("`!t.type` needs its `count` to be an integer of type `i32`, but it is `\"a\" : i32`"),
        ),
    ];
    for (ty, wanted) in table {
        assert_eq!(reprint_type(&registry, ty).as_deref().map_err(|error| &error[..]), wanted);
    }
}

#[test]
fn bad_formats_of_types_are_refused() {
    let table = [
        ("params $count", "`count` is spelt twice"),
        ("$nothing", "there is no parameter `$nothing`"),
        ("(`<` $count^ `>`)?", "`count` is always needed, so it cannot be in an optional group"),
        ("attr-dict", "`attr-dict` cannot stand here in the format of a type or an attribute"),
        ("custom<Missing>(ref($count))", "`ref` needs `count` to be spelt before it"),
        ("`params`", "the format leaves out `$count`"),
    ];
    for (format, message) in table {
        assert_eq!(with_type(format).err().map(|fault| fault.message).as_deref(), Some(message));
    }
}

#[test]
fn no_seed_or_find_of_the_fuzzer_fails() {
    let seeds = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("fuzz/seeds/format")).unwrap();
    assert!(seeds.map(|seed| format(&fs::read(seed.unwrap().path()).unwrap())).count() > 0);
}
