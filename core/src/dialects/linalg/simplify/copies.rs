//! Ops that only move elements: those that are idle, those that compose, and those whose input is filled.

use crate::dialects::index_list::OpFoldResult;
use crate::dialects::linalg::Structured;
use crate::dialects::tensor::{
    all_sizes, cast_to, empty_like, fill_like, joined_shape, remake, replace_casting, sizes,
};
use crate::ir::{Dialect, Ir, Mapping, Op, OpParts, Type, Value};
use crate::rewrite::{Attempt, Pattern, Rewriter, decline, require};

pub const DROP_IDENTITY: Pattern = Pattern::new(
    "Drop an op that only copies",
    "Its body yields elements as they are, and into the places that they came from.",
    drop_identity,
);

const FILL_INSTEAD: Pattern = Pattern::new(
    "Fill the destination",
    "Every element of the input is the value that it was filled with, so the destination can be filled with that.",
    fill_instead,
);

pub(super) fn define(d: &mut Dialect) {
    d.extend("linalg.generic").patterns(&[DROP_IDENTITY]);
    d.extend("linalg.copy")
        .pattern("Erase a copy onto itself", "Each element gets the value that it has.", |rw, op| {
            require!(rw.operand(op, 0) == rw.operand(op, 1), "its input is not its output");
            rw.replace_op(op, &vec![rw.operand(op, 0); rw.results(op).len()]);
            Ok(())
        })
        .patterns(&[FILL_INSTEAD])
        .pattern("Skip an overwritten fill", "The copy replaces every element that the fill has set.", |rw, op| {
            let fill =
                rw.defined_by(rw.operand(op, 1), "linalg.fill").ok_or("its output is not from a `linalg.fill`")?;
            rw.set_operand(op, 1, rw.operand(fill, 1));
            Ok(())
        });
    d.extend("linalg.transpose")
        .fold(
            "Drop an idle transpose",
            "It leaves each dimension where it is.",
            "tensors of one type, and the identity as its permutation",
            |ir, op| {
                let is_idle = ir.ints_prop(op, "permutation").is_sorted()
                    && ir.types_of(ir.results(op)) == [ir.get_type(op, "inputs")];
                is_idle.then(|| ir.operand(op, 0).into())
            },
        )
        .patterns(&[FILL_INSTEAD])
        .pattern("Compose two transposes", "One permutation does what the two did.", |rw, op| {
            let earlier = producer(rw, op, "linalg.transpose")?;
            let first = rw.ints_prop(earlier, "permutation");
            let composed = rw.ints_prop(op, "permutation").iter().map(|&dim| first[dim as usize]).collect();
            skip(rw, op, earlier, "permutation", composed);
            Ok(())
        })
        .pattern(
            "Transpose before broadcasting",
            "The input of the broadcast is smaller, so fewer elements move.",
            transpose_first,
        );
    d.extend("linalg.broadcast").patterns(&[DROP_IDENTITY]).pattern(
        "Compose two broadcasts",
        "One broadcast can add the dimensions of both.",
        |rw, op| {
            let (earlier, own) = (producer(rw, op, "linalg.broadcast")?, rw.ints_prop(op, "dimensions"));
            let kept: Vec<i64> =
                (0..sizes(rw, rw.operand(op, 1)).len() as i64).filter(|dim| !own.contains(dim)).collect();
            let earlier_ones = rw.ints_prop(earlier, "dimensions").iter().map(|&dim| kept[dim as usize]);
            let mut added: Vec<i64> = own.iter().copied().chain(earlier_ones).collect();
            added.sort_unstable();
            skip(rw, op, earlier, "dimensions", added);
            Ok(())
        },
    );
}

fn producer(ir: &Ir, op: Op, name: &'static str) -> Attempt<Op> {
    match ir.defined_by(ir.operand(op, 0), name) {
        Some(producer) if producer != op => Ok(producer),
        _ => decline!("its input is not from a `{}`", name),
    }
}

/// Has `op` take the input of `earlier`, with `list` as its property `name`.
fn skip(rw: &mut Rewriter, op: Op, earlier: Op, name: &str, list: Vec<i64>) {
    let new = remake(rw, op, &[rw.operand(earlier, 0), rw.operand(op, 1)], &[rw.result_type(op)]);
    rw.set_prop(new, name, rw.ints_attr(Type::I64, list));
    replace_casting(rw, op, new);
}

