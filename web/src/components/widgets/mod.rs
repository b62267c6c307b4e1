//! Parts that know nothing of the page's state.

mod buttons;
mod copy_button;
mod dialog;
mod drawn;
pub mod icon;
mod prose;
mod severity;
mod splitter;
mod windowed;

pub use buttons::{IconButton, TextButton};
pub use copy_button::CopyButton;
pub use dialog::Dialog;
pub use drawn::Drawn;
pub use icon::Icon;
pub use prose::{Prose, Sentence, counted};
pub use severity::SeverityMark;
pub use splitter::{Axis, Splitter};
pub use windowed::Windowed;
