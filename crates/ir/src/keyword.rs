//! Enumerations whose members have a name in the text form.

/// Declares a one-byte enumeration with `ALL`, `name`, `from_name` and `Display`.
macro_rules! keywords {
    ($(#[$meta:meta])* pub enum $type:ident { $($(#[$doc:meta])* $member:ident = $name:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
        #[repr(u8)]
        pub enum $type { $($(#[$doc])* $member,)* }

        impl $type {
            /// Every member, in the order of their numbers.
            pub const ALL: &[Self] = &[$(Self::$member,)*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$member => $name,)* }
            }

            pub fn from_name(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|member| member.name() == name)
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(self.name())
            }
        }
    };
}
pub(crate) use keywords;
