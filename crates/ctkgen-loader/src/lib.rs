//! The templates that choose a release and find a library, compiled so that `ctkgen doctor` reports
//! what a build and a program would really do.
//!
//! This crate is a part of `ctkgen` and has no stable interface of its own.

#[path = "../templates/core/build/choose.rs"]
pub mod choose;
#[path = "../templates/core/src/layout.rs"]
pub mod layout;
#[path = "../templates/core/src/os.rs"]
mod os;
#[path = "../templates/core/src/release.rs"]
pub mod release;
#[path = "../templates/core/build/scan.rs"]
pub mod scan;
#[path = "../templates/core/src/search.rs"]
pub mod search;

#[cfg(test)]
mod tests {
    use super::choose::{Inputs, Toolkit, choose};
    use super::release::Release;

    /// The end-to-end tests cannot put a toolkit at the default place.
    #[test]
    fn the_default_toolkit_chooses_but_does_not_limit_a_feature() {
        let known = [Release::new(12, 0), Release::new(12, 2), Release::new(12, 6)];
        let toolkit =
            Toolkit { variable: None, root: "cuda".into(), header: None, release: Some(known[1]) };
        let with = |feature| {
            let inputs = Inputs {
                known: &known,
                version: "",
                feature,
                toolkit: Some(&toolkit),
                docs_rs: false,
            };
            choose(&inputs).map(|choice| choice.release)
        };
        assert_eq!([with(None), with(Some(known[2]))], [Ok(known[1]), Ok(known[2])]);
    }
}
