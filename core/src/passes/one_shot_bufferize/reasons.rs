//! The words for each decision, and the parts that ops play in it.

use super::analysis::Analysis;
use super::conflicts::Conflict;
use super::survey::{OperandId, Survey, TensorId};
use crate::interfaces::Lane;
use crate::ir::{Diagnostic, Ir, Message, Op, Trait, error, msg};

/// What the step of a decision shows.
pub(super) struct Account {
    pub title: &'static str,
    pub reason: Message,
    pub labels: Vec<(Op, &'static str)>,
}

/// One op's part in a conflict: the op, what the panes call it, and a sentence.
type Part = (Op, &'static str, Message);

/// The account of an operand that is used in place. There is none for one that is only read.
pub(super) fn in_place(ir: &Ir, survey: &Survey, id: OperandId) -> Option<Account> {
    let (operand, value) = (&survey.operands[id], survey.value(id));
    let aliases: Vec<_> = operand.aliases.iter().map(|&alias| survey.tensors[alias].value).collect();
    let (title, reason) = if operand.writes {
        let why = match survey.tensors[operand.tensor].definitions.is_empty() {
            true => msg!("It has no contents to lose"),
            false => msg!("Nothing that is read later would change"),
        };
        let sharing = if aliases.is_empty() { msg!("") } else { msg!(", and {} will share it", aliases) };
        (
            "Write in place",
            msg!("{} needs no copy. {}, so this {} writes into its buffer{}.", value, why, operand.op, sharing),
        )
    } else if aliases.is_empty() || ir.has_trait(operand.op, Trait::Terminator) {
        return None;
    } else {
        let why = "No write through one of them changes what is read through the other.";
        (
            "Share a buffer",
            msg!("{} needs no copy for this {}, so {} may lie in its buffer. {}", value, operand.op, aliases, why),
        )
    };
    Some(Account { title, reason, labels: Vec::new() })
}

/// The account of an operand that gets a new buffer. `view` says that the op's result is copied, not its operand.
pub(super) fn out_of_place(ir: &Ir, analysis: &Analysis, id: OperandId, conflict: Conflict, is_view: bool) -> Account {
    let (survey, copies) = (&analysis.survey, analysis.copies(id));
    let (operand, value) = (&survey.operands[id], survey.value(id));
    let user = described(ir, operand.op);
    let (title, outcome) = match conflict {
        Conflict::Yield { .. } => {
            ("Copy what a round yields", msg!("{} is copied before this {} hands it on.", value, operand.op))
        }
        _ if copies && is_view => {
            let view = survey.tensors[operand.aliases[0]].value;
            ("Copy a view", msg!("{} is copied, and so does not stay in the buffer of {}.", view, value))
        }
        _ if copies && operand.writes => ("Copy before writing", msg!("{} is copied for {}.", value, user)),
        _ if copies => ("Copy before sharing", msg!("{} is copied for {}.", value, user)),
        _ => {
            let why = match survey.tensors[operand.tensor].definitions.is_empty() {
                true => "its elements are undefined",
                false if operand.writes => "the op overwrites it without reading it",
                false => "none of its elements is read that way",
            };
            (
                "Use a new buffer",
                msg!("{} keeps its buffer, and {} gets a new one. Nothing is copied, since {}.", value, user, why),
            )
        }
    };
    let (cause, parts) = cause(ir, survey, conflict);
    let mut labels: Vec<(Op, &'static str)> = Vec::new();
    for &(op, label, _) in &parts {
        match labels.iter_mut().find(|(other, _)| *other == op) {
            Some((_, earlier)) => *earlier = joined_label(earlier, label),
            None => labels.push((op, label)),
        }
    }
    let reason =
        parts.into_iter().fold(msg!("{} {}", outcome, cause), |so_far, (.., sentence)| msg!("{} {}", so_far, sentence));
    Account { title, reason, labels }
}

fn joined_label(earlier: &'static str, later: &'static str) -> &'static str {
    match (earlier, later) {
        ("definition", "write") => "definition, write",
        ("definition", "read") => "definition, read",
        ("write", "read") => "write, read",
        ("definition, write", "read") => "definition, write, read",
        _ => earlier,
    }
}

/// "the `linalg.fill` that gives %x".
pub(super) fn described(ir: &Ir, op: Op) -> Message {
    match ir.results(op).first() {
        Some(&result) => msg!("the {} that gives {}", op, result),
        None => msg!("the {}", op),
    }
}

fn cause(ir: &Ir, survey: &Survey, conflict: Conflict) -> (Message, Vec<Part>) {
    match conflict {
        Conflict::ReadAfterWrite { definition, write, read, is_in_later_round } => (
            msg!("In place there would be a read-after-write conflict."),
            vec![
                definition_part(ir, survey, definition),
                write_part(ir, survey, write, definition),
                read_part(ir, survey, read, (definition, write), is_in_later_round),
            ],
        ),
        Conflict::ReadOnly { tensor, write } => {
            let (value, why) =
                (survey.tensors[tensor].value, survey.tensors[tensor].origin.read_only.unwrap_or_default());
            let owner = (
                ir.owner_of(value),
                "read-only",
                msg!("The buffer of {} may not be written: {}.", value, Message::from(why)),
            );
            (msg!("In place a read-only buffer would be written."), vec![owner, write_part(ir, survey, write, tensor)])
        }
        Conflict::Exclusive { holder, write } => {
            let (op, held) = (survey.operands[holder].op, survey.operands[holder].tensor);
            let sentence =
                msg!("For as long as it runs, {} works in the buffer of {}.", described(ir, op), survey.value(holder));
            (
                msg!("In place one buffer would hold two tensors at once."),
                vec![(op, "works in it", sentence), write_part(ir, survey, write, held)],
            )
        }
        Conflict::Race { write } => {
            let operand = &survey.operands[write];
            let (root, threads) = (survey.tensors[operand.tensor].root, survey.places[operand.place].parallel_region);
            let threads = survey.places[threads.unwrap_or(0)].op;
            let sharing = msg!("All threads of the {} around it would share that buffer.", threads);
            let parts = vec![
                definition_part(ir, survey, root),
                write_part(ir, survey, write, root),
                (threads, "threads", sharing),
            ];
            (msg!("In place the threads of a loop would race."), parts)
        }
        Conflict::Forced => (msg!("`copy-before-write` asks for that at every write, needed or not."), Vec::new()),
        Conflict::Yield { other } => {
            let (tensor, owner) = (&survey.tensors[other], ir.owner_of(survey.tensors[other].value));
            let part = match tensor.origin.read_only {
                Some(why) => (
                    owner,
                    "read-only",
                    msg!("It may be that of {}, which may not be written: {}.", tensor.value, Message::from(why)),
                ),
                None => (
                    owner,
                    "same buffer",
                    msg!("It may be that of {}, which the next round may need as well.", tensor.value),
                ),
            };
            (
                msg!("The next round may write the buffer that it gets, so nothing else may have that buffer."),
                vec![part],
            )
        }
    }
}

fn definition_part(ir: &Ir, survey: &Survey, tensor: TensorId) -> Part {
    let value = survey.tensors[tensor].value;
    let owner = ir.owner_of(value);
    let sentence = match ir.defining_op(value) {
        Some(_) => msg!("Definition: the {} gives {}.", owner, value),
        None => msg!("Definition: {} is an argument in the {}.", value, owner),
    };
    (owner, "definition", sentence)
}

fn write_part(ir: &Ir, survey: &Survey, write: OperandId, victim: TensorId) -> Part {
    let (operand, writer) = (&survey.operands[write], described(ir, survey.operands[write].op));
    let through = if operand.tensor == victim { msg!("") } else { msg!(", through {}", survey.value(write)) };
    let sentence = match operand.is_known {
        true => msg!("Write: {} would overwrite that buffer{}.", writer, through),
        false => msg!(
            "Write: {} is not bufferized, so for all that the pass knows it overwrites that buffer{}.",
            writer,
            through
        ),
    };
    (operand.op, "write", sentence)
}

fn read_part(
    ir: &Ir,
    survey: &Survey,
    read: OperandId,
    (definition, write): (TensorId, OperandId),
    is_in_later_round: bool,
) -> Part {
    let (operand, writer, defined) =
        (&survey.operands[read], survey.operands[write].op, survey.tensors[definition].value);
    let needed =
        if operand.tensor == definition { msg!("{}", defined) } else { msg!("{}, as {}", defined, survey.value(read)) };
    let reader = if operand.op == writer { msg!("the same op") } else { described(ir, operand.op) };
    let sentence = if is_in_later_round {
        msg!("Later read: in the next round of the loop, {} still needs {}.", reader, needed)
    } else if operand.op == writer {
        msg!("Later read: {} may still need elements of {}, once it has begun to write.", reader, needed)
    } else if ir.contains(writer, operand.op) {
        msg!("Later read: inside that op, {} still needs {}.", reader, needed)
    } else if ir.contains(operand.op, writer) {
        msg!("Later read: around that op, {} still needs {}.", reader, needed)
    } else {
        msg!("Later read: {} still needs {}.", reader, needed)
    };
    (operand.op, "read", sentence)
}

/// `error`, with a note at each op that takes part in `conflict`.
pub(super) fn with_notes(ir: &Ir, survey: &Survey, conflict: Conflict, error: Diagnostic) -> Diagnostic {
    let (cause, parts) = cause(ir, survey, conflict);
    parts.into_iter().fold(error.help(cause), |error, (op, _, sentence)| error.note(ir.loc(op), sentence))
}

/// The error for a round that does not yield the buffer that it got, with the conflict that leads to that, if one does.
pub(super) fn swapped_buffer(
    ir: &Ir,
    survey: &Survey,
    conflicts: &[Option<Conflict>],
    op: Op,
    lane: &Lane,
) -> Diagnostic {
    let yielded = survey.yielded(lane);
    let got = lane.argument.map_or(msg!("one that the round got"), |argument| msg!("that of {}", argument));
    let error = error!(
        "{} cannot be bufferized: the buffer of {}, which it yields, may not be {}",
        op,
        survey.value(yielded),
        got
    );
    let source = |&operand: &OperandId| Some(survey.tensors[survey.operands[operand].tensor].sources.first()?.0);
    let chain = std::iter::successors(Some(yielded), source).take(survey.operands.len());
    let first_inside = survey.places[survey.operands[yielded].place].parent;
    let conflict =
        chain.take_while(|&operand| survey.operands[operand].place > first_inside).find_map(|it| conflicts[it]);
    let error = error.at(ir.loc(survey.operands[yielded].op));
    let error = conflict.into_iter().fold(error, |error, conflict| with_notes(ir, survey, conflict, error));
    error.help(msg!("set `allow-return-allocs-from-loops`, which lets each round yield a new buffer"))
}
