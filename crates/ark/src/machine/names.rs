//! The keys that the machine and the library use often. They live as long as the machine.

use crate::value::Key;

macro_rules! keys {
    ($(#[$doc:meta])* $group:ident { $($field:ident = $text:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Default)]
        pub struct $group { $(pub $field: Key,)* }

        impl $group {
            pub(super) fn new(key: impl Fn(&str) -> Key) -> Self {
                Self { $($field: key($text),)* }
            }

            /// Each key, with its text.
            pub fn all(&self) -> impl Iterator<Item = (&'static str, Key)> + use<> {
                [$(($text, self.$field),)*].into_iter()
            }
        }
    };
}

keys! {
    /// Interned strings.
    Names {
        add = "add",
        arguments = "arguments",
        bigint = "bigint",
        boolean = "boolean",
        callee = "callee",
        caller = "caller",
        cause = "cause",
        configurable = "configurable",
        constructor = "constructor",
        default = "default",
        done = "done",
        empty = "",
        enumerable = "enumerable",
        errors = "errors",
        exec = "exec",
        exports = "exports",
        false_ = "false",
        flags = "flags",
        function = "function",
        get = "get",
        groups = "groups",
        index = "index",
        input = "input",
        join = "join",
        last_index = "lastIndex",
        length = "length",
        message = "message",
        name = "name",
        next = "next",
        null = "null",
        number = "number",
        object = "object",
        prototype = "prototype",
        raw = "raw",
        resolve = "resolve",
        return_ = "return",
        set = "set",
        source = "source",
        stack = "stack",
        stack_trace_limit = "stackTraceLimit",
        string = "string",
        symbol = "symbol",
        then = "then",
        throw = "throw",
        to_iso_string = "toISOString",
        to_json = "toJSON",
        to_locale_string = "toLocaleString",
        to_string = "toString",
        true_ = "true",
        undefined = "undefined",
        value = "value",
        value_of = "valueOf",
        writable = "writable",
    }
}

keys! {
    /// The well-known symbols, by their descriptions.
    Symbols {
        async_iterator = "Symbol.asyncIterator",
        has_instance = "Symbol.hasInstance",
        is_concat_spreadable = "Symbol.isConcatSpreadable",
        iterator = "Symbol.iterator",
        match_ = "Symbol.match",
        match_all = "Symbol.matchAll",
        replace = "Symbol.replace",
        search = "Symbol.search",
        species = "Symbol.species",
        split = "Symbol.split",
        to_primitive = "Symbol.toPrimitive",
        to_string_tag = "Symbol.toStringTag",
        unscopables = "Symbol.unscopables",
    }
}

impl Symbols {
    /// The symbol that a function's name such as `[Symbol.iterator]` stands for.
    pub(super) fn named(&self, name: &str) -> Option<Key> {
        let description = name.strip_prefix('[')?.strip_suffix(']')?;
        self.all().find(|&(text, _)| text == description).map(|(_, key)| key)
    }
}
