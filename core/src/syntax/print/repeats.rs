//! Ops that are like an earlier one but for their operands. Most ops of a large program are, and their text is copied
//! from that one's without running their format again.

use std::ops::Range;

use super::{Printer, Role};
use crate::ir::{Attr, Op, ShortLikeness};

/// Where the text that follows an op's name was written.
pub(super) struct Template {
    /// The stretch up to each operand that the text names, and the position of that operand.
    operands: Vec<(Range<usize>, usize)>,
    tail: Range<usize>,
}

impl Printer<'_> {
    /// What the template of `op` is looked up by, if it can have one.
    #[inline]
    pub(super) fn template_key(&self, op: Op) -> Option<ShortLikeness> {
        let is_bare = self.templates.is_some() && self.ir.attrs(op) == Attr::EMPTY_DICT && !self.ir.has_regions(op);
        if is_bare { self.ir.short_likeness(op) } else { None }
    }

    /// Prints `op` from its `name` on, if it has a template.
    #[inline]
    pub(super) fn repeat_op(&mut self, op: Op, name: &str, key: ShortLikeness) -> bool {
        let Some(templates) = self.templates.take() else { return false };
        let template = templates.get(key).and_then(Option::as_ref).filter(|_| !self.is_full());
        if let Some(Template { operands, tail }) = template {
            let values = self.ir.operands(op);
            self.text(name);
            for (stretch, position) in operands {
                self.repeat(stretch.clone());
                self.value(values[*position]);
            }
            self.repeat(tail.clone());
        }
        let is_printed = template.is_some();
        self.templates = Some(templates);
        is_printed
    }

    /// Runs `print`, whose text depends on nothing but `key` and the names of the operands of `op`. An op gets a template
    /// when it is met for the second time.
    #[inline(never)]
    pub(super) fn noting_template(&mut self, op: Op, key: ShortLikeness, print: impl FnOnce(&mut Self)) {
        let start = self.length();
        self.is_annotating = self.templates.as_ref().is_some_and(|templates| templates.get(key).is_some());
        print(self);
        let template = std::mem::take(&mut self.is_annotating).then(|| self.template_of(op, start)).flatten();
        self.out.spans.clear();
        self.out.lines.clear();
        if let Some(templates) = &mut self.templates {
            templates.insert(key, template);
        }
    }

    /// `None` unless the text is one line, and shows which operand stands where, for which they must all differ.
    fn template_of(&self, op: Op, mut offset: usize) -> Option<Template> {
        let (values, mut operands) = (self.ir.operands(op), Vec::new());
        for (span, role) in &self.out.spans {
            if let Role::Use(value) = *role {
                let mut positions = (0..values.len()).filter(|&position| values[position] == value);
                let position = positions.next().filter(|_| positions.next().is_none())?;
                operands.push((std::mem::replace(&mut offset, span.end)..span.start, position));
            }
        }
        self.out.lines.is_empty().then(|| Template { operands, tail: offset..self.length() })
    }
}

#[cfg(test)]
mod tests {
    use crate::dialects::registry;
    use crate::syntax::{PrintOptions, Source, parse, print, print_listing};

    #[test]
    fn ops_that_are_nearly_alike_print_as_they_do_without_templates() {
        let ops = [
            "arith.subf %x, %x : f32",
            "arith.subf %x, %y : f32",
            "arith.subf %y, %x fastmath<nnan> : f32",
            "arith.subf %y, %r#1 : f32",
            "arith.subf %x, %y {mark} : f32",
            "arith.subi %i, %j : index",
            "arith.extf %x : f32 to f64",
            "arith.extf %x : f32 to f80",
            "memref.load %m[%i, %j] : memref<?x?xf32>",
            "memref.load %m[%j, %j] : memref<?x?xf32>",
            "memref.store %x, %m[%j, %i] : memref<?x?xf32>",
            "func.call @two() : () -> (f32, f32)",
            "scf.execute_region {\nfunc.call @two() : () -> (f32, f32)\nscf.yield\n}",
        ];
        let mut random = fastrand::Rng::with_seed(1);
        let body = Vec::from_iter((0..300).map(|_| ops[random.usize(..ops.len())])).join("\n");
        let text = format!(
            "func.func private @two() -> (f32, f32)
             func.func @f(%x: f32, %y: f32, %i: index, %j: index, %m: memref<?x?xf32>) {{
               %r:2 = call @two() : () -> (f32, f32)
               {body}
               return
             }}"
        );
        let (ir, outcome) = parse(registry(), &Source::new("test.mlir", text));
        assert!(outcome.is_ok());
        let options = PrintOptions::default();
        assert_eq!(print(&ir, ir.root(), options), print_listing(&ir, ir.root(), options).text);
    }
}
