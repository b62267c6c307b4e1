//! Calls `kernel` from C with the interpreter's arguments, and compares what both leave behind.

use std::fmt::Write;

use backview::playground::page::CSource;
use backview::playground::{Arguments, Session};

use crate::compilers::{self, Build, Program};

/// `ANY` passes a flat array for a parameter of any pointer or array type, and `HIDE` keeps a variable's value from the
/// optimizer, which would otherwise compute the whole call while it compiles.
const PRELUDE: &str = r#"
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#define HIDE(variable) __asm__ volatile("" : : "r"(&variable) : "memory")
#ifdef __cplusplus
#include <tuple>
struct Any { void *pointer; template <class T> operator T *() { return (T *)pointer; } };
#define ANY(array) Any{array}
#else
#define ANY(array) (void *)array
#endif
"#;

/// A scalar or a buffer, as the interpreter spells it.
struct Datum {
    element: String,
    shape: Option<Vec<usize>>,
    cells: Vec<String>,
}

impl Datum {
    fn parse(text: &str) -> Datum {
        let (cells, ty) = text.rsplit_once(" : ").unwrap_or((text, "i1"));
        let cells = cells.trim_start_matches("dense").split(|it| "<[], >".contains(it)).filter(|cell| !cell.is_empty());
        let cells = cells.map(String::from).collect();
        let Some(ty) = ty.strip_prefix("tensor<") else { return Datum { element: ty.into(), shape: None, cells } };
        let shape: Vec<usize> = ty.split('x').map_while(|size| size.parse().ok()).collect();
        let element = ty.splitn(shape.len() + 1, 'x').last().unwrap().trim_end_matches('>').into();
        Datum { element, shape: Some(shape), cells }
    }

    fn c_type(&self) -> String {
        match self.element.as_str() {
            "f32" => "float".into(),
            "f64" => "double".into(),
            "i1" => "bool".into(),
            "index" => "size_t".into(),
            integer => format!("int{}_t", &integer[1..]),
        }
    }

    /// A cell as the driver prints it. Poison and cells that nothing wrote have no value.
    fn number(&self, cell: &str) -> Option<String> {
        let bits = cell.strip_prefix("0x").map(|hex| u64::from_str_radix(hex, 16).unwrap());
        let float = match (self.element.as_str(), bits) {
            ("f32", Some(bits)) => f32::from_bits(bits as u32).into(),
            ("f64", Some(bits)) => f64::from_bits(bits),
            ("f32", None) => cell.parse::<f32>().ok()?.into(),
            ("f64", None) => cell.parse().ok()?,
            ("i1", _) => return cell.parse::<bool>().ok().map(|bit| u8::from(bit).to_string()),
            _ => return cell.parse::<i64>().ok().map(|number| number.to_string()),
        };
        Some(format!("{float:?}"))
    }

    fn literal(&self, cell: &str) -> String {
        match self.number(cell).unwrap().as_str() {
            "NaN" => "NAN".into(),
            number if number.ends_with("inf") => number.replace("inf", "INFINITY"),
            number if self.element.starts_with('f') => number.into(),
            number => format!("({}){}ull", self.c_type(), number.parse::<i64>().unwrap() as u64),
        }
    }

    /// The strides of a layout, each with whether it is dynamic. Such a one steps over all that the static ones span.
    fn strides(&self, layout: &str) -> Vec<(usize, bool)> {
        let sizes = self.shape.as_deref().unwrap_or_default();
        let typed: Vec<Option<usize>> =
            layout.split(']').next().unwrap().split(", ").map(|it| it.parse().ok()).collect();
        let mut span = 1 + sizes.iter().zip(&typed).map(|(size, stride)| size * stride.unwrap_or(0)).sum::<usize>();
        let mut strides = Vec::new();
        for (size, stride) in sizes.iter().zip(typed).rev() {
            strides.insert(0, (stride.unwrap_or(span), stride.is_none()));
            span *= if stride.is_none() { *size } else { 1 };
        }
        strides
    }

    /// The dynamic sizes and strides that follow the pointer of a buffer of the type `ty`.
    fn open_numbers(&self, ty: &str) -> Vec<usize> {
        let typed = ty.split_once("memref<").map_or("", |(_, shape)| shape).split('x');
        let sizes = self.shape.iter().flatten().zip(typed).filter(|(_, typed)| *typed == "?").map(|(&size, _)| size);
        let strides = ty.split_once("strided<[").map(|(_, layout)| self.strides(layout)).unwrap_or_default();
        sizes.chain(strides.into_iter().filter(|it| it.1).map(|it| it.0)).collect()
    }

    /// Where each cell lies, counted from the first, in a buffer of the type `ty`.
    fn positions(&self, ty: &str) -> Vec<usize> {
        let Some((_, layout)) = ty.split_once("strided<[") else { return (0..self.cells.len()).collect() };
        let strides = self.strides(layout).into_iter().map(|(stride, _)| stride);
        self.shape.iter().flatten().zip(strides).fold(vec![0], |starts, (&size, stride)| {
            starts.into_iter().flat_map(|start| (0..size).map(move |index| start + index * stride)).collect()
        })
    }
}

/// The C for one call, and what it must print: a label and, unless any will do, a number for each line.
#[derive(Default)]
struct Call {
    code: String,
    expected: Vec<(String, Option<String>)>,
}

