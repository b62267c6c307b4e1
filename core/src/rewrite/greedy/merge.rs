//! The aggressive simplification of regions: one block for several that do the same, and no argument that never varies.

use rustc_hash::FxHashMap;

use super::dead_code::branching_regions;
use crate::ir::{Attr, Block, Edge, Ir, Name, Op, Region, Result, Type, Use, Value, msg};
use crate::rewrite::Rewriter;

/// A part of a block's structure. Blocks with equal tokens differ only in the values that they use from other blocks.
#[derive(PartialEq, Eq, Hash)]
enum Token {
    Op(Name, Attr, Attr),
    Defines(Type),
    /// The value with this number among those that the block defines.
    Local(usize),
    Outside(Type),
    Successor(Block),
}

pub(super) fn merge_identical_blocks(rewriter: &mut Rewriter, scope: Op) -> Result<bool> {
    let mut changed = false;
    for (owner, region) in branching_regions(rewriter, scope) {
        // Merging two blocks may make their predecessors alike.
        while merge_in(rewriter, owner, region)? {
            changed = true;
        }
    }
    Ok(changed)
}

fn merge_in(rewriter: &mut Rewriter, owner: Op, region: Region) -> Result<bool> {
    let (mut groups, mut numbers) = (Vec::<Vec<Block>>::new(), FxHashMap::default());
    for block in rewriter.blocks(region).skip(1) {
        if let Some(tokens) = spell(rewriter, block) {
            let number = *numbers.entry(tokens).or_insert(groups.len());
            groups.resize_with(groups.len().max(number + 1), Vec::new);
            groups[number].push(block);
        }
    }
    let mut changed = false;
    for group in groups.iter().filter(|group| group.len() > 1) {
        // An earlier merge may have given these branches more to pass on.
        let first = spell(rewriter, group[0]);
        if first.is_some() && group.iter().all(|&block| spell(rewriter, block) == first) && merge(rewriter, group) {
            rewriter.focus(owner);
            rewriter
                .valid_step("Merge identical blocks", |_| msg!("{} do the same, so one serves for all.", &group[..]))?;
            changed = true;
        }
    }
    Ok(changed)
}

/// `None` for a block that holds regions, or that defines a value for other blocks.
fn spell(ir: &Ir, block: Block) -> Option<Vec<Token>> {
    let defined = ir.args(block).iter().chain(ir.ops(block).flat_map(|op| ir.results(op)));
    let numbers: FxHashMap<Value, usize> = defined.copied().zip(0..).collect();
    let escapes = numbers.keys().flat_map(|&value| ir.users(value)).any(|user| ir.parent_block(user) != Some(block));
    if escapes || ir.ops(block).any(|op| ir.children(op).next().is_some()) {
        return None;
    }
    let define = |&value: &Value| Token::Defines(ir.type_of(value));
    let refer = |value: &Value| numbers.get(value).map_or(Token::Outside(ir.type_of(*value)), |&it| Token::Local(it));
    let mut tokens: Vec<Token> = ir.args(block).iter().map(define).collect();
    for op in ir.ops(block) {
        tokens.push(Token::Op(ir.op_kind(op), ir.props(op), ir.attrs(op)));
        tokens.extend(ir.operands(op).iter().map(refer).chain(ir.results(op).iter().map(define)));
        tokens.extend(ir.successors(op).iter().map(|&successor| Token::Successor(successor)));
    }
    Some(tokens)
}

/// Sends every edge to the first block, which gets an argument wherever the blocks use different values.
fn merge(rewriter: &mut Rewriter, blocks: &[Block]) -> bool {
    let (ir, kept): (&Ir, _) = (rewriter, blocks[0]);
    let slots_of =
        |block| ir.ops(block).flat_map(|op| (0..ir.operands(op).len()).map(move |it| ir.operand_use(op, it)));
    let slots: Vec<Vec<Use>> = blocks.iter().map(|&block| slots_of(block).collect()).collect();
    let column = |position: usize| -> Vec<Value> { slots.iter().map(|own| ir.used_value(own[position])).collect() };
    let varies =
        |values: &[Value]| ir.defining_block(values[0]) != Some(kept) && values.iter().any(|&it| it != values[0]);
    let columns = slots[0].iter().enumerate().map(|(position, &slot)| (slot, column(position)));
    let columns: Vec<(Use, Vec<Value>)> = columns.filter(|(_, values)| varies(values)).collect();
    let edges: Vec<Vec<Edge>> = blocks.iter().map(|&block| ir.edges_into(block).collect()).collect();
    if !columns.is_empty() && edges.iter().flatten().any(|&edge| ir.edge_operands(edge).is_none()) {
        return false;
    }
    // Editing a branch renews its slots, so edges go by their op and position.
    let place = |edge: &Edge| (ir.edge_source(*edge), ir.edge_position(*edge));
    let edges: Vec<Vec<(Op, usize)>> = edges.iter().map(|own| own.iter().map(place).collect()).collect();
    let (mut args, mut passed) = (FxHashMap::default(), vec![Vec::new(); blocks.len()]);
    for (slot, values) in columns {
        let arg = *args.entry(values).or_insert_with_key(|values: &Vec<Value>| {
            passed.iter_mut().zip(values).for_each(|(list, &value)| list.push(value));
            let (ty, loc) = (rewriter.type_of(values[0]), rewriter.value_loc(values[0]));
            rewriter.add_arg(kept, ty, loc)
        });
        rewriter.set_use(slot, arg);
    }
    for (edges, added) in edges.iter().zip(&passed).filter(|(_, added)| !added.is_empty()) {
        for &(branch, successor) in edges {
            let operands = [rewriter.successor_operands(branch, successor).unwrap_or_default(), added].concat();
            rewriter.set_successor_operands(branch, successor, &operands);
        }
    }
    for &block in &blocks[1..] {
        rewriter.redirect_edges(block, kept);
        rewriter.erase_block(block);
    }
    true
}

pub(super) fn drop_uniform_arguments(rewriter: &mut Rewriter, scope: Op) -> Result<bool> {
    let mut changed = false;
    for (owner, region) in branching_regions(rewriter, scope) {
        for block in rewriter.blocks(region).collect::<Vec<_>>() {
            let mut uniform = Vec::new();
            for arg in rewriter.args(block).to_vec() {
                if let Some(value) = only_value(rewriter, block, arg) {
                    rewriter.replace_all_uses(arg, value);
                    uniform.push(arg);
                }
            }
            if !uniform.is_empty() {
                rewriter.focus(owner);
                rewriter.retain_args(block, |arg| !uniform.contains(&arg));
                rewriter.valid_step("Drop uniform arguments", |_| {
                    msg!("Every branch to {} passes the same for {}.", block, uniform)
                })?;
                changed = true;
            }
        }
    }
    Ok(changed)
}

/// The value that every edge into `block` passes for `arg`.
fn only_value(ir: &Ir, block: Block, arg: Value) -> Option<Value> {
    let mut passed = ir.edges_into(block).map(|edge| Some(ir.edge_operands(edge)?[ir.value_position(arg)]));
    let first = passed.next()??;
    (first != arg && passed.all(|value| value == Some(first))).then_some(first)
}
