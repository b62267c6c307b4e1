//! The exit statuses.

/// Clap exits with `Usage` by itself.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Done = 0,
    Failed = 1,
    Usage = 2,
    Differs = 3,
    Unknown = 4,
}

impl Status {
    /// The status of a run on several parts: a failure counts most, then a difference, then a doubt.
    pub fn and(self, other: Status) -> Status {
        let gravest_first = [Status::Usage, Status::Failed, Status::Differs, Status::Unknown];
        gravest_first.into_iter().find(|status| [self, other].contains(status)).unwrap_or(Status::Done)
    }
}
