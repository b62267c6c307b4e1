//! One op: its result names, then its generic or custom form.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::{FormerOp, MODULE, Operand, Parser};
use crate::ir::{
    Attr, AttrKind, Block, Diagnostic, Loc, NamedAttr, Op, OpDef, OpSpec, OperationName, Result, SEGMENT_SIZES,
    Severity, Span, counted, dialect_of, ensure, error, msg, suggest,
};
use crate::syntax::{CustomForm, Syntax, Token, TokenKind, tokens_from};

type ResultNames = SmallVec<[(Operand, usize); 2]>;

impl<'a> Parser<'a> {
    /// The definition of the op being read.
    pub fn def(&self) -> &'a OpDef {
        self.def
    }

    /// Where the name of the op being read stands.
    pub fn op_loc(&self) -> Loc {
        self.op_loc
    }

    pub(super) fn op(&mut self, block: Block) -> Result {
        let mut names = ResultNames::new();
        if self.at_kind(TokenKind::Value) {
            self.result_names(&mut names)?;
        }
        let name_span = self.here();
        let outer = (self.def, self.op_loc, self.default_dialect);
        (self.op_loc, self.block) = (name_span.into(), Some(block));
        let op = match self.token.kind {
            TokenKind::Word => self.custom_op(&names),
            TokenKind::String => self.generic_op(),
            _ if names.is_empty() && !matches!(self.token.kind, TokenKind::Stray | TokenKind::OpenString) => {
                Err(error!("expected an op, found `{}`", self.token.text))
            }
            _ => Err(self.expected("the name of an op")),
        };
        (self.def, self.op_loc, self.default_dialect) = outer;
        let op = op.map_err(|error| error.at(name_span))?;
        self.ir.place_op(op, block, None);
        match (&names[..], self.ir.results(op)) {
            ([], _) => Ok(()),
            (&[(name, 1)], &[result]) => self.define(name, &[result]),
            _ => self.bind_results(op, &names),
        }
    }

    fn result_names(&mut self, names: &mut ResultNames) -> Result {
        let span = self.here();
        // Nearly all ops have one name, and the `=` after it needs no token.
        if self.text.as_bytes()[span.end as usize..].starts_with(b" =") {
            names.push((Operand { name: self.ir.name(&self.token.text[1..]), number: 0, span }, 1));
            self.resume_at(span.end + 2);
            return Ok(());
        }
        loop {
            let name = self.value_name()?;
            let count = if self.eat(":") { self.result_count(name)? } else { 1 };
            names.push((name, count));
            if !self.eat(",") {
                return self.expect("=");
            }
        }
    }

    /// If `first` starts `%a, %b:2 = ` and then an op, the name of that op.
    pub(super) fn op_name_after_results(&self, first: Token) -> Option<Token<'a>> {
        // A longer list is not looked into, so that a long list of operands is not searched once for each.
        const MOST_TOKENS: usize = 1 << 12;
        let mut tokens = tokens_from(self.text, first.start as usize).take(MOST_TOKENS);
        loop {
            tokens.next().filter(|name| name.kind == TokenKind::Value)?;
            let mut separator = tokens.next()?;
            if separator.text == ":" {
                tokens.next().filter(|count| count.kind == TokenKind::Integer)?;
                separator = tokens.next()?;
            }
            match separator.text {
                "," => {}
                "=" => return tokens.next().filter(|name| matches!(name.kind, TokenKind::Word | TokenKind::String)),
                _ => return None,
            }
        }
    }

    fn result_count(&mut self, name: Operand) -> Result<usize> {
        let count = u32::try_from(self.integer()?).ok().filter(|&count| count > 0).map(|count| count as usize);
        count.ok_or_else(|| error!("a name must stand for at least one result").at(self.since(name.span)))
    }

    #[inline(never)]
    fn bind_results(&mut self, op: Op, names: &[(Operand, usize)]) -> Result {
        let results = self.ir.results(op).to_vec();
        let named = names.iter().fold(0usize, |total, name| total.saturating_add(name.1));
        if named != results.len() {
            let mismatch = error!("{} has {}, but {} named", op, counted(results.len(), "result"), named);
            return Err(mismatch.at(names[0].0.span));
        }
        let mut rest = &results[..];
        for &(name, count) in names {
            let (values, later) = rest.split_at(count);
            self.define(name, values)?;
            rest = later;
        }
        Ok(())
    }

    fn custom_op(&mut self, names: &ResultNames) -> Result<Op> {
        let name = self.token;
        let mut kind = self.ir.operation_name(self.ir.name(name.text));
        if !self.def_of(kind).0.is_registered() && !name.text.contains('.') {
            kind = self.kind_in_default_dialect(name.text);
        }
        let (def, former) = self.def_of(kind);
        let syntax = def.record::<Syntax>().filter(|syntax| !matches!(syntax.form, CustomForm::GenericOnly));
        let is_regular = |syntax: &Syntax| matches!(&syntax.form, CustomForm::Format(format) if format.is_regular());
        let may_repeat = syntax.is_some_and(is_regular) && former.is_none() && self.last_opaque_type.is_none();
        let ending = match if may_repeat { self.repeated_op(kind) } else { Err(None) } {
            Ok(op) => return self.locate(op),
            Err(ending) => ending,
        };
        let (expansion, _) = (self.aliases.expansion, self.advance());
        let results = || names.iter().fold(0usize, |total, name| total.saturating_add(name.1));
        let Some(syntax) = syntax else { return self.op_as_written(name, results()) };
        let outer = (self.def, self.default_dialect);
        (self.def, self.default_dialect) = (def, &syntax.default_dialect);
        let mut spec = OpSpec::new(&def.name);
        let outcome = match former {
            None => self.custom_form(syntax, &mut spec),
            Some(former) => self.custom_form_of_any_release(syntax, former, &mut spec),
        };
        if self.last_opaque_type.is_some() && self.admit_for_types(name, &spec, outcome.is_ok())? {
            (self.def, self.default_dialect) = outer;
            self.resume_at(name.span().end);
            return self.op_as_written(name, results());
        }
        outcome.map_err(|error| self.with_todays_syntax(error, &def.name, name.span()))?;
        let loc = self.op_loc;
        let op =
            if former.is_some() { self.ir.create_op(&spec, loc) } else { self.ir.create_named_op(kind, &spec, loc) };
        if let Some(ending) = ending.filter(|_| self.aliases.expansion == expansion) {
            self.note_template(op, name.span().end, ending);
        }
        self.locate(op)
    }

    #[inline]
    fn custom_form(&mut self, syntax: &'a Syntax, spec: &mut OpSpec<'a>) -> Result {
        match &syntax.form {
            CustomForm::Format(format) => format.parse(self, syntax, spec),
            CustomForm::Functions(parse, _) => parse(self, spec),
            CustomForm::GenericOnly => Ok(()),
        }
    }

    /// Under today's name, today's syntax is tried first, and it is that error which counts.
    #[inline(never)]
    fn custom_form_of_any_release(
        &mut self,
        syntax: &'a Syntax,
        former: &'static FormerOp,
        spec: &mut OpSpec<'a>,
    ) -> Result {
        let start = (self.consumed, self.token);
        let is_former = match former.parse {
            Some(parse) if former.op != former.today => parse(self, spec).map(|()| true)?,
            Some(parse) => match self.custom_form(syntax, spec) {
                Ok(()) => false,
                Err(error) => {
                    (self.consumed, self.token) = start;
                    *spec = OpSpec::new(spec.name);
                    let is_further = |other: &Diagnostic| other.span.map(|it| it.end) > error.span.map(|it| it.end);
                    parse(self, spec).map_err(|other| if is_further(&other) { other } else { error.clone() })?;
                    true
                }
            },
            None => self.custom_form(syntax, spec).map(|()| false)?,
        };
        self.upgrade(former, is_former, spec)
    }

    /// The definition of the op that is or was called `kind`, and how earlier releases spelt it.
    #[inline]
    fn def_of(&mut self, kind: OperationName) -> (&'a OpDef, Option<&'static FormerOp>) {
        self.defs[kind].unwrap_or_else(|| self.look_up_def(kind))
    }

    #[cold]
    fn look_up_def(&mut self, kind: OperationName) -> (&'a OpDef, Option<&'static FormerOp>) {
        let name = self.ir.text_of_name(kind);
        let former = self.former_op(name);
        *self.defs[kind].insert((self.registry.op_or_unknown(former.map_or(name, |it| it.today)), former))
    }

    #[inline(never)]
    fn kind_in_default_dialect(&mut self, written: &str) -> OperationName {
        self.ir.operation_name(self.ir.name(&[self.default_dialect, ".", written].concat()))
    }

    #[inline(never)]
    fn generic_op(&mut self) -> Result<Op> {
        let kind = self.quoted_name().map(|name| self.ir.operation_name(name))?;
        self.begin_generic_op(kind)?;
        let (mut spec, mut operands) = (OpSpec::new(&self.def.name), SmallVec::<[Operand; 8]>::new());
        self.each_delimited("(", ")", |parser| parser.operand().map(|operand| operands.push(operand)))?;
        if self.at("[") {
            spec.successors = self.delimited("[", "]", Self::successor)?.into();
        }
        let props_span = self.here();
        let props = if self.eat("<") {
            self.attr().and_then(|props| self.expect(">").map(|()| props))?
        } else {
            Attr::EMPTY_DICT
        };
        if self.at("(") {
            spec.regions = self.delimited("(", ")", |parser| parser.region_as_written(&[], false))?.into();
        }
        self.attr_dict(&mut spec)?;
        self.expect(":")?;
        self.functional_type(&operands, &mut spec)?;
        let op = self.finish_generic_op(kind, &mut spec, (props, props_span), self.op_loc)?;
        self.locate(op)
    }

    /// Makes an op that is to stand at the end of `block`, from the parts of its generic form. Also says whether another
    /// op with the same name, properties and attributes may come out with other ones.
    pub fn op_from_parts(
        &mut self,
        kind: OperationName,
        mut spec: OpSpec<'a>,
        [props, attrs]: [Attr; 2],
        block: Block,
        loc: Loc,
    ) -> Result<(Op, bool)> {
        (self.op_loc, self.block) = (loc, Some(block));
        self.begin_generic_op(kind)?;
        spec.name = &self.def.name;
        self.adopt_dictionary(attrs, loc.into(), &mut spec)?;
        let op = self.finish_generic_op(kind, &mut spec, (props, loc.into()), loc)?;
        Ok((op, self.def_of(kind).1.is_some()))
    }

    /// Turns to an op of this kind, unless that cannot exist.
    fn begin_generic_op(&mut self, kind: OperationName) -> Result {
        self.def = self.def_of(kind).0;
        if self.def.is_registered() {
            return Ok(());
        }
        let name = self.ir.text_of_name(kind);
        ensure!(!name.is_empty() && !name.contains('\0'), "an op needs a name, with no null character in it");
        let is_complete = || self.registry.complete_dialect(dialect_of(name)).is_some() && !self.is_removed_op(name);
        if name.contains('.') && is_complete() { Err(self.unknown_op(name)) } else { Ok(()) }
    }

    #[inline(never)]
    fn finish_generic_op(
        &mut self,
        kind: OperationName,
        spec: &mut OpSpec<'a>,
        props: (Attr, Span),
        loc: Loc,
    ) -> Result<Op> {
        let has_props_apart = spec.props.is_empty();
        if !self.def.is_registered() || has_props_apart && self.complete_props.contains(&(kind, props.0)) {
            return Ok(self.ir.create_op_with_props(kind, spec, props.0, loc));
        }
        let warnings = self.warnings.len();
        self.adopt_props(props.0, props.1, spec)?;
        let Some(former) = self.def_of(kind).1 else {
            let op = self.ir.create_named_op(kind, spec, loc);
            self.complete_props.extend((has_props_apart && self.ir.props(op) == props.0).then_some((kind, props.0)));
            return Ok(op);
        };
        let attrs = spec.attrs;
        self.upgrade(former, false, spec)?;
        // The properties that today's op lacks were kept as attributes, from where the upgrade has taken them.
        if spec.attrs != attrs {
            self.warnings.truncate(warnings);
        }
        Ok(self.ir.create_op(spec, loc))
    }

    /// `<{...}>` or nothing, in a custom form.
    pub fn prop_dict(&mut self, spec: &mut OpSpec<'a>) -> Result {
        if !self.at("<") {
            return Ok(());
        }
        let (first, props) = (self.here(), self.in_angles(Self::dictionary)?);
        let names = self.ir.entries(props).iter().map(|entry| self.ir.text(entry.name));
        if let Some(twice) = names.into_iter().find(|name| spec.get_prop(name).is_some()) {
            return Err(error!("`{}` is given twice", twice).at(self.since(first)));
        }
        self.adopt_props(props, self.since(first), spec)
    }

    /// Moves what `<{...}>` held into `spec`. A property that was also among the attributes keeps that value.
    fn adopt_props(&mut self, props: Attr, span: Span, spec: &mut OpSpec<'a>) -> Result {
        if !matches!(self.ir.attr_kind(props), AttrKind::Dict(_)) {
            return Err(error!("the properties of `{}` must be a dictionary", &self.def.name).at(span));
        }
        let mut unknown = Vec::new();
        for &entry in self.ir.entries(props) {
            match self.prop_name(self.ir.text(entry.name)) {
                Some(name) if spec.get_prop(name).is_none() => spec.props.push((name, entry.value)),
                Some(_) => {}
                None => unknown.push(entry),
            }
        }
        if !unknown.is_empty() {
            self.keep_as_attributes(unknown, span, spec)?;
        }
        let has_sizes = spec.get_prop(SEGMENT_SIZES).is_some();
        // An op with a single list of operands, such as a call before it had bundles, gets its sizes from its upgrade.
        let is_upgraded = || self.def.leading_single_operands() == 0 && self.former_op(&self.def.name).is_some();
        if self.def.has_segment_sizes() && !has_sizes && !is_upgraded() {
            ensure!(
                spec.operands.is_empty(),
                "`{}` needs `{}` to tell its operands apart",
                &self.def.name,
                SEGMENT_SIZES
            );
        }
        Ok(())
    }

    /// Another release of MLIR may give an op properties that it does not have here.
    fn keep_as_attributes(&mut self, unknown: Vec<NamedAttr>, span: Span, spec: &mut OpSpec<'a>) -> Result {
        let (ir, def) = (&*self.ir, self.def);
        let mut attrs = ir.entries(spec.attrs.unwrap_or(Attr::EMPTY_DICT)).to_vec();
        let mut taken: FxHashSet<_> = attrs.iter().map(|entry| entry.name).collect();
        for entry in unknown {
            let written = ir.text(entry.name);
            // A module takes only attributes that start with a dialect's name.
            let is_usable = !taken.contains(&entry.name) && (def.name != MODULE || written.contains('.'));
            let name = if is_usable { entry.name } else { ir.name(&format!("{}.{written}", dialect_of(&def.name))) };
            if !taken.insert(name) {
                return Err(error!("`{}` is given twice", ir.text(name)).at(span));
            }
            attrs.push(NamedAttr { name, ..entry });
            if self.unknown_props.insert((&def.name, entry.name)) {
                let kept = msg!("it is kept as the attribute `{}`", ir.text(name));
                let warning = msg!("`{}` has no property `{}` in MLIR 22; {}", &def.name, written, kept);
                let likely = suggest(written, def.props.iter().map(|prop| &prop.name[..]));
                self.warnings.push(Diagnostic::new(Severity::Warning, warning).at(span).help(likely));
            }
        }
        spec.attrs = Some(ir.dict_attr(attrs));
        Ok(())
    }

    /// The property of the current op that `written` names, if any.
    pub(super) fn prop_name(&self, written: &str) -> Option<&'a str> {
        match written {
            SEGMENT_SIZES | "operand_segment_sizes" if self.def.has_segment_sizes() => Some(SEGMENT_SIZES),
            _ => self.def.prop_def(written).map(|prop| &prop.name[..]),
        }
    }
}
