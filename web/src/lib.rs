//! The parts of the page that need no browser.

pub mod question;
