//! `vector.transfer_read` and `vector.transfer_write`: moving a box of a buffer or a tensor, which may be transposed,
//! repeated, masked or cut off at the edge.

use super::accesses::{RANKED, reads_buffer, verify_new_tensor, writes_buffer};
use super::masks::Maskable;
use super::types::*;
use crate::dialects::constraints::{ANY, INDEX, TENSOR};
use crate::dialects::memref::check_index_count;
use crate::ir::{
    AffineMap, Attr, AttrConstraint, Dialect, Ir, Op, OpDef, OpSpec, Result, Type, Value, attr_constraint, counted,
    ensure, error, list,
};
use crate::syntax::{Parser, Printer};

const FLAGS: AttrConstraint = attr_constraint!("an array of `true` and `false`", ArrayOf(list![Bool]));

pub(super) fn define(d: &mut Dialect) {
    let read = d.op("vector.transfer_read", "Reads a box of a buffer or a tensor, with padding where it ends.");
    transfer(read.operand("base", RANKED).operands("indices", INDEX).operand("padding", ANY))
        .result("vector", ANY_VECTOR)
        .derive_type("padding", "the element type", "base", Ir::element_type)
        .effects_with(reads_buffer);

    let write =
        d.op("vector.transfer_write", "Writes a vector into a box of a buffer or a tensor, as far as that goes.");
    transfer(write.operand("valueToStore", ANY_VECTOR).operand("base", RANKED).operands("indices", INDEX))
        .optional_result("result", TENSOR)
        .verify_types(verify_new_tensor)
        .destination_style("base")
        .effects_with(writes_buffer);
}

fn transfer(def: &mut OpDef) -> &mut OpDef {
    def.optional_operand("mask", MASK)
        .prop("permutation_map", AttrConstraint::AffineMap)
        .prop("in_bounds", FLAGS)
        .syntax(parse, print)
        .verify_types(verify)
        .with(Maskable(|ir, op| Transfer::of(ir, op).mask_dims(ir)))
        .speculatable_if(|ir, op| ir.is_tensor(ir.get_type(op, "base")))
        // On a tensor, too, a transfer is undefined where it breaks its promise to stay in bounds.
        .hoistable_if(|ir, op| Transfer::of(ir, op).is_surely_inside(ir))
}

/// The parts of a read or a write.
#[derive(Clone)]
pub struct Transfer {
    pub base: Value,
    pub indices: Vec<Value>,
    /// The type of the vector.
    pub ty: Type,
    /// The padding of a read, or the vector of a write.
    pub value: Value,
    pub is_read: bool,
    pub mask: Option<Value>,
    /// For each dimension of the vector, the dimension of the base that it runs along, or `None` if it repeats. If the
    /// base holds vectors, their dimensions are not among these.
    pub along: Vec<Option<usize>>,
    pub in_bounds: Vec<bool>,
}

impl Transfer {
    pub fn of(ir: &Ir, op: Op) -> Transfer {
        let is_read = ir.is(op, "vector.transfer_read");
        let map = ir.prop(op, "permutation_map").and_then(|map| ir.as_affine_map(map));
        let flags = ir.prop(op, "in_bounds").and_then(|flags| ir.as_array(flags)).unwrap_or_default();
        Transfer {
            base: ir.get(op, "base"),
            indices: ir.group(op, "indices").to_vec(),
            ty: ir.get_type(op, if is_read { "vector" } else { "valueToStore" }),
            value: ir.get(op, if is_read { "padding" } else { "valueToStore" }),
            is_read,
            mask: ir.group(op, "mask").first().copied(),
            along: map.map(|map| along(ir, map)).unwrap_or_default(),
            in_bounds: flags.iter().map(|&flag| flag == Attr::TRUE).collect(),
        }
    }

