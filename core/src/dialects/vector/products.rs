//! The ops that multiply vectors and add the products up.

use super::kinds::{COMBINING_KIND, Kind, verify_kind};
use super::masks::Maskable;
use super::types::*;
use crate::dialects::arith::family::uniform;
use crate::dialects::constraints::ANY;
use crate::exec::scalar::FloatOperator;
use crate::ir::{
    AffineMap, Attr, AttrConstraint, Dialect, EnumDef, Ir, NamedAttr, Op, OpSpec, Presence, Result, Type,
    TypeConstraint, Value, attr_constraint, counted, ensure, error, list, type_constraint,
};
use crate::syntax::{Parser, Printer};

pub(super) static ITERATOR_TYPE: EnumDef = EnumDef::new("vector.iterator_type", &[("parallel", 0), ("reduction", 1)]);

const FLOATS: TypeConstraint = type_constraint!("a vector of floats", Vector, Element(list![AnyFloat]));
const MAPS: AttrConstraint = attr_constraint!("an array of affine maps", ArrayOf(list![AffineMap]));
const ITERATOR: AttrConstraint = AttrConstraint::of_enum(&ITERATOR_TYPE);
const ITERATORS: AttrConstraint = attr_constraint!("an array of `parallel` and `reduction`", ArrayOf(list![ITERATOR]));

/// The properties that stand before the operands of a contraction.
const TRAITS: [&str; 3] = ["indexing_maps", "iterator_types", "kind"];

pub(super) fn define(d: &mut Dialect) {
    let summary = "Multiplies two vectors of floats and adds a third, rounding once.";
    uniform(d, ("vector.fma", summary, |x| x.float(FloatOperator::Fma)), &["lhs", "rhs", "acc", "result"], FLOATS)
        .format("$lhs `,` $rhs `,` $acc attr-dict `:` type($lhs)");

    let adds = || Presence::with_default(|ir| Kind::ADD.attr(ir));
    d.op("vector.outerproduct", "Multiplies each element of one vector with each of another, or with a scalar.")
        .operand("lhs", ROW)
        .operand("rhs", ANY)
        .optional_operand("acc", VECTOR)
        .prop_with("kind", COMBINING_KIND, adds())
        .result("result", VECTOR)
        .same_type(&["result", "acc"])
        .syntax(parse_outer_product, print_outer_product)
        .verify_types(keeps_element::<2>)
        .verify_types(verify_outer_product)
        .verify_types(verify_kind)
        .with(Maskable(|ir, op| dims(ir, ir.result_type(op))))
        .pure();

    d.op("vector.contract", "Sums the products of two vectors along some dimensions, as a matrix product does.")
        .operand("lhs", VECTOR)
        .operand("rhs", VECTOR)
        .operand("acc", ANY)
        .prop("indexing_maps", MAPS)
        .prop("iterator_types", ITERATORS)
        .prop_with("kind", COMBINING_KIND, adds())
        .result("result", ANY)
        .same_type(&["acc", "result"])
        .syntax(parse_contract, print_contract)
        .verify_types(|ir, op| Contraction::verified(ir, op).map(drop))
        .verify_types(verify_kind)
        .with(Maskable(|ir, op| Contraction::of(ir, op).space))
        .pure();
}

fn outer_product_type(ir: &Ir, lhs: Type, rhs: Type) -> Result<Type> {
    let is_valid = dims(ir, lhs).len() == 1 && ir.as_vector(rhs).is_none_or(|vector| vector.shape.len() == 1);
    ensure!(is_valid, "needs a vector of one dimension, and another or a scalar, but has {} and {}", lhs, rhs);
    Ok(reshaped(ir, lhs, &[dims(ir, lhs), dims(ir, rhs)].concat()))
}

