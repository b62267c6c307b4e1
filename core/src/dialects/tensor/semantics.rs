//! What the ops of `tensor` do that make a tensor, read or replace one element, or change a tensor's type.

use super::constant_padding;
use crate::dialects::index_list;
use crate::dialects::views::reassociation;
use crate::exec::{
    Compiler, Datum, Dims, Machine, Ran, Rule, Size, Slot, Stop, View, cell_count, listed, require, row_major, yields,
};
use crate::ir::{AffineOp, Dialect, Op, Value, msg};

pub(super) fn define(d: &mut Dialect) {
    d.extend("tensor.empty").semantics(empty);
    d.extend("tensor.splat").semantics(|c, op| {
        let (value, sizes) = (c.get("value"), stated_sizes(c, op));
        new_tensor(c, op, sizes, Vec::new(), move |machine, tensor| machine.fill(tensor, &machine.get(value).clone()));
    });
    d.extend("tensor.from_elements").semantics(|c, op| {
        let (elements, sizes) = (c.operands(), c.sizes(c.ir.result(op)));
        new_tensor(c, op, sizes, Vec::new(), move |machine, tensor| {
            machine.burn(tensor.count())?;
            tensor.fill(|ordinal| Ok(machine.get(elements[ordinal]).clone()))
        });
    });
    d.extend("tensor.generate").semantics(|c, op| {
        empty(c, op);
        let result = c.result();
        c.if_fits(vec![result], Vec::new(), |c| generate(c, op, |_| None));
    });
    d.extend("tensor.pad").semantics(pad);
    d.extend("tensor.yield").semantics(yields);
    define_accessors(d);
    define_reshapes(d);
}

fn define_accessors(d: &mut Dialect) {
    d.extend("tensor.extract").semantics(|c, op| {
        let (tensor, indices, result) = (c.tensor(c.ir.get(op, "tensor")), indices(c, op), c.result());
        c.make(result, Vec::new(), move |machine| {
            let tensor = machine.view(tensor)?;
            tensor.load(machine.address(tensor, &indices)?)
        });
    });
    d.extend("tensor.insert").semantics(|c, op| {
        let (value, indices, result) = (c.get("value"), indices(c, op), c.result());
        c.own(result, c.ir.get(op, "tensor"));
        c.make(result, Vec::new(), move |machine| {
            let tensor = machine.view(result)?;
            tensor.store(machine.address(tensor, &indices)?, machine.get(value))?;
            Ok(machine.get(result).clone())
        });
    });
    d.extend("tensor.dim").semantics(|c, op| {
        let (source, index, result) = (c.ir.get(op, "tensor"), c.get("index"), c.result());
        let (tensor, sizes) = (c.tensor(source), c.sizes(source));
        let known = c.ir.constant_int(c.ir.get(op, "index")).and_then(|dim| sizes.get(usize::try_from(dim).ok()?));
        match (known, c.ir.rank(c.ir.type_of(source))) {
            (Some(size), _) => c.note_index(result, size),
            (None, Some(rank)) => c.note_rules(&Size::Index(index).indexes(Size::Known(rank as i64))),
            (None, None) => {}
        }
        c.make(result, Vec::new(), move |machine| {
            machine.view(tensor)?.size_along(machine.int(index)?).map(Datum::int)
        });
    });
    d.extend("tensor.rank").semantics(|c, op| {
        let (tensor, result) = (c.tensor(c.ir.operand(op, 0)), c.result());
        c.make(result, Vec::new(), move |machine| Ok(Datum::int(machine.view(tensor)?.sizes.len() as i64)));
    });
}

