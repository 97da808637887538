//! The order of `localeCompare`. It has the levels of the Unicode collation algorithm, and its order for ASCII
//! and for accented Latin letters; other characters follow by code point, and no locale changes anything.

use std::cmp::Ordering;
use std::sync::LazyLock;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// In order, before the digits and the letters.
const PUNCTUATION: &str = "\t\n\u{b}\u{c}\r _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$";
/// In order, before other marks: acute, grave, breve, circumflex, caron, ring, diaeresis, tilde.
const ACCENTS: &str = "\u{301}\u{300}\u{306}\u{302}\u{30c}\u{30a}\u{308}\u{303}";

/// What the weights of a character take.
pub const WEIGHT_SIZE: usize = 2 * size_of::<usize>() + 1;

/// The rank of each character of ASCII as a letter.
static ASCII_RANKS: LazyLock<[u8; 128]> = LazyLock::new(|| {
    std::array::from_fn(|code| rank(PUNCTUATION, char::from(code as u8).to_ascii_lowercase()) as u8)
});

pub struct Collation {
    /// Runs of digits compare as numbers.
    pub numeric: bool,
    pub accents: bool,
    pub case: bool,
}

/// The weights of the letters, of their accents and of their case; an earlier level outweighs all later ones.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Weights(Vec<usize>, Vec<usize>, Vec<bool>);

fn rank(order: &str, character: char) -> usize {
    order.find(character).unwrap_or(order.len() + character as usize) + 1
}

impl Collation {
    pub fn compare(&self, left: &str, right: &str) -> Ordering {
        self.weights(left).cmp(&self.weights(right))
    }

    /// The same for ASCII, if digits are not read as numbers.
    pub fn compare_ascii(&self, left: &[u8], right: &[u8]) -> Ordering {
        let ranks = &*ASCII_RANKS;
        let rank = |&byte: &u8| ranks[usize::from(byte)];
        let case = |byte: &u8| self.case && byte.is_ascii_uppercase();
        let letters = left.iter().map(rank).cmp(right.iter().map(rank));
        letters.then_with(|| left.iter().map(case).cmp(right.iter().map(case)))
    }

    fn weights(&self, text: &str) -> Weights {
        let Weights(mut letters, mut accents, mut cases) = Weights::default();
        let mut characters = text.nfd().peekable();
        while let Some(character) = characters.next() {
            if is_combining_mark(character) {
                accents.extend(self.accents.then(|| rank(ACCENTS, character)));
                continue;
            }
            if self.numeric && character.is_ascii_digit() {
                let rest = std::iter::from_fn(|| characters.next_if(char::is_ascii_digit));
                let digits: Vec<char> =
                    [character].into_iter().chain(rest).skip_while(|&d| d == '0').collect();
                letters.extend([rank(PUNCTUATION, '0'), digits.len()]);
                letters.extend(digits.into_iter().map(|digit| digit as usize));
            } else {
                letters.extend(character.to_lowercase().map(|letter| rank(PUNCTUATION, letter)));
            }
            accents.push(0);
            cases.push(self.case && character.is_uppercase());
        }
        Weights(letters, accents, cases)
    }
}
