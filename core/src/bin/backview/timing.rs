//! `--mlir-timing`: how long reading, each pass and printing took, in the layout of mlir-opt's report.

use std::fmt::Write;
use std::time::{Duration, Instant};

#[derive(Default)]
pub struct Stopwatch {
    /// Each phase, with the time that it has taken in all parts of the file.
    phases: Vec<(String, Duration)>,
    /// The position of the phase that is under way, and when it began.
    running: Option<(usize, Instant)>,
}

impl Stopwatch {
    /// Ends the phase that is under way, and starts the one called `name`.
    pub fn start(&mut self, name: &str) {
        self.stop();
        let position = self.phases.iter().position(|phase| phase.0 == name).unwrap_or(self.phases.len());
        self.phases.extend((position == self.phases.len()).then(|| (name.to_owned(), Duration::ZERO)));
        self.running = Some((position, Instant::now()));
    }

    fn stop(&mut self) {
        if let Some((position, start)) = self.running.take() {
            self.phases[position].1 += start.elapsed();
        }
    }

    pub fn report(&mut self) -> String {
        self.stop();
        let (total, rule) =
            (self.phases.iter().map(|phase| phase.1).sum::<Duration>(), format!("==={}===", "-".repeat(73)));
        let mut report = format!("{rule}\n{:25}... Execution time report ...\n{rule}\n", "");
        _ = write!(
            report,
            "  Total Execution Time: {:.4} seconds\n\n  ----Wall Time----  ----Name----\n",
            total.as_secs_f64()
        );
        for (name, time) in self.phases.iter().map(|phase| (&phase.0[..], phase.1)).chain([("Total", total)]) {
            let share = 100.0 * time.div_duration_f64(total.max(Duration::from_nanos(1)));
            _ = writeln!(report, "{:10.4} ({share:5.1}%)  {name}", time.as_secs_f64());
        }
        report
    }
}
