//! The files beside a program, once they have been read: the dialects and the patterns that they define.

use std::sync::Arc;

use super::{Diagnostic, File, FileKind, Input, Place, Related, Severity};
use crate::dialect::DialectRegistry;
use crate::ir::{self, Ir, Registry, Span, error};
use crate::rewrite::LoadedPatterns;
use crate::syntax::{FileOrigin, FindInclude, Printer, SourceFile, Sources, file_name};

/// Dialects and patterns, as some [`File`]s define them. The default has none. A clone is cheap.
#[derive(Clone, Default)]
pub struct Files(Arc<Loaded>);

/// Looks for an included file, given its name and the name of the file that includes it.
type FindFile<'a> = &'a dyn Fn(&str, &str) -> Result<Option<File>, String>;

fn as_include(find: FindFile) -> impl Fn(&str, &str) -> Result<Option<(String, String)>, String> {
    move |name, from| find(name, from).map(|found| found.map(|file| (file.name, file.text)))
}

#[derive(Default)]
struct Loaded {
    given: Vec<File>,
    /// The given files come first.
    sources: Sources,
    dialects: DialectRegistry,
    patterns: Option<LoadedPatterns>,
    diagnostics: Vec<Diagnostic>,
}

impl Files {
    /// Reads the files. An include finds another of them by its name, and a prelude stands in for MLIR's headers.
    /// Whatever is wrong is in the [`diagnostics`](Self::diagnostics).
    pub fn load(files: &[File]) -> Files {
        Files::load_with(files, &|_, _| Ok(None))
    }

    /// The same, where `find` looks for an included file, given its name and the name of the file that includes it. Its
    /// error says why that file cannot be read.
    pub fn load_with(files: &[File], find: FindFile) -> Files {
        let mut loaded = Loaded { given: files.to_vec(), ..Loaded::default() };
        let mut said = Vec::new();
        let outcome = loaded.read(&as_include(find), &mut said);
        said.extend(outcome.err());
        loaded.diagnostics = said.into_iter().map(|diagnostic| loaded.describe(&diagnostic)).collect();
        Files(Arc::new(loaded))
    }

    /// The records of a TableGen file as JSON, in the form of `llvm-tblgen --dump-json`. On failure, the files have
    /// the error.
    #[doc(hidden)]
    pub fn records_as_json(file: &File, find: FindFile) -> Result<String, Files> {
        let mut loaded = Loaded::default();
        let file = loaded.sources.add(&file.name, &file.text, FileOrigin::Given);
        let records = crate::ods::evaluate(&mut loaded.sources, file, &as_include(find));
        records.and_then(|records| crate::tablegen::records_as_json(&records)).map_err(|error| {
            loaded.diagnostics.push(loaded.describe(&error));
            Files(Arc::new(loaded))
        })
    }

    /// No files, but dialects that a program has defined.
    pub(crate) fn of_dialects(dialects: &DialectRegistry) -> Files {
        Files(Arc::new(Loaded { dialects: dialects.clone(), ..Loaded::default() }))
    }

    /// The files that were loaded.
    pub fn given(&self) -> &[File] {
        &self.0.given
    }

    /// The errors and remarks about the files.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0.diagnostics
    }

    /// Whether an error keeps the files from being used.
    pub fn has_errors(&self) -> bool {
        self.diagnostics().iter().any(|said| said.severity == Severity::Error)
    }

    /// The name and the text of the file that a [`Place::file`] means.
    pub fn file(&self, index: u32) -> Option<(&str, &str)> {
        self.0.sources.files.get(index as usize).map(|file| (&file.name[..], &*file.text))
    }

    /// The files that mean the same without a disk, as a link needs them: the given ones and what they include. MLIR's
    /// own headers are left out where the prelude does as well.
    pub fn portable(&self) -> Vec<File> {
        let all = self.0.sources.files.iter().filter(|file| file.origin != FileOrigin::Prelude);
        let copy = |file: &SourceFile| {
            let short = file_name(&file.name);
            let is_unique = all.clone().filter(|other| file_name(&other.name) == short).count() == 1;
            File { name: if is_unique { short } else { &file.name }.to_owned(), text: file.text.to_string() }
        };
        let without = |folders: &[&str]| -> Vec<File> {
            let is_header =
                |file: &SourceFile| folders.iter().any(|folder| file.name.replace('\\', "/").contains(folder));
            all.clone().filter(|file| file.origin == FileOrigin::Given || !is_header(file)).map(copy).collect()
        };
        let does_as_well = |some: &Vec<File>| {
            let has_dialects = |other: &Files| {
                self.registry().dialect_names().all(|name| other.registry().dialect_names().any(|it| it == name))
            };
            some.len() == all.clone().count()
                || Some(Files::load(some)).is_some_and(|it| !it.has_errors() && has_dialects(&it))
        };
        let standard = ["mlir/IR/", "mlir/Interfaces/", "mlir/Dialect/"];
        [&standard[..], &standard[..2]].into_iter().map(without).find(does_as_well).unwrap_or_else(|| without(&[]))
    }

    /// The names of the built-in dialects and of those that the files define, sorted.
    pub fn dialect_names(&self) -> Vec<&str> {
        let mut names: Vec<&str> = self.registry().dialect_names().collect();
        names.sort_unstable();
        names
    }

    pub(crate) fn registry(&self) -> &Registry {
        &self.0.dialects.0
    }

    pub(crate) fn patterns(&self) -> Option<&LoadedPatterns> {
        self.0.patterns.as_ref()
    }

    /// The place of a span that lies in one of the files.
    pub(crate) fn place(&self, span: Span) -> Option<Place> {
        self.0.place(span)
    }
}

