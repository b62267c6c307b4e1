//! What an editor needs: hovers, the names to complete, and what a pasted file offers.

mod hover;
mod offers;
mod type_words;
mod vocabulary;

pub use hover::{Hover, hover, hover_with};
pub use offers::{Offers, offers};
pub use vocabulary::{OptionTerm, PassTerm, Preset, Term, Vocabulary, passes, vocabulary, vocabulary_with};
