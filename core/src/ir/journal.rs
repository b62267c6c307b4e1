//! History. Editing a row logs the old row, and swapping the two is both undo and redo.
//!
//! Tables do not depend on each other's order of edits, so each keeps its own log, and a point in
//! time is the length of every log. A new row needs no entry: nothing leads to it yet.

use std::ops::Index;

use super::{Block, Entity, Ir, Op, Value, ValueDef};

const TABLES: usize = 15;

/// A point in the history of an [`Ir`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mark([u32; TABLES]);

/// What was edited between two marks. An entry may repeat, and may be unlinked at either mark.
#[derive(Default)]
pub struct Touched {
    /// Ops that were inserted, moved or erased.
    pub placed: Vec<Op>,
    /// Ops whose operands, successors, attributes or result types were set.
    pub edited: Vec<Op>,
    /// Blocks that were inserted, moved or erased, or whose arguments changed.
    pub blocks: Vec<Block>,
    /// Values whose type, name or position was set.
    pub values: Vec<Value>,
}

impl Ir {
    /// From now on, edits can be undone.
    pub fn start_recording(&mut self) {
        self.logs_mut().into_iter().for_each(Journaled::start_recording);
    }

    pub fn is_recording(&self) -> bool {
        self.ops.recording
    }

    pub fn mark(&mut self) -> Mark {
        Mark(self.logs_mut().map(|log| log.position()))
    }

    /// Makes the program what it was at `mark`, earlier or later. An edit after seeking back drops the later history.
    pub fn seek(&mut self, mark: Mark) {
        for (log, position) in self.logs_mut().into_iter().zip(mark.0) {
            log.seek(position as usize);
        }
        self.order.forget();
    }

    /// Runs `edit` and undoes it, at any point of a recorded history, and leaves that history whole.
    pub fn try_out<T>(&mut self, edit: impl FnOnce(&mut Ir) -> T) -> T {
        let now = self.mark();
        self.logs_mut().into_iter().for_each(Journaled::shelve_future);
        let outcome = edit(self);
        self.seek(now);
        self.logs_mut().into_iter().for_each(Journaled::restore_future);
        outcome
    }

    pub fn touched(&self, from: Mark, to: Mark) -> Touched {
        let span = |table: usize| from.0[table] as usize..to.0[table] as usize;
        let [ops, places, blocks, values, operands, successors] = std::array::from_fn(span);
        let mut touched = Touched {
            placed: self.op_places.edited(places).collect(),
            edited: self.ops.edited(ops).collect(),
            blocks: self.blocks.edited(blocks).collect(),
            values: self.values.edited(values).collect(),
        };
        touched.edited.extend(self.operands.targets.edited(operands).map(|slot| self.user(slot)));
        touched.edited.extend(self.successors.targets.edited(successors).map(|edge| self.edge_source(edge)));
        for &value in &touched.values {
            match self.value_def(value) {
                ValueDef::Result(op, _) => touched.edited.push(op),
                ValueDef::Argument(block, _) => touched.blocks.push(block),
            }
        }
        touched
    }

    /// The bytes of all ops, blocks, values and uses that there have been, and of their history.
    pub fn footprint(&mut self) -> usize {
        let tables: usize = self.logs_mut().map(|log| log.bytes()).iter().sum();
        let owners = self.operands.owners.len() + self.successors.owners.len();
        tables + owners * size_of::<Op>() + self.value_pool.bytes() + self.region_pool.bytes()
    }

    /// Whether anything was edited since this was last asked, recorded or not.
    pub fn take_edited(&mut self) -> bool {
        self.logs_mut().map(|log| log.take_edited()).contains(&true)
    }

    /// Every table that keeps a log. `touched` relies on the order of the first six.
    fn logs_mut(&mut self) -> [&mut dyn Journaled; TABLES] {
        [
            &mut self.ops,
            &mut self.op_places,
            &mut self.blocks,
            &mut self.values,
            &mut self.operands.targets,
            &mut self.successors.targets,
            &mut self.region_owners,
            &mut self.op_lists.links,
            &mut self.op_lists.ends,
            &mut self.block_lists.links,
            &mut self.block_lists.ends,
            &mut self.operands.lists.links,
            &mut self.operands.lists.ends,
            &mut self.successors.lists.links,
            &mut self.successors.lists.ends,
        ]
    }
}

/// Rows behind ids. [`Table::edit`] is the only way to change one.
pub(super) struct Table<K, Row> {
    rows: Vec<Row>,
    /// Before `position`, what each edit overwrote; after it, what each undone edit wrote.
    log: Vec<(K, Row)>,
    position: usize,
    /// The undone edits, while others are being tried out.
    shelved: Vec<(K, Row)>,
    recording: bool,
    /// Whether a row was added or edited since this was last asked.
    is_edited: bool,
}

impl<K, Row> Default for Table<K, Row> {
    fn default() -> Self {
        Table {
            rows: Vec::new(),
            log: Vec::new(),
            position: 0,
            shelved: Vec::new(),
            recording: false,
            is_edited: false,
        }
    }
}

impl<K: Entity, Row: Copy> Table<K, Row> {
    #[inline]
    pub(super) fn push(&mut self, row: Row) -> K {
        self.is_edited = true;
        self.rows.push(row);
        K::from_index(self.rows.len() - 1)
    }

    pub(super) fn reserve(&mut self, rows: usize) {
        self.rows.reserve(rows);
    }

    pub(super) fn edit(&mut self, key: K) -> &mut Row {
        self.is_edited = true;
        if self.recording {
            self.log_row(key);
        }
        &mut self.rows[key.index()]
    }

    #[cold]
    #[inline(never)]
    fn log_row(&mut self, key: K) {
        self.log.truncate(self.position);
        self.log.push((key, self.rows[key.index()]));
        self.position += 1;
    }

    pub(super) fn rows(&self) -> &[Row] {
        &self.rows
    }

    fn edited(&self, span: std::ops::Range<usize>) -> impl Iterator<Item = K> {
        self.log[span].iter().map(|entry| entry.0)
    }
}

impl<K: Entity, Row> Index<K> for Table<K, Row> {
    type Output = Row;

    fn index(&self, key: K) -> &Row {
        &self.rows[key.index()]
    }
}

trait Journaled {
    fn start_recording(&mut self);
    fn take_edited(&mut self) -> bool;
    fn position(&self) -> u32;
    /// The memory that the log and the rows take.
    fn bytes(&self) -> usize;
    fn seek(&mut self, position: usize);
    fn shelve_future(&mut self);
    fn restore_future(&mut self);
}

impl<K: Entity, Row> Journaled for Table<K, Row> {
    fn start_recording(&mut self) {
        self.recording = true;
    }

    fn take_edited(&mut self) -> bool {
        std::mem::take(&mut self.is_edited)
    }

    fn position(&self) -> u32 {
        self.position as u32
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.rows[..]) + size_of_val(&self.log[..])
    }

    fn seek(&mut self, position: usize) {
        let swap = |(key, row): &mut (K, Row)| std::mem::swap(&mut self.rows[key.index()], row);
        if position < self.position {
            self.log[position..self.position].iter_mut().rev().for_each(swap);
        } else {
            self.log[self.position..position].iter_mut().for_each(swap);
        }
        self.position = position;
    }

    fn shelve_future(&mut self) {
        self.shelved = self.log.split_off(self.position);
    }

    fn restore_future(&mut self) {
        self.log.truncate(self.position);
        self.log.append(&mut self.shelved);
    }
}
