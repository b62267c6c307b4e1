//! The one scalar arithmetic, which folding, interpreting and proving share.
//!
//! A number is an [`Int`](crate::ir::Int) that holds its bits, sign-extended from its type's width: so `true` is -1, and
//! a bitcast changes nothing. An elementwise op states its arithmetic as a [`Formula`], which builds a [`Term`] from
//! its [`Operands`]. For one op, that term is an [`Expression`].

mod constants;
mod exact;
mod expression;
mod float;
mod library;
mod native;
mod operands;
mod primitive;
mod shortcuts;
mod term;

pub use constants::*;
pub use exact::Exact;
pub use expression::*;
pub use float::*;
pub use library::Function;
pub use operands::Operands;
pub use primitive::*;
pub use rustc_apfloat::Round;
pub use shortcuts::Shortcut;
pub use term::*;

use crate::ir::{FloatKind, Ir, Op, OpDef, Signedness, Type, TypeKind, limits};

/// One result of an op, for one element.
pub type Formula = for<'b> fn(&Operands<'b>) -> Term<'b>;

/// Why a formula gives no number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Poison(Cause),
    /// Undefined behaviour, like the next.
    DivisionByZero,
    DivisionOverflow,
    /// The result is defined, but not computed here for operands of this type.
    Unsupported,
}

/// Why a value is poison.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Stated,
    Overflow,
    IndexOverflow,
    Inexact,
    ShiftTooFar,
    OutOfRange,
    NotFinite,
    Unwritten,
    Misfit,
    Misaligned,
}

impl Cause {
    /// Completes a sentence about the op that gave the poison.
    pub fn explanation(self) -> &'static str {
        match self {
            Cause::Stated => "gives poison",
            Cause::Overflow => "overflows, though its flags promise that it does not",
            Cause::IndexOverflow => "computes an index that does not fit 64 bits",
            Cause::Inexact => "drops bits, though it is marked exact",
            Cause::ShiftTooFar => "shifts by the width of its type or more",
            Cause::OutOfRange => "is given a value outside its range",
            Cause::NotFinite => "meets a NaN or an infinity that its fast-math flags rule out",
            Cause::Unwritten => "reads a cell that was never written",
            Cause::Misfit => "is given sizes or indices that do not fit",
            Cause::Misaligned => "assumes an alignment that its buffer does not have",
        }
    }
}

/// What an elementwise op computes.
#[derive(Default)]
pub struct Arithmetic {
    formulas: Vec<Formula>,
    mode: Option<fn(&Ir, Op) -> Mode>,
}

impl OpDef {
    /// States the formula of the op's next result.
    pub fn computes(&mut self, formula: Formula) -> &mut Self {
        self.update(|arithmetic: &mut Arithmetic| arithmetic.formulas.push(formula))
    }

    /// Says how the op's properties bear on its formulas.
    pub fn mode(&mut self, read: fn(&Ir, Op) -> Mode) -> &mut Self {
        self.update(|arithmetic: &mut Arithmetic| arithmetic.mode = Some(read))
    }
}

/// An op's properties, as far as its arithmetic depends on them.
#[derive(Clone, Copy, Default)]
pub struct Mode {
    /// Which comparison it makes. Only the op's own formula reads this.
    pub predicate: u32,
    /// To nearest, ties to even, unless given.
    pub rounding: Option<Round>,
    pub flags: Flags,
}

/// What an op's flags promise. A broken promise gives poison.
#[derive(Clone, Copy, Default)]
pub struct Flags {
    pub no_signed_wrap: bool,
    pub no_unsigned_wrap: bool,
    pub is_exact: bool,
    pub no_nans: bool,
    pub no_infinities: bool,
    pub latitude: Latitude,
    /// The bits of its fast-math flags, in its own dialect's terms. A proof only asks whether two ops have the same.
    pub fast_math: u32,
}

/// How far a float result may stray from the one that is computed here. Each allows all that those before it do.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Latitude {
    #[default]
    None,
    /// Of two zeros, it may be either.
    EitherZero,
    /// Any zero, among the operands too, may have either sign.
    UnsignedZeros,
    /// It need only be close.
    Approximate,
}

/// How the bits of a number are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    pub width: u32,
    pub float: Option<FloatKind>,
    /// `None` for floats and `index`. Formulas pay it no heed: an op says how it reads its operands.
    pub signedness: Option<Signedness>,
}

impl Format {
    pub const INDEX: Format = Format::bits(64);
    /// The format of a condition.
    pub const BIT: Format = Format::bits(1);

    pub const fn bits(width: u32) -> Format {
        Format { width, float: None, signedness: None }
    }

    pub fn of_float(kind: FloatKind) -> Format {
        Format { width: kind.width(), float: Some(kind), signedness: None }
    }

    /// `None` unless `ty` is an integer, index or float type, and narrow enough to compute with.
    pub fn of(ir: &Ir, ty: Type) -> Option<Format> {
        let signedness = if let TypeKind::Int(_, signedness) = *ir.type_kind(ty) { Some(signedness) } else { None };
        let width = ir.bit_width(ty).filter(|&width| width <= limits::COMPUTED_WIDTH)?;
        Some(Format { width, float: ir.float_kind(ty), signedness })
    }
}

/// A formula with all that it needs to know of one op.
#[derive(Clone, Copy)]
pub struct Computation {
    pub formula: Formula,
    /// An op with fewer than three operands repeats its last.
    pub inputs: [Format; 3],
    pub output: Format,
    pub mode: Mode,
}

impl Computation {
    /// What `op` computes for each element of its result at `position`, if it states that.
    pub fn of(ir: &Ir, op: Op, position: usize) -> Option<Computation> {
        let arithmetic = ir.record::<Arithmetic>(op)?;
        let format = |&value| Format::of(ir, ir.element_or_self(ir.type_of(value)));
        let [first, second, third] = padded(ir.operands(op))?.map(format);
        Some(Computation {
            formula: *arithmetic.formulas.get(position)?,
            inputs: [first?, second?, third?],
            output: format(ir.results(op).get(position)?)?,
            mode: arithmetic.mode.map(|read| read(ir, op)).unwrap_or_default(),
        })
    }

    /// What the op called `name` computes without flags, on operands and a result that all have one format.
    pub fn named(ir: &Ir, name: &str, format: Format) -> Option<Computation> {
        let formula = *ir.registry().op(name)?.record::<Arithmetic>()?.formulas.first()?;
        Some(Computation { formula, inputs: [format; 3], output: format, mode: Mode::default() })
    }

    /// The same, wrapping and rounding where a flag would give poison. MLIR's folds compute this.
    pub fn without_promises(mut self) -> Computation {
        self.mode.flags = Flags::default();
        self
    }
}

/// Up to three operands as exactly three, by repeating the last.
pub fn padded<T>(operands: &[T]) -> Option<[&T; 3]> {
    let last = operands.last().filter(|_| operands.len() <= 3)?;
    Some([0, 1, 2].map(|position| operands.get(position).unwrap_or(last)))
}
