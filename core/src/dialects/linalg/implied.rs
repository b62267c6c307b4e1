//! The body that a named op leaves out of its custom form: making it, and telling whether a written one is it.

use super::bodies::{Computes, Maker};
use super::structured::element_of;
use crate::ir::{Attr, Block, Ir, Loc, NamedAttr, Op, OpSpec, Region, Result, Trait, Type, Value, error};

/// The body for `spec`, which has the inputs that `computes` takes and one output.
pub(super) fn build(ir: &mut Ir, computes: Computes, spec: &OpSpec, loc: Loc) -> Result<Region> {
    let (region, args) = new_body(ir, &spec.operands, loc);
    let block = ir.entry_block(region).expect("just made");
    computes.spell_out(&mut Builder { ir, block, loc: hidden(loc) }, &args, spec.get_prop("cast"))?;
    Ok(region)
}

/// A region with one empty block, and the block's arguments: an element of each operand.
pub(super) fn new_body(ir: &mut Ir, operands: &[Value], loc: Loc) -> (Region, Vec<Value>) {
    let types: Vec<Type> = operands.iter().map(|&operand| element_of(ir, operand)).collect();
    let region = ir.new_region();
    let block = ir.append_block(region, &types, hidden(loc));
    (region, ir.args(block).to_vec())
}

/// As in MLIR, what the text does not show has no location.
fn hidden(loc: Loc) -> Loc {
    Loc { attr: Some(Attr::UNKNOWN_LOC), ..loc }
}

/// Whether custom form would lose nothing of the body of `op`. An op that implies none prints its own.
pub(super) fn has_implied_body(ir: &Ir, op: Op) -> bool {
    let (Some(block), Some(computes)) = (ir.body(op), Computes::of(ir, ir.def(op), ir.prop(op, "kind"))) else {
        return true;
    };
    // `canonicalize` folds the constants of this one. If the body has no place of its own in the input, that is all.
    if matches!(computes, Computes::Random) && ir.value_loc(ir.args(block)[0]).offset == ir.loc(op).offset {
        return true;
    }
    let mut finder = Finder { ir, block, found: Vec::new() };
    computes.spell_out(&mut finder, ir.args(block), ir.prop(op, "cast")).is_ok()
        && ir.ops(block).all(|op| finder.found.contains(&op))
}

/// Whether `op` lies in the body of a named op.
pub fn is_in_implied_body(ir: &Ir, op: Op) -> bool {
    around(ir, op).next().is_some()
}

/// Whether it lies in that of a product, which stays valid only while it multiplies and adds.
pub fn is_in_product(ir: &Ir, op: Op) -> bool {
    around(ir, op).any(|computes| matches!(computes, Computes::MultiplyAdd))
}

fn around(ir: &Ir, op: Op) -> impl Iterator<Item = Computes> {
    ir.ancestors(op)
        .skip(1)
        .filter(|&outer| ir.op_name(outer).starts_with("linalg."))
        .filter_map(|outer| Computes::of(ir, ir.def(outer), ir.prop(outer, "kind")))
}

pub(super) struct Builder<'a> {
    pub ir: &'a mut Ir,
    pub block: Block,
    pub loc: Loc,
}

impl Maker for Builder<'_> {
    fn ir(&self) -> &Ir {
        self.ir
    }

    fn make(&mut self, spec: &OpSpec) -> Result<Op> {
        let op = self.ir.create_op(spec, self.loc);
        self.ir.place_op(op, self.block, None);
        Ok(op)
    }
}

struct Finder<'a> {
    ir: &'a Ir,
    block: Block,
    found: Vec<Op>,
}

impl Maker for Finder<'_> {
    fn ir(&self) -> &Ir {
        self.ir
    }

    /// `canonicalize` moves constants out of the body, and `cse` makes one op serve twice.
    fn make(&mut self, spec: &OpSpec) -> Result<Op> {
        let ir = self.ir;
        let sources = ir.ops(self.block).flat_map(|op| ir.operands(op)).filter_map(|&value| ir.defining_op(value));
        let candidates = ir.ops(self.block).chain(sources.filter(|&op| ir.has_trait(op, Trait::ConstantLike)));
        let op = candidates.filter(|&op| is_as_specified(ir, op, spec)).min_by_key(|op| self.found.contains(op));
        self.found.extend(op);
        op.ok_or_else(|| error!("the body lacks an op"))
    }
}

fn is_as_specified(ir: &Ir, op: Op, spec: &OpSpec) -> bool {
    let is_swapped = || ir.has_trait(op, Trait::Commutative) && ir.operands(op).iter().rev().eq(&spec.operands);
    let is_wanted = |prop: &NamedAttr| {
        let name = ir.text(prop.name);
        spec.get_prop(name).or_else(|| ir.def(op).prop_def(name)?.default_value(ir)) == Some(prop.value)
    };
    ir.is(op, spec.name)
        && (ir.operands(op) == &spec.operands[..] || is_swapped())
        && ir.types_of(ir.results(op)) == spec.results[..]
        && ir.all_attrs(op).iter().all(is_wanted)
}
