//! How a function reaches its symbol, in each way of linking.

#![allow(dead_code, unused_macros)]

use super::ctk_core::__private::Missing;

/// A status type, which can say that a call was not made.
pub trait Status {
    fn missing(what: Missing) -> Self;
}

/// Calls `symbol` with the enclosing function's own parameters. If it cannot be called, the result
/// is what follows the semicolon, or else the status that says why.
#[cfg(not(any(feature = "link-dynamic", feature = "link-static")))]
macro_rules! call {
    ($symbol:literal $(, $argument:ident)* $(,)? $(; $fallback:expr)?) => {{
        static __SLOT: ctk_core::__private::Slot = ctk_core::__private::Slot::unresolved();
        match __SLOT.get(&library::LIBRARY, $symbol) {
            Ok(__address) => call_at!(__address $(, $argument)*),
            Err(__missing) => fallback!(__missing $(, $fallback)?),
        }
    }};
}

#[cfg(any(feature = "link-dynamic", feature = "link-static"))]
macro_rules! call {
    ($symbol:literal $(, $argument:ident)* $(,)? $(; $fallback:expr)?) => {{
        // Only its address is used, so this declaration's type does not matter.
        extern "C" {
            #[link_name = $symbol]
            fn __linked();
        }
        call_at!(__linked as *mut ::core::ffi::c_void $(, $argument)*)
    }};
}

macro_rules! call_at {
    ($address:expr $(, $argument:ident)*) => {
        // SAFETY: the address is the symbol's. The function's type is inferred from the enclosing
        // function, which has the header's signature, and whose caller vouches for the arguments.
        unsafe {
            ::core::mem::transmute::<
                *mut ::core::ffi::c_void,
                unsafe extern "C" fn($(inferred!($argument)),*) -> _,
            >($address)($($argument),*)
        }
    };
}

macro_rules! inferred {
    ($argument:ident) => {
        _
    };
}

macro_rules! fallback {
    ($missing:ident) => {
        call::Status::missing($missing)
    };
    ($missing:ident, $value:expr) => {
        $value
    };
}

/// Makes an enum the library's status type.
macro_rules! status {
    ($name:ident, ok = $success:literal, no_library = $library:literal, no_symbol = $symbol:literal) => {
        impl $name {
            /// `Ok` for success, and any other status as the error.
            #[inline]
            pub const fn result(self) -> ::core::result::Result<(), Self> {
                match self.0 {
                    $success => Ok(()),
                    _ => Err(self),
                }
            }
        }

        impl ::core::fmt::Display for $name {
            fn fmt(&self, formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                ::core::fmt::Debug::fmt(self, formatter)
            }
        }

        impl ::std::error::Error for $name {}

        impl call::Status for $name {
            #[inline]
            fn missing(what: ctk_core::__private::Missing) -> Self {
                match what {
                    ctk_core::__private::Missing::Library => Self($library),
                    ctk_core::__private::Missing::Symbol => Self($symbol),
                }
            }
        }
    };
}
