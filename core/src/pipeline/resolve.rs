//! A pipeline whose passes, anchors and options have been looked up and checked.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::callee::Callee;
use super::command_line::read_pipeline;
use super::text::{Mention, Setting, Slice, mentions_of_flag};
use super::written::{ANY, MODULE, PipelinePass, anchors, as_written, is_root, nested_text, pipeline_text};
use crate::dialects::registry;
use crate::document::{Diagnostic, Document, Input};
use crate::ir::{Result, Trait, dialect_of, error, msg, suggest};
use crate::pass::Pass;
use crate::passes::{OptionKind, OptionValue, Options, is_pass_of_mlir};

/// Passes that exist, with options that they have.
#[derive(Clone, Default)]
pub struct Pipeline {
    pub(super) calls: Vec<PassCall>,
}

#[derive(Clone)]
pub(super) struct PassCall {
    pub pass: Callee,
    pub written: PipelinePass,
    pub options: Options,
}

impl Pipeline {
    /// Reads `cse,func.func(canonicalize{top-down=false})`, inside `builtin.module(...)` or not, or flags.
    pub fn parse(text: &str) -> Result<Pipeline, Box<Diagnostic>> {
        Pipeline::parse_with(text, &[])
    }

    /// The same, where `text` may also name the passes of `outside`.
    pub fn parse_with(text: &str, outside: &[Pass]) -> Result<Pipeline, Box<Diagnostic>> {
        Pipeline::resolve(text, read_pipeline(text), outside)
    }

    /// Reads what a command line gives as `--name=value`. A diagnostic's place is in `value`.
    pub fn of_flag(name: &str, value: &str) -> Result<Pipeline, Box<Diagnostic>> {
        Pipeline::resolve(
            value,
            mentions_of_flag(Setting { name: Slice::whole(name), value: Some(Slice::whole(value)) }),
            &[],
        )
    }

    /// Adds the passes of `later` at the end.
    pub fn append(&mut self, later: Pipeline) {
        self.calls.extend(later.calls);
    }

    /// Whether it has no pass.
    pub fn is_empty(&self) -> bool {
        self.calls.is_empty()
    }

    /// As `--pass-pipeline` takes it, here and in mlir-opt.
    pub fn anchored(&self) -> String {
        let passes = self.calls.iter().map(|call| PipelinePass { anchors: call.path(), ..call.written.clone() });
        format!("{MODULE}({})", nested_text(&passes.collect::<Vec<_>>()))
    }

    fn resolve(text: &str, mentions: Result<Vec<Mention>>, outside: &[Pass]) -> Result<Pipeline, Box<Diagnostic>> {
        let calls = Callee::all(outside)
            .and_then(|known| mentions?.iter().filter(|it| it.is_on).map(|it| PassCall::new(it, &known)).collect());
        let describe = |error| Document::new(Input::Pipeline, "", text.to_owned()).describe_alone(&error).into();
        calls.map(|calls| Pipeline { calls }).map_err(describe)
    }
}

impl fmt::Display for Pipeline {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&pipeline_text(&self.calls.iter().map(|call| call.written.clone()).collect::<Vec<_>>()))
    }
}

/// A pass of a pipeline's text, as running that text would take it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CheckedPass {
    /// The value of each flag is `true` or `false` here, however the text spells it.
    pub pass: PipelinePass,
    /// Why the pass cannot run as it is written.
    pub fault: Option<String>,
}

/// The passes that `text` lists, each with what is wrong with it. `None` if its syntax is wrong.
pub fn checked_passes(text: &str) -> Option<Vec<CheckedPass>> {
    let (known, document) = (Callee::all(&[]).ok()?, Document::new(Input::Pipeline, "", text.to_owned()));
    let check = |mention: &Mention| {
        let (mut pass, callee) = (as_written(mention), known.iter().find(|callee| callee.name == mention.name.text));
        for ((_, value), setting) in pass.options.iter_mut().zip(&mention.options) {
            if let Some(Ok(OptionValue::Flag(flag))) = callee.map(|callee| option_value(callee, setting)) {
                *value = flag.to_string();
            }
        }
        let fault = PassCall::new(mention, &known).err().filter(|_| mention.is_on);
        CheckedPass { pass, fault: fault.map(|error| document.describe_alone(&error).message) }
    };
    Some(read_pipeline(text).ok()?.iter().map(check).collect())
}

