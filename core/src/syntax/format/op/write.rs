//! Runs an op's format as a printer.

use std::ops::Range;

use super::elements::{CompiledFormat, GroupId, OpElement, Optional, Variable, group};
use crate::ir::{Arity, Attr, Ir, NamedAttr, Op, OpDef, Value};
use crate::syntax::format::spacing::Spaced;
use crate::syntax::{Printer, RegionStyle};

impl CompiledFormat {
    /// Prints what follows the op's name.
    #[inline]
    pub fn print(&self, printer: &mut Printer, op: Op) {
        OpWriter::new(self, printer.ir, op).write_all(printer, &self.elements);
    }

    /// Whether the format says all of `op`. It does not if a group's anchor is absent while another of its variables is
    /// present, or the other way round, or if a list of types that the parser needs is empty. Such an op is printed in
    /// generic form.
    #[inline]
    pub fn can_spell(&self, ir: &Ir, op: Op) -> bool {
        !self.may_not_spell || OpWriter::new(self, ir, op).can_spell(&self.elements)
    }
}

struct OpWriter<'a> {
    ir: &'a Ir,
    op: Op,
    def: &'a OpDef,
    format: &'a CompiledFormat,
    operands: &'a [Value],
    has_only_defaults: bool,
}

impl<'a> OpWriter<'a> {
    #[inline]
    fn new(format: &'a CompiledFormat, ir: &'a Ir, op: Op) -> Self {
        let (def, operands, has_only_defaults) = (ir.def(op), ir.operands(op), ir.has_only_defaults(op));
        OpWriter { ir, op, def, format, operands, has_only_defaults }
    }

    fn can_spell(&self, elements: &[Spaced<OpElement>]) -> bool {
        let can_spell_group = |optional: &Optional| {
            let (chosen, skipped) = self.choose(optional);
            !skipped.iter().any(|&variable| self.is_present(variable)) && self.can_spell(chosen)
        };
        elements.iter().all(|spaced| match &spaced.element {
            OpElement::Optional(optional) => can_spell_group(optional),
            OpElement::OiList(clauses) => clauses.iter().all(can_spell_group),
            OpElement::Prop(position) | OpElement::QualifiedProp(position) => self.prop_value(*position).is_some(),
            OpElement::Types(id) => group(self.def, *id).arity != Arity::Many || !self.group(*id).is_empty(),
            _ => true,
        })
    }

