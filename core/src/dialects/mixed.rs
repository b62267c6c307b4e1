//! Lists of indices of which some are numbers and some are operands: `[%i, 4]`.
//!
//! An op stores one as an array property, with [`DYNAMIC`] wherever the next operand of a group stands.

use crate::exec::{Compiler, Slot};
use crate::ir::{Attr, DYNAMIC, Ir, Op, OpSpec, Result, Type, Value, counted, ensure, error};
use crate::rewrite::Rewriter;
use crate::syntax::{Directive, Operand, Parsed, Parser, Printer};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mixed {
    Static(i64),
    Dynamic(Value),
}

impl Mixed {
    /// What the array property, or a type, says of it.
    pub fn or_dynamic(self) -> i64 {
        if let Mixed::Static(number) = self { number } else { DYNAMIC }
    }

    pub fn value(self) -> Option<Value> {
        if let Mixed::Dynamic(value) = self { Some(value) } else { None }
    }

    /// Its number, or that of the constant op behind it.
    pub fn constant(self, ir: &Ir) -> Option<i64> {
        match self {
            Mixed::Static(number) => Some(number),
            Mixed::Dynamic(value) => ir.constant_int(value),
        }
    }

    /// Its value; for a number, a new constant at the cursor.
    pub fn materialize(self, rw: &mut Rewriter) -> Value {
        match self {
            Mixed::Static(number) => rw.insert_value(super::arith::constant_index(rw, number)),
            Mixed::Dynamic(value) => value,
        }
    }

    /// Static, if it is a constant of `least` or more. The one number that reads as [`DYNAMIC`] never is.
    pub fn folded(self, ir: &Ir, least: i64) -> Mixed {
        self.constant(ir).filter(|&number| number >= least && number != DYNAMIC).map_or(self, Mixed::Static)
    }
}

/// The list that has `values` in the dynamic places of `statics`, which may also be a shape.
pub fn join(statics: &[i64], values: &[Value]) -> Vec<Mixed> {
    let mut values = values.iter().copied().map(Mixed::Dynamic);
    let entry = |&number: &i64| if number == DYNAMIC { values.next() } else { Some(Mixed::Static(number)) };
    statics.iter().map_while(entry).collect()
}

pub fn split(list: &[Mixed]) -> (Vec<i64>, Vec<Value>) {
    (statics(list), list.iter().filter_map(|entry| entry.value()).collect())
}

/// Where the interpreter keeps each entry.
pub fn slots(c: &mut Compiler, list: &[Mixed]) -> Vec<Slot> {
    let slot = |entry: &Mixed| match *entry {
        Mixed::Static(number) => c.int(number),
        Mixed::Dynamic(value) => c.slot(value),
    };
    list.iter().map(slot).collect()
}

pub fn statics(list: &[Mixed]) -> Vec<i64> {
    list.iter().map(|entry| entry.or_dynamic()).collect()
}

/// The list that `op` keeps in the operand group `group` and the property `prop`.
pub fn of(ir: &Ir, op: Op, group: &str, prop: &str) -> Vec<Mixed> {
    join(ir.ints_prop(op, prop), ir.group(op, group))
}

/// Adds `list` to `spec`, as its next operand group and the property `prop`.
pub fn push<'a>(ir: &Ir, mut spec: OpSpec<'a>, prop: &'a str, list: &[Mixed]) -> OpSpec<'a> {
    let (statics, values) = split(list);
    spec.push_group(&values);
    spec.prop(prop, ir.ints_attr(Type::I64, statics))
}

/// Checks that the list has `length` entries, and an operand for each dynamic one.
pub fn verify(ir: &Ir, op: Op, group: &str, prop: &str, length: usize) -> Result {
    let (statics, operands) = (ir.ints_prop(op, prop), ir.group(op, group).len());
    ensure!(statics.len() == length, "needs {} in `{}`, but has {}", counted(length, "number"), group, statics.len());
    let dynamic = statics.iter().filter(|&&number| number == DYNAMIC).count();
    ensure!(
        operands == dynamic,
        "has {} in `{}`, but `{}` calls for {}",
        counted(operands, "operand"),
        group,
        prop,
        dynamic
    );
    Ok(())
}

/// `@mixed($values, $statics)` is `[%i, 4]`. A further argument `type($values)` makes it `[%i : index, 4]`, and
/// one that names an `array<i1>` property lets entries be scalable: `[2, [4]]`.
pub static MIXED: Directive = Directive { name: "mixed", parse: parse_list, print: print_list };

