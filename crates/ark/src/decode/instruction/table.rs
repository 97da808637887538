//! The table of instructions: what each does with the accumulator, and its encodings.
//!
//! An encoding is a code, a mnemonic and its operands. A code above `0xff` has a prefix byte. Encodings that differ
//! only in width, or in hints for another runtime, share an [`Opcode`].

/// What an instruction does with the accumulator.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Accumulator {
    Ignores,
    Reads,
    Writes,
    Updates,
}

/// An operand, with its width in bits. `V` is a register and `I` an immediate; two of four bits share a byte.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Operand {
    V4x2,
    V8,
    V16,
    I4x2,
    I8,
    I16,
    I32,
    I64,
    /// The compiler's number for an inline cache. It runs out in large methods, so we number our own.
    Cache8,
    Cache16,
    Jump8,
    Jump16,
    Jump32,
    Text,
    Method,
    Literals,
}

#[derive(Debug)]
pub(super) struct Encoding {
    pub code: u16,
    pub opcode: Opcode,
    pub mnemonic: &'static str,
    pub operands: &'static [Operand],
}

macro_rules! instructions {
    ($($opcode:ident: $accumulator:ident = $($code:literal $mnemonic:literal [$($operand:ident)*]),+;)*) => {
        #[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
        #[repr(u8)]
        pub enum Opcode { $($opcode,)* }

        impl Opcode {
            pub fn accumulator(self) -> Accumulator {
                match self { $(Self::$opcode => Accumulator::$accumulator,)* }
            }
        }

        pub(super) const ENCODINGS: &[Encoding] = &[$($(Encoding {
            code: $code,
            opcode: Opcode::$opcode,
            mnemonic: $mnemonic,
            operands: &[$(Operand::$operand),*],
        },)+)*];
    };
}

