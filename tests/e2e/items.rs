//! What the items look like from Rust, and what does not compile.

use crate::support::Run;
use crate::support::consumer::{Consumer, program};
use crate::support::files::write;
use crate::support::root;

#[test]
fn every_kind_of_item_works_from_one_source() {
    for (release, device_properties) in [("11.8", "728"), ("12.2", "1032")] {
        assert_eq!(program("items", release).stdout_ok().trim(), device_properties);
    }
    program("items", "13.5").ok();
}

#[test]
fn a_later_item_does_not_compile_and_rustc_names_its_feature() {
    let main = "fn main() { let _: Option<ctk_driver_sys::CUgraphDeviceNode> = None; }";
    let app = Consumer::of_checkout(&["ctk-driver-sys ctk-12-2"], main);
    assert_has!(app.cargo("check").exits(101), "CUgraphDeviceNode", "ctk-12-4");
    app.depend_on(&root().join("generated"), &["ctk-driver-sys ctk-12-4"]);
    app.cargo("check").ok();
}

#[test]
fn mistakes_do_not_compile() {
    let app = Consumer::of_checkout(&["ctk-driver-sys ctk-12-2"], "");
    for (body, complaint) in [
        (
            "let f: CUfunction = std::ptr::null_mut(); cuKernelGetAttribute(&mut 0, Default::default(), f, 0).0;",
            "CUkern_st",
        ),
        ("cuInit(0);", "must be used"),
        ("let _ = cuDeviceComputeCapability(&mut 0, &mut 0, 0);", "deprecated"),
        ("let _ = cuInit(0) | cuInit(0);", "no implementation for"),
        ("let _ = cuGraphicsEGLRegisterImage;", "egl"),
    ] {
        let main = format!(
            "fn main() {{ use ctk_driver_sys::*; unsafe {{ {} }} }}",
            body.replace("cuGraphicsEGL", "ctk_driver_sys::cuGraphicsEGL")
        );
        write(app.path().join("src/main.rs"), main);
        assert_has!(app.cargo("check").exits(101), complaint);
    }
}

#[test]
fn deprecation_follows_the_release_and_reaches_through_an_alias() {
    let main = "fn main() { let _ = ctk_runtime_sys::long4::default(); }";
    let app = Consumer::of_checkout(&["ctk-runtime-sys"], main);
    app.cargo("check").env("CTK_VERSION", "12.9").ok();
    assert_has!(app.cargo("check").env("CTK_VERSION", "13.0").exits(101), "deprecated");

    let app = Consumer::of_checkout(
        &["ctk-driver-sys ctk-12-2"],
        "fn main() { let _ = ctk_driver_sys::cuTexRefSetAddress; }",
    );
    assert_has!(app.cargo("check").exits(101), "deprecated");
}
