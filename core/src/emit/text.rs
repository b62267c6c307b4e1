//! The text of C, with the op that wrote each stretch of it.

use crate::ir::Op;

pub struct CText {
    pub text: String,
    /// Whether it uses anything that only C++ has.
    pub is_cpp: bool,
    /// Where each stretch starts.
    stretches: Vec<(usize, Op)>,
    pub(super) owner: Op,
    pub(super) indent: usize,
}

impl CText {
    pub(super) fn new(owner: Op) -> CText {
        CText { text: String::new(), is_cpp: false, stretches: vec![(0, owner)], owner, indent: 0 }
    }

    /// The whole text, in order, cut where its owner changes.
    pub fn stretches(&self) -> impl Iterator<Item = (&str, Op)> {
        let ends = self.stretches.iter().skip(1).map(|stretch| stretch.0).chain([self.text.len()]);
        let all = self.stretches.iter().zip(ends).map(|(&(start, op), end)| (&self.text[start..end], op));
        all.filter(|(text, _)| !text.is_empty())
    }

    /// Indents each line that is not empty.
    pub(super) fn push(&mut self, text: &str) {
        for line in text.split_inclusive('\n') {
            if self.text.ends_with('\n') && line != "\n" {
                self.text.extend(std::iter::repeat_n(' ', self.indent));
            }
            if self.stretches.last().is_some_and(|last| last.1 != self.owner) {
                self.stretches.push((self.text.len(), self.owner));
            }
            self.text.push_str(line);
        }
    }

    /// Leaves one empty line after what is there.
    pub(super) fn end_paragraph(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.push("\n");
        }
    }

    /// Adds `text` to the stretch that ends at `offset`, or at the very start to the first.
    pub(super) fn insert(&mut self, offset: usize, text: &str) {
        self.text.insert_str(offset, text);
        let later = self.stretches[1..].iter_mut().rev().take_while(|stretch| stretch.0 >= offset);
        later.for_each(|stretch| stretch.0 += text.len());
    }
}
