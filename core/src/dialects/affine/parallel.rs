//! `affine.parallel`.

use super::applied::*;
use super::for_loop::parse_variable;
use crate::dialects::arith::ATOMIC_KIND;
use crate::dialects::constraints::*;
use crate::ir::{
    AffineExpr, AffineMap, Arity, AttrConstraint, Block, Dialect, Ir, Op, OpSpec, Result, Shared, Signedness, Trait,
    Type, TypeConstraint, TypeKind, Value, attr_constraint, counted, ensure, error, list,
};
use crate::syntax::{AffineOperands, Operand, Parser, Printer, RegionStyle, TokenKind};

const GROUP_SIZES: AttrConstraint =
    attr_constraint!("a dense attribute of `i32`", Dense, Typed(list![TypeConstraint::Element(list![I32])]));
const STEPS: AttrConstraint = attr_constraint!("an array of `i64`", ArrayOf(list![Int(Type::I64)]));
const REDUCTIONS: AttrConstraint =
    attr_constraint!("an array of reduction kinds", ArrayOf(list![Keyword(Shared::Static(&ATOMIC_KIND), Type::I64)]));

/// How the lower or the upper bounds are stored: one map, whose results are cut into a group for each variable.
pub(super) struct Side {
    noun: &'static str,
    pub map: &'static str,
    groups: &'static str,
    keyword: &'static str,
}

pub(super) const SIDES: [Side; 2] = [
    Side { noun: "lower bounds", map: "lowerBoundsMap", groups: "lowerBoundsGroups", keyword: "max" },
    Side { noun: "upper bounds", map: "upperBoundsMap", groups: "upperBoundsGroups", keyword: "min" },
];

pub(super) fn define(d: &mut Dialect) {
    let def = d.op(
        "affine.parallel",
        "Runs its body for each point of an affine box in any order, and reduces what it yields.",
    );
    for side in SIDES {
        def.prop(side.map, AttrConstraint::AffineMap).prop(side.groups, GROUP_SIZES);
    }
    def.operands("mapOperands", INDEX)
        .results("results", ANY)
        .prop("reductions", REDUCTIONS)
        .prop("steps", STEPS)
        .region("region", Arity::One)
        .ends_blocks_with("affine.yield")
        .syntax(parse, print)
        .traits(&[Trait::AutomaticAllocationScope])
        .loop_like()
        .effects_of_regions()
        .speculatable_if(Ir::are_contents_speculatable)
        .verify(verify);
}

/// The parts of a valid `affine.parallel`.
pub struct Parallel<'a> {
    /// Each variable starts at the largest result of its group.
    pub lower: Bounds<'a>,
    /// Each variable stops before the smallest result of its group.
    pub upper: Bounds<'a>,
    pub steps: Vec<i64>,
    /// For each result, a case of [`ATOMIC_KIND`].
    pub reductions: Vec<u32>,
    /// Its arguments are the induction variables.
    pub body: Block,
}

pub struct Bounds<'a> {
    pub all: Applied<'a>,
    /// For each variable, its share of the map's results.
    pub groups: Vec<&'a [AffineExpr]>,
}

