//! `--verify-roundtrip`: a program must read back as itself from each form that it can be written in.

use crate::bytecode;
use crate::ir::{Ir, Result, error, msg};
use crate::syntax::{PrintOptions, Printer, Source, parse_part, print};
use crate::verify::verify;

pub(super) fn check(ir: &Ir, source: &Source) -> Result {
    let has_generic_form = ir.first_op_as_written().is_none();
    let spell = |ir: &Ir, generic| print(ir, ir.root(), PrintOptions { generic, ..PrintOptions::default() });
    let reread = |text: String| {
        let length = text.len();
        parse_part(ir.registry(), &Source::new("", text), 0..length, &mut Vec::new())
    };
    let mut copies = vec![("custom form", reread(spell(ir, false)), false)];
    if has_generic_form {
        copies.push(("generic form", reread(spell(ir, true)), true));
        copies.push(("bytecode", bytecode::read(ir.registry(), &bytecode::write(ir, source)?, &mut Vec::new()), false));
    }
    for (form, (copy, outcome), generic) in copies {
        let fault = match outcome.err().or_else(|| verify(&copy).into_iter().next()) {
            Some(error) => msg!("{}", Printer::new(&copy).plain_text(&error.message)),
            None => {
                let [before, after] = [ir, &copy].map(|ir| spell(ir, generic));
                let mut lines = before.lines().chain([""]).zip(after.lines().chain([""]));
                let Some((was, is)) = lines.find(|(was, is)| was != is) else { continue };
                msg!("`{}` becomes `{}`", was.trim(), is.trim())
            }
        };
        return Err(error!("the program does not read back from {}: {}", form, fault).at(ir.loc(ir.root())));
    }
    Ok(())
}
