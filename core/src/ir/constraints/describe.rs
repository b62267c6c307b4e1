//! The words that complete "must be ..." when a constraint does not hold.

use super::{AttrConstraint, TypeConstraint};
use crate::ir::{Ir, Message, msg};

impl TypeConstraint {
    pub(crate) fn describe(&self, ir: &Ir) -> Message {
        use TypeConstraint::*;
        let join = |parts: &[TypeConstraint], word| joined(&mut parts.iter().map(|part| part.describe(ir)), word);
        Message::from(match self {
            Exactly(_) | Integer(..) | Float(_) | Made(_) => {
                return msg!("{}", Vec::from_iter(self.buildable_type(ir)));
            }
            Dialect(name) => return msg!("a `!{}`", &**name),
            Width(widths) => return msg!("{} bits wide", joined(&mut widths.iter().map(|&it| msg!("{}", it)), "or")),
            Rank(ranks) => return msg!("of rank {}", joined(&mut ranks.iter().map(|&it| msg!("{}", it)), "or")),
            Element(all) => return msg!("made of elements that are each {}", join(all, "and")),
            Parameter(position, all) => {
                let wanted = joined(&mut all.iter().map(|one| one.describe(ir)), "and");
                return msg!("a type whose parameter {} is {}", *position, wanted);
            }
            AllOf(all) => return join(all, "and"),
            AnyOf(some) => return join(some, "or"),
            NoneOf(some) => return msg!("not {}", join(some, "or")),
            Described(description, _) => return msg!("{}", &**description),
            Tested(_) => "as its predicate asks",
            Any => "a type",
            AnyInteger => "an integer",
            AnySignlessInteger => "a signless integer",
            AnySignedInteger => "a signed integer",
            AnyUnsignedInteger => "an unsigned integer",
            AnyFloat => "a float",
            Complex => "a complex number",
            Tuple => "a tuple",
            Function => "a function",
            Vector => "a vector",
            RankedTensor => "a ranked tensor",
            UnrankedTensor => "an unranked tensor",
            RankedMemRef => "a ranked memref",
            UnrankedMemRef => "an unranked memref",
            Opaque => "a type of an unknown dialect",
            StaticShape => "of static shape",
            StridedLayout => "a ranked memref with a strided layout",
        })
    }
}

impl AttrConstraint {
    pub(crate) fn describe(&self, ir: &Ir) -> Message {
        use AttrConstraint::*;
        let join = |parts: &[AttrConstraint], word| joined(&mut parts.iter().map(|part| part.describe(ir)), word);
        let join_types = |parts: &[TypeConstraint]| joined(&mut parts.iter().map(|part| part.describe(ir)), "and");
        Message::from(match self {
            Int(ty) => return msg!("an integer of type {}", *ty),
            Ints(ty) => return msg!("an `array<{}>`", *ty),
            Enum(def) => return msg!("a `#{}`", def.name()),
            Keyword(def, ty) => {
                let cases: Vec<Message> = def.cases().map(|(word, value)| msg!("{} (`{}`)", value, word)).collect();
                return msg!("an {} among {}", *ty, cases);
            }
            Dialect(name) => return msg!("a `#{}`", &**name),
            Range(least, greatest) => return msg!("from {} to {}", *least, *greatest),
            Typed(all) => return msg!("of a type that is {}", join_types(all)),
            TypeAttrOf(all) => return msg!("a type that is {}", join_types(all)),
            ArrayOf(all) => return msg!("an array whose elements are each {}", join(all, "and")),
            AllOf(all) => return join(all, "and"),
            AnyOf(some) => return join(some, "or"),
            NoneOf(some) => return msg!("not {}", join(some, "or")),
            Described(description, _) => return msg!("{}", &**description),
            Tested(_) => "as its predicate asks",
            Any => "an attribute",
            Unit => "`unit`",
            Bool => "`true` or `false`",
            AnyInteger => "an integer",
            AnyFloat => "a float",
            String | SymbolName => "a string",
            SymbolRef => "a plain symbol reference such as `@f`",
            TypeAttr => "a type",
            AffineMap => "an affine map",
            IntegerSet => "an integer set",
            Array => "an array",
            Dictionary => "a dictionary",
            Dense => "a `dense` attribute",
            Sparse => "a `sparse` attribute",
            DenseResource => "a `dense_resource` attribute",
            PowerOfTwo => "a power of two",
        })
    }
}

/// The parts with `word` between them.
fn joined(parts: &mut dyn Iterator<Item = Message>, word: &str) -> Message {
    parts.reduce(|left, right| msg!("{} {} {}", left, word, right)).unwrap_or_else(|| msg!("nothing"))
}
