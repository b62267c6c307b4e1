//! The flags that run the program: `--run` and `--check`.

use backview::playground::{self, Difference, Session, Verdict};

use crate::Status;
use crate::arguments::Arguments;
use crate::files::write_output;
use crate::recorded::Recorded;
use crate::terminal::{Terminal, refuse};

impl Arguments {
    /// What `--run` and `--arg` say.
    pub fn call(&self) -> playground::Arguments {
        playground::Arguments::new(self.run.clone().unwrap_or_default(), self.arg.clone())
    }
}

pub fn run(arguments: &Arguments) -> Result<Status, Status> {
    let Recorded { name, request, mut session, status: Status::Done } = Recorded::run(arguments)? else {
        return Err(Status::Failed);
    };
    let execution = session.interpret(&arguments.call()).map_err(|fault| refuse(Status::Usage, &fault))?;
    let text: String = execution.values.iter().map(|(what, value)| format!("{what} = {value}\n")).collect();
    let written = write_output(
        arguments.output_file(),
        &text,
        if execution.stop.is_some() { Status::Failed } else { Status::Done },
    );
    execution.stop.inspect(|stop| Terminal::new(&name).report(stop, &request.source));
    written
}

pub fn check(arguments: &Arguments) -> Result<Status, Status> {
    let Recorded { mut session, status: Status::Done, .. } = Recorded::run(arguments)? else {
        return Err(Status::Failed);
    };
    if let Some(fault) = session.fault_in(&arguments.call()) {
        return Err(refuse(Status::Usage, &fault));
    }
    let (status, text) = match session.check(&arguments.call()) {
        Verdict::Same { inputs: 1 } => (Status::Done, "same on 1 input (a test, not a proof)\n".to_owned()),
        Verdict::Same { inputs } => (Status::Done, format!("same on {inputs} inputs (a test, not a proof)\n")),
        Verdict::Different(difference) => (Status::Differs, describe(&session, &difference)),
        Verdict::Unknown { reason } => (Status::Unknown, format!("unknown: {reason}\n")),
    };
    write_output(arguments.output_file(), &text, status)
}

fn describe(session: &Session, difference: &Difference) -> String {
    let Difference { function, arguments, what, before, after, pass, step, .. } = difference;
    let mut lines =
        vec![format!("different: in @{function}, {what}"), format!("before: {before}"), format!("after: {after}")];
    lines.extend(arguments.iter().enumerate().map(|(position, value)| format!("argument {position}: {value}")));
    let pass = pass.and_then(|pass| Some((pass + 1, session.outcome().passes.get(pass as usize)?)));
    lines.extend(pass.map(|(number, pass)| format!("blame: pass {number}, {}", pass.name)));
    lines.extend(
        step.and_then(|step| session.step(step)).map(|step| format!("blame: step {}, {}", step.number, step.title)),
    );
    lines.join("\n  ") + "\n"
}
