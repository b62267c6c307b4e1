//! How IR is printed for the user.

use serde::{Deserialize, Serialize};

/// How IR is shown. The defaults are all `false`, so links that predate a setting keep their look.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct ViewSettings {
    /// Number values as MLIR does, instead of keeping the user's names.
    pub mlir_names: bool,
    /// Print ops in generic form.
    pub generic: bool,
    /// Print each op's location.
    pub locations: bool,
    /// Fold nothing away.
    pub all_lines: bool,
}

impl ViewSettings {
    /// The same, with [`mlir_names`](Self::mlir_names) set to `is_on`.
    pub fn with_mlir_names(self, is_on: bool) -> ViewSettings {
        ViewSettings { mlir_names: is_on, ..self }
    }

    /// The same, with [`generic`](Self::generic) set to `is_on`.
    pub fn with_generic(self, is_on: bool) -> ViewSettings {
        ViewSettings { generic: is_on, ..self }
    }

    /// The same, with [`locations`](Self::locations) set to `is_on`.
    pub fn with_locations(self, is_on: bool) -> ViewSettings {
        ViewSettings { locations: is_on, ..self }
    }

    /// The same, with [`all_lines`](Self::all_lines) set to `is_on`.
    pub fn with_all_lines(self, is_on: bool) -> ViewSettings {
        ViewSettings { all_lines: is_on, ..self }
    }
}
