//! The lowerings to the llvm dialect. Each dialect has a table of patterns, which its own pass and `convert-to-llvm`
//! hand to the conversion driver.

pub mod arith;
mod build;
pub mod cf;
mod descriptors;
pub mod func;
pub mod index;
pub mod math;
pub mod memref;
mod symbols;
mod types;
pub mod ub;
pub mod vector;
pub mod wrappers;

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use super::reconcile_unrealized_casts::reconcile;
use super::{OptionKind, OptionValue, Options, Pass, PassOption};
use crate::dialects::builtin::{MODULE, UNREALIZED_CAST};
use crate::dialects::linalg::is_in_implied_body;
use crate::ir::{Entity, Op, OpSpec, Result, Type, Value, dialect_of, ensure, error, suggest};
use crate::rewrite::{
    Attempt, ConstantFilter, Conversion, ConversionTarget, Legality, Order, Pattern, PatternSet, Rewriter,
    TypeConverter,
};

pub static PASS: Pass = Pass {
    name: "convert-to-llvm",
    summary: "Lowers every dialect that has patterns for llvm in one go, so that no casts are left between them.",
    anchor: None,
    options: &[PassOption {
        name: "filter-dialects",
        summary: "Lower only these dialects, with commas between them.",
        kind: OptionKind::Text(""),
    }],
    run,
};

/// The dialects that `convert-to-llvm` lowers. A row here is what MLIR's `ConvertToLLVMPatternInterface` is.
#[rustfmt::skip]
const DIALECTS: &[&DialectPatterns] = &[
    &arith::PATTERNS,
    &cf::PATTERNS,
    &func::PATTERNS,
    &index::PATTERNS,
    &math::PATTERNS,
    &memref::PATTERNS,
    &ub::PATTERNS,
    &vector::PATTERNS,
];

const INDEX_BITWIDTH: PassOption = PassOption {
    name: "index-bitwidth",
    summary: "The width of the integer that `index` becomes. 0 is the machine's 64.",
    kind: OptionKind::Int(0),
};

/// How one dialect becomes llvm.
struct DialectPatterns {
    dialect: &'static str,
    /// Rewrites some of its ops into others before the conversion starts.
    prepare: fn(&mut Rewriter, Op, &Options) -> Result,
    rows: &'static [&'static [Row]],
}

/// For a dialect whose ops all have a pattern as they are.
fn no_preparation(_: &mut Rewriter, _: Op, _: &Options) -> Result {
    Ok(())
}

/// A pattern, which is one way to say some ops in the llvm dialect.
struct Row {
    ops: &'static [&'static str],
    /// The title of its steps.
    title: &'static str,
    explanation: &'static str,
    /// May rely on the op's operands and results having llvm types. If it declines, it has changed nothing.
    convert: fn(&mut Lowering, Op) -> Attempt,
}

fn run(rewriter: &mut Rewriter, scope: Op, options: &Options) -> Result {
    let mut chosen = Vec::new();
    for name in options.text("filter-dialects").split(',').map(str::trim).filter(|name| !name.is_empty()) {
        let names = DIALECTS.iter().map(|patterns| patterns.dialect);
        let unknown = || error!("there are no patterns that lower `{}` to llvm", name).help(suggest(name, names));
        chosen.push(*DIALECTS.iter().find(|patterns| patterns.dialect == name).ok_or_else(unknown)?);
    }
    lower(rewriter, scope, options, if chosen.is_empty() { DIALECTS } else { &chosen })
}

