//! The workspace in a simulated browser.

mod browser;
mod files;
mod notes;
mod random;
mod scenarios;
mod stored;
