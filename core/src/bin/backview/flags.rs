//! The flags, but for those of the passes.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use backview::playground::{Arguments, Batch, CStyle, ENTRY_POINT, Files, PART_MARKER, Pipeline, ViewSettings, passes};
use clap::builder::BoolishValueParser;
use clap::{Arg, ArgAction, ArgGroup, CommandFactory, FromArgMatches, Parser, ValueEnum};

use crate::output::report_write;
use crate::pass_flags::{pass_flag, pass_name, pipeline_flag, pipeline_of, refuse_lacking_pass};
use crate::status::Status;
use crate::terminal::refuse;
use crate::tool::Tool;

const INSTEAD: &str = "Instead of the final IR";
/// The flags that say what to print instead of the IR. One run takes one of them.
const PRODUCT: &str = "product";
/// The flags that only a plain run takes.
const PLAIN_ONLY: [&str; 11] = [
    "verify_diagnostics",
    "mlir_print_ir_before_all",
    "mlir_print_ir_after_all",
    "mlir_print_ir_before",
    "mlir_print_ir_after",
    "mlir_print_ir_after_failure",
    "mlir_elide_elementsattrs_if_larger",
    "mlir_timing",
    "no_implicit_module",
    "run_reproducer",
    "verify_roundtrip",
];
/// The flags that take the arguments of a function.
const RUNS: &str = "runs";
const OWN: &str = "Your own dialects and patterns";
const PRINTING: &str = "Printing";
const TESTING: &str = "Testing";

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum StepFormat {
    Text,
    Json,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ExportFormat {
    Markdown,
    Lit,
}

/// Which diagnostics a comment must ask for.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Expecting {
    #[value(aliases = ["", "true", "1", "yes", "on"])]
    All,
    OnlyExpected,
    #[value(name = "false", aliases = ["0", "no", "off"], hide = true)]
    Off,
}

/// Reads MLIR, runs passes on it and prints the result, as mlir-opt does.
#[derive(Parser)]
#[command(
    version,
    args_override_self = true,
    group = ArgGroup::new(PRODUCT).conflicts_with_all(PLAIN_ONLY),
    group = ArgGroup::new(RUNS).multiple(true),
    override_usage = "backview [FILE] [-o FILE] [PASS]... [FLAG]...\n       backview BEFORE AFTER --check [FLAG]...",
    after_help = "Long flags take one dash or two. Passes run in the order given.\n\n\
        Exit status: 0 done, 1 the input or a pass failed, 2 wrong usage, 3 behaviour differs, \
        4 --check could not tell, or --prove has no proof."
)]
pub struct Flags {
    /// The program, a log of IR dumps or a folder of them; standard input if this is `-` or left out
    #[arg(value_name = "FILE")]
    input: Option<PathBuf>,

    /// A second program to compare the first with, in place of running passes
    #[arg(value_name = "AFTER", conflicts_with_all = ["read_dump", "reduce"])]
    pub after: Option<PathBuf>,

    /// Where to write; a failed run leaves the file as it was, and only IR may replace the input
    #[arg(short, long, alias = "o", value_name = "FILE")]
    output: Option<PathBuf>,

    /// Read only part N of the input, from 1: an MLIR block of Markdown, or what stands between two `// -----`
    #[arg(long, value_name = "N", conflicts_with_all = ["read_dump", "split_input_file"])]
    pub part: Option<usize>,

    /// In place of passes, a command that reads a program on standard input and prints another: 'my-opt --my-pass'
    #[arg(long, value_name = "COMMAND", value_parser = Tool::parse, conflicts_with_all = ["after", "read_dump"])]
    pub tool: Option<Tool>,

    /// Define the dialects of an ODS file; may be given several times
    #[arg(long, help_heading = OWN, value_name = "FILE.td")]
    pub dialect: Vec<PathBuf>,

    /// Load the patterns of a PDLL file, for --apply-patterns; may be given several times
    #[arg(long, help_heading = OWN, value_name = "FILE.pdll")]
    pub patterns: Vec<PathBuf>,