fn parse_outer_product<'a>(parser: &mut Parser<'a>, spec: &mut OpSpec<'a>) -> Result {
    let operands = parser.operands()?;
    ensure!(matches!(operands.len(), 2 | 3), "`vector.outerproduct` takes two or three operands");
    parser.attr_dict(spec)?;
    let lhs = parser.colon_type()?;
    parser.expect(",")?;
    let rhs = parser.ty()?;
    let result = outer_product_type(parser.ir, lhs, rhs)?;
    spec.operands.extend(parser.resolve_each(&operands, &[lhs, rhs, result][..operands.len()])?);
    spec.results.push(result);
    Ok(())
}

/// The kind says how the accumulator is combined, and so is printed only with one.
fn print_outer_product(printer: &mut Printer, op: Op) {
    let (ir, operands) = (printer.ir, printer.ir.operands(op));
    let shown = if operands.len() == 3 { ir.all_attrs(op) } else { ir.entries(ir.attrs(op)).to_vec() };
    printer.text(" ").values(operands).optional_dictionary(&shown).text(" : ").types_of(&operands[..2]);
}

fn verify_outer_product(ir: &Ir, op: Op) -> Result {
    let (lhs, rhs) = (ir.get_type(op, "lhs"), ir.get_type(op, "rhs"));
    let is_supported = !is_scalable(ir, lhs) || is_scalable(ir, rhs) || ir.as_vector(rhs).is_none();
    ensure!(is_supported, "needs a scalable second vector, since its first is scalable");
    check_result(ir, op, outer_product_type(ir, lhs, rhs)?)
}

/// A `vector.contract`, as a nest of loops.
#[derive(Clone)]
pub struct Contraction {
    /// The two factors and the accumulator.
    pub operands: [Value; 3],
    /// For each operand, the loop that each of its dimensions goes with.
    pub maps: [Vec<usize>; 3],
    /// How long each loop is.
    pub space: Vec<Dim>,
    pub is_reduction: Vec<bool>,
    pub kind: Kind,
}

impl Contraction {
    pub fn of(ir: &Ir, op: Op) -> Contraction {
        Contraction::verified(ir, op).expect("the contraction has been verified")
    }

    pub fn spec(&self, ir: &Ir) -> OpSpec<'static> {
        let map = |loops: &Vec<usize>| {
            ir.affine_map_attr(AffineMap::projection(ir, self.space.len() as u32, loops.iter().map(|&it| it as u32)))
        };
        let iterators = self.is_reduction.iter().map(|&it| ir.enum_attr(&ITERATOR_TYPE, it.into()));
        OpSpec::new("vector.contract")
            .operands(&self.operands)
            .prop("indexing_maps", ir.array_attr(self.maps.iter().map(map).collect()))
            .prop("iterator_types", ir.array_attr(iterators.collect()))
            .prop("kind", self.kind.attr(ir))
            .result(ir.type_of(self.operands[2]))
    }

    fn verified(ir: &Ir, op: Op) -> Result<Contraction> {
        let array = |name| ir.prop(op, name).and_then(|array| ir.as_array(array)).unwrap_or_default();
        let is_reduction: Vec<bool> = array("iterator_types").iter().map(|&it| ir.as_enum(it) == Some(1)).collect();
        let (operands, given) = ([0, 1, 2].map(|position| ir.operand(op, position)), array("indexing_maps"));
        let [lhs, rhs, acc] = operands.map(|operand| ir.type_of(operand));
        check_element(ir, lhs, rhs)?;
        let element = ir.element_or_self(lhs);
        ensure!(ir.is_signless_int(element) || !ir.is_int(element), "needs signless integers, but has {}", lhs);
        ensure!(given.len() == 3, "needs an indexing map for each of its 3 operands, but has {}", given.len());
        let (mut maps, mut space): ([Vec<usize>; 3], _) = (Default::default(), vec![None::<Dim>; is_reduction.len()]);
        for (position, ty) in [lhs, rhs, acc].into_iter().enumerate() {
            let (map, dims) = (given[position], dims(ir, ty));
            let loops = ir.as_affine_map(map).filter(|map| map.dims as usize == space.len());
            let loops = loops.and_then(|map| map.as_projection(ir)).filter(|loops| loops.len() == dims.len());
            let count = counted(space.len(), "loop");
            let loops = loops.ok_or_else(|| {
                error!("needs a map that picks one of its {} for each dimension of {}, but has {}", count, ty, map)
            })?;
            maps[position] = loops.into_iter().map(|it| it as usize).collect();
            for (&index, dim) in maps[position].iter().zip(dims) {
                ensure!(position < 2 || space[index].is_some(), "has loop {} in neither factor", index);
                let known = space[index].get_or_insert(dim);
                ensure!(known.0 == dim.0, "gives loop {} the sizes {} and {}", index, known.0, dim.0);
            }
        }
        let space: Option<Vec<Dim>> = space.into_iter().collect();
        let space = space.ok_or_else(|| error!("has a loop that is in neither factor"))?;
        let is_contracted = |index: usize| is_reduction[index] && maps[0].contains(&index) && maps[1].contains(&index);
        ensure!((0..space.len()).any(is_contracted), "needs a `reduction` loop that is in both factors");
        let is_scalar = ir.element_type(acc).is_none();
        let fits = if (0..space.len()).all(is_contracted) { is_scalar } else { ir.as_vector(acc).is_some() };
        ensure!(fits, "cannot gather the results of its loops in {}", acc);
        Ok(Contraction { operands, maps, space, is_reduction, kind: Kind::of(ir, op) })
    }
}

