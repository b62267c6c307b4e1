//! The `index` dialect: arithmetic on `index` whose folds hold whether a machine gives it 32 bits or 64.

mod simplify;

use crate::dialects::arith::IntPredicate;
use crate::dialects::arith::family::Member;
use crate::dialects::constraints::{I1, INDEX};
use crate::exec::Datum;
use crate::exec::scalar::Mode;
use crate::exec::scalar::Sign::{Signed, Unsigned};
use crate::exec::scalar::Term;
use crate::ir::{
    Attr, AttrConstraint, Dialect, EnumDef, Ir, Op, OpDef, OpSpec, Result, Shared, Trait, Type, TypeConstraint, ensure,
    list, type_constraint,
};
use crate::rewrite::ConstantMaker;
use crate::syntax::{Directive, DirectiveArg};

const PREDICATE: &str = "index.cmp_predicate";
const KEYWORD: AttrConstraint = AttrConstraint::keyword_of(&PREDICATES, Type::I64);

/// The same numbers as those of `arith.cmpi`.
#[rustfmt::skip]
static PREDICATES: EnumDef = EnumDef::new(PREDICATE, &[
    ("eq", 0), ("ne", 1), ("slt", 2), ("sle", 3), ("sgt", 4), ("sge", 5), ("ult", 6), ("ule", 7), ("ugt", 8), ("uge", 9),
]);

const INTEGER_OR_INDEX: TypeConstraint = type_constraint!("an integer or `index`", AnyOf(list![AnyInteger, INDEX]));

const COMMUTATIVE: [Member; 9] = [
    ("index.add", "Adds two indices.", |x| x.get(0) + x.get(1)),
    ("index.mul", "Multiplies two indices.", |x| x.get(0) * x.get(1)),
    ("index.maxs", "The greater of two signed indices.", |x| x.get(0).max(Signed, x.get(1))),
    ("index.maxu", "The greater of two unsigned indices.", |x| x.get(0).max(Unsigned, x.get(1))),
    ("index.mins", "The lesser of two signed indices.", |x| x.get(0).min(Signed, x.get(1))),
    ("index.minu", "The lesser of two unsigned indices.", |x| x.get(0).min(Unsigned, x.get(1))),
    ("index.and", "The bitwise and of two indices.", |x| x.get(0) & x.get(1)),
    ("index.or", "The bitwise or of two indices.", |x| x.get(0) | x.get(1)),
    ("index.xor", "The bitwise exclusive or of two indices.", |x| x.get(0) ^ x.get(1)),
];

const ORDERED: [Member; 4] = [
    ("index.sub", "Subtracts one index from another.", |x| x.get(0) - x.get(1)),
    ("index.shl", "Shifts an index to the left.", |x| x.shift_left()),
    ("index.shrs", "Shifts an index to the right, keeping its sign.", |x| x.shift_right(Signed)),
    ("index.shru", "Shifts an index to the right, filling with zeros.", |x| x.shift_right(Unsigned)),
];

const DIVISIONS: [Member; 7] = [
    ("index.divs", "Divides signed indices, rounding toward zero.", |x| x.divide(Signed, Term::truncating_div)),
    ("index.divu", "Divides unsigned indices, rounding down.", |x| x.divide(Unsigned, Term::truncating_div)),
    ("index.ceildivs", "Divides signed indices, rounding up.", |x| x.divide(Signed, Term::ceil_div)),
    ("index.ceildivu", "Divides unsigned indices, rounding up.", |x| x.divide(Unsigned, Term::ceil_div)),
    ("index.floordivs", "Divides signed indices, rounding down.", |x| x.divide(Signed, Term::floor_div)),
    ("index.rems", "The remainder of a signed division of indices.", |x| x.remainder(Signed)),
    ("index.remu", "The remainder of an unsigned division of indices.", |x| x.remainder(Unsigned)),
];

const CASTS: [Member; 2] = [
    ("index.casts", "Converts between `index` and an integer, keeping the sign.", |x| x.resize(Signed)),
    ("index.castu", "Converts between `index` and an integer, filling with zeros.", |x| x.resize(Unsigned)),
];

