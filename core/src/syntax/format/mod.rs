//! Formats: one pattern that both reads and prints an op's custom form.
//!
//! A pattern looks like the text it stands for, from just after the op's name:
//!
//! ```text
//! " $memref[$indices] attr-dict : type($memref)"
//! ```
//!
//! | Notation | Meaning |
//! |---|---|
//! | a word, punctuation | Itself |
//! | a space | One space, if anything is printed after it. Neighbouring spaces count as one |
//! | `~` | One space, always |
//! | `$name` | An operand group, a property (spelt as its [`PropKind`](crate::ir::PropKind) says), a region or a successor |
//! | `type($name)` | The types of an operand or result group |
//! | `functional-type($a, $b)` | `(types of a) -> types of b`. Either may be several groups, as `$a $b` |
//! | `attr-dict`, `attr-dict-with-keyword` | The attributes and properties that nothing else spells |
//! | `{...}`, `{...\|...}` | Printed if its first variable is present (not empty, absent or the default); otherwise what follows the bar. Read if its first element is next |
//! | `@name($a, $b)` | A [`Directive`] |
//!
//! Types that a pattern does not spell come from the definition's type rules and exact constraints.

mod compile;
mod props;
mod read;
mod write;

pub use read::Parsed;

use std::sync::OnceLock;

use super::{Parser, Printer, Syntax};
use crate::ir::{Ir, Op, OpDef, Result, Type};

/// A piece of syntax that the notation cannot say. Both functions get the names of the pattern's arguments.
pub struct Directive {
    pub name: &'static str,
    pub parse: fn(&mut Parser, &mut Parsed, &[&'static str]) -> Result,
    pub print: fn(&mut Printer, Op, &[&'static str]),
}

/// Compiled when first needed, so that start-up pays for no op that the input lacks.
pub(super) struct Format {
    pattern: &'static str,
    compiled: OnceLock<Compiled>,
}

impl Format {
    pub(super) fn new(pattern: &'static str) -> Format {
        Format { pattern, compiled: OnceLock::new() }
    }

    #[inline]
    fn compiled(&self, def: &OpDef, syntax: &Syntax) -> &Compiled {
        // A test compiles every format, so no input can reach this panic.
        self.compiled.get_or_init(|| {
            compile::compile(self.pattern, def, syntax)
                .unwrap_or_else(|fault| panic!("format of {}: {fault}", def.name))
        })
    }
}

/// Compiles the op's format, if it has one, and panics if that is faulty.
#[cfg(test)]
pub fn assert_format_compiles(def: &OpDef) {
    if let Some(syntax @ Syntax { form: super::Form::Declared(format), .. }) = def.record() {
        format.compiled(def, syntax);
    }
}

struct Compiled {
    pieces: Vec<Piece>,
    /// The properties that the pattern spells, and `attr-dict` therefore does not.
    spelt_props: Vec<&'static str>,
    /// How to find the types that the pattern does not spell, each after those it depends on.
    inferences: Vec<(GroupId, Inference)>,
}

/// An operand group's position or, counting on from those, a result group's.
type GroupId = usize;

/// How many groups an op with a format may have.
const MOST_GROUPS: usize = 8;

struct Piece {
    follows_space: bool,
    element: Element,
}

// A tag of its own makes choosing by it one jump.
#[repr(u8)]
enum Element {
    Literal(&'static str),
    /// Stands after a space that ends a pattern or an optional part.
    Nothing,
    ForcedSpace,
    Variable(Variable),
    Types(GroupId),
    FunctionalType(Vec<GroupId>, Vec<GroupId>),
    AttrDict {
        with_keyword: bool,
    },
    Optional {
        anchor: Variable,
        present: Vec<Piece>,
        absent: Vec<Piece>,
    },
    Custom(&'static Directive, Vec<&'static str>),
}

/// A position in the matching list of the definition.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Variable {
    Group(GroupId),
    Prop(usize),
    Region(usize),
    Successor(usize),
}

#[repr(u8)]
enum Inference {
    Exactly(Type),
    Same(Variable),
    Derived(Variable, fn(&Ir, Type) -> Option<Type>),
}