    /// Look for included files here too; a prelude stands in for those of MLIR that are not found
    #[arg(short = 'I', help_heading = OWN, value_name = "DIR")]
    pub include: Vec<PathBuf>,

    /// Print the records of the last --dialect file, as `llvm-tblgen --dump-json` does
    #[arg(long, help_heading = OWN, requires = "dialect", group = PRODUCT)]
    pub dump_records: bool,

    #[arg(skip)]
    pub files: Files,

    #[arg(skip)]
    pub pipeline: Pipeline,

    /// Add the passes that it takes to end in the llvm dialect alone, and say which they are
    #[arg(long, conflicts_with_all = ["after", "tool", "read_dump", "split_input_file"])]
    pub complete_to_llvm: bool,

    /// Print the ops that the passes leave on the way to llvm, and the pass that removes each
    #[arg(long, help_heading = INSTEAD, group = PRODUCT)]
    #[arg(conflicts_with_all = [RUNS, "after", "tool", "read_dump", "split_input_file"])]
    pub what_is_left: bool,

    /// Print each step's title, reason and diff
    #[arg(long, help_heading = INSTEAD, group = PRODUCT, value_name = "FORMAT")]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "text")]
    pub print_steps: Option<StepFormat>,

    /// Print only the steps with each of these words in their title, function or pass, or in an op that they touch
    #[arg(long, help_heading = INSTEAD, requires = "print_steps", value_name = "WORDS", default_value = "", hide_default_value = true)]
    pub filter: String,

    /// Print a link to this input and pipeline in the page at BASE_URL, or at $BACKVIEW_URL, or of scripts/serve
    #[arg(long, help_heading = INSTEAD, group = PRODUCT, group = RUNS, value_name = "BASE_URL")]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "")]
    pub link: Option<String>,

    /// The step that the link opens at, from 1
    #[arg(long, help_heading = INSTEAD, requires = "link", value_name = "N")]
    pub step: Option<u32>,

    /// Run each function before and after the passes on the same inputs, and compare
    #[arg(long, help_heading = INSTEAD, group = RUNS, conflicts_with_all = PLAIN_ONLY, conflicts_with_all = ["link", "export"])]
    pub check: bool,

    /// As --check, but give the solver longer, and succeed only with a proof
    #[arg(long, help_heading = INSTEAD, group = RUNS, conflicts_with_all = PLAIN_ONLY, conflicts_with_all = ["link", "export", "reduce"])]
    pub prove: bool,

    /// Interpret the function NAME after the passes; with --check, --reduce, --export or --link, the function that --arg is for
    #[arg(long, help_heading = INSTEAD, group = RUNS, value_name = "NAME")]
    #[arg(conflicts_with_all = PLAIN_ONLY)]
    pub run: Option<String>,

    /// Run @main or NAME after the passes, and print what mlir-runner prints; with --link, open the page's Output tab
    #[arg(long, help_heading = INSTEAD, group = RUNS, value_name = "NAME", conflicts_with_all = PLAIN_ONLY)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = ENTRY_POINT)]
    #[arg(conflicts_with_all = ["run", "arg", "check", "prove", "print_steps", "export", "reduce", "read_dump", "after", "tool"])]
    pub execute: Option<String>,

    /// The next argument, as an attribute: '3 : index', 'dense<[1.0, 2.0]> : tensor<2xf32>'; '' or none is generated
    #[arg(long, help_heading = INSTEAD, requires = RUNS, value_name = "VALUE", allow_hyphen_values = true)]
    pub arg: Vec<String>,

    /// With --check or --prove: print each verdict as text, or as one line of JSON
    #[arg(long, help_heading = INSTEAD, requires = RUNS, value_name = "FORMAT")]
    pub verdict: Option<StepFormat>,

    /// Let runs take FACTOR times the usual instructions and memory, and the check try that much more
    #[arg(long, help_heading = INSTEAD, requires = RUNS, value_name = "FACTOR")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1000))]
    raise_caps: Option<u32>,

    /// Print a report for a bug tracker, or a test with RUN and CHECK lines
    #[arg(long, help_heading = INSTEAD, group = PRODUCT, group = RUNS, value_name = "FORMAT")]
    pub export: Option<ExportFormat>,

