//! The stored form of a document, as a draft or as an entry of a tab's history.
//!
//! A record is small enough to write at each keystroke. That of a large program names a *base*, an earlier version of
//! the text in the database, and holds only the stretch in which the text differs from it. There the text is that of the
//! program and of the files beside it, one after another.

use backview::playground::link::State;
use serde::{Deserialize, Serialize};

use crate::document::Document;

/// The format of a record that holds all of its text. Earlier releases wrote it too, with `saved` and `state` alone.
const WHOLE: u32 = 1;
/// The format of a record with a base. Records in any other are left as they are, for the release that wrote them.
const BASED: u32 = 2;

/// Who wrote a version of a draft, and when, in milliseconds since 1970. Each opening of a document is a new writer.
pub(crate) type Version = (String, f64);

/// Fields are only ever added, and each has a default.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Record {
    format: u32,
    pub saved: f64,
    pub writer: String,
    /// The version that the writer started from.
    pub parent: Version,
    /// With a base, its `source` is what stands between the base's first `head` bytes and its last `tail`.
    state: State,
    /// The key of the base, or empty.
    pub base: String,
    head: usize,
    tail: usize,
    /// With a base, how many bytes at the end of the text are each file's. The files of `state` then have only names.
    file_lengths: Vec<usize>,
    /// What the list of drafts calls a record with a base.
    pub title: String,
    part: Option<(usize, usize)>,
    example: Option<String>,
    spare_pipeline: String,
    is_exercising: bool,
    /// In an entry: the key of the document's draft, or empty.
    pub draft: String,
    /// In an entry: whether this tab made that version of the draft.
    pub is_author: bool,
    /// In an entry: whether storage had not taken that version.
    pub is_unsaved: bool,
}

/// A row in the list of drafts.
#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    pub key: String,
    pub title: String,
    /// Milliseconds since 1970.
    pub saved: f64,
    pub pipeline: String,
    /// The length of all its texts. That of a log which is too large for the editor is 0.
    pub bytes: usize,
    /// Whether storage has not taken it, so that it lasts only as long as the tab.
    pub is_unsaved: bool,
}

impl Record {
    /// `base` has the key and the text of the base, if there is one.
    pub fn of(document: &Document, base: Option<(&str, &str)>) -> Record {
        let (mut state, mut file_lengths, mut ends) = (document.state_with(""), Vec::new(), (0, 0));
        if let Some((_, base)) = base {
            let text = document.all_text();
            ends = shared_ends(base, &text);
            state.source = text[ends.0..text.len() - ends.1].to_owned();
            file_lengths.extend(state.files.iter_mut().map(|file| std::mem::take(&mut file.text).len()));
        } else {
            state.source = document.file().to_owned();
        }
        let (head, tail) = ends;
        Record {
            format: if base.is_some() { BASED } else { WHOLE },
            state,
            file_lengths,
            base: base.map_or("", |(key, _)| key).to_owned(),
            head,
            tail,
            title: document.title(),
            part: document.part.as_ref().map(|part| (part.start, part.end)),
            example: document.example.clone(),
            spare_pipeline: document.spare_pipeline.clone(),
            is_exercising: document.is_exercising,
            ..Record::default()
        }
    }

    pub fn parse(json: &str) -> Option<Record> {
        let record: Record = serde_json::from_slice(json.as_bytes()).ok()?;
        (record.format == if record.base.is_empty() { WHOLE } else { BASED }).then_some(record)
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a record holds only strings, numbers and flags")
    }

    /// How many bytes of the text the record itself holds.
    pub fn own_bytes(&self) -> usize {
        self.state.files.iter().fold(self.state.source.len(), |bytes, file| bytes + file.text.len())
    }

    /// The record with all of its text in it. It is `None` if `base` is not the text that the record was made from.
    pub fn without_base(&self, base: &str) -> Option<Record> {
        let mut whole = Record { format: WHOLE, base: String::new(), head: 0, tail: 0, ..self.clone() };
        let (head, tail) = (base.get(..self.head)?, base.get(base.len().checked_sub(self.tail)?..)?);
        whole.state.source = [head, &self.state.source, tail].concat();
        let State { source, files, .. } = &mut whole.state;
        for (file, length) in files.iter_mut().zip(std::mem::take(&mut whole.file_lengths)).rev() {
            file.text = source.split_off(source.len().checked_sub(length).filter(|&at| source.is_char_boundary(at))?);
        }
        Some(whole)
    }

    /// The document, given the text of the base or else an empty one.
    pub fn document(&self, base: &str) -> Option<Document> {
        let Record { state, part, example, spare_pipeline, is_exercising, .. } = self.without_base(base)?;
        let plain = Document::new(state);
        let part = part.map(|(start, end)| start..end).filter(|part| plain.file().get(part.clone()).is_some());
        Some(Document { part, example, spare_pipeline, is_exercising, ..plain })
    }

    pub fn version(&self) -> Version {
        (self.writer.clone(), self.saved)
    }

    /// Whether this record has all the edits of `stored`, or has knowingly changed them.
    ///
    /// A draft with no writer is from an earlier release, where a tab that is still open may go on writing to it.
    pub fn may_replace(&self, stored: &Record) -> bool {
        let covers = |writer: &str, saved: f64| stored.writer == writer && stored.saved <= saved;
        !stored.writer.is_empty() && (covers(&self.writer, self.saved) || covers(&self.parent.0, self.parent.1))
    }

    pub fn into_draft(self, key: String, is_unsaved: bool) -> Draft {
        let bytes = self.head.saturating_add(self.tail).saturating_add(self.own_bytes());
        let (saved, pipeline) = (self.saved, self.state.pipeline.clone());
        let title = if self.title.is_empty() { Document::new(self.state).title() } else { self.title };
        Draft { key, title, saved, pipeline, bytes, is_unsaved }
    }
}

/// How many bytes the two texts share at their start, and how many more at their end.
fn shared_ends(old: &str, new: &str) -> (usize, usize) {
    /// Comparing a block at a time is many times as fast as comparing bytes.
    const BLOCK: usize = 256;
    let shared = |(old, new): &(&[u8], &[u8])| old == new;
    let starts = old.as_bytes().chunks(BLOCK).zip(new.as_bytes().chunks(BLOCK));
    let head = new.floor_char_boundary(starts.take_while(shared).map(|(block, _)| block.len()).sum());
    let ends = old.as_bytes()[head..].rchunks(BLOCK).zip(new.as_bytes()[head..].rchunks(BLOCK));
    let tail: usize = ends.take_while(shared).map(|(block, _)| block.len()).sum();
    (head, new.len() - new.ceil_char_boundary(new.len() - tail))
}
