//! Finds the method or the main class that a user means.

use std::collections::BTreeSet;
use std::sync::Arc;

use seaglass_runtime::{Choices, Escaped};

use crate::decode::{ClassPath, File, Flags};
use crate::link::java_name;

const MAXIMUM_SUPERCLASSES: usize = 256;

/// `Lcom/a/B;` for that, for `com.a.B` and for `com/a/B`.
pub fn class_descriptor(name: &str) -> String {
    if name.ends_with(';') || name.starts_with('[') {
        name.replace('.', "/")
    } else {
        format!("L{};", name.replace('.', "/"))
    }
}

/// The classes that have a `public static void main(String[])`, as in `com.a.B`.
pub fn main_classes(files: &[Arc<File>]) -> Vec<String> {
    let mut classes = BTreeSet::new();
    for file in files {
        let Some(main) = file.find_string("main") else { continue };
        let ids = (0..file.counts().methods).map(crate::decode::MethodId);
        for (id, method) in ids.map(|id| (id, file.method(id))).filter(|(_, method)| method.name == main) {
            if file.proto_text(method.proto) == "([Ljava/lang/String;)V"
                && let Some(Ok(members)) =
                    file.definition(method.class).map(|class| file.members(&file.class(class)))
                && let Some(defined) = members.direct_methods.iter().find(|defined| defined.id == id)
                && defined.flags.has(Flags::STATIC)
                && defined.flags.has(Flags::PUBLIC)
            {
                classes.insert(java_name(file.descriptor(method.class)));
            }
        }
    }
    classes.into_iter().collect()
}

/// Gives a method in smali's form. It may be one that the class path only calls, or one of the library.
///
/// `text` is as in smali or as `com.a.B.c`, and may end with as much of the signature as tells overloads apart.
/// For one of the class path's own, `B.c` or `c` is enough.
pub fn find_method(class_path: &ClassPath, library: &File, text: &str) -> Result<String, String> {
    let (path, signature) = text.split_at(text.find('(').unwrap_or(text.len()));
    let (class, name) = path.split_once("->").or_else(|| path.rsplit_once('.')).unwrap_or(("", path));
    let is_short = !class.contains(['.', '/', ';']);
    let class = class_descriptor(class);
    let selector = format!(";->{name}{}", if signature.is_empty() { "(" } else { signature });
    let own: Vec<&File> = class_path.files.iter().map(|file| &**file).collect();
    let superclass = |class: &&str| {
        let (file, id) =
            library.find_class(class).map(|id| (library, id)).or_else(|| class_path.find_class(class))?;
        Some(file.descriptor(file.class(id).superclass?))
    };
    for ancestor in std::iter::successors(Some(&*class), superclass).take(MAXIMUM_SUPERCLASSES) {
        // Of a library method's overloads, those that the program calls are the ones meant.
        for files in [&own[..], &[library]] {
            if let Some(method) = only_match(methods(files, ancestor), &selector, text)? {
                return Ok(method);
            }
        }
    }
    if is_short {
        let ending = format!("/{}", &class[1..]);
        let classes =
            own.iter().flat_map(|file| file.class_ids().map(|id| file.descriptor(file.class(id).ty)));
        let classes = classes.filter(|other| class == "L;" || other.ends_with(&ending));
        if let Some(method) =
            only_match(classes.flat_map(|class| methods(&own, class)).collect(), &selector, text)?
        {
            return Ok(method);
        } else if class == "L;" {
            let forms = "write it as com.a.B.c or, in quotes, as 'Lcom/a/B;->c(I)Ljava/lang/String;'";
            return Err(format!("there is no method `{}`; {forms}", Escaped(text)));
        }
    }
    let all: Vec<_> = methods(&own, &class).into_iter().chain(methods(&[library], &class)).collect();
    let alike: Vec<_> =
        all.iter().filter(|method| method.starts_with(&format!("{class}->{name}("))).cloned().collect();
    let (class, text) = (java_name(&class), Escaped(text));
    Err(match if alike.is_empty() { all } else { alike } {
        none if none.is_empty() => {
            format!("there is no method `{text}`, since there is no class {}", Escaped(&class))
        }
        others => format!("there is no method `{text}`; the class has:{}", Choices(&others)),
    })
}

/// The one of `methods` whose name and signature start as `selector` does, if any. `text` is what the user wrote.
fn only_match(methods: BTreeSet<String>, selector: &str, text: &str) -> Result<Option<String>, String> {
    let matches = |method: &String| method.find(';').is_some_and(|end| method[end..].starts_with(selector));
    let mut found: Vec<_> = methods.into_iter().filter(matches).collect();
    match found.len() {
        0 | 1 => Ok(found.pop()),
        count => Err(format!("{count} methods match `{}`; give one of:{}", Escaped(text), Choices(&found))),
    }
}

/// The methods of `class` that some file defines or calls.
fn methods(files: &[&File], class: &str) -> BTreeSet<String> {
    let ids = files.iter().filter_map(|file| Some((file, file.methods_of(file.find_type(class)?))));
    ids.flat_map(|(file, ids)| ids.map(|id| file.method_text(id))).collect()
}
