//! A flag for each pass of the library's table, and the pipeline that those given make.

use backview::playground::page::is_pass_of_mlir;
use backview::playground::{PassTerm, Pipeline};
use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, ArgAction, ArgMatches};

use crate::status::Status;
use crate::terminal::{Terminal, complain, refuse};

const PIPELINE_FLAG: &str = "pass-pipeline";

pub fn pipeline_flag() -> Arg {
    let help = "Passes as text, such as 'builtin.module(func.func(cse),canonicalize{top-down=false})'";
    Arg::new(PIPELINE_FLAG).short('p').long(PIPELINE_FLAG).value_name("PIPELINE").action(ArgAction::Append).help(help)
}

pub fn pass_flag(pass: &PassTerm) -> Arg {
    let options = pass.options.iter().map(|option| {
        let values = if option.choices.is_empty() { "VALUE".to_owned() } else { option.choices.join("|") };
        let default = Some(&option.default).filter(|default| !default.is_empty());
        let default = default.map_or(String::new(), |default| format!(" [default: {default}]"));
        format!("\n- {}={values}: {}{default}", option.name, option.summary)
    });
    let flag = Arg::new(&pass.name).long(&pass.name).help(pass.summary.clone() + &options.collect::<String>());
    flag.action(ArgAction::Append).value_name("OPTIONS").num_args(0..=1).require_equals(true).default_missing_value("")
}

pub fn pipeline_of(matches: &ArgMatches, passes: &[PassTerm]) -> Result<Pipeline, Status> {
    let mut flags = Vec::new();
    for name in passes.iter().map(|pass| pass.name.as_str()).chain([PIPELINE_FLAG]) {
        let values = matches.get_many::<String>(name).into_iter().flatten();
        flags.extend(matches.indices_of(name).into_iter().flatten().zip(values).map(|(at, value)| (at, name, value)));
    }
    flags.sort();

    let mut pipeline = Pipeline::default();
    for (_, name, value) in flags {
        pipeline.append(Pipeline::of_flag(name, value).map_err(|error| {
            Terminal::new(&format!("--{name}")).report(&error, value);
            Status::Usage
        })?);
    }
    Ok(pipeline)
}

/// Refuses a name that is no pass's.
pub fn pass_name(name: &str) -> Result<String, String> {
    Pipeline::of_flag(name, "").map(|_| name.to_owned()).map_err(|error| error.message)
}

/// If the flag that clap does not know is a pass of mlir-opt's, says so.
pub fn refuse_lacking_pass(error: &clap::Error) -> Option<Status> {
    let flag = error.get(ContextKind::InvalidArg).filter(|_| error.kind() == ErrorKind::UnknownArgument)?.to_string();
    let name = flag.trim_start_matches('-').split('=').next().filter(|name| is_pass_of_mlir(name))?;
    let lack = Pipeline::of_flag(name, "").err()?;
    let status = refuse(Status::Usage, &lack.message);
    lack.help.iter().for_each(|help| complain(&format!("help: {help}\n")));
    Some(status)
}
