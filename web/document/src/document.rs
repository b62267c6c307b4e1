//! A document: a program, a log or a pair of programs, with its pipeline, further files, prose and arguments.

use std::borrow::Cow;
use std::ops::Range;

use backview::playground::link::{Lesson, Link, State, Target};
use backview::playground::page::{Part, is_dump_log, is_pair};
use backview::playground::{Arguments, ENGINE_VERSION, File, PART_MARKER, READ_DUMP, Request, Selection, ViewSettings};

use crate::files::{has_patterns, with_patterns, without_patterns};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Document {
    /// Its `source` is the whole file, with the edits of all its parts.
    pub(crate) state: State,
    /// The bytes of the file that the editor shows, unless it shows them all.
    pub(crate) part: Option<Range<usize>>,
    /// The built-in example that this is, until it is edited.
    pub(crate) example: Option<String>,
    /// The pipeline of the program that a log has replaced, for the next program.
    pub(crate) spare_pipeline: String,
    /// Whether the lesson's exercise shows at every step, as it does once the user is at work on it.
    pub(crate) is_exercising: bool,
}

/// How the user changed the text in the editor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    /// Typed, deleted or pasted within it.
    Within,
    /// Selected all of it, and put something else in its place.
    Replacement,
    /// Undid or redid an edit.
    Undo,
}

/// What the run of a document came to.
pub struct Shown {
    /// As [`Outcome::digest`](backview::playground::Outcome::digest).
    pub digest: String,
    /// What the panes show, which may differ from what was chosen.
    pub selection: Selection,
}

impl Document {
    pub(crate) fn new(mut state: State) -> Document {
        state.files.iter_mut().for_each(|file| file.text = with_plain_line_ends(&file.text));
        let source = with_plain_line_ends(&state.source);
        let pipeline = with_plain_line_ends(&state.pipeline).replace('\n', " ");
        let state = State { source, pipeline, engine: ENGINE_VERSION.to_owned(), digest: String::new(), ..state };
        Document { state, ..Document::default() }
    }

    /// A document of `source` that takes over only the passes of this one, and the files that they and its dialects are in.
    pub(crate) fn successor(&self, source: &str) -> Document {
        let passes = if self.is_log() || self.is_pair() { &self.spare_pipeline } else { &self.state.pipeline };
        let mut next =
            Document::new(State { pipeline: passes.clone(), files: self.files().to_vec(), ..State::default() });
        next.set_source(&with_plain_line_ends(source), Edit::Replacement);
        next
    }

    /// All of the file, whichever part is open.
    pub fn file(&self) -> &str {
        &self.state.source
    }

    /// What the editor shows and the pipeline runs on.
    pub fn source(&self) -> &str {
        &self.file()[self.range()]
    }

    pub fn pipeline(&self) -> &str {
        &self.state.pipeline
    }

    /// The dialects and patterns beside the program.
    pub fn files(&self) -> &[File] {
        &self.state.files
    }

    /// As [`State::entry`].
    pub fn entry(&self) -> &str {
        &self.state.entry
    }