/// What the directive's arguments ask for.
struct ListSyntax {
    group: &'static str,
    prop: &'static str,
    is_typed: bool,
    scalable_prop: Option<&'static str>,
}

impl ListSyntax {
    fn new(args: &[&'static str]) -> ListSyntax {
        let (group, prop, more) = (args[0], args[1], &args[2..]);
        let scalable_prop = more.iter().copied().find(|&name| name != group);
        ListSyntax { group, prop, is_typed: more.contains(&group), scalable_prop }
    }
}

fn parse_list(parser: &mut Parser, parsed: &mut Parsed, args: &[&'static str]) -> Result {
    let syntax = ListSyntax::new(args);
    let entries = parser.delimited("[", "]", |parser| {
        let is_scalable = parser.at("[");
        if is_scalable && syntax.scalable_prop.is_none() {
            return Err(error!("`{}` of `{}` cannot be scalable", syntax.group, parser.def().name).at(parser.here()));
        }
        parser.eat("[");
        let (number, operand) = parse_entry(parser)?;
        if let Some(operand) = operand {
            parsed.add_operand(syntax.group, operand);
            if syntax.is_typed {
                parsed.add_type(syntax.group, parser.colon_type()?);
            }
        }
        if is_scalable {
            parser.expect("]")?;
        }
        Ok((number, -i64::from(is_scalable)))
    })?;
    let (statics, scalable) = entries.into_iter().unzip();
    let mut set = |prop, attr: Attr| parsed.spec.props.push((prop, attr));
    set(syntax.prop, parser.ir.ints_attr(Type::I64, statics));
    if let Some(prop) = syntax.scalable_prop {
        set(prop, parser.ir.ints_attr(Type::I1, scalable));
    }
    Ok(())
}

fn parse_entry(parser: &mut Parser) -> Result<(i64, Option<Operand>)> {
    match parser.at_operand() {
        true => Ok((DYNAMIC, Some(parser.operand()?))),
        false if parser.at_integer() => Ok((parser.integer()?, None)),
        false => Err(parser.expected("a value or an integer")),
    }
}

fn print_list(printer: &mut Printer, op: Op, args: &[&'static str]) {
    let (ir, syntax) = (printer.ir, ListSyntax::new(args));
    let scalable = syntax.scalable_prop.map_or(&[][..], |prop| ir.ints_prop(op, prop));
    let entries = of(ir, op, syntax.group, syntax.prop).into_iter().enumerate();
    printer.text("[").list(entries, |printer, (position, entry)| {
        let (open, close) = if scalable.get(position).is_some_and(|&flag| flag != 0) { ("[", "]") } else { ("", "") };
        printer.text(open).mixed(entry);
        if let Some(value) = entry.value().filter(|_| syntax.is_typed) {
            printer.text(" : ").type_of(value);
        }
        printer.text(close)
    });
    printer.text("]");
}

impl Parser<'_> {
    /// An entry whose operand is an `index`, for syntax that is not a format.
    pub fn mixed(&mut self) -> Result<Mixed> {
        match parse_entry(self)? {
            (_, Some(operand)) => self.resolve(operand, Type::INDEX).map(Mixed::Dynamic),
            (number, None) => Ok(Mixed::Static(number)),
        }
    }
}

impl Printer<'_> {
    pub fn mixed(&mut self, entry: Mixed) -> &mut Self {
        match entry {
            Mixed::Static(number) => self.int(number),
            Mixed::Dynamic(value) => self.value(value),
        }
    }
}

/// No op that we define has the typed or the scalable form, so these tests bring their own.
#[cfg(test)]
mod tests {
    use std::sync::LazyLock;

    use super::*;
    use crate::dialects::builtin;
    use crate::dialects::constraints::ANY;
    use crate::ir::{Dialect, PropKind, Registry};
    use crate::syntax::{PrintOptions, Source, parse, print};

    fn define(d: &mut Dialect) {
        d.op("test.tile", "Has a list in its fullest form.")
            .operands("sizes", ANY)
            .prop("static_sizes", PropKind::Ints(Type::I64))
            .prop("scalable", PropKind::Ints(Type::I1))
            .format(" @mixed($sizes, $static_sizes, type($sizes), $scalable) attr-dict")
            .directive(&MIXED);
    }

    fn read(list: &str) -> (Ir, Result) {
        static REGISTRY: LazyLock<Registry> =
            LazyLock::new(|| Registry::new(&[("builtin", builtin::define), ("test", define)]));
        parse(&REGISTRY, &Source::new("test", format!("%0 = \"other.size\"() : () -> i32\ntest.tile {list}")))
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