fn parse_contract<'a>(parser: &mut Parser<'a>, spec: &mut OpSpec<'a>) -> Result {
    let (first, traits) = (parser.here(), parser.attr()?);
    let (ir, span) = (&*parser.ir, parser.since(first));
    let iterators = ir.lookup(traits, "iterator_types").and_then(|iterators| ir.as_array(iterators));
    let iterators = iterators.ok_or_else(|| error!("expected a dictionary with an array `iterator_types`").at(span))?;
    let as_enum = |&word: &Attr| {
        let value = ir.as_str(word).and_then(|word| ITERATOR_TYPE.value(word));
        let value = value.ok_or_else(|| error!("expected \"parallel\" or \"reduction\", found {}", word).at(span))?;
        Ok(ir.enum_attr(&ITERATOR_TYPE, value))
    };
    let iterators = ir.array_attr(iterators.iter().map(as_enum).collect::<Result<_>>()?);
    let mut others = ir.with_entry(traits, "iterator_types", Some(iterators));
    for name in TRAITS {
        spec.props.extend(ir.lookup(others, name).map(|value| (name, value)));
        others = ir.with_entry(others, name, None);
    }
    spec.attrs = Some(others);
    let operands = parser.operands()?;
    parser.attr_dict(spec)?;
    parser.expect(":")?;
    let mut types = parser.types()?;
    // MLIR reads past further types.
    types.truncate(2);
    parser.expect("into")?;
    spec.results.push(*types.push_mut(parser.ty()?));
    spec.operands.extend(parser.resolve_each(&operands, &types)?);
    Ok(())
}

fn print_contract(printer: &mut Printer, op: Op) {
    let (ir, operands) = (printer.ir, printer.ir.operands(op));
    let word = |&iterator: &Attr| ir.string_attr(&ITERATOR_TYPE.spell(ir.as_enum(iterator).unwrap_or(0)));
    let spelt = |&entry: &NamedAttr| match ir.as_array(entry.value) {
        Some(iterators) if ir.text(entry.name) == "iterator_types" => {
            NamedAttr { value: ir.array_attr(iterators.iter().map(word).collect()), ..entry }
        }
        _ => entry,
    };
    let traits: Vec<NamedAttr> = ir.entries(ir.props(op)).iter().map(spelt).collect();
    printer.optional_dictionary(&traits).text(" ").values(operands).attr_dict(op, &TRAITS);
    printer.text(" : ").types_of(&operands[..2]).text(" into ").type_of(operands[2]);
}
