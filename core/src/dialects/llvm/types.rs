//! Pointers, arrays, structs and function types, and the constraints on the types of llvm ops.

use crate::ir::{
    Attr, AttrConstraint, Dialect, FunctionType, Ir, Presence, Result, Shared, Type, TypeConstraint, ensure, list,
    type_constraint,
};
use crate::syntax::{ParamDirective, Parser, Printer, TokenKind};

const POINTER_TYPE: &str = "llvm.ptr";
const ARRAY_TYPE: &str = "llvm.array";
const STRUCT_TYPE: &str = "llvm.struct";
const FUNCTION_TYPE: &str = "llvm.func";
const VOID_TYPE: &str = "llvm.void";

const fn named(name: &'static str) -> TypeConstraint {
    TypeConstraint::Dialect(Shared::Static(name))
}

pub const POINTER: TypeConstraint = type_constraint!("`!llvm.ptr`", AnyOf(list![named(POINTER_TYPE)]));
pub const FLOAT: TypeConstraint = type_constraint!("a float type of LLVM", AnyFloat, Width(list![16, 32, 64, 80, 128]));
const SCALAR: TypeConstraint =
    type_constraint!("an integer, a float or a pointer", AnyOf(list![AnySignlessInteger, FLOAT, POINTER, Opaque]));
pub const VECTOR: TypeConstraint = type_constraint!(
    "a vector with one dimension, of integers, floats or pointers",
    Vector,
    Rank(list![1]),
    Element(list![SCALAR])
);
pub const INT_LIKE: TypeConstraint = type_constraint!(
    "a signless integer, or a vector of them with one dimension",
    AnyOf(list![AnySignlessInteger, AllOf(list![VECTOR, Element(list![AnySignlessInteger])])])
);
pub const BOOL_LIKE: TypeConstraint = type_constraint!(
    "`i1`, or a vector of `i1` with one dimension",
    AnyOf(list![Exactly(Type::I1), AllOf(list![VECTOR, Element(list![Exactly(Type::I1)])])])
);
pub const FLOAT_LIKE: TypeConstraint = type_constraint!(
    "a float, or a vector of floats with one dimension",
    AnyOf(list![FLOAT, Opaque, AllOf(list![VECTOR, Element(list![FLOAT])])])
);
pub const POINTER_LIKE: TypeConstraint = type_constraint!(
    "a pointer, or a vector of pointers",
    AnyOf(list![POINTER, AllOf(list![VECTOR, Element(list![POINTER])])])
);
pub const AGGREGATE: TypeConstraint =
    type_constraint!("an `!llvm.struct` or an `!llvm.array`", AnyOf(list![named(STRUCT_TYPE), named(ARRAY_TYPE)]));
pub const NON_AGGREGATE: TypeConstraint =
    type_constraint!("an integer, a float, a pointer or a vector of them", AnyOf(list![SCALAR, VECTOR]));
/// Any type that a value may have in LLVM.
pub const VALUE: TypeConstraint =
    type_constraint!("a type of the llvm dialect", AnyOf(list![SCALAR, VECTOR, AGGREGATE]));
pub const SIGNATURE: TypeConstraint = type_constraint!("an `!llvm.func`", AnyOf(list![named(FUNCTION_TYPE)]));

pub(super) fn define(d: &mut Dialect) {
    let optional = || Presence::Optional;
    d.type_def(VOID_TYPE);
    d.type_def(POINTER_TYPE)
        .param_with("addressSpace", AttrConstraint::AnyInteger, optional())
        .param_with("pointee", AttrConstraint::TypeAttr, optional())
        .format("(`<` custom<Pointer>($addressSpace, $pointee)^ `>`)?")
        .directive(&POINTER_BODY)
        .memref_element()
        .vector_element();
    d.type_def(ARRAY_TYPE)
        .param("numElements", AttrConstraint::AnyInteger)
        .param("elementType", AttrConstraint::TypeAttr)
        .format("`<` custom<Array>($numElements, $elementType) `>`")
        .directive(&ARRAY_BODY)
        .memref_element();
    d.type_def(STRUCT_TYPE)
        .param_with("name", AttrConstraint::String, optional())
        .param_with("packed", AttrConstraint::Bool, optional())
        .param_with("body", AttrConstraint::Any, optional())
        .format("`<` custom<Struct>($name, $packed, $body) `>`")
        .directive(&STRUCT_BODY)
        .memref_element();
    d.type_def(FUNCTION_TYPE)
        .param("returnType", AttrConstraint::TypeAttr)
        .param("params", AttrConstraint::Array)
        .param("varArg", AttrConstraint::Bool)
        .format("`<` custom<Function>($returnType, $params, $varArg) `>`")
        .directive(&FUNCTION_BODY);
}

