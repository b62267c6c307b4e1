//! Regions, blocks and their arguments.

use super::{LineOwner, Printer};
use crate::ir::{Attr, Block, Op, Region, Trait, Value};

#[derive(Clone, Copy)]
pub struct RegionStyle {
    /// Label the entry block if it has arguments. Off where the op's own syntax has introduced them.
    pub entry_args: bool,
    /// Off leaves the entry block's terminator out.
    pub terminator: bool,
    /// Label an entry block that has no ops, to tell it from no block.
    pub empty_block: bool,
}

impl RegionStyle {
    pub const GENERIC: RegionStyle = RegionStyle { entry_args: true, terminator: true, empty_block: true };
    pub const FULL: RegionStyle = RegionStyle { empty_block: false, ..RegionStyle::GENERIC };
    /// No entry label.
    pub const BODY: RegionStyle = RegionStyle { entry_args: false, ..RegionStyle::FULL };

    pub fn terminator(self, terminator: bool) -> RegionStyle {
        RegionStyle { terminator, ..self }
    }
}

impl Printer<'_> {
    pub fn region(&mut self, region: Region, style: RegionStyle) -> &mut Self {
        let ir = self.ir;
        self.text("{");
        match self.options.excerpt {
            Some(excerpt) => self.blocks_in_excerpt(region, style, excerpt),
            None => ir.blocks(region).for_each(|block| {
                let hidden = self.start_block(block, style);
                let ops = ir.ops(block).filter(|&op| Some(op) != hidden);
                self.indented(|printer| ops.for_each(|op| printer.text("\n").op(op)));
            }),
        }
        self.newline().text("}")
    }

    /// Prints the label of `block` if it needs one, and gives the terminator that is to be left out.
    #[inline]
    pub(super) fn start_block(&mut self, block: Block, style: RegionStyle) -> Option<Op> {
        let (ir, is_entry) = (self.ir, self.ir.is_entry_block(block));
        let shows_args = style.entry_args && !ir.args(block).is_empty();
        if !is_entry || shows_args || style.empty_block && ir.first_op(block).is_none() {
            self.block_label(block);
        }
        ir.last_op(block).filter(|&op| is_entry && !style.terminator && ir.has_trait(op, Trait::Terminator))
    }

    /// Whether the region's terminator says more than the one that the parser would add.
    pub fn has_explicit_terminator(&self, region: Region) -> bool {
        let ir = self.ir;
        let Some(last) = ir.entry_block(region).and_then(|block| ir.last_op(block)) else { return true };
        let implicit = ir.region_owner(region).and_then(|owner| ir.def(owner).implicit_terminator.as_deref());
        implicit != Some(ir.op_name(last)) || !ir.operands(last).is_empty() || ir.attrs(last) != Attr::EMPTY_DICT
    }

    /// `%x: type {attrs}`, and its location if those are on.
    pub fn argument(&mut self, arg: Value, attrs: Attr) -> &mut Self {
        // In MLIR, what only an argument's attributes hold gets no alias.
        let (ir, attrs) = (self.ir, if self.is_dry_run() { Attr::EMPTY_DICT } else { attrs });
        self.definition(arg).text(": ").ty(ir.type_of(arg));
        match attrs {
            Attr::EMPTY_DICT => &mut *self,
            // As one attribute, the dictionary is copied from where it last stood, but its entries are not annotated.
            _ if !self.is_annotating => self.text(" ").attr(attrs),
            _ => self.optional_dictionary(ir.entries(attrs)),
        }
        .argument_location(arg)
    }

    fn block_label(&mut self, block: Block) {
        let ir = self.ir;
        let outer = std::mem::replace(&mut self.owner, LineOwner::Block(block));
        self.newline().successor(block);
        if let args @ [_, ..] = ir.args(block) {
            self.text("(").list(args, |printer, &arg| printer.argument(arg, Attr::EMPTY_DICT)).text(")");
        }
        self.text(":");
        let mut predecessors: Vec<Block> = ir.predecessors(block).collect();
        if let (Some(_), Some(region)) = (self.options.excerpt, ir.block_region(block)) {
            self.names.place_blocks(ir, region, &predecessors);
        }
        predecessors.sort_by_key(|&predecessor| self.names.block_position(predecessor));
        match predecessors[..] {
            [] if ir.is_entry_block(block) => &mut *self,
            [] => self.text("  // no predecessors"),
            [only] => self.text("  // pred: ").successor(only),
            _ => self.text("  // ").int(predecessors.len() as i64).text(" preds: ").list(predecessors, Self::successor),
        };
        self.owner = outer;
    }
}
