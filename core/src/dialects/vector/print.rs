//! `vector.print`.

use crate::analysis::EffectKind;
use crate::dialects::constraints::INDEX;
use crate::exec::{Compiler, Machine, Ran};
use crate::ir::{
    Attr, AttrConstraint, AttrKind, Dialect, EnumDef, Ir, Op, Presence, Result, TypeConstraint, ensure, list,
    type_constraint,
};

use super::types::{coordinates, product, shape};

pub(super) static PUNCTUATION: EnumDef = EnumDef::new(
    "vector.punctuation",
    &[("no_punctuation", 0), ("newline", 1), ("comma", 2), ("open", 3), ("close", 4)],
);

const PRINTABLE: TypeConstraint =
    type_constraint!("a vector, an integer, an index or a float", AnyOf(list![Vector, AnyInteger, INDEX, AnyFloat]));

/// What is printed after the value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Punctuation {
    None,
    Newline,
    Comma,
    Open,
    Close,
}

impl Punctuation {
    pub fn of(ir: &Ir, op: Op) -> Punctuation {
        use Punctuation::*;
        let value = ir.prop(op, "punctuation").and_then(|value| ir.as_enum(value));
        value.map_or(Newline, |value| [None, Newline, Comma, Open, Close][value as usize])
    }

    pub fn attr(self, ir: &Ir) -> Attr {
        ir.enum_attr(&PUNCTUATION, self as u32)
    }

    fn text(self) -> &'static str {
        ["", "\n", ", ", "( ", " )"][self as usize]
    }
}

pub(super) fn define(d: &mut Dialect) {
    let newline = Presence::with_default(|ir| Punctuation::Newline.attr(ir));
    d.op("vector.print", "Prints a vector, a number, a string or a punctuation mark.")
        .optional_operand("source", PRINTABLE)
        .prop_with("punctuation", AttrConstraint::of_enum(&PUNCTUATION), newline)
        .optional_prop("stringLiteral", AttrConstraint::String)
        .format("($source^ `:` type($source))? oilist(`str` $stringLiteral | `punctuation` $punctuation) attr-dict")
        .verify_types(verify)
        .effects_with(|_, _, effects| effects.push(EffectKind::Write.on(None)))
        .semantics(print);
}

fn verify(ir: &Ir, op: Op) -> Result {
    let is_bare = ir.operands(op).is_empty() && Punctuation::of(ir, op) == Punctuation::Newline;
    ensure!(is_bare || ir.prop(op, "stringLiteral").is_none(), "prints a string, so it takes no value or punctuation");
    Ok(())
}

fn print(c: &mut Compiler, op: Op) {
    let ir = c.ir;
    if let Some(&source) = ir.operands(op).first() {
        let (slot, sort, ty) = (c.slot(source), c.sort(source), ir.type_of(source));
        let Some(format) = sort.shape().map_or(&sort, |shape| &shape.element).format() else { return c.unsupported() };
        // A vector without dimensions is printed as one of one element.
        let sizes = if ir.rank(ty) == Some(0) { vec![1] } else { shape(ir, ty).to_vec() };
        c.emit(move |machine| {
            let value = machine.get(slot).clone();
            print_lists(machine, &sizes, &|machine, lane| machine.print_number(&value.lane(lane)?, format))
        });
    }
    let text = match ir.prop(op, "stringLiteral").map(|literal| ir.attr_kind(literal)) {
        // The runner prints it as a string of C.
        Some(AttrKind::String(bytes, _)) => bytes.iter().copied().take_while(|&byte| byte != 0).collect(),
        _ => Punctuation::of(ir, op).text().as_bytes().to_vec(),
    };
    c.emit(move |machine| machine.print(&text));
}

/// Prints each element inside one pair of parentheses for each dimension.
fn print_lists(machine: &mut Machine, sizes: &[i64], element: &dyn Fn(&mut Machine, i64) -> Ran) -> Ran {
    let (open, close) = (Punctuation::Open.text(), Punctuation::Close.text());
    machine.print(open.repeat(sizes.len()))?;
    for lane in 0..product(sizes) {
        if lane > 0 {
            let ended = coordinates(lane, sizes).iter().rev().take_while(|&&index| index == 0).count();
            machine.print(close.repeat(ended) + Punctuation::Comma.text() + &open.repeat(ended))?;
        }
        element(machine, lane)?;
    }
    machine.print(close.repeat(sizes.len()))
}
