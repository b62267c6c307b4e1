//! Reads a lesson from the small part of Markdown that `docs/teaching.md` describes.

use backview::playground::link::{Note, State};
use backview::playground::{File, Selection};

pub fn read(text: &str) -> Result<State, String> {
    let text = text.replace("\r\n", "\n");
    let (source, text) = take_fence(&text, "mlir")?;
    let (pipeline, text) = take_fence(&text, "pipeline")?;
    let (verdict, text) = take_fence(&text, "verdict").unwrap_or((String::new(), text));
    let (tab, text) = take_fence(&text, "tab").unwrap_or((String::new(), text));
    let (files, text) = take_files(&text);
    let (pipeline, tab) = (pipeline.trim().to_owned(), tab.trim().to_owned());
    let mut state = State { source, pipeline, files, tab, ..State::default() };
    state.select(Selection::Pipeline);

    let lesson = &mut state.lesson;
    lesson.shows_fault = verdict.trim() == "different";
    let body = text.trim_start().strip_prefix("# ").ok_or("it does not start with a `# ` title")?;
    for (index, section) in body.split("\n## ").enumerate() {
        let (heading, prose) = section.split_once('\n').unwrap_or((section, ""));
        let (heading, prose) = (heading.trim(), unwrap_lines(prose));
        match (index, heading) {
            (0, title) => (lesson.title, lesson.introduction) = (title.to_owned(), prose),
            (_, "Try it") => lesson.exercise = prose,
            (_, step) => lesson.notes.push(note(step, prose)),
        }
    }
    Ok(state)
}

/// The content of the fenced block marked `language`, and the text without that block.
fn take_fence(text: &str, language: &str) -> Result<(String, String), String> {
    let missing = || format!("it has no fenced `{language}` block");
    let (before, rest) = text.split_once(&format!("```{language}\n")).ok_or_else(missing)?;
    let (content, after) = rest.split_once("```").ok_or_else(missing)?;
    Ok((content.to_owned(), format!("{before}{after}")))
}

/// The files in the fenced blocks that are left, each marked with its language and its name, and the text without them.
fn take_files(text: &str) -> (Vec<File>, String) {
    let (mut files, mut prose) = (Vec::new(), String::new());
    for (index, piece) in text.split("\n```").enumerate() {
        let named = piece.split_once('\n').and_then(|(marks, content)| Some((marks.split_once(' ')?.1, content)));
        match named.filter(|_| index % 2 == 1) {
            Some((name, content)) => files.push(File { name: name.trim().to_owned(), text: format!("{content}\n") }),
            None => prose += piece,
        }
    }
    (files, prose)
}

/// A heading is a step's title, followed by `(2)` if it means the second step of that title.
fn note(heading: &str, text: String) -> Note {
    let counted = heading.strip_suffix(')').and_then(|rest| rest.rsplit_once(" ("));
    let counted = counted.and_then(|(title, count)| Some((title, count.parse::<u32>().ok()?.checked_sub(1)?)));
    let (title, occurrence) = counted.unwrap_or((heading, 0));
    Note { title: title.to_owned(), occurrence, text, ..Note::default() }
}

/// One line a paragraph, as a teacher would type it into the page.
fn unwrap_lines(prose: &str) -> String {
    let paragraphs = prose.split("\n\n").map(|paragraph| paragraph.trim().replace('\n', " "));
    paragraphs.filter(|paragraph| !paragraph.is_empty()).collect::<Vec<_>>().join("\n")
}