pub fn pointer_type(ir: &Ir, address_space: i64) -> Type {
    let space = if address_space == 0 { Attr::UNIT } else { ir.int_attr(Type::I64, address_space) };
    ir.dialect_type(POINTER_TYPE, vec![space, Attr::UNIT])
}

pub fn array_type(ir: &Ir, length: i64, element: Type) -> Type {
    ir.dialect_type(ARRAY_TYPE, vec![ir.int_attr(Type::I64, length), ir.type_attr(element)])
}

/// A struct without a name.
pub fn struct_type(ir: &Ir, members: &[Type]) -> Type {
    ir.dialect_type(STRUCT_TYPE, vec![Attr::UNIT, Attr::UNIT, type_list(ir, members)])
}

/// A function without a result returns `!llvm.void`.
pub fn function_type(ir: &Ir, inputs: &[Type], result: Option<Type>, is_variadic: bool) -> Type {
    let result = result.unwrap_or_else(|| ir.dialect_type(VOID_TYPE, Vec::new()));
    ir.dialect_type(FUNCTION_TYPE, vec![ir.type_attr(result), type_list(ir, inputs), Attr::bool(is_variadic)])
}

fn type_list(ir: &Ir, types: &[Type]) -> Attr {
    ir.array_attr(types.iter().map(|&ty| ir.type_attr(ty)).collect())
}

fn listed_types(ir: &Ir, list: Attr) -> Option<Vec<Type>> {
    ir.as_array(list)?.iter().map(|&it| ir.as_type(it)).collect()
}

fn params<'a>(ir: &'a Ir, ty: Type, wanted: &str) -> Option<&'a [Attr]> {
    ir.as_dialect_type(ty).filter(|(name, _)| *name == wanted).map(|(_, params)| params)
}

/// The address space of `ty`, if it is a pointer.
pub fn address_space(ir: &Ir, ty: Type) -> Option<i64> {
    params(ir, ty, POINTER_TYPE).map(|params| ir.as_int(params[0]).unwrap_or(0))
}

pub fn is_pointer(ir: &Ir, ty: Type) -> bool {
    params(ir, ty, POINTER_TYPE).is_some()
}

/// The length and the element type of an `!llvm.array`.
pub fn as_array_type(ir: &Ir, ty: Type) -> Option<(i64, Type)> {
    let params = params(ir, ty, ARRAY_TYPE)?;
    ir.as_int(params[0]).zip(ir.as_type(params[1]))
}

/// The members of a struct that is not opaque.
pub fn struct_members(ir: &Ir, ty: Type) -> Option<Vec<Type>> {
    listed_types(ir, params(ir, ty, STRUCT_TYPE)?[2])
}

pub(super) fn is_packed(ir: &Ir, ty: Type) -> bool {
    params(ir, ty, STRUCT_TYPE).is_some_and(|params| params[1] == Attr::TRUE)
}

/// The type at `position` in nested structs and arrays, if there is one.
pub fn member_type(ir: &Ir, aggregate: Type, position: &[i64]) -> Option<Type> {
    position.iter().try_fold(aggregate, |ty, &index| match ir.as_dialect_type(ty)? {
        (STRUCT_TYPE, params) => ir.as_type(*ir.as_array(params[2])?.get(usize::try_from(index).ok()?)?),
        _ => as_array_type(ir, ty).filter(|&(length, _)| (0..length).contains(&index)).map(|(_, element)| element),
    })
}

/// What an `!llvm.func` takes and gives, and whether it takes more arguments than those.
pub fn as_signature(ir: &Ir, ty: Type) -> Option<(FunctionType, bool)> {
    let &[result, inputs, is_variadic] = params(ir, ty, FUNCTION_TYPE)? else { return None };
    let results = ir.as_type(result).filter(|&result| params(ir, result, VOID_TYPE).is_none()).into_iter().collect();
    Some((FunctionType { inputs: listed_types(ir, inputs)?, results }, is_variadic == Attr::TRUE))
}

/// A type inside another leaves out its `!llvm.`.
fn parse_inner(parser: &mut Parser) -> Result<Attr> {
    let ty = parser.type_in_dialect("llvm")?;
    Ok(parser.ir.type_attr(ty))
}

fn parse_member(parser: &mut Parser) -> Result<Attr> {
    let member = parse_inner(parser)?;
    let name = parser.ir.as_type(member).and_then(|ty| parser.ir.as_dialect_type(ty)).map(|(name, _)| name);
    ensure!(!matches!(name, Some(VOID_TYPE | FUNCTION_TYPE)), "no value has the type {}", member);
    Ok(member)
}

fn print_inner<'p, 'a>(printer: &'p mut Printer<'a>, inner: Attr) -> &'p mut Printer<'a> {
    printer.type_in_dialect("llvm", printer.ir.as_type(inner).unwrap_or(Type::NONE))
}

