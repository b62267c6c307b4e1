//! What the functions of every dialect share: their syntax, their signature, and the rules of calls and returns.

use crate::ir::{
    Arity, Attr, AttrKind, FunctionType, Ir, Message, Op, OpDef, OpSpec, PropKind, Result, Symbols, Trait, Type, Value,
    bail, counted, ensure, error, msg, suggest,
};
use crate::syntax::{Argument, Parser, Printer, RegionStyle};

pub const ARG_ATTRS: &str = "arg_attrs";
pub const RESULT_ATTRS: &str = "res_attrs";

const FUNCTION_TYPE: PropKind =
    PropKind::Where("a function type", |ir, attr| ir.as_type(attr).is_some_and(|ty| ir.as_function(ty).is_some()));

const DICTIONARIES: PropKind = PropKind::Where("an array of dictionaries", |ir, attr| {
    ir.as_array(attr).is_some_and(|all| all.iter().all(|&one| matches!(ir.attr_kind(one), AttrKind::Dict(_))))
});

impl OpDef {
    /// Makes the op a function: a symbol with a signature, and a body unless it is only declared.
    pub fn function_like(&mut self) -> &mut Self {
        self.prop("sym_name", PropKind::SymbolName)
            .prop("function_type", FUNCTION_TYPE)
            .signature_attrs()
            .region("body", Arity::Many)
            .traits(&[Trait::Isolated, Trait::Symbol, Trait::AllocationScope])
            .syntax(parse, print)
            .verify(verify)
    }

    /// Gives a function or a call a dictionary for each argument and each result.
    pub fn signature_attrs(&mut self) -> &mut Self {
        self.optional_prop(ARG_ATTRS, DICTIONARIES).optional_prop(RESULT_ATTRS, DICTIONARIES)
    }
}

impl Ir {
    /// The type of `op`, if it is a function.
    pub fn function_type_of(&self, op: Op) -> Option<&FunctionType> {
        self.as_function(self.type_prop(op, "function_type")?)
    }

    /// The signature of a verified function.
    pub fn signature(&self, function: Op) -> &FunctionType {
        self.function_type_of(function).expect("a verified function has a function type")
    }

    /// The dictionary of one argument or result. `prop` is [`ARG_ATTRS`] or [`RESULT_ATTRS`].
    pub fn signature_attrs(&self, op: Op, prop: &str, position: usize) -> Attr {
        let all = self.prop(op, prop).and_then(|all| self.as_array(all));
        all.and_then(|all| all.get(position).copied()).unwrap_or(Attr::EMPTY_DICT)
    }

    /// The property that holds these dictionaries, which is left out if all are empty.
    pub fn signature_attrs_prop(&self, dictionaries: Vec<Attr>) -> Option<Attr> {
        dictionaries.iter().any(|&one| one != Attr::EMPTY_DICT).then(|| self.array_attr(dictionaries))
    }
}

/// An argument or a result, as a signature declares it.
type Slot = (Type, Attr);

fn parse(parser: &mut Parser, spec: &mut OpSpec<'static>) -> Result {
    let visibility = ["public", "private", "nested"].into_iter().find(|word| parser.eat(word));
    let name = parser.symbol_name()?;
    let mut named = Vec::new();
    let is_named = parser.peek_second().text.starts_with('%');
    let inputs = parser.delimited("(", ")", |parser| parse_input(parser, is_named.then_some(&mut named)))?;
    let results = match parser.eat("->") {
        true if parser.at("(") => parser.delimited("(", ")", parse_slot)?,
        true => vec![(parser.ty()?, Attr::EMPTY_DICT)],
        false => Vec::new(),
    };

    let ir = &*parser.ir;
    let ((inputs, arg_attrs), (results, result_attrs)) = (inputs.into_iter().unzip(), results.into_iter().unzip());
    *spec = std::mem::take(spec)
        .prop("sym_name", ir.string_attr(&name))
        .prop("function_type", ir.type_attr(ir.function_type(inputs, results)))
        .prop(ARG_ATTRS, ir.signature_attrs_prop(arg_attrs))
        .prop(RESULT_ATTRS, ir.signature_attrs_prop(result_attrs));
    match visibility.map(|visibility| ir.string_attr(visibility)) {
        given @ Some(_) if parser.def().prop_def("sym_visibility").is_none() => {
            spec.attrs = Some(ir.with_entry(Attr::EMPTY_DICT, "sym_visibility", given));
        }
        given => spec.props.extend(given.map(|visibility| ("sym_visibility", visibility))),
    }
    parser.attr_dict_with_keyword(spec)?;

    let (opening, has_body) = (parser.here(), parser.at("{"));
    let body = if has_body { parser.region(&named)? } else { parser.ir.new_region() };
    if has_body && parser.ir.entry_block(body).is_none() {
        return Err(error!("a function's body cannot be empty").at(opening).help(msg!("end it with `return`")));
    }
    spec.regions.push(body);
    Ok(())
}

/// Either every argument has a name, or none has.
fn parse_input(parser: &mut Parser, named: Option<&mut Vec<Argument>>) -> Result<Slot> {
    let name = if named.is_some() { Some(parser.value_name()?) } else { None };
    name.map_or(Ok(()), |_| parser.expect(":"))?;
    let (ty, attrs) = parse_slot(parser)?;
    let loc = parser.trailing_location()?;
    if let (Some(name), Some(named)) = (name, named) {
        named.push(Argument { name, ty, loc });
    }
    Ok((ty, attrs))
}

fn parse_slot(parser: &mut Parser) -> Result<Slot> {
    Ok((parser.ty()?, if parser.at("{") { parser.dictionary()? } else { Attr::EMPTY_DICT }))
}

