//! The one scalar arithmetic, which folding and interpreting share.
//!
//! A number is an [`Int`] that holds its bits, sign-extended from its type's width: so `true` is -1, and a
//! bitcast changes nothing. An elementwise op states its arithmetic as a [`Formula`] over [`Operands`].

mod constants;
mod exact;
mod float;
mod int;

pub use constants::*;
pub use exact::Exact;
pub use float::*;
pub use int::*;
pub use rustc_apfloat::Round;

use crate::ir::{FloatKind, Int, Ir, Op, OpDef, Signedness, Type, TypeKind, limits};

/// One result of an op, for one element.
pub type Formula = fn(&Operands) -> Outcome;
pub type Outcome = Result<Int, Fault>;
/// What a formula gives for two numbers of one common format, far faster. `None` leaves it to the formula, as it must
/// wherever a signed integer overflows or a float is not finite.
pub type Shortcut = fn(i64, i64) -> Option<i64>;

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
        }
    }
}

/// What an elementwise op computes.
#[derive(Default)]
pub struct Arithmetic {
    formulas: Vec<Formula>,
    shortcuts: Vec<(u32, Shortcut)>,
    mode: Option<fn(&Ir, Op) -> Mode>,
}

impl OpDef {
    /// States the formula of the op's next result.
    pub fn computes(&mut self, formula: Formula) -> &mut Self {
        self.update(|arithmetic: &mut Arithmetic| arithmetic.formulas.push(formula))
    }

    /// Speeds up the formula of a binary op on floats of IEEE 754, or on integers, that are `width` bits wide.
    pub fn shortcut(&mut self, width: u32, shortcut: Shortcut) -> &mut Self {
        self.update(|arithmetic: &mut Arithmetic| arithmetic.shortcuts.push((width, shortcut)))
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
}

/// How far a float result may stray from the one that is computed here. Each allows all that those before it do.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Latitude {
    #[default]
    None,
    /// A zero may have either sign.
    EitherZero,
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
    pub const INDEX: Format = Format { width: 64, float: None, signedness: None };

    /// `None` unless `ty` is an integer, index or float type, and narrow enough to compute with.
    pub fn of(ir: &Ir, ty: Type) -> Option<Format> {
        let signedness = if let TypeKind::Int(_, signedness) = *ir.type_kind(ty) { Some(signedness) } else { None };
        let width = ir.bit_width(ty).filter(|&width| width <= limits::COMPUTED_WIDTH)?;
        Some(Format { width, float: ir.float_kind(ty), signedness })
    }
}

/// A formula with all that it needs to know of one op, so that applying it looks nothing up.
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

    #[inline]
    pub fn apply(&self, values: [&Int; 3]) -> Outcome {
        let operands = Operands { of: self, values };
        let outcome = (self.formula)(&operands);
        if self.mode.flags.no_nans | self.mode.flags.no_infinities {
            return operands.keep_float_promises(outcome?);
        }
        outcome
    }
}

/// The shortcut for `computation`, which is what `op` computes.
pub fn shortcut(ir: &Ir, op: Op, computation: &Computation) -> Option<Shortcut> {
    let Computation { output, mode, .. } = computation;
    let is_plain = !mode.flags.no_unsigned_wrap && mode.rounding.is_none();
    let is_common = matches!(output.float, None | Some(FloatKind::F32 | FloatKind::F64));
    let mut shortcuts = ir.record::<Arithmetic>(op)?.shortcuts.iter();
    shortcuts.find(|(width, _)| is_plain && is_common && *width == output.width).map(|&(_, shortcut)| shortcut)
}

/// Up to three operands as exactly three, by repeating the last.
pub fn padded<T>(operands: &[T]) -> Option<[&T; 3]> {
    let last = operands.last().filter(|_| operands.len() <= 3)?;
    Some([0, 1, 2].map(|position| operands.get(position).unwrap_or(last)))
}

/// One element of each operand. The methods are the vocabulary of formulas.
pub struct Operands<'a> {
    of: &'a Computation,
    values: [&'a Int; 3],
}

impl Operands<'_> {
    pub fn predicate(&self) -> u32 {
        self.of.mode.predicate
    }

    /// An operand, bit for bit.
    pub fn keep(&self, position: usize) -> Outcome {
        Ok(self.values[position].clone())
    }

    /// The second operand if the first is true, else the third.
    pub fn choose(&self) -> Outcome {
        self.keep(if *self.values[0] == Int::Small(0) { 2 } else { 1 })
    }
}

/// An `i1`.
pub fn truth(holds: bool) -> Outcome {
    Ok(Int::Small(-i64::from(holds)))
}
