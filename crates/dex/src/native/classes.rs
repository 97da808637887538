//! The natives of `seaglass.Classes`: what reflection may learn of a class, and make of one.

use super::machine::mirror_or_null;
use super::prelude::*;
use crate::decode::{self, Annotations, Value, Visibility};
use crate::link::{self, Class, FailureKind, Linker};
use seaglass_ir::FunctionId;

natives! {
    "Lseaglass/Classes;" {
        fn find(thread, descriptor: Ref) -> Ref {
            match thread.linker().class(&thread.string(descriptor)?) {
                Ok(class) if class.is_hidden() => Ok(Ref::NULL),
                Err(failure) if failure.kind == FailureKind::NoClass => Ok(Ref::NULL),
                found => {
                    let class = found.and_then(link::complete).map_err(|failure| thread.fail(&failure))?;
                    thread.mirror(class)
                }
            }
        }

        fn descriptor(thread, class: Ref) -> Ref {
            let class = thread.mirrored(class)?;
            thread.new_string(&class.name)
        }

        fn flags(thread, class: Ref) -> u32 {
            Ok(thread.mirrored(class)?.flags.0)
        }

        fn is_library(thread, class: Ref) -> bool {
            Ok(thread.mirrored(class)?.is_library())
        }

        fn parent(thread, class: Ref) -> Ref {
            let class = thread.mirrored(class)?;
            mirror_or_null(thread, class.parent.as_deref())
        }

        fn component(thread, class: Ref) -> Ref {
            let class = thread.mirrored(class)?;
            mirror_or_null(thread, class.component.as_deref())
        }

        fn interfaces(thread, class: Ref) -> Ref {
            let (class, array) = (thread.mirrored(class)?, thread.linker().library_class("[Ljava/lang/Class;"));
            thread.new_references(Some(array), class.interfaces.iter(), |thread, interface| thread.mirror(interface))
        }

        fn array_of(thread, component: Ref) -> Ref {
            let component = thread.mirrored(component)?;
            mirror_or_null(thread, thread.linker().array_of(component).ok().map(|array| &**array))
        }

        fn is_subtype(thread, class: Ref, other: Ref) -> bool {
            Ok(thread.mirrored(class)?.is_subtype_of(thread.mirrored(other)?))
        }

        fn supertypes(thread, class: Ref) -> Ref {
            let class = thread.mirrored(class)?;
            let all = class.ancestry().chain(class.all_interfaces.iter().map(|interface| &**interface));
            thread.new_array(&all.map(|supertype| supertype.descriptor).collect::<Vec<_>>())
        }

        fn initialize(thread, class: Ref) {
            let class = thread.mirrored(class)?;
            thread.initialize(class)
        }

        fn has_static_initializer(thread, class: Ref) -> bool {
            Ok(thread.mirrored(class)?.initializer().is_some())
        }

        fn allocate(thread, class: Ref) -> Ref {
            let class = thread.mirrored(class)?;
            link::complete(class).map_err(|failure| thread.fail(&failure))?;
            if !class.can_be_instantiated() {
                return Err(thread.throw("Ljava/lang/InstantiationException;", &class.java_name()));
            }
            thread.initialize(class)?;
            thread.allocate(class, 0)
        }

        fn allocate_array(thread, class: Ref, length: i32) -> Ref {
            let class = thread.mirrored(class)?;
            thread.allocate_array(class.descriptor, length)
        }

        fn member_texts(thread, class: Ref, of_methods: bool) -> Ref {
            let class = thread.mirrored(class)?;
            let texts: Vec<&str> = match of_methods {
                true => {
                    let selectors = class.methods.iter().map(|method| &method.selector);
                    selectors.flat_map(|selector| [selector.name(), selector.signature()]).collect()
                }
                false => class.fields.iter().flat_map(|field| [&*field.name, &field.ty]).collect(),
            };
            thread.new_strings(&texts)
        }

        fn member_numbers(thread, class: Ref, of_methods: bool) -> Ref {
            let class = thread.mirrored(class)?;
            let numbers: Vec<u32> = match of_methods {
                true => class.methods.iter().flat_map(|method| [method.flags.0, method.function.0]).collect(),
                false => class.fields.iter().flat_map(|field| [field.flags.0, field.offset]).collect(),
            };
            thread.new_array(&numbers)
        }

        fn annotations(thread, class: Ref, letter: u32, place: u32) -> Ref {
            let class = thread.mirrored(class)?;
            let found = annotations(thread.linker(), class, letter as u8, place as usize);
            let malformed = "Ljava/lang/annotation/AnnotationFormatError;";
            let found = found.map_err(|error| thread.throw(malformed, &error.to_string()))?;
            thread.encode(class, &found.unwrap_or(Value::Array(Vec::new())))
        }

        fn define_proxy(thread, name: Ref, interfaces: Ref, functions: Ref) -> Ref {
            let linker = thread.linker();
            let interfaces =
                (0..thread.length(interfaces)).map(|index| thread.mirrored(thread.element(interfaces, index)));
            let interfaces = interfaces.collect::<Outcome<Vec<_>>>()?;
            let methods =
                thread.elements(functions)?.iter().filter_map(|&function| linker.method(FunctionId(function)));
            let class = linker.define_proxy(&thread.string(name)?, &interfaces, &methods.collect::<Vec<_>>());
            class.map_err(|failure| thread.fail(&failure)).and_then(|class| thread.mirror(class))
        }
    }
}

/// Those of the class (`c`), of a field (`f`) or of a method (`m`), or a list of those of each parameter (`p`).
fn annotations(linker: &Linker, class: &Class, letter: u8, place: usize) -> decode::Result<Option<Value>> {
    let Some(id) = class.definition else { return Ok(None) };
    let file = linker.file(class.file);
    let directory = file.annotations(&file.class(id))?;
    let list = |annotations: Annotations| {
        let kept = annotations.into_iter().filter(|(visibility, _)| *visibility != Visibility::Build);
        Value::Array(kept.map(|(_, annotation)| Value::Annotation(annotation)).collect())
    };
    let method = || class.methods[place].id.expect("a class with a definition declares its methods");
    Ok(Some(match letter {
        b'c' => list(directory.of_class()?),
        b'f' => list(directory.of_field(class.fields[place].id)?),
        b'm' => list(directory.of_method(method())?),
        _ => Value::Array(directory.of_parameters(method())?.into_iter().map(list).collect()),
    }))
}
