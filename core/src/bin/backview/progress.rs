//! Says on a terminal what a long run is doing. Where standard error is no terminal, nothing is shown.

use std::io::{self, IsTerminal};
use std::sync::OnceLock;
use std::time::Duration;

use backview::playground::Shrinker;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

/// A run that ends sooner shows nothing.
const DELAY: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(200);

static LINE: OnceLock<ProgressBar> = OnceLock::new();

/// Names the work that is now under way.
pub fn show(work: impl FnOnce() -> String) {
    if let Some(line) = LINE.get() {
        line.set_message(work());
    }
}

/// Lets `shrinker` work to its end, and says how far it has come.
pub fn shrink(shrinker: &mut Shrinker) {
    while shrinker.advance() {
        show(|| {
            format!("Shrinking: {} lines after {} tries", shrinker.best().source.lines().count(), shrinker.tries())
        });
    }
}

/// Starts the clock, which must not run while the input is being typed on the same terminal.
pub fn start() {
    if !io::stderr().is_terminal() || LINE.get().is_some() {
        return;
    }
    let style = ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}").expect("the template is valid");
    let line = LINE.get_or_init(|| ProgressBar::hidden().with_style(style).with_message("Reading"));
    std::thread::spawn(|| {
        std::thread::sleep(DELAY);
        line.set_draw_target(ProgressDrawTarget::stderr());
        while !line.is_finished() {
            line.tick();
            std::thread::sleep(TICK);
        }
    });
}

/// Takes the line away while `write` writes to the terminal.
pub fn suspend<T>(write: impl FnOnce() -> T) -> T {
    match LINE.get() {
        Some(line) => line.suspend(write),
        None => write(),
    }
}

/// Takes the line away for good.
pub fn finish() {
    LINE.get().into_iter().for_each(ProgressBar::finish_and_clear);
}
