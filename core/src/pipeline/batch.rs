//! Text in, text out, as `mlir-opt` does it. No history is kept, so this is the fast way to run a pipeline.

use std::ops::Range;

use super::pass_dumps::{PassDumps, Wanted, class_of};
use super::preparation::{take_reproducer, unwrap_root};
use super::resolve::PassCall;
use super::run::Ending;
use super::{Listener, Pipeline, round_trip};
use crate::bytecode;
use crate::dialect::DialectRegistry;
use crate::document::{Diagnostic, Document, Files, Input, PART_MARKER, Severity, ViewSettings, unmet_expectations};
use crate::emit::{EmitOptions, emit_c};
use crate::ir::{Ir, Op, Result};
use crate::syntax::{PrintOptions, check_length, print_over, require_known_syntax};

/// What to do with a file. Start from the default, and set the fields that matter.
#[derive(Default)]
#[non_exhaustive]
pub struct Batch {
    /// The file's name, for locations.
    pub name: String,
    /// The dialects that the file may use.
    pub dialects: DialectRegistry,
    /// Dialects and patterns from files. If there are any, they take the place of `dialects`.
    pub files: Files,
    /// The passes.
    pub pipeline: Pipeline,
    /// How to print.
    pub view: ViewSettings,
    /// Print C instead of IR.
    pub c_style: Option<CStyle>,
    /// Write [bytecode](BatchOutput::bytecode) instead of text.
    pub emit_bytecode: bool,
    /// Print without aliases.
    pub local_scope: bool,
    /// Give the listener the IR before each pass.
    pub dump_before_passes: bool,
    /// Give the listener the IR after each pass.
    pub dump_after_passes: bool,
    /// Give the listener the IR before the passes with these names.
    pub dump_before: Vec<String>,
    /// Give the listener the IR after the passes with these names.
    pub dump_after: Vec<String>,
    /// Of the IR after a pass, give only what the pass has changed or failed on.
    pub dump_only_changes: bool,
    /// Give the IR after a pass only if it fails. Unless `dump_after` names some, that is after any pass.
    pub dump_only_failures: bool,
    /// Give the whole module each time, and not only the op that the pass runs on.
    pub dump_module_scope: bool,
    /// Leave out the elements of a constant that has more than this many, unless they are all the same.
    pub most_elements: Option<u64>,
    /// Wrap no module around the file, which must then hold one op.
    pub no_implicit_module: bool,
    /// Take the passes from the file's `mlir_reproducer` resource, and run them before those of `pipeline`.
    pub run_reproducer: bool,
    /// Fail unless the input reads back as itself from custom form, generic form and bytecode.
    pub verify_round_trip: bool,
    /// With `expect_diagnostics`, allow those that no comment asks for.
    pub allow_unexpected_diagnostics: bool,
    /// Cut the file here, and treat each part as a file. The MLIR blocks of Markdown are parts in any case.
    pub split_marker: Option<String>,
    /// Succeed if the diagnostics are those that `expected-error` comments ask for.
    pub expect_diagnostics: bool,
    /// Record steps, and verify the IR after each rewrite of a pattern.
    pub verify_rewrites: bool,
}

/// How C is printed. The default is as `mlir-translate --mlir-to-cpp` does.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct CStyle {
    /// Add what it takes to compile: includes, declarations ahead of uses, and names that C accepts.
    pub standalone: bool,
    /// Declare all variables at the top of each function.
    pub declare_at_top: bool,
    /// The `emitc.file` to print.
    pub file_id: String,
}

/// What a batch made.
#[derive(Default)]
pub struct BatchOutput {
    /// The text of each part that succeeded, with the marker between parts.
    pub text: String,
    /// The same as bytecode, in the place of the text, if the batch asks for that.
    pub bytecode: Vec<u8>,
    /// Whether every part did.
    pub succeeded: bool,
    /// The last program, so that a caller that is about to exit need not wait for it to be freed.
    program: Option<Ir>,
}