impl Call {
    fn new(values: &[(String, String)], types: &[String]) -> Call {
        let find = |label: String| values.iter().find(|value| value.0 == label).map(|value| Datum::parse(&value.1));
        let mut call = Call::default();
        let inputs: Vec<Datum> = (0..).map_while(|n| find(format!("argument {n}"))).collect();
        let arguments: Vec<String> = inputs.iter().enumerate().map(|(n, it)| call.declare(n, it, &types[n])).collect();
        let results: Vec<Datum> = (0..).map_while(|n| find(format!("result {n}"))).collect();
        let holder = match &results[..] {
            [] => String::new(),
            [only] => format!("{} {}result = ", only.c_type(), if only.shape.is_some() { "*" } else { "" }),
            _ => "auto result = ".into(),
        };
        writeln!(call.code, "{holder}kernel({});", arguments.join(", ")).unwrap();
        for (n, result) in results.iter().enumerate() {
            let name = if results.len() == 1 { "result".into() } else { format!("std::get<{n}>(result)") };
            call.print(&name, result, "");
        }
        for (n, input) in inputs.into_iter().enumerate().filter(|(_, input)| input.shape.is_some()) {
            call.print(&format!("a{n}"), &find(format!("argument {n} afterwards")).unwrap_or(input), &types[n]);
        }
        call
    }

    fn declare(&mut self, n: usize, input: &Datum, ty: &str) -> String {
        if input.shape.is_none() {
            writeln!(self.code, "{} a{n} = {}; HIDE(a{n});", input.c_type(), input.literal(&input.cells[0])).unwrap();
            return format!("a{n}");
        }
        let positions = input.positions(ty);
        writeln!(self.code, "{} a{n}[{}];", input.c_type(), positions.last().map_or(1, |last| last + 1)).unwrap();
        for (position, cell) in positions.iter().zip(&input.cells) {
            writeln!(self.code, "a{n}[{position}] = {};", input.literal(cell)).unwrap();
        }
        writeln!(self.code, "HIDE(a{n});").unwrap();
        input.open_numbers(ty).iter().fold(format!("ANY(a{n})"), |list, number| format!("{list}, {number}"))
    }

    fn print(&mut self, name: &str, datum: &Datum, ty: &str) {
        for (position, cell) in datum.positions(ty).iter().zip(&datum.cells) {
            let place = if datum.shape.is_some() { format!("{name}[{position}]") } else { name.into() };
            let format =
                if datum.element.starts_with('f') { r#""%.17e\n", (double)"# } else { r#""%lld\n", (long long)"# };
            writeln!(self.code, "printf({format}{place});").unwrap();
            self.expected.push((place, datum.number(cell)));
        }
    }
}

/// `reference` holds the program that the C must agree with, on each list of arguments.
pub fn assert_agrees(c: &CSource, reference: &mut Session, inputs: &[Vec<String>], builds: &[Build], context: &str) {
    let after = crate::text(reference, backview::playground::Side::After);
    let signature = crate::run(&after, "").signatures().into_iter().find(|it| it.function.ends_with("kernel"));
    let signature = signature.unwrap_or_else(|| panic!("there is no `@kernel` to call\n{context}"));
    let mut interpret = |values: &Vec<String>| {
        let run = reference.interpret(&Arguments::new(signature.function.clone(), values.clone())).unwrap();
        // The sizes that are made up for a dynamic out-parameter need not be those of its result.
        let is_dynamic = signature.arguments.iter().any(|ty| ty.contains('?'));
        assert!(run.stop.is_none() || is_dynamic, "{:?}\n{context}", run.stop);
        run.stop.is_none().then(|| (values.clone(), run.values))
    };
    let (inputs, runs): (Vec<_>, Vec<_>) = inputs.iter().filter_map(&mut interpret).unzip();
    let calls: Vec<Call> = runs.iter().map(|values| Call::new(values, &signature.arguments)).collect();
    let file: String = c.pieces.iter().map(|piece| piece.text.as_str()).collect();
    let context = format!("{context}\n{file}");

    // By itself first, since the driver's includes would hide any that it lacks.
    compilers::assert_compiles(&file, c.is_cpp, &context);
    // Nothing here defines what the program only declares, so such a program is compiled but not run.
    if runs.iter().flatten().any(|(label, _)| label.starts_with("call of")) {
        return;
    }
    // Each call gets a process, and so fresh globals. The number of arguments says which one to make.
    let cases: String =
        calls.iter().zip(1..).map(|(call, n)| format!("if (argc == {n}) {{\n{}}}\n", call.code)).collect();
    let text = format!("{file}{PRELUDE}int main(int argc, char **argv) {{\n{cases}return 0;\n}}\n");
    for program in compilers::build(&[&text], c.is_cpp, builds, &context) {
        assert_calls_agree(&program, &calls, &inputs, &format!("{}\n{context}", program.command));
    }
}

fn assert_calls_agree(program: &Program, calls: &[Call], inputs: &[Vec<String>], context: &str) {
    for (n, (call, input)) in calls.iter().zip(inputs).enumerate() {
        let output = program.run(&vec!["-"; n]);
        assert_eq!(output.status, 0, "{}\non {input:?}\n{context}", output.stderr);
        assert_eq!(output.stdout.lines().count(), call.expected.len(), "{context}");
        for (line, (place, expected)) in output.stdout.lines().zip(&call.expected) {
            let got =
                if line.parse::<i64>().is_ok() { line.into() } else { format!("{:?}", line.parse::<f64>().unwrap()) };
            assert!(
                expected.as_ref().is_none_or(|it| *it == got),
                "{place} is {got}, not {expected:?}, on {input:?}\n{context}"
            );
        }
    }
}
