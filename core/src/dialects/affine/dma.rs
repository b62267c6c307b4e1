//! `affine.dma_start` and `affine.dma_wait`. Their maps are plain attributes, which also say where each operand belongs.

use super::Access;
use super::applied::*;
use crate::analysis::{Effect, EffectKind};
use crate::dialects::constraints::*;
use crate::ir::{Attr, Dialect, Ir, Op, OpSpec, Result, Type, Value, counted, ensure, error};
use crate::syntax::{Parser, Printer};

pub(super) fn define(d: &mut Dialect) {
    for (name, summary) in [
        ("affine.dma_start", "Starts a copy between buffers, at affine indices, that runs in the background."),
        ("affine.dma_wait", "Waits for the copy that an element of a tag buffer stands for."),
    ] {
        d.op(name, summary).operands("operands", ANY).syntax(parse, print).verify(verify);
    }
    d.extend("affine.dma_start").effects_with(effects);
}

pub struct Dma<'a> {
    /// The source and the destination, if it starts a copy, and then the tag.
    pub places: Vec<Access<'a>>,
    /// The number of elements. A strided copy adds the stride, and the number of elements in each.
    pub counts: &'a [Value],
}

impl<'a> Dma<'a> {
    pub fn of(ir: &'a Ir, op: Op) -> Dma<'a> {
        Dma::read(ir, op).expect("the verifier has checked the maps and operands")
    }

    fn read(ir: &'a Ir, op: Op) -> Result<Dma<'a>> {
        let mut dma = Dma { places: Vec::new(), counts: ir.operands(op) };
        for &name in map_names(ir.op_name(op)) {
            let map = ir.attr(op, name).and_then(|map| ir.as_affine_map(map));
            let map = map.ok_or_else(|| error!("needs an affine map as its attribute `{}`", name))?;
            let own = dma.counts.split_off(..=map.inputs());
            let own = own.ok_or_else(|| error!("has too few operands for its `{}`", name))?;
            dma.places.push(Access { memref: own[0], indices: Applied { map, operands: &own[1..] } });
        }
        Ok(dma)
    }
}

fn map_names(op_name: &str) -> &'static [&'static str] {
    if op_name == "affine.dma_start" { &["src_map", "dst_map", "tag_map"] } else { &["tag_map"] }
}

fn effects(ir: &Ir, op: Op, effects: &mut Vec<Effect>) {
    let kinds = [EffectKind::Read, EffectKind::Write, EffectKind::Read];
    // The rules for symbols may ask before the op itself has been verified.
    let places = Dma::read(ir, op).map(|dma| dma.places).unwrap_or_default();
    effects.extend(kinds.iter().zip(places).map(|(kind, place)| kind.on(place.memref)));
}

fn parse<'a>(parser: &mut Parser<'a>, spec: &mut OpSpec<'a>) -> Result {
    let (mut places, mut maps) = (Vec::new(), Attr::EMPTY_DICT);
    for name in map_names(spec.name) {
        let place = places.push_mut(Subscripted::parse(parser)?);
        maps = parser.ir.with_entry(maps, name, Some(place.map));
        parser.expect(",")?;
    }
    spec.attrs = Some(maps);
    let mut counts = vec![parser.operand()?];
    // MLIR lets a comma stand for no stride at all.
    if places.len() > 1 && parser.eat(",") {
        counts.extend(parser.operands()?);
    }
    for (position, place) in places.iter().enumerate() {
        parser.expect(if position == 0 { ":" } else { "," })?;
        let ty = parser.ty()?;
        place.resolve(parser, ty, spec)?;
    }
    spec.operands.extend(parser.resolve_all(&counts, Type::INDEX)?);
    Ok(())
}

fn print(printer: &mut Printer, op: Op) {
    let Dma { places, counts } = Dma::of(printer.ir, op);
    printer.text(" ");
    for place in &places {
        place.print(printer);
        printer.text(", ");
    }
    printer.values(counts).text(" : ").list(&places, |printer, place| printer.type_of(place.memref));
}

fn verify(ir: &Ir, op: Op) -> Result {
    let Dma { places, counts } = Dma::read(ir, op)?;
    for place in &places {
        let ty = ir.type_of(place.memref);
        ensure!(ir.as_memref(ty).is_some(), "needs {} to be a ranked memref, not {}", place.memref, ty);
    }
    let (is_start, given) = (places.len() > 1, counted(counts.len(), "operand"));
    let wanted = if is_start { "a count, or a count and two stride operands," } else { "a count" };
    ensure!(counts.len() == 1 || is_start && counts.len() == 3, "needs {} after its tag, but has {}", wanted, given);
    Ok(())
}
