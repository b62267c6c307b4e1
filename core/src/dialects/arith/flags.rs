//! The flags and keywords that change what an op computes.

use crate::exec::scalar::{Flags, Latitude, Mode, Round};
use crate::ir::{EnumDef, Ir, Op};

pub const NO_NANS: u32 = 2;
pub const NO_INFINITIES: u32 = 4;
pub const NO_SIGNED_ZEROS: u32 = 8;
const REASSOCIATION: u32 = 1;
const RECIPROCAL: u32 = 16;
const CONTRACTION: u32 = 32;
pub const APPROXIMATE_FUNCTIONS: u32 = 64;

pub static FAST_MATH: EnumDef = EnumDef::flags(
    "arith.fastmath",
    ",",
    &[
        ("none", 0),
        ("fast", 127),
        ("reassoc", REASSOCIATION),
        ("nnan", NO_NANS),
        ("ninf", NO_INFINITIES),
        ("nsz", NO_SIGNED_ZEROS),
        ("arcp", RECIPROCAL),
        ("contract", CONTRACTION),
        ("afn", APPROXIMATE_FUNCTIONS),
    ],
);

pub const NO_SIGNED_WRAP: u32 = 1;
pub const NO_UNSIGNED_WRAP: u32 = 2;

pub static OVERFLOW: EnumDef =
    EnumDef::flags("arith.overflow", ", ", &[("none", 0), ("nsw", NO_SIGNED_WRAP), ("nuw", NO_UNSIGNED_WRAP)]);

pub static ROUNDING: EnumDef = EnumDef::new(
    "arith.rounding",
    &[("to_nearest_even", 0), ("downward", 1), ("upward", 2), ("toward_zero", 3), ("to_nearest_away", 4)],
);

/// In the order of [`ROUNDING`].
const DIRECTIONS: [Round; 5] = [
    Round::NearestTiesToEven,
    Round::TowardNegative,
    Round::TowardPositive,
    Round::TowardZero,
    Round::NearestTiesToAway,
];

macro_rules! atomic_kinds {
    ($($value:literal $keyword:literal $op:expr,)*) => {
        /// How an atomic update or a reduction combines two values. An `i64` stands for it.
        pub static ATOMIC_KIND: EnumDef =
            EnumDef::new("arith.atomic_rmw_kind", &[$(($keyword, $value)),*]);

        /// The op that combines two values as `kind` does; none for `assign`.
        pub fn atomic_op_name(kind: u32) -> Option<&'static str> {
            match kind {
                $($value => $op,)*
                _ => None,
            }
        }
    };
}

atomic_kinds! {
    0 "addf" Some("arith.addf"),
    1 "addi" Some("arith.addi"),
    2 "andi" Some("arith.andi"),
    3 "assign" None,
    4 "maximumf" Some("arith.maximumf"),
    5 "maxnumf" Some("arith.maxnumf"),
    6 "maxs" Some("arith.maxsi"),
    7 "maxu" Some("arith.maxui"),
    8 "minimumf" Some("arith.minimumf"),
    9 "minnumf" Some("arith.minnumf"),
    10 "mins" Some("arith.minsi"),
    11 "minu" Some("arith.minui"),
    12 "mulf" Some("arith.mulf"),
    13 "muli" Some("arith.muli"),
    14 "ori" Some("arith.ori"),
    15 "xori" Some("arith.xori"),
}

pub fn fast_math_of(ir: &Ir, op: Op) -> u32 {
    flags_of(ir, op, "fastmath")
}

pub fn overflow_flags_of(ir: &Ir, op: Op) -> u32 {
    flags_of(ir, op, "overflowFlags")
}

fn flags_of(ir: &Ir, op: Op, prop: &str) -> u32 {
    ir.prop(op, prop).and_then(|flags| ir.as_enum(flags)).unwrap_or(0)
}

pub(super) fn read_mode(ir: &Ir, op: Op) -> Mode {
    let (fast_math, overflow) = (fast_math_of(ir, op), overflow_flags_of(ir, op));
    Mode {
        predicate: ir.int_prop(op, "predicate").unwrap_or(0) as u32,
        rounding: ir.int_prop(op, "roundingmode").and_then(|mode| DIRECTIONS.get(mode as usize).copied()),
        flags: Flags {
            no_signed_wrap: overflow & NO_SIGNED_WRAP != 0,
            no_unsigned_wrap: overflow & NO_UNSIGNED_WRAP != 0,
            is_exact: ir.prop(op, "isExact").is_some(),
            no_nans: fast_math & NO_NANS != 0,
            no_infinities: fast_math & NO_INFINITIES != 0,
            fast_math,
            latitude: latitude(ir.op_name(op), fast_math),
        },
    }
}

/// What the flags `fast_math` allow the op called `name`.
pub fn latitude(name: &str, fast_math: u32) -> Latitude {
    let approximating = match name {
        "arith.negf" | "arith.maximumf" | "arith.minimumf" | "arith.maxnumf" | "arith.minnumf" => 0,
        "math.absf" | "math.copysign" => 0,
        "arith.addf" | "arith.subf" | "arith.mulf" | "arith.extf" | "arith.truncf" => REASSOCIATION | CONTRACTION,
        "arith.divf" => REASSOCIATION | RECIPROCAL | APPROXIMATE_FUNCTIONS,
        _ => REASSOCIATION | RECIPROCAL | CONTRACTION | APPROXIMATE_FUNCTIONS,
    };
    match name {
        _ if fast_math & approximating != 0 => Latitude::Approximate,
        _ if fast_math & NO_SIGNED_ZEROS != 0 => Latitude::UnsignedZeros,
        "arith.minnumf" | "arith.maxnumf" => Latitude::EitherZero,
        _ => Latitude::None,
    }
}