impl Batch {
    /// Parses, verifies, runs the passes and prints.
    pub fn run(&self, text: String, listener: &mut dyn Listener) -> BatchOutput {
        let Some(mut document) = self.document(text, listener) else { return BatchOutput::default() };
        let marker = self.split_marker.as_deref().unwrap_or_default();
        let (parts, remark) = document.parts(marker);
        remark.inspect(|remark| listener.diagnostic(remark, document.text()));
        let (is_alone, marker) = (parts.len() == 1, if marker.is_empty() { PART_MARKER } else { marker });
        let mut output = BatchOutput { succeeded: true, ..BatchOutput::default() };
        for (number, part) in parts.into_iter().enumerate() {
            if number > 0 {
                match self.emit_bytecode {
                    true => output.bytecode.extend(marker.bytes().chain([b'\n'])),
                    false => output.text.extend([marker, "\n"]),
                }
            }
            listener.phase("Parser");
            let mut diagnostics = Vec::new();
            let loaded = (document.load_part(part.clone(), &mut diagnostics), diagnostics);
            output.succeeded &= self.run_part(&mut document, loaded, part, is_alone, listener, &mut output);
        }
        output
    }

    /// The same for a file of bytecode. Its diagnostics have no place, but name the byte.
    pub fn run_bytecode(&self, file: &[u8], listener: &mut dyn Listener) -> BatchOutput {
        let Some(document) = self.document(String::new(), listener) else { return BatchOutput::default() };
        let (mut document, mut diagnostics, mut output) = (document.for_bytecode(), Vec::new(), BatchOutput::default());
        listener.phase("Parser");
        let loaded = (document.load_bytecode(file, &mut diagnostics), diagnostics);
        output.succeeded = self.run_part(&mut document, loaded, 0..0, false, listener, &mut output);
        output
    }

    /// `None` if the files beside the text have errors.
    fn document(&self, text: String, listener: &mut dyn Listener) -> Option<Document> {
        let files = if self.files.given().is_empty() { Files::of_dialects(&self.dialects) } else { self.files.clone() };
        files.diagnostics().iter().for_each(|diagnostic| listener.diagnostic(diagnostic, &text));
        (!files.has_errors()).then(|| Document::new(Input::Source, &self.name, text).with_files(&files))
    }

    fn run_part(
        &self,
        document: &mut Document,
        (loaded, mut diagnostics): (Option<Ir>, Vec<Diagnostic>),
        part: Range<usize>,
        is_alone: bool,
        listener: &mut dyn Listener,
        output: &mut BatchOutput,
    ) -> bool {
        let of_reading = diagnostics.len();
        output.program = loaded.and_then(|mut ir| {
            let prepared = self.prepare(document, &mut ir);
            let pipeline = prepared.map_err(|error| diagnostics.push(document.describe(&ir, &error))).ok()?;
            self.transform(document, ir, &pipeline, listener, &mut diagnostics)
        });
        listener.phase("Output");
        let text = output.program.as_ref().and_then(|ir| {
            if self.emit_bytecode {
                let file = bytecode::write(ir, &document.source);
                output
                    .bytecode
                    .append(&mut file.map_err(|error| diagnostics.push(document.describe(ir, &error))).ok()?);
                return Some(String::new());
            }
            // The output is printed over the input, whose memory is about the right size, if nothing reads that again.
            let is_needed = !is_alone || self.expect_diagnostics || self.view.locations || self.c_style.is_some();
            let spare = if is_needed || !diagnostics.is_empty() { String::new() } else { document.take_text() };
            self.render(document, ir, spare).map_err(|error| diagnostics.push(document.describe(ir, &error))).ok()
        });
        let mut succeeded = text.is_some();
        match text {
            Some(text) if output.text.is_empty() => output.text = text,
            text => output.text.extend(text),
        }
        if self.expect_diagnostics {
            // A remark from reading only says how the text was taken, which MLIR has no need to say.
            let is_optional = |position, said: &Diagnostic| {
                self.allow_unexpected_diagnostics || position < of_reading && said.severity == Severity::Remark
            };
            diagnostics = unmet_expectations(document, part, diagnostics, &is_optional);
            succeeded = diagnostics.is_empty();
        }
        diagnostics.iter().for_each(|diagnostic| listener.diagnostic(diagnostic, document.text()));
        succeeded
    }

