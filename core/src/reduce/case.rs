//! What is shrunk: a request, and the user's arguments for one of its functions.

use crate::check::{Arguments, fault_in};
use crate::document::{Document, Files, Input, ViewSettings};
use crate::exec::Outline;
use crate::ir::{Ir, Trait, Value};
use crate::pipeline::{Request, pipeline_passes};
use crate::syntax::{print, suggested_name};
use crate::verify::verify;

#[derive(Clone)]
pub struct Case {
    pub request: Request,
    pub arguments: Arguments,
    /// These stay as they are.
    pub files: Files,
}

impl Case {
    pub fn load(&self) -> Option<Ir> {
        Document::new(Input::Source, "", self.request.source.clone()).with_files(&self.files).load().ok()
    }

    /// A strict order, in which a smaller case comes first.
    pub fn size(&self) -> (usize, usize, usize, &str) {
        let Request { source, pipeline } = &self.request;
        (pipeline_passes(pipeline).map_or(0, |passes| passes.len()), source.lines().count(), source.len(), source)
    }

    pub fn with_source(&self, source: String) -> Case {
        self.with_request(Request { source, pipeline: self.request.pipeline.clone() })
    }

    pub fn with_request(&self, request: Request) -> Case {
        Case { request, arguments: self.arguments.clone(), files: self.files.clone() }
    }

    /// This case after `edit` to its program `ir`, if that leaves it valid. Each of the user's values stays with its
    /// argument, for as long as that is there and the value fits it.
    pub fn edited(&self, mut ir: Ir, edit: impl FnOnce(&mut Ir)) -> Option<Case> {
        let old = self.entry_arguments(&ir);
        edit(&mut ir);
        if !verify(&ir).is_empty() {
            return None;
        }
        let arguments = old.zip(self.entry_arguments(&ir)).map_or_else(Arguments::default, |(old, new)| {
            let given = |argument| self.arguments.values.get(old.iter().position(|other| other == argument)?).cloned();
            self.fitting(&ir, new.iter().map(|argument| given(argument).unwrap_or_default()).collect())
        });
        Some(Case { arguments, ..self.with_source(text_of(ir)) })
    }

    /// The arguments of the function that the user's values are for.
    fn entry_arguments(&self, ir: &Ir) -> Option<Vec<Value>> {
        let outline = Some(&self.arguments).filter(|arguments| !arguments.is_empty()).map(|_| Outline::of(ir))?;
        let function = &outline.functions[self.arguments.find_function(&outline).ok()?];
        Some(ir.args(ir.body(function.op)?).to_vec())
    }

    /// `values`, less those that no longer have the type of their argument and so are left to be generated.
    fn fitting(&self, ir: &Ir, values: Vec<String>) -> Arguments {
        let mut arguments = Arguments { values: Vec::new(), ..self.arguments.clone() };
        for value in values {
            arguments.values.push(value);
            if fault_in(ir, &arguments).is_some() {
                arguments.values.last_mut().into_iter().for_each(String::clear);
            }
        }
        while arguments.values.pop_if(|value| value.is_empty()).is_some() {}
        arguments
    }
}

fn text_of(mut ir: Ir) -> String {
    // Once its size has shrunk, `%c64` would be a lie.
    for op in ir.walk(ir.root()) {
        if let (true, &[result]) = (ir.has_trait(op, Trait::ConstantLike), ir.results(op))
            && ir.value_name(result).is_some_and(|name| ir.text(name).contains(|c: char| c.is_ascii_digit()))
            && let Some(name) = suggested_name(&ir, op, result)
        {
            ir.set_value_name(result, ir.name(&name));
        }
    }
    let document = Document::new(Input::Source, "", String::new());
    print(&ir, ir.root(), document.print_options(ViewSettings::default()))
}
