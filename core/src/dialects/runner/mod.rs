//! The functions that `mlir-runner` links in: its two libraries of utilities, and C's mathematics.
//!
//! A dialect whose functions can declare them adds [`routine`] as its [`Library`](crate::exec::Library).

mod libm;
mod memrefs;

pub use libm::libm_function;
pub use memrefs::MemrefFunction;

use crate::exec::scalar::Format;
use crate::exec::{
    DEFAULT_PRECISION, Datum, Machine, Notation, Ran, Routine, Signature, Sort, Stop, StopKind, formula_routine,
    spell_float,
};
use crate::ir::{FloatKind, Ir, Signedness, Type, msg};

/// What stands before the name of a function that is called through `llvm.emit_c_interface`.
pub const C_INTERFACE: &str = "_mlir_ciface_";

const SIGNED: Format = Format { signedness: Some(Signedness::Signed), ..Format::bits(64) };
const BYTE: Format = Format::bits(8);

/// A function of scalars: its name, the types of its argument and of its result, and what it does.
type Row = (&'static str, &'static [&'static str], &'static [&'static str], Run);
type Run = fn(&mut Machine, &[Datum]) -> Ran<Option<Datum>>;

#[rustfmt::skip]
const SCALAR_FUNCTIONS: &[Row] = &[
    ("printI64", &["i64"], &[], |machine, given| print(machine, given, SIGNED)),
    ("printU64", &["i64"], &[], |machine, given| print(machine, given, Format::INDEX)),
    ("printF32", &["f32"], &[], |machine, given| print(machine, given, Format::of_float(FloatKind::F32))),
    ("printF64", &["f64"], &[], |machine, given| print(machine, given, Format::of_float(FloatKind::F64))),
    ("printF16", &["i16"], &[], |machine, given| print(machine, given, Format::of_float(FloatKind::F16))),
    ("printF16", &["f16"], &[], |machine, given| print(machine, given, Format::of_float(FloatKind::F16))),
    ("printBF16", &["i16"], &[], |machine, given| print(machine, given, Format::of_float(FloatKind::BF16))),
    ("printBF16", &["bf16"], &[], |machine, given| print(machine, given, Format::of_float(FloatKind::BF16))),
    ("printOpen", &[], &[], |machine, _| machine.print("( ").map(|()| None)),
    ("printClose", &[], &[], |machine, _| machine.print(" )").map(|()| None)),
    ("printComma", &[], &[], |machine, _| machine.print(", ").map(|()| None)),
    ("printNewline", &[], &[], |machine, _| machine.print("\n").map(|()| None)),
    ("printFlops", &["f64"], &[], print_flops),
    ("putchar", &["i32"], &["i32"], put_character),
    ("putchar", &["i32"], &[], |machine, given| put_character(machine, given).map(|_| None)),
    ("rtclock", &[], &["f64"], |machine, _| {
        Ok(Some(Datum::Number(Format::of_float(FloatKind::F64).encode(machine.read_clock() as f64 / 1e9))))
    }),
    ("nanoTime", &[], &["i64"], |machine, _| Ok(Some(Datum::int(machine.read_clock() as i64)))),
    ("abort", &[], &[], |_, _| Err(Stop::new(StopKind::Aborted, msg!("calls `abort`")))),
];

/// What a call of the declaration `name` does, if its arguments and results are numbers, memrefs or tensors.
pub fn routine(ir: &Ir, name: &str, signature: &Signature) -> Option<Routine> {
    let name = name.strip_prefix(C_INTERFACE).unwrap_or(name);
    let is_declared = |row: &&Row| row.0 == name && are(&signature.inputs, row.1) && are(&signature.results, row.2);
    if let Some(&(.., run)) = SCALAR_FUNCTIONS.iter().find(is_declared) {
        return Some(Box::new(move |machine, arguments| run(machine, arguments).map(Vec::from_iter)));
    }
    match MemrefFunction::named(name) {
        Some(function) => function.routine(signature),
        None => mathematics(ir, name, signature),
    }
}

fn mathematics(ir: &Ir, name: &str, signature: &Signature) -> Option<Routine> {
    let ([(_, result)], arity) = (&signature.results[..], signature.inputs.len()) else { return None };
    let format = result.format().filter(|format| format.float.is_some())?;
    let computation = libm_function(ir, name, arity).filter(|computation| computation.output == format)?;
    let fits = signature.inputs.iter().all(|(_, sort)| sort == result);
    fits.then(|| formula_routine(computation, arity, signature.op))
}

/// Whether `declared` are passed as the types that are `named`. Signs do not count, and `index` is `i64`.
fn are(declared: &[(Type, Sort)], named: &[&str]) -> bool {
    declared.len() == named.len() && declared.iter().zip(named).all(|((_, sort), name)| is(sort, name))
}

fn is(sort: &Sort, name: &str) -> bool {
    sort.format().is_some_and(|format| match format.float {
        Some(kind) => kind.name() == name,
        None => name.strip_prefix('i').and_then(|width| width.parse().ok()) == Some(format.width),
    })
}

fn print(machine: &mut Machine, arguments: &[Datum], format: Format) -> Ran<Option<Datum>> {
    arguments.iter().try_for_each(|argument| machine.print_number(argument, format)).map(|()| None)
}

fn print_character(machine: &mut Machine, character: &Datum) -> Ran {
    machine.print_as(character, BYTE, &|number| vec![number.to_i64().unwrap_or_default() as u8])
}

fn put_character(machine: &mut Machine, arguments: &[Datum]) -> Ran<Option<Datum>> {
    print_character(machine, &arguments[0])?;
    Ok(Some(arguments[0].as_int().map_or_else(|_| arguments[0].clone(), |code| Datum::int(code & 0xFF))))
}

fn print_flops(machine: &mut Machine, arguments: &[Datum]) -> Ran<Option<Datum>> {
    let rate = match &arguments[0] {
        Datum::Number(flops) => {
            spell_float(Format::of_float(FloatKind::F64).decode(flops) / 1e9, Notation::Fixed, DEFAULT_PRECISION)
        }
        _ => "poison".to_owned(),
    };
    machine.print_error(&format!("{rate} GFLOPS\n")).map(|()| None)
}