    pub fn spec(&self, ir: &Ir) -> OpSpec<'static> {
        let base = ir.type_of(self.base);
        let spec = match self.is_read {
            true => OpSpec::new("vector.transfer_read").operand(self.base).operands(&self.indices).operand(self.value),
            false => {
                OpSpec::new("vector.transfer_write").operand(self.value).operand(self.base).operands(&self.indices)
            }
        };
        let result = if self.is_read { Some(self.ty) } else { ir.is_tensor(base).then_some(base) };
        let expr = |dim: &Option<usize>| dim.map_or_else(|| ir.affine_constant(0), |dim| ir.affine_dim(dim as u32));
        let map =
            AffineMap { dims: self.indices.len() as u32, symbols: 0, results: self.along.iter().map(expr).collect() };
        spec.operands(self.mask.as_slice())
            .results(result.as_slice())
            .prop("permutation_map", ir.affine_map_attr(map))
            .prop("in_bounds", self.in_bounds_attr(ir))
    }

    pub fn in_bounds_attr(&self, ir: &Ir) -> Attr {
        ir.array_attr(self.in_bounds.iter().copied().map(Attr::bool).collect())
    }

    /// Whether the vector runs along the last dimensions of the base, in their order.
    pub fn is_minor_identity(&self) -> bool {
        let first = self.indices.len().checked_sub(self.along.len());
        first.is_some_and(|first| self.along.iter().copied().eq((first..self.indices.len()).map(Some)))
    }

    pub fn may_leave_bounds(&self) -> bool {
        self.in_bounds.contains(&false)
    }

    /// The dimensions of the vector that a mask has, in the order of the base.
    pub fn masked_dims(&self) -> Vec<usize> {
        masked_dims(&self.along)
    }

    pub fn mask_dims(&self, ir: &Ir) -> Vec<Dim> {
        mask_dims(&dims(ir, self.ty), &self.along)
    }

    /// How far it reaches along a dimension of the base.
    pub fn extent(&self, ir: &Ir, dim: usize) -> Dim {
        self.along.iter().position(|&it| it == Some(dim)).map_or(UNIT, |own| dims(ir, self.ty)[own])
    }

    /// Whether constants show that it stays inside a dimension of the base.
    pub fn fits(&self, ir: &Ir, dim: usize) -> bool {
        let (size, (extent, is_scalable)) = (shape(ir, ir.type_of(self.base))[dim], self.extent(ir, dim));
        let start = ir.constant_int(self.indices[dim]);
        !is_scalable && start.is_some_and(|start| start >= 0 && start.saturating_add(extent) <= size)
    }

    fn is_surely_inside(&self, ir: &Ir) -> bool {
        (0..self.indices.len()).all(|dim| {
            let is_cut_off = self.along.iter().zip(&self.in_bounds).any(|pair| pair == (&Some(dim), &false));
            self.fits(ir, dim) || is_cut_off && ir.constant_int(self.indices[dim]) >= Some(0)
        })
    }
}

fn along(ir: &Ir, map: &AffineMap) -> Vec<Option<usize>> {
    map.results.iter().map(|&expr| ir.as_affine_dim(expr).map(|dim| dim as usize)).collect()
}

fn masked_dims(along: &[Option<usize>]) -> Vec<usize> {
    let mut dims: Vec<usize> = (0..along.len()).filter(|&dim| along[dim].is_some()).collect();
    dims.sort_by_key(|&dim| along[dim]);
    dims
}

/// A transfer of a single element has a mask of one element.
fn mask_dims(dims: &[Dim], along: &[Option<usize>]) -> Vec<Dim> {
    let dims: Vec<Dim> = masked_dims(along).into_iter().filter_map(|dim| dims.get(dim).copied()).collect();
    if dims.is_empty() { vec![UNIT] } else { dims }
}

/// How many dimensions of `vector` run along dimensions of `base`, and not along those of its elements.
fn transfer_rank(ir: &Ir, base: Type, vector: Type) -> Result<usize> {
    let rank = shape(ir, vector).len().checked_sub(dims(ir, ir.element_or_self(base)).len());
    rank.ok_or_else(|| error!("has {}, which has fewer dimensions than the elements of {}", vector, base))
}

fn default_map(ir: &Ir, base: Type, vector: Type) -> Result<AffineMap> {
    let (dims, rank) = (shape(ir, base).len() as u32, transfer_rank(ir, base, vector)? as u32);
    if dims == 0 && rank == 1 && shape(ir, vector) == [1] {
        return Ok(AffineMap::constant(ir, 0));
    }
    ensure!(rank <= dims, "a transfer needs a `permutation_map`, since {} has more dimensions than {}", vector, base);
    Ok(AffineMap::projection(ir, dims, dims - rank..dims))
}

