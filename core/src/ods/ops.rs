//! From an `Op` record to an op's definition: its parts and its format.

use super::catalogue::{Loader, op_name};
use super::effects::DeclaredEffects;
use super::left_out::Omission;
use super::rules;
use super::traits::traits_of;
use crate::ir::{
    Arity, AttrConstraint, Diagnostic, Dialect, Ir, Op, OpDef, Result, SEGMENT_SIZES, Span, Type, TypeConstraint,
    Value, ensure, error, limits, msg,
};
use crate::syntax::{DefinitionError, Sources};
use crate::tablegen::Def;

/// An op that is being defined.
pub struct OpDraft<'d, 'r> {
    pub record: Def<'r>,
    pub def: &'d mut OpDef,
    pub effects: DeclaredEffects,
    /// The variables that a format cannot spell without `qualified`, because the short form is C++.
    pub without_short_form: Vec<String>,
    /// Whether the format may rely on C++, as for a type that it leaves out.
    pub relies_on_cpp: bool,
    /// Whether it has a part that no format of ours can spell.
    pub is_unspellable: bool,
}

impl Loader<'_> {
    pub fn define_op(&mut self, record: Def, dialect: &mut Dialect, scratch: &Ir) -> Result {
        let name = op_name(record);
        // Two files may include the same definitions, but one file must not give two ops one name.
        if let Some(first) = self.defined_ops.get(&name) {
            let is_same = self.sources.locate(*first) == self.sources.locate(record.span());
            let twice = error!("there is an op called `{}` already", &name).note(*first, msg!("it is defined here"));
            return if is_same { Ok(()) } else { Err(twice) };
        }
        self.defined_ops.insert(name.clone(), record.span());
        let parts = ["arguments", "results", "regions", "successors"].map(|field| record.get(field).items().len());
        let count: usize = parts.iter().sum();
        ensure!(count <= limits::ODS_PARTS, "an op may have {} parts, and this one has {}", limits::ODS_PARTS, count);
        self.spend(256 * (1 + count))?;
        let (def, effects) = (dialect.op(&name, &summary_of(record)), DeclaredEffects::default());
        let mut op = OpDraft {
            record,
            def,
            effects,
            without_short_form: Vec::new(),
            relies_on_cpp: false,
            is_unspellable: false,
        };
        let traits = traits_of(record);
        let has = |wanted: &str| traits.iter().any(|(name, _)| name == wanted);
        self.add_arguments(&mut op, scratch)?;
        self.add_results(&mut op, has("AttrSizedResultSegments"))?;
        self.add_regions_and_successors(&mut op, has("SingleBlock"))?;
        traits.iter().try_for_each(|(name, def)| self.add_trait(&mut op, name, *def))?;
        if has("AttrSizedOperandSegments") && !op.def.has_segment_sizes() {
            op.def.optional_prop(SEGMENT_SIZES, AttrConstraint::Ints(Type::I32));
        }
        if op.def.results.len() > 1 && !has("OpAsmOpInterface") {
            op.def.name_values(result_name);
        }
        op.effects.declare(op.def);
        let flags = [
            (Omission::Verifier, &["hasVerifier", "hasRegionVerifier"][..]),
            (Omission::Folder, &["hasFolder", "hasCanonicalizer", "hasCanonicalizeMethod"]),
        ];
        for (omission, _) in flags.into_iter().filter(|row| row.1.iter().any(|flag| record.flag(flag))) {
            self.left_out.add(omission, &name, record.span());
        }
        self.add_format(&mut op, scratch)
    }

    fn add_arguments(&mut self, op: &mut OpDraft, scratch: &Ir) -> Result {
        for (name, def) in variables(op.record, "arguments", "operand")? {
            let (constraint, decorators) = unwrap_variable(def);
            if constraint.is("TypeConstraint") {
                let (arity, types) = self.group(op, &name, constraint)?;
                match arity {
                    Arity::One => op.def.operand(&name, types),
                    Arity::Optional => op.def.optional_operand(&name, types),
                    Arity::Many => op.def.operands(&name, types),
                };
                op.effects.add(&decorators, Some(&name));
            } else if constraint.is("Attr") || constraint.is("Property") {
                let (spelt, presence) = self.property(constraint, &format!("{}'s {name}", op.def.name), scratch)?;
                op.without_short_form.extend((!spelt.has_short_form).then(|| format!("${name}")));
                op.def.prop_with(&name, spelt.constraint, presence);
                if constraint.is("Property") {
                    op.def.native_property(&name);
                }
                op.effects.add(&decorators, None);
            } else {
                let error =
                    error!("`{}` must be a type, an attribute or a property, and `{}` is none", name, &*def.title());
                return Err(error.at(op.record.span_of("arguments")));
            }
        }
        Ok(())
    }

    fn add_results(&mut self, op: &mut OpDraft, has_segments: bool) -> Result {
        let results = variables(op.record, "results", "result")?;
        // Only their segment sizes tell such results apart, so they stay one list.
        if has_segments {
            op.def.results("all results", TypeConstraint::Any);
            op.def.optional_prop("resultSegmentSizes", AttrConstraint::Ints(Type::I32));
            results.iter().for_each(|(_, def)| op.effects.add(&unwrap_variable(*def).1, None));
            op.is_unspellable = true;
            return Ok(());
        }
        for (name, def) in results {
            let (constraint, decorators) = unwrap_variable(def);
            if !constraint.is("TypeConstraint") {
                let error = error!("the result `{}` must be a type, and `{}` is none", name, &*def.title());
                return Err(error.at(op.record.span_of("results")));
            }
            match self.group(op, &name, constraint)? {
                (Arity::One, types) => op.def.result(&name, types),
                (Arity::Optional, types) => op.def.optional_result(&name, types),
                (Arity::Many, types) => op.def.results(&name, types),
            };
            op.effects.add(&decorators, Some(&name));
        }
        Ok(())
    }

    fn group(&mut self, op: &mut OpDraft, name: &str, def: Def) -> Result<(Arity, TypeConstraint)> {
        let arity = match () {
            _ if def.is("Variadic") => Arity::Many,
            _ if def.is("Optional") => Arity::Optional,
            _ => Arity::One,
        };
        let spelt = self.type_constraint(def)?;
        let has_builder =
            !def.def("baseType").filter(|_| arity != Arity::One).unwrap_or(def).text("builderCall").is_empty();
        op.relies_on_cpp |= has_builder
            && !spelt.constraint.is_buildable()
            && !matches!(spelt.constraint.base(), TypeConstraint::Dialect(_));
        op.is_unspellable |= def.is("VariadicOfVariadic");
        op.without_short_form.extend((!spelt.has_short_form && arity != Arity::Many).then(|| format!("type(${name})")));
        Ok((arity, spelt.constraint))
    }

    fn add_regions_and_successors(&mut self, op: &mut OpDraft, has_single_blocks: bool) -> Result {
        for (name, def) in variables(op.record, "regions", "region")? {
            let blocks = match def.get("blocks").as_int() {
                Some(1) => Arity::One,
                _ if has_single_blocks => Arity::Optional,
                _ => Arity::Many,
            };
            rules::add_region_rule(op.def, self.predicate(def)?, super::predicates::words_for(def));
            if def.is("VariadicRegion") {
                op.def.regions(&name, blocks)
            } else {
                op.def.region(&name, blocks)
            };
        }
        // Only C++ says which operands go to which successor.
        for (name, def) in variables(op.record, "successors", "successor")? {
            op.def.opaque_successor(&name, def.is("VariadicSuccessor"));
        }
        Ok(())
    }

    fn add_format(&mut self, op: &mut OpDraft, scratch: &Ir) -> Result {
        let (record, format) = (op.record, op.record.get("assemblyFormat"));
        scratch.registry().check_op(op.def, scratch).map_err(|fault| error!("{}", fault.to_string()))?;
        let format = format.as_str().filter(|format| !format.trim().is_empty());
        let is_cpp = |format: &str| {
            let is_short =
                |variable: &String| format.match_indices(variable).any(|(at, _)| is_unqualified(format, at, variable));
            op.is_unspellable || format.contains("custom<") || op.without_short_form.iter().any(is_short)
        };
        if let Some(format) = format.filter(|format| !is_cpp(format)) {
            self.spend(format.len().saturating_mul(16))?;
            op.def.format(format);
            match scratch.registry().check_op(op.def, scratch) {
                Ok(()) => return Ok(()),
                Err(fault) if self.is_given(record) && !op.relies_on_cpp => {
                    return Err(format_error(self.sources, record, &fault));
                }
                Err(_) => _ = op.def.generic_form_only(),
            }
        }
        if format.is_some() || record.flag("hasCustomAssemblyFormat") {
            self.left_out.add(Omission::Syntax, &op.def.name, record.span());
        }
        Ok(())
    }
}

