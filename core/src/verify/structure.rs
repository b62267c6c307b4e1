//! Where an op may stand, and what its regions, successors and symbols must be like.

use crate::ir::{
    Arity, Attr, Block, Ir, Message, Op, Region, Result, Symbols, Trait, Type, bail, counted, dialect_of, ensure,
    error, msg,
};

/// Whether the name or the properties of `op` leave anything to [`check`].
pub(super) fn is_restricted(ir: &Ir, op: Op) -> bool {
    let def = ir.def(op);
    let has_rules = !def.parents.is_empty() || !def.successors.is_empty() || !def.regions.is_empty();
    has_rules || def.has(Trait::Terminator) || def.has(Trait::Symbol) || ir.prop(op, "sym_name").is_some()
}

/// Whether the rest of `op` does.
#[inline]
pub(super) fn has_structure(ir: &Ir, op: Op) -> bool {
    ir.has_regions(op) || !ir.successors(op).is_empty() || ir.attrs(op) != Attr::EMPTY_DICT
}

#[inline(never)]
pub(super) fn check(ir: &Ir, op: Op, symbols: &Symbols) -> Result {
    let def = ir.def(op);
    if !def.parents.is_empty() || def.has(Trait::Terminator) || !ir.successors(op).is_empty() {
        check_place(ir, op)?;
    }
    if !def.successors.is_empty() || !ir.successors(op).is_empty() {
        check_successors(ir, op)?;
    }
    if !def.regions.is_empty() || ir.has_regions(op) {
        check_regions(ir, op)?;
    }
    if ir.has_only_defaults(op) { Ok(()) } else { check_symbol(ir, op, symbols) }
}

/// Whether `op` has this name, also if it is kept as written.
fn is_called(ir: &Ir, op: Op, name: &str) -> bool {
    ir.is(op, name) || ir.is_as_written(op) && ir.op_name(op).split(' ').next() == Some(name)
}

#[inline(never)]
fn check_place(ir: &Ir, op: Op) -> Result {
    let parents = &ir.def(op).parents;
    if !parents.is_empty()
        && let Some(parent) = ir.parent_op(op)
        && !parents.iter().any(|name| is_called(ir, parent, name))
        // Another release may have had one more op in the dialect that holds this one.
        && !(ir.is_as_written(parent) && dialect_of(ir.op_name(parent)) == dialect_of(ir.op_name(op)))
    {
        let names: Vec<Message> = parents.iter().map(|name| msg!("`{}`", name)).collect();
        bail!("belongs directly in {}{}, not in {}", if names.len() > 1 { "one of " } else { "" }, names, parent);
    }
    match ir.next_op(op) {
        Some(next) if ir.has_trait(op, Trait::Terminator) || !ir.successors(op).is_empty() => {
            Err(error!("ends its block, so no op may follow it").note(ir.loc(next), msg!("this op follows it")))
        }
        _ => Ok(()),
    }
}

#[inline(never)]
fn check_successors(ir: &Ir, op: Op) -> Result {
    let (def, successors) = (ir.def(op), ir.successors(op));
    let list = def.successors.last().and_then(|last| last.sizes.as_ref());
    let list_sizes = list.filter(|sizes| !sizes.is_empty()).map(|sizes| ir.ints_prop(op, sizes));
    let wanted = list_sizes.map_or(def.successors.len(), |sizes| def.successors.len() - 1 + sizes.len());
    let count = successors.len();
    let is_open = list.is_some_and(String::is_empty) && count + 1 >= wanted;
    ensure!(
        !def.is_registered() || count == wanted || is_open,
        "needs {}, but has {}",
        counted(wanted, "successor"),
        count
    );
    if let (Some(sizes), Some(list)) = (list_sizes, def.successors.last()) {
        let total = sizes.iter().try_fold(0, |sum, &size| usize::try_from(size).ok()?.checked_add(sum));
        let operands = ir.group(op, &list.operands).len();
        ensure!(total == Some(operands), "has sizes that do not divide its {} `{}`", operands, &list.operands);
    }
    for (position, &block) in successors.iter().enumerate() {
        ensure!(ir.block_region(block) == ir.parent_region(op), "jumps to {}, which is in another region", block);
        ensure!(!ir.is_entry_block(block), "jumps to {}, but nothing may jump to an entry block", block);
        if let Some(passed) = ir.successor_operands(op, position) {
            check_block_arguments(ir, block, &ir.types_of(passed))?;
        }
    }
    Ok(())
}