impl PassCall {
    fn new(mention: &Mention, known: &[Callee]) -> Result<PassCall> {
        let Mention { name, .. } = *mention;
        let pass = known.iter().find(|pass| pass.name == name.text).ok_or_else(|| {
            let help = suggest(name.text, known.iter().map(|pass| pass.name));
            match is_pass_of_mlir(name.text) {
                true => error!("`{}` is a pass of MLIR's that Backview lacks", name.text)
                    .at(name)
                    .help(msg!("run it in mlir-opt with `--mlir-print-ir-after-all`, and open that log here")),
                false => error!("there is no pass called `{}`", name.text).at(name).help(help),
            }
        })?;
        anchors(mention).iter().try_for_each(|&anchor| check_anchor(anchor))?;
        if let (Some(wanted), Some(&given)) = (pass.anchor, anchors(mention).last())
            && wanted != given.text
            && !is_root(given.text)
        {
            return Err(error!("`{}` runs on `{}`, but is nested under `{}`", name.text, wanted, given.text).at(name));
        }
        let mut options = Options::defaults(pass.options);
        for setting in &mention.options {
            if !is_fixed_option(pass.name, setting)? {
                options.set(setting.name.text, option_value(pass, setting)?);
            }
        }
        Ok(PassCall { pass: pass.clone(), written: as_written(mention), options })
    }

    /// The ops from the root down to those it runs on. A pass on functions need not be nested by hand.
    pub fn path(&self) -> Vec<String> {
        let innermost = self.written.anchors.last().map_or(MODULE, String::as_str);
        let implied = self.pass.anchor.filter(|&anchor| innermost == MODULE && anchor != MODULE);
        self.written.anchors.iter().cloned().chain(implied.map(str::to_owned)).collect()
    }
}

/// Options of MLIR's that Backview has only at their defaults, which a crash reproducer spells out.
#[rustfmt::skip]
const FIXED_OPTIONS: &[(&str, &str, &[&str])] = &[
    ("convert-to-llvm", "true", &["allow-pattern-rollback"]),
    ("convert-to-llvm", "false", &["dynamic"]),
    ("convert-vector-to-llvm", "false", &["enable-amx", "enable-arm-bf16", "enable-arm-i8mm", "enable-arm-neon", "enable-arm-sve", "enable-x86vector"]),
    ("convert-vector-to-scf", "false", &["lower-scalable"]),
    ("one-shot-bufferize", "0", &["analysis-fuzzer-seed"]),
    ("one-shot-bufferize", "true", &["check-parallel-regions"]),
    ("one-shot-bufferize", "false", &["dump-alias-sets", "must-infer-memory-space", "use-encoding-for-memory-space"]),
];

fn is_fixed_option(pass: &str, &Setting { name, value }: &Setting) -> Result<bool> {
    match FIXED_OPTIONS.iter().find(|(owner, _, names)| *owner == pass && names.contains(&name.text)) {
        Some(&(_, fixed, _)) if value.map_or("true", |value| value.text) != fixed => {
            Err(error!("Backview's `{}` has `{}` only as `{}`", pass, name.text, fixed).at(name))
        }
        found => Ok(found.is_some()),
    }
}

fn check_anchor(name: Slice) -> Result {
    let isolated = || registry().ops().filter(|def| def.has(Trait::IsolatedFromAbove)).map(|def| &def.name[..]);
    let is_foreign = name.text.contains('.') && registry().complete_dialect(dialect_of(name.text)).is_none();
    if name.text == ANY || is_foreign || registry().op_or_unknown(name.text).has(Trait::IsolatedFromAbove) {
        return Ok(());
    }
    let all = msg!("they can under {}", isolated().map(|name| msg!("`{}`", name)).collect::<Vec<_>>());
    let help = suggest(name.text, isolated()).unwrap_or(all);
    Err(error!("passes cannot be nested under `{}`", name.text).at(name).help(help))
}

fn option_value(pass: &Callee, &Setting { name, value }: &Setting) -> Result<OptionValue> {
    let names = || pass.options.iter().map(|option| option.name);
    let option = pass.options.iter().find(|option| option.name == name.text).ok_or_else(|| {
        let all = msg!("it takes {}", names().map(|name| msg!("`{}`", name)).collect::<Vec<_>>());
        let help = suggest(name.text, names()).unwrap_or(all);
        error!("`{}` has no option `{}`", pass.name, name.text).at(name).help(help)
    })?;
    let text = value.map_or("", |value| value.text);
    let wrong = |wanted| match text {
        "" => error!("the option `{}` needs {}", name.text, wanted).at(name),
        _ => error!("the option `{}` needs {}, but is given `{}`", name.text, wanted, text).at(value.unwrap_or(name)),
    };
    match option.kind {
        OptionKind::Flag(_) => match text {
            "" | "1" | "true" | "True" | "TRUE" => Ok(OptionValue::Flag(true)),
            "0" | "false" | "False" | "FALSE" => Ok(OptionValue::Flag(false)),
            _ => Err(wrong(msg!("`true` or `false`"))),
        },
        OptionKind::Int(_) => text.parse().map(OptionValue::Int).map_err(|_| wrong(msg!("a 64-bit integer"))),
        OptionKind::Choice(choices) if !choices.contains(&text) => {
            Err(wrong(msg!("one of `{}`", choices)).help(suggest(text, choices.iter().copied())))
        }
        OptionKind::Text(_) if value.is_none() => Err(wrong(msg!("a value"))),
        OptionKind::Choice(_) | OptionKind::Text(_) => Ok(OptionValue::Text(text.to_owned())),
    }
}
