//! A stable sort whose comparison may fail, and need not be consistent; Rust's own may panic on those.
//!
//! It finds the runs that are already in order, extends short ones by binary insertion, and merges neighbours.

/// Runs are extended to between half this length and this length.
const RUN: usize = 64;

/// Says whether the first operand belongs strictly before the second.
pub trait Precedes<T, E>: FnMut(T, T) -> Result<bool, E> {}

impl<T, E, F: FnMut(T, T) -> Result<bool, E>> Precedes<T, E> for F {}

/// Sorts `items`. After an error they may have been lost or repeated.
pub fn sort<T: Copy, E>(items: &mut [T], precedes: &mut impl Precedes<T, E>) -> Result<(), E> {
    let mut shortest = items.len();
    while shortest >= RUN {
        shortest = shortest.div_ceil(2);
    }
    let mut bounds = vec![0];
    let mut start = 0;
    while start < items.len() {
        start += make_run(&mut items[start..], shortest, precedes)?;
        bounds.push(start);
    }
    let mut left = Vec::new();
    while bounds.len() > 2 {
        for pair in bounds.windows(3).step_by(2) {
            merge(&mut items[pair[0]..pair[2]], pair[1] - pair[0], &mut left, precedes)?;
        }
        bounds = bounds[..bounds.len() - 1].iter().copied().step_by(2).chain([items.len()]).collect();
    }
    Ok(())
}

/// Puts at least the `shortest` first items in order, and says how many are.
fn make_run<T: Copy, E>(
    items: &mut [T],
    shortest: usize,
    precedes: &mut impl Precedes<T, E>,
) -> Result<usize, E> {
    if items.len() < 2 {
        return Ok(items.len());
    }
    let descending = precedes(items[1], items[0])?;
    let mut length = 2;
    while length < items.len() && precedes(items[length], items[length - 1])? == descending {
        length += 1;
    }
    if descending {
        items[..length].reverse();
    }
    while length < shortest.min(items.len()) {
        let (mut low, mut high) = (0, length);
        while low < high {
            let middle = low.midpoint(high);
            if precedes(items[length], items[middle])? { high = middle } else { low = middle + 1 }
        }
        length += 1;
        items[low..length].rotate_right(1);
    }
    Ok(length)
}

fn merge<T: Copy, E>(
    items: &mut [T],
    middle: usize,
    left: &mut Vec<T>,
    precedes: &mut impl Precedes<T, E>,
) -> Result<(), E> {
    if !precedes(items[middle], items[middle - 1])? {
        return Ok(());
    }
    left.clear();
    left.extend_from_slice(&items[..middle]);
    let (mut to, mut right) = (0, middle);
    for &item in left.iter() {
        while right < items.len() && precedes(items[right], item)? {
            items[to] = items[right];
            (to, right) = (to + 1, right + 1);
        }
        items[to] = item;
        to += 1;
    }
    Ok(())
}
