//! The functions of the math library that terms can call.

use super::Round;

macro_rules! functions {
    ($($name:ident $routine:expr,)*) => {
        /// A function of one float.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Function { $($name),* }

        impl Function {
            pub(super) fn routine(self) -> fn(f64) -> f64 {
                match self { $(Function::$name => $routine),* }
            }
        }
    };
}

functions! {
    Acos libm::acos,
    Acosh libm::acosh,
    Asin libm::asin,
    Asinh libm::asinh,
    Atan libm::atan,
    Atanh libm::atanh,
    Cbrt libm::cbrt,
    Ceil libm::ceil,
    Cos libm::cos,
    Cosh libm::cosh,
    Erf libm::erf,
    Erfc libm::erfc,
    Exp libm::exp,
    Exp2 libm::exp2,
    Expm1 libm::expm1,
    Floor libm::floor,
    Log libm::log,
    Log10 libm::log10,
    Log1p libm::log1p,
    Log2 libm::log2,
    Round libm::round,
    RoundEven libm::rint,
    Rsqrt |value| 1.0 / libm::sqrt(value),
    RsqrtAsF32 |value| (1.0 / libm::sqrtf(value as f32)).into(),
    Sin libm::sin,
    Sinh libm::sinh,
    Sqrt libm::sqrt,
    Tan libm::tan,
    Tanh libm::tanh,
    Trunc libm::trunc,
}

impl Function {
    /// How it rounds, if all that it does is round to a whole number.
    pub fn direction(self) -> Option<Round> {
        match self {
            Function::Ceil => Some(Round::TowardPositive),
            Function::Floor => Some(Round::TowardNegative),
            Function::Round => Some(Round::NearestTiesToAway),
            Function::RoundEven => Some(Round::NearestTiesToEven),
            Function::Trunc => Some(Round::TowardZero),
            _ => None,
        }
    }
}
