//! The code buffer: labels, branches that are as short as they can be, alignment, constants and jump tables.
//!
//! Bytes of known length go straight in. Each branch and each alignment is a *gap* that takes no room until
//! the end, when all gaps get their lengths, and one copy makes the final code. So a place in the code is a
//! [`Mark`]: an offset, and the number of gaps before it.

use crate::isa::Isa;
use rustc_hash::FxHashMap;
use std::ops::Range;

/// After this many rounds of growing branches, all get their longest form.
const MOST_ROUNDS: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Label(u32);

#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub struct Mark {
    offset: u32,
    gaps: u32,
}

enum Filler<R> {
    Reach(R, Label),
    /// Pads to a multiple of the first number, unless that takes more bytes than the second.
    Alignment(u32, u32),
}

struct Gap<R> {
    offset: u32,
    length: u32,
    filler: Filler<R>,
}

pub(super) struct Buffer<I: Isa> {
    pub bytes: Vec<u8>,
    /// The place that alignment counts from. No alignment comes before it.
    pub origin: Mark,
    gaps: Vec<Gap<I::Reach>>,
    /// The total length of the gaps before each, and of all.
    shifts: Vec<u32>,
    labels: Vec<Mark>,
    references: Vec<(Mark, Label)>,
    constants: Vec<(u128, u32, Label)>,
    constant_labels: FxHashMap<(u128, u32), Label>,
    tables: Vec<(Label, Range<usize>)>,
    table_targets: Vec<Label>,
    /// The field of each table entry, with its table and target.
    entries: Vec<(Mark, Label, Label)>,
}

impl<I: Isa> Default for Buffer<I> {
    fn default() -> Self {
        let (bytes, gaps, shifts, labels, references) = Default::default();
        let (constants, constant_labels, tables, table_targets, entries) = Default::default();
        Self {
            bytes,
            origin: Mark::default(),
            gaps,
            shifts,
            labels,
            references,
            constants,
            constant_labels,
            tables,
            table_targets,
            entries,
        }
    }
}

impl<I: Isa> Buffer<I> {
    pub fn clear(&mut self) {
        self.bytes.clear();
        self.gaps.clear();
        self.labels.clear();
        self.references.clear();
        self.constants.clear();
        self.constant_labels.clear();
        self.tables.clear();
        self.table_targets.clear();
        self.entries.clear();
    }

    #[inline]
    pub fn mark(&self) -> Mark {
        Mark { offset: self.bytes.len() as u32, gaps: self.gaps.len() as u32 }
    }

    pub fn new_label(&mut self) -> Label {
        self.labels.push(Mark::default());
        Label(self.labels.len() as u32 - 1)
    }

    pub fn bind(&mut self, label: Label) {
        self.labels[label.0 as usize] = self.mark();
    }

    pub fn reach(&mut self, reach: I::Reach, label: Label) {
        let (offset, length) = (self.bytes.len() as u32, I::reach_length(reach, 0));
        self.gaps.push(Gap { offset, length, filler: Filler::Reach(reach, label) });
    }

    pub fn align(&mut self, multiple: u32, most_padding: u32) {
        let offset = self.bytes.len() as u32;
        self.gaps.push(Gap { offset, length: 0, filler: Filler::Alignment(multiple, most_padding) });
    }

    pub fn refer(&mut self, field: usize, label: Label) {
        self.references.push((Mark { offset: field as u32, ..self.mark() }, label));
    }

    pub fn constant(&mut self, bits: u128, size: u32) -> Label {
        if let Some(&label) = self.constant_labels.get(&(bits, size)) {
            return label;
        }
        let label = self.new_label();
        self.constants.push((bits, size, label));
        self.constant_labels.insert((bits, size), label);
        label
    }

    pub fn table(&mut self, targets: impl Iterator<Item = Label>) -> Label {
        let (label, start) = (self.new_label(), self.table_targets.len());
        self.table_targets.extend(targets);
        self.tables.push((label, start..self.table_targets.len()));
        label
    }