/// Whether `variable`, which starts at `at`, is all of its word and does not stand in `qualified(...)`.
fn is_unqualified(format: &str, at: usize, variable: &str) -> bool {
    let goes_on = format[at + variable.len()..].starts_with(|next: char| next.is_alphanumeric() || next == '_');
    !format[..at].trim_end().ends_with("qualified(") && !goes_on
}

/// The error for a fault in the `assemblyFormat` of `record`. It points into the format where that is one literal.
pub fn format_error(sources: &Sources, record: Def, fault: &DefinitionError) -> Diagnostic {
    let (whole, format) = (record.span_of("assemblyFormat"), record.get("assemblyFormat"));
    let format = format.as_str().unwrap_or_default();
    let within = sources.text(whole).find(format).zip(fault.offset.filter(|&offset| offset < format.len()));
    let place = within.map_or(whole, |(base, offset)| {
        let (start, word) = (whole.start + (base + offset) as u32, format.get(offset..).unwrap_or_default());
        Span { start, end: start + word.find(char::is_whitespace).unwrap_or(word.len()) as u32 }
    });
    let error = error!("in the format of `{}`: {}", &fault.name, &fault.message).at(place);
    error.note(record.span(), msg!("`{}` is defined here", &fault.name))
}

/// The parts in a dag such as `(ins I32:$lhs)`. One without a name gets one that no format can spell.
fn variables<'r>(record: Def<'r>, field: &str, noun: &str) -> Result<Vec<(String, Def<'r>)>> {
    let dag = record.get(field);
    let parts = dag.items().iter().zip(dag.labels()).enumerate().map(|(position, (value, label))| {
        let name = label.as_deref().map_or_else(|| format!("{noun} {position}"), str::to_owned);
        let missing =
            || error!("`{}` needs a constraint before it, as in `AnyType:$name`", &name).at(record.span_of(field));
        record.as_def(value).ok_or_else(missing).map(|def| (name.clone(), def))
    });
    parts.collect()
}

/// The constraint and the side effects in `Arg<...>` or `Res<...>`.
fn unwrap_variable(def: Def) -> (Def, Vec<Def>) {
    (def.def("constraint").filter(|_| def.is("OpVariable")).unwrap_or(def), def.defs("decorators"))
}

/// The op's summary or else the first sentence of its description, on one line.
fn summary_of(record: Def) -> String {
    let text = Some(record.text("summary")).filter(|it| !it.is_empty()).unwrap_or_else(|| record.text("description"));
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    match line.split_inclusive(". ").next().filter(|_| record.text("summary").is_empty()) {
        _ if line.is_empty() => "An op of your own dialect.".to_owned(),
        first => first.unwrap_or(&line).trim_end().to_owned(),
    }
}

/// ODS names the results of an op that has several after their groups.
fn result_name(ir: &Ir, op: Op, value: Value) -> Option<String> {
    let starts = |name: &str| !name.contains(' ') && ir.group(op, name).first() == Some(&value);
    ir.def(op).results.iter().map(|group| &group.name).find(|name| starts(name)).cloned()
}
