//! A comparison as text, in the manner of `diff -u`.

use std::fmt::Write;
use std::ops::Range;

use super::{Change, Comparison, Sheet};

const CONTEXT: usize = 2;

impl Comparison {
    /// Touched lines after `-` or `+` and labelled lines, with a little of what is around them.
    pub fn unified(&self) -> String {
        let (mut text, total) = (String::new(), self.changes.len());
        let mut hunks: Vec<Range<usize>> = Vec::new();
        for row in (0..total).filter(|&row| self.is_touched(row) || self.is_labelled(row)) {
            let wanted = row.saturating_sub(CONTEXT)..total.min(row + 1 + CONTEXT);
            match hunks.last_mut() {
                Some(last) if wanted.start <= last.end + 1 => last.end = wanted.end,
                _ => hunks.push(wanted),
            }
        }
        for hunk in hunks {
            text += if text.is_empty() { "" } else { "  ...\n" };
            let rows: Vec<usize> = hunk.collect();
            for run in rows.chunk_by(|&a, &b| self.is_touched(a) && self.is_touched(b)) {
                for &row in run.iter().filter(|&&row| self.is_touched(row)) {
                    self.write_line(
                        &mut text,
                        '-',
                        &self.before,
                        self.alignment.rows[row].before,
                        self.changes[row][0],
                    );
                }
                for &row in run {
                    let sign = if self.is_touched(row) { '+' } else { ' ' };
                    self.write_line(&mut text, sign, &self.after, self.alignment.rows[row].after, self.changes[row][1]);
                }
            }
        }
        text
    }

    fn is_labelled(&self, row: usize) -> bool {
        let key = self.alignment.rows[row].after.map(|line| self.after.lines[line].key);
        key.is_some_and(|key| key.ordinal == 0 && self.remarks.labels.contains_key(&key.subject))
    }

    fn write_line(&self, text: &mut String, sign: char, sheet: &Sheet, line: Option<usize>, change: Option<Change>) {
        let Some(line) = line else { return };
        let key = sheet.lines[line].key;
        let is_labelled = sign != '-' || change == Some(Change::Removed);
        let label = self.remarks.labels.get(&key.subject).copied().filter(|_| is_labelled);
        let remark = label.or((change == Some(Change::Moved)).then_some("moved")).filter(|_| key.ordinal == 0);
        let remark = remark.map_or(String::new(), |remark| format!("  // {remark}"));
        let _ = writeln!(text, "{sign} {}{remark}", sheet.line_text(line));
    }
}
