//! Handing over the answers of one step together.
//!
//! Each answer that is drawn by itself costs a frame, and shows new panes beside an old reason for as long.

use std::time::Duration;

use futures::channel::oneshot;
use leptos::prelude::*;

use super::Answer;
use crate::browser::Delay;

/// The longest that an answer waits for the others.
const LONGEST_HOLD: Duration = Duration::from_millis(25);

#[derive(Clone, Copy, Default)]
pub struct Delivery {
    held: StoredValue<Vec<(oneshot::Sender<Answer>, Answer)>>,
    deadline: Delay,
}

impl Delivery {
    pub fn hold(self, asker: oneshot::Sender<Answer>, answer: Answer) {
        if self.held.read_value().is_empty() {
            self.deadline.start(LONGEST_HOLD, move || self.release());
        }
        self.held.write_value().push((asker, answer));
    }

    pub fn release(self) {
        self.deadline.cancel();
        for (asker, answer) in self.held.write_value().drain(..) {
            _ = asker.send(answer);
        }
    }
}
