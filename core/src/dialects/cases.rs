//! The cases of `scf.index_switch` and `emitc.switch`: a list of numbers, and a region for each after the default's.

use rustc_hash::FxHashSet;

use crate::ir::{Arity, AttrConstraint, Ir, Op, OpDef, OpSpec, Region, Result, Trait, Type, bail, counted, ensure};
use crate::syntax::{Parser, Printer, RegionStyle};

impl OpDef {
    pub(super) fn cases(&mut self) -> &mut Self {
        self.prop("cases", AttrConstraint::Ints(Type::I64))
            .region("defaultRegion", Arity::One)
            .regions("caseRegions", Arity::One)
            .traits(&[Trait::NoRegionArguments])
            .branches_to_one_region()
            .verify(verify)
    }
}

/// `case 1 {...} default {...}`. `parse_case` reads the region of one case.
pub fn parse<'a>(
    parser: &mut Parser<'a>,
    spec: &mut OpSpec<'a>,
    parse_case: fn(&mut Parser) -> Result<Region>,
) -> Result {
    ensure!(spec.get_prop("cases").is_none(), "`cases` is given twice");
    let mut cases = Vec::new();
    while parser.eat("case") {
        cases.push(parser.integer()?);
        spec.regions.push(parse_case(parser)?);
    }
    spec.props.push(("cases", parser.ir.ints_attr(Type::I64, cases)));
    if !parser.eat("default") {
        return Err(parser.expected("`case` or `default`"));
    }
    spec.regions.insert(0, parser.region(&[])?);
    Ok(())
}

pub fn print(printer: &mut Printer, op: Op) {
    let (ir, regions) = (printer.ir, printer.ir.regions(op));
    printer.text(" ");
    for (&case, &region) in ir.ints_prop(op, "cases").iter().zip(&regions[1..]) {
        printer.newline().text("case ").int(case).text(" ").region(region, RegionStyle::BODY);
    }
    let style = RegionStyle::BODY.terminator(printer.has_explicit_terminator(regions[0]));
    printer.newline().text("default ").region(regions[0], style);
}

fn verify(ir: &Ir, op: Op) -> Result {
    let (cases, regions) = (ir.ints_prop(op, "cases"), ir.regions(op).len() - 1);
    let (values, bodies) = (counted(cases.len(), "case value"), counted(regions, "case region"));
    ensure!(cases.len() == regions, "has {} for {}", values, bodies);
    let mut seen = FxHashSet::default();
    if let Some(&twice) = cases.iter().find(|&&case| !seen.insert(case)) {
        bail!("has case {} twice", twice);
    }
    Ok(())
}
