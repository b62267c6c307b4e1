//! The prelude, which stands in for MLIR's headers where they are not at hand. All of them are one file.

use crate::ir::{Result, Span, error, msg};
use crate::syntax::{FileOrigin, FindInclude, Sources};

const PARTS: [&str; 3] = [include_str!("base.td"), include_str!("types.td"), include_str!("attributes.td")];

/// The classes for bit enums, which are the same for each width. A loop of TableGen cannot define classes.
const BIT_ENUMS: &str = "
class I@BitEnum<string name, string summary, list<EnumCase> cases> : BitEnum<name, summary, cases, @>;
class I@BitEnumAttr<string name, string summary, list<EnumCase> cases> : BitEnumAttr<I@, name, summary, cases>;
class I@BitEnumCase<string sym, int val, string str = sym> : EnumCase<sym, val, str, @>;
class I@BitEnumAttrCase<string sym, int val, string str = sym> : EnumCase<sym, val, str, @>;
class I@BitEnumCaseNone<string sym, string str = sym> : EnumCase<sym, 0, str, @>;
class I@BitEnumAttrCaseNone<string sym, string str = sym> : EnumCase<sym, 0, str, @>;
class I@BitEnumCaseBit<string sym, int pos, string str = sym> : _Bit<sym, pos, str>;
class I@BitEnumAttrCaseBit<string sym, int pos, string str = sym> : _Bit<sym, pos, str>;
class I@BitEnumAttrCaseGroup<string sym, list<EnumCase> cases, string str = sym> : _Bits<sym, cases, str>;
";

/// The file that an include at `at` means by `name`. One of MLIR's that is not found is the prelude.
pub fn resolve_include(sources: &mut Sources, name: &str, at: Span, find: FindInclude) -> Result<usize> {
    if let Some(file) = sources.find(name, at, find)? {
        return Ok(file);
    }
    let has_real_headers = sources.files.iter().any(|file| file.name.ends_with("mlir/IR/Constraints.td"));
    if !name.starts_with("mlir/") || !name.ends_with(".td") || has_real_headers {
        let help = msg!("add it as a file beside this one; on the command line, `-I DIR` says where else to look");
        return Err(error!("there is no file `{}` to include", name).help(help));
    }
    let known = sources.files.iter().position(|file| file.origin == FileOrigin::Prelude);
    Ok(known.unwrap_or_else(|| {
        let bit_enums = ["8", "16", "32", "64"].map(|width| BIT_ENUMS.replace('@', width)).concat();
        let text = ["#ifndef BACKVIEW_PRELUDE\n#define BACKVIEW_PRELUDE\n", &PARTS.concat(), &bit_enums, "#endif\n"];
        sources.add("<prelude>", &text.concat(), FileOrigin::Prelude)
    }))
}

#[cfg(test)]
mod tests {
    use crate::playground::{File, Files};

    /// Fields are worked out only when they are asked for, so a slip could lie unseen. The limits are a fuzzer's here.
    #[test]
    fn every_field_of_every_record_can_be_worked_out() {
        let file = File { name: "a.td".into(), text: "include \"mlir/IR/OpBase.td\"".into() };
        let json =
            Files::records_as_json(&file, &|_, _| Ok(None)).map_err(|files| files.diagnostics().to_vec()).unwrap();
        assert!(json.contains("\"AnyStridedMemRef\"") && !json.contains(r#"{"kind":"complex"}"#));
    }
}
