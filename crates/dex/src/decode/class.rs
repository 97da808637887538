//! Class definitions and their members.

use seaglass_bytecode::Reader;

use super::{ClassId, FieldId, File, MethodId, Result, StringId, TypeId, TypeList};

const NO_INDEX: u32 = u32::MAX;

/// The access flags of a class, a field or a method.
#[derive(Clone, Copy, PartialEq, Eq, Default, Debug)]
pub struct Flags(pub u32);

impl Flags {
    pub const PUBLIC: Self = Self(0x1);
    pub const PRIVATE: Self = Self(0x2);
    pub const PROTECTED: Self = Self(0x4);
    pub const STATIC: Self = Self(0x8);
    pub const FINAL: Self = Self(0x10);
    pub const VOLATILE: Self = Self(0x40);
    pub const NATIVE: Self = Self(0x100);
    pub const INTERFACE: Self = Self(0x200);
    pub const ABSTRACT: Self = Self(0x400);
    pub const SYNTHETIC: Self = Self(0x1000);
    pub const CONSTRUCTOR: Self = Self(0x1_0000);

    /// Whether any of `flags` is set.
    #[inline]
    pub fn has(self, flags: Self) -> bool {
        self.0 & flags.0 != 0
    }
}

impl std::ops::BitOr for Flags {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// A class definition. It and its supertypes are neither arrays nor primitives.
#[derive(Clone, Copy, Debug)]
pub struct Class<'a> {
    pub ty: TypeId,
    pub flags: Flags,
    pub superclass: Option<TypeId>,
    pub interfaces: TypeList<'a>,
    pub source_file: Option<StringId>,
    pub(super) annotations: u32,
    members: u32,
    pub(super) static_values: u32,
}

/// The members of a class, each list in the order of its ids. Every id names that class, and is listed once.
#[derive(Clone, Default, Debug)]
pub struct Members {
    pub static_fields: Vec<Field>,
    pub instance_fields: Vec<Field>,
    /// Static and private methods, and constructors.
    pub direct_methods: Vec<Method>,
    pub virtual_methods: Vec<Method>,
}

impl Members {
    pub fn methods(&self) -> impl Iterator<Item = &Method> {
        self.direct_methods.iter().chain(&self.virtual_methods)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub id: FieldId,
    pub flags: Flags,
}

#[derive(Clone, Copy, Debug)]
pub struct Method {
    pub id: MethodId,
    /// `CONSTRUCTOR` is set for `<init>`, which is not static, for `<clinit>`, which is, and for no others.
    pub flags: Flags,
    /// The offset for [`File::code`]. Abstract and native methods have none, and all others have one.
    pub code: Option<u32>,
}

impl File {
    pub fn class_ids(&self) -> impl ExactSizeIterator<Item = ClassId> + use<> {
        (0..self.classes.count).map(ClassId)
    }

    #[inline]
    pub fn class(&self, id: ClassId) -> Class<'_> {
        self.read_class(id).expect("classes were checked")
    }