impl<'a> Parallel<'a> {
    pub fn of(ir: &'a Ir, op: Op) -> Parallel<'a> {
        Parallel::read(ir, op).expect("the verifier has checked the bounds")
    }

    fn read(ir: &'a Ir, op: Op) -> Result<Parallel<'a>> {
        let numbers = |name| ir.as_array(prop(ir, op, name)).into_iter().flatten().filter_map(|&each| ir.as_int(each));
        let body = ir.body(op).expect("the verifier has checked the region");
        let (steps, variables): (Vec<i64>, _) = (numbers("steps").collect(), ir.args(body).len());
        ensure!(
            steps.len() == variables,
            "has {} for {}",
            counted(steps.len(), "step"),
            counted(variables, "variable")
        );
        let operands = ir.operands(op);
        let (lower, upper) = operands.split_at(map_prop(ir, op, SIDES[0].map).inputs().min(operands.len()));
        Ok(Parallel {
            lower: Bounds::read(ir, op, &SIDES[0], lower, variables)?,
            upper: Bounds::read(ir, op, &SIDES[1], upper, variables)?,
            reductions: numbers("reductions").map(|kind| kind as u32).collect(),
            steps,
            body,
        })
    }
}

impl<'a> Bounds<'a> {
    fn read(ir: &'a Ir, op: Op, side: &Side, operands: &'a [Value], variables: usize) -> Result<Bounds<'a>> {
        let all = Applied::of_prop(ir, op, side.map, operands);
        let sizes = ir.as_dense(prop(ir, op, side.groups));
        let sizes = sizes.filter(|sizes| ir.element_count(sizes.ty) == Some(variables as i64));
        let sizes = sizes.ok_or_else(|| error!("needs {} for {}", side.noun, counted(variables, "variable")))?;
        let mut rest = &all.map.results[..];
        let group = |position| {
            let size = usize::try_from(ir.as_int(sizes.element(ir, position))?).ok()?;
            rest.split_off(..size).filter(|group| !group.is_empty())
        };
        let groups = (0..variables).map(group).collect::<Option<_>>().filter(|_| rest.is_empty());
        let groups = groups.ok_or_else(|| error!("needs its {} to fall into groups that are not empty", side.noun))?;
        Ok(Bounds { all, groups })
    }
}

fn parse<'a>(parser: &mut Parser<'a>, spec: &mut OpSpec<'a>) -> Result {
    let variables = parser.delimited("(", ")", parse_variable)?;
    for (word, side) in ["=", "to"].into_iter().zip(&SIDES) {
        parser.expect(word)?;
        parse_bounds(parser, spec, side)?;
    }
    let steps = if parser.eat("step") { parse_steps(parser)? } else { vec![1; variables.len()] };
    let mut reductions = Vec::new();
    if parser.eat("reduce") {
        parser.expect("(")?;
        reductions = parser.comma_list(parse_reduction)?;
        parser.expect(")")?;
    }
    for (name, numbers) in [("steps", steps), ("reductions", reductions)] {
        let elements = numbers.into_iter().map(|number| parser.ir.int_attr(Type::I64, number)).collect();
        spec.props.push((name, parser.ir.array_attr(elements)));
    }
    spec.results.extend(parser.arrow_types()?);
    spec.regions.push(parser.region(&variables)?);
    parser.attr_dict(spec)
}

/// `(0, max(%i, symbol(%n)))`.
fn parse_bounds<'a>(parser: &mut Parser<'a>, spec: &mut OpSpec<'a>, side: &Side) -> Result {
    let (mut dims, mut symbols, mut results) = (Numbering::default(), Numbering::default(), Vec::new());
    let sizes = parser.delimited("(", ")", |parser| {
        let (map, operands) = parse_group(parser, side)?;
        let (values, ir) = (parser.resolve_all(&operands, Type::INDEX)?, &*parser.ir);
        let (own_dims, own_symbols) = values.split_at(map.dims as usize);
        let own_dims: Vec<_> = own_dims.iter().map(|&value| ir.affine_dim(dims.position(value))).collect();
        let own_symbols: Vec<_> = own_symbols.iter().map(|&value| ir.affine_symbol(symbols.position(value))).collect();
        results.extend(map.substitute(ir, &own_dims, &own_symbols));
        Ok(ir.int_attr(Type::I32, map.results.len() as i64))
    })?;
    let (ir, map) = (&*parser.ir, AffineMap { dims: dims.count(), symbols: symbols.count(), results });
    let sizes = ir.dense_attr(ir.tensor_type(vec![sizes.len() as i64], Type::I32), sizes);
    spec.props.extend([(side.map, ir.affine_map_attr(map)), (side.groups, sizes)]);
    spec.operands.extend(dims.values.into_iter().chain(symbols.values));
    Ok(())
}