/// The predicate of `index.cmp`, as a bare keyword.
static BARE_PREDICATE: Directive = Directive {
    name: "Predicate",
    signatures: &[&[DirectiveArg::Prop]],
    parse: |parser, state, args| {
        let keyword = parser.stripped_attr(&KEYWORD)?;
        state.set_prop(&args[0], parser.ir.dialect_attr(PREDICATE, vec![keyword]))
    },
    print: |printer, op, _| _ = printer.text(&PREDICATES.spell(predicate_of(printer.ir, op) as u32)),
};

pub(super) fn define(d: &mut Dialect) {
    d.add(ConstantMaker(materialize));
    d.attr_def(PREDICATE).param("value", KEYWORD).format("$value");
    for member in COMMUTATIVE {
        binary(d, member).traits(&[Trait::Commutative]).pure();
    }
    for member in ORDERED {
        binary(d, member).pure();
    }
    for member in DIVISIONS {
        binary(d, member).no_effects();
    }
    for (name, summary, formula) in CASTS {
        d.op(name, summary)
            .operand("input", INTEGER_OR_INDEX)
            .result("output", INTEGER_OR_INDEX)
            .format("$input attr-dict `:` type($input) `to` type($output)")
            .verify_types(verify_cast)
            .computes(formula)
            .cast_like()
            .pure();
    }
    d.op("index.cmp", "Compares two indices.")
        .prop("pred", AttrConstraint::Dialect(Shared::Static(PREDICATE)))
        .operand("lhs", INDEX)
        .operand("rhs", INDEX)
        .result("result", I1)
        .format("custom<Predicate>($pred) `` `(` $lhs `,` $rhs `)` attr-dict")
        .directive(&BARE_PREDICATE)
        .computes(|x| IntPredicate::ALL[x.predicate() as usize].term(x.get(0), x.get(1)))
        .mode(|ir, op| Mode { predicate: predicate_of(ir, op) as u32, ..Mode::default() })
        .pure();
    d.op("index.sizeof", "How many bits an index has.").result("result", INDEX).format("attr-dict").pure().semantics(
        |c, _| {
            let result = c.result();
            c.preset(result, Datum::int(64));
        },
    );
    constant(
        d.op("index.constant", "An index.").prop("value", AttrConstraint::Int(Type::INDEX)).result("result", INDEX),
    )
    .name_values(|ir, op, _| Some(format!("idx{}", ir.int_prop(op, "value")?)));
    constant(
        d.op("index.bool.constant", "`true` or `false`.").prop("value", AttrConstraint::Bool).result("result", I1),
    )
    .name_values(|ir, op, _| Some((ir.prop(op, "value") == Some(Attr::TRUE)).to_string()));
    simplify::define(d);
    d.inlinable();
}

fn binary(d: &mut Dialect, (name, summary, formula): Member) -> &mut OpDef {
    let def = d.op(name, summary).operand("lhs", INDEX).operand("rhs", INDEX).result("result", INDEX);
    def.format("$lhs `,` $rhs attr-dict").computes(formula)
}

fn constant(def: &mut OpDef) -> &mut OpDef {
    def.format("attr-dict $value").traits(&[Trait::ConstantLike]).pure().semantics(|c, op| {
        match c.ir.prop(op, "value") {
            Some(value) => c.constant(value),
            None => c.unsupported(),
        }
    })
}

fn materialize(ir: &Ir, value: Attr, ty: Type) -> Option<OpSpec<'static>> {
    let name = match ty {
        Type::INDEX => "index.constant",
        Type::I1 => "index.bool.constant",
        _ => return None,
    };
    (ir.attr_type(value) == Some(ty)).then(|| OpSpec::new(name).prop("value", value).result(ty))
}

/// What an `index.cmp` asks.
pub fn predicate_of(ir: &Ir, op: Op) -> IntPredicate {
    let keyword = ir.prop(op, "pred").and_then(|pred| ir.as_int(*ir.as_dialect_attr(pred)?.1.first()?));
    IntPredicate::ALL[keyword.unwrap_or(0) as usize]
}

fn verify_cast(ir: &Ir, op: Op) -> Result {
    let (from, to) = (ir.get_type(op, "input"), ir.result_type(op));
    let is_valid = (from == Type::INDEX) != (to == Type::INDEX);
    ensure!(is_valid, "needs `index` on exactly one side, but casts {} to {}", from, to);
    Ok(())
}
