//! Which method a call runs for a receiver's class, and the interface tables that hold the answers.

use super::{Class, Failure, FailureKind, Implementation, Linker, Method, Selector, Site};
use crate::decode::Flags;
use crate::layout::{self, SLOT_SIZE, interface};
use seaglass_ir::FunctionId;
use smallvec::SmallVec;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

impl Linker {
    /// The method that a call of `method` runs on an instance of `class`, which must be a subtype of its
    /// class. None if default methods conflict.
    pub fn select<'a>(&'a self, class: &'a Class, method: &'a Method) -> Option<&'a Method> {
        if !method.is_virtual() {
            Some(method)
        } else if self.numbered(method.class).is_interface() {
            self.implementation(class, method)
        } else {
            class.vtable.get(method.index as usize).map(|method| &**method)
        }
    }

    /// What implements an interface's method. Only a method that a guest may call can implement one of a guest's,
    /// which would else be a way into the library.
    fn implementation<'a>(&self, class: &'a Class, method: &'a Method) -> Option<&'a Method> {
        let mut declared = class.ancestry().filter_map(|ancestor| ancestor.methods.find(&method.selector));
        let found = match declared.find(|found| found.is_virtual() && found.flags.has(Flags::PUBLIC)) {
            Some(found) => found,
            None => inherited(class, &method.selector).ok()?.unwrap_or(method),
        };
        Some(if self.is_internal(found) == self.is_internal(method) { found } else { method })
    }

    pub(super) fn write_interface_table(&self, class: &Class) -> Result<(), Failure> {
        let mask = perfect_mask(&class.all_interfaces);
        let lists: usize = class.all_interfaces.iter().map(|interface| 4 * interface.vtable.len()).sum();
        let table_size = mask + interface::ENTRY_SIZE;
        let table = self.fixed.allocate(u32::try_from(table_size as usize + lists).unwrap_or(u32::MAX))?;
        self.fixed.class_word(class.descriptor, layout::class::INTERFACE_MASK).store(mask, Relaxed);
        self.fixed.class_word(class.descriptor, layout::class::INTERFACES).store(table, Relaxed);
        let mut next = table + table_size;
        for interface in &class.all_interfaces {
            let entry = table + (interface.key & mask);
            self.fixed.class_word(entry, interface::KEY).store(interface.key, Relaxed);
            self.fixed.class_word(entry, interface::METHODS).store(next, Relaxed);
            for method in &interface.vtable {
                let function = match self.implementation(class, method) {
                    Some(method) => method.function,
                    None => self.conflict(class, method)?,
                };
                self.fixed.word(next).store(function.0 * SLOT_SIZE, Relaxed);
                next += 4;
            }
        }
        Ok(())
    }

    /// A function that throws, for a method of which `class` inherits several defaults.
    fn conflict(&self, class: &Class, method: &Method) -> Result<FunctionId, Failure> {
        let site = self.site(Site::Failure(conflicting_defaults(class, &method.selector)));
        let function = FunctionId(self.spare_numbers(1)?);
        let (selector, implementation) = (method.selector.clone(), Implementation::Site(site));
        self.spares.push(Arc::new(Method {
            id: None,
            function,
            selector,
            implementation,
            kinds: Default::default(),
            ..*method
        }));
        Ok(function)
    }
}

pub(super) fn conflicting_defaults(class: &Class, selector: &Selector) -> Failure {
    let (class, method) = (class.java_name(), selector.text());
    FailureKind::IncompatibleChange
        .because(format_args!("{class} inherits conflicting default methods {method}"))
}

/// The method that `class` inherits from its interfaces: of those that no other overrides, the one default
/// method, or else an abstract one. It is an error if there are several defaults.
pub(super) fn inherited<'a>(class: &'a Class, selector: &Selector) -> Result<Option<&'a Method>, ()> {
    let mut most_specific: SmallVec<[(&Class, &Method); 4]> = SmallVec::new();
    // An interface has a higher number than those that it extends.
    for interface in class.all_interfaces.iter().rev() {
        if let Some(method) = interface.methods.find(selector).filter(|method| method.is_virtual())
            && !most_specific.iter().any(|(other, _)| other.implements(interface))
        {
            most_specific.push((interface, method));
        }
    }
    let mut defaults = most_specific.iter().filter(|(_, method)| !method.is_abstract());
    match (defaults.next(), defaults.next()) {
        (_, Some(_)) => Err(()),
        (default, None) => Ok(default.or(most_specific.first()).map(|&(_, method)| method)),
    }
}

/// The smallest mask under which the interfaces' keys all differ.
fn perfect_mask(interfaces: &[Arc<Class>]) -> u32 {
    let mut entries = interfaces.len().next_power_of_two() as u32;
    loop {
        let mask = (entries - 1) * interface::ENTRY_SIZE;
        let mut places: SmallVec<[u32; 16]> =
            interfaces.iter().map(|interface| interface.key & mask).collect();
        places.sort_unstable();
        if places.windows(2).all(|pair| pair[0] != pair[1]) {
            return mask;
        }
        entries *= 2;
    }
}
