//! Reads the former spellings that [`formerly`](super::formerly) lists, and brings them up to date.

use crate::ir::{Attr, DYNAMIC, OpSpec, Result, Strided, Type, TypeKind, Value, bail, dialect_of, ensure};
use crate::syntax::{FormerOp, FormerOps, Parser};

/// `%m restrict writable : memref<4xf32>`, with the tensor's type left out.
pub(super) fn parse_to_tensor<'a>(p: &mut Parser<'a>, spec: &mut OpSpec<'a>) -> Result {
    parse_crossing(p, spec, true)
}

/// `%t read_only : memref<4xf32>`, or the same with `tensor<4xf32> to` before the type.
pub(super) fn parse_to_memref<'a>(p: &mut Parser<'a>, spec: &mut OpSpec<'a>) -> Result {
    parse_crossing(p, spec, false)
}

fn parse_crossing<'a>(p: &mut Parser<'a>, spec: &mut OpSpec<'a>, gives_tensor: bool) -> Result {
    let source = p.operand()?;
    for flag in &p.def().props {
        spec.props.extend(p.eat(&flag.name).then_some((&flag.name[..], Attr::UNIT)));
    }
    p.attr_dict(spec)?;
    let first = p.colon_type()?;
    let (from, to) = match p.ir.type_kind(first) {
        _ if p.at("to") => (first, p.expect("to").and_then(|()| p.ty())?),
        TypeKind::MemRef(memref) => (first, p.ir.tensor_type(memref.shape.clone(), memref.element)),
        TypeKind::UnrankedMemRef { element, .. } => (first, p.ir.make_type(TypeKind::UnrankedTensor(*element))),
        _ => bail!("expected a memref type, found {}", first),
    };
    let (from, to) = if !gives_tensor && p.ir.is_memref(from) { (to, from) } else { (from, to) };
    spec.push_group(&[p.resolve(source, from)?]);
    spec.results.push(to);
    Ok(())
}

/// `%source [[0, 1]] : type into type`.
pub(super) fn parse_expansion<'a>(p: &mut Parser<'a>, spec: &mut OpSpec<'a>) -> Result {
    let source = p.operand()?;
    spec.props.push(("reassociation", p.attr()?));
    p.attr_dict(spec)?;
    let from = p.colon_type()?;
    spec.push_group(&[p.resolve(source, from)?]);
    p.expect("into")?;
    spec.results.push(p.ty()?);
    Ok(())
}

/// Adds the `output_shape`. A group had at most one dynamic size, which is what its other sizes leave of the source's.
pub(super) fn add_output_shape<'a>(p: &mut Parser<'a>, former: &FormerOp, spec: &mut OpSpec<'a>) -> Result<bool> {
    let (&[source], &[result], None) = (&spec.operands[..], &spec.results[..], spec.get_prop("static_output_shape"))
    else {
        return Ok(false);
    };
    let groups = spec.get_prop("reassociation").and_then(|groups| p.ir.as_array(groups)).unwrap_or_default();
    let lengths: Vec<usize> = groups.iter().map(|&group| p.ir.as_array(group).map_or(0, <[_]>::len)).collect();
    let shape = p.ir.shape(result).unwrap_or_default().to_vec();
    let (mut rest, dim_op) = (&shape[..], [dialect_of(former.op), "dim"].join("."));
    for (dim, length) in (0..).zip(lengths) {
        let Some(sizes) = rest.split_off(..length).filter(|sizes| sizes.contains(&DYNAMIC)) else { continue };
        let fixed: Vec<i64> = sizes.iter().copied().filter(|&size| size != DYNAMIC).collect();
        let product = fixed.iter().try_fold(1i64, |product, &size| product.checked_mul(size)).unwrap_or(0);
        ensure!(
            fixed.len() + 1 == sizes.len() && product > 0,
            "`{}` needs an `output_shape`, since dimension {} of its source does not tell the dynamic sizes",
            former.op,
            dim
        );
        let dim = index_constant(p, dim);
        let mut size =
            p.insert_before_op(&OpSpec::new(&dim_op).operand(source).operand(dim).result(Type::INDEX), "dim");
        if product != 1 {
            let quotient = OpSpec::new("arith.divui").operand(size).operand(index_constant(p, product));
            size = p.insert_before_op(&quotient.result(Type::INDEX), "size");
        }
        spec.operands.push(size);
    }
    spec.props.push(("static_output_shape", p.ir.ints_attr(Type::I64, shape)));
    Ok(true)
}

fn index_constant(p: &mut Parser, value: i64) -> Value {
    let spec = OpSpec::new("arith.constant").prop("value", p.ir.index_attr(value)).result(Type::INDEX);
    p.insert_before_op(&spec, &format!("c{value}"))
}

