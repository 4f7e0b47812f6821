//! The library's one error.

use std::fmt;

use crate::script::Failure;

/// Why something asked of an [`Einstein`](super::Einstein) did not happen. Its message names the
/// file or shows the screen, in `Debug` as in `Display`, so that `?` and `unwrap` in a test tell all.
#[derive(Clone, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// The sort of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The guest did not do what was expected in time. The command line exits with 1 for this.
    Unmet,
    /// A file, a command or an argument is at fault. The command line exits with 2 for this.
    BadInput,
}

impl Error {
    /// Its sort.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(super) fn input(error: impl ToString) -> Self {
        Self {
            kind: ErrorKind::BadInput,
            message: error.to_string(),
        }
    }

    pub(super) fn of(failure: &Failure, message: String) -> Self {
        let unmet = matches!(failure, Failure::Unmet(_));
        Self {
            kind: if unmet {
                ErrorKind::Unmet
            } else {
                ErrorKind::BadInput
            },
            message,
        }
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}
