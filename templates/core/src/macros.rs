//! The macros with which a library adapts to the release that its user chooses.

// Defines `__release!` and `__reached!`, which depend on that choice.
include!(concat!(env!("OUT_DIR"), "/macros.rs"));

/// Stops a build for a release before the one named. It selects nothing.
///
/// ```
/// # use ctk_core::requires;
/// requires!("10.2");
/// ```
#[macro_export]
macro_rules! requires {
    ($release:tt $(,)?) => {
        $crate::__reached! { $release {} {
            ::core::compile_error!(::core::concat!(
                "this crate needs CUDA ", $release, " or later, but the build is for CUDA ",
                $crate::__release!(), "; choose a later release with CTK_VERSION or, in the ",
                "application, a `ctk-*` feature",
            ));
        } }
    };
}

/// Compiles code only for the release named and later ones.
///
/// As an expression it takes an optional `else`. With `=>` it holds items. The code that is left out
/// is not compiled, so it may name what this release lacks.
///
/// ```
/// # use ctk_core::since;
/// since! { "10.2" => fn answer() -> u32 { 42 } }
/// assert_eq!(since!("10.2", { answer() } else { 0 }), 42);
/// ```
#[macro_export]
macro_rules! since {
    ($release:tt, { $($then:tt)* } $(,)?) => {{
        $crate::__reached! { $release { { $($then)* } } {} }
    }};
    ($release:tt, { $($then:tt)* } else { $($otherwise:tt)* } $(,)?) => {{
        $crate::__reached! { $release { { $($then)* } } { { $($otherwise)* } } }
    }};
    ($release:tt => $($items:tt)*) => {
        $crate::__reached! { $release { $($items)* } {} }
    };
}

/// Compiles items only for releases before the one named.
///
/// ```
/// # use ctk_core::{before, since};
/// before! { "13.0" => const ERA: &str = "earlier"; }
/// since! { "13.0" => const ERA: &str = "later"; }
/// assert_eq!(ERA == "earlier", ctk_core::RELEASE.major < 13);
/// ```
#[macro_export]
macro_rules! before {
    ($release:tt => $($items:tt)*) => {
        $crate::__reached! { $release {} { $($items)* } }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __paste {
    ($($code:tt)*) => { $($code)* };
}
