//! Wrong rewrites that only a hard input shows, and right ones that such an input must not be held against.

use backview::playground::page::check_texts;
use backview::playground::{Arguments, Assessment, Session, Verdict};

use crate::backview;

/// The verdict on one line, with its notes.
fn summary(before: &str, after: &str, arguments: &Arguments) -> String {
    let Assessment { verdict, notes, .. } = Session::compare(before, after).assess(arguments);
    match verdict {
        Verdict::Same { .. } => format!("same {notes:?}"),
        Verdict::Different(it) => format!("different: {}: {} -> {} {:?}", it.what, it.before, it.after, it.notes),
        Verdict::Unknown { reason } => format!("unknown: {reason}"),
    }
}

/// `program` has choices, written `«before|after»`. The verdict must have the pieces of `wanted`, which `...` parts.
#[track_caller]
fn assert_verdict(program: &str, wanted: &str) {
    let side = |side: usize| {
        let choose = |(position, text): (usize, &str)| text.split('|').nth(position % 2 * side).unwrap().to_owned();
        program.split(['«', '»']).enumerate().map(choose).collect::<String>()
    };
    let found = summary(&side(0), &side(1), &Arguments::default());
    assert!(wanted.split("...").all(|piece| found.contains(piece)), "wanted {wanted}\nfound {found}\n{program}");
}

const SAME: &str = "same []";
const DIFFERENT: &str = "different: ";

fn function(arguments: &str, result: &str, body: &str) -> String {
    format!("func.func @f({arguments}) -> {result} {{\n{body}\nreturn %r : {result}\n}}")
}

#[test]
fn values_come_from_the_numbers_of_both_programs() {
    let compare = |ty: &str, body: &str| assert_verdict(&function(&format!("%x: {ty}"), "i1", body), DIFFERENT);
    compare("i32", "«%r = arith.constant false|%k = arith.constant 70001 : i32\n%r = arith.cmpi eq, %x, %k : i32»");
    compare("f32", "%k = arith.constant 6.1 : f32\n%r = arith.cmpf «olt|ole», %x, %k : f32");
    let shifted = "%k = arith.constant 517 : i64\n%t = arith.constant 90210 : i64\n%s = arith.addi %x, %k : i64";
    compare("i64", &format!("{shifted}\n%r = arith.cmpi «slt|sle», %s, %t : i64"));

    let by_seven = "«%k = arith.constant 7 : i32\n%r = arith.divui %x, %k : i32\
        |%k = arith.constant 613566757 : i32\n%low, %r = arith.mului_extended %x, %k : i32»";
    assert_verdict(&function("%x: i32", "i32", by_seven), DIFFERENT);
    let narrowed = "%«r|w» = affine.apply affine_map<(d0) -> (d0 * 4096)>(%x)\
        «|\n%n = arith.index_cast %w : index to i32\n%r = arith.index_cast %n : i32 to index»";
    assert_verdict(&function("%x: index", "index", narrowed), DIFFERENT);
}

#[test]
fn small_domains_are_tried_whole() {
    let hashed = "%k = arith.constant 1237 : i12\n%t = arith.constant 600 : i12\n%m = arith.muli %x, %k : i12
        %r = arith.cmpi «slt|sle», %m, %t : i12";
    assert_verdict(&function("%x: i12", "i1", hashed), DIFFERENT);
    let program = "func.func @f(%a: i4, %b: i1, %c: memref<2xi2>) { return }";
    let verdict = check_texts(program, program, &Arguments::default());
    assert_eq!(verdict, Verdict::Same { inputs: 1 << 9 });
}

/// Doubles the cells of `%a` that `loops` goes through.
fn doubling(loops: &str) -> String {
    format!(
        "func.func @f(%a: memref<?xf32>) {{
          %c0 = arith.constant 0 : index
          %n = memref.dim %a, %c0 : memref<?xf32>
          «affine.for %i = 0 to %n {{|{loops}»
            %x = affine.load %a[%i] : memref<?xf32>
            %y = arith.addf %x, %x : f32
            affine.store %y, %a[%i] : memref<?xf32>
          }}«|}}»
          return
        }}"
    )
}

