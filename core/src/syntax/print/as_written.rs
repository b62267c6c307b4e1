//! An op that is kept as written.

use super::{Printer, RegionStyle};
use crate::ir::{AsWritten, Hole, Ir, Op, Part, Result, error, msg};

impl Printer<'_> {
    /// The op's text after its name, with the current names of its values and blocks.
    #[inline(never)]
    pub(super) fn op_as_written(&mut self, op: Op, written: &AsWritten) {
        let mut printed = 0;
        for &(offset, hole) in &written.holes {
            self.text(&written.text[std::mem::replace(&mut printed, offset)..offset]);
            // Only a pass that is about to be refused leaves a hole without its part.
            self.fill(op, hole).unwrap_or_else(|| _ = self.text("<missing>"));
        }
        self.text(&written.text[printed..]);
    }

    fn fill(&mut self, op: Op, hole: Hole) -> Option<()> {
        let ir = self.ir;
        let argument = |region: usize, position: usize| {
            ir.args(ir.entry_block(*ir.regions(op).get(region)?)?).get(position).copied()
        };
        match hole {
            Hole::Operand(position) => self.value(*ir.operands(op).get(position)?),
            Hole::Successor(position) => self.successor(*ir.successors(op).get(position)?),
            Hole::Region { position, has_label } => {
                let style = if has_label { RegionStyle::GENERIC } else { RegionStyle::BODY };
                self.region(*ir.regions(op).get(position)?, style)
            }
            Hole::Argument { region, position } => self.definition(argument(region, position)?),
            Hole::ArgumentLocation { region, position } => self.argument_location(argument(region, position)?),
            Hole::Part(Part::Type(ty)) => self.ty(ty),
            Hole::Part(Part::Attr(attr)) => self.attr(attr),
            Hole::Newline => self.newline(),
        };
        Some(())
    }
}

/// Refuses a program that has an op which is kept as written. `form` is what cannot be made of it.
pub fn require_known_syntax(ir: &Ir, form: &'static str) -> Result {
    let Some(op) = ir.first_op_as_written() else { return Ok(()) };
    let help = msg!(
        "give its dialect's `.td` file, or its generic form, which its own tool prints with `--mlir-print-op-generic`"
    );
    Err(error!("{} cannot be made for {}, since its syntax is not known", form, op).at(ir.loc(op)).help(help))
}