    #[inline]
    pub(super) fn read_class(&self, id: ClassId) -> Result<Class<'_>> {
        let row = self.row(self.classes, id.0);
        let optional = |at| Some(row.word(at)).filter(|&index| index != NO_INDEX);
        Ok(Class {
            ty: TypeId(row.word(0)),
            flags: Flags(row.word(4)),
            superclass: optional(8).map(TypeId),
            interfaces: self.type_list(row.word(12))?,
            source_file: optional(16).map(StringId),
            annotations: row.word(20),
            members: row.word(24),
            static_values: row.word(28),
        })
    }

    /// The file's first definition of a type.
    pub fn definition(&self, ty: TypeId) -> Option<ClassId> {
        let definitions = self.definitions.get_or_init(|| {
            let mut definitions = vec![None; self.types.count as usize];
            for index in (0..self.classes.count).rev() {
                definitions[self.row(self.classes, index).word(0) as usize] = Some(ClassId(index));
            }
            definitions.into()
        });
        definitions[ty.0 as usize]
    }

    pub fn find_class(&self, descriptor: &str) -> Option<ClassId> {
        self.definition(self.find_type(descriptor)?)
    }

    pub fn members(&self, class: &Class<'_>) -> Result<Members> {
        if class.members == 0 {
            return Ok(Members::default());
        }
        let reader = &mut self.reader(class.members);
        let counts = [reader.unsigned()?, reader.unsigned()?, reader.unsigned()?, reader.unsigned()?];
        let members = Members {
            static_fields: self.read_fields(reader, class.ty, counts[0], true)?,
            instance_fields: self.read_fields(reader, class.ty, counts[1], false)?,
            direct_methods: self.read_methods(reader, class.ty, counts[2], true)?,
            virtual_methods: self.read_methods(reader, class.ty, counts[3], false)?,
        };
        let is_static = |id| members.static_fields.binary_search_by_key(&id, |field| field.id).is_ok();
        let is_direct = |id| members.direct_methods.binary_search_by_key(&id, |method| method.id).is_ok();
        if members.instance_fields.iter().any(|field| is_static(field.id))
            || members.virtual_methods.iter().any(|method| is_direct(method.id))
        {
            return Err(reader.error(format_args!("{} defines a member twice", self.descriptor(class.ty))));
        }
        Ok(members)
    }

    fn read_fields(
        &self,
        reader: &mut Reader<'_>,
        class: TypeId,
        count: u32,
        is_static: bool,
    ) -> Result<Vec<Field>> {
        let mut fields: Vec<Field> = Vec::with_capacity(reader.count(count, 2, "fields")?);
        for _ in 0..count {
            let offset = reader.offset();
            let previous = fields.last().map(|field| field.id);
            let id = FieldId::checked(
                previous.map_or(0, |id| id.0).saturating_add(reader.unsigned()?),
                self,
                offset,
            )?;
            let flags = Flags(reader.unsigned()?);
            let fault = match () {
                () if previous == Some(id) => "is defined twice",
                () if self.field(id).class != class => "is defined in another class",
                () if flags.has(Flags::STATIC) != is_static => "is listed with the wrong kind of field",
                () => {
                    fields.push(Field { id, flags });
                    continue;
                }
            };
            return Err(self.error(offset, format_args!("{} {fault}", self.field_text(id))));
        }
        Ok(fields)
    }

    fn read_methods(
        &self,
        reader: &mut Reader<'_>,
        class: TypeId,
        count: u32,
        is_direct: bool,
    ) -> Result<Vec<Method>> {
        let mut methods: Vec<Method> = Vec::with_capacity(reader.count(count, 3, "methods")?);
        let mut number = 0u32;
        for _ in 0..count {
            let offset = reader.offset();
            number = number.saturating_add(reader.unsigned()?);
            let id = MethodId::checked(number, self, offset)?;
            let flags = Flags(reader.unsigned()? & !Flags::CONSTRUCTOR.0);
            let mut method = Method { id, flags, code: Some(reader.unsigned()?).filter(|&code| code != 0) };
            // Old assemblers wrote some methods twice, and Android takes the first.
            if methods.last().is_some_and(|previous| previous.id == id) {
                continue;
            }
            if let Err(fault) = self.check_method(&mut method, class, is_direct) {
                return Err(self.error(offset, format_args!("{} {fault}", self.method_text(id))));
            }
            methods.push(method);
        }
        Ok(methods)
    }

    /// Also sets the flag of a constructor, for which Android goes by the name.
    fn check_method(
        &self,
        method: &mut Method,
        class: TypeId,
        is_direct: bool,
    ) -> std::result::Result<(), &str> {
        let reference = self.method(method.id);
        let is_special = self.string_reader(reference.name).rest().get(1) == Some(&b'<');
        let shorty = || self.proto(reference.proto).shorty;
        match if is_special { self.identifier(reference.name) } else { "" } {
            "<init>" if method.flags.has(Flags::STATIC) || shorty()[0] != b'V' => {
                return Err("is static or has a result");
            }
            "<clinit>" if !method.flags.has(Flags::STATIC) || shorty() != b"V" => {
                return Err("is not static, or has parameters or a result");
            }
            "<init>" | "<clinit>" => method.flags = method.flags | Flags::CONSTRUCTOR,
            _ => {}
        }
        if reference.class != class {
            Err("is defined in another class")
        } else if method.flags.has(Flags::STATIC | Flags::PRIVATE | Flags::CONSTRUCTOR) != is_direct {
            Err("is listed with the wrong kind of method")
        } else if method.flags.has(Flags::ABSTRACT | Flags::NATIVE) == method.code.is_some() {
            Err(if method.code.is_some() { "has code, yet is abstract or native" } else { "has no code" })
        } else {
            Ok(())
        }
    }
}