#[test]
fn sizes_run_tiles_and_their_remainders() {
    let tiled = |size: u32, end: &str| {
        let inner = format!("affine_map<(d0) -> (d0)>(%t) to min affine_map<(d0)[s0] -> ({end})>(%t)[%n]");
        doubling(&format!("affine.for %t = 0 to %n step {size} {{ affine.for %i = {inner} {{"))
    };
    assert_verdict(&tiled(128, "d0 + 128, s0"), SAME);
    assert_verdict(&tiled(128, "d0 + 127, s0"), "argument 0 at [127]");
    assert_verdict(&tiled(1024, "d0 + 1025, s0"), "argument 0 at [1024]");
    assert_verdict(&tiled(32, "d0 + 32, s0, 64"), "argument 0 at [64]");
}

#[test]
fn a_large_kernel_gets_several_hard_inputs() {
    let kernel = |op: &str| {
        format!(
            "func.func @f(%a: memref<20000xf32>) {{
              %zero = arith.constant 0.0 : f32
              affine.for %round = 0 to 1200000 {{}}
              affine.for %i = 0 to 20000 {{
                %x = affine.load %a[%i] : memref<20000xf32>
                %r = arith.{op} %x, %zero : f32
                affine.store %r, %a[%i] : memref<20000xf32>
              }}
              return
            }}"
        )
    };
    // Only a NaN tells these apart, and no plainer input is looked for in so long a run.
    assert_verdict(&kernel("«maximumf|maxnumf»"), "NaN -> 0.0");
}

#[test]
fn strides_and_offsets_vary() {
    let assuming = |layout: &str| {
        let (open, assumed) = ("memref<2x3xf32, strided<[?, ?], offset: ?>>", format!("memref<2x3xf32, {layout}>"));
        let load = format!("«%r = affine.load %a[1, 1] : {open}|%r = affine.load %v[1, 1] : {assumed}»");
        function(&format!("%a: {open}"), "f32", &format!("%v = memref.cast %a : {open} to {assumed}\n{load}"))
    };
    assert_verdict(&assuming("strided<[?, 1], offset: ?>"), "different: ...argument 0 has the strides [");
    assert_verdict(&assuming("strided<[3, ?], offset: ?>"), DIFFERENT);
    assert_verdict(&assuming("strided<[?, ?], offset: 3>"), DIFFERENT);
    assert_verdict(&assuming("strided<[?, ?], offset: ?>"), SAME);
}

#[test]
fn arguments_of_one_type_may_be_one_buffer() {
    let forwarded = |attribute: &str, promise: &str| {
        let body = format!(
            "{promise}
            affine.store %x, %a[0] : memref<4xf32>
            affine.store %y, %b[0] : memref<4xf32>
            %r = «affine.load %a[0] : memref<4xf32>|arith.bitcast %x : f32 to f32»"
        );
        function(&format!("%a: memref<4xf32>, %b: memref<4xf32> {attribute}, %x: f32, %y: f32"), "f32", &body)
    };
    let distinct = "%p:2 = memref.distinct_objects %a, %b : memref<4xf32>, memref<4xf32>";
    assert_verdict(&forwarded("", ""), "different: result 0...arguments 0 and 1 are the same buffer");
    assert_verdict(&forwarded("{llvm.noalias}", ""), SAME);
    assert_verdict(&forwarded("{bufferize.result}", ""), SAME);
    assert_verdict(&forwarded("", distinct), SAME);

    let unforwarded =
        |program: String| program.replace("|arith.bitcast %x : f32 to f32»", "|affine.load %a[0] : memref<4xf32>»");
    assert_verdict(&unforwarded(forwarded("", &format!("«|{distinct}»"))), "operands 0 and 1, which overlap");
    assert_verdict(&unforwarded(forwarded("«|{llvm.noalias}»", "")), "breaks `llvm.noalias`");

    let transposed = "func.func @f(%a: memref<3x3xf32>, %b: memref<3x3xf32>) {
      «linalg.transpose ins(%a : memref<3x3xf32>) outs(%b : memref<3x3xf32>) permutation = [1, 0]\
      |affine.parallel (%i, %j) = (0, 0) to (3, 3) {
        %x = affine.load %a[%j, %i] : memref<3x3xf32>
        affine.store %x, %b[%i, %j] : memref<3x3xf32>
      }»
      return
    }";
    assert_verdict(transposed, SAME);
}

