//! An affine map together with the values that it is applied to, and the two ways to write one.

use rustc_hash::FxHashMap;

use crate::ir::{AffineMap, Attr, Ir, Op, OpSpec, Result, Type, Value, counted, ensure, error};
use crate::syntax::{Operand, Parser, Printer};

/// A map of an op, with the operands that stand for its dimensions and then its symbols.
#[derive(Clone, Copy)]
pub struct Applied<'a> {
    pub map: &'a AffineMap,
    pub operands: &'a [Value],
}

impl<'a> Applied<'a> {
    /// The map in the property `name`, applied to `operands`.
    pub(super) fn of_prop(ir: &'a Ir, op: Op, name: &str, operands: &'a [Value]) -> Applied<'a> {
        Applied { map: map_prop(ir, op, name), operands }
    }

    /// What `affine.apply`, `affine.min` or `affine.max` computes from.
    pub fn of(ir: &'a Ir, op: Op) -> Applied<'a> {
        Applied::of_prop(ir, op, "map", ir.operands(op))
    }

    pub fn dims(self) -> &'a [Value] {
        &self.operands[..self.map.dims as usize]
    }

    pub fn symbols(self) -> &'a [Value] {
        &self.operands[self.map.dims as usize..]
    }

    /// Checks that there is one operand for each input. `what` names the map.
    pub(super) fn verify_count(self, what: &str) -> Result {
        let (wanted, given) = (counted(self.map.inputs(), "operand"), self.operands.len());
        ensure!(self.map.inputs() == given, "needs {} for its {}, but has {}", wanted, what, given);
        Ok(())
    }
}

/// Gives each different value the next position, as a dimension or as a symbol.
#[derive(Default)]
pub(super) struct Numbering {
    pub values: Vec<Value>,
    positions: FxHashMap<Value, u32>,
}

impl Numbering {
    pub fn position(&mut self, value: Value) -> u32 {
        *self.positions.entry(value).or_insert_with(|| {
            self.values.push(value);
            self.values.len() as u32 - 1
        })
    }

    pub fn count(&self) -> u32 {
        self.values.len() as u32
    }
}

/// A property that the op's definition requires.
pub(super) fn prop(ir: &Ir, op: Op, name: &str) -> Attr {
    ir.prop(op, name).expect("the verifier has checked that the property is there")
}

pub(super) fn map_prop<'a>(ir: &'a Ir, op: Op, name: &str) -> &'a AffineMap {
    ir.as_affine_map(prop(ir, op, name)).expect("the verifier has checked the property's kind")
}

/// `(%i, %j)[%n]`: the number of dimensions, and all the values.
pub(super) fn parse_arguments(parser: &mut Parser) -> Result<(usize, Vec<Value>)> {
    let mut operands = parser.delimited("(", ")", Parser::operand)?;
    let dims = operands.len();
    if parser.at("[") {
        operands.extend(parser.delimited("[", "]", Parser::operand)?);
    }
    Ok((dims, parser.resolve_all(&operands, Type::INDEX)?))
}

/// [`parse_arguments`], for a map or set that takes so many dimensions and symbols.
pub(super) fn parse_arguments_for(parser: &mut Parser, dims: u32, symbols: u32) -> Result<Vec<Value>> {
    let first = parser.here();
    let (given_dims, values) = parse_arguments(parser)?;
    let given = [(dims, given_dims, "dimension"), (symbols, values.len() - given_dims, "symbol")];
    match given.into_iter().find(|&(wanted, given, _)| wanted as usize != given) {
        Some((wanted, given, noun)) => {
            Err(error!("expected {}, found {}", counted(wanted as usize, noun), given).at(parser.since(first)))
        }
        None => Ok(values),
    }
}

/// A map, written out or by its alias: the attribute, and its numbers of dimensions and symbols.
pub(super) fn parse_map(parser: &mut Parser) -> Result<(Attr, u32, u32)> {
    let first = parser.here();
    let attr = parser.attr()?;
    let map = parser.ir.as_affine_map(attr);
    let map = map.ok_or_else(|| error!("expected an affine map, found {}", attr).at(parser.since(first)))?;
    Ok((attr, map.dims, map.symbols))
}

/// `#map(%i, %j)[%n]`, where `attr` is a map or a set.
pub(super) fn print_call(printer: &mut Printer, attr: Attr, dims: u32, operands: &[Value]) {
    let (dims, symbols) = operands.split_at(dims as usize);
    printer.attr(attr).text("(").values(dims).text(")");
    if !symbols.is_empty() {
        printer.text("[").values(symbols).text("]");
    }
}

/// `%buffer[%i + 1, symbol(%n)]`, until the buffer's type has been read.
pub(super) struct Subscripted {
    buffer: Operand,
    pub map: Attr,
    indices: Vec<Operand>,
}

impl Subscripted {
    pub fn parse(parser: &mut Parser) -> Result<Subscripted> {
        let buffer = parser.operand()?;
        let (map, indices) = parser.affine_map_of_values("[", "]")?;
        Ok(Subscripted { buffer, map: parser.ir.affine_map_attr(map), indices })
    }

    /// Adds the buffer and its indices to the op's operands.
    pub fn resolve(&self, parser: &mut Parser, ty: Type, spec: &mut OpSpec) -> Result {
        spec.operands.push(parser.resolve(self.buffer, ty)?);
        spec.operands.extend(parser.resolve_all(&self.indices, Type::INDEX)?);
        Ok(())
    }
}
