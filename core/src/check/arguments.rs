//! The user's own arguments for a function.

use serde::{Deserialize, Serialize};

use crate::dialects::registry;
use crate::exec::{self, Caps, Constant, Outline, Sort};
use crate::ir::{Ir, Result, counted, error, limits, suggest};
use crate::syntax::{Printer, parse_attr};

/// Inputs of the user's own, which are tried before the generated ones.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Arguments {
    /// The function that they are for, without the `@`; empty for the first that has a body.
    pub function: String,
    /// An MLIR attribute for each argument, in order. Those that are blank or missing are generated.
    pub values: Vec<String>,
    /// How many times higher than usual the caps on instructions and memory are, and the check's budgets.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub raise_caps: Option<u32>,
}

/// A function that the check runs, as the source has it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Signature {
    /// Its name, without the `@`.
    pub function: String,
    /// Each argument with its type: `%in: memref<2x3xf32>`.
    pub arguments: Vec<String>,
}

/// A function, and what the user gave for each of its arguments.
pub struct Call {
    pub function: usize,
    pub given: Vec<Option<Constant>>,
}

/// The functions of a program that can be run.
pub fn signatures(ir: &Ir) -> Vec<Signature> {
    let mut printer = Printer::new(ir);
    let signatures = Outline::of(ir).functions.into_iter().filter_map(|function| {
        let typed = |&argument| printer.value(argument).text(": ").type_of(argument).take_text();
        let arguments = ir.args(ir.body(function.op)?).iter().map(typed).collect();
        Some(Signature { function: function.path, arguments })
    });
    signatures.collect()
}

/// What is wrong with `arguments` as an input of a program, if anything is.
pub fn fault_in(ir: &Ir, arguments: &Arguments) -> Option<String> {
    arguments.read(ir, &Outline::of(ir)).err()
}

impl Arguments {
    /// The `values` of the arguments of `function`.
    pub fn new(function: String, values: Vec<String>) -> Arguments {
        Arguments { function, values, raise_caps: None }
    }

    /// The same caps, with no function and no values.
    pub(crate) fn without_call(&self) -> Arguments {
        Arguments { raise_caps: self.raise_caps, ..Arguments::default() }
    }

    pub(crate) fn caps(&self) -> Caps {
        Caps(self.raise_caps.unwrap_or(1).min(limits::RAISED_CAPS))
    }

    /// Whether they name no function and give no value.
    pub fn is_empty(&self) -> bool {
        self.function.is_empty() && self.values.iter().all(|value| value.trim().is_empty())
    }

    /// The same arguments, but with the name of their function in `ir` even if they leave it out.
    pub(crate) fn named_in(&self, ir: &Ir) -> Arguments {
        let outline = Outline::of(ir);
        match self.find_function(&outline) {
            Ok(function) if !self.is_empty() => {
                Arguments { function: outline.functions[function].path.clone(), ..self.clone() }
            }
            _ => self.clone(),
        }
    }

    /// The call that they describe, or `None` if they are empty.
    pub(crate) fn read(&self, ir: &Ir, outline: &Outline) -> Result<Option<Call>, String> {
        (!self.is_empty()).then(|| self.call(ir, outline)).transpose()
    }

    pub(crate) fn call(&self, ir: &Ir, outline: &Outline) -> Result<Call, String> {
        let function = self.find_function(outline).map_err(|fault| Printer::new(ir).with_help(&fault))?;
        let signature = &outline.functions[function];
        let read = |(position, text): (usize, &String)| {
            let text = Some(text.trim()).filter(|text| !text.is_empty());
            let constant = text.map(|text| read_value(ir, signature, position, text)).transpose();
            constant.map_err(|fault| format!("argument {position} of `@{}`: {fault}", signature.path))
        };
        Ok(Call { function, given: self.values.iter().enumerate().map(read).collect::<Result<_, _>>()? })
    }

    pub(crate) fn find_function(&self, outline: &Outline) -> Result<usize> {
        let name = self.function.replace('@', "");
        let defined = || outline.functions.iter().enumerate().filter(|(_, function)| function.has_body);
        let found = defined()
            .find(|(_, function)| [self.function.as_str(), &name].contains(&function.path.as_str()) || name.is_empty());
        found.map(|(number, _)| number).ok_or_else(|| match name.as_str() {
            "" => error!("there is no function with a body"),
            name => error!("there is no function `@{}` with a body", name)
                .help(suggest(name, defined().map(|(_, function)| function.path.as_str()))),
        })
    }
}

/// The value is parsed into a scratch program, so that the journal of `ir` is not touched.
fn read_value(ir: &Ir, signature: &exec::Signature, position: usize, text: &str) -> Result<Constant, String> {
    let too_many = || {
        Printer::new(ir).with_help(&error!("the function takes only {}", counted(signature.inputs.len(), "argument")))
    };
    let (ty, wanted) = signature.inputs.get(position).ok_or_else(too_many)?;
    let mut scratch = Ir::new(registry());
    let (constant, given) = parse(&mut scratch, text).map_err(|fault| Printer::new(&scratch).with_help(&fault))?;
    let fits = match (wanted, &given) {
        (Sort::Shaped(wanted), Sort::Shaped(given)) => {
            wanted.element == given.element && wanted.admits_sizes(constant.sizes.as_deref().unwrap_or_default())
        }
        _ => *wanted == given,
    };
    let example = match wanted {
        Sort::Shaped(_) => "write a buffer as `dense<[1.0, 2.0]> : tensor<2xf32>`",
        Sort::Number(_) => "write a number with its type, as `3 : index`",
        Sort::Pointer | Sort::Aggregate(_) | Sort::Opaque => "values of this type can only be generated",
    };
    let misfit =
        || format!("{}; {example}", Printer::new(ir).with_help(&error!("`{}` is no value of type {}", text, *ty)));
    if fits { Ok(constant) } else { Err(misfit()) }
}

fn parse(ir: &mut Ir, text: &str) -> Result<(Constant, Sort)> {
    let attr = parse_attr(ir, text)?;
    let read = Constant::of(ir, attr).zip(ir.attr_type(attr).map(|ty| Sort::of(ir, ty)));
    read.ok_or_else(|| error!("expected a number or dense numbers, found {}", attr))
}
