//! What each pass on the way to the llvm dialect declares: the ops that it removes, and those that it may make.
//!
//! No order is written down. A pass has to run before another if it may make what the other removes.

use crate::dialects::builtin::{MODULE, UNREALIZED_CAST};
use crate::ir::{Ir, Op, Trait, dialect_of};

/// An op's name, a dialect's, or one of the two below.
type Kind = &'static str;

/// Any op with a tensor among its types, which is of no other kind.
const ON_TENSORS: Kind = "on tensors";
/// The same, where the op is a scalar one that is applied to each element.
const ELEMENTWISE: Kind = "elementwise on tensors";

pub struct Lowering {
    /// As a pipeline spells it, with the options that it needs.
    pub pass: &'static str,
    removes: &'static [Kind],
    makes: &'static [Kind],
    /// What must be gone before it runs, though no pass makes its ops from those.
    waits_for: &'static [Kind],
    /// A pass that goes with it wherever that one succeeds.
    pub companion: Option<&'static str>,
}

const fn lowering(pass: &'static str, removes: &'static [Kind], makes: &'static [Kind]) -> Lowering {
    Lowering { pass, removes, makes, waits_for: &[], companion: None }
}

const CASTS: &[Kind] = &[UNREALIZED_CAST];
const VIEWS: &[Kind] = &["memref.subview", "memref.expand_shape", "memref.collapse_shape"];

/// Of two passes that are both free to run, the one that stands first here does.
#[rustfmt::skip]
pub static LOWERINGS: &[Lowering] = &[
    lowering("test-transform-dialect-erase-schedule", &["transform"], &[]),
    lowering("convert-elementwise-to-linalg", &[ELEMENTWISE], &[ON_TENSORS]),
    Lowering {
        companion: Some("buffer-deallocation-pipeline"),
        ..lowering("one-shot-bufferize{bufferize-function-boundaries}", &[ON_TENSORS], &["bufferization", "linalg", "memref", "vector", "scf", "affine"])
    },
    lowering("convert-bufferization-to-memref", &["bufferization"], &["memref", "scf", "func"]),
    lowering("convert-linalg-to-loops", &["linalg"], &["scf", "affine", "memref.load", "math"]),
    lowering("expand-realloc", &["memref.realloc"], &["scf", "memref.subview"]),
    lowering("lower-vector-mask", &["vector.mask"], &["vector.transfer_read", "vector.multi_reduction"]),
    lowering("lower-vector-multi-reduction", &["vector.multi_reduction"], &["vector.reduction"]),
    lowering("convert-vector-to-scf", &["vector.transfer_read", "vector.transfer_write", "vector.print"], &["scf", "affine", "memref.alloca", "vector.extract"]),
    lowering("expand-strided-metadata", VIEWS, &["affine", "memref.reinterpret_cast"]),
    lowering("lower-affine", &["affine"], &["scf", "arith", "memref.load", "vector.load"]),
    lowering("convert-scf-to-cf", &["scf"], &["cf", "arith"]),
    lowering("arith-expand", &["arith.scaling_extf", "arith.scaling_truncf"], &["arith.mulf"]),
    lowering("convert-math-to-libm", &["math.erf", "math.erfc", "math.cbrt", "math.acosh", "math.asinh", "math.atanh"], &["func", "arith", "vector.extract"]),
    Lowering { waits_for: &["scf"], ..lowering("convert-vector-to-llvm", &["vector"], &["arith", "ub", "memref.dim", UNREALIZED_CAST]) },
    lowering("convert-math-to-llvm", &["math"], CASTS),
    Lowering { waits_for: &["scf"], ..lowering("finalize-memref-to-llvm", &["memref"], CASTS) },
    lowering("convert-arith-to-llvm", &["arith"], CASTS),
    lowering("convert-index-to-llvm", &["index"], CASTS),
    lowering("convert-ub-to-llvm", &["ub"], CASTS),
    lowering("convert-cf-to-llvm", &["cf"], CASTS),
    Lowering { waits_for: &[ON_TENSORS], ..lowering("convert-func-to-llvm", &["func"], CASTS) },
    lowering("reconcile-unrealized-casts", CASTS, &[]),
];

impl Lowering {
    pub fn named(name: &str) -> Option<&'static Lowering> {
        LOWERINGS.iter().find(|lowering| lowering.name() == name)
    }

    pub fn name(&self) -> &'static str {
        self.pass.split('{').next().unwrap_or_default()
    }

    pub fn removes(&self, kind: &str) -> bool {
        self.removes.iter().any(|&removed| removed == kind || removed == dialect_of(kind))
    }

    /// Whether this pass is better run before `other`.
    pub fn precedes(&self, other: &Lowering) -> bool {
        let mut reached = vec![self];
        for next in 0.. {
            let Some(&earlier) = reached.get(next) else { break };
            let is_new = |later: &Lowering| reached.iter().all(|known| known.pass != later.pass);
            let fed: Vec<_> = LOWERINGS.iter().filter(|later| is_new(later) && earlier.feeds(later)).collect();
            reached.extend(fed);
        }
        reached[1..].iter().any(|later| later.pass == other.pass)
    }

    fn feeds(&self, other: &Lowering) -> bool {
        overlap(self.makes, other.removes) || overlap(self.removes, other.waits_for)
    }
}

fn overlap(some: &[Kind], others: &[Kind]) -> bool {
    let meet = |one: Kind, other: Kind| one == other || dialect_of(one) == other || dialect_of(other) == one;
    some.iter().any(|one| others.iter().any(|other| meet(one, other)))
}

/// The kind of an op that cannot be translated to LLVM IR as it is.
pub fn kind_to_lower(ir: &Ir, op: Op) -> Option<&str> {
    let name = ir.op_name(op);
    if name == MODULE || dialect_of(name) == "llvm" {
        return None;
    }
    let is_elementwise = || ir.has_trait(op, Trait::Elementwise) && matches!(dialect_of(name), "arith" | "math");
    Some(match name != UNREALIZED_CAST && ir.has_tensor_semantics(op) {
        true if is_elementwise() => ELEMENTWISE,
        true => ON_TENSORS,
        false => name,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::passes::PASSES;

    #[test]
    fn each_lowering_is_a_pass_and_no_two_have_to_precede_one_another() {
        for lowering in LOWERINGS {
            for name in [lowering.name()].into_iter().chain(lowering.companion) {
                assert!(PASSES.iter().any(|pass| pass.name == name), "{name}");
            }
            let circle = LOWERINGS.iter().find(|other| lowering.precedes(other) && other.precedes(lowering));
            assert_eq!(circle.map(Lowering::name), None, "{}", lowering.name());
        }
    }
}