    /// Adds the constants, largest first so that all are aligned, and then the tables.
    fn append_data(&mut self) {
        self.constants.sort_by_key(|&(_, size, _)| std::cmp::Reverse(size));
        if let Some(size) = self.constants.first().map(|first| first.1).or(self.tables.first().map(|_| 4)) {
            self.align(size.min(16), size.min(16));
        }
        for index in 0..self.constants.len() {
            let (bits, size, label) = self.constants[index];
            self.bind(label);
            self.bytes.extend(&[bits.to_le_bytes(); 2].as_flattened()[..size as usize]);
        }
        for index in 0..self.tables.len() {
            let (table, targets) = self.tables[index].clone();
            self.bind(table);
            for target in targets {
                self.entries.push((self.mark(), table, self.table_targets[target]));
                self.bytes.extend([0; 4]);
            }
        }
    }

    /// The final offset of a mark, once the buffer is finished.
    #[inline]
    pub fn resolve(&self, mark: Mark) -> u32 {
        mark.offset + self.shifts[mark.gaps as usize]
    }

    #[inline]
    pub fn resolve_label(&self, label: Label) -> u32 {
        self.resolve(self.labels[label.0 as usize])
    }

    /// The offset of the first jump table, or else the end, once the buffer is finished.
    pub fn tables_start(&self) -> u32 {
        self.tables.first().map_or(self.resolve(self.mark()), |&(label, _)| self.resolve_label(label))
    }

    fn distance(&self, from: u32, to: Label) -> i64 {
        i64::from(self.resolve_label(to)) - i64::from(from)
    }

    fn sum_gaps(&mut self) {
        self.shifts.clear();
        let mut shift = 0;
        for gap in &mut self.gaps {
            self.shifts.push(shift);
            if let Filler::Alignment(multiple, most) = gap.filler {
                let origin = self.origin.offset + self.shifts[self.origin.gaps as usize];
                let padding = (gap.offset + shift).wrapping_sub(origin).wrapping_neg() % multiple;
                gap.length = if padding <= most { padding } else { 0 };
            }
            shift += gap.length;
        }
        self.shifts.push(shift);
    }

    /// Starts from the shortest branches, and lengthens those that do not reach until all do.
    fn size_gaps(&mut self) {
        for round in 0.. {
            self.sum_gaps();
            let mut has_grown = false;
            for index in 0..self.gaps.len() {
                let Gap { offset, length, filler: Filler::Reach(reach, label) } = self.gaps[index] else {
                    continue;
                };
                let distance = self.distance(offset + self.shifts[index], label);
                let needed =
                    I::reach_length(reach, if round < MOST_ROUNDS { distance } else { i32::MAX.into() });
                has_grown |= needed > length;
                self.gaps[index].length = needed.max(length);
            }
            if !has_grown {
                break;
            }
        }
    }

    pub fn finish(&mut self, code: &mut Vec<u8>) {
        self.append_data();
        self.size_gaps();
        code.reserve_exact(self.resolve(self.mark()) as usize);
        let mut copied = 0;
        for gap in &self.gaps {
            code.extend_from_slice(&self.bytes[copied..gap.offset as usize]);
            copied = gap.offset as usize;
            match gap.filler {
                Filler::Reach(reach, label) => {
                    let distance = self.distance(code.len() as u32, label);
                    I::write_reach(code, reach, distance, gap.length);
                }
                Filler::Alignment(..) => I::pad(code, gap.length),
            }
        }
        code.extend_from_slice(&self.bytes[copied..]);
        for &(field, label) in &self.references {
            let field = self.resolve(field);
            I::patch(&mut code[field as usize..], self.distance(field, label));
        }
        for &(field, table, target) in &self.entries {
            let entry = self.distance(self.resolve_label(table), target) as i32;
            code[self.resolve(field) as usize..][..4].copy_from_slice(&entry.to_le_bytes());
        }
    }
}