    /// Print the smallest program and pipeline found that fail in the same way; also for --link and --export
    #[arg(long, help_heading = INSTEAD, group = RUNS, conflicts_with_all = PLAIN_ONLY, conflicts_with = "read_dump")]
    pub reduce: bool,

    /// The input is a log of IR dumps from any MLIR tool; for --print-steps, --check, --link or --export
    #[arg(long, help_heading = INSTEAD, conflicts_with_all = PLAIN_ONLY)]
    pub read_dump: bool,

    /// Print C, as mlir-translate does; with `=file`, also all that it needs to compile
    #[arg(long, help_heading = INSTEAD, conflicts_with_all = [PRODUCT, RUNS, "read_dump"], value_name = "FORM")]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "plain", value_parser = ["plain", "file"])]
    mlir_to_cpp: Option<String>,

    /// Write MLIR bytecode, of version 6. Bytecode is read without a flag
    #[arg(long, help_heading = INSTEAD, conflicts_with_all = [PRODUCT, RUNS, "read_dump", "mlir_to_cpp"])]
    pub emit_bytecode: bool,

    /// In C, declare variables at the top of every function, and not only of those with several blocks
    #[arg(long, help_heading = PRINTING, requires = "mlir_to_cpp")]
    declare_variables_at_top: bool,

    /// In C, print the `emitc.file` with this id
    #[arg(long, help_heading = PRINTING, requires = "mlir_to_cpp", value_name = "ID")]
    file_id: Option<String>,

    /// Print every op in generic form
    #[arg(long, help_heading = PRINTING)]
    mlir_print_op_generic: bool,

    /// Print locations
    #[arg(long, help_heading = PRINTING)]
    mlir_print_debuginfo: bool,

    /// Print attributes in place, without aliases
    #[arg(long, help_heading = PRINTING)]
    pub mlir_print_local_scope: bool,

    /// Keep the input's value names instead of numbering values as MLIR does
    #[arg(long, help_heading = PRINTING)]
    keep_names: bool,

    /// Print the IR to standard error before each pass
    #[arg(long, help_heading = PRINTING)]
    mlir_print_ir_before_all: bool,

    /// Print the IR to standard error after each pass
    #[arg(long, help_heading = PRINTING)]
    mlir_print_ir_after_all: bool,

    /// Print the IR to standard error before these passes
    #[arg(long, help_heading = PRINTING, value_name = "PASS,...", value_delimiter = ',', value_parser = pass_name)]
    mlir_print_ir_before: Vec<String>,

    /// Print the IR to standard error after these passes
    #[arg(long, help_heading = PRINTING, value_name = "PASS,...", value_delimiter = ',', value_parser = pass_name)]
    mlir_print_ir_after: Vec<String>,

    /// Of the IR after a pass, print only what the pass has changed
    #[arg(long, help_heading = PRINTING)]
    mlir_print_ir_after_change: bool,

    /// Print the IR after a pass only if it fails
    #[arg(long, help_heading = PRINTING)]
    mlir_print_ir_after_failure: bool,

    /// Before or after a pass, print the whole module and not only the op that it runs on
    #[arg(long, help_heading = PRINTING)]
    mlir_print_ir_module_scope: bool,

    /// Leave out the elements of a constant that has more than N
    #[arg(long, help_heading = PRINTING, value_name = "N")]
    mlir_elide_elementsattrs_if_larger: Option<u64>,

    /// Print to standard error how long reading, each pass and printing take
    #[arg(long, help_heading = PRINTING)]
    pub mlir_timing: bool,

    /// Print the names of the dialects, and read nothing
    #[arg(long, help_heading = INSTEAD)]
    pub show_dialects: bool,

    /// Wrap no module around the input, which must then be one op
    #[arg(long, help_heading = TESTING)]
    no_implicit_module: bool,

    /// Run the passes that the input's `mlir_reproducer` resource names
    #[arg(long, help_heading = TESTING)]
    run_reproducer: bool,