/// The type of a `reinterpret_cast` could have a static offset where the op is given a value. Today that takes
/// a cast of its own.
pub(super) fn cast_to_static_type<'a>(p: &mut Parser<'a>, _: &FormerOp, spec: &mut OpSpec<'a>) -> Result<bool> {
    let (ir, &[ty]) = (&*p.ir, &spec.results[..]) else { return Ok(false) };
    let (Some(memref), Some(layout)) = (ir.as_memref(ty), ir.strided(ty)) else { return Ok(false) };
    let given = spec.get_prop("static_offsets").and_then(|list| ir.as_ints(list));
    if given != Some(&[DYNAMIC]) || layout.offset == DYNAMIC {
        return Ok(false);
    }
    spec.results[0] = ir.memref_like(ty, memref.shape.clone(), Some(Strided { offset: DYNAMIC, ..layout }));
    let view = p.insert_before_op(spec, "view");
    *spec = OpSpec::new("memref.cast").operand(view).result(ty);
    Ok(true)
}

/// `"name"(%a) : (i32) -> i32`.
pub(super) fn parse_opaque_call<'a>(p: &mut Parser<'a>, spec: &mut OpSpec<'a>) -> Result {
    let callee = p.string()?;
    spec.props.push(("callee", p.ir.string_attr(&callee)));
    let operands = p.delimited("(", ")", Parser::operand)?;
    p.attr_dict(spec)?;
    p.expect(":")?;
    p.functional_type(&operands, spec)
}

/// Turns an `emitc.call` whose callee is a string into an `emitc.call_opaque`.
pub(super) fn make_call_opaque<'a>(p: &mut Parser<'a>, _: &FormerOp, spec: &mut OpSpec<'a>) -> Result<bool> {
    if spec.get_prop("callee").and_then(|callee| p.ir.as_str(callee)).is_none() {
        return Ok(false);
    }
    spec.name = "emitc.call_opaque";
    for name in ["args", "template_args"] {
        let value = spec.take_attr(p.ir, name);
        spec.props.extend(value.map(|value| (name, value)));
    }
    Ok(true)
}

/// The maps of a product were implied, and only cached in an attribute.
pub(super) fn adopt_cached_maps<'a>(p: &mut Parser<'a>, _: &FormerOp, spec: &mut OpSpec<'a>) -> Result<bool> {
    let is_former = spec.get_prop("indexing_maps").is_none();
    let cached = is_former.then(|| spec.take_attr(p.ir, "linalg.memoized_indexing_maps")).flatten();
    spec.props.extend(cached.map(|maps| ("indexing_maps", maps)));
    Ok(cached.is_some())
}

/// All sizes of a basis were operands.
pub(super) fn add_static_basis<'a>(p: &mut Parser<'a>, _: &FormerOp, spec: &mut OpSpec<'a>) -> Result<bool> {
    let is_former = spec.get_prop("static_basis").is_none() && spec.operands.len() == spec.results.len() + 1;
    spec.props
        .extend(is_former.then(|| ("static_basis", p.ir.ints_attr(Type::I64, vec![DYNAMIC; spec.results.len()]))));
    Ok(is_former)
}

/// The kinds of atomic update are stored as numbers, which meant other kinds before they were put in alphabetical order.
/// Only bytecode says which release it is from.
pub(super) fn renumber_atomic_kinds<'a>(p: &mut Parser<'a>, former: &FormerOp, spec: &mut OpSpec<'a>) -> Result<bool> {
    /// Today's numbers of `addf`, `addi`, `assign`, `maximumf`, `maxs`, `maxu`, `minimumf`, `mins`, `minu`, `mulf`,
    /// `muli`, `ori`, `andi`, `maxnumf` and `minnumf`.
    const TODAY: [i64; 15] = [0, 1, 3, 4, 6, 7, 8, 10, 11, 12, 13, 14, 2, 5, 9];
    let ir = &*p.ir;
    let kinds = spec.props.iter_mut().find(|prop| matches!(prop.0, "kind" | "reductions"));
    let Some((_, kinds)) = kinds.filter(|_| p.release.is_some_and(|release| release < former.release)) else {
        return Ok(false);
    };
    let renumber = |kind: Attr| {
        let today = ir.as_int(kind).and_then(|number| TODAY.get(usize::try_from(number).ok()?));
        today.map_or(kind, |&number| ir.int_attr(Type::I64, number))
    };
    let listed = ir.as_array(*kinds).map(|list| ir.array_attr(list.iter().copied().map(renumber).collect()));
    let today = listed.unwrap_or_else(|| renumber(*kinds));
    Ok(std::mem::replace(kinds, today) != today)
}

