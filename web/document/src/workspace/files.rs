//! Changing the files beside the program. A file is named by its position among them.

use backview::playground::{File, FileKind};

use super::Workspace;
use crate::files::{fault_in_name, new_file};
use crate::host::Host;

impl<H: Host> Workspace<H> {
    pub fn edit_file(&mut self, index: usize, text: String) {
        self.change_files(|files| _ = files.get_mut(index).map(|file| file.text = text));
    }

    /// Adds a file with a small example in it, as the last.
    pub fn add_file(&mut self, kind: FileKind) {
        self.change_files(|files| files.push(new_file(kind, files)));
    }

    /// An error is a sentence for the user, with code between backticks.
    pub fn rename_file(&mut self, index: usize, name: &str) -> Result<(), &'static str> {
        fault_in_name(name.trim(), index, self.document().files()).map_or(Ok(()), Err)?;
        self.change_files(|files| _ = files.get_mut(index).map(|file| file.name = name.trim().to_owned()));
        Ok(())
    }

    /// This can be undone until another document is opened.
    pub fn remove_file(&mut self, index: usize) {
        if let Some(file) = self.document().files().get(index) {
            self.removed.push((index, file.clone()));
            self.change_files(|files| _ = files.remove(index));
        }
    }

    /// The name of the file that [`restore_file`](Self::restore_file) would bring back.
    pub fn removed_file(&self) -> Option<&str> {
        self.removed.last().map(|(_, file)| file.name.as_str())
    }

    /// Brings back the file that was removed last. If its name has been taken since, it gets another.
    pub fn restore_file(&mut self) {
        let Some((index, mut file)) = self.removed.pop() else { return };
        self.change_files(|files| {
            while files.iter().any(|other| other.name == file.name) {
                file.name.insert_str(0, "old-");
            }
            files.insert(index.min(files.len()), file);
        });
    }

    pub(super) fn change_files(&mut self, change: impl FnOnce(&mut Vec<File>)) {
        let mut files = self.document().files().to_vec();
        change(&mut files);
        self.open.document.set_files(files);
        self.save_work();
    }
}
