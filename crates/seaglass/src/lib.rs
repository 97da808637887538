//! A fast and safe WebAssembly compiler and runtime.
