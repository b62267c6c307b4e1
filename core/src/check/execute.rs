//! Running a whole program for what it prints, as `mlir-runner` does.

use serde::{Deserialize, Serialize};

use super::arguments::Arguments;
use crate::document::{Diagnostic, Document};
use crate::exec::{
    DEFAULT_PRECISION, Datum, Machine, Notation, Outline, Poison, Program, SignatureMaps, Sort, Trial, float_value,
    spell_float, spell_printed,
};
use crate::ir::{self, Entity, Ir, Severity, counted, error, limits, msg};
use crate::pipeline::Recording;
use crate::verify::verify;

/// The function that is run unless another is named.
pub const ENTRY_POINT: &str = "main";
/// How many bytes C's library keeps back when its output is a pipe or a file.
const STREAM_BUFFER: usize = 4096;

/// What a program printed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Printout {
    /// Its standard output.
    pub text: String,
    /// Its standard error.
    pub errors: String,
    /// A line for each number that it returned.
    pub results: String,
    /// Whether it ran to its end.
    pub has_returned: bool,
    /// Why it could not start or did not return, and whether it printed poison.
    pub diagnostics: Vec<Diagnostic>,
    /// How many instructions it took.
    pub instructions: u64,
    /// The id of the op at which it stopped.
    #[doc(hidden)]
    pub stopped_at: Option<u32>,
    /// How many bytes of `text` it flushed.
    flushed: usize,
}

impl Printout {
    /// The output and the results, in the order in which `mlir-runner` writes them to a pipe or a file. There the results
    /// overtake what the program has not flushed, unless that has filled C's buffer.
    pub fn as_piped(&self) -> String {
        let is_kept_back = self.text.len() - self.flushed <= STREAM_BUFFER;
        let (early, late) = self.text.split_at(if is_kept_back { self.flushed } else { self.text.len() });
        [early, &self.results, late].concat()
    }
}

/// Whether a program has the function at which a run starts unless another is named.
pub fn has_main(ir: &Ir) -> bool {
    let outline = Outline::of_namesakes(ir, ENTRY_POINT);
    outline.functions.iter().any(|it| it.path == ENTRY_POINT && it.has_body && it.inputs.is_empty())
}

/// Runs the function that `entry` names, or else `@main`, as it is after `point` steps.
pub fn execute(recording: &mut Recording, point: usize, entry: &Arguments) -> Printout {
    recording.seek(point);
    let (ir, mut said) = (&mut recording.ir, Vec::new());
    let printout = run(ir, &recording.document, entry, &mut said).unwrap_or_else(|refusal| {
        said.push(refusal);
        Printout::default()
    });
    Printout { diagnostics: said.iter().map(|it| recording.document.describe(ir, it)).collect(), ..printout }
}

fn run(ir: &mut Ir, document: &Document, entry: &Arguments, said: &mut Vec<ir::Diagnostic>) -> ir::Result<Printout> {
    if !verify(ir).is_empty() {
        return Err(error!("the program is not valid at this step, so it cannot be run"));
    }
    let program = document.as_defined(ir, &Program::compile).0;
    let ir = &*ir;
    let name = if entry.function.is_empty() { ENTRY_POINT } else { &entry.function };
    let function = Arguments::new(name.to_owned(), Vec::new()).find_function(&program.outline)?;
    let signature = &program.outline.functions[function];
    if !signature.inputs.is_empty() {
        let count = counted(signature.inputs.len(), "argument");
        return Err(error!("`@{}` takes {}, and a program starts without any", &signature.path, count)
            .at(ir.loc(signature.op))
            .help(msg!("call it from a `@main`, or give it arguments with `--run`")));
    }
    let trial = Trial { caps: entry.caps(), ..Trial::new(0, signature) };
    let mut machine = Machine::new(trial, entry.caps().raise(limits::FUEL));
    machine.is_standalone = true;
    let ending = program.run(&mut machine, &SignatureMaps::default(), function, &[]);

    let returned = || ending.iter().flatten().zip(&signature.results);
    let returned_poison =
        returned().find_map(|(datum, _)| if let Datum::Poison(it) = datum { Some(*it) } else { None });
    said.extend(ending.as_ref().err().map(|stop| stop.diagnostic(ir)));
    said.extend(machine.output.poison.or(returned_poison).map(|poison| poison_warning(ir, poison)));
    let text = String::from_utf8_lossy(&machine.output.bytes).into_owned();
    let flushed = String::from_utf8_lossy(&machine.output.bytes[..machine.output.flushed]).len();
    Ok(Printout {
        flushed: text.floor_char_boundary(flushed),
        text,
        instructions: machine.work(),
        errors: machine.output.errors,
        results: returned().filter_map(|(datum, (_, sort))| Some(spell_result(datum, sort)? + "\n")).collect(),
        has_returned: ending.is_ok(),
        diagnostics: Vec::new(),
        stopped_at: ending.as_ref().err().and_then(|stop| Some(stop.op()?.index() as u32)),
    })
}

/// `None` for what is not a number.
fn spell_result(datum: &Datum, sort: &Sort) -> Option<String> {
    let format = sort.format()?;
    Some(match datum {
        Datum::Number(number) if format.float.is_some() => {
            spell_float(float_value(number, format), Notation::Scientific, DEFAULT_PRECISION)
        }
        Datum::Number(number) => spell_printed(number, format),
        _ => "poison".to_owned(),
    })
}

fn poison_warning(ir: &Ir, Poison { op, cause }: Poison) -> ir::Diagnostic {
    let warning = |why| {
        let message = msg!("the program prints poison, which compiled code would print as any number: {}", why);
        ir::Diagnostic::new(Severity::Warning, message)
    };
    match op {
        Some(op) => warning(msg!("{} {}", op, cause.explanation())).at(ir.loc(op)),
        None => warning(msg!("it {}", cause.explanation())),
    }
}
