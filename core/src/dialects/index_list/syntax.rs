//! How a list of numbers and operands is written.

use super::{OpFoldResult, of};
use crate::ir::{DYNAMIC, Op, Result, Type, error};
use crate::syntax::{Directive, DirectiveArg, OpState, Operand, Parser, Printer};

/// `custom<DynamicIndexList>($values, $statics)` is `[%i, 4]`. A further argument `type($values)` makes it `[%i : index, 4]`, and
/// one that names an `array<i1>` property lets entries be scalable: `[2, [4]]`.
pub static DYNAMIC_INDEX_LIST: Directive = Directive {
    name: "DynamicIndexList",
    signatures: {
        use DirectiveArg::{Operands, Prop, Types};
        &[
            &[Operands, Prop],
            &[Operands, Prop, Types],
            &[Operands, Prop, Prop],
            &[Operands, Prop, Types, Prop],
            &[Operands, Prop, Prop, Types],
        ]
    },
    parse: parse_list,
    print: print_list,
};

/// What the directive's arguments ask for.
struct ListSyntax<'a> {
    group: &'a str,
    prop: &'a str,
    is_typed: bool,
    scalable_prop: Option<&'a str>,
}

impl ListSyntax<'_> {
    fn new(args: &[String]) -> ListSyntax<'_> {
        let (group, prop, more) = (&args[0], &args[1], &args[2..]);
        let scalable_prop = more.iter().find(|&name| name != group).map(String::as_str);
        ListSyntax { group, prop, is_typed: more.contains(group), scalable_prop }
    }
}

fn parse_list(parser: &mut Parser, state: &mut OpState, args: &[String]) -> Result {
    let syntax = ListSyntax::new(args);
    let entries = parser.delimited("[", "]", |parser| {
        let is_scalable = parser.at("[");
        if is_scalable && syntax.scalable_prop.is_none() {
            return Err(error!("`{}` of `{}` cannot be scalable", syntax.group, &parser.def().name).at(parser.here()));
        }
        parser.eat("[");
        let (number, operand) = parse_entry(parser)?;
        if let Some(operand) = operand {
            state.add_operand(syntax.group, operand);
            if syntax.is_typed {
                state.add_type(syntax.group, parser.colon_type()?);
            }
        }
        if is_scalable {
            parser.expect("]")?;
        }
        Ok((number, -i64::from(is_scalable)))
    })?;
    let (statics, scalable) = entries.into_iter().unzip();
    state.set_prop(syntax.prop, parser.ir.ints_attr(Type::I64, statics))?;
    syntax.scalable_prop.map_or(Ok(()), |prop| state.set_prop(prop, parser.ir.ints_attr(Type::I1, scalable)))
}

fn parse_entry(parser: &mut Parser) -> Result<(i64, Option<Operand>)> {
    match parser.at_operand() {
        true => Ok((DYNAMIC, Some(parser.operand()?))),
        false if parser.at_integer() => Ok((parser.integer()?, None)),
        false => Err(parser.expected("a value or an integer")),
    }
}

fn print_list(printer: &mut Printer, op: Op, args: &[String]) {
    let (ir, syntax) = (printer.ir, ListSyntax::new(args));
    let scalable = syntax.scalable_prop.map_or(&[][..], |prop| ir.ints_prop(op, prop));
    let entries = of(ir, op, syntax.group, syntax.prop).into_iter().enumerate();
    printer.text("[").list(entries, |printer, (position, entry)| {
        let (open, close) = if scalable.get(position).is_some_and(|&flag| flag != 0) { ("[", "]") } else { ("", "") };
        printer.text(open).op_fold_result(entry);
        if let Some(value) = entry.value().filter(|_| syntax.is_typed) {
            printer.text(" : ").type_of(value);
        }
        printer.text(close)
    });
    printer.text("]");
}

impl Parser<'_> {
    /// An entry whose operand is an `index`, for syntax that is not a format.
    pub fn op_fold_result(&mut self) -> Result<OpFoldResult> {
        match parse_entry(self)? {
            (_, Some(operand)) => self.resolve(operand, Type::INDEX).map(OpFoldResult::Dynamic),
            (number, None) => Ok(OpFoldResult::Static(number)),
        }
    }
}

impl Printer<'_> {
    pub fn op_fold_result(&mut self, entry: OpFoldResult) -> &mut Self {
        match entry {
            OpFoldResult::Static(number) => self.int(number),
            OpFoldResult::Dynamic(value) => self.value(value),
        }
    }
}

/// No op that we define has the typed or the scalable form, so these tests bring their own.
#[cfg(test)]
mod tests {
    use super::*;
    use crate::dialects::builtin;
    use crate::dialects::constraints::ANY;
    use crate::ir::{AttrConstraint, Dialect, Ir, Registry};
    use crate::syntax::{PrintOptions, Source, parse, print};

    fn define(d: &mut Dialect) {
        d.op("test.tile", "Has a list in its fullest form.")
            .operands("sizes", ANY)
            .prop("static_sizes", AttrConstraint::Ints(Type::I64))
            .prop("scalable", AttrConstraint::Ints(Type::I1))
            .format("custom<DynamicIndexList>($sizes, $static_sizes, type($sizes), $scalable) attr-dict")
            .directive(&DYNAMIC_INDEX_LIST);
    }

    fn read(list: &str) -> (Ir, Result) {
        let registry = Registry::new(&[("builtin", builtin::define), ("test", define)]);
        parse(&registry, &Source::new("test", format!("%0 = \"other.size\"() : () -> i32\ntest.tile {list}")))
    }

    #[test]
    fn typed_and_scalable_entries_read_and_print() {
        let list = "[2, [4], %0 : i32, [%0 : i32]]";
        let (ir, outcome) = read(list);
        outcome.unwrap();
        let op = ir.find_all(ir.root(), "test.tile")[0];
        assert_eq!(ir.ints_prop(op, "static_sizes"), [2, 4, DYNAMIC, DYNAMIC]);
        assert_eq!(ir.ints_prop(op, "scalable"), [0, -1, 0, -1]);
        assert!(print(&ir, ir.root(), PrintOptions::default()).contains(&format!("test.tile {list}\n")));
    }

    #[test]
    fn malformed_entries_are_refused() {
        for list in ["[%0]", "[%0 : i64]", "[[4]", "[[[4]]]", "[4 : i32]"] {
            assert!(read(list).1.is_err(), "{list}");
        }
    }
}
