//! The `builtin` dialect: modules, and the cast that stands between two halves of a conversion.

mod formerly;
mod semantics;
mod upgrades;

use super::constraints::ANY;
use crate::ir::{Arity, AttrConstraint, Dialect, Ir, Op, OpSpec, Result, Trait, Value, bail, ensure};
use crate::rewrite::{Fold, Folded};
use crate::syntax::{Parser, Printer, RegionStyle, TokenKind};

pub const MODULE: &str = "builtin.module";
pub const UNREALIZED_CAST: &str = "builtin.unrealized_conversion_cast";

pub(super) fn define(d: &mut Dialect) {
    d.add(formerly::FORMER_SPELLINGS);

    d.op(MODULE, "Holds functions, globals and other symbols.")
        .optional_prop("sym_name", AttrConstraint::SymbolName)
        .optional_prop("sym_visibility", AttrConstraint::String)
        .region("bodyRegion", Arity::One)
        .traits(&[Trait::IsolatedFromAbove, Trait::Symbol, Trait::SymbolTable, Trait::AffineScope])
        .traits(&[Trait::GraphRegions, Trait::NoTerminator, Trait::NoRegionArguments])
        .syntax(parse_module, print_module)
        .default_dialect("builtin")
        .verify(verify_module);

    d.op(UNREALIZED_CAST, "Stands for a conversion of types that a later pass is to remove.")
        .operands("inputs", ANY)
        .results("outputs", ANY)
        .format("($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict")
        .cast_like()
        .inlinable()
        .pure()
        .verify(verify_cast)
        .fold(
            "Drop a cast to the same type",
            "The values already have the types that they are cast to.",
            "operands that have the results' types",
            |ir, op| fold_to(ir, op, ir.operands(op)),
        )
        .fold(
            "Cancel a pair of casts",
            "It casts all the results of another cast back to what they were.",
            "all the results of a cast the other way as its operands",
            cancel_casts,
        );
    semantics::define(d);
}

fn parse_module<'a>(parser: &mut Parser<'a>, spec: &mut OpSpec<'a>) -> Result {
    if parser.at_kind(TokenKind::Symbol) {
        let name = parser.symbol_name()?;
        spec.props.push(("sym_name", parser.ir.string_attr(&name)));
    }
    parser.attr_dict_with_keyword(spec)?;
    let body = parser.region(&[])?;
    if parser.ir.entry_block(body).is_none() {
        parser.ir.append_block(body, &[], Default::default());
    }
    spec.regions.push(body);
    Ok(())
}

fn print_module(printer: &mut Printer, op: Op) {
    let ir = printer.ir;
    if let Some(name) = ir.symbol_name(op) {
        printer.text(" ").symbol_name(name);
    }
    printer.attr_dict_with_keyword(op, &["sym_name"]).text(" ").region(ir.regions(op)[0], RegionStyle::FULL);
}

fn verify_module(ir: &Ir, op: Op) -> Result {
    match ir.entries(ir.attrs(op)).iter().map(|entry| ir.text(entry.name)).find(|name| !name.contains('.')) {
        Some(name) => bail!("takes only attributes that start with a dialect's name, and `{}` does not", name),
        None => Ok(()),
    }
}

fn verify_cast(ir: &Ir, op: Op) -> Result {
    ensure!(!ir.results(op).is_empty(), "needs at least one result");
    Ok(())
}

/// Folds a cast to `values`, if they have the types of its results.
fn fold_to(ir: &Ir, op: Op, values: &[Value]) -> Option<Fold> {
    (ir.types_of(values) == ir.types_of(ir.results(op)))
        .then(|| Fold::Results(values.iter().copied().map(Folded::Value).collect()))
}

fn cancel_casts(ir: &mut Ir, op: Op) -> Option<Fold> {
    let inner = ir.defined_by(*ir.operands(op).first()?, UNREALIZED_CAST)?;
    fold_to(ir, op, ir.operands(inner)).filter(|_| ir.results(inner) == ir.operands(op))
}
