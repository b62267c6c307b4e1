//! The check of two programs that no pass of ours connects.

use super::arguments::Arguments;
use super::blame::Blame;
use super::inference::infer_change;
use super::trials::{Conclusion, check_function};
use super::verdict::{Assessment, Verdict, assessment, compare};
use crate::document::{Diagnostic, Document, Input};
use crate::exec::{Program, SignatureMaps};
use crate::ir::{Ir, msg};

/// Reads two programs, and compares all their functions.
pub fn check_texts(before: &str, after: &str, arguments: &Arguments) -> Verdict {
    let documents = [before, after].map(|text| Document::new(Input::Source, "input.mlir", text.to_owned()));
    let load = |document: &Document, which: &str| {
        let cause = |errors: Vec<_>| errors.into_iter().next().map(|error: Diagnostic| error.message);
        document
            .load()
            .map_err(|errors| format!("the {which} program cannot be read: {}", cause(errors).unwrap_or_default()))
    };
    let judge = || {
        let (old, new) = (load(&documents[0], "first")?, load(&documents[1], "second")?);
        Ok(check_pair([(&old, &documents[0]), (&new, &documents[1])], None, arguments).verdict)
    };
    judge().unwrap_or_else(|reason| Verdict::Unknown { reason })
}

/// Compares all functions of two programs, or `only` the one at a path. Changes of signature are inferred.
pub fn check_pair(sides: [(&Ir, &Document); 2], only: Option<&str>, arguments: &Arguments) -> Assessment {
    let [mut before, after] = sides.map(|(ir, _)| Program::compile(ir));
    before.caps = arguments.caps();
    let call = match arguments.read(sides[0].0, &before.outline) {
        Ok(call) => call,
        Err(reason) => return Verdict::Unknown { reason }.into(),
    };
    let signature_maps = SignatureMaps::default()
        .then(&before.outline, &after.outline, |old, new| Vec::from_iter(infer_change(old, new)));
    let check_one = |function| {
        let given = call.as_ref().filter(|call| call.function == function).map(|call| &call.given[..]);
        check_function(&before, &after, &signature_maps, function, given)
    };
    let chosen = only.and_then(|path| before.outline.find(path)).filter(|&it| before.outline.functions[it].has_body);
    let mut found = chosen.map_or_else(|| compare(&before, &after, &signature_maps, call.as_ref()), check_one);

    if let Conclusion::Different(baseline, _) = &found {
        let (function, signature) = (baseline.function, baseline.signature());
        let is_named = chosen.or(call.as_ref().map(|call| call.function)) == Some(function);
        if let Some(op) = foreign_namesake(sides[1].0, &after, &signature.path) {
            let doubt = msg!("`@{}` has become a `{}`, which cannot be run", signature.path.as_str(), op);
            found = Conclusion::Unknown(doubt.into());
        } else if signature.is_private && before.callees.contains(&function) && !is_named {
            // A pass such as `sccp` may rely on what the callers of a private function give it.
            let doubt = msg!("the private `@{}` differs, but no caller was seen to", signature.path.as_str());
            let public = before.outline.functions.iter().enumerate().filter(|(_, it)| it.has_body && !it.is_private);
            let seen = public.map(|(caller, _)| check_one(caller)).find(|it| matches!(it, Conclusion::Different(..)));
            found = seen.unwrap_or_else(|| Conclusion::Unknown(doubt.into()));
        }
    }
    assessment(found, Blame::default(), sides)
}

/// The kind of op that has taken the name of the function at `path`, if `program` has no such function any more.
fn foreign_namesake(ir: &Ir, program: &Program, path: &str) -> Option<String> {
    let name = path.rsplit("::").next().filter(|_| program.outline.find(path).is_none())?;
    let is_foreign = |op| program.outline.functions.iter().all(|function| function.op != op);
    let op = ir.walk(ir.root()).into_iter().find(|&op| ir.symbol_name(op) == Some(name) && is_foreign(op))?;
    Some(ir.op_name(op).to_owned())
}
