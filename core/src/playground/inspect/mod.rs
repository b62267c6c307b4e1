//! Closer looks at a recording: the life of an op, the rewrites that pass it by, a function's control flow.

mod attempts;
mod flow;
mod history;