    /// The branch to print, and the variables of the other branch.
    #[inline]
    fn choose<'o>(&self, optional: &'o Optional) -> (&'o [Spaced<OpElement>], &'o [Variable]) {
        if optional.anchors.iter().any(|&anchor| self.is_present(anchor)) != optional.is_inverted {
            (&optional.then, &optional.in_otherwise)
        } else {
            (&optional.otherwise, &optional.in_then)
        }
    }

    fn prop_value(&self, position: usize) -> Option<Attr> {
        let prop = &self.def.props[position];
        self.ir.prop(self.op, &prop.name).or_else(|| prop.default_value(self.ir))
    }

    fn write_all(&self, printer: &mut Printer, elements: &[Spaced<OpElement>]) {
        for Spaced { has_space, element } in elements {
            if *has_space {
                printer.text(" ");
            }
            match element {
                OpElement::Literal(text) => _ = printer.text(text),
                OpElement::Operands(id) => _ = printer.values(self.group(*id)),
                OpElement::Types(id) => _ = printer.types_of(self.group(*id)),
                OpElement::AttrDict { .. } if self.has_only_defaults => {}
                OpElement::AttrDict { .. } if self.format.elides_all && self.ir.attrs(self.op) == Attr::EMPTY_DICT => {}
                OpElement::Optional(optional) => self.write_optional(printer, optional),
                _ => self.write_rare(printer, element),
            }
        }
    }

    /// The other elements are printed here, so that the usual ones do not pay for their registers.
    #[inline(never)]
    fn write_rare(&self, printer: &mut Printer, element: &OpElement) {
        let OpWriter { ir, op, def, .. } = *self;
        let count = |is_list| if is_list { usize::MAX } else { 1 };
        match *element {
            OpElement::Newline => _ = printer.newline(),
            OpElement::AllOperands => _ = printer.values(self.operands),
            OpElement::Prop(position) | OpElement::QualifiedProp(position) => {
                let prop = &def.props[position];
                match (self.prop_value(position), element) {
                    (Some(value), OpElement::Prop(_)) => _ = printer.stripped_attr(&prop.constraint, value),
                    (Some(value), _) => _ = printer.attr(value),
                    (None, _) => {}
                }
            }
            OpElement::Regions { first, is_list } => {
                printer.list(ir.regions(op).iter().skip(first).take(count(is_list)), |printer, &region| {
                    printer.region(region, RegionStyle::GENERIC.terminator(printer.has_explicit_terminator(region)))
                });
            }
            OpElement::Successors { first, is_list } => {
                printer.list(ir.successors(op).iter().copied().skip(first).take(count(is_list)), Printer::successor);
            }
            OpElement::StrippedType(id, _) => _ = printer.list(ir.types_of(self.group(id)), Printer::stripped_type),
            OpElement::AllTypes(ref ids) => _ = printer.types_of(self.groups(ids)),
            OpElement::FunctionalType(ref inputs, ref results) => {
                printer.signature(self.groups(inputs), self.groups(results));
            }
            OpElement::AttrDict { with_keyword } => {
                let shown =
                    if self.format.has_prop_dict { ir.entries(ir.attrs(op)).to_vec() } else { self.unspelt(printer) };
                printer
                    .text(if with_keyword && !shown.is_empty() { " attributes" } else { "" })
                    .optional_dictionary(&shown);
            }
            OpElement::PropDict => {
                let mut shown = self.unspelt(printer);
                shown.retain(|entry| ir.entries(ir.props(op)).contains(entry));
                if !shown.is_empty() {
                    printer.text("<").dictionary(&shown).text(">");
                }
            }
            OpElement::OiList(ref clauses) => clauses.iter().for_each(|clause| self.write_optional(printer, clause)),
            OpElement::Custom(directive, ref args) => (directive.print)(printer, op, args),
            _ => {}
        }
    }

    #[inline]
    fn write_optional(&self, printer: &mut Printer, optional: &Optional) {
        let (chosen, _) = self.choose(optional);
        if !chosen.is_empty() {
            self.write_all(printer, chosen);
        }
    }

    /// The properties and attributes that no element but a dictionary spells.
    fn unspelt(&self, printer: &Printer) -> Vec<NamedAttr> {
        printer.shown_attrs(self.op, &|name| self.format.elided.iter().any(|elided| elided == name))
    }

    #[inline]
    fn is_present(&self, variable: Variable) -> bool {
        let (ir, op) = (self.ir, self.op);
        match variable {
            Variable::Group(id) => !self.group(id).is_empty(),
            Variable::Prop(_) if self.has_only_defaults => false,
            Variable::Prop(position) => {
                let prop = &self.def.props[position];
                ir.prop(op, &prop.name).is_some_and(|value| Some(value) != prop.default_value(ir))
            }
            Variable::Region(position) if self.def.regions[position].is_variadic => position < ir.regions(op).len(),
            Variable::Region(position) => ir.regions(op).get(position).is_some_and(|&it| ir.entry_block(it).is_some()),
            Variable::Successor(position) => position < ir.successors(op).len(),
        }
    }

    /// The values of one group, or of all operand groups, or of all result groups.
    fn groups(&self, ids: &Range<GroupId>) -> &'a [Value] {
        match ids.len() {
            0 => &[],
            1 => self.group(ids.start),
            _ if ids.start < self.def.operands.len() => self.operands,
            _ => self.ir.results(self.op),
        }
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
