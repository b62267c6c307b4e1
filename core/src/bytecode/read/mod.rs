//! Reads bytecode. Nothing that a file announces is allocated before the bytes for it are known to be there.

mod attrs;
mod cursor;
mod entries;
mod ops;
mod properties;
mod tables;
mod types;
mod use_lists;

use super::MAGIC;
use super::codes::{section, version};
use crate::ir::{Diagnostic, Ir, Name, Op, Registry, Result, ensure, error, limits, msg};
use crate::syntax::Parser;
use cursor::Cursor;

/// Reads a whole file. A place in a diagnostic, or of an op, is an offset into it. The result is not yet verified.
///
/// The `Ir` comes back even after an error, since the diagnostic may mention its types.
pub fn read(registry: &Registry, file: &[u8], warnings: &mut Vec<Diagnostic>) -> (Ir, Result) {
    let mut ir = Ir::new(registry);
    let mut reader = Reader {
        parser: Parser::new(&mut ir, registry, ""),
        registry,
        version: 0,
        release: None,
        strings: Vec::new(),
        dialects: Vec::new(),
        op_names: Vec::new(),
        resource_keys: Vec::new(),
        entries: entries::Entries::default(),
        properties: Vec::new(),
        budget: limits::BYTECODE_EXPANSION + 4 * file.len() as u64,
        ops: ops::OpState::new(file.len()),
    };
    let root = reader.file(Cursor::new(file));
    warnings.append(&mut reader.parser.into_warnings());
    let outcome = root.map(|root| ir.set_root(root));
    (ir, outcome)
}

struct Reader<'a> {
    /// It has no text of its own. It holds the program, and makes ops as it would from their generic form.
    parser: Parser<'a>,
    registry: &'a Registry,
    version: u64,
    /// The release of MLIR that wrote the file, if the file tells it.
    release: Option<u32>,
    strings: Vec<&'a [u8]>,
    dialects: Vec<Name>,
    op_names: Vec<tables::OpName>,
    /// The keys of the dialects' resources, which attributes refer to by their position.
    resource_keys: Vec<Name>,
    entries: entries::Entries<'a>,
    properties: Vec<Cursor<'a>>,
    /// How many more bytes may be made of what the file holds once and refers to many times.
    budget: u64,
    ops: ops::OpState,
}

impl<'a> Reader<'a> {
    fn file(&mut self, mut file: Cursor<'a>) -> Result<Op> {
        self.header(&mut file)?;
        let mut sections = [None; section::NAMES.len()];
        while !file.is_empty() {
            let (id, contents) = file.section()?;
            if sections[usize::from(id)].replace(contents).is_some() {
                return Err(contents.damaged(msg!("there are two sections of {}", section::NAMES[usize::from(id)])));
            }
        }
        let required = |id: u8| {
            let name = section::NAMES[usize::from(id)];
            let missing = || error!("the bytecode is cut short or damaged: it has no section of {}", name);
            sections[usize::from(id)].ok_or_else(|| missing().at(file.span()))
        };
        self.string_table(required(section::STRINGS)?)?;
        self.dialect_table(required(section::DIALECTS)?)?;
        if self.version >= version::PROPERTIES {
            self.properties = required(section::PROPERTIES)?.list(Cursor::blob)?;
        }
        if [section::RESOURCES, section::RESOURCE_SIZES].iter().any(|&id| sections[usize::from(id)].is_some()) {
            self.resources(required(section::RESOURCE_SIZES)?, required(section::RESOURCES)?)?;
        }
        self.entry_table(required(section::ENTRY_SIZES)?, required(section::ENTRIES)?)?;
        self.top_level(required(section::OPS)?)
    }

    fn header(&mut self, file: &mut Cursor<'a>) -> Result {
        ensure!(
            file.rest().len() <= limits::INPUT,
            "the input is larger than {} MiB, which is the limit",
            limits::INPUT >> 20
        );
        ensure!(file.take(MAGIC.len() as u64)?.rest() == MAGIC, "this is not MLIR bytecode");
        let place = file.span();
        self.version = file.number()?;
        if self.version > version::LATEST {
            let (given, latest) = (u128::from(self.version), u128::from(version::LATEST));
            let help = msg!("have its tool write it with `--emit-bytecode-version={}`, or as text", latest);
            return Err(error!("this is bytecode of version {}, and {} is the last that is read", given, latest)
                .at(place)
                .help(help));
        }
        let length = memchr::memchr(0, file.rest()).unwrap_or(file.rest().len());
        let producer = String::from_utf8_lossy(file.take(length as u64 + 1)?.rest());
        self.release = producer.strip_prefix("MLIR").and_then(|it| it.split('.').next()?.parse().ok());
        self.parser.release = self.release;
        Ok(())
    }

    fn ir(&self) -> &Ir {
        self.parser.ir
    }

    /// Counts `bytes` against the limit on how much a file may grow.
    fn charge(&mut self, bytes: u64, place: &Cursor) -> Result {
        self.budget = self.budget.checked_sub(bytes).ok_or_else(|| too_large(place))?;
        Ok(())
    }
}

fn too_large(place: &Cursor) -> Diagnostic {
    let limit = (limits::BYTECODE_EXPANSION >> 20) as i64;
    error!("written out in full, the types and attributes take more than {} MiB, which is the limit", limit)
        .at(place.span())
}