fn parse_group(parser: &mut Parser, side: &Side) -> Result<(AffineMap, Vec<Operand>)> {
    if parser.eat(side.keyword) {
        return parser.affine_map_of_values("(", ")");
    }
    let mut operands = AffineOperands::default();
    let results = vec![parser.affine_expr_of_values(&mut operands)?];
    let map = AffineMap { dims: operands.dims.len() as u32, symbols: operands.symbols.len() as u32, results };
    Ok((map, [operands.dims, operands.symbols].concat()))
}

fn parse_steps(parser: &mut Parser) -> Result<Vec<i64>> {
    let first = parser.here();
    let (map, _) = parser.affine_map_of_values("(", ")")?;
    let steps: Option<_> = map.results.iter().map(|&step| parser.ir.as_affine_constant(step)).collect();
    steps.ok_or_else(|| error!("the steps must be constant").at(parser.since(first)))
}

fn parse_reduction(parser: &mut Parser) -> Result<i64> {
    match parser.at_kind(TokenKind::String) {
        true => parser.keyword(&ATOMIC_KIND).map(i64::from),
        false => Err(parser.expected("a reduction in quotes, such as `\"addf\"`")),
    }
}

fn print(printer: &mut Printer, op: Op) {
    let ir = printer.ir;
    let Parallel { lower, upper, steps, reductions, body } = Parallel::of(ir, op);
    printer.text(" (").list(ir.args(body).iter().copied(), Printer::definition);
    print_bounds(printer.text(") = ("), &lower, &SIDES[0]);
    print_bounds(printer.text(") to ("), &upper, &SIDES[1]);
    if steps.iter().any(|&step| step != 1) {
        printer.text(") step (").list(steps, Printer::int);
    }
    if !reductions.is_empty() {
        printer
            .text(") reduce (")
            .list(&reductions, |printer, &kind| printer.quoted(ATOMIC_KIND.spell(kind).as_bytes()));
        printer.text(") -> (").types_of(ir.results(op));
    }
    printer.text(") ").region(ir.regions(op)[0], RegionStyle::BODY.terminator(!reductions.is_empty()));
    printer.optional_dictionary(ir.entries(ir.attrs(op)));
}

fn print_bounds(printer: &mut Printer, bounds: &Bounds, side: &Side) {
    printer.list(&bounds.groups, |printer, group| {
        let [keyword, open, close] = if group.len() == 1 { [""; 3] } else { [side.keyword, "(", ")"] };
        let (dims, symbols) = (bounds.all.dims(), bounds.all.symbols());
        printer
            .text(keyword)
            .text(open)
            .list(*group, |printer, &expr| printer.affine_expr_of_values(expr, dims, symbols));
        printer.text(close)
    });
}

fn verify(ir: &Ir, op: Op) -> Result {
    let Parallel { lower, upper, steps, reductions, body } = Parallel::read(ir, op)?;
    for step in steps {
        ensure!(step > 0, "needs positive steps, but has step {}", step);
    }
    let types = ir.types_of(ir.args(body));
    ensure!(types.iter().all(|&ty| ty == Type::INDEX), "needs variables of type `index`, not {}", types);
    let (results, given) = (ir.types_of(ir.results(op)), counted(reductions.len(), "reduction"));
    ensure!(reductions.len() == results.len(), "has {} for {}", given, counted(results.len(), "result"));
    for (&kind, ty) in reductions.iter().zip(results) {
        let kind = ATOMIC_KIND.spell(kind);
        ensure!(can_reduce(ir, &kind, ty), "cannot reduce values of type {} with `{}`", ty, kind);
    }
    lower.all.verify_count(SIDES[0].noun)?;
    upper.all.verify_count(SIDES[1].noun)
}

/// The last letter of a kind says which types it is for.
fn can_reduce(ir: &Ir, kind: &str, ty: Type) -> bool {
    match kind.chars().last() {
        Some('f') => ir.is_float(ty),
        Some('i') => ir.is_int(ty),
        Some('s') => matches!(ir.type_kind(ty), TypeKind::Int(_, Signedness::Signed)),
        Some('u') => ir.is_unsigned_int(ty),
        _ => true,
    }
}