#[test]
fn an_alignment_must_not_be_assumed_without_a_promise() {
    let assuming = |make: &str, first: u32, second: u32| {
        let ty = "memref<32xf32>";
        let body = format!(
            "{make}\n%v = memref.assume_alignment %m, «{first}|{second}» : {ty}
            affine.store %x, %v[0] : {ty}\n%r = affine.load %v[0] : {ty}"
        );
        function(&format!("%a: {ty}, %x: f32"), "f32", &body)
    };
    let (argument, false_promise) = ("%m = memref.cast %a : memref<32xf32> to memref<32xf32>", "assumes an alignment");
    assert_verdict(&assuming(argument, 64, 16), SAME);
    assert_verdict(&assuming(argument, 4, 64), false_promise);
    assert_verdict(&assuming(argument, 4, 64).replace(", %x: f32", " {llvm.align = 64}, %x: f32"), SAME);
    assert_verdict(&assuming("%m = memref.alloca() {alignment = 64} : memref<32xf32>", 4, 64), SAME);
    assert_verdict(&assuming("%m = memref.alloca() {alignment = 32} : memref<32xf32>", 4, 64), false_promise);
}

#[test]
fn an_external_function_may_write_what_it_is_handed() {
    let forwarded = |attribute: &str| {
        let body = "%t = memref.alloca() : memref<1xf32>
            affine.store %x, %t[0] : memref<1xf32>
            call @g(%t) : (memref<1xf32>) -> ()
            %r = «affine.load %t[0] : memref<1xf32>|arith.bitcast %x : f32 to f32»";
        format!("func.func private @g(memref<1xf32> {attribute})\n{}", function("%x: f32", "f32", body))
    };
    assert_verdict(&forwarded(""), "different: result 0...the external `@g` writes what it is handed");
    assert_verdict(&forwarded("{llvm.readonly}"), SAME);
}

#[test]
fn a_caller_may_have_written_a_public_global() {
    let folded = |kind: &str| {
        let body = "%g = memref.get_global @g : memref<i32>
            %r = «affine.load %g[] : memref<i32>|arith.constant 7 : i32»";
        format!("memref.global {kind} @g : memref<i32> = dense<7>\n{}", function("", "i32", body))
    };
    assert_verdict(&folded(""), "different: result 0...the public `@g` was written before the call");
    assert_verdict(&folded("\"private\""), SAME);
    assert_verdict(&folded("constant"), SAME);
}

#[test]
fn each_order_of_the_two_zeros_is_tried() {
    for operands in ["%x, %y", "%y, %x"] {
        let selected = format!("%c = arith.cmpf ugt, {operands} : f32\n%s = arith.select %c, {operands} : f32");
        let nan = "%u = arith.cmpf uno, %x, %y : f32\n%n = arith.addf %x, %y : f32\n%r = arith.select %u, %n, %s : f32";
        let body = format!("«%r = arith.maximumf %x, %y : f32|{selected}\n{nan}»");
        assert_verdict(&function("%x: f32, %y: f32", "f32", &body), "result 0: 0.0 -> -0.0");
    }
}

