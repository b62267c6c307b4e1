//! Formats: one string, in the notation of ODS's `assemblyFormat`, that both reads and prints a custom form.
//!
//! ```text
//! $memref `[` $indices `]` attr-dict `:` type($memref)
//! ```
//!
//! | Notation | Meaning |
//! |---|---|
//! | `` `to` ``, `` `->` `` | A keyword or punctuation. Spaces are put around it by ODS's rules |
//! | ` `` `, `` ` ` ``, `` `\n` `` | No space, a space, a new line |
//! | `$name` | An operand group, a property, a region or a successor. In a type or an attribute, a parameter |
//! | `(... $name^ ...)?`, `(...) : (...)?` | An optional group, printed if its anchor `^` is present and read if its first element is next. The second list is its else branch |
//! | `custom<Name>(...)` | A [`Directive`] or a [`ParamDirective`]. An argument in `ref(...)` has been read earlier |
//! | `qualified(...)` | An attribute or a type with its `#dialect.name`, which is otherwise left out where the constraint tells it |
//!
//! | Only for ops | Meaning |
//! |---|---|
//! | `operands`, `regions`, `successors` | All of them |
//! | `type(x)`, `functional-type(x, y)` | The types of `$name`, `operands` or `results` |
//! | `attr-dict`, `attr-dict-with-keyword` | The attributes and properties that nothing else spells |
//! | `prop-dict` | Those properties alone, as `<{...}>` |
//! | ``oilist(`a` ... \| `b` ...)`` | Clauses that may come in any order, each at most once |
//!
//! | Only for types and attributes | Meaning |
//! |---|---|
//! | `params` | All parameters, with commas between them |
//! | `struct($a, $b)`, `struct(params)` | `a = ..., b = ...`, in any order |
//!
//! A property or a parameter is spelt as its [`AttrConstraint`](crate::ir::AttrConstraint) says. The types that an op's
//! format leaves out come from its type rules and from buildable constraints.

mod attrs;
mod notation;
mod op;
mod params;
mod spacing;

pub(super) use notation::FormatError;
pub(super) use op::OpFormat;
pub use op::{Directive, DirectiveArg, OpState};
pub use params::ParamDirective;
pub(super) use params::ParamsFormat;