fn print(printer: &mut Printer, op: Op) {
    let ir = printer.ir;
    let FunctionType { inputs, results } = ir.signature(op);
    let print_slots = |printer: &mut Printer, types: &[Type], prop| {
        printer.text("(").list(types.iter().enumerate(), |printer, (position, &ty)| {
            printer.ty(ty).optional_dictionary(ir.entries(ir.signature_attrs(op, prop, position)))
        });
        printer.text(")");
    };

    if let Some(visibility) = ir.str_prop(op, "sym_visibility").or_else(|| ir.as_str(ir.attr(op, "sym_visibility")?)) {
        printer.text(" ").text(visibility);
    }
    printer.text(" ").symbol_name(ir.symbol_name(op).unwrap_or_default());
    if let Some(entry) = ir.body(op) {
        printer.text("(").list(ir.args(entry).iter().enumerate(), |printer, (position, &arg)| {
            printer.argument(arg, ir.signature_attrs(op, ARG_ATTRS, position))
        });
        printer.text(")");
    } else {
        print_slots(printer, inputs, ARG_ATTRS);
    }
    if (0..results.len()).any(|position| ir.signature_attrs(op, RESULT_ATTRS, position) != Attr::EMPTY_DICT) {
        print_slots(printer.text(" -> "), results, RESULT_ATTRS);
    } else {
        printer.arrow_types(results);
    }
    printer.attr_dict_with_keyword(op, &["sym_name", "sym_visibility", "function_type", ARG_ATTRS, RESULT_ATTRS]);
    if ir.body(op).is_some() {
        printer.text(" ").region(ir.regions(op)[0], RegionStyle::BODY);
    }
}

fn verify(ir: &Ir, op: Op) -> Result {
    let FunctionType { inputs, results } = ir.signature(op);
    for (prop, count, noun) in [(ARG_ATTRS, inputs.len(), "argument"), (RESULT_ATTRS, results.len(), "result")] {
        let Some(all) = ir.prop(op, prop).and_then(|all| ir.as_array(all)) else { continue };
        ensure!(all.len() == count, "has {}, but `{}` has {} entries", counted(count, noun), prop, all.len());
        let mut names = all.iter().flat_map(|&one| ir.entries(one)).map(|entry| ir.text(entry.name));
        if let Some(name) = names.find(|name| !name.contains('.')) {
            bail!("takes only {} attributes that start with a dialect's name, and `{}` does not", noun, name);
        }
    }
    let Some(entry) = ir.body(op) else { return Ok(()) };
    mismatch(ir, ir.args(entry), inputs, "argument")
        .map_or(Ok(()), |(has, wanted)| Err(error!("has an entry block with {}, but its type says {}", has, wanted)))
}

/// How `values` differ from `types`: what is there, and what should be.
fn mismatch(ir: &Ir, values: &[Value], types: &[Type], noun: &str) -> Option<(Message, Message)> {
    if values.len() != types.len() {
        return Some((counted(values.len(), noun), msg!("{}", types.len())));
    }
    let position = (0..types.len()).find(|&position| ir.type_of(values[position]) != types[position])?;
    Some((msg!("{} as {} {}", ir.type_of(values[position]), noun, position), msg!("{}", types[position])))
}

/// The function, defined by an op called `kind`, that the property `prop` of `user` names.
pub fn resolve_function(ir: &Ir, user: Op, prop: &str, kind: &str, symbols: &Symbols) -> Result<Op> {
    let Some(reference) = ir.prop(user, prop) else { bail!("needs the attribute `{}`", prop) };
    match symbols.resolve(ir, user, reference) {
        Some(function) if ir.is(function, kind) => Ok(function),
        Some(other) => Err(error!("refers to {}, which is a {} and not a `{}`", reference, other, kind)
            .note(ir.loc(other), msg!("it is defined here"))),
        None => {
            let siblings = ir.enclosing(user, Trait::SymbolTable).into_iter().flat_map(|table| ir.children(table));
            let names = siblings.filter_map(|op| ir.symbol_name(op));
            let likely = ir.as_flat_symbol(reference).and_then(|name| suggest(name, names));
            Err(error!("refers to {}, which the nearest module does not define", reference).help(likely))
        }
    }
}

/// Holds the arguments and results of `call` against the type of what it calls.
pub fn verify_call_types(ir: &Ir, call: Op, arguments: &[Value], callee: &FunctionType) -> Result {
    if let Some((has, wanted)) = mismatch(ir, arguments, &callee.inputs, "argument") {
        bail!("passes {}, but the callee takes {}", has, wanted);
    }
    mismatch(ir, ir.results(call), &callee.results, "result")
        .map_or(Ok(()), |(has, wanted)| Err(error!("expects {}, but the callee returns {}", has, wanted)))
}

/// Holds `call` against its `callee`, which is defined by an op called `kind`.
pub fn verify_call(ir: &Ir, call: Op, kind: &str, symbols: &Symbols) -> Result {
    let callee = resolve_function(ir, call, "callee", kind, symbols)?;
    verify_call_types(ir, call, ir.operands(call), ir.signature(callee))
        .map_err(|error| error.note(ir.loc(callee), msg!("the callee is defined here")))
}

/// Holds a terminator's operands against the results of the function that it is in.
pub fn verify_return(ir: &Ir, op: Op) -> Result {
    let Some(function) = ir.parent_op(op) else { return Ok(()) };
    let Some((has, wanted)) = mismatch(ir, ir.operands(op), &ir.signature(function).results, "result") else {
        return Ok(());
    };
    let name = ir.symbol_name(function).unwrap_or_default();
    let fault = error!("gives {}, but `@{}` returns {}", has, name, wanted);
    Err(fault.note(ir.loc(function), msg!("the function is declared here")))
}
