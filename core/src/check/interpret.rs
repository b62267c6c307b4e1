//! Calling one function of the final program.

use super::arguments::{Arguments, Call};
use super::compare::Comparer;
use crate::document::Diagnostic;
use crate::exec::{Datum, Input, Observation, Program, Signature, SignatureMaps, Sort, spell_value};
use crate::pipeline::Recording;

/// A view can have far more cells than memory has, and nobody reads this many.
const CELLS_PRINTED: u64 = 1 << 24;

/// What went into a call and what came out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Execution {
    /// Each argument, external call, result and changed buffer, with its value as an attribute, and what was printed.
    pub values: Vec<(String, String)>,
    /// Why the call did not return, if it did not.
    pub stop: Option<Diagnostic>,
}

/// Calls a function as the pipeline left it. An error is about the arguments.
pub fn interpret(recording: &mut Recording, arguments: &Arguments) -> Result<Execution, String> {
    recording.seek(recording.steps.len());
    let mut program = recording.document.as_defined(&mut recording.ir, &Program::compile).0;
    program.caps = arguments.caps();
    let Call { function, given } = arguments.call(&recording.ir, &program.outline)?;
    let (values, stop) = match Input::new(&program, function, 0, &given) {
        Ok(input) => {
            let run = input.run(&program, &SignatureMaps::default(), function, input.machine(input.cap()), &|_| None);
            (values(&program.outline.functions[function], &input, &run), run.ending.err())
        }
        Err(stop) => (Vec::new(), Some(stop)),
    };
    let ir = &recording.ir;
    Ok(Execution { values, stop: stop.map(|stop| recording.document.describe(ir, &stop.diagnostic(ir))) })
}

fn values(signature: &Signature, input: &Input, run: &Observation) -> Vec<(String, String)> {
    let spell = |datum: &Datum, sort: &Sort| spell_value(datum, sort, CELLS_PRINTED);
    let arguments = || input.arguments.iter().zip(&signature.inputs).enumerate();
    let mut values: Vec<_> =
        arguments().map(|(n, (datum, (_, sort)))| (format!("argument {n}"), spell(datum, sort))).collect();
    for call in &run.machine.calls {
        let given: Vec<String> = call.arguments.iter().map(|(datum, sort)| spell(datum, sort)).collect();
        values.push((format!("call of @{}", call.callee), format!("({})", given.join(", "))));
    }
    let printed = &run.machine.output.bytes;
    values.extend(
        (!printed.is_empty()).then(|| ("output".to_owned(), format!("{:?}", String::from_utf8_lossy(printed)))),
    );
    let Ok(results) = &run.ending else { return values };
    let results = results.iter().zip(&signature.results).enumerate();
    values.extend(results.map(|(n, (datum, (_, sort)))| (format!("result {n}"), spell(datum, sort))));
    for ((n, (old, (_, sort))), new) in arguments().zip(&run.arguments) {
        if old
            .as_view()
            .zip(new.as_view())
            .is_some_and(|(old, new)| Comparer::EXACT.differing_cells(old, new).next().is_some())
        {
            values.push((format!("argument {n} afterwards"), spell(new, sort)));
        }
    }
    let globals = run.machine.globals.iter();
    values.extend(globals.map(|(path, datum)| (format!("global @{path} afterwards"), spell(datum, &Sort::Opaque))));
    values
}
