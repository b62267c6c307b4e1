//! Text to IR and back, in MLIR's custom and generic forms.

mod format;
mod lexer;
mod parametric;
mod parse;
mod print;
mod registration;
mod source;
mod sources;

pub use format::*;
pub use lexer::*;
pub use parametric::*;
pub use parse::*;
pub use print::*;
pub use registration::*;
pub use source::*;
pub use sources::*;

use crate::ir::{Ir, Op, OpDef, OpSpec, Result, Type, Value};

/// Reads what follows an op's name into its spec.
pub type ParseFn = for<'a> fn(&mut Parser<'a>, &mut OpSpec<'a>) -> Result;
/// Prints what follows an op's name, starting with the space if there is one. The op has been verified.
pub type PrintFn = fn(&mut Printer, Op);
/// Works out the result types that a format does not spell.
pub type InferFn = fn(&Ir, &OpSpec) -> Result<Vec<Type>>;
/// What MLIR would call a value, less the `%`.
pub type NameFn = fn(&Ir, Op, Value) -> Option<String>;

/// How an op is written.
#[derive(Default)]
pub struct Syntax {
    form: CustomForm,
    is_custom: Option<fn(&Ir, Op) -> bool>,
    directives: Vec<&'static Directive>,
    infer_results: Option<InferFn>,
    result_name: Option<String>,
    name_values: Option<NameFn>,
    default_dialect: String,
}

#[derive(Default)]
enum CustomForm {
    #[default]
    GenericOnly,
    Format(OpFormat),
    Functions(ParseFn, PrintFn),
}

impl Syntax {
    fn suggests_names(&self) -> bool {
        self.name_values.is_some() || self.result_name.is_some()
    }
}

impl OpDef {
    /// The custom form, as an `assemblyFormat` of ODS. See [`format`](mod@format) for the notation.
    pub fn format(&mut self, format: &str) -> &mut Self {
        self.update(|syntax: &mut Syntax| syntax.form = CustomForm::Format(OpFormat::new(format)))
    }

    /// Takes the custom form away again.
    pub fn generic_form_only(&mut self) -> &mut Self {
        self.update(|syntax: &mut Syntax| syntax.form = CustomForm::GenericOnly)
    }

    /// Makes a directive available to the format's `custom<...>`.
    pub fn directive(&mut self, directive: &'static Directive) -> &mut Self {
        self.update(|syntax: &mut Syntax| syntax.directives.push(directive))
    }

    /// The custom form, for syntax too irregular for a format.
    pub fn syntax(&mut self, parse: ParseFn, print: PrintFn) -> &mut Self {
        self.update(|syntax: &mut Syntax| syntax.form = CustomForm::Functions(parse, print))
    }

    /// An op that fails `test` is printed in generic form, because its custom form would lose something.
    pub fn custom_form_if(&mut self, test: fn(&Ir, Op) -> bool) -> &mut Self {
        self.update(|syntax: &mut Syntax| syntax.is_custom = Some(test))
    }

    pub fn infer_results(&mut self, infer: InferFn) -> &mut Self {
        self.update(|syntax: &mut Syntax| syntax.infer_results = Some(infer))
    }

    /// What the first result is called.
    pub fn result_name(&mut self, name: &str) -> &mut Self {
        self.update(|syntax: &mut Syntax| syntax.result_name = Some(name.into()))
    }

    /// Names results and the entry arguments of the op's regions. A result without a name joins the one
    /// before it, as in `%sizes:2`.
    pub fn name_values(&mut self, name: NameFn) -> &mut Self {
        self.update(|syntax: &mut Syntax| syntax.name_values = Some(name))
    }

    /// The dialect whose prefix is left out directly inside this op: `return` for `func.return`.
    pub fn default_dialect(&mut self, dialect: &str) -> &mut Self {
        self.update(|syntax: &mut Syntax| syntax.default_dialect = dialect.into())
    }
}

/// What MLIR would call `value`, which is a result of `op` or an entry argument of one of its regions.
pub fn suggested_name(ir: &Ir, op: Op, value: Value) -> Option<std::borrow::Cow<'_, str>> {
    let syntax = ir.record::<Syntax>(op)?;
    match syntax.name_values {
        Some(name) => name(ir, op, value).map(Into::into),
        None => syntax.result_name.as_deref().filter(|_| ir.results(op).first() == Some(&value)).map(Into::into),
    }
}
