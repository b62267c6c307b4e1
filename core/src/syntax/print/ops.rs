//! One op, in custom or generic form.

use super::{LineOwner, Printer, RegionStyle, Role};
use crate::ir::{Attr, Op, ShortLikeness};
use crate::syntax::{CustomForm, Syntax};

impl Printer<'_> {
    /// A whole op on lines of its own, less the last newline.
    pub(super) fn op(&mut self, op: Op) {
        let ir = self.ir;
        self.go_on_naming(op);
        if self.is_dry_run() && !self.visit_op(op) {
            return;
        }
        let outer = std::mem::replace(&mut self.owner, LineOwner::Op(op));
        self.start_line().result_names(ir.results(op));
        self.op_without_results(op);
        self.trailing_location(op);
        self.owner = outer;
    }

    /// An op from its name on, without its location.
    #[inline]
    pub fn op_without_results(&mut self, op: Op) {
        let (name, key) = (without_dialect(self.ir.op_name(op), self.default_dialect), self.template_key(op));
        match key {
            Some(key) if self.repeat_op(op, name, key) => {}
            _ => self.op_by_its_syntax(op, name, key),
        }
    }

    #[inline(never)]
    fn op_by_its_syntax(&mut self, op: Op, name: &str, key: Option<ShortLikeness>) {
        let (ir, outer_dialect) = (self.ir, self.default_dialect);
        let def = ir.def(op);
        let syntax = def.record::<Syntax>();
        self.default_dialect = syntax.map_or("", |syntax| &syntax.default_dialect);
        let is_custom = |syntax: &&Syntax| !self.options.generic && syntax.is_custom.is_none_or(|test| test(ir, op));
        match syntax.filter(is_custom).map(|syntax| (syntax, &syntax.form)) {
            Some((syntax, CustomForm::Format(format)))
                if let Ok(compiled) = format.compiled(def, syntax, ir.registry())
                    && compiled.can_spell(ir, op) =>
            {
                self.custom_name(op, name);
                match key.filter(|_| format.is_regular() && syntax.is_custom.is_none()) {
                    Some(key) => self.noting_template(op, key, |printer| compiled.print(printer, op)),
                    None => compiled.print(self, op),
                }
            }
            Some((_, CustomForm::Functions(_, print))) => print(self.custom_name(op, name), op),
            _ if let Some(written) = ir.as_written(op) => {
                self.custom_name(op, &written.name).op_as_written(op, written)
            }
            _ if self.is_dry_run() => self.visit_generic_op(op),
            _ => self.generic_op(op),
        }
        self.default_dialect = outer_dialect;
    }

    fn custom_name(&mut self, op: Op, name: &str) -> &mut Self {
        self.annotated(Role::OpName(op), |printer| _ = printer.text(name))
    }

    #[inline(never)]
    fn generic_op(&mut self, op: Op) {
        let ir = self.ir;
        self.annotated(Role::OpName(op), |printer| _ = printer.quoted(ir.op_name(op).as_bytes()));
        self.text("(").values(ir.operands(op)).text(")");
        if let successors @ [_, ..] = ir.successors(op) {
            self.text("[").list(successors.iter().copied(), Self::successor).text("]");
        }
        if ir.props(op) != Attr::EMPTY_DICT {
            self.text(" <").attr(ir.props(op)).text(">");
        }
        if let regions @ [_, ..] = ir.regions(op) {
            self.text(" (").list(regions, |printer, &region| printer.region(region, RegionStyle::GENERIC)).text(")");
        }
        self.optional_dictionary(ir.entries(ir.attrs(op)));
        self.text(" : ").functional_type(op);
    }
}

/// `return` for `func.return`, if `dialect` is `func`.
#[inline]
fn without_dialect<'a>(name: &'a str, dialect: &str) -> &'a str {
    let has_dot = !dialect.is_empty() && name.as_bytes().get(dialect.len()) == Some(&b'.');
    let short = has_dot.then(|| name.strip_prefix(dialect)).flatten().map(|rest| &rest[1..]);
    short.filter(|short| !short.contains('.')).unwrap_or(name)
}
