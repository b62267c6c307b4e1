//! The descriptors of a lowered function, for the buffer map: what each field holds, and which op put it there.

use serde::{Deserialize, Serialize};

use crate::interfaces::{DescriptorAccess, Field};
use crate::ir::{Entity, Ir, Op, Value};
use crate::syntax::Printer;

const MOST_DESCRIPTORS: usize = 6;
/// How many insertions are followed back for one field. A lowering makes one for each field of the descriptor.
const LONGEST_CHAIN: usize = 256;

/// The struct that stands for a memref in the llvm dialect.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Descriptor {
    /// As the panes spell it: `%tmp`.
    pub name: String,
    /// As in [`Token::value`](crate::diff::Token::value).
    pub value: u32,
    /// The op that defines it, as in [`Line::op`](crate::diff::Line::op).
    pub op: Option<u32>,
    /// The type of the memref that it stands for. It is empty once no cast tells that any more.
    pub memref: String,
    /// In the order of the struct.
    pub fields: Vec<DescriptorField>,
}

/// A pointer or a number in a [`Descriptor`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DescriptorField {
    /// As `llvm.extractvalue` spells it: `3, 0`.
    pub position: String,
    /// "aligned pointer", "size 0".
    pub name: String,
    /// A constant, or the name of a value. `None` if the function does not set the field.
    pub content: Option<String>,
    /// That value.
    pub value: Option<u32>,
    /// The `llvm.insertvalue` that sets it.
    pub op: Option<u32>,
}

/// The descriptors that `function` finishes building or reads from, in the order of the text, each with its rank.
pub(super) fn descriptors_in(ir: &Ir, function: Op) -> Vec<(Value, Option<usize>)> {
    let is_built_on =
        |value| ir.users(value).any(|user| insertion_into(ir, user).is_some_and(|it| it.descriptor == value));
    let mut found = Vec::new();
    for op in ir.descendants(function) {
        let Some(access) = ir.descriptor_access(op) else { continue };
        let whole = if access.inserted.is_some() { ir.result(op) } else { access.descriptor };
        if found.iter().all(|&(other, _)| other != whole) && !(access.inserted.is_some() && is_built_on(whole)) {
            found.push((whole, access.rank));
        }
        if found.len() == MOST_DESCRIPTORS {
            break;
        }
    }
    found
}

fn insertion_into(ir: &Ir, op: Op) -> Option<DescriptorAccess> {
    ir.descriptor_access(op).filter(|access| access.inserted.is_some())
}

pub(super) fn draw_descriptors(printer: &mut Printer, function: Op) -> Vec<Descriptor> {
    let ir = printer.ir;
    let id = |op: Op| op.index() as u32;
    let draw = |(value, rank): (Value, Option<usize>)| {
        let insertion = |value| ir.defining_op(value).and_then(|op| Some((op, insertion_into(ir, op)?)));
        let chain: Vec<_> =
            std::iter::successors(insertion(value), |(_, it)| insertion(it.descriptor)).take(LONGEST_CHAIN).collect();
        let field = |field: Field| {
            let set = chain.iter().find(|(_, access)| access.field == Some(field));
            let held = set.and_then(|(_, access)| access.inserted);
            let spell =
                |held| ir.constant_int(held).map_or_else(|| printer.value(held).take_text(), |it| it.to_string());
            DescriptorField {
                position: field.position().iter().map(i64::to_string).collect::<Vec<_>>().join(", "),
                name: field.title(),
                content: held.map(spell),
                value: held.map(|held| held.index() as u32),
                op: set.map(|&(op, _)| id(op)),
            }
        };
        let fields = Field::all(rank).into_iter().map(field).collect();
        let casts = ir.defining_op(value).into_iter().chain(ir.users(value)).filter(|&op| ir.is_cast_like(op));
        let mut sides =
            casts.flat_map(|cast| ir.operands(cast).iter().chain(ir.results(cast))).map(|&it| ir.type_of(it));
        Descriptor {
            name: printer.value(value).take_text(),
            value: value.index() as u32,
            op: ir.defining_op(value).map(id),
            memref: sides.find(|&ty| ir.is_memref(ty)).map(|ty| printer.ty(ty).take_text()).unwrap_or_default(),
            fields,
        }
    };
    descriptors_in(ir, function).into_iter().map(draw).collect()
}
