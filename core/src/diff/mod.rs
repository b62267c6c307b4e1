//! What differs between two points of a run: line by line, and within a line token by token.

mod align;
mod changes;
mod comparison;
mod focus;
mod lines;
mod panes;
mod remarks;
mod rows;
mod sheet;
mod surroundings;
mod unified;
mod window;

pub use align::heaviest_rising;
pub use changes::outermost;
pub use comparison::{Change, Comparison, Tally};
pub use focus::Target;
pub use lines::{Line, Token};
pub use panes::{Comparable, PaneCache};
pub use remarks::Remarks;
pub use rows::{Fold, Hunk, Panes, PanesQuery, Row};
pub use sheet::{Lexeme, Role, Sheet, Subject, line_ranges};
pub use window::Window;
