//! Finding the function that a user means.

use crate::Searchable;
use seaglass_ir::FunctionId;
use seaglass_runtime::Escaped;
use std::fmt;

const MOST_SUGGESTIONS: usize = 10;

/// A name that stands for no function with a body, or for several.
#[derive(Debug)]
pub struct NotFound {
    problem: String,
    /// The functions that the user may have meant, best first.
    suggestions: Vec<(FunctionId, String)>,
}

/// The function with this name, or else with this number. Parameters that are part of a name may be left out.
pub fn find(subject: &dyn Searchable, wanted: &str) -> Result<FunctionId, NotFound> {
    let names = subject.names();
    let matching = |part: fn(&str) -> &str| {
        let mut found: Vec<_> =
            names.iter().filter(|(_, name)| part(name) == wanted).map(|it| it.0).collect();
        found.sort_unstable();
        found.dedup();
        (!found.is_empty()).then_some(found)
    };
    let number = || wanted.strip_prefix('f').unwrap_or(wanted).parse().ok().map(|it| vec![FunctionId(it)]);
    let found = matching(|name| name).or_else(number).or_else(|| matching(without_parameters));
    let quoted = format!("`{}`", Escaped(wanted));
    let (problem, mut suggestions) = match found.as_deref() {
        Some(&[function]) if subject.has_body(function) => return Ok(function),
        Some([_]) => (format!("{quoted} is not a function that this file defines"), Vec::new()),
        Some(several) => {
            let labelled = several.iter().map(|&function| (function, subject.label(function)));
            let problem = format!("{} functions are called {quoted}; give the number of one:", several.len());
            (problem, labelled.take(MOST_SUGGESTIONS).collect())
        }
        None => {
            let near = near_matches(subject, names, wanted);
            let advice = if near.is_empty() { "; give its name or number" } else { "; the nearest are:" };
            (format!("no function is called {quoted}{advice}"), near)
        }
    };
    suggestions.truncate(MOST_SUGGESTIONS);
    Err(NotFound { problem, suggestions })
}

fn without_parameters(name: &str) -> &str {
    name.split_once('(').map_or(name, |(name, _)| name)
}

/// Names that contain the wanted one, and then those that a few slips of the finger would turn into it.
fn near_matches(
    subject: &dyn Searchable,
    names: Vec<(FunctionId, String)>,
    wanted: &str,
) -> Vec<(FunctionId, String)> {
    let wanted = wanted.to_lowercase();
    let most_slips = (wanted.len() / 3).clamp(1, 4);
    let slips = |name: &str| {
        let is_close = name.len().abs_diff(wanted.len()) <= most_slips;
        is_close.then(|| strsim::osa_distance(name, &wanted)).filter(|&slips| slips <= most_slips)
    };
    let distance = |name: &str| {
        let name = name.to_lowercase();
        let path = without_parameters(&name);
        let last = path.rsplit([':', '.', '/']).next().unwrap_or(path);
        name.contains(&wanted).then_some(0).or_else(|| slips(path)).or_else(|| slips(last))
    };
    let mut near: Vec<_> = names
        .into_iter()
        .filter(|&(function, _)| subject.has_body(function))
        .filter_map(|(function, name)| Some((function, (distance(&name)?, name.len()), name)))
        .collect();
    near.sort_unstable();
    near.dedup_by_key(|&mut (function, ..)| function);
    near.sort_by_key(|&(_, distance, _)| distance);
    near.into_iter().map(|(function, _, name)| (function, name)).collect()
}

impl fmt::Display for NotFound {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.problem)?;
        self.suggestions
            .iter()
            .try_for_each(|(function, name)| write!(f, "\n{:>8}  {}", function.0, Escaped(name)))
    }
}

impl std::error::Error for NotFound {}