    /// Does what the flags ask of a program that has just been read, and gives the passes for it.
    fn prepare(&self, document: &Document, ir: &mut Ir) -> Result<Pipeline> {
        if self.verify_round_trip {
            round_trip::check(ir, &document.source)?;
        }
        let mut pipeline = if self.run_reproducer { take_reproducer(ir)? } else { Pipeline::default() };
        pipeline.append(self.pipeline.clone());
        if self.no_implicit_module && ir.has_implicit_root {
            unwrap_root(ir, &pipeline)?;
        }
        Ok(pipeline)
    }

    /// The program after all passes, unless one fails.
    fn transform(
        &self,
        document: &Document,
        mut ir: Ir,
        pipeline: &Pipeline,
        listener: &mut dyn Listener,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<Ir> {
        let (mut history, mut dumps) =
            (document.new_history(), PassDumps::new(self.wanted_dumps(), self.print_options(document)));
        history.verifies_each_rewrite = self.verify_rewrites;
        // It is steps that name new values. A pass that is taken back must not show in a dump.
        let dumps_after = pipeline.calls.iter().any(|call| self.wanted_dumps().is_after(call.pass.name));
        if self.verify_rewrites || !self.view.mlir_names || dumps_after && ir.may_have_ops_as_written() {
            ir.start_recording();
        }
        // A dump of the whole module shows how far the other functions have come, so they go one by one, as in MLIR.
        let is_nested = |call: &PassCall| !call.path().is_empty();
        let all_done = pipeline.calls.chunk_by(|one, next| is_nested(one) && is_nested(next)).all(|calls| {
            let goes_one_by_one = self.dump_module_scope && is_nested(&calls[0]) && ir.is_root_a_module();
            let scopes: Vec<Op> = if goes_one_by_one { ir.children(ir.root()).collect() } else { vec![ir.root()] };
            let is_done = scopes.into_iter().flat_map(|scope| calls.iter().map(move |call| (scope, call))).all(
                |(scope, call)| {
                    let mut targets = call.targets(&ir);
                    targets.retain(|&target| !goes_one_by_one || ir.contains(scope, target));
                    dumps.before(&ir, call, &targets);
                    listener.phase(&class_of(call.pass.name));
                    let ending = call.run_on_each(&targets, &mut ir, &mut history);
                    diagnostics.extend(history.diagnostics.drain(..).map(|said| document.describe(&ir, &said)));
                    dumps.after(&ir, call, &targets, ending);
                    ending == Ending::Done
                },
            );
            dumps.flush(&ir, listener);
            is_done
        });
        all_done.then_some(ir)
    }

    fn wanted_dumps(&self) -> Wanted<'_> {
        Wanted {
            before_all: self.dump_before_passes,
            after_all: self.dump_after_passes,
            before: &self.dump_before,
            after: &self.dump_after,
            only_changes: self.dump_only_changes,
            only_failures: self.dump_only_failures,
            module_scope: self.dump_module_scope,
        }
    }

    fn render(&self, document: &Document, ir: &Ir, spare: String) -> Result<String> {
        let Some(CStyle { standalone, declare_at_top, ref file_id }) = self.c_style else {
            if self.view.generic {
                require_known_syntax(ir, "generic form")?;
            }
            let text = print_over(spare, ir, ir.root(), self.print_options(document));
            return check_length(&text).map(|()| text + "\n");
        };
        emit_c(ir, EmitOptions { standalone, declare_at_top, file_id }).map(|c| c.text)
    }

    fn print_options<'a>(&self, document: &'a Document) -> PrintOptions<'a> {
        PrintOptions {
            local_scope: self.local_scope,
            most_elements: self.most_elements,
            ..document.print_options(self.view)
        }
    }
}
