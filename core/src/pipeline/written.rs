//! A pipeline as a list of passes, whether they exist or not, and that list as text.

use serde::{Deserialize, Serialize};

use super::command_line::read_pipeline;
use super::text::{Mention, OFF, Setting, Slice, quoted};

pub const MODULE: &str = "builtin.module";

/// The word that a pipeline has in place of an op's name, for any op that a pass can run on.
pub const ANY: &str = "any";

/// One pass of a pipeline, as it is written.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PipelinePass {
    /// Its name, which need not be that of a pass.
    pub name: String,
    /// Each option that is given, with its value; that of a bare flag is `true`.
    pub options: Vec<(String, String)>,
    /// The ops that it is nested under, outermost first and without the root.
    pub anchors: Vec<String>,
    /// Whether it is skipped, which the text says with a `!` before its name.
    pub is_off: bool,
}

/// The passes that `text` lists, whether they exist or not. `None` if its syntax is wrong.
pub fn pipeline_passes(text: &str) -> Option<Vec<PipelinePass>> {
    Some(read_pipeline(text).ok()?.iter().map(as_written).collect())
}

/// The text from which [`pipeline_passes`] reads `passes`.
pub fn pipeline_text(passes: &[PipelinePass]) -> String {
    let would_pass_for_root = |pass: &PipelinePass| pass.anchors.first().is_some_and(|name| is_root(name));
    let text = nested_text(passes);
    if passes.iter().any(would_pass_for_root) { format!("{MODULE}({text})") } else { text }
}

pub fn nested_text(passes: &[PipelinePass]) -> String {
    let (mut text, mut open) = (String::new(), &[][..]);
    for pass in passes {
        let shared = pass.anchors.iter().zip(open).take_while(|(new, old)| new == old).count();
        text += &")".repeat(open.len() - shared);
        text += if text.is_empty() { "" } else { "," };
        text.extend(pass.anchors[shared..].iter().flat_map(|name| [name, "("]));
        text.extend(pass.is_off.then_some(OFF));
        text += &pass.name;
        if !pass.options.is_empty() {
            text += &format!("{{{}}}", options_text(pass));
        }
        open = &pass.anchors;
    }
    text + &")".repeat(open.len())
}

pub fn options_text(pass: &PipelinePass) -> String {
    let spell = |(name, value): &(String, String)| match value.as_str() {
        "true" => name.clone(),
        "" => format!("{name}=\"\""),
        _ => format!("{name}={}", quoted(value)),
    };
    pass.options.iter().map(spell).collect::<Vec<_>>().join(" ")
}

pub fn is_root(name: &str) -> bool {
    name == MODULE || name == ANY
}

pub fn anchors<'a, 'b>(mention: &'a Mention<'b>) -> &'a [Slice<'b>] {
    &mention.nesting[usize::from(mention.nesting.first().is_some_and(|name| is_root(name.text)))..]
}

pub fn as_written(mention: &Mention) -> PipelinePass {
    let option = |setting: &Setting| (setting.name.text.into(), setting.value.map_or("true", |it| it.text).into());
    PipelinePass {
        name: mention.name.text.to_owned(),
        options: mention.options.iter().map(option).collect(),
        anchors: anchors(mention).iter().map(|name| name.text.to_owned()).collect(),
        is_off: !mention.is_on,
    }
}
