//! The objects of one store: structs, arrays, exceptions and host data, on the heap of `seaglass_heap`.
//!
//! A value here is its bits in the low end of a `u128`. Whatever takes [`Roots`] may move every object, so a
//! caller allocates first, and reads the references that it wants to store afterwards.

mod array;
mod description;
pub mod layout;

pub use array::OutOfBounds;
pub use description::{ANY_ARRAY_CLASS, ANY_STRUCT_CLASS, HOST_CLASS, parent_class};
pub use seaglass_heap::{Config, Descriptor, Element, Error, Handle, Heap, HostData, Ref, Roots, Weak};

use crate::types::{CompositeType, DefinedType};
use layout::{ANY_ARRAY, ANY_STRUCT, ARRAY_ELEMENTS, Field, HOST, Storage, StructLayout};
use rustc_hash::FxHashMap;
use seaglass_heap::{Layout, Shape};

/// What a reference refers to.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Kind<'a> {
    Null,
    I31,
    Struct(&'a DefinedType),
    Array(&'a DefinedType),
    Host,
    /// With the function type of its tag.
    Exception(&'a DefinedType),
}

/// What the store knows about the objects of one descriptor, whose label is the index of this.
struct Class {
    ty: DefinedType,
    /// Empty for an array.
    fields: Box<[Field]>,
}

/// The heap of a store, which is made when it is first needed, and the types of its objects.
pub struct Collector {
    config: Config,
    heap: Option<Heap>,
    classes: Vec<Class>,
    /// By type id. `classes` keeps the types alive, so no other type gets their ids.
    descriptors: FxHashMap<u32, Descriptor>,
}

impl Collector {
    pub fn new(config: Config) -> Collector {
        Collector { config, heap: None, classes: Vec::new(), descriptors: FxHashMap::default() }
    }

    /// The heap, if anything has needed it.
    pub fn heap(&self) -> Option<&Heap> {
        self.heap.as_ref()
    }

    #[inline]
    pub fn heap_mut(&mut self) -> Result<&mut Heap, Error> {
        match &mut self.heap {
            Some(heap) => Ok(heap),
            absent => Ok(absent.insert(new_heap(self.config)?)),
        }
    }

    /// The heap, to someone who has one of its objects.
    #[inline]
    fn objects(&self) -> &Heap {
        self.heap.as_ref().expect("an object has a heap")
    }

    #[inline]
    fn objects_mut(&mut self) -> &mut Heap {
        self.heap.as_mut().expect("an object has a heap")
    }

    /// The value of the base register in code that touches objects.
    pub fn base(&mut self) -> Result<*mut u8, Error> {
        Ok(self.heap_mut()?.base())
    }

    /// The header of the objects of a struct or array type, whichever module they come from.
    pub fn descriptor(&mut self, ty: &DefinedType) -> Result<Descriptor, Error> {
        let is_array = matches!(ty.shape().composite, CompositeType::Array(_));
        let mut descriptor = if is_array { ANY_ARRAY } else { ANY_STRUCT };
        let mut undefined = Vec::new();
        for ancestor in std::iter::successors(Some(ty.clone()), DefinedType::supertype) {
            if let Some(&known) = self.descriptors.get(&ancestor.id()) {
                descriptor = known;
                break;
            }
            undefined.push(ancestor);
        }
        for ty in undefined.into_iter().rev() {
            descriptor = self.define(&ty, Some(descriptor))?;
            self.descriptors.insert(ty.id(), descriptor);
        }
        Ok(descriptor)
    }

    /// A new tag with a function type. Its identity is the header of its exceptions, which are structs whose
    /// fields are the payload.
    pub fn define_tag(&mut self, ty: &DefinedType) -> Result<Descriptor, Error> {
        self.define(ty, None)
    }

    fn define(&mut self, ty: &DefinedType, parent: Option<Descriptor>) -> Result<Descriptor, Error> {
        let composite = &ty.shape().composite;
        let StructLayout { fields, size } = match composite {
            CompositeType::Func(tag) => StructLayout::new(tag.params.iter().map(Storage::of_value)),
            CompositeType::Struct(fields) => {
                StructLayout::new(fields.iter().map(|field| Storage::of(&field.storage)))
            }
            CompositeType::Array(_) => StructLayout::new([]),
        };
        let traced = fields.iter().filter(|field| field.storage == Storage::Reference);
        let references: Vec<_> = traced.map(|field| field.offset).collect();
        let shape = match composite {
            CompositeType::Array(element) => match Storage::of(&element.storage) {
                Storage::Reference => Shape::Array { start: ARRAY_ELEMENTS, element: Element::Reference },
                storage => Shape::Array { start: ARRAY_ELEMENTS, element: Element::Plain(storage.size()) },
            },
            _ => Shape::Struct { size, references: &references, tagged: &[] },
        };
        let label = self.classes.len() as u32;
        let descriptor = self.heap_mut()?.define(&Layout { shape, parent, label })?;
        self.classes.push(Class { ty: ty.clone(), fields });
        Ok(descriptor)
    }

    /// The header of an object: for an exception, its tag.
    #[inline]
    pub fn header(&self, object: Ref) -> Descriptor {
        self.objects().descriptor(object)
    }

    #[inline]
    fn class(&self, descriptor: Descriptor) -> &Class {
        &self.classes[self.objects().label(descriptor) as usize]
    }

    /// The type that a descriptor or a tag was made for.
    pub fn type_of(&self, descriptor: Descriptor) -> &DefinedType {
        &self.class(descriptor).ty
    }

    pub fn kind(&self, reference: Ref) -> Kind<'_> {
        if !reference.is_object() {
            return if reference.is_null() { Kind::Null } else { Kind::I31 };
        }
        if self.header(reference) == HOST {
            return Kind::Host;
        }
        let ty = self.type_of(self.header(reference));
        match ty.shape().composite {
            CompositeType::Func(_) => Kind::Exception(ty),
            CompositeType::Struct(_) => Kind::Struct(ty),
            CompositeType::Array(_) => Kind::Array(ty),
        }
    }

    /// A struct, or an exception of a tag, whose fields are zero.
    pub fn new_struct(&mut self, descriptor: Descriptor, roots: &mut dyn Roots) -> Result<Ref, Error> {
        self.heap_mut()?.allocate(descriptor, roots)
    }

    /// The fields of the structs of a descriptor, or the payload of a tag's exceptions.
    pub fn fields(&self, descriptor: Descriptor) -> &[Field] {
        &self.class(descriptor).fields
    }

    /// A field of a struct or an exception, which must have one at `index`. A packed field is zero-extended.
    pub fn field(&self, object: Ref, index: usize) -> u128 {
        let Field { offset, storage } = self.fields(self.header(object))[index];
        from_bytes(self.objects().bytes(object, offset, storage.size()))
    }

    pub fn set_field(&mut self, object: Ref, index: usize, value: u128) {
        let Field { offset, storage } = self.fields(self.header(object))[index];
        to_bytes(value, self.objects_mut().bytes_mut(object, offset, storage.size()));
    }

    /// An object for an `externref`, which owns `data`.
    pub fn new_host(&mut self, data: HostData, roots: &mut dyn Roots) -> Result<Ref, Error> {
        self.heap_mut()?.allocate_host(data, roots)
    }

    pub fn host_data(&self, reference: Ref) -> Option<&HostData> {
        self.heap()?.host_data(reference)
    }

    pub fn host_data_mut(&mut self, reference: Ref) -> Option<&mut HostData> {
        self.heap.as_mut()?.host_data_mut(reference)
    }

    pub fn root(&mut self, reference: Ref) -> Result<Handle, Error> {
        Ok(self.heap_mut()?.root(reference))
    }

    /// What a handle refers to now, unless it is from another store.
    pub fn get(&self, handle: &Handle) -> Option<Ref> {
        self.heap()?.get(handle)
    }

    /// Frees every dead object.
    pub fn collect(&mut self, roots: &mut dyn Roots) {
        if let Some(heap) = &mut self.heap {
            heap.collect(roots);
        }
    }
}

#[cold]
fn new_heap(config: Config) -> Result<Heap, Error> {
    let mut heap = Heap::new(config)?;
    for root in [ANY_STRUCT, ANY_ARRAY] {
        let shape = Shape::Struct { size: StructLayout::new([]).size, references: &[], tagged: &[] };
        assert_eq!(heap.define(&Layout { shape, parent: None, label: u32::MAX })?, root);
    }
    Ok(heap)
}

fn from_bytes(bytes: &[u8]) -> u128 {
    let mut value = [0; 16];
    value[..bytes.len()].copy_from_slice(bytes);
    u128::from_le_bytes(value)
}

fn to_bytes(value: u128, bytes: &mut [u8]) {
    bytes.copy_from_slice(&value.to_le_bytes()[..bytes.len()]);
}
