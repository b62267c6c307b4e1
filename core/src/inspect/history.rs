//! The life of one op, read from the journal.

use serde::{Deserialize, Serialize};

use crate::document::Place;
use crate::ir::{Attr, Block, Ir, Message, Op, Type, Value, msg};
use crate::pipeline::Recording;
use crate::rewrite::Step;
use crate::syntax::Printer;

/// The life of one op.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OpHistory {
    /// The op's name: `arith.addi`.
    pub name: String,
    /// The op of the source that it is, or that it was made from.
    pub origin: Option<Place>,
    /// The steps that touched it, in order.
    pub events: Vec<OpEvent>,
}

/// What one step did to an op.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OpEvent {
    /// The step's number.
    pub step: u32,
    /// The step's title.
    pub title: String,
    /// What happened, with IR between backticks: "created", "moved", "replaced by `%c3`".
    pub what: String,
}

/// An op at one point.
#[derive(PartialEq)]
struct Snapshot {
    is_live: bool,
    operands: Vec<Value>,
    successors: Vec<Block>,
    attributes: [Attr; 2],
    types: Vec<Type>,
}

/// Where the op with this [`Line::op`](crate::diff::Line::op) came from, and what each step did to it.
pub fn op_history(recording: &mut Recording, op: u32) -> Option<OpHistory> {
    let (op, mut events) = (recording.op(op)?, Vec::new());
    for index in 0..recording.steps.len() {
        let (touched, step) = (recording.touched(&(index..index + 1)), &recording.steps[index]);
        let was_placed = touched.placed.contains(&op);
        if !was_placed && !touched.edited.contains(&op) && heirs(&recording.ir, step, op).is_empty() {
            continue;
        }
        let [before, after] = [index, index + 1].map(|point| Snapshot::of(recording.seek(point), op));
        let (ir, step) = (&recording.ir, &recording.steps[index]);
        events.extend(what_happened(ir, step, op, [before, after], was_placed).map(|what| OpEvent {
            step: index as u32 + 1,
            title: step.title.to_string(),
            what: Printer::new(ir).plain_text(&what),
        }));
    }
    let origin = Some(recording.document.place(recording.ir.loc(op).into()));
    Some(OpHistory { name: recording.ir.op_name(op).to_owned(), origin, events })
}

impl Snapshot {
    fn of(ir: &Ir, op: Op) -> Snapshot {
        Snapshot {
            is_live: ir.is_live(op),
            operands: ir.operands(op).to_vec(),
            successors: ir.successors(op).to_vec(),
            attributes: [ir.props(op), ir.attrs(op)],
            types: ir.types_of(ir.results(op)),
        }
    }
}

fn what_happened(ir: &Ir, step: &Step, op: Op, [before, after]: [Snapshot; 2], was_placed: bool) -> Option<Message> {
    let heirs = heirs(ir, step, op);
    match (before.is_live, after.is_live) {
        (false, false) => None,
        (false, true) => Some(birth(ir, step, op)),
        (true, false) => Some(match step.replaced_ops.iter().find(|pair| pair.0 == op) {
            Some(&(_, new)) => msg!("rebuilt as {}", new),
            None if heirs.is_empty() => msg!("erased"),
            None => msg!("replaced by {}", heirs),
        }),
        (true, true) => {
            let gained = gained(&before.operands, &after.operands);
            let changes = [
                was_placed.then(|| msg!("moved")),
                (!heirs.is_empty()).then(|| msg!("gave uses to {}", heirs)),
                (before.operands != after.operands).then(|| {
                    if gained.is_empty() { msg!("had its operands changed") } else { msg!("now uses {}", gained) }
                }),
                (before.successors != after.successors).then(|| msg!("now branches to {}", after.successors)),
                (before.attributes != after.attributes).then(|| msg!("had its attributes changed")),
                (before.types != after.types).then(|| msg!("now gives {}", after.types)),
            ];
            let changes: Vec<Message> = changes.into_iter().flatten().collect();
            (!changes.is_empty()).then(|| msg!("{}", changes))
        }
    }
}

fn gained(before: &[Value], after: &[Value]) -> Vec<Value> {
    let is_new = |&(position, value): &(usize, &Value)| {
        if before.len() == after.len() { before[position] != *value } else { !before.contains(value) }
    };
    after.iter().enumerate().filter(is_new).map(|(_, &value)| value).collect()
}

fn birth(ir: &Ir, step: &Step, op: Op) -> Message {
    let rebuilt = step.replaced_ops.iter().find(|pair| pair.1 == op).map(|pair| pair.0);
    let replaced = step.replaced_values.iter().find(|pair| ir.defining_op(pair.1) == Some(op)).map(|pair| pair.0);
    match (rebuilt, replaced, ir.origin(op)) {
        (Some(old), _, _) => msg!("created in place of {}", old),
        (_, Some(old), _) => msg!("created in place of {}", old),
        (_, _, Some(_)) => msg!("created as a copy"),
        _ => msg!("created"),
    }
}

/// The values that took uses from the results of `op`.
fn heirs(ir: &Ir, step: &Step, op: Op) -> Vec<Value> {
    step.replaced_values.iter().filter(|pair| ir.defining_op(pair.0) == Some(op)).map(|pair| pair.1).collect()
}
