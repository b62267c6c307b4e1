//! Holds an op's properties against their kinds.

use crate::ir::{Attr, AttrKind, Ir, Message, Op, Presence, PropKind, Result, Type, bail, ensure, msg};

pub(super) fn check(ir: &Ir, op: Op) -> Result {
    for prop in &ir.def(op).props {
        match ir.prop(op, prop.name) {
            None => ensure!(!matches!(prop.presence, Presence::Required), "needs the attribute `{}`", prop.name),
            Some(attr) if is_of_kind(ir, attr, prop.kind) => {}
            Some(attr) => bail!("needs its `{}` to be {}, but it is {}", prop.name, describe(prop.kind), attr),
        }
    }
    Ok(())
}

fn is_of_kind(ir: &Ir, attr: Attr, kind: PropKind) -> bool {
    match (kind, ir.attr_kind(attr)) {
        (PropKind::Where(_, holds), _) => holds(ir, attr),
        (PropKind::Int(wanted), AttrKind::Int(ty, _)) | (PropKind::Ints(wanted), AttrKind::Ints(ty, _)) => {
            *ty == wanted
        }
        (PropKind::Enum(wanted), AttrKind::Enum(def, _)) => *def == wanted,
        (PropKind::Keyword(def, wanted), AttrKind::Int(ty, _)) => {
            let value = ir.as_int(attr).and_then(|value| u32::try_from(value).ok());
            *ty == wanted && value.is_some_and(|value| def.keyword(value).is_some())
        }
        (PropKind::SymbolRef, AttrKind::SymbolRef(path)) => path.len() == 1,
        (PropKind::SymbolName, _) => ir.as_str(attr).is_some(),
        (PropKind::Any, _)
        | (PropKind::Unit, AttrKind::Unit)
        | (PropKind::Bool, AttrKind::Int(Type::I1, _))
        | (PropKind::String, AttrKind::String(..))
        | (PropKind::Type, AttrKind::Type(_))
        | (PropKind::AffineMap, AttrKind::AffineMap(_))
        | (PropKind::IntegerSet, AttrKind::IntegerSet(_))
        | (PropKind::Array, AttrKind::Array(_)) => true,
        _ => false,
    }
}

fn describe(kind: PropKind) -> Message {
    match kind {
        PropKind::Any => msg!("an attribute"),
        PropKind::Unit => msg!("`unit`"),
        PropKind::Bool => msg!("`true` or `false`"),
        PropKind::Int(ty) => msg!("an integer of type {}", ty),
        PropKind::String | PropKind::SymbolName => msg!("a string"),
        PropKind::SymbolRef => msg!("a plain symbol reference such as `@f`"),
        PropKind::Type => msg!("a type"),
        PropKind::AffineMap => msg!("an affine map"),
        PropKind::IntegerSet => msg!("an integer set"),
        PropKind::Array => msg!("an array"),
        PropKind::Ints(ty) => msg!("an `array<{}>`", ty),
        PropKind::Enum(def) => msg!("a `#{}`", def.name),
        PropKind::Keyword(def, ty) => {
            let cases: Vec<Message> = def.cases.iter().map(|&(word, value)| msg!("{} (`{}`)", value, word)).collect();
            msg!("an {} among {}", ty, cases)
        }
        PropKind::Where(description, _) => description.into(),
    }
}