fn define_reshapes(d: &mut Dialect) {
    d.extend("tensor.cast").semantics(cast);
    d.extend("tensor.bitcast").semantics(cast);
    d.extend("tensor.collapse_shape").semantics(|c, op| {
        let (from, groups) = (c.sizes(c.ir.get(op, "source")), reassociation::of(c.ir, op));
        reshape(c, op, groups.into_iter().map(|group| Size::joined(AffineOp::Mul, &from[group])).collect(), Vec::new());
    });
    d.extend("tensor.expand_shape").semantics(|c, op| {
        let sizes = index_list::sizes(c, &index_list::of(c.ir, op, "output_shape", "static_output_shape"));
        let groups = reassociation::of(c.ir, op).into_iter().zip(c.sizes(c.ir.get(op, "source")));
        let rule = |(group, size)| Size::joined(AffineOp::Mul, &sizes[group]).equals(size, "a dimension and its parts");
        let rules = groups.map(rule).collect();
        reshape(c, op, sizes, rules);
    });
    d.extend("tensor.reshape").semantics(listed_reshape);
}

/// The semantics of an op that gives a tensor of unwritten elements, with an operand in `sizes` for each dynamic size.
pub fn empty(c: &mut Compiler, op: Op) {
    let sizes = stated_sizes(c, op);
    new_tensor(c, op, sizes, Vec::new(), |_, _| Ok(()));
}

/// The rules that two lists of sizes are equal.
pub fn same_sizes(left: &[Size], right: &[Size], subject: &'static str) -> Vec<Rule> {
    left.iter().zip(right).map(|(left, right)| left.clone().equals(right.clone(), subject)).collect()
}

fn stated_sizes(c: &mut Compiler, op: Op) -> Vec<Size> {
    let shape = c.ir.shape(c.ir.result_type(op)).unwrap_or_default();
    index_list::sizes(c, &index_list::join(shape, c.ir.group(op, "sizes")))
}

/// Makes the op's result a tensor of `sizes`, which `write` fills in.
pub(super) fn new_tensor(
    c: &mut Compiler,
    op: Op,
    sizes: Vec<Size>,
    mut rules: Vec<Rule>,
    write: impl Fn(&mut Machine, &View) -> Ran + 'static,
) {
    let (shape, result) = (c.tensor_shape(c.ir.result(op)), c.result());
    rules.extend(c.sized(c.ir.result(op), &sizes));
    c.make(result, rules, move |machine| {
        let tensor = machine.tensor(&shape, machine.sizes(&sizes)?)?;
        write(machine, &tensor).map(|()| tensor.into())
    });
}

fn indices(c: &mut Compiler, op: Op) -> Vec<Slot> {
    let indices = c.group("indices");
    for (&index, size) in indices.iter().zip(c.sizes(c.ir.get(op, "tensor"))) {
        c.note_rules(&Size::Index(index).indexes(size));
    }
    indices
}

/// A test of the indices of an element.
type Skip = Box<dyn Fn(&mut Machine) -> Ran<bool>>;

/// Runs the op's body for each element of its result, but for those that the test from `skip` holds of.
fn generate(c: &mut Compiler, op: Op, skip: impl FnOnce(&[Slot]) -> Option<Skip>) {
    let (result, element, sizes) = (c.result(), c.temporary(), c.sizes(c.ir.result(op)));
    let loops = c.loops_over(&sizes);
    let counters: Vec<Slot> = loops.iter().map(|counted| counted.counter).collect();
    c.nest(&loops, |c| {
        let next = c.label();
        if let Some(skip) = skip(&counters) {
            c.jump_if(next, skip);
        }
        c.apply(c.ir.regions(op)[0], &counters, &[element]);
        c.store(element, result, counters.clone());
        c.place(next);
    });
}