/// Lowers the ops of `dialects` inside `scope`. What has no pattern stays, with casts between it and the rest.
fn lower(rewriter: &mut Rewriter, scope: Op, options: &Options, dialects: &[&DialectPatterns]) -> Result {
    let index_width = match options.find(INDEX_BITWIDTH.name) {
        Some(&OptionValue::Int(width)) if width != 0 => width,
        _ => 64,
    };
    ensure!((8..=64).contains(&index_width), "`index-bitwidth` must be from 8 to 64, but is {}", index_width);
    dialects.iter().try_for_each(|patterns| (patterns.prepare)(rewriter, scope, options))?;
    let names = dialects.iter().map(|patterns| patterns.dialect).collect();
    let shared = Shared { options: options.clone(), index: rewriter.int_type(index_width as u32), dialects: names };
    let first = rewriter.op_count();
    conversion(Arc::new(shared), dialects).run(rewriter, scope)?;
    let cast = rewriter.name(UNREALIZED_CAST);
    let is_new_cast = |&op: &Op| rewriter.op_kind(op) == cast && !rewriter.is_erased(op);
    let casts: Vec<Op> = (first..rewriter.op_count()).map(Op::from_index).filter(is_new_cast).collect();
    reconcile(rewriter, &casts, first)
}

fn conversion(shared: Arc<Shared>, dialects: &[&DialectPatterns]) -> Conversion {
    let mut patterns = PatternSet::default();
    for row in dialects.iter().flat_map(|patterns| patterns.rows).copied().flatten() {
        let shared = shared.clone();
        let convert = move |rewriter: &mut Rewriter, op| (row.convert)(&mut Lowering { rewriter, shared: &shared }, op);
        patterns = patterns.with(row.ops, Pattern::from_closure(row.title, row.explanation, convert));
    }
    let others = |ir: &_, op| if is_in_implied_body(ir, op) { Legality::Legal } else { Legality::Unknown };
    let target =
        ConversionTarget::default().legal(&["llvm", MODULE, UNREALIZED_CAST]).dynamic(&["arith", "math"], others);
    // In MLIR, the pass for `cf` is the only one that does not fold the ops which it has no patterns for.
    let target = match shared.dialects[..] {
        ["cf"] => ConversionTarget::default().legal(&[ConversionTarget::OTHER_OPS]).dynamic(&["cf"], others),
        _ => target,
    };
    let index = shared.index;
    Conversion {
        types: Some(TypeConverter::new(move |ir, ty| Ok([types::convert(ir, index, ty)?].into()))),
        order: Order::Dominance,
        accepts_constant: constant_filter(&shared.dialects),
        ..Conversion::new(target, patterns)
    }
}

/// A fold may make only the constants that the pass goes on to lower.
fn constant_filter(dialects: &[&str]) -> ConstantFilter {
    fn is_of(rewriter: &Rewriter, constant: &OpSpec, dialect: &str) -> bool {
        dialect_of(constant.name) == dialect && rewriter.convert_types(&constant.results).is_ok()
    }
    match dialects {
        ["arith"] => |rewriter, constant| is_of(rewriter, constant, "arith"),
        ["index"] => |rewriter, constant| is_of(rewriter, constant, "index"),
        ["ub"] => |rewriter, constant| is_of(rewriter, constant, "ub"),
        [_] => |_, _| false,
        _ => |rewriter, constant| rewriter.convert_types(&constant.results).is_ok(),
    }
}

/// What the patterns of one run have in common.
struct Shared {
    options: Options,
    /// What `index` becomes.
    index: Type,
    dialects: Vec<&'static str>,
}

/// A rewriter that also builds llvm ops.
struct Lowering<'r, 'a> {
    rewriter: &'r mut Rewriter<'a>,
    shared: &'r Shared,
}

impl Lowering<'_, '_> {
    // These two are the rewriter's own. Unlike those, they can be given a spec that is built from `self`.
    fn insert(&mut self, spec: OpSpec) -> Op {
        self.rewriter.insert(spec)
    }

    fn insert_value(&mut self, spec: OpSpec) -> Value {
        self.rewriter.insert_value(spec)
    }

    /// Whether an option is on. Under `convert-to-llvm`, which does not have it, it is off.
    fn flag(&self, name: &str) -> bool {
        self.shared.options.find(name) == Some(&OptionValue::Flag(true))
    }

    /// Whether this run has the patterns for the dialect of `op`.
    fn lowers(&self, op: Op) -> bool {
        self.shared.dialects.contains(&dialect_of(self.op_name(op)))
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
