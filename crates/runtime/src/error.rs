//! Why code could not be compiled or loaded.

use seaglass_ir::FunctionId;
use std::io;
use std::sync::Arc;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// The front end cannot translate a function, for the reason that it gives.
    #[error("cannot compile function {} at offset {offset:#x}: {reason}", function.0)]
    Translate { function: FunctionId, offset: u32, reason: String },
    /// A pass failed, or a check found its output wrong.
    #[error("cannot compile function {}, which is a fault of seaglass: {reason}", function.0)]
    Internal { function: FunctionId, reason: String },
    #[error("the compiled code is too large for its calls to reach across it")]
    TooLarge,
    #[error("{0}")]
    Unsupported(String),
    #[error("cannot use the precompiled module")]
    Artifact(#[from] crate::Unfit),
    #[error("cannot {action}: {cause}")]
    System { action: &'static str, cause: Arc<io::Error> },
}

impl Error {
    /// For `map_err`: a failure of the system while trying to do `action`.
    pub(crate) fn system(action: &'static str) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::System { action, cause: Arc::new(cause) }
    }
}