#[test]
fn a_race_is_undefined() {
    let made_parallel = |outer: &str, inner: &str, body: &str| {
        let head = |kind: &str, name: &str| match kind {
            "for" => format!("affine.for {name} = 0 to 3 {{"),
            _ => format!("«affine.for {name} = 0 to 3|affine.parallel ({name}) = (0) to (3)» {{"),
        };
        let (outer, inner, body) = (head(outer, "%i"), head(inner, "%j"), body.replace("MEMREF", "memref<4x4xi32>"));
        format!("func.func @f(%a: memref<4x4xi32>, %x: i32) {{\n{outer}\n{inner}\n{body}\n}}\n}}\nreturn\n}}")
    };
    let moved = |from: &str| format!("%y = affine.load %a[{from}] : MEMREF\naffine.store %y, %a[%i, %j] : MEMREF");
    let race = "another round of a parallel loop";
    assert_verdict(&made_parallel("parallel", "parallel", &moved("%i, %j")), SAME);
    assert_verdict(&made_parallel("parallel", "parallel", &moved("3, 3")), SAME);
    assert_verdict(&made_parallel("parallel", "for", &moved("%i, %j + 1")), SAME);
    assert_verdict(&made_parallel("for", "parallel", &moved("%i, %j + 1")), race);
    assert_verdict(&made_parallel("for", "parallel", &moved("%i + 1, %j")), SAME);
    assert_verdict(&made_parallel("parallel", "parallel", &moved("%i + 1, %j")), race);
    assert_verdict(&made_parallel("parallel", "for", "affine.store %x, %a[0, %j] : MEMREF"), race);

    let atomic = "%old = memref.atomic_rmw addi %x, %a[%j, %j] : (i32, MEMREF) -> i32";
    assert_verdict(&made_parallel("parallel", "parallel", atomic), SAME);
    assert_verdict(&made_parallel("parallel", "for", &format!("{atomic}\n{}", moved("0, 0"))), race);
    let private = "%t = memref.alloca() : memref<i32>\naffine.store %x, %t[] : memref<i32>
        %g = memref.get_global @g : memref<i32>\n%y = affine.load %g[] : memref<i32>";
    let global = "memref.global @g : memref<i32> = dense<1>\n".to_owned();
    assert_verdict(&(global + &made_parallel("parallel", "parallel", private)), SAME);
}

#[test]
fn a_new_leak_is_a_difference_or_a_note() {
    let leaking = |body: &str| {
        let body = body.replace("ALLOC", "memref.alloc() : memref<4xf32>").replace(';', " : memref<4xf32>\n");
        function("%a: memref<4xf32>", "memref<4xf32>", &body)
    };
    let (different, note) = ("the number of leaked buffers: 0 -> 1", "same [\"a call of `@f` leaks ");
    assert_verdict(&leaking("%r = ALLOC\n%t = ALLOC\n«memref.dealloc %t;|»"), different);
    assert_verdict(&leaking("%r = ALLOC\n«%t = ALLOC\nmemref.dealloc %t;|»"), SAME);
    assert_verdict(&leaking("%r = ALLOC\n«|%t = ALLOC»"), &format!("{note}1 buffer, where it leaked none before"));
    assert_verdict(&leaking("%r = ALLOC\n%t = ALLOC\n%u = ALLOC\n«memref.dealloc %t;|»"), &format!("{note}2 buffers"));
    assert_verdict(&leaking("%r = ALLOC\n«memref.dealloc %a;|»"), note);
    assert_verdict(&leaking("%r = ALLOC\n«%t = ALLOC|»"), SAME);
}

#[test]
fn fast_math_frees_only_what_flagged_ops_make() {
    let floats = |result: &str, body: &str, wanted: &str| {
        let body = body.replace(';', " : f32\n");
        assert_verdict(&function("%x: f32, %y: f32, %z: f32", result, &body), wanted);
    };
    let third = |flag: &str| {
        format!(
            "«%k = arith.constant 3.0; %q = arith.divf %x, %k {flag}|%k = arith.constant 0.33333334; %q = arith.mulf %x, %k»;"
        )
    };
    let stored = "%m = memref.alloca() : memref<f32>\naffine.store %q, %m[] : memref<f32>\n%l = affine.load %m[] : memref<f32>\n";
    floats("f32", &format!("{}{stored} %r = arith.subf %l, %y;", third("fastmath<arcp>")), SAME);
    floats("i32", &format!("{} %r = arith.bitcast %q : f32 to i32", third("fastmath<arcp>")), SAME);
    floats("f32", &format!("{} %r = arith.negf %q;", third("fastmath<nsz>")), DIFFERENT);
    floats("f32", &format!("{} %u = arith.mulf %y, %y fastmath<fast>; %r = arith.negf %q;", third("")), DIFFERENT);

    let regrouped = "%s = arith.addf «%x|%z», %y fastmath<reassoc>; %r = arith.addf %s, «%z|%x» fastmath<reassoc>;";
    floats("f32", regrouped, SAME);
    floats("f32", &regrouped.replace("reassoc", "none"), DIFFERENT);
    floats("f32", "%r = arith.«addf|subf» %x, %y fastmath<fast>;", DIFFERENT);
    let fused = "«%p = arith.mulf %x, %y fastmath<contract>; %r = arith.addf %p, %z fastmath<contract>|%r = math.fma %x, %y, %z»;";
    floats("f32", fused, SAME);

    let zero_added =
        "%k = arith.constant 0.0; %«s = arith.addf %x, %k fastmath<nsz>|s = arith.bitcast %x : f32 to f32 //»;";
    floats("f32", &format!("{zero_added} %r = arith.divf %y, %s;"), SAME);
    floats("f32", &format!("{zero_added} %r = arith.divf %y, %s;").replace("nsz", "none"), DIFFERENT);
    floats("f32", "%k = arith.constant «0.1|0.10000001»; %r = arith.addf %x, %k fastmath<nsz>;", DIFFERENT);
    floats("f32", "%u = arith.maxnumf %y, %z; %k = arith.constant «0.0|-0.0»; %r = arith.addf %x, %k;", DIFFERENT);
}

