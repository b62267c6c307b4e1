//! What the page and its workers share.

pub mod decoder;
pub mod question;
