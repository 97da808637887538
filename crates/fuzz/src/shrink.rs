//! Making a module smaller, as a tree of S-expressions.
//!
//! The shrinker knows nearly nothing of WebAssembly. From the root down, it tries to delete each list, or to put a
//! constant or one of its own parts in its place. Most tries are invalid, which is quick to find out.

use anyhow::Result;

const CONSTANTS: [&str; 6] = [
    "(i32.const 0)",
    "(i64.const 0)",
    "(f32.const 0)",
    "(f64.const 0)",
    "(v128.const i64x2 0 0)",
    "(ref.null none)",
];

const LONGEST_RUN: usize = 4;

#[derive(Clone)]
enum Tree {
    Atom(String),
    List(Vec<Tree>),
}

/// A smaller text of which `is_interesting` holds. The last text that it accepted is the one given.
pub fn shrink(text: &str, mut is_interesting: impl FnMut(&str) -> Result<bool>) -> Result<String> {
    let mut root = parse(text);
    while shrink_below(&mut root, &mut Vec::new(), &mut is_interesting)? {}
    Ok(root.to_text(Some(0)))
}

/// Shrinks the items of the list that `path` leads to, and says whether any changed.
fn shrink_below(
    root: &mut Tree,
    path: &mut Vec<usize>,
    is_interesting: &mut impl FnMut(&str) -> Result<bool>,
) -> Result<bool> {
    let mut has_changed = false;
    // From the end, as later items use earlier ones.
    for index in (0..root.items_at(path).len()).rev() {
        let items = &root.items_at(path)[index..];
        // An instruction that is not folded can go only together with its operands.
        let runs = (2..=items.iter().take(LONGEST_RUN).take_while(|item| item.is_list()).count())
            .map(|run| (run, Vec::new()));
        let tries: Vec<_> =
            items[0].replacements().into_iter().map(|replacement| (1, replacement)).chain(runs).collect();
        for (count, replacement) in tries {
            let place = index..index + replacement.len();
            let original: Vec<_> = root.items_at(path).splice(index..index + count, replacement).collect();
            if is_interesting(&root.to_text(None))? {
                has_changed = true;
                break;
            }
            root.items_at(path).splice(place, original);
        }
    }
    for index in (0..root.items_at(path).len()).rev() {
        path.push(index);
        if root.items_at(&path[..path.len() - 1])[index].is_list() {
            has_changed |= shrink_below(root, path, is_interesting)?;
        }
        path.pop();
    }
    Ok(has_changed)
}

impl Tree {
    fn is_list(&self) -> bool {
        matches!(self, Self::List(_))
    }

    fn items_at(&mut self, path: &[usize]) -> &mut Vec<Tree> {
        let Self::List(items) = self else { unreachable!("a path leads through lists") };
        match path.split_first() {
            Some((&index, rest)) => items[index].items_at(rest),
            None => items,
        }
    }

    fn head(&self) -> &str {
        match self {
            Self::Atom(word) => word,
            Self::List(items) => items.first().map_or("", Self::head),
        }
    }

    /// Sequences that might stand for this, each simpler.
    fn replacements(&self) -> Vec<Vec<Tree>> {
        let Self::List(items) = self else { return Vec::new() };
        let mut replacements = vec![Vec::new()];
        let is_code =
            |tree: &&Tree| tree.is_list() && !["param", "result", "type", "local"].contains(&tree.head());
        if self.head().ends_with(".const")
            || ["ref.null", "func", "export"].contains(&self.head())
            || !is_code(&self)
        {
            return replacements;
        }
        replacements.extend(CONSTANTS.map(|constant| vec![parse(constant)]));
        let parts: Vec<Tree> = items.iter().filter(is_code).cloned().collect();
        replacements.extend(parts.iter().map(|part| match part {
            Self::List(arm) if ["then", "else"].contains(&part.head()) => arm[1..].to_vec(),
            _ => vec![part.clone()],
        }));
        // The part of a part, as a statement may be among the operands of an expression.
        for part in &parts {
            let Self::List(inner) = part else { continue };
            replacements.extend(inner.iter().filter(is_code).map(|inner| vec![inner.clone()]));
        }
        replacements.extend((parts.len() > 1).then_some(parts));
        replacements
    }

    /// On one line, or with `indent`, on as many as it needs.
    fn to_text(&self, indent: Option<usize>) -> String {
        let mut text = String::new();
        self.write(indent, &mut text);
        text
    }

    fn write(&self, indent: Option<usize>, text: &mut String) {
        let items = match self {
            Self::Atom(word) => return text.push_str(word),
            Self::List(items) => items,
        };
        let indent = indent.filter(|indent| indent + self.to_text(None).len() > 110).map(|indent| indent + 2);
        text.push('(');
        for (index, item) in items.iter().enumerate() {
            match indent {
                Some(indent) if item.is_list() => text.push_str(&format!("\n{:indent$}", "")),
                _ if index > 0 => text.push(' '),
                _ => {}
            }
            item.write(indent, text);
        }
        text.push(')');
    }
}

/// Reads the first list of a well-formed text, without its comments.
fn parse(mut text: &str) -> Tree {
    let mut open: Vec<Vec<Tree>> = Vec::new();
    loop {
        text = text.trim_start();
        let past = |end: &str| text.find(end).map_or(text.len(), |start| start + end.len());
        let length = match text.as_bytes() {
            [b';', b';', ..] => past("\n"),
            [b'(', b';', ..] => past(";)"),
            [b'(', ..] => {
                open.push(Vec::new());
                1
            }
            [b')', ..] => {
                let list = Tree::List(open.pop().expect("a list is open"));
                let Some(outer) = open.last_mut() else { return list };
                outer.push(list);
                1
            }
            _ => {
                let length = atom_length(text);
                assert!(length > 0, "the text ends inside a list");
                open.last_mut().expect("a list is open").push(Tree::Atom(text[..length].into()));
                length
            }
        };
        text = &text[length..];
    }
}

fn atom_length(text: &str) -> usize {
    let (mut is_quoted, mut is_escaped) = (false, false);
    let end = text.bytes().position(|byte| {
        is_quoted ^= byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        !is_quoted && b"() \n".contains(&byte)
    });
    end.unwrap_or(text.len())
}

#[test]
fn only_what_matters_is_left() {
    let text = r#";; A comment.
        (module (memory (;0;) 1) (data (i32.const 0) "a) \"(b")
            (func (param i32) (result i32)
                (if (local.get 0) (then (i32.store (i32.const 8) (i32.clz (i32.add (local.get 0) (i32.const 1))))))
                (i32.const 5)))"#;
    let is_interesting = |text: &str| {
        let is_valid = wat::parse_str(text).is_ok_and(|binary| wasmparser::validate(&binary).is_ok());
        Ok(is_valid && text.contains("i32.clz"))
    };
    let small = shrink(text, is_interesting).unwrap();
    assert!(is_interesting(&small).unwrap() && small.len() < 120, "{small}");
    assert!(!small.contains("data") && !small.contains("if") && !small.contains("i32.add"), "{small}");
}
