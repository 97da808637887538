//! Every call of WASI, made the way a guest makes it.

mod confinement;
mod descriptors;
mod directories;
mod files;
mod guest;
mod links;
mod process;
mod sockets;
mod streams;
mod waiting;
