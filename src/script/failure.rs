//! Why a script cannot go on.

use crate::host::FileError;
use crate::machine::Picture;
use crate::run::Status;
use crate::session::HostError;
use crate::text::Printable;

/// An expectation that did not come to hold.
#[derive(Debug, Default)]
pub struct Unmet {
    pub message: String,
    /// Where pictures were compared.
    pub difference: Option<Picture>,
}

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("{}", .0.message)]
    Unmet(Box<Unmet>),
    /// The command could not be carried out.
    #[error("{0}")]
    Error(String),
    /// The driver or a command asked to stop.
    #[error("stopped")]
    Quit,
}

impl Failure {
    pub fn unmet(message: String) -> Self {
        Self::Unmet(Box::new(Unmet {
            message: Printable::lines(&message),
            difference: None,
        }))
    }

    pub fn status(&self) -> Status {
        match self {
            Self::Unmet(_) => Status::Failed,
            Self::Error(_) => Status::BadInput,
            Self::Quit => Status::Success,
        }
    }

    /// Adds to the message of an unmet expectation.
    pub fn with_detail(mut self, detail: impl FnOnce() -> String) -> Self {
        if let Self::Unmet(unmet) = &mut self {
            unmet.message += &format!("; {}", detail());
        }
        self
    }

    pub fn error(error: impl ToString) -> Self {
        Self::Error(Printable::lines(&error.to_string()))
    }
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        Self::error(error)
    }
}

impl From<HostError> for Failure {
    fn from(error: HostError) -> Self {
        Self::error(error)
    }
}