fn check_block_arguments(ir: &Ir, block: Block, passed: &[Type]) -> Result {
    let args = ir.args(block);
    ensure!(
        args.len() == passed.len(),
        "passes {} to {}, which takes {}",
        counted(passed.len(), "value"),
        block,
        args.len()
    );
    match args.iter().zip(passed).find(|&(&arg, &ty)| ir.type_of(arg) != ty) {
        Some((&arg, &ty)) => Err(error!("passes {} for {} of {}, which is {}", ty, arg, block, ir.type_of(arg))
            .note(ir.value_loc(arg), msg!("the argument is declared here"))),
        None => Ok(()),
    }
}

#[inline(never)]
fn check_regions(ir: &Ir, op: Op) -> Result {
    check_region_counts(ir, op)?;
    ir.regions(op).iter().try_for_each(|&region| check_region(ir, op, region))
}

fn check_region_counts(ir: &Ir, op: Op) -> Result {
    let (defs, regions) = (&ir.def(op).regions, ir.regions(op));
    if !ir.def(op).is_registered() {
        return Ok(());
    }
    let repeats = defs.last().is_some_and(|last| last.is_variadic);
    let least = defs.len() - usize::from(repeats);
    let fits = regions.len() == least || repeats && regions.len() > least;
    ensure!(
        fits,
        "needs {}{}, but has {}",
        if repeats { "at least " } else { "" },
        counted(least, "region"),
        regions.len()
    );
    for (position, &region) in regions.iter().enumerate() {
        let def = &defs[position.min(defs.len() - 1)];
        let wanted = match (def.blocks, ir.blocks(region).take(2).count()) {
            (Arity::One, 0 | 2) => "one block",
            (Arity::Optional, 2) => "at most one block",
            _ => continue,
        };
        bail!("needs {} in its `{}`, but has {}", wanted, &def.name, ir.blocks(region).count());
    }
    Ok(())
}

fn check_region(ir: &Ir, op: Op, region: Region) -> Result {
    if ir.has_trait(op, Trait::NoRegionArguments) {
        ensure!(
            ir.entry_block(region).is_none_or(|entry| ir.args(entry).is_empty()),
            "takes no arguments in its region"
        );
    }
    if ir.only_block(region).is_some() && ir.might_have_trait(op, Trait::NoTerminator) {
        return Ok(());
    }
    for block in ir.blocks(region) {
        let Some(last) = ir.last_op(block) else { bail!("has an empty block, but a block must end with a terminator") };
        let fault = match &ir.def(op).implicit_terminator {
            Some(wanted) if !is_called(ir, last, wanted) => {
                error!("needs its block to end with `{}`, not {}", wanted, last)
            }
            _ if ir.might_have_trait(last, Trait::Terminator) => continue,
            _ => match ir.ops(block).find(|&op| ir.has_trait(op, Trait::Terminator)) {
                // That op's own error says it better.
                Some(_) => continue,
                None => error!("has a block that ends with {}, which is no terminator", last),
            },
        };
        return Err(fault.note(ir.loc(last), msg!("the block ends here")));
    }
    Ok(())
}

#[inline(never)]
fn check_symbol(ir: &Ir, op: Op, symbols: &Symbols) -> Result {
    let is_in_table = ir.parent_op(op).is_some_and(|parent| ir.has_trait(parent, Trait::SymbolTable));
    let name = (is_in_table || ir.has_trait(op, Trait::Symbol)).then(|| ir.symbol_name(op));
    let Some(name) = name.flatten() else { return Ok(()) };
    if ir.has_trait(op, Trait::Symbol) {
        let visibility = ir.visibility(op);
        let is_known = matches!(visibility, "public" | "private" | "nested");
        ensure!(is_known, "has the visibility `{}`, which is none of `public`, `private` and `nested`", visibility);
    }
    let Some(parent) = ir.parent_op(op) else { return Ok(()) };
    let is_misplaced = ir.has_trait(op, Trait::Symbol) && !ir.might_have_trait(parent, Trait::SymbolTable);
    ensure!(!is_misplaced, "is a symbol, and {} holds no symbols", parent);
    if is_in_table && let Some(first) = symbols.lookup(ir, parent, ir.name(name)).filter(|&first| first != op) {
        return Err(error!("defines `@{}` a second time", name).note(ir.loc(first), msg!("first defined here")));
    }
    Ok(())
}
