//! The two data models that the bindings serve.

use std::fmt;
use std::ops::Index;
use std::str::FromStr;

use crate::SyntaxError;

/// A 64-bit operating system, standing for its C data model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Os {
    /// LP64, on x86-64 and aarch64 alike.
    Linux,
    /// LLP64 with Microsoft's struct layout.
    Windows,
}

impl fmt::Display for Os {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Os::Linux => "linux",
            Os::Windows => "windows",
        })
    }
}

impl FromStr for Os {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Result<Self, SyntaxError> {
        match text {
            "linux" => Ok(Os::Linux),
            "windows" => Ok(Os::Windows),
            _ => Err(SyntaxError::new("`linux` or `windows`", text)),
        }
    }
}

/// A fact that may differ between Linux and Windows. It is written `8`, or `8|4` where it does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PerOs<T> {
    /// The value on Linux.
    pub linux: T,
    /// The value on Windows.
    pub windows: T,
}

impl<T: Clone> PerOs<T> {
    /// The same value everywhere.
    pub fn same(value: T) -> Self {
        PerOs { linux: value.clone(), windows: value }
    }
}

impl<T: PartialEq> PerOs<T> {
    /// The value, if the systems agree on it.
    pub fn common(&self) -> Option<&T> {
        (self.linux == self.windows).then_some(&self.linux)
    }
}

impl<T> Index<Os> for PerOs<T> {
    type Output = T;

    fn index(&self, os: Os) -> &T {
        match os {
            Os::Linux => &self.linux,
            Os::Windows => &self.windows,
        }
    }
}

impl<T: fmt::Display + PartialEq> fmt::Display for PerOs<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.common() {
            Some(value) => value.fmt(f),
            None => write!(f, "{}|{}", self.linux, self.windows),
        }
    }
}