/// Gives an op that had no result one of its operand's type.
pub(super) fn add_result<'a>(p: &mut Parser<'a>, _: &FormerOp, spec: &mut OpSpec<'a>) -> Result<bool> {
    let (&[operand], []) = (&spec.operands[..], &spec.results[..]) else { return Ok(false) };
    spec.results.push(p.ir.type_of(operand));
    Ok(true)
}

/// Gives the body of a `linalg.map` its argument for the output.
pub(super) fn add_output_argument<'a>(p: &mut Parser<'a>, _: &FormerOp, spec: &mut OpSpec<'a>) -> Result<bool> {
    let body = spec.regions.first().and_then(|&region| p.ir.entry_block(region));
    let body = body.filter(|&body| p.ir.args(body).len() + 1 == spec.operands.len());
    let (Some(body), Some(&output)) = (body, spec.operands.last()) else { return Ok(false) };
    let (element, loc) = (p.ir.element_or_self(p.ir.type_of(output)), p.op_loc());
    let arg = p.ir.add_arg(body, element, loc);
    p.ir.set_value_name(arg, p.ir.name("init"));
    Ok(true)
}

/// A list of integers was an array of attributes.
pub(super) fn pack_integers<'a>(p: &mut Parser<'a>, _: &FormerOp, spec: &mut OpSpec<'a>) -> Result<bool> {
    let ir = &*p.ir;
    let integers = |list| ir.as_array(list)?.iter().map(|&number| ir.as_int(number)).collect::<Option<Vec<i64>>>();
    let found = spec.props.iter_mut().find_map(|(_, list)| Some((integers(*list)?, list)));
    Ok(found.map(|(integers, list)| *list = ir.ints_attr(Type::I64, integers)).is_some())
}

/// `%element : vector<4xf32>`.
pub(super) fn parse_splat<'a>(p: &mut Parser<'a>, spec: &mut OpSpec<'a>) -> Result {
    let element = p.operand()?;
    p.attr_dict(spec)?;
    let vector = p.colon_type()?;
    spec.push_group(&[p.resolve(element, p.ir.element_or_self(vector))?]);
    spec.results.push(vector);
    Ok(())
}

/// `%vector[%position : i32] : vector<4xf32>`, with `%element,` before it in an insertion.
pub(super) fn parse_element_access<'a>(p: &mut Parser<'a>, spec: &mut OpSpec<'a>) -> Result {
    let is_insertion = spec.name == "vector.insert";
    let element = is_insertion.then(|| p.operand().and_then(|element| p.expect(",").map(|()| element))).transpose()?;
    let source = p.operand()?;
    p.expect("[")?;
    let position = p.typed_values()?;
    p.expect("]")?;
    p.attr_dict(spec)?;
    let vector = p.colon_type()?;
    let scalar = p.ir.element_or_self(vector);
    spec.operands.extend(element.map(|element| p.resolve(element, scalar)).transpose()?);
    spec.operands.extend([p.resolve(source, vector)?].into_iter().chain(position));
    spec.results.push(if is_insertion { vector } else { scalar });
    Ok(())
}

/// The position of an element could be any integer, and a vector of rank 0 had none.
pub(super) fn index_by_position<'a>(p: &mut Parser<'a>, _: &FormerOp, spec: &mut OpSpec<'a>) -> Result<bool> {
    let first = 1 + usize::from(spec.name == "vector.insert");
    let positions = spec.operands.get_mut(first..).unwrap_or_default();
    for position in positions.iter_mut().filter(|position| p.ir.type_of(**position) != Type::INDEX).collect::<Vec<_>>()
    {
        *position =
            p.insert_before_op(&OpSpec::new("arith.index_cast").operand(*position).result(Type::INDEX), "position");
    }
    let statics = p.ir.ints_attr(Type::I64, vec![DYNAMIC; positions.len()]);
    spec.props.retain(|prop| prop.0 != "static_position");
    spec.props.push(("static_position", statics));
    Ok(true)
}

pub(super) fn parse_in_dialect<'a>(p: &mut Parser<'a>, spec: &mut OpSpec<'a>) -> Result {
    former_ops(p, spec.name).and_then(|ops| ops.parse).map_or(Ok(()), |parse| parse(p, spec))
}

pub(super) fn upgrade_in_dialect<'a>(p: &mut Parser<'a>, former: &FormerOp, spec: &mut OpSpec<'a>) -> Result<bool> {
    former_ops(p, former.today).map_or(Ok(false), |ops| (ops.upgrade)(p, former, spec))
}

fn former_ops(p: &Parser, op: &str) -> Option<FormerOps> {
    p.ir.registry().dialect(dialect_of(op))?.records().next().copied()
}
