//! The functions, methods and operators of C++ that are known. Each gives `None` where C++ would not be defined.

use std::cmp::Ordering;

use super::{Class, Datum};
use crate::ir::{AttrKind, DYNAMIC, Ir, Signedness, Type, TypeKind, VectorType, limits};

/// No argument is unknown. The receiver of a method comes first.
pub type Function = fn(&Ir, &[Datum]) -> Option<Datum>;

pub fn function(name: &str) -> Option<Function> {
    FUNCTIONS.iter().find(|row| row.0.split(' ').any(|known| known == name)).map(|row| row.1)
}

/// Each row has its names with spaces between them.
const FUNCTIONS: &[(&str, Function)] = &[
    ("!", |_, it| Some((!it.first()?.truth()?).into())),
    ("~", |_, it| Some(Datum::Int(!int(it, 0)?))),
    ("== equal equal_to eq", |ir, it| Some(are_equal(ir, it.first()?, it.get(1)?).into())),
    ("!=", |ir, it| Some((!are_equal(ir, it.first()?, it.get(1)?)).into())),
    ("<", |_, it| Some(order(it)?.is_lt().into())),
    ("<=", |_, it| Some(order(it)?.is_le().into())),
    (">", |_, it| Some(order(it)?.is_gt().into())),
    (">=", |_, it| Some(order(it)?.is_ge().into())),
    ("+", |_, it| int(it, 0)?.checked_add(int(it, 1)?).map(Datum::Int)),
    ("-", |_, it| match *it {
        [Datum::Float(number)] => Some(Datum::Float(-number)),
        [Datum::Int(number)] => number.checked_neg().map(Datum::Int),
        _ => int(it, 0)?.checked_sub(int(it, 1)?).map(Datum::Int),
    }),
    ("*", |_, it| int(it, 0)?.checked_mul(int(it, 1)?).map(Datum::Int)),
    ("/", |_, it| int(it, 0)?.checked_div(int(it, 1)?).map(Datum::Int)),
    ("%", |_, it| int(it, 0)?.checked_rem(int(it, 1)?).map(Datum::Int)),
    ("&", |_, it| Some(Datum::Int(int(it, 0)? & int(it, 1)?))),
    ("|", |_, it| Some(Datum::Int(int(it, 0)? | int(it, 1)?))),
    // Conversions, and the ways to write a list.
    ("cast static_cast ArrayRef SmallVector StringRef APInt APFloat getSExtValue", |_, it| {
        Some(it.last().cloned().unwrap_or(Datum::List(Vec::new())))
    }),
    ("getContext", |_, _| Some(Datum::Null)),
    // Lists.
    ("asArrayRef", |ir, it| items(ir, it.first()?).map(Datum::List)),
    ("size", |ir, it| Some(Datum::Int(items(ir, it.first()?)?.len() as i64))),
    ("empty", |ir, it| Some(items(ir, it.first()?)?.is_empty().into())),
    ("[]", |ir, it| items(ir, it.first()?)?.get(usize::try_from(int(it, 1)?).ok()?).cloned()),
    ("front", |ir, it| items(ir, it.first()?)?.first().cloned()),
    ("back", |ir, it| items(ir, it.first()?)?.pop()),
    ("drop_back", |ir, it| {
        Some(Datum::List(items(ir, it.first().filter(|_| it.len() == 1)?)?.split_last()?.1.to_vec()))
    }),
    ("is_contained", |ir, it| Some(items(ir, it.first()?)?.contains(it.get(1)?).into())),
    ("all_equal", |ir, it| Some(items(ir, it.first()?)?.windows(2).all(|pair| pair[0] == pair[1]).into())),
    ("is_sorted", |ir, it| {
        let orders: Option<Vec<Ordering>> = items(ir, it.first()?)?.windows(2).map(order).collect();
        Some(orders?.into_iter().all(Ordering::is_le).into())
    }),
    ("hasNItems", |ir, it| Some((items(ir, it.first()?)?.len() as i64 == int(it, 1)?).into())),
    ("hasNItemsOrMore", |ir, it| Some((items(ir, it.first()?)?.len() as i64 >= int(it, 1)?).into())),
    ("hasNItemsOrLess", |ir, it| Some((items(ir, it.first()?)?.len() as i64 <= int(it, 1)?).into())),
    // Ops and values.
    ("getOperand", |ir, it| Some(Datum::Value(ir.type_of(*ir.operands(op(it)?).get(index(it)?)?)))),
    ("getResult", |ir, it| match *it.first()? {
        Datum::Type(ty) => ir.as_function(ty)?.results.get(index(it)?).copied().map(Datum::Type),
        _ => Some(Datum::Value(ir.type_of(*ir.results(op(it)?).get(index(it)?)?))),
    }),
    ("getNumOperands", |ir, it| Some(Datum::Int(ir.operands(op(it)?).len() as i64))),
    ("getNumResults", |ir, it| Some(Datum::Int(ir.results(op(it)?).len() as i64))),
    ("getType getTypes", |ir, it| match it.first()? {
        Datum::List(values) => {
            values.iter().map(|it| type_of(ir, it).map(Datum::Type)).collect::<Option<_>>().map(Datum::List)
        }
        Datum::Type(ty) if let TypeKind::Tuple(members) = ir.type_kind(*ty) => Some(types(members)),
        other => type_of(ir, other).map(Datum::Type),
    }),
    // Types.
    ("isInteger", |ir, it| is_integer(ir, it, None)),
    ("isSignlessInteger isSignless", |ir, it| is_integer(ir, it, Some(Signedness::Signless))),
    ("isSignedInteger isSigned", |ir, it| is_integer(ir, it, Some(Signedness::Signed))),
    ("isUnsignedInteger isUnsigned", |ir, it| is_integer(ir, it, Some(Signedness::Unsigned))),
    ("isIndex", |_, it| Some((ty(it)? == Type::INDEX).into())),
    ("isIntOrIndex", |ir, it| Some(ir.int_width(ty(it)?).is_some().into())),
    ("isIntOrFloat", |ir, it| Some((ir.is_int(ty(it)?) || ir.is_float(ty(it)?)).into())),
    ("isIntOrIndexOrFloat", |ir, it| Some(ir.bit_width(ty(it)?).is_some().into())),
    ("isSignlessIntOrIndex", |ir, it| Some((ir.is_signless_int(ty(it)?) || ty(it)? == Type::INDEX).into())),
    ("isSignlessIntOrFloat", |ir, it| Some((ir.is_signless_int(ty(it)?) || ir.is_float(ty(it)?)).into())),
    ("getWidth getIntOrFloatBitWidth", |ir, it| Some(Datum::Int(ir.bit_width(ty(it)?)?.into()))),
    ("getElementTypeBitWidth", |ir, it| Some(Datum::Int(ir.bit_width(ir.element_type(ty(it)?)?)?.into()))),
    ("getElementType", |ir, it| match *ir.type_kind(type_of(ir, it.first()?)?) {
        TypeKind::Complex(part) => Some(Datum::Type(part)),
        _ => ir.element_type(type_of(ir, it.first()?)?).map(Datum::Type).or_else(|| parameter(ir, it, "elementType")),
    }),
    ("getElementTypeOrSelf", |ir, it| Some(Datum::Type(ir.element_or_self(type_of(ir, it.first()?)?)))),
    ("hasRank", |ir, it| ir.element_type(ty(it)?).and(Some(ir.rank(ty(it)?).is_some().into()))),
    ("hasStaticShape", |ir, it| ir.element_type(ty(it)?).and(Some(ir.has_static_shape(ty(it)?).into()))),
    ("getRank", |ir, it| ir.rank(ty(it)?).map(|rank| Datum::Int(rank as i64)).or_else(|| parameter(ir, it, "rank"))),
    ("getShape", |ir, it| Some(Datum::List(ir.shape(ty(it)?)?.iter().copied().map(Datum::Int).collect()))),
    ("getDimSize", |ir, it| ir.shape(ty(it)?)?.get(index(it)?).copied().map(Datum::Int)),
    ("isDynamicDim", |ir, it| Some((*ir.shape(ty(it)?)?.get(index(it)?)? == DYNAMIC).into())),
    ("getNumElements", |ir, it| ir.element_count(type_of(ir, it.first()?)?).map(Datum::Int)),
    ("getScalableDims", |ir, it| {
        Some(Datum::List(ir.as_vector(ty(it)?)?.scalable.iter().map(|&it| it.into()).collect()))
    }),
    ("isScalable", |ir, it| Some(ir.as_vector(ty(it)?)?.scalable.contains(&true).into())),
    ("allDimsScalable", |ir, it| Some((!ir.as_vector(ty(it)?)?.scalable.contains(&false)).into())),
    ("isStrided", |ir, it| Some(ir.strided(ty(it)?).is_some().into())),
    ("getInputs", |ir, it| Some(types(&ir.as_function(ty(it)?)?.inputs))),
    ("getResults", |ir, it| Some(types(&ir.as_function(ty(it)?)?.results))),
    ("isOpaqueTypeWithName", |ir, it| match it {
        [ty, Datum::Text(dialect), Datum::Text(name)] => {
            Class::Named { dialect: dialect.clone(), mnemonic: name.clone() }.contains(ir, ty).map(Datum::from)
        }
        _ => None,
    }),
    // Attributes.
    ("getValue getInt", |ir, it| match *it.first()? {
        Datum::Attr(attr) => match *ir.attr_kind(attr) {
            AttrKind::Int(Type::I1, _) => Some((ir.as_int(attr)? != 0).into()),
            AttrKind::Int(..) => ir.as_int(attr).map(Datum::Int),
            AttrKind::Float(..) => ir.as_float(attr).map(Datum::Float),
            AttrKind::Type(ty) => Some(Datum::Type(ty)),
            AttrKind::Array(_) => items(ir, &it[0]).map(Datum::List),
            _ => ir.as_str(attr).map(|text| Datum::Text(text.to_owned())),
        },
        _ => None,
    }),
    ("getZExtValue", |_, it| int(it, 0).filter(|&number| number >= 0).map(Datum::Int)),
    ("isNegative", |_, it| Some((int(it, 0)? < 0).into())),
    ("isStrictlyPositive", |_, it| Some((int(it, 0)? > 0).into())),
    ("isZero", |_, it| Some((int(it, 0)? == 0).into())),
    ("isPowerOf2 isPowerOf2_32 isPowerOf2_64", |_, it| Some((int(it, 0)?.count_ones() == 1).into())),
    // New types. The builder or the context comes first.
    ("getIntegerType IntegerType::get", |ir, it| {
        let signedness = match it.get(2) {
            Some(flag) if flag.truth()? => Signedness::Signed,
            Some(_) => Signedness::Unsigned,
            None => Signedness::Signless,
        };
        let width = u32::try_from(int(it, 1)?).ok().filter(|&width| width <= limits::INT_WIDTH)?;
        Some(Datum::Type(ir.make_type(TypeKind::Int(width, signedness))))
    }),
    ("ComplexType::get", |ir, it| Some(Datum::Type(ir.make_type(TypeKind::Complex(scalar(ir, it.first()?)?))))),
    ("RankedTensorType::get", |ir, it| Some(Datum::Type(ir.tensor_type(sizes(it, 0)?, scalar(ir, it.get(1)?)?)))),
    ("MemRefType::get", |ir, it| Some(Datum::Type(ir.memref_type(sizes(it, 0)?, scalar(ir, it.get(1)?)?)))),
    ("VectorType::get", |ir, it| {
        let (shape, element) = (sizes(it, 1).filter(|it| !it.contains(&DYNAMIC))?, scalar(ir, it.get(1)?)?);
        Some(Datum::Type(ir.make_type(TypeKind::Vector(VectorType {
            scalable: vec![false; shape.len()],
            shape,
            element,
        }))))
    }),
    ("getI1SameShape", |ir, it| Some(Datum::Type(ir.with_element(ty(it)?, Type::I1)))),
];