fn drop_identity(rw: &mut Rewriter, op: Op) -> Attempt {
    let only = rw.body(op).and_then(|body| rw.first_op(body)).filter(|&first| rw.next_op(first).is_none());
    let end = only.ok_or("its body does more than yield")?;
    let it = Structured::of(rw, op).ok_or("it is not a structured op")?;
    require!(it.maps.windows(2).all(|pair| pair[0] == pair[1]), "its indexing maps differ");
    let source = |&yielded: &Value| Some(it.operands[rw.argument_position(op, yielded)?]);
    let sources: Vec<Value> =
        rw.operands(end).iter().map(source).collect::<Option<_>>().ok_or("it yields a value from outside")?;
    if rw.results(op).is_empty() {
        require!(matches!(it.operands[..], [input, output] if input == output), "it has more than one buffer");
        rw.erase_op(op);
        return Ok(());
    }
    let reaches_all = it.writes_every_element(rw, it.input_count);
    require!(reaches_all || sources == it.outputs(), "its indexing maps leave out some elements");
    for (&source, &result) in sources.iter().zip(rw.results(op)) {
        let types = rw.as_tensor(rw.type_of(source)).zip(rw.as_tensor(rw.type_of(result)));
        let fits = types
            .is_some_and(|(from, to)| from.encoding == to.encoding && joined_shape(&from.shape, &to.shape).is_some());
        require!(fits, "{} cannot be cast to the type of {}", source, result);
    }
    let types = rw.types_of(rw.results(op));
    let values: Vec<Value> = sources.into_iter().zip(types).map(|(source, ty)| cast_to(rw, source, ty)).collect();
    rw.replace_op(op, &values);
    Ok(())
}

fn fill_instead(rw: &mut Rewriter, op: Op) -> Attempt {
    let (fill, output) = (producer(rw, op, "linalg.fill")?, rw.operand(op, 1));
    require!(rw.get_type(fill, "inputs") == rw.element_or_self(rw.type_of(output)), "it converts the elements");
    let new = fill_like(rw, fill, output);
    replace_casting(rw, op, new);
    Ok(())
}

fn transpose_first(rw: &mut Rewriter, op: Op) -> Attempt {
    let broadcast = producer(rw, op, "linalg.broadcast")?;
    require!(rw.only_use(rw.result(broadcast)).is_some(), "the broadcast has another user");
    let (order, added) = (rw.ints_prop(op, "permutation"), rw.ints_prop(broadcast, "dimensions"));
    let without_added = |&dim: &i64| dim - added.iter().filter(|&&other| other < dim).count() as i64;
    let early_order: Vec<i64> = order.iter().filter(|dim| !added.contains(dim)).map(without_added).collect();
    let moved: Vec<i64> =
        added.iter().filter_map(|dim| order.iter().position(|it| it == dim)).map(|at| at as i64).collect();
    let (input, output) = (rw.operand(broadcast, 0), rw.operand(op, 1));
    let old_sizes = all_sizes(rw, input);
    let new_sizes: Vec<OpFoldResult> = early_order.iter().map(|&dim| old_sizes[dim as usize]).collect();
    let room = rw.insert_value(empty_like(rw, rw.type_of(input), &new_sizes));
    let transpose = copy_of(rw, op, [input, room], "permutation", early_order);
    let new = copy_of(rw, broadcast, [rw.result(transpose), output], "dimensions", moved);
    replace_casting(rw, op, new);
    Ok(())
}

/// An op at the cursor of the kind of `model`, with `list` as its property `name`.
fn copy_of(rw: &mut Rewriter, model: Op, operands: [Value; 2], name: &str, list: Vec<i64>) -> Op {
    let regions = [rw.clone_region(rw.regions(model)[0], &mut Mapping::default())];
    let props = rw.with_entry(rw.props(model), name, Some(rw.ints_attr(Type::I64, list)));
    let results = [rw.type_of(operands[1])];
    let new = rw.assemble_op(OpParts {
        operands: &operands,
        results: &results,
        regions: &regions,
        props,
        ..rw.bare_parts(model)
    });
    rw.move_op(new, rw.cursor);
    new
}