    /// Fail unless the input reads back as itself from custom form, generic form and bytecode
    #[arg(long, help_heading = TESTING)]
    verify_roundtrip: bool,

    /// Accepted for mlir-opt's sake: the IR is always verified after each pass
    #[arg(long, help_heading = TESTING)]
    verify_each: bool,

    /// Cut the input at each `// -----`, and treat each part as a file
    #[arg(long, help_heading = TESTING, value_name = "MARKER")]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = PART_MARKER)]
    #[arg(conflicts_with_all = ["link", "export", "reduce", "read_dump"])]
    pub split_input_file: Option<String>,

    /// Succeed if the diagnostics are those that `expected-error` comments ask for; with `=only-expected`, there may be more
    #[arg(long, help_heading = TESTING, value_name = "WHICH", ignore_case = true)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "all")]
    verify_diagnostics: Option<Expecting>,

    /// Verify the IR after each rewrite of a pattern, not only after each pass
    #[arg(long, help_heading = TESTING)]
    verify_each_rewrite: bool,

    /// Accepted for mlir-opt's sake: unknown dialects are always allowed
    #[arg(long, help_heading = TESTING)]
    allow_unregistered_dialect: bool,

    /// Accepted for mlir-opt's sake: there is only one thread
    #[arg(long, help_heading = TESTING)]
    mlir_disable_threading: bool,
}

impl Flags {
    pub fn from_command_line() -> Result<Flags, Status> {
        let passes = passes();
        let command = Flags::command().mut_args(allow_explicit_truth).next_help_heading("Passes");
        let command = command.arg(pipeline_flag()).args(passes.iter().map(pass_flag));
        let matches = match command.try_get_matches_from(with_two_dashes(std::env::args_os())) {
            Ok(matches) => matches,
            // Clap would take no notice of a help text that cannot be written.
            Err(help) if !help.use_stderr() => return Err(report_write(help.print(), None, Status::Done)?),
            Err(error) => return Err(refuse_lacking_pass(&error).unwrap_or_else(|| error.exit())),
        };
        let flags = Flags::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
        let flags = Flags { pipeline: pipeline_of(&matches, &passes)?, check: flags.check || flags.prove, ..flags };
        flags.misuse().map_or(Ok(flags), |message| Err(refuse(Status::Usage, message)))
    }

