//! `convert-to-emitc`: arith, func, scf and memref become the ops of C. What has no pattern stays, with a remark.

mod affine_operands;
mod allocations;
mod branches;
mod build;
mod descriptors;
mod facts;
mod floats;
mod functions;
mod globals;
mod integers;
mod loops;
pub mod math;
mod memory;
pub mod partial;
mod types;
mod views;

use std::ops::{Deref, DerefMut};
use std::sync::{Arc, OnceLock};

use self::facts::{Facts, symbol_prop};
use self::types::Mode;
use super::{OptionKind, Options, Pass, PassOption};
use crate::dialects::func;
use crate::dialects::linalg::is_in_implied_body;
use crate::ir::{Diagnostic, Ir, Message, Op, OpSpec, Result, Severity, Trait, dialect_of, msg};
use crate::rewrite::{
    Attempt, Conversion, ConversionTarget, Declined, Legality, Order, Pattern, PatternSet, Rewriter, TypeConverter,
    decline, require,
};

pub static PASS: Pass = Pass {
    name: "convert-to-emitc",
    summary: "Turns arith, func, scf and memref into EmitC, whose ops are those of C.",
    anchor: None,
    options: &[PassOption {
        name: "complete",
        summary: "Go on where MLIR stops, to C that compiles: views and heap buffers as pointers, dynamic shapes, all of math.",
        kind: OptionKind::Flag(false),
    }],
    run,
};

/// A pattern, which is one way to say some ops in C.
struct Row {
    ops: &'static [&'static str],
    /// The title of its steps.
    title: &'static str,
    explanation: &'static str,
    /// May rely on the op's operands and results having C types. If it declines, it has changed nothing.
    convert: fn(&mut Lowering, Op) -> Attempt,
}

const PATTERNS: &[&[Row]] = &[
    functions::PATTERNS,
    globals::PATTERNS,
    integers::PATTERNS,
    floats::PATTERNS,
    allocations::PATTERNS,
    memory::PATTERNS,
    views::PATTERNS,
    descriptors::PATTERNS,
    loops::PATTERNS,
    branches::PATTERNS,
];

/// The ops that C is printed from as they are.
const PRINTABLE: &[&str] = &["builtin.module", "builtin.unrealized_conversion_cast", "cf.br", "cf.cond_br"];

/// The pass that removes what has no conversion, by dialect or by op.
const REMEDIES: &[(&str, &str)] = &[
    ("affine", "lower-affine"),
    ("linalg", "convert-linalg-to-loops"),
    ("arith.ceildiv", "arith-expand"),
    ("arith.floordiv", "arith-expand"),
    ("arith.max", "arith-expand"),
    ("arith.min", "arith-expand"),
    ("scf.execute_region", "canonicalize"),
];

fn run(rewriter: &mut Rewriter, scope: Op, options: &Options) -> Result {
    let mode = Mode { is_complete: options.flag("complete"), converts_index: true, converts_buffers: true };
    let target = target(|_| Legality::Illegal).dynamic(&[func::FUNC, func::CALL], move |ir, op| {
        if mode.is_complete && functions::gives_a_tuple(ir, mode, op) { Legality::Legal } else { Legality::Illegal }
    });
    conversion(rewriter, scope, mode, target, None).run(rewriter, scope)
}

/// `legality` is asked with the name of each op that is not C already.
fn target(legality: impl Fn(&str) -> Legality + Send + Sync + 'static) -> ConversionTarget {
    let decide = move |ir: &Ir, op| match legality(ir.op_name(op)) {
        _ if is_in_implied_body(ir, op) => Legality::Legal,
        Legality::Illegal if PRINTABLE.contains(&ir.op_name(op)) => Legality::Unknown,
        legality => legality,
    };
    ConversionTarget::default().legal(&["emitc"]).dynamic(&[ConversionTarget::OTHER_OPS], decide)
}