fn parse<'a>(parser: &mut Parser<'a>, spec: &mut OpSpec<'a>) -> Result {
    let is_read = spec.name == "vector.transfer_read";
    let stored = if is_read { None } else { Some((parser.operand()?, parser.expect(",")?).0) };
    let (base, indices) = (parser.operand()?, parser.delimited("[", "]", Parser::operand)?);
    let value = match stored {
        Some(stored) => stored,
        None => parser.expect(",").and_then(|()| parser.operand())?,
    };
    let mask = parser.eat(",").then(|| parser.operand()).transpose()?;
    parser.attr_dict(spec)?;
    parser.expect(":")?;
    let (first, types) = (parser.here(), parser.types()?);
    let (ir, span) = (&*parser.ir, parser.since(first));
    let (shaped, vector) = match types[..] {
        [first, second] if is_read => (first, second),
        [first, second] => (second, first),
        _ => return Err(error!("expected two types, found {}", types.len()).at(span)),
    };
    if !RANKED.holds(ir, shaped) || ir.as_vector(vector).is_none() {
        return Err(error!("expected a ranked memref or tensor and a vector, found {} and {}", shaped, vector).at(span));
    }
    if spec.get_prop("permutation_map").is_none() {
        spec.props.push(("permutation_map", ir.affine_map_attr(default_map(ir, shaped, vector)?)));
    }
    let map = spec.get_prop("permutation_map").and_then(|map| ir.as_affine_map(map));
    let along = along(ir, map.ok_or_else(|| error!("`permutation_map` must be an affine map"))?);
    if spec.get_prop("in_bounds").is_none() {
        spec.props.push(("in_bounds", ir.array_attr(vec![Attr::FALSE; along.len()])));
    }
    let mask_type = vector_of(ir, &mask_dims(&dims(ir, vector), &along), Type::I1);
    let value_type = if is_read { ir.element_or_self(shaped) } else { vector };
    spec.results.extend(if is_read { Some(vector) } else { ir.is_tensor(shaped).then_some(shaped) });
    let mut groups = [
        vec![parser.resolve(value, value_type)?],
        vec![parser.resolve(base, shaped)?],
        parser.resolve_all(&indices, Type::INDEX)?,
        parser.resolve_all(mask.as_slice(), mask_type)?,
    ];
    groups[..3].rotate_left(is_read.into());
    groups.iter().for_each(|group| spec.push_group(group));
    Ok(())
}

fn print(printer: &mut Printer, op: Op) {
    let transfer = Transfer::of(printer.ir, op);
    let Transfer { base, value, is_read, .. } = transfer;
    if !is_read {
        printer.text(" ").value(value).text(",");
    }
    printer.text(" ").value(base).text("[").values(&transfer.indices).text("]");
    for operand in is_read.then_some(value).into_iter().chain(transfer.mask) {
        printer.text(", ").value(operand);
    }
    let map = transfer.is_minor_identity().then_some("permutation_map");
    let flags = (!transfer.in_bounds.contains(&true)).then_some("in_bounds");
    let mut types = [transfer.ty, printer.ir.type_of(base)];
    types.rotate_left(is_read.into());
    printer.attr_dict(op, &[map, flags].map(Option::unwrap_or_default)).text(" : ").types(&types);
}

fn verify(ir: &Ir, op: Op) -> Result {
    let transfer = Transfer::of(ir, op);
    let (base, vector) = (ir.type_of(transfer.base), transfer.ty);
    check_index_count(ir, base, transfer.indices.len())?;
    ensure!(ir.attr(op, "masked").is_none(), "has `masked`, which MLIR has replaced with its opposite, `in_bounds`");
    let (element, rank) = (ir.element_or_self(base), transfer_rank(ir, base, vector)?);
    let row_bits = |ty| {
        let length = i128::from(shape(ir, ty).last().copied().unwrap_or(1));
        Some(length * i128::from(ir.bit_width(ir.element_or_self(ty))?))
    };
    let is_ragged = row_bits(vector).zip(row_bits(element)).is_some_and(|(row, cell)| cell != 0 && row % cell != 0);
    ensure!(!is_ragged, "needs the rows of {} to be whole elements of {}", vector, base);
    verify_map(ir, op, &transfer, rank)?;
    let flags = transfer.in_bounds.len();
    ensure!(flags == rank, "needs {} in `in_bounds`, but has {}", counted(rank, "flag"), flags);
    if let Some(mask) = transfer.mask {
        ensure!(ir.as_vector(element).is_none(), "cannot have a mask, since {} holds vectors", base);
        let (wanted, given) = (vector_of(ir, &transfer.mask_dims(ir), Type::I1), ir.type_of(mask));
        ensure!(given == wanted, "needs a mask of type {}, but has {}", wanted, given);
    }
    Ok(())
}

fn verify_map(ir: &Ir, op: Op, transfer: &Transfer, rank: usize) -> Result {
    let Some(map) = ir.prop(op, "permutation_map").and_then(|map| ir.as_affine_map(map)) else { return Ok(()) };
    let inputs = transfer.indices.len();
    ensure!(
        (map.dims as usize, map.symbols, map.results.len()) == (inputs, 0, rank),
        "needs a `permutation_map` from {} to {}, without symbols",
        counted(inputs, "dimension"),
        counted(rank, "result")
    );
    let mut is_taken = vec![false; inputs];
    for (&expr, dim) in map.results.iter().zip(&transfer.along) {
        let is_valid = match dim {
            Some(dim) => !std::mem::replace(&mut is_taken[*dim], true),
            None => transfer.is_read && ir.as_affine_constant(expr) == Some(0),
        };
        let zero = if transfer.is_read { ", or 0" } else { "" };
        ensure!(is_valid, "needs each result of its `permutation_map` to be a different dimension{}", zero);
    }
    Ok(())
}
