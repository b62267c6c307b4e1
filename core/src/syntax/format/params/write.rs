//! Runs the format of a type or an attribute as a printer.

use super::elements::ParamElement;
use crate::ir::Attr;
use crate::syntax::format::spacing::Spaced;
use crate::syntax::{ParametricDef, Printer};

impl ParametricDef {
    /// Prints what follows the name.
    pub(in crate::syntax) fn print(&self, printer: &mut Printer, values: &[Attr]) {
        if let Ok(format) = self.compiled() {
            ParamsWriter { def: self, values }.write_all(printer, &format.elements, false);
        }
    }
}

struct ParamsWriter<'a> {
    def: &'a ParametricDef,
    values: &'a [Attr],
}

impl ParamsWriter<'_> {
    fn write_all(&self, printer: &mut Printer, elements: &[Spaced<ParamElement>], is_group: bool) {
        let ir = printer.ir;
        let is_present =
            |&position: &usize| self.def.params[position].value_if_absent(ir) != Some(self.values[position]);
        // A default is spelt out in a group, since the parser knows the group by its first element.
        let is_spelt = |position: &usize| {
            is_present(position) || is_group && self.def.params[*position].presence.default_value(ir).is_some()
        };
        for Spaced { has_space, element } in elements {
            if matches!(element, ParamElement::Param { position, .. } if !is_spelt(position)) {
                continue;
            }
            printer.text(if *has_space { " " } else { "" });
            match element {
                ParamElement::Literal(text) => _ = printer.text(text),
                ParamElement::Blank => {}
                ParamElement::Newline => _ = printer.newline(),
                ParamElement::Param { position, is_qualified } => {
                    _ = self.write_param(printer, *position, *is_qualified)
                }
                ParamElement::Params => {
                    let count = (0..self.values.len()).rfind(is_present).map_or(0, |last| last + 1);
                    printer.list(0..count, |printer, position| self.write_param(printer, position, false));
                }
                ParamElement::Struct(positions) => {
                    printer.list(positions.iter().copied().filter(is_present), |printer, position| {
                        self.write_param(printer.text(&self.def.params[position].name).text(" = "), position, false)
                    });
                }
                ParamElement::Optional { anchors, is_inverted, then, otherwise } => {
                    self.write_all(
                        printer,
                        if anchors.iter().any(is_present) != *is_inverted { then } else { otherwise },
                        true,
                    );
                }
                ParamElement::Custom(directive, positions) => {
                    let args: Vec<Attr> = positions.iter().map(|&position| self.values[position]).collect();
                    (directive.print)(printer, &args);
                }
            }
        }
    }

    fn write_param<'p, 'a>(
        &self,
        printer: &'p mut Printer<'a>,
        position: usize,
        is_qualified: bool,
    ) -> &'p mut Printer<'a> {
        let (ir, param, value) = (printer.ir, &self.def.params[position], &self.values[position]);
        let elements = ir.as_array(*value).filter(|_| param.is_list).unwrap_or(std::slice::from_ref(value));
        printer.list(elements, |printer, &element| match ir.as_type(element) {
            _ if is_qualified => printer.attr(element),
            Some(ty) if param.dialect_type_name().is_some() => printer.stripped_type(ty),
            _ => printer.stripped_attr(&param.constraint, element),
        })
    }
}