/// What a range holds.
pub fn items(ir: &Ir, range: &Datum) -> Option<Vec<Datum>> {
    match range {
        Datum::List(items) => Some(items.clone()),
        Datum::Text(text) => Some(text.bytes().map(|byte| Datum::Int(byte.into())).collect()),
        Datum::Attr(attr) => match ir.attr_kind(*attr) {
            AttrKind::Array(all) | AttrKind::ScalarArray(_, all) => {
                Some(all.iter().copied().map(Datum::Attr).collect())
            }
            AttrKind::Ints(_, all) => Some(all.iter().copied().map(Datum::Int).collect()),
            _ => None,
        },
        _ => None,
    }
}

fn int(arguments: &[Datum], position: usize) -> Option<i64> {
    if let Datum::Int(number) = arguments.get(position)? { Some(*number) } else { None }
}

fn index(arguments: &[Datum]) -> Option<usize> {
    int(arguments, 1)?.try_into().ok()
}

fn ty(arguments: &[Datum]) -> Option<Type> {
    if let Datum::Type(ty) = arguments.first()? { Some(*ty) } else { None }
}

fn op(arguments: &[Datum]) -> Option<crate::ir::Op> {
    if let Datum::Op(op) = arguments.first()? { Some(*op) } else { None }
}

fn type_of(ir: &Ir, datum: &Datum) -> Option<Type> {
    match *datum {
        Datum::Type(ty) | Datum::Value(ty) => Some(ty),
        Datum::Attr(attr) => ir.attr_type(attr),
        _ => None,
    }
}

