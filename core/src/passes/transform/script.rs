//! Runs sequences, one op after the other.

use super::handles::Handles;
use super::{Failure, expressions, matching, patterns};
use crate::dialects::transform::{self, APPLY_PATTERNS, CREATE_EXPRESSION, INCLUDE, MATCH, MATCH_ROOT, REMARK, YIELD};
use crate::ir::{Diagnostic, Ir, Message, Op, Result, Severity, Symbols, counted, error, limits, msg};
use crate::rewrite::Rewriter;

/// Runs `entry`, which takes one handle, on `root`.
pub(super) fn run(rw: &mut Rewriter, entry: Op, root: Op) -> Result {
    let mut script =
        Script { handles: Handles::default(), symbols: Symbols::default(), running: Vec::new(), ops_run: 0 };
    match script.sequence(rw, entry, vec![vec![root]], false) {
        Ok(_) => Ok(()),
        Err(Failure::Silenceable(diagnostic) | Failure::Definite(diagnostic)) => Err(diagnostic),
    }
}

struct Script {
    handles: Handles,
    symbols: Symbols,
    /// The sequences that have started and not ended, outermost first.
    running: Vec<Op>,
    ops_run: usize,
}

/// The payload ops of each of several handles.
type Payloads = Vec<Vec<Op>>;

impl Script {
    fn sequence(
        &mut self,
        rw: &mut Rewriter,
        sequence: Op,
        inputs: Payloads,
        suppresses: bool,
    ) -> Result<Payloads, Failure> {
        let name = || rw.symbol_name(sequence).unwrap_or_default();
        let body = rw.body(sequence).ok_or_else(|| error!("`@{}` is only declared, so it cannot run", name()))?;
        if self.running.contains(&sequence) {
            return Err(error!("`@{}` includes itself, which a script may not", name()).into());
        }
        if self.running.len() == limits::SCRIPT_DEPTH {
            return Err(error!(
                "sequences include each other more than {} deep, which is the limit",
                limits::SCRIPT_DEPTH
            )
            .into());
        }
        for (&arg, payload) in rw.args(body).iter().zip(inputs) {
            self.handles.bind(rw, arg, payload)?;
        }
        self.running.push(sequence);
        let outcome = self.run_ops(rw, rw.ops(body).collect(), suppresses);
        self.running.pop();
        self.handles.forget(rw, body);
        outcome
    }

    fn run_ops(&mut self, rw: &mut Rewriter, ops: Vec<Op>, suppresses: bool) -> Result<Payloads, Failure> {
        for op in ops {
            rw.focus(op);
            let (loc, mut outputs) = (rw.loc(op), Vec::new());
            match self.run_op(rw, op, &mut outputs) {
                Ok(()) if rw.is(op, YIELD) => return Ok(outputs),
                Ok(()) => {}
                Err(Failure::Silenceable(failure)) if suppresses => {
                    rw.focus(op);
                    rw.step("Suppress a failure", |_| msg!("The script goes on, though {}.", failure.message.clone()));
                }
                Err(Failure::Silenceable(failure)) => return Err(Failure::Silenceable(failure.at(loc))),
                Err(Failure::Definite(failure)) => return Err(Failure::Definite(failure.at(loc))),
            }
            outputs.resize(rw.results(op).len(), Vec::new());
            for (&handle, payload) in rw.results(op).iter().zip(outputs) {
                self.handles.bind(rw, handle, payload).map_err(|failure| failure.at(loc))?;
            }
        }
        Ok(Vec::new())
    }

    /// Adds the payload of each result to `outputs`. A silenceable failure may leave some there too.
    fn run_op(&mut self, rw: &mut Rewriter, op: Op, outputs: &mut Payloads) -> Result<(), Failure> {
        self.ops_run += 1;
        if self.ops_run > limits::SCRIPT_OPS {
            return Err(error!("the script has run {} ops, which is the limit", limits::SCRIPT_OPS).into());
        }
        let mut inputs: Payloads =
            rw.operands(op).iter().map(|&handle| self.handles.payload(rw, handle)).collect::<Result<_>>()?;
        for (position, payload) in inputs.iter().enumerate() {
            let slot = rw.operand_use(op, position);
            if transform::consumes(rw, slot, &self.symbols) {
                self.handles.consume(rw, slot, payload);
            }
        }
        match rw.op_name(op) {
            YIELD => {
                rw.step("End a sequence", |_| msg!("{} gives {}.", op, counted(inputs.len(), "handle")));
                outputs.append(&mut inputs);
            }
            INCLUDE => {
                let sequence = transform::included(rw, op, &self.symbols)?;
                rw.step("Include a sequence", |ir| {
                    msg!("{} runs `@{}`.", op, ir.symbol_name(sequence).unwrap_or_default())
                });
                *outputs = self.sequence(rw, sequence, inputs, transform::suppresses_failures(rw, op))?;
            }
            MATCH => outputs.push(matching::find(rw, op, &inputs[0])?),
            APPLY_PATTERNS => patterns::apply(rw, op, &inputs[0], &mut self.handles)?,
            CREATE_EXPRESSION => outputs.push(expressions::create(rw, op, &inputs[0])?),
            MATCH_ROOT => expressions::match_roots(rw, op, &inputs[0], outputs.push_mut(Vec::new()))?,
            REMARK => remark(rw, op, &inputs[0]),
            _ => return Err(error!("{} is not among the script ops that can be run", op).into()),
        }
        Ok(())
    }
}

fn remark(rw: &mut Rewriter, op: Op, payload: &[Op]) {
    let text = rw.str_prop(op, "message").unwrap_or_default().to_owned();
    for &target in payload {
        let remark = Diagnostic::new(Severity::Remark, msg!("{}", &text[..])).at(rw.loc(target));
        rw.report(remark);
    }
    rw.step("Leave remarks", |ir| msg!("{} marks {}.", op, describe(ir, payload)));
}

/// "3 ops: `a`, `b` and `c`".
pub(super) fn describe(ir: &Ir, payload: &[Op]) -> Message {
    const NAMED: usize = 6;
    let name = |&op: &Op| match ir.results(op) {
        [result, ..] => msg!("{} ({})", op, *result),
        [] => msg!("{}", op),
    };
    let rest = (payload.len() > NAMED).then(|| msg!("{} more", payload.len() - NAMED));
    let names: Vec<Message> = payload.iter().take(NAMED).map(name).chain(rest).collect();
    if names.is_empty() { msg!("no op") } else { msg!("{}: {}", counted(payload.len(), "op"), names) }
}