fn print_list<'p, 'a>(printer: &'p mut Printer<'a>, list: Attr) -> &'p mut Printer<'a> {
    printer.list(printer.ir.as_array(list).unwrap_or_default().iter().copied(), print_inner)
}

/// `1`. Releases before 18 said what a pointer points to, as in `f32, 1`, and that is kept.
static POINTER_BODY: ParamDirective = ParamDirective {
    name: "Pointer",
    argument_count: 2,
    parse: |parser, params| {
        if !parser.at_integer() {
            params[1] = parse_inner(parser)?;
            if !parser.eat(",") {
                return Ok(());
            }
        }
        let space = parser.integer()?;
        ensure!((0..=u32::MAX.into()).contains(&space), "{} is no address space", space);
        params[0] = if space == 0 { Attr::UNIT } else { parser.ir.int_attr(Type::I64, space) };
        Ok(())
    },
    print: |printer, params| {
        let space = printer.ir.as_int(params[0]);
        if params[1] != Attr::UNIT {
            print_inner(printer, params[1]).text(if space.is_some() { ", " } else { "" });
        }
        space.into_iter().for_each(|space| _ = printer.int(space));
    },
};

/// `4 x f32`.
static ARRAY_BODY: ParamDirective = ParamDirective {
    name: "Array",
    argument_count: 2,
    parse: |parser, params| {
        let lengths = parser.dimensions()?;
        ensure!(
            matches!(lengths[..], [length] if length >= 0),
            "an `!llvm.array` has one length, as in `!llvm.array<4 x f32>`"
        );
        params[0] = parser.ir.int_attr(Type::I64, lengths[0]);
        parse_member(parser).map(|element| params[1] = element)
    },
    print: |printer, params| {
        _ = print_inner(printer.int(printer.ir.as_int(params[0]).unwrap_or(0)).text(" x "), params[1]);
    },
};

/// `(i32, f32)` or `"name", packed (i32)`. The body of `"name", opaque` is `false`, and `"name"` alone has none.
static STRUCT_BODY: ParamDirective = ParamDirective {
    name: "Struct",
    argument_count: 3,
    parse: |parser, params| {
        if parser.at_kind(TokenKind::String) {
            params[0] = parser.attr_of_type(Type::NONE)?;
            if !parser.eat(",") {
                return Ok(());
            }
            if parser.eat("opaque") {
                params[2] = Attr::FALSE;
                return Ok(());
            }
        }
        params[1] = if parser.eat("packed") { Attr::TRUE } else { Attr::UNIT };
        let members = parser.delimited("(", ")", parse_member)?;
        params[2] = parser.ir.array_attr(members);
        Ok(())
    },
    print: |printer, params| {
        if params[0] != Attr::UNIT {
            printer.attr(params[0]).text(if params[2] == Attr::UNIT { "" } else { ", " });
        }
        match params[2] {
            Attr::UNIT => {}
            Attr::FALSE => _ = printer.text("opaque"),
            body => {
                _ = print_list(printer.text(if params[1] == Attr::TRUE { "packed (" } else { "(" }), body).text(")")
            }
        }
    },
};

/// `i32 (ptr, ...)`.
static FUNCTION_BODY: ParamDirective = ParamDirective {
    name: "Function",
    argument_count: 3,
    parse: |parser, params| {
        params[0] = parse_inner(parser)?;
        let (inputs, is_variadic) = parse_variadic(parser, &mut parse_member)?;
        (params[1], params[2]) = (parser.ir.array_attr(inputs), Attr::bool(is_variadic));
        Ok(())
    },
    print: |printer, params| {
        let count = printer.ir.as_array(params[1]).map_or(0, <[Attr]>::len);
        print_list(print_inner(printer, params[0]).text(" ("), params[1]);
        printer.text(ellipsis(count, params[2] == Attr::TRUE)).text(")");
    },
};

/// A list in parentheses, and whether it ends with `...`.
pub(super) fn parse_variadic<T>(
    parser: &mut Parser,
    item: &mut dyn FnMut(&mut Parser) -> Result<T>,
) -> Result<(Vec<T>, bool)> {
    let mut is_variadic = false;
    let items = parser.delimited("(", ")", |parser| {
        ensure!(!is_variadic, "`...` must come last");
        is_variadic = parser.eat("...");
        (!is_variadic).then(|| item(parser)).transpose()
    })?;
    Ok((items.into_iter().flatten().collect(), is_variadic))
}

/// What follows `count` arguments in a signature.
pub(super) fn ellipsis(count: usize, is_variadic: bool) -> &'static str {
    match (is_variadic, count) {
        (false, _) => "",
        (true, 0) => "...",
        (true, _) => ", ...",
    }
}