fn types(all: &[Type]) -> Datum {
    Datum::List(all.iter().copied().map(Datum::Type).collect())
}

/// A type that any container may hold.
fn scalar(ir: &Ir, datum: &Datum) -> Option<Type> {
    if let Datum::Type(ty) = *datum { ir.bit_width(ty).map(|_| ty) } else { None }
}

/// The shape in the first of two arguments, if no size is less than `least`.
fn sizes(arguments: &[Datum], least: i64) -> Option<Vec<i64>> {
    let [Datum::List(all), _] = arguments else { return None };
    (0..all.len()).map(|position| int(all, position).filter(|&size| size >= least || size == DYNAMIC)).collect()
}

/// The parameter `name` of a dialect's type, as its accessor gives it.
pub fn parameter(ir: &Ir, arguments: &[Datum], name: &str) -> Option<Datum> {
    let value = ir.type_parameter(ty(arguments)?, name)?;
    ir.as_type(value).map(Datum::Type).or_else(|| ir.as_int(value).map(Datum::Int))
}

fn order(arguments: &[Datum]) -> Option<Ordering> {
    let number = |datum: &Datum| if let Datum::Float(it) = *datum { Some(it) } else { None };
    match arguments {
        [Datum::Int(left), Datum::Int(right)] => Some(left.cmp(right)),
        [Datum::Float(left), Datum::Int(right)] => left.partial_cmp(&(*right as f64)),
        [left, right] => number(left)?.partial_cmp(&number(right)?),
        _ => None,
    }
}

fn are_equal(ir: &Ir, left: &Datum, right: &Datum) -> bool {
    let as_lists =
        || matches!((left, right), (Datum::List(_), _) | (_, Datum::List(_))) && items(ir, left) == items(ir, right);
    left == right || as_lists() || order(&[left.clone(), right.clone()]) == Some(Ordering::Equal)
}

fn is_integer(ir: &Ir, arguments: &[Datum], wanted: Option<Signedness>) -> Option<Datum> {
    let TypeKind::Int(width, signedness) = *ir.type_kind(ty(arguments)?) else { return Some(false.into()) };
    let has_width = arguments.len() == 1 || int(arguments, 1)? == i64::from(width);
    Some((has_width && wanted.is_none_or(|wanted| wanted == signedness)).into())
}
