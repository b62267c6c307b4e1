//! Whole programs: generated kernels, and the interpreter's own file tests.

use backview::playground::{Selection, Side, ViewSettings};

use super::{Body, PRINTERS, compiled, has_runner, interpret, interpreted};
use crate::kernels::kernel;
use crate::{run, seeds};

#[test]
fn kernels_agree_with_the_runner() {
    for seed in seeds(12).filter(|_| has_runner()) {
        assert_agreement(&kernel(seed), &["kernel"], seed);
    }
}

#[test]
fn the_file_tests_agree_with_the_runner() {
    let files = [
        include_str!("../../../../tests/run/control.mlir"),
        include_str!("../../../../tests/run/memory.mlir"),
        include_str!("../../../../tests/run/loops.mlir"),
    ];
    for source in files.into_iter().filter(|_| has_runner()) {
        let signatures = run(source, "").signatures();
        assert_agreement(source, &signatures.iter().map(|it| it.function.as_str()).collect::<Vec<_>>(), 0);
    }
}

/// `source` with a `@main` that calls `functions`. The bits of `conditions` are the values of the `i1` arguments.
pub fn calling_module(source: &str, functions: &[&str], conditions: u64) -> String {
    let (mut main, mut globals) = (Body::default(), String::new());
    for function in functions {
        call_and_print(source, function, conditions, &mut main, &mut globals);
    }
    format!("{source}\n{PRINTERS}{globals}func.func @main() {{\n{}return\n}}", main.text)
}

fn assert_agreement(source: &str, functions: &[&str], conditions: u64) {
    let module = calling_module(source, functions, conditions);
    let (ours, theirs) = (interpreted(&module), compiled(&module));
    let settled: Vec<i64> = ours.iter().zip(&theirs).map(|(ours, &theirs)| ours.unwrap_or(theirs)).collect();
    assert!(ours.len() == theirs.len() && settled == theirs, "{ours:?}\n{theirs:?}\n{module}");
    assert!(ours.iter().any(Option::is_some), "nothing was compared\n{module}");
}

/// Calls `function` on the interpreter's own first input, and prints its results and then its arguments.
fn call_and_print(source: &str, function: &str, conditions: u64, main: &mut Body, globals: &mut String) {
    let mut session = run(source, "");
    let generic = session.text(Selection::Pipeline, Side::Before, ViewSettings::default().with_generic(true));
    let header = generic.lines().find(|line| line.contains(&format!("sym_name = \"{function}\""))).unwrap();
    let ty = split(header.split_once("function_type = ").unwrap().1)[0];
    let (inputs, results) = ty.split_once(") -> ").unwrap();
    let (inputs, results) = (split(&inputs[1..]), split(results.trim_matches(['(', ')'])));

    let generated = interpret(&mut session, function, Vec::new()).values;
    let argument =
        |(position, (&ty, (_, value))): (usize, (&&str, &(String, String)))| match value.split_once(" : tensor") {
            Some((elements, shape)) => {
                let (name, plain) = (format!("@{function}_{position}"), format!("memref{shape}"));
                *globals += &format!("memref.global \"private\" {name} : {plain} = {elements}\n");
                let global = main.value(&format!("memref.get_global {name} : {plain}"));
                main.value(&format!("memref.cast {global} : {plain} to {ty}"))
            }
            None if ty == "i1" => main.value(&format!("arith.constant {}", conditions >> (position % 4) & 1 == 1)),
            None => main.value(&format!("arith.constant {value}")),
        };
    let arguments: Vec<String> = inputs.iter().zip(&generated).enumerate().map(argument).collect();
    let names: Vec<String> = results.iter().map(|_| main.name()).collect();
    let binding = if names.is_empty() { String::new() } else { names.join(", ") + " = " };
    main.line(&format!("{binding}func.call @{function}({}) : {ty}", arguments.join(", ")));
    for (value, ty) in names.iter().zip(results).chain(arguments.iter().zip(inputs)) {
        print(main, value, ty);
    }
}

fn print(main: &mut Body, value: &str, ty: &str) {
    let Some(inner) = ty.strip_prefix("memref<") else {
        let bits = main.pack(value, ty);
        return main.print(&bits);
    };
    let (sizes, rest) = inner.split_at(inner.find(['f', 'i']).unwrap());
    let each = |dim| {
        let dim = main.value(&format!("arith.constant {dim} : index"));
        let size = main.value(&format!("memref.dim {value}, {dim} : {ty}"));
        print(main, &size, "index");
        main.repeat(&size)
    };
    let indices: Vec<String> = (0..sizes.matches('x').count()).map(each).collect();
    let element = main.value(&format!("memref.load {value}[{}] : {ty}", indices.join(", ")));
    print(main, &element, rest.split([',', '>']).next().unwrap());
    main.line(&"}".repeat(indices.len()));
}

/// Cuts at the commas that are inside no brackets.
fn split(list: &str) -> Vec<&str> {
    let (mut depth, mut last) = (0, ' ');
    let pieces = list.split(|next| {
        depth += i32::from("<([".contains(next)) - i32::from(">)]".contains(next) && (last, next) != ('-', '>'));
        last = next;
        next == ',' && depth == 0
    });
    pieces.map(str::trim).filter(|piece| !piece.is_empty()).collect()
}
