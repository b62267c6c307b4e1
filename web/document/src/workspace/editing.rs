//! Changing the open document.

use backview::playground::link::Lesson;
use backview::playground::page::Part;
use backview::playground::{Arguments, ENTRY_POINT, Selection, ViewSettings};

use super::Workspace;
use crate::document::Edit;
use crate::host::Host;
use crate::notes::Placement;
use crate::open::Open;

impl<H: Host> Workspace<H> {
    /// Takes the editor's new text. Pasting another program leaves the document, if that has parts, prose or arguments
    /// which would not fit it. Undo returns to it.
    pub fn edit_source(&mut self, text: &str, edit: Edit) {
        let cleared = self.cleared.take();
        let replaced = cleared.as_deref().unwrap_or(self.document().source());
        if edit == Edit::Replacement && self.document().is_left_by(replaced, text) {
            if let Some(cleared) = cleared {
                self.open.document.set_source(&cleared, Edit::Undo);
                self.open.save_edit(&mut self.store);
            }
            let mut next = self.document().successor(text);
            next.state.view = self.document().view();
            self.switch_to(Open::new(next));
            return self.save_edit();
        }
        let is_undone = |left: &Open<H>| edit == Edit::Undo && left.document.source() == text;
        if let Some(index) = self.left.iter().rposition(is_undone) {
            let left = self.left.remove(index);
            self.switch_to(left);
            return self.save_entry();
        }
        if text.trim().is_empty() {
            self.cleared = Some(replaced.to_owned());
        }
        self.open.document.set_source(text, edit);
        self.save_work();
    }

    pub fn edit_pipeline(&mut self, text: String) {
        self.open.document.state.pipeline = text;
        self.save_work();
    }

    pub fn edit_lesson(&mut self, lesson: Lesson) {
        self.open.document.state.lesson = lesson;
        self.save_edit();
    }

    /// Arguments that are all blank name no function either, so that nothing is left of them to misfit the next program.
    pub fn edit_arguments(&mut self, mut arguments: Arguments) {
        while arguments.values.pop_if(|value| value.is_empty()).is_some() {}
        if arguments.values.is_empty() {
            arguments.function.clear();
        }
        self.open.document.state.arguments = arguments;
        self.save_edit();
    }

    /// Opens a part of the file, or with `None` all of it. A part that an edit has since changed or moved is ignored.
    pub fn choose_part(&mut self, part: Option<&Part>) {
        if self.open.document.choose(part).is_some() {
            self.count_opening(None);
            self.count_load();
            self.write_address(None);
        }
    }

    /// Takes where the user is looking. That is no edit, so it starts no draft.
    pub fn look(&mut self, selection: Option<Selection>, view: ViewSettings, tab: &str) {
        let document = &mut self.open.document;
        self.is_address_stale |= (document.selection(), document.view(), document.tab()) != (selection, view, tab);
        document.select(selection);
        (document.state.view, document.state.tab) = (view, tab.to_owned());
    }

    /// Takes the function whose output the user wants to see. That is no edit either.
    pub fn choose_entry(&mut self, name: String) {
        self.open.document.state.entry = if name == ENTRY_POINT { String::new() } else { name };
        self.is_address_stale = true;
    }

    /// Shows the lesson's exercise at every step, or only at the last.
    pub fn set_exercising(&mut self, is_exercising: bool) {
        self.open.document.is_exercising = is_exercising;
        self.save_entry();
    }

    /// Ties each note to the step on which the last run has it. That is no edit either.
    pub fn tie_notes(&mut self, placements: &[Option<Placement>]) {
        for (note, placement) in self.open.document.state.lesson.notes.iter_mut().zip(placements) {
            placement.iter().for_each(|placement| placement.tie(note));
        }
    }

    pub(super) fn count_load(&mut self) {
        self.loads += 1;
        self.left.clear();
    }

    /// Opens a document in the place of this one, in the same entry and without the editor's noticing.
    fn switch_to(&mut self, next: Open<H>) {
        let mut left = std::mem::replace(&mut self.open, next);
        // No claim covers the base of a document that is in no entry.
        left.forget_base();
        self.store.outdate_claim();
        self.left.push(left);
        self.count_opening(self.document().selection());
    }

    /// Saves an edit of the program, a file or the pipeline, which in a lesson is work on its exercise.
    pub(super) fn save_work(&mut self) {
        self.open.document.is_exercising |= !self.document().lesson().exercise.is_empty();
        self.save_edit();
    }

    fn save_edit(&mut self) {
        (self.edits, self.made_with, self.is_address_stale) = (self.edits + 1, None, true);
        self.open.save_edit(&mut self.store);
        self.save_entry();
    }
}