instructions! {
    // Constants.
    LoadNan: Writes = 0x6a "ldnan" [];
    LoadInfinity: Writes = 0x6b "ldinfinity" [];
    LoadUndefined: Writes = 0x00 "ldundefined" [];
    LoadNull: Writes = 0x01 "ldnull" [];
    LoadTrue: Writes = 0x02 "ldtrue" [];
    LoadFalse: Writes = 0x03 "ldfalse" [];
    LoadHole: Writes = 0x70 "ldhole" [];
    LoadInteger: Writes = 0x62 "ldai" [I32];
    LoadDouble: Writes = 0x63 "fldai" [I64];
    LoadString: Writes = 0x3e "lda.str" [Text];
    LoadBigInt: Writes = 0xd3 "ldbigint" [Text];
    LoadSymbol: Writes = 0xad "ldsymbol" [];
    LoadGlobalObject: Writes = 0x6d "ldglobal" [];
    LoadFunction: Writes = 0xaf "ldfunction" [];
    LoadNewTarget: Writes = 0x6e "ldnewtarget" [];
    LoadThis: Writes = 0x6f "ldthis" [];

    // Registers.
    Move: Ignores = 0x44 "mov" [V4x2], 0x45 "mov" [V8 V8], 0x8f "mov" [V16 V16];
    Load: Writes = 0x60 "lda" [V8];
    Store: Reads = 0x61 "sta" [V8];
    Nothing: Ignores = 0xd5 "nop" [], 0xb0 "debugger" [], 0xfb00 "callruntime.notifyconcurrentresult" [];

    // Control.
    Jump: Ignores = 0x4d "jmp" [Jump8], 0x4e "jmp" [Jump16], 0x98 "jmp" [Jump32];
    JumpIfFalse: Reads = 0x4f "jeqz" [Jump8], 0x50 "jeqz" [Jump16], 0x9a "jeqz" [Jump32];
    JumpIfTrue: Reads = 0x51 "jnez" [Jump8], 0x9b "jnez" [Jump16], 0x9c "jnez" [Jump32];
    JumpIfStrictZero: Reads = 0x52 "jstricteqz" [Jump8], 0x9d "jstricteqz" [Jump16];
    JumpIfNotStrictZero: Reads = 0x53 "jnstricteqz" [Jump8], 0x9e "jnstricteqz" [Jump16];
    JumpIfNullish: Reads =
        0x54 "jeqnull" [Jump8], 0x9f "jeqnull" [Jump16], 0x58 "jequndefined" [Jump8],
        0xa3 "jequndefined" [Jump16];
    JumpIfNotNullish: Reads =
        0x55 "jnenull" [Jump8], 0xa0 "jnenull" [Jump16], 0x59 "jneundefined" [Jump8],
        0xa4 "jneundefined" [Jump16];
    JumpIfNull: Reads = 0x56 "jstricteqnull" [Jump8], 0xa1 "jstricteqnull" [Jump16];
    JumpIfNotNull: Reads = 0x57 "jnstricteqnull" [Jump8], 0xa2 "jnstricteqnull" [Jump16];
    JumpIfUndefined: Reads = 0x5a "jstrictequndefined" [Jump8], 0xa5 "jstrictequndefined" [Jump16];
    JumpIfNotUndefined: Reads = 0x5b "jnstrictequndefined" [Jump8], 0xa6 "jnstrictequndefined" [Jump16];
    JumpIfEqual: Reads = 0x5c "jeq" [V8 Jump8], 0xa7 "jeq" [V8 Jump16];
    JumpIfNotEqual: Reads = 0x5d "jne" [V8 Jump8], 0xa8 "jne" [V8 Jump16];
    JumpIfStrictEqual: Reads = 0x5e "jstricteq" [V8 Jump8], 0xa9 "jstricteq" [V8 Jump16];
    JumpIfNotStrictEqual: Reads = 0x5f "jnstricteq" [V8 Jump8], 0xaa "jnstricteq" [V8 Jump16];
    Return: Reads = 0x64 "return" [];
    ReturnUndefined: Ignores = 0x65 "returnundefined" [];

    // Operators that compute `register OP accumulator`.
    Add: Updates = 0x0a "add2" [Cache8 V8];
    Subtract: Updates = 0x0b "sub2" [Cache8 V8];
    Multiply: Updates = 0x0c "mul2" [Cache8 V8];
    Divide: Updates = 0x0d "div2" [Cache8 V8];
    Remainder: Updates = 0x0e "mod2" [Cache8 V8];
    Power: Updates = 0x1b "exp" [Cache8 V8];
    ShiftLeft: Updates = 0x15 "shl2" [Cache8 V8];
    ShiftRight: Updates = 0x17 "ashr2" [Cache8 V8];
    ShiftRightUnsigned: Updates = 0x16 "shr2" [Cache8 V8];
    And: Updates = 0x18 "and2" [Cache8 V8];
    Or: Updates = 0x19 "or2" [Cache8 V8];
    Xor: Updates = 0x1a "xor2" [Cache8 V8];
    Equal: Updates = 0x0f "eq" [Cache8 V8];
    NotEqual: Updates = 0x10 "noteq" [Cache8 V8];
    StrictEqual: Updates = 0x28 "stricteq" [Cache8 V8];
    StrictNotEqual: Updates = 0x27 "strictnoteq" [Cache8 V8];
    Less: Updates = 0x11 "less" [Cache8 V8];
    LessOrEqual: Updates = 0x12 "lesseq" [Cache8 V8];
    Greater: Updates = 0x13 "greater" [Cache8 V8];
    GreaterOrEqual: Updates = 0x14 "greatereq" [Cache8 V8];
    In: Updates = 0x25 "isin" [Cache8 V8];
    InstanceOf: Updates = 0x26 "instanceof" [Cache8 V8];

    // Operators on the accumulator.
    TypeOf: Updates = 0x1c "typeof" [Cache8], 0x84 "typeof" [Cache16];
    ToNumber: Updates = 0x1d "tonumber" [Cache8];
    ToNumeric: Updates = 0x1e "tonumeric" [Cache8];
    Negate: Updates = 0x1f "neg" [Cache8];
    Not: Updates = 0x20 "not" [Cache8];
    Increment: Updates = 0x21 "inc" [Cache8];
    Decrement: Updates = 0x22 "dec" [Cache8];
    IsTrue: Updates = 0x23 "istrue" [], 0xfb13 "callruntime.istrue" [Cache8];
    IsFalse: Updates = 0x24 "isfalse" [], 0xfb14 "callruntime.isfalse" [Cache8];
    ToPropertyKey: Updates = 0xfb03 "callruntime.topropertykey" [];

    // Literals and spreading.
    CreateEmptyObject: Writes = 0x04 "createemptyobject" [];
    CreateEmptyArray: Writes = 0x05 "createemptyarray" [Cache8], 0x80 "createemptyarray" [Cache16];
    CreateObjectWithBuffer: Writes =
        0x07 "createobjectwithbuffer" [Cache8 Literals], 0x82 "createobjectwithbuffer" [Cache16 Literals];
    CreateArrayWithBuffer: Writes =
        0x06 "createarraywithbuffer" [Cache8 Literals], 0x81 "createarraywithbuffer" [Cache16 Literals];
    CreateObjectWithExcludedKeys: Writes =
        0xb3 "createobjectwithexcludedkeys" [I8 V8 V8],
        0xfd00 "wide.createobjectwithexcludedkeys" [I16 V8 V8];
    CreateRegExp: Writes =
        0x71 "createregexpwithliteral" [Cache8 Text I8], 0x72 "createregexpwithliteral" [Cache16 Text I8];
    CreateIteratorResult: Writes = 0xb2 "createiterresultobj" [V8 V8];
    GetTemplateObject: Updates = 0x76 "gettemplateobject" [Cache8], 0xc1 "gettemplateobject" [Cache16];
    CopyDataProperties: Updates = 0xc5 "copydataproperties" [V8];
    SpreadIntoArray: Updates = 0xc6 "starrayspread" [V8 V8];
    SetPrototype: Reads = 0x77 "setobjectwithproto" [Cache8 V8], 0xc7 "setobjectwithproto" [Cache16 V8];
    GetArguments: Writes = 0x6c "getunmappedargs" [];
    CopyRestArguments: Writes = 0xcf "copyrestargs" [I8], 0xfd0b "wide.copyrestargs" [I16];

    // Properties.
    GetByName: Updates = 0x42 "ldobjbyname" [Cache8 Text], 0x90 "ldobjbyname" [Cache16 Text];
    GetByValue: Updates = 0x37 "ldobjbyvalue" [Cache8 V8], 0x85 "ldobjbyvalue" [Cache16 V8];
    GetByIndex: Updates =
        0x3a "ldobjbyindex" [Cache8 I16], 0x88 "ldobjbyindex" [Cache16 I16], 0xfd08 "wide.ldobjbyindex" [I32];
    SetByName: Reads = 0x43 "stobjbyname" [Cache8 Text V8], 0x91 "stobjbyname" [Cache16 Text V8];
    SetByValue: Reads = 0x38 "stobjbyvalue" [Cache8 V8 V8], 0x86 "stobjbyvalue" [Cache16 V8 V8];
    SetByIndex: Reads =
        0x3b "stobjbyindex" [Cache8 V8 I16], 0x89 "stobjbyindex" [Cache16 V8 I16],
        0xfd09 "wide.stobjbyindex" [V8 I32];
    GetThisByName: Writes = 0x49 "ldthisbyname" [Cache8 Text], 0x93 "ldthisbyname" [Cache16 Text];
    GetThisByValue: Updates = 0x4b "ldthisbyvalue" [Cache8], 0x95 "ldthisbyvalue" [Cache16];
    SetThisByName: Reads = 0x4a "stthisbyname" [Cache8 Text], 0x94 "stthisbyname" [Cache16 Text];
    SetThisByValue: Reads = 0x4c "stthisbyvalue" [Cache8 V8], 0x96 "stthisbyvalue" [Cache16 V8];
    GetSuperByName: Updates = 0x46 "ldsuperbyname" [Cache8 Text], 0x92 "ldsuperbyname" [Cache16 Text];
    GetSuperByValue: Updates = 0x39 "ldsuperbyvalue" [Cache8 V8], 0x87 "ldsuperbyvalue" [Cache16 V8];
    SetSuperByName: Reads = 0xd0 "stsuperbyname" [Cache8 Text V8], 0xd1 "stsuperbyname" [Cache16 Text V8];
    SetSuperByValue: Reads = 0xc9 "stsuperbyvalue" [Cache8 V8 V8], 0xca "stsuperbyvalue" [Cache16 V8 V8];
    SetOwnByName: Reads = 0x7a "stownbyname" [Cache8 Text V8], 0xcc "stownbyname" [Cache16 Text V8];
    SetOwnByValue: Reads = 0x78 "stownbyvalue" [Cache8 V8 V8], 0xc8 "stownbyvalue" [Cache16 V8 V8];
    SetOwnByIndex: Reads =
        0x79 "stownbyindex" [Cache8 V8 I16], 0xcb "stownbyindex" [Cache16 V8 I16],
        0xfd0a "wide.stownbyindex" [V8 I32];
    SetOwnByNameAndName: Reads =
        0x8e "stownbynamewithnameset" [Cache8 Text V8], 0xd4 "stownbynamewithnameset" [Cache16 Text V8];
    SetOwnByValueAndName: Reads =
        0x99 "stownbyvaluewithnameset" [Cache8 V8 V8], 0xd2 "stownbyvaluewithnameset" [Cache16 V8 V8];
    DefineFieldByName: Reads =
        0xdb "definefieldbyname" [Cache8 Text V8], 0xdc "definepropertybyname" [Cache8 Text V8];
    DefineFieldByValue: Reads = 0xfb01 "callruntime.definefieldbyvalue" [Cache8 V8 V8];
    DefineFieldByIndex: Reads = 0xfb02 "callruntime.definefieldbyindex" [Cache8 I32 V8];
    DefineAccessor: Updates = 0xbc "definegettersetterbyvalue" [V8 V8 V8 V8];
    Delete: Updates = 0xc2 "delobjprop" [V8];

    // Private names.
    CreatePrivateNames: Ignores = 0xfb04 "callruntime.createprivateproperty" [I16 Literals];
    DefinePrivate: Reads = 0xfb05 "callruntime.defineprivateproperty" [Cache8 I16 I16 V8];
    GetPrivate: Updates = 0xd8 "ldprivateproperty" [Cache8 I16 I16];
    SetPrivate: Reads = 0xd9 "stprivateproperty" [Cache8 I16 I16 V8];
    HasPrivate: Updates = 0xda "testin" [Cache8 I16 I16];

    // Globals.
    TryGetGlobal: Writes = 0x3f "tryldglobalbyname" [Cache8 Text], 0x8c "tryldglobalbyname" [Cache16 Text];
    TrySetGlobal: Reads = 0x40 "trystglobalbyname" [Cache8 Text], 0x8d "trystglobalbyname" [Cache16 Text];
    GetGlobal: Writes = 0x41 "ldglobalvar" [Cache16 Text];
    SetGlobal: Reads = 0x7f "stglobalvar" [Cache16 Text];
    DeclareGlobalConstant: Reads = 0x47 "stconsttoglobalrecord" [Cache16 Text];
    DeclareGlobal: Reads = 0x48 "sttoglobalrecord" [Cache16 Text];

    // Lexical variables.
    NewEnvironment: Writes =
        0x09 "newlexenv" [I8], 0xfd02 "wide.newlexenv" [I16], 0xb6 "newlexenvwithname" [I8 Literals],
        0xfd03 "wide.newlexenvwithname" [I16 Literals];
    PopEnvironment: Ignores = 0x69 "poplexenv" [];
    GetLexical: Writes = 0x3c "ldlexvar" [I4x2], 0x8a "ldlexvar" [I8 I8], 0xfd0c "wide.ldlexvar" [I16 I16];
    SetLexical: Reads = 0x3d "stlexvar" [I4x2], 0x8b "stlexvar" [I8 I8], 0xfd0d "wide.stlexvar" [I16 I16];

    // Modules.
    GetLocalModuleVariable: Writes =
        0x7d "ldlocalmodulevar" [I8], 0xfd10 "wide.ldlocalmodulevar" [I16],
        0xfb1a "callruntime.ldsendablelocalmodulevar" [I8],
        0xfb1b "callruntime.wideldsendablelocalmodulevar" [I16];
    GetExternalModuleVariable: Writes =
        0x7e "ldexternalmodulevar" [I8], 0xfd11 "wide.ldexternalmodulevar" [I16],
        0xfb09 "callruntime.ldsendableexternalmodulevar" [I8],
        0xfb0a "callruntime.wideldsendableexternalmodulevar" [I16];
    GetLazyModuleVariable: Writes =
        0xfb15 "callruntime.ldlazymodulevar" [I8], 0xfb16 "callruntime.wideldlazymodulevar" [I16],
        0xfb17 "callruntime.ldlazysendablemodulevar" [I8],
        0xfb18 "callruntime.wideldlazysendablemodulevar" [I16];
    SetModuleVariable: Reads = 0x7c "stmodulevar" [I8], 0xfd0f "wide.stmodulevar" [I16];
    GetModuleNamespace: Writes = 0x7b "getmodulenamespace" [I8], 0xfd0e "wide.getmodulenamespace" [I16];
    DynamicImport: Updates = 0xbd "dynamicimport" [];

    // Functions and classes.
    DefineFunction: Writes = 0x33 "definefunc" [Cache8 Method I8], 0x74 "definefunc" [Cache16 Method I8];
    DefineMethod: Updates = 0x34 "definemethod" [Cache8 Method I8], 0xbe "definemethod" [Cache16 Method I8];
    DefineClass: Writes =
        0x35 "defineclasswithbuffer" [Cache8 Method Literals I16 V8],
        0x75 "defineclasswithbuffer" [Cache16 Method Literals I16 V8];
    DefineSendableClass: Writes = 0xfb07 "callruntime.definesendableclass" [Cache16 Method Literals I16 V8];
    GetSendableClass: Writes = 0xfb08 "callruntime.ldsendableclass" [I16];
    NewSendableEnvironment: Ignores =
        0xfb0b "callruntime.newsendableenv" [I8], 0xfb0c "callruntime.widenewsendableenv" [I16];
    GetSendableVariable: Writes =
        0xfb10 "callruntime.ldsendablevar" [I4x2], 0xfb11 "callruntime.ldsendablevar" [I8 I8],
        0xfb12 "callruntime.wideldsendablevar" [I16 I16];
    SetSendableVariable: Reads =
        0xfb0d "callruntime.stsendablevar" [I4x2], 0xfb0e "callruntime.stsendablevar" [I8 I8],
        0xfb0f "callruntime.widestsendablevar" [I16 I16];

    // Calls.
    Call: Updates =
        0x29 "callarg0" [Cache8], 0x2a "callarg1" [Cache8 V8], 0x2b "callargs2" [Cache8 V8 V8],
        0x2c "callargs3" [Cache8 V8 V8 V8];
    CallRange: Updates = 0x73 "callrange" [Cache8 I8 V8], 0xfd04 "wide.callrange" [I16 V8];
    CallThis: Updates =
        0x2d "callthis0" [Cache8 V8], 0x2e "callthis1" [Cache8 V8 V8], 0x2f "callthis2" [Cache8 V8 V8 V8],
        0x30 "callthis3" [Cache8 V8 V8 V8 V8], 0xdd "callthis0withname" [Cache8 Text V8],
        0xde "callthis1withname" [Cache8 Text V8 V8], 0xdf "callthis2withname" [Cache8 Text V8 V8 V8],
        0xe0 "callthis3withname" [Cache8 Text V8 V8 V8 V8];
    CallInitializer: Reads = 0xfb06 "callruntime.callinit" [Cache8 V8];
    CallThisRange: Updates =
        0x31 "callthisrange" [Cache8 I8 V8], 0xfd05 "wide.callthisrange" [I16 V8],
        0xe1 "callthisrangewithname" [Cache8 I8 Text V8], 0xfd14 "wide.callthisrangewithname" [I16 Text V8];
    CallSpread: Updates = 0xba "apply" [Cache8 V8 V8];
    New: Writes =
        0x08 "newobjrange" [Cache8 I8 V8], 0x83 "newobjrange" [Cache16 I8 V8],
        0xfd01 "wide.newobjrange" [I16 V8];
    NewSpread: Updates = 0xb4 "newobjapply" [Cache8 V8], 0xb5 "newobjapply" [Cache16 V8];
    SuperCall: Writes = 0x32 "supercallthisrange" [Cache8 I8 V8], 0xfd06 "wide.supercallthisrange" [I16 V8];
    SuperCallInArrow: Updates =
        0xbb "supercallarrowrange" [Cache8 I8 V8], 0xfd07 "wide.supercallarrowrange" [I16 V8];
    SuperCallSpread: Updates = 0xb9 "supercallspread" [Cache8 V8];
    SuperCallForward: Writes = 0xfb19 "callruntime.supercallforwardallargs" [V8];

    // Iterators.
    GetIterator: Updates = 0x67 "getiterator" [Cache8], 0xab "getiterator" [Cache16];
    GetAsyncIterator: Updates = 0xd7 "getasynciterator" [Cache8];
    CloseIterator: Writes = 0x68 "closeiterator" [Cache8 V8], 0xac "closeiterator" [Cache16 V8];
    GetPropertyIterator: Updates = 0x66 "getpropiterator" [];
    GetNextPropertyName: Writes = 0x36 "getnextpropname" [V8];

    // Generators and async functions.
    CreateGenerator: Writes = 0xb1 "creategeneratorobj" [V8];
    CreateAsyncGenerator: Writes = 0xb7 "createasyncgeneratorobj" [V8];
    Suspend: Updates = 0xc3 "suspendgenerator" [V8];
    GetResumeValue: Updates = 0xbf "resumegenerator" [];
    GetResumeMode: Updates = 0xc0 "getresumemode" [];
    SetGeneratorState: Reads = 0xd6 "setgeneratorstate" [I8];
    AsyncFunctionEnter: Writes = 0xae "asyncfunctionenter" [];
    Await: Updates = 0xc4 "asyncfunctionawaituncaught" [V8];
    AsyncFunctionResolve: Updates = 0xcd "asyncfunctionresolve" [V8];
    AsyncFunctionReject: Updates = 0xce "asyncfunctionreject" [V8];
    AsyncGeneratorResolve: Writes = 0xb8 "asyncgeneratorresolve" [V8 V8 V8];
    AsyncGeneratorReject: Updates = 0x97 "asyncgeneratorreject" [V8];

    // Exceptions.
    Throw: Reads = 0xfe00 "throw" [];
    ThrowNotExists: Ignores = 0xfe01 "throw.notexists" [];
    ThrowNotCoercible: Ignores = 0xfe02 "throw.patternnoncoercible" [];
    ThrowDeleteSuper: Ignores = 0xfe03 "throw.deletesuperproperty" [];
    ThrowConstantAssignment: Ignores = 0xfe04 "throw.constassignment" [V8];
    ThrowIfNotObject: Ignores = 0xfe05 "throw.ifnotobject" [V8];
    ThrowIfHole: Ignores = 0xfe06 "throw.undefinedifhole" [V8 V8];
    ThrowIfHoleWithName: Reads = 0xfe09 "throw.undefinedifholewithname" [Text];
    ThrowIfBadSuperCall: Reads =
        0xfe07 "throw.ifsupernotcorrectcall" [I8], 0xfe08 "throw.ifsupernotcorrectcall" [I16];
}

/// The names of the codes after the prefix `deprecated`, which no compiler has made since file version 9.
pub(super) const DEPRECATED: &str = "ldlexenv poplexenv getiteratornext createarraywithbuffer \
    createobjectwithbuffer tonumber tonumeric neg not inc dec callarg0 \
    callarg1 callargs2 callargs3 callrange callspread callthisrange \
    defineclasswithbuffer resumegenerator getresumemode gettemplateobject \
    delobjprop suspendgenerator asyncfunctionawaituncaught \
    copydataproperties setobjectwithproto ldobjbyvalue ldsuperbyvalue \
    ldobjbyindex asyncfunctionresolve asyncfunctionreject stlexvar \
    stlexvar stlexvar getmodulenamespace stmodulevar ldobjbyname \
    ldsuperbyname ldmodulevar stconsttoglobalrecord stlettoglobalrecord \
    stclasstoglobalrecord ldhomeobject createobjecthavingmethod \
    dynamicimport asyncgeneratorreject";
