//! Runs a format as a printer.

use super::{Compiled, Element, Format, GroupId, Variable};
use crate::ir::{Ir, Op, OpDef, Value};
use crate::syntax::{Printer, RegionStyle, Syntax};

impl Format {
    pub(in crate::syntax) fn print(&self, printer: &mut Printer, syntax: &Syntax, op: Op) {
        let ir = printer.ir;
        let compiled = self.compiled(ir.def(op), syntax);
        Writer { ir, op, def: ir.def(op), operands: ir.operands(op), compiled, owes_space: false }
            .write_all(printer, &compiled.elements);
    }
}

struct Writer<'a> {
    ir: &'a Ir,
    op: Op,
    def: &'static OpDef,
    operands: &'a [Value],
    compiled: &'a Compiled,
    owes_space: bool,
}

impl<'a> Writer<'a> {
    fn write_all(&mut self, printer: &mut Printer, elements: &[Element]) {
        for element in elements {
            match element {
                Element::Space => self.owes_space = true,
                Element::ForcedSpace => {
                    printer.text(" ");
                    self.owes_space = false;
                }
                Element::Optional { anchor, present, absent } => {
                    self.write_all(printer, if self.is_present(*anchor) { present } else { absent });
                }
                // A dictionary brings its own space, and the one before it in the pattern is only for the eye.
                Element::AttrDict { .. } => {
                    self.write(printer, element);
                    self.owes_space = false;
                }
                _ if self.owes_space => self.owes_space = !printer.after_space(|printer| self.write(printer, element)),
                _ => self.write(printer, element),
            }
        }
    }

    fn write(&self, printer: &mut Printer, element: &Element) {
        let (op, elided) = (self.op, &self.compiled.spelt_props);
        let joined =
            |groups: &[GroupId]| groups.iter().flat_map(|&group| self.group(group)).copied().collect::<Vec<_>>();
        match element {
            Element::Literal(text) => _ = printer.text(text),
            Element::Variable(variable) => self.write_variable(printer, *variable),
            Element::Types(group) => _ = printer.types_of(self.group(*group)),
            Element::FunctionalType(inputs, results) => _ = printer.signature(&joined(inputs), &joined(results)),
            Element::AttrDict { with_keyword: false } => _ = printer.attr_dict(op, elided),
            Element::AttrDict { with_keyword: true } => _ = printer.attr_dict_with_keyword(op, elided),
            Element::Custom(directive, args) => (directive.print)(printer, op, args),
            Element::Space | Element::ForcedSpace | Element::Optional { .. } => {}
        }
    }

    fn write_variable(&self, printer: &mut Printer, variable: Variable) {
        let (ir, op, def) = (self.ir, self.op, self.def);
        match variable {
            Variable::Group(group) => _ = printer.values(self.group(group)),
            Variable::Prop(position) => {
                let prop = &def.props[position];
                if let Some(value) = ir.prop(op, prop.name).or_else(|| prop.default_value(ir)) {
                    printer.prop(prop.kind, value);
                }
            }
            Variable::Region(position) => {
                let count = if def.regions[position].repeats { usize::MAX } else { 1 };
                printer.list(ir.regions(op).iter().skip(position).take(count), |printer, &region| {
                    printer.region(region, RegionStyle::FULL.terminator(printer.has_explicit_terminator(region)))
                });
            }
            Variable::Successor(position) => _ = printer.successor(ir.successors(op)[position]),
        }
    }

    fn is_present(&self, variable: Variable) -> bool {
        let (ir, op) = (self.ir, self.op);
        match variable {
            Variable::Group(group) => !self.group(group).is_empty(),
            Variable::Prop(position) => {
                let prop = &self.def.props[position];
                !ir.has_only_defaults(op)
                    && ir.prop(op, prop.name).is_some_and(|value| Some(value) != prop.default_value(ir))
            }
            Variable::Region(position) => ir.regions(op).get(position).is_some_and(|&it| ir.entry_block(it).is_some()),
            Variable::Successor(position) => position < ir.successors(op).len(),
        }
    }

    fn group(&self, id: GroupId) -> &'a [Value] {
        let (ir, op) = (self.ir, self.op);
        match id.checked_sub(self.def.operands.len()) {
            None if self.def.has_fixed_operands() => &self.operands[id..=id],
            None => &self.operands[ir.operand_range(op, id)],
            Some(id) => &ir.results(op)[ir.result_range(op, id)],
        }
    }
}
