//! Values as text.

use super::scalar::{Cause, Format, float_bits};
use super::{Datum, Poison, Sort, View};
use crate::ir::{FloatKind, Int, Signedness};

/// One cell or scalar, for people to read.
pub fn spell_cell(datum: &Datum, format: Option<Format>) -> String {
    match (datum, format) {
        (Datum::Number(number), Some(format)) if format.float.is_some() && !is_finite(number, format) => {
            format.decode(number).to_string()
        }
        (Datum::Number(number), Some(format)) => literal(number, format),
        (Datum::Number(number), None) => format!("opaque<{:x}>", number.to_i64().unwrap_or_default() as u16),
        (Datum::Poison(Poison { cause: Cause::Unwritten, .. }), _) => "unwritten".to_owned(),
        (Datum::Poison(_), _) => "poison".to_owned(),
        (Datum::View(view), _) => elements(view, 8),
        (Datum::Function(_), _) => "a function".to_owned(),
        (Datum::Aggregate(members), _) => format!("an aggregate of {} members", members.len()),
    }
}

/// As an attribute that can be given back as an argument, unless it has more than `most` cells or some hold no number.
pub fn spell_value(datum: &Datum, sort: &Sort, most: u64) -> String {
    match (datum, sort.format()) {
        (Datum::Aggregate(members), _) if let Sort::Aggregate(sorts) = sort => {
            let spelt = (0..most).zip(members.iter()).map(|(it, member)| spell_value(member, sorts.member(it).1, most));
            format!("[{}{}]", spelt.collect::<Vec<_>>().join(", "), if sorts.length > most { ", ..." } else { "" })
        }
        (&Datum::Number(Int::Small(address)), _) if *sort == Sort::Pointer => format!("{address:#x}"),
        (Datum::View(view), _) if view.allocation.is_freed() => "freed".to_owned(),
        (Datum::View(view), _) => {
            let sizes: String = view.sizes.iter().map(|size| format!("{size}x")).collect();
            let element = view.element.format.map_or("?".to_owned(), type_name);
            format!("dense<{}> : tensor<{sizes}{element}>", elements(view, most))
        }
        (Datum::Number(number), Some(format)) if format.width != 1 => {
            format!("{} : {}", literal(number, format), type_name(format))
        }
        (_, format) => spell_cell(datum, format),
    }
}

/// Nested lists of the first `most` elements.
fn elements(view: &View, most: u64) -> String {
    let mut text = String::new();
    let mut open = 0;
    for (ordinal, address) in (0..most).zip(view.addresses()) {
        let starting = view.indices(ordinal).iter().rev().take_while(|&&index| index == 0).count();
        if ordinal > 0 {
            text += &("]".repeat(starting) + ", ");
        }
        text += &"[".repeat(starting);
        text += &match (view.load(address), view.element.format) {
            (Ok(Datum::Number(number)), Some(format)) => literal(&number, format),
            (Ok(datum), format) => spell_cell(&datum, format),
            (Err(_), _) => "unreadable".to_owned(),
        };
        open = view.sizes.len();
    }
    text + if view.count() > most { ", ..." } else { "" } + &"]".repeat(open)
}

fn is_finite(number: &Int, format: Format) -> bool {
    format.float.is_some_and(|kind| kind.is_finite(float_bits(number, format.width)))
}

/// What MLIR reads back as the same bits.
fn literal(number: &Int, format: Format) -> String {
    let Some(kind) = format.float else {
        return match format.signedness {
            Some(Signedness::Signless) if format.width == 1 => (*number != Int::Small(0)).to_string(),
            Some(Signedness::Unsigned) => number.unsigned(format.width).to_string(),
            _ => number.to_string(),
        };
    };
    let value = format.decode(number);
    if !value.is_finite() || format.encode(value) != *number {
        return format!("0x{:X}", float_bits(number, format.width));
    }
    let shortest = if kind == FloatKind::F32 { format!("{:?}", value as f32) } else { format!("{value:?}") };
    if shortest.contains('.') { shortest } else { shortest.replace('e', ".0e") }
}

fn type_name(format: Format) -> String {
    match (format.float, format.signedness) {
        (Some(kind), _) => kind.name().to_owned(),
        (_, None) => "index".to_owned(),
        (_, Some(Signedness::Signless)) => format!("i{}", format.width),
        (_, Some(Signedness::Signed)) => format!("si{}", format.width),
        (_, Some(Signedness::Unsigned)) => format!("ui{}", format.width),
    }
}
