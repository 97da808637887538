//! The linker: it turns names into classes, fields and functions, when they are first needed.
//!
//! The class path is closed, the library first, so a name means one class for good. Linking runs no Java code
//! and allocates no object, so compiling threads may ask for it too. Whatever cannot be linked gives a
//! [`Failure`], which code throws when it gets there.
//!
//! A function's number is its file's base plus its method id. Spare numbers follow, for the methods that the
//! linker makes itself.

mod class;
mod constants;
mod define;
mod dispatch;
mod fixed;
mod hierarchy;
mod members;
mod record;
mod resolve;
mod site;

pub use class::{Class, Field, Implementation, LIBRARY, Method, Selector, java_name, types_in};
pub use constants::ConstantObject;
pub use fixed::Fixed;
pub use resolve::{Call, FieldUse, Invoke, complete, split_member};
pub use site::{Failure, FailureKind, Site};

use crate::decode::{ClassPath, File, MethodId, StringId, TypeId};
use crate::layout::{self, Kind, REFERENCE_SIZE};
use rustc_hash::FxHashMap;
use seaglass_heap::SharedHeap;
use seaglass_ir::FunctionId;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Release};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub const OBJECT: &str = "Ljava/lang/Object;";
pub const STRING: &str = "Ljava/lang/String;";
pub const CLASS: &str = "Ljava/lang/Class;";
pub const THROWABLE: &str = "Ljava/lang/Throwable;";
pub const PROXY: &str = "Ljava/lang/reflect/Proxy;";

/// How many methods the linker may make, for proxies and as resumptions.
const SPARE_FUNCTIONS: u32 = 16 * 1024;
/// How many sites have a slot. Only those in use take memory.
const MAX_SITES: u32 = 1 << 20;

pub struct Linker {
    files: Vec<LinkedFile>,
    fixed: Arc<Fixed>,
    classes: boxcar::Vec<Arc<Class>>,
    first_spare: u32,
    spares: boxcar::Vec<Arc<Method>>,
    sites: boxcar::Vec<Site>,
    site_numbers: Mutex<FxHashMap<Site, u32>>,
    /// The address of a slot for each site.
    site_slots: u32,
    /// The methods that stubs replace, as in smali.
    stubs: Vec<String>,
    /// It is held while a class is linked.
    names: Mutex<define::Names>,
    hierarchy: hierarchy::Hierarchy,
    /// By the address of the field.
    constants: Mutex<FxHashMap<u32, ConstantObject>>,
}

struct LinkedFile {
    file: Arc<File>,
    first_function: u32,
    /// The address of a slot for each string.
    strings: u32,
    /// For each type, one more than its class's number, or zero if it is not known yet.
    types: Box<[AtomicU32]>,
}

/// What a function does.
#[derive(Clone, Copy)]
pub enum Body {
    /// The offset of its code in its class's file.
    Code(u32),
    /// It calls the native with this place in the context's list.
    Native(u32),
    /// It passes its arguments to this site, which may be a failure, and returns what that gives.
    Site(u32),
}

