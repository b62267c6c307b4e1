//! The functions of `<math.h>`, each of which computes what an op does.

use crate::exec::scalar::{Computation, Format};
use crate::ir::{FloatKind, Ir, Signedness};

/// The functions that the `math` dialect calls otherwise. Those for `float` end in one more `f`.
const RENAMED: [(&str, &str); 7] = [
    ("fabs", "math.absf"),
    ("pow", "math.powf"),
    ("rint", "math.roundeven"),
    ("nearbyint", "math.roundeven"),
    ("fmod", "arith.remf"),
    ("fmax", "arith.maxnumf"),
    ("fmin", "arith.minnumf"),
];

/// What the function `name` computes, if there is one that takes `arity` arguments.
pub fn libm_function(ir: &Ir, name: &str, arity: usize) -> Option<Computation> {
    let known = |name: &str| {
        let renamed = RENAMED.iter().find(|row| row.0 == name).map(|row| row.1.to_owned());
        ir.registry().op(&renamed.unwrap_or_else(|| format!("math.{name}")))
    };
    let (def, kind) = match name.strip_suffix('f').and_then(known) {
        Some(def) => (def, FloatKind::F32),
        None => (known(name)?, FloatKind::F64),
    };
    // The rest of `math` works on integers, or is not in C.
    let is_in_c = def.prop_def("fastmath").is_some() && def.results.len() == 1 && def.name != "math.fpowi";
    let computation = Computation::named(ir, &def.name, Format::of_float(kind));
    let mut computation = computation.filter(|_| is_in_c && def.operands.len() == arity)?;
    if def.name.starts_with("math.is") {
        computation.output = Format { signedness: Some(Signedness::Signless), ..Format::BIT };
    }
    Some(computation)
}
