//! Placing a new class's members: its methods in the vtable, and its fields in the instance or at fixed addresses.

use super::class::Methods;
use super::define::{refuse, selector_of};
use super::{Class, Failure, FailureKind, Field, Implementation, Linker, Method};
use crate::decode::{self, File, Flags};
use crate::layout::{FIELD_GAP, Kind};
use seaglass_heap::layout::NULL_GUARD;
use seaglass_ir::FunctionId;
use std::cmp::Reverse;
use std::sync::Arc;

const REFERENCE: &str = "Ljava/lang/ref/Reference;";

impl Linker {
    pub(super) fn declared_method(&self, class: &Class, method: &decode::Method) -> Method {
        let implementation = match method.code {
            Some(offset) => Implementation::Code(offset),
            None if method.flags.has(Flags::NATIVE) => Implementation::Native,
            None => Implementation::Abstract,
        };
        Method {
            class: class.number,
            id: Some(method.id),
            function: FunctionId(self.files[class.file as usize].first_function + method.id.0),
            selector: selector_of(self.file(class.file), method.id),
            flags: method.flags,
            index: 0,
            resumes_at: None,
            kinds: Default::default(),
            implementation,
        }
    }

    /// Gives each virtual method its index. One takes the place of every inherited method that it overrides.
    pub(super) fn add_methods(&self, class: &mut Class, mut methods: Vec<Method>) -> Result<(), Failure> {
        let mut sorted: Vec<u32> = (0..methods.len() as u32).collect();
        sorted.sort_unstable_by(|&a, &b| methods[a as usize].selector.cmp(&methods[b as usize].selector));
        let is_interface = class.flags.has(Flags::INTERFACE);
        if is_interface {
            class.vtable.clear();
        }
        let mut overrides = Vec::new();
        let mut is_placed = vec![false; methods.len()];
        for (index, inherited) in class.vtable.iter().enumerate() {
            let found =
                sorted.binary_search_by(|&place| methods[place as usize].selector.cmp(&inherited.selector));
            let Ok(place) = found.map(|found| sorted[found] as usize) else { continue };
            let owner = self.numbered(inherited.class);
            let is_visible =
                inherited.flags.has(Flags::PUBLIC | Flags::PROTECTED) || owner.shares_package_with(class);
            if !methods[place].is_virtual()
                || !is_visible
                || !class.is_library() && self.is_internal(inherited)
            {
                continue;
            } else if inherited.flags.has(Flags::FINAL) {
                let reason = format!("overrides the final method {}", self.method_text(inherited));
                return Err(refuse(FailureKind::Linkage, &class.name, &reason));
            }
            methods[place].index = index as u32;
            is_placed[place] = true;
            overrides.push((index, place));
        }
        let mut list = Vec::with_capacity(methods.len());
        for (mut method, is_placed) in methods.into_iter().zip(is_placed) {
            let is_new = method.is_virtual() && !is_placed;
            if is_new {
                method.index = class.vtable.len() as u32;
            }
            list.push(Arc::new(method));
            class.vtable.extend(list.last().filter(|_| is_new).cloned());
        }
        for (index, place) in overrides {
            class.vtable[index] = list[place].clone();
        }
        class.methods = Methods::new(list, sorted);
        Ok(())
    }

    /// Places the largest fields first. Four bytes that alignment would waste go to a field of that size.
    pub(super) fn add_fields(
        &self,
        class: &mut Class,
        file: &File,
        members: &decode::Members,
    ) -> Result<(), Failure> {
        let declared = members.static_fields.iter().chain(&members.instance_fields).map(|field| {
            let reference = file.field(field.id);
            let ty = file.descriptor(reference.ty);
            let (name, kind) = (file.identifier(reference.name).into(), Kind::of(ty.as_bytes()[0]));
            Field {
                class: class.number,
                id: field.id,
                name,
                ty: ty.into(),
                kind,
                flags: field.flags,
                is_constant: field.flags.has(Flags::STATIC) && field.flags.has(Flags::FINAL),
                offset: 0,
            }
        });
        let mut fields: Vec<_> = declared.collect();
        let (statics, instance) = fields.split_at_mut(members.static_fields.len());

        if !class.is_library() {
            super::constants::exclude_rewritten(file, &class.methods, statics);
        }
        let mut address = self.fixed.allocate(statics.iter().map(|field| field.kind.size()).sum())?;
        for field in by_size(statics) {
            field.offset = address;
            address += field.kind.size();
        }
        self.fixed.add_roots(references_among(statics));

        let (mut words, rest): (Vec<_>, Vec<_>) =
            by_size(instance).into_iter().partition(|field| field.kind.size() == 4);
        words.reverse();
        if let Some(field) = words.pop_if(|_| class.has_gap) {
            (field.offset, class.has_gap) = (FIELD_GAP, false);
        }
        let filler = words.pop_if(|_| class.size.next_multiple_of(4) % 8 == 4);
        let (long, short): (Vec<_>, Vec<_>) = rest.into_iter().partition(|field| field.kind.size() == 8);
        for field in filler.into_iter().chain(long).chain(words.into_iter().rev()).chain(short) {
            field.offset = class.size.next_multiple_of(field.kind.size());
            class.size = field.offset + field.kind.size();
        }
        if class.size > NULL_GUARD {
            return Err(refuse(FailureKind::Linkage, &class.name, "has too many fields"));
        }
        class.references.extend(references_among(instance));
        if let Some(referent) =
            instance.iter().find(|field| &*class.name == REFERENCE && &*field.name == "referent")
        {
            class.references.sort_by_key(|&offset| offset != referent.offset);
            class.is_weak = true;
        }
        class.fields = fields;
        Ok(())
    }
}

fn by_size(fields: &mut [Field]) -> Vec<&mut Field> {
    let mut fields: Vec<_> = fields.iter_mut().collect();
    fields.sort_by_key(|field| Reverse(field.kind.size()));
    fields
}

fn references_among(fields: &[Field]) -> impl Iterator<Item = u32> {
    fields.iter().filter(|field| field.kind == Kind::Reference).map(|field| field.offset)
}