/// The conversion of what is in `scope`, by all patterns or by those for the ops of one `dialect`.
fn conversion(ir: &Ir, scope: Op, mode: Mode, target: ConversionTarget, dialect: Option<&str>) -> Conversion {
    let shared = Arc::new(Shared { mode, scope, first_new: ir.op_count(), facts: OnceLock::new() });
    let is_chosen = |name: &str| dialect.is_none_or(|dialect| dialect_of(name) == dialect);
    let rows = PATTERNS.iter().copied().flatten().map(|row| (row.ops.to_vec(), row));
    let mut patterns = PatternSet::default();
    for (mut roots, row) in rows.chain([(math::library_ops(), &math::CALL)]) {
        let shared = shared.clone();
        let convert = move |rewriter: &mut Rewriter, op| {
            let lowering = &mut shared.lowering(rewriter);
            lowering.check_surroundings(op).and_then(|()| (row.convert)(lowering, op))
        };
        roots.retain(|root| is_chosen(root));
        patterns = patterns.with(&roots, Pattern::from_closure(row.title, row.explanation, convert));
    }
    Conversion {
        types: Some(type_converter(shared)),
        order: Order::AsWritten,
        accepts_constant: if is_chosen("arith") { is_constant_of_c } else { |_, _| false },
        complain: remark_on,
        ..Conversion::new(target, patterns)
    }
}

fn type_converter(shared: Arc<Shared>) -> TypeConverter {
    let mode = shared.mode;
    let converter = TypeConverter::new(move |ir, ty| mode.c_types(ir, ty));
    // Only a buffer can have become another type than the converter's. C has no cast from a pointer to an array.
    converter.with_materialization(move |rewriter, buffer, wanted| {
        mode.is_complete.then(|| {
            let mut lowering = shared.lowering(rewriter);
            let pointer = lowering.decayed(buffer[0]);
            [lowering.cast(pointer, wanted[0])].into()
        })
    })
}

fn is_constant_of_c(rewriter: &Rewriter, constant: &OpSpec) -> bool {
    constant.name == "arith.constant" && rewriter.convert_types(&constant.results).is_ok()
}

/// A terminator goes with the op around it, and so needs no word of its own.
fn remark_on(ir: &Ir, op: Op, reason: Declined) -> Option<Diagnostic> {
    let ends_a_region = ir.has_trait(op, Trait::Terminator) && ir.successors(op).is_empty();
    if ends_a_region && dialect_of(ir.op_name(op)) != "ub" {
        return None;
    }
    let remedy = REMEDIES.iter().find(|remedy| ir.op_name(op).starts_with(remedy.0));
    let help: Option<Message> = remedy.map(|remedy| msg!("run `{}` first", remedy.1));
    let remark = Diagnostic::new(Severity::Remark, msg!("{} is not converted, because {}", op, reason.reason()));
    Some(remark.at(ir.loc(op)).help(help))
}

/// What the patterns of one run have in common.
struct Shared {
    mode: Mode,
    scope: Op,
    /// The number of the first op that the run makes.
    first_new: usize,
    /// Found when the first pattern is tried, which is after all folds.
    facts: OnceLock<Facts>,
}

impl Shared {
    fn lowering<'r, 'a>(&'r self, rewriter: &'r mut Rewriter<'a>) -> Lowering<'r, 'a> {
        let facts = self.facts.get_or_init(|| Facts::of(rewriter, self.scope, self.first_new));
        Lowering { rewriter, mode: self.mode, facts }
    }
}

/// A rewriter that also builds the ops of C.
struct Lowering<'r, 'a> {
    rewriter: &'r mut Rewriter<'a>,
    mode: Mode,
    facts: &'r Facts,
}

impl Lowering<'_, '_> {
    /// Declines what would make an op that stays invalid.
    fn check_surroundings(&self, op: Op) -> Attempt {
        // The pattern for a function or a global takes along the ops that name it.
        require!(symbol_prop(self, op).is_none(), "what it names is not converted");
        if let Some(user) = self.facts.affine_user(op) {
            decline!("an operand of an {} would no longer be affine; `lower-affine` should run first", user);
        }
        let is_in_atomic = self.ancestors(op).any(|outer| self.is(outer, "memref.generic_atomic_rmw"));
        require!(!is_in_atomic, "the atomic update around it allows only ops that are known to have no effects");
        Ok(())
    }

    /// Declines what MLIR does not convert, unless the option asks for it.
    fn go_beyond_mlir(&self) -> Attempt {
        require!(self.mode.is_complete, "MLIR stops short of it; `convert-to-emitc=complete` goes on");
        Ok(())
    }
}

impl<'a> Deref for Lowering<'_, 'a> {
    type Target = Rewriter<'a>;

    fn deref(&self) -> &Rewriter<'a> {
        self.rewriter
    }
}

impl<'a> DerefMut for Lowering<'_, 'a> {
    fn deref_mut(&mut self) -> &mut Rewriter<'a> {
        self.rewriter
    }
}
