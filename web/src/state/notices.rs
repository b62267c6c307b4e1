//! Messages about the page itself, as opposed to diagnostics about the program.

use backview::playground::Severity;
use leptos::prelude::*;

/// What a notice is about. A new one replaces the last on its topic.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Topic {
    Download,
    Editor,
    Engine,
    /// The link, example, draft or file that was opened last.
    Opening,
    Storage,
}

#[derive(Clone, PartialEq)]
pub struct Notice {
    pub topic: Topic,
    pub severity: Severity,
    pub text: String,
}

#[derive(Clone, Copy, Default)]
pub struct Notices(RwSignal<Vec<Notice>>);

impl Notices {
    pub fn all(self) -> Vec<Notice> {
        self.0.get()
    }

    pub fn error(self, topic: Topic, text: String) {
        self.show(topic, Severity::Error, text);
    }

    pub fn show(self, topic: Topic, severity: Severity, text: String) {
        let notice = Notice { topic, severity, text };
        if !self.0.read_untracked().contains(&notice) {
            self.dismiss(topic);
            self.0.write().push(notice);
        }
    }

    pub fn dismiss(self, topic: Topic) {
        if self.0.read_untracked().iter().any(|notice| notice.topic == topic) {
            self.0.write().retain(|notice| notice.topic != topic);
        }
    }
}