fn pad(c: &mut Compiler, op: Op) {
    let (ir, result) = (c.ir, c.result());
    let (source, inner) = (c.tensor(ir.get(op, "source")), c.sizes(ir.get(op, "source")));
    let low = index_list::sizes(c, &index_list::of(ir, op, "low", "static_low"));
    let high = index_list::sizes(c, &index_list::of(ir, op, "high", "static_high"));
    let sizes = (0..inner.len()).map(|dim| low[dim].clone() + inner[dim].clone() + high[dim].clone()).collect();
    let rules = low.iter().chain(&high).map(|padding| Size::Known(0).at_most(padding.clone(), "its padding")).collect();
    let (padding, starts) = (padding_from_outside(c, op).map(|value| c.slot(value)), low.clone());
    new_tensor(c, op, sizes, rules, move |machine, padded| {
        if let Some(padding) = padding {
            machine.fill(padded, &machine.get(padding).clone())?;
        }
        let (source, offset) = (machine.held(source)?, padded.position(&machine.sizes(&starts)?));
        let middle = padded.relaid(offset, source.sizes.clone(), padded.strides.clone());
        machine.copy(&source, &middle.ok_or_else(Stop::unsupported_types)?)
    });
    if padding.is_some() {
        return;
    }
    let is_inside = |counters: &[Slot]| -> Option<Skip> {
        let counters = counters.to_vec();
        Some(Box::new(move |machine| {
            (0..counters.len()).try_fold(true, |all, dim| {
                let index = machine.int(counters[dim])? - machine.size(&low[dim])?;
                Ok(all && (0..machine.size(&inner[dim])?).contains(&index))
            })
        }))
    };
    c.if_fits(vec![result], Vec::new(), |c| generate(c, op, is_inside));
}

/// The value that the body of a `tensor.pad` yields, if that is all that it does.
fn padding_from_outside(c: &Compiler, op: Op) -> Option<Value> {
    constant_padding(c.ir, op).filter(|_| c.ir.children(op).nth(1).is_none())
}

fn cast(c: &mut Compiler, op: Op) {
    let (from, to) = (c.ir.get(op, "source"), c.ir.result(op));
    let (source, sizes, shape, result) = (c.tensor(from), c.sizes(from), c.tensor_shape(to), c.result());
    let (rules, element) = (c.sized(to, &sizes), shape.element.as_element());
    c.note_rules(&rules);
    c.make(result, Vec::new(), move |machine| {
        let tensor = machine.view(source)?;
        require!(
            shape.admits_sizes(&tensor.sizes),
            "is given the sizes {}, which its type rules out",
            listed(&tensor.sizes)
        );
        Ok(View { element, ..tensor.clone() }.into())
    });
}

fn reshape(c: &mut Compiler, op: Op, sizes: Vec<Size>, mut rules: Vec<Rule>) {
    let (source, result) = (c.tensor(c.ir.get(op, "source")), c.result());
    rules.extend(c.sized(c.ir.result(op), &sizes));
    c.make(result, rules, move |machine| reshaped(machine.view(source)?, machine.sizes(&sizes)?));
}

fn reshaped(tensor: &View, sizes: Dims) -> Ran<Datum> {
    let fault =
        || Stop::undefined(msg!("cannot give the sizes {} to {} elements", listed(&sizes), tensor.count().to_string()));
    let view = tensor.relaid(0, sizes.clone(), row_major(&sizes)).filter(|_| cell_count(&sizes) == tensor.count());
    view.map(Into::into).ok_or_else(fault)
}

fn listed_reshape(c: &mut Compiler, op: Op) {
    let (ir, from, list) = (c.ir, c.ir.get(op, "source"), c.ir.get(op, "shape"));
    if let Some(listing) = ir.defined_by(list, "tensor.from_elements") {
        let sizes: Vec<Size> = c.slots(ir.operands(listing)).into_iter().map(Size::Index).collect();
        let mut rules = c.sized(ir.result(op), &sizes);
        let count = ir.rank(ir.type_of(from)).map(|_| Size::joined(AffineOp::Mul, &c.sizes(from)));
        rules.extend(count.map(|count| count.equals(Size::joined(AffineOp::Mul, &sizes), "its elements")));
        c.note_rules(&rules);
    }
    let (source, list, shape, result) = (c.tensor(from), c.tensor(list), c.tensor_shape(ir.result(op)), c.result());
    c.make(result, Vec::new(), move |machine| {
        let list = machine.held(list)?;
        machine.burn(list.count().saturating_mul(8))?;
        let sizes = list.addresses().map(|address| list.load(address)?.as_int()).collect::<Ran<Dims>>()?;
        require!(shape.admits_sizes(&sizes), "is given the sizes {}, which its type rules out", listed(&sizes));
        reshaped(machine.view(source)?, sizes)
    });
}
