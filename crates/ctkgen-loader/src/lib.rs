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
    use super::scan;

    #[test]
    fn a_release_is_two_or_three_numbers() {
        for text in ["12.10", "12.10.140"] {
            assert_eq!(scan::release(text), Some(Release::new(12, 10)));
        }
        for text in ["", "12", "12.", ".2", "12.2.", "12.2x", "12.2.1.1", "12.99999999999"] {
            assert_eq!(scan::release(text), None, "{text}");
        }
    }

    #[test]
    fn only_a_definition_of_the_name_itself_as_a_number_counts() {
        let read = |text: &str| scan::defined_number(text.as_bytes(), "V");
        for text in
            ["#define V 7", "\u{feff} #\tdefine  V\t7 // 8\r\n", "#define V_2 8\n#define V 7\n"]
        {
            assert_eq!(read(text), Some(7), "{text}");
        }
        for text in ["// #define V 7", "#defineV 7", "#define V7", "#define V\n7", "#define V 0x7"]
        {
            assert_eq!(read(text), None, "{text}");
        }
    }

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