impl Loaded {
    fn read(&mut self, find: FindInclude, said: &mut Vec<ir::Diagnostic>) -> ir::Result {
        for (index, file) in self.given.iter().enumerate() {
            self.sources.add(&file.name, &file.text, FileOrigin::Given);
            ir::ensure!(
                self.given.len() <= ir::limits::FILES,
                "a program may have {} files beside it",
                ir::limits::FILES
            );
            if file.kind().is_none() {
                return Err(error!("the name of `{}` must end with `.td` or `.pdll`", &file.name));
            } else if self.given[..index].iter().any(|earlier| earlier.name == file.name) {
                return Err(error!("two files are called `{}`", &file.name));
            }
        }
        let of_kind = |kind| (0..self.given.len()).filter(|&index| self.given[index].kind() == Some(kind)).collect();
        let (dialects, patterns): (Vec<usize>, Vec<usize>) = (of_kind(FileKind::TableGen), of_kind(FileKind::Pdll));
        if !dialects.is_empty() {
            said.extend(crate::ods::load_dialects(&mut self.sources, &dialects, find, &mut self.dialects.0)?);
        }
        if !patterns.is_empty() {
            let (set, remarks) = crate::pdll::load_patterns(&mut self.sources, &patterns, find, &mut self.dialects.0)?;
            self.patterns = Some(set);
            said.extend(remarks);
        }
        Ok(())
    }

    fn place(&self, span: Span) -> Option<Place> {
        let (index, Span { start, end }) = self.sources.locate(span)?;
        let text = &self.sources.files.get(index).filter(|file| file.origin != FileOrigin::Prelude)?.text;
        let [before, through] = [start, end].map(|offset| &text[..text.floor_char_boundary(offset as usize)]);
        let (line_start, line_ends) =
            (before.rfind(['\n', '\r']), before.replace("\r\n", "\n").matches(['\n', '\r']).count());
        let column = (before.len() - line_start.map_or(0, |end| end + 1)) as u32 + 1;
        let [from, to] = [before, through].map(|text| text.encode_utf16().count() as u32);
        Some(Place { input: Input::Source, file: Some(index as u32), line: line_ends as u32 + 1, column, from, to })
    }

    /// The user cannot see the prelude, so a diagnostic that points there moves to the first place that they can see.
    fn describe(&self, diagnostic: &ir::Diagnostic) -> Diagnostic {
        let ir = Ir::new(&self.dialects.0);
        let spell = |message: &ir::Message| Printer::new(&ir).plain_text(message);
        let mut notes: Vec<_> = diagnostic.notes.iter().filter(|note| self.place(note.0).is_some()).collect();
        let own = diagnostic.span.filter(|&span| self.place(span).is_some());
        let span = own
            .or_else(|| (!notes.is_empty()).then(|| notes.remove(0).0))
            .or_else(|| self.sources.includes_of(diagnostic.span?).find(|&span| self.place(span).is_some()));
        let notes = notes.into_iter().filter(|note| Some(note.0) != span).map(|(span, note)| (*span, spell(note)));
        let includes = span.into_iter().flat_map(|span| self.sources.includes_of(span));
        let includes =
            includes.filter(|_| diagnostic.severity == ir::Severity::Error).map(|it| (it, "included from here".into()));
        Diagnostic {
            severity: diagnostic.severity.into(),
            message: spell(&diagnostic.message),
            place: span.and_then(|span| self.place(span)),
            related: notes
                .chain(includes)
                .map(|(span, message)| Related { message, place: self.place(span) })
                .collect(),
            help: diagnostic.help.as_ref().map(spell),
        }
    }
}