    /// The text of the whole file and then of the others, which is what a base holds.
    pub(crate) fn all_text(&self) -> Cow<'_, str> {
        self.files().iter().fold(self.file().into(), |text: Cow<str>, file| text + file.text.as_str())
    }

    /// How many bytes the files beside the program have.
    pub(crate) fn bytes_beside(&self) -> usize {
        self.files().iter().map(|file| file.text.len()).sum()
    }

    pub fn lesson(&self) -> &Lesson {
        &self.state.lesson
    }

    pub fn arguments(&self) -> &Arguments {
        &self.state.arguments
    }

    pub fn selection(&self) -> Option<Selection> {
        self.state.selection()
    }

    pub fn view(&self) -> ViewSettings {
        self.state.view
    }

    /// As [`State::tab`].
    pub fn tab(&self) -> &str {
        &self.state.tab
    }

    pub fn example(&self) -> Option<&str> {
        self.example.as_deref()
    }

    pub fn is_exercising(&self) -> bool {
        self.is_exercising
    }

    /// The line of the file on which the open part starts, if a part is open.
    pub fn part_line(&self) -> Option<u32> {
        Some(self.file()[..self.part.as_ref()?.start].matches('\n').count() as u32 + 1)
    }

    /// As [`Request::is_log`].
    pub fn is_log(&self) -> bool {
        (self.pipeline().trim() == READ_DUMP || self.source().contains(DUMP_HEADER)) && self.request().is_log()
    }

    /// As [`Request::is_pair`].
    pub fn is_pair(&self) -> bool {
        self.pipeline().trim().is_empty() && is_pair(self.source()) && !self.is_log()
    }

    pub fn request(&self) -> Request {
        Request { source: self.source().to_owned(), pipeline: self.pipeline().to_owned() }
    }

    /// What a link holds. Of a file with parts, that is the open part alone.
    pub fn state(&self, shown: Option<&Shown>) -> State {
        let mut state = self.state_with(self.source());
        if let Some(Shown { digest, selection }) = shown {
            state.digest.clone_from(digest);
            state.select(*selection);
        }
        state
    }

    /// A link to the document, in the readable form where that says it all.
    pub fn link(&self, shown: Option<&Shown>, embed: bool) -> Link {
        let state = self.state(shown);
        let is_plain = state.pass.is_none() && state.entry.is_empty() && state.view == ViewSettings::default();
        let target = match &self.example {
            Some(name) if is_plain => Target::Example { name: name.clone(), step: state.step, tab: state.tab },
            _ => Target::State(state),
        };
        Link { target, embed }
    }

    /// The state with another source, for which the whole file is not copied.
    pub(crate) fn state_with(&self, source: &str) -> State {
        let State { source: _, pipeline, files, step, pass, view, tab, entry, lesson, arguments, engine, digest } =
            &self.state;
        State {
            source: source.to_owned(),
            pipeline: pipeline.clone(),
            files: files.clone(),
            step: *step,
            pass: *pass,
            view: *view,
            tab: tab.clone(),
            entry: entry.clone(),
            lesson: lesson.clone(),
            arguments: arguments.clone(),
            engine: engine.clone(),
            digest: digest.clone(),
        }
    }

    pub(crate) fn select(&mut self, selection: Option<Selection>) {
        (self.state.step, self.state.pass) = (None, None);
        selection.into_iter().for_each(|selection| self.state.select(selection));
    }

    /// A log or a pair has no pipeline. So the pipeline is set aside when the text becomes one, and returns when it no
    /// longer is.
    pub(crate) fn set_source(&mut self, text: &str, edit: Edit) {
        // Links of earlier releases name this pipeline, with which a single dump is a log too.
        let is_named_log = self.pipeline().trim() == READ_DUMP;
        let had_passes = !is_named_log && takes_passes(self.source());
        let stays_log = is_named_log && edit != Edit::Replacement && text.contains(DUMP_HEADER);
        let has_passes = takes_passes(text) && !stays_log;
        if had_passes && !has_passes {
            self.spare_pipeline = std::mem::take(&mut self.state.pipeline);
        } else if is_named_log && !reads_as_log(text) && is_pair(text) {
            self.state.pipeline.clear();
        } else if has_passes && !had_passes && (self.is_log() || self.is_pair()) {
            self.state.pipeline = std::mem::take(&mut self.spare_pipeline);
        }
        let range = self.range();
        self.state.source.replace_range(range.clone(), text);
        self.part = self.part.as_ref().map(|_| range.start..range.start + text.len());
    }

    /// Patterns do nothing without their pass, so that comes with the first file of them and goes with the last.
    pub(crate) fn set_files(&mut self, mut files: Vec<File>) {
        files.iter_mut().for_each(|file| file.text = with_plain_line_ends(&file.text));
        let (had, has) = (has_patterns(self.files()), has_patterns(&files));
        if had != has {
            let is_aside = self.is_log() || self.is_pair();
            let pipeline = if is_aside { &mut self.spare_pipeline } else { &mut self.state.pipeline };
            *pipeline = if has { with_patterns(pipeline) } else { without_patterns(pipeline).to_owned() };
        }
        self.state.files = files;
    }

    /// Opens a part, or with `None` the whole file. It fails if the file no longer has that part at that line.
    pub(crate) fn choose(&mut self, part: Option<&Part>) -> Option<()> {
        self.part = match part {
            Some(part) => {
                let lines_before = self.file().split_inclusive('\n').take(part.line.checked_sub(1)? as usize);
                let start: usize = lines_before.map(str::len).sum();
                // The line's end stays outside the part, so no edit can join its last line to the marker after it.
                let text = part.source.trim_end();
                Some(self.file()[start..].starts_with(text).then_some(start..start + text.len())?)
            }
            None => None,
        };
        self.example = None;
        self.select(None);
        Some(())
    }

    /// Whether `pasted`, in the place of all of `replaced`, is another program, to which the rest of this document does
    /// not belong. A new version of a program keeps one of its names.
    pub(crate) fn is_left_by(&self, replaced: &str, pasted: &str) -> bool {
        let has_more =
            self.part.is_some() || *self.lesson() != Lesson::default() || !self.arguments().values.is_empty();
        if !has_more {
            return false;
        }
        let brings_run_lines = run_lines(pasted).next().is_some() && !run_lines(pasted).eq(run_lines(replaced));
        let has_parts = [PART_MARKER, "```", "~~~"].iter().any(|marker| pasted.contains(marker));
        let is_test_file = self.part.is_some() && (has_parts || brings_run_lines);
        let mut names: Vec<_> = symbols(replaced).collect();
        names.sort_unstable();
        let is_stranger =
            symbols(pasted).next().is_some() && !symbols(pasted).any(|name| names.binary_search(&name).is_ok());
        is_test_file || is_stranger || reads_as_log(pasted) != reads_as_log(replaced)
    }

    /// The lesson's title, or else the first words of the source.
    pub(crate) fn title(&self) -> String {
        let lines = self.lesson().title.lines().chain(self.source().lines());
        let first = lines.map(|line| line.trim_start_matches(['/', ' ']).trim()).find(|line| !line.is_empty());
        first.unwrap_or("An empty program").chars().take(120).collect()
    }

    fn range(&self) -> Range<usize> {
        self.part.clone().unwrap_or(0..self.file().len())
    }
}

/// Every header of a dump has these words.
const DUMP_HEADER: &str = "IR Dump";

/// Most programs are told from a log by one quick search, which matters since each keystroke asks.
fn reads_as_log(text: &str) -> bool {
    text.contains(DUMP_HEADER) && is_dump_log(text)
}

fn takes_passes(text: &str) -> bool {
    !reads_as_log(text) && !is_pair(text)
}

fn run_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| line.contains("RUN:"))
}

/// The names after each `@` outside comments.
fn symbols(text: &str) -> impl Iterator<Item = &str> {
    let code = text.lines().filter_map(|line| line.split("//").next());
    let after_signs = code.flat_map(|line| line.split('@').skip(1));
    after_signs
        .filter_map(|rest| rest.split(['(', ')', ' ', ':', ',', '{', '}', '[', ']']).next())
        .filter(|name| !name.is_empty())
}

/// The editor does the same to its copy, and offsets must mean the same in both.
fn with_plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}
