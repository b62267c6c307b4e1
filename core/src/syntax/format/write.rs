//! Runs a format as a printer.

use super::{Compiled, Element, Format, GroupId, Piece, Variable};
use crate::ir::{Ir, Op, OpDef, Value};
use crate::syntax::{Printer, RegionStyle, Syntax};

impl Format {
    pub(in crate::syntax) fn print(&self, printer: &mut Printer, syntax: &Syntax, op: Op) {
        let (ir, def) = (printer.ir, printer.ir.def(op));
        let compiled = self.compiled(def, syntax);
        let (operands, has_only_defaults) = (ir.operands(op), ir.has_only_defaults(op));
        Writer { ir, op, def, compiled, operands, has_only_defaults, owes_space: false }
            .write_all(printer, &compiled.pieces);
    }
}

struct Writer<'a> {
    ir: &'a Ir,
    op: Op,
    def: &'static OpDef,
    compiled: &'a Compiled,
    operands: &'a [Value],
    has_only_defaults: bool,
    owes_space: bool,
}

impl<'a> Writer<'a> {
    fn write_all(&mut self, printer: &mut Printer, pieces: &[Piece]) {
        let (ir, op, def) = (self.ir, self.op, self.def);
        for piece in pieces {
            self.owes_space |= piece.follows_space;
            match piece.element {
                Element::Nothing => {}
                Element::ForcedSpace => {
                    printer.text(" ");
                    self.owes_space = false;
                }
                Element::Literal(text) => self.write(printer, |printer| printer.text(text)),
                Element::Variable(Variable::Group(group)) => {
                    let values = self.group(group);
                    self.write(printer, |printer| printer.values(values));
                }
                Element::Variable(Variable::Prop(position)) => {
                    let prop = &def.props[position];
                    if let Some(value) = ir.prop(op, prop.name).or_else(|| prop.default_value(ir)) {
                        self.write(printer, |printer| printer.prop(prop.kind, value));
                    }
                }
                Element::Variable(Variable::Region(position)) => self.write_regions(printer, position),
                Element::Variable(Variable::Successor(position)) => {
                    self.write(printer, |printer| printer.successor(ir.successors(op)[position]));
                }
                Element::Types(group) => {
                    let values = self.group(group);
                    self.write(printer, |printer| printer.types_of(values));
                }
                Element::FunctionalType(ref inputs, ref results) => {
                    let (inputs, results) = (self.joined(inputs), self.joined(results));
                    self.write(printer, |printer| printer.signature(&inputs, &results));
                }
                // A dictionary brings its own space, and the one before it in the pattern is only for the eye.
                Element::AttrDict { with_keyword } => {
                    match with_keyword {
                        _ if self.has_only_defaults => {}
                        true => _ = printer.attr_dict_with_keyword(op, &self.compiled.spelt_props),
                        false => _ = printer.attr_dict(op, &self.compiled.spelt_props),
                    }
                    self.owes_space = false;
                }
                Element::Optional { anchor, ref present, ref absent } => {
                    if let chosen @ [_, ..] = if self.is_present(anchor) { &present[..] } else { absent } {
                        self.write_all(printer, chosen);
                    }
                }
                Element::Custom(directive, ref args) => self.write(printer, |printer| {
                    (directive.print)(printer, op, args);
                    printer
                }),
            }
        }
    }

    /// Runs `print` after the space that is owed, which stays owed if nothing is printed.
    #[inline]
    fn write<'p>(
        &mut self,
        printer: &mut Printer<'p>,
        print: impl for<'s> FnOnce(&'s mut Printer<'p>) -> &'s mut Printer<'p>,
    ) {
        let start = if self.owes_space { printer.text(" ").length() } else { 0 };
        self.owes_space &= print(printer).length() == start;
        if self.owes_space {
            printer.take_back_space();
        }
    }

    fn write_regions(&mut self, printer: &mut Printer, position: usize) {
        let count = if self.def.regions[position].repeats { usize::MAX } else { 1 };
        let regions = self.ir.regions(self.op).iter().skip(position).take(count);
        self.write(printer, |printer| {
            printer.list(regions, |printer, &region| {
                printer.region(region, RegionStyle::FULL.terminator(printer.has_explicit_terminator(region)))
            })
        });
    }

    fn is_present(&self, variable: Variable) -> bool {
        let (ir, op) = (self.ir, self.op);
        match variable {
            Variable::Group(group) => !self.group(group).is_empty(),
            Variable::Prop(position) => {
                let prop = &self.def.props[position];
                !self.has_only_defaults
                    && ir.prop(op, prop.name).is_some_and(|value| Some(value) != prop.default_value(ir))
            }
            Variable::Region(position) => ir.regions(op).get(position).is_some_and(|&it| ir.entry_block(it).is_some()),
            Variable::Successor(position) => position < ir.successors(op).len(),
        }
    }

    fn joined(&self, groups: &[GroupId]) -> Vec<Value> {
        groups.iter().flat_map(|&group| self.group(group)).copied().collect()
    }

    #[inline]
    fn group(&self, id: GroupId) -> &'a [Value] {
        if id < self.def.leading_single_operands() { &self.operands[id..=id] } else { self.later_group(id) }
    }

    fn later_group(&self, id: GroupId) -> &'a [Value] {
        let (ir, op) = (self.ir, self.op);
        match id.checked_sub(self.def.operands.len()) {
            None => &self.operands[ir.operand_range(op, id)],
            Some(id) => &ir.results(op)[ir.result_range(op, id)],
        }
    }
}