    /// What is wrong with this combination of flags, beyond what clap finds.
    fn misuse(&self) -> Option<&'static str> {
        let compares = self.check || self.print_steps.is_some() || self.link.is_some() || self.export.is_some();
        let faults = [
            (
                self.tool.is_some() && !compares && !self.reduce,
                "`--tool` needs `--check`, `--reduce`, `--print-steps`, `--link` or `--export`",
            ),
            (
                self.tool.is_some() && !self.pipeline.is_empty(),
                "`--tool` stands in for the passes, so none can be given",
            ),
            (
                self.read_dump && self.run.is_some() && !compares,
                "`--run` cannot call a function of a log, unless it is for `--check`",
            ),
            (
                self.print_steps.is_some() && self.run.is_some() && !self.reduce && !self.check,
                "`--run` cannot be used with `--print-steps`, unless it is for `--check` or `--reduce`",
            ),
            (
                self.after.is_some() && !compares,
                "two files need `--check`, `--print-steps`, `--link` or `--export`; `-o` names an output",
            ),
            (
                self.after.is_some() && !self.pipeline.is_empty(),
                "two files are compared as they are, so no pass can be given",
            ),
            (
                self.after.is_some() && self.input_file().or(self.after_file()).is_none(),
                "only one of two files can be standard input",
            ),
        ];
        faults.into_iter().find_map(|(is_wrong, message)| is_wrong.then_some(message))
    }

    /// `None` for standard input, and if there is no second program.
    pub fn after_file(&self) -> Option<&Path> {
        self.after.as_deref().filter(|path| *path != "-")
    }

    /// `None` for standard input.
    pub fn input_file(&self) -> Option<&Path> {
        self.input.as_deref().filter(|path| *path != "-")
    }

    /// `None` for standard output.
    pub fn output_file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| *path != "-")
    }

    /// Whether the output is the IR of every part of the input. `--verify-diagnostics` leaves out the parts that fail.
    pub fn prints_all_of_the_ir(&self) -> bool {
        let is_ir = self.print_steps.is_none()
            && self.link.is_none()
            && self.export.is_none()
            && self.run.is_none()
            && self.execute.is_none()
            && self.mlir_to_cpp.is_none()
            && !self.check
            && !self.dump_records
            && !self.what_is_left
            && !self.read_dump;
        is_ir
            && !self.reduce
            && !self.expects_diagnostics()
            && self.part.is_none()
            && self.mlir_elide_elementsattrs_if_larger.is_none()
    }

    fn expects_diagnostics(&self) -> bool {
        self.verify_diagnostics.is_some_and(|which| which != Expecting::Off)
    }

    /// What `--run` and `--arg` say.
    pub fn arguments(&self) -> Arguments {
        let mut arguments = Arguments::new(self.run.clone().unwrap_or_default(), self.arg.clone());
        arguments.raise_caps = self.raise_caps;
        arguments
    }

    /// A plain run on the file called `name`.
    pub fn batch(&self, name: &str) -> Batch {
        let mut batch = Batch::default();
        batch.name = name.to_owned();
        batch.files = self.files.clone();
        batch.pipeline = self.pipeline.clone();
        batch.view = self.view();
        batch.c_style = self.mlir_to_cpp.as_deref().map(|form| self.c_style(form));
        batch.emit_bytecode = self.emit_bytecode;
        batch.local_scope = self.mlir_print_local_scope;
        batch.dump_before_passes = self.mlir_print_ir_before_all;
        batch.dump_after_passes = self.mlir_print_ir_after_all;
        batch.split_marker = self.split_input_file.clone();
        batch.dump_before = self.mlir_print_ir_before.clone();
        batch.dump_after = self.mlir_print_ir_after.clone();
        batch.dump_only_changes = self.mlir_print_ir_after_change;
        batch.dump_only_failures = self.mlir_print_ir_after_failure;
        batch.dump_module_scope = self.mlir_print_ir_module_scope;
        batch.most_elements = self.mlir_elide_elementsattrs_if_larger;
        batch.no_implicit_module = self.no_implicit_module;
        batch.run_reproducer = self.run_reproducer;
        batch.verify_round_trip = self.verify_roundtrip;
        batch.expect_diagnostics = self.expects_diagnostics();
        batch.allow_unexpected_diagnostics = self.verify_diagnostics == Some(Expecting::OnlyExpected);
        batch.verify_rewrites = self.verify_each_rewrite;
        batch
    }

    fn c_style(&self, form: &str) -> CStyle {
        let mut style = CStyle::default();
        style.standalone = form == "file";
        style.declare_at_top = self.declare_variables_at_top;
        style.file_id = self.file_id.clone().unwrap_or_default();
        style
    }

    pub fn view(&self) -> ViewSettings {
        ViewSettings::default()
            .with_mlir_names(!self.keep_names)
            .with_generic(self.mlir_print_op_generic)
            .with_locations(self.mlir_print_debuginfo)
    }
}

/// LLVM's tools take `--flag=false` and `--flag=1`.
fn allow_explicit_truth(flag: Arg) -> Arg {
    if !matches!(flag.get_action(), ArgAction::SetTrue) {
        return flag;
    }
    let flag = flag.num_args(0..=1).require_equals(true).default_missing_value("true");
    flag.value_name("BOOL").value_parser(BoolishValueParser::new()).hide_possible_values(true).hide_default_value(true)
}

/// Turns `-cse` into `--cse`, since clap would read it as three short flags.
fn with_two_dashes(words: impl Iterator<Item = OsString>) -> impl Iterator<Item = OsString> {
    let mut flags_ended = false;
    words.map(move |word| {
        flags_ended |= word == "--";
        match word.as_encoded_bytes() {
            [b'-', b'a'..=b'z', second, ..] if *second != b'=' && !flags_ended => {
                OsString::from_iter(["-".into(), word])
            }
            _ => word,
        }
    })
}
