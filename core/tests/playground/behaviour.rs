//! The check, on pairs of programs that differ in one known way, and the buffer map.

use backview::playground::page::{BufferMap, check_texts};
use backview::playground::{Arguments, Request, Selection, Session, Verdict, ViewSettings};

const PROGRAM: &str = r#"
memref.global @total : memref<i32> = dense<0>
memref.global @spare : memref<i32> = dense<0>
func.func private @log(i32)
func.func @f(%m: memref<?xi32>, %n: i32, %c: i1, %x: f32) -> (i32, f32, memref<2xi32>) {
  %one = arith.constant 1 : i32
  %rare = arith.constant 4711 : i32
  %zero = arith.constant -0.0 : f32
  %total = memref.get_global @total : memref<i32>
  memref.store %n, %total[] : memref<i32>
  call @log(%one) : (i32) -> ()
  scf.if %c {
    affine.store %one, %m[5] : memref<?xi32>
  }
  %is_rare = arith.cmpi eq, %n, %rare : i32
  %sum = arith.addi %n, %one : i32
  %r = arith.select %is_rare, %rare, %sum : i32
  %y = arith.addf %x, %zero : f32
  %half = memref.alloc() : memref<2xi32>
  affine.store %n, %half[0] : memref<2xi32>
  return %r, %y, %half : i32, f32, memref<2xi32>
}
"#;

fn summary(before: &str, after: &str) -> String {
    match check_texts(before, after, &Arguments::default()) {
        Verdict::Same { .. } => "same".to_owned(),
        Verdict::Different(found) => format!("{}: {} -> {}", found.what, found.before, found.after),
        Verdict::Unknown { reason } => format!("unknown: {reason}"),
    }
}

#[test]
fn each_kind_of_difference_is_found() {
    let edits = [
        ("%one = ", "%one = ", "same"),
        ("%is_rare, %rare, %sum", "%is_rare, %one, %sum", "result 0: 4711 -> 1"),
        ("addi %n, %one", "addi %n, %one overflow<nsw>", "result 0: -2147483648 -> poison"),
        ("-0.0", "0.0", "result 1: -0.0 -> 0.0"),
        ("%half[0]", "%half[1]", "result 2 at [0]: 11 -> unwritten"),
        ("  return", "  affine.store %n, %half[1] : memref<2xi32>\n  return", "same"),
        ("  return", "  memref.dealloc %half : memref<2xi32>\n  return", "result 2: allocated -> freed"),
        ("memref.alloc()", "memref.alloca()", "result 2: allocated -> freed"),
        ("%m[5]", "%m[4]", "argument 0 at [4]: "),
        ("%m[5]", "%m[6]", "how the run ends: it returns -> undefined behaviour: `affine.store` is out of bounds"),
        ("get_global @total", "get_global @spare", "global @total at []: 11 -> 0"),
        ("@log(%one)", "@log(%rare)", "argument 0 of external call 1 (@log): 1 -> 4711"),
        ("call @log(%one) : (i32) -> ()", "", "external call 1: @log -> no call"),
        ("  scf.if", "  cf.assert %c, \"no\"\n  scf.if", "how the run ends: it returns -> `cf.assert` fails: no"),
        ("@f(", "@g(", "the function: defined -> gone"),
        ("%x: f32)", "%x: f32, %more: i8)", "unknown: the signature of `@f` changes"),
        (
            "  return",
            "  \"a.b\"() : () -> ()\n  return",
            "unknown: after the pipeline, `@f` cannot be run to its end: `a.b`",
        ),
    ];
    for (old, new, wanted) in edits {
        let found = summary(PROGRAM, &PROGRAM.replacen(old, new, 1));
        assert!(PROGRAM.contains(old) && found.starts_with(wanted), "{new}: {found}");
    }
}

#[test]
fn what_the_first_program_leaves_open_does_not_count() {
    let function = |body: &str| format!("func.func @f(%a: i8, %x: f32, %c: i1) -> (i8, f32) {{\n{body}\n}}");
    let one = function("%r = arith.constant 1 : i8\nreturn %r, %x : i8, f32");
    let divided = function("%r = arith.divui %a, %a : i8\nreturn %r, %x : i8, f32");
    assert_eq!(summary(&divided, &one), "same");
    assert!(summary(&one, &divided).contains("divides by zero"));

    let asserting = one.replace("return", "cf.assert %c, \"\"\nreturn");
    assert_eq!(summary(&asserting, &asserting), "same");
    assert_eq!(summary(&asserting, &one), "how the run ends: it aborts -> it returns");

    let never = function("ub.unreachable");
    assert!(summary(&never, &one).starts_with("unknown: `@f` ran to its end on none of the inputs"));
    assert_eq!(summary("module {}", "module {}"), "unknown: there is no function that can be run");

    let scaled = |how: &str| function(&format!("{how} : f32\nreturn %a, %y : i8, f32"));
    let by_reciprocal = scaled("%k = arith.constant 0.33333334 : f32\n%y = arith.mulf %x, %k");
    let by_three = |flags| scaled(&format!("%k = arith.constant 3.0 : f32\n%y = arith.divf %x, %k fastmath<{flags}>"));
    assert_eq!(summary(&by_three("arcp"), &by_reciprocal), "same");
    assert!(summary(&by_three("none"), &by_reciprocal).starts_with("result 1: "));
}

