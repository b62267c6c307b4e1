//! `convert-to-emitc`: arith, func, scf and memref become the ops of C, one op at a time.
//!
//! The program is valid after every step, because an `unrealized_conversion_cast` stands wherever a converted op
//! meets one that is not (see [`bridges`]). What has no conversion stays, with a remark.

mod affine_operands;
mod allocations;
mod branches;
mod build;
mod facts;
mod floats;
mod folding;
mod functions;
mod globals;
mod integers;
mod loops;
mod materializations;
pub mod math;
mod memory;
mod types;
mod views;

use std::ops::{Deref, DerefMut};

use rustc_hash::FxHashSet;

use self::facts::{Facts, symbol_prop};
use super::{OptionKind, Options, Pass, PassOption};
use crate::dialects::linalg::is_in_implied_body;
use crate::ir::{Diagnostic, Ir, Message, Op, Result, Severity, Trait, dialect_of, msg};
use crate::rewrite::{Attempt, Declined, Rewriter, decline, require};

pub static PASS: Pass = Pass {
    name: "convert-to-emitc",
    summary: "Turns arith, func, scf and memref into EmitC, whose ops are those of C.",
    anchor: None,
    options: &[PassOption {
        name: "complete",
        summary: "Go on where MLIR stops, to C that compiles: views and heap buffers as pointers, all of math.",
        kind: OptionKind::Flag(false),
    }],
    run,
};

/// One way to say some ops in C.
struct Conversion {
    ops: &'static [&'static str],
    /// The title of its steps.
    title: &'static str,
    explanation: &'static str,
    /// May rely on the op's operands and results having C types. If it declines, it has changed nothing.
    convert: fn(&mut Lowering, Op) -> Attempt,
}

const CONVERSIONS: &[&[Conversion]] = &[
    functions::CONVERSIONS,
    globals::CONVERSIONS,
    integers::CONVERSIONS,
    floats::CONVERSIONS,
    allocations::CONVERSIONS,
    memory::CONVERSIONS,
    views::CONVERSIONS,
    loops::CONVERSIONS,
    branches::CONVERSIONS,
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

/// A rewriter, and what the conversions share.
struct Lowering<'r, 'a> {
    rw: &'r mut Rewriter<'a>,
    is_complete: bool,
    bridges: materializations::Bridges,
    facts: Facts,
    /// The constants that a fold made by itself, of which MLIR's conversion never hears.
    unseen_by_mlir: FxHashSet<Op>,
}

fn run(rw: &mut Rewriter, scope: Op, options: &Options) -> Result {
    let is_complete = options.flag("complete");
    let (bridges, facts, unseen_by_mlir) = Default::default();
    let mut lowering = Lowering { rw, is_complete, bridges, facts, unseen_by_mlir };
    lowering.fold_all(scope)?;
    lowering.facts = Facts::of(&lowering, scope);
    let (pinned, mut left) = (affine_operands::pinned_ops(&lowering, scope), Vec::new());
    for op in lowering.walk(scope).into_iter().skip(1) {
        if !lowering.is_erased(op) && !is_c_already(&lowering, op) && !is_in_implied_body(&lowering, op) {
            left.extend(lowering.convert(op, pinned.get(&op))?.err().map(|reason| (op, reason)));
        }
    }
    for (op, reason) in left {
        remark_on(rw, op, reason);
    }
    Ok(())
}

fn is_c_already(ir: &Ir, op: Op) -> bool {
    dialect_of(ir.op_name(op)) == "emitc" || PRINTABLE.contains(&ir.op_name(op))
}

/// Declines what would make an op that stays invalid.
fn check_surroundings(ir: &Ir, op: Op, affine_user: Option<&Op>) -> Attempt {
    if let Some(&user) = affine_user {
        decline!("an operand of an {} would no longer be affine; `lower-affine` should run first", user);
    }
    let is_in_atomic = ir.ancestors(op).any(|outer| ir.is(outer, "memref.generic_atomic_rmw"));
    require!(!is_in_atomic, "the atomic update around it allows only ops that are known to have no effects");
    Ok(())
}

/// A terminator goes with the op around it, and so needs no word of its own.
fn remark_on(rw: &mut Rewriter, op: Op, reason: Declined) {
    let ends_a_region = rw.has_trait(op, Trait::Terminator) && rw.successors(op).is_empty();
    if rw.is_erased(op) || ends_a_region && dialect_of(rw.op_name(op)) != "ub" {
        return;
    }
    let remedy = REMEDIES.iter().find(|remedy| rw.op_name(op).starts_with(remedy.0));
    let help: Option<Message> = remedy.map(|remedy| msg!("run `{}` first", remedy.1));
    let remark = Diagnostic::new(Severity::Remark, msg!("{} is not converted, because {}", op, reason.reason()));
    let loc = rw.loc(op);
    rw.report(remark.at(loc).help(help));
}

impl Lowering<'_, '_> {
    fn convert(&mut self, op: Op, affine_user: Option<&Op>) -> Result<Attempt> {
        let name = self.op_name(op);
        let mut all = CONVERSIONS.iter().copied().flatten();
        let Some(conversion) = all.find(|it| it.ops.contains(&name)).or_else(|| math::conversion(name)) else {
            let reason =
                symbol_prop(self, op).map_or("nothing here says it in C", |_| "what it names is not converted");
            return Ok(self.check_types(op).and(Err(reason.into())));
        };
        self.focus(op);
        let attempt = self
            .check_types(op)
            .and(check_surroundings(self, op, affine_user))
            .and_then(|()| (conversion.convert)(self, op));
        if attempt.is_ok() {
            self.remove_spent_ops();
            self.valid_step(conversion.title, |_| conversion.explanation.into())?;
        }
        Ok(attempt)
    }

    fn check_types(&self, op: Op) -> Attempt {
        let values = self.operands(op).iter().chain(self.results(op));
        values.into_iter().try_for_each(|&value| self.c_type(self.type_of(value)).map(drop))
    }

    /// Declines what MLIR does not convert, unless the option asks for it.
    fn go_beyond_mlir(&self) -> Attempt {
        require!(self.is_complete, "MLIR stops short of it; the option `complete` goes on");
        Ok(())
    }
}

impl<'a> Deref for Lowering<'_, 'a> {
    type Target = Rewriter<'a>;

    fn deref(&self) -> &Rewriter<'a> {
        self.rw
    }
}

impl<'a> DerefMut for Lowering<'_, 'a> {
    fn deref_mut(&mut self) -> &mut Rewriter<'a> {
        self.rw
    }
}