#[test]
fn a_parallel_reduction_has_no_order() {
    let sum = "%r = affine.parallel (%i) = (0) to (9) reduce (\"addf\") -> f32 {
        %x = affine.load %a[«%i|8 - %i»] : memref<9xf32>
        affine.yield %x : f32
      }";
    assert_verdict(&function("%a: memref<9xf32>", "f32", sum), SAME);
    assert_verdict(&function("%a: memref<9xf32>", "f32", &sum.replace("8 - %i", "%i mod 8")), DIFFERENT);
}

#[test]
fn what_nobody_can_call_may_change() {
    assert_verdict("«func.func private @unused() { return }|module {}»", "same [\"only private functions");
    let specialized = |passed: &str| {
        let helper = function("%x: i32", "i32", "%k = arith.constant 5 : i32\n%r = arith.addi «%x|%k», %k : i32");
        let caller =
            function("%x: i32", "i32", &format!("%k = arith.constant 5 : i32\n%r = call @g({passed}) : (i32) -> i32"));
        helper.replace("@f", "private @g") + "\n" + &caller
    };
    assert_verdict(&specialized("%k"), "same [\"the private `@g` differs, but not for the constants");
    assert_verdict(&specialized("%x"), DIFFERENT);
}

#[test]
fn an_op_without_semantics_is_found_before_an_input_is_made() {
    // No input of this size can be made, so the op is only named if it is looked for first.
    let program = "func.func private @g() {\n«\"a.b\"() : () -> ()|»\nreturn }
        func.func @f(%m: memref<100000x100000xf32>) {\ncall @g() : () -> ()\nreturn }";
    assert_verdict(program, "unknown: `@f` cannot be run to its end: `a.b` has no semantics");
}

#[test]
fn the_caps_can_be_raised() {
    let program = "func.func @f() {\n%m = memref.alloca() : memref<1200000xi4096>\nreturn\n}";
    let mut arguments = Arguments::default();
    assert!(summary(program, program, &arguments).contains("the cap of 512 MiB"));
    arguments.raise_caps = Some(2);
    assert_eq!(summary(program, program, &arguments), SAME);
}

#[test]
fn the_command_line_gives_notes_as_text_and_as_json() {
    let pair = |arguments: &str, before: &str, after: &str| {
        let [before, after] = [before, after].map(|body| function(arguments, "i32", body));
        format!("// ===== before =====\n{before}\n// ===== after =====\n{after}\n")
    };
    let json = |pair: &str| -> serde_json::Value {
        serde_json::from_str(&backview(&["--check", "--verdict=json"], pair).stdout).unwrap()
    };
    let (leaking, leak) = (pair("%r: i32", "", "%m = memref.alloc() : memref<4xf32>"), "a call of `@f` leaks 1 buffer");
    assert!(backview(&["--check"], &leaking).stdout.contains(&format!("\n  note: {leak}")));
    assert!(json(&leaking)["notes"][0].as_str().unwrap().starts_with(leak));

    let (load, store) = ("%r = affine.load %a[] : memref<i32>\n", "affine.store %x, %b[] : memref<i32>\n");
    let swapped = pair("%a: memref<i32>, %b: memref<i32>, %x: i32", &[load, store].concat(), &[store, load].concat());
    let shared = "arguments 0 and 1 are the same buffer";
    assert!(backview(&["--check"], &swapped).stdout.contains(&format!("\n  note: {shared}\n")));
    assert_eq!(json(&swapped)["verdict"]["Different"]["notes"][0], shared);
}