#[test]
fn equal_inputs_count_once() {
    let program = "func.func @f(%a: i1, %b: i1, %c: i1) { return }\nfunc.func @g() { return }";
    assert_eq!(check_texts(program, program, &Arguments::default()), Verdict::Same { inputs: 8 + 1 });
}

const KERNEL: &str = "
func.func @kernel(%in: memref<?x3xf32>) -> memref<?xf32> {
  %c0 = arith.constant 0 : index
  %rows = memref.dim %in, %c0 : memref<?x3xf32>
  %tmp = memref.alloc(%rows) : memref<?x3xf32>
  memref.copy %in, %tmp : memref<?x3xf32> to memref<?x3xf32>
  %flat = memref.collapse_shape %tmp [[0, 1]] : memref<?x3xf32> into memref<?xf32>
  return %flat : memref<?xf32>
}";

fn map(source: &str, pipeline: &str, contents: Option<&Arguments>) -> BufferMap {
    let mut session = Session::run(&Request { source: source.into(), pipeline: pipeline.into() });
    let steps = (1..=session.outcome().step_count).map(Selection::Step);
    let maps = steps.chain([Selection::Pipeline]).map(|at| session.buffer_map(at, ViewSettings::default(), contents));
    maps.map(Option::unwrap).reduce(|_, last| last).unwrap()
}

/// Each view on a line, with the position or else the contents of each cell.
fn picture(map: &BufferMap) -> Vec<String> {
    let views = map.buffers.iter().flat_map(|buffer| buffer.views.iter().map(|view| (&buffer.origin, view)));
    let lines = views.map(|(origin, view)| {
        let rows = view.cells.iter().map(|row| {
            let cells = row.iter().map(|cell| match cell {
                Some(cell) => {
                    cell.content.clone().unwrap_or(cell.position.clone()) + if cell.differs { "!" } else { "" }
                }
                None => "..".to_owned(),
            });
            cells.collect::<Vec<_>>().join(" ")
        });
        let kind = view.source.as_ref().map_or(origin, |(_, op)| op);
        format!("{kind} {:?}: {}", view.returned_as, rows.collect::<Vec<_>>().join(" / "))
    });
    lines.collect()
}

#[test]
fn the_back_view_takes_the_place_of_the_temporary() {
    let (matrix, flat) = ("0 1 2 / 3 4 5 / 6 7 8 / 9 10 11", "0 1 2 3 4 5 .. 11");
    let input = format!("argument []: {matrix}");
    let before = [input.clone(), format!("allocation []: {matrix}"), format!("memref.collapse_shape [0]: {flat}")];
    assert_eq!(picture(&map(KERNEL, "", None)), before);
    let after = [input, format!("out-parameter [0]: {flat}"), format!("memref.expand_shape []: {matrix}")];
    assert_eq!(picture(&map(KERNEL, "add-out-parameter", None)), after);

    let own = Arguments::new("kernel".into(), vec!["dense<[[7.0, 8.0, 9.0]]> : tensor<1x3xf32>".into()]);
    assert_eq!(picture(&map(KERNEL, "add-out-parameter", Some(&own)))[1], "out-parameter [0]: 7.0 8.0 9.0");
}

#[test]
fn a_large_view_is_abridged_around_the_cell_that_differs() {
    let source = "func.func @kernel(%x: i32) -> (memref<5x4xi32>, memref<20xi32>) {
      %m = memref.alloc() : memref<5x4xi32>
      affine.store %x, %m[2, 3] : memref<5x4xi32>
      %flat = memref.collapse_shape %m [[0, 1]] : memref<5x4xi32> into memref<20xi32>
      return %m, %flat : memref<5x4xi32>, memref<20xi32>
    }";
    let lines = picture(&map(source, "add-out-parameter{compat}", Some(&Arguments::default())));
    assert_eq!(lines[1], "out-parameter [1]: 0 1 2 3 .. 11! .. 19");

    let huge = "func.func @f(%m: memref<1000000x1000000xf64>) { return }";
    let lines = picture(&map(huge, "", None));
    assert!(lines[0].ends_with("999999000005 .. 999999999999"), "{lines:?}");
    assert!(map(huge, "", Some(&Arguments::default())).remark.unwrap().starts_with("No contents are shown"));
}

#[test]
fn a_step_maps_its_own_function_among_others_of_that_name() {
    let module = |size| {
        format!(
            "module {{ func.func @f() -> memref<{size}xi8> {{
               %buf = memref.alloc() : memref<{size}xi8>
               return %buf : memref<{size}xi8>
             }} }}"
        )
    };
    let mut session = Session::run(&Request { source: module(2) + &module(3), pipeline: "add-out-parameter".into() });
    let last = Selection::Step(session.outcome().step_count);
    for contents in [None, Some(&Arguments::default())] {
        let map = session.buffer_map(last, ViewSettings::default(), contents).unwrap();
        assert_eq!((map.function.as_str(), picture(&map)), ("f#2", vec!["out-parameter [0]: 0 1 2".to_owned()]));
    }
}