pub(crate) fn lock<T: ?Sized>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Linker {
    pub fn new(
        library: Arc<File>,
        class_path: &ClassPath,
        stubs: Vec<String>,
        heap: Arc<SharedHeap>,
    ) -> Result<Self, Failure> {
        let fixed = Arc::new(Fixed::new(heap));
        let mut files = Vec::new();
        let mut functions = 0u32;
        for file in [library].into_iter().chain(class_path.files.iter().cloned()) {
            let counts = file.counts();
            let strings = fixed.allocate(counts.strings.saturating_mul(REFERENCE_SIZE))?;
            let types = (0..counts.types).map(|_| AtomicU32::new(0)).collect();
            files.push(LinkedFile { file, first_function: functions, strings, types });
            functions = functions.saturating_add(counts.methods);
        }
        if functions > u32::MAX / layout::SLOT_SIZE - SPARE_FUNCTIONS {
            return Err(FailureKind::Linkage.because("the class path has too many methods"));
        }
        Ok(Self {
            files,
            site_slots: fixed.allocate(MAX_SITES * REFERENCE_SIZE)?,
            fixed,
            classes: boxcar::Vec::new(),
            first_spare: functions,
            spares: boxcar::Vec::new(),
            sites: boxcar::Vec::new(),
            site_numbers: Mutex::default(),
            stubs,
            names: Mutex::default(),
            hierarchy: hierarchy::Hierarchy::default(),
            constants: Mutex::default(),
        })
    }

    pub fn fixed(&self) -> &Arc<Fixed> {
        &self.fixed
    }

    pub fn file(&self, file: u32) -> &File {
        &self.files[file as usize].file
    }

    pub fn file_count(&self) -> u32 {
        self.files.len() as u32
    }

    pub fn function_count(&self) -> u32 {
        self.first_spare + SPARE_FUNCTIONS
    }

    /// The class with this [`Class::number`].
    pub fn numbered(&self, number: u32) -> &Arc<Class> {
        &self.classes[number as usize]
    }

    /// The class whose instances have this header.
    pub fn with_descriptor(&self, descriptor: u32) -> &Arc<Class> {
        self.numbered(self.fixed.heap().label(seaglass_heap::Descriptor(descriptor)))
    }

    /// The type with this descriptor, whoever may name it. It may be a class whose supertype is missing.
    pub fn class(&self, name: &str) -> Result<&Arc<Class>, Failure> {
        self.link(&mut lock(&self.names), name, 0)
    }

    /// A class that the machine cannot do without.
    pub fn library_class(&self, name: &str) -> &Arc<Class> {
        self.class(name).unwrap_or_else(|failure| panic!("the library is damaged: {}", failure.message))
    }

    /// The offset of a field of such a class.
    pub fn library_field(&self, class: &str, name: &str) -> u32 {
        self.library_class(class)
            .field(name)
            .expect("the library has the fields that the machine uses")
            .offset
    }

    /// As [`Self::class`], for a type of a file.
    pub fn class_of_type(&self, file: u32, ty: TypeId) -> Result<&Arc<Class>, Failure> {
        let linked = &self.files[file as usize];
        let known = &linked.types[ty.0 as usize];
        if let Some(number) = known.load(Acquire).checked_sub(1) {
            return Ok(self.numbered(number));
        }
        let (names, name) = (&mut *lock(&self.names), linked.file.descriptor(ty));
        let class = self.link(names, name, 0).inspect_err(|_| names.keep_missing(name))?;
        known.store(class.number + 1, Release);
        Ok(class)
    }

    pub fn array_of(&self, component: &Class) -> Result<&Arc<Class>, Failure> {
        self.class(&format!("[{}", component.name))
    }

    /// The file and the id that a function's number is made of, unless it is a spare one.
    pub fn method_id(&self, function: FunctionId) -> Option<(u32, MethodId)> {
        let file = self.files.partition_point(|file| file.first_function <= function.0) - 1;
        (function.0 < self.first_spare)
            .then(|| (file as u32, MethodId(function.0 - self.files[file].first_function)))
    }

    /// The method that a function is, if a class that links defines one with its number.
    pub fn method(&self, function: FunctionId) -> Option<&Method> {
        let Some((file, id)) = self.method_id(function) else {
            return self.spares.get((function.0 - self.first_spare) as usize).map(|method| &**method);
        };
        let class = self.class_of_type(file, self.file(file).method(id).class).ok()?;
        let place = class.methods.binary_search_by_key(&Some(id), |method| method.id).ok()?;
        (class.file == file).then(|| &*class.methods[place])
    }

    /// As in smali: `Lcom/a/B;->c(I)V`.
    pub fn method_text(&self, method: &Method) -> String {
        format!("{}->{}", self.numbered(method.class).name, method.selector.text())
    }

    pub fn body(&self, method: &Method) -> Body {
        let fail = |failure| Body::Site(self.site(Site::Failure(failure)));
        if let Some(stub) = self.stub_for(|| self.method_text(method)) {
            return Body::Site(stub);
        }
        match method.implementation {
            Implementation::Code(offset) => Body::Code(offset),
            Implementation::Site(site) => Body::Site(site),
            Implementation::Abstract => fail(
                FailureKind::AbstractMethod.because(format_args!("{} is abstract", self.method_text(method))),
            ),
            Implementation::Native => {
                let class = self.numbered(method.class);
                match crate::native::find(&class.name, method.selector.name()).filter(|_| class.is_library())
                {
                    Some(index) => Body::Native(index),
                    None => {
                        let text = self.method_text(method);
                        let message = format_args!("{text} is native, and native libraries are not loaded");
                        fail(FailureKind::UnsatisfiedLink.because(message).with_stub_for(&text))
                    }
                }
            }
        }
    }

    /// The site of the stub for the method that `text` names.
    fn stub_for(&self, text: impl FnOnce() -> String) -> Option<u32> {
        let text = (!self.stubs.is_empty()).then(text)?;
        Some(self.site(Site::Stub(self.stubs.iter().rposition(|stub| *stub == text)? as u32)))
    }

    /// The number by which code names a site.
    pub fn site(&self, site: Site) -> u32 {
        let mut numbers = lock(&self.site_numbers);
        let lacks_slot = numbers.len() >= MAX_SITES as usize && !numbers.contains_key(&site);
        let site = match site {
            Site::Failure(_) | Site::Stub(_) => site,
            _ if !lacks_slot => site,
            _ => Site::Failure(
                FailureKind::Linkage.because(format_args!("there may be {MAX_SITES} call sites")),
            ),
        };
        *numbers.entry(site).or_insert_with_key(|site| self.sites.push(site.clone()) as u32)
    }

    /// The address of a slot that is null until [`crate::builtin::Builtin::Site`] fills it.
    pub fn site_slot(&self, number: u32) -> u32 {
        self.site_slots + REFERENCE_SIZE * number
    }

    pub fn numbered_site(&self, number: u32) -> &Site {
        &self.sites[number as usize]
    }

    /// The address of a string constant's slot, which is null until [`crate::builtin::Builtin::String`] fills it.
    pub fn string_slot(&self, file: u32, string: StringId) -> u32 {
        self.files[file as usize].strings + REFERENCE_SIZE * string.0
    }

    /// Whether code need not check for a class's initialization. Once true, it stays so.
    pub fn is_initialized(&self, class: &Class) -> bool {
        self.fixed.class_word(class.descriptor, layout::class::INITIALIZED).load(Acquire) != 0
    }

    /// The bits of a primitive static field that has its final value, with zeros above its size.
    pub fn constant(&self, field: &Field) -> Option<u64> {
        (field.is_constant
            && field.kind != Kind::Reference
            && self.is_initialized(self.numbered(field.class)))
        .then(|| self.fixed.load(field.offset, field.kind))
    }
}
