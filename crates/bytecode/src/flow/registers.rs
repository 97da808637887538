//! Sets of registers, as rows of bits.

/// The most words that a table may have. A larger one stores nothing, and all its rows are full.
const MAX_WORDS: usize = 1 << 22;

/// A set of registers.
#[derive(Clone, Copy)]
pub struct Registers<'a> {
    /// `None` for all registers.
    words: Option<&'a [u64]>,
    count: u32,
}

impl<'a> Registers<'a> {
    pub fn contains(self, register: u32) -> bool {
        register < self.count && self.word(register / 64) >> (register % 64) & 1 != 0
    }

    /// In ascending order.
    pub fn iter(self) -> impl Iterator<Item = u32> + Clone + 'a {
        let members = (0..self.count.div_ceil(64)).flat_map(move |index| {
            let some = |word: u64| (word != 0).then_some(word);
            let rests = std::iter::successors(some(self.word(index)), move |word| some(word & (word - 1)));
            rests.map(move |word| index * 64 + word.trailing_zeros())
        });
        members.take_while(move |&register| register < self.count)
    }

    fn word(self, index: u32) -> u64 {
        self.words.map_or(u64::MAX, |words| words[index as usize])
    }
}

/// A list of sets of registers.
pub struct RegisterTable {
    words: Option<Vec<u64>>,
    count: u32,
}

impl RegisterTable {
    /// Empty sets, unless they would take too much room.
    pub(super) fn new(rows: usize, count: u32) -> Self {
        let words = rows.saturating_mul(count.div_ceil(64) as usize);
        Self { words: (words <= MAX_WORDS).then(|| vec![0; words]), count }
    }

    pub(super) fn full(count: u32) -> Self {
        Self { words: None, count }
    }

    pub(super) fn is_full(&self) -> bool {
        self.words.is_none()
    }

    fn width(&self) -> usize {
        self.count.div_ceil(64) as usize
    }

    pub fn row(&self, row: usize) -> Registers<'_> {
        let width = self.width();
        Registers {
            words: self.words.as_ref().map(|words| &words[row * width..][..width]),
            count: self.count,
        }
    }

    pub(super) fn set(&mut self, row: usize, register: u32, is_member: bool) {
        let index = row * self.width() + register as usize / 64;
        if let Some(words) = &mut self.words {
            words[index] = words[index] & !(1 << (register % 64)) | u64::from(is_member) << (register % 64);
        }
    }

    pub(super) fn clear(&mut self, row: usize) {
        let width = self.width();
        if let Some(words) = &mut self.words {
            words[row * width..][..width].fill(0);
        }
    }

    /// Adds the members of one row to another, and says whether any was new.
    pub(super) fn add_row(&mut self, to: usize, from: usize) -> bool {
        let width = self.width();
        let Some(words) = &mut self.words else { return false };
        let mut news = 0;
        for index in 0..width {
            let added = words[from * width + index];
            news |= added & !words[to * width + index];
            words[to * width + index] |= added;
        }
        news != 0
    }

    pub(super) fn add(&mut self, row: usize, registers: Registers) {
        let width = self.width();
        if let Some(words) = &mut self.words {
            (0..).zip(&mut words[row * width..][..width]).for_each(|(at, word)| *word |= registers.word(at));
        }
    }
}
