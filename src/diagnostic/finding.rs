//! One finding.

use std::{borrow::Cow, fmt};

use super::{Code, FieldPath, Severity};
use crate::format::Status;

/// Something wrong with a package, doubtful, or not checked.
///
/// Its texts are safe to print: anything taken from a package has its control characters escaped.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Its stable code.
    pub code: Code,
    /// The code's severity, unless the options denied it.
    pub severity: Severity,
    /// What is wrong, in one line.
    pub message: String,
    /// The field at fault. A finding about another file has none.
    pub field: Option<FieldPath>,
    /// Where that field starts. An implied field points at its record, and a missing record at its count.
    pub offset: Option<usize>,
    /// How many bytes it covers from there.
    pub length: usize,
    /// What is there.
    pub found: String,
    /// What should be there.
    pub expected: Cow<'static, str>,
    /// The repair.
    pub help: Cow<'static, str>,
    /// What the engine answers to this fault, if it notices.
    pub status: Option<Status>,
    /// The line at fault, in a text shader.
    pub excerpt: Option<Excerpt>,
    /// Narrows the offset to one byte of the field, once the field has been located.
    pub(crate) byte_in_field: Option<usize>,
}

/// A line of a text shader.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Excerpt {
    /// Its number, from 1.
    pub line: usize,
    /// Its text, shortened and with control characters escaped.
    pub text: String,
}

impl Code {
    /// A finding about a field, with the catalogue's expectation, repair and status.
    #[cold]
    pub fn at(self, field: impl Into<FieldPath>, message: impl fmt::Display, found: impl fmt::Display) -> Diagnostic {
        Diagnostic { field: Some(field.into()), ..self.unlocated(message, found) }
    }

    /// A finding about something outside the package's bytes.
    #[cold]
    pub fn unlocated(self, message: impl fmt::Display, found: impl fmt::Display) -> Diagnostic {
        Diagnostic {
            code: self,
            severity: self.severity(),
            message: message.to_string(),
            field: None,
            offset: None,
            length: 0,
            found: found.to_string(),
            expected: self.expected().into(),
            help: self.help().into(),
            status: self.status(),
            excerpt: None,
            byte_in_field: None,
        }
    }
}

impl Diagnostic {
    /// Replaces the catalogue's expectation with one for this case.
    #[must_use]
    pub fn expecting(self, expected: impl fmt::Display) -> Self {
        Self { expected: expected.to_string().into(), ..self }
    }

    /// Replaces the catalogue's repair with one for this case.
    #[must_use]
    pub fn with_help(self, help: impl fmt::Display) -> Self {
        Self { help: help.to_string().into(), ..self }
    }

    /// Sets the engine's status, for a code that can have several.
    #[must_use]
    pub fn with_status(self, status: Status) -> Self {
        Self { status: Some(status), ..self }
    }

    /// Points at one byte of a long field, such as an artifact.
    #[must_use]
    pub fn at_byte(self, byte_in_field: usize) -> Self {
        Self { byte_in_field: Some(byte_in_field), ..self }
    }

    /// Whether it makes the answer "no".
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// One line: the severity, the code, the message and the place.
impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}[{}]: {}", self.severity, self.code, self.message)?;
        match (self.field, self.offset) {
            (Some(field), Some(offset)) => write!(f, " ({field}, byte {offset:#x})"),
            (Some(field), None) => write!(f, " ({field})"),
            _ => Ok(()),
        }
    }
}
